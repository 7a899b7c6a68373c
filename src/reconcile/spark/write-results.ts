import type { Cluster, ResultColumn } from '../../platform/spark/cluster.ts'
import { rowsOf } from '../../platform/spark/stage.ts'
import { CAUSE_HEADERS } from '../consent/causes.ts'
import { MEMBER, OTHER_VALUE, QUEUED } from './group-components.ts'

export const RESULTS = ['members', 'resolved', 'other_values', 'withheld', 'review_queue'] as const

const personId = (header: string, id: string): ResultColumn => ({ header, from: `printf('P%06d', ${id})` })
const cells = (headers: readonly string[], first = 0): ResultColumn[] =>
  headers.map((header, at) => ({ header, from: first + at }))

/** The columns are those of the CSV files. `people` has each `anchor` with its `id`, `reason` and `cells`: its row, or what withholds it. */
export async function writeResults(
  cluster: Cluster,
  to: string,
  { grouped, people }: { grouped: string; people: string },
  { headers, hidesWithheld }: { headers: readonly string[]; hidesWithheld: boolean },
): Promise<void> {
  const listed = `(SELECT anchor, id, reason FROM ${people} ${hidesWithheld ? "WHERE reason = ''" : ''})`
  const id = personId('person_id', 'id')
  const results: Record<(typeof RESULTS)[number], [query: string, columns: ResultColumn[]]> = {
    members: [
      `SELECT id, cells FROM ${rowsOf(MEMBER, grouped)} JOIN ${listed} USING (anchor)`,
      [
        ...cells(['record', 'source', 'source_id']),
        id,
        { header: 'row', from: 3, type: 'BIGINT' },
        ...cells(['kind'], 4),
      ],
    ],
    resolved: [`SELECT id, cells FROM ${people} WHERE reason = ''`, [id, ...cells(headers)]],
    other_values: [
      `SELECT id, cells FROM ${rowsOf(OTHER_VALUE, grouped)} JOIN ${listed} USING (anchor) WHERE reason = ''`,
      [id, ...cells(['column', 'value', 'record'])],
    ],
    withheld: [
      `SELECT id, reason, cells FROM ${listed} JOIN (SELECT anchor, cells FROM ${people}) USING (anchor)
       WHERE reason NOT IN ('', 'no person')`,
      [id, { header: 'reason', from: 'reason' }, ...cells(CAUSE_HEADERS)],
    ],
    review_queue: [
      `SELECT cells, probability, one.id AS left_id, other.id AS right_id FROM ${rowsOf(QUEUED, grouped)} q
       JOIN ${listed} one ON one.anchor = q.anchor JOIN ${listed} other ON other.anchor = q.partner`,
      [
        ...cells(['left', 'right']),
        { header: 'probability', from: 'CAST(probability AS DOUBLE)' },
        ...cells(['reason', 'reason_key'], 2),
        personId('left_person_id', 'left_id'),
        personId('right_person_id', 'right_id'),
        ...cells(['question'], 4),
      ],
    ],
  }
  for (const name of RESULTS) await cluster.write(`${to}/${name}`, ...results[name])
}
