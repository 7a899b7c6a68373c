import { KithwiseError } from '../../error.ts'
import { nearest } from '../../text/nearest.ts'
import type { Progress } from '../match/result.ts'
import { deleteExports, findExports } from '../outputs/exported-files.ts'
import { personNamed } from '../review/lookup.ts'
import type { Removal } from '../run/plan-run.ts'
import { matchAndStore } from '../run/reconcile-files.ts'
import { settleRules } from '../run/run-rules.ts'
import { formatPersonId } from '../workspace/identity/person-ids.ts'
import { withLock } from '../workspace/lock.ts'
import { refuseIfPartOfCluster } from '../workspace/meta.ts'
import { loadSourceList } from '../workspace/sources.ts'
import type { Workspace } from '../workspace/workspace.ts'
import { unknownSource } from './notices.ts'
import { forgetRemovedSources } from './removed-sources.ts'
import { everythingOf, olderThan } from './select.ts'
import { finishDeletion } from './traces.ts'

export interface Deletion {
  dryRun: boolean
  sources: string[]
  records: number
  /** Exported files inside the workspace folder. */
  exports: number
  /** The sources that stay. */
  sourcesLeft: number
  person?: string
  /** The hash of the audit chain's entry for this deletion. */
  certificate?: string
}

export interface DeleteOptions {
  dryRun?: boolean
  onProgress?: Progress
}

interface Selection extends Removal {
  cause: 'retention' | 'forget' | 'source-removed'
  cutoff?: Date
  person?: string
  marks?: string[]
}

/** Removes every source that has not been read for the period. */
export function destroy(workspace: Workspace, periodMs: number, options: DeleteOptions = {}): Promise<Deletion> {
  return remove(workspace, undefined, options, () => {
    const cutoff = new Date(Math.max(0, Date.now() - periodMs))
    return { cause: 'retention', cutoff, ...olderThan(workspace, cutoff) }
  })
}

/** Removes one person, named by id or by a record, and keeps their rows out of later runs. */
export function forget(workspace: Workspace, name: string, options: DeleteOptions = {}): Promise<Deletion> {
  return remove(workspace, `forget ${name}`, options, () => {
    const person = personNamed(workspace, name)
    return { cause: 'forget', person: formatPersonId(person), ...everythingOf(workspace, person) }
  })
}

export function removeSource(workspace: Workspace, name: string, options: DeleteOptions = {}): Promise<Deletion> {
  return remove(workspace, `remove ${name}`, options, () => {
    const stored = loadSourceList(workspace)
    const sources = stored.filter((source) => source.name === name)
    if (sources.length > 0) return { cause: 'source-removed', sources, records: [], mayReturn: true }
    const names = stored.map((source) => source.name)
    throw new KithwiseError('input', unknownSource({ name, nearest: nearest(name, names) }))
  })
}

/** `asked` names a request that cannot be made twice, because what it names is gone after the first time. */
function remove(
  workspace: Workspace,
  asked: string | undefined,
  { dryRun = false, onProgress }: DeleteOptions,
  select: () => Selection,
): Promise<Deletion> {
  return withLock(workspace.folder, 'run', async () => {
    if (asked !== undefined) refuseIfPartOfCluster(workspace)
    const request = asked === undefined ? '' : workspace.digest(asked)
    const interrupted = workspace.get('unfinishedDeletion')
    if (interrupted) {
      const certificate = await finishDeletion(workspace, interrupted, onProgress)
      const { records, exports, person } = interrupted.facts
      const sourcesLeft = loadSourceList(workspace).length
      const summary = {
        dryRun: false,
        sources: [],
        records,
        exports,
        sourcesLeft,
        person,
        refusalsLost: 0,
        certificate,
      }
      if (request !== '' && request === interrupted.request) return summary
    }

    const selection = select()
    const { cause, cutoff, person, sources } = selection
    const records = countRecords(workspace, selection)
    const hasRecords = records + sources.length > 0
    const exports = findExports(workspace, hasRecords ? undefined : cutoff)
    const sourcesLeft = loadSourceList(workspace).length - sources.length
    const deletion = {
      dryRun,
      sources: sources.map(({ name }) => name),
      records,
      exports: exports.length,
      sourcesLeft,
      person,
    }
    if (dryRun) return deletion

    // Exports go first: once their source is gone, nothing would say that they are due.
    await deleteExports(workspace, exports)
    const counts = { sources: sources.length, records, exports: exports.length }
    const unfinished = { request, facts: { cause, cutoff: cutoff?.toISOString(), person, ...counts } }
    const note = (): void => {
      workspace.set('unfinishedDeletion', unfinished)
      if (cutoff) forgetRemovedSources(workspace, cutoff)
      const reportedAt = workspace.get('releaseReport')?.at ?? ''
      if (hasRecords || (cutoff && reportedAt <= cutoff.toISOString())) workspace.set('releaseReport', undefined)
    }
    if (hasRecords) deleteAndMatch(workspace, selection, note, onProgress)
    else workspace.change(note)
    return { ...deletion, certificate: await finishDeletion(workspace, unfinished, onProgress) }
  })
}

/** The rest is matched afresh, because the model was fitted to the deleted values too. */
function deleteAndMatch(workspace: Workspace, selection: Selection, note: () => void, onProgress?: Progress): void {
  const alsoStore = (): void => {
    workspace.db.insert(
      'INSERT OR IGNORE INTO forgotten',
      (selection.marks ?? []).map((mark) => [mark]),
    )
    blankExportDigests(workspace, selection)
    if (loadSourceList(workspace).length === 0)
      for (const name of ['run', 'model'] as const) workspace.set(name, undefined)
    note()
  }
  const job = { removal: selection, alsoStore, onProgress }
  try {
    matchAndStore(workspace, { ...settleRules(workspace, { keepSettings: true }), ...job })
  } catch (error) {
    // An assumption that the remaining records no longer bear out must not stand in the way of a deletion.
    if (!(error instanceof KithwiseError) || error.code !== 'policy') throw error
    matchAndStore(workspace, { ...settleRules(workspace, { keepSettings: true, assume: [] }), ...job })
  }
}

/** Even keyed, the digest of a deleted row would let the database's holder test a guess. The id stays, so that an export can report it gone. */
function blankExportDigests({ db }: Workspace, { sources }: Removal): void {
  const isGone = 'NOT EXISTS (SELECT 1 FROM records WHERE records.person = exported.person)'
  db.run(`UPDATE exported SET digest = '' WHERE ? > 0 OR ${isGone}`, sources.length)
  db.exec("DELETE FROM households WHERE person IN (SELECT person FROM lineage WHERE change = 'removed')")
}

function countRecords({ db }: Workspace, { sources, records }: Removal): number {
  const among = (column: string): string => `${column} IN (SELECT value FROM json_each(?))`
  const lists = [sources.map(({ id }) => id), records].map((list) => JSON.stringify(list))
  return db.count(`SELECT count(*) FROM records WHERE ${among('source')} OR ${among('key')}`, ...lists)
}
