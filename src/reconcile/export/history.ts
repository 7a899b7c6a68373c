import { IN_LIST } from '../workspace/database.ts'
import type { Workspace } from '../workspace/workspace.ts'
import type { Placement } from './layouts.ts'

/** In place of an export's number, once the user's system is known to have had the person. */
export const SEEN_THERE = -1
const AFTER_BATCH = '\x01'

/**
 * What the last export in one format held: for each person, a keyed digest of their row and the id that it was keyed on.
 * Before them stands the number of the export that first had the person, and which fields their contact showed.
 * Deletions blank all, so a deleted person is reported by person id alone.
 */
export class ExportHistory {
  readonly isFirst: boolean
  /** By person, the export that first had them. */
  readonly batches = new Map<number, number>()
  /** By person, the last `Placement.shown`. */
  readonly shown = new Map<number, string>()
  readonly #batch: number
  readonly #workspace: Workspace
  readonly #target: string
  /** People leave this as the new export meets them. */
  readonly #unmet = new Map<number, string>()
  readonly #changed: [string, number, string][] = []
  readonly #dropped: number[] = []

  constructor(workspace: Workspace, target: string) {
    this.#workspace = workspace
    this.#target = target
    let last = 0
    const select = 'SELECT person, digest FROM exported WHERE target = ?'
    for (const [person, stored] of workspace.db.rows<[number, string]>(select, target)) {
      const end = stored.indexOf(AFTER_BATCH)
      this.#unmet.set(person, stored.slice(end + 1))
      const [batch, shown] = stored.slice(0, Math.max(end, 0)).split(';')
      if (batch) this.batches.set(person, Number(batch))
      if (shown) this.shown.set(person, shown)
      last = Math.max(last, this.batches.get(person) ?? 0)
    }
    this.#batch = last + 1
    this.isFirst = this.#unmet.size === 0
  }

  /** Undefined for a person who was not in the last export. */
  keyOf(person: number): string | undefined {
    const stored = this.#unmet.get(person)
    return stored?.slice(stored.indexOf(' ') + 1)
  }

  /** Notes a person's row, and tells whether it is new or has changed. */
  record(person: number, { row, key, ids, wasThere, shown }: Placement): boolean {
    // Empty cells at the end are left out, so that a new column does not change everyone.
    const stored = `${this.#workspace.digest(row.join('\0').replace(/\0+$/, ''))} ${key}`
    const isNewContact = ids.length === 0 && key !== this.keyOf(person)
    const batch = wasThere ? SEEN_THERE : (!isNewContact && this.batches.get(person)) || this.#batch
    const isChanged = this.#unmet.get(person) !== stored
    this.#unmet.delete(person)
    if (isChanged || batch !== this.batches.get(person) || shown !== this.shown.get(person))
      this.#changed.push([this.#target, person, `${batch}${shown ? `;${shown}` : ''}${AFTER_BATCH}${stored}`])
    return isChanged
  }

  /** Notes that a person is not in this export, and gives their key if they were in the last. */
  take(person: number): string | undefined {
    const key = this.keyOf(person)
    if (this.#unmet.delete(person)) this.#dropped.push(person)
    return key
  }

  /** Takes the people whom this export has not met, with their keys. */
  remaining(): [number, string][] {
    return [...this.#unmet.keys()].map((person) => [person, this.take(person) ?? ''])
  }

  save({ db }: Workspace): void {
    db.run(`DELETE FROM exported WHERE target = ? AND person ${IN_LIST}`, this.#target, JSON.stringify(this.#dropped))
    db.insert('INSERT OR REPLACE INTO exported', this.#changed)
  }
}
