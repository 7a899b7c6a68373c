// The part of the consent gate that reaches across components: people who are withheld for what another's row says.
import type { Cluster } from '../../platform/spark/cluster.ts'
import type { Emit, RowKind } from '../../platform/spark/stage.ts'
import { isUnread, mentionsIn, mentionsOf } from '../consent/mentions.ts'
import { isShared, marksNamedBy } from '../consent/shared-rows.ts'
import { namingMarksOf } from '../consent/withheld-names.ts'
import type { Source } from '../workspace/sources.ts'
import type { GroupedMember } from './gate-people.ts'
import { digestOf } from './records.ts'
import { marksAsPartner, type Refusals } from './refusals.ts'

/**
 * A `shared` row (a couple's, or one marked deleted) meets the people who are `named` in it, and an `unread` row those
 * whom its cells make `known`. Any row may hold a mark that is someone's `own`. `anchor` is the first key of the person.
 */
export const MARK: RowKind = { tag: 'mark', numbers: ['anchor'], texts: ['role', 'mark'] }

/** Which of the meetings can take place. */
export interface Meetings {
  shared: boolean
  unread: boolean
  own: boolean
}

export function emitMarks(
  anchor: number,
  members: readonly GroupedMember[],
  { secret, meetings, sources }: { secret: string; meetings: Meetings; sources: readonly Source[] },
  emit: Emit,
): void {
  const give = (role: string, marksOf: (member: GroupedMember) => string[]): void => {
    for (const mark of new Set(members.flatMap(marksOf))) emit(MARK, anchor, role, digestOf(secret, mark))
  }
  if (meetings.shared) {
    give('shared', ({ normalized: record }) => (isShared(record) ? marksNamedBy(record) : []))
    give('named', ({ normalized: record }) => marksAsPartner(record))
  }
  if (meetings.own) give('own', (member) => namingMarksOf(member.normalized, member, sources[member.source]))
  if (!meetings.unread) return
  give('known', ({ normalized: record }) => mentionsOf(record))
  if (members.every(({ normalized: record }) => isUnread(record))) give('unread', ({ cells }) => mentionsIn(cells))
}

/** Gives a subquery of each `anchor` that is withheld for what another's row says, with the `reason`. */
export async function withheldByOthers(
  cluster: Cluster,
  { people, marks }: { people: string; marks: string },
  lasting: Refusals | undefined,
): Promise<string> {
  const orLasting = (columns: string): string => (lasting ? `UNION ALL SELECT ${columns} FROM ${lasting.marks}` : '')
  const tied = `(SELECT * FROM ${marks} WHERE role IN ('shared', 'named'))`
  const shared = await cluster.store(
    `SELECT DISTINCT anchor FROM ${tied} own JOIN (
       SELECT DISTINCT * FROM (SELECT mark, role FROM ${tied} JOIN ${people} USING (anchor) WHERE refused = 1 ${orLasting("mark, 'named'")})
     ) said ON said.mark = own.mark AND said.role != own.role`,
  )
  const own = `(SELECT anchor, reason FROM ${people} WHERE reason != '' UNION ALL SELECT anchor, 'revoked' FROM ${shared})`
  // Of all reasons, "revoked" is the last in the alphabet.
  return `(SELECT anchor, max(reason) AS reason FROM (
    SELECT anchor, 'revoked' AS reason FROM ${shared}
    UNION ALL SELECT anchor, reason FROM ${marks} JOIN (
      SELECT mark, max(reason) AS reason
      FROM (SELECT mark, reason FROM ${marks} JOIN ${own} USING (anchor) WHERE role = 'known' ${orLasting("mark, 'revoked'")})
      GROUP BY mark) USING (mark)
    WHERE role = 'unread') GROUP BY anchor)`
}

/** The packs that hide withheld people keep Spark on one machine, so these need no join. */
export async function marksOfWithheld(
  cluster: Cluster,
  { people, marks }: { people: string; marks: string },
  lasting: Refusals | undefined,
): Promise<string[]> {
  const rows = await cluster.rows(
    `SELECT DISTINCT mark FROM ${marks} JOIN ${people} USING (anchor) WHERE role = 'own' AND reason NOT IN ('', 'no person')
     ${lasting ? `UNION SELECT mark FROM ${lasting.marks}` : ''}`,
  )
  return rows.flat()
}
