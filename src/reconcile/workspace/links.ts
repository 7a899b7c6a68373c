import type { DecisiveLinks } from '../match/group-people.ts'
import { FINDING_SHIFT } from '../match/guards.ts'
import type { Grouping, Links } from '../match/result.ts'
import { IN_LIST } from './database.ts'
import { type Link, linksOf } from './link-blocks.ts'
import { reviewersNeeded } from './meta.ts'
import type { QueueEntry, RecordKey } from './views.ts'
import type { Workspace } from './workspace.ts'

export type KeyPair = readonly [a: RecordKey, b: RecordKey]

export function ordered(left: RecordKey, right: RecordKey): KeyPair {
  return left < right ? [left, right] : [right, left]
}

/** Everything that a change to these records can affect: closed under links, verdicts and people. In key order. */
export function connectedRecords({ db }: Workspace, seeds: readonly RecordKey[], only?: DecisiveLinks): RecordKey[] {
  const counts = ({ probability, signs }: Link): boolean =>
    !only || probability >= only.leastProbability || only.findings.includes(signs >> FINDING_SHIFT)
  const reached = new Set(seeds)
  const isNew = (key: RecordKey): boolean => reached.size < reached.add(key).size
  const these = 'IN (SELECT value FROM json_each(?1))'
  for (let last = [...reached]; last.length > 0; ) {
    const next = db
      .jsonRows<RecordKey>(
        `SELECT b FROM verdicts WHERE a ${these} UNION ALL SELECT a FROM verdicts WHERE b ${these}
         UNION ALL SELECT key FROM records WHERE person IN (SELECT person FROM records WHERE key ${these})`,
        JSON.stringify(last),
      )
      .filter(isNew)
    for (const { a, b } of linksOf(db, last).filter(counts)) {
      if (isNew(a)) next.push(a)
      if (isNew(b)) next.push(b)
    }
    last = next
  }
  const present = `SELECT key FROM records WHERE person IS NOT NULL AND key ${IN_LIST}`
  return db.jsonRows<RecordKey>(present, JSON.stringify([...reached])).sort((one, other) => one - other)
}

/** The other records that these have links with. In key order. */
export function linkedRecords({ db }: Workspace, keys: readonly RecordKey[]): RecordKey[] {
  const own = new Set(keys)
  const ends = new Set(linksOf(db, keys).map(({ a, b }) => (own.has(a) ? b : a)))
  return [...ends].filter((key) => !own.has(key)).sort((one, other) => one - other)
}

/** The links among these records, by their positions; with `touching`, only those with an end among these. */
export function loadLinks(
  { db }: Workspace,
  positions: ReadonlyMap<RecordKey, number>,
  touching?: readonly RecordKey[],
): Links {
  const links = linksOf(db, touching ?? positions.keys())
    .filter(({ a }) => positions.has(a))
    .sort((one, other) => one.a - other.a || one.b - other.b)
  return {
    left: Int32Array.from(links, ({ a }) => positions.get(a) as number),
    right: Int32Array.from(links, ({ b }) => positions.get(b) as number),
    probability: Float64Array.from(links, ({ probability }) => probability),
    signs: Int32Array.from(links, ({ signs }) => signs),
  }
}

/**
 * Replaces what is still open, queued or contradicted, among these records or in the whole workspace. Of the records
 * `beyond`, which `grouping` numbers after the others, only the pairs with those others are replaced. Returns
 * the pairs that `grouping` has queued.
 */
export function replaceOpenPairs(
  workspace: Workspace,
  keys: ArrayLike<RecordKey>,
  grouping: Grouping,
  scope: 'these' | 'all',
  beyond: readonly RecordKey[] = [],
): QueueEntry[] {
  const { db } = workspace
  const keyAt = (position: number): RecordKey =>
    position < keys.length ? keys[position] : beyond[position - keys.length]
  if (beyond.length > 0) {
    const lists = [beyond, Array.from(keys)].map((list) => JSON.stringify(list))
    db.run(`DELETE FROM queue WHERE a ${IN_LIST} AND +b ${IN_LIST}`, ...lists)
  }
  for (const table of ['queue', 'contradictions']) {
    if (scope === 'all') db.exec(`DELETE FROM ${table}`)
    else db.run(`DELETE FROM ${table} WHERE a ${IN_LIST}`, JSON.stringify(Array.from(keys)))
  }
  const queued = grouping.review.map(({ left, right, probability, reason }): QueueEntry => {
    const pair = ordered(keyAt(left), keyAt(right))
    return [pair[0], pair[1], probability, reason]
  })
  db.insert('INSERT OR FAIL INTO queue', queued)
  db.insert(
    'INSERT OR IGNORE INTO contradictions',
    grouping.contradicted.map(([left, right]) => ordered(keys[left], keys[right])),
  )
  if (reviewersNeeded(workspace) > 1) queueAwaitingApprovals(workspace, scope === 'all' ? undefined : Array.from(keys))
  return queued
}

/** Two people whom one reviewer has merged by hand come before the next. A pair that is queued anyway keeps its reason. */
function queueAwaitingApprovals({ db }: Workspace, keys?: readonly RecordKey[]): void {
  const rows = db.rows<[RecordKey, RecordKey]>(
    `WITH pairs AS (
       SELECT min(a, b) AS a, max(a, b) AS b, verdict FROM live_verdicts
       WHERE verdict != 'unsure' AND (?1 IS NULL OR a IN (SELECT value FROM json_each(?1)))
       UNION ALL SELECT a, b, 'queued' FROM queue WHERE ?1 IS NULL
       UNION ALL SELECT a, b, 'queued' FROM queue WHERE a IN (SELECT value FROM json_each(?1)))
     SELECT a, b FROM pairs CROSS JOIN records one ON one.key = a CROSS JOIN records other ON other.key = b
     WHERE one.person != other.person
     GROUP BY min(one.person, other.person), max(one.person, other.person) HAVING min(verdict IN ('same', 'hold'))`,
    keys ? JSON.stringify(keys) : null,
  )
  const probabilityOf = (a: RecordKey, b: RecordKey): number =>
    linksOf(db, [a]).find((link) => link.a === a && link.b === b)?.probability ?? 0
  db.insert(
    'INSERT INTO queue',
    rows.map(([a, b]) => [a, b, probabilityOf(a, b), 'proposed']),
  )
}
