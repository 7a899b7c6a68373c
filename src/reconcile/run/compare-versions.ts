import { NAME_FIELDS } from '../../person/columns/column.ts'
import { isDateLike } from '../../person/date.ts'
import { unpackCells } from '../workspace/cells.ts'
import { packFacts, unpackFacts } from '../workspace/facts.ts'
import type { VersionRow } from '../workspace/identity/resemblance.ts'
import { NEW_ROW, trackAddedRows, trackRows } from '../workspace/identity/track-rows.ts'
import { scanRecords } from '../workspace/records.ts'
import type { Source } from '../workspace/sources.ts'
import type { RecordKey } from '../workspace/views.ts'
import type { Workspace } from '../workspace/workspace.ts'
import { refuseIfTooMany } from './capacity.ts'
import { type InputTable, normalize } from './input-table.ts'
import { followColumns, GONE } from './same-columns.ts'

const BETWEEN_CELLS = '\x1f'

export interface StoredRow extends VersionRow {
  key: RecordKey
  /** False for one that had left the file, and was kept for a reviewer's work on it. */
  present: boolean
  person: number
  home: number
  sourceId: string
  copy: number
  row: number
  /** As stored. */
  cells: string
  facts: string
}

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

export function storedRowsOf(
  workspace: Workspace,
  source: Source,
  which: 'all' | 'departed' = 'all',
  columns: readonly number[] = [],
): StoredRow[] {
  const rows: StoredRow[] = []
  scanRecords<[RecordKey, number | null, number, string, number, number, string, string]>(
    workspace,
    'key, person, home, source_id, copy, row, cells, facts',
    `source = ${source.id}${which === 'departed' ? ' AND person IS NULL' : ''}`,
    ([key, person, home, sourceId, copy, row, cells, facts]) => {
      const values = unpackCells(cells)
      const [id, content] = [idOf(values, source.mapping.idColumn), contentOf(values, columns)]
      const record = unpackFacts(facts, source.id)
      rows.push({
        key,
        present: person !== null,
        person: person ?? 0,
        home,
        sourceId,
        copy,
        row,
        cells,
        facts,
        id,
        content,
        record,
      })
    },
  )
  return rows
}

export function compareVersions(workspace: Workspace, source: Source, inputTable: InputTable): VersionComparison {
  refuseIfTooMany(source.records, 0, 'compare')
  const byHeader = source.headers.map((header) => inputTable.table.headers.indexOf(header))
  const first = compareIn(byHeader, workspace, source, inputTable)
  if (first.identical === source.records || !byHeader.includes(GONE)) return first
  // The rows that were found show which headers are only renamed, and those columns tell the other rows apart.
  const byValues = followColumns(first, inputTable, { byField: false })
  if (byValues.every((now, old) => now === byHeader[old])) return first
  const second = compareIn(byValues, workspace, source, inputTable)
  return second.found >= first.found ? second : first
}

/** `positions` has each old column's place in the table, or GONE. */
function compareIn(
  positions: readonly number[],
  workspace: Workspace,
  source: Source,
  inputTable: InputTable,
): VersionComparison {
  const { rows } = inputTable.table
  const [oldId, newId] = [source.mapping.idColumn, inputTable.mapping.idColumn]
  const oldColumns = [...positions.keys()].filter((old) => old !== oldId && ![GONE, newId].includes(positions[old]))
  const newColumns = oldColumns.map((old) => positions[old])

  const before = storedRowsOf(workspace, source, 'all', oldColumns)
  // Of two equal rows, the one that is still there keeps its identity.
  before.sort((one, other) => Number(other.present) - Number(one.present))
  const { records } = normalize(inputTable)
  const now = rows.map((cells, at) => ({
    id: idOf(cells, newId),
    content: contentOf(cells, newColumns),
    record: records.at(at),
  }))
  // Without a name among the shared columns, strangers' rows are equal: in a town, a programme, or in nothing at all.
  const names = inputTable.mapping.columns.filter(({ field }) => NAME_FIELDS.includes(field))
  if (oldColumns.length === 0 || (names.length > 0 && !names.some(({ column }) => newColumns.includes(column))))
    for (const row of [...before, ...now]) row.content += BETWEEN_CELLS + packFacts(row.record)

  const isAdded = (inputTable.mode ?? source.mode) === 'append'
  const origins = isAdded ? trackAddedRows(before, now, sameEntryTest(newColumns, inputTable)) : trackRows(before, now)
  const comparison = { source, before, origins, found: 0, identical: 0 }
  origins.forEach((origin, at) => {
    if (origin === NEW_ROW || !before[origin].present) return
    comparison.found++
    if (before[origin].content === now[at].content) comparison.identical++
  })
  return comparison
}

/** A day or an amount. */
export const marksEntry = (text: string): boolean => isDateLike(text) || /^\W{0,2}\d[\d.,]+$/.test(text)

/** Under one donor's id, a row with another date or another amount is another gift. */
function sameEntryTest(
  columns: readonly number[],
  { mapping }: InputTable,
): (old: VersionRow, row: VersionRow) => boolean {
  const isFree = columns.map((column) => !mapping.columns.some((mapped) => mapped.column === column))
  return (old, row) => {
    const now = row.content.split(BETWEEN_CELLS)
    return !old.content.split(BETWEEN_CELLS).some((text, at) => isFree[at] && text !== now[at] && marksEntry(text))
  }
}

export function idOf(cells: readonly string[], idColumn: number | undefined): string {
  return idColumn === undefined ? '' : asId(cells[idColumn])
}

/** The driver would cut text at a NUL. */
export function asId(cell: string): string {
  const id = cell.trim()
  return id.includes('\0') ? id.replaceAll('\0', '\uFFFD') : id
}

function contentOf(cells: readonly string[], columns: readonly number[]): string {
  return columns.map((column) => cells[column]).join(BETWEEN_CELLS)
}
