import { PART_CONTEXT } from '../../detect/blocks.ts'
import { clipStart, shift } from '../../detect/overlaps.ts'
import { joinSettled, type Settled, safeCut } from '../../detect/scanner.ts'
import type { AsyncScanner } from '../../detect/second-pass.ts'
import { Unpacker } from '../packed-finds.ts'
import type { FilePool } from './pool.ts'

/** Long enough that reading each part's context twice costs little. */
const PART_LENGTH = 10 * PART_CONTEXT

/** A detector's first pass, with the text cut into parts for the pool. */
export function partScanner(pool: FilePool, partLength = PART_LENGTH): AsyncScanner {
  const started: (() => Promise<Settled>)[] = []
  let held = ''
  /** Where `held` and the next part start, and where the last answer ended, all in the whole text. */
  let [offset, from, settledTo] = [0, 0, 0]

  function startPart(to: number): void {
    const [text, part] = [held.slice(0, to + PART_CONTEXT - offset), { offset, from, to }]
    const wait = pool.start('detectPart', { text, part })
    started.push(async () => {
      const found = new Unpacker(await wait()).finds()
      const start = settledTo - part.offset
      const detections = found.filter(({ end }) => end > start).map((one) => shift(clipStart(one, start), -start))
      const rest = text.slice(start)
      const end = safeCut({ text: rest, detections }, Math.max(0, to - settledTo))
      return { offset: settledTo, text: rest.slice(0, end), detections }
    })
    const nextOffset = Math.max(0, to - PART_CONTEXT)
    held = held.slice(nextOffset - offset)
    offset = nextOffset
    from = to
  }

  async function settle(count: number): Promise<Settled> {
    const parts: Settled[] = []
    for (const wait of started.splice(0, count)) {
      const part = await wait()
      parts.push(part)
      settledTo += part.text.length
    }
    if (parts.length === 0) return { offset: settledTo, text: '', detections: [] }
    return parts.length === 1 ? parts[0] : joinSettled(parts)
  }

  return {
    push(chunk) {
      held += chunk
      while (offset + held.length >= from + partLength + PART_CONTEXT) startPart(from + partLength)
      return settle(started.length - pool.jobsAhead)
    },
    end() {
      startPart(offset + held.length)
      return settle(started.length)
    },
  }
}
