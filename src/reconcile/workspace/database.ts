import { accessSync, closeSync, constants, openSync, statSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname } from 'node:path'
import { pathToFileURL } from 'node:url'
import type Libsql from 'libsql'
import { KithwiseError } from '../../error.ts'
import { fileError } from '../../platform/disk/file-error.ts'
import { type DatabaseTrouble, databaseDamaged, databaseUnusable, noDatabaseDriver } from './notices.ts'

export type SqlValue = string | number | Uint8Array | null

export interface ConnectionOptions {
  /** The passphrase of an encrypted file. */
  passphrase?: string
  /** How long to wait for another process's write. */
  patienceMs: number
  /** The caller will only read, so the file may be on a read-only disk. */
  readOnly?: boolean
}

/** Texts that stay UTF-8, outside the heap, until one is asked for. */
class TextBytes {
  readonly #bytes: Buffer
  /** Of the NUL after each text. */
  readonly #ends: Int32Array

  constructor(bytes: Buffer, count: number) {
    this.#bytes = bytes
    this.#ends = new Int32Array(count).fill(bytes.length)
    for (let at = 0, found = 0; at < bytes.length; at++) if (bytes[at] === 0) this.#ends[found++] = at
  }

  at(position: number): string {
    return this.#bytes.toString('utf8', position === 0 ? 0 : this.#ends[position - 1] + 1, this.#ends[position])
  }
}

interface ColumnOfKind {
  number: number[]
  text: string[]
  bytes: TextBytes
}

export type ColumnKinds = Record<string, keyof ColumnOfKind>
export type Columns<Kinds extends ColumnKinds> = { [Name in keyof Kinds]: ColumnOfKind[Kinds[Name]] }

/** A call into the driver costs as much as writing several rows, so rows travel in batches. */
const ROWS_PER_INSERT = 200

const TROUBLES: Record<string, DatabaseTrouble> = {
  SQLITE_BUSY: 'busy',
  SQLITE_FULL: 'full',
  SQLITE_READONLY: 'readOnly',
  SQLITE_CANTOPEN: 'shut',
  SQLITE_IOERR: 'disk',
}

/** The driver has no names for the newer extended codes, whose low byte is one of these. */
const PRIMARY_CODES: Record<number, string> = {
  5: 'SQLITE_BUSY',
  8: 'SQLITE_READONLY',
  10: 'SQLITE_IOERR',
  11: 'SQLITE_CORRUPT',
  14: 'SQLITE_CANTOPEN',
}

function loadDriver(): typeof Libsql {
  try {
    return createRequire(import.meta.url)('libsql')
  } catch (cause) {
    throw new KithwiseError('dependency', noDatabaseDriver({ platform: `${process.platform} ${process.arch}` }), {
      cause,
    })
  }
}

/** One connection to a SQLite file. */
export class Database {
  readonly path: string
  readonly #connection: Libsql.Database
  readonly #statements = new Map<string, Libsql.Statement>()

  constructor(path: string, { passphrase, patienceMs, readOnly }: ConnectionOptions) {
    const Driver = loadDriver()
    this.path = path
    if (!readOnly) createForOwner(path)
    try {
      this.#connection = new Driver(readOnly ? addressForReading(path) : path, {
        encryptionKey: passphrase,
      } as Libsql.Options)
    } catch (cause) {
      throw new KithwiseError('storage', databaseUnusable({ path, trouble: 'shut' }), { cause })
    }
    this.command(`PRAGMA busy_timeout = ${patienceMs}`)
  }

  get isOpen(): boolean {
    return this.#connection.open
  }

  get inTransaction(): boolean {
    return this.#connection.inTransaction
  }

  /** Statements that change no data, such as PRAGMA and BEGIN. */
  command(sql: string): void {
    this.#guarded(() => this.#connection.exec(sql))
  }

  exec(sql: string): void {
    this.command(sql)
  }

  /** Returns the id of the row that it inserted, if any. */
  run(sql: string, ...values: SqlValue[]): number {
    return this.#guarded(() => Number(this.#prepared(sql).run(values).lastInsertRowid))
  }

  all<Row>(sql: string, ...values: SqlValue[]): Row[] {
    return this.#guarded(() => this.#prepared(sql).raw(false).all(values) as Row[])
  }

  get<Row>(sql: string, ...values: SqlValue[]): Row | undefined {
    return this.all<Row>(sql, ...values)[0]
  }

  /** Rows as arrays, which the driver builds much faster than objects. */
  rows<Row extends unknown[]>(sql: string, ...values: SqlValue[]): Row[] {
    return this.#guarded(() => this.#prepared(sql).raw(true).all(values) as Row[])
  }

  /** Like `rows`, without holding them all. */
  *each<Row extends unknown[]>(sql: string, ...values: SqlValue[]): Generator<Row> {
    const rows = this.#guarded(() => this.#prepared(sql).raw(true).iterate(values))
    for (let next = this.#guarded(() => rows.next()); !next.done; next = this.#guarded(() => rows.next())) {
      yield (next.value as unknown[]).map(asBuffer) as Row
    }
  }

  /** The first column of the first row. */
  blob(sql: string, ...values: SqlValue[]): Buffer | undefined {
    return (asBuffer(this.column(sql, ...values)[0]) as Buffer | null) ?? undefined
  }

  /**
   * For many rows. Each column crosses the driver's slow boundary in one piece. `from` is a whole SELECT, and `kinds`
   * names its columns. A text must hold no NUL, and must not be NULL.
   */
  columns<Kinds extends ColumnKinds>(kinds: Kinds, from: string, ...values: SqlValue[]): Columns<Kinds> {
    const entries = Object.entries(kinds)
    const pieces = entries.map(([name, kind]) =>
      kind === 'number' ? `json_group_array(${name})` : `CAST(group_concat(${name}, char(0)) AS BLOB)`,
    )
    const [[count, ...found]] = this.each<[number, ...(string | Buffer | null)[]]>(
      `SELECT count(*), ${pieces} FROM (${from})`,
      ...values,
    )
    const split = (kind: keyof ColumnOfKind, piece: string | Buffer | null): unknown => {
      if (typeof piece === 'string') return JSON.parse(piece)
      const bytes = piece ?? Buffer.alloc(0)
      return kind === 'bytes' ? new TextBytes(bytes, count) : count === 0 ? [] : bytes.toString().split('\0')
    }
    return Object.fromEntries(entries.map(([name, kind], at) => [name, split(kind, found[at])])) as never
  }

  /** Likewise, for rows of any values: `select` gives each as one JSON text, and all come as one string. */
  jsonRows<Row>(select: string, ...values: SqlValue[]): Row[] {
    const [rows] = this.column<string | null>(
      `WITH found(row) AS (${select}) SELECT group_concat(row) FROM found`,
      ...values,
    )
    return JSON.parse(`[${rows ?? ''}]`)
  }

  /** Building an index once is several times quicker than keeping it up through a large insert. Call inside `write`. */
  withoutIndex(name: string, work: () => void): void {
    const [definition] = this.column<string>('SELECT sql FROM sqlite_schema WHERE name = ?', name)
    this.exec(`DROP INDEX ${name}`)
    work()
    this.exec(definition)
  }

  /** The first column of every row. */
  column<Value>(sql: string, ...values: SqlValue[]): Value[] {
    return this.rows<[Value]>(sql, ...values).map(([value]) => value)
  }

  count(sql: string, ...values: SqlValue[]): number {
    return this.column<number | null>(sql, ...values)[0] ?? 0
  }

  /**
   * `head` is a statement up to its VALUES, such as "INSERT INTO queue". With OR FAIL, SQLite keeps no journal for each
   * batch, and leaves undoing to the transaction. `shape` may hold constants, as each bound value costs.
   */
  insert(head: string, rows: Iterable<readonly SqlValue[]>, shape?: string): void {
    const values: SqlValue[] = []
    let filled = 0
    let width = 0
    const sql = (count: number): string => `${head} VALUES ${Array(count).fill(shape ?? `(${Array(width).fill('?')})`)}`
    let batch: string | undefined
    for (const row of rows) {
      width = row.length
      for (let at = 0; at < width; at++) values[filled++] = row[at]
      if (filled < width * ROWS_PER_INSERT) continue
      batch ??= sql(ROWS_PER_INSERT)
      this.run(batch, ...values)
      filled = 0
    }
    for (let at = 0; at < filled; at += width) this.run(sql(1), ...values.slice(at, at + width))
  }

  /** All of `work` reaches the disk, or none. Writers in other processes wait their turn. */
  write<T>(work: () => T): T {
    return this.#transaction('BEGIN IMMEDIATE', work)
  }

  /** `work` sees one state of the file, whatever others write meanwhile. */
  read<T>(work: () => T): T {
    return this.#transaction('BEGIN', work)
  }

  /** Like `read`, for work that pauses. Nothing else may use this connection meanwhile. */
  async readSlowly<T>(work: () => Promise<T>): Promise<T> {
    this.command('BEGIN')
    try {
      return await work()
    } finally {
      if (this.#connection.inTransaction) this.command('ROLLBACK')
    }
  }

  close(): void {
    if (!this.#connection.open) return
    if (this.#connection.inTransaction) this.command('ROLLBACK')
    this.#statements.clear()
    this.#connection.close()
  }

  damaged(cause?: unknown): KithwiseError {
    return new KithwiseError('storage', databaseDamaged({ path: this.path }), { cause })
  }

  #transaction<T>(begin: string, work: () => T): T {
    if (this.#connection.inTransaction) return work()
    this.command(begin)
    try {
      const result = work()
      this.command('COMMIT')
      return result
    } finally {
      if (this.#connection.inTransaction) this.command('ROLLBACK')
    }
  }

  #prepared(sql: string): Libsql.Statement {
    const statement = this.#statements.get(sql) ?? this.#connection.prepare(sql)
    this.#statements.set(sql, statement)
    return statement
  }

  #guarded<T>(call: () => T): T {
    try {
      return call()
    } catch (error) {
      const code = sqliteCode(error)
      if (code === 'SQLITE_CORRUPT' || code === 'SQLITE_NOTADB') throw this.damaged(error)
      if (!TROUBLES[code]) throw error
      throw new KithwiseError('storage', databaseUnusable({ path: this.path, trouble: TROUBLES[code] }), {
        cause: error,
      })
    }
  }
}

/** The primary result code behind an error, such as "SQLITE_BUSY". */
export function sqliteCode(error: unknown): string {
  const { code, rawCode = 0 } = (error instanceof KithwiseError ? (error.cause ?? {}) : error) as {
    code?: unknown
    rawCode?: number
  }
  return /^SQLITE_[A-Z]+/.exec(String(code))?.[0] ?? PRIMARY_CODES[rawCode & 0xff] ?? ''
}

/** Tests a column against a list of any length, bound as one `JSON.stringify(list)`. */
export const IN_LIST = 'IN (SELECT value FROM json_each(?))'

const asBuffer = (value: unknown): unknown => (value instanceof ArrayBuffer ? Buffer.from(value) : value)

export function isWritable(path: string): boolean {
  try {
    accessSync(path, constants.W_OK)
    accessSync(dirname(path), constants.W_OK)
    return true
  } catch {
    return false
  }
}

/** Even a reader makes files beside the database, unless it is told that nobody can be writing. */
function addressForReading(path: string): string {
  if (isWritable(path)) return path
  const hasLog = (statSync(`${path}-wal`, { throwIfNoEntry: false })?.size ?? 0) > 0
  return `${pathToFileURL(path)}?${hasLog ? 'mode=ro' : 'immutable=1'}`
}

/** SQLite gives its journals the mode of the main file. An existing file is left shut: closing it would drop locks. */
function createForOwner(path: string): void {
  try {
    closeSync(openSync(path, 'wx', 0o600))
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw fileError(error, path, 'write')
  }
}
