import { type CountryCode, isValidPhoneNumber } from 'libphonenumber-js/core'
import { loadPhonePlans } from '#packages'
import { foldText } from '../text/fold.ts'
import { isFillerNumber, nothingRead } from './placeholders.ts'
import { LONGEST_CONTACT_CELL, NONE, placeholder, type Reading, understood, unreadable } from './reading.ts'

const EXTENSION = /(?<=[\d ,])(?:extension|extn?|x|#)[.: ]*\d{1,6}(?!\d)/g
const NUMBER = /\+?\(?\d[\d ().-]*/g
/** Most cells hold just this, and need none of the rules below. */
const USUAL_TEN_DIGITS = /^\(?([1-9]\d\d)[) .-]{0,2}(\d{3})[ .-]?(\d{4})$/
const FEWEST_DIGITS = 7
const MOST_DIGITS = 15

/** ITU-T E.164: no country code is the start of another. */
function countryCodeOf(digits: string): string {
  const isCode = (code: string): boolean => code in loadPhonePlans().country_calling_codes
  return [1, 2, 3].map((length) => digits.slice(0, length)).find(isCode) ?? digits.slice(0, 3)
}

/**
 * Whether a candidate has a length and first digits that its country gives out. Without a plus it is tried as a number
 * of each of the `countries`. This parses: find candidates by a quicker means.
 */
export function isValidPhone(text: string, countries: readonly CountryCode[] = ['US']): boolean {
  return text.includes('+')
    ? isValidPhoneNumber(text.replace(/^\((\+\d+)\)/, '$1'), loadPhonePlans())
    : countries.some((country) => isValidPhoneNumber(text, country, loadPhonePlans()))
}

/** Eleven digits with no plus may hold a country code, as in North America and France, or Russia's trunk prefix. */
function withoutPrefix(digits: string): string {
  if (/^[17]/.test(digits)) return digits.slice(1)
  if (digits[0] === '8' && isValidPhone(digits, ['RU'])) return digits.slice(1)
  const code = countryCodeOf(digits)
  return code.length === 2 && isValidPhone(`+${digits}`) ? digits.slice(2) : digits
}

/** Spreadsheets drop both a plus and a leading zero, so neither may matter. */
function nationalNumber(digits: string, international: boolean): string {
  let rest = digits
  const exitCode = /^(0011|011|00)(?=\d{10})/.exec(rest)
  if (exitCode) rest = rest.slice(exitCode[0].length)
  if (international || exitCode || (rest.length > 11 && rest[0] !== '0')) rest = rest.slice(countryCodeOf(rest).length)
  if (rest[0] === '0') rest = rest.replace(/^0+/, '')
  return rest.length === 11 ? withoutPrefix(rest) : rest
}

function isFillerPhone(digits: string): boolean {
  return isFillerNumber(digits) || /(0{7}|9{7}|5{7}|5551212)$/.test(digits)
}

/** Numbers parted by nothing but a space run together; each ends once it has ten digits. */
function splitRun(run: string): string[] {
  const numbers = ['']
  for (const group of run.trim().split(/ +/)) {
    if (numbers[numbers.length - 1].replace(/\D/g, '').length >= 10) numbers.push('')
    numbers[numbers.length - 1] += group
  }
  return numbers
}

function findNumbers(text: string): string[] {
  if (!/[^\d ().+-]/.test(text) && text.length <= 18) return [text.trim().replace(/^(\d+)\.0$/, '$1')]
  const cleaned = foldText(text.replace(/[\r\n]+/g, ';'))
    .replace(EXTENSION, ';')
    // A slash after a short group follows an area code, as in 030/1234567.
    .replace(/(?<![\d.-])(\d{2,5}) ?\/ ?(?=\d[\d -]{5,9}(?![\d-]))/g, '$1 ')
  const runs = cleaned.match(NUMBER) ?? []
  return runs.flatMap((run) => (run.replace(/\D/g, '').length > MOST_DIGITS ? splitRun(run) : run))
}

/** Every number in a cell, as digits without country code, trunk prefix or extension. */
export function readPhones(text: string): Reading<readonly string[]> {
  const usual = USUAL_TEN_DIGITS.exec(text)
  const tenDigits = usual ? usual[1] + usual[2] + usual[3] : ''
  if (usual && !isFillerPhone(tenDigits)) return understood([tenDigits])
  if (text.length > LONGEST_CONTACT_CELL) return unreadable(NONE)
  // 6.17556E+09 has lost its last digits, and would equal its neighbours' numbers.
  if (/\de\+?\d/i.test(text)) return nothingRead(text, NONE)
  const phones: string[] = []
  let sawFiller = false
  for (const written of findNumbers(text)) {
    const digits = written.replace(/\D/g, '')
    if (digits.length < FEWEST_DIGITS || digits.length > MOST_DIGITS + 2) continue
    const phone = nationalNumber(digits, written.includes('+'))
    if (isFillerPhone(digits) || isFillerPhone(phone)) sawFiller = true
    else if (phone.length >= FEWEST_DIGITS - 1 && !phones.includes(phone)) phones.push(phone)
  }
  // The copy has no spare capacity, which counts when a million records hold one each.
  if (phones.length > 0) return understood(phones.slice())
  return sawFiller ? placeholder(NONE) : nothingRead(text, NONE)
}
