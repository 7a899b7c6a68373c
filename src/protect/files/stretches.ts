// Both readings of a plain text. The first cuts it into stretches, and the second can then take each by itself.

import type { EditedText, StreamRewriter } from '../../text/edits.ts'
import type { Detection } from '../detect/detection.ts'
import { shift } from '../detect/overlaps.ts'
import type { Scanner, Settled } from '../detect/scanner.ts'
import type { AsyncScanner, Segment, SegmentReader } from '../detect/second-pass.ts'
import { boundsOf, type CellBounds, keepWithinBounds } from '../detect/tables/columns.ts'
import { outsideTokens, type Replacement, shiftReplacement } from '../replace/replacer.ts'
import { startOfOpenToken } from '../replace/token.ts'
import { Packer } from './packed-finds.ts'
import type { Learned } from './rows.ts'
import { isLessonOf, type Lesson, makeLesson, openLesson } from './saved-finds.ts'

const STRETCH_LENGTH = 2 ** 16

/** A text with no pause in it is cut all the same. */
const LONGEST_STRETCH = 2 ** 20

const [STAYS, IS_BARE] = [1, 2]

/** Learns the values of a text, and gives `keep` each stretch's lesson and whether it holds rows of a dump. */
export function stretchLearner(
  first: Scanner | AsyncScanner,
  segments: SegmentReader,
  known: Learned['known'],
  keep: (lesson: Lesson, isDump: boolean) => void,
): StreamRewriter {
  let held: Segment[] = []
  let heldLength = 0

  function close(): void {
    const [packer, start] = [new Packer(), known.learned]
    const detections: Detection[] = []
    for (const { offset, text, detections: found } of held) {
      known.learn(text, outsideTokens(text, found))
      for (const one of found) detections.push(shift(one, offset - held[0].offset))
    }
    packer.finds(detections)
    let [before, isDump] = [0, false]
    for (const { offset, text, cells } of held) {
      for (const cell of cells) {
        const { stays, isBare, sqlType } = boundsOf(text, cell)
        const span = { start: offset - held[0].offset + cell.start, end: offset - held[0].offset + cell.end }
        packer.span(span, before)
        packer.number((stays ? STAYS : 0) | (isBare ? IS_BARE : 0))
        packer.label(sqlType)
        before = span.end
        isDump ||= sqlType !== undefined
      }
    }
    keep(makeLesson(held.map(({ text }) => text).join(''), packer.finish(), { start, end: known.learned }), isDump)
    held = []
    heldLength = 0
  }

  function take(settled: Settled, isLast: boolean): EditedText {
    for (const segment of segments.take(settled, isLast)) {
      const { text } = segment
      held.push(segment)
      heldLength += text.length
      if (heldLength < STRETCH_LENGTH) continue
      const isPause = /[\s,]/.test(text[text.length - 1])
      if (isPause || (heldLength >= LONGEST_STRETCH && startOfOpenToken(text) === text.length)) close()
    }
    if (isLast && held.length > 0) close()
    return { text: '', edits: [] }
  }

  return { push: async (chunk) => take(await first.push(chunk), false), end: async () => take(await first.end(), true) }
}

/** All that a stretch must lose: its own finds, and the mentions of every value of the batch. */
export function findsOfStretch(
  text: string,
  lesson: Lesson,
  { detector, known }: Omit<Learned, 'nameFields'>,
): Detection[] {
  const unpacker = openLesson(lesson)
  const found = unpacker.finds()
  const cells: CellBounds[] = []
  while (unpacker.hasMore) {
    const { start, end } = unpacker.span(cells.at(-1)?.end ?? 0)
    const flags = unpacker.number()
    const sqlType = unpacker.label<string | undefined>()
    cells.push({ start, end, stays: (flags & STAYS) > 0, isBare: (flags & IS_BARE) > 0, sqlType })
  }
  const all = detector.recall(text, found, known, lesson.learned)
  return keepWithinBounds(text, all, cells, (cell) => cell)
}

export interface StretchWork {
  /** How many to start before waiting for the first. */
  ahead: number
  start(text: string, lesson: Lesson): () => EditedText | Promise<EditedText>
  /** For the rest, where the text differs from the first reading or goes on, as a log does. */
  openStream(): StreamRewriter
}

export function stretchRewriter(lessons: readonly Lesson[], work: StretchWork): StreamRewriter {
  const started: ReturnType<StretchWork['start']>[] = []
  let [held, next] = ['', 0]
  let fresh: StreamRewriter | undefined

  async function advance(isLast: boolean): Promise<EditedText> {
    const done: EditedText[] = []
    while (!fresh && held !== '' && (isLast || held.length >= (lessons[next]?.length ?? 0))) {
      const lesson = lessons.at(next++)
      const text = held.slice(0, lesson?.length)
      if (lesson && isLessonOf(lesson, text)) {
        started.push(work.start(text, lesson))
        held = held.slice(text.length)
      } else fresh = work.openStream()
    }
    for (const finish of started.splice(0, started.length - (isLast || fresh ? 0 : work.ahead)))
      done.push(await finish())
    if (fresh) {
      done.push(await fresh.push(held), ...(isLast ? [await fresh.end()] : []))
      held = ''
    }
    return done.length === 1 ? done[0] : joinEdited(done)
  }

  return {
    push(chunk) {
      held += chunk
      return advance(false)
    },
    end: () => advance(true),
  }
}

function joinEdited(pieces: readonly EditedText[]): EditedText {
  const joined: EditedText = { text: '', edits: [] }
  for (const { text, edits } of pieces) {
    for (const edit of edits) joined.edits.push(shiftReplacement(edit as Replacement, joined.text.length))
    joined.text += text
  }
  return joined
}
