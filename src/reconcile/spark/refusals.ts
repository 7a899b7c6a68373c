// The parts of the consent gate that reach across components and runs. Where one machine looks a mark up, Spark joins on it.
import type { PersonRecord } from '../../person/record.ts'
import { type Cluster, storeStage, tableOf } from '../../platform/spark/cluster.ts'
import { type Emit, NULL, type RowKind, rowsOf, type Stage } from '../../platform/spark/stage.ts'
import { type LastingRefusal, marksToSeek, nameWordsOf } from '../consent/lasting.ts'
import { isUnread, mentionsIn, mentionsOf } from '../consent/mentions.ts'
import { refusalReader } from '../consent/row-refusals.ts'
import { isShared, marksNamedBy, marksOfPartner } from '../consent/shared-rows.ts'
import { idOf } from '../run/compare-versions.ts'
import { isAnswerIn } from '../run/keep-refusals.ts'
import type { Source } from '../workspace/sources.ts'
import { digestOf, type Entry, recordIn } from './records.ts'

/** A no as each run saves it, in case its cell is gone by the next. */
export interface SavedRefusal extends Pick<LastingRefusal, 'kind' | 'date' | 'records' | 'doubted' | 'marks'> {
  table: string
  header: string
  /** The first key of the records that came after it was last read. */
  since: number
}

export type HeldRefusal = Pick<LastingRefusal, 'kind' | 'date'>

export interface RefusalJob {
  sources: readonly Source[]
  secret: string
}

export const REFUSAL: RowKind = { tag: 'refusal', numbers: ['key'], texts: ['details'] }
const HELD: RowKind = { tag: 'held', numbers: ['key', 'sure'], texts: ['refusal'] }
const KEPT_MARK: RowKind = { tag: 'kept', numbers: ['since', 'withholds'], texts: ['mark', 'refusal'] }
const SOUGHT_MARK: RowKind = { tag: 'sought', numbers: ['key', 'sure'], texts: ['mark'] }

export const keepRefusals: Stage<RefusalJob & { decided: number[] }> = {
  name: 'keep-refusals',
  gives: [REFUSAL, HELD, KEPT_MARK],
  start({ sources, decided }, emit) {
    const readers = new Map(sources.map((source) => [source.id, { source, read: refusalReader(source) }]))
    const isDecided = new Set(decided)
    /** A no ends only when its own cell says something else. One that the cell still says is saved anew. */
    function isInItsCell({ table, header, kind }: SavedRefusal, certain: string, id: string, entry: string): boolean {
      const { source, read } = readers.get(Number(id)) ?? {}
      if (entry === NULL || !source || !read || tableOf(source.path ?? '') !== table) return false
      const [, , , cells]: Entry = JSON.parse(entry)
      const column = source.headers.indexOf(header)
      if (read(cells).some((said) => said.column === column && said.kind === kind)) return true
      const text = cells[column] ?? ''
      return certain === '1' && (kind === 'all' ? isAnswerIn(source, column, text) : text !== '')
    }
    return (rows) => {
      for (const [key, details, certain, source, entry] of rows) {
        const saved: SavedRefusal = JSON.parse(details)
        if (isInItsCell(saved, certain, source, entry)) continue
        const { kind, date, records, marks, since } = saved
        const doubted = saved.doubted.filter((other) => !isDecided.has(other))
        const held = JSON.stringify({ kind, date })
        emit(REFUSAL, key, JSON.stringify({ ...saved, doubted }))
        for (const other of records) emit(HELD, other, 1, held)
        for (const other of doubted) emit(HELD, other, 0, held)
        for (const mark of marks) emit(KEPT_MARK, since, Number(kind === 'all'), mark, held)
      }
    }
  },
}

export const seekRefusals: Stage<RefusalJob> = {
  name: 'seek-refusals',
  gives: [SOUGHT_MARK],
  start: ({ sources, secret }, emit) => {
    const idColumns = new Map(sources.map(({ id, mapping }) => [id, mapping.idColumn]))
    return (rows) => {
      for (const [key, facts, entry] of rows) {
        const [record, [, , , cells]]: [PersonRecord, Entry] = [recordIn(facts), JSON.parse(entry)]
        const { sure, doubted } = marksToSeek(record, idOf(cells, idColumns.get(record.source)))
        for (const mark of sure) emit(SOUGHT_MARK, key, 1, digestOf(secret, mark))
        for (const mark of doubted) emit(SOUGHT_MARK, key, 0, digestOf(secret, mark))
      }
    }
  },
}

/** The refusals whose row, column or file is gone, as subqueries. */
export interface Lasting {
  refusals: string
  /** Each record's `key`, whether it is `sure` to be the person's, and the `refusal`. */
  held: string
  marks: string
  hasRestrictions: boolean
}

/** `decided` are the records on which a reviewer has ruled. */
export async function findLasting(
  cluster: Cluster,
  { saved, records }: { saved: string; records: string },
  job: RefusalJob & { decided: number[] },
): Promise<Lasting | undefined> {
  const kept = await storeStage(
    cluster,
    keepRefusals,
    job,
    `SELECT key, details, certain, source, entry FROM (SELECT key, details FROM ${saved}) LEFT JOIN ${records} USING (key)`,
  )
  const [[count]] = await cluster.rows(`SELECT count(*) FROM ${rowsOf(REFUSAL, kept)}`)
  if (Number(count) === 0) return undefined
  const sought = await cluster.pipe(seekRefusals, job, `SELECT key, facts, entry FROM ${records}`)
  const marks = `(SELECT mark, refusal, withholds, min(since) AS since FROM ${rowsOf(KEPT_MARK, kept)} GROUP BY mark, refusal, withholds)`
  const held = await cluster.store(
    `SELECT key, sure, refusal FROM ${rowsOf(HELD, kept)} WHERE key IN (SELECT key FROM ${records})
     UNION SELECT key, sure, refusal FROM ${rowsOf(SOUGHT_MARK, sought)} JOIN ${marks} USING (mark) WHERE sure = 1 OR key >= since`,
  )
  const [[restrictions]] = await cluster.rows(
    `SELECT count(*) FROM ${held} WHERE sure = 1 AND refusal NOT LIKE '%"all"%'`,
  )
  return {
    refusals: rowsOf(REFUSAL, kept),
    held,
    marks: `(SELECT mark FROM ${marks} WHERE withholds = 1)`,
    hasRestrictions: Number(restrictions) > 0,
  }
}

/**
 * A `shared` row (a couple's, or one marked deleted) meets the people who are `named` in it, and an `unread` row those
 * whom its cells make `known`. `anchor` is the first key of the person.
 */
export const MARK: RowKind = { tag: 'mark', numbers: ['anchor'], texts: ['role', 'mark'] }

/** Which of the two meetings can take place. */
export interface Meetings {
  shared: boolean
  unread: boolean
}

export function emitMarks(
  anchor: number,
  members: readonly { normalized: PersonRecord; cells: readonly string[] }[],
  { secret, meetings }: { secret: string; meetings: Meetings },
  emit: Emit,
): void {
  const give = (role: string, marksOf: (member: (typeof members)[number]) => string[]): void => {
    for (const mark of new Set(members.flatMap(marksOf))) emit(MARK, anchor, role, digestOf(secret, mark))
  }
  if (meetings.shared) {
    give('shared', ({ normalized: record }) => (isShared(record) ? marksNamedBy(record) : []))
    give('named', ({ normalized: record }) =>
      isShared(record) || nameWordsOf(record).length === 0 ? [] : marksOfPartner(record),
    )
  }
  if (!meetings.unread) return
  give('known', ({ normalized: record }) => mentionsOf(record))
  if (members.every(({ normalized: record }) => isUnread(record))) give('unread', ({ cells }) => mentionsIn(cells))
}

/** Gives a subquery of each `anchor` that is withheld for what another's row says, with the `reason`. */
export async function withheldByOthers(
  cluster: Cluster,
  { people, marks }: { people: string; marks: string },
  lasting: Lasting | undefined,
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
