import { wordList } from '#word-lists'
import { lookUpLine } from '../../text/word-list.ts'
import { isKnownGivenName } from './given-names.ts'

// Far wider than given-names.ts, and so of no use for finding names in text. It only says that a spelling is no slip.

const rolesOf = (word: string): string | undefined => lookUpLine(wordList('more-names'), word)

export function isPlausibleGivenName(word: string): boolean {
  return isKnownGivenName(word) || (rolesOf(word)?.includes('g') ?? false)
}

export function isKnownSurname(word: string): boolean {
  return rolesOf(word)?.includes('s') ?? false
}

export function isPlausibleName(word: string): boolean {
  return isKnownGivenName(word) || rolesOf(word) !== undefined
}
