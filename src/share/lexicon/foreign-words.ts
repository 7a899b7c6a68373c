import { isKnownGivenName } from '../../person/names/given-names.ts'
import { Language, markLanguages } from '../../protect/detect/languages/identify.ts'
import { hashWord } from '../../protect/detect/tagger/hashing.ts'
import { capitalsOf, frequencyOf, widenEntry } from '../../protect/detect/tagger/lexicon.ts'
import { frequentWords, lexiconOf } from '../../protect/detect/tagger/model-data.ts'
import { readTokens } from '../../protect/detect/tagger/tagger.ts'
import { PADDING, Tokens } from '../../protect/detect/tagger/tokens.ts'
import { lazy } from '../../text/memoize.ts'
import { type TextWord, wordsOf } from './words.ts'

const KEPT_LENGTH = 1 << 12
const FEWEST_WORDS = 3
/** The band of words that mostly have no capital. */
const MOSTLY_LOWER_CASE = 3
const LANGUAGES_WITH_LISTS = (['es', 'fr', 'de', 'pt', 'it', 'nl', 'ru'] as const).map((code) => Language[code])

const keptTokens = lazy(() => new Tokens(KEPT_LENGTH))

/** The words of a text, each judged in the language of its sentence: in Spanish "la mesa" is a table, and no Mr Mesa. */
export function wordsInTheirLanguage(text: string): TextWord[] {
  const words = wordsOf(text)
  if (words.length < FEWEST_WORDS || words.every(({ isOrdinary }) => isOrdinary)) return words
  const tokens = text.length <= KEPT_LENGTH ? keptTokens() : new Tokens(text.length)
  readTokens(text, tokens, undefined)
  if (markLanguages(text, tokens, frequentWords()) === 1 << Language.en) return words
  let at = PADDING
  for (const word of words) {
    while (at < tokens.limit - 1 && tokens.end[at] <= word.start) at++
    const language = tokens.language[at]
    if (word.isOrdinary || !LANGUAGES_WITH_LISTS.includes(language)) continue
    word.isForeign = isWordOf(language, text.slice(word.start, word.end))
    word.isOrdinary = word.isForeign && !word.isCapitalized
  }
  return words
}

export function isWordOfAnyLanguage(written: string): boolean {
  return LANGUAGES_WITH_LISTS.some((language) => isWordOf(language, written))
}

/** German gives every noun a capital. */
function isWordOf(language: number, written: string): boolean {
  const entry = widenEntry(lexiconOf(language).entryOf(hashWord(written)))
  if (frequencyOf(entry) === 0) return false
  const isNoun = language === Language.de && /^\p{Lu}/u.test(written) && !isKnownGivenName(written.toLowerCase())
  return isNoun || capitalsOf(entry) <= MOSTLY_LOWER_CASE
}
