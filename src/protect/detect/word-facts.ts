// Rules ask the same things of the same words, text after text. A Map would need each word cut out and hashed as a
// string, and then follow three pointers.

const SLOT_BITS = 12
/** A slot fills half a line of the processor's cache: the length, the facts, and the word itself. */
const SLOT = 16
const LONGEST_WORD = SLOT - 2

/** V8 has many kinds of string, and would look the method up for each character. */
const { charCodeAt } = String.prototype

/** The facts of the word that lies between two places of a text. */
export type WordFacts = (text: string, start: number, end: number) => number

/** Remembers what `factsOf`, which gives up to 16 bits, has said of recent words. */
export function wordFacts(factsOf: (word: string) => number): WordFacts {
  let slots: Uint16Array | undefined
  return (text, start, end) => {
    const length = end - start
    if (length > LONGEST_WORD || length === 0) return factsOf(text.slice(start, end))
    slots ??= new Uint16Array(SLOT << SLOT_BITS)
    let hash = 0
    for (let at = start; at < end; at++) hash = Math.imul(hash ^ charCodeAt.call(text, at), 0x9e3779b1)
    const slot = (hash >>> (32 - SLOT_BITS)) * SLOT
    let same = 0
    while (same < length && slots[slot + 2 + same] === charCodeAt.call(text, start + same)) same++
    if (same === length && slots[slot] === length) return slots[slot + 1]

    const facts = factsOf(text.slice(start, end))
    slots[slot] = length
    slots[slot + 1] = facts
    for (let at = 0; at < length; at++) slots[slot + 2 + at] = charCodeAt.call(text, start + at)
    return facts
  }
}
