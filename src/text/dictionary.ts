import { HASH_SEED, mixText, scramble } from './hash.ts'
import { Texts } from './texts.ts'

/** So that no file can be made to collide. Codes do not depend on it. */
const SEED = HASH_SEED ^ (Math.random() * 2 ** 31)

/**
 * Numbers distinct texts in the order in which they come; 0 is the empty text. Its table is one typed array that holds
 * the hashes too, so a look-up touches about a third of the memory that one in a `Map` does.
 */
export class Dictionary {
  readonly values: Texts = Texts.of([''])
  /** Pairs of a hash and a code. At most half are taken. */
  #slots = new Int32Array(64)

  codeOf(text: string): number {
    if (text === '') return 0
    const hash = scramble(mixText(SEED, text))
    const slots = this.#slots
    const mask = slots.length - 2
    let slot = hash & mask
    for (; slots[slot + 1] !== 0; slot = (slot + 2) & mask) {
      if (slots[slot] === hash && this.values.is(slots[slot + 1], text)) return slots[slot + 1]
    }
    const code = this.values.push(text)
    slots[slot] = hash
    slots[slot + 1] = code
    if (4 * code > slots.length) this.#grow()
    return code
  }

  #grow(): void {
    const old = this.#slots
    const slots = new Int32Array(2 * old.length)
    const mask = slots.length - 2
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue
      let slot = old[from] & mask
      while (slots[slot + 1] !== 0) slot = (slot + 2) & mask
      slots[slot] = old[from]
      slots[slot + 1] = old[from + 1]
    }
    this.#slots = slots
  }
}
