import { open } from 'node:fs/promises'
import { basename, extname, join, relative, resolve } from 'node:path'
import { KithwiseError } from '../../error.ts'
import { unnamedTable } from '../../formats/csv/rewrite-csv.ts'
import { kindOf } from '../../formats/document/kinds.ts'
import { isParquet, isPartition, isTableMarker } from '../../formats/parquet/format.ts'
import { TABLE_EXTENSION } from '../../formats/table/read-table.ts'
import type { Upload } from '../../formats/upload.ts'
import { fileError } from '../../platform/disk/file-error.ts'
import { listInputs } from '../../protect/files/inputs.ts'
import type { InputTable } from '../../reconcile/run/input-table.ts'
import { readInputs, withDatabasesRead } from '../../reconcile/run/read-inputs.ts'
import { foldersOfTables, stemOf } from '../../reconcile/sources/table-parts.ts'
import type { Workspace } from '../../reconcile/workspace/workspace.ts'
import type { Notice } from '../../text/notice.ts'
import { archiveInRelease, nothingToRelease, notReadAsTable } from '../notices.ts'
import type { ReleasePlanRequest } from './request.ts'

const HEAD_BYTES = 1 << 16

export interface ReleaseInput {
  /** Its path within the release, with slashes, before any name in it is hidden. */
  name: string
  /** A path, or an upload. */
  origin: string | Upload
  head: Uint8Array
  /** One for each sheet. A document has none. */
  tables: InputTable[]
}

export interface ReleaseInputs {
  files: ReleaseInput[]
  /** Also those that only the recipe names: they are reconciled, and not released. */
  inputTables: InputTable[]
  warnings: Notice[]
}

export const labelOf = ({ origin }: Pick<ReleaseInput, 'origin'>): string =>
  typeof origin === 'string' ? origin : origin.name

/** Lists every file, and reads the tables among them as `reconcile` would. */
export async function readReleaseInputs(
  request: ReleasePlanRequest & { to?: string },
  workspace?: Workspace,
): Promise<ReleaseInputs> {
  const listed = await listFiles({ ...request, inputs: await withDatabasesRead(request.inputs, request.query) })
  if (listed.length === 0) throw new KithwiseError('usage', nothingToRelease({}))
  const inputs = listed.filter(isTable).map(({ origin }) => origin)
  const folders = await foldersOfTables(inputs.filter((input) => typeof input === 'string'))
  const placeOf = (file: ReleaseInput): string => folders.get(resolve(labelOf(file))) ?? resolve(labelOf(file))
  // A table of many parts is released as one file, for which its first part stands.
  const seen = new Set<string>()
  const files = listed.flatMap((file) => {
    if (typeof file.origin !== 'string' || !folders.has(resolve(file.origin))) return file
    if (seen.has(placeOf(file))) return []
    seen.add(placeOf(file))
    const above = file.name.split('/').slice(0, -2)
    return { ...file, name: [...above, `${stemOf(resolve(file.origin))}.parquet`].join('/') }
  })
  const tableFiles = files.filter(isTable)
  const { inputTables, warnings } = await readInputs(workspace, { inputs, recipe: request.recipe, keepUnmapped: true })
  for (const file of tableFiles) {
    const label = labelOf(file)
    const isOfFile = ({ path, table }: InputTable): boolean =>
      path ? path === placeOf(file) : table.label === label || table.label.startsWith(`${label} (sheet "`)
    file.tables = inputTables.filter(isOfFile)
    // Passed on as a document, it would keep the rows of withheld people.
    if (file.tables.length === 0) throw new KithwiseError('input', notReadAsTable({ file: label }))
  }
  const notices = [...warnings, ...inputTables.flatMap(({ readWarnings = [] }) => readWarnings)]
  // No name can be found among garbled letters.
  const garbled = notices.find(({ code }) => code === 'table-garbled-letters')
  if (garbled) throw new KithwiseError('input', garbled)
  return { files, inputTables, warnings: notices }
}

async function listFiles({
  inputs,
  exclude,
  folder,
  to,
  keepOut = [],
}: ReleasePlanRequest & { to?: string }): Promise<ReleaseInput[]> {
  const paths = inputs.filter((input) => typeof input === 'string')
  const files = new Map<string | Upload, ReleaseInput>()
  for (const { path, folder: named, refusal } of await listInputs({ paths, exclude }, [
    folder,
    to ?? folder,
    ...keepOut,
  ])) {
    if (refusal) throw refusal
    const steps = named === undefined ? basename(path) : relative(join(resolve(named), named === '.' ? '' : '..'), path)
    // A hidden file in a folder may be a key or settings, and nobody meant to send it.
    if (named !== undefined && /(^|[\\/])\./.test(relative(named, path))) continue
    if (isTableMarker(basename(path))) continue
    const head = await headOf(path)
    const name = isParquet(path, head) ? withoutPartitions(safeSteps(steps)) : safeSteps(steps)
    files.set(resolve(path), { name, origin: path, head, tables: [] })
  }
  for (const upload of inputs.filter((input) => typeof input !== 'string'))
    files.set(upload, {
      name: safeSteps(upload.name).replace(/\.postgres$/, '.parquet'),
      origin: upload,
      head: upload.bytes.subarray(0, HEAD_BYTES),
      tables: [],
    })
  return [...files.values()]
}

/** Their values are read as columns, and would stand whole in the path even where those are dropped or coarsened. */
function withoutPartitions(name: string): string {
  return name
    .split('/')
    .filter((step, at, steps) => at === steps.length - 1 || !isPartition(step))
    .join('/')
}

function safeSteps(path: string): string {
  return (
    path
      .split(/[\\/]/)
      .filter((step) => !/^\.{0,2}$/.test(step))
      .join('/') || 'file'
  )
}

async function headOf(path: string): Promise<Uint8Array> {
  try {
    const file = await open(path)
    const { buffer, bytesRead } = await file.read(Buffer.alloc(HEAD_BYTES)).finally(() => file.close())
    return Uint8Array.from(buffer.subarray(0, bytesRead))
  } catch (error) {
    throw fileError(error, path, 'read')
  }
}

function isTable(file: ReleaseInput): boolean {
  if (isParquet(file.name, file.head)) return true
  const extension = extname(file.name).toLowerCase()
  if (TABLE_EXTENSION.test(extension) || extension === '.json' || unnamedTable.recognizes(extension, file.head))
    return true
  // An OpenDocument file is an archive too, but its reader says better what to do with it.
  if (kindOf(extension, file.head) !== 'zip' || /^\.(od[tpg]|epub)$/.test(extension)) return false
  throw new KithwiseError('input', archiveInRelease({ file: labelOf(file) }))
}
