import type { PersonId } from '../views.ts'

export function formatPersonId(person: number): PersonId {
  return `P${String(person).padStart(6, '0')}`
}

export function parsePersonId(text: string): number | undefined {
  return /^P\d{6,9}$/i.test(text) ? Number(text.slice(1)) : undefined
}

/** For each record; 0 where it is new. */
export interface Membership {
  person: ArrayLike<number>
  /** The id that the record had before any merge. Undoing a merge gives it back. */
  home: ArrayLike<number>
}

export interface PersonNumbering extends Membership {
  nextPerson: number
  /** Ids out of use, each with the id that now covers its records. */
  folded: Map<number, number>
  /** Ids that have come into use for records of another person, each with that person. */
  splitFrom: Map<number, number>
  /** People made of new records only. */
  added: number
}

/** One record that began under an id outweighs any number that were merged into it. */
const HOME_VOTE = 2 ** 26

/**
 * Gives each group of records an id. An old id follows most of the records that began under it, and a group that
 * wins several keeps the oldest. The records must be whole people, in the order of their keys.
 */
export function numberPeople(groupOf: ArrayLike<number>, before: Membership, firstFreeId: number): PersonNumbering {
  const winners = electGroups(groupOf, before)
  const idOfGroup = new Int32Array(groupOf.length)
  for (const [id, group] of winners) {
    if (idOfGroup[group] === 0 || id < idOfGroup[group]) idOfGroup[group] = id
  }

  const person = new Int32Array(groupOf.length)
  const home = new Int32Array(groupOf.length)
  const splitFrom = new Map<number, number>()
  const inUse = new Set<number>()
  for (let at = 0; at < groupOf.length; at++) if (before.person[at] !== 0) inUse.add(before.person[at])
  let nextPerson = firstFreeId
  for (let at = 0; at < groupOf.length; at++) {
    const group = groupOf[at]
    idOfGroup[group] ||= nextPerson++
    person[at] = idOfGroup[group]
    // All records of one home must stay in one person, or a later split could hand out an id that is in use.
    home[at] = winners.get(before.home[at]) === group ? before.home[at] : person[at]
    if (before.person[at] !== 0 && !inUse.has(person[at])) splitFrom.set(person[at], before.person[at])
  }

  const folded = new Map<number, number>()
  for (const [id, group] of winners) if (idOfGroup[group] !== id) folded.set(id, idOfGroup[group])
  const freshSplits = [...splitFrom.keys()].filter((id) => id >= firstFreeId).length
  return { person, home, nextPerson, folded, splitFrom, added: nextPerson - firstFreeId - freshSplits }
}

/** For each old id, the group with most votes for it. The earliest record breaks a tie. */
function electGroups(groupOf: ArrayLike<number>, before: Membership): Map<number, number> {
  const eachVote = (count: (id: number, group: number, weight: number) => void): void => {
    for (let at = 0; at < groupOf.length; at++) {
      if (before.person[at] === 0) continue
      count(before.home[at], groupOf[at], HOME_VOTE)
      count(before.person[at], groupOf[at], 1)
    }
  }

  // Nearly every id has a single claimant, and needs no tally.
  const winners = new Map<number, number>()
  const tallies = new Map<number, Map<number, number>>()
  eachVote((id, group) => {
    if (!winners.has(id)) winners.set(id, group)
    else if (winners.get(id) !== group) tallies.set(id, new Map())
  })
  eachVote((id, group, weight) => {
    const tally = tallies.get(id)
    tally?.set(group, (tally.get(group) ?? 0) + weight)
  })
  for (const [id, tally] of tallies) {
    winners.set(id, [...tally].reduce((best, next) => (next[1] > best[1] ? next : best))[0])
  }
  return winners
}
