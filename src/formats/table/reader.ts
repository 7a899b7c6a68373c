import type { Notice } from '../../text/notice.ts'
import type { Table } from '../../text/table.ts'
import type { ValuePlace } from './table-from-objects.ts'

/** Where every row of a file went. The counts add up to the rows that the file has. */
export interface RowAccount {
  read: number
  blank: number
  /** Above the header. */
  title: number
  header: number
  repeatedHeader: number
  /** Totals, and notes below the table. */
  footer: number
}

export const NO_ROWS: Readonly<RowAccount> = { read: 0, blank: 0, title: 0, header: 0, repeatedHeader: 0, footer: 0 }

/** A row that stands alone above others, by its number. */
export interface Heading {
  row: number
  /** Empty for one that only ends the group before it. */
  text: string
}

export interface ReadTable {
  /** In order, and only if one of them names a refusal or a death. */
  headings?: Heading[]
  table: Table
  sheet?: string
  /** A sheet that its workbook does not show. */
  hidden?: boolean
  /** For JSON, by header. */
  places?: ReadonlyMap<string, ValuePlace>
  rows: RowAccount
  warnings: Notice[]
}

/** What a user may say about a file where guessing would go wrong. */
export interface ReadSettings {
  /** By name, or by position from 1. */
  sheet?: string | number
  /** Counted from 1. With 0 the file has no header. */
  headerRow?: number
  delimiter?: string
  /** Any name that iconv-lite knows, such as "macroman" or "shift_jis". */
  encoding?: string
}

export interface TableFile extends ReadSettings {
  /** With `bytes`, only a name for messages. */
  path: string
  bytes?: Uint8Array
}

export type TableReader = (bytes: Uint8Array, file: TableFile) => Promise<ReadTable[]>
