import { createHash } from 'node:crypto'
import { basename, parse, resolve } from 'node:path'
import { NO_ROWS } from '../../formats/table/reader.ts'
import type { Notice } from '../../text/notice.ts'
import type { Intake } from '../extract/intake.ts'
import type { Progress } from '../match/result.ts'
import type { LoadedSource } from '../sources/load-sources.ts'
import type { PlannedFile } from '../sources/plan-files.ts'
import { DOCUMENTS } from '../workspace/sources.ts'
import { LanguageModel, type ModelSettings } from './language-model.ts'
import { aboutLanguageModel, doubtfulRecords } from './notices.ts'
import { readIntake, unreadNotice } from './read-intake.ts'

export interface DocumentOptions {
  model?: ModelSettings
  onProgress?: Progress
}

/** The documents of a folder make one source. A document that was named or uploaded is a source by itself. */
export async function loadDocuments(
  files: readonly PlannedFile[],
  options: DocumentOptions,
): Promise<{ sources: LoadedSource[]; warnings: Notice[] }> {
  const model = options.model && (await LanguageModel.open(options.model))
  const groups = new Map<string | PlannedFile, PlannedFile[]>()
  for (const file of files) groups.set(file.folder ?? file, [...(groups.get(file.folder ?? file) ?? []), file])

  const sources: LoadedSource[] = []
  const warnings: Notice[] = []
  let done = 0
  const onDocument = (): void => options.onProgress?.('Reading documents', ++done, files.length)
  for (const group of groups.values()) {
    const [{ folder, path }] = group
    const intake = await readIntake(folder ?? path, group, { folder, model, onDocument })
    if (intake.table.rows.length > 0) sources.push(sourceOf(group[0], intake))
    else warnings.push(...intake.unread.map(unreadNotice))
  }
  return {
    sources,
    warnings: [...warnings, ...(model?.warnings() ?? []).map((remark) => aboutLanguageModel({ remark }))],
  }
}

function sourceOf({ folder, path, bytes, existing, settings }: PlannedFile, intake: Intake): LoadedSource {
  const { table, doubtful, evidence, mapping, consentColumn, remarksColumn, unread } = intake
  const stem = settings.name ?? (folder === undefined ? parse(path).name : basename(resolve(folder)))
  const status = table.rows.some((cells) => cells[consentColumn]) ? [consentColumn] : []
  const notes = remarksColumn === undefined ? undefined : [remarksColumn]
  const doubted = doubtful.filter(Boolean).length
  return {
    stem,
    name: stem,
    fileStem: stem,
    type: DOCUMENTS,
    path: bytes ? undefined : (folder ?? path),
    existing,
    // Of what was read, since OCR or a model can change that while the files stay the same.
    digest: createHash('sha256')
      .update(JSON.stringify([table.rows, doubtful]))
      .digest('hex'),
    table,
    mapping: { ...mapping, ...(settings.date_order && { dateOrder: settings.date_order }) },
    mappedByHand: false,
    consent: status.length > 0 || notes ? { status, veto: [], optOut: [], ...(notes && { notes }) } : undefined,
    rows: { ...NO_ROWS, read: table.rows.length },
    warnings: [
      ...unread.map(unreadNotice),
      ...(doubted > 0 ? [doubtfulRecords({ file: table.label, doubted, records: table.rows.length })] : []),
    ],
    doubtful,
    evidence,
  }
}
