export type CsvValue = string | number

/**
 * What makes a spreadsheet run a cell (OWASP, "CSV Injection"), also in full width, and after white space or
 * anything unseen, which a spreadsheet may drop: LibreOffice drops NUL.
 */
const FORMULA_START = /^(?:[\t\r]|[\s\p{Cc}\p{Cf}]*[=+\-@＝＋－＠])/u

/** Signed amounts, phone numbers and dashes. They can name no function, cell or program. */
const AMOUNT_OR_PHONE =
  /^ *[+-](?:[\d\p{Zs}.,;'’()/%\p{Sc}\p{Pd}]|(?<=[,;/] ?)\+)*(?:(?:x|ext\.?|#) ?\d+|(?<=\d)e[+-]?\d+|(?<= )[a-z]{3})?$/iu

/** Semicolons and tabs are quoted too, since a spreadsheet in another locale would start a new cell there. */
const NEEDS_QUOTES = /[",;\t\r\n]/
const NEEDS_CARE = /^[^!-*./-<>?A-~]|[",;\t\r\n]/

const CHUNK_LENGTH = 1 << 16

/** Puts an apostrophe before text that a spreadsheet would run. */
export function defuseFormula(text: string): string {
  return FORMULA_START.test(text) && !AMOUNT_OR_PHONE.test(text) ? `'${text}` : text
}

export function csvCell(cell: CsvValue): string {
  if (typeof cell === 'number') return String(cell)
  if (!NEEDS_CARE.test(cell)) return cell
  const text = defuseFormula(cell)
  return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text
}

export function csvLine(cells: readonly CsvValue[]): string {
  let line = cells.length > 0 ? csvCell(cells[0]) : ''
  for (let at = 1; at < cells.length; at++) line += `,${csvCell(cells[at])}`
  return `${line || '""'}\n`
}

const { charCodeAt } = String.prototype
const COMMA = 44
const LINE_FEED = 10

/** For each ASCII character, whether it may start a cell, and whether it may follow in one, with nothing to guard. */
const [IS_PLAIN_FIRST, IS_PLAIN_LATER] = ['', 'a'].map((before) =>
  Uint8Array.from({ length: 128 }, (_, code) => Number(!NEEDS_CARE.test(before + String.fromCharCode(code)))),
)

/** Lines of two cells or more, as `csvLine` gives them, straight into UTF-8: much quicker where there are millions. */
export class CsvBytes {
  length = 0
  #bytes = Buffer.alloc(CHUNK_LENGTH)

  cell(text: string): this {
    const { length } = text
    // A character takes three bytes at most, and a guard and quotes three more.
    if (this.length + 3 * length + 4 > this.#bytes.length) this.#grow(3 * length + 4)
    const bytes = this.#bytes
    let end = this.length
    let isPlain = IS_PLAIN_FIRST
    for (let at = 0; at < length; at++, isPlain = IS_PLAIN_LATER) {
      const code = charCodeAt.call(text, at)
      if (code > 127 || isPlain[code] === 0) {
        end = this.length + bytes.write(csvCell(text), this.length)
        break
      }
      bytes[end++] = code
    }
    bytes[end] = COMMA
    this.length = end + 1
    return this
  }

  endLine(): void {
    this.#bytes[this.length - 1] = LINE_FEED
  }

  get bytes(): Uint8Array {
    return this.#bytes.subarray(0, this.length)
  }

  #grow(more: number): void {
    const old = this.#bytes
    this.#bytes = Buffer.alloc(2 * old.length + more)
    old.copy(this.#bytes, 0, 0, this.length)
  }
}

export interface CsvOptions {
  /** Excel reads UTF-8 rightly only after a byte order mark, while many importers take it for part of a header. */
  bom?: boolean
}

/** A CSV file in pieces, ready for `writeAtomically`. Rows are taken one at a time, so they may come from a generator. */
export function* csvChunks(
  headers: readonly string[],
  rows: Iterable<readonly CsvValue[]>,
  { bom }: CsvOptions = {},
): Generator<string> {
  let chunk = (bom ? '\ufeff' : '') + csvLine(headers)
  for (const row of rows) {
    chunk += csvLine(row)
    if (chunk.length < CHUNK_LENGTH) continue
    yield chunk
    chunk = ''
  }
  if (chunk) yield chunk
}
