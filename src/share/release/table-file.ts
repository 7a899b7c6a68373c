import { extname } from 'node:path'
import { sniffDelimiter } from '../../formats/csv/dialect.ts'
import { csvCell } from '../../formats/csv/write-csv.ts'
import { isParquet } from '../../formats/parquet/format.ts'
import { objectFromRow } from '../../formats/table/object-from-row.ts'
import { readTableBytes, readTables } from '../../formats/table/read-table.ts'
import type { ValuePlace } from '../../formats/table/table-from-objects.ts'
import { headText } from '../../formats/text/text-format.ts'
import { writeXlsx } from '../../formats/xlsx/write-xlsx.ts'
import type { FileContent } from '../../platform/disk/atomic-write.ts'
import type { ReleasedRows } from '../table/write-rows.ts'
import type { ReleaseInput } from './read-inputs.ts'

export interface ReleasedSheet extends ReleasedRows {
  name: string
}

const ROWS_PER_CHUNK = 2000

export const isJson = ({ head }: ReleaseInput): boolean => /^\ufeff?\s*[[{]\s*["{\]}]/.test(headText(head) ?? '')

/**
 * A new file in the input's format. It is built from the cells alone, so that no title, comment, hidden sheet or
 * author comes along.
 */
export async function tableFile(file: ReleaseInput, sheets: readonly ReleasedSheet[]): Promise<FileContent> {
  if (isParquet(file.name, file.head)) return parquetChunks(file, sheets[0])
  const text = headText(file.head)
  if (text === undefined) return workbook(sheets)
  const extension = extname(file.name).toLowerCase()
  if (isJson(file)) return jsonChunks(sheets[0], await placesOf(file, sheets[0]), extension === '.json')
  const delimiter = sniffDelimiter(text, /^\.(tsv|tab)$/.test(extension) ? '\t' : ',')
  // Excel needs the mark to read UTF-8, so a file that had one, or had another encoding, gets one.
  return delimitedChunks(sheets[0], delimiter, file.head[0] >= 0xef)
}

function* inChunks(rows: readonly string[][], line: (cells: string[], row: number) => string): Generator<string> {
  for (let from = 0; from < rows.length; from += ROWS_PER_CHUNK)
    yield rows
      .slice(from, from + ROWS_PER_CHUNK)
      .map((cells, at) => line(cells, from + at))
      .join('')
}

function* delimitedChunks({ headers, rows }: ReleasedSheet, delimiter: string, hasMark: boolean): Generator<string> {
  const quoted = (cell: string): string => (cell.includes(delimiter) && cell[0] !== '"' ? `"${cell}"` : cell)
  const line = (cells: string[]): string => `${cells.map((cell) => quoted(csvCell(cell))).join(delimiter) || '""'}\n`
  yield (hasMark ? '\ufeff' : '') + line(headers)
  yield* inChunks(rows, line)
}

/** A header that was changed may have been a name, so its keys are not used again. */
async function placesOf({ origin }: ReleaseInput, { headers, columns }: ReleasedSheet): Promise<ValuePlace[]> {
  const [{ places }] = await readTables(
    typeof origin === 'string' ? { path: origin } : { path: origin.name, bytes: origin.bytes },
  )
  return headers.map(
    (header, at) => (columns[at]?.header === header && places?.get(header)) || { path: [header], type: 'text' },
  )
}

function* jsonChunks(
  { headers, rows }: ReleasedSheet,
  places: readonly ValuePlace[],
  isArray: boolean,
): Generator<string> {
  const object = (cells: string[]): string => JSON.stringify(objectFromRow(headers, cells, places))
  if (isArray) yield '[\n'
  yield* inChunks(rows, (cells, row) => `${object(cells)}${isArray && row < rows.length - 1 ? ',' : ''}\n`)
  if (isArray) yield ']\n'
}

async function parquetChunks({ origin }: ReleaseInput, { headers, rows }: ReleasedSheet): Promise<FileContent> {
  const { parquetLike } = await import('../../formats/parquet/write-parquet.ts')
  const given = typeof origin === 'string' ? { path: origin } : { path: origin.name, bytes: origin.bytes }
  const columnTypes = typeof origin === 'string' ? undefined : origin.columnTypes
  return parquetLike({ label: given.path, bytes: await readTableBytes(given), columnTypes }, headers, rows)
}

function workbook(sheets: readonly ReleasedSheet[]): Promise<Uint8Array> {
  return writeXlsx(
    sheets.map((sheet) => ({
      ...sheet,
      mayBeAmount: sheet.headers.map((_, at) => sheet.columns[at]?.action !== 'prefix'),
    })),
  )
}
