import { holdsZips } from '../../person/addresses/locality.ts'
import { yearsOfAge } from '../../person/age.ts'
import { readDateColumn } from '../../person/date-column.ts'
import { memoize } from '../../text/memoize.ts'
import { tally } from '../../text/tally.ts'
import { ageBand, birthBand, birthYear, postcodePrefix } from '../generalize.ts'
import type { ReleaseTable } from './release-table.ts'

/** How far a release goes beyond its plan to meet k. */
export interface Coarseness {
  /** The least width of an age band in years: 0 for the plan's own, Infinity for no age at all. */
  ageWidth: number
  /** The most characters of a postcode. */
  postcodeLength: number
}

export interface CoarsenSettings extends Coarseness {
  thisYear: number
  safeHarbor: boolean
}

export const AS_PLANNED: Coarseness = { ageWidth: 0, postcodeLength: Number.POSITIVE_INFINITY }
const USUAL_BAND = 10
const USUAL_PREFIX = 3

export type CellMap = (cell: string) => string

/** Reads a column's dates together, so that those which settle the order of day and month speak for the rest. */
export function datesOf({ table, mapping }: ReleaseTable, column: number): CellMap {
  const { dates } = readDateColumn(
    tally(table.rows.map((row) => row[column])),
    mapping.dateOrders?.[column] ?? mapping.dateOrder,
  )
  return (cell) => dates.get(cell) ?? ''
}

/** For the actions whose result depends on the cell alone: keep, year, band and prefix. */
export function coarsener(table: ReleaseTable, column: number, settings: CoarsenSettings): CellMap {
  const { kind, action } = table.plan.columns[column]
  const { thisYear, safeHarbor, ageWidth, postcodeLength } = settings
  if (action === 'prefix' || (kind === 'postcode' && Number.isFinite(postcodeLength))) {
    const cells = table.table.rows.map((row) => row[column]).filter(Boolean)
    const amongZips = holdsZips((test) => cells.filter(test).length / cells.length)
    return memoize((cell) => postcodePrefix(cell, Math.min(USUAL_PREFIX, postcodeLength), safeHarbor, amongZips))
  }

  const isAge = kind === 'age' || kind === 'birth-date'
  const width = isAge ? Math.max(ageWidth, action === 'band' ? USUAL_BAND : 0) : 0
  if (action === 'keep' && width === 0) return (cell) => cell
  if (!Number.isFinite(width)) return () => ''
  if (kind === 'age') return memoize((cell) => ageBand(yearsOfAge(cell), Math.max(1, width)))
  const dateOf = datesOf(table, column)
  return memoize((cell) => (width > 0 ? birthBand(dateOf(cell), thisYear, width) : birthYear(dateOf(cell), thisYear)))
}
