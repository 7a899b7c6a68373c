// From components to numbered people, each with their row or with what withholds it.
import type { Cluster } from '../../platform/spark/cluster.ts'
import { rowsOf } from '../../platform/spark/stage.ts'
import { type GroupJob, groupAll, PERSON } from './group-components.ts'
import { numbered } from './records.ts'
import type { Refusals } from './refusals.ts'
import { MARK, marksOfWithheld, withheldByOthers } from './withheld-by-others.ts'

/** `grouped` is the output of `groupComponents`. `people` has each `anchor` with its `id`, `reason` and `cells`. */
export async function findPeople(
  cluster: Cluster,
  tables: Record<'records' | 'links' | 'labels', string>,
  lasting: Refusals | undefined,
  job: GroupJob,
): Promise<{ grouped: string; people: string }> {
  const { meetings } = job
  const grouped = await groupAll(cluster, { ...tables, held: lasting?.held }, job)
  const [found, marks] = [rowsOf(PERSON, grouped), rowsOf(MARK, grouped)]
  const byOthers =
    meetings.shared || meetings.unread
      ? await withheldByOthers(cluster, { people: found, marks }, lasting)
      : "(SELECT 0 AS anchor, '' AS reason WHERE 1 = 0)"
  const people = await cluster.store(
    `SELECT own.anchor, coalesce(number, id) AS id, coalesce(nullif(own.reason, ''), other.reason, '') AS reason,
       CASE WHEN own.reason = '' AND other.reason <> '' THEN '["","",""]' ELSE cells END AS cells
     FROM ${found} own LEFT JOIN ${byOthers} other ON other.anchor = own.anchor
     LEFT JOIN ${numbered(`SELECT anchor AS place FROM ${found} WHERE id = 0`, job.nextPerson)} ON place = own.anchor`,
  )
  const withheldMarks = meetings.own ? await marksOfWithheld(cluster, { people, marks }, lasting) : []
  if (withheldMarks.length === 0) return { grouped, people }
  // Only now is it known whom the others' rows may not name.
  return findPeople(cluster, tables, lasting, { ...job, meetings: { ...meetings, own: false }, withheldMarks })
}
