import { type BatchRead, readBatch, type SharedTable } from '../../person/read-batch.ts'
import { readPeople } from '../../person/read-people.ts'
import type { PersonRecord } from '../../person/record.ts'
import type { RecordBatch } from '../../person/record-batch.ts'
import { areWorthThreads, defaultThreadCount, ThreadPool } from '../../platform/threads.ts'
import type { Notice } from '../../text/notice.ts'
import { type Helpers, NO_HELPERS } from '../../text/parts.ts'
import type { Table } from '../../text/table.ts'
import { Texts } from '../../text/texts.ts'
import type { NamedConsentColumns } from '../consent/consent-columns.ts'
import type { Source } from '../workspace/sources.ts'

/** How a value was read from a document. */
export interface CellEvidence {
  /** The header of its cell. */
  column: string
  confidence: number
  document: string
  place: string
  excerpt?: string
  /** A PNG. */
  crop?: Uint8Array
}

/** A table that a run has been given. */
export interface InputTable
  extends Pick<
    Source,
    | 'stem'
    | 'type'
    | 'sheet'
    | 'mode'
    | 'path'
    | 'mapping'
    | 'mappedByHand'
    | 'corrections'
    | 'existing'
    | 'consent'
    | 'consentByHand'
    | 'rows'
  > {
  table: Table
  namedConsent?: NamedConsentColumns
  /** The stem of its file, where `stem` also names its sheet. */
  fileStem: string
  warnings: Notice[]
  readWarnings?: Notice[]
  /** Of the file's bytes. */
  digest: string
  /** By row, for a table that was read from documents. */
  doubtful?: readonly boolean[]
  evidence?: readonly (readonly CellEvidence[])[]
}

function startHelpers(setUp: unknown, mostThreads?: number): Helpers {
  return new ThreadPool('reconcile/run/helper-tasks', { setUp, threads: defaultThreadCount(mostThreads) })
}

export function helpersToMatch(records: number): typeof startHelpers | undefined {
  return areWorthThreads(records) ? startHelpers : undefined
}

/** One helper packs rows as fast as the database takes them. */
export function helpersToPack(records: number): Helpers {
  return areWorthThreads(records) ? startHelpers(undefined, 2) : NO_HELPERS
}

/** The longest aspect of a record takes about a third of the time, so more would only wait for it. */
const THREADS_TO_NORMALIZE = 3
/** With fewer distinct values to read, a thread takes longer to warm up than it saves. */
const FEWEST_VALUES_FOR_THREADS = 60_000

function helpersToNormalize(table: SharedTable): Helpers {
  const values = table.columns.reduce((sum, column) => sum + (column ? new Texts(column.values).length : 0), 0)
  return values < FEWEST_VALUES_FOR_THREADS ? NO_HELPERS : startHelpers(table, THREADS_TO_NORMALIZE)
}

const normalized = new WeakMap<InputTable, BatchRead>()

/** On first use, since a file that has not changed never needs it. */
export function normalize(inputTable: InputTable): BatchRead {
  let result = normalized.get(inputTable)
  if (!result) {
    result = readBatch(inputTable.table, inputTable.mapping, helpersToNormalize)
    const { records } = result
    for (const [row, doubtful] of inputTable.doubtful?.entries() ?? [])
      if (doubtful) records.set(row, { ...records.at(row), doubtful })
    normalized.set(inputTable, result)
  }
  return result
}

/** For the last user in a run, which then does not hold them twice. */
export function takeRecords(inputTable: InputTable): RecordBatch {
  const { records } = normalize(inputTable)
  normalized.delete(inputTable)
  return records
}

/** Reads one row as its whole file was read. */
export function normalizeRow(source: Source, cells: readonly string[]): PersonRecord {
  const table = { label: source.label, headers: source.headers, rows: [cells], rowNumbers: [1] }
  return readPeople(table, { ...source.mapping, dateOrder: source.dateOrder }, source.id).records[0]
}
