// Makes the weights in data/tagger/. The same lockfile, lexicons and corpora give the same bytes.
// usage: KITHWISE_CORPORA=FOLDER npm run train [-- english|cased|chinese]
import { Language, markLanguages } from '../../src/protect/detect/languages/identify.ts'
import { lookUpInLanguages } from '../../src/protect/detect/languages/look-up.ts'
import { describeTokens } from '../../src/protect/detect/tagger/describe.ts'
import { isCapitalizedInProse } from '../../src/protect/detect/tagger/features.ts'
import { OUTSIDE } from '../../src/protect/detect/tagger/labels.ts'
import {
  frequentWords,
  lexiconOf,
  MODELS,
  type ModelName,
  modelOf,
} from '../../src/protect/detect/tagger/model-data.ts'
import { GATE } from '../../src/protect/detect/tagger/priors.ts'
import { readTokens } from '../../src/protect/detect/tagger/tagger.ts'
import { PADDING, Tokens } from '../../src/protect/detect/tagger/tokens.ts'
import { type Random, seededRandom } from '../../src/text/random.ts'
import { disguiseLanguage, forgetWords, renameWords } from './augment.ts'
import { createCurriculum, GENERAL_MIX, PROSE_MIX } from './curriculum.ts'
import { type Example, labelTokens, UNSURE } from './example.ts'
import { casedCurriculum, chineseCurriculum } from './languages/curriculum.ts'
import { GateLearner, Learner, MOST_TOKENS } from './learner.ts'
import { packWeights, writeDataModule } from './write-data.ts'

interface Stage {
  curriculum: (random: Random) => () => Example[]
  rounds: number
  firstRate: number
  /** The share of rare words whose entry is hidden. */
  forgets: number
  /** How many rows of weights are kept for the last third of the rounds. */
  keptRows: number
  /** It learns the rows of prose only. */
  isProse?: boolean
}

const STAGES: Record<ModelName, Stage[]> = {
  english: [
    {
      curriculum: (random) => createCurriculum(GENERAL_MIX, random),
      rounds: 9,
      firstRate: 0.16,
      forgets: 0.05,
      keptRows: 48_000,
    },
    // Prose shows best what an unknown word is, but has few of them: most of its names are famous.
    {
      curriculum: (random) => createCurriculum(PROSE_MIX, random),
      rounds: 5,
      firstRate: 0.12,
      forgets: 0.25,
      keptRows: 6000,
      isProse: true,
    },
  ],
  cased: [{ curriculum: casedCurriculum, rounds: 7, firstRate: 0.14, forgets: 0.08, keptRows: 48_000 }],
  chinese: [{ curriculum: chineseCurriculum, rounds: 9, firstRate: 0.16, forgets: 0, keptRows: 32_000 }],
}

const SEED = 1
/** The CRF also sees tokens that the gate only just rules out, since the gate changes as it learns. */
const GATE_MARGIN = 0.5

const tokens = new Tokens(MOST_TOKENS)
const chosen = process.argv.slice(2)
for (const model of MODELS) if (chosen.length === 0 || chosen.includes(model)) train(model)

function train(model: ModelName): void {
  const random = seededRandom(SEED)
  const [learner, gate] = [new Learner(), new GateLearner()]
  for (const { curriculum, rounds, firstRate, forgets, keptRows, isProse = false } of STAGES[model]) {
    const drawRound = curriculum(random)
    if (isProse) learner.startOnProse()
    for (let round = 0; round < rounds; round++) {
      if (round === Math.round((2 * rounds) / 3)) learner.prune(keptRows)
      const examples = drawRound().filter(({ text }) => text.length <= MOST_TOKENS)
      let wrong = 0
      examples.forEach((example, index) => {
        // With a stream of its own, an example that changes, as with a new term, leaves the others' lessons as they were.
        const noise = seededRandom(random.below(2 ** 31))
        const labels = readExample(example, forgets, noise)
        const rate = firstRate * Math.min(1, 2.1 - (2 * (round + index / examples.length)) / rounds)
        for (const [from, to] of findStretches(labels, model, gate, isProse)) {
          wrong += learner.learn(tokens, PADDING + from, labels.subarray(from, to), rate, noise)
        }
      })
      console.log(
        `${model}, round ${round + 1} of ${rounds}: ${examples.length} examples, ${Math.round(wrong)} wrong labels`,
      )
    }
  }
  writeDataModule(`weights-${model}`, 'npm run train', packWeights(learner.transitions, learner.weights, gate.weights))
}

/** Fills `tokens` as the tagger would, but with the language known and some words forgotten, and returns the labels. */
function readExample({ text, spans, field, language }: Example, forgets: number, random: Random): Uint8Array {
  readTokens(text, tokens, field)
  const labels = labelTokens(tokens, spans)
  if (language === 'zh') markLanguages(text, tokens, frequentWords())
  else tokens.language.fill(Language[language ?? 'en'], PADDING, tokens.limit)
  if (language) lookUpInLanguages(text, tokens, lexiconOf)
  if (language === 'other') disguiseLanguage(tokens, labels, random)
  if (forgets > 0) forgetWords(tokens, labels, forgets, random)
  describeTokens(tokens)
  if (language !== 'zh') renameWords(tokens, labels, random)
  return labels
}

/** The gate learns from every token, and the CRF from the stretches that pass it or ought to. */
function findStretches(
  labels: Uint8Array,
  model: ModelName,
  gate: GateLearner,
  onlyProse: boolean,
): [number, number][] {
  const stretches: [number, number][] = []
  let from = 0
  let isWanted = false
  for (let to = 0; to <= labels.length; to++) {
    const at = PADDING + to
    if (to < labels.length && modelOf(tokens.language[at]) === model) {
      const isInSpan = labels[to] > OUTSIDE
      const logOdds = gate.learn(tokens, at, onlyProse || labels[to] === UNSURE ? undefined : isInSpan)
      if (isInSpan || logOdds >= GATE - GATE_MARGIN) {
        isWanted ||= !onlyProse || isCapitalizedInProse(tokens, at)
        continue
      }
    }
    if (isWanted) stretches.push([from, to])
    from = to + 1
    isWanted = false
  }
  return stretches
}
