// Each file is one task, and goes through the reader, the mapping and the normalizers as it does on one machine.

import { KithwiseError } from '../../error.ts'
import { tableOf } from '../../formats/parquet/format.ts'
import { identifiesPeople } from '../../person/columns/describe-mapping.ts'
import { readBatch } from '../../person/read-batch.ts'
import type { PersonRecord } from '../../person/record.ts'
import { BY_FILE, bytesOf, type ClusterFile, REPORT } from '../../platform/spark/cluster.ts'
import { type Emit, FAILURE, type RowKind, reportingFailure, type Stage } from '../../platform/spark/stage.ts'
import { hashText } from '../../text/hash.ts'
import type { Notice } from '../../text/notice.ts'
import { rowAt, rowCount } from '../../text/table.ts'
import { isUnread } from '../consent/mentions.ts'
import { refusalReader } from '../consent/row-refusals.ts'
import { isShared } from '../consent/shared-rows.ts'
import { familyOf, forEachHolding } from '../match/crowded.ts'
import { type Encoded, encode } from '../match/encode.ts'
import { isEmailAlone } from '../match/findings.ts'
import { COUNTED_FIELDS } from '../match/frequencies.ts'
import type { Recipe } from '../recipe/recipe.ts'
import { normalizeRow } from '../run/input-table.ts'
import { type LoadedSource, loadSources } from '../sources/load-sources.ts'
import { noPersonColumn, tableWithoutPeople } from '../sources/notices.ts'
import { correctCells, type Edit } from '../workspace/edits.ts'
import { idOf, withCopy } from '../workspace/records.ts'
import type { Source } from '../workspace/sources.ts'
import { lookOf, traitsOf } from './carry-over.ts'
import { digestOf, type Entry, factsOf } from './records.ts'

export interface ReadJob {
  files: readonly ClusterFile[]
  recipe?: Recipe
  secret: string
  readAt: string
  /** Reviewers' corrections, by `editedName`. */
  edits: Readonly<Record<string, readonly Edit[]>>
}

export interface FileReport {
  file: number
  /** Absent for a table without people. */
  source?: Source
  warnings: Notice[]
  /** Whether it has rows of an email alone, of a couple or of nobody, such rows with a no, and rows without a whole name. */
  holds: Partial<Record<'emailAlone' | 'shared' | 'sharedRefusal' | 'unread', boolean>>
}

/** `rank` is the record's place in its file, in an order that the order of the rows cannot affect. */
export const READ_RECORD: RowKind = {
  tag: 'record',
  numbers: ['source', 'rank', 'fingerprint'],
  texts: ['identity', 'look', 'traits', 'facts', 'entry'],
}
export const VALUE_COUNT: RowKind = { tag: 'count', numbers: ['field', 'hash', 'holders'], texts: [] }
export const HOLDING: RowKind = { tag: 'holding', numbers: ['hash'], texts: ['family'] }

export const editedName = (path: string, sourceId: string, copy: number): string =>
  `${tableOf(path)}:${withCopy(sourceId, copy)}`

export const readFiles: Stage<ReadJob> = {
  name: 'read',
  gives: [READ_RECORD, VALUE_COUNT, HOLDING, REPORT, FAILURE],
  ...BY_FILE,
  start: (job, emit) => (pieces) =>
    reportingFailure(emit, async () => {
      const file = job.files.findIndex(({ address }) => address === pieces[0][0])
      if (file < 0) return
      const { path, isInFolder } = job.files[file]
      const { sources } = await loadSources([{ name: path, bytes: bytesOf(pieces.splice(0)) }], {
        recipe: job.recipe,
        keepUnmapped: true,
      })
      const [loaded, second] = sources.filter(({ mapping }) => identifiesPeople(mapping))
      if (second) throw new KithwiseError('input', `${path} holds several tables. On Spark, each needs its own file.`)
      if (!loaded && !isInFolder) throw new KithwiseError('input', noPersonColumn({ file: path }))
      const report: FileReport = loaded
        ? emitTable(job, file, loaded, emit)
        : {
            file,
            warnings: [tableWithoutPeople({ file: path })],
            holds: {},
          }
      emit(REPORT, JSON.stringify(report))
    }),
}

function emitTable(job: ReadJob, file: number, loaded: LoadedSource, emit: Emit): FileReport {
  const { table, mapping, stem, type, consent, mappedByHand, rows } = loaded
  const { path } = job.files[file]
  const { records, quality, dateOrder, warnings: ofValues } = readBatch(table, mapping)
  const warnings = [...loaded.warnings, ...ofValues]
  const source: Source = {
    ...{ stem, type, path, mapping, mappedByHand, consent, quality, dateOrder, warnings },
    id: file + 1,
    rows: { ...rows },
    name: stem,
    label: table.label,
    headers: table.headers,
    records: rowCount(table),
    fingerprint: digestOf(job.secret, loaded.digest),
    readAt: job.readAt,
    existing: false,
    consentByHand: false,
  }
  records.sources.fill(source.id)

  const names = nameRows(loaded, job.secret)
  const asRead = new Map<number, PersonRecord>()
  for (const [at, { sourceId, copy }] of Object.keys(job.edits).length > 0 ? names.entries() : []) {
    const edits = job.edits[editedName(path, sourceId, copy)]
    if (!edits) continue
    asRead.set(at, records.at(at))
    records.set(at, normalizeRow(source, correctCells(edits, table.headers, rowAt(table, at))))
  }

  const encoded = encode(records)
  const holds: FileReport['holds'] = {}
  const refusalsIn = refusalReader(source)
  const tableName = tableOf(path)
  for (const [rank, at] of inCanonicalOrder(names).entries()) {
    const { id, sourceId, copy } = names[at]
    const record = records.at(at)
    const written = asRead.get(at) ?? record
    const entry: Entry = [table.rowNumbers[at], sourceId, copy, rowAt(table, at)]
    const identity = id && digestOf(job.secret, `${tableName}:${id}`)
    const known = [identity, lookOf(job.secret, written), traitsOf(job.secret, written)]
    emit(READ_RECORD, source.id, rank, encoded.fingerprints[at] >>> 0, ...known, factsOf(record), JSON.stringify(entry))
    holds.emailAlone ||= isEmailAlone(encoded, at)
    holds.shared ||= isShared(record)
    holds.sharedRefusal ||= isShared(record) && refusalsIn(entry[3]).length > 0
    holds.unread ||= isUnread(record)
  }
  emitValues(encoded, emit)
  return { file, source, warnings, holds }
}

interface RowName {
  /** Empty without an id column. */
  id: string
  sourceId: string
  copy: number
  hash: number
}

function nameRows({ table, mapping }: LoadedSource, secret: string): RowName[] {
  const lastCopy = new Map<string, number>()
  return Array.from({ length: rowCount(table) }, (_, at) => {
    const cells = rowAt(table, at)
    const id = idOf(cells, mapping.idColumn)
    const sourceId = id || digestOf(secret, JSON.stringify(cells))
    const copy = (lastCopy.get(sourceId) ?? 0) + 1
    lastCopy.set(sourceId, copy)
    return { id, sourceId, copy, hash: hashText(cells.join('\0')) }
  })
}

/** As on one machine, so that a first run numbers people alike. */
function inCanonicalOrder(names: readonly RowName[]): number[] {
  const compare = (a: RowName, b: RowName): number =>
    a.id.length - b.id.length || (a.id < b.id ? -1 : Number(a.id > b.id)) || a.hash - b.hash
  return [...names.keys()].sort((a, b) => compare(names[a], names[b]))
}

/** What the profile is made of, which only all the files together can settle. */
function emitValues(encoded: Encoded, emit: Emit): void {
  for (const [field, { hashOf }] of COUNTED_FIELDS.entries()) {
    const counts = new Map<number, number>()
    for (let record = 0; record < encoded.count; record++) {
      const hash = hashOf(encoded, record)
      if (hash !== 0) counts.set(hash, (counts.get(hash) ?? 0) + 1)
    }
    for (const [hash, holders] of counts) emit(VALUE_COUNT, field, hash, holders)
  }
  forEachHolding(encoded, (hash, record) => {
    if (hash !== 0) emit(HOLDING, hash, JSON.stringify(encoded.terms.texts[familyOf(encoded, record)]))
  })
}
