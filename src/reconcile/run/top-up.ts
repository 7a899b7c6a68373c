import type { MatchModel } from '../match/model.ts'
import { findNeighbours, linkNewcomers, lookupKeysOf } from '../match/newcomers.ts'
import type { MatchCounts, MatchSettings } from '../match/result.ts'
import { addLinks, linkAt } from '../workspace/link-blocks.ts'
import { lastRun, matcherVersion, type Run, reviewersNeeded, type StoredRules } from '../workspace/meta.ts'
import { loadMatched } from '../workspace/records.ts'
import { regroup } from '../workspace/regroup.ts'
import type { RecordKey } from '../workspace/views.ts'
import type { Workspace } from '../workspace/workspace.ts'
import { loadLookupKeys, saveLookupKeys } from './lookup-keys.ts'
import type { RunPlan } from './plan-run.ts'
import type { PlannedRow, RecordPlace } from './planned-rows.ts'
import { countChanges, saveRun } from './save-run.ts'
import { storeRows } from './store-rows.ts'

/** Beyond this share of the records that it was fitted to, the model is fitted again. */
const MOST_ADDED = 0.05

const UNPLACED: RecordPlace = [0, 0]

/** Whether a run only adds a few records, which the stored model can match as a whole run would. */
export function canTopUp(workspace: Workspace, plan: RunPlan, rules: StoredRules, settings: MatchSettings): boolean {
  const last = workspace.get('run')
  if (!last?.topUps || last.matcher !== matcherVersion() || last.topUps.edits !== plan.editsSeen) return false
  // That assumption is checked against all the records.
  if (settings.assume.includes('distinct-addresses')) return false
  if (JSON.stringify(settings) !== JSON.stringify(last.settings)) return false
  if (rules.secondReviewer !== reviewersNeeded(workspace) > 1) return false
  if (plan.removal.sources.length + plan.removal.records.length > 0) return false

  const saysTheSame = ({ earlier, former, hasSameFacts }: PlannedRow): boolean =>
    !former && earlier?.present === true && hasSameFacts
  const onlyAdds = plan.updates.every(({ departed, known }) => departed.length === 0 && known.every(saysTheSame))
  const added = plan.updates.reduce((sum, update) => sum + update.added.length, last.topUps.added)
  return onlyAdds && added <= last.topUps.fittedTo * MOST_ADDED
}

/** Links the new records to those that share a key with them, and reads no others. Call it inside `workspace.change`. */
export function storeTopUp(workspace: Workspace, plan: RunPlan, rules: StoredRules, warnings: Run['warnings']): void {
  const { settings, pairs, topUps } = lastRun(workspace)
  const fresh = plan.updates.flatMap(({ added }) => [...added])
  const [keys, records] = [fresh.map(({ key }) => key), fresh.map(({ record }) => record)]
  const lookups = lookupKeysOf(records)
  const neighbours = findNeighbours(loadLookupKeys(workspace), lookups)
  const compared = records.concat(loadMatched(workspace, neighbours).records)
  const { links, counts } = linkNewcomers(compared, keys.length, workspace.get('model') as MatchModel, settings)

  const placeOf = (key: RecordKey): RecordPlace =>
    workspace.db.rows<RecordPlace>('SELECT person, home FROM records WHERE key = ?', key)[0] ?? UNPLACED
  const rowCounts = plan.updates.map((update) => storeRows(workspace, update, placeOf))
  saveLookupKeys(workspace, keys, lookups)
  const comparedKeys = keys.concat(neighbours)
  addLinks(
    workspace.db,
    Array.from(links.left, (_, at) => linkAt(comparedKeys, links, at)),
  )
  const { before, after } = regroup(workspace, keys)

  saveRun(workspace, plan, rules, {
    settings,
    pairs: sumOf(pairs, counts),
    changes: countChanges(rowCounts, before, after),
    topUps: topUps && { ...topUps, added: topUps.added + keys.length },
    warnings,
  })
}

function sumOf(one: MatchCounts, other: MatchCounts): MatchCounts {
  return {
    blocked: one.blocked + other.blocked,
    scored: one.scored + other.scored,
    kept: one.kept + other.kept,
    histogram: one.histogram.map((count, step) => count + other.histogram[step]),
  }
}
