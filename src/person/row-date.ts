import { dateIn } from './choose-value.ts'
import type { SourceColumns } from './column-plan.ts'
import { timeOfDay } from './date.ts'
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

const FILLED_IN = '(submitted|submission|entry|sign ?up|signed up|completion)'
const DAY_FILLED_IN = new RegExp(
  `^(date|submitted|(date|time) (of )?${FILLED_IN}|${FILLED_IN} (date|time|at|on))( utc)?$`,
)

/** When the row was last changed, or else when its form was filled in. Otherwise -1. */
function changeDateColumn({ headers, mapping: { columns } }: SourceColumns): number {
  const isFormsDate = (header: string, at: number): boolean =>
    DAY_FILLED_IN.test(labelWords(header).join(' ')) && !columns.some(({ column }) => column === at)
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
