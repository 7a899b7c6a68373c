import { foldWords } from '../../text/fold.ts'
import { clue, cluesOfType, joinClues } from '../clues.ts'
import { withoutDeathMark } from '../consent/death-marks.ts'
import { nothingRead } from '../placeholders.ts'
import { NONE, placeholder, type Reading, understood, unreadable } from '../reading.ts'
import type { Sex } from '../sex.ts'
import { genderOf } from './given-names.ts'
import { type NameRole, takeAsides } from './name-asides.ts'
import {
  canBeName,
  isNamePlaceholder,
  joinFamilyName,
  LONGEST_NAME,
  marksOf,
  takeSuffixes,
  takeTitles,
  wordsOfName,
} from './name-cell.ts'
import { GENERATIONS, NAMES_LIKE_PLACEHOLDERS, NEVER_SURNAMES, sexOfTitle } from './name-words.ts'
import { isVietnameseMarker, SYLLABIC_CUSTOMS } from './syllables.ts'

/** What one cell says of a name. A cell often holds more than its header promises: "Mr. John A. Jr." */
export interface Name {
  given: string
  middle: string
  family: string
  suffix: string
  /** As a title implies. It keeps Mrs. John Smith apart from her husband. */
  sex: Sex
  clues: readonly string[]
}

export const NO_NAME: Name = { given: '', middle: '', family: '', suffix: '', sex: '', clues: NONE }

/** Programs write NA, NULL and nan; people are called Na, Null and Nan. */
function screen(text: string, caseTellsNothing: boolean): Reading<Name> | undefined {
  const isWrittenAsName = caseTellsNothing ? /^[A-Za-z]+$/.test(text) : /^[A-Z][a-z]+$/.test(text)
  if (isWrittenAsName && NAMES_LIKE_PLACEHOLDERS.has(text.toLowerCase())) return undefined
  if (isNamePlaceholder(text)) return placeholder(NO_NAME)
  return canBeName(text) ? undefined : unreadable(NO_NAME)
}

/** Reads a name cell: `read` gets the name alone, and what stood around it is added. */
export function readAround(cell: string, role: NameRole, read: (name: string) => Reading<Name>): Reading<Name> {
  if (cell.length > LONGEST_NAME) return unreadable(NO_NAME)
  const text = withoutDeathMark(cell) || cell
  const asides = takeAsides(text, role)
  const reading = read(asides.name || text)
  const marks = marksOf(asides.name)
  if (reading.status !== 'understood' || (asides.name === text && marks.length === 0)) return reading
  const name = reading.value
  // In "John Smith (Mary)" she is his wife, and no name of his.
  const isPartner = (other: string): boolean => `${genderOf(name.given)}${genderOf(other)}`.match(/fm|mf/) !== null
  const partners = cluesOfType(asides.clues, 'given').filter(isPartner)
  const clues = asides.clues.map((text) =>
    partners.some((other) => text === clue('given', other)) ? text.replace('given', 'tag') : text,
  )
  return understood({
    ...name,
    suffix: name.suffix || asides.suffix,
    sex: name.sex || asides.sex,
    clues: joinClues(name.clues, joinClues(clues, marks)),
  })
}

export const readGivenName = (text: string): Reading<Name> => readAround(text, 'given', readBareGivenName)
export const readMiddleName = (text: string): Reading<Name> => readAround(text, 'given', readBareMiddleName)

/** `caseTellsNothing`: the whole column is in one case, so NA may be Ms. Na. */
export function readFamilyName(text: string, caseTellsNothing = false): Reading<Name> {
  return readAround(text, 'family', (name) => readBareFamilyName(name, caseTellsNothing))
}

function readBareGivenName(text: string): Reading<Name> {
  const refusal = screen(text, false)
  if (refusal) return refusal
  const tokens = wordsOfName(text)
  const sex = takeTitles(tokens, 1)
  const suffix = takeSuffixes(tokens, 1)
  if (tokens.length === 0) return placeholder({ ...NO_NAME, sex })
  // In "John A." the initial is a middle name, and so it is in "J. A."
  const firstInitial = tokens.findIndex((token, at) => at > 0 && token.length === 1)
  const endsInInitials = firstInitial > 0 && tokens.slice(firstInitial).every((token) => token.length === 1)
  const startsWithMarker =
    tokens.length === 2 && isVietnameseMarker(tokens[0]) && SYLLABIC_CUSTOMS.vietnamese.givenName.test(tokens[1])
  const middle = (endsInInitials ? tokens.splice(firstInitial) : tokens.splice(0, startsWithMarker ? 1 : 0)).join(' ')
  return understood({ ...NO_NAME, given: tokens.join(' '), middle, suffix, sex })
}

function readBareMiddleName(text: string): Reading<Name> {
  const refusal = screen(text, false)
  if (refusal) return refusal
  const tokens = wordsOfName(text)
  const suffix = takeSuffixes(tokens, /^(junior|[a-z]\.[a-z]\.|md|jd|rn|kc)$/i.test(text) ? 1 : 0)
  return understood({ ...NO_NAME, middle: tokens.join(' '), suffix })
}

function readBareFamilyName(text: string, caseTellsNothing: boolean): Reading<Name> {
  const refusal = screen(text, caseTellsNothing)
  if (refusal) return refusal
  const tokens = wordsOfName(text)
  if (tokens.length === 1 && NEVER_SURNAMES.has(tokens[0])) return placeholder(NO_NAME)
  const sex = tokens.length > 1 && /^(mrs?|ms|miss|dr|rev)$/.test(tokens[0]) ? sexOfTitle(tokens.splice(0, 1)[0]) : ''
  const suffix = takeSuffixes(tokens, /^[js]n?r\.?$/i.test(text) ? 0 : 1) || takeFifth(tokens)
  // "Jr. Smith", from a full name that was split at the wrong space.
  const leading = tokens.length > 1 && /^[js]n?r$/.test(tokens[0]) ? GENERATIONS.get(tokens.splice(0, 1)[0]) : ''
  return understood({ ...NO_NAME, family: joinFamilyName(tokens), suffix: suffix || (leading ?? ''), sex })
}

/** After a surname a lone V is a numeral. Elsewhere it is an initial. */
function takeFifth(tokens: string[]): string {
  return tokens.length > 1 && tokens.at(-1) === 'v' && tokens[0].length > 2 ? tokens.splice(-1)[0] : ''
}

const SUFFIX_ONLY: Record<string, string> = { i: 'i', 1: 'i', 2: 'ii', 3: 'iii', 4: 'iv', v: 'v', '5th': 'v', vi: 'vi' }

export function readSuffix(text: string): Reading<Name> {
  if (isNamePlaceholder(text) || !/[a-z]|^\d$/i.test(text)) return nothingRead(text, NO_NAME)
  const generations = foldWords(text.replaceAll('.', ''))
    .split(' ')
    .map((word) => GENERATIONS.get(word) ?? (Object.hasOwn(SUFFIX_ONLY, word) ? SUFFIX_ONLY[word] : ''))
  return understood({ ...NO_NAME, suffix: generations.find(Boolean) ?? '' })
}

/** Stand-ins that only show as a pair: Jane Doe, Test Test. */
export function isStandInName(given: string, family: string): boolean {
  if (family === 'doe') return given === 'john' || given === 'jane'
  return NAMES_LIKE_PLACEHOLDERS.has(family) && (given === '' || NAMES_LIKE_PLACEHOLDERS.has(given))
}
