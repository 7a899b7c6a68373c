import type { RecordKey } from '../workspace/views.ts'
import type { Workspace } from '../workspace/workspace.ts'

/* What rows said before they changed or left. A row that says the same again comes from an older copy, and is no edit. */

/** Equal whatever the order of the columns, and whichever blank ones there are. */
export function rowVersion(headers: readonly string[], cells: readonly string[]): string {
  return JSON.stringify(cells.flatMap((text, column) => (text === '' ? [] : `${headers[column]}\n${text}`)).sort())
}

export function rememberVersions(workspace: Workspace, versions: readonly [RecordKey, string][]): void {
  workspace.db.insert(
    'INSERT OR IGNORE INTO earlier_rows',
    versions.map(([record, version]) => [workspace.digest(version), record]),
  )
}

export function isEarlierVersion(workspace: Workspace, headers: readonly string[], cells: readonly string[]): boolean {
  const digest = workspace.digest(rowVersion(headers, cells))
  return workspace.db.count('SELECT count(*) FROM earlier_rows WHERE digest = ?', digest) > 0
}
