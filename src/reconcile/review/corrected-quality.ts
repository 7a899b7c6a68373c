import { readBatch } from '../../person/read-batch.ts'
import { type ColumnQuality, isLoss, lossIn } from '../../person/read-people.ts'
import { isNotice } from '../../text/notice.ts'
import { unpackCells } from '../workspace/cells.ts'
import { IN_LIST } from '../workspace/database.ts'
import { correctCells, loadEdits } from '../workspace/edits.ts'
import { loadSourceList, type Source } from '../workspace/sources.ts'
import type { RecordKey } from '../workspace/views.ts'
import type { Workspace } from '../workspace/workspace.ts'

/** A source stores the counts of its file. These follow the corrections in force, for which only those rows are read. */
export function sourcesAsCorrected(workspace: Workspace): Source[] {
  const edits = loadEdits(workspace)
  const edited = workspace.db.rows<[RecordKey, number, string]>(
    `SELECT key, source, cells FROM records WHERE key ${IN_LIST} AND +person > 0`,
    JSON.stringify([...edits.keys()]),
  )
  return loadSourceList(workspace).map((source) => {
    const own = edited.filter(([, id]) => id === source.id)
    if (own.length === 0) return source
    const asRead = own.map(([, , cells]) => unpackCells(cells))
    const corrected = own.map(([key], at) => correctCells(edits.get(key) ?? [], source.headers, asRead[at]))
    const [before, after] = [qualityOf(source, asRead), qualityOf(source, corrected)]
    const quality = source.quality.map((stored) => {
      const isSame = ({ field, column }: ColumnQuality): boolean => field === stored.field && column === stored.column
      const now = (count: 'present' | 'understood' | 'placeholders'): number =>
        (stored[count] ?? 0) + (after.find(isSame)?.[count] ?? 0) - (before.find(isSame)?.[count] ?? 0)
      return {
        ...stored,
        column: stored.column ?? stored.field,
        present: now('present'),
        understood: now('understood'),
        placeholders: now('placeholders'),
      }
    })
    const others = source.warnings.filter((warning) => !isNotice(warning) || !isLoss(warning))
    return { ...source, quality, warnings: [...others, ...quality.flatMap((counts) => lossIn(source.label, counts))] }
  })
}

function qualityOf({ label, headers, mapping, dateOrder }: Source, rows: string[][]): ColumnQuality[] {
  const table = { label, headers, rows, rowNumbers: rows.map((_, at) => at + 1) }
  return readBatch(table, { ...mapping, dateOrder }).quality
}
