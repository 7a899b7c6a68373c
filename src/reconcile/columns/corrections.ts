import { type DateOrder, type MappedColumn, type Mapping, REPEATING_FIELDS } from '../../person/fields.ts'
import type { EarlierMapping } from './carry-mapping.ts'

const SINGLE_USES = ['idColumn', 'consentColumn', 'optOutColumn'] as const

/** All that a mapping says of one column. With only a header, the column is passed through. */
export interface ColumnRole {
  header: string
  holds?: Omit<MappedColumn, 'column'>
  use?: (typeof SINGLE_USES)[number]
  dateOrder?: DateOrder
}

function roleOf({ headers, mapping }: EarlierMapping, at: number): ColumnRole {
  const mapped = mapping.columns.find(({ column }) => column === at)
  return {
    header: headers[at],
    holds: mapped && { field: mapped.field, idKind: mapped.idKind },
    use: SINGLE_USES.find((use) => mapping[use] === at),
    dateOrder: mapping.dateOrders?.[at],
  }
}

/** The columns to which the user gave another role than they would have had unasked. */
export function correctionsOf(headers: readonly string[], mapping: Mapping, unasked: Mapping): ColumnRole[] {
  return headers
    .map((_, at) => roleOf({ headers, mapping }, at))
    .filter((role, at) => JSON.stringify(role) !== JSON.stringify(roleOf({ headers, mapping: unasked }, at)))
}

/** Adds the column if it is missing. A role that only one column can have is taken from any other. */
export function withRole(earlier: EarlierMapping, { header, holds, use, dateOrder }: ColumnRole): EarlierMapping {
  const headers = earlier.headers.includes(header) ? earlier.headers : [...earlier.headers, header]
  const at = headers.indexOf(header)
  const columns = earlier.mapping.columns.filter(
    ({ column, field }) => column !== at && (field !== holds?.field || REPEATING_FIELDS.includes(field)),
  )
  if (holds) columns.push({ column: at, ...holds })
  const orders = Object.entries({ ...earlier.mapping.dateOrders, [at]: dateOrder }).filter(([, order]) => order)
  const mapping: Mapping = { ...earlier.mapping, columns, dateOrders: Object.fromEntries(orders) }
  for (const single of SINGLE_USES) if (mapping[single] === at) mapping[single] = undefined
  if (use) mapping[use] = at
  return { ...earlier, headers, mapping }
}
