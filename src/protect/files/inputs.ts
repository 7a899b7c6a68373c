import type { Dirent } from 'node:fs'
import { readdir, stat } from 'node:fs/promises'
import { basename, extname, join, relative, resolve, sep } from 'node:path'
import { Readable } from 'node:stream'
import { KithwiseError } from '../../error.ts'
import { kindOf } from '../../formats/document/kinds.ts'
import { LIMITS } from '../../formats/document/limits.ts'
import { fileSource } from '../../formats/rewrite-file.ts'
import type { ByteSource } from '../../formats/text/format.ts'
import { gather } from '../../formats/text/peek.ts'
import { fileError } from '../../platform/disk/file-error.ts'

/** Stands for standard input or output. */
export const STANDARD_STREAM = '-'

/** What systems and version control leave in folders. */
const LITTER = ['.git', '.hg', '.svn', '.DS_Store', 'Thumbs.db', 'desktop.ini', '~$*']

export interface InputOptions {
  /** Files, folders, or `-`. */
  paths: readonly string[]
  /** Names to leave out of folders, in which `*` stands for anything. */
  exclude?: readonly string[]
  /** The format of every file, if not the one that its name and content show. */
  format?: string
}

export interface InputFile {
  path: string
  /** The folder, as the user named it, in which it was found. */
  folder?: string
  /** Why it cannot be read. A batch reports that in its turn, and goes on. */
  refusal?: unknown
}

/** Folders are listed whole and in order before anything is written. `skip` is never entered. */
export async function listInputs(
  { paths, exclude = [] }: InputOptions,
  skip: readonly string[] = [],
): Promise<InputFile[]> {
  // The address is not repeated, since it may hold a password.
  if (paths.some((path) => /^[a-z][a-z\d+]+:\/\//i.test(path)))
    throw new KithwiseError('usage', 'An input is an address, where a file or folder is needed.', {
      hint: 'Save it as a file, or pipe it in: psql --csv -c "SELECT ..." | kithwise protect --format csv. Only reconcile and share read postgres://, with --query.',
    })
  const patterns = [...LITTER, ...exclude].map(wildcard)
  const skipped = new Set(skip.map((path) => resolve(path)))
  const inputs: InputFile[] = []

  async function walk(directory: string, folder: string): Promise<void> {
    const entries = await readdir(directory, { withFileTypes: true }).catch((error): Dirent[] => {
      inputs.push({ path: directory, folder, refusal: fileError(error, directory, 'read') })
      return []
    })
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const path = join(directory, entry.name)
      const names = [entry.name, relative(folder, path).replaceAll('\\', '/')]
      if (skipped.has(resolve(path)) || patterns.some((pattern) => names.some((name) => pattern.test(name)))) continue
      if (entry.isDirectory()) await walk(path, folder)
      else inputs.push({ path, folder, refusal: entry.isFile() ? undefined : await refusalOfSpecial(path) })
    }
  }

  for (const path of new Set(paths)) {
    if (path !== STANDARD_STREAM && (await isFolder(path))) await walk(path, path)
    else inputs.push({ path })
  }
  return inputs
}

export async function isFolder(path: string): Promise<boolean> {
  return (await stat(path).catch(() => undefined))?.isDirectory() ?? false
}

/** The names that a copy would carry: the file's, after those of its folders from the one that the user named. */
export function namesOf({ path, folder }: InputFile): string[] {
  if (path === STANDARD_STREAM) return []
  return folder === undefined ? [basename(path)] : [basename(resolve(folder)), ...relative(folder, path).split(sep)]
}

export interface OpenInput {
  source(): ByteSource
  /** A pipe that goes on can be read only once. */
  isRereadable: boolean
}

/** A pipe that ends this soon is held in memory, and then read as a file is. */
const PIPE = { bytes: 16 * 2 ** 20, milliseconds: 500 }

/** `mayWait`: nobody sees the result before the input ends, so a slow pipe is read as a file too. */
export async function openInput(
  { path, refusal }: InputFile,
  format: string | undefined,
  mayWait = false,
): Promise<OpenInput> {
  if (refusal) throw refusal
  const isStandard = path === STANDARD_STREAM
  if (!isStandard && ((await stat(path).catch(() => undefined))?.isFile() ?? true))
    return { source: () => ({ ...fileSource(path), format }), isRereadable: true }

  const piped: ByteSource = isStandard ? { label: 'standard input', name: '', bytes: process.stdin } : fileSource(path)
  const isDocument = (head: Uint8Array): boolean => kindOf(extname(piped.name).toLowerCase(), head) !== undefined
  const { chunks, live } = await gather(piped.bytes, (head) =>
    isDocument(head) ? { bytes: LIMITS.fileBytes } : mayWait ? { bytes: PIPE.bytes } : PIPE,
  )
  if (live) return { source: () => ({ ...piped, bytes: live, format, isLive: true }), isRereadable: false }
  return { source: () => ({ ...piped, bytes: Readable.from(chunks), format }), isRereadable: true }
}

/** A link to a file is followed. One to a folder could loop, and a pipe could block for ever. */
async function refusalOfSpecial(path: string): Promise<unknown> {
  try {
    const target = await stat(path)
    if (target.isFile()) return undefined
    const kind = target.isDirectory() ? 'a link to a folder' : 'not an ordinary file'
    return new KithwiseError('input', `${path} is ${kind}.`, { hint: 'Name it by itself, or use --exclude.' })
  } catch (error) {
    return fileError(error, path, 'read')
  }
}

function wildcard(pattern: string): RegExp {
  const literals = pattern.replace(/[\\/]$/, '').split(/\*+/)
  return new RegExp(`^${literals.map((literal) => literal.replace(/\W/g, '\\$&')).join('.*')}$`, 'is')
}
