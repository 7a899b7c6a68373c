import { Dictionary, TEXTS_AT_ONCE } from './dictionary.ts'
import { sharedInts } from './shared-memory.ts'
import { type PagedTexts, Texts } from './texts.ts'

/** A sheet of text cells, whatever format it came from. Every row has one cell for each header. */
export interface Table {
  /** The file, and the sheet if there are several, as messages should name it. */
  readonly label: string
  /** Distinct and never empty. */
  readonly headers: readonly string[]
  readonly rows: readonly (readonly string[])[]
  /** For each row, the number that the user sees beside it in a spreadsheet or an editor. */
  readonly rowNumbers: readonly number[]
  /** What a workbook holds and does not show: rows by their numbers, and columns by their positions. */
  readonly hidden?: { rows: readonly number[]; columns: readonly number[] }
}

type Row = readonly string[]

/** A column as its distinct texts, and each row's position among them. The first is the empty text. */
export interface CodedColumn {
  /** A few may be in no row. */
  readonly values: Texts
  readonly codes: Int32Array
}

/** A column as it goes to another thread. */
export interface PagedColumn {
  values: PagedTexts
  codes: Int32Array
}

export const paged = ({ values, codes }: CodedColumn): PagedColumn => ({ values: values.paged, codes })
export const unpaged = ({ values, codes }: PagedColumn): CodedColumn => ({ values: new Texts(values), codes })

/** Codes rows as they come, so that each distinct text of a column is held once. */
export class ColumnCoder {
  readonly #dictionaries: Dictionary[] = []
  /** Shared, so that a column goes to another thread without a copy. */
  #codes: Int32Array[] = []
  #capacity = 0
  #coded = 0
  /** Rows are coded many at a time, column by column. */
  #waiting: Row[] = []
  readonly #isOwn: (column: number) => boolean

  /** A column that is not its own stays empty until `adopt` brings it from another coder of the same rows. */
  constructor(isOwn: (column: number) => boolean = () => true) {
    this.#isOwn = isOwn
  }

  get length(): number {
    return this.#coded + this.#waiting.length
  }

  /** Takes `row` over. Rows may differ in length: what one lacks is empty. */
  push(row: Row): void {
    this.widen(row.length)
    if (this.#waiting.push(row) === TEXTS_AT_ONCE) this.#codeWaiting()
  }

  /** As wide as the widest. */
  at(position: number): string[] {
    return this.#codes.map((_, column) => this.cellAt(position, column))
  }

  cellAt(position: number, column: number): string {
    if (position >= this.#coded) return this.#waiting[position - this.#coded][column] ?? ''
    return this.#dictionaries[column].values.at(this.#codes[column][position])
  }

  /** Takes out the rows at these positions. */
  remove(positions: ReadonlySet<number>): void {
    if (positions.size === 0) return
    this.#codeWaiting()
    this.#codes = this.#codes.map((codes) => codes.subarray(0, this.#coded).filter((_, at) => !positions.has(at)))
    this.#coded -= positions.size
    this.#capacity = this.#coded
  }

  widen(width: number): void {
    while (this.#codes.length < width) {
      this.#codes.push(sharedInts(this.#capacity))
      this.#dictionaries.push(new Dictionary())
    }
  }

  adopt(column: number, { values, codes }: CodedColumn): void {
    this.#codeWaiting()
    this.#dictionaries[column] = new Dictionary(values)
    this.#codes[column] = codes
  }

  /** The columns of the first `length` rows. */
  finish(length: number = this.length): CodedColumn[] {
    this.#codeWaiting()
    return this.#codes.map((codes, at) => ({
      values: this.#dictionaries[at].values.detach(),
      codes: codes.subarray(0, length),
    }))
  }

  #codeWaiting(): void {
    const rows = this.#waiting
    if (rows.length === 0) return
    if (this.length > this.#capacity) {
      // Room that is never written takes no memory.
      this.#capacity = 4 * this.#capacity + rows.length
      this.#codes = this.#codes.map((codes, column) => {
        const longer = sharedInts(this.#capacity)
        if (this.#isOwn(column)) longer.set(codes)
        return longer
      })
    }
    for (let column = 0; column < this.#codes.length; column++) {
      if (!this.#isOwn(column)) continue
      const texts = rows.map((row) => (column < row.length ? row[column] : ''))
      this.#dictionaries[column].codeAll(texts, this.#codes[column].subarray(this.#coded))
    }
    this.#coded += rows.length
    this.#waiting = []
  }
}

const coded = new WeakMap<Table, readonly CodedColumn[]>()
const withoutRows = new WeakSet<Table>()

/** A table that is held as columns. Its `rows` are built on first use, which work on large tables should avoid. */
export function codedTable(about: Omit<Table, 'rows'>, columns: readonly CodedColumn[]): Table {
  let rows: Row[] | undefined
  const table: Table = {
    ...about,
    get rows() {
      rows ??= rowsOfColumns(columns, about.rowNumbers.length)
      return rows
    },
  }
  coded.set(table, columns)
  withoutRows.add(table)
  return table
}

/** Of any table. One that came as rows is coded on first use. */
export function codedColumns(table: Table): readonly CodedColumn[] {
  let columns = coded.get(table)
  if (!columns) {
    const coder = new ColumnCoder()
    coder.widen(table.headers.length)
    for (const row of table.rows) coder.push(row)
    columns = coder.finish()
    coded.set(table, columns)
  }
  return columns
}

export function rowOfColumns(columns: readonly CodedColumn[], at: number): string[] {
  const row = new Array<string>(columns.length)
  for (let column = 0; column < columns.length; column++)
    row[column] = columns[column].values.at(columns[column].codes[at])
  return row
}

/** Equal cells are one string. */
function rowsOfColumns(columns: readonly CodedColumn[], length: number): Row[] {
  const texts = columns.map(({ values }) => values.slice(0))
  return Array.from({ length }, (_, at) => columns.map(({ codes }, column) => texts[column][codes[at]]))
}

export function rowCount(table: Table): number {
  return withoutRows.has(table) ? table.rowNumbers.length : table.rows.length
}

export function rowAt(table: Table, at: number): Row {
  return withoutRows.has(table) ? rowOfColumns(codedColumns(table), at) : table.rows[at]
}

/** How many rows hold each of a column's values. */
export function countsOf({ values, codes }: CodedColumn): Int32Array {
  const counts = new Int32Array(values.length)
  for (let row = 0; row < codes.length; row++) counts[codes[row]]++
  return counts
}

/** The texts that a column holds, the empty one too if it does. */
export function distinctTexts(table: Table, column: number): string[] {
  const found = codedColumns(table)[column]
  const counts = countsOf(found)
  return found.values.slice(0).filter((_, code) => counts[code] > 0)
}

/** Whether any cell of a column passes the test, which sees each distinct text once. */
export function holdsText(table: Table, column: number, test: (text: string) => boolean): boolean {
  const found = codedColumns(table)[column]
  return countsOf(found).some((rows, code) => rows > 0 && test(found.values.at(code)))
}
