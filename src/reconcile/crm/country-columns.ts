import type { SourceColumns } from '../../person/column-plan.ts'
import { countryLabel, HOMES, placesIn } from '../../person/columns/country-labels.ts'
import { ADDRESS_FIELDS } from '../../person/fields.ts'
import { isPlaceholder } from '../../person/placeholders.ts'
import { countryCode } from './country.ts'

/** "Mailing Country", but neither "Work Country" nor "Country of Birth". */
export const isHomeCountryHeader = (header: string): boolean =>
  countryLabel(header) === 'certain' && placesIn(header).every((place) => HOMES.has(place))

/**
 * Gives the country that a row writes beside one of its addresses, which is known by one of its cells. Undefined if the
 * file has no column for it, and only then may it be worked out.
 */
export function countryReader({
  headers,
  mapping,
}: SourceColumns): (cells: readonly string[], address: string) => string | undefined {
  const [labels, places] = [headers.map(countryLabel), headers.map(placesIn)]
  const parts = mapping.columns.filter(({ field }) => ADDRESS_FIELDS.includes(field)).map(({ column }) => column)
  const unmapped = [...headers.keys()].filter((at) => !mapping.columns.some(({ column }) => column === at))
  const headed = unmapped.filter((at) => labels[at] === 'certain' || labels[at] === 'possible')
  const following = unmapped.filter((at) => labels[at] === undefined && parts.includes(at - 1))
  return (cells, address) => {
    if (headed.length === 0) return following.some((at) => isCountry(cells[at])) ? '' : undefined
    const own = places[parts.find((at) => address !== '' && cells[at].trim() === address) ?? -1] ?? []
    const fit = (at: number): number => {
      if (places[at].length === 0) return 2
      if (places[at].every((place) => own.includes(place))) return 3
      return own.length === 0 && places[at].every((place) => HOMES.has(place)) ? 1 : 0
    }
    const written = headed
      .filter((at) => fit(at) > 0 && !isPlaceholder(cells[at]))
      .sort((a, b) => fit(b) - fit(a))
      .find((at) => labels[at] === 'certain' || isCountry(cells[at]))
    return cells[written ?? -1]?.trim() ?? ''
  }
}

/** An answer of "No" is not Norway. */
const isCountry = (cell: string): boolean => !/^[A-Za-z][a-zí]$|\d/.test(cell) && countryCode(cell) !== ''
