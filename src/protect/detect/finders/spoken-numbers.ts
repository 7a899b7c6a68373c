// Numbers as a transcript has them: in words, digit by digit, or in groups with pauses between.
import { lazy } from '../../../text/memoize.ts'
import { countDigits } from '../checksums.ts'
import { foreignCues } from '../cue-words.ts'
import { labelBefore } from '../cues.ts'
import type { Detection, EntityType } from '../detection.ts'
import { isTechnical } from '../jargon.ts'
import { anyOf, compiledAtOnce, matchesAt, matchesOf, WORD_END, WORD_START } from '../letters.ts'
import type { TriggeredFinder } from '../recognizer.ts'
import { IMPERSONAL } from '../recognizers/identifiers.ts'
import { questionBefore } from './distant-labels.ts'
import { findNumberCue } from './number-cues.ts'
import { isAfterWordForNumber } from './references.ts'

const DIGITS = 'zero one two three four five six seven eight nine'.split(' ')
const TEENS = 'ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'.split(' ')
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ')
const NUMBER_WORDS = [...DIGITS, ...TEENS, ...TENS, 'oh', 'double', 'triple', 'hundred', ...foreignCues('digits')]
const PAUSE = String.raw`(?:(?:,|\.{1,3}|…)? (?:(?:uh|um|dash|hyphen|then),? )?|-|,?\r?\n)`

/** A digit's word at a word's start. "One" is too common, and no number is all ones. */
const spokenTriggers = (): string[] =>
  [...DIGITS, ...TENS, ...foreignCues('digits')]
    .filter((word) => word.length > 3 || /^(?:two|six|dos|uno|due|tre)$/.test(word))
    .flatMap((word) => [` ${word} `, ` ${word}-`, ` ${word},`, `-${word}-`])

const inWords = lazy(() => {
  const word = anyOf(NUMBER_WORDS)
  return compiledAtOnce(new RegExp(`${WORD_START}${word}(?:${PAUSE}(?:${word}|\\d{1,4})${WORD_END}){2,40}`, 'gi'))
})

const GAP = String.raw`(?:, |\.\.\. ?| [-–.·•] |- | -|, (?:uh|um), | dash )`
const ANY_GAP = String.raw`(?:${GAP}|[ .-]| ?\r?\n)`
const inGroups = lazy(
  () =>
    new RegExp(
      [
        String.raw`(?<![\w.,$-]|\d, |\d )(?:\d(?:[ -]\d|, \d){2,18}`,
        String.raw`\d{4}(?:${GAP}\d{4}){3}`,
        String.raw`\(?\d{3}\)?(?:${GAP}\d{2,3}${ANY_GAP}|[ .-]\d{2,3}(?:${GAP}| ?\r?\n)| ?\r?\n\d{3}[ .-])(?:\d{4}|\d\d,? \d\d)`,
        String.raw`\d{3}[ .-]\d{3}-\r?\n\d{4})(?![\w%]|[.,:/-]\d|, \d{1,4}\b(?! [a-z]))`,
      ].join('|'),
      'y',
    ),
)

export const holdsNumberWord = (value: string): boolean =>
  (value.toLowerCase().match(/[a-zß-ÿа-я]+/g) ?? []).some((word) => NUMBER_WORDS.includes(word))

function digitsIn(spoken: string): number {
  const words = spoken.toLowerCase().split(/[^\wà-ÿа-я]+/)
  return words.reduce((count, word, at) => {
    if (/^\d/.test(word)) return count + word.length
    if (TENS.includes(word)) return count + (DIGITS.includes(words[at + 1]) ? 1 : 2)
    return (
      count +
      (TEENS.includes(word) || word === 'triple' || word === 'hundred' ? 2 : NUMBER_WORDS.includes(word) ? 1 : 0)
    )
  }, 0)
}

const isCounting = (spoken: string): boolean =>
  /^(?:(?:zero|0)\W+)?(?:one\W+two\W+three\W+four|1\W+2\W+3\W+4)|^(?:\w+\W+){0,3}seven\W+six\W+five\W+four/i.test(
    spoken,
  )

function typeByLength(digits: number): EntityType {
  if (digits >= 13) return 'PAYMENT_CARD'
  return digits === 9 || digits === 8 ? 'NATIONAL_ID' : 'PHONE'
}

function judge(text: string, match: RegExpExecArray, digits: number, needsCue: boolean): Detection[] {
  const { 0: spoken, index: start } = match
  const cue = findNumberCue(labelBefore(text, start) ?? '') ?? findNumberCue(questionBefore(text, start) ?? '')
  const named = cue?.entries[0]
  if (named === IMPERSONAL && cue?.distance === 0) return []
  const isCued = named !== undefined && named !== IMPERSONAL && (digits >= 7 || (cue?.distance ?? 0) <= 1)
  if (!named && digits >= 4 && digits < 7 && isAfterWordForNumber(text, start))
    return [{ type: 'ACCOUNT_ID', start, end: start + spoken.length, confidence: 0.5, detector: 'spoken-number' }]
  if (digits < (isCued && named.type !== 'PHONE' ? 4 : 7) && !(named?.type === 'SECRET' && digits === 3)) return []
  if (!isCued && (needsCue || isCounting(spoken))) return []
  const found = { type: isCued ? named.type : typeByLength(digits), confidence: 0.6, detector: 'spoken-number' }
  return [{ ...found, start, end: start + spoken.length }]
}

export const NUMBERS_IN_WORDS: TriggeredFinder = {
  trigger: spokenTriggers,
  find(text) {
    return matchesOf(inWords(), text).flatMap((match) => judge(text, match, digitsIn(match[0]), false))
  },
}

/** Lists of scores, years and sizes look the same, so some writings need a cue. */
export const NUMBERS_IN_GROUPS: TriggeredFinder = {
  trigger: [/(?<=[^\w.,$-])\d[ ,-]{1,2}\d[ ,-]/, /(?<=[^\w.,$-])\(?\d{3,4}[ ).,\r\n-]/],
  find(text, places) {
    return matchesAt(inGroups(), text, places).flatMap((match) => {
      const written = match[0]
      const mayBeList = /^\d[ ,]|^(?:19|20)\d\d\D+(?:19|20)\d\d|^\d+00\D+\d+00\D|^[01]\d\d\D/.test(written)
      const needsCue =
        mayBeList || /[[({=] ?$/.test(text.slice(Math.max(0, match.index - 2), match.index)) || isTechnical(text)
      return judge(text, match, countDigits(written), needsCue)
    })
  },
}

const SPELLED = /-(?<=(?<![\w-])[A-Z]-)[A-Za-z](?:-[A-Za-z]){2,24}(?![\w-])/y

const SPELLED_APART = / ([A-Z]([,.]? )[A-Z](?:\2[A-Z]){1,24})(?![\w'’-])/y
const ANNOUNCES_SPELLING =
  /(?:\bspel[lt][a-z]{0,3}(?: it| that| as)?|\bthat(?:['’]s| is)|name(?:['’]s| is)|\bit['’]s)[,:]?$/i

/** Headings and grades are spaced out too, so these letters must be announced, or repeat a word just said. */
function spelledApart(text: string, places: readonly number[]): { start: number; end: number }[] {
  return matchesAt(SPELLED_APART, text, places).flatMap(({ 1: letters, index }) => {
    const word = letters[0] + letters.slice(1).replace(/\W/g, '').toLowerCase()
    const before = text.slice(Math.max(0, index - 120), index)
    const isName = !word.startsWith('Abc') && (ANNOUNCES_SPELLING.test(before) || before.includes(word))
    return isName ? { start: index + 1, end: index + 1 + letters.length } : []
  })
}

/** What people spell out is nearly always a name: "that's Q-U-I-L-L". */
export const SPELLED_NAMES: TriggeredFinder = {
  trigger: [/-[A-Za-z]-[A-Za-z]-/, / [A-Z] [A-Z] [A-Z]/, / [A-Z][,.] [A-Z][,.] /],
  find(text, places) {
    return matchesAt(SPELLED, text, places)
      .filter(({ 0: letters }) => !/^-B-C-D/i.test(letters))
      .map(({ 0: letters, index }) => ({ start: index - 1, end: index + letters.length }))
      .concat(spelledApart(text, places))
      .map(({ start, end }) => ({ type: 'PERSON', start, end, confidence: 0.55, detector: 'spelled-name' }))
  },
}
