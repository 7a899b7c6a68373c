// Whatever is called a number or a reference may be someone's, though no list names its kind.
import { countDigits } from '../checksums.ts'
import { labelBefore } from '../cues.ts'
import type { Detection } from '../detection.ts'
import { isInCode } from '../jargon.ts'
import { isAt, LETTER, matchesAt } from '../letters.ts'
import type { TriggeredFinder } from '../recognizer.ts'
import { startsWithDate } from '../recognizers/date.ts'
import { IMPERSONAL } from '../recognizers/identifiers.ts'
import { findNumberCue } from './number-cues.ts'
import { ONLY_HERE, personAt, resemblesName } from './person-names.ts'

/** With no word to say of what, "the number is" gives a count. */
const CALLED = String.raw`(?:(?<=[a-z] )(?<!\b(?:the|an?|this|that|\w{2,12}est) )(?:number|no\.|no(?= is|:))|\bref(?:erence|\.)?(?: no\.?| number)?)(?:(?: is| was|:)[ \t]{1,8}| )#?`
const PART = String.raw`[${LETTER}\d]{1,24}`
const REFERENCE = new RegExp(String.raw`${CALLED}(${PART}(?:[/._-]${PART}){0,6})(?![${LETTER}\d%@(]|[,:/._-]\w)`, 'iy')
const AFTER_CALLING = new RegExp(`(?<=${CALLED})`, 'iy')
/** Decimals, versions, spans of years, and amounts with their unit. */
const NO_REFERENCE = /^v?\d{1,5}(?:\.\d{1,5}){1,3}$|^(?:19|20)\d\d[/-](?:19|20)?\d\d$|^\d{1,12}[a-z]{2,8}$|^0x/
const OPENING_NAME = /^([^\d/._-]{3,24})[/._-]/
const FEWEST_DIGITS = 4
const SHORTEST = 5

const isOfThing = (text: string, start: number): boolean =>
  findNumberCue((labelBefore(text, start) ?? '').replace(/\bref(?:erence)?\b/i, 'number'))?.entries[0] === IMPERSONAL

/** Whether the words before a place announce such a number, as "her bidding number is" does. */
export const isAfterWordForNumber = (text: string, start: number): boolean =>
  isAt(AFTER_CALLING, text, start) && !isOfThing(text, start)

/** "Roll number is A/77120945-2". An office files under its client's name, which stays a name: "Our ref: Quill/24-0917". */
export const REFERENCES: TriggeredFinder = {
  trigger: ['number', 'no. ', 'no.:', 'no is ', 'no: ', 'ref ', 'ref:', 'ref.', 'reference'],
  find: (text, places) =>
    matchesAt(REFERENCE, text, places).flatMap(({ 0: whole, 1: value, index }): Detection[] => {
      if (value.length < SHORTEST || countDigits(value) < FEWEST_DIGITS) return []
      const end = index + whole.length
      const start = end - value.length
      if (NO_REFERENCE.test(value) || startsWithDate(value) || isOfThing(text, start) || isInCode(text, start))
        return []
      const found: Detection = { type: 'ACCOUNT_ID', start, end, confidence: ONLY_HERE, detector: 'reference' }
      const name = OPENING_NAME.exec(value)?.[1]
      return name && name !== name.toUpperCase() && resemblesName(name)
        ? [personAt(name, start, 'reference', ONLY_HERE, 'family'), { ...found, start: start + name.length + 1 }]
        : [found]
    }),
}
