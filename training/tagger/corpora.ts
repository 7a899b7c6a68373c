import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Example, LabelledSpan } from './example.ts'

export const CORPORA = ['btc', 'crossner', 'gum', 'sec-filings', 'web', 'wikigold', 'wnut17'] as const
export type CorpusName = (typeof CORPORA)[number]

interface Row {
  source_text: string
  privacy_mask: { start: number; end: number; label: string }[]
}

export interface CorpusExample extends Example {
  /** Names of other things: works, products, events, nationalities. */
  otherNames: string[]
}

const CATEGORY_OF_LABEL: Record<string, LabelledSpan['category']> = {
  ANY_NAME: 'name',
  PERSON: 'person',
  LOCATION: 'place',
  ORGANIZATION: 'organization',
  group: 'organization',
  band: 'organization',
}

/** These are often named after a person, a place or a body, which the corpus does not mark inside them. */
const NAMED_AFTER_OTHERS = new Set(['award', 'election', 'event', 'conference', 'academicjournal', 'magazine'])

const CONTRACT_PARTY = /^(?:borrower|lender)s?$/i
const TITLE = /^(?:mr|mrs|ms|miss|dr|prof|professor|president|sir|senator)\.? (?=\S)/i

export function readCorpus(name: string): CorpusExample[] {
  const folder = process.env.KITHWISE_CORPORA
  if (!folder) throw new Error('Set KITHWISE_CORPORA to the folder of corpora: see data/tagger.md.')
  const lines = readFileSync(join(folder, 'detection', 'train', `${name}.jsonl`), 'utf8').split('\n')
  return lines.filter(Boolean).map((line) => toExample(JSON.parse(line)))
}

function toExample({ source_text: text, privacy_mask: masks }: Row): CorpusExample {
  const units = [0]
  for (const character of text) units.push(units[units.length - 1] + character.length)
  const spans: LabelledSpan[] = []
  const otherNames: string[] = []
  for (const mask of masks) {
    const [start, end] = [units[mask.start], units[mask.end]]
    const value = text.slice(start, end)
    const category = CATEGORY_OF_LABEL[mask.label]
    // A handle is a USERNAME, which the rules find, and a party's role in a contract names nobody.
    if (value.includes('@') || text[start - 1] === '@' || CONTRACT_PARTY.test(value)) continue
    const title = category === 'person' ? (TITLE.exec(value)?.[0] ?? '') : ''
    if (category) spans.push({ category, start: start + title.length, end })
    else otherNames.push(value)
    if (NAMED_AFTER_OTHERS.has(mask.label)) spans.push({ category: 'unsure', start, end })
  }
  return { text, spans, otherNames }
}
