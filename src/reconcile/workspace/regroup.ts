import { decisiveLinks, groupPeople } from '../match/group-people.ts'
import type { Grouping, Pair } from '../match/result.ts'
import { loadBonds, withBonds, withoutBrokenBonds } from './identity/bonds.ts'
import { saveLineage } from './identity/lineage.ts'
import { type Membership, numberPeople, type PersonNumbering } from './identity/person-ids.ts'
import { connectedRecords, linkedRecords, loadLinks, replaceOpenPairs } from './links.ts'
import { lastRun, reviewersNeeded } from './meta.ts'
import { loadMatched, type MatchedRecords } from './records.ts'
import { markStale } from './stale.ts'
import { inForce, rulings, verdictsOn } from './verdicts.ts'
import type { RecordKey } from './views.ts'
import type { Workspace } from './workspace.ts'

export interface Neighbourhood extends MatchedRecords {
  keys: RecordKey[]
  /** Records whose people stay as they are, but may be queued with these. `grouping` numbers them after `keys`. */
  beyond: { keys: RecordKey[]; person: number[] }
  grouping: Grouping
}

/**
 * Faint links can connect most of a workspace, but change nobody's person. So while records and links are as they were
 * last grouped, and only `verdicts` have changed, such links are followed for one step, for the queue's sake.
 */
export type Changed = 'verdicts' | 'anything'

/** Groups the records connected to these from the stored links and the verdicts. No pair is scored again. */
export function groupAround(
  workspace: Workspace,
  seeds: readonly RecordKey[],
  changed: Changed = 'anything',
): Neighbourhood {
  const { settings } = lastRun(workspace)
  const keys = connectedRecords(workspace, seeds, changed === 'verdicts' ? decisiveLinks(settings) : undefined)
  const outerKeys = changed === 'verdicts' ? linkedRecords(workspace, keys) : []
  const positions = new Map([...keys, ...outerKeys].map((key, position) => [key, position]))
  const [matched, outer] = [keys, outerKeys].map((some) => loadMatched(workspace, some))
  const positionWithin = (key: RecordKey): number | undefined =>
    (positions.get(key) ?? Infinity) < keys.length ? positions.get(key) : undefined
  const verdicts = inForce(rulings(verdictsOn(workspace, keys), reviewersNeeded(workspace)), positionWithin)
  const { together, apart } = withBonds(verdicts, loadBonds(workspace, keys), positionWithin)
  const lastOfPerson = new Map(outer.person.map((person, at) => [person, keys.length + at]))
  const asTheyAre = outer.person.map((person, at): Pair => [keys.length + at, lastOfPerson.get(person) as number])
  const grouping = groupPeople(
    [...matched.records, ...outer.records],
    loadLinks(workspace, positions, outerKeys.length > 0 ? keys : undefined),
    { together: [...together, ...asTheyAre], apart },
    settings,
  )
  return {
    ...matched,
    keys,
    beyond: { keys: outerKeys, person: outer.person },
    grouping: withoutBrokenBonds({ ...grouping, personOf: grouping.personOf.subarray(0, keys.length) }, verdicts),
  }
}

/** Brings people, queue and contradictions in line with a change to these records. Call it inside `workspace.change`. */
export function regroup(
  workspace: Workspace,
  seeds: readonly RecordKey[],
  changed: Changed = 'anything',
): { before: Membership; after: PersonNumbering } {
  const { keys, beyond, grouping, ...before } = groupAround(workspace, seeds, changed)
  const after = numberPeople(grouping.personOf, before, workspace.get('nextPerson') ?? 1)
  keys.forEach((key, at) => {
    if (after.person[at] === before.person[at] && after.home[at] === before.home[at]) return
    workspace.db.run('UPDATE records SET person = ?, home = ? WHERE key = ?', after.person[at], after.home[at], key)
  })
  saveLineage(workspace, after)
  replaceOpenPairs(workspace, keys, grouping, 'these', beyond.keys)
  markStale(workspace, [...before.person, ...Array.from(after.person), ...beyond.person])
  return { before, after }
}
