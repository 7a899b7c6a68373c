import { formalNamesOf, genderOf, isCommonGivenName, isKnownGivenName } from '../../../person/names/given-names.ts'
import { SHARED_FIRST_WORDS } from '../../../person/names/name-words.ts'
import { isPlausibleGivenName } from '../../../person/names/plausible-names.ts'
import { SAME_NAME, spellingKey } from '../../../person/spellings.ts'
import { editDistance } from '../../../text/distance.ts'
import { GIVEN } from '../comparisons.ts'
import { soundKey } from '../terms.ts'
import { countMisreadLetters } from './misreading.ts'

/** In a longer name one sound is too little to tell sisters by: Elizabeth, Elisabeth. */
const LONGEST_SHORT_NAME = 6

export interface GivenName {
  text: string
  words: string[]
  isInitial: boolean
  /** In the lexicon: someone's real name, and so no typing slip. */
  isReal: boolean
  /** In the lexicon of birth registers, which `isReal` goes beyond. */
  isKnown: boolean
  isCommon: boolean
  gender: string
  sound: number
  /** Equal for two spellings of one name. Worked out only when needed. */
  spelling?: string
  formalNames: readonly string[]
}

export function describeGivenName(spaced: string, sound: number): GivenName {
  const words = spaced.includes(' ') ? spaced.split(' ') : [spaced]
  const text = words.join('')
  return {
    text,
    words,
    isInitial: words.every((word) => word.length === 1),
    isReal: isPlausibleGivenName(text) || (words.length > 1 && words.every(isPlausibleGivenName)),
    isKnown: isKnownGivenName(text),
    isCommon: isCommonGivenName(text),
    gender: genderOf(text) || (words.length > 1 ? genderOf(words[0]) : ''),
    sound,
    spelling: undefined,
    formalNames: formalNamesOf(text),
  }
}

/** `distance` is the edits between the two, counted up to 3. */
export function compareGivenNames(left: GivenName, right: GivenName, distance: number): number {
  if (left.isInitial || right.isInitial) return compareInitials(left, right)
  if (distance === 0) return GIVEN.exact
  const compound = left.words.length > 1 || right.words.length > 1 ? compareCompounds(left, right) : undefined
  if (compound !== undefined) return compound

  const level = compareSpellings(left, right, distance)
  return level < GIVEN.lookalike && areOfOppositeSex(left, right) ? GIVEN.lookalike : level
}

function compareSpellings(left: GivenName, right: GivenName, distance: number): number {
  const soundAlike = left.sound === right.sound
  if ((distance <= 2 || soundAlike || (left.isReal && right.isReal)) && spellingOf(left) === spellingOf(right))
    return mayDifferInSex(left, right) || areSaidApart(left, right) ? GIVEN.lookalike : GIVEN.variant
  if (left.formalNames.includes(right.text) || right.formalNames.includes(left.text)) return GIVEN.nickname

  const short = left.text.length <= right.text.length ? left : right
  const long = short === left ? right : left
  if (long.isReal && short.isReal && isPetForm(long.text, short.text)) return GIVEN.nickname
  const clipped = short.text.length >= 3 && (long.text.startsWith(short.text) || long.text.endsWith(short.text))
  const alike = distance === 1 || clipped || (short.text.length >= 4 && (distance === 2 || soundAlike))
  if (left.isReal && right.isReal) {
    if (distance === 1 && (isSlipOf(left, right) || isSlipOf(right, left))) return GIVEN.typo
    const isRare = !left.isKnown || !right.isKnown
    const close = distance === 1 || clipped || (alike && (isRare || left.text[0] === right.text[0]))
    return close || shareFormalName(left, right) ? GIVEN.lookalike : GIVEN.different
  }

  const misread = countMisreadLetters(left.text, right.text)
  if (left.isReal || right.isReal) {
    if (distance === 1 || (misread === 1 && short.text.length >= 4)) return GIVEN.typo
    // Two edits that change the first letter make a sibling's name (Gamila, Samira) as often as a slip.
    const twoSlips = alike && (distance === 2 || short.text.length >= 5) && left.text[0] === right.text[0]
    if (clipped || twoSlips || (misread === 2 && short.text.length >= 7)) return GIVEN.similar
    if (isMistypedNickname(left, right) || isMistypedNickname(right, left)) return GIVEN.similar
  } else if (distance === 1 || misread === 1 || mixToRealName(left.text, right.text)) {
    return GIVEN.similar
  }
  return alike || misread <= 2 ? GIVEN.lookalike : GIVEN.different
}

/** Where a name is borne by either sex, its ending may still mark which: Tony, Toni. */
function mayDifferInSex(left: GivenName, right: GivenName): boolean {
  if (!left.isCommon || !right.isCommon || (left.gender !== '' && right.gender !== '')) return false
  return [left.text.slice(-1), right.text.slice(-1)].sort().join('') === 'iy'
}

/** Languages trade s for z, t for th and v for w, but one family may use both: Eliza and Elisa, Marta and Martha, Mia and Mya. */
function areSaidApart(left: GivenName, right: GivenName): boolean {
  if (!left.isKnown || !right.isKnown || Math.max(left.text.length, right.text.length) > LONGEST_SHORT_NAME)
    return false
  if (SAME_NAME.has(left.text) && SAME_NAME.has(right.text)) return false
  const [one, other] = [left, right].map(({ text }) => text.match(/z|w|(?<=.)th|(?<=^.)y(?=a)/g)?.join() ?? '')
  return one !== other
}

export function spellingOf(name: GivenName): string {
  name.spelling ??= spellingKey(name.text)
  return name.spelling
}

function compareInitials(left: GivenName, right: GivenName): number {
  const [initial, other] = left.isInitial ? [left, right] : [right, left]
  if (other.isInitial && left.text.length === right.text.length && left.text !== right.text) return GIVEN.different
  const fits = (name: string): boolean => name[0] === initial.text[0]
  return fits(other.text) || other.formalNames.some(fits) ? GIVEN.initial : GIVEN.different
}

/** "Maria Jose" may be "Maria", but sisters are called "Maria Jose" and "Maria Luisa". */
function compareCompounds(left: GivenName, right: GivenName): number | undefined {
  // A couple's joint row is neither partner's own.
  if (left.words.includes('and') !== right.words.includes('and'))
    return left.words.some((word) => right.words.includes(word)) ? GIVEN.lookalike : GIVEN.different
  if (left.words.includes('and')) return comparePartners(left, right)
  const [fewer, more] = left.words.length <= right.words.length ? [left, right] : [right, left]
  if (fewer.words.length < more.words.length && fewer.words.every((word) => more.words.includes(word))) {
    return fewer.words[0] === more.words[0] ? GIVEN.nickname : GIVEN.lookalike
  }
  const shareWord = left.words.some((word) => right.words.includes(word))
  // "Md Sohel" is "Mohammad Sohel", and "Ma. Teresa" is "Maria Teresa".
  const [ones, others] = [left, right].map(({ words }) => (words[0] === 'ma' ? ['maria', ...words.slice(1)] : words))
  const isRespelled = (word: string, at: number): boolean => spellingKey(word) === spellingKey(others[at])
  if (shareWord && (SHARED_FIRST_WORDS.has(ones[0]) || ones[0] === 'maria') && ones.length === others.length)
    if (ones.every(isRespelled)) return GIVEN.variant
  return shareWord && left.isReal && right.isReal ? GIVEN.lookalike : undefined
}

/** Bob and Sue are Susan and Robert. The worse of the partners' levels counts, in the better of the two orders. */
function comparePartners(left: GivenName, right: GivenName): number {
  const [ones, others] = [left, right].map(({ words }) =>
    words
      .join(' ')
      .split(' and ')
      .map((name) => describeGivenName(name, soundKey(name.replaceAll(' ', '')))),
  )
  if (ones.length !== others.length) return GIVEN.lookalike
  const levelsBeside = (order: readonly GivenName[]): number[] =>
    ones.map((one, at) => compareGivenNames(one, order[at], editDistance(one.text, order[at].text, 2)))
  const orders = [levelsBeside(others), levelsBeside(others.toReversed())]
  const level = Math.min(...orders.map((levels) => Math.max(...levels)))
  return level === GIVEN.different && orders.flat().includes(GIVEN.exact) ? GIVEN.lookalike : level
}

/** The endings catch what the lexicon lacks: many languages make a woman's name from a man's with a final "a". */
function areOfOppositeSex(left: GivenName, right: GivenName): boolean {
  if (left.gender !== '' && right.gender !== '') return left.gender !== right.gender
  return isFeminineOf(left, right) || isFeminineOf(right, left)
}

function isFeminineOf(feminine: GivenName, masculine: GivenName): boolean {
  if (!feminine.text.endsWith('a') || (feminine.isCommon && !masculine.isReal)) return false
  const stem = feminine.text.slice(0, -1)
  return masculine.text === `${stem}o` || masculine.text === stem
}

/** Whether both may stand for one formal name, as Bill and Will do. */
export function shareFormalName(left: GivenName, right: GivenName): boolean {
  if (left.formalNames.length === 0 || right.formalNames.length === 0) return false
  return left.formalNames.some((formal) => right.formalNames.includes(formal)) && !areOfOppositeSex(left, right)
}

/** Birth registers hold slips too: a rare entry that is a long, common name without one of its inner letters (Stephnie). */
function isSlipOf(rare: GivenName, common: GivenName): boolean {
  if (rare.isCommon || !common.isCommon || common.text.length < 7 || rare.text.length >= common.text.length)
    return false
  return rare.text[0] === common.text[0] && rare.text.slice(-2) === common.text.slice(-2)
}

/** Hughie for Hugh, Evie for Eve. */
function isPetForm(pet: string, name: string): boolean {
  if (pet.length > name.length + 2 || (pet[0] !== name[0] && name.length > 1)) return false
  const stem = name.replace(/e$/, '')
  return pet === `${stem}ie` || pet === `${name}y`
}

function isMistypedNickname(real: GivenName, mistyped: GivenName): boolean {
  if (mistyped.isReal || real.formalNames.length === 0) return false
  const isNear = (name: string): boolean =>
    editDistance(name, mistyped.text, 1) <= 1 || countMisreadLetters(name, mistyped.text) === 1
  return real.formalNames.some(isNear)
}

/** Two misspellings of one name have it between them: "faul" and "paui" hold "paul". */
function mixToRealName(left: string, right: string): boolean {
  if (left.length !== right.length) return false
  const differing: number[] = []
  for (let at = 0; at < left.length; at++) if (left.charCodeAt(at) !== right.charCodeAt(at)) differing.push(at)
  if (differing.length > Math.min(5, left.length - 2)) return false
  for (let choice = 1; choice < 2 ** differing.length - 1; choice++) {
    const mix = [...left]
    differing.forEach((at, bit) => {
      if (choice & (1 << bit)) mix[at] = right[at]
    })
    const name = mix.join('')
    if (isCommonGivenName(name) && countMisreadLetters(name, left) + countMisreadLetters(name, right) <= 3) return true
  }
  return false
}
