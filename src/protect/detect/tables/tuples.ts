// Rows of literals between brackets: the VALUES of SQL, and arrays of arrays in JSON, JavaScript and Python.

import { fieldsOfColumns } from '../../../formats/table/grid-fields.ts'
import { startsWithName } from '../../../formats/table/header-row.ts'
import type { Span } from '../../../text/edits.ts'
import { isAt, matchAt } from '../letters.ts'
import {
  pauseBeforeEnd,
  type TableOpening,
  type TextRow,
  type TextRowReader,
  textOf,
  trimmed,
  type WrittenCell,
} from './layout.ts'
import { isHeader } from './lines.ts'

const NEXT_TUPLE = /\s{0,200}(?:,\s{0,200}(?:--[^\n]{0,200}\s{1,200})?)?(?:ROW)?[([]/y
const LITERAL_PREFIX =
  /^(?:(?:CAST|TO_DATE|STR_TO_DATE|DATE|UNISTR|Decimal|UUID|Timestamp)\(|DATE |TIMESTAMP )?(?:[ENu]|_\w{3,10} ?)?$/i
/** Midnight is how programs write a date that has no time. */
const PYTHON_DATE = /^((?:datetime\.|dt\.)?date(?:time)?\()(\d{4}, ?\d\d?, ?\d\d?)(?:, ?0){0,3}\)$/
const DATE_IN_PARTS = /^(\d{4}), ?(\d\d?), ?(\d\d?)$/

/** Python's date as other tables write it. Any other cell is given back as it is. */
export const withIsoDate = (cell: string): string =>
  cell.replace(DATE_IN_PARTS, (_, year, month, day) => `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`)

/** Where the string ends that is open at `from`, or -1 if the text ends first. */
function closingQuote(text: string, from: number, quote: string, hasEscapes: boolean): number {
  for (let at = from; at < text.length; at++) {
    // In standard SQL a backslash is a character like any other, so 'C:\' is whole.
    if (text[at] === '\\' && (hasEscapes || (text[at + 1] === quote && !/[,)']/.test(text.charAt(at + 2))))) at++
    else if (text[at] === quote && text[at + 1] === quote) at++
    else if (text[at] === quote) return at
  }
  return -1
}

/** `hasEscapes`: a backslash escapes the next character, as in MySQL and JSON. */
export function tupleReader(hasEscapes: boolean): TextRowReader {
  return (text, from, previous) => {
    const resumed = previous?.unfinished
    const opening = resumed ? '' : matchAt(NEXT_TUPLE, text, from)?.[0]
    if (opening === undefined) return undefined
    const cells: WrittenCell[] = []
    let index = resumed?.index ?? 0
    let start = from + opening.length
    let strings: Span[] = []
    let depth = 0
    let quote = resumed?.quote
    for (let at = start; at < text.length; at++) {
      const character = text[at]
      if (quote || character === "'" || character === '"') {
        const inside = quote ? at : at + 1
        quote ??= character
        at = closingQuote(text, inside, quote, hasEscapes || text[inside - 2] === 'E')
        if (at < 0) {
          if (cells.length > 0) break
          const end = pauseBeforeEnd(text, inside)
          return { cells: [{ start: inside, end, index, form: 'mixed' }], end, unfinished: { index, quote } }
        }
        strings.push({ start: inside, end: at })
        quote = undefined
      } else if ('([{'.includes(character)) depth++
      else if (depth > 0) depth -= ')]}'.includes(character) ? 1 : 0
      else if (',)]'.includes(character)) {
        cells.push(cellOf(text, trimmed(text, start, at), strings, index++))
        if (character !== ',') return { cells, end: at + 1 }
        start = at + 1
        strings = []
      }
    }
    return cells.length > 0 ? { cells, end: start, unfinished: { index } } : undefined
  }
}

function cellOf(text: string, literal: Span, strings: readonly Span[], index: number): WrittenCell {
  const [, call, date] = PYTHON_DATE.exec(textOf(text, literal)) ?? []
  if (call) return { start: literal.start + call.length, end: literal.start + call.length + date.length, index }
  if (strings.length === 0) return { ...literal, index, form: /[([{]/.test(textOf(text, literal)) ? 'mixed' : 'bare' }
  const [string] = strings
  if (string.start <= literal.start) return { ...string, index, form: 'mixed' }
  const prefix = text.slice(literal.start, string.start - 1)
  const isPlain = LITERAL_PREFIX.test(prefix) && (strings.length === 1 || /date\($/i.test(prefix))
  return isPlain ? { ...trimmed(text, string.start, string.end), index } : { ...literal, index, form: 'mixed' }
}

export const readArray = tupleReader(true)

/** An array of arrays whose outer bracket is at `at`. Its first row may be its header. */
export function openArrays(text: string, at: number): TableOpening | undefined {
  const first = readArray(text, at + 1)
  if (!first || first.unfinished || first.cells.length < 2) return undefined
  const second = readArray(text, first.end)
  const hasHeader = first.cells.every(({ form }) => !form) && isHeader(text, first.cells)
  if (hasHeader && second?.cells.length === first.cells.length && !isHeader(text, second.cells))
    return { header: first.cells, firstRow: first.end, readRow: readArray }
  return { header: [], firstRow: at + 1, readRow: readArray }
}

/** How one row begins, as Python prints it in a traceback and PostgreSQL in an error. */
export const LONE_ROW = String.raw`[([](?:(?:\d{1,12}|None|UUID\('[\w-]{36}'\)), ?){0,3}u?["'](?=[^"\n]{1,60}?["'],)|row contains \(`
const LONGEST_LONE_ROW = 1000
/** Far quicker to test than a row is to read. */
const MAY_HOLD_DETAIL = /[^\n]{1,400}?(?:\d{4}|@)/y
const PERSONAL_DETAIL =
  /^(?:(?:19|20)\d\d(?:-|, ?)\d\d?(?:-|, ?)\d\d?|\d\d?\/\d\d?\/\d{4}|(?:[ ()+.-]{0,2}\d){9,12}|[^\s@]{1,64}@[\w.-]{4,64})$/

function shortRowAt(text: string, at: number): TextRow | undefined {
  const row = readArray(text.slice(0, at + LONGEST_LONE_ROW), at)
  return row?.unfinished ? undefined : row
}

/** Code is full of short lists, so this one must hold a name and a date, a long number or an email. More may follow it. */
export function openLoneRow(text: string, at: number): TableOpening | undefined {
  if (!isAt(MAY_HOLD_DETAIL, text, at)) return undefined
  const values = shortRowAt(text, at)?.cells.map((cell) => textOf(text, cell)) ?? []
  if (values.length < 3 || !values.some((value) => PERSONAL_DETAIL.test(value))) return undefined
  if (!values.some((value) => /^\p{Lu}/u.test(value) && startsWithName(value))) return undefined
  const readRow: TextRowReader = (text, from) => {
    const row = shortRowAt(text, from)
    return row?.cells.length === values.length ? row : undefined
  }
  return { header: [], firstRow: at, readRow }
}

const ONE_NAME = /^\p{Lu}[\p{L}'’-]{1,24}$/u
const DAY = /^(?:\d{4}-\d\d-\d\d|\d\d?\/\d\d?\/\d{4})$/

/** One row shows less than a column does. A word beside a given name is its surname, and a date after both a birth date. */
export function fieldsOfLoneRow(text: string, at: number): string[] {
  const values = shortRowAt(text, at)?.cells.map((cell) => withIsoDate(textOf(text, cell))) ?? []
  const fields = fieldsOfColumns([], [values]).map((field) => field ?? '')
  const isWord = (index: number): boolean => ONE_NAME.test(values[index] ?? '')
  const given = values.findIndex((value, index) => isWord(index) && startsWithName(value))
  const family = given < 0 ? undefined : [given + 1, given - 1].find(isWord)
  if (family === undefined) return fields
  fields[given] ||= 'first name'
  fields[family] ||= 'last name'
  const next = Math.max(given, family) + 1
  if (DAY.test(values[next] ?? '') && !fields.includes('date of birth')) fields[next] = 'date of birth'
  return fields
}

/** The names in a list of columns whose bracket is at `at`: strings, or objects that each have a name. */
export function columnNames(text: string, at: number): Span[] {
  const cells = readArray(text, at)?.cells ?? []
  const names = cells.map((cell) => {
    if (!cell.form) return cell
    const name = /["']?\b(?:name|label|title|field|text)["']?\s*:\s*["']([^"']+)/di.exec(textOf(text, cell))
      ?.indices?.[1]
    return name && { start: cell.start + name[0], end: cell.start + name[1] }
  })
  return names.every((name) => name !== undefined) ? names : []
}
