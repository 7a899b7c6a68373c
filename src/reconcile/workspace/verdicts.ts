import type { Pair, Verdicts } from '../match/result.ts'
import { IN_LIST } from './database.ts'
import { reviewersNeeded } from './meta.ts'
import type { RecordKey, Verdict, VerdictView } from './views.ts'
import type { Workspace } from './workspace.ts'

/**
 * Nobody's word: it keeps apart two whom one reviewer's rejection would have let merge, until enough reviewers agree.
 * It has the higher key first, so that it can stand beside the same action's approval.
 */
export const HOLD = 'hold'

/** A verdict that has not been undone. */
export interface LiveVerdict extends Omit<VerdictView, 'verdict'> {
  verdict: Verdict | typeof HOLD
  /** The reviewer's name without the differences of case, accents and spacing that do not make a second person. */
  reviewerKey: string
  /** 1 if it came with a correction, which would have merged the pair unasked. */
  byCorrection: number
}

const SELECT = `SELECT action, a AS "left", b AS "right", verdict, reviewer, reviewer_key AS reviewerKey, note, at,
  (SELECT kind = 'correct' FROM actions WHERE id = action) AS byCorrection FROM live_verdicts`

/** Oldest first. */
export function allVerdicts({ db }: Workspace): LiveVerdict[] {
  return db.all(`${SELECT} ORDER BY action`)
}

/** Those with either record among the keys, oldest first. */
export function verdictsOn({ db }: Workspace, keys: readonly RecordKey[]): LiveVerdict[] {
  const list = JSON.stringify(keys)
  return db.all(`${SELECT} WHERE a ${IN_LIST} UNION ${SELECT} WHERE b ${IN_LIST} ORDER BY action`, list, list)
}

/** An approval that awaits a second reviewer is not counted: the count would give it away. */
export function countDecidedPairs(workspace: Workspace): number {
  return workspace.db.count(
    `SELECT count(*) FROM (
       SELECT 1 FROM live_verdicts WHERE verdict IN ('same', 'different') GROUP BY a, b
       HAVING max(verdict = 'different') OR count(DISTINCT reviewer_key) >= ?)`,
    reviewersNeeded(workspace),
  )
}

export interface StandingVerdict {
  left: RecordKey
  right: RecordKey
  /** Enough different reviewers have said "same". */
  approved: boolean
  rejected: boolean
  /** One reviewer's correction or rejection would have merged the two. They stay apart until enough reviewers agree. */
  held: boolean
}

/**
 * What the verdicts on each pair amount to. One rejection stands until it is undone. It also takes back its
 * reviewer's own earlier approval; anyone else's remains, as a contradiction.
 */
export function rulings(verdicts: readonly LiveVerdict[], reviewersNeeded: number): StandingVerdict[] {
  const pairs = new Map<string, Omit<StandingVerdict, 'approved'> & { approvers: Set<string> }>()
  for (const { verdict, reviewerKey, byCorrection, ...ends } of verdicts) {
    const [left, right] = [Math.min(ends.left, ends.right), Math.max(ends.left, ends.right)]
    const pair = pairs.get(`${left} ${right}`) ?? {
      left,
      right,
      approvers: new Set<string>(),
      rejected: false,
      held: false,
    }
    pairs.set(`${left} ${right}`, pair)
    if (byCorrection || verdict === HOLD) pair.held = true
    if (verdict === 'same') pair.approvers.add(reviewerKey)
    if (verdict === 'different') {
      pair.rejected = true
      pair.approvers.delete(reviewerKey)
    }
  }
  return [...pairs.values()].map(({ approvers, ...pair }) => {
    const approved = approvers.size >= reviewersNeeded
    return { ...pair, approved, held: pair.held && !approved }
  })
}

/** Rulings as the matcher takes them. One on a record that has no position lies dormant. */
export function inForce(all: readonly StandingVerdict[], positionOf: (key: RecordKey) => number | undefined): Verdicts {
  const together: Pair[] = []
  const apart: Pair[] = []
  for (const ruling of all) {
    const [left, right] = [positionOf(ruling.left), positionOf(ruling.right)]
    if (left === undefined || right === undefined) continue
    if (ruling.approved) together.push([left, right])
    if (ruling.rejected || ruling.held) apart.push([left, right])
  }
  return { together, apart }
}

/**
 * A verdict is about two people. When one of its records leaves, another record of that person takes it over, under
 * the same action, so that one undo takes back both. `successors` says which record stands in for which.
 */
export function handOverVerdicts(workspace: Workspace, successors: ReadonlyMap<RecordKey, RecordKey>): void {
  const copies: [RecordKey, RecordKey, number, LiveVerdict['verdict']][] = []
  for (const { left, right, action, verdict } of verdictsOn(workspace, [...successors.keys()])) {
    const [a, b] = [successors.get(left) ?? left, successors.get(right) ?? right]
    if (a !== b) copies.push(a < b === left < right ? [a, b, action, verdict] : [b, a, action, verdict])
  }
  workspace.db.insert('INSERT OR IGNORE INTO verdicts', copies)
}
