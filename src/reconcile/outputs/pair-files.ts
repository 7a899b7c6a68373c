import { CsvBytes, csvChunks, csvLine } from '../../formats/csv/write-csv.ts'
import { withExportName } from '../consent/for-export.ts'
import { REASONS } from '../match/result.ts'
import { allQuestions, likeliestFirst, type QueuedPair } from '../review/questions.ts'
import { idChanges } from '../workspace/identity/lineage.ts'
import { formatPersonId } from '../workspace/identity/person-ids.ts'
import { namesOfRecords } from '../workspace/records.ts'
import { loadSourceList } from '../workspace/sources.ts'
import type { Workspace } from '../workspace/workspace.ts'

const ITEMS_PER_CHUNK = 10_000

/** `hidden` makes it an export, which leaves out the pairs of those people. */
export function* queueCsv(workspace: Workspace, hidden?: ReadonlySet<number>): Generator<string | Uint8Array> {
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
  const queue: (QueuedPair & { question: string })[] = []
  for (const { id, pairs } of allQuestions(workspace))
    for (const { keys, people, probability, reason } of pairs)
      queue.push({ keys, people, probability, reason, question: id })
  queue.sort(likeliestFirst)
  const queued = new Set<number>()
  for (const { keys } of queue) queued.add(keys[0]).add(keys[1])
  const named = namesOfRecords(workspace, sources, [...queued])
  for (let first = 0; first < queue.length; first += ITEMS_PER_CHUNK) {
    const lines = new CsvBytes()
    for (const { keys, people, probability, reason, question } of queue.slice(first, first + ITEMS_PER_CHUNK)) {
      if (hidden?.has(people[0]) || hidden?.has(people[1])) continue
      lines.cell(named(keys[0]).name).cell(named(keys[1]).name).cell(probability.toFixed(4))
      lines.cell(REASONS[reason]).cell(reason)
      lines.cell(formatPersonId(people[0])).cell(formatPersonId(people[1])).cell(question).endLine()
    }
    yield lines.bytes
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
