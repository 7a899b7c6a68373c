import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { allLocales } from '@faker-js/faker'
import { USUAL_SPELLINGS } from '../../src/person/names/arabic-names.ts'
import { SAME_NAME } from '../../src/person/spellings.ts'
import { foldWords } from '../../src/text/fold.ts'

export interface GivenName {
  gender: 'f' | 'm' | 'u'
  /** Frequent enough that, in the middle of a full name, it is more likely a given name than a surname. */
  common: boolean
  births: number
}

interface Tally {
  female: number
  male: number
  listed: boolean
}

/** Rarer entries of the birth register are often clerks' slips ("micahel"), which must not pass as names. */
const FEWEST_BIRTHS = 250
/** A slip of a very common name outnumbers many real names, so swaps are judged against the name that they distort. */
const SLIP_RATIO = 300
const COMMON_BIRTHS = 5000
/** A locale's list counts as this many births, so that Andrea, a man in Italy, is not taken for certainly a woman. */
const LISTING_WEIGHT = 1500
const GENDER_SHARE = 0.95
export const NOT_NAMES = [
  'unknown',
  'baby',
  'infant',
  'boy',
  'girl',
  'male',
  'female',
  'babyboy',
  'babygirl',
  'notnamed',
]
/**
 * Letter by letter, these scripts give nobody's spelling. Arabic and Hebrew names do stay, in their vowelless forms, or
 * one would pass for a typo of a sibling's name.
 */
const UNSPELLABLE = /[\p{sc=Thai}\p{sc=Thaana}\p{sc=Han}]/u

function tallyOf(tallies: Map<string, Tally>, name: string): Tally {
  const tally = tallies.get(name) ?? { female: 0, male: 0, listed: false }
  tallies.set(name, tally)
  return tally
}

export function countBirths(folder: string): Map<string, Tally> {
  const tallies = new Map<string, Tally>()
  for (const file of readdirSync(folder).filter((name) => /^yob\d{4}\.txt$/.test(name))) {
    for (const line of readFileSync(join(folder, file), 'utf8').trim().split(/\r?\n/)) {
      const [name, sex, births] = line.split(',')
      tallyOf(tallies, name.toLowerCase())[sex === 'F' ? 'female' : 'male'] += Number(births)
    }
  }
  return tallies
}

function addLocales(tallies: Map<string, Tally>): void {
  for (const locale of Object.values(allLocales)) {
    const { female = [], male = [], generic = [] } = locale.person?.first_name ?? {}
    for (const [sex, names] of [
      ['female', female],
      ['male', male],
      [undefined, generic],
    ] as const) {
      for (const name of names.filter((name) => !UNSPELLABLE.test(name))) {
        const tally = tallyOf(tallies, foldWords(name).replaceAll(' ', ''))
        tally.listed = true
        if (sex) tally[sex] += LISTING_WEIGHT
      }
    }
  }
}

export const births = (tally: Tally | undefined): number => (tally ? tally.female + tally.male : 0)

function isSwapOfCommonName(name: string, tallies: Map<string, Tally>): boolean {
  for (let at = 1; at < name.length - 1; at++) {
    const swapped = name.slice(0, at) + name[at + 1] + name[at] + name.slice(at + 2)
    if (births(tallies.get(swapped)) > SLIP_RATIO * births(tallies.get(name))) return true
  }
  return false
}

function genderOf({ female, male }: Tally): GivenName['gender'] {
  if (female > GENDER_SHARE * (female + male)) return 'f'
  return male > GENDER_SHARE * (female + male) ? 'm' : 'u'
}

/** Names from the United States' birth register and from Faker's lists for some sixty locales. */
export function collectGivenNames(birthsFolder: string): Map<string, GivenName> {
  const tallies = countBirths(birthsFolder)
  addLocales(tallies)
  // The normalizer's own spellings are real too: otherwise Husayn would pass for a typo of his twin Hasan's name.
  for (const name of [...SAME_NAME.keys(), ...USUAL_SPELLINGS.values()]) tallyOf(tallies, name).listed = true
  const names = new Map<string, GivenName>()
  for (const [name, tally] of tallies) {
    if (!/^[a-z]{2,}$/.test(name) || NOT_NAMES.includes(name)) continue
    if (!tally.listed && (births(tally) < FEWEST_BIRTHS || isSwapOfCommonName(name, tallies))) continue
    names.set(name, { gender: genderOf(tally), common: births(tally) >= COMMON_BIRTHS, births: births(tally) })
  }
  return names
}
