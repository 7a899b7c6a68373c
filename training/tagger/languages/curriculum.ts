import type { LanguageCode } from '../../../src/protect/detect/languages/identify.ts'
import type { Random } from '../../../src/text/random.ts'
import { hasPronoun, namePronoun, swapNames, varyCase } from '../augment.ts'
import { readCorpus } from '../corpora.ts'
import { drawShare } from '../curriculum.ts'
import type { Example, LabelledSpan } from '../example.ts'
import { Grammar, readMarks } from '../grammar.ts'
import { type Pair, writePayload } from '../payloads.ts'
import { readSourceLines } from '../source-code.ts'
import { clippedNotes } from './clipped-notes.ts'
import { inflect } from './russian.ts'
import { languageSlots } from './slots.ts'

type Cased = 'es' | 'fr' | 'de' | 'pt' | 'it' | 'nl' | 'ru'

/** How many times a round shows each corpus. The small ones come more often. */
const CORPORA: Record<Cased, Record<string, number>> = {
  es: { 'nouns-es': 3, 'clinical-es': 1.2 },
  fr: { 'nouns-fr': 1.5 },
  de: { 'nouns-de': 3 },
  pt: { 'prose-pt': 0.7 },
  it: { 'nouns-it': 3 },
  nl: { 'nouns-nl': 2 },
  ru: { 'nouns-ru': 3 },
}
const GENERATED = 2200
const NOTES = 800
const SWAPPED = 1500
const NAMED_PRONOUNS = 300
/** The share of real text that is shown again as if in a language without a model. */
const DISGUISED = 0.15
const DISGUISES: Cased[] = ['es', 'nl', 'it', 'fr']
/** Code and English are now and then taken for another language. */
const MISTAKEN = 400

const times = <T>(count: number, make: () => T): T[] => Array.from({ length: count }, make)

/** Reads every source once, and returns what draws one round of examples for the languages with capitals. */
export function casedCurriculum(random: Random): () => Example[] {
  const english = readCorpus('wikigold')
  const code = readSourceLines()
  const languages = (Object.keys(CORPORA) as Cased[]).map((language) => {
    const corpora = Object.entries(CORPORA[language]).map(([name, share]) => ({
      examples: readIn(language, name),
      share,
    }))
    const all = corpora.flatMap(({ examples }) => examples)
    const grammar = new Grammar(random, languageSlots(language, all, english, random), filesOf('common', language))
    return {
      language,
      corpora,
      grammar,
      named: all.filter(isFullyLabelled),
      withPronoun: all.filter(hasPronoun),
      note: clippedNotes(language, all, grammar, random),
    }
  })
  const otherSlots = languageSlots('other', languages[0].corpora[0].examples, english, random)
  const disguises = DISGUISES.map((language) => new Grammar(random, otherSlots, filesOf('common', language, 'other')))
  const mistaken = (): Example => {
    const first = random.below(code.length)
    const example = random.chance(0.5)
      ? random.pick(english)
      : { text: code.slice(first, first + 6).join('\n'), spans: [] }
    return { ...example, language: random.pick([...DISGUISES, 'de', 'pt']) }
  }
  return () => {
    const real = languages.flatMap(({ corpora }) =>
      corpora.flatMap(({ examples, share }) => drawShare(examples, share, random)),
    )
    const disguisable = real.filter(({ language }) => language !== 'de')
    const examples = [
      ...real,
      ...drawShare(disguisable, DISGUISED, random).map((example): Example => ({ ...example, language: 'other' })),
      ...languages.flatMap(({ language, grammar, named, withPronoun, note }) => [
        ...times(Math.min(NAMED_PRONOUNS, 3 * withPronoun.length), () =>
          namePronoun(random.pick(withPronoun), grammar),
        ),
        ...times(GENERATED, () => generate(grammar, language, random)),
        ...times(NOTES, note),
        ...times(Math.min(SWAPPED, named.length), () => swapNames(random.pick(named), grammar)),
      ]),
      ...times(GENERATED, () => generate(random.pick(disguises), 'other', random)),
    ]
    return random.shuffled([...examples.map((example) => varyCase(example, random)), ...times(MISTAKEN, mistaken)])
  }
}

export function chineseCurriculum(random: Random): () => Example[] {
  const corpus = readIn('zh', 'prose-zh')
  const named = corpus.filter(isFullyLabelled)
  const grammar = new Grammar(random, languageSlots('zh', corpus, corpus, random), filesOf('zh'))
  return () =>
    random.shuffled([
      ...drawShare(corpus, 1.5, random),
      ...times(SWAPPED / 2, () => swapNames(random.pick(named), grammar)),
      ...times(2 * GENERATED, () => generate(grammar, 'zh', random)),
    ])
}

const filesOf = (...names: string[]): string[] => names.map((name) => `languages/${name}.txt`)

const isFullyLabelled = ({ spans }: Example): boolean =>
  spans.length > 0 &&
  spans.every(({ category }) => category === 'person' || category === 'place' || category === 'organization')

/** A document, a value under its label, or a record of data. */
export function generate(grammar: Grammar, language: LanguageCode, random: Random): Example {
  const make = (rule: string): string => inflect(grammar.make(rule), random)
  const pair = (): Pair => make('pair').split('⇒') as Pair
  const draw = random.next()
  if (draw < 0.04) return { ...readMarks(writePayload(times(3, pair), random)), language }
  if (draw > 0.12) return { ...readMarks(make('document')), language }
  const [field, value] = pair()
  return { ...readMarks(value), field, language }
}

function readIn(language: LanguageCode, name: string): Example[] {
  const rows: Example[] = readCorpus(name)
  const examples = name.startsWith('clinical')
    ? rows.flatMap(splitRecord)
    : name.startsWith('nouns')
      ? rows.map((row) => withDoubts(row, language))
      : rows
  // The detector reads full-width punctuation as plain.
  const plain = (text: string): string => text.replace(/[\uff01-\uff5e]/g, (character) => character.normalize('NFKC'))
  return examples.map(({ text, spans }) => ({ text: plain(text), spans, language }))
}

const CAPITALIZED_PHRASE = /\p{Lu}\p{L}*(?:(?:(?: \p{Ll}{1,3}){0,2} | ?- ?| d['’])\p{Lu}\p{L}*)+/gu
const HYPHENATED = /\p{L}+(?:-\p{L}+)+/gu

/** The treebanks mark proper nouns only. The other words of a capitalized phrase may be part of a name too. */
function withDoubts({ text, spans }: Example, language: LanguageCode): Example {
  const phrases = text.matchAll(language === 'de' ? HYPHENATED : CAPITALIZED_PHRASE)
  const doubts = Array.from(phrases, ({ 0: phrase, index }): LabelledSpan => {
    // The first word of a sentence has its capital anyway.
    const start = index < 2 ? index + phrase.search(/[ -]/) : index
    return { category: 'unsure', start, end: index + phrase.length }
  })
  return { text, spans: [...doubts, ...spans] }
}

const LINES_PER_PIECE = 6

/** A clinical record in pieces of some lines, with its locations told apart by their form. */
function splitRecord({ text, spans }: Example): Example[] {
  const categoryOf = (place: string): LabelledSpan['category'] =>
    /^(?:E-)?\d{4,5}$/.test(place)
      ? 'postcode'
      : /\d|\/|^(?:Calle|Av|Pa?seo|Plaza|Carretera|Ctra)/i.test(place)
        ? 'street'
        : 'place'
  return Array.from(text.matchAll(new RegExp(`(?:.*\\n|.+$){1,${LINES_PER_PIECE}}`, 'g')), ({ 0: piece, index }) => ({
    text: piece,
    spans: spans
      .filter(({ start, end }) => start >= index && end <= index + piece.length)
      .map(({ category, start, end }) => ({
        category: category === 'place' ? categoryOf(text.slice(start, end)) : category,
        start: start - index,
        end: end - index,
      })),
  }))
}
