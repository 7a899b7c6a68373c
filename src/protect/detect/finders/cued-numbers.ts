import { labelBefore } from '../cues.ts'
import type { Detection } from '../detection.ts'
import { isInCode } from '../jargon.ts'
import { isAt, matchAt } from '../letters.ts'
import { startsWithDate } from '../recognizers/date.ts'
import { isStatusAndSize } from '../terms/machine-words.ts'
import { labelAfter, questionBefore } from './distant-labels.ts'
import { type CueVerdict, findNumberCue, judgeByCue } from './number-cues.ts'
import { guessFromShape } from './shape-guess.ts'

const HEAD = String.raw`(?:\(?\+|\((?=[\d.]{1,7}\)))?(?:[A-Z]{1,5}-){0,2}(?:[A-Z]{0,12}|[a-z]{1,6})`
const NEXT_GROUP = String.raw`(?:[./-]|(?<=\d{3})//|\)[ .-]?| ?\(| (?:[A-Z]{4} )?)\d[A-Za-z0-9]{0,33}(?!:\d)|-[A-Z][A-Z0-9]{0,11}`

/** Any token with a digit, with the groups that follow it. It starts at the digit, which is quick to search for. */
const CANDIDATE = new RegExp(
  String.raw`\d(?<!\d\d)(?=[\w ()./-]{4}|(?<=[A-Z][A-Z-]\d)|(?<=[A-Za-z]\d)\d{3})(?!\d{3}-\d\d-\d\d[T ]\d\d:)(?<=(?<![A-Za-z0-9](?<!\\[nrt])|\d[.:-]|\\(?=[nrt]))(${HEAD})\d)[A-Za-z0-9]{0,33}(?:${NEXT_GROUP}){0,8}(?![A-Za-z0-9_%]|[:,]\d{2,3}\b)`,
  'g',
)

const UUID_START = /^[\da-f]{8}-[\da-f]{4}-/i
/** Amounts and versions. */
const SHORT_DOTTED =
  /^\d+ \([\d.-]+$|^[a-z]+\d+ \(?\d+\.|^\d\.|^\d{1,5}\.\d\d?(?:$|[.-]\d(?!\d))|^\d{1,3}(?:\.\d{1,3}){3}$(?<!^0\d.*)/
/** Where a sentence is wrapped inside a number. One or two digits and a stop would number a list. */
const REST_ON_NEXT_LINE =
  /-? ?\r?\n[> ]{0,12}(\d{3,12}(?:[ -]\d{2,6}){0,3})(?=[.,;)](?:\s|$)| (?:and|is|was|for|to|at|so|but)\b)/y
const AFTER_FILE_SIZE = /(?= [A-Z][a-z]{2} )(?<=[-dl](?:[-r][-w][-xsStT]){3}[.+@]? [^\n]{1,80})/y
const IN_A_LIST = /^(?:,|,? (?:and|or)|[ ]?\/) ?$/

/**
 * Numbers that are known by a cue, in the text before them or in their field's name, or else by their shape.
 * `written` is what their writing alone has shown, in order.
 */
export function findCuedNumbers(
  text: string,
  field: string | undefined,
  written: readonly Detection[],
  guesses: boolean,
): Detection[] {
  const found: Detection[] = []
  let nextWritten = 0
  let previous: { label: string; end: number } | undefined
  CANDIDATE.lastIndex = 0
  for (let match = CANDIDATE.exec(text); match; match = CANDIDATE.exec(text)) {
    let start = match.index - match[1].length - (match[1] === '' ? prefixLength(text, match.index) : 0)
    while (nextWritten < written.length && written[nextWritten].start < start) nextWritten++
    const known = written[nextWritten]?.start === start ? written[nextWritten] : undefined
    // A number of known shape ends where that shape ends, though another number follows it.
    if (known && (known.type !== 'PHONE' || known.confidence >= 0.7) && text[known.end] === ' ')
      CANDIDATE.lastIndex = known.end
    const end = CANDIDATE.lastIndex
    // A bracket belongs to the number only if it closes inside it.
    if (text[start] === '(' && text[start + 1] !== '+' && !text.slice(start, end).includes(')')) start++
    const value = text.slice(start, end)
    if (
      value.length < 5 ||
      SHORT_DOTTED.test(value) ||
      isStatusAndSize(text, start) ||
      (startsWithDate(value) && !isCodeLikeDate(text, start, value)) ||
      UUID_START.test(text.slice(start, start + 14))
    )
      continue

    const continuesList = previous && start - previous.end < 7 && IN_A_LIST.test(text.slice(previous.end, start))
    const label: string = (continuesList ? previous?.label : labelBefore(text, start)) ?? ''
    const cue =
      findNumberCue(label) ??
      cueIn(field) ??
      cueOfParent(text, start) ??
      (known ? undefined : (cueIn(labelAfter(text, end)) ?? cueIn(questionBefore(text, start))))
    let verdict: CueVerdict | undefined = cue && judgeByCue(value, continuesList ? { ...cue, distance: 1 } : cue)
    if (!verdict && !known && value.length >= 7) verdict = guessFromShape({ text, start, end, label, field }, guesses)
    if (!verdict && !known && !cue && isNumbered(text, start, value))
      verdict = { type: 'ACCOUNT_ID', confidence: 0.5, detector: 'shape' }
    if (!verdict || (verdict.detector === 'shape' && matchAt(AFTER_FILE_SIZE, text, end))) continue
    found.push({ type: verdict.type, start, end, confidence: verdict.confidence, detector: verdict.detector })
    if (verdict.detector === 'shape') continue
    previous = { label, end }
    const [wrapped, rest] = matchAt(REST_ON_NEXT_LINE, text, end) ?? []
    if (wrapped && rest && /[a-z] $/.test(text.slice(start - 2, start))) {
      const restEnd = end + wrapped.length
      found.push({
        type: verdict.type,
        start: restEnd - rest.length,
        end: restEnd,
        confidence: 0.5,
        detector: verdict.detector,
      })
    }
  }
  return found
}

const AFTER_WORD_FOR_CODE = /(?<=(?:code|number|\bno\.?|\bid|\bs\/c|\bbsb)(?: is| was| -)?[ \t"'*:=|]{1,12})/iy

/** A cue outranks the shape of a date, if it names a code: "Sort code 11-06-42", but not "account opened 11-06-24". */
function isCodeLikeDate(text: string, start: number, value: string): boolean {
  const isLabelled = isAt(AFTER_WORD_FOR_CODE, text, start)
  if (!isLabelled && !/^\d\d-\d\d-\d\d$/.test(value)) return false
  const label = isLabelled ? labelBefore(text, start) : questionBefore(text, start)
  const cue = isLabelled || /(?:code|number)(?:,? please)?$/i.test(label ?? '') ? cueIn(label) : undefined
  return cue !== undefined && cue.distance <= (isLabelled ? 0 : 1) && cue.entries[0].type === 'ACCOUNT_ID'
}

const NUMBER_LABEL = /(?<=[A-Za-z] (?:(?:ID|[Nn]o\.?|[Nn]umber|#): ?|(?:ID|[Nn]o\.) #?))/y

/** Whatever a form calls a number of, as in "Enrollment no. 61244", may be someone's. */
function isNumbered(text: string, start: number, value: string): boolean {
  return /^[A-Z\d-]+$/.test(value) && matchAt(NUMBER_LABEL, text, start) !== null && !isInCode(text, start)
}

const PREFIX = /(?<=[:#a-z.] ([A-Z]{2,4} ))/y

/** After a label, capitals and a space may open the id: "Member ID: ZGP 884 120 337". */
function prefixLength(text: string, digit: number): number {
  const prefix = text[digit - 1] === ' ' ? matchAt(PREFIX, text, digit)?.[1] : undefined
  if (!prefix || findNumberCue(prefix)) return 0
  const cue = findNumberCue(labelBefore(text, digit - prefix.length) ?? '')
  const isLabelled = cue?.distance === 0 || /[:#]/.test(text[digit - prefix.length - 2])
  return isLabelled && cue?.entries[0].type === 'ACCOUNT_ID' ? prefix.length : 0
}

const PARENT_KEY = /(?<="(\w{2,40})": ?\{[^{}]{1,200}": ?")/y

/** In `"phone": {"old": "…"}` the inner key only says which. An account's object holds many other things. */
function cueOfParent(text: string, start: number): ReturnType<typeof findNumberCue> {
  const cue = text[start - 1] === '"' ? cueIn(matchAt(PARENT_KEY, text, start)?.[1]) : undefined
  return cue?.distance === 0 && /^(?:PHONE|NATIONAL_ID|TAX_ID)$/.test(cue.entries[0].type)
    ? { ...cue, distance: 1 }
    : undefined
}

function cueIn(label: string | undefined): ReturnType<typeof findNumberCue> {
  return label === undefined ? undefined : findNumberCue(label)
}
