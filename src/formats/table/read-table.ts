import { readFile, stat } from 'node:fs/promises'
import { KithwiseError } from '../../error.ts'
import { fileError } from '../../platform/disk/file-error.ts'
import type { Table } from '../../text/table.ts'
import { readCsv } from '../csv/read-csv.ts'
import { readJson } from '../json/read-json.ts'
import { otherFormatOf } from '../other-formats.ts'
import { isParquet } from '../parquet/format.ts'
import { checkFileSize } from './limits.ts'
import { emptyFile, notATable, type OtherKind } from './notices.ts'
import type { ReadTable, TableFile, TableReader } from './reader.ts'

/** The files of a folder that are read as tables. */
export const TABLE_EXTENSION = /\.(csv|tsv|tab|psv|xlsx|xlsm|xls|ods|jsonl|ndjson|parquet|parq|pq)$/i

function refusal(kind: OtherKind): TableReader {
  return async (_, { path }) => {
    throw new KithwiseError('input', notATable({ file: path, kind }))
  }
}

/** Told apart by their first bytes, since names mislead: many an ".xls" export is text. The rest is delimited text. */
const READERS: readonly { start: RegExp; read: TableReader }[] = [
  { start: /^PK.{28}mimetype/s, read: refusal('open-document') },
  {
    start: /^PK[^ -~]{2}/,
    read: async (bytes, file) => (await import('../xlsx/sheet-table.ts')).readXlsx(bytes, file),
  },
  {
    start: /^\xd0\xcf.\xe0/s,
    read: refusal('old-excel'),
  },
  { start: /^.\x8b[^ -~]/s, read: refusal('compressed') },
  { start: /^%PDF-/, read: refusal('pdf') },
  {
    start: /^(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[\s\0]*<\0?[?!a-z]\0?[a-z]/i,
    read: refusal('markup'),
  },
  { start: /^(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[\s\0]*(\[[\s\0]*[{\]]|\{[\s\0]*["}])/, read: readJson },
]

export async function readTableBytes({ path, bytes }: TableFile): Promise<Uint8Array> {
  try {
    checkFileSize(path, bytes?.length ?? (await stat(path)).size)
    return bytes ?? (await readFile(path))
  } catch (error) {
    throw fileError(error, path, 'read')
  }
}

/** The tables in a file or an upload: one, or one for each sheet that has anything in it. */
export async function readTables(file: TableFile): Promise<ReadTable[]> {
  const bytes = await readTableBytes(file)
  const otherFormat = otherFormatOf(file.path, bytes)
  if (otherFormat) throw new KithwiseError('input', otherFormat)
  const start = Buffer.from(bytes.subarray(0, 256)).toString('latin1')
  const fallback = /\.(jsonl?|ndjson)$/i.test(file.path) ? readJson : readCsv
  const read = isParquet(file.path, bytes)
    ? (await import('../parquet/read-parquet.ts')).readParquet
    : (READERS.find((reader) => reader.start.test(start))?.read ?? fallback)
  const tables = (await read(bytes, file)).filter(({ table }) => table.headers.length > 0)
  if (tables.length === 0) throw new KithwiseError('input', emptyFile({ file: file.path }))
  return tables
}

/** For a file that holds one plain table, such as a list of true matches. */
export async function readTable(path: string): Promise<Table> {
  const tables = await readTables({ path })
  return (tables.find(({ hidden }) => !hidden) ?? tables[0]).table
}
