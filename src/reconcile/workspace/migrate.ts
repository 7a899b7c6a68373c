import { packCells } from './cells.ts'
import { addLinks, type Link } from './link-blocks.ts'
import { scanRecords } from './records.ts'
import { SCHEMA, SCHEMA_VERSION } from './schema.ts'
import { SEAL_TABLE } from './sealed-database.ts'
import type { Workspace } from './workspace.ts'

/** Brings a workspace of format 1 to the current one, in one transaction. */
export function migrate(workspace: Workspace): void {
  const { db } = workspace
  db.setUp(() => {
    // Another process may have been first.
    if (db.count('PRAGMA user_version') === SCHEMA_VERSION) return
    // Format 1 allowed an action one edit.
    db.exec('DROP VIEW live_edits; DROP INDEX edits_by_record; ALTER TABLE edits RENAME TO single_edits')
    db.exec(`${SEAL_TABLE} ${SCHEMA} PRAGMA user_version = ${SCHEMA_VERSION}`)
    db.exec('INSERT INTO edits SELECT * FROM single_edits; DROP TABLE single_edits')
    addLinks(db, db.all<Link>('SELECT a, b, probability, signs FROM links'))
    db.exec('DROP TABLE links')
    scanRecords<[number, string]>(workspace, 'key, cells', 'true', ([key, json]) => {
      db.run('UPDATE records SET cells = ? WHERE key = ?', packCells(JSON.parse(json)), key)
    })
    // Names are read differently now, so the first command that needs the scores reads and matches them again.
    const run = workspace.get('run')
    if (run) workspace.set('run', { ...run, matcher: 'format 1' })
  })
}
