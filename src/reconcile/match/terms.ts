import { phoneticKey } from '../../person/phonetic.ts'
import { Dictionary } from '../../text/dictionary.ts'
import { editDistance } from '../../text/distance.ts'
import { hashText } from '../../text/hash.ts'
import { sharedInts } from './integers.ts'

export interface SharedTerms {
  texts: readonly string[]
  sounds: Int32Array
}

/** Every distinct piece of text gets a number, so that records are rows of integers. Term 0 is the empty string. */
export class Terms {
  readonly texts: string[] = ['']
  /** The text without its spaces, which people put in and leave out freely. */
  readonly compact: string[] = ['']
  readonly hashes: number[] = [0]
  /** One bit for each letter that occurs: a quick proof that two terms are far apart. */
  readonly letters: number[] = [0]
  /** The first character and the length of `compact`, which spare a look at the text itself. */
  readonly #outlines: number[] = [0]
  #sounds: Int32Array | undefined
  readonly #numbers = new Dictionary()

  /** A copy, with the same numbers. */
  static from({ texts, sounds }: SharedTerms): Terms {
    const terms = new Terms()
    for (const text of texts) if (text !== '') terms.#append(text)
    terms.#sounds = sounds
    return terms
  }

  /** Threads fill in one table of sounds. Two that work out the same one write the same number. */
  get shared(): SharedTerms {
    this.#sounds ??= sharedInts(this.texts.length)
    return { texts: this.texts, sounds: this.#sounds }
  }

  /** The hash of the term's phonetic key, worked out once. */
  sound(term: number): number {
    const sounds = this.#sounds ?? this.shared.sounds
    sounds[term] ||= soundKey(this.compact[term])
    return sounds[term]
  }

  intern(text: string): number {
    const term = this.#numbers.codeOf(text)
    return term < this.texts.length ? term : this.#append(text)
  }

  lengthOf(term: number): number {
    return this.#outlines[term] >> 8
  }

  mayStartAlike(left: number, right: number): boolean {
    return ((this.#outlines[left] ^ this.#outlines[right]) & 0xff) === 0
  }

  /** Edits between two terms, spaces aside, or `limit + 1` if there are more. */
  distance(left: number, right: number, limit: number): number {
    if (left === right) return 0
    const one = this.letters[left]
    const other = this.letters[right]
    // An edit takes away one letter at most, and brings one.
    if (countBits(one & ~other) > limit || countBits(other & ~one) > limit) return limit + 1
    if (Math.abs((this.#outlines[left] >> 8) - (this.#outlines[right] >> 8)) > limit) return limit + 1
    return editDistance(this.compact[left], this.compact[right], limit)
  }

  #append(text: string): number {
    const compact = text.includes(' ') ? text.replaceAll(' ', '') : text
    let letters = 0
    for (let at = 0; at < compact.length; at++) letters |= 1 << (compact.charCodeAt(at) % 30)
    this.compact.push(compact)
    this.hashes.push(hashText(compact))
    this.letters.push(letters)
    this.#outlines.push((compact.length << 8) | (compact.charCodeAt(0) & 0xff))
    return this.texts.push(text) - 1
  }
}

export function soundKey(word: string): number {
  return hashText(phoneticKey(word) || word)
}

function countBits(value: number): number {
  const pairs = value - ((value >>> 1) & 0x55555555)
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333)
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24
}

/** Like `perTerm`, in a byte for each. */
export function perTermTest(terms: Terms, test: (text: string) => boolean): (term: number) => boolean {
  const known = new Int8Array(terms.texts.length)
  return (term) => {
    known[term] ||= test(terms.texts[term]) ? 1 : -1
    return known[term] > 0
  }
}

/** Computes something of a term once, when it is first needed. */
export function perTerm<T>(terms: Terms, compute: (text: string, term: number) => T): (term: number) => T {
  const known = new Array<T | undefined>(terms.texts.length)
  return (term) => {
    const value = known[term]
    if (value !== undefined) return value
    known[term] = compute(terms.texts[term], term)
    return known[term]
  }
}
