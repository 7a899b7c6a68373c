import { extname } from 'node:path'
import type { DateOrder, Mapping } from '../../person/fields.ts'
import type { Notice } from '../../text/notice.ts'
import type { ColumnRole } from '../columns/corrections.ts'
import type { ConsentColumns } from '../consent/read-consent.ts'
import type { FieldQuality } from './summary.ts'
import type { Workspace } from './workspace.ts'

/** What the next version of a file does to the rows that it no longer has. */
export type UpdateMode = 'replace' | 'append'

/** The row number of a record that its file no longer has, and that the workspace was told to keep. */
export const KEPT_ROW = 0

/** The `type` of a source that was read from forms, letters and scans. */
export const DOCUMENTS = 'documents'

/** One table that has been read into the workspace. */
export interface Source {
  id: number
  /** Unique in the workspace: the stem, with a suffix if another source had that already. */
  name: string
  stem: string
  /** The file's extension, or DOCUMENTS. Files of different types are different sources, and so are sheets. */
  type: string
  sheet?: string
  /** The user's last choice. Without one, a run that would remove over half of the records stops. */
  mode?: UpdateMode
  /** How many of its records have the row KEPT_ROW. */
  kept?: number
  /** As messages name it. */
  label: string
  /** Absolute. An upload has none. */
  path?: string
  /** Equal for as long as reading the file again would change nothing. */
  fingerprint: string
  /** Those of the versions that it replaced. */
  earlierFingerprints?: string[]
  /** The latest modification time that any of its versions had, in milliseconds. */
  lastSaved?: number
  readAt: string
  records: number
  headers: readonly string[]
  mapping: Mapping
  /** The mapping came from the user, not from a guess, so it is used again for the next file of this kind. */
  mappedByHand: boolean
  /** The list that the user's own system holds already. */
  existing: boolean
  consent?: ConsentColumns
  /** The user named the consent columns, or they were followed to new headers. */
  consentByHand: boolean
  /** Once the user has had a say: each set of headers that its files have had, the latest last. */
  layouts?: Layout[]
  /** The user's last word on each header, the latest last. */
  corrections?: ColumnRole[]
  /** Where every row of the file went, by kind. */
  rows: Readonly<Record<string, number>>
  /** As set, or as the values settled it. */
  dateOrder?: DateOrder
  quality: FieldQuality[]
  /** Format 1 stored them as English text. */
  warnings: (Notice | string)[]
}

/** How one file was read. A source's own headers may be more, for the sake of its kept rows. */
export type Layout = Pick<Source, 'headers' | 'mapping' | 'mappedByHand' | 'consent' | 'consentByHand'> & {
  /** By header: what the values looked like in the columns that were left out. */
  shapes?: Record<string, string>
}

/** Oldest first. */
export function loadSourceList({ db }: Workspace): Source[] {
  return db.column<string>('SELECT details FROM sources ORDER BY id').map((details) => withType(JSON.parse(details)))
}

export function typeOfFile(name: string): string {
  return extname(name).slice(1).toLowerCase()
}

/** Format 1 has a source's type and sheet only in its label. */
function withType(source: Omit<Source, 'type'> & { type?: string }): Source {
  if (source.type !== undefined) return source as Source
  const [, file = source.label, sheet] = /^(.*) \(sheet "(.*)"\)$/.exec(source.label) ?? []
  const isDocuments = source.headers[0] === 'Full name' && source.headers.slice(-2).join() === 'Consent,Document'
  return { ...source, type: isDocuments ? DOCUMENTS : typeOfFile(file), sheet }
}

export function saveSource({ db }: Workspace, source: Source): void {
  db.run('INSERT OR REPLACE INTO sources VALUES (?, ?)', source.id, JSON.stringify(source))
}
