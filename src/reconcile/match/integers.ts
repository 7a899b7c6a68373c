import { sharedInts } from '../../text/shared-memory.ts'

export function countUpTo(count: number): Int32Array {
  const numbers = new Int32Array(count)
  for (let at = 0; at < count; at++) numbers[at] = at
  return numbers
}

export function pick(items: Int32Array, wanted: Int32Array): Int32Array {
  const picked = sharedInts(wanted.length)
  for (let at = 0; at < wanted.length; at++) picked[at] = items[wanted[at]]
  return picked
}

/** A stable counting sort. `items` are all the positions of `keys`, which are below `limit`. */
export function sortedBy(keys: Int32Array, limit: number, items: Int32Array): Int32Array {
  const next = startsOf(keys, limit)
  const sorted = sharedInts(items.length)
  for (let at = 0; at < items.length; at++) sorted[next[keys[items[at]]]++] = items[at]
  return sorted
}

function startsOf(keys: Int32Array, limit: number): Int32Array {
  const starts = new Int32Array(limit + 1)
  for (let at = 0; at < keys.length; at++) starts[keys[at] + 1]++
  for (let key = 0; key < limit; key++) starts[key + 1] += starts[key]
  return starts
}

/** The positions of pairs of numbers below `limit`, by the first number and then by the second. */
export function orderOfPairs(firsts: Int32Array, seconds: Int32Array, limit: number): Int32Array {
  return sortedBy(firsts, limit, sortedBy(seconds, limit, countUpTo(firsts.length)))
}

export function enlarged(items: Int32Array): Int32Array {
  const larger = new Int32Array(4 * items.length)
  larger.set(items)
  return larger
}

/** A growable list of integers, far smaller than an array of numbers at millions of items. */
export class IntList {
  /** Longer than the list, and replaced as it grows. */
  items: Int32Array
  length = 0

  /** Room that is never written takes no memory. */
  constructor(expected = 0) {
    this.items = new Int32Array(expected + 16)
  }

  push(item: number): void {
    if (this.length === this.items.length) this.items = enlarged(this.items)
    this.items[this.length++] = item
  }

  at(position: number): number {
    return this.items[position]
  }

  view(): Int32Array {
    return this.items.subarray(0, this.length)
  }
}

/** A number for each hash, in one typed array: quicker than a `Map`, and with no limit on its size. No hash is 0. */
export class HashCounts {
  /** Pairs of a hash and its number. At most half are taken. */
  #slots = new Int32Array(64)
  #size = 0

  /** 0 for a hash that was never added. */
  get(hash: number): number {
    return this.#slots[this.#slotOf(hash) + 1]
  }

  add(hash: number, count: number): void {
    const slot = this.#slotOf(hash)
    this.#slots[slot + 1] += count
    if (this.#slots[slot] !== 0) return
    this.#slots[slot] = hash
    if (4 * ++this.#size < this.#slots.length) return
    const old = this.#slots
    this.#slots = new Int32Array(2 * old.length)
    this.#size = 0
    for (let at = 0; at < old.length; at += 2) if (old[at] !== 0) this.add(old[at], old[at + 1])
  }

  forEach(visit: (hash: number, count: number) => void): void {
    const slots = this.#slots
    for (let at = 0; at < slots.length; at += 2) if (slots[at] !== 0) visit(slots[at], slots[at + 1])
  }

  #slotOf(hash: number): number {
    const slots = this.#slots
    const mask = slots.length - 2
    let slot = hash & mask
    while (slots[slot] !== hash && slots[slot] !== 0) slot = (slot + 2) & mask
    return slot
  }
}

/**
 * Remembers a small number for each two positive integers, in either order, until another pair needs the slot. So it
 * takes the same memory however many pairs there are. `slots` is a power of two, and `compute` gets the lesser first.
 */
export function cacheByPair(slots: number, compute: (lesser: number, greater: number) => number): typeof compute {
  const cache = new Int32Array(3 * slots)
  return (one, other) => {
    const lesser = Math.min(one, other)
    const greater = Math.max(one, other)
    const slot = 3 * (((Math.imul(lesser, 0x9e3779b1) + Math.imul(greater, 0x85ebca6b)) >>> 8) & (slots - 1))
    if (cache[slot] !== lesser || cache[slot + 1] !== greater) {
      cache[slot + 2] = compute(lesser, greater)
      cache[slot] = lesser
      cache[slot + 1] = greater
    }
    return cache[slot + 2]
  }
}

/** For each record, the items that were filed under it, in the order of filing. */
export interface RecordsByKey {
  /** A record's items stand from `first[record]` up to `first[record + 1]`. */
  first: Int32Array
  items: Int32Array
}

export function itemsOf({ first, items }: RecordsByKey, record: number): Int32Array {
  return items.subarray(first[record], first[record + 1])
}

/** `fileAll` is run twice: once to count, and once to fill. */
export function indexByRecord(
  count: number,
  fileAll: (file: (record: number, item: number) => void) => void,
): RecordsByKey {
  const first = sharedInts(count + 2)
  fileAll((record) => first[record + 2]++)
  for (let record = 2; record < first.length; record++) first[record] += first[record - 1]
  const items = sharedInts(first[count + 1])
  fileAll((record, item) => {
    items[first[record + 1]++] = item
  })
  return { first, items }
}
