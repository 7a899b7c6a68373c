import { foldWords } from '../text/fold.ts'
import { wordSet } from '../text/word-list.ts'
import type { ColumnReader, RowReader } from './column-reader.ts'
import { composeDate, isPossibleDate, monthNumber } from './date.ts'
import { type DateColumn, readDateColumn } from './date-column.ts'
import { dateOrderOf, type Field, type MappedColumn } from './fields.ts'
import { datesAgainstOrder, datesAmbiguous } from './notices.ts'
import { nothingRead } from './placeholders.ts'
import { placeholder, type Reading, understood, unreadable } from './reading.ts'

const NO_DATE = '????????'
/** The zero and the end of time in spreadsheets and databases. */
const FILLER_DATES = wordSet(`
  19000101 190001?? 18991230 18991231 19010101 19040101 18000101 17530101 00010101 11111111 20991231 ${NO_DATE}
`)
/** One birthday in 365 is the first of January. At ten times that, the date stands for "some time that year". */
const NEW_YEAR_SHARE = 10 / 365
const FEWEST_NEW_YEAR_DATES = 10

export function isFillerDate(date: string): boolean {
  return FILLER_DATES.has(date) || date.startsWith('9999')
}

function judge(date: string): Reading<string> {
  if (isFillerDate(date)) return placeholder('')
  return isPossibleDate(date) ? understood(date) : unreadable(date)
}

function warnOfOrder(reader: ColumnReader, { column }: MappedColumn, dates: DateColumn): void {
  const place = { file: reader.table.label, column: reader.table.headers[column] }
  const { guessed, mixed, guessedOrder: order, againstSetting } = dates
  if (guessed > 0) reader.warnings.push(datesAmbiguous({ ...place, dates: guessed, mixed, order }))
  if (againstSetting > 0) reader.warnings.push(datesAgainstOrder({ ...place, dates: againstSetting }))
}

/** Whether 1 January is this column's way to give a year alone, as it is in many refugees' and old records. */
function padsYears(dates: Iterable<string>): boolean {
  const all = [...dates]
  const newYears = all.filter((date) => date.endsWith('0101') && !FILLER_DATES.has(date)).length
  return newYears >= FEWEST_NEW_YEAR_DATES && newYears > NEW_YEAR_SHARE * all.length
}

/** Reads a column of whole dates. Its values together decide the order of day and month. */
export function dateReader(reader: ColumnReader, mapped: MappedColumn): RowReader<string> {
  const rowsOfText = reader.distinct(mapped)
  const column = readDateColumn(rowsOfText, dateOrderOf(reader.mapping, mapped.column))
  warnOfOrder(reader, mapped, column)
  reader.dateOrder ??= column.order
  const yearsArePadded = mapped.field === 'dob' && padsYears(column.dates.values())
  const readings = new Map<string, Reading<string>>()
  for (const [text, date] of column.dates) {
    const reading = /^(99\W99\W99|[0\W]+)$/.test(text) ? placeholder('') : judge(date)
    const isYearOnly = yearsArePadded && reading.value.endsWith('0101')
    readings.set(text, isYearOnly ? understood(`${date.slice(0, 4)}????`) : reading)
  }
  return reader.column(mapped, '', (text) => readings.get(text) ?? nothingRead(text, ''))
}

function readPart(text: string, shape: RegExp, largest: number): Reading<string> {
  const word = foldWords(text.replace(/\.0$/, '')).replace(/(?<=\d)(st|nd|rd|th)$/, '')
  const digits = largest === 12 ? (monthNumber(word) ?? word) : word
  if (!shape.test(digits)) return nothingRead(text, '')
  const isYear = largest > 99
  if (isYear ? /^(0000|9999)$/.test(digits) : /^(0+|99)$/.test(digits)) return placeholder('')
  return Number(digits) <= largest ? understood(digits) : unreadable(digits)
}

/** Reads the birth date from one column or from three. */
export function birthDateReader(reader: ColumnReader): RowReader<string> {
  const [mapped] = reader.columnsOf('dob')
  const whole = mapped ? dateReader(reader, mapped) : () => ''
  const year = reader.field('birth_year', '', (text) => readPart(text, /^(\d\d){1,2}$/, 2099))
  const month = reader.field('birth_month', '', (text) => readPart(text, /^\d\d?$/, 12))
  const day = reader.field('birth_day', '', (text) => readPart(text, /^\d\d?$/, 31))
  if (['birth_year', 'birth_month', 'birth_day'].every((field) => reader.columnsOf(field as Field).length === 0))
    return whole
  const composed = new Map<string, string>([['//', '']])
  return (row) => {
    const parts = [year(row), month(row), day(row)] as const
    const key = `${parts[0]}/${parts[1]}/${parts[2]}`
    let date = composed.get(key)
    if (date === undefined) {
      date = judge(composeDate(...parts)).value
      composed.set(key, date)
    }
    return whole(row) || date
  }
}
