import { groupPeople } from '../match/group-people.ts'
import type { MatchResult } from '../match/match-people.ts'
import type { MatchSettings, Verdicts } from '../match/result.ts'
import { bondsAfter, saveBonds, withBonds, withoutBrokenBonds } from '../workspace/identity/bonds.ts'
import { retiredIds, reviveIds, saveLineage, saveRemovedPeople } from '../workspace/identity/lineage.ts'
import { numberPeople, type PersonNumbering } from '../workspace/identity/person-ids.ts'
import { replaceLinks } from '../workspace/link-blocks.ts'
import { replaceOpenPairs } from '../workspace/links.ts'
import type { Run, StoredRules } from '../workspace/meta.ts'
import { HeldReader, holdRecords, type PackedRecords } from '../workspace/packed-records.ts'
import { scanRecords } from '../workspace/records.ts'
import { markStale } from '../workspace/stale.ts'
import { allVerdicts, handOverVerdicts, inForce, rulings } from '../workspace/verdicts.ts'
import type { RecordKey } from '../workspace/views.ts'
import type { Workspace } from '../workspace/workspace.ts'
import type { GatheredRecords } from './gather-records.ts'
import { clearLookupKeys, saveLookupKeys } from './lookup-keys.ts'
import { movedRecords } from './moved-records.ts'
import type { RunPlan } from './plan-run.ts'
import type { RecordPlace } from './planned-rows.ts'
import { countChanges, saveRun } from './save-run.ts'
import { retireRecords, storeRemoval, storeRows } from './store-rows.ts'

export interface FinishedRun {
  plan: RunPlan
  gathered: GatheredRecords
  rules: StoredRules
  settings: MatchSettings
  /** The verdicts that the matcher was given. */
  verdicts: Verdicts
  result: Omit<MatchResult, 'lookupKeys'>
  warnings: Run['warnings']
  /** Only where there are so many records that later runs may be top-ups. */
  lookupKeys: Int32Array | undefined
}

/** Reviewers' verdicts, alone and with the bonds that the plan leaves. */
export function verdictsFor(
  workspace: Workspace,
  { plan, gathered: { positions }, rules }: Pick<FinishedRun, 'plan' | 'gathered' | 'rules'>,
): { reviewed: Verdicts; verdicts: Verdicts } {
  const positionOf = (key: RecordKey): number | undefined => (positions[key] >= 0 ? positions[key] : undefined)
  const reviewed = inForce(rulings(allVerdicts(workspace), rules.secondReviewer ? 2 : 1), positionOf)
  return { reviewed, verdicts: withBonds(reviewed, bondsAfter(workspace, plan.bonds), positionOf) }
}

/** Stores a whole run, touching only the records that it changed. Call it inside `workspace.change`. */
export function storeRun(workspace: Workspace, finished: FinishedRun): void {
  const { plan, gathered, rules, settings, result, lookupKeys } = finished
  const before = loadMembership(workspace, gathered)
  followMoves(workspace, finished, before)
  handOverVerdicts(workspace, before.successors)
  // Reviewers go on deciding while the matcher runs.
  const { reviewed, verdicts } = verdictsFor(workspace, finished)
  const isCurrent = JSON.stringify(verdicts) === JSON.stringify(finished.verdicts)
  const grouping = isCurrent ? result : groupPeople(gathered.records, result.links, verdicts, settings)
  const absent = new Set(before.vanished)
  const revived = giveBackIds(workspace, plan, gathered, before)
  const after = numberPeople(grouping.personOf, before, workspace.get('nextPerson') ?? 1)

  // Whether a person is withheld can depend on whom they are queued against.
  markStale(workspace, queuedPeople(workspace))
  saveBonds(workspace, plan.bonds)
  storeRemoval(workspace, plan.removal)
  retireRecords(
    workspace,
    plan.updates.flatMap(({ departed }) => departed),
    plan.at,
  )
  const placeOf = (key: RecordKey): RecordPlace => [
    after.person[gathered.positions[key]],
    after.home[gathered.positions[key]],
  ]
  const newRecords = plan.updates.reduce((sum, { added }) => sum + added.length, 0)
  const areAllNew = newRecords === gathered.keys.length && before.leaving === 0
  const parts: PackedRecords[] = []
  const onPacked = areAllNew ? (part: PackedRecords) => parts.push(part) : undefined
  const counts = plan.updates.map((update) => storeRows(workspace, update, placeOf, onPacked))
  storeMoves(workspace, gathered.keys, before, after)
  reviveIds(workspace, revived)
  saveLineage(workspace, after)
  saveRemovedPeople(workspace, before.vanished)
  replaceLinks(workspace.db, gathered.keys, result.links)
  const queue = replaceOpenPairs(workspace, gathered.keys, withoutBrokenBonds(grouping, reviewed), 'all')
  markStale(workspace, [...before.lostRecords, ...(areAllNew ? [] : queuedPeople(workspace))])

  clearLookupKeys(workspace)
  if (lookupKeys) saveLookupKeys(workspace, gathered.keys, lookupKeys)
  workspace.set('model', result.model)
  const removed = {
    recordsRemoved: before.leaving,
    peopleRemoved: before.vanished.length,
    peopleReturned: revived.filter((id) => !after.folded.has(id) && !absent.has(id)).length,
  }
  saveRun(workspace, plan, rules, {
    settings,
    pairs: result.counts,
    changes: workspace.get('run') && { ...countChanges(counts, before, after), ...removed },
    topUps: lookupKeys && { fittedTo: gathered.keys.length, added: 0, edits: plan.editsSeen },
    warnings: finished.warnings,
  })
  if (areAllNew) workspace.hold({ reader: new HeldReader(holdRecords(parts, after.nextPerson)), queue })
}

interface Before {
  person: Int32Array
  home: Int32Array
  leaving: number
  /** People who lose a record, and those of them who lose all. */
  lostRecords: number[]
  vanished: number[]
  successors: Map<RecordKey, RecordKey>
}

function loadMembership(workspace: Workspace, { keys, positions }: GatheredRecords): Before {
  const [person, home] = [new Int32Array(keys.length), new Int32Array(keys.length)]
  const firstStaying = new Int32Array(workspace.get('nextPerson') ?? 1)
  const leaving = new Map<RecordKey, number>()
  scanRecords<[RecordKey, number, number]>(
    workspace,
    'key, person, home',
    'person IS NOT NULL',
    ([key, id, homeId]) => {
      const at = positions[key]
      if (at < 0) {
        leaving.set(key, id)
      } else {
        person[at] = id
        home[at] = homeId
        firstStaying[id] ||= key
      }
    },
  )
  const successors = new Map<RecordKey, RecordKey>()
  for (const [key, id] of leaving) if (firstStaying[id]) successors.set(key, firstStaying[id])
  const lostRecords = [...new Set(leaving.values())]
  return {
    person,
    home,
    successors,
    lostRecords,
    leaving: leaving.size,
    vanished: lostRecords.filter((id) => !firstStaying[id]),
  }
}

/** A person whose records only move to another file keeps their id and their verdicts. */
function followMoves(workspace: Workspace, { plan, gathered: { positions } }: FinishedRun, before: Before): void {
  const staying = new Set<number>()
  for (const { from, to, person, home } of movedRecords(workspace, plan, new Set(before.vanished))) {
    before.person[positions[to]] = person
    before.home[positions[to]] = home
    before.successors.set(from, to)
    staying.add(person)
  }
  before.vanished = before.vanished.filter((id) => !staying.has(id))
}

/**
 * A record that comes back has its person's id again, if that fell out of use or would in this run. While the person
 * has other records, it gets their id by merging with them. Returns the ids that are back.
 */
function giveBackIds(
  workspace: Workspace,
  { updates }: RunPlan,
  { positions }: GatheredRecords,
  before: Before,
): number[] {
  const formers = updates.flatMap(({ known }) => known.flatMap(({ former }) => former ?? []))
  if (formers.length === 0) return []
  const retired = retiredIds(workspace)
  const vanished = new Set(before.vanished)
  const revived = new Set<number>()
  for (const { key, person, home } of formers) {
    if (retired.get(person) !== 'removed' && !vanished.has(person)) continue
    const at = positions[key]
    before.person[at] = person
    before.home[at] = retired.get(home) === 'merged' ? home : person
    revived.add(person).add(before.home[at])
  }
  before.vanished = before.vanished.filter((id) => !revived.has(id))
  return [...revived]
}

function storeMoves(workspace: Workspace, keys: Int32Array, before: Before, after: PersonNumbering): void {
  const touched: number[] = []
  keys.forEach((key, at) => {
    if (after.person[at] === before.person[at] && after.home[at] === before.home[at]) return
    touched.push(after.person[at])
    if (before.person[at] === 0) return
    touched.push(before.person[at])
    workspace.db.run('UPDATE records SET person = ?, home = ? WHERE key = ?', after.person[at], after.home[at], key)
  })
  markStale(workspace, touched)
}

function queuedPeople({ db }: Workspace): number[] {
  return db.column('SELECT person FROM records WHERE key IN (SELECT a FROM queue UNION SELECT b FROM queue)')
}
