import { CELL, type Encoded, forEachItem } from './encode.ts'
import { isEmailAlone } from './findings.ts'
import { FINDING, findingOf } from './guards.ts'
import type { Links, Pair } from './result.ts'

// A row that holds an email and nothing else is the person's whose email that is, if it is one person's.

/** Pairs one such row of each email with every other holder, so that no holder is overlooked however many there are. */
export function pairsOfEmailsAlone(encoded: Encoded): Pair[] {
  const { count, fingerprints, positions } = encoded
  const comesFirst = (one: number, other: number): boolean =>
    (fingerprints[one] - fingerprints[other] || positions[one] - positions[other]) < 0
  const hubs = new Map<number, number>()
  for (let record = 0; record < count; record++) {
    if (!isEmailAlone(encoded, record)) continue
    forEachItem(encoded, record, CELL.emails, (email) => {
      const hub = hubs.get(email)
      if (hub === undefined || comesFirst(record, hub)) hubs.set(email, record)
    })
  }
  const pairs = new Map<number, Pair>()
  for (let record = 0; hubs.size > 0 && record < count; record++) {
    forEachItem(encoded, record, CELL.emails, (email) => {
      const hub = hubs.get(email) ?? record
      const pair: Pair = [Math.min(hub, record), Math.max(hub, record)]
      if (hub !== record) pairs.set(pair[0] * count + pair[1], pair)
    })
  }
  return [...pairs.values()]
}

export function restsOnEmailAlone(signs: number): boolean {
  const finding = findingOf(signs)
  return finding === FINDING.ownEmail || finding === FINDING.sharedEmail
}

/** Once the named people are whole: of these links, those whose email several of them give. A person's firm is no housemate. */
export function linksOfHouseholdEmails(
  { isAlone, isOrganization }: Record<'isAlone' | 'isOrganization', (record: number) => boolean>,
  links: Links,
  candidates: readonly number[],
  people: { find(record: number): number },
  areApart: (left: number, right: number) => boolean,
): Set<number> {
  const holders = new Map<number, Set<number>>()
  for (const link of candidates) {
    const ends = [links.left[link], links.right[link]]
    const [alone, holder] = isAlone(ends[0]) ? ends : ends.reverse()
    if (isAlone(holder) || isOrganization(holder) || areApart(alone, holder)) continue
    holders.set(alone, (holders.get(alone) ?? new Set<number>()).add(people.find(holder)))
  }
  const isShared = (record: number): boolean => (holders.get(record)?.size ?? 0) > 1
  return new Set(candidates.filter((link) => isShared(links.left[link]) || isShared(links.right[link])))
}
