import { existsSync, realpathSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path'
import { fileError } from '../../platform/disk/file-error.ts'
import { stateOfExport } from '../export/barred.ts'
import type { Workspace } from '../workspace/workspace.ts'

/**
 * Call this before writing exports. A deletion removes those that lie in the workspace folder, and no other file:
 * the folder may also hold the user's own.
 */
export function noteExports(workspace: Workspace, paths: readonly string[]): void {
  const at = new Date().toISOString()
  const noted = namesInside(workspace, paths).map((name) => [name, at])
  const folders = new Set(paths.map((path) => dirname(resolve(path))))
  const elsewhere = [...folders].filter((folder) => namesInside(workspace, [join(folder, 'file')]).length === 0)
  const state = noted.length > 0 ? { [at]: stateOfExport(workspace, paths) } : {}
  workspace.db.write(() => {
    const exports = { ...workspace.get('exports'), ...Object.fromEntries(noted) }
    const states = Object.entries({ ...workspace.get('exportStates'), ...state })
    workspace.set('exports', exports)
    workspace.set('exportStates', Object.fromEntries(states.filter(([time]) => Object.values(exports).includes(time))))
    if (elsewhere.length === 0) return
    const earlier = (workspace.get('exportFolders') ?? []).filter((folder) => existsSync(folder))
    workspace.set('exportFolders', [...new Set([...earlier, ...elsewhere])])
  })
}

/** An export that is read as an input has become the user's. */
export function disownExports(workspace: Workspace, paths: readonly string[]): void {
  const disowned = namesInside(workspace, paths)
  const kept = Object.entries(workspace.get('exports') ?? {}).filter(([name]) => !disowned.includes(name))
  workspace.set('exports', Object.fromEntries(kept))
}

/** The paths of the exports that are still there: all of them, or those written up to the cutoff. */
export function findExports(workspace: Workspace, cutoff?: Date): string[] {
  return Object.entries(workspace.get('exports') ?? {})
    .filter(([, at]) => !cutoff || at <= cutoff.toISOString())
    .map(([name]) => join(workspace.folder, name))
    .filter((path) => existsSync(path) && namesInside(workspace, [path]).length > 0)
}

export async function deleteExports(workspace: Workspace, paths: readonly string[]): Promise<void> {
  for (const path of paths) await removeFile(path)
  workspace.db.write(() => {
    const left = Object.entries(workspace.get('exports') ?? {}).filter(([name]) =>
      existsSync(join(workspace.folder, name)),
    )
    workspace.set('exports', Object.fromEntries(left))
  })
}

export function removeFile(path: string): Promise<void> {
  return rm(path, { force: true }).catch((error) => {
    throw fileError(error, path, 'remove')
  })
}

function namesInside({ folder }: Workspace, paths: readonly string[]): string[] {
  const names = paths.map((path) => relative(withoutLinks(folder), withoutLinks(path)))
  return names.filter((name) => !isAbsolute(name) && !name.startsWith(`..${sep}`))
}

/** Also for a path that does not exist yet. */
function withoutLinks(path: string): string {
  const whole = resolve(path)
  if (existsSync(whole)) return realpathSync.native(whole)
  return dirname(whole) === whole ? whole : join(withoutLinks(dirname(whole)), basename(whole))
}
