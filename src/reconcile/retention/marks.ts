import type { PersonRecord } from '../../person/record.ts'
import { contactsOf } from '../workspace/identity/resemblance.ts'
import type { Workspace } from '../workspace/workspace.ts'

export interface MarkedRow {
  /** The value of its id column, or empty. */
  id: string
  cells: readonly string[]
  record: PersonRecord
}

/**
 * Keyed digests by which a forgotten person's row is known again, also after an edit. Each includes the given name,
 * so that it cannot keep out a relative, and something besides the name, so that it cannot keep out a namesake.
 */
export function marksOf(workspace: Workspace, { id, cells, record }: MarkedRow): string[] {
  const { given, family, suffix, birthDate } = record
  const marks: unknown[][] = [['row', cells.filter(Boolean).sort()]]
  if (given && id && family) marks.push(['id and name', id, given, family, suffix])
  if (given && id && birthDate) marks.push(['id and birth', id, given, birthDate])
  if (given && family) {
    const contacts = contactsOf(record)
    for (const contact of birthDate && contacts.length === 0 ? [''] : contacts) {
      marks.push(['name and contact', given, family, suffix, birthDate, contact])
    }
  }
  return marks.map((mark) => workspace.digest(JSON.stringify(mark)))
}

/**
 * Weaker digests, by which a row that left is known when it returns to a file with fewer columns. A row seeks them only
 * by what it still has, so a birth date that differs keeps a parent and a child apart.
 */
export function partialMarksOf(workspace: Workspace, record: PersonRecord, side: 'stored' | 'sought'): string[] {
  const { given, family, suffix, birthDate } = record
  if (!given || !family) return []
  const contacts = contactsOf(record)
  const isWhole = birthDate !== '' && contacts.length > 0
  const details = isWhole === (side === 'stored') ? [birthDate, ...contacts].filter(Boolean) : []
  return details.map((detail) => workspace.digest(JSON.stringify(['name and detail', given, family, suffix, detail])))
}

/** Undefined if nobody has been forgotten. */
export function forgottenTest(workspace: Workspace): ((row: MarkedRow) => boolean) | undefined {
  const forgotten = new Set(workspace.db.column<string>('SELECT mark FROM forgotten'))
  if (forgotten.size === 0) return undefined
  return (row) => marksOf(workspace, row).some((mark) => forgotten.has(mark))
}
