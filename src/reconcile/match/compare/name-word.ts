import { isSpelledLikeGivenName } from '../../../person/names/given-names.ts'
import { isKnownSurname } from '../../../person/names/plausible-names.ts'
import { arePinyin, customOf, syllabicSurnameRank } from '../../../person/names/syllables.ts'
import { editDistance } from '../../../text/distance.ts'
import { GIVEN } from '../comparisons.ts'
import { soundKey } from '../terms.ts'
import { compareGivenNames, describeGivenName, type GivenName, spellingOf } from './given-name.ts'
import { countMisreadLetters, isUsualSlip } from './misreading.ts'

/** What is known of one word of a name, wherever it stands. */
export interface NameWord {
  text: string
  asGiven: GivenName
  isSurname: boolean
  /** Someone's real name, and so no slip. */
  isPlausible: boolean
  isSyllabicSurname: boolean
}

export function describeWord(text: string, asGiven = describeGivenName(text, soundKey(text))): NameWord {
  const isSyllabicSurname = syllabicSurnameRank(text) < Infinity
  const isSurname = isSyllabicSurname || isKnownSurname(text)
  return { text, asGiven, isSurname, isPlausible: asGiven.isReal || isSurname, isSyllabicSurname }
}

/** Where two words stand: both as first or middle names, both in a column of surnames, one in each column, or in a guessed place. */
export type WordPlace = 'given' | 'family' | 'crossed' | 'unknown'

/** `near`: two real surnames, or two rare first names, that are written almost alike. `syllables`: two names, though the lexicon lacks them. */
export type Agreement = 'same' | 'near' | 'syllables' | 'different'

/** What the rest of the two names says about a pair of words. */
export interface Setting {
  place: WordPlace
  /** The Chinese, Korean or Vietnamese surnames that the names hold. */
  syllabicSurnames: readonly string[]
  /** The names agree on a common first name, so other words are less likely to be siblings' first names. */
  hasFirstName: boolean
}

export function compareWords(
  one: NameWord,
  other: NameWord,
  { place, syllabicSurnames, hasFirstName }: Setting,
): Agreement {
  if (one.text === other.text) return 'same'
  const [a, b] = [one.asGiven, other.asGiven]
  if (a.isInitial || b.isInitial) return 'different'
  const areSyllables =
    syllabicSurnames.some((surname) => customOf(surname, [one.text, other.text])) ||
    (place !== 'family' && !a.isCommon && !b.isCommon && arePinyin(one.text, other.text))
  if (areSyllables && !(a.isCommon && b.isCommon))
    return place === 'family' && (hasFirstName || (one.isSyllabicSurname && other.isSyllabicSurname))
      ? 'near'
      : 'syllables'

  const distance = editDistance(one.text, other.text, 2)
  const asGivenNames = place === 'family' ? GIVEN.different : compareGivenNames(a, b, distance)
  if (
    place !== 'family' &&
    (place === 'given' || !hasFirstName) &&
    asGivenNames !== GIVEN.variant &&
    mayBeUnlistedName(a, b, distance)
  )
    return 'different'
  const isRespelled = asGivenNames === GIVEN.typo && areRareAndOneLetterApart(a, b, distance) && canBothBeSaid(a, b)
  if (isRespelled && !hasFirstName) return 'near'
  if (place === 'given') return asGivenNames < GIVEN.lookalike ? 'same' : 'different'
  const areSurnames = hasFirstName && one.isSurname && other.isSurname && !(a.isCommon && b.isCommon)
  if (place !== 'family' && a.isReal && b.isReal && !areSurnames)
    return asGivenNames <= GIVEN.nickname ? 'same' : 'different'

  if (spellingOf(a) === spellingOf(b)) return 'same'
  const shorter = Math.min(one.text.length, other.text.length)
  const isSlip = distance === 1 || (shorter >= 5 && countMisreadLetters(one.text, other.text) === 1)
  const isAlike = isSlip || (distance === 2 && shorter >= 4)
  if (!isAlike) return 'different'
  if (one.isPlausible && other.isPlausible)
    return place === 'family' || areSurnames || !(a.isReal || b.isReal) ? 'near' : 'different'
  if (place === 'family') return 'same'
  if (place === 'crossed') return isSlip && (one.isPlausible || other.isPlausible) ? 'same' : 'near'
  // Either word may be a sibling's first name that no list holds.
  return isSlip && (one.isPlausible || other.isPlausible || hasFirstName) ? 'same' : 'different'
}

/**
 * Of two first names that were taken for one. Only beside a common name does a spelling that no list holds show a slip:
 * Farzad is as good a name as Farhad, and Nkemchi as Nkechi. What cannot be said, or only swaps two letters, is still a slip.
 */
export function mayBeSiblings(one: GivenName, other: GivenName): boolean {
  if (spellingOf(one) === spellingOf(other)) return false
  if (one.formalNames.includes(other.text) || other.formalNames.includes(one.text)) return false
  if (one.isCommon || other.isCommon) return isRhyme(one, other) || isTooFarForSlip(one, other)
  const [left, right] = [one, other].map(({ text }) => [...text].sort().join(''))
  return left !== right && [one, other].every(({ isReal, text }) => isReal || !UNSAYABLE.test(text))
}

/** Sunita and Sujita: one consonant for another, where no finger slips, and what comes out is easily said. */
function isRhyme(one: GivenName, other: GivenName): boolean {
  if (one.text.length !== other.text.length || editDistance(one.text, other.text, 1) !== 1) return false
  const [left, right] = [one, other].map(({ text }) => text.replace(/[^aeiouy]/g, '.'))
  return left === right && !isUsualSlip(one.text, other.text) && [one, other].every(isEasilySaid)
}

/** Two slips seldom leave what is spelled and said like a name. */
function isTooFarForSlip(one: GivenName, other: GivenName): boolean {
  if (one.text.startsWith(other.text) || other.text.startsWith(one.text) || (one.isReal && other.isReal)) return false
  const distance = editDistance(one.text, other.text, 2)
  const looksReal = (name: GivenName): boolean =>
    isEasilySaid(name) && (distance > 2 || name.isReal || isSpelledLikeGivenName(name.text))
  return distance >= 2 && looksReal(one) && looksReal(other)
}

const isEasilySaid = ({ isReal, text }: GivenName): boolean =>
  isReal || /^[^aeiou]{0,2}[aeiou]+(?:[^aeiou]{1,2}[aeiou]+)*[^aeiou]?$/.test(text)

const UNSAYABLE = /[^aeiouyh]{4}|^[^aeiouy]*$|\d/

/** Around rare names the lexicon is thin, so a changed letter that leaves a well-formed name may be a sibling's. */
function mayBeUnlistedName(one: GivenName, other: GivenName, distance: number): boolean {
  if (!areRareAndOneLetterApart(one, other, distance)) return false
  if ([one, other].every(({ isReal, text }) => isReal || isSpelledLikeGivenName(text))) return true
  // The birth registers that show how names are spelled know nothing of these.
  return !one.isKnown && !other.isKnown && (one.isReal || other.isReal) && canBothBeSaid(one, other)
}

function areRareAndOneLetterApart(one: GivenName, other: GivenName, distance: number): boolean {
  return distance === 1 && one.text.length === other.text.length && !one.isCommon && !other.isCommon
}

/** A vowel stands for a vowel or a consonant for a consonant, and not as fingers or eyes usually slip. */
function canBothBeSaid(one: GivenName, other: GivenName): boolean {
  const [left, right] = [one, other].map(({ text }) => text.replace(/[^aeiou]/g, 'c').replace(/[aeiou]/g, 'v'))
  return left === right && !isUsualSlip(one.text, other.text)
}
