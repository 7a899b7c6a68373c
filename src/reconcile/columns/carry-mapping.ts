import { type Column, describeColumns, NAME_FIELDS } from '../../person/columns/column.ts'
import { sampleOfRows } from '../../person/columns/sample.ts'
import { areDates, areFlags, areWords, contactFieldOf, fieldOfValues } from '../../person/columns/value-shapes.ts'
import type { Field, MappedColumn, Mapping } from '../../person/fields.ts'
import { REPEATING_FIELDS } from '../../person/fields.ts'
import { classifyLabel, type LabelMeaning } from '../../person/labels/classify-label.ts'
import { foldWords } from '../../text/fold.ts'
import type { Notice } from '../../text/notice.ts'
import type { Table } from '../../text/table.ts'
import { findHeader } from './find-header.ts'
import { columnGone, columnRenamed } from './notices.ts'

/** A mapping that the user made or approved, with the headers that the file had then. */
export interface EarlierMapping {
  headers: readonly string[]
  mapping: Mapping
  /** By header, from `shapesLeftOut`. */
  shapes?: Record<string, string>
}

const shapeOf = (values: readonly string[]): string | undefined =>
  values.length === 0 || areFlags(values)
    ? undefined
    : (fieldOfValues(values) ?? (areDates(values) ? 'dates' : areWords(values) ? 'words' : undefined))

/**
 * What the values look like in the columns that a mapping leaves out, by which those are known under any header. Most
 * columns hold words or dates, so that counts only for those which the user has `corrected`.
 */
export function shapesLeftOut(table: Table, mapping: Mapping, corrected: readonly string[]): Record<string, string> {
  const shapes = describeColumns(table, sampleOfRows(table))
    .filter(
      ({ position }) => position !== mapping.idColumn && !mapping.columns.some(({ column }) => column === position),
    )
    .map(({ header, values }) => [
      header,
      corrected.includes(header) || fieldOfValues(values) ? shapeOf(values) : undefined,
    ])
  return Object.fromEntries(shapes.filter(([, shape]) => shape))
}

const GONE = -1

/**
 * The user's mapping, for the file as it is now. Each column keeps its use wherever it has moved and whatever it is
 * called, and one that was left out stays out. Only columns that the user never saw are taken from the guess.
 */
export function carryMapping(
  earlier: EarlierMapping,
  table: Table,
  guessed: Mapping,
): { mapping: Mapping; warnings: Notice[] } {
  const places = findColumns(earlier, table, guessed)
  const moved = (column: number | undefined): number | undefined =>
    column === undefined || places[column] === GONE ? undefined : places[column]
  const kept = earlier.mapping.columns
    .map((mapped) => ({ ...mapped, column: places[mapped.column] }))
    .filter(({ column }) => column !== GONE)
  const isNew = (column: number | undefined): boolean => column !== undefined && !places.includes(column)
  const isWanted = ({ column, field }: MappedColumn): boolean =>
    isNew(column) && (REPEATING_FIELDS.includes(field) || !kept.some((other) => other.field === field))

  const { idColumn, consentColumn, optOutColumn, dateOrder = guessed.dateOrder } = earlier.mapping
  const ownOrders = Object.entries(earlier.mapping.dateOrders ?? {})
    .map(([column, order]) => [places[Number(column)], order])
    .filter(([column]) => column !== GONE)
  const single = {
    idColumn: moved(idColumn) ?? (isNew(guessed.idColumn) ? guessed.idColumn : undefined),
    consentColumn: moved(consentColumn),
    optOutColumn: moved(optOutColumn),
    dateOrder,
    dateOrders: ownOrders.length > 0 ? Object.fromEntries(ownOrders) : undefined,
  }
  const mapping: Mapping = {
    columns: [...kept, ...guessed.columns.filter(isWanted)].sort((a, b) => a.column - b.column),
    ...Object.fromEntries(Object.entries(single).filter(([, value]) => value !== undefined)),
  }
  const warnings = earlier.mapping.columns.flatMap(({ column, field }) => {
    const [file, was] = [table.label, earlier.headers[column]]
    if (places[column] === GONE) return columnGone({ file, column: was, field })
    return findHeader(table.headers, was) < 0 ? columnRenamed({ file, column: table.headers[places[column]], was }) : []
  })
  return { mapping, warnings }
}

/** Where each of the earlier columns is now: under its header, under one that means the same, or in its old place. */
function findColumns({ headers, mapping, shapes = {} }: EarlierMapping, table: Table, guessed: Mapping): number[] {
  const places = headers.map((header) => table.headers.indexOf(header))
  if (!places.includes(GONE)) return places
  const columns = describeColumns(table, sampleOfRows(table))
  const unclaimed = (): Column[] => columns.filter(({ position }) => !places.includes(position))
  const claim = (find: (at: number) => Column[]): void => {
    for (const at of places.keys()) {
      const found = places[at] === GONE ? find(at) : []
      if (found.length === 1) places[at] = found[0].position
    }
  }
  const fieldAt = (at: number): Field | undefined => mapping.columns.find(({ column }) => column === at)?.field
  const hasNoNames =
    !guessed.columns.some(({ field }) => NAME_FIELDS.includes(field)) &&
    !mapping.columns.some(({ column, field }) => NAME_FIELDS.includes(field) && places[column] !== GONE)
  const mayBe = (at: number, column: Column): boolean => {
    const [was, field] = [classifyLabel(headers[at]), fieldAt(at)]
    const guess = guessed.columns.find((mapped) => mapped.column === column.position)?.field
    // "Name" in the place of "First name" and "Last name" is neither of them.
    if (field && guess && field === was.holds && guess !== field) return false
    // "Alt", left out, is still that column once "Alt Email" says what it holds.
    if (!field && was.holds === undefined && ` ${foldWords(column.header)} `.includes(` ${foldWords(headers[at])} `))
      return true
    if (!field && Object.hasOwn(shapes, headers[at]) && shapes[headers[at]] === shapeOf(column.values)) return true
    // Where nothing else names the row's person, "Neighbor" is what the organization calls them.
    const namesOwn = field !== undefined && NAME_FIELDS.includes(field) && hasNoNames
    // "Who (parent)" only says more of "Who".
    if (namesOwn && foldWords(column.header).startsWith(`${foldWords(headers[at])} `)) return areWords(column.values)
    return mayBeRenamed(
      was,
      field,
      namesOwn && column.owner === 'other-person' ? { ...column, owner: was.owner } : column,
    )
  }

  claim((at) => unclaimed().filter(({ header }) => findHeader([header], headers[at]) === 0))
  claim((at) =>
    unclaimed().filter(({ words }) => words.length > 0 && words.join() === classifyLabel(headers[at]).words.join()),
  )
  claim((at) => {
    const { holds, owner, role } = classifyLabel(headers[at])
    return unclaimed().filter(
      (column) => holds !== undefined && column.holds === holds && column.owner === owner && column.role === role,
    )
  })
  // Between the same neighbours, or as the only new column that can be it.
  claim((at) =>
    unclaimed().filter((column) => isInOldPlace(at, column.position, places, columns.length) && mayBe(at, column)),
  )
  claim((at) =>
    fieldAt(at) && places.indexOf(GONE) === places.lastIndexOf(GONE)
      ? unclaimed().filter((column) => mayBe(at, column))
      : [],
  )
  return places
}

/** As many columns stand between the nearest two that are known as did before, and it is as far along. */
function isInOldPlace(at: number, position: number, places: readonly number[], width: number): boolean {
  const before = places.findLastIndex((place, other) => other < at && place !== GONE)
  const after = places.findIndex((place, other) => other > at && place !== GONE)
  const [end, endNow] = after < 0 ? [places.length, width] : [after, places[after]]
  return position - (places[before] ?? -1) === at - before && (endNow - position === end - at || after < 0)
}

/** A header that plainly says something else is a new column, and so is one whose values cannot be the field's. */
function mayBeRenamed(was: LabelMeaning, field: Field | undefined, { holds, kind, owner, values }: Column): boolean {
  if ((owner === 'other-person' || owner === 'thing') && owner !== was.owner) return false
  if ((holds ?? kind) !== undefined && holds !== (field ?? was.holds) && kind !== was.kind) return false
  if (field === undefined || values.length === 0) return true
  if (field === 'email' || field === 'phone') return contactFieldOf(values) !== undefined
  if (field === 'dob') return areDates(values)
  return !NAME_FIELDS.includes(field) || (areWords(values) && !areFlags(values))
}
