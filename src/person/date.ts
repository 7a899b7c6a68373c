import { foldText } from '../text/fold.ts'
import { lazy } from '../text/memoize.ts'
import { wordSet } from '../text/word-list.ts'
import type { DateOrder } from './fields.ts'
import { ENGLISH_WEEKDAYS, monthNames } from './months.ts'

export const DAY_MS = 86_400_000

/** What a text means under each order that its shape allows, as YYYYMMDD with "?" for unknown digits. */
export type DateReadings = Partial<Record<DateOrder, string>>

const months = lazy(() => new Map(monthNames().map(([name, month]) => [foldText(name), month])))
/** With the romanized signs for year, month and day in Chinese, Japanese and Korean. */
const FILLER_WORDS = wordSet(`
  st nd rd th g goda er o of the de del born b dob c ca circa abt about approx around est nian yue ri nyeon wol il
  ${ENGLISH_WEEKDAYS}
`)
const TIME_OF_DAY =
  /[t ,]+(\d{1,2}):(\d\d)(?::(\d\d))?(?:\.\d+)? ?(?:([ap])\.?m\.?)?(?= |z|[+-]|$)(?: ?(?:z|utc|gmt|[a-z]{1,2}[sd]t))?(?: ?[+-]\d\d:?(?:\d\d)?)?/
const TIME_ALONE = /^\s*\d{1,2}(?::[0-5]\d){1,2}(?:[.,]\d+)? ?(?:[ap]\.?m\.?)? ?(?:z|[+-]\d\d:?(?:\d\d)?)?\s*$/i
/** Most dates are just this, and need no cleaning. */
const PLAIN_NUMBERS = /^(\d+)(?:[-/](\d+)[-/](\d+))?$/
const UNKNOWN_PART = /^(\?+|x+|u+|unk|_+)$/
const DAYS_IN_MONTH = [31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]
const LONGEST_DATE = 80

const isYear = (digits: string): boolean => /^(1[0-9]|20)\d\d$/.test(digits)

/** Whether a calendar has such a day. Unknown digits fit anything. */
export function isPossibleDate(date: string): boolean {
  const [year, month, day] = [Number(date.slice(0, 4)), Number(date.slice(4, 6)), Number(date.slice(6))]
  if (year < 1000 || year > 2099 || month > 12 || day > (DAYS_IN_MONTH[month - 1] ?? 31)) return false
  const isCommonYear = year % 4 > 0 || (year % 100 === 0 && year % 400 > 0)
  return !(month === 2 && day === 29 && isCommonYear)
}

/** '21 to '34 may be a child or a great-grandparent, so their century stays unknown. */
function fullYear(year: string): string {
  if (!/^\d\d$/.test(year)) return /^\d{4}$/.test(year) && year !== '0000' ? year : '????'
  if (year <= '20') return `20${year}`
  return year >= '35' ? `19${year}` : `??${year}`
}

/** Puts parts together as written. The 31st of February stays the 31st of February. */
export function composeDate(year: string, month: string, day: string): string {
  const twoDigits = (part: string): string => (/^\d\d?$/.test(part) && Number(part) > 0 ? part.padStart(2, '0') : '??')
  return fullYear(year) + twoDigits(month) + twoDigits(day)
}

export function monthNumber(word: string): string | undefined {
  return /^\d/.test(word) ? undefined : months().get(word)
}

/** Excel counts days from the start of 1900, and believes in a 29th of February that year. */
export function dateOfSerial(serial: number): string {
  const date = new Date(Date.UTC(1899, 11, serial < 61 ? 31 : 30) + Math.floor(serial) * DAY_MS)
  return date.toISOString().slice(0, 10).replaceAll('-', '')
}

function readThreeNumbers(first: string, second: string, third: string): DateReadings | undefined {
  if (second.length > 2 || first.length === 3 || third.length === 3) return undefined
  if (first.length === 4) return third.length <= 2 ? { ymd: composeDate(first, second, third) } : undefined
  if (first.length > 2 || third.length > 4 || /^\d$/.test(third)) return undefined
  const yearLast = { mdy: composeDate(third, first, second), dmy: composeDate(third, second, first) }
  const mayStartWithYear = third.length === 2 && first.length === 2
  return mayStartWithYear ? { ...yearLast, ymd: composeDate(first, second, third) } : yearLast
}

function readDigitRun(run: string): DateReadings | undefined {
  if (run.length === 4) return isYear(run) ? { ymd: `${run}????` } : undefined
  if (run.length === 5) return { ymd: dateOfSerial(Number(run)) }
  if (/^19[3-9]\d(0[1-9]|1[0-2])$/.test(run)) return { ymd: `${run}??` }
  if (run.length === 6) return readThreeNumbers(run.slice(0, 2), run.slice(2, 4), run.slice(4))
  if (run.length === 14) return readDigitRun(run.slice(0, 8))
  if (run.length !== 7 && run.length !== 8) return undefined
  // Seven digits have lost a leading zero in a spreadsheet. No month is 16 to 20, so a year at the end shows.
  const digits = run.padStart(8, '0')
  if (/(1[6-9]|20)\d\d$/.test(digits)) {
    const yearLast = readThreeNumbers(digits.slice(0, 2), digits.slice(2, 4), digits.slice(4))
    if (!/^(1[6-9]|20)/.test(digits) || isPossibleDate(yearLast?.dmy ?? '')) return yearLast
  }
  return run.length === 8 ? { ymd: composeDate(run.slice(0, 4), run.slice(4, 6), run.slice(6)) } : undefined
}

function readNumbers(numbers: string[]): DateReadings | undefined {
  const [first, second, third] = numbers
  if (numbers.length === 1) return readDigitRun(first)
  if (numbers.length === 3) return readThreeNumbers(first, second, third)
  if (numbers.length !== 2) return undefined
  if (isYear(first) && second.length <= 2) return { ymd: composeDate(first, second, '') }
  if (first.length > 2) return undefined
  if (isYear(second)) return { ymd: composeDate(second, first, '') }
  return second.length > 2 ? undefined : { mdy: composeDate('', first, second), dmy: composeDate('', second, first) }
}

function readWithMonthName(month: string, numbers: string[]): DateReadings | undefined {
  if (numbers.length === 0 || numbers.length > 2) return undefined
  if (numbers.some((number) => number.length === 3 || number.length > 4)) return undefined
  const [first, second = ''] = numbers
  const startsWithYear = first.length === 4 || Number(first) > 31
  return { ymd: startsWithYear ? composeDate(first, month, second) : composeDate(second, month, first) }
}

/** Every way to read the text as a date, or undefined if it is none. A time of day is ignored. */
export function parseDate(text: string): DateReadings | undefined {
  if (text.length > LONGEST_DATE) return undefined
  const plain = PLAIN_NUMBERS.exec(text)
  if (plain) return plain[2] ? readThreeNumbers(plain[1], plain[2], plain[3]) : readDigitRun(text)
  if (TIME_ALONE.test(text)) return undefined
  const dateOnly = foldText(text)
    .replace(/ \([a-z ]+\)$/, '')
    .replace(TIME_OF_DAY, ' ')
    .replace(/^(\d{4,8})\.\d+$/, (whole, days: string) => (days.length > 4 || whole.endsWith('.0') ? days : whole))
    .replace(/(?<=\d{4})\?$/, (mark, at: number) => (at === 4 || at > 7 ? '' : mark))
  let month: string | undefined
  const numbers: string[] = []
  for (const token of dateOnly.match(/\d+|[a-z]+|\?+|_{2,}/g) ?? []) {
    if (/^\d/.test(token) || UNKNOWN_PART.test(token)) numbers.push(token === 'unk' ? '??' : token)
    else if (monthNumber(token) && !month) month = monthNumber(token)
    else if (!FILLER_WORDS.has(token)) return undefined
  }
  if (!numbers.some((number) => /\d/.test(number))) return undefined
  return month ? readWithMonthName(month, numbers) : readNumbers(numbers)
}

/** The time of day that follows a date, as HHMMSS. */
export function timeOfDay(text: string): string {
  const [, hour = '0', minute = '00', second = '00', half] =
    TIME_OF_DAY.exec(foldText(text.slice(0, LONGEST_DATE))) ?? []
  const hours = half ? (Number(hour) % 12) + (half === 'p' ? 12 : 0) : Number(hour)
  return String(hours).padStart(2, '0') + minute + second
}

/** Whether the text is a whole, possible date, and not just a short number that could count days or years. */
export function isDateLike(text: string): boolean {
  if (/^\s*\d{1,7}(\.\d+)?\s*$/.test(text)) return false
  return Object.values(parseDate(text) ?? {}).some((date) => /\d{6}$/.test(date) && isPossibleDate(date))
}
