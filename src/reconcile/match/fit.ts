import { combine } from '../../text/hash.ts'
import type { Candidates } from './candidates.ts'
import { createPairComparison } from './compare/pair.ts'
import { COMPARISONS, levelAt } from './comparisons.ts'
import type { Encoded } from './encode.ts'
import { meanShares } from './frequencies.ts'
import { KeyGroups } from './key-groups.ts'
import { amongStrangers, type Parameters, Weigher } from './model.ts'

// Each prior counts as this many observed pairs, so that priors carry a small file and data a large one.
const M_PRIOR_PAIRS = 200
const U_PRIOR_PAIRS = 5000
const SHARED_PRIOR_PAIRS = 200
const CLASS_PRIOR_PAIRS = 5

/** However clean a file is, the next row may be someone who moved, married or goes by a nickname. */
const LEAST_SHARE_OF_PRIOR = 0.2
/** Housemates for each pair of one person. Without this floor, a file with no couples would merge the first couple. */
const LEAST_HOUSEMATES = 0.005

const MOST_RANDOM_PAIRS = 50_000
/** Far fewer than there are fingerprints, so that a bucket still holds records that differ. */
const MOST_BUCKETS = 2 ** 28
const MOST_FITTED_PAIRS = 20_000
const MOST_ROUNDS = 12
/** The fit has settled once neither class's prior moves by more than this share in a round. */
const SETTLED = 0.004
/** A pair this unlikely to be more than strangers adds nothing worth the counting. */
const NEGLIGIBLE = 0.001

const allPairs = (count: number): number => (count * (count - 1)) / 2

function priorFor(expectedPairs: number, count: number): number {
  return Math.min(0.5, (expectedPairs + CLASS_PRIOR_PAIRS) / (allPairs(count) + 200 * CLASS_PRIOR_PAIRS))
}

/**
 * The priors, with `u` measured on pairs taken at random, nearly all of whom are strangers. With `whole`, the records
 * may be only those of a larger population that share a bucket.
 */
export function initialParameters(
  encoded: Encoded,
  shares: Float32Array,
  whole: { count: number; meanShares: number[] } = { count: encoded.count, meanShares: meanShares(shares) },
): Parameters {
  const compare = createPairComparison(encoded)
  const { count } = whole
  const tallies = COMPARISONS.map(({ levels }) => levels.map(() => 0))
  forEachRandomPair(encoded, randomBuckets(count).count, (left, right) => {
    const pattern = compare(left, right)
    for (let index = 0; index < tallies.length; index++) tallies[index][levelAt(pattern, index)]++
  })
  return {
    samePrior: priorFor(count / 2, count),
    housematePrior: priorFor(count / 2, count),
    ownCopies: 0,
    meanShares: whole.meanShares.map(steady),
    m: COMPARISONS.map(({ levels }) => levels.map(({ m }) => m)),
    u: COMPARISONS.map(({ levels }, index) =>
      toShares(levels.map(({ u }, level) => u * U_PRIOR_PAIRS + tallies[index][level])),
    ),
    shared: COMPARISONS.map(({ shared: [, prior] }) => prior),
  }
}

/**
 * Expectation maximization, with no labels. `u` comes from random pairs, and every pair that is no candidate counts as strangers,
 * so the choice of blocking rules does not bias the fit. With `whole`, the candidates may be only those that are sampled.
 */
export function fit(
  initial: Parameters,
  encoded: Encoded,
  shares: Float32Array,
  candidates: Candidates,
  whole: { count: number; candidates: number } = { count: encoded.count, candidates: candidates.left.length },
): Parameters {
  const { count } = whole
  const sample = sampleOf(candidates, encoded.fingerprints, sampleLimit(whole.candidates))
  const scale = whole.candidates / Math.max(1, sample.length / SAMPLE_WIDTH)
  let parameters = initial

  for (let round = 0; round < MOST_ROUNDS; round++) {
    const before = parameters
    const { levels, sharing, couldShare, samePairs, housematePairs } = expect(new Weigher(parameters, shares), sample)
    const copies = (samePairs * scale) / Math.max(1, allPairs(count))
    const trust = count / (count + U_PRIOR_PAIRS)
    parameters = {
      meanShares: initial.meanShares,
      ownCopies: steady(trust * Math.max(0, copies - 1 / count) || 0),
      samePrior: steady(priorFor(samePairs * scale, count)),
      housematePrior: steady(priorFor(Math.max(housematePairs, LEAST_HOUSEMATES * samePairs) * scale, count)),
      m: COMPARISONS.map((comparison, index) =>
        toShares([...levels[index]]).map((m, level) =>
          steady(Math.max(m, LEAST_SHARE_OF_PRIOR * comparison.levels[level].m)),
        ),
      ),
      u: initial.u.map((rates, index) =>
        rates.map((u, level) => steady(amongStrangers(u, trust * copies * parameters.m[index][level]))),
      ),
      shared: COMPARISONS.map(({ shared: [least, , most] }, index) =>
        steady(Math.min(most, Math.max(least, sharing[index] / couldShare[index]))),
      ),
    }
    const hasSettled = (prior: 'samePrior' | 'housematePrior'): boolean =>
      Math.abs(parameters[prior] / before[prior] - 1) < SETTLED
    if (hasSettled('samePrior') && hasSettled('housematePrior')) break
  }
  return parameters
}

/** What the sample is expected to hold, with the priors. Arrays follow COMPARISONS. */
interface Expected {
  levels: Float64Array[]
  sharing: Float64Array
  couldShare: Float64Array
  samePairs: number
  housematePairs: number
}

function expect(weigher: Weigher, sample: Int32Array): Expected {
  const levels = COMPARISONS.map(({ levels }) => Float64Array.from(levels, ({ m }) => m * M_PRIOR_PAIRS))
  const sharing = Float64Array.from(COMPARISONS, ({ shared: [, prior] }) => prior * SHARED_PRIOR_PAIRS)
  const couldShare = Float64Array.from(COMPARISONS, () => SHARED_PRIOR_PAIRS)
  let samePairs = 0
  let housematePairs = 0

  for (let at = 0; at < sample.length; at += SAMPLE_WIDTH) {
    const pattern = sample[at]
    weigher.weigh(pattern, sample[at + 1], sample[at + 2])
    if (weigher.same + weigher.housemate < NEGLIGIBLE) continue
    const total = 1 + weigher.same + weigher.housemate
    const same = weigher.same / total
    const housemate = weigher.housemate / total
    samePairs += same
    housematePairs += housemate
    for (let index = 0; index < COMPARISONS.length; index++) {
      const level = levelAt(pattern, index)
      if (level === 0) continue
      levels[index][level] += same
      sharing[index] += housemate * weigher.sharing(index)
      couldShare[index] += housemate
    }
  }

  return { levels, sharing, couldShare, samePairs, housematePairs }
}

/** A record's bucket is its fingerprint modulo `count`. Past 5 million records, only those below `used` are needed. */
export function randomBuckets(records: number): { count: number; used: number } {
  const wanted = Math.ceil(allPairs(records) / Math.min(Math.max(4000, records), MOST_RANDOM_PAIRS))
  const count = Math.min(wanted, MOST_BUCKETS)
  return { count, used: Math.ceil((count * count) / wanted) }
}

/** The pairs that fall in one bucket by their content, so that row order plays no part. */
function forEachRandomPair(
  { fingerprints, rows }: Encoded,
  bucketCount: number,
  visit: (left: number, right: number) => void,
): void {
  const buckets = new KeyGroups(fingerprints.length)
  for (let at = 0; at < rows.length; at++) buckets.add(1 + ((fingerprints[rows[at]] >>> 0) % bucketCount), rows[at])
  buckets.forEach((records) => {
    const areTwo = records.length === 2 && fingerprints[records[0]] !== fingerprints[records[1]]
    const distinct = areTwo ? records : [...new Map(records.map((record) => [fingerprints[record], record])).values()]
    for (let one = 1; one < distinct.length; one++)
      for (let other = 0; other < one; other++) visit(distinct[one], distinct[other])
  })
}

/** A pair is sampled if its lot is below the limit. Lots go by content, so that any row order gives the same sample. */
export const lotOf = (fingerprints: Int32Array, left: number, right: number): number =>
  combine(0, fingerprints[left] + fingerprints[right]) >>> 0
export const sampleLimit = (candidates: number): number => 2 ** 32 * (MOST_FITTED_PAIRS / candidates)

/** A pattern and its two records. */
const SAMPLE_WIDTH = 3

function sampleOf({ left, right, pattern }: Candidates, fingerprints: Int32Array, limit: number): Int32Array {
  const sample: number[] = []
  for (let at = 0; at < left.length; at++) {
    if (lotOf(fingerprints, left[at], right[at]) < limit) sample.push(pattern[at], left[at], right[at])
  }
  return Int32Array.from(sample)
}

/** Shares among the levels that are not `missing`. */
function toShares(tallies: readonly number[]): number[] {
  const total = tallies.slice(1).reduce((sum, tally) => sum + tally, 0)
  return tallies.map((tally, level) => (level === 0 ? 1 : tally / total))
}

/** Drops the last digits, which depend on the order in which pairs were summed. */
function steady(value: number): number {
  return Number(value.toPrecision(6))
}
