// What looks like an identifier is hidden, unless something shows that it is harmless.
import { foreignCues } from '../cue-words.ts'
import { cueFinder, wordsOf } from '../cues.ts'
import type { EntityType } from '../detection.ts'
import { isInCode, isTechnical } from '../jargon.ts'
import { isAt, LETTER, matchAt } from '../letters.ts'
import { IMPERSONAL } from '../recognizers/identifiers.ts'
import type { CueVerdict } from './number-cues.ts'

const CARD = /^[2-6]\d{12,18}$|^[56]\d{11}$|^\d{4}(?:[ -]\d{4}){3}(?:[ -]\d{1,3})?$|^3\d{3}[ -]\d{6}[ -]\d{4,5}$/

/** The first shape that fits names the type. */
const SHAPES: [RegExp, EntityType][] = [
  [CARD, 'PAYMENT_CARD'],
  [/^[A-Z]{2}\d\d(?: ?[A-Z0-9]){12,30}$/, 'IBAN'],
  [/^0[1-9]\d{9}$/, 'PHONE'],
  [/^\d{5}-\d{4}$/, 'LOCATION'],
  [/^\d{5}[ .-]\d{5}$/, 'TAX_ID'],
  [
    /^\d{9,12}$|^\d{3}[ -]\d\d[ -]\d{4}$|^(?=.*[A-Z])[A-Z0-9]{7,20}$|^\d{1,3}(?:\.\d{3}){2,3}-[\dA-Z]{1,2}$/,
    'NATIONAL_ID',
  ],
  [/^(?![1-9]\d*\.\d+$|0\.)(?:[ ()+.-]{0,2}\d){9,15}$|^[2-9]\d\d-\d{4}$/, 'PHONE'],
  [
    /^(?=(?:\D*\d){5})[A-Z\d]{1,20}(?:(?:\/\/?|-)[A-Z\d]{1,14}){0,5}$|^[a-z]{1,3}\d{6,12}[a-z]?$|^[A-Z]{1,3}(?: ?\d){8,18}$/,
    'ACCOUNT_ID',
  ],
]

const HARMLESS_SHAPE = new RegExp(
  [
    // Round amounts, amounts in groups of three, ranges, and years side by side.
    /^\d+0000$|\.\d+-\d$|^\d{1,3}(?:(?:\.\d{1,3})+|\.0\.\d{1,5}\.\d{1,4})$|^\d{1,3}(?: \d{3})* 000$|^\d+[05]-\d+00$|^(?:(?:1\d|20)\d\d(?:[ /-]|$))+(?:\d\d)?$/,
    // Days and moments without separators.
    /^(?:19|20)\d\d(?:0[1-9]|1[0-2])[0-3]\d(?:[T-]?[0-2]\d[0-5]\d(?:\d\d)?Z?)?$|^(?:19|20)\d\d-[01]\d(?:-[0-3]\d\b|$)|^\d\d?[/-](?:\d\d?|[A-Z]{3})[/-](?:\d\d){1,2}(?![\dA-Z])/,
    // A measure in the column before a date.
    /^\d{1,3}(?:\.\d{1,3})? (?:(?:19|20)\d\d-[01]\d-[0-3]\d|[0-3]?\d[/-][0-3]?\d[/-](?:19|20)\d\d)$/,
    // The version of an X12 guide.
    /^00[4-8]0[1-6]0X\d{3}(?:[AE]\d)?$/,
    // Weeks and quarters of a year.
    /^(?:19|20)\d\d-?(?:W[0-5]\d(?:-?[1-7])?|Q[1-4])$/,
    // Constants, books, standards, and words with a number on the end, such as SHA256 or FY2024.
    /^\+[01]\d[03]0 |^0X|^97[89](?:-?\d){10}$|^(?:CVE|CWE|ISO|IEC|RFC|KB|INV|ORD|PO|SKU|REQ|INC|TKT|NCT|PMC|ERR|ORA|SQLSTATE)[\d-]|^1Z[A-Z\d]{16}$/,
    /^[A-Z]{2,12}-?(?:\d{1,2}|128|256|512|(?:19|20)\d\d)$|^\d{1,4}[A-Z]{2,12}$|^\d+X\d+$/,
    // Short numbers in a row, and short ranges.
    /^\d{1,2}(?:[ .-]\d{1,2})+$|^\d{1,4}(?:\/\d{1,4})+$|^\d{1,3}-\d{1,3}$|^\d{1,4}-\d{1,3}$/,
  ]
    .map(({ source }) => source)
    .join('|'),
)

/** Seconds or thousandths of them since 1970, in these decades. */
const MOMENT = /^1[2-9]\d{8}(?:\d{3}){0,3}$/
const AFTER_CURRENCY = /(?<=(?:[$€£¥₹₽]|\b(?:USD|EUR|GBP|CAD|AUD|CHF|INR|Rs\.?)) ?)/y
const BEFORE_UNIT =
  / ?(?:[%€₽元]|\/(?:mm|[µμu]?[lL])|(?:[kKMGT]i?B|bytes?|bits?|[mnµ]?s|sec(?:ond)?s?|[kK]?m|k?g|mg|m[lL]|k?Wh?|[kMG]?Hz|px|U?I|IU|USD|EUR|GBP|dollars|euros?|pounds|rows|records|tokens|items|units|people|users|views|times|points|copies|requests|lines|руб)\b)/y
/** Part of a path, an address on the web, or a longer name. */
const INSIDE_NAME = /(?<=\w[_/.\\]|[A-Za-z]-|[?&]\w{1,24}=|[%&@~^])/y

const findImpersonalCue = cueFinder([IMPERSONAL, { labels: foreignCues('impersonal') }])

export interface Unlabelled {
  text: string
  start: number
  end: number
  /** The words before it, and its field's name. */
  label: string
  field: string | undefined
}

const UNIT_OF_KEY =
  /^(?:pence|pennies|cents|pounds|dollars|euros|gbp|usd|eur|minor|units|micros|ms|millis|milliseconds|secs|seconds|minutes|[kmg]b|grams|kg|met(?:er|re)s|km|kwh)$/

/** A key may end in its value's unit: `balancePence`, `Arrears (GBP)`. In a sentence the unit is another number's. */
function namesUnit(key: string, isField: boolean): boolean {
  return (
    (isField || /[a-z](?:_[a-z]{2,12}|[A-Z][A-Za-z]{1,11})$/.test(key)) && UNIT_OF_KEY.test(wordsOf(key).at(-1) ?? '')
  )
}

const AFTER_WORD = new RegExp(`(?<=[${LETTER}º°][.:]{0,2}[ \\t]{1,8}|[一-鿿]:?)`, 'y')
const NAMES_A_MOMENT =
  /time|date|stamp|epoch|expir|creat|updat|modif|start|since|until|\b(?:ts|at|exp|iat|end|now|seen)\b/i

/** Machines count seconds. In a sentence or a form, such a number is a moment only if its label says so. */
function mayBeMoment(text: string, start: number, label: string): boolean {
  if (/[a-z] $/.test(text.slice(Math.max(0, start - 2), start))) return false
  return !isAt(AFTER_WORD, text, start) || isTechnical(text) || NAMES_A_MOMENT.test(label)
}

function isShownHarmless(value: string, { text, start, end, label, field }: Unlabelled): boolean {
  if (findImpersonalCue(label) || (field !== undefined && label === '' && findImpersonalCue(field))) return true
  if (/^[1-9]\d{6,11}$/.test(value) && namesUnit(label || (field ?? ''), label === '')) return true
  if (MOMENT.test(value) && (field !== undefined || mayBeMoment(text, start, label))) return true
  if (matchAt(INSIDE_NAME, text, start) || isInCode(text, start)) return true
  // No amount is as long as a card's number.
  if (CARD.test(value) && value.length > 12) return false
  return /^[\d .,-]+$/.test(value) && Boolean(matchAt(AFTER_CURRENCY, text, start) ?? matchAt(BEFORE_UNIT, text, end))
}

/** With `takesAll`, only its shape can show that a value is harmless, so constants in code are flagged too. */
export function guessFromShape(found: Unlabelled, takesAll: boolean): CueVerdict | undefined {
  const value = found.text.slice(found.start, found.end)
  const type = HARMLESS_SHAPE.test(value) ? undefined : SHAPES.find(([shape]) => shape.test(value))?.[1]
  if (type === undefined) return undefined
  const isHarmless = isShownHarmless(value, found)
  if (isHarmless && !takesAll) return undefined
  return { type, confidence: isHarmless ? 0.4 : 0.5, detector: 'shape' }
}
