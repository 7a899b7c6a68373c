// What stays of values once they are deleted or encrypted: files in clear, unfinished files, and free pages.
import { existsSync } from 'node:fs'
import { readFile, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { KithwiseError } from '../../error.ts'
import { sweepLeftovers } from '../../platform/disk/leftovers.ts'
import type { Notice } from '../../text/notice.ts'
import type { Progress } from '../match/result.ts'
import { findExports, removeFile } from '../outputs/exported-files.ts'
import { isOwnOutput } from '../outputs/guard-inputs.ts'
import { IDENTIFYING_OUTPUTS, RELEASE_REPORT } from '../outputs/names.ts'
import { encryptDatabase, isPlainDatabase } from '../workspace/encryption.ts'
import { publishJournal, recordEvent } from '../workspace/journal.ts'
import { withLock } from '../workspace/lock.ts'
import type { UnfinishedDeletion } from '../workspace/meta.ts'
import { DATABASE_FILE, Workspace, type WorkspaceLocation } from '../workspace/workspace.ts'
import { deletionFinished, deletionHeldUp } from './notices.ts'

/** Every door calls this on opening a workspace, and shows the warnings. It does what a stopped command left undone. */
export async function finishInterruptedWork(workspace: Workspace): Promise<Notice[]> {
  if (workspace.encrypted) await removeFilesInClear(workspace)
  if (!workspace.get('unfinishedDeletion')) return []
  return withLock(workspace.folder, 'run', async () => {
    const deletion = workspace.get('unfinishedDeletion')
    return deletion ? [deletionFinished({ certificate: await finishDeletion(workspace, deletion) })] : []
  })
}

/**
 * Removes the last traces of deleted records, and only then certifies that. Each step can be done twice. Returns the
 * certificate. The caller holds the run lock.
 */
export async function finishDeletion(
  workspace: Workspace,
  deletion: UnfinishedDeletion,
  onProgress?: Progress,
): Promise<string> {
  const certificate = deletion.certificate ?? (await eraseAndCertify(workspace, deletion, onProgress))
  await withLock(workspace.folder, 'files', async () => publishJournal(workspace))
  // Only now, or a request that is repeated after a stop would find neither its person nor its certificate.
  workspace.db.write(() => workspace.set('unfinishedDeletion', undefined))
  return certificate
}

async function eraseAndCertify(
  workspace: Workspace,
  deletion: UnfinishedDeletion,
  onProgress?: Progress,
): Promise<string> {
  const { db, folder } = workspace
  const { refreshOutputs } = await import('../outputs/write-outputs.ts')
  try {
    await sweep(workspace)
    await refreshOutputs(workspace, onProgress)
  } finally {
    // Rebuilt from its live rows, so that no page keeps a deleted value.
    db.rewrite('VACUUM')
  }
  if (!db.emptyLog()) throw new KithwiseError('storage', deletionHeldUp({ folder }))
  return db.write(() => {
    const { hash } = recordEvent(workspace, { kind: 'deletion', ...deletion.facts })
    workspace.set('unfinishedDeletion', { ...deletion, certificate: hash })
    return hash
  })
}

/** Does nothing unless there is a key and the workspace is plain. */
export async function encryptIfPlain({ folder, key }: WorkspaceLocation): Promise<void> {
  if (!key || !isPlainDatabase(join(folder, DATABASE_FILE))) return
  const plain = Workspace.open({ folder })
  try {
    await withLock(folder, 'run', async () => {
      await sweep(plain)
      encryptDatabase(plain.db, key)
    })
  } finally {
    plain.close()
  }
}

/** With the run lock, which the caller holds, and the lock on the files, no export can be under way. */
function sweep(workspace: Workspace): Promise<void> {
  return withLock(workspace.folder, 'files', async () => {
    await sweepLeftovers(workspace.folder, 'all-below')
    for (const folder of workspace.get('exportFolders') ?? []) await sweepLeftovers(folder, 'abandoned')
  })
}

/** Those from before the workspace was encrypted, or from a release of Kithwise that kept reports in clear. */
async function removeFilesInClear(workspace: Workspace): Promise<void> {
  const pathOf = (name: string): string => join(workspace.folder, name)
  const present = [...IDENTIFYING_OUTPUTS, RELEASE_REPORT].filter((name) => existsSync(pathOf(name)))
  if (present.length === 0) return
  const exports = findExports(workspace)
  await withLock(workspace.folder, 'files', async () => {
    for (const name of present.filter((name) => existsSync(pathOf(name)))) {
      const path = pathOf(name)
      if (name !== RELEASE_REPORT) {
        if (!exports.includes(path) && (await isOwnOutput(workspace.folder, name))) await removeFile(path)
      } else if (exports.includes(path)) {
        workspace.set('releaseReport', {
          at: (await stat(path)).mtime.toISOString(),
          text: await readFile(path, 'utf8'),
        })
        await removeFile(path)
      }
    }
  })
}
