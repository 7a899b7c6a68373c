import { KithwiseError } from '../../error.ts'
import type { PersonRecord } from '../../person/record.ts'
import { type ColumnKinds, type Columns, IN_LIST } from './database.ts'
import { unpackFacts } from './facts.ts'
import { ambiguousRecordId, recordGone } from './notices.ts'
import type { Source } from './sources.ts'
import type { RecordKey } from './views.ts'
import type { Workspace } from './workspace.ts'

const KEYS_PER_READ = 4096

/** The `record` of members.csv. `copy` tells apart the rows of one file that have the same id. */
export function recordName(source: string, sourceId: string, copy: number): string {
  return `${source}:${withCopy(sourceId, copy)}`
}

export function withCopy(name: string, copy: number): string {
  return copy > 1 ? `${name}~${copy}` : name
}

export function idOf(cells: readonly string[], idColumn: number | undefined): string {
  return idColumn === undefined ? '' : asId(cells[idColumn])
}

/** The driver would cut text at a NUL. */
export function asId(cell: string): string {
  const id = cell.trim()
  return id.includes('\0') ? id.replaceAll('\0', '\uFFFD') : id
}

/** The record of that name or, if only one has it, of that id. A name may carry the CSV files' guard against formulas. */
export function findRecord({ db }: Workspace, sources: readonly Source[], text: string): RecordKey | undefined {
  const select = `SELECT key FROM records WHERE person IS NOT NULL`
  for (const name of new Set([text, text.replace(/^'/, '')])) {
    // On Spark, the parts of a table are sources of one name.
    const named = sources
      .filter((candidate) => name.startsWith(`${candidate.name}:`))
      .flatMap((source) =>
        db.column<RecordKey>(
          `${select} AND source = ? AND iif(copy > 1, source_id || '~' || copy, source_id) = ? LIMIT 1`,
          source.id,
          name.slice(source.name.length + 1),
        ),
      )
    if (named.length > 1) throw new KithwiseError('input', ambiguousRecordId({}))
    if (named.length > 0) return named[0]
  }
  const keys = db.column<RecordKey>(`${select} AND source_id = ? LIMIT 2`, text)
  if (keys.length < 2) return keys[0]
  throw new KithwiseError('input', ambiguousRecordId({}))
}

export function personOf({ db }: Workspace, key: RecordKey): number {
  const person = db.count('SELECT person FROM records WHERE key = ?', key)
  if (person === 0) throw new KithwiseError('input', recordGone({ key }))
  return person
}

export function keysOfPerson({ db }: Workspace, person: number): RecordKey[] {
  return db.column('SELECT key FROM records WHERE person = ? ORDER BY key', person)
}

export interface MatchedRecords {
  records: PersonRecord[]
  person: number[]
  home: number[]
}

/** In key order. */
export function loadMatched({ db }: Workspace, keys: readonly RecordKey[]): MatchedRecords {
  const { facts, source, person, home } = db.columns(
    { facts: 'text', source: 'number', person: 'number', home: 'number' },
    `SELECT facts, source, person, home FROM records WHERE key ${IN_LIST} ORDER BY key`,
    JSON.stringify(keys),
  )
  return { records: facts.map((line, at) => unpackFacts(line, source[at])), person, home }
}

/** Columns of the records that meet an SQL condition, in key order. */
export function* batchesOfRecords<Kinds extends ColumnKinds>(
  { db }: Workspace,
  kinds: Kinds,
  condition: string,
): Generator<Columns<Kinds>> {
  const lastKey = db.count('SELECT max(key) FROM records')
  const select = `SELECT ${Object.keys(kinds)} FROM records NOT INDEXED WHERE key >= ? AND key < ? AND ${condition} ORDER BY key`
  for (let from = 0; from <= lastKey; from += KEYS_PER_READ) yield db.columns(kinds, select, from, from + KEYS_PER_READ)
}

const TEXT_COLUMNS = ['facts', 'source_id', 'cells']

/** The same, row by row. */
export function scanRecords<Row extends unknown[]>(
  workspace: Workspace,
  columns: string,
  condition: string,
  visit: (row: Row) => void,
): void {
  const kinds = Object.fromEntries(
    columns.split(', ').map((name) => [name, TEXT_COLUMNS.includes(name) ? 'text' : 'number'] as const),
  )
  for (const batch of batchesOfRecords(workspace, kinds, condition)) {
    const found: unknown[][] = Object.values(batch)
    for (let at = 0; at < found[0].length; at++) visit(found.map((column) => column[at]) as Row)
  }
}

export interface NamedRecord {
  name: string
  person: number
}

/** Loads the names and people of these records at once. */
export function namesOfRecords(
  { db, held }: Workspace,
  sources: readonly Source[],
  keys: readonly RecordKey[],
): (key: RecordKey) => NamedRecord {
  const sourceNames = new Map(sources.map(({ id, name }) => [id, name]))
  if (held) {
    return (key) => {
      const { source, sourceId, copy, person } = held.reader.seek(key)
      return { name: recordName(sourceNames.get(source) ?? '', sourceId, copy), person }
    }
  }
  const rows = db.jsonRows<[RecordKey, number, string, number, number]>(
    `SELECT json_array(key, source, source_id, copy, person) FROM records WHERE key ${IN_LIST}`,
    JSON.stringify(keys),
  )
  const named = new Map<RecordKey, NamedRecord>()
  for (const [key, source, sourceId, copy, person] of rows) {
    named.set(key, { name: recordName(sourceNames.get(source) ?? '', sourceId, copy), person })
  }
  return (key) => named.get(key) as NamedRecord
}
