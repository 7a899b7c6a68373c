import { hashText } from '../../../text/hash.ts'
import { GIVEN, MIDDLE } from '../comparisons.ts'
import { cacheByPair } from '../integers.ts'
import { countBits, lettersApart, lettersIn, perTerm, type Terms } from '../terms.ts'
import { compareGivenNames, describeGivenName, type GivenName, spellingOf } from './given-name.ts'

export interface GivenNames {
  of(term: number): GivenName
  compare(left: number, right: number): number
  compareMiddle(left: number, right: number): number
  /** Brings what `compare` first asks of a name into the cache. The result means nothing. */
  fetch(term: number): number
}

const CACHE_SLOTS = 1 << 16

const madeFor = new WeakMap<Terms, GivenNames>()

/** One for each set of terms, since describing a name and comparing two are the dearest steps of all. */
export function givenNamesOf(terms: Terms): GivenNames {
  const givenNames = madeFor.get(terms) ?? createGivenNames(terms)
  madeFor.set(terms, givenNames)
  return givenNames
}

function createGivenNames(terms: Terms): GivenNames {
  const of = perTerm(terms, (text, term) => describeGivenName(text, terms.sound(term)))
  const known = new Int32Array(WIDTH * terms.texts.length)
  const areFarApart = createFarApartTest(terms, of, known)
  // The same few thousand names meet again and again.
  const slots = Math.min(CACHE_SLOTS, 4 ** Math.ceil(Math.log2(terms.texts.length)))
  const compareClosely = cacheByPair(slots, (one, other) => {
    // A few comparisons depend on which name comes first, and the numbers of terms depend on the order of the rows.
    const [left, right] = terms.texts[one] < terms.texts[other] ? [one, other] : [other, one]
    return compareGivenNames(of(left), of(right), terms.distance(left, right, 2))
  })

  function compare(one: number, other: number): number {
    if (one === 0 || other === 0) return GIVEN.missing
    return one !== other && areFarApart(one, other) ? GIVEN.different : compareClosely(one, other)
  }

  function compareMiddle(left: number, right: number): number {
    const level = compare(left, right)
    if (level === GIVEN.missing) return MIDDLE.missing
    if (level === GIVEN.initial) return MIDDLE.initial
    return level >= GIVEN.lookalike ? MIDDLE.different : MIDDLE.exact
  }

  return { of, compare, compareMiddle, fetch: (term) => known[term * WIDTH] ^ known[(term + 1) * WIDTH - 1] }
}

// What the quick test knows of a name, side by side.
/** The kind, and KINDS times the length. */
const SHAPE = 0
const SPELLING = 1
/** A bit for the name itself, and one for each of its formal names. */
const OWN_BIT = 2
const FORMAL_BITS = 3
const SOUND = 4
const LETTERS = 5
const FORMAL_LETTERS = 6
/** Hashes of the first and of the last three letters, one in either half. */
const ENDS = 7
const WIDTH = 8
const [UNSEEN, REAL, UNLISTED, INITIAL_OR_COMPOUND, KINDS] = [0, 1, 2, 3, 4]

/** Whether either set of letters is within the other. */
const mayHold = (one: number, other: number): boolean => (one & ~other) === 0 || (other & ~one) === 0

const bitOf = (name: string): number => 1 << hashText(name)

/**
 * Nearly all names that meet have nothing to do with each other. This proves that from a few integers, by ruling out
 * each likeness that `compareGivenNames` knows. Where it cannot, it says false.
 */
function createFarApartTest(
  terms: Terms,
  of: (term: number) => GivenName,
  known: Int32Array,
): (left: number, right: number) => boolean {
  function learn(term: number): void {
    const { text, words, isInitial, isReal, formalNames } = of(term)
    const row = term * WIDTH
    const kind = isInitial || words.length > 1 ? INITIAL_OR_COMPOUND : isReal ? REAL : UNLISTED
    known[row + SHAPE] = KINDS * text.length + kind
    if (kind === REAL) known[row + SPELLING] = hashText(spellingOf(of(term)))
    known[row + SOUND] = terms.sound(term)
    known[row + LETTERS] = terms.lettersOf(term)
    known[row + FORMAL_LETTERS] = lettersIn(formalNames.join(''))
    known[row + ENDS] = (hashText(text.slice(0, 3)) << 16) | (hashText(text.slice(-3)) & 0xffff)
    known[row + OWN_BIT] = bitOf(text)
    for (const formal of formalNames) known[row + FORMAL_BITS] |= bitOf(formal)
  }

  /** Whether the name in one row may be a slip for a formal name of the other. */
  const mayBeFormalName = (row: number, nickname: number): boolean =>
    known[nickname + FORMAL_BITS] !== 0 && countBits(known[row + LETTERS] & ~known[nickname + FORMAL_LETTERS]) <= 1

  return (one, other) => {
    const left = one * WIDTH
    const right = other * WIDTH
    if (known[left + SHAPE] === UNSEEN) learn(one)
    if (known[right + SHAPE] === UNSEEN) learn(other)
    const leftKind = known[left + SHAPE] % KINDS
    const rightKind = known[right + SHAPE] % KINDS
    if (leftKind === INITIAL_OR_COMPOUND || rightKind === INITIAL_OR_COMPOUND) return false
    const leftLetters = known[left + LETTERS]
    const rightLetters = known[right + LETTERS]
    const ends = known[left + ENDS] ^ known[right + ENDS]
    if ((ends >> 16 === 0 || ends << 16 === 0) && mayHold(leftLetters, rightLetters)) return false
    const apart = lettersApart(leftLetters, rightLetters)
    const leftFormals = known[left + FORMAL_BITS]
    const rightFormals = known[right + FORMAL_BITS]
    if (((leftFormals & known[right + OWN_BIT]) | (rightFormals & known[left + OWN_BIT])) !== 0) return false
    if (leftKind === REAL && rightKind === REAL) {
      if (known[left + SPELLING] === known[right + SPELLING] || (leftFormals & rightFormals) !== 0) return false
    } else {
      const areOfOneLength = known[left + SHAPE] - leftKind === known[right + SHAPE] - rightKind
      if (areOfOneLength && apart <= (leftKind === rightKind ? 3 : 2)) return false
      if (mayBeFormalName(left, right) || mayBeFormalName(right, left)) return false
    }
    return known[left + SOUND] !== known[right + SOUND] && (apart > 2 || terms.distance(one, other, 2) > 2)
  }
}
