import type { Notice } from '../text/notice.ts'
import { type CodedColumn, codedColumns, countsOf, type Table } from '../text/table.ts'
import type { DateOrder, Field, MappedColumn, Mapping } from './fields.ts'
import type { Reading } from './reading.ts'

/** How much of one mapped column the normalizer could use. */
export interface ColumnQuality {
  field: Field
  /** The column's header. */
  column: string
  /** Cells that are not blank. */
  present: number
  /** Of those, the ones that gave a well-formed value. */
  understood: number
  /** Of those, the ones that only say that the value is missing. */
  placeholders: number
}

/** Reads the row at a position. */
export type RowReader<Value> = (row: number) => Value
type Parse<Value> = (text: string) => Reading<Value>

const STATUS_CODES = { understood: 1, placeholder: 2, unreadable: 3 } as const

/** Reads a table's mapped columns and counts what became of every cell, so that no column is blanked in silence. */
export class ColumnReader {
  readonly table: Table
  readonly mapping: Mapping
  readonly warnings: Notice[] = []
  /** The order of day and month in the first date column that needed one. */
  dateOrder: DateOrder | undefined
  onUnreadable?: (row: number, mapped: MappedColumn) => void
  private readonly columns: readonly CodedColumn[]
  private readonly counts = new Map<MappedColumn, ColumnQuality>()

  constructor(table: Table, mapping: Mapping) {
    this.table = table
    this.columns = codedColumns(table)
    this.mapping = mapping
    this.dateOrder = mapping.dateOrder
  }

  columnsOf(field: Field): MappedColumn[] {
    return this.mapping.columns.filter((mapped) => mapped.field === field)
  }

  /** Reads the field's column. Without such a column, every row gives `blank`. */
  field<Value>(field: Field, blank: Value, parse: Parse<Value>): RowReader<Value> {
    const [mapped] = this.columnsOf(field)
    return mapped ? this.column(mapped, blank, parse) : () => blank
  }

  /** Likewise for each of the field's columns. */
  fields<Value>(field: Field, blank: Value, parse: Parse<Value>): RowReader<Value>[] {
    return this.columnsOf(field).map((mapped) => this.column(mapped, blank, parse))
  }

  /** Parses each distinct text once. */
  column<Value>(mapped: MappedColumn, blank: Value, parse: Parse<Value>): RowReader<Value> {
    const { field, column } = mapped
    const quality = { field, column: this.table.headers[column], present: 0, understood: 0, placeholders: 0 }
    this.counts.set(mapped, quality)
    const { values, codes } = this.columns[column]
    const rowsOfCode = countsOf(this.columns[column])
    const known = new Array<Value>(values.length)
    const statuses = new Uint8Array(values.length)
    return (row) => {
      const code = codes[row]
      if (code === 0) return blank
      let status = statuses[code]
      let value: Value
      if (status === 0) {
        const text = values.at(code).trim()
        if (text === '') return blank
        const reading = parse(text)
        status = STATUS_CODES[reading.status]
        value = reading.value
        if (rowsOfCode[code] > 1) {
          statuses[code] = status
          known[code] = value
        }
      } else value = known[code]
      quality.present++
      if (status === STATUS_CODES.understood) quality.understood++
      else if (status === STATUS_CODES.placeholder) quality.placeholders++
      else this.onUnreadable?.(row, mapped)
      return value
    }
  }

  /** Gives each distinct text of a column its code once, and counts nothing. */
  uncounted({ column }: MappedColumn, codeOf: (text: string) => number): RowReader<number> {
    const { values, codes } = this.columns[column]
    const known = countsOf(this.columns[column]).map((rows, code) => rows && codeOf(values.at(code)))
    return (row) => known[codes[row]]
  }

  /** For a text that mostly follows from the row's cell in a field: its code is kept with that cell. Never for ''. */
  codedByCell(field: Field, codeOf: (text: string) => number): (row: number, text: string) => number {
    const [mapped] = this.columnsOf(field)
    if (!mapped) return (_, text) => codeOf(text)
    const { values, codes } = this.columns[mapped.column]
    const textsAndCodes = new Array<string | number>(2 * values.length).fill('')
    return (row, text) => {
      const at = 2 * codes[row]
      if (textsAndCodes[at] !== text) {
        textsAndCodes[at] = text
        textsAndCodes[at + 1] = codeOf(text)
      }
      return textsAndCodes[at + 1] as number
    }
  }

  cell(row: number, column: number): string {
    return this.columns[column].values.at(this.columns[column].codes[row])
  }

  /** How many rows hold each text of a column. */
  distinct({ column }: MappedColumn): Map<string, number> {
    const rowsOfText = new Map<string, number>()
    countsOf(this.columns[column]).forEach((rows, code) => {
      const text = this.columns[column].values.at(code).trim()
      if (text !== '' && rows > 0) rowsOfText.set(text, (rowsOfText.get(text) ?? 0) + rows)
    })
    return rowsOfText
  }

  /** The share of the field's filled cells that pass the test, whatever the order of the rows. */
  share(field: Field, test: (text: string) => boolean): number {
    const [mapped] = this.columnsOf(field)
    if (!mapped) return 0
    const column = this.columns[mapped.column]
    const rowsOfCode = countsOf(column)
    let filled = 0
    let passed = 0
    for (let code = 1; code < rowsOfCode.length; code++) {
      filled += rowsOfCode[code]
      if (test(column.values.at(code))) passed += rowsOfCode[code]
    }
    return filled === 0 ? 0 : passed / filled
  }

  get columnsRead(): number {
    return this.counts.size
  }

  /** For each column of the mapping, its counts, if it was read here. */
  get quality(): (ColumnQuality | undefined)[] {
    return this.mapping.columns.map((mapped) => this.counts.get(mapped))
  }
}
