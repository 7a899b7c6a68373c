import { DisjointSets } from './disjoint-sets.ts'
import type { Pair, Verdicts } from './result.ts'

export interface Decided {
  /** Each person's value is the records that a reviewer has set apart from them. */
  people: DisjointSets<readonly number[]>
  areApart(left: number, right: number): boolean
  merges: Pair[]
}

const NOBODY: readonly number[] = []

/** Joins what reviewers approved, in order, except where that would put two rejected records in one person. */
export function applyVerdicts(count: number, { together, apart }: Verdicts): Decided {
  const rejected = new Map<number, number[]>()
  for (const [left, right] of apart) {
    rejected.get(left)?.push(right) ?? rejected.set(left, [right])
    rejected.get(right)?.push(left) ?? rejected.set(right, [left])
  }
  const people = new DisjointSets<readonly number[]>(
    count,
    (record) => rejected.get(record) ?? NOBODY,
    (left, right) => (right.length === 0 ? left : [...left, ...right]),
  )
  const areApart = (left: number, right: number): boolean =>
    apart.length > 0 && people.value(left).some((record) => people.find(record) === people.find(right))

  const merges: Pair[] = []
  for (const pair of together) {
    if (people.find(pair[0]) === people.find(pair[1]) || areApart(...pair)) continue
    people.unite(...pair)
    merges.push(pair)
  }
  return { people, areApart, merges }
}
