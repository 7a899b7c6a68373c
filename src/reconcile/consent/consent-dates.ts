import { isPossibleDate, parseDate } from '../../person/date.ts'
import type { DateOrder } from '../../person/fields.ts'

/** The days that a text may mean, as YYYY-MM-DD. Decisions take whichever end is safer. */
export interface DayRange {
  earliest: string
  latest: string
  /** For a date such as 10/3/2026, which is one of these two days: the order in which it is the earlier. */
  earlierAs?: DateOrder
}

/** Whether one day is surely before another. Two dates that can be read in either order are read in the same one. */
export function isBefore(one: DayRange, other: DayRange): boolean {
  if (one.latest < other.earliest) return true
  const isReadAlike = one.earlierAs !== undefined && one.earlierAs === other.earlierAs
  return isReadAlike && one.earliest < other.earliest && one.latest < other.latest
}

/** Two-digit years below this are of this century: nobody's consent is from 1935. */
const CENTURY_PIVOT = '70'

function possibleDates(text: string): Partial<Record<DateOrder, string>> {
  const hasWholeYear = /\d{4}/.test(text)
  const readings = Object.entries(parseDate(text) ?? {})
    .map(([order, date]) => [
      order,
      hasWholeYear || !(date.slice(2, 4) < CENTURY_PIVOT) || date[2] === '?' ? date : `20${date.slice(2)}`,
    ])
    .filter(([, date]) => /^\d{4}/.test(date) && isPossibleDate(date))
  return Object.fromEntries(readings)
}

/** The order that a table's dates show, if they show one and only one. */
export function settleOrder(texts: Iterable<string>): DateOrder | undefined {
  const shown = new Set<DateOrder>()
  for (const text of texts) {
    const { dmy, mdy } = possibleDates(text)
    if (dmy && !mdy) shown.add('dmy')
    if (mdy && !dmy) shown.add('mdy')
  }
  return shown.size === 1 ? [...shown][0] : undefined
}

export function readDayRange(text: string, order?: DateOrder): DayRange | undefined {
  const readings = possibleDates(text)
  const settled = order && readings[order]
  const dates = settled ? [settled] : [readings.dmy, readings.mdy].filter((date) => date !== undefined)
  if (dates.length === 0 && readings.ymd) dates.push(readings.ymd)
  if (dates.length === 0) return undefined
  const day = (date: string, month: string, dayOfMonth: string): string =>
    `${date.slice(0, 4)}-${date.slice(4, 6).replace('??', month)}-${date.slice(6).replace('??', dayOfMonth)}`
  const [dmy, mdy = dmy] = dates
  return {
    ...(dmy !== mdy && !`${dmy}${mdy}`.includes('?') && { earlierAs: dmy < mdy ? 'dmy' : 'mdy' }),
    earliest: dates.map((date) => day(date, '01', '01')).sort()[0],
    latest: dates.map((date) => day(date, '12', '31')).sort()[dates.length - 1],
  }
}

/** A consent runs out at the user's own midnight. */
export function localDay(now: Date): string {
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10)
}
