import { asWholeAddress } from './addresses/city-line.ts'
import type { ColumnPlan } from './column-plan.ts'
import type { Field } from './fields.ts'
import { splitWrittenAddress, splitWrittenName, type WrittenAddress } from './written-parts.ts'

type Values = Partial<Record<Field, string>>
type Cell = (field: Field) => string

/** One way to write, in the user's spelling, some fields from others. */
interface Derivation {
  from: readonly Field[]
  to: readonly Field[]
  derive(cell: Cell): Values
}

const joined = (...parts: string[]): string => parts.filter(Boolean).join(' ')

const localityOf = ({ city, region, postcode }: WrittenAddress): Values => ({ city, region, postcode })

const cityLineOf = ({ city, region, postcode }: Values): Values => ({
  city_state_zip: [city, joined(region ?? '', postcode ?? '')].filter(Boolean).join(', '),
})

export const NAME_PARTS = ['first_name', 'middle_name', 'last_name', 'suffix'] as const
const LOCALITY = ['city', 'region', 'postcode'] as const

const DERIVATIONS: readonly Derivation[] = [
  {
    from: ['full_name'],
    to: NAME_PARTS,
    derive(cell) {
      const { first, middle, last, suffix } = splitWrittenName(cell('full_name'))
      return first === '' ? {} : { first_name: first, middle_name: middle, last_name: last, suffix }
    },
  },
  { from: NAME_PARTS, to: ['full_name'], derive: (cell) => ({ full_name: joined(...NAME_PARTS.map(cell)) }) },
  {
    from: ['city_state_zip'],
    to: LOCALITY,
    derive: (cell) => localityOf(splitWrittenAddress(asWholeAddress(cell('city_state_zip')))),
  },
  { from: ['address'], to: LOCALITY, derive: (cell) => localityOf(splitWrittenAddress(cell('address'))) },
  {
    from: LOCALITY,
    to: ['city_state_zip'],
    derive: (cell) => cityLineOf({ city: cell('city'), region: cell('region'), postcode: cell('postcode') }),
  },
  { from: ['address'], to: ['city_state_zip'], derive: (cell) => cityLineOf(splitWrittenAddress(cell('address'))) },
]

/**
 * One file has "First name" and "Last name" where another has "Name", and a mailing needs the same columns for
 * everyone. Fills the columns of a resolved row that are empty only because the person's files lay a name or an
 * address out the other way.
 */
export function gapFiller({ fields, sources }: ColumnPlan): (cells: string[]) => void {
  const has = (some: readonly Field[], among: readonly (Field | undefined)[]): boolean =>
    some.some((field) => among.includes(field))
  const layouts = sources.map(({ mapping }) => mapping.columns.map(({ field }) => field))
  const needed = DERIVATIONS.filter(
    ({ from, to }) => has(to, fields) && layouts.some((layout) => has(from, layout) && !has(to, layout)),
  )
  if (needed.length === 0) return () => {}
  return (cells) => {
    const cell: Cell = (field) => joined(...cells.filter((_, column) => fields[column] === field))
    for (const { from, to, derive } of needed) {
      const isFilled = (some: readonly Field[]): boolean =>
        cells.some((text, column) => text !== '' && some.includes(fields[column] as Field))
      // All or nothing, so that parts of two names or two addresses are never mixed.
      if (isFilled(to) || !isFilled(from)) continue
      const values = derive(cell)
      for (const field of to) if (fields.includes(field)) cells[fields.indexOf(field)] = values[field] ?? ''
    }
  }
}
