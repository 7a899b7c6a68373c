// Records as they travel between stages.
import { hash } from 'node:crypto'
import type { PersonRecord } from '../../person/record.ts'
import { RecordBatch } from '../../person/record-batch.ts'
import { type Encoded, encode } from '../match/encode.ts'
import { applyProfile, type Profile } from '../match/profile.ts'
import { packFacts, unpackFacts } from '../workspace/facts.ts'

/** What a row is besides its normalized record. Only grouping and the review read it. */
export type Entry = [row: number, sourceId: string, copy: number, cells: readonly string[]]

/** The source's id, a space, and the packed record as JSON. */
export const factsOf = (record: PersonRecord): string => `${record.source} ${JSON.stringify(packFacts(record))}`

export const packedIn = (facts: string): string => JSON.parse(facts.slice(facts.indexOf(' ') + 1))

export const recordIn = (facts: string): PersonRecord => unpackFacts(packedIn(facts), Number.parseInt(facts, 10))

export function batchOf(facts: readonly string[]): RecordBatch {
  const records = new RecordBatch(facts.length)
  for (const [at, one] of facts.entries()) records.set(at, recordIn(one))
  return records
}

/** Ready for comparing, just as they would be among all the records. */
export function profiled(
  facts: readonly string[],
  profile: Profile,
): { records: RecordBatch; encoded: Encoded; shares: ReturnType<typeof applyProfile> } {
  const records = batchOf(facts)
  const encoded = encode(records)
  return { records, encoded, shares: applyProfile(encoded, profile) }
}

/** Without the secret, nobody can test a guess against the result. */
export const digestOf = (secret: string, text: string): string => hash('sha256', secret + text).slice(0, 16)

const NUMBERS_PER_TASK = 1 << 16

/**
 * A subquery that gives the distinct values of a query's column `place` the numbers from `first` on, in their order.
 * One window over all of them would be one task, so each range is numbered by itself.
 */
export function numbered(query: string, first: number): string {
  const ranged = `(SELECT place, place - place % ${NUMBERS_PER_TASK} AS bucket FROM (${query}))`
  return `(SELECT place, ${first - 1} + earlier + row_number() OVER (PARTITION BY bucket ORDER BY place) AS number
    FROM ${ranged} JOIN (
      SELECT bucket, sum(size) OVER (ORDER BY bucket) - size AS earlier
      FROM (SELECT bucket, count(*) AS size FROM ${ranged} GROUP BY bucket)) USING (bucket))`
}
