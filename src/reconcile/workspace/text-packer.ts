// Joins the values of coded columns as UTF-8. Each distinct value is encoded once, and a row only copies bytes.
import type { CodedColumn } from '../../text/table.ts'
import { PAGE_TEXTS } from '../../text/texts.ts'

/** The bytes of a code lie between `starts[code]` and the next. */
export interface EncodedColumn {
  bytes: Uint8Array
  starts: Int32Array
  codes: Int32Array
}

/** What makes one text of a row. A column that is undefined is empty. */
export interface Fields {
  columns: readonly (EncodedColumn | undefined)[]
  separator: string
}

/** How many rows to give `prefetch` at once: their values should stay in the processor's cache. */
export const ROWS_AT_ONCE = 128
/** The compiler would drop a read whose result goes nowhere. */
const SEEN = new Int32Array(1)

/** A row's values lie all over the memory. Asked for ahead, column by column, the waits for them overlap. */
export function prefetch({ columns }: Fields, rows: Int32Array): void {
  let seen = 0
  for (const column of columns) {
    if (!column) continue
    const { bytes, starts, codes } = column
    for (let nth = 0; nth < rows.length; nth++) seen |= starts[codes[rows[nth]]]
    for (let nth = 0; nth < rows.length; nth++) seen |= bytes[starts[codes[rows[nth]]]]
  }
  SEEN[0] = seen
}

const PRINTABLE_ASCII = /^[ -~]*$/

/** `escaped` gives what stands for a text, and must leave printable ASCII as it is. */
export function encodeColumn({ values, codes }: CodedColumn, escaped: (text: string) => string): EncodedColumn {
  const { pages, ends } = values.paged
  const packer = new TextPacker(pages.reduce((sum, page) => sum + page.length, 0) + ROOM_TO_SPARE)
  const starts = new Int32Array(values.length + 1)
  for (let first = 0; first < values.length; first += PAGE_TEXTS) {
    const [page, start] = [pages[first / PAGE_TEXTS], packer.length]
    const isPlain = page !== undefined && PRINTABLE_ASCII.test(page)
    if (isPlain) packer.add(page)
    for (let code = first; code < Math.min(values.length, first + PAGE_TEXTS); code++) {
      if (!isPlain) packer.add(escaped(values.at(code)))
      starts[code + 1] = isPlain ? start + ends[code] : packer.length
    }
  }
  // So that even an empty value starts at a byte.
  packer.add('\0')
  return { bytes: packer.bytes, starts, codes }
}

const ROOM_TO_SPARE = 1 << 16

export class TextPacker {
  length = 0
  #bytes: Buffer

  constructor(room = ROOM_TO_SPARE) {
    this.#bytes = Buffer.alloc(room)
  }

  get bytes(): Uint8Array {
    return this.#bytes.subarray(0, this.length)
  }

  add(text: string): void {
    this.#makeRoom(Buffer.byteLength(text))
    this.length += this.#bytes.write(text, this.length)
  }

  /** Adds a NUL, then a row's values. */
  addRow({ columns, separator }: Fields, row: number): void {
    const between = separator.charCodeAt(0)
    for (let nth = 0; nth < columns.length; nth++) {
      const column = columns[nth]
      const from = column ? column.starts[column.codes[row]] : 0
      const to = column ? column.starts[column.codes[row] + 1] : 0
      this.#makeRoom(1 + to - from)
      const into = this.#bytes
      let end = this.length
      into[end++] = nth === 0 ? 0 : between
      if (column) for (let at = from, { bytes } = column; at < to; at++) into[end++] = bytes[at]
      this.length = end
    }
  }

  /** All that was added, in memory that threads can share. The packer is then empty again. */
  take(): Uint8Array {
    const taken = new Uint8Array(new SharedArrayBuffer(this.length))
    taken.set(this.bytes)
    this.length = 0
    return taken
  }

  #makeRoom(more: number): void {
    if (this.length + more <= this.#bytes.length) return
    const old = this.#bytes
    this.#bytes = Buffer.alloc(2 * old.length + more)
    old.copy(this.#bytes, 0, 0, this.length)
  }
}
