import { existsSync, type Stats } from 'node:fs'
import { readdir, stat } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { isTableMarker } from '../../formats/parquet/format.ts'
import { fileError } from '../../platform/disk/file-error.ts'

/** Hidden files, and what Office, LibreOffice and Windows leave beside open files. */
const SYSTEM_FILE = /^(\.|~\$|thumbs\.db$|desktop\.ini$|__macosx$)/i
const MAX_DEPTH = 8

export async function statOf(path: string): Promise<Stats> {
  return stat(path).catch((error) => {
    throw fileError(error, path, 'read')
  })
}

/** A folder's files and those of its subfolders, in a fixed order. Workspaces inside it are passed over. */
export async function listFiles(
  folder: string,
  skip: ReadonlySet<string>,
  depth = 0,
  enters: (name: string) => boolean = () => true,
): Promise<string[]> {
  const names = await readdir(folder).catch((error) => {
    throw fileError(error, folder, 'read')
  })
  const files: string[] = []
  for (const name of names.filter((entry) => !SYSTEM_FILE.test(entry) && !isTableMarker(entry)).sort()) {
    const path = join(folder, name)
    if (skip.has(resolve(path))) continue
    const entry = await statOf(path)
    if (entry.isFile()) files.push(path)
    else if (entry.isDirectory() && enters(name) && depth < MAX_DEPTH && !existsSync(join(path, 'provenance.jsonl')))
      files.push(...(await listFiles(path, skip, depth + 1, enters)))
  }
  return files
}
