import { type Arrangement, arrangeAlternatives } from './columns/alternatives.ts'
import { isPossibleDate, parseDate } from './date.ts'
import { birthDateOrder, type DateOrder, type Field, type Mapping } from './fields.ts'
import { phonesIn } from './read-contacts.ts'
import { rowDater } from './row-date.ts'

export interface SourceColumns {
  headers: readonly string[]
  mapping: Mapping
}

/** How the columns of several sources line up in one table. */
export interface ColumnPlan {
  sources: readonly SourceColumns[]
  /** Distinct, and never "person_id". */
  headers: string[]
  /** For each header, the field that it holds. The others pass through. */
  fields: (Field | undefined)[]
  /** For each source and each of its columns, the position among `headers`. */
  targets: number[][]
  /** For each source, what fills a row's gaps from its alternative columns. */
  arrangements: Arrangement['arrange'][]
  /** Some sources write a birth date's day first, and others its month. */
  mixesDateOrders: boolean
}

/**
 * Columns that hold the same field become one, under the first source's header; so do other columns with the same
 * header. A header that is taken by something else gets a number: "Name (2)".
 */
export function planColumns(sources: readonly SourceColumns[]): ColumnPlan {
  const orders = sources.flatMap(({ mapping }) =>
    mapping.columns.some(({ field }) => field === 'dob') ? birthDateOrder(mapping) : [],
  )
  const mixesDateOrders = orders.includes('dmy') && orders.includes('mdy')
  const plan: ColumnPlan = { sources, headers: [], fields: [], targets: [], arrangements: [], mixesDateOrders }
  const positionOfRole = new Map<string, number>()
  const taken = new Set(['person_id'])

  function addColumn(header: string, field: Field | undefined): number {
    let name = header
    for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${header} (${copy})`
    taken.add(name.toLowerCase())
    plan.fields.push(field)
    return plan.headers.push(name) - 1
  }

  for (const source of sources) {
    const targets: number[] = []
    const { mapping, arrange } = arrangeAlternatives(source.headers, source.mapping)
    plan.arrangements.push(arrange)
    const { isTransaction } = rowDater(source)
    for (const column of source.headers.keys()) {
      const { field, roles } = rolesOf({ headers: source.headers, mapping }, column, isTransaction)
      const known = roles.map((role) => positionOfRole.get(role))
      const position =
        known.find((at) => at !== undefined && !targets.includes(at)) ?? addColumn(source.headers[column], field)
      for (const role of roles) if (!positionOfRole.has(role)) positionOfRole.set(role, position)
      targets.push(position)
    }
    plan.targets.push(targets)
  }
  return plan
}

/** In a list of payments these describe the payment, and elsewhere the person. */
const OF_THE_PAYMENT = /^((record|transaction|payment)[ _]?)?(type|status|tipo|typ|statut)$/

/** The keys under which a column meets those of other sources, the closest first. */
function rolesOf(
  { headers, mapping }: SourceColumns,
  column: number,
  isTransaction: boolean,
): { field?: Field; roles: string[] } {
  const header = headers[column].toLowerCase()
  if (isTransaction && OF_THE_PAYMENT.test(header)) return { roles: [`payment:${header}`] }
  const mapped = mapping.columns.find((candidate) => candidate.column === column)
  if (!mapped) return { roles: [`:${header}`] }
  const { field, idKind = '' } = mapped
  const byHeader = `${field} ${idKind}:${header}`
  // Among several, the header says which: a mobile number must not land under another file's "Work phone".
  const siblings = mapping.columns.filter((other) => other.field === field && other.idKind === mapped.idKind)
  return { field, roles: siblings.length > 1 ? [byHeader] : [byHeader, `${field} ${idKind}`] }
}

/** A row's cells under the plan's headers. */
export function alignCells(
  plan: ColumnPlan,
  { source, cells }: { source: number; cells: readonly string[] },
): string[] {
  const aligned = plan.headers.map(() => '')
  const arranged = plan.arrangements[source](cells)
  const targets = plan.targets[source]
  for (let column = 0; column < targets.length; column++) aligned[targets[column]] = arranged[column].trim()
  for (let column = 0; column < targets.length; column++) moveStrayContact(plan, aligned, targets[column])
  if (!plan.mixesDateOrders) return aligned
  const order = birthDateOrder(plan.sources[source].mapping)
  return aligned.map((cell, at) => (order && plan.fields[at] === 'dob' ? unambiguousDate(cell, order) : cell))
}

/** Away from its file, nothing says what "05/06/1959" is. "25/06/1959" stays as written. */
function unambiguousDate(text: string, order: DateOrder): string {
  const readings = parseDate(text) ?? {}
  const { dmy, mdy, [order]: date = '' } = readings
  const isAmbiguous = dmy && mdy && dmy !== mdy && isPossibleDate(dmy) && isPossibleDate(mdy)
  return isAmbiguous && /^\d{8}$/.test(date) ? `${date.slice(0, 4)}-${date.slice(4, 6)}-${date.slice(6)}` : text
}

/** A number from "Phone or Email" goes among the phones, and an email from a phone's column among the emails. */
function moveStrayContact({ fields }: ColumnPlan, aligned: string[], from: number): void {
  const field = fields[from]
  const cell = aligned[from]
  if ((field !== 'email' && field !== 'phone') || cell === '' || cell.includes('@') === (field === 'email')) return
  if (field === 'email' && phonesIn(cell).length === 0) return
  const wanted = field === 'email' ? 'phone' : 'email'
  const to = fields.findIndex((other, at) => other === wanted && aligned[at] === '')
  if (to >= 0) [aligned[from], aligned[to]] = ['', cell]
}
