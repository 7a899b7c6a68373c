import { isKnownGivenName } from '../../person/names/given-names.ts'
import { capitalsOf, frequencyOf, Likeness, likenessOf, listsOf } from '../../protect/detect/tagger/lexicon.ts'
import { isOrdinaryWord, wordEntry } from '../../protect/detect/tagger/tag-names.ts'

// Bands of the tagger's lexicon, by how often a word is written with a capital.
const [SELDOM, HALF_THE_TIME, MOSTLY, ACRONYM] = [2, 4, 5, 7]
const FREQUENT = 2

/** Whether this is a word of English, whoever else may be called so: "hope", "brown" and "maybe", but not "maria". */
export function isOrdinary(word: string): boolean {
  if (isOrdinaryWord(word)) return true
  const entry = wordEntry(word)
  const [capitals, isFrequent] = [capitalsOf(entry), frequencyOf(entry) >= FREQUENT]
  if (capitals === HALF_THE_TIME && isFrequent) return true
  if (listsOf(entry) !== 0 || isKnownGivenName(word)) return false
  // "Meanwhile" owes its capital to the start of sentences.
  return capitals > 0 && capitals <= (isFrequent ? MOSTLY : SELDOM)
}

/** Whether an ordinary word is a name about as often as not: "brown" and "mia", but not "hope". */
export function isOftenAName(word: string): boolean {
  const entry = wordEntry(word)
  const likeness = likenessOf(entry) >> 2
  return listsOf(entry) !== 0 && (capitalsOf(entry) >= HALF_THE_TIME || likeness === Likeness.given)
}

/** Names on the lists, and words that nobody knows. Not "forms" or "NHS". */
export function mayBeSurname(word: string): boolean {
  const entry = wordEntry(word)
  return listsOf(entry) !== 0 || (capitalsOf(entry) !== ACRONYM && !isOrdinary(word))
}
