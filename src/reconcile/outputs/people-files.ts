import { join } from 'node:path'
import { setImmediate as breathe } from 'node:timers/promises'
import type { StagedFile } from '../../platform/disk/atomic-write.ts'
import { VERSION } from '../../platform/package.ts'
import { areWorthThreads, ThreadPool } from '../../platform/threads.ts'
import type { Progress } from '../match/result.ts'
import type { Restricted, WrittenFiles } from '../workspace/meta.ts'
import { PEOPLE_PER_BLOCK, staleBlocks } from '../workspace/stale.ts'
import type { Workspace } from '../workspace/workspace.ts'
import { BlockFile, stampOf } from './block-file.ts'
import { OUTPUT } from './names.ts'
import { PEOPLE_FILES, PeopleLines, type RenderedBlocks } from './people-lines.ts'
import type { RenderSetUp } from './worker.ts'

/** Small enough that the review app goes on answering between two batches. */
const BLOCKS_PER_BATCH = 32

export interface OutputTarget {
  folder: string
  names: readonly string[]
  last?: WrittenFiles
  /** The files leave the workspace, so they follow the rules of an export. */
  isExport?: boolean
}

export interface StagedPeopleFiles {
  /** The withheld people whom an export may not name. */
  hidden: Set<number>
  staged: StagedFile[]
  written: WrittenFiles
}

/**
 * Stages those of the named files that list people, in one pass. Only people who have changed are read from the
 * database, provided that the files in `folder` are still as `last` describes them.
 */
export async function stagePeopleFiles(
  workspace: Workspace,
  target: OutputTarget,
  onProgress?: Progress,
): Promise<StagedPeopleFiles> {
  const { location, revision } = workspace
  const [isExport, now] = [target.isExport ?? false, new Date()]
  const lines = new PeopleLines(workspace, isExport, now)
  const { headers } = lines
  // withheld.csv names files and their columns.
  const names = lines.gate.mayWithhold && [
    workspace.encrypted,
    lines.gate.sources.map((one) => [one.label, one.headers]),
  ]
  const context = workspace.digest(JSON.stringify([VERSION, headers, lines.gate.context, names]))
  const kinds = PEOPLE_FILES.filter((kind) => target.names.includes(OUTPUT[kind]))
  const last =
    target.last?.context === context && (await areUntouched(target.folder, target.last)) ? target.last : undefined
  const changed = new Set(last && staleBlocks(workspace, last.revision))
  const isStale = (block: number): boolean => !last || changed.has(block) || block >= last.withheldByBlock.length
  const blocks = [...Array(Math.ceil((workspace.get('nextPerson') ?? 1) / PEOPLE_PER_BLOCK)).keys()]

  const files = kinds.map(
    (kind) => new BlockFile(join(target.folder, OUTPUT[kind]), headers[kind], last?.files[OUTPUT[kind]].lengths),
  )
  const nobodyByBlock: number[] = []
  const restrictedByBlock: Restricted[] = []
  const written: WrittenFiles = { revision, context, files: {}, withheldByBlock: [], nobodyByBlock, restrictedByBlock }
  const amounts = new Set(last?.differingAmounts)
  const hidden = new Set<number>()
  const append = async (batch: readonly number[], rendered: RenderedBlocks): Promise<void> => {
    const areFresh = batch.map(isStale)
    let fresh = 0
    for (const [at, block] of batch.entries()) {
      nobodyByBlock[block] = areFresh[at] ? rendered.nobody[fresh] : (last?.nobodyByBlock?.[block] ?? 0)
      restrictedByBlock[block] = areFresh[at]
        ? rendered.restricted[fresh]
        : (last?.restrictedByBlock?.[block] ?? [0, 0])
      written.withheldByBlock[block] = areFresh[at] ? rendered.withheld[fresh++] : (last?.withheldByBlock[block] ?? 0)
    }
    for (const header of rendered.differingAmounts) amounts.add(header)
    for (const id of rendered.hidden) hidden.add(id)
    for (const [at, kind] of kinds.entries()) await files[at].append(areFresh, rendered.files[kind])
  }

  const staleShare = blocks.filter(isStale).length / blocks.length
  const isMuch = areWorthThreads(staleShare * (workspace.get('nextRecord') ?? 0))
  const { withheldForOthers } = lines.gate
  const held = workspace.held?.reader.records
  const setUp: RenderSetUp = { location, revision, isExport, now, withheldForOthers, held }
  const pool = new ThreadPool('reconcile/outputs/worker', isMuch ? { setUp } : { threads: 1 })
  try {
    const started: (() => Promise<void>)[] = []
    for (let first = 0; first < blocks.length; first += BLOCKS_PER_BATCH) {
      onProgress?.('Writing the files', first, blocks.length)
      const batch = blocks.slice(first, first + BLOCKS_PER_BATCH)
      const asked = batch.filter(isStale)
      const rendered = pool.start('render', asked, () => lines.render(asked))
      started.push(async () => append(batch, await rendered()))
      // Far ahead, so that the helpers' start holds nothing up.
      if (started.length > 4 * pool.jobsAhead) await started.shift()?.()
      await breathe()
    }
    for (const finish of started) await finish()

    const staged: StagedFile[] = []
    for (const [at, kind] of kinds.entries()) {
      const file = await files[at].finish()
      staged.push(file)
      written.files[OUTPUT[kind]] = { stamp: (await stampOf(file.temporaryPath)) ?? '', lengths: files[at].lengths }
    }
    return { staged, hidden, written: { ...written, differingAmounts: [...amounts].sort() } }
  } catch (error) {
    await Promise.all(files.map((file) => file.abandon()))
    throw error
  } finally {
    await pool.close()
  }
}

async function areUntouched(folder: string, { files }: WrittenFiles): Promise<boolean> {
  for (const [name, { stamp }] of Object.entries(files)) if ((await stampOf(join(folder, name))) !== stamp) return false
  return true
}
