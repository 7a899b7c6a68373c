import { liftLog } from '../consent/lift.ts'
import { IN_LIST } from '../workspace/database.ts'
import type { Edit } from '../workspace/edits.ts'
import { People } from '../workspace/people.ts'
import { keysOfPerson, personOf } from '../workspace/records.ts'
import type { ActionView, Contradiction, FinalAct, Page, Paging, RecordKey } from '../workspace/views.ts'
import type { Workspace } from '../workspace/workspace.ts'
import { hiddenActions } from './blindness.ts'
import { cardOf, cardsOfRecords, pageLimits } from './cards.ts'
import { verdictsBetween } from './decide.ts'
import { verdictView } from './explain.ts'
import { personNamed } from './lookup.ts'

const PAIRS_NAMED = 3

const VISIBLE = `FROM actions WHERE id NOT ${IN_LIST}`

/** Those of an action that parted the entries which a `same` left out, or all its others. */
const VERDICTS = `FROM verdicts WHERE action = ?1 AND verdict != 'hold' AND (?2 = 'same' AND verdict = 'different') = ?3`

export interface HistoryQuery extends Paging {
  reviewer?: string
  /** By action, how many of its pairs to name, if more than the first few. */
  named?: Readonly<Record<number, number>>
}

/** An action's own pairs and those that it kept apart, as counted then. Later runs copy verdicts, and delete some. */
function countsAsDecided({ db }: Workspace, actions: readonly number[]): Map<number, [own: number, apart: number]> {
  const rows = db.rows<[number, number, number]>(
    `SELECT line ->> '$.event.action', line ->> '$.event.count', coalesce(line ->> '$.event.apart', 0) FROM journal
     WHERE line ->> '$.event.decision' IN ('same', 'different', 'unsure') AND line ->> '$.event.action' ${IN_LIST}`,
    JSON.stringify(actions),
  )
  return new Map(rows.map(([action, count, apart]) => [action, [count - apart, apart]]))
}

export function history(workspace: Workspace, query: HistoryQuery = {}): Page<ActionView> {
  const { db } = workspace
  const people = new People(workspace)
  const hidden = JSON.stringify(hiddenActions(workspace, query.reviewer))
  const actions = db.all<Omit<ActionView, 'people' | 'pairs' | 'count' | 'undone' | 'edits'> & { undone: number }>(
    `SELECT id, kind, reviewer, note, at, undone ${VISIBLE} ORDER BY id DESC LIMIT ? OFFSET ?`,
    hidden,
    ...pageLimits(query),
  )
  const decided = countsAsDecided(
    workspace,
    actions.map(({ id }) => id),
  )
  const items = actions.map((action): ActionView => {
    const edits = db.all<Edit>('SELECT * FROM edits WHERE action = ?', action.id)
    const [own, apart] = [0, 1].map((isApart) => {
      const values = [action.id, action.kind, isApart]
      return {
        count: decided.get(action.id)?.[isApart] ?? db.count(`SELECT count(*) ${VERDICTS}`, ...values),
        pairs: db.rows<RecordKey[]>(
          `SELECT a, b ${VERDICTS} LIMIT ?4`,
          ...values,
          query.named?.[action.id] ?? PAIRS_NAMED,
        ),
      }
    })
    const keys = [...edits.map(({ record }) => record), ...own.pairs.flat()]
    const present = people.ofRecords([...keys, ...apart.pairs.flat()])
    const sideOf = (key: RecordKey): ActionView['pairs'][number] => {
      const { id = 0, members = [] } = present.get(key) ?? {}
      return members
        .filter((member) => member.key === key)
        .map((member) => ({
          ...cardOf(people, { id, members: [member] }),
          source: people.sources[member.source].name,
          row: member.row,
        }))
    }
    return {
      pairs: own.pairs.map((pair) => pair.flatMap(sideOf)),
      ...(apart.count > 0 && { keptApart: { ...apart, pairs: apart.pairs.map((pair) => pair.flatMap(sideOf)) } }),
      edits: edits.map(({ header, original, value }) => ({ header, from: original, to: value ?? undefined })),
      ...action,
      undone: action.undone === 1,
      count: edits.length || own.count || 1,
      people: [...new Set(keys.flatMap((key) => present.get(key) ?? []))].map((person) => cardOf(people, person)),
    }
  })
  return { total: db.count(`SELECT count(*) ${VISIBLE}`, hidden), items }
}

/** Newest first. */
export function finalActs(workspace: Workspace): FinalAct[] {
  const people = new People(workspace)
  const lifts = liftLog(workspace).map((lift): FinalAct => {
    const [person] = people.withIds([personNamed(workspace, lift.person)])
    return { kind: 'lift', ...lift, card: cardOf(people, person) }
  })
  const forgotten = workspace.db.all<FinalAct>(
    `SELECT 'forget' AS kind, line ->> '$.event.person' AS person, line ->> '$.time' AS at FROM journal
     WHERE line LIKE '%"cause":"forget"%' ORDER BY position DESC`,
  )
  return [...forgotten, ...lifts].sort((a, b) => b.at.localeCompare(a.at))
}

/** One pair of records for each pair of people whom one verdict joins and another parts. */
export const CONTRADICTED_PAIRS = `SELECT a, b FROM contradictions, records one, records other
  WHERE one.key = a AND other.key = b GROUP BY min(one.person, other.person), max(one.person, other.person)`

export function contradictions(workspace: Workspace): Contradiction[] {
  const pairs = workspace.db.rows<[RecordKey, RecordKey]>(CONTRADICTED_PAIRS)
  const card = cardsOfRecords(new People(workspace), pairs.flat())
  return pairs.map((pair) => {
    const [one, other] = pair.map((key) => keysOfPerson(workspace, personOf(workspace, key)))
    const verdicts = verdictsBetween(workspace, one, other).flatMap(verdictView)
    return {
      leftPerson: card(pair[0]),
      rightPerson: card(pair[1]),
      approvals: verdicts.filter(({ verdict }) => verdict === 'same'),
      rejections: verdicts.filter(({ verdict }) => verdict === 'different'),
    }
  })
}
