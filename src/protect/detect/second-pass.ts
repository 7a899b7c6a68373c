// The first pass reads each block by itself, so threads can share it. This one reads the text in order, for what only the
// whole can tell: the column that a cell is in, and the values that are hidden elsewhere. Its segments depend on the text
// alone, and never on how a stream was chunked.

import type { Span } from '../../text/edits.ts'
import type { Detection } from './detection.ts'
import type { KnownValues } from './known-values.ts'
import { clipStart, shift } from './overlaps.ts'
import type { Reader } from './reader.ts'
import { joinSettled, type Scanner, type Settled, safeCut } from './scanner.ts'
import { boundsOf, keepWithinBounds, readCells, type TextCell } from './tables/columns.ts'
import { CellFinder } from './tables/find-cells.ts'

const SEGMENT = 8192

/** Room for the rest of a row, and for a look at the first rows of a table. */
const WINDOW = 2 * SEGMENT

/** In a stream, a value is also hidden this far before the place that gives it away. A whole text has no such limit. */
export const LOOK_BACK = 32_768

const PAUSES = ['\n', '. ', ', ', ' ']

export interface Segment extends Settled {
  cells: TextCell[]
}

/** Takes what a first pass has settled, in order, and adds what the tables in it show. */
export class SegmentReader {
  readonly #reader: Reader
  readonly #cells = new CellFinder()
  #unread: Settled = { offset: 0, text: '', detections: [] }

  constructor(reader: Reader) {
    this.#reader = reader
  }

  take(settled: Settled, isLast: boolean): Segment[] {
    const segments: Segment[] = []
    if (settled.text === '' && !isLast) return segments
    const { offset, text, detections } = this.#unread.text === '' ? settled : joinSettled([this.#unread, settled])
    let [start, next] = [0, 0]
    while (text.length - start > (isLast ? 0 : WINDOW)) {
      const segment = this.#read({ offset, text, detections }, start, next)
      segments.push(segment)
      start += segment.text.length
      while (next < detections.length && detections[next].end <= start) next++
    }
    const rest = detections.slice(next).map((one) => shift(clipStart(one, start), -start))
    this.#unread = { offset: offset + start, text: text.slice(start), detections: rest }
    return segments
  }

  /** The segment at `start`, whose detections begin with number `first`. It ends with a row of a table, or else at a pause. */
  #read({ offset, text: whole, detections }: Settled, start: number, first: number): Segment {
    const rest = whole.slice(start)
    const inside: Detection[] = []
    const gather = (end: number): void => {
      for (let at = first + inside.length; at < detections.length && detections[at].start < start + end; at++)
        inside.push(shift(clipStart(detections[at], start), -start))
    }
    gather(SEGMENT + 1)
    const pause = rest.length <= WINDOW ? rest.length : pauseIn(rest, inside)
    const { cells, end } = this.#cells.read(rest.slice(0, WINDOW), Math.min(pause, WINDOW))
    const text = rest.slice(0, Math.max(pause, end))
    gather(text.length)
    const clipped = inside
      .filter((one) => one.start < text.length)
      .map((one) => (one.end > text.length ? { ...one, end: text.length, parts: undefined } : one))
    return { offset: offset + start, text, detections: readCells(text, clipped, cells, this.#reader), cells }
  }
}

/** Takes what a first pass has settled, in order. */
export class SecondPass {
  readonly #reader: Reader
  readonly #segments: SegmentReader
  readonly #known: KnownValues
  readonly #lookBack: number
  /** Each with how many values had been learned before and after it. */
  readonly #waiting: { segment: Segment; lesson: Span }[] = []
  #settledTo = 0

  constructor(reader: Reader, known: KnownValues, isWhole = false) {
    this.#reader = reader
    this.#segments = new SegmentReader(reader)
    this.#known = known
    this.#lookBack = isWhole ? Number.POSITIVE_INFINITY : LOOK_BACK
  }

  take(settled: Settled, isLast: boolean): Settled {
    const pieces: Settled[] = [{ offset: this.#settledTo, text: '', detections: [] }]
    for (const segment of this.#segments.take(settled, isLast)) {
      const start = this.#known.learned
      this.#known.learn(segment.text, segment.detections)
      this.#waiting.push({ segment, lesson: { start, end: this.#known.learned } })
      while (endOf(this.#waiting[0].segment) + this.#lookBack <= endOf(segment)) pieces.push(this.#release())
    }
    while (isLast && this.#waiting.length > 0) pieces.push(this.#release())
    return pieces.length <= 2 ? pieces[pieces.length - 1] : joinSettled(pieces)
  }

  #release(): Settled {
    const [{ segment, lesson }] = this.#waiting.splice(0, 1)
    const { offset, text, detections, cells } = segment
    this.#settledTo = offset + text.length
    const all = this.#reader.recall(text, detections, this.#known, lesson)
    return { offset, text, detections: keepWithinBounds(text, all, cells, (cell) => boundsOf(text, cell)) }
  }
}

/** The second pass over a whole text, but for the mentions. */
export function withCells(reader: Reader, whole: Settled): Detection[] {
  return new SegmentReader(reader)
    .take(whole, true)
    .flatMap(({ offset, text, detections, cells }) =>
      keepWithinBounds(text, detections, cells, (cell) => boundsOf(text, cell)).map((one) => shift(one, offset)),
    )
}

const endOf = ({ offset, text }: Settled): number => offset + text.length

function pauseIn(text: string, detections: Detection[]): number {
  const half = text.slice(SEGMENT / 2, SEGMENT)
  const pause = PAUSES.find((one) => half.includes(one))
  const wanted = pause ? SEGMENT / 2 + half.lastIndexOf(pause) + pause.length : SEGMENT
  return safeCut({ text, detections }, wanted)
}

export interface AsyncScanner {
  /** Wait for each call before the next. */
  push(chunk: string): Promise<Settled>
  end(): Promise<Settled>
}

export function inTwoPasses(first: Scanner, second: SecondPass): Scanner {
  return { push: (chunk) => second.take(first.push(chunk), false), end: () => second.take(first.end(), true) }
}

export function inTwoPassesAsync(first: AsyncScanner, second: SecondPass): AsyncScanner {
  return {
    push: async (chunk) => second.take(await first.push(chunk), false),
    end: async () => second.take(await first.end(), true),
  }
}
