import type { CodedColumn } from '../../text/table.ts'
import { encodeColumn, type Fields } from './text-packer.ts'

/*
 * A row's cells as the store holds them: joined by the unit separator, so that reading a row is one split. A character
 * that the driver would lose, or that has a meaning here, is written as ESC and its four hexadecimal digits.
 */
const BETWEEN_CELLS = '\x1f'
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are its subject
const NEEDS_ESCAPE = /[\0\x1b\x1f\p{Surrogate}]/gu
const ESCAPE = '\x1b'
const ESCAPED = new RegExp(`${ESCAPE}(....)`, 'g')

const PLAIN_CELL = '[^\\0\\x1b\\x1f\\ud800-\\udfff]*'
const plainRows: RegExp[] = []

function plainRowOf(width: number): RegExp {
  plainRows[width] ??= new RegExp(`^${PLAIN_CELL}(?:${BETWEEN_CELLS}${PLAIN_CELL}){${Math.max(0, width - 1)}}$`)
  return plainRows[width]
}

function escapeCell(cell: string): string {
  return cell.replace(NEEDS_ESCAPE, (character) => ESCAPE + character.charCodeAt(0).toString(16).padStart(4, '0'))
}

export function packCells(cells: readonly string[]): string {
  // Joining reads the cells, which lie all over the heap, much sooner than testing each does.
  const packed = cells.join(BETWEEN_CELLS)
  return plainRowOf(cells.length).test(packed) ? packed : cells.map(escapeCell).join(BETWEEN_CELLS)
}

/** For `packCells` of many rows of a table, with empty cells after each up to `width`. */
export function encodeCells(table: readonly CodedColumn[], width: number): Fields {
  const columns = Array.from({ length: width }, (_, at) => table[at] && encodeColumn(table[at], escapeCell))
  return { columns, separator: BETWEEN_CELLS }
}

export function unpackCells(packed: string): string[] {
  // `split` is a call into the engine, and takes longer.
  const cells: string[] = []
  let start = 0
  for (let end = packed.indexOf(BETWEEN_CELLS); end >= 0; end = packed.indexOf(BETWEEN_CELLS, start)) {
    cells.push(packed.slice(start, end))
    start = end + 1
  }
  cells.push(packed.slice(start))
  if (!packed.includes(ESCAPE)) return cells
  return cells.map((cell) => cell.replace(ESCAPED, (_, digits) => String.fromCharCode(Number.parseInt(digits, 16))))
}
