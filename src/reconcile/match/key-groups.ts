import { IntList } from './integers.ts'

const REUSED_SIZES = 32
/** A table for this many keys stays in the processor's cache, where one for a million misses it at each step. */
const MOST_IN_ONE_TABLE = 1 << 14
const BUCKET_BITS = 9
const BUCKETS = 1 << BUCKET_BITS

type Visit = (members: number[], key: number) => void

/** Collects records under 32-bit keys, and gives back the groups in linear time. */
export class KeyGroups {
  /** Pairs of a key and a record. */
  readonly #entries: IntList
  /** One array for each small size: shortening an array frees its storage, and there are millions of groups. */
  readonly #ofSize = Array.from({ length: REUSED_SIZES }, (_, size) => new Array<number>(size).fill(0))
  readonly #members = new IntList()
  #table = new Int32Array(0)
  #next = new Int32Array(0)
  #dealt = new Int32Array(0)

  constructor(expected = 0) {
    this.#entries = new IntList(2 * expected)
  }

  /** Key 0 means that the record has none. Add all of one record's keys before the next record's. */
  add(key: number, record: number): void {
    if (key === 0) return
    this.#entries.push(key)
    this.#entries.push(record)
  }

  /**
   * Visits each key that two or more records hold, with the records in the order of adding, and forgets them all.
   * The array is reused.
   */
  forEach(visit: Visit): void {
    const { items, length } = this.#entries
    this.#entries.length = 0
    if (length <= 2 * MOST_IN_ONE_TABLE) {
      this.#group(items, 0, length, visit)
      return
    }
    if (this.#dealt.length < length) this.#dealt = new Int32Array(items.length)
    const dealt = this.#dealt
    const ends = dealIntoBuckets(items, length, dealt)
    for (let bucket = 0; bucket < BUCKETS; bucket++) this.#group(dealt, ends[bucket], ends[bucket + 1], visit)
  }

  #group(entries: Int32Array, from: number, to: number, visit: Visit): void {
    const next = this.#chain(entries, from, to)
    const members = this.#members
    for (let first = from; first < to; first += 2) {
      if (next[(first - from) >> 1] === 0) continue
      members.length = 0
      members.push(entries[first + 1])
      for (let at = first; next[(at - from) >> 1] !== 0; ) {
        const previous = at
        at = next[(previous - from) >> 1] - 1
        next[(previous - from) >> 1] = 0
        if (entries[at + 1] !== entries[previous + 1]) members.push(entries[at + 1])
      }
      const { items, length } = members
      if (length < 2) continue
      const group = length < REUSED_SIZES ? this.#ofSize[length] : new Array<number>(length)
      for (let at = 0; at < length; at++) group[at] = items[at]
      visit(group, entries[first])
    }
  }

  /** For each entry, one more than the position of the next with its key, or 0. */
  #chain(entries: Int32Array, from: number, to: number): Int32Array {
    const shift = Math.clz32(to - from + 1)
    const mask = -1 >>> shift
    if (this.#table.length <= mask) {
      this.#table = new Int32Array(mask + 1)
      this.#next = new Int32Array(mask + 1)
    }
    const table = this.#table.fill(0, 0, mask + 1)
    const next = this.#next
    for (let at = to - 2; at >= from; at -= 2) {
      const key = entries[at]
      let slot = Math.imul(key, 0x85ebca6b) >>> shift
      while (table[slot] !== 0 && entries[table[slot] - 1] !== key) slot = (slot + 1) & mask
      next[(at - from) >> 1] = table[slot]
      table[slot] = at + 1
    }
    return next
  }
}

/** Keeps the order within each bucket. Bucket `n` stands from `ends[n]` up to `ends[n + 1]`. */
function dealIntoBuckets(entries: Int32Array, length: number, dealt: Int32Array): Int32Array {
  const ends = new Int32Array(BUCKETS + 2)
  for (let at = 0; at < length; at += 2) ends[(Math.imul(entries[at], 0x9e3779b1) >>> (32 - BUCKET_BITS)) + 2] += 2
  for (let bucket = 2; bucket < ends.length; bucket++) ends[bucket] += ends[bucket - 1]
  for (let at = 0; at < length; at += 2) {
    const bucket = (Math.imul(entries[at], 0x9e3779b1) >>> (32 - BUCKET_BITS)) + 1
    const place = ends[bucket]
    ends[bucket] = place + 2
    dealt[place] = entries[at]
    dealt[place + 1] = entries[at + 1]
  }
  return ends
}
