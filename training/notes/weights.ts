import { readdirSync } from 'node:fs'
import { type Question, questionsOf } from '../../src/person/consent/note-model/features.ts'
import { WEIGHT_UNIT } from '../../src/person/consent/note-model/likely-refusals.ts'
import { packagePath } from '../../src/platform/package.ts'
import { learn } from './learn.ts'
import { readNotes } from './read-notes.ts'

const FOLDER = packagePath('training/notes/labelled')
const MOST_FEATURES: Record<Question, number> = { all: 6000, deceased: 3000, solicit: 1000, share: 1000, channel: 2000 }

const asked = readdirSync(FOLDER)
  .sort()
  .flatMap((name) => readNotes(`${FOLDER}/${name}`))
  .flatMap(({ labels, note }) =>
    questionsOf(note)
      // A no to everything is not labelled with its channels.
      .filter(({ kind }) => !labels.includes('all') || kind === 'all' || kind === 'deceased')
      .map((one) => ({ ...one, holds: labels.includes(one.kind) })),
  )

/** A line is a weight, and the features that have it. */
export function blockOf(question: Question): string {
  const examples = asked.filter((one) => one.question === question && one.sentences.length > 0)
  const features = new Map<number, string[]>()
  for (const [feature, exact] of learn(examples, MOST_FEATURES[question])) {
    const weight = Math.round(exact * WEIGHT_UNIT)
    if (weight !== 0) features.set(weight, [...(features.get(weight) ?? []), (feature >>> 0).toString(36)])
  }
  const lines = [...features]
    .sort(([a], [b]) => a - b)
    .map(([weight, hashes]) => `${weight} ${hashes.sort().join(' ')}`)
  return lines.join('\n')
}
