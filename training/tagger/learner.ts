import {
  FIRST_PROSE_ROW,
  featureRows,
  MOST_FEATURES,
  ROW_BITS,
  ROW_COUNT,
} from '../../src/protect/detect/tagger/feature-rows.ts'
import { findAllFeatures, findFeatures, findGateFeatures } from '../../src/protect/detect/tagger/features.ts'
import { LABEL_COUNT, OUTSIDE } from '../../src/protect/detect/tagger/labels.ts'
import { Lattice } from '../../src/protect/detect/tagger/lattice.ts'
import type { Tokens } from '../../src/protect/detect/tagger/tokens.ts'
import type { Random } from '../../src/text/random.ts'
import { allows } from './example.ts'

export const MOST_TOKENS = 4096

/** The share of features hidden at each step, so that no single one is relied on. */
const DROPOUT = 0.4
/** Errors smaller than this teach nothing, and most tokens' are. */
const NEGLIGIBLE = 0.004
/** AdaGrad's first sum of squares: it keeps a feature seen once from getting a full step. */
const FIRST_SQUARES = 1
/** The CRF has features enough to learn every sentence by heart, so its rare ones start slower still. */
const FIRST_ROW_SQUARES = 6
const STEPS_PER_TRANSITION_UPDATE = 16
const RULED_OUT = 1e-44
const GATE_RATE = 0.35

/** Fits the gate, a logistic regression on whether a token is in a span, by AdaGrad. */
export class GateLearner {
  readonly weights = new Float32Array(1 << ROW_BITS)
  private readonly squares = new Float32Array(1 << ROW_BITS).fill(FIRST_SQUARES)

  /** Returns the token's log odds, and then takes one step if the truth is given. */
  learn(tokens: Tokens, at: number, isInSpan: boolean | undefined): number {
    const { weights, squares } = this
    const count = findGateFeatures(tokens, at)
    let logOdds = 0
    for (let feature = 0; feature < count; feature++) logOdds += weights[featureRows[feature]]
    const error = isInSpan === undefined ? 0 : 1 / (1 + Math.exp(-logOdds)) - Number(isInSpan)
    if (Math.abs(error) < NEGLIGIBLE / 4) return logOdds
    for (let feature = 0; feature < count; feature++) {
      const row = featureRows[feature]
      squares[row] += error ** 2
      weights[row] -= (GATE_RATE * error) / Math.sqrt(squares[row])
    }
    return logOdds
  }
}

/** Fits the CRF by AdaGrad (Duchi, Hazan and Singer, 2011), with one step size for each row of weights. */
export class Learner {
  readonly weights = new Float32Array(LABEL_COUNT * ROW_COUNT)
  private readonly kept = new Uint8Array(ROW_COUNT).fill(1)
  private readonly squares = new Float32Array(ROW_COUNT).fill(FIRST_ROW_SQUARES)
  readonly transitions = new Float64Array(LABEL_COUNT ** 2)
  private readonly transitionSquares = new Float64Array(LABEL_COUNT ** 2).fill(FIRST_SQUARES)
  private readonly transitionErrors = new Float64Array(LABEL_COUNT ** 2)
  private readonly lattice = new Lattice(MOST_TOKENS)
  /** The same tokens, held to their labels. */
  private readonly truth = new Lattice(MOST_TOKENS)
  private readonly rows = new Int32Array(MOST_TOKENS * MOST_FEATURES)
  private readonly rowEnds = new Int32Array(MOST_TOKENS + 1)
  private readonly errors = new Float64Array(LABEL_COUNT)
  private steps = 0
  private learnsProse = false

  constructor() {
    this.updateTransitions(0)
  }

  /** Holds all weights still from now on, and learns only the rows of running prose. */
  startOnProse(): void {
    this.kept.fill(0, 0, FIRST_PROSE_ROW)
    this.learnsProse = true
  }

  /** Takes one step on the tokens from `first` on, and returns the expected number of wrong labels before it. */
  learn(tokens: Tokens, first: number, labels: Uint8Array, rate: number, random: Random): number {
    const find = this.learnsProse ? findAllFeatures : findFeatures
    for (let index = 0; index < labels.length; index++) this.score(find(tokens, first + index), index, random)
    const isExact = labels.every((label) => label < LABEL_COUNT)
    this.findTruth(labels, isExact)
    this.lattice.solve(labels.length)
    const learnsTransitions = isExact && !this.learnsProse
    let wrong = 0
    let previousError = 0
    for (let index = 0; index < labels.length; index++) {
      const error = this.findErrors(index)
      if (error > NEGLIGIBLE) this.updateRows(index, rate)
      if (learnsTransitions && error + previousError > NEGLIGIBLE) this.blameTransitions(index, labels)
      wrong += error
      previousError = error
    }
    if (learnsTransitions && ++this.steps % STEPS_PER_TRANSITION_UPDATE === 0) this.updateTransitions(rate)
    return wrong
  }

  /**
   * Keeps only the rows being learned that do most, and holds the rest at zero while those go on learning to make up for
   * them. A feature that training never saw then mostly meets an empty row, and the kept ones fit the processor's cache.
   */
  prune(keptRows: number): void {
    const { weights, kept } = this
    const [first, end] = this.learnsProse ? [FIRST_PROSE_ROW, ROW_COUNT] : [0, FIRST_PROSE_ROW]
    const rowAt = (row: number): Float32Array => weights.subarray(row * LABEL_COUNT, (row + 1) * LABEL_COUNT)
    const worth = this.squares
      .subarray(first, end)
      .map((squares, index) => Math.sqrt(squares) * rowAt(first + index).reduce((sum, weight) => sum + weight ** 2, 0))
    const least = worth.toSorted()[worth.length - keptRows]
    for (let row = first; row < end; row++) {
      if (worth[row - first] >= least) continue
      kept[row] = 0
      rowAt(row).fill(0)
    }
  }

  private score(count: number, index: number, random: Random): void {
    const { weights, rows } = this
    const { factors } = this.lattice
    const base = index * LABEL_COUNT
    const first = this.rowEnds[index]
    let end = first
    for (let feature = 0; feature < count; feature++) {
      if (random.next() >= DROPOUT) rows[end++] = featureRows[feature]
    }
    this.rowEnds[index + 1] = end
    for (let label = 0; label < LABEL_COUNT; label += 4) {
      let a = 0
      let b = 0
      let c = 0
      let d = 0
      for (let at = first; at < end; at++) {
        const weight = rows[at] * LABEL_COUNT + label
        a += weights[weight]
        b += weights[weight + 1]
        c += weights[weight + 2]
        d += weights[weight + 3]
      }
      factors[base + label] = Math.exp(a / (1 - DROPOUT))
      factors[base + label + 1] = Math.exp(b / (1 - DROPOUT))
      factors[base + label + 2] = Math.exp(c / (1 - DROPOUT))
      factors[base + label + 3] = Math.exp(d / (1 - DROPOUT))
    }
  }

  /** Where a corpus leaves a choice of labels, the truth is the model's own belief among them. */
  private findTruth(labels: Uint8Array, isExact: boolean): void {
    const { factors, marginals } = this.truth
    for (let index = 0, at = 0; index < labels.length; index++) {
      for (let label = 0; label < LABEL_COUNT; label++, at++) {
        if (isExact) marginals[at] = label === labels[index] ? 1 : 0
        else factors[at] = allows(labels[index], label) ? this.lattice.factors[at] : RULED_OUT
      }
    }
    if (!isExact) this.truth.solve(labels.length)
  }

  private findErrors(index: number): number {
    let total = 0
    for (let label = 0, at = index * LABEL_COUNT; label < LABEL_COUNT; label++, at++) {
      this.errors[label] = this.lattice.marginals[at] - this.truth.marginals[at]
      total += Math.abs(this.errors[label])
    }
    return total / 2
  }

  private updateRows(index: number, rate: number): void {
    const { weights, squares, errors, rows, kept } = this
    let square = 0
    for (let label = 0; label < LABEL_COUNT; label++) square += errors[label] ** 2
    for (let at = this.rowEnds[index]; at < this.rowEnds[index + 1]; at++) {
      const row = rows[at]
      if (!kept[row]) continue
      squares[row] += square
      const step = rate / Math.sqrt(squares[row])
      const base = row * LABEL_COUNT
      for (let label = 0; label < LABEL_COUNT; label++) weights[base + label] -= step * errors[label]
    }
  }

  /** Adds the expected count of each transition into this token, less the true one. */
  private blameTransitions(index: number, labels: Uint8Array): void {
    const { forward, marginals, transitions } = this.lattice
    const before = (previous: number): number =>
      index === 0 ? Number(previous === OUTSIDE) : forward[(index - 1) * LABEL_COUNT + previous]
    for (let label = 0; label < LABEL_COUNT; label++) {
      const marginal = marginals[index * LABEL_COUNT + label]
      if (marginal < 1e-5) continue
      let total = 0
      for (let from = 0; from < LABEL_COUNT; from++) total += before(from) * transitions[from * LABEL_COUNT + label]
      for (let from = 0; from < LABEL_COUNT; from++) {
        const pair = from * LABEL_COUNT + label
        this.transitionErrors[pair] += (marginal * before(from) * transitions[pair]) / total
      }
    }
    this.transitionErrors[(index === 0 ? OUTSIDE : labels[index - 1]) * LABEL_COUNT + labels[index]] -= 1
  }

  private updateTransitions(rate: number): void {
    for (let pair = 0; pair < this.transitions.length; pair++) {
      const error = this.transitionErrors[pair]
      this.transitionSquares[pair] += error ** 2
      this.transitions[pair] -= (rate * error) / Math.sqrt(this.transitionSquares[pair])
      this.transitionErrors[pair] = 0
    }
    this.lattice.setTransitions(this.transitions)
    this.truth.setTransitions(this.transitions)
  }
}
