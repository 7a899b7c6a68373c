import { resolve } from 'node:path'
import { unescape as withoutEscapes } from 'node:querystring'
import { KithwiseError } from '../../error.ts'
import { type CodedColumn, ColumnCoder, codedColumns, codedTable } from '../../text/table.ts'
import { Texts } from '../../text/texts.ts'
import { distinctHeaders } from '../table/headers.ts'
import { namesAColumn } from '../table/key-headers.ts'
import { checkRowCount } from '../table/limits.ts'
import { tooManyColumns } from '../table/notices.ts'
import { NO_ROWS, type ReadTable, type TableFile } from '../table/reader.ts'
import { MAX_COLUMNS, ObjectRows } from '../table/table-from-objects.ts'
import { isPartition } from './format.ts'
import { openParquet } from './open-parquet.ts'
import { type Builder, type ParquetField, rebuild } from './shapes.ts'
import type { Stored } from './values.ts'

const OTHER_ENTRIES = 'entries'

const AS_TEXT: Builder = {
  leaf: ({ type }, value) => type.toText(value),
  // A key may be somebody's value, which must stay in that person's row and never head a column.
  map(entries) {
    const named = new Map<string, unknown>()
    const others = entries.filter(({ key, value }) => {
      if (typeof key !== 'string' || key === OTHER_ENTRIES || named.has(key) || !namesAColumn(key)) return true
      named.set(key, value)
      return false
    })
    return Object.fromEntries(others.length > 0 ? named.set(OTHER_ENTRIES, others) : named)
  },
}

/** Nested columns get the headers that they would have in JSON, such as "address.city". */
export async function readParquet(bytes: Uint8Array, { path }: TableFile): Promise<ReadTable[]> {
  const file = await openParquet(bytes, path)
  checkRowCount(path, file.rowCount)
  const readers = file.columns.map((column) => columnReader(column, path))
  const rowNumbers: number[] = []
  for await (const rows of file.rowGroups(file.columns))
    for (const row of rows) {
      checkRowCount(path, rowNumbers.push(rowNumbers.length + 1))
      for (const { key, add } of readers) add(row[key], rowNumbers.length)
    }

  const named = readers.flatMap(({ finish }) => finish())
  for (const [header, value] of partitionsOf(path)) {
    if (named.some(([own]) => own === header)) continue
    const values = Texts.of(value ? ['', value] : [''])
    named.push([header, { values, codes: new Int32Array(rowNumbers.length).fill(values.length - 1) }])
  }
  if (named.length > MAX_COLUMNS)
    throw new KithwiseError('limit', tooManyColumns({ file: path, row: 1, most: MAX_COLUMNS }))
  const table = codedTable(
    { label: path, headers: distinctHeaders(named.map(([header]) => header)), rowNumbers },
    named.map(([, column]) => column),
  )
  return [{ table, rows: { ...NO_ROWS, read: rowNumbers.length }, warnings: file.warnings }]
}

interface ColumnReader {
  key: string
  add(value: unknown, rowNumber: number): void
  finish(): [header: string, column: CodedColumn][]
}

function columnReader({ name, key, shape }: ParquetField, label: string): ColumnReader {
  if (shape.kind === 'leaf') {
    const coder = new ColumnCoder()
    coder.widen(1)
    return {
      key,
      add: (value) =>
        coder.push([value === null || value === undefined ? '' : shape.type.toText(value as Stored).trim()]),
      finish: () => [[name.trim(), coder.finish()[0]]],
    }
  }
  const objects = new ObjectRows(label)
  return {
    key,
    add(value, rowNumber) {
      const nested = rebuild(shape, value, [], AS_TEXT)
      objects.add(nested === null ? {} : { [name]: nested }, rowNumber)
    },
    finish() {
      const table = objects.table()
      return codedColumns(table).map((column, at) => [table.headers[at], column])
    },
  }
}

export function partitionsOf(path: string): [header: string, value: string][] {
  const folders = resolve(path).split(/[\\/]/).slice(0, -1)
  return folders.slice(folders.findLastIndex((folder) => !isPartition(folder)) + 1).map((folder) => {
    const [header, value] = folder.split(/=(.*)/s).map((part) => withoutEscapes(part).trim())
    return [header, value === '__HIVE_DEFAULT_PARTITION__' ? '' : value]
  })
}
