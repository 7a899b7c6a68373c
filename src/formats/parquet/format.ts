import { basename, dirname, parse } from 'node:path'
import type { Bytes, FileFormat } from '../text/format.ts'

export const PARQUET_EXTENSION = /\.(parquet|parq|pq)$/i

/** A partitioned table keeps some columns only in its folders' names, as in `consent=no/part-0.parquet`. */
export const isPartition = (folder: string): boolean => /^[^=]+=/.test(folder)

/** What a writer leaves beside a table's parts. */
export const isTableMarker = (name: string): boolean =>
  /^_(SUCCESS|(common_)?metadata|(started|committed)_\d+)$/.test(name)

/** As Spark, Hive, Trino, Iceberg, Redshift, Arrow, Polars, Dask and DuckDB name the parts of a table. */
const PART_NAME =
  /^(part[-_.]?\d|data[-_.]?\d{1,3}[._]|0\d*[-_.]|\d{8}_\d{6}_\d{5}_|(\w+[-_])?[\da-f]{8}(-?[\da-f]{4}){3}-?[\da-f]{12})/i

/**
 * The folders that hold the table of which a file is a part, from the table's own down through its partitions.
 * Empty for a file that stands alone.
 */
export function foldersOfPart(path: string): string[] {
  const folders = [dirname(path)]
  while (isPartition(basename(folders[0]))) folders.unshift(dirname(folders[0]))
  const isPart = folders.length > 1 || PART_NAME.test(basename(path)) || PARQUET_EXTENSION.test(folders[0])
  return isPart && /[^.]/.test(basename(folders[0])) ? folders : []
}

/** The name of a file's table. Parts are named anew each time that they are written, so their folder counts. */
export function tableOf(path: string): string {
  const [folder] = foldersOfPart(path)
  return folder === undefined ? parse(path).name : basename(folder).replace(/\.(parquet|parq|pq|csv)$/i, '')
}

/** `PARE` marks an encrypted file. A text may begin with such letters too, but no control character follows them. */
function startsAsParquet(head: Uint8Array): boolean {
  const start = Buffer.from(head.subarray(0, 5)).toString('latin1')
  return /^PAR[1E][^\t\n\r -\xff]/.test(start)
}

export function isParquet(name: string, head: Uint8Array): boolean {
  return startsAsParquet(head) || PARQUET_EXTENSION.test(name)
}

/** Loads its reader on first use. */
export const parquet: FileFormat = {
  name: 'parquet',
  recognizes: isParquet,
  async *rewrite(source, job): Bytes {
    yield* (await import('./rewrite-parquet.ts')).rewriteParquet(source, job)
  },
}
