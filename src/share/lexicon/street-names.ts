import { DIRECTIONS, STREET_TYPES } from '../../person/addresses/address-words.ts'
import {
  ALSO_ENGLISH,
  ENGLISH_STREETS,
  LEADING_STREET_TYPES,
  STREET_ENDINGS,
  STREET_PARTICLES,
  TRAILING_RUSSIAN_TYPES,
} from '../../person/addresses/street-forms.ts'
import { foldWords } from '../../text/fold.ts'

const foldedWords = (...lists: string[]): string[] => lists.flatMap((list) => list.split(',').map(foldWords))

const ENDINGS = foldedWords(...Object.values(STREET_ENDINGS))
const ENGLISH_TOO = new Set(foldedWords(ALSO_ENGLISH))

export const STREET_FILLERS: ReadonlySet<string> = new Set(foldedWords(STREET_PARTICLES))
export const LEADING_TYPES: ReadonlySet<string> = new Set(
  foldedWords(...Object.values(LEADING_STREET_TYPES)).filter((word) => word.length > 1 && !ENGLISH_TOO.has(word)),
)
/** Without "ring", which follows a name in English for another reason. */
export const TRAILING_TYPES: ReadonlySet<string> = new Set(
  [...foldedWords(ENGLISH_STREETS.sure, TRAILING_RUSSIAN_TYPES), ...ENDINGS].filter((word) => word !== 'ring'),
)
export const GLUED_STREET_TYPE = new RegExp(`(?<=.{3})(?:street|road|avenue|lane|${ENDINGS.join('|')})$`)

/** What every language keeps of a street: "quarry" of "n quarry rd", and "lilas" of "rue des lilas". */
export function nameOfStreet(street: string): string {
  const words = street.split(' ').filter((word) => !STREET_FILLERS.has(word) && !DIRECTIONS.has(word))
  if (words.length > 1 && LEADING_TYPES.has(words[0])) words.shift()
  else if (words.length > 1 && (STREET_TYPES.has(words.at(-1) ?? '') || TRAILING_TYPES.has(words.at(-1) ?? '')))
    words.pop()
  else if (words.length === 1) return words[0].replace(GLUED_STREET_TYPE, '')
  return words.join('')
}
