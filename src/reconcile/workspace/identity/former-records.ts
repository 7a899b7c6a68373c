import { IN_LIST } from '../database.ts'
import type { RecordKey } from '../views.ts'
import type { Workspace } from '../workspace.ts'

/** What is kept of a record that has left its file, so that it is itself again if it returns. It holds no value. */
export interface FormerRecord {
  key: RecordKey
  source: number
  person: number
  home: number
  /** Keyed digests of its row. None if the record itself is kept, for a reviewer's work on it. */
  marks: string[]
  /** "Mr. and Mrs. Tom Ruiz" has Tom's marks, and must not return as him. */
  isCouple?: true
  /** Its name, where that was a digest and not the user's id. */
  sourceId?: string
  /** When its whole source was removed. */
  removedAt?: string
}

export function loadFormerRecords({ db }: Workspace): FormerRecord[] {
  return db.column<string>('SELECT details FROM former_records ORDER BY key').map((details) => JSON.parse(details))
}

export function saveFormerRecords({ db }: Workspace, records: readonly FormerRecord[]): void {
  db.insert(
    'INSERT OR REPLACE INTO former_records',
    records.map((record) => [record.key, record.source, record.person, JSON.stringify(record)]),
  )
}

export function formerKeys({ db }: Workspace, by: 'source' | 'person', values: readonly number[]): RecordKey[] {
  return db.column(`SELECT key FROM former_records WHERE ${by} ${IN_LIST}`, JSON.stringify(values))
}

export function dropFormerRecords({ db }: Workspace, keys: readonly RecordKey[]): void {
  if (keys.length > 0) db.run(`DELETE FROM former_records WHERE key ${IN_LIST}`, JSON.stringify(keys))
}
