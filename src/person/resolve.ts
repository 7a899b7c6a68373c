import { foldWords } from '../text/fold.ts'
import { memoize } from '../text/memoize.ts'
import { type BadContact, badContactReader, withoutBad } from './bad-marks.ts'
import { bestBy, byFrequency, chooseValue, neatness, type Offer } from './choose-value.ts'
import { DATE_PARTS, takeChosenValue } from './chosen-values.ts'
import { alignCells, type ColumnPlan } from './column-plan.ts'
import { countryLabel } from './columns/country-labels.ts'
import { composeDate, isPossibleDate } from './date.ts'
import { ADDRESS_FIELDS, birthDateOrder, type Field } from './fields.ts'
import { NAME_PARTS } from './fill-gaps.ts'
import { labelWords } from './labels/label-words.ts'
import { isKnownGivenName } from './names/given-names.ts'
import { isPaymentOut } from './payments-out.ts'
import { isPlaceholder } from './placeholders.ts'
import type { Address } from './record.ts'
import { type RowDater, rowDater } from './row-date.ts'
import { splitWrittenName } from './written-parts.ts'

export { type ColumnPlan, planColumns } from './column-plan.ts'

/** One of a person's rows. */
export interface SourceRow {
  /** Position among the plan's sources. */
  source: number
  cells: readonly string[]
  record: string
}

export interface LostValue {
  column: string
  value: string
  record: string
}

export interface ResolvedPerson {
  /** One for each header of the plan, as the user wrote it. */
  cells: string[]
  lost: LostValue[]
  /** The headers under which the rows have different amounts, and the cell is empty. */
  differingAmounts?: string[]
}

/** A member's cells under the plan's headers. */
interface AlignedRow extends Omit<Offer, 'text'> {
  cells: string[]
  record: string
  /** Among the members. */
  position: number
  filled: number
  isPaymentOut: boolean
}

/** The address of the member at a position, as it was normalized for matching. */
export type AddressAt = (position: number) => Address

const NAME_FIELDS: readonly Field[] = [...NAME_PARTS, 'full_name']

/** Sorts after every date. */
const LATEST = '9'

/** Columns that are taken whole from one row, so that parts of two names, addresses or dates are never mixed. */
type Whole = 'name' | 'address' | 'date'

/** Where a plan has what choosing looks at. A column that it lacks is -1. */
interface Layout {
  nameParts: number[]
  fullName: number
  dateParts: number[]
  addressParts: number[]
  /** By column. */
  wholes: (Whole | undefined)[]
  isCountry: boolean[]
  isId: boolean[]
  /** By source. */
  daters: RowDater[]
  badContactsIn: ((cells: readonly string[]) => BadContact[])[]
}

const layouts = new WeakMap<ColumnPlan, Layout>()

function layoutOf(plan: ColumnPlan): Layout {
  const known = layouts.get(plan)
  if (known) return known
  const { fields, sources, targets } = plan
  const columnsOf = (wanted: readonly Field[]): number[] => wanted.map((field) => fields.indexOf(field))
  const wholeOf = (field: Field): Whole | undefined => {
    if (ADDRESS_FIELDS.includes(field)) return 'address'
    return DATE_PARTS.includes(field) ? 'date' : NAME_FIELDS.includes(field) ? 'name' : undefined
  }
  const layout = {
    nameParts: columnsOf(NAME_PARTS),
    fullName: fields.indexOf('full_name'),
    dateParts: columnsOf(DATE_PARTS),
    addressParts: columnsOf(ADDRESS_FIELDS).filter((column) => column >= 0),
    wholes: fields.map((field) => field && wholeOf(field)),
    isCountry: plan.headers.map((header, at) => !fields[at] && countryLabel(header) === 'certain'),
    isId: fields.map((_, at) => sources.some(({ mapping }, source) => targets[source][mapping.idColumn ?? -1] === at)),
    daters: sources.map(rowDater),
    badContactsIn: sources.map(badContactReader),
  }
  layouts.set(plan, layout)
  return layout
}

/** Newest first, then the fullest. The order depends on the rows' content alone. */
function alignRows(plan: ColumnPlan, { daters }: Layout, members: readonly SourceRow[]): AlignedRow[] {
  const rows = members.map((member, position): AlignedRow => {
    const source = plan.sources[member.source]
    const cells = alignCells(plan, member)
    let filled = 0
    for (let at = 0; at < cells.length; at++) if (cells[at] !== '') filled++
    return {
      cells,
      record: member.record,
      position,
      updated: daters[member.source].dateOf(member.cells),
      dateOrder: birthDateOrder(source.mapping),
      filled,
      isPaymentOut: isPaymentOut(source, member.cells),
    }
  })
  // Old gifts are many, and nothing shows that they are newer than a list without dates.
  const listed = rows.filter(({ position }) => !daters[members[position].source].isTransaction)
  if (listed.length < rows.length && listed.every(({ updated }) => updated === ''))
    for (const row of listed) row.updated = LATEST
  return rows.sort(newestFirst)
}

function newestFirst(left: AlignedRow, right: AlignedRow): number {
  if (left.updated !== right.updated) return left.updated < right.updated ? 1 : -1
  if (left.filled !== right.filled) return right.filled - left.filled
  const at = left.cells.findIndex((cell, column) => cell !== right.cells[column])
  return (at < 0 ? left.record < right.record : left.cells[at] < right.cells[at]) ? 1 : -1
}

const cellAt = ({ cells }: AlignedRow, column: number): string => (column < 0 ? '' : cells[column])
const isReal = (part: string): boolean => part !== '' && !isPlaceholder(part)
const spaced = (left: string, right: string): string => (left && right ? `${left} ${right}` : left || right)

/** A row's name as written. */
interface RowName {
  row: AlignedRow
  given: string
  family: string
  whole: string
  isComplete: boolean
}

function nameOf({ nameParts, fullName }: Layout, row: AlignedRow): RowName {
  const given = cellAt(row, nameParts[0])
  const family = cellAt(row, nameParts[2])
  const inOneCell = family === '' ? cellAt(row, fullName) : ''
  const whole = inOneCell || nameParts.reduce((text, column) => spaced(text, cellAt(row, column)), '')
  const isComplete = (isReal(family) && isReal(given)) || (inOneCell !== '' && /\S[\s,]+\S/.test(inOneCell))
  return { row, given, family, whole, isComplete }
}

/** Leaves out rows with given and family name the other way round, which could yield "Zhou Zhou". */
function withNamesInOneOrder(written: RowName[]): RowName[] {
  const names = written.map((name) => ({ name, given: foldWords(name.given), family: foldWords(name.family) }))
  const mayBeCrossed = names.length > 8 || names.some(({ given }) => given && names.some((one) => one.family === given))
  if (!mayBeCrossed) return written
  const anchor = bestBy(
    names,
    ({ given, family }) => given !== '' && family !== '',
    byFrequency(names, ({ family }) => family),
    ({ given, family }) => Number(isKnownGivenName(given)) - Number(isKnownGivenName(family)),
  )
  const isCrossed = (given: string, family: string): boolean =>
    (given !== '' && given === anchor.family && given !== anchor.given) ||
    (family !== '' && family === anchor.given && family !== anchor.family)
  return names.filter(({ given, family }) => !isCrossed(given, family)).map(({ name }) => name)
}

const offerOf = ({ row }: RowName, text: string): Offer => ({ text, updated: row.updated, dateOrder: undefined })

/** The names whose `part` is the best, however it is spelled. */
function withBest(field: Field, names: RowName[], part: (name: RowName) => string): RowName[] {
  const offers = names.map((name) => offerOf(name, part(name)))
  if (offers.every(({ text }) => text === offers[0].text)) return names
  const best = foldWords(chooseValue(field, offers))
  return names.filter((_, at) => foldWords(offers[at].text) === best)
}

/** Of the rows with the current surname, one with the best first name gives it all. */
function rowOfBestName(layout: Layout, rows: AlignedRow[]): AlignedRow {
  const all = withNamesInOneOrder(rows.map((row) => nameOf(layout, row)))
  let names = all.some(({ isComplete }) => isComplete) ? all.filter(({ isComplete }) => isComplete) : all
  if (names.every(({ whole }) => whole === names[0].whole)) return names[0].row
  const isGivenOnly = names.every(({ whole, given }) => whole === given)
  if (!isGivenOnly) {
    names = withBest('last_name', names, ({ family, whole }) => family || splitWrittenName(whole).last)
    names = withBest('first_name', names, ({ given, whole }) => given || splitWrittenName(whole).first)
  }
  const offers = names.map((name) => offerOf(name, name.whole))
  const best = chooseValue(isGivenOnly ? 'first_name' : 'full_name', offers)
  return names[offers.findIndex(({ text }) => text === best)].row
}

function rowOfBestAddress({ addressParts }: Layout, rows: AlignedRow[], addressAt: AddressAt): AlignedRow {
  const homes = rows.map((row) => {
    const { number, street, unit, building } = addressAt(row.position)
    const filled = addressParts.map((column) => row.cells[column]).filter(isReal)
    return { row, filled, place: street && `${number} ${street}`, unit: unit || building }
  })
  const hasPlace = ({ place }: { place: string }): boolean => place !== ''
  const newest = bestBy(
    homes,
    hasPlace,
    ({ filled }) => filled.length > 0,
    ({ row }) => row.updated,
  )
  return bestBy(
    homes.filter((home) => home.row.updated === newest.row.updated || home.place === newest.place),
    hasPlace,
    byFrequency(homes, ({ place }) => place),
    ({ unit }) => unit !== '' && (newest.unit === '' || newest.row.updated === '' || unit === newest.unit),
    ({ filled }) => filled.length,
    ({ filled }) => neatness(filled.join(' ')),
    ({ filled }) => filled.reduce((sum, part) => sum + part.length, 0),
  ).row
}

function rowOfBestDateParts({ dateParts }: Layout, rows: AlignedRow[]): AlignedRow {
  const dates = rows.map((row) => {
    const [year, month, day] = dateParts.map((column) => cellAt(row, column))
    return { row, date: composeDate(year, month, day), filled: [year, month, day].filter(Boolean).length }
  })
  return bestBy(
    dates,
    ({ date, filled }) => filled > 0 && isPossibleDate(date),
    ({ filled }) => filled,
    byFrequency(dates, ({ date }) => date),
  ).row
}

function chooseCells(plan: ColumnPlan, layout: Layout, rows: AlignedRow[], addressAt: AddressAt): string[] {
  let name: AlignedRow | undefined
  let address: AlignedRow | undefined
  let date: AlignedRow | undefined
  const cells = rows[0].cells.slice()
  for (let column = 0; column < cells.length; column++) {
    // Most of a person's cells agree, and those need no reading.
    if (agree(rows, column) && !(rows[0].isPaymentOut && plan.fields[column] === 'email')) continue
    const whole = layout.wholes[column]
    if (whole === 'name') {
      name ??= rowOfBestName(layout, rows)
      cells[column] = name.cells[column]
    } else if (whole === 'address') {
      address ??= rowOfBestAddress(layout, rows, addressAt)
      cells[column] = address.cells[column]
      if (plan.fields[column] === 'region') cells[column] ||= regionOfSameTown(plan, rows, address, column)
    } else if (whole === 'date') {
      date ??= rowOfBestDateParts(layout, rows)
      cells[column] = date.cells[column]
    } else if (layout.isCountry[column]) {
      address ??= rowOfBestAddress(layout, rows, addressAt)
      const home = address
      const there = rows.filter((row) => !isOtherTown(plan, row, home))
      cells[column] = home.cells[column] || chooseCell(undefined, there, column)
    } else cells[column] = chooseCell(plan.fields[column], rows, column)
  }
  return cells
}

/** One town and postcode lie in one state, so taking it from another row mixes no two addresses. */
function regionOfSameTown({ fields }: ColumnPlan, rows: AlignedRow[], address: AlignedRow, region: number): string {
  const townOf = (row: AlignedRow): string[] =>
    (['city', 'postcode'] as const).map((field) => foldWords(cellAt(row, fields.indexOf(field))))
  const town = townOf(address)
  if (town.includes('')) return ''
  return rows.find((row) => isReal(row.cells[region]) && townOf(row).join() === town.join())?.cells[region] ?? ''
}

function isOtherTown({ fields }: ColumnPlan, one: AlignedRow, other: AlignedRow): boolean {
  const compared = (['city', 'postcode'] as const)
    .map((field) => [one, other].map((row) => foldWords(cellAt(row, fields.indexOf(field)))))
    .filter((pair) => !pair.includes(''))
  return compared.length > 0 && compared.every(([left, right]) => left !== right)
}

function agree(rows: readonly AlignedRow[], column: number): boolean {
  for (let at = 1; at < rows.length; at++) if (rows[at].cells[column] !== rows[0].cells[column]) return false
  return true
}

function chooseCell(field: Field | undefined, rows: AlignedRow[], column: number): string {
  const offers: Offer[] = []
  for (const { cells, updated, dateOrder, isPaymentOut } of rows) {
    if (cells[column] !== '' && !(field === 'email' && isPaymentOut))
      offers.push({ text: cells[column], updated, dateOrder })
  }
  if (offers.length === 0) return ''
  if (field !== undefined && field !== 'updated') return chooseValue(field, offers)
  // Other columns follow one order of rows, so that a gift's amount stays with its date.
  return (offers.find(({ text }) => /\d/.test(text) || !isPlaceholder(text)) ?? offers[0]).text
}

/** The rows without their bad emails and phones. A mark goes too if it would stand beside a good one. */
function withoutBadContacts(
  { fields, targets }: ColumnPlan,
  rows: AlignedRow[],
  marked: readonly (BadContact & { source: number })[],
): AlignedRow[] {
  if (marked.length === 0) return rows
  const bad = new Set(marked.map(({ value }) => value))
  const sound = rows.map((row) => ({ ...row, cells: row.cells.map((cell, at) => withoutBad(fields[at], cell, bad)) }))
  for (const { value, source, mark } of marked) {
    const [field, column] = [value.includes('@') ? 'email' : 'phone', targets[source][mark]]
    const isReplaced = (at: number): boolean =>
      fields[at] === field &&
      rows.some((row, position) => row.cells[at] !== sound[position].cells[at]) &&
      sound.some(({ cells }) => cells[at] !== '')
    if (!fields[column] && fields.some((_, at) => isReplaced(at))) for (const { cells } of sound) cells[column] = ''
  }
  return sound
}

const AMOUNT_HEADER =
  /\b(amount|amt|gross|net|fees?|total|sum|gifts?|giving|donations?|donated|pledged?s?|payments?|paid|price|cost|charges?|contributions?|revenue|refund\w*|hours|quantity|qty|monto|importe|montant|betrag|valor|importo|bedrag)\b/
const NOT_AN_AMOUNT = /\b(id|no|number|code|ref|reference|date|year|lat\w*|lon\w*|lng|score|rating|version)\b/
const NUMBER = /^[-(+]?\s*([A-Z]{0,3}\s?\p{Sc}|[A-Z]{3})?\s*-?\d[\d.,'\s]*(\p{Sc}|[A-Z]{3})?\)?$/u
const MONEY = /\p{Sc}|\d[.,]\d\d\)?$/u

const wordsOfHeader = memoize((header) => `${foldWords(header)} ${labelWords(header).join(' ')}`)

/** Whether these differing values are sums of money or the like. One of them would pass for the person's total. */
function areDifferingAmounts(header: string, values: readonly string[]): boolean {
  const numbers = values.filter((value) => NUMBER.test(value))
  const sizeOf = (number: string): string =>
    number.replace(/[.,]0{1,2}(?!\d)/, '').replace(/[^\d(-]/g, '') +
    (/[.,]\d?[1-9](?!\d)|[.,][1-9]0(?!\d)/.test(number) ? '.' : '')
  if (new Set(numbers.map(sizeOf)).size < 2) return false
  const words = wordsOfHeader(header)
  if (/\b(amount|amt|total)\b/.test(words)) return true
  return !NOT_AN_AMOUNT.test(words) && (AMOUNT_HEADER.test(words) || numbers.some((number) => MONEY.test(number)))
}

/**
 * One row for a person from all of their rows, in whatever order, and the values that were not taken. `chosen` holds
 * a reviewer's cells, the latest last; they always win. `all` adds the rows that may give no values, whose marks still count.
 */
export function resolvePerson(
  plan: ColumnPlan,
  members: readonly SourceRow[],
  addressAt: AddressAt,
  chosen: readonly { member: number; column: number }[] = [],
  all: readonly SourceRow[] = members,
): ResolvedPerson {
  const layout = layoutOf(plan)
  const marked: (BadContact & { source: number })[] = []
  for (const { source, cells } of all)
    for (const bad of layout.badContactsIn[source](cells)) marked.push({ ...bad, source })
  const isAsWritten = members.length === 1 && chosen.length + marked.length === 0
  if (isAsWritten && !isPaymentOut(plan.sources[members[0].source], members[0].cells))
    return { cells: alignCells(plan, members[0]), lost: [] }
  const rows = alignRows(plan, layout, members)
  const cells = chooseCells(plan, layout, withoutBadContacts(plan, rows, marked), addressAt)
  for (const { member, column } of chosen) takeChosenValue(plan, cells, alignCells(plan, members[member]), column)
  const lost: LostValue[] = []
  const differingAmounts: string[] = []
  for (let at = 0; at < cells.length; at++) {
    if (agree(rows, at) && rows[0].cells[at] === cells[at]) continue
    const column = plan.headers[at]
    const mayBeAmounts =
      !plan.fields[at] &&
      !layout.isId[at] &&
      !chosen.some((choice) => choice.column === at) &&
      rows.some((row) => row.cells[at] !== '' && row.cells[at] !== cells[at])
    if (
      mayBeAmounts &&
      areDifferingAmounts(
        column,
        rows.map((row) => row.cells[at]),
      )
    ) {
      cells[at] = ''
      differingAmounts.push(column)
    }
    for (const { cells: own, record } of rows) {
      if (own[at] !== '' && own[at] !== cells[at]) lost.push({ column, value: own[at], record })
    }
  }
  return differingAmounts.length > 0 ? { cells, lost, differingAmounts } : { cells, lost }
}
