import { fieldsOfColumns } from '../../../formats/table/grid-fields.ts'
import { hasLabelsAtSide, hasLabelsDownTheSide } from '../../../formats/table/side-labels.ts'
import { classifyLabel, isKnownHeader } from '../../../person/labels/classify-label.ts'
import type { Span } from '../../../text/edits.ts'
import { detached } from '../../../text/frequent-values.ts'
import { COLUMN_LIST_KEYS } from '../../../text/name-value.ts'
import { matchAt } from '../letters.ts'
import { type TextCell, TextColumn } from './columns.ts'
import { openHtml } from './html.ts'
import { lineEnd, type TableOpening, type TextRow, textOf, type WrittenCell } from './layout.ts'
import { openLines } from './lines.ts'
import { Schema, type Statement } from './sql.ts'
import { columnNames, fieldsOfLoneRow, LONE_ROW, openArrays, openLoneRow, withIsoDate } from './tuples.ts'

const SAMPLE_ROWS = 20
const COLUMNS_KEPT = 4096
/** In one window. A bracket that never closes costs a search to the window's end. */
const MOST_FAILED_LISTS = 64

const COLUMN_LIST = String.raw`\b(?:${COLUMN_LIST_KEYS})["']? ?[:=]\s{0,20}(?=\[)`
/** The tables that may start anywhere in a line. */
const MARKED_START = new RegExp(
  String.raw`\b(?:CREATE|INSERT|REPLACE|COPY|ALTER|DROP|GRANT|LOCK|SELECT)(?=\s)|\\(?:un)?restrict|<tr\b|\[(?=\s{0,200}[[(]\s{0,200}["'\d])|${COLUMN_LIST}|${LONE_ROW}`,
  'gi',
)
const LONGEST_MARK = 512
const NEXT_COLUMN_LIST = new RegExp(COLUMN_LIST, 'gi')

interface OpenTable {
  opening: TableOpening
  columns: TextColumn[]
  last?: TextRow
}

/** Finds the cells of the tables in a text, window by window. A table may go on for any number of windows. */
export class CellFinder {
  readonly #schema = new Schema()
  /** By their names, which records, INSERT statements and pages give again and again. */
  readonly #named = new Map<string, TextColumn[]>()
  #listedColumns: string[] = []
  #table: OpenTable | undefined
  /** The last table with a header. It may go on after a page break, a remark or a cell of many lines. */
  #interrupted: { columns: TextColumn[]; shapes: string[] } | undefined

  /** Reads all that starts before `until`. `end` is where the last row ends, and the next window starts there or later. */
  read(text: string, until: number): { cells: TextCell[]; end: number } {
    const cells: TextCell[] = []
    let [at, end] = [0, 0]
    let failedLists = 0
    let marked: RegExpExecArray | null | undefined
    const markable = text.slice(0, lineEnd(text, until) + LONGEST_MARK)
    while (at < until) {
      const table = this.#table
      const row = table?.opening.readRow(text, at, table.last)
      if (table && row && row.end > at) {
        this.#addRow(text, table, row, cells)
        end = at = Math.min(row.end, text.length)
        continue
      }
      this.#table = undefined
      if (marked === undefined || (marked && marked.index < at)) marked = matchAt(MARKED_START, markable, at)
      const nextLine = lineEnd(text, at) + 1
      const start = marked && marked.index < nextLine ? marked : undefined
      if (start && start.index >= until) break
      const isList = start !== undefined && /[[:=\s]$/.test(start[0])
      const past =
        start && !(isList && failedLists > MOST_FAILED_LISTS) ? this.#openMarked(text, start, cells) : undefined
      if (isList && past === undefined) failedLists++
      const opening = past === undefined && (at === 0 || text[at - 1] === '\n') ? openLines(text, at) : undefined
      const opened = opening ? this.#open(text, opening, cells) : past
      at = opened ?? (start ? start.index + start[0].length : nextLine)
      if (opened !== undefined) end = at
      // A table that gives no row must not be opened at the same place again.
      if (this.#table && !this.#hasRowAt(text, at)) at = Math.max(at, start ? start.index + 1 : nextLine)
    }
    // A line that was tried as the start of two tables has given its cells twice.
    let covered = 0
    const apart = cells.filter((cell) => {
      const isNew = cell.start >= covered && cell.end > cell.start
      if (isNew) covered = cell.end
      return isNew
    })
    return { cells: apart, end }
  }

  #hasRowAt(text: string, at: number): boolean {
    if ((this.#table?.opening.readRow(text, at)?.end ?? 0) > at) return true
    this.#table = undefined
    return false
  }

  /** Gives the place at which to go on, or undefined if no table starts here. */
  #openMarked(text: string, { 0: mark, index }: RegExpExecArray, cells: TextCell[]): number | undefined {
    if (mark[0] === '<') {
      const opening = openHtml(text, index)
      return opening && this.#open(text, opening, cells)
    }
    if (mark === '[') {
      const opening = openArrays(text, index)
      return opening && this.#open(text, opening, cells, this.#namesFor(text, opening))
    }
    if (/["'(]$/.test(mark)) {
      const opening = openLoneRow(text, index + mark.search(/[([]/))
      if (!opening) return undefined
      const fields = fieldsOfLoneRow(text, opening.firstRow)
      this.#table = {
        opening,
        columns: fields.map((field) => new TextColumn(field || undefined, { hasHeader: false })),
      }
      return opening.firstRow
    }
    if (/^\\?\w+$/.test(mark)) {
      const statement = this.#schema.read(text, index)
      return statement && this.#openStatement(text, index, statement, cells)
    }
    const names = columnNames(text, index + mark.length)
    if (names.length === 0) return undefined
    this.#listedColumns = names.map((name) => detached(textOf(text, name)))
    addHeader(names, cells)
    return names[names.length - 1].end
  }

  /** A list of columns belongs to the rows before or after it that are as wide. */
  #namesFor(text: string, { header, firstRow, readRow }: TableOpening): string[] | undefined {
    if (header.length > 0) return undefined
    const width = readRow(text, firstRow)?.cells.length
    const earlier = this.#listedColumns
    if (earlier.length === width) return earlier
    const list = matchAt(NEXT_COLUMN_LIST, text, firstRow)
    const later = list ? columnNames(text, list.index + list[0].length) : []
    return later.length === width ? later.map((name) => textOf(text, name)) : undefined
  }

  #openStatement(text: string, start: number, { end, labels, rows }: Statement, cells: TextCell[]): number {
    let from = start
    for (const label of labels) {
      cells.push(
        { start: from, end: label.start - 1, column: TextColumn.SYNTAX },
        { start: label.start, end: label.end, column: TextColumn.LABELS },
      )
      from = label.end + 1
    }
    cells.push({ start: from, end, column: TextColumn.SYNTAX })
    if (!rows) return end
    const { table, columns, opening } = rows
    const key = `${table}(${columns.map(({ name, type }) => `${name} ${type}`)})`
    // The id of a patient is the same number in the tables that call it patient_id.
    const headers = columns.map(({ name }) => (/^id$/i.test(name) ? `${table.replace(/s$/, '')} id` : name))
    const make = (): TextColumn[] =>
      fieldsOfColumns(headers, sampleOf(text, opening)).map(
        (field, at) => new TextColumn(field, { hasHeader: at < headers.length, sqlType: columns[at]?.type ?? '' }),
      )
    this.#table = { opening, columns: this.#columnsNamed(key, make) }
    return end
  }

  #open(text: string, opening: TableOpening, cells: TextCell[], names?: string[]): number {
    const headers = names ?? opening.header.map((span) => textOf(text, span))
    const sample = opening.isRecord ? [] : sampleOf(text, opening)
    const rows = opening.header.length > 0 ? [headers, ...sample] : sample
    const isForm = !names && hasLabelsAtSide(rows)
    if (opening.isRecord || isForm || hasLabelsDownTheSide(headers.length > 0 ? [headers, ...sample] : sample)) {
      this.#table = { opening: { ...opening, isRecord: true }, columns: [] }
      const [, value] = opening.header
      // What looked like a header may be the form's first line.
      if (value && (isForm || !isKnownHeader(textOf(text, value))))
        cells.push(
          ...this.#pairs(
            text,
            opening.header.map(({ start, end }, index) => ({ start, end, index })),
          ),
        )
      return opening.firstRow
    }
    addHeader(opening.header, cells)
    const shapes = (sample[0] ?? []).map(shapeOf)
    const earlier = this.#interrupted
    const goesOn = headers.length === 0 && earlier !== undefined && areAlike(shapes, earlier.shapes)
    const make = (): TextColumn[] =>
      fieldsOfColumns(headers, sample).map(
        (field, at) =>
          new TextColumn(field, {
            hasHeader: !!headers[at],
            isGuessed: classifyLabel(headers[at] ?? '').kind === undefined,
          }),
      )
    const key = `${headers.join('\t')}\n${shapes}`
    const columns = goesOn ? earlier.columns : headers.length > 0 ? this.#columnsNamed(key, make) : make()
    if (headers.length > 0) this.#interrupted = { columns, shapes }
    this.#table = { opening, columns }
    return opening.firstRow
  }

  #addRow(text: string, table: OpenTable, row: TextRow, cells: TextCell[]): void {
    table.last = row
    if (table.opening.isRecord) {
      cells.push(...this.#pairs(text, row.cells))
      return
    }
    for (const { start, end, index, form } of row.cells) {
      if (end > start) cells.push({ start, end, form, column: table.columns[index] ?? TextColumn.UNKNOWN })
    }
  }

  #pairs(text: string, row: readonly WrittenCell[]): TextCell[] {
    return row.flatMap((label, at) =>
      label.index % 2 === 0 && row[at + 1]?.index === label.index + 1 ? this.#pair(text, label, row[at + 1]) : [],
    )
  }

  #pair(text: string, label: Span, value: Span & Pick<TextCell, 'form'>): TextCell[] {
    const name = textOf(text, label).slice(0, 100).replace(/:$/, '')
    const [column] = this.#columnsNamed(name, () => [new TextColumn(name, { hasHeader: true, isLoose: true })])
    const pair: TextCell[] = [
      { start: label.start, end: label.end },
      { start: value.start, end: value.end, form: value.form, column },
    ]
    return pair.filter(({ start, end }) => end > start)
  }

  #columnsNamed(key: string, make: () => TextColumn[]): TextColumn[] {
    const known = this.#named.get(key)
    if (known) return known
    if (this.#named.size >= COLUMNS_KEPT) this.#named.clear()
    const columns = make()
    this.#named.set(detached(key), columns)
    return columns
  }
}

function addHeader(names: readonly Span[], cells: TextCell[]): void {
  for (const { start, end } of new Set(names)) if (end > start) cells.push({ start, end })
}

function sampleOf(text: string, { firstRow, readRow }: TableOpening): string[][] {
  const sample: string[][] = []
  let row = readRow(text, firstRow)
  for (let count = 0; row && !row.unfinished && count < SAMPLE_ROWS; count++) {
    const values: string[] = []
    for (const cell of row.cells)
      if (cell.index >= 0) values[cell.index] = withIsoDate(textOf(text, cell)).replace(/^(?:\\N|NULL)$/, '')
    if (values.length > 0) sample.push(Array.from(values, (value) => value ?? ''))
    row = readRow(text, row.end, row)
  }
  return sample
}

const shapeOf = (cell: string): string =>
  cell === '' ? '' : /\p{L}/u.test(cell) ? 'words' : /^\d+$/.test(cell) ? 'number' : 'digits and signs'

/** Words alone do not show two rows to be of one table. */
function areAlike(row: readonly string[], other: readonly string[]): boolean {
  if (row.length !== other.length || !row.some((shape, at) => shape && shape !== 'words' && shape === other[at]))
    return false
  return row.every((shape, at) => !shape || !other[at] || shape === other[at])
}
