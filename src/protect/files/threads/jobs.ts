// An answer depends on its job alone, so it does not matter which thread gives it.

import { splitterOf } from '../../../formats/text/formats.ts'
import { type DoneSection, type Repeats, type Section, splitSection } from '../../../formats/text/sections.ts'
import { Editor } from '../../../text/edits.ts'
import { editPiece, type Piece } from '../../../text/pieces.ts'
import { MARGIN } from '../../detect/blocks.ts'
import type { Part } from '../../detect/detect.ts'
import type { Detection } from '../../detect/detection.ts'
import type { KnownValues, SharedValues } from '../../detect/known-values.ts'
import { shift } from '../../detect/overlaps.ts'
import type { Protector } from '../../replace/protector.ts'
import type { TypeCounts } from '../finding.ts'
import type { LogReader } from '../log-lines.ts'
import { type Packed, Packer } from '../packed-finds.ts'
import { RowFinder, type RowFinds, rowRewriter } from '../rows.ts'
import type { Lesson } from '../saved-finds.ts'
import { goesByShapes } from '../shapes.ts'
import { findsOfStretch } from '../stretches.ts'

/** What each thread has of its own. */
export interface Workplace {
  protector: Protector
  log: LogReader
  knownOf(shared: SharedValues): KnownValues
}

interface SecondReading {
  lesson: Lesson
  values: SharedValues
}

/** Undefined where the section must be done in its turn: it cannot be split alone, or has something to report. */
function trySplit(section: Section, take: (piece: Piece) => void, repeats: Repeats): DoneSection | undefined {
  let hasWarned = false
  const warn = (): void => {
    hasWarned = true
  }
  try {
    const done = splitSection(splitterOf(section.format, { warn }), section, take, repeats)
    return hasWarned ? undefined : done
  } catch {
    return undefined
  }
}

const FINDS_PER_LIST = 1024

function inLists(found: Iterable<Detection>, isWanted = (_: Detection): boolean => true): Packed {
  const packer = new Packer()
  let list: Detection[] = []
  for (const one of found) {
    if (!isWanted(one)) continue
    if (list.length === FINDS_PER_LIST) {
      packer.finds(list)
      list = []
    }
    list.push(one)
  }
  packer.finds(list)
  return packer.finish()
}

export const JOBS = {
  /** Cells or JSON values, as columns, which cross between threads more quickly than objects do. */
  detectValues({ protector }: Workplace, job: { texts: string[]; fields: (string | undefined)[] }): Packed {
    const packer = new Packer()
    for (const [at, text] of job.texts.entries())
      packer.finds(protector.detector.detect(text, { field: job.fields[at] }))
    return packer.finish()
  },

  /**
   * A part of a long text, with the text around it. The finds come in one or more lists. They count from where the text
   * starts, and may cross both cuts.
   */
  detectPart({ protector: { detector }, log }: Workplace, { text, part }: { text: string; part: Part }): Packed {
    const [from, to] = [part.from - part.offset, part.to - part.offset]
    const inLog = goesByShapes(detector.policy) ? log.read(text) : undefined
    if (inLog) return inLists(inLog, ({ start, end }) => end > from && start < to)
    const settled = detector.detectPart(text, { ...part, from: Math.max(part.offset, part.from - MARGIN) })
    return inLists(settled.detections.map((one) => shift(one, settled.offset - part.offset)))
  },

  readRows({ protector }: Workplace, section: Section): { done?: DoneSection; rows: RowFinds } {
    const finder = new RowFinder(protector.detector)
    const done = trySplit(section, ({ text, context }) => finder.read(text, context), finder)
    return { done: done && { ...done, text: '' }, rows: finder.finish() }
  },

  rewriteRows(
    { protector, knownOf }: Workplace,
    { section, lesson, values, nameFields }: SecondReading & { section: Section; nameFields: string[] },
  ): { done?: DoneSection; counts: TypeCounts } {
    const counts: TypeCounts = {}
    const learned = { detector: protector.detector, known: knownOf(values), nameFields }
    const rewriter = rowRewriter(lesson, learned, protector.openDocument(counts).replaceFound)
    const editor = new Editor(section.text)
    const done = trySplit(section, (piece) => editPiece(piece, rewriter.rewrite, editor), rewriter)
    return { done: done && { ...done, text: editor.finish(done.consumed) }, counts }
  },

  rewriteStretch(
    { protector, knownOf }: Workplace,
    { text, lesson, values }: SecondReading & { text: string },
  ): { text: string; counts: TypeCounts } {
    const counts: TypeCounts = {}
    const found = findsOfStretch(text, lesson, { detector: protector.detector, known: knownOf(values) })
    const editor = new Editor(text)
    for (const edit of protector.openDocument(counts).replaceFound(text, found)) editor.push(edit)
    return { text: editor.finish(), counts }
  },
}

export type JobName = keyof typeof JOBS
export type JobOf<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[1]
export type AnswerTo<Name extends JobName> = ReturnType<(typeof JOBS)[Name]>

export function answer<Name extends JobName>(workplace: Workplace, name: Name, job: JobOf<Name>): AnswerTo<Name> {
  return JOBS[name](workplace, job as never) as AnswerTo<Name>
}
