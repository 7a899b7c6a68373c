import { isPlaceholder } from '../../person/placeholders.ts'
import { applyEdits } from '../../text/edits.ts'
import { memoize } from '../../text/memoize.ts'
import { birthYear, isPooledYear, shiftDate, TIME_AFTER_DATE, yearOf } from '../generalize.ts'
import { knownIdentifierIn } from '../lexicon/finder.ts'
import { NOBODY } from '../lexicon/lexicon.ts'
import { hideInLabel, withYearsOnly } from '../mentions/labels.ts'
import { namesInCell } from '../mentions/other-people.ts'
import { Scene } from '../mentions/scene.ts'
import type { Scrubbed, Scrubber } from '../mentions/scrubber.ts'
import type { ReleasedColumn } from '../plan.ts'
import { isStaffLabel } from './classify-columns.ts'
import { type CoarsenSettings, coarsener, datesOf } from './coarsen.ts'
import { keyOf } from './keys.ts'
import type { ReleaseTable } from './release-table.ts'

const PERSON_COLUMN = 'person'
/** Among the set answers of a trait, such as "White" or "Virginia", somebody has typed their own. */
const WRITE_IN = /[:;@]|\d{3}| - |^other\b.{4}/i

export interface RowSettings extends CoarsenSettings {
  scrubber: Scrubber
  codeOf(key: string): string
}

export interface ReleasedRows {
  headers: string[]
  rows: string[][]
  /** For each header. The column of pseudonyms has none. */
  columns: (ReleasedColumn | undefined)[]
  /** For each row, its position in the input. */
  origins: number[]
  /** By header, the cells that were left blank because they could not be read as a date, an age or a postcode. */
  unreadable: Map<string, number>
}

interface Row {
  person: number
  scene: () => Scene
  edits: Scrubbed[]
}

type CellWriter = (cell: string, row: Row) => string

/** Shows the scrubber every text and name of a table, in rows and columns that are left out too. */
export function learnFromRows({ table, plan, people }: ReleaseTable, scrubber: Scrubber): void {
  for (const [column, { header, kind, action }] of plan.columns.entries()) {
    if (kind === 'other-name') {
      const isStaff = isStaffLabel(header)
      for (const cell of new Set(table.rows.map((cells) => cells[column])))
        for (const name of namesInCell(cell)) scrubber.settings.lexicon.addTerm('PERSON', name)
      for (const [row, cells] of table.rows.entries())
        for (const name of namesInCell(cells[column])) scrubber.settings.otherPeople.add(name, people[row], isStaff)
    } else if (kind === 'text' && action === 'scan')
      for (const cell of new Set(table.rows.map((cells) => cells[column]))) scrubber.learn(cell, header)
  }
}

/** The table as its plan says, with a first column of pseudonyms if its rows have people. */
export function writeRows(table: ReleaseTable, settings: RowSettings): ReleasedRows {
  const { scrubber } = settings
  const { lexicon, pseudonyms } = scrubber.settings
  const unreadable = new Map<string, number>()
  const kept = [...table.plan.columns.entries()].filter(([, { action }]) => action !== 'drop')
  const writers = kept.map(([column]) => cellWriter(table, column, settings, unreadable))
  const hasPeople = table.source !== undefined || table.people.some((person) => person !== NOBODY)

  const rows: string[][] = []
  const origins: number[] = []
  for (const [at, cells] of table.table.rows.entries()) {
    if (table.fates[at] !== 'released') continue
    const person = table.people[at]
    let scene: Scene | undefined
    const row: Row = { person, scene: () => (scene ??= new Scene(lexicon, person)), edits: [] }
    const written = kept.map(([column], position) =>
      cells[column] === '' ? '' : writers[position](cells[column], row),
    )
    if (scene && scrubber.isAboutWithheld(scene)) {
      table.fates[at] = 'withheld'
      continue
    }
    scrubber.count(row.edits)
    if (person !== NOBODY) scrubber.people.add(person)
    if (hasPeople) written.unshift(person === NOBODY ? '' : pseudonyms.person(person))
    rows.push(written)
    origins.push(at)
  }

  const headers = kept.map(([, plan]) => {
    const header = hideInLabel(scrubber, plan.header, mayNameSomeone(plan))
    return plan.action === 'keep' && plan.kind === 'text' ? header : withYearsOnly(scrubber, header)
  })
  const columns = kept.map(([, plan]) => plan)
  if (!hasPeople) return { headers, rows, columns, origins, unreadable }
  const isTaken = headers.some((header) => header.toLowerCase() === PERSON_COLUMN)
  const personHeader = isTaken ? `${PERSON_COLUMN}_pseudonym` : PERSON_COLUMN
  return { headers: [personHeader, ...headers], rows, columns: [undefined, ...columns], origins, unreadable }
}

/** A header that was recognized is no lone name, though someone be called Dob. */
export function mayNameSomeone({ kind }: ReleasedColumn): boolean {
  return kind === 'text'
}

function cellWriter(
  table: ReleaseTable,
  column: number,
  settings: RowSettings,
  unreadable: Map<string, number>,
): CellWriter {
  const { header, kind, action } = table.plan.columns[column]
  const { scrubber, codeOf, thisYear } = settings
  if (action === 'code') return (cell) => (keyOf(cell) === '' ? '' : codeOf(keyOf(cell)))
  if (action === 'scan' && kind.endsWith('name')) {
    const isStaff = isStaffLabel(header)
    return (cell, row) =>
      isPlaceholder(cell)
        ? ''
        : namesInCell(cell)
            .map((name) => writeName(name, row, scrubber, kind === 'name' ? undefined : isStaff))
            .join('; ')
  }
  const scan: CellWriter = (cell, row) => {
    const edits = scrubber.scrub(cell, row.scene(), header)
    for (const edit of edits) row.edits.push(edit)
    return applyEdits(cell, edits)
  }
  if (action === 'scan') return scan
  if (kind === 'trait') {
    const { lexicon } = scrubber.settings
    const isWriteIn = memoize(
      (cell) => WRITE_IN.test(cell) || knownIdentifierIn(lexicon, cell, { loneNames: false }) !== undefined,
    )
    return (cell, row) => (isWriteIn(cell) ? scan(cell, row) : cell)
  }

  const isBlanked = kind === 'postcode' ? settings.postcodeLength === 0 : !Number.isFinite(settings.ageWidth)
  const noted = (cell: string, written: string): string => {
    if (written === '' && !isBlanked && !isPlaceholder(cell)) unreadable.set(header, (unreadable.get(header) ?? 0) + 1)
    return written
  }
  if (action !== 'shift') {
    const coarsen = coarsener(table, column, settings)
    return (cell) => noted(cell, coarsen(cell))
  }
  const dateOf = datesOf(table, column)
  return (cell, { person }) => {
    const date = dateOf(cell)
    if (person === NOBODY || isPooledYear(yearOf(date), thisYear)) return noted(cell, birthYear(date, thisYear))
    const shifted = shiftDate(date, scrubber.settings.pseudonyms.dayOffset(person))
    return noted(cell, shifted === yearOf(date) ? shifted : shifted + (TIME_AFTER_DATE.exec(cell)?.[0] ?? ''))
  }
}

/**
 * The whole text is a name, whatever a detector makes of it. An emergency contact is not the row's own person.
 * `isStaff` is given for the name of someone else.
 */
function writeName(name: string, row: Row, scrubber: Scrubber, isStaff?: boolean): string {
  const { lexicon, otherPeople, pseudonymOfOther } = scrubber.settings
  const edit = { type: 'PERSON', start: 0, end: name.length, person: NOBODY, replacement: '<PERSON>' }
  const key = isStaff === undefined ? undefined : otherPeople.add(name, row.person, isStaff)
  const names = key ? [] : scrubber.scrub(name, new Scene(lexicon), 'full name').filter(({ type }) => type === 'PERSON')
  const isFullName = names.length === 1 && /\s/.test(name.slice(names[0].start, names[0].end))
  const written = key ? { ...edit, replacement: pseudonymOfOther(key) } : isFullName ? names[0] : edit
  row.edits.push(written)
  return written.replacement
}
