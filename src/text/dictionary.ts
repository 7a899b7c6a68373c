import { HASH_SEED, mixText, scramble } from './hash.ts'
import { Texts } from './texts.ts'

/** So that no file can be made to collide. Codes do not depend on it. */
const SEED = HASH_SEED ^ (Math.random() * 2 ** 31)

const hashOf = (text: string): number => scramble(mixText(SEED, text))

/** How many texts to give `codeAll` at once: they should stay in the processor's cache. */
export const TEXTS_AT_ONCE = 512
const hashes = new Int32Array(TEXTS_AT_ONCE)

/**
 * Numbers distinct texts in the order in which they come; 0 is the empty text. Its table is one typed array that holds
 * the hashes too, so a look-up touches about a third of the memory that one in a `Map` does.
 */
export class Dictionary {
  readonly values: Texts
  /** Pairs of a hash and a code. At most half are taken. It is made at the first look-up. */
  #slots: Int32Array | undefined

  /** `values` are those of another dictionary. */
  constructor(values: Texts = Texts.of([''])) {
    this.values = values
  }

  codeOf(text: string): number {
    return text === '' ? 0 : this.#code(text, hashOf(text))
  }

  /** Like `codeOf`, but a text that has not come yet is left out, and gives 0. */
  find(text: string): number {
    const slots = this.#slots ?? this.#index()
    return slots[this.#slotOf(slots, text, hashOf(text)) + 1]
  }

  /**
   * Puts the codes of up to TEXTS_AT_ONCE texts into `codes`. A look-up in a large table mostly waits for memory, so
   * the first loops only ask for what each will need, and the waits overlap.
   */
  codeAll(texts: readonly string[], codes: Int32Array): void {
    const slots = this.#slots ?? this.#index()
    const mask = slots.length - 2
    for (let at = 0; at < texts.length; at++) hashes[at] = hashOf(texts[at])
    for (let at = 0; at < texts.length; at++) {
      const slot = hashes[at] & mask
      codes[at] = slots[slot + 1] & -Number(slots[slot] === hashes[at])
    }
    this.values.prefetch(codes, texts.length)
    for (let at = 0; at < texts.length; at++) codes[at] = texts[at] === '' ? 0 : this.#code(texts[at], hashes[at])
  }

  #code(text: string, hash: number): number {
    const slots = this.#slots ?? this.#index()
    const slot = this.#slotOf(slots, text, hash)
    if (slots[slot + 1] !== 0) return slots[slot + 1]
    const code = this.values.push(text)
    slots[slot] = hash
    slots[slot + 1] = code
    if (4 * code > slots.length) this.#slots = doubled(slots)
    return code
  }

  /** The one that holds the text, or else the free one where it belongs. */
  #slotOf(slots: Int32Array, text: string, hash: number): number {
    const mask = slots.length - 2
    let slot = hash & mask
    while (slots[slot + 1] !== 0 && !(slots[slot] === hash && this.values.is(slots[slot + 1], text)))
      slot = (slot + 2) & mask
    return slot
  }

  #index(): Int32Array {
    const slots = new Int32Array(2 ** Math.max(4, Math.ceil(Math.log2(4 * this.values.length))))
    for (let code = 1; code < this.values.length; code++) place(slots, hashOf(this.values.at(code)), code)
    this.#slots = slots
    return slots
  }
}

function place(slots: Int32Array, hash: number, code: number): void {
  const mask = slots.length - 2
  let slot = hash & mask
  while (slots[slot + 1] !== 0) slot = (slot + 2) & mask
  slots[slot] = hash
  slots[slot + 1] = code
}

function doubled(old: Int32Array): Int32Array {
  const slots = new Int32Array(2 * old.length)
  for (let from = 0; from < old.length; from += 2) if (old[from + 1] !== 0) place(slots, old[from], old[from + 1])
  return slots
}
