// Makes the lexicons in data/tagger/. data/tagger.md says how to fill the folder of sources.
import { execFileSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { traditionalKey } from '../../../src/protect/detect/languages/chinese.ts'
import { LANGUAGES, type LanguageCode } from '../../../src/protect/detect/languages/identify.ts'
import { hashCapitalized, hashWord } from '../../../src/protect/detect/tagger/hashing.ts'
import {
  ENTRY_FIELDS,
  frequencyOf,
  isUsuallyName,
  List,
  NARROW_WIDTH,
  narrowEntry,
  WIDE_WIDTH,
} from '../../../src/protect/detect/tagger/lexicon.ts'
import { packLexicon, writeDataModule } from '../write-data.ts'
import { fold, listedWords, namesByLikeness, villages } from './known-words.ts'

type Entries = Map<number, number>

const COLUMNS = ['cluster', 'topic', 'capitals', 'frequency', 'likeness'] as const
const MOST_FREQUENT = 3

const [folder, ...jobs] = process.argv.slice(2)
if (!folder) throw new Error('Give the folder of sources: see data/tagger.md.')

const listed = Object.fromEntries([...namesByLikeness()].map(([likeness, names]) => [likeness, names.map(fold)]))
writeFileSync(join(folder, 'listed-names.json'), JSON.stringify(listed))
const script = fileURLToPath(new URL('./describe_words.py', import.meta.url))
execFileSync('python3', ['-B', script, folder, ...jobs], { stdio: 'inherit' })

const entries = Object.fromEntries(LANGUAGES.map((code) => [code, readEntries(code)])) as Record<LanguageCode, Entries>
for (const [word, lists] of listedWords()) {
  for (const key of [word, hashCapitalized(word)]) {
    if (key === word || entries.en.has(key))
      entries.en.set(key, (entries.en.get(key) ?? 0) | (lists << ENTRY_FIELDS.lists.shift))
  }
}
// These counts know no capitals, so they hold each country's names too.
for (const [word, entry] of entries.other) {
  if (isUsuallyName(entries.en.get(word) ?? 0) && frequencyOf(entry) < MOST_FREQUENT) entries.other.delete(word)
}

// Any word may be a village somewhere, so only those that no language has another use for are listed.
for (const word of villages()) {
  if (LANGUAGES.every((code) => !entries[code].has(word))) entries.en.set(word, List.city << ENTRY_FIELDS.lists.shift)
}

write('words-en', entries.en, WIDE_WIDTH)
for (const code of LANGUAGES.slice(1)) {
  const narrow = new Map(Array.from(entries[code], ([word, entry]) => [word, narrowEntry(entry)]))
  for (const [traditional, simplified] of code === 'zh' ? readRows('simplified') : []) {
    narrow.set(traditionalKey(traditional.charCodeAt(0)), simplified.charCodeAt(0))
  }
  write(`words-${code}`, narrow, NARROW_WIDTH)
}
write('frequent-words', frequentWords(), NARROW_WIDTH)

function readRows(name: string): string[][] {
  const lines = readFileSync(join(folder, 'words', `${name}.tsv`), 'utf8').split('\n')
  return lines.filter(Boolean).map((line) => line.split('\t'))
}

function readEntries(code: LanguageCode): Entries {
  const toEntry = (facts: string[]): number =>
    COLUMNS.reduce((entry, name, index) => entry | (Number(facts[index]) << ENTRY_FIELDS[name].shift), 0)
  return new Map(
    readRows(code).map(([word, isCapitalized, ...facts]) => [
      isCapitalized === '1' ? hashCapitalized(hashWord(word)) : hashWord(word),
      toEntry(facts),
    ]),
  )
}

/** A name is no sign of a language. */
function frequentWords(): Entries {
  const rows = readRows('languages').filter(([spelling, ...rarities]) => {
    const word = hashWord(spelling)
    const homes = LANGUAGES.filter((_, index) => rarities[index] === '0')
    return homes.some((code) => entries[code].has(word) && !isUsuallyName(entries[code].get(word) ?? 0))
  })
  const pack = (rarities: string[]): number =>
    rarities.reduce((all, one, index) => all | (Number(one) << (2 * index)), 0)
  return new Map(rows.map(([word, ...rarities]) => [hashWord(word), pack(rarities)]))
}

function write(name: string, table: Entries, width: number): void {
  writeDataModule(name, 'npm run train:lexicon', packLexicon(table, width))
}
