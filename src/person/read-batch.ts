// Normalizes a large table into a batch. Each aspect of the records is read alone, so threads can share them out.
import { NO_HELPERS, type StartHelpers } from '../text/parts.ts'
import { codedColumns, codedTable, type PagedColumn, paged, rowCount, type Table, unpaged } from '../text/table.ts'
import { Texts } from '../text/texts.ts'
import { ColumnReader } from './column-reader.ts'
import type { Mapping } from './fields.ts'
import { ASPECTS, type AspectReport, type ReadingReport, reportOn, withOneOfEach } from './read-people.ts'
import { RecordBatch } from './record-batch.ts'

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
  const reader = new ColumnReader(table, mapping)
  const records = new RecordBatch(rowCount(table))
  ASPECTS[aspect](reader, records)
  const { quality, warnings, dateOrder } = reader
  return {
    columns: records.columns.flatMap((codes, part) =>
      codes ? [[part, paged({ values: records.values(part), codes })]] : [],
    ),
    quality,
    warnings,
    dateOrder,
  }
}
