// How notes that neither the rules nor the note model were made from are read.
import { judgeNote } from '../../src/person/consent/verdicts.ts'
import { packagePath } from '../../src/platform/package.ts'
import { restrictingColumn } from '../../src/reconcile/consent/channels.ts'
import { readNotes } from '../../training/notes/read-notes.ts'

export const NOTE_KINDS = {
  all: 'No contact at all',
  deceased: 'A death',
  some: 'No to a channel or to appeals',
  none: 'No refusal',
}
type NoteKind = keyof typeof NOTE_KINDS

/** A note is read right if everything that it refuses is found, and nothing else. */
export function measureRefusals(): Record<NoteKind, { notes: number; right: number }> {
  const counts = { all: tally(), deceased: tally(), some: tally(), none: tally() }
  const column = restrictingColumn('Notes')
  for (const { labels, note } of readNotes(packagePath('bench/quality/notes.tsv'))) {
    const withholds = judgeNote(note, { place: 'notes', hasPassed: () => false }) !== 'none'
    const limits = new Set(column?.read(note))
    // A death may come with "do not mail".
    const found = withholds ? ['all'] : limits.has('deceased') ? ['deceased'] : limits.size > 0 ? [...limits] : ['none']
    const count = counts[labels[0] in counts ? (labels[0] as NoteKind) : 'some']
    count.notes++
    count.right += Number(found.sort().join() === labels.sort().join())
  }
  return counts
}

const tally = (): { notes: number; right: number } => ({ notes: 0, right: 0 })
