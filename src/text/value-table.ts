import { scramble } from './hash.ts'

const PER_KEY = 2 ** -32
const FIRST_SLOTS = 8
const MOST_LOAD = 0.8

/** So that the search for a missing key mostly ends at its first slot. A tiny table would grow too often for that. */
const SPARSE = { least: 2 ** 9, most: 2 ** 17, load: 0.25 }
const loadOf = (count: number): number => (count >= SPARSE.least && count <= SPARSE.most ? SPARSE.load : MOST_LOAD)

/** From here on, room counts. Smaller steps would take more of it, since the old table stays until it is collected. */
const LARGE_SLOTS = 2 ** 20

/** A table this large is worth sharing between threads. A browser may have no shared memory. */
const SHARED_SLOTS = 4096

function newSlots(count: number): Int32Array {
  const isShared = count >= SHARED_SLOTS && typeof SharedArrayBuffer === 'function'
  return isShared ? new Int32Array(new SharedArrayBuffer(8 * count)) : new Int32Array(2 * count)
}

const firstPlaceOf = (key: number, { length }: Int32Array): number => (((key >>> 0) * length * PER_KEY) | 0) & ~1

/** V8 would leave out a reading whose result goes nowhere. */
const fetched = new Int32Array(1)

/**
 * A map from hashes to integers other than 0, at eight bytes a slot. The high bits of a value that `checkBits` names
 * belong to its key, so a key may be longer than 32 bits.
 */
export class ValueTable {
  /** Each is a scrambled hash and its value. */
  slots: Int32Array
  size = 0
  readonly #checkBits: number

  constructor(checkBits = 0, slots = newSlots(FIRST_SLOTS)) {
    this.#checkBits = checkBits
    this.slots = slots
  }

  get(hash: number, check = 0): number {
    return this.slots[this.#placeOf(scramble(hash), check) + 1]
  }

  /** Has the processor fetch the slots of these keys side by side, where each `get` would wait for memory by itself. */
  fetch(keys: readonly { hash: number }[]): void {
    const { slots } = this
    for (const { hash } of keys) fetched[0] ^= slots[firstPlaceOf(scramble(hash), slots)]
  }

  set(hash: number, value: number): void {
    const key = scramble(hash)
    const place = this.#placeOf(key, value)
    const isNew = this.slots[place + 1] === 0
    this.slots[place] = key
    this.slots[place + 1] = value
    const count = this.slots.length / 2
    if (isNew && ++this.size > count * loadOf(count)) this.#grow()
  }

  #placeOf(key: number, check: number): number {
    const { slots } = this
    let place = firstPlaceOf(key, slots)
    while (slots[place + 1] !== 0 && (slots[place] !== key || ((slots[place + 1] ^ check) & this.#checkBits) !== 0))
      place = place + 2 === slots.length ? 0 : place + 2
    return place
  }

  #grow(): void {
    const old = this.slots
    const count = old.length / 2
    this.slots = newSlots(count * (count < LARGE_SLOTS ? 4 : 2.5))
    for (let at = 0; at < old.length; at += 2) {
      if (old[at + 1] === 0) continue
      const place = this.#placeOf(old[at], old[at + 1])
      this.slots[place] = old[at]
      this.slots[place + 1] = old[at + 1]
    }
  }
}
