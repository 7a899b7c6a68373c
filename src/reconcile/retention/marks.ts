import type { PersonRecord } from '../../person/record.ts'
import { memoize } from '../../text/memoize.ts'
import { formsOf, homeOf, sureMarks } from '../consent/lasting.ts'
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

/**
 * All that keeps a forgotten person out: their rows' marks, and those by which a refusal outlasts a new surname or a
 * move. `stem` names the row's file. An email that `isShared` with someone else does not tell them apart.
 */
export function marksToForget(
  workspace: Workspace,
  row: MarkedRow,
  stem: string,
  isShared: (email: string) => boolean,
): string[] {
  const { given, emails } = row.record
  if (given.length < 2) return marksOf(workspace, row)
  const buckets = [...formsOf(given), given[0]].map((name) => bucketOf(workspace, name))
  const own = { ...row, record: { ...row.record, emails: emails.filter((email) => !isShared(email)) } }
  return [...marksOf(workspace, row), ...lastingMarks(workspace, own, stem, 'stored'), ...buckets]
}

/** Too few digits to tell a name. It spares most rows the search. */
const bucketOf = (workspace: Workspace, name: string): string => workspace.digest(`bucket|${name}`).slice(0, 3)

/**
 * A row that is kept out is lost, so this asks more than a refusal does. Strangers share a shelter's door and phone, so
 * those need a surname or a birth date. A suffix or a generation between the births tells a parent from a child.
 */
function lastingMarks(
  workspace: Workspace,
  { id, record }: MarkedRow,
  stem: string,
  side: 'stored' | 'sought',
): string[] {
  const { given, family, suffix, birthDate, phones } = record
  // "Mr Okafor" may be any of the family.
  if (given === '' && family !== '') return []
  const places = [...phones, homeOf(record)].filter(Boolean)
  const details = [
    ...(id ? [`file|${stem}|${id}`] : []),
    ...(birthDate ? places.map((place) => `born|${birthDate}|${place}`) : []),
    ...(family ? phones.map((phone) => `phone|${family}|${phone}`) : []),
  ]
  const marks = [
    ...sureMarks({ ...record, phones: [] }, id, side),
    ...formsOf(given).flatMap((name) => details.map((detail) => `${name}|${detail}`)),
  ]
  const decade = /^\d{4}/.test(birthDate) ? Number(birthDate.slice(0, 3)) : undefined
  const sought = decade === undefined ? ['any'] : ['none', decade - 1, decade, decade + 1]
  const births = side === 'stored' ? ['any', decade ?? 'none'] : sought
  return marks.flatMap((mark) => births.map((birth) => workspace.digest(`forgotten|${mark}|${suffix}|${birth}`)))
}

/** For the rows of one file. Undefined if nobody has been forgotten. */
export function forgottenTest(workspace: Workspace, stem: string): ((row: MarkedRow) => boolean) | undefined {
  const forgotten = new Set(workspace.db.column<string>('SELECT mark FROM forgotten'))
  if (forgotten.size === 0) return undefined
  const isForgotten = (mark: string): boolean => forgotten.has(mark)
  const mayBeTheirName = memoize(
    (given) => given === '' || formsOf(given).some((name) => isForgotten(bucketOf(workspace, name))),
  )
  return (row) =>
    marksOf(workspace, row).some(isForgotten) ||
    (row.record.kind !== 'organization' &&
      mayBeTheirName(row.record.given) &&
      lastingMarks(workspace, row, stem, 'sought').some(isForgotten))
}
