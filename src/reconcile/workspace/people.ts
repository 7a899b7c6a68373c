import type { PartyKind, PersonRecord } from '../../person/record.ts'
import { type ColumnPlan, planColumns, type ResolvedPerson, resolvePerson } from '../../person/resolve.ts'
import { unpackCells } from './cells.ts'
import { IN_LIST } from './database.ts'
import { correctCells, type Edit, loadEdits, stillValid } from './edits.ts'
import { addressOfFacts, kindOfFacts, unpackFacts } from './facts.ts'
import { type HeldReader, keysBetween, MEMBER_COLUMNS, type MemberColumns } from './packed-records.ts'
import { recordName } from './records.ts'
import { loadSourceList, type Source } from './sources.ts'
import type { RecordKey } from './views.ts'
import type { Workspace } from './workspace.ts'

export interface Member {
  key: RecordKey
  /** As in members.csv. */
  record: string
  /** Its position among `People.sources`. */
  source: number
  sourceId: string
  row: number
  /** With reviewers' corrections. */
  cells: readonly string[]
  /** Those that still hold, oldest first. */
  edits: readonly Edit[]
  facts: string
  kind: PartyKind
}

export interface Person {
  id: number
  /** In key order. */
  members: Member[]
}

const NO_EDITS: readonly Edit[] = []

/** Reads whole people, with no regard to consent: what leaves the workspace goes through gate.ts. Use it within one transaction. */
export class People {
  readonly sources: readonly Source[]
  /** The columns of resolved.csv. */
  readonly plan: ColumnPlan
  readonly #workspace: Workspace
  readonly #held: HeldReader | undefined
  readonly #sourceAt: Map<number, number>

  constructor(workspace: Workspace) {
    this.#workspace = workspace
    this.#held = workspace.held?.reader
    this.sources = loadSourceList(workspace)
    this.plan = planColumns(
      this.sources.map(({ headers, mapping, dateOrder }) => ({ headers, mapping: { ...mapping, dateOrder } })),
    )
    this.#sourceAt = new Map(this.sources.map(({ id }, position) => [id, position]))
  }

  /** In the order of their ids. */
  withIds(ids: readonly number[]): Person[] {
    return this.#load(`person ${IN_LIST}`, JSON.stringify(ids))
  }

  /** From `first` up to, but not including, `end`. */
  between(first: number, end: number): Person[] {
    const held = this.#held
    if (held) return this.#assemble(held.members(keysBetween(held.records, first, end)))
    return this.#load('person >= ? AND person < ?', first, end)
  }

  /** The person of each of these records that is present. */
  ofRecords(keys: readonly RecordKey[]): Map<RecordKey, Person> {
    const people = this.#load(`person IN (SELECT person FROM records WHERE key ${IN_LIST})`, JSON.stringify(keys))
    return new Map(people.flatMap((person) => person.members.map(({ key }) => [key, person])))
  }

  /** The person's row of resolved.csv, and the values that lost. */
  resolve(person: Person, whole: Person = person): ResolvedPerson {
    const choices = this.choices(person)
    const chosen =
      choices &&
      [...choices.values()].map(({ member, cell }) => ({
        member: person.members.indexOf(member),
        column: this.plan.targets[member.source][cell],
      }))
    return resolvePerson(
      this.plan,
      person.members,
      (at) => addressOfFacts(person.members[at].facts),
      chosen,
      whole.members,
    )
  }

  /** For each column of resolved.csv, the cell that a reviewer last corrected or chose. The latest comes last. */
  choices({ members }: Person): Map<string, { member: Member; cell: number }> | undefined {
    if (members.every(({ edits }) => edits.length === 0)) return undefined
    const choices = new Map<string, { member: Member; cell: number }>()
    const edits = members.flatMap((member) => member.edits.map((edit) => ({ member, ...edit })))
    for (const { member, header, value } of edits.sort((a, b) => a.action - b.action)) {
      const cell = this.sources[member.source].headers.indexOf(header)
      // To blank a wrong value is not to prefer a blank over the other records' values.
      if (value === '') continue
      choices.delete(this.columnOf(member, cell))
      choices.set(this.columnOf(member, cell), { member, cell })
    }
    return choices
  }

  columnOf(member: Member, cell: number): string {
    return this.plan.headers[this.plan.targets[member.source][cell]]
  }

  /** The record as the matcher saw it. */
  recordOf(member: Member): PersonRecord {
    return unpackFacts(member.facts, this.sources[member.source].id)
  }

  #load(condition: string, ...values: (string | number)[]): Person[] {
    const select = `SELECT ${Object.keys(MEMBER_COLUMNS)} FROM records WHERE ${condition} ORDER BY person, key`
    return this.#assemble(this.#workspace.db.columns(MEMBER_COLUMNS, select, ...values))
  }

  #assemble(stored: MemberColumns): Person[] {
    const allEdits = loadEdits(this.#workspace, stored.key)
    const people: Person[] = []
    for (let at = 0; at < stored.key.length; at++) {
      const id = stored.person[at]
      const key = stored.key[at]
      const sourceId = stored.source_id[at]
      const asRead = unpackCells(stored.cells[at])
      const source = this.#sourceAt.get(stored.source[at]) as number
      const { name, headers } = this.sources[source]

      const edits = allEdits.has(key) ? stillValid(allEdits.get(key) ?? [], headers, asRead) : NO_EDITS
      const cells = edits.length > 0 ? correctCells(edits, headers, asRead) : asRead
      const record = recordName(name, sourceId, stored.copy[at])
      const member = {
        key,
        record,
        source,
        sourceId,
        row: stored.row[at],
        cells,
        edits,
        facts: stored.facts[at],
        kind: kindOfFacts(stored.facts[at]),
      }
      if (at > 0 && stored.person[at - 1] === id) people[people.length - 1].members.push(member)
      else people.push({ id, members: [member] })
    }
    return people
  }
}
