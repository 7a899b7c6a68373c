import type { Rewriting } from '../../formats/text/format.ts'
import { formatNamed, rewriteSource } from '../../formats/text/formats.ts'
import type { EditedText, TextContext, TextEdit } from '../../text/edits.ts'
import { LineCounter } from '../../text/line-counter.ts'
import { createDetector } from '../detect/detect.ts'
import type { EntityType } from '../detect/detection.ts'
import type { Model } from '../detect/model/model.ts'
import type { PolicyInput } from '../detect/policy.ts'
import { andThen } from '../replace/finder.ts'
import { Protector } from '../replace/protector.ts'
import type { Replacement } from '../replace/replacer.ts'
import { LITERAL } from '../replace/token.ts'
import { type Refusal, type Reporter, readAhead, refusal } from './batch.ts'
import { byColumns } from './columns.ts'
import { learnName, replacementsInName } from './file-names.ts'
import type { TypeCounts } from './finding.ts'
import { type InputOptions, listInputs, namesOf } from './inputs.ts'
import { BatchSearch } from './search.ts'
import { FilePool } from './threads/pool.ts'

/** Where a value is, and never the value. */
export interface ScanFind {
  file: string
  place: string
  type: EntityType
  detector: string
  confidence: number
  /** In UTF-16 units: of the whole text for plain text, else of the cell, value or passage at `place`. */
  start: number
  end: number
}

export interface ScanOptions extends InputOptions {
  policy?: PolicyInput
  model?: Model
}

export interface ScanReporter extends Reporter {
  /** Gets them as they come, so that a scan of any size takes flat memory. */
  find(findings: ScanFind[]): void
  /** Resolves when the reader has caught up. */
  drained(): Promise<void>
}

export interface ScanSummary {
  scanned: number
  total: number
  counts: TypeCounts
  refused: Refusal[]
}

/** Goes through the steps of `protect`, and reports what that would replace. */
export async function scanFiles(options: ScanOptions, reporter: ScanReporter): Promise<ScanSummary> {
  if (options.format !== undefined) formatNamed(options.format)
  const detector = byColumns(createDetector(options.policy))
  // Nothing is written, so the policy's modes need no key, and no value need be numbered.
  const protector = new Protector({ mode: 'redacted' }, undefined, {
    ...detector,
    policy: { ...detector.policy, modes: {} },
  })
  const search = new BatchSearch(protector, options.model)
  const inputs = await listInputs(options)
  const policy = typeof options.policy === 'object' ? { ...options.policy, modes: {} } : options.policy
  const pool = options.model ? undefined : new FilePool(protector, { mode: 'redacted', policy })
  const open = await readAhead(inputs, options.format, async (input, source) => {
    for (const name of namesOf(input)) learnName(name, protector)
    if (source) await search.learn(source, await pool?.for(input))
  }).finally(() => pool?.close())

  const summary: ScanSummary = { scanned: 0, total: 0, counts: {}, refused: [] }
  for (const input of inputs) {
    const report: Report = (edits, placeAt, offset = 0) => {
      const findings = (edits as Replacement[])
        .filter(({ type }) => type !== LITERAL)
        .map(({ type, detector, confidence, start, end }) => ({
          file: input.path,
          place: placeAt(start),
          type,
          detector,
          confidence: Math.round(confidence * 100) / 100,
          start: offset + start,
          end: offset + end,
        }))
      summary.total += findings.length
      for (const { type } of findings) summary.counts[type] = (summary.counts[type] ?? 0) + 1
      if (findings.length > 0) reporter.find(findings)
    }
    try {
      const source = await open(input)
      for (const [at, name] of namesOf(input).reverse().entries())
        report(replacementsInName(name, protector), () => (at === 0 ? 'file name' : 'folder name'))
      const rewriting = reporting(search.rewriting(source.label, protector.openDocument()), report)
      for await (const _ of rewriteSource(source, { ...rewriting, warn: reporter.warn })) await reporter.drained()
      summary.scanned++
    } catch (error) {
      summary.refused.push(refusal(input, error, reporter))
    }
  }
  return summary
}

type Report = (edits: TextEdit[], placeAt: (start: number) => string, offset?: number) => void

function reporting({ rewrite, openStream, sections, printedWords }: Rewriting, report: Report): Rewriting {
  function reportPiece(text: string, { place, line }: TextContext, edits: TextEdit[]): TextEdit[] {
    const lines = line === undefined ? undefined : new LineCounter(line).begin(text)
    report(edits, (start) => (lines ? place.replace(/line \d+$/, lines.placeAt(start)) : place))
    return []
  }

  return {
    readOnly: true,
    printedWords,
    sections,
    rewrite: (text, context) => andThen(rewrite(text, context), (edits) => reportPiece(text, context, edits)),
    openStream:
      openStream &&
      (() => {
        const [stream, lines] = [openStream(), new LineCounter()]
        let offset = 0
        const scan = ({ text, edits }: EditedText): EditedText => {
          lines.begin(text)
          report(edits, (start) => lines.placeAt(start), offset)
          offset += text.length
          return { text, edits: [] }
        }
        return { push: (chunk) => andThen(stream.push(chunk), scan), end: () => andThen(stream.end(), scan) }
      }),
  }
}
