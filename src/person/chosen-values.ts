import type { ColumnPlan } from './column-plan.ts'
import { composeDate } from './date.ts'
import { ADDRESS_FIELDS, type Field } from './fields.ts'
import { NAME_PARTS } from './fill-gaps.ts'
import { splitWrittenName } from './written-parts.ts'

export const DATE_PARTS: readonly Field[] = ['birth_year', 'birth_month', 'birth_day']

/** Without spacing, case or the four digits that may follow a ZIP code. */
const areaOf = (postcode: string): string => postcode.replace(/(?<=^\d{5})-\d{4}$|\s/g, '').toUpperCase()

/**
 * Puts one cell of `row`, which a reviewer chose or corrected, into a person's `cells`. An address and a date come
 * whole from that row, and a name or a date reaches the columns that write it the other way.
 */
export function takeChosenValue({ fields }: ColumnPlan, cells: string[], row: readonly string[], column: number): void {
  const field = fields[column]
  const cellOf = (from: readonly string[], wanted: Field): string => from[fields.indexOf(wanted)] ?? ''
  const put = (wanted: Field, value: string): void => {
    if (fields.includes(wanted)) cells[fields.indexOf(wanted)] = value
  }
  const takeWhole = (group: readonly Field[]): void => {
    for (const [at, other] of fields.entries()) if (other && group.includes(other)) cells[at] = row[at]
  }
  const isNamePart = NAME_PARTS.some((part) => part === field)

  // A row with a postcode alone has no address to put in the place of the other.
  const hasTown = cellOf(row, 'city') + cellOf(row, 'city_state_zip') !== ''
  const isAddress = cellOf(row, 'address') !== '' || (hasTown && cellOf(cells, 'address') === '')
  if (field && ADDRESS_FIELDS.includes(field) && isAddress) {
    const [region, postcode] = [cellOf(cells, 'region'), cellOf(cells, 'postcode')]
    takeWhole(ADDRESS_FIELDS)
    // One postcode lies in one state, so a row that names none loses nothing.
    if (cellOf(row, 'region') === '' && postcode !== '' && areaOf(postcode) === areaOf(cellOf(row, 'postcode')))
      put('region', region)
  }
  if (field === 'dob' && row[column] !== '') takeWhole(DATE_PARTS)
  if (field && DATE_PARTS.includes(field)) {
    takeWhole(DATE_PARTS)
    const date = composeDate(cellOf(row, 'birth_year'), cellOf(row, 'birth_month'), cellOf(row, 'birth_day'))
    if (/^\d{8}$/.test(date)) put('dob', `${date.slice(0, 4)}-${date.slice(4, 6)}-${date.slice(6)}`)
  }
  if (isNamePart && NAME_PARTS.every((part) => cellOf(cells, part) === '')) takeWhole(NAME_PARTS)
  cells[column] = row[column]

  if (field === 'full_name') {
    const { first, middle, last, suffix } = splitWrittenName(row[column])
    for (const [at, value] of [first, middle, last, suffix].entries()) put(NAME_PARTS[at], value)
  } else if (isNamePart && cellOf(cells, 'first_name') !== '' && cellOf(cells, 'last_name') !== '') {
    put(
      'full_name',
      NAME_PARTS.map((part) => cellOf(cells, part))
        .filter(Boolean)
        .join(' '),
    )
  }
}
