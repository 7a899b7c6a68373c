import { statSync } from 'node:fs'
import { allRows, type SourceUpdate } from '../run/plan-update.ts'
import type { PlannedRow } from '../run/planned-rows.ts'
import { unpackCells } from '../workspace/cells.ts'
import { KEPT_ROW, type Source } from '../workspace/sources.ts'
import type { RecordKey } from '../workspace/views.ts'
import type { Workspace } from '../workspace/workspace.ts'
import { refusalReader } from './row-refusals.ts'

/* Whether a table is an older copy of its source: by when it was saved, and by what it takes back. */

/** Nothing shows the age of an upload. */
const savedAt = ({ path }: Pick<Source, 'path'>): number | undefined =>
  path === undefined ? undefined : statSync(path, { throwIfNoEntry: false })?.mtimeMs

/** What the next version of a source keeps of those before it. A clock that ran ahead must not make later ones old. */
export function versionHistory(
  next: Pick<Source, 'path'>,
  old?: Source,
): Pick<Source, 'earlierFingerprints' | 'lastSaved'> {
  return {
    earlierFingerprints: old && [...new Set(old.earlierFingerprints).add(old.fingerprint)],
    lastSaved: Math.max(Math.min(savedAt(next) ?? 0, Date.now()), old?.lastSaved ?? 0),
  }
}

export const isReplacedVersionOf = ({ fingerprint }: Source, newer: Source): boolean =>
  newer.earlierFingerprints?.includes(fingerprint) ?? false

/** The same file, saved since it was read, and unlike every version before. */
export function isSurelyNewer(source: Source, previous: Source): boolean {
  if (source.path !== previous.path || isReplacedVersionOf(source, previous)) return false
  return (savedAt(source) ?? 0) >= Date.parse(previous.readAt)
}

/** Equal whatever the order of the columns, and whichever blank ones there are. */
export function rowVersion(headers: readonly string[], cells: readonly string[]): string {
  return JSON.stringify(cells.flatMap((text, column) => (text === '' ? [] : `${headers[column]}\n${text}`)).sort())
}

/** Keeps digests of what rows said before they changed or left. */
export function rememberVersions(workspace: Workspace, versions: readonly [RecordKey, string][]): void {
  workspace.db.insert(
    'INSERT OR IGNORE INTO earlier_rows',
    versions.map(([record, version]) => [workspace.digest(version), record]),
  )
}

export interface Rollback {
  /** Whether a new or changed row comes from an older copy, and so is no edit. */
  isOlder(row: PlannedRow): boolean
  /** The row in which someone has taken back one answer, while nothing else went back. */
  undone?: PlannedRow
}

/** Call it before the update's rows are remembered. */
export function rollbackIn(workspace: Workspace, update: SourceUpdate): Rollback {
  const { source, previous, known, added, departed } = update
  if ((savedAt(source) ?? Infinity) < (previous?.lastSaved ?? 0)) return { isOlder: () => true }
  const earlierVersions = new Set(workspace.db.column<string>('SELECT digest FROM earlier_rows'))
  const hasNewHeaders = String(source.headers) !== String(previous?.headers)
  const goneBack: PlannedRow[] = []
  for (const row of earlierVersions.size > 0 ? allRows(update) : []) {
    const { earlier } = row
    if (row.row === KEPT_ROW || (earlier?.present && !row.isEdited && !hasNewHeaders)) continue
    const version = rowVersion(source.headers, row.cells)
    if (previous && earlier?.present && version === rowVersion(previous.headers, unpackCells(earlier.cells))) continue
    if (earlierVersions.has(workspace.digest(version))) goneBack.push(row)
  }
  if (previous && goneBack.length === 1 && !hasNewHeaders && changesOneAnswer(goneBack[0], previous)) {
    const hasOtherRows = added.length + departed.length > 0 || (source.kept ?? 0) > (previous.kept ?? 0)
    const isAlone = !hasOtherRows && known.filter(({ isEdited }) => isEdited).length === 1
    if (isAlone || !isReplacedVersionOf(source, previous)) return { isOlder: () => false, undone: goneBack[0] }
  }
  const keys = new Set(goneBack.map(({ key }) => key))
  return { isOlder: ({ key }) => keys.has(key) }
}

/** One cell, or the cells of a no with its date. */
function changesOneAnswer({ earlier, cells }: PlannedRow, previous: Source): boolean {
  if (!earlier?.present) return false
  const old = unpackCells(earlier.cells)
  const changed = [...old.keys()].filter((column) => old[column] !== cells[column])
  const ofTheNo = [previous.consent?.date, ...refusalReader(previous)(old).map(({ column }) => column)]
  return changed.length === 1 || changed.every((column) => ofTheNo.includes(column))
}
