import { joinShared, sharedInts } from '../../text/shared-memory.ts'
import { type BlockingRule, blockingRules } from './blocking-rules.ts'
import { CELL, type Encoded, fetchRows, hashOf } from './encode.ts'
import { IntList, itemsOf, type RecordsByKey } from './integers.ts'
import { KeyGroups } from './key-groups.ts'

/** Groups of records that are worth comparing. A record is in a bounded number of blocks of bounded size. */
export interface Blocks {
  /** Each block's records in rising order, followed by END. */
  members: Int32Array
  /** For each strip of records, their positions in `members`, but for those at the end of a block. */
  places: RecordsByKey
}

const END = -1
/** The blocks of 512 records fit the processor's cache. */
const STRIP_BITS = 9
const STRIP = 1 << STRIP_BITS

/** A part of a split block has two keys in common, so it may be larger than a whole one. */
const LARGEST_PART = 24
const DEEPEST_SPLIT = 2
const CHAIN_LENGTH = 6

export function buildBlocks(encoded: Encoded, rules: readonly BlockingRule[] = blockingRules(encoded)): Blocks {
  return joinBlocks(
    encoded.count,
    rules.map((rule) => blocksOfRule(encoded, rule)),
  )
}

/** Working memory that one rule after another may use. */
export function blockingRoom({ count }: Encoded): { groups: KeyGroups; list: IntList } {
  return { groups: new KeyGroups(2 * count), list: new IntList(4 * count) }
}

/** In the form of `Blocks.members`. */
export function blocksOfRule(
  encoded: Encoded,
  rule: BlockingRule,
  { groups, list } = blockingRoom(encoded),
): Int32Array {
  let record = 0
  const emit = (key: number): void => groups.add(key, record)
  for (; record < encoded.count; record++) rule.keys(record, emit)
  list.length = 0
  groups.forEach(
    createSplitter(encoded, rule, (block) => {
      for (let at = 0; at < block.length; at++) list.push(block[at])
      list.push(END)
    }),
  )
  return list.view().slice()
}

export function joinBlocks(count: number, ofRules: readonly Int32Array[]): Blocks {
  const members = joinShared(Int32Array, ofRules)
  return { members, places: placesIn(members, count) }
}

function placesIn(members: Int32Array, count: number): RecordsByKey {
  // A block's last record has no later one to meet. It is filed under END, in a spare place, which saves a branch.
  const stripAt = (place: number): number => (members[place] | (members[place + 1] >> 31)) >> STRIP_BITS
  const strips = (count >> STRIP_BITS) + 1
  const first = sharedInts(strips + 2)
  for (let place = 0; place < members.length - 1; place++) first[stripAt(place) + 2]++
  first[END + 2] = 0
  for (let strip = 2; strip < first.length; strip++) first[strip] += first[strip - 1]
  const items = sharedInts(first[strips + 1] + 1)
  first[END + 1] = items.length - 1
  for (let place = 0; place < members.length - 1; place++) {
    const strip = stripAt(place)
    const at = first[strip + 1]
    items[at] = place
    first[strip + 1] = at + 1 + (strip >> 31)
  }
  first[END + 1] = 0
  return { first, items }
}

export interface MateFinder {
  /** The record's later block mates, once each. The list is reused. Quickest if the records are asked for in order. */
  matesOf(record: number): IntList
  /** How many have been found so far, with repeats. */
  met: number
}

export function createMateFinder({ members, places }: Blocks, count: number): MateFinder {
  const mates = new IntList(count)
  const finder = { matesOf, met: 0 }
  // A bit for each record, so that it stays in the processor's cache.
  const isMate = new Int32Array((count >> 5) + 1)
  // The places of one strip, as a linked list for each of its records.
  const heads = new Int32Array(STRIP)
  let next = new Int32Array(0)
  let listed = END

  function list(strip: number): void {
    const own = itemsOf(places, strip)
    if (next.length < own.length) next = new Int32Array(2 * own.length)
    // A loop without branches lets the processor wait for all these blocks at once, and not for each in turn.
    for (let at = 0; at < own.length; at++) next[at] = members[own[at]] % STRIP
    heads.fill(END)
    for (let at = 0; at < own.length; at++) {
      const record = next[at]
      next[at] = heads[record]
      heads[record] = at
    }
    listed = strip
  }

  function matesOf(record: number): IntList {
    if (record >> STRIP_BITS !== listed) list(record >> STRIP_BITS)
    const first = places.first[listed]
    const { items } = mates
    let length = 0
    let met = 0
    for (let at = heads[record % STRIP]; at !== END; at = next[at]) {
      for (let place = places.items[first + at] + 1; members[place] !== END; place++, met++) {
        // A repeat is written too, and then written over, which saves a branch.
        const mate = members[place]
        items[length] = mate
        length += ~(isMate[mate >> 5] >> mate) & 1
        isMate[mate >> 5] |= 1 << mate
      }
    }
    for (let at = 0; at < length; at++) isMate[items[at] >> 5] = 0
    finder.met += met
    mates.length = length
    return mates
  }

  return finder
}

type VisitBlock = (block: readonly number[]) => void

/** Makes blocks of the records that hold one key, given in rising order. Other keys play no part in it. */
function createSplitter(encoded: Encoded, rule: BlockingRule, visit: VisitBlock): VisitBlock {
  const partsAt = Array.from({ length: DEEPEST_SPLIT }, () => new KeyGroups())

  function split(records: readonly number[], firstKey: number, depth: number): void {
    const parts = partsAt[depth]
    for (let index = firstKey; index < rule.splitBy.length; index++) {
      const keyOf = rule.splitBy[index]
      for (let at = 0; at < records.length; at++) parts.add(keyOf(records[at]), records[at])
      parts.forEach((part) => {
        if (part.length <= LARGEST_PART) visit(part)
        else if (depth + 1 < DEEPEST_SPLIT) split(part, index + 1, depth + 1)
      })
    }
  }

  return (records) => {
    if (records.length <= rule.largest) visit(records)
    else if (rule.chained) chain(encoded, records, visit)
    else {
      fetchRows(encoded, records, records.length)
      split(records, 0, rule.depth ?? 0)
    }
  }
}

/** For splitting an oversized block elsewhere, as a cluster does: the rule for its parts under `splitBy[index]`. */
export function ruleOfParts(rule: BlockingRule, index: number): BlockingRule {
  return { ...rule, largest: LARGEST_PART, splitBy: rule.splitBy.slice(index + 1), depth: 1 }
}

/** Each record meets its neighbours only, those of one address first. Clustering joins the chain. */
function chain(encoded: Encoded, records: readonly number[], visit: VisitBlock): void {
  const { fingerprints, positions } = encoded
  const street = (record: number): number => hashOf(encoded, record, CELL.street)
  const sorted = records.toSorted(
    (a, b) => street(a) - street(b) || fingerprints[a] - fingerprints[b] || positions[a] - positions[b],
  )
  for (let start = 0; start < sorted.length - 1; start += CHAIN_LENGTH - 1) {
    visit(sorted.slice(start, start + CHAIN_LENGTH).sort((a, b) => a - b))
  }
}
