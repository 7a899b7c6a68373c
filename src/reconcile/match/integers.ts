/** Memory that threads can share, where the platform allows it. A browser may not. */
export function sharedBuffer(bytes: number): ArrayBufferLike {
  return typeof SharedArrayBuffer === 'undefined' ? new ArrayBuffer(bytes) : new SharedArrayBuffer(bytes)
}

export function sharedInts(length: number): Int32Array {
  return new Int32Array(sharedBuffer(length * Int32Array.BYTES_PER_ELEMENT))
}

export function sharedCopy(items: Int32Array): Int32Array {
  const copy = sharedInts(items.length)
  copy.set(items)
  return copy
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
    if (this.length === this.items.length) this.#grow()
    this.items[this.length++] = item
  }

  at(position: number): number {
    return this.items[position]
  }

  #grow(): void {
    const larger = new Int32Array(4 * this.length)
    larger.set(this.items)
    this.items = larger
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
