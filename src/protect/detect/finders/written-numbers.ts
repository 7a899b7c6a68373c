import { lazy } from '../../../text/memoize.ts'
import { compact } from '../checksums.ts'
import { labelBefore } from '../cues.ts'
import type { Detection } from '../detection.ts'
import { isAt } from '../letters.ts'
import type { NumberRecognizer } from '../recognizer.ts'
import { NUMBER_RECOGNIZERS } from '../recognizers/all.ts'
import { isStatusAndSize } from '../terms/machine-words.ts'
import { CUED, type CueVerdict, findNumberCue } from './number-cues.ts'

// A number is not one if it is part of a word, a decimal, a version or a UUID. An escaped line break is a break.
const START = String.raw`(?<![A-Za-z0-9](?<!\\[nrt])|\d\.|(?:\d|\b[\da-f]{4,8}(?<=\d.{0,7}))-)`
const END = String.raw`(?![A-Za-z0-9]|[.-]\d|-[\da-f]{4}-)`

/**
 * Every pattern has such a run of digits and capitals within LONGEST_PREFIX characters of its start, and looking for
 * that first skips most text. The first branch steps over timestamps, and the last two take the start of a phone with
 * a spaced slash, or of a wrapped one.
 */
const DIGIT_RUN =
  /\d(?:\d{3}-\d\d-\d\d(?:[T ]\d\d:[\d:.,]{2,18})?(?![\d-])|((?:[ ()./+-]{0,2}[\dA-Z]){6,}|\d{3}[A-Z]\b|(?<=0|\+\d)[\d ()]{1,10} \/ \d\d|(?<=[ (]0|\+\d)[\d ().-]{1,9}(?=\r?\n[ >]{0,8}\d\d)))/g
const LONGEST_PREFIX = 10
const SHORTEST_NUMBER = 7

const patterned = lazy(() =>
  NUMBER_RECOGNIZERS.flatMap((recognizer) =>
    recognizer.pattern
      ? {
          recognizer,
          source: recognizer.pattern.source,
          sticky: new RegExp(`(?:${recognizer.pattern.source})${END}`, 'y'),
        }
      : [],
  ),
)

/** How every pattern begins. It is far quicker to try than they are. */
const OPENING = String.raw`(?=[\d(+]|[A-Za-z]{1,6}[ -]?\d)`

/** Only where one of the patterns matches is each tried by itself. */
const anyPattern = lazy(
  () =>
    new RegExp(
      `${OPENING}${START}(?:${patterned()
        .map(({ source }) => source)
        .join('|')})${END}`,
      'y',
    ),
)

function judge(
  recognizer: NumberRecognizer,
  text: string,
  start: number,
  end: number,
  acceptUnverified: boolean,
): CueVerdict | undefined {
  const { name, type, validate, checksum, confidence = 0.5 } = recognizer
  const value = text.slice(start, end)
  if (validate && !validate(value)) return undefined
  if (!checksum || checksum(compact(value))) return { type, confidence, detector: name }
  const isCued = findNumberCue(labelBefore(text, start) ?? '')?.entries.includes(recognizer)
  if (!isCued && !acceptUnverified) return undefined
  return { type, confidence: isCued ? CUED.far : 0.5, detector: `${name}-unverified` }
}

const [SPACE, BACKSLASH] = [0x20, 0x5c]

/** Rules out most of what START would, for far less than a call to a pattern. */
function mayStart(text: string, at: number): boolean {
  if (text.charCodeAt(at) === SPACE) return false
  if (at === 0) return true
  const before = text.charCodeAt(at - 1)
  if (before >= 48 && before <= 57) return false
  const isAfterLetter = (before | 32) >= 97 && (before | 32) <= 122
  return !isAfterLetter || (at > 1 && text.charCodeAt(at - 2) === BACKSLASH)
}

/** Numbers that are known by the way they are written, in order of their starts. */
export function findWrittenNumbers(text: string, acceptUnverified: boolean): Detection[] {
  const found: Detection[] = []
  let start = 0
  DIGIT_RUN.lastIndex = 0
  for (let run = DIGIT_RUN.exec(text); run; run = DIGIT_RUN.exec(text)) {
    if (run[1] === undefined) continue
    const lastStart = Math.max(run.index, DIGIT_RUN.lastIndex - SHORTEST_NUMBER)
    for (start = Math.max(start, run.index - LONGEST_PREFIX); start <= lastStart; start++) {
      if (!mayStart(text, start) || !isAt(anyPattern(), text, start) || isStatusAndSize(text, start)) continue
      let takenTo = start
      for (const { recognizer, sticky } of patterned()) {
        sticky.lastIndex = start
        const verdict = sticky.test(text) && judge(recognizer, text, start, sticky.lastIndex, acceptUnverified)
        if (!verdict) continue
        const { type, confidence, detector } = verdict
        found.push({ type, start, end: sticky.lastIndex, confidence, detector })
        // The tail of one phone number and the head of the next can pass for a third.
        if (confidence >= 0.7 && !recognizer.checksum) takenTo = Math.max(takenTo, sticky.lastIndex)
      }
      start = takenTo
    }
  }
  return found
}
