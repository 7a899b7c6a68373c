import { KithwiseError } from '../../error.ts'
import { BLOCK, LONGEST_VALUE, MARGIN, windowEnd } from './blocks.ts'
import type { Detection } from './detection.ts'
import type { KnownValues } from './known-values.ts'
import { clipStart, shift } from './overlaps.ts'
import type { Reader } from './reader.ts'

/** Text that nothing still to come can change. */
export interface Settled {
  /** Where `text` starts in the whole. */
  offset: number
  text: string
  /** In order, none overlapping, with offsets into `text`. */
  detections: Detection[]
}

export interface Scanner {
  push(chunk: string): Settled
  end(): Settled
}

export interface ScannerOptions {
  /** The JSON key, column header or form label that the text is the value of. */
  field?: string
  /** What earlier texts have hidden. The values of this one are added. */
  known?: KnownValues
  /** The text is at hand, so nothing need be given out before its end, and every value is hidden from its start. */
  isWhole?: boolean
}

/** Consecutive pieces as one. */
export function joinSettled(pieces: readonly Settled[]): Settled {
  const { offset } = pieces[0]
  const detections: Detection[] = []
  for (const piece of pieces) for (const one of piece.detections) detections.push(shift(one, piece.offset - offset))
  return { offset, text: pieces.map(({ text }) => text).join(''), detections }
}

/** The first place from `wanted` on that splits neither a value nor a character. */
export function safeCut({ text, detections }: Omit<Settled, 'offset'>, wanted: number): number {
  const value = detections.find(({ start, end }) => start < wanted && wanted < end)
  return value?.end ?? Math.min(text.length, (text.codePointAt(wanted - 1) ?? 0) > 0xffff ? wanted + 1 : wanted)
}

export function checkText(text: unknown): void {
  if (typeof text !== 'string') throw new KithwiseError('usage', `The text must be a string, not ${typeof text}.`)
}

const isHighSurrogate = (code: number): boolean => code >= 0xd800 && code <= 0xdbff

/** Reads blocks as their text arrives, and settles each by itself: the first pass. Offsets are absolute. */
export class BlockScanner implements Scanner {
  readonly #reader: Reader
  readonly #field: string | undefined
  #buffer = ''
  #bufferStart: number
  #nextBlockStart: number
  #settledTo: number
  #found: Detection[] = []
  #hasEnded = false
  #unexamined = 0

  constructor(reader: Reader, field?: string, offset = 0) {
    this.#reader = reader
    this.#field = field
    this.#bufferStart = offset
    this.#settledTo = offset
    this.#nextBlockStart = offset - (offset % BLOCK)
  }

  push(chunk: string): Settled {
    if (this.#hasEnded) throw new KithwiseError('usage', 'The scanner has ended and takes no more text.')
    checkText(chunk)
    this.#buffer += chunk
    // Text that comes a character at a time is gathered first, or a long token would be searched again for each.
    this.#unexamined += chunk.length
    if (this.#unexamined < MARGIN) return { offset: this.#settledTo, text: '', detections: [] }
    this.#unexamined = 0
    return this.#advance()
  }

  end(): Settled {
    this.#hasEnded = true
    return this.#advance()
  }

  #advance(): Settled {
    const offset = this.#settledTo
    const bufferEnd = this.#bufferStart + this.#buffer.length
    while (this.#nextBlockStart < bufferEnd) if (!this.#readNextBlock(bufferEnd)) break
    if (this.#settledTo === offset) return { offset, text: '', detections: [] }

    const text = this.#buffer.slice(offset - this.#bufferStart, this.#settledTo - this.#bufferStart)
    const detections = this.#found.map((detection) => shift(detection, -offset))
    const keepFrom = Math.max(this.#bufferStart, Math.min(this.#settledTo, this.#nextBlockStart - MARGIN))
    this.#buffer = this.#buffer.slice(keepFrom - this.#bufferStart)
    this.#bufferStart = keepFrom
    this.#found = []
    return { offset, text, detections }
  }

  #readNextBlock(bufferEnd: number): boolean {
    const end = windowEnd(this.#buffer, this.#nextBlockStart + BLOCK - this.#bufferStart, this.#hasEnded)
    if (end === undefined) return false
    const windowStart = Math.max(this.#bufferStart, this.#nextBlockStart - MARGIN)
    const window = this.#buffer.slice(windowStart - this.#bufferStart, end)
    const isWhole = windowStart === 0 && this.#buffer.length <= BLOCK
    this.#nextBlockStart += BLOCK
    const found = this.#reader.read(window, this.#field, isWhole)
    const last = found.at(-1)
    // The rest would be read without its opening, and stay.
    if (
      last?.type === 'SECRET' &&
      last.end - last.start > LONGEST_VALUE - MARGIN &&
      window.length - last.end < MARGIN &&
      end - (this.#nextBlockStart - this.#bufferStart) === LONGEST_VALUE
    )
      throw new KithwiseError(
        'limit',
        'A key or token is over 32,000 characters long, and cannot be hidden whole. Take it out.',
      )
    this.#settle(found, windowStart, Math.min(bufferEnd, this.#nextBlockStart))
    return true
  }

  #settle(found: readonly Detection[], windowStart: number, blockEnd: number): void {
    for (const local of found) {
      const detection = shift(local, windowStart)
      if (detection.start >= blockEnd) break
      if (detection.end <= this.#settledTo) continue
      this.#found.push(clipStart(detection, this.#settledTo))
      this.#settledTo = detection.end
    }
    const splitsPair = isHighSurrogate(this.#buffer.charCodeAt(blockEnd - 1 - this.#bufferStart))
    const isLast = blockEnd === this.#bufferStart + this.#buffer.length
    this.#settledTo = Math.max(this.#settledTo, splitsPair && !isLast ? blockEnd - 1 : blockEnd)
  }
}
