import { foldWords } from '../../text/fold.ts'
import { isPlaceholder, nothingRead } from '../placeholders.ts'
import { placeholder, type Reading, understood, unreadable } from '../reading.ts'
import type { Address } from '../record.ts'
import { DIRECTIONS, REGIONS, STREET_TYPES } from './address-words.ts'
import { abbreviate, isDeliveryLine, takeUnit } from './street.ts'

export type Locality = Pick<Address, 'city' | 'region' | 'postcode'>

const COUNTRY =
  /(?:^| )(usa|us|u s a|united states(?: of america)?|canada|australia|new zealand|uk|united kingdom|england|scotland|(?<!south )wales|ireland)$/
/** United States, United Kingdom, Canada, and the four digits of Australia and much of Europe. */
const POSTCODE = /(?:^| )(\d{5}(?:[ -]?\d{4})?|[a-z]{1,2}\d[a-z\d]? ?\d[a-z]{2}|[a-z]\d[a-z] ?\d[a-z]\d|\d{4})$/
/** Their ZIP codes start with the zero that spreadsheets drop. */
const REGION_WITH_ZERO = /^(ct|ma|me|nh|nj|pr|ri|vt|vi)$/
/** The types that end a street's name far more often than they are part of one. */
const CLOSING_TYPE = /^(st|ave|rd|blvd|dr|ln|ct|pl|ter|way|cir|cres|cct|cl|pde|pkwy|hwy|trl|sq)$/

export function readCity(text: string): Reading<string> {
  const words = foldWords(text)
  return isPlaceholder(text) || !/[a-z]/.test(words) ? nothingRead(text, '') : understood(standardCity(words))
}

/** Only the words that towns abbreviate: St Louis, Ft Worth, Mt Vernon, N Sydney. */
function standardCity(words: string): string {
  return foldWords(words).replace(/\b(saint|fort|mount|heights|north|south|east|west|nth|sth)\b/g, abbreviate)
}

export function readRegion(text: string): Reading<string> {
  const words = foldWords(text)
  if (isPlaceholder(text)) return placeholder('')
  return understood(REGIONS.get(words.replaceAll(' ', '')) ?? words)
}

export function readPostcode(text: string): Reading<string> {
  const code = foldWords(text.replace(/\.0$/, '').replace(/^(\d{4,5})-\d{4}$/, '$1')).replaceAll(' ', '')
  if (/^(0+|9{5,}|zz99\w*)$/.test(code)) return placeholder('')
  if (code.length < 2 || code.length > 10 || isPlaceholder(text)) return nothingRead(text, '')
  if (!/\d/.test(code)) return unreadable('')
  return understood(/^\d{9}$/.test(code) ? code.slice(0, 5) : code)
}

/** `shareOf` tells what share of a column's filled cells pass a test. */
export const holdsZips = (shareOf: (test: (text: string) => boolean) => number): boolean =>
  shareOf((text) => /^\d{5}(-\d{4})?$/.test(text)) > 0.2

/** Gives a ZIP code its leading zeros back, if the state or the rest of the column shows that it is one. */
export function restoreZeros(postcode: string, region: string, columnHoldsZips: boolean): string {
  const isShort = postcode.length === 3 || postcode.length === 4
  if (!isShort || /\D/.test(postcode)) return postcode
  return REGION_WITH_ZERO.test(region) || (columnHoldsZips && region === '') ? postcode.padStart(5, '0') : postcode
}

/** Replaces the last segment by what is left of it. */
function shorten(segments: string[], rest: string): void {
  segments.pop()
  if (rest.trim() !== '') segments.push(rest.trim())
}

/** The region in up to three words at the end of a text, and the text before it. */
function endingRegion(text: string): { region: string; before: string } | undefined {
  let found: { region: string; before: string } | undefined
  let name = ''
  for (let words = 0, end = text.length; words < 3 && end >= 0; words++) {
    const space = end === 0 ? -1 : text.lastIndexOf(' ', end - 1)
    name = text.slice(space + 1, end) + name
    const region = REGIONS.get(name)
    if (region) found = { region, before: text.slice(0, Math.max(0, space)) }
    end = space
  }
  return found
}

function takePostcode(segments: string[]): string {
  const last = segments.at(-1) ?? ''
  const found = POSTCODE.exec(last)
  if (!found) return ''
  const before = last.slice(0, found.index)
  if (/(\b(box|bx|bag|apt|unit|suite|ste|hwy|highway|route|road|rd)|#)$/.test(before) && /^\d+$/.test(found[1]))
    return ''
  // On a lone line a number is a postcode only after a region.
  if (segments.length === 1 && /^\d+$/.test(found[1]) && !endingRegion(before)?.before.includes(' ')) return ''
  if (segments.length === 1 && before === '') return ''
  shorten(segments, before)
  return readPostcode(found[1]).value
}

function takeRegion(segments: string[], followsPostcode: boolean): string {
  const found = endingRegion(segments.at(-1) ?? '')
  if (!found) return ''
  // "12 Oak Ct" and "9 Elm St NE" end in a state's code too.
  if (segments.length === 1) {
    const endsStreet = STREET_TYPES.has(found.region) || DIRECTIONS.has(found.region)
    if (cityAfterStreet(found.before) === '' && (endsStreet || !followsPostcode)) return ''
  }
  // In "12 Oak St, New York" and "..., Washington" the name is the city's.
  const isOnlyName = segments.length === 2 && found.before === '' && segments[1].length > 3
  if (isOnlyName && cityAfterStreet(segments[0]) === '') return ''
  shorten(segments, found.before)
  return found.region
}

/** Without commas, the city is what follows the street's type, direction and unit, or the box's number. */
function cityAfterStreet(line: string, mustHaveCity = false): string {
  const words = line.split(' ')
  let end = words.findIndex((word, at) => at > 1 && CLOSING_TYPE.test(STREET_TYPES.get(word) ?? '')) + 1
  if (end === 0) end = words.findIndex((word, at) => /\d/.test(word) && /^(box|bx|bag)$/.test(words[at - 1])) + 1
  if (end === 0 && mustHaveCity)
    end = words.findIndex((word, at) => (at > 1 || word === 'broadway') && STREET_TYPES.has(word)) + 1
  if (end === 0 || !isDeliveryLine(line)) return ''
  while (/^([nsew]|[ns][ew]|ext|extension)$/.test(words[end]) || /^\d/.test(words[end] ?? '')) end++
  const { rest } = takeUnit(words.slice(end).join(' '))
  const isStillStreet = rest.split(' ').every((word) => DIRECTIONS.has(word) || STREET_TYPES.has(word))
  // One or two letters name a road, as in "county road kk".
  return isStillStreet || rest.length <= 2 || /\d/.test(rest) || !line.endsWith(rest) ? '' : rest
}

/** Removes the city from the end of the segments, with a postcode that stands before it, as in "10115 berlin". */
function takeCity(segments: string[], isExpected: boolean): { city: string; postcode?: string } {
  const last = segments.at(-1) ?? ''
  const endsInType = last.includes(' ') && CLOSING_TYPE.test(abbreviate(last.slice(last.lastIndexOf(' '))))
  const followsStreet = segments.length - 1 > Math.max(0, segments.findIndex(isDeliveryLine))
  const continental = segments.length > 1 && !endsInType ? /^(\d{4,5}) (\D+)$/.exec(last) : null
  if (continental && /\d/.test(segments.slice(0, -1).join('')) && !STREET_TYPES.has(last.split(' ').at(-1) ?? '')) {
    segments.pop()
    return { city: continental[2], postcode: continental[1] }
  }
  const { rest } = takeUnit(last)
  const isTownAlone = isExpected && !endsInType && /^[a-z]+( [a-z]+)?$/.test(last)
  const isTown = (followsStreet || isTownAlone) && last.endsWith(rest) && !/\d/.test(rest)
  const city = isTown ? rest : cityAfterStreet(last, isExpected)
  shorten(segments, last.slice(0, last.length - city.length))
  return { city }
}

/** Removes country, postcode, region and city from the end of a whole address's comma-separated segments. */
export function takeLocality(segments: string[], mayEndInCity: boolean): Locality {
  const withoutCountry = segments[segments.length - 1].replace(COUNTRY, '')
  if (segments.length > 1 || POSTCODE.test(withoutCountry)) shorten(segments, withoutCountry)
  let postcode = takePostcode(segments)
  const region = takeRegion(segments, postcode !== '')
  if (region !== '') postcode ||= takePostcode(segments)
  const isWhole = postcode + region !== ''
  if (!mayEndInCity && !isWhole) return { city: '', region, postcode }
  const town = takeCity(segments, isWhole)
  return {
    city: standardCity(town.city),
    region,
    postcode: restoreZeros(postcode, region, false) || (town.postcode ?? ''),
  }
}
