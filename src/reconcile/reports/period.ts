import { KithwiseError } from '../../error.ts'
import type { SourceColumns } from '../../person/column-plan.ts'
import { isDateLike } from '../../person/date.ts'
import type { DateOrder } from '../../person/fields.ts'
import { classifyLabel } from '../../person/labels/classify-label.ts'
import { foldWords } from '../../text/fold.ts'
import { defineNotice } from '../../text/notice.ts'
import { type DayRange, readDayRange } from '../consent/consent-dates.ts'

/** Both days are within it, as YYYY-MM-DD. An end that is absent is open. */
export interface Period {
  from?: string
  until?: string
}

/** From a year, a month or a day, written year first, since 03/04 is two different days. */
export function readDays(text: string): DayRange {
  const [, year, month, day] = /^(\d{4})(?:-(\d\d)(?:-(\d\d))?)?$/.exec(text.trim()) ?? []
  const earliest = `${year}-${month ?? '01'}-${day ?? '01'}`
  if (!year || readDayRange(earliest, 'ymd')?.earliest !== earliest) throw new KithwiseError('usage', unreadableDay({}))
  const lastOfMonth = new Date(Date.UTC(Number(year), Number(month ?? 12), 0)).toISOString().slice(0, 10)
  return { earliest, latest: day ? earliest : lastOfMonth }
}

export function readPeriod({ from, until }: Period): Period {
  const period = { from: from ? readDays(from).earliest : undefined, until: until ? readDays(until).latest : undefined }
  if (period.from && period.until && period.from > period.until) throw new KithwiseError('usage', backwardPeriod({}))
  return period
}

/** Seconds or milliseconds since 1970, from 2001 to 2033. Outside a column of dates it may be any number. */
const UNIX_TIME = /^(1\d{9})(\d{3}|\.\d+)?$/

/** A cell of a column that is known to hold dates. */
export function readEventDays(text: string, order?: DateOrder): DayRange | undefined {
  const [, seconds] = UNIX_TIME.exec(text.trim()) ?? []
  return readDayRange(seconds ? new Date(Number(seconds) * 1000).toISOString().slice(0, 10) : text, order)
}

/** `unclear` if the date is missing, or can be read both as inside and as outside. */
export function placeInPeriod(days: DayRange | undefined, { from, until }: Period): 'inside' | 'outside' | 'unclear' {
  if (!from && !until) return 'inside'
  if (!days) return 'unclear'
  if ((from && days.latest < from) || (until && days.earliest > until)) return 'outside'
  return (from && days.earliest < from) || (until && days.latest > until) ? 'unclear' : 'inside'
}

const NOT_OF_THE_ROW =
  /\b(first|last|latest|recent|largest|birth|dob|refund\w*|thank\w*|acknowledg\w*|receipt|cancel\w*|modified|updated|expir\w*|due|next|consent|joined|since|deleted|changed|optin|confirm)\b/

/** Folded and apart, without Salesforce's prefix and suffix. */
export function plainWordsOf(header: string): string {
  return foldWords(header.replace(/(?<=[a-z])(?=[A-Z])/g, ' ')).replace(/^(np[eo]0\d|npsp) | c$/g, '')
}

export function isDateHeader(header: string): boolean {
  const words = plainWordsOf(header)
  if (/\bto date\b|^time( in| out| ?zone)?$/.test(words)) return false
  const { holds } = classifyLabel(header)
  if (holds === 'dob') return false
  return (
    holds === 'date' ||
    holds === 'updated' ||
    /\b(date|fecha|datum|created(?! by)|timestamp|buchungstag)\b|^(donated|paid|received|charged) (at|on)$|^(gift received|when)$/.test(
      words,
    )
  )
}

/** The position of the date on which what a row tells of happened, or -1. `likeliest` says which headers come first. */
export function findEventDate(headers: readonly string[], likeliest: readonly RegExp[]): number {
  const words = headers.map((header) => (isDateHeader(header) ? plainWordsOf(header) : undefined))
  const isOwn = (text: string | undefined): text is string => text !== undefined && !NOT_OF_THE_ROW.test(text)
  return (
    likeliest.map((pattern) => words.findIndex((text) => isOwn(text) && pattern.test(text))).find((at) => at >= 0) ?? -1
  )
}

/** Where no header tells: the one column that holds dates, unless it is known to date something else. Or -1. */
export function findOnlyDate({ headers, mapping }: SourceColumns, valuesOf: (column: number) => string[]): number {
  const dated = [...headers.keys()].filter((at) => {
    const isOfPerson = mapping.columns.some(({ column, field }) => column === at && field !== 'updated')
    if (isOfPerson || at === mapping.idColumn || NOT_OF_THE_ROW.test(plainWordsOf(headers[at]))) return false
    const values = valuesOf(at)
    // Bare digits may be the number of a cheque.
    return values.filter((text) => !/^\d+(\.\d+)?$/.test(text) && isDateLike(text)).length * 2 > values.length
  })
  return dated.length === 1 ? dated[0] : -1
}

const unreadableDay = defineNotice('unreadable-day', () => ({
  en: 'Write the date with the year first: 2025, 2025-07 or 2025-07-31.',
  es: 'Escriba la fecha con el año primero: 2025, 2025-07 o 2025-07-31.',
}))

const backwardPeriod = defineNotice('backward-period', () => ({
  en: 'The period ends before it starts.',
  es: 'El periodo termina antes de empezar.',
}))
