import { sharedInts } from '../../text/shared-memory.ts'
import { DisjointSets } from './disjoint-sets.ts'
import { indexByRecord, type RecordsByKey } from './integers.ts'
import type { Links, Pair, Verdicts } from './result.ts'

/** Records that links and verdicts connect, dealt into parts so that nothing leads from one part to another. */
export interface Division {
  /** By part, rising. A record that nothing connects is in no part. */
  records: RecordsByKey
  /** By part, the positions of its links. */
  links: RecordsByKey
  /** Each record's position among those of its part. */
  positions: Int32Array
  /** One for each part, by those positions. */
  verdicts: Verdicts[]
}

/** All that is known of this many records stays in the processor's cache. One component may be larger. */
const RECORDS_IN_PART = 1000

/** Only the links at the positions `wanted` count. */
export function divide(count: number, { left, right }: Links, wanted: Int32Array, verdicts: Verdicts): Division {
  const components = DisjointSets.bare(count)
  for (let at = 0; at < wanted.length; at++) components.unite(left[wanted[at]], right[wanted[at]])
  for (const [one, other] of [...verdicts.together, ...verdicts.apart]) components.unite(one, other)

  const partOf = new Int32Array(count).fill(-1)
  const positions = sharedInts(count)
  const sizes: number[] = []
  let room = 0
  for (let record = 0; record < count; record++) {
    const first = components.find(record)
    if (first === record) {
      if (components.size(first) === 1) continue
      if (room <= 0) {
        sizes.push(0)
        room = RECORDS_IN_PART
      }
      room -= components.size(first)
    }
    partOf[record] = first === record ? sizes.length - 1 : partOf[first]
    positions[record] = sizes[partOf[record]]++
  }

  const ofParts = sizes.map(() => ({ together: [] as Pair[], apart: [] as Pair[] }))
  for (const kind of ['together', 'apart'] as const) {
    for (const [one, other] of verdicts[kind]) ofParts[partOf[one]]?.[kind].push([positions[one], positions[other]])
  }
  return {
    records: indexByRecord(sizes.length, (file) => {
      for (let record = 0; record < count; record++) if (partOf[record] >= 0) file(partOf[record], record)
    }),
    links: indexByRecord(sizes.length, (file) => {
      for (let at = 0; at < wanted.length; at++) file(partOf[left[wanted[at]]], wanted[at])
    }),
    positions,
    verdicts: ofParts,
  }
}
