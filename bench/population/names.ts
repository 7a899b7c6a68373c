import { allLocales, en } from '@faker-js/faker'
import { genderOf, isCommonGivenName } from '../../src/person/names/given-names.ts'
import { type Random, seededRandom } from '../../src/text/random.ts'

export type Draw = (random: Random) => string

/** Draws the item of rank r in proportion to 1 / (r + offset), the Zipf-Mandelbrot law that names and places follow. */
function zipf(items: readonly string[], offset: number): Draw {
  const span = Math.log((items.length + offset) / offset)
  return (random) => items[Math.floor(offset * Math.exp(random.next() * span) - offset)]
}

const isPlain = (name: string): boolean => /^[A-Z][a-z]{2,}$/.test(name)
const distinct = (names: readonly string[]): string[] => [...new Set(names.filter(isPlain))]

function listed(kind: 'first_name' | 'last_name', locales: readonly (typeof en)[]): string[] {
  const names = distinct(locales.flatMap((locale) => Object.values(locale.person?.[kind] ?? {}).flat()))
  return seededRandom(1).shuffled(names)
}

const EVERY_LOCALE = Object.values(allLocales)

/** The commonest name goes to about 3% of one sex, as James and Mary do in the United States. */
function givenNames(sex: 'f' | 'm'): Draw {
  const ofSex = (name: string): boolean => genderOf(name.toLowerCase()) === sex
  const common = listed('first_name', [en]).filter((name) => isCommonGivenName(name.toLowerCase()))
  return zipf(distinct([...common, ...listed('first_name', EVERY_LOCALE)]).filter(ofSex), 5)
}

/** Real lists run out at some thousands, so the long tail is made of their halves. */
function withTail(names: readonly string[], size: number): string[] {
  const random = seededRandom(2)
  const all = new Set(names)
  while (all.size < size) {
    const [start, end] = [random.pick(names), random.pick(names)]
    all.add(start.slice(0, Math.ceil(start.length / 2) + 1) + end.slice(Math.floor(end.length / 2)))
  }
  return [...all]
}

const SURNAMES = withTail(distinct([...listed('last_name', [en]), ...listed('last_name', EVERY_LOCALE)]), 150_000)

export const drawGivenName = { f: givenNames('f'), m: givenNames('m') }
/** The commonest goes to about 0.9% of people, as Smith does. */
export const drawSurname: Draw = zipf(SURNAMES, 12)
export const drawStreetName: Draw = zipf(seededRandom(3).shuffled(SURNAMES.slice(0, 20_000)), 8)
export const TOWNS: readonly string[] = SURNAMES.slice(20_000, 30_000).map((name) => `${name}ton`)
