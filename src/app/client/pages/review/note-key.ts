import type { RecordKey } from '../../../../reconcile/workspace/views.ts'

/** By what each was typed for, with a record of each of its entries. */
export type Notes = Record<string, { text: string; records: RecordKey[] } | undefined>

/**
 * A correction may join, add or drop entries, and so rename a question. Its note stays with it for as long as it asks
 * about two of the people for whom the note was typed.
 */
export function keyOfNote(
  notes: Notes,
  about: string,
  entries: readonly { records: readonly { key: RecordKey }[] }[],
): string {
  if (notes[about]) return about
  const stillFits = (key: string): boolean =>
    entries.filter(({ records }) => records.some((record) => notes[key]?.records.includes(record.key))).length > 1
  return Object.keys(notes).find(stillFits) ?? about
}
