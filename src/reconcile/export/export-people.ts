import { existsSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { KithwiseError } from '../../error.ts'
import { readTable } from '../../formats/table/read-table.ts'
import type { Notice } from '../../text/notice.ts'
import { ConsentGate } from '../consent/gate.ts'
import { allows } from '../consent/packs.ts'
import { ContactRules } from '../crm/contact-rules.ts'
import { ownSystemSources } from '../crm/crm-ids.ts'
import { CRMS } from '../crm/crms.ts'
import { ImportFiles } from '../crm/import-files.ts'
import { knownSettings } from '../crm/live/connection.ts'
import type { Progress } from '../match/result.ts'
import { noteExports } from '../outputs/exported-files.ts'
import { EXPORTS_FOLDER, IDENTIFYING_OUTPUTS } from '../outputs/names.ts'
import { exportOutputs } from '../outputs/write-outputs.ts'
import { keepFormerRefusals } from '../run/keep-refusals.ts'
import { chainHead, publishJournal, recordEvent } from '../workspace/journal.ts'
import { withLock } from '../workspace/lock.ts'
import { lastRun, policyIn } from '../workspace/meta.ts'
import { loadSourceList } from '../workspace/sources.ts'
import type { Workspace } from '../workspace/workspace.ts'
import { noteLastExport, REMOVED_LIST } from './barred.ts'
import { buildFiles } from './build-files.ts'
import { ChosenSources, type SourceRequest, type SourceShare } from './choose-sources.ts'
import { ExportHistory } from './history.ts'
import { type Layout, type NamedFile, plainLayout } from './layouts.ts'
import * as notices from './notices.ts'
import { publishFiles, refuseReplacingInputs } from './publish.ts'

export type ExportFormat = 'csv' | 'xlsx' | 'parquet' | 'civicrm' | 'salesforce'

export interface ExportRequest extends SourceRequest {
  /** Else the recipe's, else CSV. */
  format?: ExportFormat
  /** Only the people who are new or changed since the last export in this format. */
  changes?: boolean
  /** The names of the sources that came out of the user's own system. */
  crmSources?: readonly string[]
  /** Carries the folder's list of people no longer exported over, for a user who may not have saved it yet. */
  keepsRemovals?: boolean
  /** Else the workspace's own folder of exports. */
  to?: string
}

export interface ExportSummary {
  format: ExportFormat
  folder: string
  /** `workspace` files are those that an encrypted workspace does not keep. */
  files: { kind: NamedFile['kind'] | 'workspace'; path: string; rows?: number }[]
  people: number
  unchanged: number
  withheld: number
  /** Pairs that still wait for a reviewer. */
  queued: number
  sources: readonly SourceShare[]
  warnings: Notice[]
}

/** Writes the people who pass the consent gate, for the user's own system. */
export async function exportPeople(
  workspace: Workspace,
  request: ExportRequest = {},
  onProgress?: Progress,
): Promise<ExportSummary> {
  const format = request.format ?? (workspace.get('preferences')?.output?.format as ExportFormat | undefined) ?? 'csv'
  const folder = request.to ?? join(workspace.folder, EXPORTS_FOLDER)
  if (resolve(folder) === resolve(workspace.folder)) {
    throw new KithwiseError('usage', notices.exportIntoWorkspace({ folder: join(folder, EXPORTS_FOLDER) }))
  }
  // Holding back runs and deletions, so that nobody is forgotten between being read and being written.
  return withLock(workspace.folder, 'run', async () => {
    lastRun(workspace)
    keepFormerRefusals(workspace)
    if (workspace.encrypted)
      await refuseReplacingInputs(
        IDENTIFYING_OUTPUTS.map((name) => join(folder, name)),
        loadSourceList(workspace),
      )
    const summary = await withLock(workspace.folder, 'files', () =>
      writeExport(workspace, { ...request, format, to: folder }, onProgress),
    )
    // Those files hold everyone.
    const isEverything = summary.sources.every(({ role }) => role === 'adds people')
    const unkept = workspace.encrypted && isEverything ? await exportOutputs(workspace, folder) : []
    return { ...summary, files: [...summary.files, ...unkept.map((path) => ({ kind: 'workspace' as const, path }))] }
  })
}

type Settled = ExportRequest & { format: ExportFormat; to: string }

async function writeExport(workspace: Workspace, request: Settled, onProgress?: Progress): Promise<ExportSummary> {
  const { format, to: folder, changes = false } = request
  const { reader } = workspace
  const earlierList = join(folder, REMOVED_LIST)
  const removedEarlier =
    request.keepsRemovals && !changes && existsSync(earlierList) ? (await readTable(earlierList)).rows : []
  const { gate, layout, history, chosen, queued, files, unlisted, ...counts } = await reader.db.readSlowly(async () => {
    const gate = new ConsentGate(reader, format)
    const chosen = new ChosenSources(reader, format, request, format in CRMS)
    const history = new ExportHistory(reader, format)
    const job = {
      gate,
      chosen,
      layout: await layoutOf(reader, gate, chosen, history, request),
      history,
    }
    const queued = reader.db.count('SELECT count(*) FROM queue')
    return {
      ...job,
      queued,
      ...(await buildFiles(reader, { ...job, changesOnly: changes, removedEarlier }, onProgress)),
    }
  })

  // Changes get the number of their audit entry, so that a later export cannot replace some that were not imported yet.
  const suffix = changes ? `_changes_${chainHead(workspace).entries + 1}` : ''
  const placed = files.map((named) => ({
    ...named,
    path: join(folder, named.kind === 'id-map' ? named.name : named.name.replace('.', `${suffix}.`)),
  }))
  const isWorthWriting = ({ file, isOptional }: NamedFile): boolean => file.rows > 0 || !isOptional
  const written = placed.filter(isWorthWriting)
  await refuseReplacingInputs(
    placed.map(({ path }) => path),
    gate.sources,
  )
  noteExports(
    workspace,
    written.map(({ path }) => path),
  )
  await publishFiles(
    written,
    placed.filter((named) => !isWorthWriting(named)).map(({ path }) => path),
  )
  workspace.db.write(() => {
    history.save(workspace)
    chosen.remember(workspace)
    noteLastExport(workspace)
    recordEvent(workspace, {
      kind: 'export',
      format,
      changesOnly: changes,
      ...counts,
      queued,
      sources: chosen.sourceIds,
    })
  })
  publishJournal(workspace)

  const warnings = [
    ...chosen.warnings,
    ...remarks(workspace, {
      ...counts,
      queued,
      firstChanges: changes && history.isFirst,
      gone: written.find(({ kind }) => kind === 'removed')?.path,
    }),
    ...(unlisted > 0 ? [notices.withheldSinceExport({ people: unlisted })] : []),
    ...(counts.people + counts.withheld + counts.unchanged > 0 ||
    written.some(({ kind, file }) => kind === 'changes' && file.rows > 0)
      ? layout.warnings()
      : []),
  ]
  return {
    format,
    folder,
    files: written.map(({ kind, path, file }) => ({ kind, path, rows: file.rows })),
    ...counts,
    queued,
    sources: chosen.shares,
    warnings,
  }
}

async function layoutOf(
  workspace: Workspace,
  gate: ConsentGate,
  chosen: ChosenSources,
  { batches, shown }: ExportHistory,
  { format, crmSources }: Settled,
): Promise<Layout> {
  const own = ownSystemSources(gate.sources, crmSources)
  const { title, files } = CRMS[format] ?? {}
  if (!files) return plainLayout(format === 'xlsx' || format === 'parquet' ? format : 'csv', gate, own, chosen)
  const { output } = workspace.get('preferences') ?? {}
  const isForThisCrm = output?.format === undefined || output.format === format || !(output.format in CRMS)
  return new ImportFiles(files, gate, new ContactRules(workspace, gate, format), {
    title,
    own,
    batches,
    shown,
    isTold: (crmSources ?? []).length > 0,
    externalIdHeader: (isForThisCrm && output?.externalIdField) || files.externalIdHeader,
    optOutFields: isForThisCrm ? output?.optOutFields : undefined,
    site: knownSettings(workspace, format).findLast(({ endpoint }) => endpoint)?.endpoint,
    workspaceId: workspace.get('id') ?? '',
  })
}

interface Outcome extends Pick<ExportSummary, 'people' | 'unchanged' | 'withheld' | 'queued'> {
  firstChanges: boolean
  gone?: string
}

function remarks(workspace: Workspace, { people, unchanged, withheld, queued, firstChanges, gone }: Outcome): Notice[] {
  const policy = policyIn(workspace)
  return [
    queued > 0 && notices.queueNotEmpty({ pairs: queued }),
    withheld > 0 && people + unchanged === 0 && notices.everyoneWithheld({}),
    firstChanges && notices.firstExport({}),
    gone !== undefined && notices.noLongerExported({ path: gone }),
    !allows(policy, 'row-level-release') && notices.ownSystemOnly({ pack: policy.pack }),
  ].filter((remark) => remark !== false)
}
