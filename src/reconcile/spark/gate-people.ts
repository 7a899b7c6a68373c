// The consent gate for people whose records, queued partners and lasting refusals are all at hand.
import { tableOf } from '../../formats/parquet/format.ts'
import type { PersonRecord } from '../../person/record.ts'
import { type ColumnPlan, planColumns, type ResolvedPerson, resolvePerson } from '../../person/resolve.ts'
import { causeCells, causeOf } from '../consent/causes.ts'
import { optOutsInAnswers, restrictionReader } from '../consent/channels.ts'
import { hasRefused, type Occasion, type WithholdingReason, withholdingReason } from '../consent/decide-consent.ts'
import { marksToKeep } from '../consent/lasting.ts'
import { type Consent, consentReader } from '../consent/read-consent.ts'
import { refusalReader } from '../consent/row-refusals.ts'
import { peopleNamedBy } from '../consent/shared-rows.ts'
import { WithheldNames } from '../consent/withheld-names.ts'
import { rowFinisher } from '../workspace/finish-row.ts'
import type { Member } from '../workspace/people.ts'
import { idOf } from '../workspace/records.ts'
import type { Source } from '../workspace/sources.ts'
import { consentUnder, limitsOf } from './limits.ts'
import { digestOf } from './records.ts'
import type { HeldRefusal, RefusalJob, SavedRefusal } from './refusals.ts'

export interface GateJob extends RefusalJob {
  occasion: Occasion
  /** Whether people get a column for the restrictions whose own cells are gone. */
  hasRestrictions: boolean
  nextRecord: number
  /** The digests by which cells name those whom the pack hides. */
  withheldMarks: readonly string[]
}

export interface GroupedMember extends Member {
  normalized: PersonRecord
  lasting: readonly (HeldRefusal & { isSure: boolean })[]
}

type Members = readonly GroupedMember[]

/** A saved refusal knows this many of its person's other records, so that a thousand gifts do not make a million marks. */
const MOST_REMEMBERED = 32

export const planOf = (sources: readonly Source[]): ColumnPlan =>
  planColumns(sources.map(({ headers, mapping, dateOrder }) => ({ headers, mapping: { ...mapping, dateOrder } })))

export class PeopleGate {
  readonly #job: GateJob
  readonly #plan: ColumnPlan
  readonly #consentReaders: ReturnType<typeof consentReader>[]
  readonly #restrictionReaders: ReturnType<typeof restrictionReader>[]
  readonly #refusalReaders: ReturnType<typeof refusalReader>[]
  readonly #finishRow: ReturnType<typeof rowFinisher>
  readonly #withheldNames: WithheldNames

  constructor(job: GateJob) {
    const { sources } = job
    this.#job = job
    this.#plan = planOf(sources)
    this.#consentReaders = sources.map(({ consent }) => consentReader(consent))
    this.#restrictionReaders = sources.map(restrictionReader)
    this.#refusalReaders = sources.map(refusalReader)
    this.#finishRow = rowFinisher({ plan: this.#plan, sources })
    this.#withheldNames = new WithheldNames(
      { sources, recordOf: (member) => (member as GroupedMember).normalized },
      { marks: [], digests: job.withheldMarks, digest: (mark) => digestOf(job.secret, mark) },
    )
  }

  hasRefused(members: Members): boolean {
    return hasRefused(this.#consents(members), this.#job.occasion)
  }

  reasonFor(members: Members, isQueuedAgainstRefusal: boolean): WithholdingReason | undefined {
    if (members.every(({ kind }) => kind === 'none')) return 'no person'
    const { occasion } = this.#job
    const consents = this.#consents(members)
    const mayHaveRefused = isQueuedAgainstRefusal || hasRefused([...consents, ...lastingNos(members, false)], occasion)
    return withholdingReason(consents, occasion, mayHaveRefused)
  }

  causeCellsOf(members: Members, reason: WithholdingReason): string[] {
    return causeCells(causeOf(reason, members, this.#consents(members), this.#job.sources, this.#job.occasion))
  }

  /** Only for a person who is not withheld. */
  rowOf(members: GroupedMember[]): ResolvedPerson {
    const plan = this.#plan
    const chosen = members
      .flatMap(({ edits, source }, member) => edits.map((edit) => ({ ...edit, source, member })))
      .filter(({ value }) => value !== '')
      .sort((a, b) => a.action - b.action)
      .map(({ member, source, header }) => ({
        member,
        column: plan.targets[source][plan.sources[source].headers.indexOf(header)],
      }))
    const shown = this.#withheldNames.hideIn({ id: 0, members }).members
    const row = Object.assign(
      resolvePerson(plan, shown, (at) => members[at].normalized.address, chosen),
      { id: 0, members: shown },
    )
    const kinds = members.flatMap(({ lasting }) => lasting.filter(({ isSure }) => isSure).map(({ kind }) => kind))
    for (const { source, cells } of members)
      kinds.push(...optOutsInAnswers(this.#job.sources[source].consent, cells).map(({ kind }) => kind))
    const listed = [...new Set(kinds.filter((kind) => kind !== 'all' && kind !== 'expiry'))].sort()
    const inRows =
      members.length > 1 ? members.flatMap(({ source, cells }) => this.#restrictionReaders[source](cells)) : []
    this.#finishRow(row, () => [...new Set([...inRows.map(({ kind }) => kind), ...listed])])
    if (this.#job.hasRestrictions) row.cells.push(listed.join('; '))
    return row
  }

  /** Every no and limit in the person's cells, by its record's key. `partners` are the records that they are queued against. */
  *refusalsOf(members: Members, partners: readonly number[]): Generator<[key: number, refusal: SavedRefusal]> {
    const { sources, secret, occasion, nextRecord } = this.#job
    for (const member of members) {
      const { headers, path = '' } = sources[member.source]
      const said = [
        ...this.#refusalReaders[member.source](member.cells).map(
          ({ kind, column, date }): HeldRefusal & { header: string } => ({
            kind,
            date: date ?? { earliest: '', latest: occasion.today },
            header: headers[column],
          }),
        ),
        ...limitsOf(this.#consentReaders[member.source](member.cells), secret).map((limit) => ({
          kind: 'expiry' as const,
          limit,
          header: '',
        })),
      ]
      for (const refusal of said) {
        const known = [...new Set([member, ...members.slice(0, MOST_REMEMBERED)])]
        const records = known.map(({ normalized }) => normalized)
        const marks = known.flatMap(({ normalized, source, cells }) => {
          // A couple's no is each partner's. A death is only one's.
          const named =
            normalized.kind !== 'couple' ? [normalized] : refusal.kind === 'deceased' ? [] : peopleNamedBy(normalized)
          return named.flatMap((one) => marksToKeep(one, idOf(cells, sources[source].mapping.idColumn), records))
        })
        yield [
          member.key,
          {
            ...refusal,
            table: tableOf(path),
            records: known.map(({ key }) => key),
            doubted: partners.slice(0, MOST_REMEMBERED),
            marks: Array.from(new Set(marks), (mark) => digestOf(secret, mark)),
            since: nextRecord,
          },
        ]
      }
    }
  }

  #consents(members: Members): (Consent | undefined)[] {
    const { secret, occasion } = this.#job
    const limits = members.flatMap(({ lasting }) =>
      lasting.flatMap(({ limit, isSure }) => (limit && isSure ? consentUnder(limit, secret, occasion) : [])),
    )
    return [
      ...members.map(({ source, cells }) => this.#consentReaders[source](cells)),
      ...lastingNos(members, true),
      ...limits,
    ]
  }
}

function lastingNos(members: Members, sure: boolean): Consent[] {
  return members
    .flatMap(({ lasting }) => lasting)
    .filter(({ kind, isSure }) => kind === 'all' && isSure === sure)
    .map(({ date }) => ({ status: 'refused', date }))
}
