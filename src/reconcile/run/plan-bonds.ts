import type { PersonRecord } from '../../person/record.ts'
import { ConsentGate } from '../consent/gate.ts'
import { DisjointSets } from '../match/disjoint-sets.ts'
import { groupPeople } from '../match/group-people.ts'
import type { MatchSettings } from '../match/result.ts'
import { type BondChanges, loadBonds, withBonds } from '../workspace/identity/bonds.ts'
import { showsAnotherPerson } from '../workspace/identity/resemblance.ts'
import { connectedRecords, type KeyPair, loadLinks, ordered } from '../workspace/links.ts'
import { loadMatched } from '../workspace/records.ts'
import { inForce, rulings, verdictsOn } from '../workspace/verdicts.ts'
import type { RecordKey } from '../workspace/views.ts'
import type { Workspace } from '../workspace/workspace.ts'
import { refuseIfTooMany } from './capacity.ts'
import type { SourceUpdate } from './plan-update.ts'

/**
 * The merges that must outlast this run. An edit or a deleted column keeps a record's merges, unless it shows another
 * person. A column that is read anew, or a record that leaves, may rightly part a person, but never from
 * their refusal.
 */
export function planBonds(
  workspace: Workspace,
  updates: readonly SourceUpdate[],
  leaving: readonly RecordKey[],
  settings: MatchSettings,
): BondChanges {
  const changed = new Map<RecordKey, { record: PersonRecord; isEdited: boolean }>()
  const freed: RecordKey[] = []
  for (const { known, previous, positions, inputTable } of updates) {
    const isInFile = (old: number): boolean => inputTable.table.headers[positions[old]] !== undefined
    const losesField = previous?.mapping.columns.some(({ column }) => !isInFile(column)) ?? false
    const differing = known.filter(({ hasSameFacts }) => !hasSameFacts)
    refuseIfTooMany(differing.length, 0, 'regroup')
    for (const { key, record, earlier, isEdited } of differing) {
      if (!earlier) continue
      if (showsAnotherPerson(earlier.record, record)) freed.push(key)
      else if (earlier.present) changed.set(key, { record, isEdited: isEdited || losesField })
    }
  }
  if (changed.size + leaving.length === 0) return { added: [], freed }

  const keys = connectedRecords(workspace, [...changed.keys(), ...leaving])
  refuseIfTooMany(keys.length, 0, 'regroup')
  const positions = new Map(keys.map((key, at) => [key, at]))
  const { records, person } = loadMatched(workspace, keys)
  const bonds = loadBonds(workspace, keys)
  // Without approvals, so that undoing one still parts its records.
  const { apart } = inForce(rulings(verdictsOn(workspace, keys), 1), (key) => positions.get(key))
  const verdicts = withBonds({ together: [], apart }, bonds, (key) => positions.get(key))
  const isFreed = new Set(freed)
  const merges = groupPeople(records, loadLinks(workspace, positions), verdicts, settings).merges.filter(
    ([a, b]) => person[a] === person[b] && !isFreed.has(keys[a]) && !isFreed.has(keys[b]),
  )
  const refusing = new ConsentGate(workspace).withAnyRefusal([...new Set(merges.map(([a]) => person[a]))])
  const bonded = new Set(bonds.map(([a]) => person[positions.get(a) as number]))
  const isLeaving = new Set(leaving)
  const now = (at: number): PersonRecord => changed.get(keys[at])?.record ?? records[at]

  const added: KeyPair[] = []
  const bridged = new DisjointSets<undefined>(keys.length, nothing, nothing)
  const ends = new Set<number>()
  for (const [a, b] of merges) {
    if (showsAnotherPerson(now(a), now(b)) && !showsAnotherPerson(records[a], records[b])) {
      freed.push(...[keys[a], keys[b]].filter((key) => changed.has(key)))
    } else if (isLeaving.has(keys[a]) || isLeaving.has(keys[b])) {
      if (!refusing.has(person[a]) && !bonded.has(person[a])) continue
      bridged.unite(a, b)
      for (const at of [a, b]) if (!isLeaving.has(keys[at])) ends.add(at)
    } else {
      const changes = [a, b].flatMap((at) => changed.get(keys[at]) ?? [])
      if (changes.some(({ isEdited }) => isEdited || refusing.has(person[a]))) added.push(ordered(keys[a], keys[b]))
    }
  }
  const firstEnds = new Map<number, number>()
  for (const at of ends) {
    const first = firstEnds.get(bridged.find(at))
    if (first === undefined) firstEnds.set(bridged.find(at), at)
    else if (!showsAnotherPerson(now(first), now(at))) added.push(ordered(keys[first], keys[at]))
  }
  return { added, freed }
}

const nothing = (): undefined => undefined
