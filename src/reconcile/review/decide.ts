import { KithwiseError } from '../../error.ts'
import { DisjointSets } from '../match/disjoint-sets.ts'
import { areSafeTogether } from '../match/tangles.ts'
import { IN_LIST } from '../workspace/database.ts'
import { type KeyPair, ordered } from '../workspace/links.ts'
import { lastRun, reviewersNeeded } from '../workspace/meta.ts'
import { keysOfPerson, loadMatched, personOf } from '../workspace/records.ts'
import { type Neighbourhood, regroup } from '../workspace/regroup.ts'
import { HOLD, type LiveVerdict, rulings, verdictsOn } from '../workspace/verdicts.ts'
import type { ActionKind, Outcome, RecordKey, Verdict } from '../workspace/views.ts'
import type { Workspace } from '../workspace/workspace.ts'
import { beginAction, finishAction, type Signature } from './actions.ts'
import { divided, keepPeopleWhole, type Parts } from './effects.ts'
import {
  nothingQueued,
  oneRecordTwice,
  onlyTangledPairs,
  queueChanged,
  splitOfAllOrNone,
  splitTooLarge,
} from './notices.ts'
import { type BulkFilter, pairsForOneVerdict } from './queue.ts'

/** A split rejects every pair across it. */
const MOST_PAIRS_IN_A_SPLIT = 100_000

export function decide(
  workspace: Workspace,
  request: Signature & { left: RecordKey; right: RecordKey; verdict: Verdict },
): Outcome {
  const { left, right, verdict } = request
  if (left === right) throw new KithwiseError('usage', oneRecordTwice({}))
  return workspace.change(() => storeVerdict(workspace, verdict, verdict, [ordered(left, right)], request))
}

export function decideAll(
  workspace: Workspace,
  request: Signature & BulkFilter & { verdict: Verdict; expected?: number },
): Outcome {
  return workspace.change(() => {
    const { pairs, unsure, begun, setApart } = pairsForOneVerdict(workspace, request)
    const { verdict, expected = pairs.length } = request
    if (pairs.length !== expected) throw new KithwiseError('check', queueChanged({ now: pairs.length, expected }))
    if (pairs.length === 0) throw new KithwiseError('usage', nothingQueued({}))
    const decided = verdict === 'same' ? withoutTangles(workspace, pairs) : pairs
    if (decided.length === 0) throw new KithwiseError('usage', onlyTangledPairs({}))
    const leftOut = unsure + begun + setApart + pairs.length - decided.length
    const outcome = storeVerdict(workspace, verdict, verdict, decided, request)
    const isMerged = ([a, b]: KeyPair): boolean => personOf(workspace, a) === personOf(workspace, b)
    const merged = verdict === 'same' && outcome.effect !== 'merged' ? decided.filter(isMerged).length : 0
    return { ...outcome, ...(leftOut > 0 && { leftOut }), ...(merged > 0 && { merged }) }
  })
}

function withoutTangles(workspace: Workspace, pairs: readonly KeyPair[]): KeyPair[] {
  const rows = workspace.db.rows<[RecordKey, number]>(
    `SELECT key, person FROM records WHERE person IN (SELECT person FROM records WHERE key ${IN_LIST})`,
    JSON.stringify(pairs.flat()),
  )
  const personOfKey = new Map(rows)
  const open = pairs.map(([a, b]) => ({ people: [personOfKey.get(a), personOfKey.get(b)] as [number, number] }))
  const isSafe = areSafeTogether(open, loadMatched(workspace, [...personOfKey.keys()]), lastRun(workspace).settings)
  return pairs.filter((_, at) => isSafe[at])
}

export function split(workspace: Workspace, request: Signature & { records: readonly RecordKey[] }): Outcome {
  return workspace.change(() => {
    const leaving = new Set(request.records)
    const people = new Set([...leaving].map((key) => personOf(workspace, key)))
    const staying = people.size === 1 ? keysOfPerson(workspace, [...people][0]).filter((key) => !leaving.has(key)) : []
    if (staying.length === 0) throw new KithwiseError('usage', splitOfAllOrNone({}))
    if (leaving.size * staying.length > MOST_PAIRS_IN_A_SPLIT) {
      throw new KithwiseError('limit', splitTooLarge({ pairs: MOST_PAIRS_IN_A_SPLIT }))
    }
    const pairs = [...leaving].flatMap((key) => staying.map((other) => ordered(key, other)))
    return storeVerdict(workspace, 'split', 'different', pairs, request)
  })
}

/** The verdicts with one record in each of two people. */
export function verdictsBetween(
  workspace: Workspace,
  one: readonly RecordKey[],
  other: readonly RecordKey[],
): LiveVerdict[] {
  const [these, those] = [new Set(one), new Set(other)]
  return verdictsOn(workspace, one).filter(
    ({ left, right }) => (these.has(left) && those.has(right)) || (these.has(right) && those.has(left)),
  )
}

/** `alsoRejected` are set apart by the same action. */
export function storeVerdict(
  workspace: Workspace,
  kind: ActionKind,
  verdict: Verdict,
  pairs: readonly KeyPair[],
  by: Signature,
  alsoRejected: readonly KeyPair[] = [],
): Outcome {
  const [first] = pairs
  for (const key of first) personOf(workspace, key)
  const { action } = enterVerdict(workspace, kind, verdict, pairs, by, alsoRejected)
  if (verdict !== 'unsure') regroup(workspace, [...pairs, ...alsoRejected].flat(), 'verdicts')
  const effect = verdict === 'same' ? effectOfApprovals(workspace, pairs) : verdict === 'different' ? 'apart' : 'saved'
  return finishAction(workspace, {
    action,
    kind,
    effect,
    reviewer: by.reviewer,
    records: first,
    count: pairs.length + alsoRejected.length,
    apart: alsoRejected.length,
  })
}

/** Stores the action, and gives the grouping that it leads to. Nobody's person changes yet. */
export function enterVerdict(
  workspace: Workspace,
  kind: ActionKind,
  verdict: Verdict,
  pairs: readonly KeyPair[],
  by: Signature,
  alsoRejected: readonly KeyPair[],
): { action: number; after?: Neighbourhood } {
  const action = beginAction(workspace, kind, by)
  const covered = verdict === 'same' ? pairs.flatMap((pair) => withAwaitingPairs(workspace, pair)) : pairs
  workspace.db.insert('INSERT OR IGNORE INTO verdicts', [
    ...covered.map((pair) => [...pair, action, verdict]),
    ...alsoRejected.map((pair) => [...pair, action, 'different']),
  ])
  if (verdict === 'unsure') return { action }
  const rejected = verdict === 'different' ? pairs : alsoRejected
  const ticked = new Set(verdict === 'same' ? pairs.flat() : [])
  for (;;) {
    const after = keepPeopleWhole(workspace, action, [...pairs, ...alsoRejected].flat(), rejected)
    if (rejected.length === 0 || reviewersNeeded(workspace) === 1) return { action, after }
    // A rejection may end the doubt that kept others apart, but one reviewer merges nobody.
    const unsigned = divided(after.keys, after.grouping.personOf, after.person).flatMap((parts) =>
      unsignedPairs(workspace, parts),
    )
    if (unsigned.length === 0) return { action, after }
    for (const sides of unsigned) {
      const pair = ordered(sides[0][0], sides[1][0])
      const rows = [[pair[1], pair[0], action, HOLD]]
      if (sides.every((keys) => keys.some((key) => ticked.has(key)))) rows.push([...pair, action, 'same'])
      workspace.db.insert('INSERT OR IGNORE INTO verdicts', rows)
    }
  }
}

/** Of people who would become one, each two whom approvals in force do not join. */
function unsignedPairs(workspace: Workspace, parts: Parts): Parts[] {
  const partOf = new Map(parts.flatMap((keys, at) => keys.map((key) => [key, at])))
  const joined = DisjointSets.bare(parts.length)
  for (const { left, right, approved } of rulings(verdictsOn(workspace, parts.flat()), reviewersNeeded(workspace))) {
    const [one, other] = [partOf.get(left), partOf.get(right)]
    if (approved && one !== undefined && other !== undefined) joined.unite(one, other)
  }
  const apart = parts.filter((_, at) => joined.find(at) === at)
  return apart.flatMap((keys, at) => apart.slice(at + 1).map((others) => [keys, others]))
}

/** Two reviewers may approve the same two people by different records. The second then also signs the first's pair. */
function withAwaitingPairs(workspace: Workspace, pair: KeyPair): KeyPair[] {
  if (reviewersNeeded(workspace) === 1) return [pair]
  const [one, other] = pair.map((key) => keysOfPerson(workspace, personOf(workspace, key)))
  if (one[0] === other[0]) return [pair]
  const awaiting = verdictsBetween(workspace, one, other).filter(
    ({ verdict }) => verdict === 'same' || verdict === HOLD,
  )
  return [pair, ...awaiting.map(({ left, right }) => ordered(left, right))]
}

export function effectOfApprovals(workspace: Workspace, pairs: readonly KeyPair[]): Outcome['effect'] {
  const effects = new Set(pairs.map((pair) => effectOfApproval(workspace, pair)))
  return effects.has('contradicted') ? 'contradicted' : effects.has('waiting') ? 'waiting' : 'merged'
}

function effectOfApproval(workspace: Workspace, pair: KeyPair): Outcome['effect'] {
  const people = pair.map((key) => personOf(workspace, key))
  if (people[0] === people[1]) return 'merged'
  const [one, other] = people.map((person) => keysOfPerson(workspace, person))
  const between = rulings(verdictsBetween(workspace, one, other), reviewersNeeded(workspace))
  return between.some(({ rejected }) => rejected) ? 'contradicted' : 'waiting'
}
