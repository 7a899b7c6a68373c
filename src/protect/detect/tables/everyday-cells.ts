// Among names, a rota or a list also has cells such as "CANCELLED" and "Team Meeting".

import { isKnownGivenName } from '../../../person/names/given-names.ts'
import { wordSet } from '../../../text/word-list.ts'
import { isNobody } from '../finders/people-keys.ts'
import { isFamilyName } from '../finders/person-names.ts'
import { frequencyOf } from '../tagger/lexicon.ts'
import { isGivenName, isOrdinaryWord, wordEntry } from '../tagger/tag-names.ts'

const WORDS = /^[A-Za-z]+(?:[ -][A-Za-z]+){0,6}$/
const PARTICIPLE = /.{3}(?:ed|ing)$/
const OF_A_ROTA = wordSet('off sick leave lunch break free vacant absent duty cover am pm afternoon night')

const isEverydayWord = (word: string): boolean =>
  frequencyOf(wordEntry(word)) > 0 &&
  isOrdinaryWord(word) &&
  !(isFamilyName(word) || isGivenName(word) || isKnownGivenName(word))

/** Ordinary words that no list of names holds. One alone must be a state, since people are called Knowledge and Wonder. */
export function namesNobody(cell: string): boolean {
  if (!WORDS.test(cell)) return false
  const words = cell.toLowerCase().split(/[ -]/)
  if (words.length > 1) return words.every(isEverydayWord)
  const [word] = words
  return isNobody(word) || OF_A_ROTA.has(word) || ((word === cell || PARTICIPLE.test(word)) && isEverydayWord(word))
}
