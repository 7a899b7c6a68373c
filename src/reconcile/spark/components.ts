// Connected components. Spark contracts the graph until one task can finish it, which takes a number of rounds that
// grows with the logarithm of the longest chain (Bögeholz, Brand and Todor, "In-database connected component analysis").
import type { Cluster } from '../../platform/spark/cluster.ts'
import { type RowKind, rowsOf, type Stage } from '../../platform/spark/stage.ts'
import { DisjointSets } from '../match/disjoint-sets.ts'

const LABEL: RowKind = { tag: 'label', numbers: ['key', 'component'], texts: [] }

/** Larger than any key. The prime below it makes multiplying a shuffle of the keys. */
const KEYS = 2 ** 31
const PRIME = KEYS - 1

export const joinEdges: Stage<null> = {
  name: 'components',
  gives: [LABEL],
  groupedBy: ['everything'],
  start: (_, emit) => (rows) => {
    const numbers = new Map<string, number>()
    const numberOf = (key: string): number => numbers.get(key) ?? numbers.set(key, numbers.size).size - 1
    const sets = new DisjointSets(
      2 * rows.length,
      () => true,
      () => true,
    )
    for (const [, a, b] of rows) sets.unite(numberOf(a), numberOf(b))
    const keys = [...numbers.keys()]
    for (const [number, key] of keys.entries()) emit(LABEL, key, keys[sets.find(number)])
  },
}

/** Gives a table of each `key` in the edges `a`, `b`, with a key of its `component`. One task takes `most` edges. */
export async function findComponents(cluster: Cluster, edges: string, most: number, round = 1): Promise<string> {
  const [[count]] = await cluster.rows(`SELECT count(*) FROM ${edges}`)
  if (Number(count) <= most) {
    const labels = await cluster.pipe(joinEdges, null, `SELECT 0 AS everything, a, b FROM ${edges}`)
    return cluster.store(`SELECT * FROM ${rowsOf(LABEL, labels)}`)
  }
  // Each node goes to whichever of itself and its neighbours comes first, in an order that is new each round.
  const ranked = (node: string): string =>
    `CAST(${node} AS BIGINT) * ${(round * 1_583_458_089) % PRIME} % ${PRIME} * ${KEYS} + ${node}`
  const first = `CASE WHEN ${ranked('a')} < ${ranked('b')} THEN ${ranked('a')} ELSE ${ranked('b')} END AS first`
  const leaders = await cluster.store(
    `SELECT key, min(first) % ${KEYS} AS leader
     FROM (SELECT a AS key, ${first} FROM ${edges} UNION ALL SELECT b, ${first} FROM ${edges}) GROUP BY key`,
  )
  const contracted = await cluster.store(
    `SELECT DISTINCT one.leader AS a, other.leader AS b
     FROM ${edges} JOIN ${leaders} one ON one.key = a JOIN ${leaders} other ON other.key = b WHERE one.leader != other.leader`,
  )
  const rest = await findComponents(cluster, contracted, most, round + 1)
  return cluster.store(
    `SELECT own.key, coalesce(component, leader) AS component FROM ${leaders} own LEFT JOIN ${rest} rest ON rest.key = leader`,
  )
}
