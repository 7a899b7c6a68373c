import type { PersonRecord } from '../../person/record.ts'
import { MAY_NAME_KIND, unpackFacts } from '../workspace/facts.ts'
import type { People, Person } from '../workspace/people.ts'
import { scanRecords } from '../workspace/records.ts'
import type { Workspace } from '../workspace/workspace.ts'
import type { WithholdingReason } from './decide-consent.ts'
import {
  contactMark,
  householdMarks,
  indexRefusals,
  type LastingKind,
  type LastingRefusal,
  nameWordsOf,
  sureMarks,
} from './lasting.ts'

/*
 * A couple's row and a row marked deleted merge with nobody, yet they speak of someone. A no passes between such a row
 * and the people whom it names, in both directions.
 */

const IS_SHARED = `${MAY_NAME_KIND} AND (instr(facts, char(9) || 'couple' || char(9)) OR instr(facts, char(9) || 'none' || char(9)))`

/** Looks at each record of the workspace. Several share one pass. */
export type RecordVisitor = (person: number, record: PersonRecord) => void

export class SharedRows {
  /** For each such row's id, the people whom it names. Filled by `visitor`. */
  readonly ties = new Map<number, Set<number>>()
  readonly #workspace: Workspace
  readonly #naming = new Map<string, number[]>()
  readonly #surnames = new Set<string>()

  /** Of all such rows, or of those that are wanted. */
  constructor(workspace: Workspace, isWanted: (id: number) => boolean = () => true) {
    this.#workspace = workspace
    eachRecord(workspace, IS_SHARED, (id, record) => {
      if (!isShared(record) || !isWanted(id)) return
      for (const { family } of peopleNamedBy(record)) this.#surnames.add(family)
      for (const mark of marksNamedBy(record)) this.#naming.get(mark)?.push(id) ?? this.#naming.set(mark, [id])
    })
  }

  /** Undefined if there is no such row. */
  get visitor(): RecordVisitor | undefined {
    if (this.#naming.size === 0) return undefined
    return (id, record) => {
      if (isShared(record) || !nameWordsOf(record).some((word) => this.#surnames.has(word))) return
      for (const row of marksOfPartner(record).flatMap((mark) => this.#naming.get(mark) ?? []))
        this.ties.set(row, (this.ties.get(row) ?? new Set<number>()).add(id))
    }
  }

  /** The ids of those who said no in another's row, and of the couples' rows that name someone who did. */
  withheld(
    people: People,
    refusals: readonly LastingRefusal[],
    refusalOf: (person: Person) => WithholdingReason | undefined,
  ): Map<number, WithholdingReason> {
    const withheld = new Map<number, WithholdingReason>()
    const withhold = (id: number, reason: WithholdingReason): void => {
      if (withheld.get(id) !== 'revoked') withheld.set(id, reason)
    }
    if (this.#naming.size === 0) return withheld
    for (const [row, named] of this.ties) {
      for (const person of people.withIds([row, ...named])) {
        const reason = refusalOf(person)
        if (reason) for (const id of person.id === row ? [row, ...named] : [row]) withhold(id, reason)
      }
    }

    const gone = refusals.filter(({ kind, records }) => kind === 'all' && people.ofRecords(records).size === 0)
    const marksOfGone = indexRefusals(gone, ({ marks }) => marks)
    for (const [mark, rows] of marksOfGone.size > 0 ? this.#naming : [])
      for (const { isUnclear } of marksOfGone.get(this.#workspace.digest(mark)) ?? [])
        for (const row of rows) withhold(row, isUnclear ? 'absent' : 'revoked')
    return withheld
  }
}

export function visitRecords(workspace: Workspace, wanted: readonly (RecordVisitor | undefined)[]): void {
  const visitors = wanted.filter((visitor) => visitor !== undefined)
  if (visitors.length === 0) return
  eachRecord(workspace, 'TRUE', (person, record) => {
    for (const visit of visitors) visit(person, record)
  })
}

function eachRecord(workspace: Workspace, condition: string, visit: RecordVisitor): void {
  scanRecords<[number, number, string]>(
    workspace,
    'person, source, facts',
    `person IS NOT NULL AND ${condition}`,
    ([person, source, facts]) => visit(person, unpackFacts(facts, source)),
  )
}

/** Whether a shared row names this record's person. */
export function isNamedIn(row: PersonRecord, record: PersonRecord): boolean {
  const marks = isShared(row) ? marksNamedBy(row) : []
  return marksOfPartner(record).some((mark) => marks.includes(mark))
}

export const isShared = ({ kind }: PersonRecord): boolean => kind === 'couple' || kind === 'none'

export const marksNamedBy = (row: PersonRecord): string[] =>
  peopleNamedBy(row).flatMap((named) => [
    ...sureMarks(named, '', 'sought'),
    ...(named.given ? [] : householdMarks(named)),
  ])

export const marksOfPartner = (record: PersonRecord): string[] => [
  ...sureMarks(record, '', 'stored'),
  ...householdMarks(record),
]

/** A lasting no is a couple's own if it knows `each` partner, or `any` mark of their row. A death `never` is. */
export function couplesNeed(kind: LastingKind): 'each' | 'any' | 'never' {
  // These would pass from the row to the other partner.
  if (kind === 'all' || kind === 'post') return 'each'
  return kind === 'deceased' ? 'never' : 'any'
}

/** For each partner, the marks that are theirs alone. Partners share an email or a phone. */
export function marksOfEachPartner(couple: PersonRecord): string[][] {
  const marks = new Map<string, string[]>()
  for (const one of peopleNamedBy(couple)) {
    const own = sureMarks(one, '', 'stored').filter((mark) => !mark.startsWith(contactMark('')))
    marks.set(one.given, [...(marks.get(one.given) ?? []), ...own])
  }
  return [...marks.values()]
}

/**
 * Each partner under each of the surnames, with the row's details. A household has no first name, and nor has the
 * other half of "Mr. and Mrs. Adam Hale".
 */
export function peopleNamedBy(record: PersonRecord): PersonRecord[] {
  if (record.kind !== 'couple') return record.given === '' ? [] : [record]
  const written = record.given === record.family ? [] : record.given.split(' and ')
  const givenNames = written.length < 2 ? [...written, ''] : written
  const surnames = new Set([record.family, ...record.family.split(' ')])
  return givenNames.flatMap((given) => [...surnames].map((family) => ({ ...record, given, family, birthDate: '' })))
}
