import { KithwiseError } from '../../../error.ts'
import { isPossibleDate } from '../../../person/date.ts'
import { readSex } from '../../../person/sex.ts'
import { foldText } from '../../../text/fold.ts'
import { memoize } from '../../../text/memoize.ts'
import { findHeader, requireHeader } from '../../columns/find-header.ts'
import { type DayRange, settleOrder } from '../../consent/consent-dates.ts'
import { withExportName } from '../../consent/for-export.ts'
import { unpackCells } from '../../workspace/cells.ts'
import type { Member, People, Person } from '../../workspace/people.ts'
import { scanRecords } from '../../workspace/records.ts'
import type { Source } from '../../workspace/sources.ts'
import type { Workspace } from '../../workspace/workspace.ts'
import { findEventDate, type Period, placeInPeriod, plainWordsOf, readEventDays } from '../period.ts'
import { type AgeRange, ageBandOf, agesByBirth, readAgeRange, yearsBetween } from './ages.ts'
import { DATE_UNITS, type DateUnit, type Dimension } from './dimensions.ts'
import { listedValues } from './listed-values.ts'
import { noSourceToCount } from './notices.ts'

export const UNCLEAR_DATE = '(unclear date)'

const SEX_LABELS = { '': '', f: 'Female', m: 'Male', x: 'Non-binary' }
const SERVICE_DATES = [
  /\b(visit|service|served|attend\w*|session|activity|event|shift|intake|entry|enrol\w*|gift|donation|order)\b/,
  /^(date|fecha|datum|data|timestamp)$/,
  /^(?!.*created)/,
  /./,
]

export interface CountScope {
  /** By position: the sources whose records count. */
  chosen: readonly boolean[]
  period: Period
  /** The headers of the dates that the period is about. Else each source's likeliest. */
  dates: readonly string[]
  /** The day on which ages are taken. */
  on: string
  /** The first age of each band but the youngest, rising. */
  ageBands: readonly number[]
}

export interface DatePlace {
  file: string
  row: number
  column: string
}

export interface ValueReader {
  /** For each of the person's records that counts, its value in each dimension. A cell that lists several gives a row for each. */
  valuesOf(person: Person): string[][]
  /** How many of the person's records would count. */
  rowsInScope(person: Person): number
  /** The chosen sources that lack a column, so that their records do not count. */
  leftOut: string[]
  /** With a period, the date that it was held against in each source. */
  dates: { source: string; column: string }[]
  /** The rows met so far whose date is missing, cannot be read, or can be read two ways. */
  unclear: DatePlace[]
  /** The sources whose column of ages has stood in for a birth date so far. */
  statedAges: Set<string>
}

/** A pass-through column, such as a programme, is read from each record. A field, such as the city, is the person's kept value. */
export function valueReader(
  workspace: Workspace,
  people: People,
  dimensions: readonly Dimension[],
  scope: CountScope,
): ValueReader {
  const { sources, plan } = people
  const { chosen, period } = scope
  const hasPeriod = Boolean(period.from ?? period.until)
  for (const header of scope.dates)
    requireHeader(
      sources.flatMap(({ headers }) => headers),
      header,
      'The workspace',
    )
  const dateCells = sources.map((source, at) => (hasPeriod ? dateCellOf(source, at, dimensions, scope.dates) : -1))
  const counts = sources.map(
    (_, at) =>
      chosen[at] &&
      (!hasPeriod || dateCells[at] >= 0) &&
      dimensions.every((by) => by.of !== 'record' || by.cells[at] >= 0),
  )
  if (!counts.includes(true)) {
    const columns = dimensions.filter(({ of }) => of === 'record').map(({ title }) => title)
    throw new KithwiseError('usage', noSourceToCount({ columns, hasPeriod }))
  }

  const names = sources.map((source) => withExportName(source).name)
  const dayReaders = new Map<string, DayReader>()
  const daysIn = (source: number, cell: number, text: string): DayRange | undefined => {
    const key = `${source} ${cell}`
    if (!dayReaders.has(key)) dayReaders.set(key, dayReader(workspace, sources[source], cell))
    return (dayReaders.get(key) as DayReader)(text).days
  }
  const unclear: DatePlace[] = []
  const noteUnclear = ({ source, row }: Member, cell: number): void =>
    void unclear.push({ file: sources[source].label, row, column: sources[source].headers[cell] })
  const sexLabel = memoize((text) => SEX_LABELS[readSex(text).value] || text)

  const ageCells = sources.map(ageCellOf)
  const rowDates = sources.map(({ headers }, at) =>
    dateCells[at] >= 0 ? dateCells[at] : findEventDate(headers, SERVICE_DATES),
  )
  const statedAges = new Set<string>()
  /** By the birth date, or else by the age that was written down nearest to the day, plus the whole years since. */
  const agesOf = (person: Person): AgeRange | undefined => {
    const birthDate = birthDateOf(people, person)
    if (birthDate !== '') return agesByBirth(birthDate, scope.on)
    const [nearest] = person.members
      .flatMap(({ source, cells }) => {
        const ages = ageCells[source] < 0 ? undefined : readAgeRange(cells[ageCells[source]])
        const day = ages && rowDates[source] >= 0 && daysIn(source, rowDates[source], cells[rowDates[source]])?.latest
        return ages ? [{ source, ages, since: day ? yearsBetween(day, scope.on) : 0 }] : []
      })
      .sort((a, b) => Math.abs(a.since) - Math.abs(b.since) || b.ages[0] - a.ages[0])
    if (!nearest) return undefined
    statedAges.add(names[nearest.source])
    const years = Math.trunc(nearest.since)
    return [nearest.ages[0] + years, nearest.ages[1] + years]
  }

  const lists = dimensions.map((by) =>
    listedValues(
      by.title,
      by.of === 'record' && !by.unit
        ? sources.flatMap((source, at) => (by.cells[at] < 0 ? [] : distinctCells(workspace, source, by.cells[at])))
        : [],
    ),
  )

  const daysOf = ({ source, cells }: Member): DayRange | undefined =>
    dateCells[source] < 0 ? undefined : daysIn(source, dateCells[source], cells[dateCells[source]])
  const valuesOf = (person: Person): string[][] => {
    const members = person.members.filter(({ source }) => chosen[source])
    const counted = members.filter((member) => {
      const place = counts[member.source] && placeInPeriod(daysOf(member), period)
      if (place === 'unclear') noteUnclear(member, dateCells[member.source])
      return place === 'inside'
    })
    if (counted.length === 0) return []

    // A birth date or a city holds whichever file gave it.
    const kept = dimensions.some(({ of }) => of === 'person') ? people.resolve(person).cells : []
    const columns = dimensions.map((by): string[] => {
      const forAll = (value: string): string[] => counted.map(() => value)
      if (by.of === 'age') return forAll(ageBandOf(agesOf(person), scope.ageBands))
      if (by.of === 'new')
        return forAll(
          members.some((member) => (daysOf(member)?.latest ?? '9') < (period.from ?? '')) ? 'returning' : 'new',
        )
      if (by.of === 'person') {
        if (by.unit) return forAll(/^\d{4}/.exec(birthDateOf(people, person))?.[0] ?? (kept[by.column] && UNCLEAR_DATE))
        return forAll(plan.fields[by.column] === 'sex' ? sexLabel(kept[by.column]) : kept[by.column])
      }
      if (by.of !== 'record') return counted.map(({ source }) => names[source])
      return counted.map((member) => {
        const cell = by.cells[member.source]
        const text = member.cells[cell]
        const label = by.unit && text !== '' ? labelOfDays(daysIn(member.source, cell, text), by.unit) : text
        if (by.unit && label === UNCLEAR_DATE) noteUnclear(member, cell)
        return label
      })
    })
    return counted.flatMap((_, record) =>
      columns.reduce<string[][]>(
        (rows, values, at) =>
          (lists[at].get(values[record]) ?? [values[record]]).flatMap((value) => rows.map((row) => [...row, value])),
        [[]],
      ),
    )
  }

  return {
    valuesOf,
    rowsInScope: ({ members }) =>
      members.filter((member) => counts[member.source] && placeInPeriod(daysOf(member), period) === 'inside').length,
    unclear,
    statedAges,
    leftOut: names.filter((_, at) => chosen[at] && !counts[at]),
    dates: sources.flatMap(({ headers }, at) =>
      hasPeriod && counts[at] ? [{ source: names[at], column: headers[dateCells[at]] }] : [],
    ),
  }
}

/** Gives each of someone's records the combination of all their values in one dimension, such as "Housing + Pantry". */
export function combiner(dimension: number): (records: readonly string[][]) => string[][] {
  const spellings = new Map<string, string>()
  return (records) => {
    const keys = records.map((values) => foldText(values[dimension]))
    for (const [at, key] of keys.entries()) if (!spellings.has(key)) spellings.set(key, records[at][dimension])
    const label = [...new Set(keys)]
      .filter(Boolean)
      .sort()
      .map((key) => spellings.get(key))
      .join(' + ')
    return records.map((values) => values.with(dimension, label))
  }
}

/** The matcher has no use for a column of bands, so it may be known only by its header. */
function ageCellOf({ mapping, headers }: Source): number {
  const isOwnAge = (header: string): boolean =>
    /^((client|participant|guest|your|current) )?(age|edad)( (group|range|band|bracket))?$/.test(plainWordsOf(header))
  return mapping.columns.find(({ field }) => field === 'age')?.column ?? headers.findIndex(isOwnAge)
}

function dateCellOf(
  { headers }: Source,
  source: number,
  dimensions: readonly Dimension[],
  named: readonly string[],
): number {
  const found =
    named.length > 0
      ? named.map((header) => findHeader(headers, header))
      : [
          ...dimensions.map((by) => (by.of === 'record' && by.unit ? by.cells[source] : -1)),
          findEventDate(headers, SERVICE_DATES),
        ]
  return found.find((cell) => cell >= 0) ?? -1
}

type DayReader = (text: string) => { days: DayRange | undefined }

function dayReader(workspace: Workspace, source: Source, cell: number): DayReader {
  const order =
    source.mapping.dateOrders?.[cell] ??
    settleOrder(distinctCells(workspace, source, cell)) ??
    source.mapping.dateOrder ??
    source.dateOrder
  return memoize((text) => ({ days: readEventDays(text, order) }))
}

function distinctCells(workspace: Workspace, source: Source, cell: number): string[] {
  const found = new Set<string>()
  scanRecords<[string]>(workspace, 'cells', `source = ${source.id}`, ([cells]) => found.add(unpackCells(cells)[cell]))
  return [...found]
}

/** A date that may lie in two periods is put in neither. */
function labelOfDays(days: DayRange | undefined, unit: DateUnit): string {
  const label = days && DATE_UNITS[unit](days.earliest)
  return label && label === DATE_UNITS[unit](days.latest) ? label : UNCLEAR_DATE
}

/** The one that most records give, and a whole one before a partial one. */
function birthDateOf(people: People, { members }: Person): string {
  const merit = new Map<string, number>()
  for (const member of members) {
    const { birthDate } = people.recordOf(member)
    if (/^\d{4}/.test(birthDate) && isPossibleDate(birthDate))
      merit.set(birthDate, (merit.get(birthDate) ?? (birthDate.includes('?') ? 0 : members.length)) + 1)
  }
  return [...merit].sort((a, b) => b[1] - a[1] || a[0].localeCompare(b[0]))[0]?.[0] ?? ''
}
