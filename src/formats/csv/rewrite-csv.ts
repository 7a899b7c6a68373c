import { isKnownHeader } from '../../person/labels/classify-label.ts'
import type { TextContext, TextEdit } from '../../text/edits.ts'
import { applyEdits } from '../../text/edits.ts'
import { moveEdits, type Piece } from '../../text/pieces.ts'
import { isTotalRow } from '../table/footer.ts'
import { fieldsOfGrid } from '../table/grid-fields.ts'
import { findHeaderRow, HEADER_SEARCH_ROWS } from '../table/header-row.ts'
import { isHeaderRow, isLabel } from '../table/label-cells.ts'
import { hasLabelsAtSide, hasLabelsDownTheSide, RECORD_MARK } from '../table/side-labels.ts'
import type { FileFormat } from '../text/format.ts'
import type { Handover, Splitter } from '../text/sections.ts'
import { headText, splitFormat } from '../text/text-format.ts'
import { SAMPLE_LENGTH, sampleRows, sniffDelimiter } from './dialect.ts'
import { type CsvRow, CsvSplitter } from './split-csv.ts'

export const csv: FileFormat = {
  ...splitFormat('csv', (label) => (from) => cellSplitter(label, ',', from)),
  recognizes: (extension) => extension === '.csv' || extension === '.psv',
}

export const tsv: FileFormat = {
  ...splitFormat('tsv', (label) => (from) => cellSplitter(label, '\t', from)),
  recognizes: (extension) => extension === '.tsv' || extension === '.tab',
}

/** A table on standard input or saved as text. Prose has commas too, so it takes a familiar header and even rows. */
export const unnamedTable: FileFormat = {
  ...csv,
  recognizes(extension, head) {
    const text = ['', '.txt', '.dat'].includes(extension) ? headText(head) : undefined
    if (!text) return false
    const rows = sampleRows(text, sniffDelimiter(text)).filter((cells) => cells.some(Boolean))
    if (rows.some(([first]) => RECORD_MARK.test(first))) return false
    const { index, present, knownHeaders } = findHeaderRow(rows)
    const [header = [], ...body] = rows.slice(index)
    const evenRows = body.filter((cells) => cells.length === header.length).length
    const isEven = evenRows > 0 && evenRows >= 0.9 * body.length && index <= evenRows
    return present && knownHeaders > 0 && header.length > 1 && isEven
  },
}

interface Layout {
  delimiter: string
  /** How many rows are still to come before the body, the header among them. */
  rowsAbove: number
  /** JSON has no undefined. */
  fields: (string | null)[]
  headers: (string | null)[]
  /** Each value has its label to its left. */
  isForm: boolean
}

/** A title may stand above a form. A header of two familiar words shows a table, such as one of "Type" and "Phone". */
function isForm(sample: readonly string[][]): boolean {
  const rows = sample.filter((cells) => cells.length > 1).map((cells) => cells.map((cell) => cell.trim()))
  return hasLabelsAtSide(rows) || (hasLabelsDownTheSide(rows) && !isHeaderRow(rows[0]) && !isKnownHeader(rows[0][1]))
}

function layoutOf(opening: string, likeliestDelimiter: string): Layout {
  const delimiter = sniffDelimiter(opening, likeliestDelimiter)
  const sample = sampleRows(opening, delimiter)
  const first = sample.slice(0, 2 * HEADER_SEARCH_ROWS)
  if (isForm(first)) return { delimiter, rowsAbove: 0, fields: [], headers: [], isForm: true }
  const { headerIndex, fields } = fieldsOfGrid(first)
  const headers = sample[headerIndex]?.map((name) => name.trim() || null) ?? []
  return { delimiter, rowsAbove: headerIndex + 1, fields: fields.map((field) => field ?? null), headers, isForm: false }
}

function cellSplitter(label: string, likeliestDelimiter: string, from?: Handover): Splitter {
  let layout: Layout | undefined = from && JSON.parse(from.layout)
  let [rowCount, line] = from?.counts ?? [0, 1]
  let onRow: (row: CsvRow) => void
  let splitter: CsvSplitter | undefined
  /** Both count from the start of the first text. */
  let [textStart, writtenTo] = [0, 0]

  function rowReader(text: string, table: Layout, take: (piece: Piece) => void): (row: CsvRow) => void {
    const pathsOf = (): TextContext['path'][] => table.headers.map((name) => (name ? [name] : undefined))
    let paths = pathsOf()
    return ({ cells, start, ends }) => {
      const row = `row ${++rowCount}, column `
      const isBelow = table.rowsAbove === 0
      const isTotal = isBelow && /total/i.test(cells[0]) && isTotalRow(cells.map((cell) => cell.trim()))
      // Files that were joined, and reports, start another table further down.
      const isNewHeader = isBelow && isHeaderRow(cells) && (!table.isForm || isKnownHeader(cells[1].trim()))
      if (table.isForm) table.fields = cells.map((_, at) => (at % 2 === 1 && cells[at - 1].trim()) || null)
      if (isNewHeader) {
        table.isForm = false
        const { fields, headers } = table
        const names = cells.map((name) => name.trim())
        table.fields = names.map((name, at) => (headers[at] === name ? fields[at] : name || fields[at]) ?? null)
        table.headers = names.map((name, at) => (name || headers[at]) ?? null)
        paths = pathsOf()
      }
      const isHeading = isNewHeader || isTotal || (!isBelow && --table.rowsAbove === 0)
      for (let at = 0; at < cells.length; at++) {
        if (cells[at] === '') continue
        const place = row + (at + 1)
        const context =
          isHeading || (table.isForm && at % 2 === 0 && isLabel(cells[at]))
            ? { place, isHeading: true }
            : isBelow
              ? { place, field: table.fields[at] ?? undefined, path: paths[at] }
              : { place }
        const offset = (at === 0 ? start : ends[at - 1] + 1) - textStart
        const length = ends[at] - textStart - offset
        const written = length === cells[at].length ? cells[at] : text.slice(offset, offset + length)
        take(new CellPiece(cells[at], written, offset, table.delimiter, context))
      }
    }
  }

  return {
    handOver: () => layout && { layout: JSON.stringify(layout), counts: [rowCount, line] },
    split(text, isLast, take) {
      if (!layout && !isLast && text.length < SAMPLE_LENGTH) return 0
      layout ??= layoutOf(text, likeliestDelimiter)
      splitter ??= new CsvSplitter(label, layout.delimiter, (row) => onRow(row), line)
      const read = rowReader(text, layout, take)
      let last: CsvRow | undefined
      onRow = (row) => {
        last = row
        read(row)
      }
      splitter.write(text.slice(writtenTo - textStart))
      if (isLast) splitter.end()
      writtenTo = textStart + text.length
      if (last) line = last.line + last.breaks + 1
      const end = (last?.ends.at(-1) ?? textStart) - textStart
      const consumed = isLast ? text.length : last ? end + (text.startsWith('\r\n', end) ? 2 : 1) : 0
      textStart += consumed
      return consumed
    },
  }
}

class CellPiece implements Piece {
  readonly text: string
  readonly context: TextContext
  readonly #written: string
  readonly #offset: number
  readonly #delimiter: string

  constructor(text: string, written: string, offset: number, delimiter: string, context: TextContext) {
    this.text = text
    this.context = context
    this.#written = written
    this.#offset = offset
    this.#delimiter = delimiter
  }

  toSource(edits: readonly TextEdit[]): TextEdit[] {
    const cell = this.text
    const written = this.#written
    const offset = this.#offset
    const delimiter = this.#delimiter
    const edited = applyEdits(cell, edits)
    const needsQuotes = edited.includes(delimiter) || /[\r\n]|^ *"/.test(edited)
    if (written === cell && !needsQuotes) return moveEdits(edits, offset)
    const start = offset + written.length - written.trimStart().length
    if (written.trim() === quoted(cell))
      return [{ start, end: start + written.trim().length, replacement: quoted(edited) }]
    // Quotes that break the rules stay as they are, unless an edit takes one of them away.
    const at = written.indexOf(cell)
    const isHarmless = ({ start, end, replacement }: TextEdit): boolean =>
      !(cell.slice(start, end) + replacement).includes('"') &&
      !replacement.includes(delimiter) &&
      !/[\r\n]/.test(replacement)
    return at >= 0 && edits.every(isHarmless)
      ? moveEdits(edits, offset + at)
      : [{ start: offset, end: offset + written.length, replacement: quoted(edited) }]
  }
}

const quoted = (text: string): string => `"${text.replaceAll('"', '""')}"`
