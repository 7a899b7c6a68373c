import { normalizeRow } from '../run/input-table.ts'
import type { Removal } from '../run/plan-run.ts'
import { unpackCells } from '../workspace/cells.ts'
import { IN_LIST } from '../workspace/database.ts'
import { unpackFacts } from '../workspace/facts.ts'
import { idOf } from '../workspace/records.ts'
import { loadSourceList, type Source } from '../workspace/sources.ts'
import type { RecordKey } from '../workspace/views.ts'
import type { Workspace } from '../workspace/workspace.ts'
import { type MarkedRow, marksOf, marksToForget } from './marks.ts'

/** Sources that have not been read since the cutoff, and records that left their file before it. */
export function olderThan(workspace: Workspace, cutoff: Date): Removal {
  const time = cutoff.toISOString()
  const sources = loadSourceList(workspace).filter(({ readAt }) => readAt <= time)
  const records = workspace.db.column<RecordKey>(
    `SELECT key FROM records WHERE person IS NULL AND left_at <= ? AND NOT source ${IN_LIST}`,
    time,
    JSON.stringify(sources.map(({ id }) => id)),
  )
  return { sources, records }
}

/** All that is stored of one person, and the marks by which to keep their rows out from now on. */
export function everythingOf(workspace: Workspace, person: number): Removal & { marks: string[] } {
  const sources = loadSourceList(workspace)
  const own = loadRows(workspace, sources, person)
  const marks = new Set(own.flatMap((row) => marksOf(workspace, row)))

  // A record that has left its file has no person any more. In doubt it goes too.
  const nameOf = ({ record }: MarkedRow): string => `${record.given} ${record.family}`
  const names = new Set(own.map(nameOf))
  const departed = loadRows(workspace, sources, null).filter(
    (row) => names.has(nameOf(row)) || marksOf(workspace, row).some((mark) => marks.has(mark)),
  )
  // A file that holds this person alone may be named after them.
  const isTheirs = ({ id, records }: Source): boolean =>
    records > 0 && keysOf(own.filter((row) => row.record.source === id)).length === records
  const isShared = (email: string): boolean =>
    workspace.db.count('SELECT count(*) FROM records WHERE person <> ? AND instr(facts, ?)', person, email) > 0
  const keepingOut = new Set(own.flatMap((row) => marksToForget(workspace, row, row.stem, isShared)))
  return { sources: sources.filter(isTheirs), records: keysOf([...own, ...departed]), marks: [...keepingOut] }
}

const keysOf = (rows: readonly { key: RecordKey }[]): RecordKey[] => [...new Set(rows.map(({ key }) => key))]

function loadRows(
  { db }: Workspace,
  sources: readonly Source[],
  person: number | null,
): (MarkedRow & { key: RecordKey; stem: string })[] {
  const rows = db.rows<[RecordKey, number, string, string]>(
    'SELECT key, source, cells, facts FROM records WHERE person IS ?',
    person,
  )
  return rows.flatMap(([key, sourceId, stored, facts]) => {
    const source = sources.find(({ id }) => id === sourceId) as Source
    const cells = unpackCells(stored)
    const id = idOf(cells, source.mapping.idColumn)
    // As the file has it, and as a reviewer may have corrected it.
    return [normalizeRow(source, cells), unpackFacts(facts, sourceId)].map((record) => ({
      key,
      id,
      cells,
      record,
      stem: source.stem,
    }))
  })
}
