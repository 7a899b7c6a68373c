import type { PersonRecord } from '../../person/record.ts'
import { memoize } from '../../text/memoize.ts'
import { restrictionReader } from '../consent/channels.ts'
import { isBefore, localDay } from '../consent/consent-dates.ts'
import { isAnsweredSince } from '../consent/decide-consent.ts'
import { type ChangedCell, reportChangedCells } from '../consent/edit-log.ts'
import {
  ANY_NAME,
  deleteRefusal,
  indexRefusals,
  type LastingKind,
  type LastingRefusal,
  liftedTest,
  loadRefusals,
  marksToKeep,
  marksToSeek,
  nameWordsOf,
  saveRefusal,
  scopeMark,
} from '../consent/lasting.ts'
import { type Rollback, rememberVersions, rollbackIn, rowVersion } from '../consent/older-copies.ts'
import { type Consent, consentReader } from '../consent/read-consent.ts'
import { type CellRefusal, refusalReader } from '../consent/row-refusals.ts'
import {
  couplesNeed,
  isNamedIn,
  marksNamedBy,
  marksOfEachPartner,
  peopleNamedBy,
  SharedRows,
  visitRecords,
} from '../consent/shared-rows.ts'
import { isAnswerIn, saysYesIn } from '../consent/yes-in-cell.ts'
import { unpackCells } from '../workspace/cells.ts'
import { IN_LIST } from '../workspace/database.ts'
import { packFacts } from '../workspace/facts.ts'
import { contactsOf, showsAnotherPerson } from '../workspace/identity/resemblance.ts'
import { type Member, People, type Person } from '../workspace/people.ts'
import { idOf } from '../workspace/records.ts'
import { KEPT_ROW, type Source } from '../workspace/sources.ts'
import { markAllStale } from '../workspace/stale.ts'
import { storedRowsOf } from '../workspace/stored-rows.ts'
import type { RecordKey } from '../workspace/views.ts'
import type { Workspace } from '../workspace/workspace.ts'
import { awaitsYes, type Change, changedRows, isLost, isSaidAgain, layoutOf } from './changed-rows.ts'
import type { RunPlan } from './plan-run.ts'
import { allRows, type SourceUpdate } from './plan-update.ts'
import type { PlannedRow } from './planned-rows.ts'
import { GONE } from './same-columns.ts'

/*
 * A refusal is read from its cell for as long as the workspace has that cell. Every change to the records passes
 * through here, and whatever no it would take away, other than by an edit of that very cell, becomes a lasting one.
 */

const RECORDS_PER_READ = 4096
/** For the mark of a row, whatever its headers. */
const ANY_COLUMN = -1

/** Call it inside `workspace.change`, with `store` making the plan's changes. */
export function keepingRefusals(workspace: Workspace, plan: RunPlan, store: () => void): void {
  const ledger = new Ledger(workspace)
  if (workspace.get('run') && !workspace.get('run')?.keepsRefusals) ledger.rescueDeparted()
  ledger.rescue(plan)
  store()
  ledger.meet()
  ledger.shareOptOuts()
  ledger.save()
  ledger.report()
}

/** For a workspace of format 1 that no run has touched yet. Call it before anything leaves. */
export function keepFormerRefusals(workspace: Workspace): void {
  const run = workspace.get('run')
  if (!run || run.keepsRefusals || workspace.db.count('SELECT count(*) FROM records WHERE person IS NULL') === 0) return
  workspace.change(() => {
    const ledger = new Ledger(workspace)
    ledger.rescueDeparted()
    ledger.save()
    workspace.set('run', { ...run, keepsRefusals: true })
  })
}

type Limit = Pick<LastingRefusal, 'expires' | 'scope'>

class Ledger {
  readonly #workspace: Workspace
  readonly #refusals: LastingRefusal[]
  readonly #changed = new Set<LastingRefusal>()
  readonly #ended = new Set<LastingRefusal>()
  /** The records that each refusal's person was queued against. */
  readonly #partners = new Map<LastingRefusal, RecordKey[]>()
  readonly #endedByEdit: ChangedCell[] = []
  readonly #keptFromOlderRows: ChangedCell[] = []
  readonly #rollbacks = new Map<SourceUpdate, Rollback>()
  readonly #lastOld: number
  readonly #bucketOf = memoize((word) => this.#workspace.digest(`bucket|${word}`).slice(0, 3))

  constructor(workspace: Workspace) {
    this.#workspace = workspace
    this.#refusals = loadRefusals(workspace)
    this.#lastOld = this.#refusals.at(-1)?.id ?? 0
  }

  /** Before the plan is stored: takes over the refusals of the rows and columns that go. */
  rescue({ updates, leaving }: RunPlan): void {
    for (const update of updates) this.#rollbacks.set(update, rollbackIn(this.#workspace, update))
    const changes = changedRows(this.#rollbacks)
    const touched = [...leaving, ...changes.keys()]
    if (touched.length === 0) return
    const isTouched = new Set(touched)
    const people = new People(this.#workspace)
    const readers = people.sources.map(refusalReader)
    const consentReaders = people.sources.map(({ consent }) => consentReader(consent))
    const isLifted = liftedTest(this.#workspace)
    const held = indexRefusals(this.#refusals, ({ records }) => records)
    const doubted = indexRefusals(this.#refusals, (refusal) => refusal.doubted)
    const shares = indexRefusals(this.#refusals, ({ sharedWith }) => (sharedWith ? [sharedWith] : []))
    const departed = new Set(updates.flatMap((update) => update.departed.map(({ key }) => key)))
    const seen = new Set<number>()
    const versions: [RecordKey, string][] = []

    for (let first = 0; first < touched.length; first += RECORDS_PER_READ) {
      for (const person of people.ofRecords(touched.slice(first, first + RECORDS_PER_READ)).values()) {
        if (seen.size === seen.add(person.id).size) continue
        const begun = this.#refusals.length
        for (const member of person.members.filter(({ key }) => isTouched.has(key))) {
          const [source, change] = [people.sources[member.source], changes.get(member.key)]
          const version = rowVersion(source.headers, member.cells)
          if (!change || version !== rowVersion(change.update.source.headers, change.row.cells))
            versions.push([member.key, version])
          const said = readers[member.source](member.cells).filter(({ kind }) => !isLifted(member, kind))
          if (change) for (const refusal of said) this.#noteChange(refusal, member, change)
          const lost = said
            .filter((refusal) => !change || isLost(refusal, member, change))
            .map((refusal) => {
              const lasting = this.#begin(refusal, source, member.cells, people.recordOf(member), !change)
              if (change && awaitsYes(refusal, member, change)) lasting.awaitsYes = true
              return lasting
            })
          for (const share of shares.get(member.key) ?? []) {
            const isOfKind = ({ kind }: { kind: LastingKind }): boolean => kind === share.kind
            const wasSaid = readers[member.source](member.cells).some(isOfKind)
            if (change && wasSaid && ![...lost, ...change.refusalsIn(change.row.cells)].some(isOfKind))
              this.#ended.add(share)
          }
          const isOther = change !== undefined && showsAnotherPerson(people.recordOf(member), change.row.record)
          const consent = consentReaders[member.source](member.cells)
          const isGone = !change || isOther
          if (consent && hasLimits(consent) && (isGone || change.hasGoneBack(change.row))) {
            const older = isGone ? undefined : consentReader(change.update.source.consent)(change.row.cells)
            lost.push(...this.#beginLimits(consent, older, source, member.cells, people.recordOf(member)))
          }
          for (const refusal of [...lost, ...(held.get(member.key) ?? [])]) {
            this.#extend(refusal, people, person)
            if (isOther && lost.includes(refusal)) refusal.records = refusal.records.filter((key) => key !== member.key)
          }
          for (const refusal of doubted.get(member.key) ?? []) this.#note(refusal, 'doubted', keysOf(person))
        }
        for (const { key, source, cells } of person.members) {
          if (!isTouched.has(key) || changes.has(key)) continue
          // A source may be removed because it was wrong, so its yes ends only a no that goes with it.
          const earlier = departed.has(key) ? keysOf(person).flatMap((own) => held.get(own) ?? []) : []
          this.#endBefore(consentReaders[source](cells), [...earlier, ...this.#refusals.slice(begun)], people, person)
        }
      }
    }
    if (this.#refusals.length > 0 || people.sources.some(({ consent }) => consent))
      this.#rescueTies(people, changes, isTouched)
    rememberVersions(this.#workspace, versions)
  }

  /** A yes without limits has ended the noes that are dated before it. They stay ended when its row goes. */
  #endBefore(yes: Consent | undefined, refusals: readonly LastingRefusal[], people: People, person: Person): void {
    if (refusals.length === 0 || !yes) return
    const today = localDay(new Date())
    const granted = yes.status === 'granted' && !hasLimits(yes) && yes.date && yes.date.latest <= today && yes.date
    const names = person.members.flatMap((member) => nameWordsOf(people.recordOf(member))).map(this.#bucketOf)
    for (const refusal of refusals) {
      const isOver = (granted && isBefore(refusal.date, granted)) || isAnsweredSince(refusal.noTo, [yes], today)
      if (refusal.kind !== 'all' || !isOver) continue
      // A couple's no is also the other partner's.
      const isOwn = refusal.buckets.every((bucket) => bucket === ANY_NAME || names.includes(bucket))
      if (isOwn && this.#isAllOnePerson([...keysOf(person), ...refusal.records])) this.#ended.add(refusal)
    }
  }

  #noteChange(refusal: CellRefusal, old: Member, change: Change): void {
    const { update, row, refusalsIn, hasGoneBack } = change
    const [{ kind }, column] = [refusal, update.positions[refusal.column]]
    if (column === GONE || row.cells[column] === old.cells[refusal.column]) return
    if (refusalsIn(row.cells).some((other) => other.kind === kind)) return
    const cell = { key: row.key, kind, source: update.source, row: row.row, column }
    if (hasGoneBack(row)) this.#keptFromOlderRows.push(cell)
    else if (!isLost(refusal, old, change)) this.#endedByEdit.push(cell)
  }

  /** A no passes between a couple's row and a partner's own. Each keeps it when that tie goes, or the other's cell. */
  #rescueTies(people: People, changes: ReadonlyMap<RecordKey, Change>, isTouched: ReadonlySet<RecordKey>): void {
    const rows = new SharedRows(this.#workspace)
    visitRecords(this.#workspace, [rows.visitor])
    const readers = people.sources.map(refusalReader)
    const isLifted = liftedTest(this.#workspace)
    const held = indexRefusals(this.#refusals, ({ kind, records }) => (kind === 'all' ? records : []))
    const recordsAfter = ({ members }: Person): PersonRecord[] =>
      members.flatMap((member) =>
        isTouched.has(member.key) ? (changes.get(member.key)?.row.record ?? []) : people.recordOf(member),
      )
    /** Lasting copies of a person's refusals: those that lose their cell, and if asked, those that keep it. */
    const copiesOf = ({ members }: Person, ofAll: boolean): LastingRefusal[] =>
      members.flatMap((member) => {
        const change = changes.get(member.key)
        const isWanted = (refusal: CellRefusal): boolean => {
          if (!change) return ofAll || isTouched.has(member.key)
          return isLost(refusal, member, change) || (ofAll && isSaidAgain(refusal, change))
        }
        const inCells = readers[member.source](member.cells)
          .filter((refusal) => refusal.kind === 'all' && !isLifted(member, 'all') && isWanted(refusal))
          .map((no) => this.#begin(no, people.sources[member.source], member.cells, people.recordOf(member), !change))
        return [...inCells, ...(ofAll ? (held.get(member.key) ?? []) : [])]
      })

    for (const [id, named] of rows.ties) {
      const [row] = people.withIds([id])
      for (const partner of people.withIds([...named])) {
        if (![...keysOf(row), ...keysOf(partner)].some((key) => isTouched.has(key))) continue
        const [ofRow, ofPartner] = [recordsAfter(row), recordsAfter(partner)]
        const isParted = !ofRow.some((shared) => ofPartner.some((record) => isNamedIn(shared, record)))
        for (const refusal of copiesOf(row, isParted)) this.#extend(refusal, people, partner)
        // Only as a doubt, which does not pass on to the other partner.
        if (isParted && ofRow.length > 0 && ofPartner.length > 0)
          for (const refusal of copiesOf(partner, true)) this.#note(refusal, 'doubted', keysOf(row))
      }
    }
  }

  /** Format 1 kept the reviewed records that left their file, and let their refusals lapse. */
  rescueDeparted(): void {
    const { sources } = new People(this.#workspace)
    for (const source of sources) {
      const read = refusalReader(source)
      for (const { key, cells, record, id } of storedRowsOf(this.#workspace, source, 'departed')) {
        for (const refusal of read(unpackCells(cells))) {
          const lasting = this.#begin(refusal, source, unpackCells(cells), record, true)
          this.#note(lasting, 'records', [key])
          this.#mark(lasting, record, id)
        }
      }
    }
    if (this.#changed.size === 0) return
    const recognize = this.#recognizer()
    for (const source of sources) {
      for (const { key, record, id } of storedRowsOf(this.#workspace, source)) recognize(key, record, id, false)
    }
  }

  /** After the plan is stored: new and edited records meet the lasting refusals. */
  meet(): void {
    if (this.#refusals.length === 0) return
    const recognize = this.#recognizer()
    const old = this.#refusals.filter(({ id }) => id <= this.#lastOld)
    const byCell = indexRefusals(old, ({ cell, records }) => (records.length > 0 ? [cell] : []))
    const held = indexRefusals(old, ({ records }) => records)
    for (const [update, rollback] of this.#rollbacks) {
      const { source, previous } = update
      const read = refusalReader(source)
      const readConsent = consentReader(source.consent)
      const hasNewLayout = layoutOf(source) !== (previous && layoutOf(previous))
      for (const planned of allRows(update)) {
        const { key, cells, record, earlier, copy, row, isEdited: isRowEdited } = planned
        const id = idOf(cells, source.mapping.idColumn)
        const isNew = !earlier?.present
        const mayBeNewToUs = isNew || earlier.facts !== packFacts(record)
        const surely = mayBeNewToUs ? recognize(key, record, id, isNew) : []
        const isKnown = surely.length > 0 || held.has(key)
        if (!isKnown || row === KEPT_ROW || !(isNew || hasNewLayout || isRowEdited)) continue
        const hasGoneBack = rollback.isOlder(planned)
        const consent = readConsent(cells)
        for (const refusal of [...surely, ...(held.get(key) ?? [])]) {
          if (refusal.kind !== 'expiry' || refusal.id > this.#lastOld) continue
          if (!isNew && !hasNewLimit(refusal.scope ? 'scope' : 'expires', update, cells, earlier)) continue
          if (hasGoneBack && this.#isWider(consent, refusal)) continue
          const isOwnCell = refusal.cell === this.#cellMark(source, ANY_COLUMN, id, record)
          const isSuperseded = refusal.scope
            ? isOwnCell && consent?.status === 'granted' && source.consent?.scope !== undefined
            : supersedes(consent, refusal, isOwnCell)
          if (isSuperseded && this.#isAllOnePerson([key, ...refusal.records])) this.#ended.add(refusal)
        }
        // The very cell is back. It speaks for itself again, if it still says no or has plainly been changed.
        const said = read(cells)
        for (const [column, text] of cells.entries()) {
          for (const refusal of byCell.get(this.#cellMark(source, column, id, record)) ?? []) {
            const again = said.find((other) => other.column === column && other.kind === refusal.kind)
            const isAsStrict =
              again &&
              (!again.isUnclear || refusal.isUnclear) &&
              (!again.date || again.date.latest >= refusal.date.latest)
            const isBackEdited = refusal.rowLeft && isNew && copy === 1 && isAnswerIn(source, column, text)
            const day = consent?.date
            const isOlder = day !== undefined && isBefore(day, refusal.date)
            const isAnswered = refusal.awaitsYes && !isOlder && saysYesIn(source, column, text)
            const isEdited = !again && !hasGoneBack && ((isBackEdited && id !== '') || isAnswered)
            if (!(isAsStrict || isEdited) || !this.#isAllOnePerson([key, ...refusal.records])) continue
            this.#ended.add(refusal)
            if (isEdited && refusal.kind !== 'expiry')
              this.#endedByEdit.push({ key, kind: refusal.kind, source, row, column })
          }
        }
      }
    }
  }

  /** After the plan is stored: "Do Not Mail" in a couple's row is each partner's too. */
  shareOptOuts(): void {
    const people = new People(this.#workspace)
    const readers = people.sources.map(restrictionReader)
    const isLifted = liftedTest(this.#workspace)
    const optOutsOf = (id: number): (CellRefusal & { member: Member })[] =>
      people.withIds([id])[0].members.flatMap((member) =>
        readers[member.source](member.cells)
          .filter(({ kind }) => kind !== 'deceased' && !isLifted(member, kind))
          .map((optOut) => ({ ...optOut, member })),
      )
    const rows = new SharedRows(this.#workspace, (id) => optOutsOf(id).length > 0)
    visitRecords(this.#workspace, [rows.visitor])
    const held = indexRefusals(this.#refusals, (refusal) => (this.#ended.has(refusal) ? [] : refusal.records))
    for (const [id, named] of rows.ties) {
      for (const { member, ...optOut } of optOutsOf(id)) {
        for (const partner of people.withIds([...named])) {
          if (keysOf(partner).some((key) => held.get(key)?.some(({ kind }) => kind === optOut.kind))) continue
          const refusal = this.#begin(
            optOut,
            people.sources[member.source],
            member.cells,
            people.recordOf(member),
            false,
          )
          refusal.sharedWith = member.key
          this.#extend(refusal, people, partner)
        }
      }
    }
  }

  save(): void {
    for (const [refusal, partners] of this.#partners) {
      const stillQueued = new Set(partners.length > 0 ? this.#queuedAgainst(refusal.records) : [])
      this.#note(
        refusal,
        'doubted',
        partners.filter((key) => !stillQueued.has(key)),
      )
    }
    for (const refusal of this.#changed) saveRefusal(this.#workspace, refusal)
    for (const refusal of this.#ended) deleteRefusal(this.#workspace, refusal)
    if (this.#changed.size + this.#ended.size > 0) markAllStale(this.#workspace)
  }

  report(): void {
    reportChangedCells(this.#workspace, this.#endedByEdit, this.#keptFromOlderRows)
  }

  #begin(
    { kind, column, date, noTo, isUnclear, lastDay }: Omit<CellRefusal, 'kind'> & { kind: LastingKind },
    source: Source,
    cells: readonly string[],
    record: PersonRecord,
    rowLeft: boolean,
  ): LastingRefusal {
    const lastRead = { earliest: '', latest: localDay(new Date(source.readAt)) }
    const refusal: LastingRefusal = {
      id: (this.#refusals.at(-1)?.id ?? 0) + 1,
      kind,
      date: date ?? lastRead,
      noTo: noTo && { ...noTo, date: noTo.date ?? lastRead },
      cell: this.#cellMark(source, column, idOf(cells, source.mapping.idColumn), record),
      rowLeft,
      isUnclear,
      lastDay,
      records: [],
      doubted: [],
      marks: [],
      buckets: [],
    }
    this.#refusals.push(refusal)
    this.#changed.add(refusal)
    return refusal
  }

  /**
   * Keeps a consent's end and its scope, or those of them that an `older` version of its row would widen. A yes that is
   * dated after the consent that ends, or else after its end, is a new consent.
   */
  #beginLimits(
    consent: Consent,
    older: Consent | undefined,
    source: Source,
    cells: readonly string[],
    record: PersonRecord,
  ): LastingRefusal[] {
    const { date, expires } = consent
    const scope = consent.scope?.map((word) => scopeMark(this.#workspace, word))
    const limits: Limit[] = [...(hasEnd(consent) ? [{ expires }] : []), ...(scope ? [{ scope }] : [])]
    return limits
      .filter((limit) => this.#isWider(older, limit))
      .map((limit) => {
        const expiry = { kind: 'expiry' as const, column: ANY_COLUMN, date: date ?? limit.expires }
        return Object.assign(this.#begin(expiry, source, cells, record, true), limit)
      })
  }

  /** Whether a row would allow more than a limit does. One that says nothing leaves it to the person's other records. */
  #isWider(consent: Consent | undefined, { expires, scope }: Limit): boolean {
    if (!consent) return true
    if (consent.status !== 'granted' && consent.status !== 'limited') return false
    if (scope) return !consent.scope?.every((word) => scope.includes(scopeMark(this.#workspace, word)))
    return !expires || !consent.expires || consent.expires.earliest > expires.earliest
  }

  /** Gives a refusal to all that is known of its person now. */
  #extend(refusal: LastingRefusal, people: People, person: Person): void {
    const records = person.members.map((member) => people.recordOf(member))
    for (const [at, { cells, source }] of person.members.entries())
      this.#mark(refusal, records[at], idOf(cells, people.sources[source].mapping.idColumn), records)
    this.#note(refusal, 'records', keysOf(person))
    if (refusal.kind === 'all') this.#partners.set(refusal, this.#queuedAgainst(keysOf(person)))
  }

  #mark(refusal: LastingRefusal, record: PersonRecord, id: string, others?: readonly PersonRecord[]): void {
    // A couple's no is each partner's. A death is only one's.
    const named = record.kind !== 'couple' ? [record] : refusal.kind === 'deceased' ? [] : peopleNamedBy(record)
    const words = named.flatMap(nameWordsOf)
    const marks = this.#digests(named.flatMap((one) => marksToKeep(one, id, others)))
    refusal.marks = [...new Set([...refusal.marks, ...marks])]
    refusal.buckets = [...new Set([...refusal.buckets, ...(words.length > 0 ? words.map(this.#bucketOf) : [ANY_NAME])])]
    this.#changed.add(refusal)
  }

  /** Gives records the refusals that their marks lead to, and returns those that a record surely has. */
  #recognizer(): (key: RecordKey, record: PersonRecord, id: string, isNew: boolean) => LastingRefusal[] {
    const byMark = indexRefusals(this.#refusals, ({ marks }) => marks)
    const buckets = new Set(this.#refusals.flatMap((refusal) => refusal.buckets))
    const found = (marks: readonly string[]): LastingRefusal[] =>
      this.#digests(marks).flatMap((mark) => byMark.get(mark) ?? [])
    return (key, record, id, isNew) => {
      const words = nameWordsOf(record)
      if (words.length > 0 && !buckets.has(ANY_NAME) && !words.some((word) => buckets.has(this.#bucketOf(word))))
        return []
      const { sure, doubted } = marksToSeek(record, id)
      const isCouple = record.kind === 'couple'
      const surely = found(sure).filter((refusal) => !isCouple || !this.#isOfOnePartner(refusal, record))
      // Only as a doubt, which does not pass on to the other partner.
      for (const refusal of isCouple ? found([...sure, ...marksNamedBy(record)]) : [])
        if (refusal.kind === 'all' && !surely.includes(refusal)) this.#note(refusal, 'doubted', [key])
      for (const refusal of surely) this.#note(refusal, 'records', [key])
      for (const refusal of isNew ? found(doubted) : []) {
        // While the person has a record, the matcher compares with that.
        if (refusal.kind === 'all' && this.#peopleOf(refusal.records).length === 0)
          this.#note(refusal, 'doubted', [key])
      }
      return surely
    }
  }

  /** Whether it is one partner's, and of a kind that the couple's row would pass on to the other. */
  #isOfOnePartner({ kind, marks }: LastingRefusal, couple: PersonRecord): boolean {
    const need = couplesNeed(kind)
    if (need !== 'each') return need === 'never'
    return marksOfEachPartner(couple).some((own) => !this.#digests(own).some((mark) => marks.includes(mark)))
  }

  #note(refusal: LastingRefusal, list: 'records' | 'doubted', keys: readonly RecordKey[]): void {
    const all = [...new Set([...refusal[list], ...keys])]
    if (all.length > refusal[list].length) this.#changed.add(refusal)
    refusal[list] = all
  }

  #cellMark({ stem, headers }: Source, column: number, id: string, record: PersonRecord): string {
    const row = id ? [id, record.given] : [record.given, record.family, record.birthDate, ...contactsOf(record)]
    return this.#workspace.digest(JSON.stringify(['cell', stem, headers[column], row]))
  }

  #digests(marks: readonly string[]): string[] {
    return marks.map((mark) => this.#workspace.digest(mark))
  }

  #peopleOf(keys: readonly RecordKey[]): number[] {
    const select = `SELECT DISTINCT person FROM records WHERE person IS NOT NULL AND key ${IN_LIST}`
    return this.#workspace.db.column(select, JSON.stringify(keys))
  }

  #isAllOnePerson(keys: readonly RecordKey[]): boolean {
    return this.#peopleOf(keys).length === 1
  }

  #queuedAgainst(keys: readonly RecordKey[]): RecordKey[] {
    const theirs = `IN (SELECT key FROM records WHERE person IN (SELECT person FROM records WHERE key IN (SELECT value FROM json_each(?1))))`
    const select = `SELECT b FROM queue WHERE a ${theirs} UNION SELECT a FROM queue WHERE b ${theirs}`
    return this.#workspace.db.column(select, JSON.stringify(keys))
  }
}

const keysOf = ({ members }: Person): RecordKey[] => members.map(({ key }) => key)

/** Whether an edit or a new column has changed what a row says of its consent's end or scope. */
function hasNewLimit(
  limit: 'expires' | 'scope',
  { source, previous }: SourceUpdate,
  cells: readonly string[],
  earlier: PlannedRow['earlier'],
): boolean {
  const before = earlier && unpackCells(earlier.cells)[previous?.consent?.[limit] ?? ANY_COLUMN]
  return cells[source.consent?.[limit] ?? ANY_COLUMN] !== before
}

const hasEnd = ({ expires, status }: Consent): boolean => expires !== undefined || status === 'expired'
const hasLimits = (consent: Consent): boolean => hasEnd(consent) || consent.scope !== undefined

/** Only another end takes the place of an end. The word "expired" gives way to a yes in its own row too. */
function supersedes(consent: Consent | undefined, { expires }: LastingRefusal, isOwnRow: boolean): boolean {
  if (consent?.expires) return consent.status === 'granted' || isOwnRow
  return isOwnRow && !expires && consent?.status === 'granted'
}
