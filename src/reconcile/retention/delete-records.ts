import { IN_LIST } from '../workspace/database.ts'
import { saveBonds } from '../workspace/identity/bonds.ts'
import { dropFormerRecords } from '../workspace/identity/former-records.ts'
import { removeLinks } from '../workspace/link-blocks.ts'
import type { RecordKey } from '../workspace/views.ts'
import type { Workspace } from '../workspace/workspace.ts'

/** Deletes records, and whatever would know them again. */
export function eraseRecords(workspace: Workspace, keys: readonly RecordKey[]): void {
  saveBonds(workspace, { added: [], freed: [...keys] })
  dropFormerRecords(workspace, keys)
  // Those of someone who said no last as long as the no.
  workspace.db.run(
    `DELETE FROM earlier_rows WHERE record ${IN_LIST}
     AND record NOT IN (SELECT value FROM refusals, json_each(details, '$.records'))`,
    JSON.stringify(keys),
  )
  deleteRecords(workspace, keys)
}

/** Deletes records with every value that was stored about them. The caller sees to their people. */
export function deleteRecords({ db }: Workspace, keys: readonly RecordKey[]): void {
  if (keys.length === 0) return
  const list = JSON.stringify(keys)
  // An action may live on through other records, but its note could be about these.
  db.run(
    `UPDATE actions SET note = '' WHERE id IN (
       SELECT action FROM verdicts WHERE a ${IN_LIST} UNION SELECT action FROM verdicts WHERE b ${IN_LIST})`,
    list,
    list,
  )
  removeLinks(db, keys)
  for (const table of ['queue', 'contradictions']) {
    for (const end of ['a', 'b']) db.run(`DELETE FROM ${table} WHERE ${end} ${IN_LIST}`, list)
  }
  // The verdicts on a record that may return lie dormant.
  for (const end of ['a', 'b'])
    db.run(`DELETE FROM verdicts WHERE ${end} ${IN_LIST} AND ${end} NOT IN (SELECT key FROM former_records)`, list)
  for (const table of ['edits', 'readings', 'lifts']) db.run(`DELETE FROM ${table} WHERE record ${IN_LIST}`, list)
  const theirWrites = `SELECT id FROM crm_writes WHERE record ${IN_LIST}`
  db.run(
    `DELETE FROM crm_values WHERE giver ${IN_LIST} OR earlier_giver ${IN_LIST} OR write IN (${theirWrites})`,
    list,
    list,
    list,
  )
  // Only its opaque key shows that a webhook was sent someone, whose later refusal must reach it.
  db.run(`DELETE FROM crm_writes WHERE record ${IN_LIST} AND NOT (action = 'create' AND contact = key)`, list)
  db.run(`DELETE FROM records WHERE key ${IN_LIST}`, list)
  db.exec('DELETE FROM actions WHERE id NOT IN (SELECT action FROM verdicts UNION SELECT action FROM edits)')
}
