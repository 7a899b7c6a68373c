import type { RecordBatch } from '../../person/record-batch.ts'
import type { Candidates } from './candidates.ts'
import { createPairComparison } from './compare/pair.ts'
import type { Pattern } from './comparisons.ts'
import { pairsOfEmailsAlone } from './email-alone.ts'
import type { Encoded } from './encode.ts'
import { createExaminer } from './findings.ts'
import { createJudge } from './guards.ts'
import type { Weigher } from './model.ts'
import { probabilityOf } from './probability.ts'
import type { Links, MatchCounts, MatchSettings } from './result.ts'

/** Pairs less likely than this are counted and dropped. */
const FLOOR = 0.02

const HISTOGRAM_STEPS = 20

/**
 * Gives each candidate its probability under the fitted model, and keeps those above the floor. Only pairs with a record
 * before `newCount` are wanted.
 */
export function scoreLinks(
  records: RecordBatch,
  encoded: Encoded,
  candidates: Candidates,
  weigher: Weigher,
  settings: MatchSettings,
  newCount: number = encoded.count,
): { links: Links; counts: MatchCounts } {
  const floor = Math.min(FLOOR, settings.review)
  const score = createLinkScorer(records, encoded, weigher, settings, floor)
  const byEmail = pairsOfEmailsAlone(encoded).filter(([first]) => first < newCount)
  const size = candidates.left.length + byEmail.length
  const histogram = new Array<number>(HISTOGRAM_STEPS).fill(0)
  const [left, right, signs] = [new Int32Array(size), new Int32Array(size), new Int32Array(size)]
  const probability = new Float64Array(size)

  let kept = 0
  let weighed = 0
  function add(one: number, other: number, pattern: Pattern): void {
    const link = score(pattern, one, other)
    left[kept] = one
    right[kept] = other
    signs[kept] = link.signs
    probability[kept] = link.probability
    histogram[Math.min(HISTOGRAM_STEPS - 1, Math.floor(link.probability * HISTOGRAM_STEPS))]++
    weighed++
    if (link.probability >= floor) kept++
  }

  const pairedByEmail = new Set(byEmail.map(([one, other]) => one * encoded.count + other))
  candidates.left.forEach((one, at) => {
    const other = candidates.right[at]
    if (byEmail.length === 0 || !pairedByEmail.has(one * encoded.count + other)) add(one, other, candidates.pattern[at])
  })
  if (byEmail.length > 0) {
    const compare = createPairComparison(encoded)
    for (const [one, other] of byEmail) add(one, other, compare(one, other))
  }
  const scored = Math.max(candidates.scored, weighed)
  const blocked = Math.max(candidates.blocked, scored)
  histogram[0] += scored - weighed
  return {
    links: {
      left: left.slice(0, kept),
      right: right.slice(0, kept),
      probability: probability.slice(0, kept),
      signs: signs.slice(0, kept),
    },
    counts: { blocked, scored, kept, histogram },
  }
}

/** Weighs a pair, and takes a second look at it unless it falls below the floor. */
export function createLinkScorer(
  records: RecordBatch,
  encoded: Encoded,
  weigher: Weigher,
  settings: MatchSettings,
  floor = 0,
): (pattern: Pattern, left: number, right: number) => { signs: number; probability: number } {
  const judge = createJudge(settings)
  const examiner = createExaminer(records, encoded, judge, weigher)
  const weigh = (pattern: Pattern, left: number, right: number): number => {
    weigher.weigh(pattern, left, right)
    return probabilityOf(weigher, judge(pattern), settings)
  }
  return (scored, left, right) => {
    const probability = weigh(scored, left, right)
    if (probability < floor && !examiner.isWorthALook(scored, left, right)) return { signs: scored, probability }
    const pattern = examiner.confirm(scored, left, right)
    return examiner.examine(pattern, pattern === scored ? probability : weigh(pattern, left, right), left, right)
  }
}
