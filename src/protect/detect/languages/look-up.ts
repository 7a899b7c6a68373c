import { entryOfToken } from '../tagger/describe.ts'
import { hashStretch, hashWords } from '../tagger/hashing.ts'
import { ENTRY_FIELDS, isUsuallyName, type Lexicon, widenEntry } from '../tagger/lexicon.ts'
import { Form, PADDING, type Tokens } from '../tagger/tokens.ts'
import { lookUpChinese } from './chinese.ts'
import { Language } from './identify.ts'

const maskOf = ({ shift, bits }: { shift: number; bits: number }): number => ((1 << bits) - 1) << shift
const LISTS = maskOf(ENTRY_FIELDS.lists)
/** What holds of a name in any language. */
const OF_A_NAME = LISTS | maskOf(ENTRY_FIELDS.capitals) | maskOf(ENTRY_FIELDS.likeness)

const LONGEST_ENDING = 3
const SHORTEST_PART = 4
const LONGEST_WORD = 40
const SENTENCE_ENDS = hashWords('. ! ?')
const SENTENCE_SIZES = [3, 7, 14]
export const LONG_SENTENCE = SENTENCE_SIZES.length

/** Puts each language's own entry in the place of the English one, for the words that are not English. */
export function lookUpInLanguages(text: string, tokens: Tokens, lexiconOf: (language: number) => Lexicon): void {
  const { form, entry, language } = tokens
  let hasChinese = false
  for (let at = PADDING; at < tokens.limit; at++) {
    const english = entry[at]
    tokens.englishEntry[at] = english
    tokens.relatedEntry[at] = tokens.relatedWord[at] = 0
    hasChinese ||= language[at] === Language.zh
    if (form[at] < Form.lower || language[at] === Language.en || language[at] === Language.zh) continue
    const lexicon = lexiconOf(language[at])
    const own = widenEntry(entryOfToken(tokens, at, lexicon))
    entry[at] = mergeEntries(own, english)
    if (own === 0 && language[at] !== Language.other) findRelated(text, tokens, at, lexicon)
  }
  if (hasChinese) lookUpChinese(tokens, lexiconOf(Language.zh))
  measureSentences(tokens, PADDING, tokens.limit)
}

export function measureSentences({ form, word, sentenceSize }: Tokens, from: number, limit: number): void {
  for (let first = from, end = first; first < limit; first = end) {
    let words = 0
    do if (form[end] >= Form.number) words++
    while (++end < limit && form[end - 1] !== Form.newline && !SENTENCE_ENDS.has(word[end - 1]))
    sentenceSize.fill(SENTENCE_SIZES.findLastIndex((least) => words >= least) + 1, first, end)
  }
}

export function mergeEntries(own: number, english: number): number {
  if (own !== 0) return own | (english & LISTS)
  return isUsuallyName(english) ? english & OF_A_NAME : 0
}

/** No lexicon holds every inflection and compound, so an unknown word is likened to its stem, or to its last part. */
function findRelated(text: string, tokens: Tokens, at: number, lexicon: Lexicon): void {
  const [start, end] = [tokens.start[at], tokens.end[at]]
  if (end - start > LONGEST_WORD) return
  const isKnown = (from: number, to: number): boolean => {
    const word = hashStretch(text, from, to)
    tokens.relatedEntry[at] = widenEntry(lexicon.entryOf(word))
    tokens.relatedWord[at] = tokens.relatedEntry[at] && word
    return tokens.relatedEntry[at] !== 0
  }
  for (let to = end - 1; to >= Math.max(end - LONGEST_ENDING, start + SHORTEST_PART); to--)
    if (isKnown(start, to)) return
  if (tokens.language[at] !== Language.de && tokens.language[at] !== Language.nl) return
  for (let from = start + SHORTEST_PART - 1; from <= end - SHORTEST_PART; from++) if (isKnown(from, end)) return
}
