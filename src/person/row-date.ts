import { memoize } from '../text/memoize.ts'
import { dateIn } from './choose-value.ts'
import type { SourceColumns } from './column-plan.ts'
import { isPossibleDate, parseDate, timeOfDay } from './date.ts'
import { dateOrderOf } from './fields.ts'
import { labelWords } from './labels/label-words.ts'

const TRANSACTION = '(transaction|gift|donation|payment|order|contribution|receive|received|close|posted|posting|paid)'
const ITS_DATE = new RegExp(`^(${TRANSACTION} )?date( ${TRANSACTION})?( time)?( utc)?$|^created( date)? utc$`)
const ITS_AMOUNT = /\b(amount|amt|gross)\b|^(total|gift|donation|order total)$/
const OF_MANY = /\b(last|first|latest|largest|lifetime|average|ytd)\b/

/** In a list of gifts or payments, the column that says when each was made. Otherwise -1. */
export function transactionDateColumn(headers: readonly string[]): number {
  const labels = headers.map((header) => labelWords(header).join(' '))
  const hasAmount = labels.some((label) => ITS_AMOUNT.test(label) && !OF_MANY.test(label))
  return hasAmount ? labels.findIndex((label) => ITS_DATE.test(label)) : -1
}

const SUBMISSION_TIME =
  /^(time ?stamp|((date|time) (of )?)?(submitted|submission(?!$)|(?<= )submission)( (date|time|at|on))?|completion time)( utc)?$/
/** These date a row too, but need not be the day of its answers. */
const BEGUN = '(entry|sign ?up|signed up|completion)'
const DAY_BEGUN = new RegExp(`^(date|(date|time) (of )?${BEGUN}|${BEGUN} (date|time|at|on))( utc)?$`)

/** When a form was sent in, and so the day of its answers. */
export const isSubmissionTime = memoize((header) => SUBMISSION_TIME.test(labelWords(header).join(' ')))

/** Whether two cells hold one moment. A spreadsheet saves it in its own way, and may drop the seconds. */
export function isSameMoment(a: string, b: string): boolean {
  if (a === b) return true
  const [one, other] = [a, b].map((text) => ({
    days: new Set(Object.values(parseDate(text) ?? {}).filter(isPossibleDate)),
    time: timeOfDay(text),
  }))
  const digits = [one, other].some(({ time }) => time.endsWith('00')) ? 4 : 6
  if (one.time.slice(0, digits) !== other.time.slice(0, digits)) return false
  const shared = [...one.days].filter((day) => other.days.has(day))
  // With no time to go by, 3/4 and 4/3 are two days.
  return shared.length > 0 && (Number(one.time) > 0 || one.days.size === 1 || other.days.size === 1)
}

/** When the row was last changed, or else when its form was filled in. Otherwise -1. */
function changeDateColumn({ headers, mapping: { columns } }: SourceColumns): number {
  const isFormsDate = (header: string, at: number): boolean =>
    (isSubmissionTime(header) || DAY_BEGUN.test(labelWords(header).join(' '))) &&
    !columns.some(({ column }) => column === at)
  return columns.find(({ field }) => field === 'updated')?.column ?? headers.findIndex(isFormsDate)
}

export interface RowDater {
  isTransaction: boolean
  /** When a row's values were last known to hold: YYYYMMDD, then any time of day. Empty if it does not say. */
  dateOf(cells: readonly string[]): string
}

const daters = new WeakMap<SourceColumns, RowDater>()

export function rowDater(source: SourceColumns): RowDater {
  const known = daters.get(source)
  if (known) return known
  const transaction = transactionDateColumn(source.headers)
  // A gift's row may be touched years later, and still has the address that it was given with.
  const column = transaction >= 0 ? transaction : changeDateColumn(source)
  const dateOrder = dateOrderOf(source.mapping, column)
  const dater: RowDater = {
    isTransaction: transaction >= 0,
    dateOf(cells) {
      const stamp = column < 0 ? '' : (cells[column]?.trim() ?? '')
      const day = stamp && dateIn(stamp, dateOrder).replace(/^\?\?/, '20').replaceAll('?', '0')
      return day && day + timeOfDay(stamp)
    },
  }
  daters.set(source, dater)
  return dater
}
