import { allFakers, allLocales } from '@faker-js/faker'
import { isKnownGivenName } from '../../src/person/names/given-names.ts'
import type { Random } from '../../src/text/random.ts'
import type { CorpusExample } from './corpora.ts'
import type { Slots } from './grammar.ts'
import { CITIES, COUNTRIES, isLatin, NAMES_BY_LOCALE, REGIONS, ROMANIZED_NAMES, stringsOf } from './name-lists.ts'
import { termSlots } from './term-slots.ts'

const FAKER_LOCALES = (
  'en_US en_GB en_CA en_AU en_IE en_IN en_ZA de de_AT de_CH fr fr_BE es es_MX it nl pt_BR pt_PT sv da nb_NO fi pl ' +
  'cs_CZ sk hu hr sl_SI ro tr lv id_ID el ru'
).split(' ') as (keyof typeof allFakers)[]
const LETTERS = 'abcdefghijklmnopqrstuvwxyz'
const CAPITALS = LETTERS.toUpperCase()
const DIGITS = '0123456789'
const DRAWS_PER_LOCALE = 250
/** Faker names some firms "Ruiz, Vega and Soto", which in a real text are three people. */
const LISTS_PEOPLE = /, \S+ \S+ \p{Lu}| (?:and|und|et|e|y|en|og|och) \p{Lu}/u

/** The open word classes of the grammar: names, places and words from Faker, GeoNames and the training corpora. */
export function createSlots(random: Random, corpus: CorpusExample[]): Slots {
  const from = (items: string[]) => (): string => random.pick(items)
  const { en } = allLocales
  const labelled = (category: string): string[] =>
    corpus.flatMap(({ text, spans }) =>
      spans.filter((span) => span.category === category).map(({ start, end }) => text.slice(start, end)),
    )
  const properNames = (names: string[]): string[] =>
    [...new Set(names)].filter((name) => /^[A-Z][^¶{[]{2,40}$/.test(name))
  const english = CITIES.filter(({ country }) => ['US', 'GB', 'CA', 'AU'].includes(country)).map(({ name }) => name)
  const towns = CITIES.map(({ name }) => name).filter((name) => !/[(,/]/.test(name))
  const words = stringsOf([en.word?.noun, en.word?.verb, en.word?.adjective])
  const scrawl = (alphabet: string, length: number): string =>
    Array.from({ length }, () => alphabet[random.below(alphabet.length)]).join('')
  // Programmers' words are stumps of real ones run together: sockaddr, libcfg.
  const clipped = (): string =>
    Array.from({ length: 1 + random.below(2) }, () => random.pick(words).slice(0, 2 + random.below(5))).join('')
  return {
    ...nameSlots(random),
    ...termSlots(random),
    bigCity: from(towns.slice(0, 1500)),
    anyTown: from(towns),
    englishCity: from(english.slice(0, 1200)),
    englishTown: from(english),
    countryName: from(COUNTRIES),
    anyRegion: from(REGIONS.filter(isLatin)),
    usState: from(stringsOf(en.location?.state)),
    usStateCode: from(stringsOf(en.location?.state_abbr)),
    localStreet: from(drawn((faker) => faker.location.street())),
    localStreetAddress: from(drawn((faker) => faker.location.streetAddress())),
    localTown: from(drawn((faker) => faker.location.city())),
    localCompany: from(drawn((faker) => faker.company.name()).filter((name) => !LISTS_PEOPLE.test(name))),
    rareStreetType: from(stringsOf(en.location?.street_suffix)),
    knownOrganization: from(properNames(labelled('organization'))),
    knownPerson: from(properNames(labelled('person'))),
    otherName: from(properNames(corpus.flatMap((example) => example.otherNames))),
    noun: from(stringsOf(en.word?.noun)),
    verb: from(stringsOf(en.word?.verb)),
    adjective: from(stringsOf(en.word?.adjective)),
    jobArea: from(stringsOf(en.person?.job_area)),
    jobType: from(stringsOf(en.person?.job_type)),
    goods: from(stringsOf([en.commerce?.product_name, en.food?.ingredient, en.color?.human])),
    language: from(((en.location?.language ?? []) as { name: string }[]).map(({ name }) => name)),
    gibberish: () =>
      scrawl(random.pick([LETTERS, LETTERS + CAPITALS, LETTERS + CAPITALS + DIGITS]), 3 + random.below(9)),
    randomWords: () => {
      const pool = Array.from({ length: 1 + random.below(3) }, () =>
        scrawl(LETTERS + CAPITALS + random.pick(['', DIGITS]), 1 + random.below(10)),
      )
      return Array.from({ length: 1 + random.below(3) }, from(pool)).join(' ')
    },
    placeLikeName: from(
      [...english.slice(0, 1500), ...towns.slice(0, 1500), ...COUNTRIES, ...REGIONS].filter(isAlsoGivenName),
    ),
    clipped,
    acronym: () => (random.chance(0.5) ? scrawl(CAPITALS, 2 + random.below(4)) : clipped().toUpperCase()),
    hex: () => random.below(2 ** 32).toString(16),
  }
}

const isAlsoGivenName = (place: string): boolean => /^[A-Z][a-z]+$/.test(place) && isKnownGivenName(place.toLowerCase())

function drawn(draw: (faker: (typeof allFakers)['en']) => string): string[] {
  return FAKER_LOCALES.flatMap((locale) => {
    allFakers[locale].seed(1)
    return Array.from({ length: DRAWS_PER_LOCALE }, () => draw(allFakers[locale]).trim())
  })
}

export function nameSlots(random: Random): Slots {
  const latin = [...NAMES_BY_LOCALE.filter(({ given }) => isLatin(given[0])), ...ROMANIZED_NAMES]
  const english = NAMES_BY_LOCALE.filter(({ locale }) => ['en', 'en_AU'].includes(locale))
  const listed = (part: 'given' | 'family'): string =>
    random.pick(random.pick(random.chance(0.3) ? english : latin)[part])
  // The start of one name and the end of another: it sounds like a name, and no list holds it.
  const invented = (part: 'given' | 'family'): string => {
    const [first, second] = [0, 1].map(() => random.pick(random.pick(latin)[part]))
    return (
      first.slice(0, 2 + random.below(4)).trim() +
      second
        .slice(-2 - random.below(4))
        .trim()
        .toLowerCase()
    )
  }
  return {
    givenName: () => (random.chance(0.15) ? invented('given') : listed('given')),
    familyName: () => (random.chance(0.25) ? invented('family') : listed('family')),
    coined: () => invented(random.pick(['given', 'family'] as const)),
    login: () =>
      invented('given')
        .toLowerCase()
        .replace(/[^a-z]/g, '') || 'user',
  }
}
