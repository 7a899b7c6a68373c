// Normalizes a large table into a batch, a range of rows at a time and on any number of threads.
import { Dictionary } from '../text/dictionary.ts'
import { NO_HELPERS, type StartHelpers } from '../text/parts.ts'
import { codedColumns, codedTable, rowCount, type Table } from '../text/table.ts'
import { type PagedTexts, Texts } from '../text/texts.ts'
import type { ColumnQuality } from './column-reader.ts'
import type { Mapping } from './fields.ts'
import { PeopleReader, type ReadingReport } from './read-people.ts'
import { RecordBatch } from './record-batch.ts'

const ROWS_IN_RANGE = 4096
/** Below this, a thread takes longer to warm up than it saves. */
const FEWEST_ROWS_FOR_THREADS = 40_000

export interface BatchRead extends ReadingReport {
  /** One for each row, in order. */
  records: RecordBatch
}

/** A table as it goes to another thread. A column that is not mapped stays behind. */
export interface SharedTable {
  headers: readonly string[]
  length: number
  columns: ({ values: PagedTexts; codes: Int32Array } | undefined)[]
  mapping: Mapping
}

interface ReadRange {
  quality: ColumnQuality[]
  /** From a helper: its records in its own codes, and the texts that it has coded since its last range. */
  coded?: { helper: number; newTexts: string[]; columns: RecordBatch['columns'] }
}

const rangeOf = (range: number, length: number): [number, number] => [
  range * ROWS_IN_RANGE,
  Math.min(length, (range + 1) * ROWS_IN_RANGE),
]

/** What `readPeople` gives, as a batch. */
export function readBatch(table: Table, mapping: Mapping, startHelpers?: StartHelpers<SharedTable>): BatchRead {
  const length = rowCount(table)
  const helpers = (length >= FEWEST_ROWS_FOR_THREADS && startHelpers?.(shared(table, mapping))) || NO_HELPERS
  try {
    const reader = new PeopleReader(table, mapping, 0)
    const records = new RecordBatch(length)
    const counts: ColumnQuality[][] = []
    const codesByHelper = new Map<number, number[]>()
    helpers.shareParts<ReadRange>('readRanges', {
      count: Math.ceil(length / ROWS_IN_RANGE),
      job: undefined,
      doPart(range) {
        const [from, to] = rangeOf(range, length)
        for (let row = from; row < to; row++) records.set(row, reader.read(row))
        return { quality: reader.takeCounts() }
      },
      receive({ quality, coded }, range) {
        counts.push(quality)
        if (!coded) return
        const codes = codesByHelper.get(coded.helper) ?? [0]
        codesByHelper.set(coded.helper, codes)
        for (const text of coded.newTexts) codes.push(records.dictionary.codeOf(text))
        const from = range * ROWS_IN_RANGE
        for (const [part, column = []] of coded.columns.entries()) {
          for (let at = 0; at < column.length; at++) records.setCode(part, from + at, codes[column[at]])
        }
      },
    })
    return { records, ...reader.report(counts) }
  } finally {
    helpers.close()
  }
}

function shared(table: Table, mapping: Mapping): SharedTable {
  const columns = codedColumns(table).map(({ values, codes }, at) =>
    mapping.columns.some((mapped) => mapped.column === at) ? { values: values.paged, codes } : undefined,
  )
  return { headers: table.headers, length: rowCount(table), columns, mapping }
}

/** A helper's side of `readBatch`. `helper` tells it from the others. */
export function rangeReader(
  { headers, length, columns, mapping }: SharedTable,
  helper: number,
): (range: number) => ReadRange {
  const blank = { values: Texts.of(['']), codes: new Int32Array(length) }
  const filled = columns.map((column) => (column ? { values: new Texts(column.values), codes: column.codes } : blank))
  const reader = new PeopleReader(codedTable({ label: '', headers, rowNumbers: new Array(length) }, filled), mapping, 0)
  const dictionary = new Dictionary()
  return (range) => {
    const [from, to] = rangeOf(range, length)
    const known = dictionary.values.length
    const records = new RecordBatch(to - from, dictionary)
    for (let row = from; row < to; row++) records.set(row - from, reader.read(row))
    const coded = { helper, newTexts: dictionary.values.slice(known), columns: records.columns }
    return { quality: reader.takeCounts(), coded }
  }
}
