import { KithwiseError } from '../../error.ts'
import { refusalsNamedByList } from '../../person/consent/words.ts'
import { rowFacts } from '../../text/list-rows.ts'
import type { Notice } from '../../text/notice.ts'
import { ColumnCoder, codedTable } from '../../text/table.ts'
import { countFooterRows, isTotalRow } from './footer.ts'
import { findGroupRows } from './group-rows.ts'
import { annotatesHeader, continuesHeader, findHeaderRow, HEADER_SEARCH_ROWS } from './header-row.ts'
import { distinctHeaders, joinHeaderRows, withLabels } from './headers.ts'
import { checkRowCount } from './limits.ts'
import { leftOutTotals, noHeader, secondHeader, tooManyColumns } from './notices.ts'
import { type Heading, NO_ROWS, type ReadTable } from './reader.ts'
import { MAX_COLUMNS } from './table-from-objects.ts'

/** Lets a format object to a row before it is padded or cut to the header's width. */
export type RowCheck = (cells: readonly string[], rowNumber: number, headerWidth: number) => void

const RULE = /^[-=_]{3,}$/
const rowKey = (cells: readonly string[]): string => cells.filter(Boolean).join('\n').toLowerCase()

/** Turns a grid of cells, row by row, into a table, and accounts for each row that it leaves out. */
export class TableBuilder {
  readonly #label: string
  readonly #headerRow: number | undefined
  readonly #checkRow: RowCheck | undefined
  readonly #account = { ...NO_ROWS }
  readonly #rows: ColumnCoder
  readonly #rowNumbers: number[] = []

  readonly #footerRows: number[] = []
  readonly #headings: Heading[] = []
  /** The first rows, held until the header is found among them. */
  #head: { cells: string[]; rowNumber: number }[] | undefined = []
  #headers: string[] = []
  #headerCells: string[] = []
  #headerWords = new Set<string>()
  #titles = new Set<string>()

  constructor(label: string, headerRow?: number, checkRow?: RowCheck, rows = new ColumnCoder()) {
    this.#rows = rows
    this.#label = label
    this.#headerRow = headerRow
    this.#checkRow = checkRow
  }

  /** Takes `cells` over, and changes it. */
  add(cells: string[], rowNumber: number): void {
    let filledTo = 0
    for (let at = 0; at < cells.length; at++) {
      cells[at] = cells[at].trim()
      if (cells[at]) filledTo = at + 1
    }
    if (filledTo > MAX_COLUMNS)
      throw new KithwiseError('limit', tooManyColumns({ file: this.#label, row: rowNumber, most: MAX_COLUMNS }))
    if (filledTo === 0 || (RULE.test(cells[0]) && cells.every((cell) => !cell || RULE.test(cell))))
      this.#account.blank++
    else if (!this.#head) this.#addBelowHeader(cells, rowNumber)
    else if (this.#head.push({ cells, rowNumber }) >= HEADER_SEARCH_ROWS + (this.#headerRow ?? 0)) this.settleHeader()
  }

  skipBlankRows(count: number): void {
    this.#account.blank += count
  }

  /** `hidden` counts columns as the grid does. */
  finish(hidden?: { rows: number[]; hasColumn(column: number): boolean }): ReadTable {
    this.settleHeader()
    const rows = this.#rows
    let rowNumbers = this.#rowNumbers
    rows.widen(this.#headers.length)
    const grouping = findGroupRows(this.#headers, rows)
    if (grouping.size > 0) {
      for (const at of grouping) this.#footerRows.push(rowNumbers[at])
      if (this.#headings.length > 0) for (const at of grouping) this.#headings.push({ row: rowNumbers[at], text: '' })
      rows.remove(grouping)
      rowNumbers = rowNumbers.filter((_, at) => !grouping.has(at))
    }
    const read = rows.length - countFooterRows(rows, rowNumbers)
    this.#footerRows.push(...rowNumbers.splice(read))
    this.#footerRows.sort((a, b) => a - b)

    const columns = rows.finish(read)
    const written = columns.map((_, at) => this.#headers[at] ?? '')
    const isUsed = (_: unknown, at: number): boolean => written[at] !== '' || columns[at].codes.some(Boolean)
    const headers = distinctHeaders(written).filter(isUsed)
    const hiddenColumns = [...columns.keys()]
      .filter(isUsed)
      .flatMap((column, at) => (hidden?.hasColumn(column) ? at : []))
    const unseen = hidden &&
      hidden.rows.length + hiddenColumns.length > 0 && { hidden: { rows: hidden.rows, columns: hiddenColumns } }
    const table = codedTable({ label: this.#label, headers, rowNumbers, ...unseen }, columns.filter(isUsed))

    const warnings: Notice[] = []
    if (this.#footerRows.length > 0) warnings.push(leftOutTotals({ file: this.#label, ...rowFacts(this.#footerRows) }))
    if (this.#account.header === 0 && read > 0 && this.#headerRow !== 0) {
      warnings.push(noHeader({ file: this.#label }))
    }
    const headed = this.#headings.length > 0 && { headings: this.#headings.sort((a, b) => a.row - b.row) }
    return { table, rows: { ...this.#account, read, footer: this.#footerRows.length }, warnings, ...headed }
  }

  /** From here on, the coder has every row that was added below the header. */
  settleHeader(): void {
    const head = this.#head
    if (!head?.length) return
    this.#head = undefined
    const { index, present } =
      this.#headerRow === undefined
        ? findHeaderRow(head.map(({ cells }) => cells))
        : {
            index: this.#headerRow && head.findIndex(({ rowNumber }) => rowNumber === this.#headerRow),
            present: this.#headerRow > 0,
          }
    if (index < 0)
      throw new KithwiseError(
        'input',
        `${this.#label}, row ${this.#headerRow}: header_row names a row that is empty or missing.`,
      )

    this.#account.title = index
    this.#titles = new Set(head.slice(0, index).map(({ cells }) => rowKey(cells)))
    if (present) {
      const { cells, rowNumber } = head[index]
      const above = head[index - 1]?.rowNumber === rowNumber - 1 ? head[index - 1].cells : undefined
      const below = continuesHeader(cells, head[index + 1]?.cells) ? head[index + 1].cells : undefined
      this.#account.header = below ? 2 : 1
      if (annotatesHeader(head[index + this.#account.header]?.cells)) this.#account.header++
      this.#headerCells = cells.map((cell) => cell.toLowerCase())
      this.#headerWords = new Set(this.#headerCells.filter(Boolean))
      const joined = joinHeaderRows(cells, above)
      this.#headers = (below ? withLabels(joined, below) : joined).slice(0, MAX_COLUMNS)
    }
    for (const { cells, rowNumber } of head.slice(index + this.#account.header)) this.#addBelowHeader(cells, rowNumber)
  }

  #addBelowHeader(cells: string[], rowNumber: number): void {
    if (this.#repeatsHeader(cells, rowNumber)) this.#account.repeatedHeader++
    else if (this.#titles.size > 0 && !cells[2] && this.#titles.has(rowKey(cells))) this.#account.title++
    else if (isUnusedRow(cells, this.#headers)) this.#account.blank++
    else if (isTotalRow(cells)) this.#footerRows.push(rowNumber)
    else if (this.#standsAlone(cells) && headsRefusals(cells[0])) {
      this.#footerRows.push(rowNumber)
      this.#headings.push({ row: rowNumber, text: cells[0] })
    } else {
      if (this.#headers.length > 0) this.#checkRow?.(cells, rowNumber, this.#headers.length)
      while (cells.length > this.#headers.length && !cells.at(-1)) cells.pop()

      this.#rows.push(cells)
      checkRowCount(this.#label, this.#rowNumbers.push(rowNumber))
    }
  }

  #standsAlone(cells: readonly string[]): boolean {
    return this.#headers.length > 1 && cells.findLastIndex(Boolean) === 0
  }

  #repeatsHeader(cells: readonly string[], rowNumber: number): boolean {
    const isHeaderWord = (cell: string): boolean => this.#headerWords.has(cell.toLowerCase())
    if (!isHeaderWord(cells.find(Boolean) ?? '')) return false
    if (cells.every((cell, at) => cell.toLowerCase() === (this.#headerCells[at] ?? ''))) {
      return cells.filter(Boolean).length >= this.#headerWords.size
    }
    if (new Set(cells.filter(isHeaderWord)).size < Math.max(2, cells.filter(Boolean).length / 2)) return false
    throw new KithwiseError('input', secondHeader({ file: this.#label, row: rowNumber }))
  }
}

/** "DO NOT CONTACT" or "Deceased members", and nobody's name before or after it. */
const OPENS_WITH_REFUSAL = /^\W*(do ?not|don['’]t|dnc|no|deceased|opt(ed)?[ -]?outs?|unsubscribed?)\b(\W+\w+){0,2}\W*$/i
const headsRefusals = (text: string): boolean =>
  OPENS_WITH_REFUSAL.test(text) && !/\w\W*[-:,(]\W*\s\w/.test(text) && refusalsNamedByList(text).length > 0

const LINE_NUMBER_HEADER = /^(#|no\.?|nr\.?|n[º°]|row|line|s\/?n)$/i
const LINE_NUMBER = /^\d{1,5}\.?$/
/** What a tick box or a formula shows when it is filled down past the last person. */
const FILLED_DOWN = /^(FALSE|false|0|#N\/A|#VALUE!|#DIV\/0!)$/

/** Whether a row of a prepared sheet was never filled in: it has only its number, empty tick boxes and idle formulas. */
function isUnusedRow(cells: readonly string[], headers: readonly string[]): boolean {
  if (headers.length < 3 || (cells.length >= headers.length && !cells.includes(''))) return false
  return cells.every((cell, at) => {
    if (cell === '') return true
    return at === 0
      ? (LINE_NUMBER.test(cell) && LINE_NUMBER_HEADER.test(headers[0])) || /^false$/i.test(cell)
      : FILLED_DOWN.test(cell)
  })
}
