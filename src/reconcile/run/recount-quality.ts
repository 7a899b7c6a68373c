import { readBatch } from '../../person/read-batch.ts'
import { unpackCells } from '../workspace/cells.ts'
import type { Source } from '../workspace/sources.ts'
import type { Workspace } from '../workspace/workspace.ts'

/** For a source whose records are not just its file's rows: it keeps earlier ones, or someone was forgotten. */
export function withQualityOfStoredRows({ db }: Workspace, source: Source): Source {
  const { id, label, headers, mapping, dateOrder } = source
  const rows = db
    .column<string>('SELECT cells FROM records WHERE source = ? AND person IS NOT NULL', id)
    .map(unpackCells)
  const table = { label, headers, rows, rowNumbers: rows.map((_, at) => at + 1) }
  return { ...source, quality: readBatch(table, { ...mapping, dateOrder }).quality }
}
