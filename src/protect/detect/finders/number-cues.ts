import { compact, countDigits } from '../checksums.ts'
import { foreignCues } from '../cue-words.ts'
import { type Cue, cueFinder } from '../cues.ts'
import type { Detection, EntityType } from '../detection.ts'
import type { NumberRecognizer } from '../recognizer.ts'
import { NUMBER_RECOGNIZERS } from '../recognizers/all.ts'
import { IMPERSONAL } from '../recognizers/identifiers.ts'
import { isListedName } from '../tagger/tag-names.ts'

export type CueVerdict = Pick<Detection, 'type' | 'confidence' | 'detector'>

/** The confidence of a number after a cue: with a right checksum, directly after it, or some words on. */
export const CUED = { verified: 0.97, near: 0.8, far: 0.62 }

const findCue = cueFinder([...NUMBER_RECOGNIZERS, IMPERSONAL])

/** A word that shows a number to be harmless counts only in its own clause: not in "Ana Price, number is". */
export function findNumberCue(label: string): Cue<NumberRecognizer> | undefined {
  const cue = findCue(label)
  const comma = cue?.entries[0] === IMPERSONAL ? label.lastIndexOf(', ') : -1
  return comma < 0 ? cue : findCue(label.slice(comma + 2))
}

function hasDigitsBetween(value: string, least: number, most: number): boolean {
  const count = countDigits(value)
  return count >= least && count <= most
}

function isIdentifier(value: string, shortest: number): boolean {
  const { length } = compact(value)
  return length >= shortest && length <= 34 && !/^0[xX]|^\d+\.\d{1,2}$|^\+|^\d+[a-z]{2,}$|\d[A-Z][a-z]{4}/.test(value)
}

/** What could be a value of each type, allowing for slips of the hand. */
const COULD_BE: Partial<Record<EntityType, (value: string) => boolean>> = {
  PHONE: (value) =>
    /^[\d ()+./-]+(?:x\d+)?$/.test(value) && hasDigitsBetween(value, 7, 20) && !/^\d+\.\d\d?$/.test(value),
  PAYMENT_CARD: (value) => /^[\d .-]+$/.test(value) && hasDigitsBetween(value, 12, 20),
  IBAN: (value) => isIdentifier(value, 12),
  NATIONAL_ID: (value) => isIdentifier(value, 6),
  TAX_ID: (value) => isIdentifier(value, 8),
  ACCOUNT_ID: (value) => isIdentifier(value, 5),
  SECRET: (value) => /^\d{3,10}$/.test(value),
}

/** What a number is, given the cue before it. A wrong checksum lowers the confidence, but the number is still hidden. */
export function judgeByCue(written: string, { entries, distance }: Cue<NumberRecognizer>): CueVerdict | undefined {
  // Spreadsheets and data frames save whole numbers as floats.
  const value = written.replace(/(?<=^\d{6,})\.0$/, '')
  const verified = entries.find(({ checksum }) => checksum?.(compact(value)))
  if (verified) return { type: verified.type, confidence: CUED.verified, detector: verified.name }
  const likely = entries.find(({ type }) => COULD_BE[type]?.(value))
  if (!likely || (distance > 0 && value.length < 7)) return undefined
  const detector = likely.checksum ? `${likely.name}-unverified` : likely.name
  return { type: likely.type, confidence: distance === 0 ? CUED.near : CUED.far, detector }
}

/** In "Aadhaar: 2341 2341 2346" the first word looks like a name, but is the cue of the number after it. */
export function isNameOfScheme(text: string, { start, end }: Detection): boolean {
  const word = text.slice(start, end)
  const isBeforeNumber = /^[.:]? (?:[A-Z]{0,6}|[A-Z]{2} )\d{2}/.test(text.slice(end, end + 10))
  if (!isBeforeNumber) return false
  // Two words must be one cue, and not a name and then a cue.
  const [, second, third] = word.split(' ')
  if (second)
    return !third && word === word.toLowerCase() && findNumberCue(word)?.distance === 0 && !findNumberCue(second)
  if (word !== word.toUpperCase() && isListedName(word.toLowerCase())) return false
  return findNumberCue(word)?.distance === 0 || foreignCues('postcode').includes(word.toLowerCase())
}
