import { bondByAction } from '../workspace/identity/bonds.ts'
import { type KeyPair, ordered } from '../workspace/links.ts'
import { People, type Person } from '../workspace/people.ts'
import { personOf } from '../workspace/records.ts'
import { groupAround, type Neighbourhood } from '../workspace/regroup.ts'
import type { PersonCard, RecordKey } from '../workspace/views.ts'
import type { Workspace } from '../workspace/workspace.ts'
import { cardOf } from './cards.ts'

/** Sets of records, each of which is one person both before and after. */
export type Parts = RecordKey[][]

/** The groups of one grouping that another divides. */
export function divided(keys: readonly RecordKey[], whole: ArrayLike<number>, part: ArrayLike<number>): Parts[] {
  const groups = new Map<number, Map<number, RecordKey[]>>()
  for (const [at, key] of keys.entries()) {
    const parts = groups.get(whole[at]) ?? new Map<number, RecordKey[]>()
    groups.set(whole[at], parts)
    if (!parts.get(part[at])?.push(key)) parts.set(part[at], [key])
  }
  return [...groups.values()].filter(({ size }) => size > 1).map((parts) => [...parts.values()])
}

export function cardsOfParts(workspace: Workspace, groups: readonly Parts[]): PersonCard[][] {
  const people = new People(workspace)
  return groups.map((parts) =>
    parts.map((keys) => {
      const { id, members } = people.ofRecords([keys[0]]).get(keys[0]) as Person
      return cardOf(people, { id, members: members.filter(({ key }) => keys.includes(key)) })
    }),
  )
}

/** Makes a change, and rolls it back. */
export function rehearse<Result>(workspace: Workspace, change: () => Result): Result {
  const rollBack = Symbol()
  let result: Result | undefined
  try {
    workspace.change(() => {
      result = change()
      throw rollBack
    })
  } catch (error) {
    if (error !== rollBack) throw error
  }
  return result as Result
}

/**
 * A rejection makes rivals of the two sides, so a record that resembles both would drop out of its person. Bonds keep
 * everyone whole whom the action does not itself divide, at once even where an approval needs two reviewers. Call it
 * between storing the verdicts and regrouping. It gives the grouping that will follow.
 */
export function keepPeopleWhole(
  workspace: Workspace,
  action: number,
  seeds: readonly RecordKey[],
  rejected: readonly KeyPair[],
): Neighbourhood {
  const settled = new Set<number>()
  const personOfKey = new Map([...new Set(rejected.flat())].map((key) => [key, personOf(workspace, key)]))
  for (const [a, b] of rejected)
    if (personOfKey.get(a) === personOfKey.get(b)) settled.add(personOfKey.get(a) as number)
  for (;;) {
    const around = groupAround(workspace, seeds, 'verdicts')
    const falling = divided(around.keys, around.person, around.grouping.personOf)
      .map((parts) => parts.flat())
      .filter(([key]) => !settled.has(personOf(workspace, key)))
    if (falling.length === 0) return around
    for (const [first, ...rest] of falling) {
      settled.add(personOf(workspace, first))
      bondByAction(
        workspace,
        action,
        rest.map((key) => ordered(first, key)),
      )
    }
  }
}
