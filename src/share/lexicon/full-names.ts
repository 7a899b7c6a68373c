import { isKnownGivenName } from '../../person/names/given-names.ts'
import { isNameParticle } from '../../person/names/name-words.ts'
import { GRAMMAR_WORDS, readAsProse } from './cues.ts'
import type { PeopleLexicon } from './lexicon.ts'
import { COST, type Readings } from './vocabulary.ts'
import { continuesName, type TextWord } from './words.ts'

/** The people whom some words may name, each with the cost of reading them so. */
export type NameCandidates = Map<number, number>

export interface FullName {
  /** The position of its last word. */
  last: number
  candidates: NameCandidates
  /** Spelled out as on record, or with a nickname. */
  isFirm: boolean
}

const MOST_WORDS = 5
const SHORTEST_RUN_TOGETHER = 7
const LONGEST_RUN_TOGETHER = 30
const NO_READINGS: Readings = new Map()

/** The longest name of a known person that starts at a word: "Bob Halloran", "halloran, robert", "R. J. Halloran". */
export function fullNameAt(lexicon: PeopleLexicon, words: readonly TextWord[], first: number): FullName | undefined {
  let longest = runTogether(lexicon, words, first)
  for (let last = first + 1; last < Math.min(words.length, first + MOST_WORDS); last++) {
    const isInverted = last === first + 1 && /^, ?$/.test(words[last].gap)
    if (!isInverted && !continuesName(words[last], words[last - 1])) break
    if (last === first + 1 && readAsProse(words, first)) continue
    const [head, tail] = [words[first], words[last]]
    const candidates: NameCandidates = new Map()
    if (!isInverted) addPairs(lexicon, head, tail, 0, candidates)
    // Surname first is rarer without a comma, and Lee Scott must not be taken for Scott Lee.
    if (last === first + 1) addPairs(lexicon, tail, head, isInverted ? 0 : COST.otherForm, candidates)
    const between = words.slice(first + 1, last)
    for (const person of candidates.keys()) {
      if (!between.every((word) => fitsBetween(lexicon, word, person))) candidates.delete(person)
    }
    const isSpelledOut = head.text.length > 1 && tail.text.length > 1
    const cost = Math.min(...candidates.values())
    if (candidates.size > 0 && (!longest || cost <= Math.min(...longest.candidates.values()) + COST.nickname))
      longest = { last, candidates, isFirm: isSpelledOut && cost <= COST.nickname }
    if (isInverted) break
  }
  return longest
}

function addPairs(
  lexicon: PeopleLexicon,
  given: TextWord,
  family: TextWord,
  extra: number,
  candidates: NameCandidates,
): void {
  if (given.text.length === 1 && family.text.length === 1) return
  const givenReadings = readingsOf(given, family, lexicon.vocabulary.asGiven)
  if (givenReadings.size === 0) return
  for (const [familyName, familyCost] of readingsOf(family, given, lexicon.vocabulary.asFamily)) {
    if (family.start < given.start && family.isOrdinary && familyCost > COST.exact) continue
    for (const [givenName, givenCost] of givenReadings) {
      if (!isBelievable(given, givenCost, family, familyCost) || !isBelievable(family, familyCost, given, givenCost))
        continue
      const cost = givenCost + familyCost + extra
      for (const person of lexicon.holders('name', `${givenName} ${familyName}`))
        candidates.set(person, Math.min(cost, candidates.get(person) ?? cost))
    }
  }
}

function readingsOf(word: TextWord, other: TextWord, read: (text: string) => Readings): Readings {
  if (word.text.length > 1) return read(word.text)
  // "a" and "I" are initials only with a full stop after them.
  const isWord = GRAMMAR_WORDS.has(word.text) && !(other.start > word.start && other.gap.startsWith('.'))
  const isOutOfPlace = !word.isCapitalized && other.isOrdinary && !other.gap.startsWith('.')
  return isWord || isOutOfPlace ? NO_READINGS : new Map([[word.text, COST.otherForm]])
}

/** An ordinary word is part of a name if it is spelled just so, or has a capital: "will come" is not Will Cole. */
function isBelievable(word: TextWord, cost: number, other: TextWord, otherCost: number): boolean {
  if (word.text.length === 1) return otherCost < COST.typo || (otherCost === COST.typo && other.gap.startsWith('.'))
  if (otherCost >= COST.typo && cost >= COST.otherName) return false
  if (GRAMMAR_WORDS.has(word.text))
    return cost === COST.exact && (word.isCapitalized || (!other.isOrdinary && !other.isCapitalized))
  if (!word.isOrdinary || cost <= COST.nickname) return true
  if (cost < COST.typo) return word.isCapitalized || !other.isOrdinary
  if (isKnownGivenName(word.text) && !other.isOrdinary && otherCost === COST.exact) return true
  return word.isCapitalized && other.isCapitalized && otherCost < COST.typo && !(word.isAllCapitals && other.isOrdinary)
}

function fitsBetween(lexicon: PeopleLexicon, { text, isOrdinary }: TextWord, person: number): boolean {
  const { given = [], family = [] } = lexicon.profile(person) ?? {}
  if (text.length === 1 || isNameParticle(text) || given.includes(text) || family.includes(text)) return true
  // A middle name that no record has. Were it a known surname, two people might stand side by side.
  const { asGiven, asFamily } = lexicon.vocabulary
  return !isOrdinary && asGiven(text).get(text) === COST.exact && !asFamily(text).has(text)
}

/** "roberthalloran", as in a file's name or a login. */
function runTogether(lexicon: PeopleLexicon, words: readonly TextWord[], at: number): FullName | undefined {
  const { text, isOrdinary } = words[at]
  const { asGiven, asFamily } = lexicon.vocabulary
  if (isOrdinary || text.length < SHORTEST_RUN_TOGETHER || text.length > LONGEST_RUN_TOGETHER) return undefined
  if (asGiven(text).size > 0 || asFamily(text).size > 0) return undefined
  const candidates: NameCandidates = new Map()
  for (let cut = 2; cut < text.length - 1; cut++) {
    const [head, tail] = [text.slice(0, cut), text.slice(cut)]
    for (const name of [`${head} ${tail}`, `${tail} ${head}`])
      for (const person of lexicon.holders('name', name)) candidates.set(person, COST.typo)
  }
  return candidates.size > 0 ? { last: at, candidates, isFirm: false } : undefined
}
