import type { PersonRecord } from '../../person/record.ts'
import { memoize } from '../../text/memoize.ts'
import { localDay } from '../consent/consent-dates.ts'
import { type ChangedCell, reportChangedCells } from '../consent/edit-log.ts'
import {
  ANY_NAME,
  deleteRefusal,
  indexRefusals,
  type LastingKind,
  type LastingRefusal,
  loadRefusals,
  marksToKeep,
  marksToSeek,
  nameWordsOf,
  saveRefusal,
  scopeMark,
} from '../consent/lasting.ts'
import type { Consent } from '../consent/read-consent.ts'
import type { CellRefusal } from '../consent/row-refusals.ts'
import { couplesNeed, marksNamedBy, marksOfEachPartner, peopleNamedBy } from '../consent/shared-rows.ts'
import { IN_LIST } from '../workspace/database.ts'
import { contactsOf } from '../workspace/identity/resemblance.ts'
import type { People, Person } from '../workspace/people.ts'
import { idOf } from '../workspace/records.ts'
import { loadSourceList, type Source } from '../workspace/sources.ts'
import { markAllStale } from '../workspace/stale.ts'
import { storedRowsOf } from '../workspace/stored-rows.ts'
import type { RecordKey } from '../workspace/views.ts'
import type { Workspace } from '../workspace/workspace.ts'

/** For the mark of a row, whatever its headers. */
export const ANY_COLUMN = -1

export type Limit = Pick<LastingRefusal, 'expires' | 'scope'>

export const keysOf = ({ members }: Person): RecordKey[] => members.map(({ key }) => key)

/** A workspace's lasting refusals while a run begins, extends and ends them. Nothing is written before `save`. */
export class Ledger {
  readonly workspace: Workspace
  readonly refusals: LastingRefusal[]
  /** The last id from before this run. */
  readonly lastOld: number
  readonly ended = new Set<LastingRefusal>()
  readonly endedByEdit: ChangedCell[] = []
  readonly keptFromOlderRows: ChangedCell[] = []
  readonly bucketOf = memoize((word) => this.workspace.digest(`bucket|${word}`).slice(0, 3))
  readonly #changed = new Set<LastingRefusal>()
  /** The records that each refusal's person was queued against. */
  readonly #partners = new Map<LastingRefusal, RecordKey[]>()

  constructor(workspace: Workspace) {
    this.workspace = workspace
    this.refusals = loadRefusals(workspace)
    this.lastOld = this.refusals.at(-1)?.id ?? 0
  }

  save(): void {
    for (const [refusal, partners] of this.#partners) {
      const stillQueued = new Set(partners.length > 0 ? this.#queuedAgainst(refusal.records) : [])
      this.note(
        refusal,
        'doubted',
        partners.filter((key) => !stillQueued.has(key)),
      )
    }
    for (const refusal of this.#changed) saveRefusal(this.workspace, refusal)
    for (const refusal of this.ended) deleteRefusal(this.workspace, refusal)
    if (this.#changed.size + this.ended.size > 0) markAllStale(this.workspace)
  }

  report(): void {
    reportChangedCells(this.workspace, this.endedByEdit, this.keptFromOlderRows)
  }

  begin(
    { kind, column, date, noTo, isUnclear, lastDay }: Omit<CellRefusal, 'kind'> & { kind: LastingKind },
    source: Source,
    cells: readonly string[],
    record: PersonRecord,
    rowLeft: boolean,
  ): LastingRefusal {
    const lastRead = { earliest: '', latest: localDay(new Date(source.readAt)) }
    const refusal: LastingRefusal = {
      id: (this.refusals.at(-1)?.id ?? 0) + 1,
      kind,
      date: date ?? lastRead,
      noTo: noTo && { ...noTo, date: noTo.date ?? lastRead },
      cell: this.cellMark(source, column, idOf(cells, source.mapping.idColumn), record),
      rowLeft,
      isUnclear,
      lastDay,
      records: [],
      doubted: [],
      marks: [],
      buckets: [],
    }
    this.refusals.push(refusal)
    this.#changed.add(refusal)
    return refusal
  }

  /** Whether a row would allow more than a limit does. One that says nothing leaves it to the person's other records. */
  isWider(consent: Consent | undefined, { expires, scope }: Limit): boolean {
    if (!consent) return true
    if (consent.status !== 'granted' && consent.status !== 'limited') return false
    if (scope) return !consent.scope?.every((word) => scope.includes(scopeMark(this.workspace, word)))
    return !expires || !consent.expires || consent.expires.earliest > expires.earliest
  }

  /** Gives a refusal to all that is known of its person now. */
  extend(refusal: LastingRefusal, people: People, person: Person): void {
    const records = person.members.map((member) => people.recordOf(member))
    for (const [at, { cells, source }] of person.members.entries())
      this.mark(refusal, records[at], idOf(cells, people.sources[source].mapping.idColumn), records)
    this.note(refusal, 'records', keysOf(person))
    if (refusal.kind === 'all') this.#partners.set(refusal, this.#queuedAgainst(keysOf(person)))
  }

  mark(refusal: LastingRefusal, record: PersonRecord, id: string, others?: readonly PersonRecord[]): void {
    // A couple's no is each partner's. A death is only one's.
    const named = record.kind !== 'couple' ? [record] : refusal.kind === 'deceased' ? [] : peopleNamedBy(record)
    const words = named.flatMap(nameWordsOf)
    const marks = this.#digests(named.flatMap((one) => marksToKeep(one, id, others)))
    refusal.marks = [...new Set([...refusal.marks, ...marks])]
    refusal.buckets = [...new Set([...refusal.buckets, ...(words.length > 0 ? words.map(this.bucketOf) : [ANY_NAME])])]
    this.#changed.add(refusal)
  }

  /** Gives records the refusals that their marks lead to, and returns those that a record surely has. */
  recognizer(
    refusals: readonly LastingRefusal[] = this.refusals,
  ): (key: RecordKey, record: PersonRecord, id: string, isNew: boolean) => LastingRefusal[] {
    const byMark = indexRefusals(refusals, ({ marks }) => marks)
    const buckets = new Set(refusals.flatMap((refusal) => refusal.buckets))
    const found = (marks: readonly string[]): LastingRefusal[] =>
      this.#digests(marks).flatMap((mark) => byMark.get(mark) ?? [])
    return (key, record, id, isNew) => {
      const words = nameWordsOf(record)
      if (words.length > 0 && !buckets.has(ANY_NAME) && !words.some((word) => buckets.has(this.bucketOf(word))))
        return []
      const { sure, doubted } = marksToSeek(record, id)
      const isCouple = record.kind === 'couple'
      const surely = found(sure).filter((refusal) => !isCouple || !this.#isOfOnePartner(refusal, record))
      // Only as a doubt, which does not pass on to the other partner.
      for (const refusal of isCouple ? found([...sure, ...marksNamedBy(record)]) : [])
        if (refusal.kind === 'all' && !surely.includes(refusal)) this.note(refusal, 'doubted', [key])
      for (const refusal of surely) this.note(refusal, 'records', [key])
      for (const refusal of isNew ? found(doubted) : []) {
        // While the person has a record, the matcher compares with that.
        if (refusal.kind === 'all' && this.#peopleOf(refusal.records).length === 0) this.note(refusal, 'doubted', [key])
      }
      return surely
    }
  }

  /** Looks for these refusals' people among all stored records. With `orLike`, one who is not found leaves a doubt on their like. */
  seek(refusals: readonly LastingRefusal[], orLike = false): void {
    const visitAll = (sought: readonly LastingRefusal[], isNew: boolean): void => {
      const recognize = this.recognizer(sought)
      for (const source of sought.length > 0 ? loadSourceList(this.workspace) : [])
        for (const { key, record, id } of storedRowsOf(this.workspace, source)) recognize(key, record, id, isNew)
    }
    visitAll(refusals, false)
    if (orLike)
      visitAll(
        refusals.filter(({ kind, records }) => kind === 'all' && records.length === 0),
        true,
      )
  }

  /** Whether it is one partner's, and of a kind that the couple's row would pass on to the other. */
  #isOfOnePartner({ kind, marks }: LastingRefusal, couple: PersonRecord): boolean {
    const need = couplesNeed(kind)
    if (need !== 'each') return need === 'never'
    return marksOfEachPartner(couple).some((own) => !this.#digests(own).some((mark) => marks.includes(mark)))
  }

  note(refusal: LastingRefusal, list: 'records' | 'doubted', keys: readonly RecordKey[]): void {
    const all = [...new Set([...refusal[list], ...keys])]
    if (all.length > refusal[list].length) this.#changed.add(refusal)
    refusal[list] = all
  }

  cellMark({ stem, headers }: Source, column: number, id: string, record: PersonRecord): string {
    const row = id ? [id, record.given] : [record.given, record.family, record.birthDate, ...contactsOf(record)]
    return this.workspace.digest(JSON.stringify(['cell', stem, headers[column], row]))
  }

  #digests(marks: readonly string[]): string[] {
    return marks.map((mark) => this.workspace.digest(mark))
  }

  #peopleOf(keys: readonly RecordKey[]): number[] {
    const select = `SELECT DISTINCT person FROM records WHERE person IS NOT NULL AND key ${IN_LIST}`
    return this.workspace.db.column(select, JSON.stringify(keys))
  }

  isAllOnePerson(keys: readonly RecordKey[]): boolean {
    return this.#peopleOf(keys).length === 1
  }

  #queuedAgainst(keys: readonly RecordKey[]): RecordKey[] {
    const theirs = `IN (SELECT key FROM records WHERE person IN (SELECT person FROM records WHERE key IN (SELECT value FROM json_each(?1))))`
    const select = `SELECT b FROM queue WHERE a ${theirs} UNION SELECT a FROM queue WHERE b ${theirs}`
    return this.workspace.db.column(select, JSON.stringify(keys))
  }
}
