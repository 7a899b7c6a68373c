import { combine } from '../../text/hash.ts'
import { sharedCopy } from '../../text/shared-memory.ts'
import { CELL, cellOf, type Encoded, hashOf, LIST_CELLS, ROW_WIDTH } from './encode.ts'
import { HashCounts } from './integers.ts'
import { KeyGroups } from './key-groups.ts'
import type { Terms } from './terms.ts'

/** More last names than any household has, even one whose names are often mistyped. */
export const MOST_FAMILIES = 8

function homeKey(encoded: Encoded, record: number): number {
  if (cellOf(encoded, record, CELL.street) === 0) return 0
  const door = combine(hashOf(encoded, record, CELL.number), hashOf(encoded, record, CELL.unit))
  return combine(door, hashOf(encoded, record, CELL.street))
}

/** Without a town or a postcode, "1 Main St" is one place; with them, it is one in each town. */
function placedHomeKey(encoded: Encoded, record: number): number {
  const home = homeKey(encoded, record)
  return home && combine(home, hashOf(encoded, record, CELL.postcode) || hashOf(encoded, record, CELL.city))
}

function hashOfItem(encoded: Encoded, cell: number, item: number): number {
  return cell === CELL.ids ? encoded.terms.hashes[item] : item
}

/** Visits the hash of each value that could be crowded. It is 0 for a missing address. */
export function forEachHolding(encoded: Encoded, visit: (hash: number, record: number) => void): void {
  const { cells, lists } = encoded
  for (let record = 0; record < encoded.count; record++) {
    visit(placedHomeKey(encoded, record), record)
    for (let nth = 0; nth < LIST_CELLS.length; nth++) {
      const cell = LIST_CELLS[nth]
      const start = cells[record * ROW_WIDTH + cell]
      for (let at = start + 1; at <= start + lists[start]; at++) visit(hashOfItem(encoded, cell, lists[at]), record)
    }
  }
}

/** The term by which a record's family is counted. */
export function familyOf(encoded: Encoded, record: number): number {
  return cellOf(encoded, record, CELL.family) || cellOf(encoded, record, CELL.given)
}

/** Hashes of the addresses, emails, phones and ids that many families give: a shelter's box, a front desk's phone. */
export function findCrowdedValues(encoded: Encoded): number[] {
  // A rough count first: only a value that many records give can be crowded, and few are.
  const tallies = new Uint8ClampedArray(2 ** (33 - Math.clz32(encoded.count)))
  const mask = tallies.length - 1
  forEachHolding(encoded, (hash) => tallies[hash & mask]++)
  const holders = new KeyGroups()
  forEachHolding(encoded, (hash, record) => tallies[hash & mask] > MOST_FAMILIES && holders.add(hash, record))

  const crowded: number[] = []
  holders.forEach((records, key) => {
    if (records.length <= MOST_FAMILIES) return
    if (areManyFamilies(encoded.terms, new Set(records.map((record) => familyOf(encoded, record))))) crowded.push(key)
  })
  return crowded.sort((a, b) => a - b)
}

/** Counts only as far as is needed. Names a slip or two apart are one family. */
export function areManyFamilies(terms: Terms, names: ReadonlySet<number>): boolean {
  const families: number[] = []
  for (const name of [...names].sort((a, b) => terms.hashes[a] - terms.hashes[b])) {
    const slips = terms.lengthOf(name) >= 6 ? 2 : 1
    if (families.every((family) => terms.distance(family, name, slips) > slips)) families.push(name)
    if (families.length > MOST_FAMILIES) return true
  }
  return false
}

/** A crowded value says nothing, whether it agrees or not, so it is taken out of its records. */
export function eraseCrowdedValues(encoded: Encoded, crowdedValues: readonly number[]): void {
  if (crowdedValues.length === 0) return
  const crowded = new HashCounts()
  for (const hash of crowdedValues) crowded.add(hash, 1)
  const { cells } = encoded
  // A copy, for whoever keeps the lists as they were written.
  const lists = sharedCopy(encoded.lists)
  encoded.lists = lists
  for (let record = 0; record < encoded.count; record++) {
    const row = record * ROW_WIDTH
    if (crowded.get(placedHomeKey(encoded, record)) > 0) cells.fill(0, row + CELL.number, row + CELL.postcode + 1)
    for (let nth = 0; nth < LIST_CELLS.length; nth++) {
      const cell = LIST_CELLS[nth]
      const start = cells[row + cell]
      let kept = 0
      for (let at = start + 1; at <= start + lists[start]; at++) {
        if (crowded.get(hashOfItem(encoded, cell, lists[at])) === 0) lists[start + ++kept] = lists[at]
      }
      lists[start] = kept
    }
  }
}
