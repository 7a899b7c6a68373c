import { BIRTH, COMPARISONS, GIVEN, levelAt, type Pattern } from './comparisons.ts'
import { COUNTED_FIELDS } from './frequencies.ts'
import type { Profile } from './profile.ts'

/** The numbers that EM fits. Arrays follow COMPARISONS and their levels. */
export interface Parameters {
  /** The chance that two records taken at random are one person. */
  samePrior: number
  /** The chance that they are two people of one household. */
  housematePrior: number
  /** The share of all records that are a record's own further copies. They make its values look commoner than they are. */
  ownCopies: number
  /** For each counted field, the mean share of a record's value: the frequency at which `u` holds unscaled. */
  meanShares: number[]
  m: number[][]
  u: number[][]
  shared: number[]
}

/** All that is needed to score any two records. Plain JSON, with no field value in it. */
export interface MatchModel extends Parameters, Profile {}

const GIVEN_AT = COMPARISONS.indexOf(GIVEN)
const BIRTH_AT = COMPARISONS.indexOf(BIRTH)
const COUNTED_AT = Int32Array.from(COMPARISONS, (one) =>
  COUNTED_FIELDS.findIndex(({ comparison }) => comparison === one),
)
const COUNTED_WIDTH = COUNTED_FIELDS.length
const COUNT = COMPARISONS.length

/** Tables by comparison and level are flat, with this many places for each comparison. */
const LEVELS = 1 + Math.max(...COMPARISONS.map(({ mask }) => mask))
const byLevel = (value: (index: number, level: number) => number): Float64Array => {
  const table = new Float64Array(COUNT * LEVELS)
  COMPARISONS.forEach(({ levels }, index) => {
    for (let level = 0; level < levels.length; level++) table[index * LEVELS + level] = value(index, level)
  })
  return table
}
const [PLAIN, EXACT] = [0, 1]
const FREQUENCIES = Int8Array.from(
  byLevel((index, level) => [undefined, 'exact', 'scaled'].indexOf(COMPARISONS[index].levels[level].frequency)),
)
const [NAME_KINSHIP, AGE_KINSHIP] = [GIVEN, BIRTH].map(({ levels }) =>
  Float64Array.from(levels, ({ kinship = 1 }) => kinship),
)
/** A rare name makes a near miss at most this many times less likely by chance. */
const MOST_SCALING = 4

/** A rate among all pairs, less the part that is one person's. The estimate is rough, so a quarter always stays. */
export function amongStrangers(rate: number, amongCopies: number): number {
  return Math.max(rate - amongCopies, rate / 8)
}

/**
 * Fellegi-Sunter with three classes. Each comparison gives a ratio m/u for one person against strangers. Housemates
 * share a field with the chance `shared`, and then look like one person in it; otherwise they look like strangers.
 */
export class Weigher {
  /** Of the pair last weighed: each comparison's ratio, and the odds of either class against strangers. */
  readonly ratios = new Float64Array(COUNT)
  same = Number.NaN
  housemate = Number.NaN

  #namesakesOrTwins = Number.NaN
  readonly #parameters: Parameters
  readonly #shares: Float32Array
  readonly #shared: Float64Array
  /** Likewise, but 0 for the first name and the birth date, which are weighed together. */
  readonly #sharedAlone: Float64Array
  readonly #meanShares: Float64Array
  readonly #m: Float64Array
  readonly #plainRatios: Float64Array

  constructor(parameters: Parameters, shares: Float32Array) {
    const { samePrior, housematePrior, ownCopies, meanShares, m, u, shared } = parameters
    // Objects of one shape keep `weigh` quick.
    this.#parameters = { samePrior, housematePrior, ownCopies, meanShares, m, u, shared }
    this.#shares = shares
    this.#shared = Float64Array.from(shared)
    this.#sharedAlone = this.#shared.map((chance, index) => (index === GIVEN_AT || index === BIRTH_AT ? 0 : chance))
    this.#meanShares = Float64Array.from(meanShares)
    this.#m = byLevel((index, level) => m[index][level])
    this.#plainRatios = byLevel((index, level) => (level === 0 ? 1 : m[index][level] / u[index][level]))
  }

  weigh(pattern: Pattern, left: number, right: number): void {
    const { ratios } = this
    const shared = this.#shared
    const sharedAlone = this.#sharedAlone
    const plainRatios = this.#plainRatios
    const shares = this.#shares
    const m = this.#m
    const { ownCopies } = this.#parameters
    let { samePrior: same, housematePrior: housemate } = this.#parameters
    for (let index = 0; index < COUNT; index++) {
      const at = index * LEVELS + levelAt(pattern, index)
      let ratio = plainRatios[at]
      if (FREQUENCIES[at] !== PLAIN) {
        const counted = COUNTED_AT[index]
        // The commoner of the two values is the likelier one to be the true spelling.
        const held = Math.max(shares[left * COUNTED_WIDTH + counted], shares[right * COUNTED_WIDTH + counted])
        const share = amongStrangers(held, ownCopies)
        if (FREQUENCIES[at] !== EXACT) {
          const scaled = ratio / Math.max(held / this.#meanShares[counted], 1 / MOST_SCALING)
          // Level 1 is exact agreement, which a near miss may not outweigh.
          ratio = Math.min(scaled, m[index * LEVELS + 1] / share)
        } else if (held > 0) {
          // Otherwise the names agree although both stand whole in the other column, and nothing was counted.
          ratio = m[at] / share
        }
      }
      ratios[index] = ratio
      same *= ratio
      housemate *= 1 + sharedAlone[index] * (ratio - 1)
    }

    // Housemates may share a first name or a birth date, but not both: twins are never namesakes.
    const nameKinship = NAME_KINSHIP[levelAt(pattern, GIVEN_AT)]
    const ageKinship = AGE_KINSHIP[levelAt(pattern, BIRTH_AT)]
    const namesakes = shared[GIVEN_AT] * ratios[GIVEN_AT] * ageKinship
    const twins = shared[BIRTH_AT] * ratios[BIRTH_AT] * nameKinship
    this.#namesakesOrTwins = namesakes + twins + (1 - shared[GIVEN_AT] - shared[BIRTH_AT]) * nameKinship * ageKinship
    this.same = same
    this.housemate = housemate * this.#namesakesOrTwins
  }

  /** Brings what `weigh` needs of these records into the cache, all at once. */
  fetchShares(records: Int32Array, count: number): void {
    let sum = 0
    for (let at = 0; at < count; at++) sum += this.#shares[records[at] * COUNTED_WIDTH]
    this.ratios[0] = sum
  }

  get parameters(): Parameters {
    return this.#parameters
  }

  /** If the pair last weighed are housemates, the chance that they share this field. */
  sharing(index: number): number {
    const shared = this.#shared[index]
    const whole =
      index === GIVEN_AT || index === BIRTH_AT ? this.#namesakesOrTwins : 1 + shared * (this.ratios[index] - 1)
    return (shared * this.ratios[index]) / whole
  }
}
