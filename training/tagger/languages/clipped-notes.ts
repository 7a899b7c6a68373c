// Case notes are scraps of sentences: any word may open one, and forms and subjects get capitals. No corpus is written
// so, and real sentences are cut up to stand in.
import { Language, type LanguageCode } from '../../../src/protect/detect/languages/identify.ts'
import { hashWord } from '../../../src/protect/detect/tagger/hashing.ts'
import { capitalsOf, frequencyOf, widenEntry } from '../../../src/protect/detect/tagger/lexicon.ts'
import { lexiconOf } from '../../../src/protect/detect/tagger/model-data.ts'
import { isListedName } from '../../../src/protect/detect/tagger/tag-names.ts'
import type { Random } from '../../../src/text/random.ts'
import type { Example } from '../example.ts'
import { type Grammar, readMarks } from '../grammar.ts'
import { inflect } from './russian.ts'

const WORDS = /(?<![^ ])\p{L}\p{Ll}{3,}(?=[ ,.]|$)(?=((?: \p{L}+){0,7}))/gu
const LONG_WORD = /(?<= )\p{Ll}{5,}/gu
const WITH_TITLES = 0.35
/** The share of named parts that open with a given name in lower case. */
const CARELESS = 0.15

const capitalized = (word: string): string => word[0].toUpperCase() + word.slice(1)

/** Returns what makes one note, of scraps of the corpus and of the grammar's names, addresses and sentences. */
export function clippedNotes(
  language: LanguageCode,
  corpus: Example[],
  grammar: Grammar,
  random: Random,
): () => Example {
  const entryOf = (word: string): number => widenEntry(lexiconOf(Language[language]).entryOf(hashWord(word)))
  const scraps = corpus.flatMap(({ text, spans }) =>
    Array.from(text.matchAll(WORDS))
      .filter(({ 0: word, index }) => language === 'de' || (index > 0 && word === word.toLowerCase()))
      .filter(
        ({ 0: word, 1: rest, index }) =>
          !spans.some(({ start, end }) => start < index + (word + rest).length && end > index),
      )
      .map(({ 0: word, 1: rest }) => (word + rest).split(' ')),
  )
  const openingRarely = scraps.filter(([word]) => word.length > 6 && frequencyOf(entryOf(word)) <= 1)
  const isPlain = (word: string): boolean => !isListedName(word) && [1, 2, 3].includes(capitalsOf(entryOf(word)))

  function scrap(): string {
    const words = random.pick(random.chance(0.55) ? openingRarely : scraps).slice(0, 1 + random.below(6))
    while (words.length > 1 && words[words.length - 1].length < 4) words.pop()
    const text = capitalized(words.join(' '))
    if (language === 'de' || !random.chance(WITH_TITLES)) return text
    return text.replace(LONG_WORD, (word) => (isPlain(word) && random.chance(0.8) ? capitalized(word) : word))
  }

  function part(): string {
    if (random.chance(0.6)) return scrap()
    const named = random.chance(CARELESS)
      ? `${grammar.make('given').toLowerCase()} ⇒`
      : grammar.expand(
          '[{sentence}|{sentence}|{address}|{street}|{who}|{who} ⇒|{given} ⇒|{who}, ⇒|{whoFormal}, {street}|{Relative} {given} ⇒]',
        )
    return inflect(named, random).replace('⇒', () =>
      scrap().replace(/^./, (first) => (language === 'de' ? first : first.toLowerCase())),
    )
  }

  const note = (): string =>
    Array.from({ length: 2 + random.below(4) }, part)
      .map((text) => text.replace(/(?<![.!?])$/, '.'))
      .join(' ')
  return () => ({ ...readMarks(note()), language })
}
