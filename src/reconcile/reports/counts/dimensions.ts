import { KithwiseError } from '../../../error.ts'
import type { Field } from '../../../person/fields.ts'
import { classifyLabel } from '../../../person/labels/classify-label.ts'
import type { ColumnPlan } from '../../../person/resolve.ts'
import { findHeader, requireHeader } from '../../columns/find-header.ts'
import type { People } from '../../workspace/people.ts'
import { DOCUMENTS } from '../../workspace/sources.ts'
import { identifyingColumn } from './notices.ts'

export const DATE_UNITS = {
  year: (day: string) => day.slice(0, 4),
  quarter: (day: string) => `${day.slice(0, 4)}-Q${Math.ceil(Number(day.slice(5, 7)) / 3)}`,
  month: (day: string) => day.slice(0, 7),
}
export type DateUnit = keyof typeof DATE_UNITS

/** What people can be counted by without a column for it. `household` counts households in place of people. */
export const BUILT_IN = ['source', 'age', 'new', 'household'] as const

/** The fields that describe groups of people and not one. */
const BROAD_FIELDS: readonly unknown[] = [
  'sex',
  'city',
  'region',
  'postcode',
  'city_state_zip',
  'birth_year',
  'updated',
] satisfies Field[]

export type Dimension = {
  title: string
  unit?: DateUnit
  /** A person counts once, under the combination of all their values. */
  isOverlap: boolean
} & (
  | { of: (typeof BUILT_IN)[number] }
  /** The person's kept value, under a column of the plan. */
  | { of: 'person'; column: number }
  /** Each record's own cell: its position in each source, or -1. */
  | { of: 'record'; cells: number[] }
)

/** The values of the column become the table's labels, so it may not be one that names, numbers or locates someone. */
function isCountable(plan: ColumnPlan, column: number, header: string, unit?: DateUnit): boolean {
  const { holds, owner } = classifyLabel(header)
  const field = plan.fields[column] ?? (owner === 'thing' && holds === 'full_name' ? undefined : holds)
  const namesRows = plan.sources.some(({ mapping }, source) => plan.targets[source][mapping.idColumn ?? -1] === column)
  if (field === 'age') return /group|range|band|bracket|grupo|rango/i.test(header)
  if (field === 'dob') return unit === 'year'
  return (
    !namesRows &&
    (field === undefined || field === 'date' || BROAD_FIELDS.includes(field) || isAboutSomethingElse(holds, owner))
  )
}

/** "Site ID", "Service Name" and "Visit Date" are categories, while "Client ID" and "Emergency Contact" are people. */
function isAboutSomethingElse(holds: unknown, owner: string): boolean {
  return (holds === 'key' || holds === 'full_name') && (owner === 'thing' || owner === 'unknown')
}

/** resolved.csv has one column for every file's date of last change. A count keeps each under its own header. */
function columnsOf({ plan, sources }: People): { header: string; column: number; isOfDocuments: boolean }[] {
  const columns = plan.headers.map((header, column) => ({ header, column }))
  const stamps = sources
    .flatMap(({ headers }, source) => headers.map((header, at) => ({ header, column: plan.targets[source][at] })))
    .filter(({ column }) => plan.fields[column] === 'updated')
  const ofDocuments = sources.flatMap(({ type, headers }, at) =>
    type === DOCUMENTS ? [plan.targets[at][headers.indexOf('Document')]] : [],
  )
  const all = [...columns, ...stamps]
  return all
    .filter(({ header }, at) => all.findIndex((other) => other.header === header) === at)
    .map((found) => ({ ...found, isOfDocuments: ofDocuments.includes(found.column) }))
}

export function countableHeaders(people: People): string[] {
  return columnsOf(people)
    .filter(({ column, header, isOfDocuments }) => !isOfDocuments && isCountable(people.plan, column, header))
    .map(({ header }) => header)
}

/** From "Programme", "Visit date:quarter", "Programme:overlap" or "age". "(source)" is built in even beside a column "Source". */
export function dimensionOf(people: People, wanted: string): Dimension {
  const { plan, sources } = people
  const columns = columnsOf(people)
  const headers = columns.map(({ header }) => header)
  const [, name = wanted, suffix] =
    (findHeader(headers, wanted) < 0 && /^(.*):\s*(year|quarter|month|overlap)$/.exec(wanted)) || []
  const isOverlap = suffix === 'overlap'
  const unit = isOverlap ? undefined : (suffix as DateUnit | undefined)
  const titled = (title: string): string => (suffix ? `${title} (${suffix})` : title)

  const builtIn = BUILT_IN.find((known) => [known, `(${known})`].includes(name.trim().toLowerCase()))
  if (builtIn && !unit && findHeader(countableHeaders(people), name) < 0)
    return { of: builtIn, title: titled(builtIn === 'new' ? 'new or returning' : builtIn), isOverlap }

  // A source's own header may stand in resolved.csv under another source's.
  const [merged] = sources.flatMap((source, at) => plan.targets[at][findHeader(source.headers, name)] ?? [])
  if (findHeader(headers, name) < 0 && merged !== undefined) {
    columns.push({ header: name.trim(), column: merged, isOfDocuments: columns[merged].isOfDocuments })
    headers.push(name.trim())
  }
  const { header, column, isOfDocuments } = columns[requireHeader(headers, name, 'The workspace')]
  if (isOfDocuments || !isCountable(plan, column, header, unit))
    throw new KithwiseError('policy', identifyingColumn({ column: header }))
  const shared = { title: titled(header), unit, isOverlap }
  const field = plan.fields[column]
  if (field !== undefined && field !== 'updated') return { ...shared, of: 'person', column }
  const cells = sources.map((source, at) => {
    const own = findHeader(source.headers, header)
    return field === 'updated' || (unit && own >= 0) ? own : plan.targets[at].indexOf(column)
  })
  return { ...shared, of: 'record', cells }
}
