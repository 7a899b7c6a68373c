import type { ResolvedPerson } from '../../person/resolve.ts'
import { IN_LIST } from '../workspace/database.ts'
import { type RowFinisher, rowFinisher } from '../workspace/finish-row.ts'
import { policyIn, type Restricted, refuseIfPartOfCluster } from '../workspace/meta.ts'
import { type Member, People, type Person } from '../workspace/people.ts'
import type { Source } from '../workspace/sources.ts'
import type { RecordKey } from '../workspace/views.ts'
import type { Workspace } from '../workspace/workspace.ts'
import { type Cause, causeOf } from './causes.ts'
import { optOutsInAnswers, type Restriction, restrictionReader } from './channels.ts'
import { localDay } from './consent-dates.ts'
import {
  coveringWords,
  type Destination,
  hasRefused,
  type Occasion,
  type WithholdingReason,
  withholdingReason,
} from './decide-consent.ts'
import { indexRefusals, type LastingKind, type LastingRefusal, liftedTest, loadRefusals, scopeMark } from './lasting.ts'
import { isUnread, Mentions } from './mentions.ts'
import { permit } from './packs.ts'
import { type Consent, type ConsentReader, consentReader } from './read-consent.ts'
import { marksNamedBy, SharedRows, visitRecords } from './shared-rows.ts'
import { namingMarksOf, WithheldNames } from './withheld-names.ts'

/** A person who may be exported, with their row. */
export interface Cleared extends Person, ResolvedPerson {
  withheld?: undefined
  /** The person with all their records, where `members` has only those of some sources, or emptied cells. */
  whole?: Person
}

/** A person whom consent keeps out. None of their values comes through. */
export interface Withheld {
  id: number
  members: Pick<Member, 'key' | 'record' | 'source' | 'sourceId' | 'row' | 'kind'>[]
  withheld: WithholdingReason
  cause?: Cause
}

export type Gated = Cleared | Withheld

/** By position among the sources. Consent is read from every source, whichever may give values. */
export interface SourceFilter {
  /** Its people are taken. */
  adds: readonly boolean[]
  /** Its records give values to the people who are taken. */
  fills: readonly boolean[]
}

/** A person whose row is not made, for a report that reads the records themselves. It must heed `withheld`. */
export interface Judged extends Person {
  withheld: WithholdingReason | undefined
}

/** By id, those who are withheld for what another's row says. */
export type WithheldForOthers = ReadonlyMap<number, WithholdingReason>

const PEOPLE_PER_READ = 1024

/** Holds the restrictions that came with a yes, or whose own cells are gone. Only a workspace that has some gets the column. */
const RESTRICTIONS_HEADER = 'opt_outs'

/**
 * The one way by which people's values leave a workspace: resolved.csv, exports and releases all come through here.
 * Use it within one transaction.
 */
export class ConsentGate {
  readonly sources: readonly Source[]
  /** The headers of a cleared person's cells. */
  readonly columns: readonly string[]
  readonly people: People
  readonly #workspace: Workspace
  readonly #occasion: Occasion
  readonly #readers: ConsentReader[]
  readonly #restrictionReaders: ReturnType<typeof restrictionReader>[]
  readonly #finishRow: RowFinisher
  readonly #refusals: LastingRefusal[]
  readonly #lasting: Map<RecordKey, LastingRefusal[]>
  readonly #doubts: Map<RecordKey, LastingRefusal[]>
  readonly #isLifted: ReturnType<typeof liftedTest>
  readonly #hasConsent: boolean
  readonly #hidesWithheld: boolean
  #names?: WithheldNames
  #byMark?: Map<string, LastingRefusal[]>
  #queuedAgainst?: Map<number, number[]>
  #shared?: WithheldForOthers
  #mentioning?: WithheldForOthers

  /** `withheldForOthers` is that of a gate for the same occasion, on the same revision, which spares a pass over all records. */
  constructor(
    workspace: Workspace,
    destination: Destination = 'csv',
    now: Date = new Date(),
    withheldForOthers?: WithheldForOthers,
  ) {
    this.#mentioning = withheldForOthers
    const policy = policyIn(workspace)
    if (destination === 'share') permit(policy, 'row-level-release')
    this.#workspace = workspace
    this.#hidesWithheld = policy.hidesWithheld
    this.people = new People(workspace)
    this.sources = this.people.sources
    this.#finishRow = rowFinisher(this.people)
    this.#readers = this.sources.map(({ consent }) => consentReader(consent, undefined, localDay(now)))
    this.#restrictionReaders = this.sources.map(restrictionReader)
    this.#refusals = loadRefusals(workspace).filter(({ lastDay }) => !lastDay || lastDay >= localDay(now))
    this.#lasting = indexRefusals(this.#refusals, ({ records }) => records)
    this.#doubts = indexRefusals(this.#refusals, ({ doubted }) => doubted)
    this.#isLifted = liftedTest(workspace)
    const { headers } = this.people.plan
    const restricted = this.#refusals.flatMap(({ kind, records }) => (isRestriction(kind) ? records : []))
    const select = `SELECT 1 FROM records WHERE person IS NOT NULL AND key ${IN_LIST} LIMIT 1`
    const hasRestrictions =
      this.sources.some(({ consent }) => consent?.hasLimitedYes) ||
      (restricted.length > 0 && workspace.db.count(select, JSON.stringify(restricted)) > 0)
    const header = headers.includes(RESTRICTIONS_HEADER) ? `${RESTRICTIONS_HEADER} (2)` : RESTRICTIONS_HEADER
    this.columns = hasRestrictions ? [...headers, header] : headers
    this.#occasion = {
      today: localDay(now),
      requireConsent: policy.requireConsent,
      destination,
      purpose: workspace.get('rules')?.purpose,
    }
    this.#hasConsent =
      destination === 'share' || this.#refusals.length > 0 || this.sources.some(({ consent }) => consent)
    if (!this.#hasConsent) this.#mentioning = new Map()
  }

  /** Everything that a decision depends on, besides the person's own records, lasting refusals and the queue. */
  get context(): unknown {
    if (!this.#hasConsent) return this.#occasion.requireConsent
    return [this.#occasion, [...this.withheldForOthers], ...(this.#withheldNames?.context ?? [])]
  }

  /** The people with ids from `first` up to, but not including, `end`. */
  between(first: number, end: number): Gated[] {
    return this.judgedBetween(first, end).map((person) => this.pass(person))
  }

  judgedBetween(first: number, end: number): Judged[] {
    return this.people.between(first, end).map((person) => this.#judge(person))
  }

  get mayWithhold(): boolean {
    return this.#hasConsent || this.#occasion.requireConsent
  }

  /** Why one person is withheld, if they are. It reads only their part of the queue. */
  reasonFor(id: number): WithholdingReason | undefined {
    const [person] = this.people.withIds([id])
    const reason = this.#reason(person, queuePartners(this.#workspace, id).get(id))
    if (reason || !this.#hasConsent) return reason
    if (person.members.every((member) => isUnread(this.people.recordOf(member)))) return this.withheldForOthers.get(id)
    return this.#sharedRefusals().get(id)
  }

  /** Whether an anonymous row has what consent is needed, and mentions nobody who is withheld. */
  clearsRowOfNobody(row: Person): boolean {
    return !withholdingReason(this.#consents(row), this.#occasion) && !this.withheldForOthers.has(row.id)
  }

  causeOf(person: Person, reason: WithholdingReason): Cause | undefined {
    return causeOf(reason, person.members, this.#consents(person), this.sources, this.#occasion)
  }

  /** In the order of their ids. */
  *everyone(filter?: SourceFilter): Generator<Gated> {
    for (const person of this.judged(filter)) yield this.pass(person, filter)
  }

  /** The same people with all their records, and quicker. */
  *judged(filter?: SourceFilter, firstId = 0): Generator<Judged> {
    refuseIfPartOfCluster(this.#workspace)
    const end = this.#workspace.get('nextPerson') ?? 1
    for (let first = firstId; first < end; first += PEOPLE_PER_READ) {
      for (const person of this.people.between(first, first + PEOPLE_PER_READ)) {
        if (!filter || person.members.some(({ source }) => filter.adds[source])) yield this.#judge(person)
      }
    }
  }

  /** How the person may not be approached, by any record that they have or had. */
  restrictionsOf(given: Person & Pick<Cleared, 'whole'>): Set<Restriction> {
    const person = given.whole ?? given
    const kinds = new Set<Restriction>()
    for (const member of person.members) {
      for (const { kind } of this.#restrictionReaders[member.source](member.cells))
        if (!this.#isLifted(member, kind)) kinds.add(kind)
    }
    for (const kind of this.#lastingRestrictions(person)) kinds.add(kind)
    return kinds
  }

  /** The restrictions of those whom the person is queued against, and so may be. */
  restrictionsInDoubt({ id }: Person): Set<Restriction> {
    const partners = this.#queue().get(id)
    return new Set(partners && this.people.withIds(partners).flatMap((other) => [...this.restrictionsOf(other)]))
  }

  /** For a couple's row: the lasting restrictions of those whom it names, who may have no row left. */
  restrictionsOfPartners({ members }: Person): Set<Restriction> {
    this.#byMark ??= indexRefusals(this.#refusals, ({ kind, marks }) => (isRestriction(kind) ? marks : []))
    const marks = this.#byMark.size > 0 ? members.flatMap((member) => marksNamedBy(this.people.recordOf(member))) : []
    const refusals = marks.flatMap((mark) => this.#byMark?.get(this.#workspace.digest(mark)) ?? [])
    return new Set(refusals.map(({ kind }) => kind).filter(isRestriction))
  }

  countRestricted(people: Iterable<Gated | Judged>): Restricted {
    const counts: Restricted = [0, 0]
    for (const person of people) {
      const restrictions = person.withheld ? undefined : this.restrictionsOf(person)
      if (restrictions?.size) counts[restrictions.has('deceased') ? 0 : 1]++
    }
    return counts
  }

  /** Those of these people who have said no to anything. */
  withAnyRefusal(ids: readonly number[]): Set<number> {
    const refusing = new Set<number>()
    for (let first = 0; first < ids.length; first += PEOPLE_PER_READ) {
      for (const person of this.people.withIds(ids.slice(first, first + PEOPLE_PER_READ))) {
        if (this.hasRefused(person) || this.restrictionsOf(person).size > 0) refusing.add(person.id)
      }
    }
    return refusing
  }

  #judge(person: Person): Judged {
    const withheld = this.#reason(person, this.#partners(person.id)) ?? this.withheldForOthers.get(person.id)
    return { id: person.id, members: person.members, withheld }
  }

  /** A person's records as a download may show them. Under some packs they name nobody else who is withheld. */
  shown<P extends Person>(person: P): P {
    return this.#withheldNames?.hideIn(person) ?? person
  }

  /** Tells whether a row of an earlier export names someone whom the pack hides now. */
  namesWithheldTest(): ((row: string) => boolean) | undefined {
    return this.#withheldNames?.rowTest(this.#judgedWhere((reason) => !reason))
  }

  get #withheldNames(): WithheldNames | undefined {
    if (!this.#hidesWithheld || this.#names) return this.#names
    const isOfWithheld = ({ kind, records }: LastingRefusal): boolean =>
      kind === 'all' && [...this.people.ofRecords(records).values()].every((person) => this.#judge(person).withheld)
    const withheld = this.#judgedWhere((reason) => reason !== undefined && reason !== 'no person')
    this.#names = new WithheldNames(this.people, {
      marks: Array.from(withheld, ({ members }) =>
        members.flatMap((member) => namingMarksOf(this.people.recordOf(member), member, this.sources[member.source])),
      ).flat(),
      digests: this.#refusals.filter(isOfWithheld).flatMap(({ marks }) => marks),
      digest: (mark) => this.#workspace.digest(mark),
    })
    return this.#names
  }

  *#judgedWhere(isWanted: (reason: Judged['withheld']) => boolean): Generator<Judged> {
    const end = this.#workspace.get('nextPerson') ?? 1
    for (let first = 0; first < end; first += PEOPLE_PER_READ)
      for (const person of this.judgedBetween(first, first + PEOPLE_PER_READ))
        if (isWanted(person.withheld)) yield person
  }

  /** Makes the row of a person from `judged`. */
  pass(person: Judged, filter?: SourceFilter): Gated {
    return this.#rowOf(person, person.withheld ? person : this.shown(person), filter)
  }

  /** The row that a reviewer sees within the workspace, whatever consent says. */
  rowForReview(person: Person): Cleared {
    return this.#rowOf({ ...person, withheld: undefined }, person) as Cleared
  }

  #rowOf(person: Judged, shown: Person, filter?: SourceFilter): Gated {
    const { id, withheld } = person
    const isWhole = !filter || person.members.every(({ source }) => filter.fills[source])
    const taken = isWhole ? shown.members : shown.members.filter(({ source }) => filter.fills[source])
    if (withheld) {
      const members = taken.map(({ key, record, source, sourceId, row, kind }) => ({
        key,
        record,
        source,
        sourceId,
        row,
        kind,
      }))
      return { id: person.id, members, withheld, cause: this.causeOf(person, withheld) }
    }
    const { cells, lost, differingAmounts } = this.people.resolve(isWhole ? shown : { id, members: taken }, shown)
    const cleared: Cleared = { id, members: taken, cells, lost, differingAmounts }
    if (!isWhole || shown !== person) cleared.whole = person
    const listed = this.#hasConsent ? this.#listedRestrictions(person) : []
    this.#finishRow(cleared, () => (person.members.length > 1 ? [...this.restrictionsOf(person)] : listed))
    if (this.columns.length > cleared.cells.length) cleared.cells.push(listed.join('; '))
    return cleared
  }

  /** Those that came with a yes, or whose own cells are gone. */
  #listedRestrictions(person: Person): Restriction[] {
    const withYes = person.members.flatMap((member) =>
      optOutsInAnswers(this.sources[member.source].consent, member.cells)
        .map(({ kind }) => kind)
        .filter((kind) => !this.#isLifted(member, kind)),
    )
    return [...new Set([...withYes, ...this.#lastingRestrictions(person)])].sort()
  }

  #reason(person: Person, partners?: number[]): WithholdingReason | undefined {
    if (person.members.every(({ kind }) => kind === 'none')) return 'no person'
    if (!this.mayWithhold) return undefined
    const consents = this.#consents(person)
    const doubts = this.#refusalsAmong(this.#doubts, person)
    const mayHaveRefused =
      (doubts.length > 0 && hasRefused([...consents, ...doubts], this.#occasion)) ||
      (partners && this.people.withIds(partners).some((other) => this.hasRefused(other)))
    return withholdingReason(consents, this.#occasion, mayHaveRefused)
  }

  /** In their own rows, present or past. */
  hasRefused(person: Person): boolean {
    return hasRefused(this.#consents(person), this.#occasion)
  }

  #consents(person: Person): (Consent | undefined)[] {
    const inRows = person.members.map((member) => {
      const consent = this.#readers[member.source](member.cells)
      return consent?.status === 'refused' && this.#isLifted(member, 'all') ? undefined : consent
    })
    if (this.#occasion.destination === 'share' && this.restrictionsOf(person).has('share'))
      inRows.push({ status: 'refused' })
    return this.#lasting.size === 0 ? inRows : [...inRows, ...this.#refusalsAmong(this.#lasting, person)]
  }

  #refusalsAmong(byRecord: ReadonlyMap<RecordKey, LastingRefusal[]>, { members }: Person): Consent[] {
    if (byRecord.size === 0) return []
    const refusals = members.flatMap(({ key }) => byRecord.get(key) ?? [])
    return refusals.flatMap(({ kind, date, noTo, expires, scope, isUnclear }): Consent[] => {
      if (scope) {
        const covered = coveringWords(this.#occasion).filter((word) => scope.includes(scopeMark(this.#workspace, word)))
        return [{ status: 'limited', date, scope: covered }]
      }
      if (kind === 'expiry') return [{ status: expires ? 'limited' : 'expired', date, expires }]
      return kind === 'all' ? [{ status: 'refused', date, noTo, isUnclear }] : []
    })
  }

  #lastingRestrictions({ members }: Person): Restriction[] {
    if (this.#lasting.size === 0) return []
    const kinds = members.flatMap(({ key }) => this.#lasting.get(key) ?? []).map(({ kind }) => kind)
    return [...new Set(kinds.filter(isRestriction))].sort()
  }

  #partners(id: number): number[] | undefined {
    return this.#hasConsent ? this.#queue().get(id) : undefined
  }

  #queue(): Map<number, number[]> {
    this.#queuedAgainst ??= queuePartners(this.#workspace)
    return this.#queuedAgainst
  }

  /** `alongside` shares the pass over the records. */
  #sharedRefusals(alongside?: Mentions): WithheldForOthers {
    const rows = this.#shared ? undefined : new SharedRows(this.#workspace)
    visitRecords(this.#workspace, [rows?.visitor, alongside?.visitor])
    this.#shared ??=
      rows?.withheld(this.people, this.#refusals, (one) =>
        this.hasRefused(one) ? withholdingReason(this.#consents(one), this.#occasion) : undefined,
      ) ?? new Map()
    return this.#shared
  }

  get withheldForOthers(): WithheldForOthers {
    if (this.#mentioning) return this.#mentioning
    const mentions = new Mentions(this.#workspace, this.people)
    const shared = this.#sharedRefusals(mentions)
    const withheld = mentions.withheld(
      this.#refusals,
      (person) => shared.get(person.id) ?? this.#reason(person, this.#partners(person.id)),
    )
    for (const [id, reason] of [...shared].sort(([a], [b]) => a - b)) withheld.set(id, reason)
    this.#mentioning = withheld
    return withheld
  }
}

const isRestriction = (kind: LastingKind): kind is Restriction => kind !== 'all' && kind !== 'expiry'

function queuePartners({ db }: Workspace, only?: number): Map<number, number[]> {
  const theirs = 'IN (SELECT key FROM records WHERE person = ?1)'
  const [filter, values] = only === undefined ? ['', []] : [`AND (a ${theirs} OR b ${theirs})`, [only]]
  const pairs = db.rows<[number, number]>(
    `SELECT one.person, other.person FROM queue, records one, records other WHERE one.key = a AND other.key = b ${filter}`,
    ...values,
  )
  const partners = new Map<number, number[]>()
  const add = (person: number, partner: number): void => {
    if (!partners.has(person)) partners.set(person, [])
    partners.get(person)?.push(partner)
  }
  for (const [one, other] of pairs) {
    add(one, other)
    add(other, one)
  }
  return partners
}
