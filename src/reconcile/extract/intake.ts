import type { Mapping } from '../../person/fields.ts'
import type { Notice } from '../../text/notice.ts'
import type { Table } from '../../text/table.ts'

/** Where a value was read, and how surely. */
export interface ValueEvidence {
  /** The header of the value's column. */
  column: string
  /** From 0 to 1. */
  confidence: number
  document: string
  /** Such as "page 2". */
  place: string
  /** That piece of the page, as a PNG. */
  crop?: Uint8Array
  /** The text around the value, for a document that has no pages to show. */
  excerpt?: string
}

/** A file, or a page of one, that yielded nobody. */
export interface Unread {
  document: string
  page?: number
  reason: Notice
}

/** The people in a set of documents, one row each. */
export interface Intake {
  table: Table
  mapping: Mapping
  consentColumn: number
  remarksColumn?: number
  /** By row. A doubtful record never merges without a reviewer. */
  doubtful: boolean[]
  /** By row. */
  evidence: ValueEvidence[][]
  unread: Unread[]
}
