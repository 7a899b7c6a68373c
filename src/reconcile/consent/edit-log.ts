import { rowFacts } from '../../text/list-rows.ts'
import type { Notice } from '../../text/notice.ts'
import { formatPersonId } from '../workspace/identity/person-ids.ts'
import { recordEvent } from '../workspace/journal.ts'
import { lastRun } from '../workspace/meta.ts'
import { loadSourceList, type Source } from '../workspace/sources.ts'
import type { PersonId, RecordKey } from '../workspace/views.ts'
import type { Workspace } from '../workspace/workspace.ts'
import { ConsentGate } from './gate.ts'
import type { RefusalKind } from './lasting.ts'
import { editEndedDeath, editEndedRefusal, olderRowKeptRefusal } from './notices.ts'

/** A cell that said no, and does not now. */
export interface ChangedCell {
  key: RecordKey
  kind: RefusalKind
  source: Source
  row: number
  column: number
}

export interface LoggedEdit {
  person: PersonId
  at: string
  ended: RefusalKind
  /** Empty once the source is gone. */
  source: string
  row: number
}

/** After a run is stored: adds to its warnings the refusals that were `edited` away, and those `kept` against older rows. */
export function reportChangedCells(workspace: Workspace, edited: ChangedCell[], kept: ChangedCell[]): void {
  const ended = noLongerHeld(workspace, edited)
  if (ended.length + kept.length === 0) return
  const run = lastRun(workspace)
  const notices = [
    ...byColumn(
      ended.filter(({ kind }) => kind !== 'deceased'),
      editEndedRefusal,
    ),
    ...byColumn(
      ended.filter(({ kind }) => kind === 'deceased'),
      editEndedDeath,
    ),
    ...byColumn(kept, olderRowKeptRefusal),
  ]
  workspace.set('run', { ...run, warnings: [...notices, ...run.warnings] })
  for (const { key, kind, source, row } of ended) {
    const person = formatPersonId(workspace.db.count('SELECT person FROM records WHERE key = ?', key))
    recordEvent(workspace, { kind: 'consent-edit', person, ended: kind, source: source.id, row })
  }
}

/** A no that another cell or a lasting refusal still holds has not ended. */
function noLongerHeld(workspace: Workspace, edited: ChangedCell[]): ChangedCell[] {
  if (edited.length === 0) return []
  const gate = new ConsentGate(workspace)
  const people = gate.people.ofRecords(edited.map(({ key }) => key))
  return edited.filter(({ key, kind }) => {
    const person = people.get(key)
    if (!person) return false
    return kind === 'all' ? gate.reasonFor(person.id) !== 'revoked' : !gate.restrictionsOf(person).has(kind)
  })
}

function byColumn(cells: readonly ChangedCell[], notice: typeof editEndedRefusal): Notice[] {
  const groups = new Map<string, ChangedCell[]>()
  for (const cell of cells) {
    const place = `${cell.source.id} ${cell.column}`
    groups.get(place)?.push(cell) ?? groups.set(place, [cell])
  }
  return [...groups.values()].map((group) => {
    const [{ source, column }] = group
    const rows = [...new Set(group.map(({ row }) => row))].sort((a, b) => a - b)
    return notice({ file: source.label, column: source.headers[column], ...rowFacts(rows) })
  })
}

/** The refusals that edits have ended, newest first. */
export function editLog(workspace: Workspace): LoggedEdit[] {
  const names = new Map(loadSourceList(workspace).map(({ id, name }) => [id, name]))
  const lines = workspace.db.column<string>(
    `SELECT line FROM journal WHERE line LIKE '%"kind":"consent-edit"%' ORDER BY position DESC`,
  )
  return lines.map((line) => {
    const { time, event } = JSON.parse(line)
    return { person: event.person, at: time, ended: event.ended, source: names.get(event.source) ?? '', row: event.row }
  })
}
