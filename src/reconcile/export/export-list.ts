import { join, resolve } from 'node:path'
import { KithwiseError } from '../../error.ts'
import type { WrittenTable } from '../../formats/table/table-files.ts'
import type { Notice } from '../../text/notice.ts'
import { ConsentGate } from '../consent/gate.ts'
import { allows, type PackRules, permit } from '../consent/packs.ts'
import { givingFiles, type SourceAccount } from '../giving/giving-files.ts'
import { currentHouseholds, type HouseholdIds } from '../households/households.ts'
import { letterFiles, type NoLetter } from '../households/letters.ts'
import { findExports, noteExports } from '../outputs/exported-files.ts'
import { EXPORTS_FOLDER } from '../outputs/names.ts'
import { type Period, readPeriod } from '../reports/period.ts'
import { keepFormerRefusals } from '../run/keep-refusals.ts'
import { publishJournal, recordEvent } from '../workspace/journal.ts'
import { withLock } from '../workspace/lock.ts'
import { lastRun, policyIn } from '../workspace/meta.ts'
import type { Workspace } from '../workspace/workspace.ts'
import { noteLastExport } from './barred.ts'
import { ChosenSources, type SourceRequest, type SourceShare } from './choose-sources.ts'
import * as notices from './notices.ts'
import { publishFiles, refuseReplacingInputs } from './publish.ts'
import { taggedFiles } from './tagged.ts'

/* The exports that are finished work, and no import for another system. */

const BUILDERS = { tagged: taggedFiles, giving: givingFiles, households: letterFiles }

export type ListFormat = keyof typeof BUILDERS

/** The period is that of the gifts. */
export interface ListRequest extends SourceRequest, Period {
  format: ListFormat
  /** Else the workspace's own folder of exports. */
  to?: string
}

export interface ListJob {
  workspace: Workspace
  gate: ConsentGate
  chosen: ChosenSources
  policy: PackRules
  /** Undefined where the pack forbids them. */
  households: HouseholdIds | undefined
  request: ListRequest
}

export type ListFileKind = 'tagged' | 'giving' | 'household-giving' | 'accounts' | 'problems' | 'households'

interface ListFigures {
  people: number
  withheld: number
  /** Of `households`: the other people who are on no envelope. */
  leftOut?: Partial<Record<NoLetter, number>>
  /** Of `giving`. */
  accounts?: SourceAccount[]
  warnings: Notice[]
}

export interface BuiltList extends ListFigures {
  /** One without content is no part of this export, and is removed if an earlier one left it. */
  files: { kind: ListFileKind; name: string; file: WrittenTable | undefined }[]
}

export interface ListSummary extends ListFigures, Period {
  format: ListFormat
  folder: string
  files: { kind: ListFileKind; path: string; rows: number }[]
  /** Pairs that still wait for a reviewer. */
  queued: number
  sources: readonly SourceShare[]
}

export async function exportList(workspace: Workspace, wanted: ListRequest): Promise<ListSummary> {
  const period = readPeriod(wanted)
  const { format, to: folder = join(workspace.folder, EXPORTS_FOLDER) } = wanted
  if (resolve(folder) === resolve(workspace.folder))
    throw new KithwiseError('usage', notices.exportIntoWorkspace({ folder: join(folder, EXPORTS_FOLDER) }))

  // Holding back runs and deletions, so that nobody is forgotten between being read and being written.
  return withLock(workspace.folder, 'run', async () => {
    lastRun(workspace)
    const policy = policyIn(workspace)
    if (format === 'households') permit(policy, 'households')
    keepFormerRefusals(workspace)
    const chosen = new ChosenSources(workspace, format, wanted)
    const { gate, files, queued, ...figures } = buildList(workspace, chosen, policy, { ...wanted, ...period })

    const placed = files.map(({ name, ...file }) => ({ ...file, path: join(folder, name) }))
    const written = placed.flatMap(({ file, ...place }) => (file ? [{ ...place, file }] : []))
    // In a folder of the user's, a table's name may be that of a file of theirs.
    const ours = findExports(workspace).map((path) => resolve(path))
    const obsolete = placed.filter(
      ({ kind, file, path }) => !file && (kind !== 'tagged' || ours.includes(resolve(path))),
    )
    await refuseReplacingInputs(
      [...written, ...obsolete].map(({ path }) => path),
      gate.sources,
    )
    await withLock(workspace.folder, 'files', async () => {
      noteExports(
        workspace,
        written.map(({ path }) => path),
      )
      await publishFiles(
        written,
        obsolete.map(({ path }) => path),
      )
      workspace.db.write(() => {
        const { people, withheld } = figures
        chosen.remember(workspace)
        noteLastExport(workspace)
        recordEvent(workspace, {
          kind: 'export',
          format,
          people,
          withheld,
          queued,
          ...period,
          sources: chosen.sourceIds,
        })
      })
      publishJournal(workspace)
    })

    const hasOtherReasons = Object.keys(figures.leftOut ?? {}).length > 0
    const remarks = [
      queued > 0 && notices.queueNotEmpty({ pairs: queued }),
      figures.withheld > 0 && figures.people === 0 && !hasOtherReasons && notices.everyoneWithheld({}),
      !allows(policy, 'row-level-release') && notices.ownSystemOnly({ pack: policy.pack }),
    ].filter((remark) => remark !== false)
    return {
      format,
      folder,
      files: written.map(({ kind, path, file }) => ({ kind, path, rows: file.rows })),
      ...period,
      ...figures,
      queued,
      sources: chosen.shares,
      warnings: [...chosen.warnings, ...figures.warnings, ...remarks],
    }
  })
}

function buildList(
  workspace: Workspace,
  chosen: ChosenSources,
  policy: PackRules,
  request: ListRequest,
): BuiltList & { gate: ConsentGate; queued: number } {
  const households = allows(policy, 'households') ? currentHouseholds(workspace) : undefined
  const built = workspace.db.read(() => {
    // A reviewer's verdict came between, and may have made new people.
    if (households && workspace.get('households')?.revision !== workspace.revision) return undefined
    const gate = new ConsentGate(workspace)
    const queued = workspace.db.count('SELECT count(*) FROM queue')
    return { gate, queued, ...BUILDERS[request.format]({ workspace, gate, chosen, policy, households, request }) }
  })
  return built ?? buildList(workspace, chosen, policy, request)
}
