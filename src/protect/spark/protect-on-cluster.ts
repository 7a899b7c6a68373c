// Each file is one task, and is protected as it would be alone on one machine. Its rows then go to Spark, which writes them.

import { basename } from 'node:path'
import { KithwiseError } from '../../error.ts'
import { isParquet, tableOf } from '../../formats/parquet/format.ts'
import type { FatesOfPart } from '../../formats/parquet/parts.ts'
import { partitionsOf } from '../../formats/parquet/read-parquet.ts'
import { readTables, TABLE_EXTENSION } from '../../formats/table/read-table.ts'
import type { ByteSource } from '../../formats/text/format.ts'
import { rewriteSource } from '../../formats/text/formats.ts'
import {
  BY_FILE,
  bytesOf,
  type Cluster,
  type ClusterFile,
  collectReports,
  listFiles,
  REPORT,
  storeStage,
} from '../../platform/spark/cluster.ts'
import { FAILURE, type RowKind, reportingFailure, rowsOf, type Stage } from '../../platform/spark/stage.ts'
import { applyEdits } from '../../text/edits.ts'
import { defineNotice, type Notice } from '../../text/notice.ts'
import { rowAt, rowCount } from '../../text/table.ts'
import { createDetector } from '../detect/detect.ts'
import { type Mode, type Policy, resolvePolicy } from '../detect/policy.ts'
import { byColumns } from '../files/columns.ts'
import { learnName, protectName } from '../files/file-names.ts'
import type { TypeCounts } from '../files/finding.ts'
import { BatchSearch } from '../files/search.ts'
import { Protector } from '../replace/protector.ts'
import type { ProtectOptions } from '../replace/settings.ts'
import { leftOutElsewhere, type PartColumns, partLeavingOut } from './left-out.ts'
import {
  type ColumnType,
  commonType,
  fitTogether,
  isOfNulls,
  TEXT_COLUMN,
  type TypedRows,
  typedRows,
} from './typed-columns.ts'

type Protection = Omit<ProtectOptions, 'policy'> & { policy: Policy }

/** Holds one half of the key in each executor. Spark hides the value of a variable so named. */
export const KEY_HALF = 'KITHWISE_SECRET_HALF'

/** Spark leaves a job's files on its workers, and may show settings in a log. Either half alone is noise. */
export function withHalf(key: Uint8Array, half: string): Uint8Array {
  const pad = Buffer.from(half, 'hex')
  if (pad.length !== key.length) throw new KithwiseError('dependency', `Spark did not give its executors ${KEY_HALF}.`)
  return key.map((byte, at) => byte ^ pad[at])
}

interface ProtectJob {
  files: readonly ClusterFile[]
  protection: Omit<Protection, 'key'>
  otherHalf?: string
  /** For a second run, of these files only: the columns that other parts of their table have left out. */
  leftOut?: Record<number, string[]>
}

interface TableReport {
  file: number
  /** Protected, like the headers. */
  name: string
  headers: string[]
  types: ColumnType[]
  rows: number
  counts: TypeCounts
  warnings: Notice[]
  columns: PartColumns
}

const ROW: RowKind = { tag: 'row', numbers: ['file'], texts: ['cells'] }
const PIECE_BYTES = 1 << 16

export const protectFile: Stage<ProtectJob> = {
  name: 'protect',
  gives: [ROW, REPORT, FAILURE],
  ...BY_FILE,
  start:
    ({ files, protection, otherHalf, leftOut }, emit) =>
    (pieces) =>
      reportingFailure(emit, async () => {
        const file = files.findIndex(({ address }) => address === pieces[0][0])
        if (file < 0 || (leftOut && !leftOut[file])) return
        const { part, columns } = partLeavingOut(leftOut?.[file] ?? [])
        const key =
          otherHalf === undefined ? undefined : withHalf(Buffer.from(otherHalf, 'hex'), process.env[KEY_HALF] ?? '')
        const { rows, partitions, types, ...report } = await protectTable(
          files[file].path,
          bytesOf(pieces.splice(0)),
          {
            ...protection,
            key,
          },
          part,
        )
        let count = 0
        for await (const cells of rows) {
          emit(ROW, file, JSON.stringify([...cells, ...partitions]))
          count++
        }
        emit(REPORT, JSON.stringify({ ...report, types: types(), columns: columns(), file, rows: count }))
      }),
}

async function protectTable(
  path: string,
  bytes: Uint8Array,
  protection: Protection,
  part: FatesOfPart,
): Promise<Omit<TableReport, 'file' | 'rows' | 'types' | 'columns'> & TypedRows & { partitions: (string | null)[] }> {
  const protector = new Protector(protection, undefined, byColumns(createDetector(protection.policy)))
  const search = new BatchSearch(protector)
  const name = basename(path)
  const source = (): ByteSource => ({ label: path, name, bytes: inPieces(bytes) })
  const [counts, warnings]: [TypeCounts, Notice[]] = [{}, []]
  const inFolders = partitionsOf(path)
  for (const part of [...inFolders.map((pair) => pair.join('=')), name]) learnName(part, protector)
  await search.learn(source())
  const document = protector.openDocument(counts)
  const safe: Uint8Array[] = []
  for await (const piece of rewriteSource(source(), {
    warn: (warning) => void warnings.push(warning),
    ...search.rewriting(path, document),
    part,
  }))
    safe.push(piece)

  const copy = Buffer.concat(safe)
  const table = await (isParquet(name, copy) ? typedRows(copy, path) : textRows(copy, path, warnings))
  const added = inFolders.filter(([header]) => !table.headers.includes(header))
  const hide = (text: string, field?: string): string => applyEdits(text, document.rewrite(text, { field }))
  return {
    rows: table.rows,
    counts,
    partitions: added.map(([header, value]) => hide(value, header) || null),
    name: protectName(tableOf(path), protector).name,
    headers: [...table.headers, ...added.map(([header]) => protectName(header, protector).name)],
    types: () => [...table.types(), ...added.map(() => TEXT_COLUMN)],
    warnings,
  }
}

async function* inPieces(bytes: Uint8Array): AsyncGenerator<Uint8Array> {
  for (let start = 0; start < bytes.length; start += PIECE_BYTES) yield bytes.subarray(start, start + PIECE_BYTES)
}

async function textRows(bytes: Uint8Array, path: string, warnings: Notice[]): Promise<TypedRows> {
  const [{ table, warnings: own }, second] = await readTables({ path: `/${basename(path)}`, bytes })
  if (second) throw new KithwiseError('input', `${path} holds several tables. On Spark, each needs its own file.`)
  warnings.push(...own)
  function* rows(): Generator<(string | null)[]> {
    for (let at = 0; at < rowCount(table); at++) yield rowAt(table, at).map((cell) => cell || null)
  }
  return { headers: table.headers, types: () => table.headers.map(() => TEXT_COLUMN), rows: rows() }
}

/** In these, a token depends on the values that came before it, which no two executors share. */
const ORDERED_MODES: readonly Mode[] = ['numbered', 'realistic']

/** Refuses what cannot be done on a cluster, before one is started. */
export function checkProtection(protection: Protection): void {
  const modes = [protection.mode ?? 'numbered', ...Object.values(resolvePolicy(protection.policy).modes)]
  const ordered = modes.find((mode) => mode && ORDERED_MODES.includes(mode))
  if (ordered)
    throw new KithwiseError('usage', `The ${ordered} mode would give a value a different stand-in on each executor.`, {
      hint: 'Choose deterministic, generic, masked or redacted.',
    })
  new Protector(protection)
}

export interface ProtectedTables {
  tables: { output: string; files: number; rows: number }[]
  counts: TypeCounts
  warnings: Notice[]
}

/** Writes each table as a folder of Parquet files in `to`. The executors have `half` in the variable KEY_HALF. */
export async function protectOnCluster(
  cluster: Cluster,
  {
    inputs,
    to,
    protection: { key, ...protection },
    half,
  }: { inputs: readonly string[]; to: string; protection: Protection; half: string },
): Promise<ProtectedTables> {
  const { files, written } = await listFiles(cluster, inputs, to)
  if (written.length > 0)
    throw new KithwiseError('usage', `Cannot write to ${to}: it holds files already.`, {
      hint: 'Name a new or empty folder with --to.',
    })
  const other = files.find(({ path }) => !TABLE_EXTENSION.test(path))
  if (other)
    throw new KithwiseError('input', `${other.path} is not named as a table, and only tables are protected on Spark.`, {
      hint: 'Name the tables with a pattern, such as "folder/*.parquet", and give the rest to `kithwise protect`.',
    })
  const otherHalf = key && Buffer.from(withHalf(key, half)).toString('hex')
  const { rows, reports } = await protectAll(cluster, inputs, { files, protection, otherHalf })

  const byHeaders = new Map<string, { types: ColumnType[]; parts: TableReport[] }[]>()
  const counts: TypeCounts = {}
  for (const report of reports) {
    const key = JSON.stringify([report.name, report.headers])
    const layouts = byHeaders.get(key) ?? []
    byHeaders.set(key, layouts)
    const layout = layouts.find(({ types }) => types.every((type, at) => fitTogether(type, report.types[at])))
    if (layout) {
      layout.parts.push(report)
      layout.types = layout.types.map((type, at) => (isOfNulls(type) ? report.types[at] : type))
    } else layouts.push({ types: report.types, parts: [report] })
    for (const [type, count] of Object.entries(report.counts)) counts[type] = (counts[type] ?? 0) + count
  }
  const warnings = reports.flatMap((report) => report.warnings)
  const tables: ProtectedTables['tables'] = []
  for (const { parts } of [...byHeaders.values()].flat()) {
    const [{ name, headers }] = parts
    let folder = `${to}/${name}`
    for (let copy = 2; tables.some((table) => table.output === folder); copy++) folder = `${to}/${name}-${copy}`
    const columns = headers.map((header, at) => {
      const { isChanged, ...type } = commonType(parts.map(({ types }) => types[at]))
      if (isChanged) warnings.push(typeChanged({ folder, column: header, type: type.type }))
      return { header, from: at, keepsEmpty: true, ...type }
    })
    await cluster.write(folder, `SELECT cells FROM ${rows} WHERE file IN (${parts.map(({ file }) => file)})`, columns)
    tables.push({ output: folder, files: parts.length, rows: parts.reduce((sum, { rows }) => sum + rows, 0) })
  }
  return { tables, counts, warnings }
}

/** A part learns only afterwards what the others have left out, and is then protected again without that. */
async function protectAll(
  cluster: Cluster,
  inputs: readonly string[],
  job: ProtectJob,
): Promise<{ rows: string; reports: TableReport[] }> {
  const first = await storeStage(cluster, protectFile, job, await cluster.pieces(inputs))
  const reports = await collectReports<TableReport>(cluster, first, job.files)
  const leftOut = leftOutElsewhere(reports)
  const again = Object.keys(leftOut).map(Number)
  if (again.length === 0) return { rows: rowsOf(ROW, first), reports }
  const second = await storeStage(cluster, protectFile, { ...job, leftOut }, await cluster.pieces(inputs))
  const files = again.map((file) => job.files[file])
  for (const report of await collectReports<TableReport>(cluster, second, files)) reports[report.file] = report
  return {
    rows: `(SELECT * FROM ${rowsOf(ROW, first)} WHERE file NOT IN (${again}) UNION ALL SELECT * FROM ${rowsOf(ROW, second)})`,
    reports,
  }
}

const typeChanged = defineNotice<{ folder: string; column: string; type: string }>(
  'spark-type-changed',
  ({ folder, column, type }) => ({
    en: `${folder}: Spark cannot write column "${column}" with its own type, so its values are kept as ${type}.`,
    es: `${folder}: Spark no puede escribir la columna "${column}" con su propio tipo, así que sus valores se guardan como ${type}.`,
  }),
)
