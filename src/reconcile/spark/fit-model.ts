// The matcher's model, from counts that Spark adds up and from samples of a fixed size.
import type { Cluster } from '../../platform/spark/cluster.ts'
import { groupsOf, type RowKind, rowsOf, type Stage } from '../../platform/spark/stage.ts'
import type { Candidates } from '../match/candidates.ts'
import { areManyFamilies, MOST_FAMILIES } from '../match/crowded.ts'
import { fit, initialParameters, randomBuckets, sampleLimit } from '../match/fit.ts'
import { COUNTED_FIELDS, findFirstNames, frequencyTable, THE_PAIR } from '../match/frequencies.ts'
import { refuseIfHouseholds } from '../match/households.ts'
import type { MatchModel } from '../match/model.ts'
import type { Profile } from '../match/profile.ts'
import type { MatchSettings } from '../match/result.ts'
import { Terms } from '../match/terms.ts'
import { HOLDING, VALUE_COUNT } from './read-files.ts'
import { profiled } from './records.ts'

/** More than a frequency table lists. */
const MOST_COUNTS = 100_000

const CROWDED: RowKind = { tag: 'crowded', numbers: ['hash'], texts: [] }

export const findCrowded: Stage<null> = {
  name: 'crowded',
  gives: [CROWDED],
  groupedBy: ['hash'],
  start: (_, emit) => (rows) => {
    const terms = new Terms()
    const holders = Array.from(groupsOf(rows, 1), (group) => ({
      hash: group[0][0],
      names: new Set(group.map(([, family]) => terms.intern(JSON.parse(family)))),
    }))
    for (const { hash, names } of holders) if (areManyFamilies(terms, names)) emit(CROWDED, hash)
  },
}

/** `read` is the output of `readFiles`. */
export async function countValues(cluster: Cluster, read: string): Promise<Profile> {
  const crowded = await cluster.pipe(
    findCrowded,
    null,
    `SELECT hash, family FROM (
       SELECT *, count(*) OVER (PARTITION BY hash) AS families FROM (SELECT DISTINCT hash, family FROM ${rowsOf(HOLDING, read)}))
     WHERE families > ${MOST_FAMILIES}`,
  )
  const counts = rowsOf(VALUE_COUNT, read)
  // No value has the hash 0, so it stands for a field's total. No field is -1.
  const rows = await cluster.rows(
    `SELECT field, hash, holders FROM (
       SELECT *, row_number() OVER (PARTITION BY field ORDER BY holders DESC, hash) AS nth
       FROM (SELECT field, hash, sum(holders) AS holders FROM ${counts} GROUP BY field, hash) WHERE holders > ${THE_PAIR})
     WHERE nth <= ${MOST_COUNTS}
     UNION ALL SELECT field, 0, sum(holders) FROM ${counts} GROUP BY field
     UNION ALL SELECT -1, hash, 0 FROM ${rowsOf(CROWDED, crowded)}`,
  )
  const countsIn = (field: number): Map<number, number> =>
    new Map(rows.filter((row) => Number(row[0]) === field).map(([, hash, holders]) => [Number(hash), Number(holders)]))
  const frequencies = COUNTED_FIELDS.map((_, field) => {
    const counted = countsIn(field)
    const total = counted.get(0) ?? 0
    counted.delete(0)
    return frequencyTable(counted, total)
  })
  return {
    frequencies,
    crowded: [...countsIn(-1).keys()].sort((a, b) => a - b),
    firstNames: findFirstNames(frequencies),
  }
}

/** The model before any fitting, from the records that fall in a bucket with another. */
export async function startModel(
  cluster: Cluster,
  records: string,
  profile: Profile,
  whole: { count: number; meanShares: number[] },
): Promise<MatchModel> {
  const { count, used } = randomBuckets(Math.max(2, whole.count))
  const rows = await cluster.rows(
    `SELECT facts FROM ${records} WHERE key IN (
       SELECT key FROM (
         SELECT key, count(*) OVER (PARTITION BY fingerprint % ${count}) AS mates
         FROM (SELECT fingerprint, max(key) AS key FROM ${records} WHERE fingerprint % ${count} < ${used} GROUP BY fingerprint))
       WHERE mates > 1)`,
  )
  const { encoded, shares } = profiled(
    rows.map(([facts]) => facts),
    profile,
  )
  return { ...initialParameters(encoded, shares, whole), ...profile }
}

/** A query for some of the pairs with their records: `a`, `b`, `pattern`, and the facts of each. */
export function withRecords(pairs: string, records: string): string {
  return `SELECT a, b, pattern, one.facts AS left_facts, other.facts AS right_facts
    FROM ${pairs} JOIN ${records} one ON one.key = a JOIN ${records} other ON other.key = b`
}

/** The rows of `withRecords` as the matcher takes them. The records are in the order of their `keys`. */
export function candidatesIn(rows: readonly (readonly string[])[]): {
  keys: number[]
  facts: string[]
  candidates: Candidates
} {
  const factsOfKey = new Map<number, string>()
  for (const [a, b, , one, other] of rows) factsOfKey.set(Number(a), one).set(Number(b), other)
  const keys = [...factsOfKey.keys()].sort((a, b) => a - b)
  const positions = new Map(keys.map((key, at) => [key, at]))
  const side = (field: number): Int32Array =>
    Int32Array.from(rows, (row) => positions.get(Number(row[field])) as number)
  const pattern = Int32Array.from(rows, (row) => Number(row[2]))
  return {
    keys,
    facts: keys.map((key) => factsOfKey.get(key) as string),
    candidates: { left: side(0), right: side(1), pattern, blocked: rows.length, scored: rows.length },
  }
}

export async function fitModel(
  cluster: Cluster,
  { records, pairs }: { records: string; pairs: string },
  start: MatchModel,
  whole: { count: number; candidates: number },
  settings: MatchSettings,
): Promise<MatchModel> {
  const limit = Math.ceil(Math.min(2 ** 32, sampleLimit(whole.candidates)))
  const sampled = await cluster.rows(withRecords(`(SELECT * FROM ${pairs} WHERE lot >= 0 AND lot < ${limit})`, records))
  // Sums of fractions depend on their order.
  const { facts, candidates } = candidatesIn(
    sampled.sort((x, y) => Number(x[0]) - Number(y[0]) || Number(x[1]) - Number(y[1])),
  )
  if (settings.assume.includes('distinct-addresses')) refuseIfHouseholds(candidates)
  const { encoded, shares } = profiled(facts, start)
  const fitted = fit(start, encoded, shares, candidates, whole)
  return { ...start, ...fitted, samePrior: settings.prior ?? fitted.samePrior }
}
