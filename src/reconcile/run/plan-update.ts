import { isDateLike } from '../../person/date.ts'
import type { PersonRecord } from '../../person/record.ts'
import { isSameMoment, isSubmissionTime } from '../../person/row-date.ts'
import { rowAt } from '../../text/table.ts'
import { forgottenTest, type MarkedRow, marksOf, partialMarksOf } from '../retention/marks.ts'
import { packCells, unpackCells } from '../workspace/cells.ts'
import { correctCells, type EditsByRecord } from '../workspace/edits.ts'
import { packFacts } from '../workspace/facts.ts'
import { type FormerRecord, loadFormerRecords } from '../workspace/identity/former-records.ts'
import { NEW_ROW } from '../workspace/identity/track-rows.ts'
import { KEPT_ROW, type Source } from '../workspace/sources.ts'
import type { StoredRow } from '../workspace/stored-rows.ts'
import type { RecordKey } from '../workspace/views.ts'
import type { Workspace } from '../workspace/workspace.ts'
import type { VersionComparison } from './compare-versions.ts'
import { followConsent, restoreLimits, withKeptColumns, withKeptLimits } from './follow-columns.ts'
import { type InputTable, normalize, normalizeRow } from './input-table.ts'
import { idReader, KnownRow, NewRows, nameRows, type PlannedRow, type RowContents, rowDigest } from './planned-rows.ts'
import { followColumns, GONE } from './same-columns.ts'

export interface SourceUpdate {
  source: Source
  /** The source as it was. */
  previous: Source | undefined
  inputTable: InputTable
  /** For each column of `previous`, its position now, or GONE. */
  positions: number[]
  /** The rows whose records the workspace has, or once had. */
  known: PlannedRow[]
  added: NewRows
  departed: StoredRow[]
  /** The row numbers of people who have been forgotten. */
  keptOut: number[]
  repeatedIds: number
}

export interface PlanningContext {
  workspace: Workspace
  edits: EditsByRecord
  formerRecords: FormerRecordFinder
  /** No source loses a record, whatever its mode. */
  removesNothing: boolean
  /** Returns the first of them. */
  takeKeys(count: number): RecordKey
}

const keyOf = (mark: string, isCouple?: boolean): string => (isCouple ? `couple|${mark}` : mark)

/** Hands each former record to one row only. */
export class FormerRecordFinder {
  readonly #workspace: Workspace
  readonly #byKey: Map<RecordKey, FormerRecord>
  readonly #byMark = new Map<string, FormerRecord[]>()

  constructor(workspace: Workspace) {
    this.#workspace = workspace
    this.#byKey = new Map(loadFormerRecords(workspace).map((former) => [former.key, former]))
    for (const former of [...this.#byKey.values()].reverse()) {
      for (const mark of former.marks.map((own) => keyOf(own, former.isCouple)))
        this.#byMark.get(mark)?.push(former) ?? this.#byMark.set(mark, [former])
    }
  }

  get isEmpty(): boolean {
    return this.#byMark.size === 0
  }

  withKey(key: RecordKey): FormerRecord | undefined {
    return this.#byKey.get(key)
  }

  take(row: MarkedRow, source: number): FormerRecord | undefined {
    if (this.isEmpty) return undefined
    const isCouple = row.record.kind === 'couple'
    for (const mark of marksOf(this.#workspace, row)) {
      const waiting = this.#byMark.get(keyOf(mark, isCouple)) ?? []
      for (let former = waiting.pop(); former; former = waiting.pop()) if (this.#byKey.delete(former.key)) return former
    }
    for (const mark of partialMarksOf(this.#workspace, row.record, 'sought')) {
      const own = (this.#byMark.get(keyOf(mark, isCouple)) ?? []).filter((former) => former.source === source)
      if (own.length === 1 && this.#byKey.delete(own[0].key)) return own[0]
    }
    return undefined
  }
}

/** Works out what a table changes in its source. Nothing is stored yet. */
export function planUpdate(
  context: PlanningContext,
  given: Source,
  inputTable: InputTable,
  comparison: VersionComparison | undefined,
): SourceUpdate {
  const previous = comparison?.source
  const positions = comparison ? followColumns(comparison, inputTable) : []
  const followed = previous && followConsent(previous, positions, inputTable)
  let source = followed ? { ...given, consent: followed, consentByHand: true } : given
  if (previous) source = withKeptLimits(source, previous, positions)

  // `source` may yet gain columns, for the sake of its kept rows.
  const placed = planRows(context, source, inputTable, comparison, positions, () => source.headers.length)
  const inFile = placed.filter((row) => typeof row !== 'number')
  const staying = new Set(comparison && inFile.map(({ earlier }) => earlier?.key))
  const absent = (comparison?.before ?? []).filter((old) => old.present && !staying.has(old.key))
  const keeps = context.removesNothing || source.mode === 'append'
  if (previous && keeps) source = withKeptColumns(source, previous, positions, absent)
  // The new table alone does not show what its kept rows and renamed columns hold.
  if (previous?.consent?.hasLimitedYes && source.consent && (keeps || followed))
    source = { ...source, consent: { ...source.consent, hasLimitedYes: true } }
  const kept = keeps ? keptRows(absent, source, positions) : []
  if (previous) restoreLimits(source, previous, inputTable, inFile)

  const known = kept.concat(inFile)
  const naming = nameRows(context.workspace, inputTable, kept, placed)
  const fresh = placed.filter((row) => typeof row === 'number')
  const added = new NewRows(inputTable, fresh, naming, context.takeKeys(fresh.length), source.headers.length)
  return {
    source: { ...source, records: known.length + added.length, kept: kept.length },
    previous,
    inputTable,
    positions,
    known,
    added,
    departed: keeps ? [] : absent,
    keptOut: rowsWithout(inputTable, placed),
    repeatedIds: naming.repeatedIds,
  }
}

function rowsWithout({ table: { rowNumbers } }: InputTable, placed: readonly (PlannedRow | number)[]): number[] {
  if (placed.length === rowNumbers.length) return []
  const taken = new Set(placed.map((row) => (typeof row === 'number' ? row : row.at)))
  return rowNumbers.filter((_, at) => !taken.has(at))
}

/** Rows that their file no longer has, under the source's new headers. */
function keptRows(absent: readonly StoredRow[], { headers }: Source, positions: readonly number[]): PlannedRow[] {
  const origins = headers.map((_, column) => positions.indexOf(column))
  const contents: RowContents = {
    cellsOf({ earlier }) {
      const cells = unpackCells((earlier as StoredRow).cells)
      return origins.map((old) => cells[old] ?? '')
    },
    recordOf: ({ earlier }) => (earlier as StoredRow).record,
  }
  return absent.map((earlier) => {
    const { key, sourceId, copy } = earlier
    const identity = { key, at: NEW_ROW, row: KEPT_ROW, isEdited: false, sourceId, copy, hasSameFacts: true, earlier }
    return new KnownRow(identity, contents)
  })
}

/** The known, then the new. */
export function* allRows({ known, added }: SourceUpdate): Generator<PlannedRow> {
  yield* known
  yield* added
}

/**
 * A row of another day is another gift or another answer to a form, and no edit of the old one. Under an id, only the
 * time of submission shows that.
 */
export function isAnotherEntry({ previous, positions }: SourceUpdate, row: PlannedRow): boolean {
  if (!row.isEdited || !row.earlier?.present) return false
  const { earlier, cells } = row
  const isOfPerson = (at: number): boolean =>
    previous?.mapping.columns.some(({ column, field }) => column === at && field !== 'updated') ?? false
  return unpackCells(earlier.cells).some(
    (text, at) =>
      positions[at] !== GONE &&
      text !== cells[positions[at]] &&
      (earlier.id === '' || isSubmissionTime(previous?.headers[at] ?? '')) &&
      !isOfPerson(at) &&
      !previous?.consent?.optOut.includes(at) &&
      !previous?.consent?.status.includes(at) &&
      /\D/.test(text) &&
      isDateLike(text) &&
      !isSameMoment(text, cells[positions[at]]),
  )
}

/** In the file's order. A row that is new to the workspace is only its position. */
function planRows(
  { workspace, edits, formerRecords }: PlanningContext,
  source: Source,
  inputTable: InputTable,
  comparison: VersionComparison | undefined,
  positions: readonly number[],
  width: () => number,
): (PlannedRow | number)[] {
  const { table } = inputTable
  const { headers, rowNumbers } = table
  const { records } = normalize(inputTable)
  records.sources.fill(source.id)
  const idAt = idReader(inputTable)
  const isForgotten = forgottenTest(workspace, source.stem)
  const origins = headers.map((_, column) => positions.indexOf(column))
  const isEdit = (stored: string, cells: readonly string[]): boolean => {
    if (stored === packCells(cells) && origins.every((old, column) => old === column)) return false
    const old = unpackCells(stored)
    return cells.some((cell, column) => origins[column] !== GONE && cell !== old[origins[column]])
  }
  if (!comparison && !isForgotten && formerRecords.isEmpty) return rowNumbers.map((_, at) => at)
  const corrected = new Map<number, PersonRecord>()
  const contents: RowContents = {
    cellsOf: ({ at }) => rowAt(table, at).concat(new Array(width() - headers.length).fill('')),
    recordOf: ({ at }) => corrected.get(at) ?? records.at(at),
  }
  const rows: (PlannedRow | number)[] = []
  for (let at = 0; at < records.length; at++) {
    const [id, cells, asRead] = [idAt(at), rowAt(table, at), records.at(at)]
    const earlier =
      comparison && comparison.origins[at] !== NEW_ROW ? comparison.before[comparison.origins[at]] : undefined
    if (!earlier && isForgotten?.({ id, cells, record: asRead })) continue
    const former = earlier
      ? formerRecords.withKey(earlier.key)
      : formerRecords.take({ id, cells, record: asRead }, source.id)
    const key = earlier?.key ?? former?.key
    if (key === undefined) {
      rows.push(at)
      continue
    }

    const corrections = earlier && edits.get(earlier.key)
    const record = corrections ? normalizeRow(source, correctCells(corrections, headers, cells)) : asRead
    record.source = source.id
    record.doubtful = asRead.doubtful
    if (corrections) corrected.set(at, record)
    const keepsName = earlier?.id === id
    const identity = {
      key,
      at,
      row: rowNumbers[at],
      isEdited: earlier !== undefined && isEdit(earlier.cells, cells),
      sourceId: keepsName ? earlier.sourceId : id || (former?.sourceId ?? rowDigest(workspace, cells)),
      copy: keepsName ? earlier.copy : 0,
      hasSameFacts: earlier?.facts === packFacts(record),
      earlier,
      former,
    }
    rows.push(new KnownRow(identity, contents))
  }
  return rows
}
