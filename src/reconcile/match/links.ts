import type { RecordBatch } from '../../person/record-batch.ts'
import { type Helpers, NO_HELPERS } from '../../text/parts.ts'
import { joinShared } from '../../text/shared-memory.ts'
import { type Candidates, joinCandidates } from './candidates.ts'
import { createPairComparison } from './compare/pair.ts'
import { EMAIL, levelOf, type Pattern } from './comparisons.ts'
import { confirmContacts, isNamedAfter } from './contacts.ts'
import { pairsOfEmailsAlone } from './email-alone.ts'
import { type Encoded, fetchRows } from './encode.ts'
import { createExaminer, isEmailAlone } from './findings.ts'
import { createJudge } from './guards.ts'
import type { Parameters, Weigher } from './model.ts'
import { probabilityOf } from './probability.ts'
import type { Links, MatchCounts, MatchSettings } from './result.ts'

/** Pairs less likely than this are counted and dropped. */
const FLOOR = 0.02

const HISTOGRAM_STEPS = 20
const PAIRS_IN_PART = 8192
const PAIRS_FETCHED_AT_ONCE = 64

/** All that a thread needs, beside the encoded records, to score any part. */
export interface LinkingJob {
  step: 'link'
  /** With their contacts confirmed. */
  pairs: Candidates
  /** By `pairKey`, where a row with only an email meets the one whom that email is named after. */
  namedAfter: ReadonlySet<number>
  parameters: Parameters
  settings: MatchSettings
}

interface LinkedPart extends Links {
  histogram: Int32Array
}

type LinkScorer = (pattern: Pattern, left: number, right: number) => { signs: number; probability: number }

const pairKey = ({ count }: Encoded, left: number, right: number): number => left * count + right

/**
 * Gives each candidate its probability under the fitted model, and keeps those above the floor. Only pairs with a record
 * before `newCount` are wanted. The candidates' patterns are confirmed in place.
 */
export function scoreLinks(
  records: RecordBatch,
  encoded: Encoded,
  candidates: Candidates,
  weigher: Weigher,
  settings: MatchSettings,
  newCount: number = encoded.count,
  helpers: Helpers = NO_HELPERS,
): { links: Links; counts: MatchCounts } {
  const pairs = withEmailsAlone(encoded, candidates, newCount)
  const namedAfter = readContacts(records, encoded, pairs)
  const job: LinkingJob = { step: 'link', pairs, namedAfter, parameters: weigher.parameters, settings }
  const parts = new Array<LinkedPart>(Math.ceil(pairs.left.length / PAIRS_IN_PART))
  helpers.shareParts('matchParts', {
    count: parts.length,
    job,
    doPart: createLinker(encoded, weigher, job),
    receive(linked, part) {
      parts[part] = linked
    },
  })

  const column = (name: 'left' | 'right' | 'signs'): Int32Array =>
    joinShared(
      Int32Array,
      parts.map((part) => part[name]),
    )
  const probability = joinShared(
    Float64Array,
    parts.map((part) => part.probability),
  )
  const scored = Math.max(candidates.scored, pairs.left.length)
  const histogram = Array.from({ length: HISTOGRAM_STEPS }, (_, step) =>
    parts.reduce((sum, part) => sum + part.histogram[step], step === 0 ? scored - pairs.left.length : 0),
  )
  return {
    links: { left: column('left'), right: column('right'), probability, signs: column('signs') },
    counts: { blocked: Math.max(candidates.blocked, scored), scored, kept: probability.length, histogram },
  }
}

function withEmailsAlone(encoded: Encoded, candidates: Candidates, newCount: number): Candidates {
  const byEmail = pairsOfEmailsAlone(encoded).filter(([first]) => first < newCount)
  if (byEmail.length === 0) return candidates
  const { left, right } = candidates
  const known = new Set<number>()
  for (let at = 0; at < left.length; at++) {
    if (isEmailAlone(encoded, left[at]) || isEmailAlone(encoded, right[at]))
      known.add(pairKey(encoded, left[at], right[at]))
  }
  const more = byEmail.filter(([one, other]) => !known.has(pairKey(encoded, one, other)))
  const compare = createPairComparison(encoded)
  const added = {
    left: Int32Array.from(more, ([one]) => one),
    right: Int32Array.from(more, ([, other]) => other),
    pattern: Int32Array.from(more, ([one, other]) => compare(one, other)),
  }
  return joinCandidates([candidates, { ...added, blocked: 0, scored: 0 }])
}

/** Does all that needs the emails and phones themselves, which other threads do not have. */
function readContacts(records: RecordBatch, encoded: Encoded, { left, right, pattern }: Candidates): Set<number> {
  const { positions } = encoded
  const namedAfter = new Set<number>()
  for (let at = 0; at < left.length; at++) {
    const one = positions[left[at]]
    const other = positions[right[at]]
    pattern[at] = confirmContacts(records, pattern[at], one, other)
    if (levelOf(pattern[at], EMAIL) !== EMAIL.exact) continue
    const isLeftAlone = isEmailAlone(encoded, left[at])
    if (isLeftAlone === isEmailAlone(encoded, right[at])) continue
    if (isNamedAfter(records, one, other, isLeftAlone ? other : one))
      namedAfter.add(pairKey(encoded, left[at], right[at]))
  }
  return namedAfter
}

export function createLinker(encoded: Encoded, weigher: Weigher, job: LinkingJob): (part: number) => LinkedPart {
  const { pairs, namedAfter, settings } = job
  const floor = Math.min(FLOOR, settings.review)
  const score = scorerOf(encoded, weigher, settings, floor, (left, right) =>
    namedAfter.has(pairKey(encoded, left, right)),
  )
  const room = Math.min(PAIRS_IN_PART, pairs.left.length)
  const [left, right, signs] = [0, 1, 2].map(() => new Int32Array(room))
  const probability = new Float64Array(room)

  return (part) => {
    const histogram = new Int32Array(HISTOGRAM_STEPS)
    const end = Math.min((part + 1) * PAIRS_IN_PART, pairs.left.length)
    let kept = 0
    for (let at = part * PAIRS_IN_PART; at < end; at++) {
      if (at % PAIRS_FETCHED_AT_ONCE === 0) {
        const coming = pairs.right.subarray(at, at + PAIRS_FETCHED_AT_ONCE)
        fetchRows(encoded, coming, coming.length)
        weigher.fetchShares(coming, coming.length)
      }
      const link = score(pairs.pattern[at], pairs.left[at], pairs.right[at])
      histogram[Math.min(HISTOGRAM_STEPS - 1, Math.floor(link.probability * HISTOGRAM_STEPS))]++
      if (link.probability < floor) continue
      left[kept] = pairs.left[at]
      right[kept] = pairs.right[at]
      signs[kept] = link.signs
      probability[kept++] = link.probability
    }
    return {
      left: left.slice(0, kept),
      right: right.slice(0, kept),
      probability: probability.slice(0, kept),
      signs: signs.slice(0, kept),
      histogram,
    }
  }
}

/** For one pair at a time, of records that were encoded in their given order. */
export function createLinkScorer(
  records: RecordBatch,
  encoded: Encoded,
  weigher: Weigher,
  settings: MatchSettings,
  floor = 0,
): LinkScorer {
  const score = scorerOf(encoded, weigher, settings, floor, (left, right, holder) =>
    isNamedAfter(records, left, right, holder),
  )
  return (pattern, left, right) => score(confirmContacts(records, pattern, left, right), left, right)
}

/** Weighs a pair, and takes a second look at it unless it falls below the floor. */
function scorerOf(
  encoded: Encoded,
  weigher: Weigher,
  settings: MatchSettings,
  floor: number,
  isNamed: (left: number, right: number, holder: number) => boolean,
): LinkScorer {
  const judge = createJudge(settings)
  const examiner = createExaminer(encoded, judge, weigher, isNamed)
  return (pattern, left, right) => {
    weigher.weigh(pattern, left, right)
    const probability = probabilityOf(weigher, judge(pattern), settings)
    if (probability < floor && !examiner.isWorthALook(pattern, left, right)) return { signs: pattern, probability }
    return examiner.examine(pattern, probability, left, right)
  }
}
