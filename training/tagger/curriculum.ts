import { Likeness, likenessOf } from '../../src/protect/detect/tagger/lexicon.ts'
import { isListedName, wordEntry } from '../../src/protect/detect/tagger/tag-names.ts'
import type { Random } from '../../src/text/random.ts'
import { hasPronoun, namePronoun, swapNames, varyCase } from './augment.ts'
import { CORPORA, type CorpusExample, type CorpusName, readCorpus } from './corpora.ts'
import type { Example, LabelledSpan } from './example.ts'
import { Generator } from './generate.ts'
import { Grammar } from './grammar.ts'
import { createSlots } from './slots.ts'
import { excerptOfCode, readSourceLines } from './source-code.ts'

/** What one round of training shows. */
interface Mix {
  /** How many times it shows each corpus. */
  corpora: Record<CorpusName, number>
  /** How many documents of each kind it makes anew. */
  generated: Partial<Record<keyof Generator, number>>
  swapped: number
  namedPronouns: number
  sourceCode: number
}

/** The tweets' labels are the noisiest, and GUM's text the most varied. */
export const GENERAL_MIX: Mix = {
  corpora: { btc: 0.6, crossner: 0.6, gum: 2, 'sec-filings': 0.7, web: 1, wikigold: 1, wnut17: 1 },
  generated: {
    note: 6000,
    message: 2500,
    letter: 1500,
    form: 2000,
    chat: 800,
    payload: 1800,
    table: 600,
    cell: 5000,
    machineText: 1200,
  },
  swapped: 3000,
  namedPronouns: 800,
  sourceCode: 2000,
}

export const PROSE_MIX: Mix = {
  corpora: { btc: 0.2, crossner: 0.4, gum: 3, 'sec-filings': 0.3, web: 0.5, wikigold: 2, wnut17: 0.5 },
  generated: { note: 2000, letter: 300, reference: 2500 },
  swapped: 1500,
  namedPronouns: 800,
  sourceCode: 0,
}

/** The examples `share` times over. */
export function drawShare(examples: Example[], share: number, random: Random): Example[] {
  return Array.from({ length: Math.ceil(share) }, () => random.shuffled(examples))
    .flat()
    .slice(0, share * examples.length)
}

/** Some corpora count "the Secretary" and "Texans" as people. They name nobody, and would blur what does. */
function doubtRoles(example: CorpusExample): CorpusExample {
  const isRole = ({ category, start, end }: LabelledSpan): boolean => {
    const word = example.text.slice(start, end)
    if (category !== 'person' || word.includes(' ')) return false
    const likeness = likenessOf(wordEntry(word)) >> 2
    return !isListedName(word) && (likeness === Likeness.common || likeness === Likeness.otherName)
  }
  return { ...example, spans: example.spans.map((span) => (isRole(span) ? { ...span, category: 'unsure' } : span)) }
}

/** Reads every source once, and returns what draws one round of examples, shuffled. */
export function createCurriculum(mix: Mix, random: Random): () => Example[] {
  const corpora = CORPORA.map((name) => ({ examples: readCorpus(name).map(doubtRoles), share: mix.corpora[name] }))
  const prose = corpora.flatMap(({ examples }) => examples)
  const named = prose.filter(
    ({ spans }) => spans.length > 0 && spans.length < 4 && spans.every(({ category }) => category !== 'unsure'),
  )
  const withPronoun = prose.filter(hasPronoun)
  const grammar = new Grammar(random, createSlots(random, prose))
  const generator = new Generator(grammar, random)
  const code = readSourceLines()
  const times = (count: number, make: () => Example): Example[] => Array.from({ length: count }, make)
  return () => {
    const text = [
      ...corpora.flatMap(({ examples, share }) => drawShare(examples, share, random)),
      ...times(mix.swapped, () => swapNames(random.pick(named), grammar)),
      ...times(mix.namedPronouns, () => namePronoun(random.pick(withPronoun), grammar)),
      ...Object.entries(mix.generated).flatMap(([kind, count]) =>
        times(count, () => generator[kind as keyof Generator]()),
      ),
    ]
    const varied = text.map((example) => varyCase(example, random))
    return random.shuffled([...varied, ...times(mix.sourceCode, () => excerptOfCode(code, grammar, random))])
  }
}
