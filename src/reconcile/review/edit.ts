import { KithwiseError } from '../../error.ts'
import { DATE_PARTS } from '../../person/chosen-values.ts'
import { isPossibleDate } from '../../person/date.ts'
import { localDay } from '../consent/consent-dates.ts'
import { rankPeople } from '../find/rank-people.ts'
import { scorePair } from '../match/explain-pair.ts'
import type { MatchModel } from '../match/model.ts'
import { normalizeRow } from '../run/input-table.ts'
import { unpackCells } from '../workspace/cells.ts'
import { packFacts } from '../workspace/facts.ts'
import { addLinks, type Link, linksOf, removeLinks } from '../workspace/link-blocks.ts'
import { type KeyPair, ordered } from '../workspace/links.ts'
import { lastRun } from '../workspace/meta.ts'
import { type Member, People } from '../workspace/people.ts'
import { loadMatched, personOf } from '../workspace/records.ts'
import { groupAround, regroup } from '../workspace/regroup.ts'
import { markStale } from '../workspace/stale.ts'
import type { Outcome, PersonCard, RecordKey } from '../workspace/views.ts'
import type { Workspace } from '../workspace/workspace.ts'
import { beginAction, checkText, finishAction, type Signature } from './actions.ts'
import { effectOfApprovals } from './decide.ts'
import { cardsOfParts, divided, type Parts, rehearse } from './effects.ts'
import { correctionRegroups, fixedCell, impossibleBirthDate, noSuchCell } from './notices.ts'
import { isFixed } from './person-view.ts'

export interface CellAddress {
  record: RecordKey
  header: string
}

export interface Correction extends Signature, CellAddress {
  value: string
  /** The `mark` of the effect that the reviewer saw. The correction is refused if its effect is another now. */
  expected?: string
  /** The reviewer vouches that whoever the new value would divide is still one person. */
  keepsTogether?: boolean
}

/** What a correction would do to who is who. */
export interface CorrectionEffect {
  /** Each set of people who would become one. */
  merges: PersonCard[][]
  /** Each person who would fall apart, as the people that they would become. */
  splits: PersonCard[][]
  /** Tells this effect from any other. */
  mark: string
}

/** Makes these cells the values that their person keeps, in one action. */
export function chooseCells(workspace: Workspace, request: Signature & { cells: readonly CellAddress[] }): Outcome {
  const { cells, reviewer } = request
  return workspace.change(() => {
    const action = beginAction(workspace, 'choose', request)
    for (const cell of cells) storeEdit(workspace, action, cell, null)
    const records = [...new Set(cells.map(({ record }) => record))]
    return finishAction(workspace, { action, kind: 'choose', reviewer, effect: 'saved', records, count: cells.length })
  })
}

/**
 * The user's file is never touched. People whom the new value makes alike are merged as by this reviewer's verdict, so
 * where two reviewers are needed they wait for the second.
 */
export function correctCell(workspace: Workspace, request: Correction): Outcome {
  const { record, reviewer, expected, keepsTogether } = request
  return workspace.change(() => {
    const { action, merges, splits, mark } = storeCorrection(workspace, request)
    if (mark !== (expected ?? mark)) throw new KithwiseError('check', correctionRegroups({}))
    const pairs = [...merges, ...(keepsTogether ? splits : [])].flatMap(pairsAcross)
    workspace.db.insert(
      'INSERT INTO verdicts',
      pairs.map((pair) => [...pair, action, 'same']),
    )
    regroup(workspace, [record])
    const result = pairs.length > 0 ? effectOfApprovals(workspace, pairs) : splits.length > 0 ? 'apart' : 'saved'
    const effect = result === 'merged' && merges.length === 0 ? 'saved' : result
    return finishAction(workspace, { action, kind: 'correct', reviewer, effect, records: [record], count: 1 })
  })
}

/** Makes the correction, looks at the result, and rolls it back. */
export function previewCorrection(workspace: Workspace, request: Correction): CorrectionEffect {
  return rehearse(workspace, () => {
    const { merges, splits, mark } = storeCorrection(workspace, request)
    return { merges: cardsOfParts(workspace, merges), splits: cardsOfParts(workspace, splits), mark }
  })
}

const MOST_LINKS_TO_A_PERSON = 10

function storeCorrection(
  workspace: Workspace,
  request: Correction,
): { action: number; merges: Parts[]; splits: Parts[]; mark: string } {
  const lookalikes = lookalikesAfter(workspace, request)
  const action = beginAction(workspace, 'correct', request)
  storeEdit(workspace, action, request, checkText(request.value.trim(), 'The value'))
  rereadRecord(workspace, request.record)
  linkTo(workspace, request.record, lookalikes)
  const { keys, person, grouping } = groupAround(workspace, [request.record])
  const merges = divided(keys, grouping.personOf, person)
  const splits = divided(keys, person, grouping.personOf)
  return { action, merges, splits, mark: workspace.digest(JSON.stringify([merges, splits])) }
}

/**
 * The records that the corrected one will resemble. Left for the next run to find, they would merge unseen. Ask before
 * the correction is stored, as the index that answers must not learn one that is rolled back.
 */
function lookalikesAfter(workspace: Workspace, { record: key, header, value }: Correction): RecordKey[] {
  const person = personOf(workspace, key)
  const people = new People(workspace)
  const member = memberOf(people, key)
  const source = people.sources[member.source]
  const column = source.headers.indexOf(header)
  if (!source.mapping.columns.some((mapped) => mapped.column === column)) return []
  const record = normalizeRow(source, member.cells.with(column, checkText(value.trim(), 'The value')))
  const wanted = {
    record,
    words: `${record.given} ${record.family}`.split(' ').filter(Boolean),
    birthDates: [record.birthDate].filter(Boolean),
    phoneEnd: '',
  }
  return rankPeople(workspace, people, wanted)
    .filter((ranked) => ranked.person.id !== person)
    .flatMap((ranked) => ranked.person.members.slice(0, MOST_LINKS_TO_A_PERSON).map((other) => other.key))
}

function linkTo(workspace: Workspace, key: RecordKey, others: readonly RecordKey[]): void {
  const { db } = workspace
  const model = workspace.get('model') as MatchModel
  const { settings } = lastRun(workspace)
  const [record] = loadMatched(workspace, [key]).records
  const linked = new Set(linksOf(db, [key]).map(({ a, b }) => (a === key ? b : a)))
  for (const other of new Set(others)) {
    if (linked.has(other)) continue
    const { probability, signs } = scorePair(model, record, loadMatched(workspace, [other]).records[0], settings)
    if (probability >= settings.review) addLinks(db, [{ a: key, b: other, probability, signs }])
  }
}

function pairsAcross(parts: Parts): KeyPair[] {
  return parts.flatMap((keys, at) =>
    parts
      .slice(at + 1)
      .flat()
      .flatMap((other) => keys.map((key) => ordered(key, other))),
  )
}

/** With no value, the cell is chosen as it stands. */
function storeEdit(workspace: Workspace, action: number, { record, header }: CellAddress, value: string | null): void {
  const person = personOf(workspace, record)
  const people = new People(workspace)
  const member = memberOf(people, record)
  const source = people.sources[member.source]
  const column = source.headers.indexOf(header)
  if (column < 0) throw new KithwiseError('input', noSuchCell({ file: source.label }))
  if (isFixed(people, member.source, column)) throw new KithwiseError('usage', fixedCell({ file: source.label }))
  const field = source.mapping.columns.find((mapped) => mapped.column === column)?.field
  if (value && field && (field === 'dob' || DATE_PARTS.includes(field))) {
    const { birthDate } = normalizeRow(source, member.cells.with(column, value))
    const isAhead = birthDate.replaceAll('?', '0') > localDay(new Date()).replaceAll('-', '')
    if (birthDate === '' || !isPossibleDate(birthDate) || isAhead)
      throw new KithwiseError('input', impossibleBirthDate({}))
  }
  const [cells] = workspace.db.column<string>('SELECT cells FROM records WHERE key = ?', record)
  workspace.db.run(
    'INSERT OR REPLACE INTO edits VALUES (?, ?, ?, ?, ?)',
    action,
    record,
    header,
    unpackCells(cells)[column],
    value,
  )
  markStale(workspace, [person])
}

/** Normalizes a record again and scores its links anew. The caller regroups. */
export function rereadRecord(workspace: Workspace, key: RecordKey): void {
  const { db } = workspace
  const people = new People(workspace)
  const member = memberOf(people, key)
  const record = normalizeRow(people.sources[member.source], member.cells)
  record.doubtful = people.recordOf(member).doubtful
  if (packFacts(record) === member.facts) return
  db.run('UPDATE records SET facts = ? WHERE key = ?', packFacts(record), key)

  const model = workspace.get('model') as MatchModel
  const { settings } = lastRun(workspace)
  const rescored = removeLinks(db, [key]).map(({ a, b }): Link => {
    const [other] = loadMatched(workspace, [a === key ? b : a]).records
    const { probability, signs } = scorePair(model, record, other, settings)
    return { a, b, probability, signs }
  })
  addLinks(db, rescored)
}

function memberOf(people: People, key: RecordKey): Member {
  return people
    .ofRecords([key])
    .get(key)
    ?.members.find((member) => member.key === key) as Member
}
