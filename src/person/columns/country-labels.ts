import { wordSet } from '../../text/word-list.ts'
import { classifyLabel } from '../labels/classify-label.ts'

const COUNTRY = wordSet('country ctry cntry nation land')
const FORMS = wordSet('code name region iso residence of or')
/** "Country of Birth" and "Card Issue Country" say nothing of an address. */
const OTHER_SUBJECTS = wordSet(`
  birth born origin citizenship nationality issue issuer issuing issued passport visa phone mobile dial dialing calling
  ip tax bank
`)
export const HOMES = wordSet('home mailing billing shipping')
const OTHER_PLACES = wordSet('card work business office company employer other')

/** Whether a column holds the country of an address. For a `possible` one, such as "Land" or "Country Club", the values must say. */
export function countryLabel(header: string): 'certain' | 'possible' | 'other subject' | undefined {
  const { words, owner } = classifyLabel(header)
  if (owner === 'other-person' || words.some((word) => OTHER_SUBJECTS.has(word))) return 'other subject'
  if (words.findLast((word) => !FORMS.has(word)) === 'country') return 'certain'
  return words.some((word) => COUNTRY.has(word)) ? 'possible' : undefined
}

/** The words that say which address a column is of. */
export const placesIn = (header: string): string[] =>
  classifyLabel(header).words.filter((word) => HOMES.has(word) || OTHER_PLACES.has(word))
