// The note model's weights are keyed by these hashes, so a change here or in words.ts needs `npm run train:notes`.
import { combine, hashText } from '../../../text/hash.ts'
import type { RefusalKind } from '../refusal-limits.ts'
import { CHANNELS, type Channel } from '../words.ts'
import { marker, type Sentence, sentencesIn, type Word } from './words.ts'

/** How many words apart two may stand and still be weighed as a pair. */
const REACH = 6
const SHORT_CLAUSE = 3
const [NEXT, NEAR, AFTER] = ['next', 'near', 'after'].map(hashText)
const [START, END, THIS_CHANNEL] = ['start', 'end', 'this channel'].map(marker)

/** Words, their neighbours and their pairs within each clause. */
function featuresOf(sentence: Sentence): number[] {
  const features = new Set([PRIOR])
  for (const [place, clause] of sentence.entries()) {
    // In "No calls, no mail, nothing", the last clause leans on the one before it.
    if (place > 0 && clause.length <= SHORT_CLAUSE)
      for (const { stem } of clause) features.add(combine(AFTER, combine(sentence[place - 1][0].sort, stem)))
    const words = [START, ...clause, END]
    for (let at = 1; at < words.length; at++) {
      const [before, word] = [words[at - 1], words[at]]
      features.add(combine(NEXT, combine(before.stem, word.stem))).add(combine(NEXT, combine(before.sort, word.sort)))
      if (at > 1) features.add(combine(words[at - 2].sort, combine(before.sort, word.sort)))
      if (word === END) break
      features.add(word.stem).add(word.sort)
      for (const piece of word.pieces) features.add(piece)
      for (const { stem, sort } of words.slice(Math.max(1, at - REACH), at)) {
        features.add(combine(NEAR, combine(sort, word.sort)))
        features.add(combine(NEAR, combine(sort, word.stem))).add(combine(NEAR, combine(stem, word.sort)))
      }
    }
  }
  return [...features]
}

/** Each has its own weights. A no to any channel is worded alike, so all channels share theirs. */
export const QUESTIONS = ['all', 'deceased', 'solicit', 'share', 'channel'] as const
export type Question = (typeof QUESTIONS)[number]

/** A note holds the `kind` if any of its `sentences` answers the `question` with yes. */
export interface Asked {
  kind: RefusalKind
  question: Question
  sentences: number[][]
}

export function questionsOf(note: string): Asked[] {
  const parsed = sentencesIn(note)
  const sentences = parsed.map(featuresOf)
  return QUESTIONS.flatMap((question): Asked[] =>
    question === 'channel'
      ? CHANNELS.map((kind) => ({ kind, question, sentences: aboutChannel(parsed, kind).map(featuresOf) }))
      : [{ kind: question, question, sentences }],
  )
}

function aboutChannel(sentences: readonly Sentence[], channel: Channel): Sentence[] {
  const isNamed = (word: Word): boolean => word.channel === channel
  return sentences
    .filter((clauses) => clauses.some((clause) => clause.some(isNamed)))
    .map((clauses) => clauses.map((clause) => clause.map((word) => (isNamed(word) ? THIS_CHANNEL : word))))
}

/** In every sentence, so that its weight is the odds before any word is read. */
export const PRIOR = START.stem
