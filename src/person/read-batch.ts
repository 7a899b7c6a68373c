// Normalizes a large table into a batch. Each aspect of the records is read alone, so threads can share them out.
import { Dictionary, TEXTS_AT_ONCE } from '../text/dictionary.ts'
import { NO_HELPERS, type StartHelpers } from '../text/parts.ts'
import { codedColumns, codedTable, type PagedColumn, paged, rowCount, type Table, unpaged } from '../text/table.ts'
import { Texts } from '../text/texts.ts'
import { ColumnReader } from './column-reader.ts'
import type { Mapping } from './fields.ts'
import { ASPECTS, type AspectReport, type ReadingReport, reportOn, withOneOfEach } from './read-people.ts'
import { BLANK_RECORD } from './record.ts'
import { PART, RecordBatch, TEXT_OF_PART } from './record-batch.ts'

export interface BatchRead extends ReadingReport {
  /** One for each row, in order. */
  records: RecordBatch
}

/** A table as it goes to another thread. A column that is not mapped stays behind. */
export interface SharedTable extends Pick<Table, 'label' | 'headers'> {
  length: number
  columns: (PagedColumn | undefined)[]
  mapping: Mapping
}

interface ReadAspect extends AspectReport {
  /** The parts that are not empty throughout. */
  columns: [part: number, column: PagedColumn][]
}

/** What `readPeople` gives, as a batch. */
export function readBatch(written: Table, mapped: Mapping, startHelpers?: StartHelpers<SharedTable>): BatchRead {
  const { table, mapping } = withOneOfEach(written, mapped)
  const { label, headers } = table
  const length = rowCount(table)
  const needed = codedColumns(table).map((column, at) =>
    mapping.columns.some((one) => one.column === at) ? column : undefined,
  )
  const shared = { label, headers, length, mapping, columns: needed.map((column) => column && paged(column)) }
  const helpers = startHelpers?.(shared) ?? NO_HELPERS
  const records = new RecordBatch(length)
  const reports: AspectReport[] = []
  try {
    helpers.shareParts<ReadAspect>('readAspects', {
      count: ASPECTS.length,
      job: undefined,
      doPart: (aspect) => readAspect(table, mapping, aspect),
      receive({ columns, ...report }, aspect) {
        reports[aspect] = report
        for (const [part, column] of columns) records.setColumn(part, unpaged(column))
      },
    })
  } finally {
    helpers.close()
  }
  return { records, ...reportOn(table, reports) }
}

/** A helper's side of `readBatch`. */
export function aspectReader({
  label,
  headers,
  length,
  columns,
  mapping,
}: SharedTable): (aspect: number) => ReadAspect {
  const blank = { values: Texts.of(['']), codes: new Int32Array(length) }
  const filled = columns.map((column) => (column ? unpaged(column) : blank))
  const table = codedTable({ label, headers, rowNumbers: new Array(length) }, filled)
  return (aspect) => readAspect(table, mapping, aspect)
}

function readAspect(table: Table, mapping: Mapping, aspect: number): ReadAspect {
  const length = rowCount(table)
  const reader = new ColumnReader(table, mapping)
  const fillIn = ASPECTS[aspect].readerOf(reader)
  const parts = ASPECTS[aspect].parts.map((name) => ({
    name,
    dictionary: new Dictionary(),
    codes: new Int32Array(length),
  }))
  for (let first = 0; first < length; first += TEXTS_AT_ONCE) {
    const records = []
    for (let row = first; row < Math.min(length, first + TEXTS_AT_ONCE); row++) {
      const record = { ...BLANK_RECORD }
      fillIn(record, row)
      records.push(record)
    }
    for (const { name, dictionary, codes } of parts) {
      const texts = records.map(TEXT_OF_PART[name])
      if (texts.some((text) => text !== '')) dictionary.codeAll(texts, codes.subarray(first))
    }
  }
  const filled = parts.filter(({ dictionary }) => dictionary.values.length > 1)
  const { quality, warnings, dateOrder } = reader
  return {
    columns: filled.map(({ name, dictionary: { values }, codes }) => [PART[name], paged({ values, codes })]),
    quality,
    warnings,
    dateOrder,
  }
}
