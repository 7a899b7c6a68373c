import { foldWords } from '../text/fold.ts'
import { readAddress } from './addresses/address.ts'
import { readCity, readPostcode, readRegion } from './addresses/locality.ts'
import { readFullName } from './names/full-name.ts'
import { GENERATIONS } from './names/name-words.ts'

/* A CRM or a mailing wants in parts what a file may hold whole. The normalizers say where the parts are; the user's spelling stays. */

export interface WrittenName {
  first: string
  middle: string
  last: string
  suffix: string
}

const letters = (text: string): string => foldWords(text).replaceAll(' ', '')

/** Donor lists also hold firms, estates and whole families, which have no first name. */
const NOT_ONE_PERSON =
  /^(the )?(estate|friends) of |\w (inc|llc|llp|ltd|corp|corporation|company|foundation|association|fund|trust|club|society|family|household)$/

export function splitWrittenName(text: string): WrittenName {
  if (NOT_ONE_PERSON.test(foldWords(text))) return { first: '', middle: '', last: text, suffix: '' }
  const { given, middle, family, suffix } = readFullName(text).value
  const words = text.split(/[\s,]+/).filter(Boolean)
  const take = (normalized: string): string => {
    const wanted = letters(normalized)
    for (let start = 0; wanted && start < words.length; start++) {
      for (let end = start + 1; end <= Math.min(words.length, start + 6); end++) {
        if (letters(words.slice(start, end).join(' ')) === wanted) return words.splice(start, end - start).join(' ')
      }
    }
    return ''
  }
  const name = { first: take(given), last: take(family), middle: take(middle), suffix: '' }
  name.suffix = (suffix && words.find((word) => GENERATIONS.get(letters(word)) === suffix)) || ''
  // Both CRMs need a last name, so a single name goes there, as does one that could not be taken apart.
  const isWhole = name.first !== '' && name.last !== ''
  return isWhole ? name : { first: '', middle: '', last: given || family ? text : '', suffix: '' }
}

export interface WrittenAddress {
  street: string
  city: string
  region: string
  postcode: string
}

const LONGEST_PART_IN_WORDS = 5

export function splitWrittenAddress(text: string): WrittenAddress {
  const { city, region, postcode } = readAddress(text).value
  const withoutCountry = postcode
    ? text.replace(/(?<=\d\w{0,2})(?:,|\r?\n| {2})([\p{L} .]+)$/u, (last, name: string) =>
        readRegion(name).value === region ? last : '',
      )
    : text
  const words: string[] = withoutCountry.match(/[^\s,]+[\s,]*/g) ?? []
  const joined = (part: readonly string[]): string => part.join('').replace(/[\s,]+$/, '')
  const takeFromEnd = (wanted: string, read: (part: string) => { value: string }): string => {
    for (let count = 1; wanted && count <= Math.min(LONGEST_PART_IN_WORDS, words.length - 1); count++) {
      if (read(joined(words.slice(-count))).value === wanted) return joined(words.splice(-count))
    }
    return ''
  }
  const locality = {
    postcode: takeFromEnd(postcode, readPostcode),
    region: takeFromEnd(region, readRegion),
    city: takeFromEnd(city, readCity),
  }
  return { ...locality, street: joined(words) }
}
