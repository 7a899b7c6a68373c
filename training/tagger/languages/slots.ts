import { allFakers, allLocales } from '@faker-js/faker'
import { Language, type LanguageCode } from '../../../src/protect/detect/languages/identify.ts'
import { hashWord } from '../../../src/protect/detect/tagger/hashing.ts'
import { capitalsOf, Likeness, likenessOf, widenEntry } from '../../../src/protect/detect/tagger/lexicon.ts'
import { lexiconOf } from '../../../src/protect/detect/tagger/model-data.ts'
import type { Random } from '../../../src/text/random.ts'
import type { Example } from '../example.ts'
import { type Slots, titleCase } from '../grammar.ts'
import { CITIES, NAMES_BY_LOCALE, stringsOf } from '../name-lists.ts'
import { nameSlots } from '../slots.ts'
import { termSlots } from '../term-slots.ts'
import { inCyrillic } from './russian.ts'

type Locale = keyof typeof allFakers

/** Faker's locales for each language, and the countries whose towns its texts name most. */
const HOMES: Record<Exclude<LanguageCode, 'en'>, [locales: string, countries: string]> = {
  es: ['es es_MX', 'ES MX CO AR PE CL VE GT HN SV EC DO CU'],
  fr: ['fr fr_BE fr_CH fr_SN', 'FR BE CH SN MA HT'],
  de: ['de de_AT de_CH', 'DE AT CH'],
  pt: ['pt_BR pt_PT', 'BR PT AO'],
  it: ['it', 'IT'],
  nl: ['nl nl_BE', 'NL BE'],
  ru: ['ru', 'RU UA BY KZ'],
  zh: ['zh_CN zh_TW', ''],
  other: [
    'pl cs_CZ sk hu hr sl_SI ro tr sv da nb_NO fi lv id_ID vi uk el mk az',
    'PL CZ HU HR RO TR SE FI ID VN PH KE SO',
  ],
}
const SPOKEN = 'am ar bg cs da de el en es fa fr hi hu it ja ko ku nl no pl pt ro ru so sq sv ti tr uk ur vi zh'.split(
  ' ',
)
const DRAWS_PER_LOCALE = 400
/** The share of people with a name of the language's own. */
const AT_HOME = 0.55
/** The share of names that are everyday words, which the lists mostly lack. */
const EVERYDAY_NAMES = 0.02

const labelled = (corpus: Example[], category: string): string[] =>
  corpus.flatMap(({ text, spans }) =>
    spans.filter((span) => span.category === category).map(({ start, end }) => text.slice(start, end)),
  )

/** The open word classes of a language's grammar. `corpus` gives its ordinary words, and `organizations` known ones. */
export function languageSlots(
  code: keyof typeof HOMES,
  corpus: Example[],
  organizations: Example[],
  random: Random,
): Slots {
  const from = (items: string[]) => (): string => random.pick(items)
  const [locales, countries] = HOMES[code].map((list) => list.split(' ')) as [Locale[], string[]]
  const drawn = (draw: (faker: (typeof allFakers)['en']) => string): string[] =>
    locales.flatMap((locale) => {
      allFakers[locale].seed(1)
      return Array.from({ length: DRAWS_PER_LOCALE }, () => draw(allFakers[locale]).trim())
    })
  const spelt = code === 'ru' ? inCyrillic : (name: string): string => name
  const anywhere = nameSlots(random)
  const own = NAMES_BY_LOCALE.filter(({ locale }) => locales.includes(locale as Locale))
  const name = (part: 'given' | 'family', foreign: () => string) => (): string =>
    code === 'zh' || random.chance(AT_HOME) ? random.pick(random.pick(own)[part]) : spelt(foreign())
  const cities = CITIES.filter((city) => !/[(,/[]/.test(city.name))
  const towns = cities.filter(({ country }) => countries.includes(country)).map((city) => spelt(city.name))
  const townLists = [
    towns,
    towns.slice(0, 300),
    towns.slice(0, 2000),
    cities.slice(0, 2000).map((city) => spelt(city.name)),
    drawn((faker) => faker.location.city()),
  ]
  const regionNames = new Intl.DisplayNames(code === 'other' ? 'pl' : code, { type: 'region' })
  const languageNames = new Intl.DisplayNames(code === 'other' ? 'pl' : code, { type: 'language' })
  const streets = from(drawn((faker) => faker.location.streetAddress()))
  const words = ordinaryWords(code, corpus)
  const nouns = words.filter((word) => word !== word.toLowerCase())
  const orWord = (listed: () => string) => (): string =>
    code !== 'zh' && code !== 'other' && random.chance(EVERYDAY_NAMES) ? titleCase(random.pick(words)) : listed()
  const lastName = orWord(name('family', anywhere.familyName))
  const slots: Slots = {
    ...termSlots(random, spelt),
    firstName: orWord(name('given', anywhere.givenName)),
    smallName: () => slots.firstName().toLowerCase(),
    lastName,
    upperLastName: () => lastName().toUpperCase(),
    coined: () => spelt(anywhere.coined()),
    login: anywhere.login,
    townName: () => random.pick(random.pick(townLists)),
    regionName: from(locales.flatMap((locale) => stringsOf(allLocales[locale].location?.state))),
    countryName: from([...new Set(cities.slice(0, 1500).map(({ country }) => regionNames.of(country) ?? country))]),
    languageName: from(SPOKEN.map((spoken) => languageNames.of(spoken) ?? spoken)),
    localStreetAddress: streets,
    foreignStreetAddress: streets,
    knownOrganization: from(
      labelled(organizations, 'organization').filter((one) => /^[\p{Lu}\p{Lo}][\p{L} ]{1,20}$/u.test(one)),
    ),
    word: from(words.filter((word) => word === word.toLowerCase())),
    noun: from(nouns),
    compound: () => random.pick(nouns) + random.pick(['', '', 's']) + random.pick(nouns).toLowerCase(),
  }
  return {
    ...slots,
    ...(code === 'ru' && russianSlots(random, drawn)),
    ...(code === 'zh' && chineseSlots(random, corpus)),
  }
}

function russianSlots(random: Random, drawn: (draw: (faker: (typeof allFakers)['en']) => string) => string[]): Slots {
  const fullNames = drawn(({ person }) => {
    const sex = person.sexType()
    const [given, middle, family] = [person.firstName(sex), person.middleName(sex), person.lastName(sex)]
    return random.chance(0.6) ? `${family} ${given} ${middle}` : `${given} ${middle} ${family}`
  })
  const patronymics = drawn(({ person }) => person.middleName(person.sexType()))
  return { russianName: () => random.pick(fullNames), patronymic: () => random.pick(patronymics) }
}

function chineseSlots(random: Random, corpus: Example[]): Slots {
  const people = labelled(corpus, 'person')
  const characters = people.filter((name) => name.length === 3).flatMap((name) => [name[1], name[2]])
  const foreign = people.filter((name) => name.includes('·')).flatMap((name) => name.split('·'))
  const places = labelled(corpus, 'place').filter((name) => /^\p{sc=Han}{2,3}$/u.test(name))
  const cities =
    '北京 上海 广州 深圳 成都 杭州 武汉 南京 重庆 天津 西安 苏州 长沙 青岛 厦门 昆明 沈阳 福州 台北 高雄 香港'.split(
      ' ',
    )
  return {
    nameCharacter: () => random.pick(characters),
    foreignName: () => random.pick(foreign),
    townName: () => random.pick(random.chance(0.5) ? cities : places),
  }
}

/** The words of the corpus that its lexicon takes for no name. Only German keeps those with a capital. */
function ordinaryWords(code: LanguageCode, corpus: Example[]): string[] {
  const pattern =
    code === 'zh' ? /(?=(\p{sc=Han}{2}))/gu : code === 'de' ? /(\p{L}\p{Ll}{3,})/gu : /(?<!\p{L})(\p{Ll}{4,})/gu
  const words = new Set(corpus.flatMap(({ text }) => Array.from(text.matchAll(pattern), (match) => match[1])))
  return [...words].filter((word) => {
    const entry = widenEntry(lexiconOf(Language[code === 'other' ? 'es' : code]).entryOf(hashWord(word)))
    return likenessOf(entry) >> 1 === 2 * Likeness.common + 1 && (code === 'zh' || capitalsOf(entry) <= 4)
  })
}
