// The first pass reads each block by itself, so threads can share it. This one reads the text in order, for what only the
// whole can tell: the column that a cell is in, and the values that are hidden elsewhere. Its segments depend on the text
// alone, and never on how a stream was chunked.

import type { Span } from '../../text/edits.ts'
import type { Detection } from './detection.ts'
import type { KnownValues } from './known-values.ts'
import { clipStart, shift } from './overlaps.ts'
import type { Reader } from './reader.ts'
import { joinSettled, type Scanner, type Settled, safeCut } from './scanner.ts'
import { keepToCells, readCells, type TextCell } from './tables/columns.ts'
import { CellFinder } from './tables/find-cells.ts'

const SEGMENT = 8192

/** Room for the rest of a row, and for a look at the first rows of a table. */
const WINDOW = 2 * SEGMENT

/** In a stream, a value is also hidden this far before the place that gives it away. A whole text has no such limit. */
export const LOOK_BACK = 32_768

const PAUSES = ['\n', '. ', ', ', ' ']

interface Segment extends Settled {
  cells: TextCell[]
  /** How many values had been learned before and after it. */
  lesson: Span
}

/** Takes what a first pass has settled, in order. */
export class SecondPass {
  readonly #reader: Reader
  readonly #known: KnownValues
  readonly #lookBack: number
  #unread: Settled = { offset: 0, text: '', detections: [] }
  readonly #waiting: Segment[] = []
  readonly #cells = new CellFinder()
  #settledTo = 0

  constructor(reader: Reader, known: KnownValues, isWhole = false) {
    this.#lookBack = isWhole ? Number.POSITIVE_INFINITY : LOOK_BACK
    this.#reader = reader
    this.#known = known
  }

  take(settled: Settled, isLast: boolean): Settled {
    const pieces: Settled[] = [{ offset: this.#settledTo, text: '', detections: [] }]
    if (settled.text === '' && !isLast) return pieces[0]
    const { offset, text, detections } = joinSettled([this.#unread, settled])
    let [start, next] = [0, 0]
    while (text.length - start > (isLast ? 0 : WINDOW)) {
      const found: Detection[] = []
      for (let at = next; at < detections.length && detections[at].start < start + WINDOW; at++)
        found.push(shift(clipStart(detections[at], start), -start))
      const segment = this.#read({ offset: offset + start, text: text.slice(start), detections: found })
      this.#waiting.push(segment)
      start += segment.text.length
      while (next < detections.length && detections[next].end <= start) next++
      while (endOf(this.#waiting[0]) + this.#lookBack <= offset + start) pieces.push(this.#release())
    }
    while (isLast && this.#waiting.length > 0) pieces.push(this.#release())
    const rest = detections.slice(next).map((one) => shift(clipStart(one, start), -start))
    this.#unread = { offset: offset + start, text: text.slice(start), detections: rest }
    return pieces.length === 2 ? pieces[1] : joinSettled(pieces)
  }

  /** The first segment of a text. It ends with a row of a table, or else at a pause. */
  #read({ offset, text: rest, detections }: Settled): Segment {
    const pause = rest.length <= WINDOW ? rest.length : pauseIn(rest, detections)
    const { cells, end } = this.#cells.read(rest.slice(0, WINDOW), Math.min(pause, WINDOW))
    const text = rest.slice(0, Math.max(pause, end))
    const inside = detections
      .filter(({ start }) => start < text.length)
      .map((one) => (one.end > text.length ? { ...one, end: text.length, parts: undefined } : one))
    const found = readCells(text, inside, cells, this.#reader)
    const start = this.#known.learned
    this.#known.learn(text, found)
    return { offset, text, detections: found, cells, lesson: { start, end: this.#known.learned } }
  }

  #release(): Settled {
    const { offset, text, detections, cells, lesson } = this.#waiting.shift() as Segment
    this.#settledTo = offset + text.length
    const all = this.#known.near(lesson, () => this.#reader.recall(text, detections, this.#known))
    return { offset, text, detections: keepToCells(text, all, cells) }
  }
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
