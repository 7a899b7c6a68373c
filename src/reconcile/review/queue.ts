import { DisjointSets } from '../match/disjoint-sets.ts'
import type { Reason } from '../match/result.ts'
import { IN_LIST } from '../workspace/database.ts'
import type { KeyPair } from '../workspace/links.ts'
import { reviewersNeeded } from '../workspace/meta.ts'
import { People } from '../workspace/people.ts'
import type { Page, Paging, QueueItem, RecordKey, Verdict } from '../workspace/views.ts'
import type { Workspace } from '../workspace/workspace.ts'
import { reviewerKey } from './actions.ts'
import { cardsOfRecords, pageLimits } from './cards.ts'

export interface QueueFilter {
  reason?: Reason
  /** Leaves out what this reviewer has approved already, and puts their "not sure" last. */
  reviewer?: string
}

export interface BulkFilter extends QueueFilter {
  /** Sets of records that the reviewer has begun to work on. Pairs between the people of one set are left out. */
  begun?: readonly (readonly RecordKey[])[]
}

export interface QueueSample extends Page<QueueItem> {
  /** Pairs that were marked "not sure". They are not in the total. */
  unsure: number
  /** Likewise, those of the filter's `begun`. */
  begun: number
  /** Likewise, those of a person whom a verdict set apart from another that the queue still connects them with. */
  setApart: number
}

export interface QueueRow {
  a: RecordKey
  b: RecordKey
  probability: number
  reason: Reason
  unsure: number
}

/** A pair as one number, which SQLite looks up much faster than two. */
const PAIR = '(a << 32 | b)'
const said = (verdict: string): string =>
  `${PAIR} IN (SELECT ${PAIR} FROM verdicts WHERE verdict = '${verdict}' AND action IN (
     SELECT id FROM actions WHERE reviewer_key = ?2 AND NOT undone))`

const QUEUE_COLUMNS = `a, b, probability, reason, ${said('unsure')} AS unsure`
const FILTERED = `FROM queue WHERE (?1 IS NULL OR reason = ?1) AND NOT ${said('same')}`
const IN_ORDER = `SELECT ${QUEUE_COLUMNS} ${FILTERED} ORDER BY unsure, probability DESC, a, b`

const valuesOf = ({ reason, reviewer }: QueueFilter): [string | null, string] => [reason ?? null, reviewerKey(reviewer)]

export function queuePage(workspace: Workspace, query: QueueFilter & Paging = {}): Page<QueueItem> {
  const { db } = workspace
  const rows = db.all<QueueRow>(`${IN_ORDER} LIMIT ?3 OFFSET ?4`, ...valuesOf(query), ...pageLimits(query))
  return {
    total: db.count(`SELECT count(*) ${FILTERED}`, ...valuesOf(query)),
    items: queueItems(new People(workspace), rows),
  }
}

/** Of the pairs that one verdict would cover: from the likeliest to the least likely, in equal steps. */
export function sampleQueue(workspace: Workspace, filter: BulkFilter, size: number): QueueSample {
  const { pairs, ...leftOut } = pairsForOneVerdict(workspace, filter)
  const length = Math.min(pairs.length, pageLimits({ limit: size })[0])
  const rows = Array.from({ length }, (_, step) => {
    const pair = pairs[Math.round((step * (pairs.length - 1)) / Math.max(1, length - 1))]
    return workspace.db.get<QueueRow>('SELECT *, 0 AS unsure FROM queue WHERE a = ? AND b = ?', ...pair) as QueueRow
  })
  return { total: pairs.length, ...leftOut, items: queueItems(new People(workspace), rows) }
}

/** A pair that was marked "not sure" has been looked at, and no verdict on a whole set takes it along. */
export function pairsForOneVerdict(
  workspace: Workspace,
  filter: BulkFilter,
): { pairs: KeyPair[]; unsure: number; begun: number; setApart: number } {
  const doubted = verdictsByPeople(workspace, 'unsure', reviewersNeeded(workspace) > 1 ? filter.reviewer : undefined)
  const rows = workspace.db.rows<[RecordKey, RecordKey, number, number]>(
    `SELECT a, b, (SELECT person FROM records WHERE key = a), (SELECT person FROM records WHERE key = b)
     ${FILTERED} ORDER BY probability DESC, a, b`,
    ...valuesOf(filter),
  )
  const open = rows.filter(([, , ...people]) => !doubted.has(peopleKey(people)))
  const select = `SELECT person FROM records WHERE key ${IN_LIST}`
  const begun = (filter.begun ?? []).map((keys) => new Set(workspace.db.column<number>(select, JSON.stringify(keys))))
  const free = open.filter(([, , one, other]) => !begun.some((people) => people.has(one) && people.has(other)))
  const contested = contestedPeople(workspace)
  const plain = free.filter(([, , one, other]) => !contested.has(one) && !contested.has(other))
  return {
    pairs: plain.map(([a, b]) => [a, b]),
    unsure: rows.length - open.length,
    begun: open.length - free.length,
    setApart: free.length - plain.length,
  }
}

/** People who were set apart from each other, and whom a chain of queued pairs would join again. */
function contestedPeople(workspace: Workspace): Set<number> {
  const rejected = [...verdictsByPeople(workspace, 'different').keys()].map((key) => key.split(' ').map(Number))
  if (rejected.length === 0) return new Set()
  const chains = DisjointSets.bare(workspace.get('nextPerson') ?? 1)
  const queued = workspace.db.rows<[number, number]>(
    'SELECT one.person, other.person FROM queue CROSS JOIN records one ON one.key = a CROSS JOIN records other ON other.key = b',
  )
  for (const people of queued) chains.unite(...people)
  return new Set(rejected.filter(([one, other]) => chains.find(one) === chains.find(other)).flat())
}

export function peopleKey([one, other]: readonly number[]): string {
  return `${Math.min(one, other)} ${Math.max(one, other)}`
}

/** By `peopleKey`, the last action in which this reviewer, or anyone, said that of two people who are still apart. */
export function verdictsByPeople({ db }: Workspace, verdict: Verdict, reviewer?: string): Map<string, number> {
  const rows = db.rows<number[]>(
    `SELECT action, one.person, other.person
     FROM live_verdicts CROSS JOIN records one ON one.key = a CROSS JOIN records other ON other.key = b
     WHERE verdict = ?1 AND (?2 IS NULL OR reviewer_key = ?2) AND one.person != other.person ORDER BY action`,
    verdict,
    reviewer === undefined ? null : reviewerKey(reviewer),
  )
  return new Map(rows.map(([action, ...people]) => [peopleKey(people), action]))
}

/** The items that name any of these records. */
export function queuedWith({ db }: Workspace, keys: readonly RecordKey[], reviewer?: string): QueueRow[] {
  const among = 'IN (SELECT value FROM json_each(?1))'
  const sql = `SELECT ${QUEUE_COLUMNS} FROM queue WHERE a ${among} OR b ${among} ORDER BY probability DESC`
  return db.all(sql, JSON.stringify(keys), reviewerKey(reviewer))
}

export function queueItems(people: People, rows: readonly QueueRow[]): QueueItem[] {
  const cardOf = cardsOfRecords(
    people,
    rows.flatMap(({ a, b }) => [a, b]),
  )
  return rows.map(({ a, b, probability, reason, unsure }) => ({
    left: a,
    right: b,
    probability,
    reason,
    leftPerson: cardOf(a),
    rightPerson: cardOf(b),
    unsure: unsure === 1,
  }))
}
