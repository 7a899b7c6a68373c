import { csvCell, csvChunks, csvLine } from '../../formats/csv/write-csv.ts'
import { memoize } from '../../text/memoize.ts'
import { withExportName } from '../consent/for-export.ts'
import { REASONS, type Reason } from '../match/result.ts'
import { allQuestions, likeliestFirst, type QueuedPair } from '../review/questions.ts'
import { idChanges } from '../workspace/identity/lineage.ts'
import { formatPersonId } from '../workspace/identity/person-ids.ts'
import { namesOfRecords } from '../workspace/records.ts'
import { loadSourceList } from '../workspace/sources.ts'
import type { RecordKey } from '../workspace/views.ts'
import type { Workspace } from '../workspace/workspace.ts'

const ITEMS_PER_CHUNK = 1000

/** `hidden` makes it an export, which leaves out the pairs of those people. */
export function* queueCsv(workspace: Workspace, hidden?: ReadonlySet<number>): Generator<string> {
  yield csvLine([
    'left',
    'right',
    'probability',
    'reason',
    'reason_key',
    'left_person_id',
    'right_person_id',
    'question',
  ])
  const sources = loadSourceList(workspace).map((source) => (hidden ? withExportName(source) : source))
  const queue: { pair: QueuedPair; question: string }[] = []
  const names = new Map<RecordKey, string>()
  for (const { id, pairs } of allQuestions(workspace)) {
    for (const pair of pairs) {
      queue.push({ pair, question: id })
      names.set(pair.keys[0], '').set(pair.keys[1], '')
    }
  }
  queue.sort((one, other) => likeliestFirst(one.pair, other.pair))
  const named = namesOfRecords(workspace, sources, [...names.keys()])
  // Only the names are the user's text.
  for (const key of names.keys()) names.set(key, csvCell(named(key).name))
  const cellsOfReason = memoize((reason) => `${csvCell(REASONS[reason as Reason])},${csvCell(reason)}`)
  for (let first = 0; first < queue.length; first += ITEMS_PER_CHUNK) {
    let lines = ''
    for (const { pair, question } of queue.slice(first, first + ITEMS_PER_CHUNK)) {
      const { keys, people, probability, reason } = pair
      if (hidden?.has(people[0]) || hidden?.has(people[1])) continue
      lines += `${names.get(keys[0])},${names.get(keys[1])},${probability.toFixed(4)},`
      lines += `${cellsOfReason(reason)},${formatPersonId(people[0])},${formatPersonId(people[1])},${question}\n`
    }
    yield lines
  }
}

export function idChangesCsv(workspace: Workspace): Generator<string> {
  const rows = idChanges(workspace).map(({ former, current, change }) => [
    formatPersonId(former),
    current === undefined ? '' : formatPersonId(current),
    change,
  ])
  return csvChunks(['former_person_id', 'person_id', 'change'], rows)
}
