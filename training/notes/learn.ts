// Logistic regression by AdaGrad. Labels are the whole note's, so each sentence is blamed by how likely it is the cause.
import { PRIOR } from '../../src/person/consent/note-model/features.ts'
import { seededRandom } from '../../src/text/random.ts'

export interface Example {
  sentences: readonly Iterable<number>[]
  holds: boolean
}

const EPOCHS = 16
const RATE = 0.2
/** The share of features hidden at each step, so that no answer rests on one. */
const DROPOUT = 0.4
const FEWEST_NOTES = 3
/** The mean of several fits depends less on the order of the notes. */
const SEEDS = [1, 2, 3, 4]

/** Learns with every feature, and again with only the `most` that mattered. */
export function learn(examples: readonly Example[], most: number): Map<number, number> {
  const counts = new Map<number, number>()
  for (const { sentences } of examples)
    for (const sentence of sentences)
      for (const feature of sentence) counts.set(feature, (counts.get(feature) ?? 0) + 1)
  const seen = (feature: number): number => counts.get(feature) ?? 0
  const common = [...counts.keys()].filter((feature) => seen(feature) >= FEWEST_NOTES)
  const worth = ([feature, weight]: [number, number]): number => Math.abs(weight) * seen(feature) ** 0.25
  const best = [...fit(examples, common, 0)].sort((a, b) => worth(b) - worth(a)).slice(0, most)
  const features = best.map(([feature]) => feature)
  const fits = SEEDS.map((seed) => fit(examples, features, seed))
  const mean = (feature: number): number => fits.reduce((sum, one) => sum + (one.get(feature) ?? 0), 0) / fits.length
  return new Map(features.map((feature) => [feature, mean(feature)]))
}

function fit(examples: readonly Example[], features: readonly number[], seed: number): Map<number, number> {
  const places = new Map(features.map((feature, at) => [feature, at]))
  const prior = places.get(PRIOR)
  const numbered = examples.map(({ sentences, holds }) => ({
    sentences: sentences.map((sentence) => [...sentence].flatMap((feature) => places.get(feature) ?? [])),
    holds,
  }))
  const weights = new Float64Array(features.length)
  const squares = new Float64Array(features.length).fill(1)
  const scale = (at: number): number => (at === prior ? 1 : 1 / (1 - DROPOUT))
  const random = seededRandom(seed)
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const { sentences, holds } of random.shuffled(numbered)) {
      const kept = sentences.map((sentence) => sentence.filter((at) => at === prior || !random.chance(DROPOUT)))
      const chances = kept.map((one) => 1 / (1 + Math.exp(-one.reduce((sum, at) => sum + weights[at] * scale(at), 0))))
      const ofAny = Math.max(1e-9, 1 - chances.reduce((ofNone, chance) => ofNone * (1 - chance), 1))
      for (const [place, sentence] of kept.entries()) {
        const error = (holds ? chances[place] / ofAny : 0) - chances[place]
        for (const at of sentence) {
          squares[at] += error ** 2
          weights[at] += (RATE * error) / Math.sqrt(squares[at])
        }
      }
    }
  }
  return new Map(features.map((feature, at) => [feature, weights[at]]))
}
