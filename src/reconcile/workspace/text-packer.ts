// Joins the values of coded columns as UTF-8. Each distinct value is encoded once, and a row only copies bytes.
import { sharedBuffer, sharedInts } from '../../text/shared-memory.ts'
import type { CodedColumn } from '../../text/table.ts'
import { PAGE_TEXTS } from '../../text/texts.ts'

/** The bytes of a code lie between `starts[code]` and the next. */
export interface EncodedColumn {
  bytes: DataView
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
    for (let nth = 0; nth < rows.length; nth++) seen |= bytes.getUint8(starts[codes[rows[nth]]])
  }
  SEEN[0] = seen
}

const PRINTABLE_ASCII = /^[ -~]*$/

/** `escaped` gives what stands for a text, and must leave printable ASCII as it is. */
export function encodeColumn({ values, codes }: CodedColumn, escaped: (text: string) => string): EncodedColumn {
  const { pages, ends } = values.paged
  const packer = new TextPacker(pages.reduce((sum, page) => sum + Buffer.byteLength(page), 0) + ROOM_TO_SPARE)
  const starts = sharedInts(values.length + 1)
  for (let first = 0; first < values.length; first += PAGE_TEXTS) {
    const [page, start] = [pages[first / PAGE_TEXTS], packer.length]
    const isPlain = page !== undefined && PRINTABLE_ASCII.test(page)
    if (isPlain) packer.add(page)
    for (let code = first; code < Math.min(values.length, first + PAGE_TEXTS); code++) {
      if (!isPlain) packer.add(escaped(values.at(code)))
      starts[code + 1] = isPlain ? start + ends[code] : packer.length
    }
  }
  packer.add('\0'.repeat(STRIDE))
  return { bytes: viewOf(packer.bytes), starts, codes }
}

const viewOf = ({ buffer, byteOffset, length }: Uint8Array): DataView => new DataView(buffer, byteOffset, length)

/** A value is copied this many bytes at a time. What overshoots its end is written over by whatever comes next. */
const STRIDE = 16
const ROOM_TO_SPARE = 1 << 16

/** Its bytes are in memory that threads can share. */
export class TextPacker {
  length = 0
  #bytes: Buffer
  #view: DataView

  constructor(room = ROOM_TO_SPARE) {
    this.#bytes = Buffer.from(sharedBuffer(room))
    this.#view = viewOf(this.#bytes)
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
      this.#makeRoom(1 + to - from + STRIDE)
      const into = this.#view
      into.setUint8(this.length++, nth === 0 ? 0 : between)
      if (!column) continue
      const { bytes } = column
      for (let at = from, end = this.length; at < to; at += STRIDE, end += STRIDE) {
        into.setInt32(end, bytes.getInt32(at, true), true)
        into.setInt32(end + 4, bytes.getInt32(at + 4, true), true)
        into.setInt32(end + 8, bytes.getInt32(at + 8, true), true)
        into.setInt32(end + 12, bytes.getInt32(at + 12, true), true)
      }
      this.length += to - from
    }
  }

  /** A copy of all that was added. The packer is then empty again. */
  take(): Uint8Array {
    const taken = new Uint8Array(sharedBuffer(this.length))
    taken.set(this.bytes)
    this.length = 0
    return taken
  }

  #makeRoom(more: number): void {
    if (this.length + more <= this.#bytes.length) return
    const old = this.#bytes
    this.#bytes = Buffer.from(sharedBuffer(2 * old.length + more))
    this.#view = viewOf(this.#bytes)
    old.copy(this.#bytes, 0, 0, this.length)
  }
}
