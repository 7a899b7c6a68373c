import { NAME_FIELDS } from '../../person/columns/column.ts'
import { isDateLike } from '../../person/date.ts'
import type { PersonRecord } from '../../person/record.ts'
import { isSameMoment, isSubmissionTime } from '../../person/row-date.ts'
import { rowAt } from '../../text/table.ts'
import { unpackCells } from '../workspace/cells.ts'
import { packFacts } from '../workspace/facts.ts'
import type { VersionRow } from '../workspace/identity/resemblance.ts'
import { NEW_ROW, trackAddedRows, trackRows, type Version } from '../workspace/identity/track-rows.ts'
import { idOf } from '../workspace/records.ts'
import { DOCUMENTS, type Source } from '../workspace/sources.ts'
import { type StoredRow, storedRowsOf } from '../workspace/stored-rows.ts'
import type { Workspace } from '../workspace/workspace.ts'
import { refuseIfTooMany } from './capacity.ts'
import { trackEditsByName } from './edits-by-name.ts'
import { type InputTable, normalize } from './input-table.ts'
import { followColumns, GONE } from './same-columns.ts'

const BETWEEN_CELLS = '\x1f'

/** A stored source beside a table that may be its next version. */
export interface VersionComparison {
  source: Source
  before: StoredRow[]
  /** For each row of the table, its position in `before`, or NEW_ROW. */
  origins: Int32Array
  /** How many of the source's records the table still has, and how many of those it has not edited. */
  found: number
  identical: number
}

/** `tables` are all those of the run. */
export function compareVersions(
  workspace: Workspace,
  source: Source,
  inputTable: InputTable,
  tables: readonly InputTable[],
): VersionComparison {
  refuseIfTooMany(source.records, 0, 'compare')
  const byHeader = source.headers.map((header) => inputTable.table.headers.indexOf(header))
  // Of two equal rows, the one that is still there keeps its identity.
  const before = storedRowsOf(workspace, source).sort((one, other) => Number(other.present) - Number(one.present))
  const first = compareIn(workspace, byHeader, source, before, inputTable, tables)
  if (first.identical === source.records || !byHeader.includes(GONE)) return first
  // The rows that were found show which headers are only renamed, and those columns tell the other rows apart.
  const byValues = followColumns(first, inputTable, { byField: false })
  if (byValues.every((now, old) => now === byHeader[old])) return first
  const second = compareIn(workspace, byValues, source, before, inputTable, tables)
  return second.found >= first.found ? second : first
}

/** `positions` has each old column's place in the table, or GONE. */
function compareIn(
  workspace: Workspace,
  positions: readonly number[],
  source: Source,
  before: StoredRow[],
  inputTable: InputTable,
  tables: readonly InputTable[],
): VersionComparison {
  const [oldId, newId] = [source.mapping.idColumn, inputTable.mapping.idColumn]
  const oldColumns = [...positions.keys()].filter((old) => old !== oldId && ![GONE, newId].includes(positions[old]))
  const newColumns = oldColumns.map((old) => positions[old])

  // Without a name among the shared columns, strangers' rows are equal: in a town, a programme, or in nothing at all.
  const names = inputTable.mapping.columns.filter(({ field }) => NAME_FIELDS.includes(field))
  const needsRecord =
    oldColumns.length === 0 || (names.length > 0 && !names.some(({ column }) => newColumns.includes(column)))
  const { records } = normalize(inputTable)
  const old = versionOf(before.length, {
    cellsAt: (at) => unpackCells(before[at].cells),
    recordAt: (at) => before[at].record,
    idColumn: oldId,
    columns: oldColumns,
    needsRecord,
  })
  const now = versionOf(records.length, {
    cellsAt: (at) => rowAt(inputTable.table, at),
    recordAt: (at) => records.at(at),
    idColumn: newId,
    columns: newColumns,
    needsRecord,
  })

  const isAdded = (inputTable.mode ?? source.mode) === 'append'
  const isSameEntry = sameEntryTest(newColumns, inputTable)
  const origins = isAdded ? trackAddedRows(old, now, isSameEntry) : trackRows(old, now)
  const hasIds = oldId !== undefined && newId !== undefined
  if (!isAdded && !hasIds && source.type !== DOCUMENTS)
    trackEditsByName(workspace, { before, old, now, origins, isSameEntry }, tables)
  const comparison = { source, before, origins, found: 0, identical: 0 }
  origins.forEach((origin, at) => {
    if (origin === NEW_ROW || !before[origin].present) return
    comparison.found++
    if (old.at(origin).content === now.at(at).content) comparison.identical++
  })
  return comparison
}

interface VersionReader {
  cellsAt(at: number): readonly string[]
  recordAt(at: number): PersonRecord
  idColumn: number | undefined
  /** Those that make a row's content, and whether its record adds to that. */
  columns: readonly number[]
  needsRecord: boolean
}

const versionOf = (length: number, reader: VersionReader): Version => ({
  length,
  at: (position) => new ComparedRow(reader, position),
})

/** Most rows are found by their cells, so the record is made on first use. */
class ComparedRow implements VersionRow {
  readonly id: string
  readonly content: string
  readonly #reader: VersionReader
  readonly #at: number
  #record: PersonRecord | undefined

  constructor(reader: VersionReader, at: number) {
    this.#reader = reader
    this.#at = at
    const cells = reader.cellsAt(at)
    this.id = idOf(cells, reader.idColumn)
    this.content = reader.columns.map((column) => cells[column]).join(BETWEEN_CELLS)
    if (reader.needsRecord) this.content += BETWEEN_CELLS + packFacts(this.record)
  }

  get record(): PersonRecord {
    this.#record ??= this.#reader.recordAt(this.#at)
    return this.#record
  }
}

/** A day or an amount. */
export const marksEntry = (text: string): boolean => isDateLike(text) || /^\W{0,2}\d[\d.,]+$/.test(text)

/** Under one donor's id, a row with another date or another amount is another gift, or another answer to a form. */
function sameEntryTest(
  columns: readonly number[],
  { mapping, table }: InputTable,
): (old: VersionRow, row: VersionRow) => boolean {
  const isFree = columns.map(
    (column) => isSubmissionTime(table.headers[column]) || !mapping.columns.some((mapped) => mapped.column === column),
  )
  return (old, row) => {
    const now = row.content.split(BETWEEN_CELLS)
    return !old.content
      .split(BETWEEN_CELLS)
      .some(
        (text, at) =>
          isFree[at] && text !== now[at] && marksEntry(text) && !(isDateLike(text) && isSameMoment(text, now[at])),
      )
  }
}
