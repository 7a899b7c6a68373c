import type { Edit } from '../workspace/edits.ts'
import { reviewersNeeded } from '../workspace/meta.ts'
import { People } from '../workspace/people.ts'
import { keysOfPerson, personOf } from '../workspace/records.ts'
import type { ActionView, Contradiction, Page, Paging, RecordKey } from '../workspace/views.ts'
import type { Workspace } from '../workspace/workspace.ts'
import { reviewerKey } from './actions.ts'
import { cardOf, cardsOfRecords, pageLimits } from './cards.ts'
import { verdictsBetween } from './decide.ts'
import { verdictView } from './explain.ts'

const PAIRS_NAMED = 3

/** Where two reviewers are needed, another's verdict stays hidden for as long as it could sway this one. */
const VISIBLE = `FROM actions WHERE ?1 = 1 OR reviewer_key = ?2 OR kind NOT IN ('same', 'unsure') OR NOT EXISTS (
  SELECT 1 FROM verdicts, records one, records other
  WHERE action = actions.id AND one.key = a AND other.key = b AND one.person != other.person)`

export function history(workspace: Workspace, query: Paging & { reviewer?: string } = {}): Page<ActionView> {
  const { db } = workspace
  const people = new People(workspace)
  const viewer = [reviewersNeeded(workspace), reviewerKey(query.reviewer)]
  const actions = db.all<Omit<ActionView, 'people' | 'pairs' | 'count' | 'undone' | 'edits'> & { undone: number }>(
    `SELECT id, kind, reviewer, note, at, undone ${VISIBLE} ORDER BY id DESC LIMIT ?3 OFFSET ?4`,
    ...viewer,
    ...pageLimits(query),
  )
  const items = actions.map((action): ActionView => {
    const edits = db.all<Edit>('SELECT * FROM edits WHERE action = ?', action.id)
    const pairs = db.rows<RecordKey[]>(`SELECT a, b FROM verdicts WHERE action = ? LIMIT ${PAIRS_NAMED}`, action.id)
    const keys = [...edits.map(({ record }) => record), ...pairs.flat()]
    const present = people.ofRecords(keys)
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
      pairs: pairs.map((pair) => pair.flatMap(sideOf)),
      edits: edits.map(({ header, original, value }) => ({ header, from: original, to: value ?? undefined })),
      ...action,
      undone: action.undone === 1,
      count: edits.length || db.count('SELECT count(*) FROM verdicts WHERE action = ?', action.id) || 1,
      people: [...new Set(present.values())].map((person) => cardOf(people, person)),
    }
  })
  return { total: db.count(`SELECT count(*) ${VISIBLE}`, ...viewer), items }
}

/** One pair of records for each pair of people whom one verdict joins and another parts. */
export const CONTRADICTED_PAIRS = `SELECT a, b FROM contradictions, records one, records other
  WHERE one.key = a AND other.key = b GROUP BY min(one.person, other.person), max(one.person, other.person)`

export function contradictions(workspace: Workspace): Contradiction[] {
  const pairs = workspace.db.rows<[RecordKey, RecordKey]>(CONTRADICTED_PAIRS)
  const card = cardsOfRecords(new People(workspace), pairs.flat())
  return pairs.map((pair) => {
    const [one, other] = pair.map((key) => keysOfPerson(workspace, personOf(workspace, key)))
    const verdicts = verdictsBetween(workspace, one, other).map(verdictView)
    return {
      leftPerson: card(pair[0]),
      rightPerson: card(pair[1]),
      approvals: verdicts.filter(({ verdict }) => verdict === 'same'),
      rejections: verdicts.filter(({ verdict }) => verdict === 'different'),
    }
  })
}
