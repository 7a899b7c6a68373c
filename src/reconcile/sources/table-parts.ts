// A Parquet table that is written as many files is one source, at the path of its folder.
import { createHash } from 'node:crypto'
import { dirname, parse, resolve } from 'node:path'
import { foldersOfPart, isPartition, PARQUET_EXTENSION, tableOf } from '../../formats/parquet/format.ts'
import { checkRowCount } from '../../formats/table/limits.ts'
import { readTableBytes, readTables } from '../../formats/table/read-table.ts'
import { NO_ROWS, type ReadTable } from '../../formats/table/reader.ts'
import { refusalsOfList } from '../../person/consent/list-names.ts'
import { ColumnCoder, codedTable, rowAt, rowCount } from '../../text/table.ts'
import { listFiles } from './list-files.ts'

/** A file whose own name says that its people refused is a list of its own, wherever it lies. */
const isPart = (path: string): boolean =>
  PARQUET_EXTENSION.test(path) && foldersOfPart(path).length > 0 && refusalsOfList(parse(path).name).length === 0

export const stemOf = (path: string): string => (isPart(path) ? tableOf(path) : parse(path).name)

export const placeOfTable = (path: string): string => (isPart(path) ? foldersOfPart(path)[0] : path)

/** For each of these files that is a part, the widest folder of its table of which no part is missing. Paths are absolute. */
export async function foldersOfTables(paths: readonly string[]): Promise<Map<string, string>> {
  const given = new Set(paths.map((path) => resolve(path)))
  const found = new Map<string, string>()
  const tried = new Set<string>()
  for (const path of [...given].filter(isPart)) {
    for (const folder of foldersOfPart(path)) {
      if (found.has(path) || tried.has(folder)) continue
      tried.add(folder)
      const parts = (await listFiles(folder, new Set(), 0, isPartition)).filter(isPart)
      if (parts.every((part) => given.has(part))) for (const part of parts) found.set(part, folder)
    }
  }
  return found
}

/** Rows are numbered through all the parts. A column that a part lacks is empty there. */
export async function readParts(
  parts: readonly string[],
  label: string,
): Promise<{ digest: string; tables: ReadTable[] }> {
  const [digests, headers, warnings]: [string[], string[], ReadTable['warnings']] = [[], [], []]
  const coder = new ColumnCoder()
  for (const path of parts) {
    const bytes = await readTableBytes({ path })
    const [{ table, warnings: own }] = await readTables({ path, bytes })
    digests.push(
      createHash('sha256')
        .update(dirname(resolve(path)))
        .update(bytes)
        .digest('hex'),
    )
    warnings.push(...own)
    headers.push(...table.headers.filter((header) => !headers.includes(header)))
    checkRowCount(label, coder.length + rowCount(table))
    const positions = headers.map((header) => table.headers.indexOf(header))
    coder.widen(headers.length)
    for (let at = 0; at < rowCount(table); at++) {
      const cells = rowAt(table, at)
      coder.push(positions.map((position) => (position < 0 ? '' : cells[position])))
    }
  }
  const rowNumbers = Array.from({ length: coder.length }, (_, at) => at + 1)
  const table = codedTable({ label, headers, rowNumbers }, coder.finish())
  return {
    digest: createHash('sha256').update(digests.sort().join()).digest('hex'),
    tables: [{ table, rows: { ...NO_ROWS, read: rowNumbers.length }, warnings }],
  }
}
