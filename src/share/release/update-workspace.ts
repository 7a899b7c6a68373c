import { identifiesPeople } from '../../person/columns/describe-mapping.ts'
import type { Progress } from '../../reconcile/match/result.ts'
import { refuseOverwriting } from '../../reconcile/outputs/guard-inputs.ts'
import { refreshOutputs } from '../../reconcile/outputs/write-outputs.ts'
import { fingerprintOf } from '../../reconcile/run/identify-sources.ts'
import type { InputTable } from '../../reconcile/run/input-table.ts'
import { keepFormerRefusals } from '../../reconcile/run/keep-refusals.ts'
import { settleRules } from '../../reconcile/run/run-rules.ts'
import { withLock } from '../../reconcile/workspace/lock.ts'
import { loadSourceList } from '../../reconcile/workspace/sources.ts'
import type { Workspace } from '../../reconcile/workspace/workspace.ts'
import type { Notice } from '../../text/notice.ts'
import { hasNames } from '../table/release-table.ts'
import { refuseOlderCopies } from './refuse-older-copies.ts'
import type { ReleasePlanRequest } from './request.ts'

/**
 * The tables whose rows are records. One without names is left to its keys where it can be, since they say whose a row is
 * better than an email or an id alone could.
 */
export function tablesOfPeople(inputTables: readonly InputTable[], workspace?: Workspace): InputTable[] {
  const stored = workspace ? loadSourceList(workspace) : []
  const anyHasNames = [...stored, ...inputTables].some(({ mapping }) => hasNames(mapping))
  return inputTables.filter(
    ({ mapping, stem }) =>
      identifiesPeople(mapping) && (hasNames(mapping) || !anyHasNames || stored.some((source) => source.stem === stem)),
  )
}

/** Reconciles the tables if any is new or has changed, with the settings of the last run. Gives the warnings. */
export async function updateWorkspace(
  workspace: Workspace,
  inputTables: readonly InputTable[],
  { pack, recipe }: ReleasePlanRequest,
  onProgress?: Progress,
): Promise<(Notice | string)[]> {
  keepFormerRefusals(workspace)
  const wanted = { pack, recipe, keepSettings: true }
  const known = new Set(loadSourceList(workspace).map(({ fingerprint }) => fingerprint))
  const changed = inputTables.filter((inputTable) => !known.has(fingerprintOf(workspace, inputTable)))
  const hasSameRules = JSON.stringify(settleRules(workspace, wanted).rules) === JSON.stringify(workspace.get('rules'))
  if (changed.length === 0 && hasSameRules) return []

  const { matchAndStore } = await import('../../reconcile/run/reconcile-files.ts')
  await refuseOverwriting(
    workspace.folder,
    inputTables.flatMap(({ path }) => path ?? []),
  )
  await withLock(workspace.folder, 'run', async () =>
    matchAndStore(workspace, {
      ...settleRules(workspace, wanted),
      inputTables,
      removesNothing: true,
      checkPlan: (plan) => refuseOlderCopies(workspace, plan),
      onProgress,
    }),
  )
  await refreshOutputs(workspace, onProgress)
  return [...changed.flatMap(({ warnings }) => warnings), ...(workspace.get('run')?.warnings ?? [])]
}
