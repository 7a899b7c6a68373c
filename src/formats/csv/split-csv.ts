import { KithwiseError } from '../../error.ts'
import { openQuote, rowTooLong } from './notices.ts'

const QUOTE = 34
const SPACE = 32
const LF = 10
const CR = 13

/** Past this, an open quote is taken for a mistake, so that it cannot swallow a large file. */
const MAX_ROW_LENGTH = 1 << 24

export interface CsvRow {
  /** Unquoted, but not trimmed. */
  cells: string[]
  /** The line of the file on which the row starts. */
  line: number
  /** How many line breaks its cells hold. */
  breaks: number
  /** Where the row starts, counted from the start of all text written. */
  start: number
  /** For each cell, the position just past its raw text, counted likewise. */
  ends: number[]
}

/** Where a character comes next, or else the text's end. It is asked about places in order, and reads the text once. */
class NextPlace {
  readonly #character: string
  #text = ''
  #place = -1

  constructor(character: string) {
    this.#character = character
  }

  startOver(text: string): void {
    this.#text = text
    this.#place = -1
  }

  from(start: number): number {
    if (this.#place < start) {
      const place = this.#text.indexOf(this.#character, start)
      this.#place = place < 0 ? this.#text.length : place
    }
    return this.#place
  }
}

/**
 * Splits delimited text into rows, piece by piece (RFC 4180, with any line ending). It accepts spaces around quotes,
 * and quotes left undoubled within one line. It never joins lines on a guess: a quote left open is an error.
 */
export class CsvSplitter {
  readonly #label: string
  readonly #delimiter: number
  readonly #delimiters: NextPlace
  readonly #feeds = new NextPlace('\n')
  readonly #returns = new NextPlace('\r')
  readonly #onRow: (row: CsvRow) => void
  #text = ''
  #offset = 0
  #line: number
  #last = false
  /** The cell that `#quotedCell` read last. */
  #value = ''

  constructor(label: string, delimiter: string, onRow: (row: CsvRow) => void, firstLine = 1) {
    this.#line = firstLine
    this.#label = label
    this.#delimiter = delimiter.charCodeAt(0)
    this.#delimiters = new NextPlace(delimiter[0])
    this.#onRow = onRow
  }

  write(piece: string): void {
    // Joining gives one flat string, which is read faster than the pair that `+` gives.
    this.#text = this.#text ? [this.#text, piece].join('') : piece
    for (const next of [this.#delimiters, this.#feeds, this.#returns]) next.startOver(this.#text)
    let start = 0
    while (start < this.#text.length) {
      const next = this.#row(start)
      if (next < 0) break
      start = next
    }
    this.#text = this.#text.slice(start)
    this.#offset += start
    if (this.#text.length > MAX_ROW_LENGTH) {
      throw new KithwiseError('limit', rowTooLong({ file: this.#label, line: this.#line }))
    }
  }

  end(): void {
    this.#last = true
    this.write('')
  }

  /** Gives the start of the next row, or -1 if this one needs more text. */
  #row(start: number): number {
    const text = this.#text
    const delimiter = this.#delimiter
    const cells: string[] = []
    const ends: number[] = []
    let breaks = 0
    let at = start
    for (; ; at++) {
      const cellStart = at
      while (at < text.length && text.charCodeAt(at) === SPACE) at++
      if (at < text.length && text.charCodeAt(at) === QUOTE) {
        at = this.#quotedCell(at)
        if (at < 0) return -1
        cells.push(this.#value)
        if (this.#lineEnd(cellStart) < at) breaks += this.#value.match(/\r\n?|\n/g)?.length ?? 0
      } else {
        at = Math.min(this.#delimiters.from(at), this.#lineEnd(at))
        cells.push(text.slice(cellStart, at))
      }
      ends.push(this.#offset + at)
      if (at >= text.length || text.charCodeAt(at) !== delimiter) break
    }
    const endsInReturn = text[at] === '\r'
    if (!this.#last && at + (endsInReturn ? 1 : 0) >= text.length) return -1
    this.#onRow({ cells, line: this.#line, breaks, start: this.#offset + start, ends })
    this.#line += breaks + 1
    return at + (endsInReturn && text[at + 1] === '\n' ? 2 : 1)
  }

  #lineEnd(from: number): number {
    return Math.min(this.#feeds.from(from), this.#returns.from(from))
  }

  /** Gives the position just past the cell, or -1 if it needs more text. */
  #quotedCell(open: number): number {
    const text = this.#text
    let close = text.indexOf('"', open + 1)
    let doubled = false
    while (close >= 0 && text[close + 1] === '"') {
      doubled = true
      close = text.indexOf('"', close + 2)
    }
    if (close < 0) return this.#last ? this.#refuseOpenQuote() : -1
    let end = close + 1
    while (text[end] === ' ') end++
    if (!this.#endsCell(end)) return this.#looselyQuotedCell(open)
    const inner = text.slice(open + 1, close)
    this.#value = doubled ? inner.replaceAll('""', '"') : inner
    return end
  }

  /** For `"Bob" Smith` and `"Robert "Bob" Smith"`: the cell ends where its quotes pair up, on this same line. */
  #looselyQuotedCell(open: number): number {
    const text = this.#text
    let inside = false
    let end = open
    for (; inside || !this.#endsCell(end); end++) {
      if (end >= text.length && !this.#last) return -1
      if (end >= text.length || text[end] === '\n' || text[end] === '\r') this.#refuseOpenQuote()
      if (text[end] === '"') inside = !inside
    }
    const raw = text.slice(open, end).trimEnd()
    this.#value = raw.endsWith('"') ? raw.slice(1, -1).replaceAll('\\"', '"') : raw
    return end
  }

  #endsCell(at: number): boolean {
    const code = this.#text.charCodeAt(at)
    return at >= this.#text.length || code === this.#delimiter || code === LF || code === CR
  }

  #refuseOpenQuote(): never {
    throw new KithwiseError('input', openQuote({ file: this.#label, line: this.#line }))
  }
}
