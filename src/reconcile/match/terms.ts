import { phoneticKey } from '../../person/names/phonetic.ts'
import { Dictionary } from '../../text/dictionary.ts'
import { editDistance } from '../../text/distance.ts'
import { HASH_SEED, hashText, mix, scramble } from '../../text/hash.ts'
import { sharedCopy } from '../../text/shared-memory.ts'
import { enlarged } from './integers.ts'

export interface SharedTerms {
  texts: string[]
  hashes: Int32Array
  outlines: Int32Array
}

// A term's outline: four integers that settle most comparisons without a look at the text itself.
/** One bit for each letter that occurs. */
const LETTERS = 0
/** Twice the length without spaces, and 1 more if there are spaces. */
const SHAPE = 1
/** The low bytes of the first four characters, the first one lowest. */
const START = 2
/** 0 until it is needed. Two threads that work it out write the same number. */
const SOUND = 3
const WIDTH = 4

const SPACE = 32
const { charCodeAt } = String.prototype

/** Every distinct piece of text gets a number, so that records are rows of integers. Term 0 is the empty string. */
export class Terms {
  texts: string[] = ['']
  /** Of each text without its spaces. It may be longer than `texts`. */
  hashes: Int32Array = new Int32Array(16)
  #outlines: Int32Array = new Int32Array(16 * WIDTH)
  readonly #numbers = new Dictionary()
  readonly #withoutSpaces = perTerm(this, (text) => text.replaceAll(' ', ''))

  /** A copy with the same numbers, to which no term may be added. */
  static from({ texts, hashes, outlines }: SharedTerms): Terms {
    const terms = new Terms()
    terms.texts = texts
    terms.hashes = hashes
    terms.#outlines = outlines
    return terms
  }

  share(): SharedTerms {
    const { texts } = this
    this.hashes = sharedCopy(this.hashes.subarray(0, texts.length))
    this.#outlines = sharedCopy(this.#outlines.subarray(0, texts.length * WIDTH))
    return { texts, hashes: this.hashes, outlines: this.#outlines }
  }

  intern(text: string): number {
    const term = this.#numbers.codeOf(text)
    if (term < this.texts.length) return term
    if (term === this.hashes.length) [this.hashes, this.#outlines] = [this.hashes, this.#outlines].map(enlarged)
    this.texts.push(text)
    let letters = 0
    let start = 0
    let length = 0
    for (let at = 0; at < text.length; at++) {
      const code = charCodeAt.call(text, at)
      if (code === SPACE) continue
      letters |= bitOfLetter(code)
      if (length < 4) start |= (code & 0xff) << (8 * length)
      length++
    }
    this.hashes[term] = hashOfStart(text, length)
    this.#outlines[term * WIDTH + LETTERS] = letters
    this.#outlines[term * WIDTH + SHAPE] = 2 * length + Number(length < text.length)
    this.#outlines[term * WIDTH + START] = start
    return term
  }

  /** The text without its spaces, which people put in and leave out freely. */
  compact(term: number): string {
    return this.hasSpace(term) ? this.#withoutSpaces(term) : this.texts[term]
  }

  /** The hash of the term's phonetic key, worked out once. */
  sound(term: number): number {
    const outlines = this.#outlines
    outlines[term * WIDTH + SOUND] ||= soundKey(this.compact(term))
    return outlines[term * WIDTH + SOUND]
  }

  lettersOf(term: number): number {
    return this.#outlines[term * WIDTH + LETTERS]
  }

  lengthOf(term: number): number {
    return this.#outlines[term * WIDTH + SHAPE] >> 1
  }

  hasSpace(term: number): boolean {
    return (this.#outlines[term * WIDTH + SHAPE] & 1) === 1
  }

  /** False if the terms differ within their first `length` characters, which are at most 4. */
  mayStartAlike(left: number, right: number, length = 1): boolean {
    const outlines = this.#outlines
    return (outlines[left * WIDTH + START] ^ outlines[right * WIDTH + START]) << (32 - 8 * length) === 0
  }

  lettersApart(left: number, right: number): number {
    return lettersApart(this.lettersOf(left), this.lettersOf(right))
  }

  /** Spaces aside. */
  areEqual(left: number, right: number): boolean {
    return left === right || (this.hashes[left] === this.hashes[right] && this.compact(left) === this.compact(right))
  }

  /** Edits between two terms, spaces aside, or `limit + 1` if there are more. */
  distance(left: number, right: number, limit: number): number {
    if (left === right) return 0
    const outlines = this.#outlines
    const longer = (outlines[left * WIDTH + SHAPE] >> 1) - (outlines[right * WIDTH + SHAPE] >> 1)
    if (Math.abs(longer) > limit || this.lettersApart(left, right) > limit) return limit + 1
    // Numbers have too few letters to be told apart by them. A slip in one changes two neighbouring places at most.
    const differing = outlines[left * WIDTH + START] ^ outlines[right * WIDTH + START]
    const span = (Math.clz32(differing & -differing) >> 3) - (Math.clz32(differing) >> 3)
    if (limit === 1 && longer === 0 && span > 1) return 2
    return editDistance(this.compact(left), this.compact(right), limit)
  }
}

export function soundKey(word: string): number {
  return hashText(phoneticKey(word) || word)
}

/** The `hashText` of a text's first characters, spaces aside. */
export function hashOfStart(text: string, characters: number): number {
  let hash = HASH_SEED
  for (let at = 0, taken = 0; at < text.length && taken < characters; at++) {
    const code = charCodeAt.call(text, at)
    if (code === SPACE) continue
    hash = mix(hash, code)
    taken++
  }
  return scramble(hash) || 1
}

const bitOfLetter = (code: number): number => 1 << (code % 30)

/** What `lettersOf` gives, for a word that is no term. */
export function lettersIn(word: string): number {
  let letters = 0
  for (let at = 0; at < word.length; at++) letters |= bitOfLetter(word.charCodeAt(at))
  return letters
}

/** Of two terms with these letters, at least so many of one must be changed or taken away to make the other. */
export function lettersApart(one: number, other: number): number {
  return Math.max(countBits(one & ~other), countBits(other & ~one))
}

export function countBits(value: number): number {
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
  const known: (T | undefined)[] = []
  return (term) => {
    // Names come first among the terms, and millions of ids may follow that nobody asks about.
    if (term >= known.length) known.length = Math.min(terms.texts.length, 2 * term + 1)
    const value = known[term]
    if (value !== undefined) return value
    known[term] = compute(terms.texts[term], term)
    return known[term]
  }
}
