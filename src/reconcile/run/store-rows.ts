import { deleteRecords, eraseRecords } from '../retention/delete-records.ts'
import { marksOf, partialMarksOf } from '../retention/marks.ts'
import { rememberSource } from '../retention/removed-sources.ts'
import { packCells, unpackCells } from '../workspace/cells.ts'
import { IN_LIST, type SqlValue } from '../workspace/database.ts'
import { packFacts } from '../workspace/facts.ts'
import {
  dropFormerRecords,
  type FormerRecord,
  formerKeys,
  saveFormerRecords,
} from '../workspace/identity/former-records.ts'
import { insertPacked, type PackedRecords } from '../workspace/packed-records.ts'
import { KEPT_ROW, loadSourceList, saveSource } from '../workspace/sources.ts'
import { markStale } from '../workspace/stale.ts'
import type { StoredRow } from '../workspace/stored-rows.ts'
import type { RecordKey } from '../workspace/views.ts'
import type { Workspace } from '../workspace/workspace.ts'
import type { Removal } from './plan-run.ts'
import { allRows, type SourceUpdate } from './plan-update.ts'
import type { RecordPlace } from './planned-rows.ts'
import { withQualityOfStoredRows } from './recount-quality.ts'

export interface RowCounts {
  added: number
  edited: number
}

/** Writes the rows that are new, edited or moved. `onPacked` is given the new ones. */
export function storeRows(
  workspace: Workspace,
  update: SourceUpdate,
  placeOf: (key: RecordKey) => RecordPlace,
  onPacked?: (part: PackedRecords) => void,
): RowCounts {
  const { source, previous, positions, known, added } = update
  const oldColumns = source.headers.map((_, column) => positions.indexOf(column))

  const counts: RowCounts = { added: added.length, edited: 0 }
  const touched: number[] = []
  function* changedRows(): Generator<SqlValue[]> {
    for (const planned of known) {
      const { key, row, sourceId, copy, earlier, isEdited, hasSameFacts } = planned
      const cells = packCells(planned.cells)
      if (!earlier?.present) counts.added++
      else if (isEdited) counts.edited++
      else if (hasSameFacts && earlier.cells === cells && earlier.sourceId === sourceId && earlier.row === row) continue
      const [person, home] = placeOf(key)
      touched.push(person)
      yield [key, person, home, packFacts(planned.record), sourceId, copy, row, cells]
    }
  }
  const shape = `(?, ?, ?, ${source.id}, ?, ?, ?, ?, ?, NULL)`
  const insert = (): void => {
    workspace.db.insert('INSERT OR REPLACE INTO records', changedRows(), shape)
    added.pack(source.id, placeOf, (part) => {
      insertPacked(workspace.db, part)
      onPacked?.(part)
    })
  }
  const isMostOfWorkspace = !previous && source.records > workspace.db.count('SELECT max(key) FROM records')
  if (isMostOfWorkspace) workspace.db.withoutIndex('records_by_person', insert)
  else insert()
  markStale(workspace, touched)
  if (previous) moveColumnsOfDeparted(workspace, source.id, oldColumns)
  storeReadings(workspace, update)
  dropFormerRecords(
    workspace,
    known.filter(({ former }) => former).map(({ key }) => key),
  )
  // A row that is in its file again speaks for itself again.
  const returned = known
    .filter(({ earlier, row }) => earlier?.row === KEPT_ROW && row !== KEPT_ROW)
    .map(({ key }) => key)
  if (returned.length > 0)
    workspace.db.run(`UPDATE lifts SET silences = 0 WHERE record ${IN_LIST}`, JSON.stringify(returned))
  return counts
}

/** Records that left in earlier runs are read by their source's headers too. */
function moveColumnsOfDeparted({ db }: Workspace, source: number, oldColumns: readonly number[]): void {
  const select = 'SELECT key, cells FROM records WHERE person IS NULL AND source = ?'
  for (const [key, stored] of db.rows<[RecordKey, string]>(select, source)) {
    const cells = unpackCells(stored)
    db.run('UPDATE records SET cells = ? WHERE key = ?', packCells(oldColumns.map((old) => cells[old] ?? '')), key)
  }
}

function storeReadings({ db }: Workspace, update: SourceUpdate): void {
  const { source, previous } = update
  const { evidence } = update.inputTable
  const ofFile = `SELECT source FROM records WHERE key = record AND row != ${KEPT_ROW}`
  if (previous) db.run(`DELETE FROM readings WHERE (${ofFile}) = ?`, source.id)
  if (!evidence) return
  const readings = [...allRows(update)].flatMap(({ key, at }) =>
    (evidence[at] ?? []).map(({ column, confidence, document, place, excerpt = null, crop = null }) => {
      return [key, column, confidence, `${document}, ${place}`, excerpt, crop]
    }),
  )
  db.insert('INSERT OR REPLACE INTO readings', readings)
}

/** Records that have left their file may come back. Those that a reviewer has worked on stay; of the others, digests. */
export function retireRecords(workspace: Workspace, departed: readonly StoredRow[], at: string): void {
  const keys = departed.map(({ key }) => key)
  const reviewed = new Set(
    workspace.db.column<RecordKey>(
      'SELECT a FROM live_verdicts UNION SELECT b FROM live_verdicts UNION SELECT record FROM live_edits',
    ),
  )
  deleteRecords(
    workspace,
    keys.filter((key) => !reviewed.has(key)),
  )
  const formers = departed.map(({ key, person, home, id, sourceId, cells, record }): FormerRecord => {
    const marks = reviewed.has(key)
      ? []
      : [
          ...marksOf(workspace, { id, cells: unpackCells(cells), record }),
          ...partialMarksOf(workspace, record, 'stored'),
        ]
    const isCouple = record.kind === 'couple' || undefined
    return { key, source: record.source, person, home, marks, isCouple, sourceId: id === '' ? sourceId : undefined }
  })
  saveFormerRecords(workspace, formers)
  workspace.db.run(`DELETE FROM lifts WHERE record ${IN_LIST}`, JSON.stringify(keys))
  const kept = JSON.stringify(keys.filter((key) => reviewed.has(key)))
  workspace.db.run(`UPDATE records SET person = NULL, home = NULL, left_at = ? WHERE key ${IN_LIST}`, at, kept)
}

export function storeRemoval(workspace: Workspace, { sources, records, mayReturn }: Removal): void {
  const { db } = workspace
  const losses = new Map(
    db.rows<[number, number]>(
      `SELECT source, count(person) FROM records WHERE key ${IN_LIST} GROUP BY source`,
      JSON.stringify(records),
    ),
  )
  const people = db.column<number>(
    `SELECT person FROM records WHERE person IS NOT NULL AND key ${IN_LIST}`,
    JSON.stringify(records),
  )
  eraseRecords(workspace, [...records, ...formerKeys(workspace, 'person', people)])
  for (const source of loadSourceList(workspace)) {
    const lost = losses.get(source.id)
    if (lost) saveSource(workspace, withQualityOfStoredRows(workspace, { ...source, records: source.records - lost }))
  }
  for (const source of sources) {
    const keys = db.column<RecordKey>('SELECT key FROM records WHERE source = ?', source.id)
    if (mayReturn) {
      rememberSource(workspace, source)
      deleteRecords(workspace, keys)
    } else {
      eraseRecords(workspace, [...keys, ...formerKeys(workspace, 'source', [source.id])])
    }
    db.run('DELETE FROM sources WHERE id = ?', source.id)
  }
}
