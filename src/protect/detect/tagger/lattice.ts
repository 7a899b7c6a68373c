import { LABEL_COUNT, mayFollow, OUTSIDE } from './labels.ts'

/** The forward-backward algorithm of a linear-chain CRF (Lafferty, McCallum and Pereira, 2001), scaled at each token. */
export class Lattice {
  /** In: each token's factor for each label, which is e to the power of its score. */
  readonly factors: Float64Array
  /** Out: each token's probability of each label. */
  readonly marginals: Float64Array
  readonly forward: Float64Array
  /** The factor for each label (column) after each label (row). */
  readonly transitions = new Float64Array(LABEL_COUNT * LABEL_COUNT)
  private readonly transposed = new Float64Array(LABEL_COUNT * LABEL_COUNT)
  private readonly sums = new Float64Array(LABEL_COUNT)
  private readonly carried = new Float64Array(LABEL_COUNT)

  constructor(tokenCount: number) {
    this.factors = new Float64Array(tokenCount * LABEL_COUNT)
    this.marginals = new Float64Array(tokenCount * LABEL_COUNT)
    this.forward = new Float64Array(tokenCount * LABEL_COUNT)
  }

  setTransitions(weights: ArrayLike<number>): void {
    for (let pair = 0; pair < this.transitions.length; pair++) {
      const [previous, label] = [Math.floor(pair / LABEL_COUNT), pair % LABEL_COUNT]
      this.transitions[pair] = mayFollow(previous, label) ? Math.exp(weights[pair]) : 0
      this.transposed[label * LABEL_COUNT + previous] = this.transitions[pair]
    }
  }

  /** Finds the marginals of the first `length` tokens, given that those on either side are outside every span. */
  solve(length: number): void {
    this.runForward(length)
    this.runBackward(length)
  }

  private runForward(length: number): void {
    const { factors, forward, transposed } = this
    for (let label = 0; label < LABEL_COUNT; label++)
      forward[label] = this.transitions[OUTSIDE * LABEL_COUNT + label] * factors[label]
    normalize(forward, 0)
    for (let base = LABEL_COUNT; base < length * LABEL_COUNT; base += LABEL_COUNT) {
      multiply(transposed, forward, base - LABEL_COUNT, this.sums)
      for (let label = 0; label < LABEL_COUNT; label++) forward[base + label] = this.sums[label] * factors[base + label]
      normalize(forward, base)
    }
  }

  private runBackward(length: number): void {
    const { factors, forward, transitions, marginals, sums, carried } = this
    for (let label = 0; label < LABEL_COUNT; label++) sums[label] = transitions[label * LABEL_COUNT + OUTSIDE]
    for (let base = (length - 1) * LABEL_COUNT; ; base -= LABEL_COUNT) {
      for (let label = 0; label < LABEL_COUNT; label++) marginals[base + label] = forward[base + label] * sums[label]
      normalize(marginals, base)
      if (base === 0) break
      for (let label = 0; label < LABEL_COUNT; label++) carried[label] = sums[label] * factors[base + label]
      normalize(carried, 0)
      multiply(transitions, carried, 0, sums)
    }
  }
}

/** Four rows at a time, so that no sum waits for another. */
function multiply(matrix: Float64Array, vector: Float64Array, base: number, product: Float64Array): void {
  for (let row = 0; row < LABEL_COUNT; row += 4) {
    let first = 0
    let second = 0
    let third = 0
    let fourth = 0
    for (let column = 0, at = row * LABEL_COUNT; column < LABEL_COUNT; column++, at++) {
      const value = vector[base + column]
      first += value * matrix[at]
      second += value * matrix[at + LABEL_COUNT]
      third += value * matrix[at + 2 * LABEL_COUNT]
      fourth += value * matrix[at + 3 * LABEL_COUNT]
    }
    product[row] = first
    product[row + 1] = second
    product[row + 2] = third
    product[row + 3] = fourth
  }
}

function normalize(values: Float64Array, base: number): void {
  let total = 0
  for (let label = 0; label < LABEL_COUNT; label++) total += values[base + label]
  const scale = 1 / total
  for (let label = 0; label < LABEL_COUNT; label++) values[base + label] *= scale
}
