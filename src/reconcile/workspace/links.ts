import type { DecisiveLinks } from '../match/group-people.ts'
import { FINDING_SHIFT } from '../match/guards.ts'
import type { Grouping, Links } from '../match/result.ts'
import { IN_LIST, type SqlValue } from './database.ts'
import { reviewersNeeded } from './meta.ts'
import type { RecordKey } from './views.ts'
import type { Workspace } from './workspace.ts'

export type KeyPair = readonly [a: RecordKey, b: RecordKey]

export function ordered(left: RecordKey, right: RecordKey): KeyPair {
  return left < right ? [left, right] : [right, left]
}

/** Everything that a change to these records can affect: closed under links, verdicts and people. In key order. */
export function connectedRecords({ db }: Workspace, seeds: readonly RecordKey[], only?: DecisiveLinks): RecordKey[] {
  const counts = only
    ? `(probability >= ${only.leastProbability} OR signs >> ${FINDING_SHIFT} IN (${only.findings}))`
    : 'true'
  // A positive number is a record and a negative one a person, so that each person is expanded only once.
  return db.column<number>(
    `WITH RECURSIVE reached(node) AS (
       SELECT value FROM json_each(?)
       UNION SELECT b FROM reached JOIN links ON a = node AND ${counts}
       UNION SELECT a FROM reached JOIN links ON b = node AND ${counts}
       UNION SELECT b FROM reached JOIN verdicts ON a = node
       UNION SELECT a FROM reached JOIN verdicts ON b = node
       UNION SELECT -person FROM reached JOIN records ON key = node WHERE person IS NOT NULL
       UNION SELECT key FROM reached JOIN records ON person = -node)
     SELECT key FROM reached CROSS JOIN records ON key = node WHERE person IS NOT NULL ORDER BY key`,
    JSON.stringify(seeds),
  )
}

/** The other records that these have links with. In key order. */
export function linkedRecords({ db }: Workspace, keys: readonly RecordKey[]): RecordKey[] {
  const list = JSON.stringify(keys)
  const own = new Set(keys)
  return db
    .column<RecordKey>(
      `SELECT b FROM links WHERE a ${IN_LIST} UNION SELECT a FROM links WHERE b ${IN_LIST} ORDER BY 1`,
      list,
      list,
    )
    .filter((key) => !own.has(key))
}

/** The links among these records, by their positions; with `touching`, only those with an end among these. */
export function loadLinks(
  { db }: Workspace,
  positions: ReadonlyMap<RecordKey, number>,
  touching?: readonly RecordKey[],
): Links {
  const list = JSON.stringify(touching ?? [...positions.keys()])
  const select = `SELECT * FROM links WHERE a ${IN_LIST}`
  const rows = db.all<{ a: number; b: number; probability: number; signs: number }>(
    touching ? `${select} UNION SELECT * FROM links WHERE b ${IN_LIST} ORDER BY a, b` : select,
    ...(touching ? [list, list] : [list]),
  )
  return {
    left: Int32Array.from(rows, ({ a }) => positions.get(a) as number),
    right: Int32Array.from(rows, ({ b }) => positions.get(b) as number),
    probability: Float64Array.from(rows, ({ probability }) => probability),
    signs: Int32Array.from(rows, ({ signs }) => signs),
  }
}

export function replaceLinks(workspace: Workspace, keys: ArrayLike<RecordKey>, links: Links): void {
  workspace.db.exec('DELETE FROM links')
  workspace.db.withoutIndex('links_by_b', () => addLinks(workspace, keys, links))
}

export function addLinks({ db }: Workspace, keys: ArrayLike<RecordKey>, links: Links): void {
  function* rows(): Generator<SqlValue[]> {
    for (let at = 0; at < links.left.length; at++) {
      yield [keys[links.left[at]], keys[links.right[at]], links.probability[at], links.signs[at]]
    }
  }
  db.insert('INSERT OR FAIL INTO links', rows())
}

/**
 * Replaces what is still open, queued or contradicted, among these records or in the whole workspace. Of the records
 * `beyond`, which `grouping` numbers after the others, only the pairs with those others are replaced.
 */
export function replaceOpenPairs(
  workspace: Workspace,
  keys: ArrayLike<RecordKey>,
  grouping: Grouping,
  scope: 'these' | 'all',
  beyond: readonly RecordKey[] = [],
): void {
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
  db.insert(
    'INSERT OR FAIL INTO queue',
    grouping.review.map(({ left, right, probability, reason }) => {
      const pair = ordered(keyAt(left), keyAt(right))
      return [pair[0], pair[1], probability, reason]
    }),
  )
  db.insert(
    'INSERT OR IGNORE INTO contradictions',
    grouping.contradicted.map(([left, right]) => ordered(keys[left], keys[right])),
  )
  if (reviewersNeeded(workspace) > 1) queueAwaitingApprovals(workspace, scope === 'all' ? undefined : Array.from(keys))
}

/** Two people whom one reviewer has merged by hand come before the next, under a reason that does not give that away. */
function queueAwaitingApprovals({ db }: Workspace, keys?: readonly RecordKey[]): void {
  const rows = db.rows<[RecordKey, RecordKey, number]>(
    `WITH pairs AS (
       SELECT min(a, b) AS a, max(a, b) AS b, verdict FROM live_verdicts
       WHERE verdict != 'unsure' AND (?1 IS NULL OR a IN (SELECT value FROM json_each(?1)))
       UNION ALL SELECT a, b, 'queued' FROM queue WHERE ?1 IS NULL
       UNION ALL SELECT a, b, 'queued' FROM queue WHERE a IN (SELECT value FROM json_each(?1)))
     SELECT a, b, coalesce((SELECT probability FROM links WHERE links.a = pairs.a AND links.b = pairs.b), 0)
     FROM pairs CROSS JOIN records one ON one.key = a CROSS JOIN records other ON other.key = b
     WHERE one.person != other.person
     GROUP BY min(one.person, other.person), max(one.person, other.person) HAVING min(verdict IN ('same', 'hold'))`,
    keys ? JSON.stringify(keys) : null,
  )
  db.insert(
    'INSERT INTO queue',
    rows.map((row) => [...row, 'uncertain']),
  )
}
