// The keys within a cell that are headers for their values. Any other key may be somebody's value, and stays in its row.
import {
  consentHeaderSense,
  isBareRevocation,
  mayHoldContactCodes,
  roleOf,
  saysDeceased,
} from '../../person/consent/headers.ts'
import { isPlainHeader } from '../../person/labels/classify-label.ts'
import { memoize } from '../../text/memoize.ts'
import { type CodedColumn, ColumnCoder, codedColumns, codedTable, type Table } from '../../text/table.ts'
import { parseJson } from '../json/read-json.ts'
import { distinctHeaders } from './headers.ts'
import { tableFromObjects } from './table-from-objects.ts'

/** A refusal counts only in a column of its own. */
export const namesAColumn = memoize(
  (key: string): boolean =>
    !/@|\d{3}/.test(key) &&
    [isPlainHeader, consentHeaderSense, roleOf, isBareRevocation, saysDeceased, mayHoldContactCodes].some((test) =>
      test(key),
    ),
)

const STARTS_AS_OBJECTS = /^(\[\s*)?\{\s*"/
/** As programs name a group of keys, such as "marketing_prefs". */
const GROUP_KEY = /^[a-z][A-Za-z_]*$/
const CELLS_SAMPLED = 2000

const isNested = (value: unknown): value is object => typeof value === 'object' && value !== null

/** What stands under headers in a nested value, and what is left of it. Either is undefined if there is nothing. */
function split(value: object): [named: unknown, left: unknown] {
  const isList = Array.isArray(value)
  const parts = Object.entries(value).map(([key, inner]): [string, unknown, unknown] => {
    const hasKeys = isNested(inner) && (!Array.isArray(inner) || inner.some(isNested))
    if (hasKeys && (isList || GROUP_KEY.test(key) || namesAColumn(key))) {
      const [named, left] = split(inner)
      return [key, named, left]
    }
    return !isList && namesAColumn(key) ? [key, inner, undefined] : [key, undefined, inner]
  })
  const side = (at: 1 | 2): unknown => {
    const filled = parts.filter((part) => part[at] !== undefined)
    if (filled.length === 0) return undefined
    return isList ? parts.map((part) => part[at] ?? {}) : Object.fromEntries(filled.map((part) => [part[0], part[at]]))
  }
  return [side(1), side(2)]
}

/** Gives the keys in cells that hold JSON columns of their own, such as "prefs.do_not_contact". */
export function withJsonKeys(table: Table): Table {
  const columns = codedColumns(table)
  const opened = columns.map((column, at) => openColumn(table.headers[at], column, table.label))
  if (!opened.some(Boolean)) return table
  const named = opened.flatMap((inner, at): NamedColumn[] => inner ?? [[table.headers[at], columns[at]]])
  const { label, rowNumbers, hidden } = table
  const positionOf = (column: number): number =>
    opened.slice(0, column).reduce((sum, inner) => sum + (inner?.length ?? 1), 0)
  const hiddenColumns = (hidden?.columns ?? []).flatMap((column) =>
    Array.from({ length: opened[column]?.length ?? 1 }, (_, at) => positionOf(column) + at),
  )
  const headers = distinctHeaders(named.map(([header]) => header))
  return codedTable(
    { label, headers, rowNumbers, hidden: hidden && { ...hidden, columns: hiddenColumns } },
    named.map(([, column]) => column),
  )
}

type NamedColumn = [header: string, column: CodedColumn]

function openColumn(header: string, { values, codes }: CodedColumn, label: string): NamedColumn[] | undefined {
  // Whatever such a column holds may be a no.
  if (roleOf(header) === 'optOut') return undefined
  const sample = Array.from({ length: Math.min(values.length, CELLS_SAMPLED) }, (_, code) => values.at(code))
  if (!sample.some((text) => STARTS_AS_OBJECTS.test(text))) return undefined
  const rest: string[] = []
  const objects = values.slice(0).map((text) => {
    const value = STARTS_AS_OBJECTS.test(text) ? parseJson(text) : undefined
    const [named, left] = isNested(value) ? split(value) : []
    rest.push(named === undefined ? text : (JSON.stringify(left) ?? ''))
    return named === undefined ? {} : { [header]: named }
  })
  const { headers, rows } = tableFromObjects(objects, label)
  if (headers.length === 0) return undefined
  const coder = new ColumnCoder()
  coder.widen(headers.length + 1)
  for (const code of codes) coder.push([rest[code], ...rows[code]])
  const named = coder.finish().map((column, at): NamedColumn => [at === 0 ? header : headers[at - 1], column])
  return rest.some(Boolean) ? named : named.slice(1)
}
