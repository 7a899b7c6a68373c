import { combine } from '../../text/hash.ts'
import { type BlockingRule, blockingRules } from './blocking-rules.ts'
import { CELL, type Encoded, hashOf } from './encode.ts'
import { IntList, indexByRecord, type RecordsByKey, sharedInts } from './integers.ts'
import { KeyGroups } from './key-groups.ts'
import type { KeyOf } from './record-keys.ts'

/** Groups of records that are worth comparing. A record is in a bounded number of blocks of bounded size. */
export interface Blocks {
  /** Each block's records in rising order, followed by END. */
  members: Int32Array
  /** Each record's positions in `members`, but for those at the end of a block. */
  places: RecordsByKey
}

export const END = -1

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

/** In the form of `Blocks.members`. */
export function blocksOfRule(encoded: Encoded, rule: BlockingRule): Int32Array {
  const list = new IntList()
  forEachBlock(encoded, rule, (block) => {
    for (let at = 0; at < block.length; at++) list.push(block[at])
    list.push(END)
  })
  return list.view().slice()
}

export function joinBlocks(count: number, ofRules: readonly Int32Array[]): Blocks {
  const members = sharedInts(ofRules.reduce((sum, { length }) => sum + length, 0))
  let end = 0
  for (const blocks of ofRules) {
    members.set(blocks, end)
    end += blocks.length
  }
  // A block's last record has no later one to meet.
  const places = indexByRecord(count, (file) => {
    for (let place = 0; place < members.length - 1; place++) {
      if (members[place] !== END && members[place + 1] !== END) file(members[place], place)
    }
  })
  return { members, places }
}

function forEachBlock(encoded: Encoded, rule: BlockingRule, visit: (block: readonly number[]) => void): void {
  const groups = new KeyGroups()
  let record = 0
  const emit = (key: number): void => groups.add(key, record)
  for (; record < encoded.count; record++) rule.keys(record, emit)

  const take = (keyed: KeyGroups, largest: number, splitBy: readonly KeyOf[], depth: number): void => {
    const oversized: { key: number; records: number[] }[] = []
    keyed.forEach((records, key) => {
      if (records.length <= largest) visit(records)
      else if (rule.chained) chain(encoded, records, visit)
      else if (depth < DEEPEST_SPLIT && splitBy.length > 0) oversized.push({ key, records: [...records] })
    })
    if (oversized.length === 0) return
    splitBy.forEach((keyOf, index) => {
      const parts = new KeyGroups()
      for (const { key, records } of oversized) {
        for (const member of records) {
          const second = keyOf(member)
          if (second !== 0) parts.add(combine(key, second), member)
        }
      }
      take(parts, LARGEST_PART, splitBy.slice(index + 1), depth + 1)
    })
  }
  take(groups, rule.largest, rule.splitBy, rule.depth ?? 0)
}

/** For splitting an oversized block elsewhere, as a cluster does: the rule for its parts under `splitBy[index]`. */
export function ruleOfParts(rule: BlockingRule, index: number): BlockingRule {
  return { ...rule, largest: LARGEST_PART, splitBy: rule.splitBy.slice(index + 1), depth: 1 }
}

/** Each record meets its neighbours only, those of one address first. Clustering joins the chain. */
function chain(encoded: Encoded, records: readonly number[], visit: (block: readonly number[]) => void): void {
  const { fingerprints } = encoded
  const street = (record: number): number => hashOf(encoded, record, CELL.street)
  const sorted = records.toSorted((a, b) => street(a) - street(b) || fingerprints[a] - fingerprints[b])
  for (let start = 0; start < sorted.length - 1; start += CHAIN_LENGTH - 1) {
    visit(sorted.slice(start, start + CHAIN_LENGTH).sort((a, b) => a - b))
  }
}
