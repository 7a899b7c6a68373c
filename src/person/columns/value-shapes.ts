import { foldWords } from '../../text/fold.ts'
import { isDateLike } from '../date.ts'
import { readEmails } from '../email.ts'
import type { Field } from '../fields.ts'
import { isEndOfTime, withoutMoments } from '../moments.ts'
import { monthNames } from '../months.ts'
import { isKnownGivenName } from '../names/given-names.ts'
import { TITLES } from '../names/name-words.ts'
import { readPhones } from '../phone.ts'
import { readSex } from '../sex.ts'
import { distinctShare, shareOf } from './sample.ts'

const FLAG = /^(y|n|yes|no|true|false|s[ií]|x|0|1)$/i
const SSN = /^\d{3}-\d\d-\d{4}$/
const STREET_LINE = /^(\d+\w?,? +\p{L}[\p{L}.]* +[\p{L}\d]|p\.? ?o\.? box \d)/iu
/** "7 May 2025 at 3:12pm" and "3 days ago" begin as "7 May Road" does. */
const TIME_IN_WORDS = new RegExp(
  String.raw`^\d\d?,? (?:${monthNames()
    .map(([name]) => name)
    .join('|')})\.? (?:at )?\d|^\d+ [a-z]+ ago$`,
  'i',
)
const POSTCODE = /^(\d{5}(-\d{4})?|[a-z]{1,2}\d[a-z\d]? ?\d[a-z]{2}|[a-z]\d[a-z] ?\d[a-z]\d)$/i
const NAME = /^\p{L}[\p{L}\p{M} .,&'’()"-]{0,60}$/u

/** A birth date column spans generations; dates of gifts or visits span a few years. */
const MIN_BIRTH_YEAR_SPAN = 15

const mostly = (values: readonly string[], test: (value: string) => boolean): boolean => shareOf(values, test) >= 0.7

export const areFlags = (values: readonly string[]): boolean => shareOf(values, (value) => FLAG.test(value)) > 0.9
export const areEmails = (values: readonly string[]): boolean =>
  mostly(values, (value) => readEmails(value).value.length > 0)
export const areSsns = (values: readonly string[]): boolean => mostly(values, (value) => SSN.test(value))
export const areDates = (values: readonly string[]): boolean => mostly(values, isDateLike)
export const areStreetLines = (values: readonly string[]): boolean =>
  mostly(values, (value) => STREET_LINE.test(value) && !TIME_IN_WORDS.test(value))
export const areWords = (values: readonly string[]): boolean => mostly(values, (value) => NAME.test(value))

/** As "INV-2031-0412". A phone's label stands apart from its digits, or is a word for a line. */
const LETTERED_CODE = /^(?!TEL|PH|MOB|CEL|FAX|HOME|WORK)[A-Z]{2,5}[-/_]\d/

export function arePhones(values: readonly string[]): boolean {
  return mostly(
    values,
    (value) =>
      /\d\D+\d|^\+|^\d{10}$/.test(value) &&
      !isDateLike(value) &&
      !LETTERED_CODE.test(value) &&
      readPhones(withoutMoments(value)).value.length > 0,
  )
}

/** Which of the two a column of emails, phones or both mostly holds. */
export function contactFieldOf(values: readonly string[]): 'email' | 'phone' | undefined {
  const emails = shareOf(values, (value) => areEmails([value]))
  const phones = shareOf(values, (value) => arePhones([value]))
  return emails + phones < 0.7 ? undefined : emails >= phones ? 'email' : 'phone'
}

/** The share of values with a word that people bear as a given name. */
export function givenNameShare(values: readonly string[]): number {
  const given = (value: string): string =>
    foldWords(value.split(',').at(-1) ?? '')
      .split(' ')
      .find((word) => !TITLES.has(word)) ?? ''
  return shareOf(values, (value) => isKnownGivenName(given(value)))
}

/** The field that values show by their shape alone, for a column whose header says nothing. */
export function fieldOfValues(values: readonly string[]): Field | undefined {
  if (areEmails(values)) return 'email'
  if (areSsns(values)) return 'id_number'
  if (mostly(values, (value) => POSTCODE.test(value))) return 'postcode'
  const days = values.filter((value) => !isEndOfTime(value))
  if (areDates(days)) return yearSpan(days) >= MIN_BIRTH_YEAR_SPAN ? 'dob' : undefined
  if (arePhones(values)) return 'phone'
  if (areStreetLines(values)) return 'address'
  if (contactFieldOf(values)) return contactFieldOf(values)
  if (!areWords(values) || areFlags(values)) return undefined
  if (mostly(values, (value) => readSex(value).value !== '')) return 'sex'
  if (distinctShare(values) < 0.2) return undefined
  if (givenNameShare(values) < 0.5) return undefined
  return mostly(values, (value) => /[ ,]/.test(value)) ? 'full_name' : 'first_name'
}

function yearSpan(dates: readonly string[]): number {
  const years = dates.map((date) => Number(/(?:19|20)\d\d/.exec(date)?.[0])).filter(Boolean)
  return years.length === 0 ? 0 : Math.max(...years) - Math.min(...years)
}

/** Bare digits may be any number, so these have a phone's brackets, dashes or spaces. */
export function areWrittenPhones(values: readonly string[]): boolean {
  return (
    arePhones(values) &&
    !areSsns(values) &&
    mostly(values, (value) => /^[^a-z]*[ (+-][^a-z]*$/i.test(value) && value.length > 9)
  )
}
