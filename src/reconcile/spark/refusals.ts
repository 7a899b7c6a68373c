// Refusals that reach a record from elsewhere: from a couple's or a child's row, or from a cell that has gone since an earlier run.
// Where one machine looks a mark up, Spark joins on it.
import { tableOf } from '../../formats/parquet/format.ts'
import type { PersonRecord } from '../../person/record.ts'
import { type Cluster, storeStage } from '../../platform/spark/cluster.ts'
import { type Fields, NULL, type RowKind, rowsOf, type Stage } from '../../platform/spark/stage.ts'
import { guardiansRefusalReader } from '../consent/guardians.ts'
import { type LastingRefusal, marksToSeek, nameWordsOf, sureMarks } from '../consent/lasting.ts'
import { consentReader } from '../consent/read-consent.ts'
import { type CellRefusal, refusalReader } from '../consent/row-refusals.ts'
import { couplesNeed, isShared, marksNamedBy, marksOfEachPartner, marksOfPartner } from '../consent/shared-rows.ts'
import { saysYesIn } from '../consent/yes-in-cell.ts'
import { idOf } from '../workspace/records.ts'
import type { Source } from '../workspace/sources.ts'
import { type Limit, limitsOf, replacesLimit } from './limits.ts'
import { digestOf, type Entry, recordIn } from './records.ts'

/** A no as each run saves it, in case its cell is gone by the next. */
export interface SavedRefusal extends HeldRefusal, Pick<LastingRefusal, 'records' | 'doubted' | 'marks'> {
  table: string
  header: string
  /** The first key of the records that came after it was last read. */
  since: number
}

export type HeldRefusal = Pick<LastingRefusal, 'kind'> & Partial<Pick<LastingRefusal, 'date'>> & { limit?: Limit }

export interface RefusalJob {
  sources: readonly Source[]
  secret: string
}

/** `key` is the record whose cell says no. `partner` is one that a couple's row names, or 0. */
export const REFUSAL: RowKind = { tag: 'refusal', numbers: ['key', 'partner'], texts: ['details'] }
/** A saved no or limit whose own cell now allows more. */
const CHANGED: RowKind = { tag: 'changed', numbers: ['key'], texts: [] }
const HELD: RowKind = { tag: 'held', numbers: ['key', 'sure'], texts: ['refusal'] }
const KEPT_MARK: RowKind = { tag: 'kept', numbers: ['since', 'withholds'], texts: ['mark', 'refusal', 'need'] }
const SOUGHT_MARK: RowKind = { tag: 'sought', numbers: ['key', 'sure'], texts: ['mark'] }
/** Of a couple's row, whose `role` is `row` for its own sure marks, `named` for its people's, or a partner's number. */
const COUPLE_MARK: RowKind = { tag: 'couple', numbers: ['key', 'partners'], texts: ['role', 'mark'] }

const SHARE: RowKind = { tag: 'share', numbers: ['key', 'withholds'], texts: ['mark', 'details', 'refusal'] }
const PARTNER_MARK: RowKind = { tag: 'partner', numbers: ['partner'], texts: ['mark'] }

/** No yes of the partner's own lifts what the couple said. */
const ALWAYS = { earliest: '', latest: '9999-12-31' }

export const shareRefusals: Stage<RefusalJob> = {
  name: 'share-refusals',
  gives: [SHARE, PARTNER_MARK],
  start({ sources, secret }, emit) {
    const readers = readersOf(sources)
    const guardianReaders = new Map(sources.map((source) => [source.id, guardiansRefusalReader(source)]))
    return (rows) => {
      for (const [key, facts, entry] of rows) {
        const record = recordIn(facts)
        for (const mark of new Set(marksAsPartner(record))) emit(PARTNER_MARK, key, digestOf(secret, mark))
        const { source, read } = readers.get(record.source) ?? {}
        const readGuardians = guardianReaders.get(record.source)
        if (!source || !read || !(isShared(record) || readGuardians)) continue
        const [, , , cells]: Entry = JSON.parse(entry)
        const share = ({ kind, column }: CellRefusal, marks: readonly string[], withholds: boolean): void => {
          const held: HeldRefusal = { kind, date: ALWAYS }
          const cell = { table: tableOf(source.path ?? ''), header: source.headers[column] }
          const saved: SavedRefusal = { ...held, ...cell, records: [], doubted: [], marks: [], since: 0 }
          for (const mark of new Set(marks))
            emit(SHARE, key, Number(withholds), digestOf(secret, mark), JSON.stringify(saved), JSON.stringify(held))
        }
        // A death is only one's.
        for (const said of isShared(record) ? read(cells) : [])
          if (said.kind !== 'deceased') share(said, marksNamedBy(record), said.kind === 'all')
        for (const { refusal, guardian } of readGuardians?.(cells, () => record) ?? [])
          share(refusal, sureMarks(guardian, '', 'sought'), false)
      }
    }
  },
}

/** By which a couple's row, or one marked deleted, may name this record. */
export const marksAsPartner = (record: PersonRecord): string[] =>
  isShared(record) || nameWordsOf(record).length === 0 ? [] : marksOfPartner(record)

function readersOf(
  sources: readonly Source[],
): Map<number, { source: Source; read: ReturnType<typeof refusalReader> }> {
  return new Map(sources.map((source) => [source.id, { source, read: refusalReader(source) }]))
}

interface KeepJob extends RefusalJob {
  /** The records that a reviewer has set apart from another. */
  decided: number[]
  /** No run remembers what rows said before, so only the user can say that a changed cell is not from an older copy. */
  areNewer: boolean
}

export const keepRefusals: Stage<KeepJob> = {
  name: 'keep-refusals',
  gives: [REFUSAL, HELD, KEPT_MARK, CHANGED],
  start({ sources, secret, decided, areNewer }, emit) {
    const readers = readersOf(sources)
    const consents = new Map(sources.map(({ id, consent }) => [id, consentReader(consent)]))
    const isDecided = new Set(decided)
    /** A no ends only when its own cell says yes. One that the cell still says is saved anew, if it is the row's own. */
    function isInItsCell(
      { table, header, kind, limit }: SavedRefusal,
      [key, partner, , certain, id, entry]: Fields,
    ): boolean {
      const { source, read } = readers.get(Number(id)) ?? {}
      if (entry === NULL || !source || !read || tableOf(source.path ?? '') !== table) return false
      const [, , , cells]: Entry = JSON.parse(entry)
      const endsBy = (isYes: boolean): boolean => {
        if (!isYes || certain !== '1') return false
        if (!areNewer) emit(CHANGED, key)
        return areNewer
      }
      if (limit) {
        const consent = consents.get(source.id)?.(cells)
        if (limitsOf(consent, secret).some((now) => JSON.stringify(now) === JSON.stringify(limit))) return true
        return endsBy(replacesLimit(consent, limit, source.consent?.scope !== undefined))
      }
      const column = source.headers.indexOf(header)
      if (read(cells).some((said) => said.column === column && said.kind === kind)) return partner === '0'
      const text = cells[column] ?? ''
      return endsBy(text !== '' && saysYesIn(source, column, text))
    }
    return (rows) => {
      for (const row of rows) {
        const [key, partner, details] = row
        const saved: SavedRefusal = JSON.parse(details)
        if (isInItsCell(saved, row)) continue
        const { kind, date, limit, records, marks, since } = saved
        const doubted = saved.doubted.filter((other) => !isDecided.has(other))
        const held = JSON.stringify({ kind, date, limit })
        emit(REFUSAL, key, partner, JSON.stringify({ ...saved, doubted }))
        for (const other of [...records, partner]) emit(HELD, other, 1, held)
        for (const other of doubted) emit(HELD, other, 0, held)
        for (const mark of marks) emit(KEPT_MARK, since, Number(kind === 'all'), mark, held, couplesNeed(kind))
      }
    }
  },
}

export const seekRefusals: Stage<RefusalJob> = {
  name: 'seek-refusals',
  gives: [SOUGHT_MARK, COUPLE_MARK],
  start: ({ sources, secret }, emit) => {
    const idColumns = new Map(sources.map(({ id, mapping }) => [id, mapping.idColumn]))
    return (rows) => {
      for (const [key, facts, entry] of rows) {
        const [record, [, , , cells]]: [PersonRecord, Entry] = [recordIn(facts), JSON.parse(entry)]
        const { sure, doubted } = marksToSeek(record, idOf(cells, idColumns.get(record.source)))
        for (const mark of doubted) emit(SOUGHT_MARK, key, 0, digestOf(secret, mark))
        if (record.kind !== 'couple') {
          for (const mark of sure) emit(SOUGHT_MARK, key, 1, digestOf(secret, mark))
          continue
        }
        const partners = marksOfEachPartner(record)
        for (const [role, marks] of [...partners.entries(), ['row', sure], ['named', marksNamedBy(record)]] as const)
          for (const mark of marks) emit(COUPLE_MARK, key, partners.length, `${role}`, digestOf(secret, mark))
      }
    }
  },
}

/** Subqueries. */
export interface Refusals {
  /** To be saved for the next run, besides those in people's own cells. */
  toSave: string
  /** Each record's `key`, whether it is `sure` to be the person's, and the `refusal`. */
  held: string
  /** The `mark`s of those who said no in a cell that has gone. */
  marks: string
  hasRestrictions: boolean
  /** How many records keep a no or a limit that their own cell has taken back. */
  changed: number
}

const NO_MARKS = "(SELECT '' AS mark WHERE 1 = 0)"

/** Undefined if no refusal reaches any record. */
export async function findRefusals(
  cluster: Cluster,
  { saved, records }: { saved?: string; records: string },
  job: KeepJob & { hasShared: boolean; hasSharedRefusal: boolean },
): Promise<Refusals | undefined> {
  const everyRecord = `SELECT key, facts, entry FROM ${records}`
  const [toSave, held]: string[][] = [[], []]
  let marks = NO_MARKS
  if (job.hasSharedRefusal || job.sources.some(guardiansRefusalReader)) {
    const found = await storeStage(cluster, shareRefusals, job, everyRecord)
    // One row speaks for all that say the same, since a value that thousands share would pair them all.
    const shares = await cluster.store(
      `SELECT DISTINCT key, partner, details, refusal, withholds FROM ${rowsOf(PARTNER_MARK, found)} JOIN (
         SELECT mark, details, refusal, withholds, min(key) AS key FROM ${rowsOf(SHARE, found)} GROUP BY 1, 2, 3, 4) USING (mark)`,
    )
    toSave.push(`SELECT key, partner, details FROM ${shares}`)
    // A no to everything passes between whole people, once they are grouped.
    held.push(`SELECT partner AS key, 1 AS sure, refusal FROM ${shares} WHERE withholds = 0`)
  }

  const earlier = [`SELECT key, partner, details FROM ${saved}`, ...toSave].join(' EXCEPT ')
  const withRows = `SELECT key, partner, details, certain, source, entry FROM (${earlier}) LEFT JOIN ${records} USING (key)`
  const kept = saved && (await storeStage(cluster, keepRefusals, job, withRows))
  const [[standing, changed]] = kept
    ? await cluster.rows(`SELECT count(*), count(DISTINCT CASE WHEN tag = '${CHANGED.tag}' THEN c0 END) FROM ${kept}`)
    : [[0, 0]]
  if (kept && Number(standing) > 0) {
    // Only couples' marks make it worth storing, to be read twice.
    const sought = await (job.hasShared
      ? storeStage(cluster, seekRefusals, job, everyRecord)
      : cluster.pipe(seekRefusals, job, everyRecord))
    const lasting = `(SELECT mark, refusal, withholds, need, min(since) AS since FROM ${rowsOf(KEPT_MARK, kept)} GROUP BY 1, 2, 3, 4)`
    if (job.hasShared) held.push(heldByCouples(sought, lasting))
    toSave.push(`SELECT * FROM ${rowsOf(REFUSAL, kept)}`)
    held.push(
      `SELECT key, sure, refusal FROM ${rowsOf(HELD, kept)} WHERE key IN (SELECT key FROM ${records})`,
      `SELECT key, sure, refusal FROM ${rowsOf(SOUGHT_MARK, sought)} JOIN ${lasting} USING (mark) WHERE sure = 1 OR key >= since`,
    )
    marks = `(SELECT mark FROM ${rowsOf(KEPT_MARK, kept)} WHERE withholds = 1)`
  }
  if (held.length === 0) return undefined
  const table = await cluster.store(held.join(' UNION '))
  const hasRestrictions = await hasRows(
    cluster,
    `${table} WHERE sure = 1 AND refusal NOT LIKE '%"all"%' AND refusal NOT LIKE '%"expiry"%'`,
  )
  return { toSave: `(${toSave.join(' UNION ALL ')})`, held: table, marks, hasRestrictions, changed: Number(changed) }
}

/** One partner's no to everything reaches the couple's row only as a doubt, which does not pass on to the other. */
function heldByCouples(sought: string, lasting: string): string {
  const found = (roles: string): string => `max(CAST(role IN (${roles}) AS INT)) = 1`
  const knowsEach = "count(DISTINCT CASE WHEN role NOT IN ('row', 'named') THEN role END) = max(partners)"
  return `SELECT key, sure, refusal FROM (
    SELECT key, refusal, CAST(withholds = 1 AND ${found("'row', 'named'")} AS INT) AS doubted,
      CAST(${found("'row'")} AND (need = 'any' OR (need = 'each' AND ${knowsEach})) AS INT) AS sure
    FROM ${rowsOf(COUPLE_MARK, sought)} JOIN ${lasting} USING (mark) GROUP BY key, refusal, withholds, need
  ) WHERE sure = 1 OR doubted = 1`
}

async function hasRows(cluster: Cluster, from: string): Promise<boolean> {
  const [[count]] = await cluster.rows(`SELECT count(*) FROM ${from}`)
  return Number(count) > 0
}
