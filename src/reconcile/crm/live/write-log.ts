import type { RecordKey } from '../../workspace/views.ts'
import type { Workspace } from '../../workspace/workspace.ts'
import type { ContactField, ContactType } from '../contact.ts'

/* What each push wrote. A write is stored before it is sent, and settled by what the CRM holds afterwards. */

export interface LoggedValue {
  field: ContactField
  old: string
  new: string
  /** The record that the new value came from. */
  giver: RecordKey | null
}

export interface LoggedWrite {
  id: number
  push: number
  action: 'create' | 'update' | 'undo'
  state: 'sent' | 'done' | 'undone'
  type: ContactType
  /** The CRM's id. Empty for a creation that is not settled. */
  contact: string
  key: string
  /** The contact's version afterwards. */
  version: string
  /** Its version before. Empty for a creation. */
  replaced: string
  /** A record of the person. The write goes when it does. */
  record: RecordKey
  values: LoggedValue[]
}

export class WriteLog {
  readonly #db: Workspace['db']
  readonly #target: string

  constructor({ db }: Workspace, target: string) {
    this.#db = db
    this.#target = target
  }

  /** Oldest first. */
  all(): LoggedWrite[] {
    const writes = this.#db.all<Omit<LoggedWrite, 'values'>>(
      'SELECT * FROM crm_writes WHERE target = ? ORDER BY id',
      this.#target,
    )
    const byId = new Map(writes.map((write): [number, LoggedWrite] => [write.id, { ...write, values: [] }]))
    const select =
      'SELECT write, field, old, new, giver FROM crm_values JOIN crm_writes ON id = write WHERE target = ? ORDER BY crm_values.rowid'
    for (const { write, ...value } of this.#db.all<LoggedValue & { write: number }>(select, this.#target))
      byId.get(write)?.values.push(value)
    return [...byId.values()]
  }

  add(write: Omit<LoggedWrite, 'id' | 'state' | 'version'>): LoggedWrite {
    const { push, action, type, contact, key, record, replaced, values } = write
    const id = this.#db.run(
      "INSERT INTO crm_writes VALUES (NULL, ?, ?, ?, 'sent', ?, ?, ?, '', ?, ?)",
      ...[this.#target, push, action, type, contact, key, record, replaced],
    )
    const logged = { ...write, id, state: 'sent' as const, version: '' }
    this.#store(logged, values)
    return logged
  }

  /** `values` are those that did change. A write that changed nothing leaves no trace. */
  settle(write: LoggedWrite, found: { id: string; version: string } | undefined, values: readonly LoggedValue[]): void {
    this.#db.run('DELETE FROM crm_values WHERE write = ?', write.id)
    if (!found || (values.length === 0 && write.action !== 'create')) {
      this.#db.run('DELETE FROM crm_writes WHERE id = ?', write.id)
      return
    }
    this.#db.run(
      "UPDATE crm_writes SET state = 'done', contact = ?, version = ? WHERE id = ?",
      found.id,
      found.version,
      write.id,
    )
    this.#store(write, values)
  }

  markUndone(push: number): void {
    this.#db.run("UPDATE crm_writes SET state = 'undone' WHERE target = ? AND push = ?", this.#target, push)
  }

  /** An old value that an earlier push wrote is tied to its record too, and goes with it. */
  #store({ id, contact }: LoggedWrite, values: readonly LoggedValue[]): void {
    for (const { field, old, new: value, giver } of values) {
      this.#db.run(
        `INSERT INTO crm_values VALUES (?1, ?2, ?3, ?4, ?5, (
           SELECT giver FROM crm_writes JOIN crm_values ON id = write
           WHERE target = ?6 AND contact = ?7 AND ?7 != '' AND field = ?2 ORDER BY id DESC LIMIT 1))`,
        ...[id, field, old, value, giver, this.#target, contact],
      )
    }
  }
}

export function lastWrite({ db }: Workspace): number {
  return db.count('SELECT coalesce(max(id), 0) FROM crm_writes')
}
