// What a job asks of a cluster. Its queries keep to the SQL that Spark and SQLite share, so that tests can run a whole
// job without Java.
import { parse } from 'node:path'
import { KithwiseError, receiveError } from '../../error.ts'
import { FAILURE, type Fields, type RowKind, rowsOf, type Stage } from './stage.ts'

/** A column of a result: SQL over the query's columns, or a position in the JSON list that its column `cells` holds. */
export interface ResultColumn {
  header: string
  from: string | number
  /** Spark's name for the type that a cell's text is read as. */
  type?: string
  /** For a cell of JSON: the same type with only text in it. */
  nesting?: string
  /** Otherwise an empty text is written as null. */
  keepsEmpty?: boolean
}

export interface Cluster {
  /** For each place, the addresses of the files in or at it. */
  list(places: readonly string[]): Promise<string[][]>
  /** A query for the files at these places, in pieces: `address`, and `bytes` in base64. One task gets all of a file. */
  pieces(places: readonly string[]): Promise<string>
  /** A subquery for what a stage makes of a query's rows. It runs each time that it is read, unless it is stored. */
  pipe<Job>(stage: Stage<Job>, job: Job, query: string): Promise<string>
  /** Runs a query, and gives a table that lasts for the session and outlives any executor. */
  store(query: string, partitionedBy?: string): Promise<string>
  /** Brings a small result to the driver. No field may be null. */
  rows(query: string): Promise<Fields[]>
  /** Replaces a folder with a query's rows, as Parquet. */
  write(folder: string, query: string, columns?: readonly ResultColumn[]): Promise<void>
  /** A table for what `write` has written to a folder. */
  read(folder: string): Promise<string>
  /** Says among how many tasks a shuffle is worth sharing. */
  expectTasks(count: number): Promise<void>
}

export function storeStage<Job>(cluster: Cluster, stage: Stage<Job>, job: Job, query: string): Promise<string> {
  return cluster.pipe(stage, job, query).then((output) => cluster.store(`SELECT * FROM ${output}`, 'tag'))
}

/** A subquery for a few rows of whole numbers. */
export function literalRows(columns: readonly string[], rows: readonly (readonly number[])[]): string {
  if (rows.length === 0) return `(SELECT ${columns.map((name) => `0 AS ${name}`).join(', ')} WHERE 1 = 0)`
  return `(WITH given(${columns.join(', ')}) AS (VALUES ${rows.map((row) => `(${row})`).join(', ')}) SELECT * FROM given)`
}

export interface ClusterFile {
  /** As the cluster names it. */
  address: string
  /** As messages name it. */
  path: string
  /** Whether it was found in a folder, rather than named. */
  isInFolder: boolean
}

export const isAddress = (place: string): boolean => /^[a-z][a-z\d+.-]+:\//i.test(place)

/** The files of the inputs in a fixed order, and the paths of those that the output folder holds already. */
export async function listFiles(
  cluster: Cluster,
  inputs: readonly string[],
  to: string,
): Promise<{ files: ClusterFile[]; written: string[] }> {
  const [written, ...found] = await cluster.list([to, ...inputs])
  const files = new Map<string, ClusterFile>()
  for (const [at, addresses] of found.entries()) {
    if (addresses.length === 0) throw new KithwiseError('input', `${inputs[at]} holds no file with anything in it.`)
    if (addresses.some((address) => files.has(address)))
      throw new KithwiseError('usage', `${inputs[at]} overlaps with an earlier input. Name each file once.`)
    const listed = addresses.map((address) => ({ address, path: pathOf(address) }))
    const order = ({ path }: { path: string }): string => path.replaceAll('/', '\0')
    for (const file of listed.sort((a, b) => (order(a) < order(b) ? -1 : 1)))
      files.set(file.address, {
        ...file,
        isInFolder: listed.length > 1 || parse(file.path).base !== parse(inputs[at]).base,
      })
  }
  if (written.some((address) => files.has(address)))
    throw new KithwiseError('usage', `Cannot write to ${to}: it overlaps with the input.`)
  return { files: [...files.values()], written: written.map(pathOf) }
}

const pathOf = (address: string): string => decodeURIComponent(address).replace(/^file:\/+/, '/')

/** For a stage that takes `Cluster.pieces`, a file at a time. */
export const BY_FILE = { groupedBy: ['address'], arrivesGrouped: true, batchRows: 1 } as const

export const bytesOf = (pieces: readonly Fields[]): Buffer =>
  Buffer.concat(pieces.map(([, bytes]) => Buffer.from(bytes, 'base64')))

/** What a stage says of a file that it has read, as JSON. */
export const REPORT: RowKind = { tag: 'report', numbers: [], texts: ['report'] }

/** One for each file, in their order. Throws what kept a file from being read. */
export async function collectReports<Report extends { file: number }>(
  cluster: Cluster,
  output: string,
  files: readonly ClusterFile[],
): Promise<Report[]> {
  const rows = await cluster.rows(
    `SELECT 1 AS failed, error FROM ${rowsOf(FAILURE, output)} UNION ALL SELECT 0, report FROM ${rowsOf(REPORT, output)}`,
  )
  const [failure] = rows.flatMap(([failed, error]) => (failed === '1' ? error : [])).sort()
  if (failure) throw receiveError(JSON.parse(failure))
  if (rows.length !== files.length) throw new KithwiseError('input', 'The input changed while it was being read.')
  return rows.map(([, report]): Report => JSON.parse(report)).sort((a, b) => a.file - b.file)
}
