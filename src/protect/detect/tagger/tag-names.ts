import { isAtHomeAbroad, Language } from '../languages/identify.ts'
import { hashWord } from './hashing.ts'
import { capitalsOf, frequencyOf, isUsuallyName, List, listsOf } from './lexicon.ts'
import { frequentWords, lexiconOf } from './model-data.ts'

export { type TaggedText, tagNames, tagText } from './tagger.ts'

/** Whether people mostly write this word in lower case, as they do "will", "hope" and "necesito", but not "maria". */
export function isOrdinaryWord(word: string): boolean {
  const entry = wordEntry(word)
  return (frequencyOf(entry) > 0 && capitalsOf(entry) <= 3) || isWordOfOtherLanguage(word, entry)
}

/** A frequent word of another language, unless English texts know it as a name: "rechnung", but not "koch". */
function isWordOfOtherLanguage(word: string, entry: number): boolean {
  return listsOf(entry) === 0 && !isUsuallyName(entry) && isAtHomeAbroad(frequentWords().entryOf(hashWord(word)))
}

/** Whether the lists of given names, surnames, cities or regions hold this word. */
export function isListedName(word: string): boolean {
  return listsOf(wordEntry(word)) !== 0
}

export function isGivenName(word: string): boolean {
  return (listsOf(wordEntry(word)) & List.given) !== 0
}

/** All that the English lexicon says of a word, for the readers in lexicon.ts. */
export function wordEntry(word: string): number {
  return lexiconOf(Language.en).entryOf(hashWord(word))
}
