import { KithwiseError } from '../../error.ts'
import type { ByteSource, Rewriting } from '../../formats/text/format.ts'
import type { Notes } from '../../text/pieces.ts'
import { createDetector, type Detector } from '../detect/detect.ts'
import type { Model } from '../detect/model/model.ts'
import { detached } from '../replace/kept-values.ts'
import { Protector } from '../replace/protector.ts'
import type { ProtectOptions } from '../replace/settings.ts'
import type { Vault } from '../replace/vault.ts'
import { type BatchOptions, type BatchResult, type Reporter, rewriteBatch } from './batch.ts'
import { byColumns } from './columns.ts'
import { learnName, protectName } from './file-names.ts'
import { addCounts, type TypeCounts } from './finding.ts'
import { type InputFile, namesOf } from './inputs.ts'
import type { NewName } from './outputs.ts'
import { BatchSearch } from './search.ts'
import { FilePool } from './threads/pool.ts'
import { holdVault } from './vault-file.ts'

export interface ProtectFilesOptions extends BatchOptions {
  protection: ProtectOptions
  /** In place of the one that the policy alone would give. */
  detector?: Detector
  model?: Model
  /** How many threads work on a large file. A model, a detector or a validator in the policy keeps to one. */
  threads?: number
  vault?: { path: string; key: Uint8Array }
}

export interface ProtectSummary extends BatchResult {
  /** Replaced values, by type, in the files that were written and in the names of files and folders. */
  counts: TypeCounts
}

/** Writes a safe copy of each file, with one numbering for all of them. */
export async function protectFiles(options: ProtectFilesOptions, reporter: Reporter): Promise<ProtectSummary> {
  const detector = byColumns(
    options.detector ?? createDetector(options.protection.policy),
    options.detector !== undefined,
  )
  if (options.vault) checkRestorable(options.protection, detector)
  const held = options.vault && (await holdVault(options.vault.path, options.vault.key))
  let pool: FilePool | undefined
  try {
    const protector = new Protector(options.protection, held?.vault, detector)
    const countsByFile = new Map<string, TypeCounts>()
    const search = new BatchSearch(protector, options.model)
    if (!options.detector && !options.model) pool = new FilePool(protector, options.protection, options.threads)
    const learn = async (input: InputFile, source?: ByteSource): Promise<void> => {
      for (const name of namesOf(input)) learnName(name, protector)
      if (source) await search.learn(source, await pool?.for(input))
    }
    const rewritingFor = async (input: InputFile, { label }: ByteSource): Promise<Rewriting> => {
      const counts = {}
      countsByFile.set(input.path, counts)
      const rewriting = search.rewriting(label, protector.openDocument(counts), await pool?.for(input))
      return { ...rewriting, notes: held && notesIn(held.vault) }
    }
    const counts: TypeCounts = {}
    const rename = (name: string): NewName => protectName(name, protector, held?.vault, counts)
    const result = await rewriteBatch(options, { learn, rewritingFor, rename, commit: held?.save }, reporter)

    for (const { file } of result.files) addCounts(counts, countsByFile.get(file) ?? {})
    return { ...result, counts }
  } finally {
    held?.release()
    await pool?.close()
  }
}

export function notesIn(vault: Vault): Notes {
  return { keep: (key, note) => void vault.notes.set(detached(key), note) }
}

function checkRestorable({ mode = 'numbered' }: ProtectOptions, { policy }: Detector): void {
  const modes = [mode, ...Object.values(policy.modes)]
  if (modes.some((one) => one === 'numbered' || one === 'deterministic' || one === 'realistic')) return
  throw new KithwiseError('usage', `The ${mode} mode cannot be undone, so a vault would stay empty.`, {
    hint: 'Leave out --vault, or choose numbered, deterministic or realistic.',
  })
}
