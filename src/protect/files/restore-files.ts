import type { Rewriting } from '../../formats/text/format.ts'
import { Restorer } from '../replace/restorer.ts'
import type { Vault } from '../replace/vault.ts'
import { type BatchOptions, type BatchResult, type Reporter, rewriteBatch } from './batch.ts'
import { restoreName } from './file-names.ts'
import type { InputFile } from './inputs.ts'
import { readVault } from './vault-file.ts'

export interface RestoreFilesOptions extends BatchOptions {
  vault: { path: string; key: Uint8Array }
}

export interface RestoreSummary extends BatchResult {
  restored: number
  /** Tokens that the vault does not hold. */
  unknown: string[]
  /** Tokens of types that were marked as never to be restored. */
  withheld: string[]
}

export async function restoreFiles(options: RestoreFilesOptions, reporter: Reporter): Promise<RestoreSummary> {
  const vault = await readVault(options.vault.path, options.vault.key)
  const byFile = new Map<InputFile, Restorer>()
  const rewritingFor = (input: InputFile): Rewriting => {
    const { restorer, rewriting } = restoring(vault)
    byFile.set(input, restorer)
    return rewriting
  }
  const result = await rewriteBatch(
    options,
    { rewritingFor, rename: (name) => ({ name: restoreName(name, vault) }) },
    reporter,
  )
  const restorers = [...byFile.values()]
  return {
    ...result,
    restored: restorers.reduce((sum, { restored }) => sum + restored, 0),
    unknown: [...new Set(restorers.flatMap(({ unknown }) => [...unknown]))],
    withheld: [...new Set(restorers.flatMap(({ withheld }) => [...withheld]))],
  }
}

/** What to do to one file so as to restore it. */
export function restoring(vault: Vault): { restorer: Restorer; rewriting: Rewriting } {
  const restorer = new Restorer(vault)
  const rewriting: Rewriting = {
    rewrite: (text) => restorer.rewrite(text),
    openStream: () => restorer.openStream(),
    notes: { recall: (key) => vault.notes.get(key) },
  }
  return { restorer, rewriting }
}
