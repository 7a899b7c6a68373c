import { readBatch } from '../../person/read-batch.ts'
import { RecordBatch } from '../../person/record-batch.ts'
import { ColumnCoder, codedTable } from '../../text/table.ts'
import { unpackCells } from '../workspace/cells.ts'
import { correctCells, loadEdits } from '../workspace/edits.ts'
import { packFacts, unpackFacts } from '../workspace/facts.ts'
import { scanRecords } from '../workspace/records.ts'
import { loadSourceList } from '../workspace/sources.ts'
import { markAllStale } from '../workspace/stale.ts'
import { storedRowsOf } from '../workspace/stored-rows.ts'
import type { RecordKey } from '../workspace/views.ts'
import type { Workspace } from '../workspace/workspace.ts'
import type { RunPlan } from './plan-run.ts'

export interface GatheredRecords {
  /** Every record, in key order, as the matcher takes them. */
  keys: Int32Array
  records: RecordBatch
  /** By key; -1 for a record that is not among them. */
  positions: Int32Array
}

/** All that the workspace will hold. Sources that have not changed come already normalized. */
export function gatherRecords(
  workspace: Workspace,
  { untouched, updates, removal, nextRecord }: RunPlan,
): GatheredRecords {
  const scanStored = <Row extends unknown[]>(columns: string, visit: (row: Row) => void): void => {
    const condition = `person IS NOT NULL AND source IN (${untouched.map(({ id }) => id)})`
    if (untouched.length > 0) scanRecords(workspace, columns, condition, visit)
  }
  const positions = new Int32Array(nextRecord).fill(-1)
  scanStored<[RecordKey]>('key', ([key]) => {
    positions[key] = 0
  })
  for (const { known, added } of updates) {
    for (const { key } of known) positions[key] = 0
    positions.fill(0, added.firstKey, added.firstKey + added.length)
  }
  for (const key of removal.records) positions[key] = -1
  let count = 0
  const keys = new Int32Array(nextRecord)
  for (let key = 0; key < nextRecord; key++) {
    if (positions[key] < 0) continue
    positions[key] = count
    keys[count++] = key
  }

  const [largest] = updates.toSorted((a, b) => b.added.length - a.added.length)
  const gathered = { keys: keys.subarray(0, count), positions }
  if (largest?.added.length === count) return { ...gathered, records: largest.added.records }
  const records = new RecordBatch(count, largest?.added.records)
  scanStored<[RecordKey, number, string]>('key, source, facts', ([key, source, facts]) => {
    if (positions[key] >= 0) records.set(positions[key], unpackFacts(facts, source))
  })
  for (const { known, added } of updates) {
    for (const { key, record } of known) if (positions[key] >= 0) records.set(positions[key], record)
    if (added.length > 0) records.copy(positions[added.firstKey], added.records)
  }
  return { ...gathered, records }
}

/** Normalizes every stored record afresh from its cells. After an update, the normalizers may have changed too. */
export function rereadRecords(workspace: Workspace): void {
  workspace.change(() => {
    const edits = loadEdits(workspace)
    for (const source of loadSourceList(workspace)) {
      const { label, headers, mapping, dateOrder } = source
      const stored = storedRowsOf(workspace, source)
      const rows = new ColumnCoder()
      rows.widen(headers.length)
      for (const { key, cells } of stored) rows.push(correctCells(edits.get(key) ?? [], headers, unpackCells(cells)))
      const table = codedTable({ label, headers, rowNumbers: stored.map(({ row }) => row) }, rows.finish())
      const { records } = readBatch(table, { ...mapping, dateOrder })
      for (const [at, { key, facts, record }] of stored.entries()) {
        const now = packFacts({ ...records.at(at), doubtful: record.doubtful })
        if (now !== facts) workspace.db.run('UPDATE records SET facts = ? WHERE key = ?', now, key)
      }
    }
    markAllStale(workspace)
  })
}
