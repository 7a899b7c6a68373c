// A record is sent to each of its blocks, and is screened and compared there. Far fewer pairs come back than meet.
import type { RecordBatch } from '../../person/record-batch.ts'
import type { Cluster } from '../../platform/spark/cluster.ts'
import { type Emit, type Fields, groupsOf, type RowKind, rowsOf, type Stage } from '../../platform/spark/stage.ts'
import { hashText, mixText, scramble } from '../../text/hash.ts'
import { type BlockingRule, blockingRules } from '../match/blocking-rules.ts'
import { blocksOfRule, joinBlocks, ruleOfParts } from '../match/blocks.ts'
import { createRangeScorer } from '../match/candidates.ts'
import { createPairComparison } from '../match/compare/pair.ts'
import { CELL, type Encoded, forEachItem } from '../match/encode.ts'
import { isEmailAlone } from '../match/findings.ts'
import { lotOf } from '../match/fit.ts'
import { COUNTED_FIELDS, meanShares } from '../match/frequencies.ts'
import { scoreLinks } from '../match/links.ts'
import { type MatchModel, Weigher } from '../match/model.ts'
import type { Profile } from '../match/profile.ts'
import { recordKeys } from '../match/record-keys.ts'
import type { MatchSettings } from '../match/result.ts'
import { candidatesIn, withRecords } from './fit-model.ts'
import { profiled } from './records.ts'

export interface Blocking {
  population: number
  /** Whether keys have 64 bits. One machine's have 32, whose chance meetings must be the same for the people to be. */
  isWide: boolean
  /** By rule, the keys whose blocks are split before they are sent. */
  large: number[][]
  hasEmailsAlone: boolean
}

/** A route says which rule a block is of, and by which of the rule's keys it was split. */
const ROUTES_PER_RULE = 16
/** Every holder of an email, for the rows that have nothing else. */
const EMAIL_ROUTE = -1
const OTHER_SEED = 0x2545f491

const rulesFor = (encoded: Encoded, population: number): BlockingRule[] =>
  blockingRules(encoded, recordKeys(encoded), population)

/** A rule may give one key twice. `rest` is the key's second half. */
function keysOf(rule: BlockingRule, record: number): [key: number, rest: number][] {
  const keys: [number, number][] = []
  rule.keys(record, (key, rest = 0) => {
    if (key !== 0 && !keys.some(([other]) => other === key)) keys.push([key, rest])
  })
  return keys
}

/** Under the rule -1, a counted field's sum of shares. */
const TALLY: RowKind = { tag: 'tally', numbers: ['rule', 'key'], texts: ['amount'] }

export const countKeys: Stage<{ profile: Profile; population: number }> = {
  name: 'count-keys',
  gives: [TALLY],
  start:
    ({ profile, population }, emit) =>
    (rows) => {
      const { encoded, shares } = profiled(
        rows.map(([facts]) => facts),
        profile,
      )
      for (const [field, mean] of meanShares(shares).entries()) {
        const holders = rows.filter((_, record) => COUNTED_FIELDS[field].hashOf(encoded, record) !== 0)
        emit(TALLY, -1, field, mean * holders.length)
      }
      for (const [index, rule] of rulesFor(encoded, population).entries()) {
        if (rule.chained) continue
        const counts = new Map<number, number>()
        for (let record = 0; record < encoded.count; record++)
          for (const [key] of keysOf(rule, record)) counts.set(key, (counts.get(key) ?? 0) + 1)
        // To count too few does no harm: the block is then split where it arrives.
        for (const [key, count] of counts) if (count > 1) emit(TALLY, index, key, count)
      }
    },
}

/** Finds the keys that more than `most` records hold, and the mean share of each counted field. */
export async function surveyKeys(
  cluster: Cluster,
  records: string,
  job: { profile: Profile; population: number },
  most: number,
): Promise<{ large: number[][]; meanShares: number[] }> {
  const tallies = await cluster.pipe(countKeys, job, `SELECT facts FROM ${records}`)
  const rows = await cluster.rows(
    `SELECT * FROM (SELECT rule, key, sum(CAST(amount AS DOUBLE)) AS total FROM ${rowsOf(TALLY, tallies)} GROUP BY rule, key)
     WHERE rule < 0 OR total > ${most}`,
  )
  const large: number[][] = []
  const means = COUNTED_FIELDS.map(() => 1)
  for (const [rule, key, total] of rows.map((row) => row.map(Number))) {
    if (rule >= 0) large[rule] = [...(large[rule] ?? []), key]
    else if (total > 0) means[key] = total / job.profile.frequencies[key].total
  }
  return { large, meanShares: means }
}

const SENT: RowKind = { tag: 'sent', numbers: ['high', 'low', 'route', 'key'], texts: ['facts'] }

export const sendToBlocks: Stage<Blocking & { profile: Profile }> = {
  name: 'block',
  gives: [SENT],
  start: ({ profile, population, isWide, large, hasEmailsAlone }, emit) => {
    const areLarge = large.map((keys) => new Set(keys))
    return (rows) => {
      const { records, encoded } = profiled(
        rows.map(([, facts]) => facts),
        profile,
      )
      const rules = rulesFor(encoded, population)
      for (const [record, [key, facts]] of rows.entries()) {
        const restOf = isWide ? secondHalves(records, record) : () => 0
        const send = (high: number, low: number, route: number): void => emit(SENT, high, low >>> 0, route, key, facts)
        for (const [index, rule] of rules.entries()) {
          const route = index * ROUTES_PER_RULE
          for (const [hash, rest] of keysOf(rule, record)) {
            if (!areLarge[index]?.has(hash)) {
              send(hash, restOf(hash, rest), route)
              continue
            }
            for (const [split, keyOf] of rule.splitBy.entries())
              if (keyOf(record) !== 0) send(hash, keyOf(record), route + split + 1)
          }
        }
        if (hasEmailsAlone)
          forEachItem(encoded, record, CELL.emails, (hash) => send(hash, restOf(hash, 0), EMAIL_ROUTE))
      }
    }
  },
}

/** The matcher holds an email, a phone or an id as one hash, so a second is taken from its text. */
function secondHalves(records: RecordBatch, record: number): (key: number, rest: number) => number {
  const { emails, phones, ids } = records.at(record)
  const texts = new Map([...emails, ...phones, ...ids].map((text) => [hashText(text), text]))
  return (key, rest) => (texts.has(key) ? scramble(mixText(OTHER_SEED, texts.get(key) as string)) : rest)
}

/** `lot` is -1 for a pair that only an email brought together. The pair of 0 and 0 says how many pairs met. */
const PAIR: RowKind = { tag: 'pair', numbers: ['a', 'b', 'pattern', 'lot', 'met'], texts: [] }

export const compareInBlocks: Stage<{ model: MatchModel; population: number }> = {
  name: 'compare',
  gives: [PAIR],
  groupedBy: ['block', 'route'],
  start:
    ({ model, population }, emit) =>
    (batch) => {
      const groups = [...groupsOf(batch, 2)].filter(({ length }) => length > 1)
      const rows = groups.flatMap((group) => group.sort((a, b) => Number(a[2]) - Number(b[2])))
      if (rows.length === 0) return
      const { encoded, shares } = profiled(
        rows.map((row) => row[3]),
        model,
      )
      const rules = rulesFor(encoded, population)

      // Each group is one key of its route's rule, which cuts it up as one machine would.
      const routeOf = Int32Array.from(rows, ([, route]) => Number(route))
      const groupOf = new Int32Array(rows.length)
      let start = 0
      for (const [number, group] of groups.entries()) {
        groupOf.fill(number + 1, start, start + group.length)
        if (routeOf[start] === EMAIL_ROUTE) pairWithEmailAlone(encoded, group, start, emit)
        start += group.length
      }
      const ofRoutes = [...new Set(routeOf)]
        .filter((route) => route !== EMAIL_ROUTE)
        .map((route) => {
          const [rule, split] = [rules[Math.floor(route / ROUTES_PER_RULE)], route % ROUTES_PER_RULE]
          return blocksOfRule(encoded, {
            ...(split === 0 ? rule : ruleOfParts(rule, split - 1)),
            keys: (record, give) => routeOf[record] === route && give(groupOf[record]),
          })
        })
      const score = createRangeScorer(encoded, joinBlocks(rows.length, ofRoutes), new Weigher(model, shares))
      const { left, right, pattern, scored } = score(0, rows.length)
      for (let at = 0; at < left.length; at++)
        emit(
          PAIR,
          rows[left[at]][2],
          rows[right[at]][2],
          pattern[at],
          lotOf(encoded.fingerprints, left[at], right[at]),
          0,
        )
      emit(PAIR, 0, 0, 0, -1, scored)
    },
}

const comparisons = new WeakMap<Encoded, ReturnType<typeof createPairComparison>>()

/** What `pairsOfEmailsAlone` gives for one email, whose holders begin at `start`. */
function pairWithEmailAlone(encoded: Encoded, holders: readonly Fields[], start: number, emit: Emit): void {
  const [hub] = [...holders.keys()]
    .filter((at) => isEmailAlone(encoded, start + at))
    .sort((a, b) => encoded.fingerprints[start + a] - encoded.fingerprints[start + b])
  if (hub === undefined) return
  const compare = comparisons.get(encoded) ?? createPairComparison(encoded)
  comparisons.set(encoded, compare)
  for (const at of holders.keys()) {
    const [a, b] = [Math.min(at, hub), Math.max(at, hub)]
    if (holders[a][2] !== holders[b][2]) emit(PAIR, holders[a][2], holders[b][2], compare(start + a, start + b), -1, 0)
  }
}

/** Gives a table of the pairs that may be more than strangers, and how many pairs met, once for each key. */
export async function findCandidates(
  cluster: Cluster,
  records: string,
  model: MatchModel,
  blocking: Blocking,
): Promise<{ pairs: string; candidates: number; met: number }> {
  const sent = await cluster.pipe(sendToBlocks, { ...blocking, profile: model }, `SELECT key, facts FROM ${records}`)
  const compared = await cluster.pipe(
    compareInBlocks,
    { model, population: blocking.population },
    `SELECT high * 4294967296 + low AS block, route, key, facts FROM ${rowsOf(SENT, sent)}`,
  )
  const pairs = await cluster.store(
    `SELECT a, b, max(pattern) AS pattern, max(lot) AS lot, sum(met) AS met FROM ${rowsOf(PAIR, compared)} GROUP BY a, b`,
  )
  const [counts] = await cluster.rows(
    `SELECT count(CASE WHEN lot >= 0 THEN 1 END), coalesce(sum(met), 0) FROM ${pairs}`,
  )
  return { pairs, candidates: Number(counts[0]), met: Number(counts[1]) }
}

/** A probability stays text, which loses no digit. */
const LINK: RowKind = { tag: 'link', numbers: ['a', 'b', 'signs'], texts: ['probability'] }

export const weighPairs: Stage<{ model: MatchModel; settings: MatchSettings }> = {
  name: 'weigh',
  gives: [LINK],
  start:
    ({ model, settings }, emit) =>
    (rows) => {
      const { keys, facts, candidates } = candidatesIn(rows)
      const { records, encoded, shares } = profiled(facts, model)
      // No record counts as new, as the pairs of an email alone are among the candidates already.
      const { links } = scoreLinks(records, encoded, candidates, new Weigher(model, shares), settings, 0)
      for (let at = 0; at < links.left.length; at++)
        emit(LINK, keys[links.left[at]], keys[links.right[at]], links.signs[at], links.probability[at])
    },
}

export async function scorePairs(
  cluster: Cluster,
  { records, pairs }: { records: string; pairs: string },
  model: MatchModel,
  settings: MatchSettings,
): Promise<string> {
  const weighed = await cluster.pipe(weighPairs, { model, settings }, withRecords(pairs, records))
  return cluster.store(`SELECT * FROM ${rowsOf(LINK, weighed)}`)
}
