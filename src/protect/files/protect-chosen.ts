import { extname } from 'node:path'
import { Readable } from 'node:stream'
import { buffer } from 'node:stream/consumers'
import { KithwiseError } from '../../error.ts'
import type { Rewriting } from '../../formats/text/format.ts'
import { rewriteSource } from '../../formats/text/formats.ts'
import type { Upload } from '../../formats/upload.ts'
import type { Span, TextContext, TextEdit } from '../../text/edits.ts'
import type { Notice } from '../../text/notice.ts'
import { createDetector } from '../detect/detect.ts'
import type { Detection } from '../detect/detection.ts'
import { KnownValues } from '../detect/known-values.ts'
import { warningsOfUnreadText } from '../detect/languages/notices.ts'
import { UNREAD_TEXT } from '../detect/languages/unread-scripts.ts'
import type { Mode } from '../detect/policy.ts'
import { Protector } from '../replace/protector.ts'
import { byColumns } from './columns.ts'
import { type TypeCounts, withoutPlainHeadings } from './finding.ts'

/** What a person decided after looking at the finds. */
export interface Choices {
  mode: Mode
  strict: boolean
  visibleTypes: readonly string[]
  /** A value stays visible everywhere or nowhere, in any letter case: one place left open would give away its token in all the others. */
  visibleValues: readonly string[]
  alsoHide: readonly string[]
}

export interface Find extends Span {
  type: string
  hidden: boolean
  /** What to leave visible, or hide again, where that is not the find's own text. */
  value?: string
}

export interface InspectedPassage {
  place: string
  text: string
  finds: Find[]
  edits: TextEdit[]
}

export interface Inspection {
  passages: InspectedPassage[]
  /** Of the whole input, hidden or not. */
  counts: TypeCounts
  /** The input goes on after the last passage. */
  shortened: boolean
  warnings: Notice[]
}

const MOST_PASSAGES = 1500
const MOST_CHARACTERS = 100_000

export function inspectText(text: string, choices: Choices): Inspection {
  const { rewrite, inspection } = openInspection(choices)
  rewrite(text, { place: '' })
  return withWarnings(inspection, choices)
}

/** Makes the copy and throws it away, so that what is shown is what the copy has. */
export async function inspectUpload(
  upload: Upload,
  choices: Choices,
  others: readonly Upload[] = [],
): Promise<Inspection> {
  const { rewriting, inspection } = await afterLearning(upload, choices, others)
  await rewriteUpload(upload, {
    ...rewriting,
    warn: (warning) => inspection.warnings.push(warning),
    onCompleted(text, place, edits) {
      for (const passage of inspection.passages) {
        if (passage.place === place && passage.text === text) showEdits(passage, edits, inspection.passages)
      }
    },
  })
  return withWarnings(inspection, choices)
}

/** Marks what the format hides besides the finds, such as a first name inside a find of a type that stays visible. */
function showEdits(passage: InspectedPassage, edits: readonly TextEdit[], all: readonly InspectedPassage[]): void {
  const added = edits.filter(({ start }) => !passage.edits.some((edit) => edit.start === start))
  for (const { start, end, replacement } of added) {
    const origin = all.find((other) => other.edits.some((edit) => edit.replacement === replacement))
    const from = origin?.edits.find((edit) => edit.replacement === replacement)?.start
    const type = origin?.finds.find((find) => find.start === from)?.type ?? 'PERSON'
    const remains = passage.finds.flatMap((find) => {
      if (find.end <= start || find.start >= end) return [find]
      const whole = { ...find, value: find.value ?? passage.text.slice(find.start, find.end) }
      return [
        { ...whole, end: start },
        { ...whole, start: end },
      ].filter((part) => part.start < part.end)
    })
    passage.finds = [...remains, { type, start, end, hidden: true }].sort((a, b) => a.start - b.start)
  }
  passage.edits = [...edits]
}

/** A file's text as it stands, as far as a page shows it. */
export async function passagesOf(upload: Upload): Promise<Pick<Inspection, 'passages' | 'shortened'>> {
  const shown = { passages: [], shortened: false }
  const show = passageKeeper(shown)
  const rewrite = (text: string, { place }: TextContext): TextEdit[] => {
    show({ place, text, finds: [], edits: [] })
    return []
  }
  await rewriteUpload(upload, { rewrite, readOnly: true })
  return shown
}

function passageKeeper(shown: Pick<Inspection, 'passages' | 'shortened'>): (passage: InspectedPassage) => void {
  let characters = 0
  return (passage) => {
    if (passage.text.trim() === '') return
    shown.shortened ||= shown.passages.length >= MOST_PASSAGES || characters >= MOST_CHARACTERS
    if (shown.shortened) return
    characters += passage.text.length
    shown.passages.push(passage)
  }
}

function withWarnings(inspection: Inspection, { visibleTypes }: Choices): Inspection {
  const unread = visibleTypes.includes(UNREAD_TEXT) ? [] : warningsOfUnreadText(inspection.counts)
  return { ...inspection, warnings: [...inspection.warnings, ...unread] }
}

/** The copy does not take the file's name, which may identify someone. */
export async function protectUpload(upload: Upload, choices: Choices, others: readonly Upload[] = []): Promise<Upload> {
  const { rewriting } = await afterLearning(upload, choices, others)
  return { name: `safe-copy${extname(upload.name)}`, bytes: await rewriteUpload(upload, rewriting) }
}

/** Reads the file, and those beside it, for their values, so that a page loses a name that only another explains. */
async function afterLearning(
  upload: Upload,
  choices: Choices,
  others: readonly Upload[],
): Promise<{ rewriting: Rewriting; inspection: Inspection }> {
  const { learn, rewrite, inspection } = openInspection(choices)
  for (const other of others) {
    // A file that is refused gets no copy, and says why when it is looked at.
    await rewriteUpload(other, { rewrite: learn, readOnly: true }).catch((error) => {
      if (!(error instanceof KithwiseError)) throw error
    })
  }
  const printedWords = new Map()
  await rewriteUpload(upload, { rewrite: learn, readOnly: true, printedWords })
  const leftVisible = choices.visibleValues.filter(
    (value) => !choices.alsoHide.some((word) => value.toLowerCase().includes(word.toLowerCase())),
  )
  return { rewriting: { rewrite, printedWords, leftVisible }, inspection }
}

function rewriteUpload({ name, bytes }: Upload, rewriting: Rewriting): Promise<Uint8Array> {
  return buffer(rewriteSource({ label: name, name, bytes: Readable.from([bytes]) }, rewriting))
}

function openInspection(choices: Choices): {
  learn(text: string, context: TextContext): TextEdit[]
  rewrite(text: string, context: TextContext): TextEdit[]
  inspection: Inspection
} {
  const inspection: Inspection = { passages: [], counts: {}, shortened: false, warnings: [] }
  const visibleValues = new Set(choices.visibleValues.map((value) => value.toLowerCase()))
  const isHidden = (text: string, { type, start, end }: Detection): boolean =>
    !choices.visibleTypes.includes(type) && !visibleValues.has(text.slice(start, end).toLowerCase())
  const detector = byColumns(createDetector({ extends: choices.strict ? 'strict' : 'default', deny: choices.alsoHide }))

  const known = new KnownValues()
  const find = (text: string, { field, isHeading }: TextContext): readonly Detection[] => {
    const found = detector.detect(text, { field })
    return isHeading ? withoutPlainHeadings(text, found) : found
  }
  function learn(text: string, context: TextContext): TextEdit[] {
    known.learn(text, find(text, context))
    return []
  }
  // The choices have the last word, so the protector adds no mentions of its own.
  const document = new Protector({ mode: choices.mode }, undefined, {
    ...detector,
    complete: (_, found) => [...found],
  }).openDocument()

  const show = passageKeeper(inspection)
  function rewrite(text: string, context: TextContext): TextEdit[] {
    const found = detector.complete(text, find(text, context), known)
    const edits = document.replace(
      text,
      found.filter((one) => isHidden(text, one)),
      context,
    )
    for (const { type } of found) inspection.counts[type] = (inspection.counts[type] ?? 0) + 1
    const finds = found.map((one) => ({ type: one.type, start: one.start, end: one.end, hidden: isHidden(text, one) }))
    show({ place: context.place, text, finds, edits })
    return edits
  }
  return { learn, rewrite, inspection }
}
