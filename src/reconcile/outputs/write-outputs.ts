import { readdir } from 'node:fs/promises'
import { join } from 'node:path'
import { type FileContent, stageFile, writeAtomically } from '../../platform/disk/atomic-write.ts'
import { recallFromExports } from '../export/outdated.ts'
import type { Progress } from '../match/result.ts'
import { overviewOf } from '../reports/overview/overview.ts'
import { renderReport } from '../reports/overview/render.ts'
import { publishJournal } from '../workspace/journal.ts'
import { withLock } from '../workspace/lock.ts'
import { refuseIfPartOfCluster, type WrittenFiles } from '../workspace/meta.ts'
import { staleBlocks } from '../workspace/stale.ts'
import type { Workspace } from '../workspace/workspace.ts'
import { findExports, noteExports, removeFile } from './exported-files.ts'
import { isOwnOutput, refuseOverwriting } from './guard-inputs.ts'
import { IDENTIFYING_OUTPUTS, OUTPUT, RELEASE_REPORT } from './names.ts'
import { idChangesCsv, queueCsv } from './pair-files.ts'
import { type OutputTarget, stagePeopleFiles } from './people-files.ts'

const ALL_OUTPUTS: readonly string[] = Object.values(OUTPUT)

export function outputsOf({ encrypted }: Pick<Workspace, 'encrypted'>): string[] {
  return ALL_OUTPUTS.filter((name) => !encrypted || !IDENTIFYING_OUTPUTS.includes(name))
}

/** Files from the part of a run on Spark that is under review would pass for everyone. */
const hasOutputs = (workspace: Workspace): boolean => workspace.get('run') !== undefined && !workspace.get('cluster')

/** Brings the files beside the database up to date. All of them show one state of it, and each is whole or old. */
export function refreshOutputs(workspace: Workspace, onProgress?: Progress): Promise<void> {
  const { folder, reader } = workspace
  return withLock(folder, 'files', async () => {
    publishJournal(workspace)
    const names = hasOutputs(workspace) ? outputsOf(workspace) : []
    await removeAllBut(workspace, names)
    if (names.length === 0) return
    await refuseOverwriting(folder)

    const last = reader.get('files')
    const written = await reader.db.readSlowly(() => writeFiles(reader, { folder, names, last }, onProgress))
    const stale = new Set(staleBlocks(workspace, last?.revision ?? 0))
    const hasChanged = (block: number): boolean => written.context !== last?.context || stale.has(block)
    await recallFromExports(workspace, [...written.withheldByBlock.keys()].filter(hasChanged))
    workspace.set('files', written)
  })
}

/** Writes outputs into another folder as they may leave: by default, those that an encrypted workspace does not keep. Returns their paths. */
export async function exportOutputs(workspace: Workspace, folder: string, only?: readonly string[]): Promise<string[]> {
  refuseIfPartOfCluster(workspace)
  const { reader } = workspace
  const names = only ?? IDENTIFYING_OUTPUTS
  const releaseReport = only ? undefined : workspace.get('releaseReport')
  const paths = [...names, ...(releaseReport ? [RELEASE_REPORT] : [])].map((name) => join(folder, name))
  noteExports(workspace, paths)
  await withLock(workspace.folder, 'files', () =>
    reader.db.readSlowly(() => writeFiles(reader, { folder, names, isExport: true })),
  )
  if (releaseReport) await writeAtomically(join(folder, RELEASE_REPORT), releaseReport.text)
  return paths
}

export function areOutputsStale(workspace: Workspace): boolean {
  return hasOutputs(workspace) && workspace.get('files')?.revision !== workspace.revision
}

async function writeFiles(workspace: Workspace, target: OutputTarget, onProgress?: Progress): Promise<WrittenFiles> {
  const people = stagePeopleFiles(workspace, target, onProgress)
  // What needs nothing of the people is made while the helpers are at work on them.
  const others: Record<string, () => Promise<FileContent>> = {
    [OUTPUT.queue]: async () => queueCsv(workspace, target.isExport ? (await people).hidden : undefined),
    [OUTPUT.idChanges]: async () => idChangesCsv(workspace),
    [OUTPUT.report]: async () => renderReport(overviewOf(workspace, (await people).written)),
  }
  const staging = [
    people.then(({ staged }) => staged),
    ...target.names
      .filter((name) => name in others)
      .map(async (name) => [await stageFile(join(target.folder, name), await others[name]())]),
  ]
  const staged = (await Promise.allSettled(staging)).flatMap((one) => (one.status === 'fulfilled' ? one.value : []))
  try {
    await Promise.all(staging)
    for (const file of staged) await file.publish()
    return (await people).written
  } finally {
    await Promise.all(staged.map((file) => file.discard()))
  }
}

/** Removes what a killed process left half-written, and the outputs that the workspace no longer has. */
async function removeAllBut(workspace: Workspace, wanted: readonly string[]): Promise<void> {
  const { folder } = workspace
  const exports = findExports(workspace)
  for (const name of await readdir(folder)) {
    const path = join(folder, name)
    const isLeftover = name.endsWith('.tmp') && ALL_OUTPUTS.some((output) => name.startsWith(`.${output}.`))
    const isUnwanted = ALL_OUTPUTS.includes(name) && !wanted.includes(name) && !exports.includes(path)
    if (isLeftover || (isUnwanted && (await isOwnOutput(folder, name)))) await removeFile(path)
  }
  if (wanted.length === 0) workspace.set('files', undefined)
}
