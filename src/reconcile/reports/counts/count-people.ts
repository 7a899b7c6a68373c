import { existsSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { KithwiseError } from '../../../error.ts'
import { csvChunks } from '../../../formats/csv/write-csv.ts'
import { writeAtomically } from '../../../platform/disk/atomic-write.ts'
import type { Notice } from '../../../text/notice.ts'
import { localDay } from '../../consent/consent-dates.ts'
import { ConsentGate } from '../../consent/gate.ts'
import { sourcesNamed } from '../../export/choose-sources.ts'
import { currentHouseholds, type HouseholdIds } from '../../households/households.ts'
import { kindOfPerson } from '../../households/residents.ts'
import { publishJournal, recordEvent } from '../../workspace/journal.ts'
import { withLock } from '../../workspace/lock.ts'
import { lastRun, policyIn } from '../../workspace/meta.ts'
import { People } from '../../workspace/people.ts'
import type { Workspace } from '../../workspace/workspace.ts'
import { paidOutTest, unnamedTest } from '../nobody.ts'
import { type Period, readDays, readPeriod } from '../period.ts'
import { UNKNOWN_AGE } from './ages.ts'
import { type Counted, type CountRow, CountTable } from './count-table.ts'
import { countsPage, PAGE_MARK } from './counts-page.ts'
import { COUNTS_WORDS } from './counts-words.ts'
import { countableHeaders, type Dimension, dimensionOf } from './dimensions.ts'
import * as notices from './notices.ts'
import { notePublished, type PublishedCells, refuseRevealing } from './published.ts'
import { LARGEST_SMALL_COUNT } from './suppress.ts'
import { type CountScope, combiner, type DatePlace, UNCLEAR_DATE, valueReader } from './values.ts'

export interface CountsRequest extends Period {
  /** Up to two headers or built-in names, as `dimensionOf` reads them, and perhaps "household". */
  by?: readonly string[]
  /** Only the records of these sources. */
  sources?: readonly string[]
  /** The headers of the dates that the period is about. */
  dates?: readonly string[]
  /** The day on which ages are taken. Else the period's last, else today. */
  on?: string
  ageBands?: readonly number[]
  /** Hide small counts even where the pack does not ask for it. */
  suppress?: boolean
  /** Count those who said no to sharing as well. */
  includeRefused?: boolean
  /** The table will not be sent, so later ones need not be safe beside it. */
  draft?: boolean
  /** Also write the table here: as a page if the name ends in .html, else as CSV. */
  output?: string
}

export interface Counts extends Period {
  by: string[]
  /** What each row's `people` counts. */
  unit: 'people' | 'households'
  suppressed: boolean
  includeRefused: boolean
  agesOn?: string
  /** With a period, the date that it was held against in each source. */
  dates: { source: string; column: string }[]
  rows: CountRow[]
  /** For the user, not for the funder. They hold no count that the table hides. */
  warnings: Notice[]
}

const USUAL_AGE_BANDS = [18, 25, 45, 65]

/** A column in which this many values, and most of them, belong to one person each is not one of categories. */
const LONE_VALUES = 5
const LONGEST_LABEL = 100
const ROWS_NAMED = 5

/** The labels of small counts are counted together, under this one. */
const RARE_LABELS = '(other)'

/** Unduplicated counts: each person once, however many records they have. */
export async function countPeople(workspace: Workspace, request: CountsRequest = {}): Promise<Counts> {
  const { output, draft = false } = request
  lastRun(workspace)
  if (output !== undefined) await refuseReplacing(output)
  const wanted = workspace.db.read(() => {
    const people = new People(workspace)
    return (request.by ?? []).map((name) => dimensionOf(people, name))
  })
  const dimensions = wanted.filter(({ of }) => of !== 'household')
  const households = wanted.length > dimensions.length ? currentHouseholds(workspace) : undefined
  const { counts, cells } = workspace.db.read(() => tabulate(workspace, dimensions, households, request))

  workspace.db.write(() => {
    if (cells) refuseRevealing(workspace, cells)
    if (cells && !draft) notePublished(workspace, cells)
    const { unit, suppressed, includeRefused, from, until } = counts
    const [columns, sources] = [counts.by, request.sources].map((names) => names?.map((name) => workspace.digest(name)))
    recordEvent(workspace, { kind: 'counts', columns, unit, sources, from, until, suppressed, includeRefused, draft })
  })
  await withLock(workspace.folder, 'files', async () => publishJournal(workspace))
  if (output !== undefined)
    await writeAtomically(output, /\.html?$/i.test(output) ? countsPage(counts, 'en', draft) : countsCsv(counts, draft))
  return counts
}

/** For tables that were never sent, or that no reader of the next one has. Returns how many there were. */
export async function forgetPublished(workspace: Workspace): Promise<number> {
  const tables = workspace.db.write(() => {
    const tables = workspace.db.count('SELECT count(*) FROM published_counts')
    workspace.db.exec('DELETE FROM published_counts')
    recordEvent(workspace, { kind: 'counts-forgotten', tables })
    return tables
  })
  await withLock(workspace.folder, 'files', async () => publishJournal(workspace))
  return tables
}

async function refuseReplacing(path: string): Promise<void> {
  if (!existsSync(path)) return
  const text = /\.(csv|html?)$/i.test(path) ? (await readFile(path, 'utf8').catch(() => '')).slice(0, 2000) : ''
  if (/^(.*,)?(people|households)\n(.*,)?(\d+|\*)\n/.test(text) || text.includes(PAGE_MARK)) return
  throw new KithwiseError('usage', notices.notCounts({ path }))
}

function settleScope({ sources }: ConsentGate, dimensions: readonly Dimension[], request: CountsRequest): CountScope {
  const { ageBands = USUAL_AGE_BANDS, dates = [] } = request
  const period = readPeriod(request)
  const columnOf = ({ title }: Dimension): string => title.replace(/ \((year|quarter|month|overlap)\)$/, '')
  if (dimensions.length > 2) throw new KithwiseError('usage', notices.tooManyColumns({}))
  if (new Set(dimensions.map(columnOf)).size < dimensions.length)
    throw new KithwiseError('usage', notices.sameColumnTwice({}))
  if (!period.from && dimensions.some(({ of }) => of === 'new'))
    throw new KithwiseError('usage', notices.newNeedsStart({}))
  if (ageBands.length === 0 || ageBands.some((age, at) => !Number.isInteger(age) || age <= (ageBands[at - 1] ?? 0)))
    throw new KithwiseError('usage', notices.badAgeBands({}))
  const named = sourcesNamed(sources, request.sources ?? [])
  const on = request.on ? readDays(request.on).latest : (period.until ?? localDay(new Date()))
  return { chosen: sources.map((_, at) => named.length === 0 || named.includes(at)), period, dates, on, ageBands }
}

function tabulate(
  workspace: Workspace,
  dimensions: readonly Dimension[],
  households: HouseholdIds | undefined,
  request: CountsRequest,
): { counts: Counts; cells?: PublishedCells } {
  const { includeRefused = false } = request
  const { requireConsent, hidesWithheld, suppressSmallCounts } = policyIn(workspace)
  const suppressed = suppressSmallCounts || request.suppress === true
  const gate = new ConsentGate(workspace)
  const scope = settleScope(gate, dimensions, request)
  const { valuesOf, rowsInScope, leftOut, dates, unclear, statedAges } = valueReader(
    workspace,
    gate.people,
    dimensions,
    scope,
  )

  const units = new Map<number, Counted & { isCleared: boolean }>()
  let hasRefusals = false
  const identifiesNobody = unnamedTest(gate.sources)
  const isPaidOut = paidOutTest(gate.sources)
  const uncounted = { unnamedRows: 0, hasPayees: false, hasOrganizations: false }
  for (const person of gate.judged({ adds: scope.chosen, fills: scope.chosen })) {
    const isUnnamed = identifiesNobody(person)
    if (person.withheld === 'no person' && !isUnnamed) continue
    const isPayee = person.members.every(isPaidOut)
    if (isUnnamed || isPayee || kindOfPerson(person) === 'organization') {
      const rows = rowsInScope(person)
      if (isPayee) uncounted.hasPayees ||= rows > 0
      else if (isUnnamed) uncounted.unnamedRows += rows
      else uncounted.hasOrganizations ||= rows > 0
      continue
    }
    const records = valuesOf(gate.shown(person))
    // A count shows nobody's values, so it needs no consent. Only a no keeps someone out.
    const isRefused = person.withheld === 'revoked' && !includeRefused
    hasRefusals ||= isRefused && records.length > 0
    if (isRefused || records.length === 0) continue
    const id = households?.[person.id] ?? person.id
    const { records: others = [], isCleared = true } = units.get(id) ?? {}
    units.set(id, { id, records: others.concat(records), isCleared: isCleared && !person.withheld })
  }

  const titles = dimensions.map(({ title }) => title)
  const everyone = [...units.values()]
  if (suppressed || requireConsent) refuseRevealingLabels(dimensions, CountTable.of(titles, everyone))
  for (const [at, { isOverlap }] of dimensions.entries()) {
    const combine = combiner(at)
    if (isOverlap) for (const counted of everyone) counted.records = combine(counted.records)
  }
  const labelled = suppressed || hidesWithheld ? poolRareLabels(dimensions, everyone, suppressed) : everyone
  const { rows, shown, small } = CountTable.of(titles, labelled).publish(suppressed)

  const warnings = [
    workspace.db.count('SELECT count(*) FROM queue') > 0 && notices.mayCountTwice({}),
    hasRefusals && notices.refusersLeftOut({}),
    uncounted.unnamedRows > 0 && notices.unnamedRowsLeftOut({ count: uncounted.unnamedRows }),
    uncounted.hasPayees && notices.payeesNotCounted({}),
    uncounted.hasOrganizations && notices.organizationsNotCounted({}),
    leftOut.length > 0 && notices.sourcesNotCounted({ sources: leftOut }),
    statedAges.size > 0 && notices.agesAsStated({ sources: [...statedAges] }),
    ...unclearDateRemarks(unclear, dates.length > 0),
  ].filter((warning) => warning !== false)
  const unit = households ? 'households' : 'people'
  const agesOn = dimensions.some(({ of }) => of === 'age') ? scope.on : undefined
  return {
    counts: { by: titles, unit, suppressed, includeRefused, ...scope.period, agesOn, dates, rows, warnings },
    cells: suppressed ? { unit, shown, small } : undefined,
  }
}

/** Hiding a count does not hide its label, so a label that few share is not printed, unless one of them has consented. */
function poolRareLabels(
  dimensions: readonly Dimension[],
  everyone: readonly (Counted & { isCleared: boolean })[],
  suppressed: boolean,
): Counted[] {
  const titles = dimensions.map(({ title }) => title)
  const whole = CountTable.of(titles, everyone)
  const ofCleared = CountTable.of(titles, suppressed ? [] : everyone.filter(({ isCleared }) => isCleared))
  const isRare = (value: string, at: number): boolean =>
    !['', UNCLEAR_DATE, UNKNOWN_AGE].includes(value) &&
    dimensions[at].of !== 'new' &&
    whole.sizeOf(at, value) <= LARGEST_SMALL_COUNT &&
    ofCleared.sizeOf(at, value) === 0
  return everyone.map(({ id, records }) => ({
    id,
    records: records.map((values) => values.map((value, at) => (isRare(value, at) ? RARE_LABELS : value))),
  }))
}

/** A column of notes or of dates of entry has no categories to count by. */
function refuseRevealingLabels(dimensions: readonly Dimension[], table: CountTable): void {
  for (const [at, labels] of table.labels().entries()) {
    const { of, unit, title } = dimensions[at]
    const lone = labels.filter((label) => table.sizeOf(at, label) === 1).length
    const isText = labels.some((label) => label.length > LONGEST_LABEL)
    if (unit || (of !== 'record' && of !== 'person') || !(isText || (lone >= LONE_VALUES && lone > labels.length / 2)))
      continue
    throw new KithwiseError('policy', notices.revealingLabels({ column: title }))
  }
}

function unclearDateRemarks(places: readonly DatePlace[], hasPeriod: boolean): Notice[] {
  const firsts = new Map(places.map((place) => [`${place.file}\0${place.column}`, place]))
  return [...firsts.values()].map(({ file, column }) => {
    const own = places.filter((place) => place.file === file && place.column === column)
    const rows = [...new Set(own.map(({ row }) => row))].sort((a, b) => a - b).map(String)
    return notices.unclearDates({
      file,
      column,
      rows: rows.slice(0, ROWS_NAMED),
      more: rows.length - ROWS_NAMED,
      hasPeriod,
    })
  })
}

export function countableColumns(workspace: Workspace): string[] {
  return countableHeaders(new People(workspace))
}

/** The header and the rows, in words. */
export function countsGrid({ by, unit, rows }: Counts): (string | number)[][] {
  const label = (value: string | null): string => (value === null ? '(total)' : value || '(blank)')
  return [[...by, unit], ...rows.map(({ values, people }) => [...values.map(label), people ?? '*'])]
}

export function countsCsv(counts: Counts, isDraft = false): string {
  const [headers, ...rows] = countsGrid(counts)
  if (isDraft) rows.push(headers.map((_, at) => (at === 0 ? COUNTS_WORDS.en.draft : '')))
  return [...csvChunks(headers.map(String), rows)].join('')
}
