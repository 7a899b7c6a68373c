import { foldWords } from '../../text/fold.ts'
import { clue } from '../clues.ts'
import { NONE, placeholder, type Reading, understood, unreadable } from '../reading.ts'
import { isCommonGivenName } from './given-names.ts'
import { isStandInName, type Name, NO_NAME, readAround } from './name.ts'
import {
  canBeName,
  isNamePlaceholder,
  joinFamilyName,
  type NameTokens,
  takeSuffixes,
  takeTitles,
  tokenizeName,
} from './name-cell.ts'
import { isNameParticle, isTitle, NAMES_LIKE_PLACEHOLDERS } from './name-words.ts'
import { isKnownSurname } from './plausible-names.ts'
import { customOf, isOneSyllable, isVietnameseMarker, SYLLABIC_CUSTOMS, syllabicSurnameRank } from './syllables.ts'

type Parts = Pick<Name, 'given' | 'middle' | 'family'>

const EAST_ASIAN = /^[\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Katakana}ー\s]{2,12}$/u
/** First halves of given names that are written as one word or two. */
const BOUND_FIRST_WORD = /^(abd|abdul|abdel|abdur|abu)$/

/** "Smith, J.D." has initials, not a degree. */
const TWO_INITIALS_AFTER_SURNAME = /^(\S+, ?\w)\.(?=\w\.?$)/

/** "ZHOU Xiaoling": capitals mark a surname that stands first. */
const SURNAME_IN_CAPITALS = /^[\p{Lu}'’-]{4,}(?= \p{Lu}\p{Ll}[^,]*$)/u

/** "John/Mary Smith" is a couple, while "Ana Ruiz/Mora" has two surnames. */
const COUPLE_WITH_SLASH = /^(\p{L}{2,}) ?\/ ?(?=\p{L}{2,} \p{L})/u

const ORDER_IS_GUESSED: readonly string[] = Object.freeze([clue('unsure', 'order')])

const markSurname = (word: string): string => (isTitle(foldWords(word), true) ? word : `${word},`)

/** In these scripts the family name comes first. Without a space it is one sign, or two out of four. */
function splitEastAsian(text: string): Parts {
  const signs = [...text]
  const familyLength = /\s/.test(text) ? signs.findIndex((sign) => /\s/.test(sign)) : signs.length > 3 ? 2 : 1
  const [family, given] = [signs.slice(0, familyLength), signs.slice(familyLength)].map((part) => part.join(''))
  return { given: foldWords(given), middle: '', family: foldWords(family) }
}

/** Where the surname starts: at a particle, or else after the words that look like given names. */
function familyStart(tokens: NameTokens, givenLength: number): number {
  let start = tokens.length - 1
  while (start > givenLength) {
    const before = tokens[start - 1]
    const isSurnamePart = isNameParticle(before) || /^(mc|mac|y)$/.test(before)
    if (!isSurnamePart && (before.length === 1 || isCommonGivenName(before.split(' ')[0]))) break
    start--
  }
  return start
}

function givenLengthOf(tokens: NameTokens): number {
  // A couple stays whole, so that the row is taken for neither of the two.
  const and = tokens.indexOf('and')
  if (and > 0 && and < tokens.length - 1) return and + 2
  return BOUND_FIRST_WORD.test(tokens[0]) ? 2 : 1
}

/** The syllables of a Chinese, Korean or Vietnamese given name are one name, however they are spaced. */
function asSyllabic(tokens: NameTokens, surname: string): Parts | undefined {
  const words = tokens.join(' ').split(' ')
  const custom = words.length <= 3 && words.every((word) => word.length > 1) ? customOf(surname, words) : undefined
  // "Mary Ann Lee" and "Kim Anna" could be spelled in syllables, by chance.
  if (!custom || words.some((word) => word.length > 3 && isCommonGivenName(word) && !isOneSyllable(word)))
    return undefined
  const marker = custom === SYLLABIC_CUSTOMS.vietnamese && words.length > 1 ? words.findIndex(isVietnameseMarker) : -1
  const middle = marker < 0 ? '' : words.splice(marker, 1)[0]
  return { given: words.join(' '), middle, family: surname }
}

/** Such a name is written in either order, so the end with the commoner surname is taken for the surname. */
function splitSyllabic(tokens: NameTokens): Parts | undefined {
  const [first, last] = [tokens[0], tokens[tokens.length - 1]]
  if (syllabicSurnameRank(first) >= syllabicSurnameRank(last)) return asSyllabic(tokens.slice(0, -1), last)
  const mayBeWestern = tokens.length === 2 && isCommonGivenName(first) && isKnownSurname(last)
  return mayBeWestern ? undefined : asSyllabic(tokens.slice(1), first)
}

function splitGivenNames(tokens: NameTokens, family: NameTokens): Parts {
  const length = givenLengthOf(tokens)
  return {
    given: tokens.slice(0, length).join(' '),
    middle: tokens.slice(length).join(' '),
    family: joinFamilyName(family),
  }
}

function splitInOrder(tokens: NameTokens, hadTitle: boolean): Parts {
  if (tokens.length === 1) return hadTitle ? splitGivenNames([], tokens) : splitGivenNames(tokens, [])
  const syllabic = splitSyllabic(tokens)
  if (syllabic) return syllabic
  // "SMITH JOHN A": an initial comes last only where the surname came first.
  const [first, second, last] = tokens
  if (
    tokens.length === 3 &&
    last.length === 1 &&
    first.length > 1 &&
    isCommonGivenName(second) &&
    !isCommonGivenName(first)
  )
    return splitGivenNames([second, last], [first])
  const start = familyStart(tokens, Math.min(givenLengthOf(tokens), tokens.length - 1))
  return splitGivenNames(tokens.slice(0, start), tokens.slice(start))
}

/** "Ana Ruiz", "Ruiz, Ana M.", "Dr. Ana de la Cruz Jr., MD", "周晓玲" or a single name. */
export const readFullName = (text: string): Reading<Name> => readAround(text, 'whole', readBareName)

function readBareName(text: string): Reading<Name> {
  if (isNamePlaceholder(text)) return placeholder(NO_NAME)
  if (!canBeName(text)) return unreadable(NO_NAME)
  if (EAST_ASIAN.test(text)) return understood({ ...NO_NAME, ...splitEastAsian(text) })

  let suffix = ''
  const written = tokenizeName(
    text
      .replace(COUPLE_WITH_SLASH, '$1 & ')
      .replace(TWO_INITIALS_AFTER_SURNAME, '$1 ')
      .replace(SURNAME_IN_CAPITALS, markSurname),
  )
  for (const [at, tokens] of written.entries()) {
    // In "Smith, JD" the letters are all there is of a given name.
    const mustHoldName = at === 0 || (at === 1 && written.length === 2 && written[0].length === 1)
    suffix = takeSuffixes(tokens, mustHoldName ? 1 : 0, written.length === 1 ? 2 : 0) || suffix
  }
  const [first = [], ...others] = written.filter((tokens) => tokens.length > 0)
  const isFamilyFirst = others.length > 0
  const names = isFamilyFirst ? others.flat() : first
  const lengthWithTitles = names.length
  const sex = takeTitles(names, isFamilyFirst ? 1 : 2)
  const parts = isFamilyFirst
    ? (asSyllabic(names, first.join(' ')) ?? splitGivenNames(names, first))
    : splitInOrder(names, names.length < lengthWithTitles)

  for (const field of ['given', 'middle', 'family'] as const) {
    if (parts[field] !== '' && isNamePlaceholder(parts[field]) && !NAMES_LIKE_PLACEHOLDERS.has(parts[field]))
      parts[field] = ''
  }
  if (parts.given + parts.family === '' || isStandInName(parts.given, parts.family)) return placeholder(NO_NAME)
  return understood({ ...parts, suffix, sex, clues: isFamilyFirst ? NONE : ORDER_IS_GUESSED })
}
