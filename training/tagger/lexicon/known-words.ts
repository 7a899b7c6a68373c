import { isPlausibleName } from '../../../src/person/names/plausible-names.ts'
import { hashWord } from '../../../src/protect/detect/tagger/hashing.ts'
import { Likeness, List } from '../../../src/protect/detect/tagger/lexicon.ts'
import { combine } from '../../../src/text/hash.ts'
import { CORPORA, readCorpus } from '../corpora.ts'
import { CITIES, COUNTRIES, NAMES_BY_LOCALE, REGIONS } from '../name-lists.ts'

const isWord = (text: string): boolean => /^\p{L}+(?:'\p{L}+)?$/u.test(text) && !/.'s$/i.test(text)

export const fold = (name: string): string => name.toLowerCase().normalize('NFD').replace(/\p{M}/gu, '')

const ENGLISH_SPEAKING = new Set(['US', 'GB', 'CA', 'AU', 'NZ', 'IE', 'ZA'])
const GIVEN = NAMES_BY_LOCALE.flatMap(({ given }) => given)
const FAMILY = NAMES_BY_LOCALE.flatMap(({ family }) => family)
const TOWNS = CITIES.filter(({ country, population }) => population > 10_000 || ENGLISH_SPEAKING.has(country)).map(
  ({ name }) => name,
)

/** The `List` flags of each listed word, and of each pair of words in a place's name. */
export function listedWords(): Map<number, number> {
  const flags = new Map<number, number>()
  const mark = (key: number, list: number): void => void flags.set(key, (flags.get(key) ?? 0) | list)
  for (const name of GIVEN.filter(isWord)) mark(hashWord(name), List.given)
  for (const name of FAMILY.filter(isWord)) mark(hashWord(name), List.family)
  const markPlace = (name: string, list: number): void => {
    const words = name.split(' ').map(hashWord)
    if (isWord(name)) mark(words[0], list)
    for (let index = 1; index < words.length; index++) mark(combine(words[index - 1], words[index]), list)
  }
  for (const name of TOWNS) markPlace(name, List.city)
  for (const name of [...COUNTRIES, ...REGIONS]) markPlace(name, List.region)
  return flags
}

/** The towns of one word, however small, that are nobody's name. */
export function villages(): number[] {
  return CITIES.filter(({ name }) => isWord(name) && name.length > 4 && !isPlausibleName(fold(name))).map(({ name }) =>
    hashWord(name),
  )
}

/** Words of each kind of name, by `Likeness`, from the lists and from the training corpora. */
export function namesByLikeness(): Map<number, string[]> {
  // One corpus is left out, so that the tagger also trains on real names that the likenesses have not seen.
  const examples = CORPORA.filter((name) => name !== 'web').flatMap(readCorpus)
  const labelled = (category: string): string[] =>
    examples.flatMap(({ text, spans }) =>
      spans.filter((span) => span.category === category).map(({ start, end }) => text.slice(start, end)),
    )
  const fullNames = labelled('person')
    .map((name) => name.split(' '))
    .filter((words) => words.length === 2)
  const otherNames = examples.flatMap((example) => example.otherNames)
  return new Map([
    [Likeness.given, [...GIVEN, ...fullNames.map(([given]) => given)]],
    [Likeness.family, [...FAMILY, ...fullNames.map(([, family]) => family)]],
    [
      Likeness.place,
      [...CITIES.slice(0, 15_000).map(({ name }) => name), ...COUNTRIES, ...REGIONS, ...labelled('place')],
    ],
    [Likeness.organization, labelled('organization').map((name) => name.replace(/ (?:Inc|Corp\w*|Ltd|Group)\.?$/, ''))],
    [Likeness.otherName, otherNames],
  ])
}
