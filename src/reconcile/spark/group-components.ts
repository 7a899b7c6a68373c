// No link, verdict or former person leaves a component, so each is grouped, numbered and gated as it would be among all.
import { type Cluster, storeStage } from '../../platform/spark/cluster.ts'
import type { Fields, RowKind, Stage } from '../../platform/spark/stage.ts'
import { groupPeople } from '../match/group-people.ts'
import { groupIntoQuestions, lookOf } from '../match/questions.ts'
import { type Grouping, type Links, type MatchSettings, REASONS } from '../match/result.ts'
import { correctCells, type Edit, stillValid } from '../workspace/edits.ts'
import { unpackFacts } from '../workspace/facts.ts'
import { numberPeople } from '../workspace/identity/person-ids.ts'
import { recordName } from '../workspace/records.ts'
import { inForce, type StandingVerdict } from '../workspace/verdicts.ts'
import { type GateJob, type GroupedMember, PeopleGate } from './gate-people.ts'
import { type Entry, packedIn } from './records.ts'
import { REFUSAL } from './refusals.ts'
import { emitMarks, MARK, type Meetings } from './withheld-by-others.ts'

export interface GroupJob extends GateJob {
  settings: MatchSettings
  nextPerson: number
  rulings: readonly StandingVerdict[]
  /** By record key. */
  edits: Readonly<Record<number, readonly Edit[]>>
  meetings: Meetings
}

/** A person goes by their first key, the `anchor`, until those without an id have been numbered. For those, `id` is 0. */
export const PERSON: RowKind = { tag: 'person', numbers: ['anchor', 'id', 'refused'], texts: ['reason', 'cells'] }
/** A `home` of 0 is the record's person. */
export const MEMBER: RowKind = { tag: 'member', numbers: ['anchor', 'key', 'home', 'component'], texts: ['cells'] }
export const OTHER_VALUE: RowKind = { tag: 'other', numbers: ['anchor'], texts: ['cells'] }
export const QUEUED: RowKind = {
  tag: 'queued',
  numbers: ['anchor', 'partner', 'component'],
  texts: ['probability', 'cells'],
}

/** What a row of the stage's input is. */
const SORT = { record: '0', link: '1', refusal: '2' }

export const groupComponents: Stage<GroupJob> = {
  name: 'group',
  gives: [PERSON, MEMBER, OTHER_VALUE, QUEUED, REFUSAL, MARK],
  groupedBy: ['component'],
  start(job, emit) {
    const gate = new PeopleGate(job)
    const parts = partsOf(job.sources)
    return (rows) => {
      const ofSort = (sort: string): Fields[] =>
        rows.filter((row) => row[1] === sort).sort((x, y) => Number(x[2]) - Number(y[2]) || Number(x[3]) - Number(y[3]))
      const records = ofSort(SORT.record)
      const members = membersIn(job, records, ofSort(SORT.refusal))
      const positions = new Map(members.map(({ key }, at) => [key, at]))
      const links = linksIn(
        ofSort(SORT.link).map((row) => row.slice(2)),
        positions,
      )
      const verdicts = inForce(job.rulings, (key) => positions.get(key))
      const grouping = groupPeople(
        members.map(({ normalized, source }) => ({ ...normalized, source: parts[source].first })),
        links,
        verdicts,
        job.settings,
      )

      const before = { person: records.map((row) => Number(row[3])), home: records.map((row) => Number(row[4])) }
      const after = numberPeople(grouping.personOf, before, job.nextPerson)
      const known = (id: number): number => (id < job.nextPerson ? id : 0)
      const people = new Map<number, GroupedMember[]>()
      for (const [at, member] of members.entries())
        people.get(after.person[at])?.push(member) ?? people.set(after.person[at], [member])
      const personOf = (at: number): GroupedMember[] => people.get(after.person[at]) as GroupedMember[]

      for (const [at, { key, record, source, sourceId, row, kind }] of members.entries()) {
        const cells = JSON.stringify([
          record,
          job.sources[source].name,
          sourceId,
          `${parts[source].rowsBefore + row}`,
          kind,
        ])
        emit(MEMBER, personOf(at)[0].key, key, known(after.home[at]), records[at][0], cells)
      }
      for (const [at, question] of questionsOf(grouping, members).entries()) {
        const { left, right, probability, reason } = grouping.review[at]
        const cells = JSON.stringify([members[left].record, members[right].record, REASONS[reason], reason, question])
        emit(QUEUED, personOf(left)[0].key, personOf(right)[0].key, records[left][0], probability.toFixed(4), cells)
      }

      const refusing = new Set([...people.values()].filter((person) => gate.hasRefused(person)))
      const partners = new Map<number, number[]>()
      for (const { left, right } of grouping.review) {
        for (const [own, other] of [
          [left, right],
          [right, left],
        ])
          partners.get(after.person[own])?.push(other) ?? partners.set(after.person[own], [other])
      }
      for (const [id, person] of people) {
        const queued = partners.get(id) ?? []
        const reason = gate.reasonFor(
          person,
          queued.some((other) => refusing.has(personOf(other))),
        )
        const anchor = person[0].key
        const row = reason ? undefined : gate.rowOf(person)
        const cells = reason ? gate.causeCellsOf(person, reason) : row?.cells
        emit(PERSON, anchor, known(id), Number(refusing.has(person)), reason ?? '', JSON.stringify(cells))
        for (const { column, value, record } of row?.lost ?? [])
          emit(OTHER_VALUE, anchor, JSON.stringify([column, value, record]))
        for (const [key, refusal] of gate.refusalsOf(
          person,
          queued.map((other) => members[other].key),
        ))
          emit(REFUSAL, key, 0, JSON.stringify(refusal))
        emitMarks(anchor, person, job, emit)
      }
    }
  },
}

/** For each file, the id of its table's first part, and how many rows the parts before it have. */
function partsOf(sources: GroupJob['sources']): { first: number; rowsBefore: number }[] {
  const next = new Map<string, { first: number; rowsBefore: number }>()
  return sources.map(({ id, name, records }) => {
    const part = next.get(name) ?? { first: id, rowsBefore: 0 }
    next.set(name, { ...part, rowsBefore: part.rowsBefore + records })
    return part
  })
}

function membersIn(
  { sources, edits }: GroupJob,
  records: readonly Fields[],
  refusals: readonly Fields[],
): GroupedMember[] {
  const sourceAt = new Map(sources.map(({ id }, at) => [id, at]))
  const lasting = new Map<string, GroupedMember['lasting']>()
  for (const [, , key, sure, , refusal] of refusals)
    lasting.set(key, [...(lasting.get(key) ?? []), { ...JSON.parse(refusal), isSure: sure === '1' }])
  return records.map(([, , key, , , written, entry]) => {
    const [row, sourceId, copy, asRead]: Entry = JSON.parse(entry)
    const facts = packedIn(written)
    const normalized = unpackFacts(facts, Number.parseInt(written, 10))
    const source = sourceAt.get(normalized.source) as number
    const { name, headers } = sources[source]
    const own = stillValid(edits[Number(key)] ?? [], headers, asRead)
    return {
      ...{ source, sourceId, row, facts, normalized },
      key: Number(key),
      record: recordName(name, sourceId, copy),
      cells: own.length > 0 ? correctCells(own, headers, asRead) : asRead,
      edits: own,
      kind: normalized.kind,
      lasting: lasting.get(key) ?? [],
    }
  })
}

/** Each row is two keys, the signs and the probability. */
export function linksIn(rows: readonly Fields[], positions: ReadonlyMap<number, number>): Links {
  const side = (field: number): Int32Array =>
    Int32Array.from(rows, (row) => positions.get(Number(row[field])) as number)
  return {
    left: side(0),
    right: side(1),
    signs: Int32Array.from(rows, (row) => Number(row[2])),
    probability: Float64Array.from(rows, (row) => Number(row[3])),
  }
}

/** For each queued pair, its question's id as the review app shows it. */
function questionsOf({ review, personOf }: Grouping, members: readonly GroupedMember[]): string[] {
  const order = [...review.keys()].sort(
    (a, b) =>
      review[b].probability - review[a].probability ||
      review[a].left - review[b].left ||
      review[a].right - review[b].right,
  )
  const named = new Map<number, number>()
  for (const at of order.toReversed())
    for (const record of [review[at].right, review[at].left]) named.set(personOf[record], record)
  const questions = groupIntoQuestions(
    order.map((at) => ({ people: [personOf[review[at].left], personOf[review[at].right]] })),
    (people) => people.map((person) => lookOf(members[named.get(person) as number].normalized)),
  )
  const ids = new Array<string>(review.length)
  for (const question of questions) {
    const [{ left, right }] = question
      .map((at) => review[order[at]])
      .sort((a, b) => a.left - b.left || a.right - b.right)
    for (const at of question) ids[order[at]] = `Q${members[left].key}-${members[right].key}`
  }
  return ids
}

export function groupAll(
  cluster: Cluster,
  { records, links, labels, held }: Record<'records' | 'links' | 'labels', string> & { held?: string },
  job: GroupJob,
): Promise<string> {
  const lasting = `UNION ALL SELECT coalesce(component, key), ${SORT.refusal}, key, sure, 0, refusal, '' FROM ${held} LEFT JOIN ${labels} USING (key)`
  return storeStage(
    cluster,
    groupComponents,
    job,
    `SELECT coalesce(component, key) AS component, ${SORT.record} AS kind, key, person, home, facts, entry
     FROM ${records} LEFT JOIN ${labels} USING (key)
     UNION ALL SELECT component, ${SORT.link}, a, b, signs, probability, '' FROM ${links} JOIN ${labels} ON key = a
     ${held ? lasting : ''}`,
  )
}
