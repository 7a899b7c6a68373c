import type { PersonRecord } from '../../person/record.ts'
import { isBefore, localDay } from '../consent/consent-dates.ts'
import { isAnsweredSince } from '../consent/decide-consent.ts'
import {
  ANY_NAME,
  indexRefusals,
  type LastingKind,
  type LastingRefusal,
  liftedTest,
  nameWordsOf,
  scopeMark,
} from '../consent/lasting.ts'
import { type Rollback, rememberVersions, rowVersion } from '../consent/older-copies.ts'
import { type Consent, consentReader } from '../consent/read-consent.ts'
import { type CellRefusal, refusalReader } from '../consent/row-refusals.ts'
import { isNamedIn, SharedRows, visitRecords } from '../consent/shared-rows.ts'
import { unpackCells } from '../workspace/cells.ts'
import { showsAnotherPerson } from '../workspace/identity/resemblance.ts'
import { type Member, People, type Person } from '../workspace/people.ts'
import type { Source } from '../workspace/sources.ts'
import { storedRowsOf } from '../workspace/stored-rows.ts'
import type { RecordKey } from '../workspace/views.ts'
import { awaitsYes, type Change, changedRows, isLost, isSaidAgain } from './changed-rows.ts'
import type { RunPlan } from './plan-run.ts'
import type { SourceUpdate } from './plan-update.ts'
import { ANY_COLUMN, keysOf, type Ledger, type Limit } from './refusal-ledger.ts'
import { GONE } from './same-columns.ts'

const RECORDS_PER_READ = 4096

/** Before the plan is stored: takes over the refusals of the rows and columns that go. */
export function rescueRefusals(
  ledger: Ledger,
  { updates, leaving }: RunPlan,
  rollbacks: ReadonlyMap<SourceUpdate, Rollback>,
): void {
  const changes = changedRows(rollbacks)
  const touched = [...leaving, ...changes.keys()]
  if (touched.length === 0) return
  const isTouched = new Set(touched)
  const people = new People(ledger.workspace)
  const readers = people.sources.map(refusalReader)
  const consentReaders = people.sources.map(({ consent }) => consentReader(consent))
  const isLifted = liftedTest(ledger.workspace)
  const held = indexRefusals(ledger.refusals, ({ records }) => records)
  const doubted = indexRefusals(ledger.refusals, (refusal) => refusal.doubted)
  const shares = indexRefusals(ledger.refusals, ({ sharedWith }) => (sharedWith ? [sharedWith] : []))
  const departed = new Set(updates.flatMap((update) => update.departed.map(({ key }) => key)))
  const seen = new Set<number>()
  const versions: [RecordKey, string][] = []

  for (let first = 0; first < touched.length; first += RECORDS_PER_READ) {
    for (const person of people.ofRecords(touched.slice(first, first + RECORDS_PER_READ)).values()) {
      if (seen.size === seen.add(person.id).size) continue
      const begun = ledger.refusals.length
      for (const member of person.members.filter(({ key }) => isTouched.has(key))) {
        const [source, change] = [people.sources[member.source], changes.get(member.key)]
        const version = rowVersion(source.headers, member.cells)
        if (!change || version !== rowVersion(change.update.source.headers, change.row.cells))
          versions.push([member.key, version])
        const said = readers[member.source](member.cells).filter(({ kind }) => !isLifted(member, kind))
        if (change) for (const refusal of said) noteChange(ledger, refusal, member, change)
        const lost = said
          .filter((refusal) => !change || isLost(refusal, member, change))
          .map((refusal) => {
            const lasting = ledger.begin(refusal, source, member.cells, people.recordOf(member), !change)
            if (change && awaitsYes(refusal, member, change)) lasting.awaitsYes = true
            return lasting
          })
        for (const share of shares.get(member.key) ?? []) {
          const isOfKind = ({ kind }: { kind: LastingKind }): boolean => kind === share.kind
          const wasSaid = readers[member.source](member.cells).some(isOfKind)
          if (change && wasSaid && ![...lost, ...change.refusalsIn(change.row.cells)].some(isOfKind))
            ledger.ended.add(share)
        }
        const isOther = change !== undefined && showsAnotherPerson(people.recordOf(member), change.row.record)
        const consent = consentReaders[member.source](member.cells)
        const isGone = !change || isOther
        if (consent && hasLimits(consent) && (isGone || change.hasGoneBack(change.row))) {
          const older = isGone ? undefined : consentReader(change.update.source.consent)(change.row.cells)
          lost.push(...beginLimits(ledger, consent, older, source, member.cells, people.recordOf(member)))
        }
        for (const refusal of [...lost, ...(held.get(member.key) ?? [])]) {
          ledger.extend(refusal, people, person)
          if (isOther && lost.includes(refusal)) refusal.records = refusal.records.filter((key) => key !== member.key)
        }
        for (const refusal of doubted.get(member.key) ?? []) ledger.note(refusal, 'doubted', keysOf(person))
      }
      for (const { key, source, cells } of person.members) {
        if (!isTouched.has(key) || changes.has(key)) continue
        // A source may be removed because it was wrong, so its yes ends only a no that goes with it.
        const earlier = departed.has(key) ? keysOf(person).flatMap((own) => held.get(own) ?? []) : []
        endBefore(ledger, consentReaders[source](cells), [...earlier, ...ledger.refusals.slice(begun)], people, person)
      }
    }
  }
  if (ledger.refusals.length > 0 || people.sources.some(({ consent }) => consent))
    rescueTies(ledger, people, changes, isTouched)
  rememberVersions(ledger.workspace, versions)
}

/** A yes without limits has ended the noes that are dated before it. They stay ended when its row goes. */
function endBefore(
  ledger: Ledger,
  yes: Consent | undefined,
  refusals: readonly LastingRefusal[],
  people: People,
  person: Person,
): void {
  if (refusals.length === 0 || !yes) return
  const today = localDay(new Date())
  const granted = yes.status === 'granted' && !hasLimits(yes) && yes.date && yes.date.latest <= today && yes.date
  const names = person.members.flatMap((member) => nameWordsOf(people.recordOf(member))).map(ledger.bucketOf)
  for (const refusal of refusals) {
    const isOver = (granted && isBefore(refusal.date, granted)) || isAnsweredSince(refusal.noTo, [yes], today)
    if (refusal.kind !== 'all' || !isOver) continue
    // A couple's no is also the other partner's.
    const isOwn = refusal.buckets.every((bucket) => bucket === ANY_NAME || names.includes(bucket))
    if (isOwn && ledger.isAllOnePerson([...keysOf(person), ...refusal.records])) ledger.ended.add(refusal)
  }
}

function noteChange(ledger: Ledger, refusal: CellRefusal, old: Member, change: Change): void {
  const { update, row, refusalsIn, hasGoneBack } = change
  const [{ kind }, column] = [refusal, update.positions[refusal.column]]
  if (column === GONE || row.cells[column] === old.cells[refusal.column]) return
  if (refusalsIn(row.cells).some((other) => other.kind === kind)) return
  const cell = { key: row.key, kind, source: update.source, row: row.row, column }
  if (hasGoneBack(row)) ledger.keptFromOlderRows.push(cell)
  else if (!isLost(refusal, old, change)) ledger.endedByEdit.push(cell)
}

/** A no passes between a couple's row and a partner's own. Each keeps it when that tie goes, or the other's cell. */
function rescueTies(
  ledger: Ledger,
  people: People,
  changes: ReadonlyMap<RecordKey, Change>,
  isTouched: ReadonlySet<RecordKey>,
): void {
  const rows = new SharedRows(ledger.workspace)
  visitRecords(ledger.workspace, [rows.visitor])
  const readers = people.sources.map(refusalReader)
  const isLifted = liftedTest(ledger.workspace)
  const held = indexRefusals(ledger.refusals, ({ kind, records }) => (kind === 'all' ? records : []))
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
        .map((no) => ledger.begin(no, people.sources[member.source], member.cells, people.recordOf(member), !change))
      return [...inCells, ...(ofAll ? (held.get(member.key) ?? []) : [])]
    })

  for (const [id, named] of rows.ties) {
    const [row] = people.withIds([id])
    for (const partner of people.withIds([...named])) {
      if (![...keysOf(row), ...keysOf(partner)].some((key) => isTouched.has(key))) continue
      const [ofRow, ofPartner] = [recordsAfter(row), recordsAfter(partner)]
      const isParted = !ofRow.some((shared) => ofPartner.some((record) => isNamedIn(shared, record)))
      for (const refusal of copiesOf(row, isParted)) ledger.extend(refusal, people, partner)
      // Only as a doubt, which does not pass on to the other partner.
      if (isParted && ofRow.length > 0 && ofPartner.length > 0)
        for (const refusal of copiesOf(partner, true)) ledger.note(refusal, 'doubted', keysOf(row))
    }
  }
}

/**
 * Keeps a consent's end and its scope, or those of them that an `older` version of its row would widen. A yes that is
 * dated after the consent that ends, or else after its end, is a new consent.
 */
function beginLimits(
  ledger: Ledger,
  consent: Consent,
  older: Consent | undefined,
  source: Source,
  cells: readonly string[],
  record: PersonRecord,
): LastingRefusal[] {
  const { date, expires } = consent
  const scope = consent.scope?.map((word) => scopeMark(ledger.workspace, word))
  const limits: Limit[] = [...(hasEnd(consent) ? [{ expires }] : []), ...(scope ? [{ scope }] : [])]
  return limits
    .filter((limit) => ledger.isWider(older, limit))
    .map((limit) => {
      const expiry = { kind: 'expiry' as const, column: ANY_COLUMN, date: date ?? limit.expires }
      return Object.assign(ledger.begin(expiry, source, cells, record, true), limit)
    })
}

/** Format 1 kept the reviewed records that left their file, and let their refusals lapse. */
export function rescueDeparted(ledger: Ledger): void {
  const { sources } = new People(ledger.workspace)
  for (const source of sources) {
    const read = refusalReader(source)
    for (const { key, cells, record, id } of storedRowsOf(ledger.workspace, source, 'departed')) {
      for (const refusal of read(unpackCells(cells))) {
        const lasting = ledger.begin(refusal, source, unpackCells(cells), record, true)
        ledger.note(lasting, 'records', [key])
        ledger.mark(lasting, record, id)
      }
    }
  }
  ledger.seek(ledger.refusals.filter(({ id }) => id > ledger.lastOld))
}

const hasEnd = ({ expires, status }: Consent): boolean => expires !== undefined || status === 'expired'
const hasLimits = (consent: Consent): boolean => hasEnd(consent) || consent.scope !== undefined
