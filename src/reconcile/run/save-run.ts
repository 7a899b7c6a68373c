import { describeColumns } from '../reports/overview/overview.ts'
import type { Membership, PersonNumbering } from '../workspace/identity/person-ids.ts'
import { matcherVersion, type Run, type StoredRules } from '../workspace/meta.ts'
import { saveSource } from '../workspace/sources.ts'
import { markAllStale } from '../workspace/stale.ts'
import type { Changes } from '../workspace/summary.ts'
import type { Workspace } from '../workspace/workspace.ts'
import type { RunPlan } from './plan-run.ts'
import { withQualityOfStoredRows } from './recount-quality.ts'
import type { RowCounts } from './store-rows.ts'

/** The last step of any run: its sources, its rules and its summary. */
export function saveRun(
  workspace: Workspace,
  plan: RunPlan,
  rules: StoredRules,
  details: Omit<Run, 'at' | 'matcher' | 'sources'>,
): void {
  if (plan.updates.some(changesLayout)) markAllStale(workspace)
  for (const source of plan.unchanged) saveSource(workspace, source)
  for (const { source, keptOut } of plan.updates)
    saveSource(workspace, source.kept || keptOut.length > 0 ? withQualityOfStoredRows(workspace, source) : source)
  workspace.set('run', {
    at: plan.at,
    matcher: matcherVersion(),
    keepsRefusals: true,
    sources: statusOfSources(workspace, plan),
    ...details,
    changes: details.changes && { ...details.changes, columnsChanged: countChangedColumns(plan) || undefined },
  })
  workspace.set('rules', rules)
  workspace.set('nextSource', plan.nextSource)
  workspace.set('nextRecord', plan.nextRecord)
}

function countChangedColumns({ updates }: RunPlan): number {
  const changed = updates.flatMap(({ previous, source }) => {
    const [before, now] = [previous ?? source, source].map((one) =>
      describeColumns(one).map((use) => JSON.stringify(use)),
    )
    const [lost, gained] = [before.filter((use) => !now.includes(use)), now.filter((use) => !before.includes(use))]
    // A column that is renamed, or read anew, is in both.
    return lost.length > gained.length ? lost : gained
  })
  return changed.length
}

function changesLayout({ previous, source }: RunPlan['updates'][number]): boolean {
  const layout = ({ name, headers, mapping, dateOrder, consent }: typeof source): string =>
    JSON.stringify([name, headers, mapping, dateOrder, consent])
  return previous !== undefined && layout(previous) !== layout(source)
}

function statusOfSources(workspace: Workspace, { updates, unchanged, untouched, removal }: RunPlan): Run['sources'] {
  const statuses: Run['sources'] = {}
  // A deletion reads no file, so what the last run said of those that stay still holds.
  const earlier = removal.sources.length + removal.records.length > 0 ? workspace.get('run')?.sources : undefined
  for (const { id } of untouched) if (earlier?.[id]) statuses[id] = earlier[id]
  for (const { id } of unchanged) statuses[id] = { status: 'unchanged' }
  for (const { source, previous } of updates) {
    const renamedFrom = previous?.name === source.name ? undefined : previous?.name
    statuses[source.id] = { status: previous ? 'changed' : 'new', renamedFrom }
  }
  return statuses
}

/** All but the removals. */
export function countChanges(counts: readonly RowCounts[], before: Membership, after: PersonNumbering): Changes {
  const wereInUse = new Set(after.folded.size > 0 ? Array.from(before.person) : [])
  return {
    recordsAdded: counts.reduce((sum, { added }) => sum + added, 0),
    recordsEdited: counts.reduce((sum, { edited }) => sum + edited, 0),
    recordsRemoved: 0,
    peopleAdded: after.added,
    peopleMerged: [...after.folded.keys()].filter((id) => wereInUse.has(id)).length,
    peopleSplit: after.splitFrom.size,
    peopleRemoved: 0,
  }
}
