import { isUtf8 } from 'node:buffer'
import { createHash } from 'node:crypto'
import { statSync } from 'node:fs'
import { dirname } from 'node:path'
import { KithwiseError } from '../../error.ts'
import { type ConnectionOptions, Database, type SqlValue, sqliteCode } from './database.ts'
import { Lock } from './lock.ts'

/** Stands in the seal from the first write until the next sealing. It has a digest's length, so it takes its place. */
const BROKEN = Buffer.from('kithwise: the seal is broken....')

export const SEAL_TABLE = `CREATE TABLE seal (digest BLOB NOT NULL); INSERT INTO seal VALUES (x'${BROKEN.toString('hex')}');`

/** A log of this size is folded into the database. */
export const LONGEST_LOG = 4 << 20

const RECORDS_PER_CHECK = 4096

/**
 * A workspace's database, with two guarantees that the driver lacks.
 *
 * Damage shows. SQLite has no checksums, and the cipher no authentication, so whoever closes the database stores in it
 * the SHA-256 of all its pages, and whoever opens it checks that first. Without the key nobody can compute the digest
 * of an encrypted one.
 *
 * No commit is lost. Before SQLite 3.51.3, a checkpoint that overlaps another connection's write can skip a commit
 * (the "WAL-reset bug"). So SQLite never checkpoints by itself here, and every write and checkpoint holds one lock.
 */
export class SealedDatabase extends Database {
  readonly #patienceMs: number
  #lock: Lock | undefined
  #isWriting = false

  constructor(path: string, options: ConnectionOptions) {
    super(path, options)
    this.#patienceMs = options.patienceMs
  }

  get isWriting(): boolean {
    return this.#isWriting
  }

  override exec(sql: string): void {
    this.write(() => super.exec(sql))
  }

  override run(sql: string, ...values: SqlValue[]): number {
    return this.write(() => super.run(sql, ...values))
  }

  override write<T>(work: () => T): T {
    if (this.#isWriting) return work()
    return this.setUp(() => {
      super.run('UPDATE seal SET digest = ?', BROKEN)
      return work()
    })
  }

  /** Like `write`, for a database that has no seal yet. */
  setUp<T>(work: () => T): T {
    return this.#alone(this.#patienceMs, () => {
      const result = super.write(work)
      const logSize = statSync(`${this.path}-wal`, { throwIfNoEntry: false })?.size ?? 0
      if (logSize > LONGEST_LOG && !this.inTransaction) this.command('PRAGMA wal_checkpoint(PASSIVE)')
      return result
    })
  }

  /** For statements that rewrite the file and cannot be part of a transaction. */
  rewrite(sql: string): void {
    this.#alone(this.#patienceMs, () => {
      super.run('UPDATE seal SET digest = ?', BROKEN)
      this.command(sql)
    })
  }

  /** Waits for readers. False if one of them outlasted the wait. */
  emptyLog(): boolean {
    return this.#alone(this.#patienceMs, () => this.count('PRAGMA wal_checkpoint(TRUNCATE)') === 0)
  }

  /**
   * Throws if the file is damaged, and says whether it had a seal. Without one, as while a command is at work or after
   * one was killed, only its structure can be checked. Call it before reading any text: the driver aborts the process
   * on text that is not UTF-8.
   */
  checkForDamage(hasSealTable = true): boolean {
    return this.read(() => {
      try {
        const seal = hasSealTable ? this.#seal() : BROKEN
        const isSealed = !seal.equals(BROKEN)
        if (isSealed ? seal.equals(this.#digest(seal)) : this.#isWellFormed()) return isSealed
      } catch (error) {
        if (error instanceof KithwiseError) throw error
        throw this.damaged(error)
      }
      throw this.damaged()
    })
  }

  /** Left to the other writer if there is one, and to the next command if the disk is full. */
  seal(): void {
    try {
      this.#alone(0, () => {
        super.write(() => {
          if (this.#seal().equals(BROKEN)) super.run('UPDATE seal SET digest = ?', this.#digest(BROKEN))
        })
        // The driver shuts the file only once its statements are collected, so the log is folded in here.
        this.command('PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE)')
      })
    } catch (error) {
      if (sqliteCode(error) === '') throw error
    }
  }

  override close(): void {
    // The driver may keep the connection for long, and with it the pages that it has read.
    if (this.isOpen) this.command('PRAGMA shrink_memory')
    super.close()
    this.#lock?.close()
  }

  #alone<T>(patienceMs: number, work: () => T): T {
    this.#lock ??= new Lock(dirname(this.path), 'write')
    this.#lock.take(patienceMs)
    this.#isWriting = true
    try {
      return work()
    } finally {
      this.#isWriting = false
      this.#lock.release()
    }
  }

  #seal(): Buffer {
    return Buffer.from(this.blob('SELECT CAST(digest AS BLOB) FROM seal') ?? [])
  }

  /** Of every page, with `seal` itself blanked. */
  #digest(seal: Buffer): Buffer {
    const sealPage = this.count("SELECT rootpage FROM sqlite_schema WHERE name = 'seal'")
    const hash = createHash('sha256')
    let number = 0
    for (const [page] of this.each<[Buffer]>('SELECT data FROM sqlite_dbpage')) {
      const at = ++number === sealPage ? page.lastIndexOf(seal) : -1
      hash.update(at < 0 ? page : page.fill(0, at, at + seal.length))
    }
    return hash.digest()
  }

  #isWellFormed(): boolean {
    if (!this.#isText('name || sql', 'sqlite_schema')) return false
    if (this.count("SELECT count(*) FROM pragma_integrity_check WHERE integrity_check != 'ok'") > 0) return false
    return this.rows<[string, string]>(
      `SELECT tables.name, columns.name FROM sqlite_schema tables, pragma_table_info(tables.name) columns
       WHERE tables.type = 'table' AND columns.type = 'TEXT'`,
    ).every(([table, column]) =>
      table === 'records' ? this.#isTextInRecords(column) : this.#isText(`"${column}"`, `"${table}"`),
    )
  }

  #isText(expression: string, from: string, ...values: SqlValue[]): boolean {
    return isUtf8(
      this.blob(`SELECT CAST(group_concat(${expression}) AS BLOB) FROM ${from}`, ...values) ?? new Uint8Array(),
    )
  }

  /** A part at a time: all the cells may be more than the gigabyte that SQLite allows one value. */
  #isTextInRecords(column: string): boolean {
    const part = `(SELECT key, "${column}" FROM records WHERE key > ? ORDER BY key LIMIT ${RECORDS_PER_CHECK})`
    for (let after = -1; after !== 0; after = this.count(`SELECT max(key) FROM ${part}`, after))
      if (!this.#isText(`"${column}"`, part, after)) return false
    return true
  }
}
