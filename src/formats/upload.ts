import type { ValueType } from './parquet/values.ts'

/** A file as the user handed it over, in memory. Its bytes are never stored. */
export interface Upload {
  name: string
  bytes: Uint8Array
  /** By header, a database's types for the columns that `bytes` holds as text. */
  columnTypes?: ReadonlyMap<string, ValueType>
}
