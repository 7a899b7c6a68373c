import { unpackCells } from '../workspace/cells.ts'
import { loadFormerRecords, saveFormerRecords } from '../workspace/identity/former-records.ts'
import type { Source } from '../workspace/sources.ts'
import { storedRowsOf } from '../workspace/stored-rows.ts'
import type { Workspace } from '../workspace/workspace.ts'
import { eraseRecords } from './delete-records.ts'
import { marksOf } from './marks.ts'

/** Before a source is removed: keeps digests of its rows, by which each has its id and verdicts again if it returns. */
export function rememberSource(workspace: Workspace, source: Source): void {
  const removedAt = new Date().toISOString()
  const own = loadFormerRecords(workspace).filter((former) => former.source === source.id)
  const formers = new Map(own.map((former) => [former.key, { ...former, removedAt }]))
  for (const { key, person, home, id, sourceId, cells, record } of storedRowsOf(workspace, source)) {
    const marks = marksOf(workspace, { id, cells: unpackCells(cells), record })
    const place = { key, source: source.id, person, home, sourceId: id === '' ? sourceId : undefined }
    formers.set(key, {
      ...place,
      ...formers.get(key),
      marks,
      isCouple: record.kind === 'couple' || undefined,
      removedAt,
    })
  }
  saveFormerRecords(workspace, [...formers.values()])
}

/** Those digests too are kept no longer than the user's period. */
export function forgetRemovedSources(workspace: Workspace, cutoff: Date): void {
  const due = loadFormerRecords(workspace).filter(({ removedAt }) => removedAt && removedAt <= cutoff.toISOString())
  eraseRecords(
    workspace,
    due.map(({ key }) => key),
  )
}
