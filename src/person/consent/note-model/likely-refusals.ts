// The rules read the wordings that they list. This model, learned from labelled notes, catches most of the others.
import { wordList } from '#word-lists'
import { lazy, memoize } from '../../../text/memoize.ts'
import type { RefusalKind } from '../refusal-limits.ts'
import { QUESTIONS, type Question, questionsOf } from './features.ts'

/** Weights are whole numbers, of which this many make one of the log odds. */
export const WEIGHT_UNIT = 16

/** The log odds that a sentence needs. A no to everything is only called unclear, and a death is stated. */
const LEAST_ODDS: Record<Question, number> = { all: 0.25, deceased: 1.25, solicit: 0.5, share: 0.5, channel: 0.5 }
/** A long sentence may gather those odds from words that each say little. */
const LEAST_CUE = 0.6

const weights = lazy((): Map<number, number>[] => {
  const ofQuestions = QUESTIONS.map(() => new Map<number, number>())
  for (const [at, block] of wordList('note-weights').split('\n\n').entries()) {
    for (const line of block.split('\n')) {
      const [weight, ...features] = line.split(' ')
      for (const feature of features)
        ofQuestions[at].set(Number.parseInt(feature, 36) | 0, Number(weight) / WEIGHT_UNIT)
    }
  }
  return ofQuestions
})

function answers(question: Question, features: readonly number[]): boolean {
  const ofQuestion = weights()[QUESTIONS.indexOf(question)]
  let [odds, cue] = [0, 0]
  for (const feature of features) {
    const weight = ofQuestion.get(feature) ?? 0
    odds += weight
    cue = Math.max(cue, weight)
  }
  return odds > LEAST_ODDS[question] && cue >= LEAST_CUE
}

/** A single word is a code, which the rules know or nobody can read. */
const SEVERAL_WORDS = /\p{L}\P{L}+\p{L}/u

export const likelyRefusalsIn = memoize((note): readonly RefusalKind[] =>
  SEVERAL_WORDS.test(note)
    ? questionsOf(note)
        .filter(({ question, sentences }) => sentences.some((features) => answers(question, features)))
        .map(({ kind }) => kind)
    : [],
)
