import { PART_CONTEXT } from '../../detect/blocks.ts'
import type { Part } from '../../detect/detect.ts'
import { clipStart } from '../../detect/overlaps.ts'
import { joinSettled, type Settled, safeCut } from '../../detect/scanner.ts'
import type { AsyncScanner } from '../../detect/second-pass.ts'
import { type Packed, Unpacker } from '../packed-finds.ts'
import type { FilePool } from './pool.ts'

/** Long enough that reading each part's context twice costs little. */
const PART_LENGTH = 10 * PART_CONTEXT

interface StartedPart extends Part {
  text: string
  wait(): Promise<Packed>
  finds?: Unpacker
}

/**
 * A detector's first pass, with the text cut into parts for the pool. It gives out about as much as it takes in: the
 * finds of a whole part, unpacked at once, would live long enough to burden the collector.
 */
export function partScanner(pool: FilePool, partLength = PART_LENGTH): AsyncScanner {
  const started: StartedPart[] = []
  // Parts are long jobs, and all that are still out at the end are unpacked at once.
  const lag = (Math.ceil(pool.jobsAhead / 2) + 1) * partLength + PART_CONTEXT
  let held = ''
  /** Where `held` and the next part start, and where the last answer ended, all in the whole text. */
  let [offset, from, settledTo] = [0, 0, 0]

  function startPart(to: number): void {
    const [text, part] = [held.slice(0, to + PART_CONTEXT - offset), { offset, from, to }]
    started.push({ ...part, text, wait: pool.start('detectPart', { text, part }) })
    const nextOffset = Math.max(0, to - PART_CONTEXT)
    held = held.slice(nextOffset - offset)
    offset = nextOffset
    from = to
  }

  /** Up to the end of the part's next list of finds, or of the part. */
  function settleList(part: StartedPart, finds: Unpacker): Settled {
    const start = settledTo - part.offset
    const found = finds.finds(part.offset - settledTo)
    const detections = found[0]?.start < 0 ? found.filter(({ end }) => end > 0).map((one) => clipStart(one, 0)) : found
    const text = part.text.slice(start)
    const wanted = finds.hasMore ? (detections.at(-1)?.end ?? 0) : Math.max(0, part.to - settledTo)
    return { offset: settledTo, text: text.slice(0, safeCut({ text, detections }, wanted)), detections }
  }

  async function settleTo(end: number): Promise<Settled> {
    const pieces: Settled[] = [{ offset: settledTo, text: '', detections: [] }]
    while (started.length > 0 && settledTo < end) {
      const [part] = started
      part.finds ??= new Unpacker(await part.wait())
      const piece = settleList(part, part.finds)
      pieces.push(piece)
      settledTo += piece.text.length
      if (!part.finds.hasMore) started.shift()
    }
    return pieces.length <= 2 ? pieces[pieces.length - 1] : joinSettled(pieces)
  }

  return {
    push(chunk) {
      held += chunk
      while (offset + held.length >= from + partLength + PART_CONTEXT) startPart(from + partLength)
      return settleTo(offset + held.length - lag)
    },
    end() {
      startPart(offset + held.length)
      return settleTo(Number.POSITIVE_INFINITY)
    },
  }
}
