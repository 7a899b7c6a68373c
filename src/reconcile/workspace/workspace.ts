import { hash, randomBytes } from 'node:crypto'
import { existsSync, mkdirSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { KithwiseError } from '../../error.ts'
import { fileError } from '../../platform/disk/file-error.ts'
import { countWrittenEntries } from './audit/chain-file.ts'
import { type Database, sqliteCode } from './database.ts'
import { isPlainDatabase, passphraseOf } from './encryption.ts'
import type { Meta } from './meta.ts'
import { migrate } from './migrate.ts'
import {
  databaseBehindChain,
  foreignDatabase,
  newerFormat,
  notEncrypted,
  noWorkspace,
  workspaceNeedsKey,
  wrongWorkspaceKey,
} from './notices.ts'
import type { HeldReader } from './packed-records.ts'
import { APPLICATION_ID, SCHEMA, SCHEMA_VERSION } from './schema.ts'
import { LONGEST_LOG, SEAL_TABLE, SealedDatabase } from './sealed-database.ts'
import type { QueueEntry } from './views.ts'

export const DATABASE_FILE = 'workspace.db'

/** Long enough for another process to store the largest run. */
const PATIENCE_MS = 300_000

/**
 * A verdict is on the disk before it is acknowledged, and what is deleted is overwritten. Until the file has been
 * checked, SQLite is told to put up with a damaged schema, which it would otherwise quote in an error.
 */
const SETTINGS = `PRAGMA writable_schema = ON; PRAGMA page_size = 16384; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;
  PRAGMA temp_store = MEMORY; PRAGMA cache_size = -32000;
  PRAGMA wal_autocheckpoint = 0; PRAGMA journal_size_limit = ${LONGEST_LOG}`

export interface WorkspaceLocation {
  folder: string
  /** Opens an encrypted workspace, or encrypts a new one. */
  key?: Uint8Array
}

export interface Derived<T> {
  revision: number
  value: T
}

/** What a run has just stored, where that is all that the workspace has. */
export interface Held {
  reader: HeldReader
  queue?: readonly QueueEntry[]
}

/** `inspect` changes nothing, not even an old format. `reader` is a second connection to one that has been checked. */
type Purpose = 'use' | 'inspect' | 'reader'

/** An open workspace. Any number of processes may have the same one open. */
export class Workspace {
  readonly location: WorkspaceLocation
  readonly folder: string
  readonly db: SealedDatabase
  readonly encrypted: boolean
  /** Whether every byte of it could be checked on opening. */
  readonly wasSealed: boolean
  readonly #purpose: Purpose
  #secret: string | undefined
  #reader: Workspace | undefined
  /** Shared with the reader. */
  #derived = new Map<unknown, Derived<unknown>>()
  #held: { current?: Derived<Held> } = {}

  static exists(folder: string): boolean {
    return existsSync(join(folder, DATABASE_FILE))
  }

  static open(location: WorkspaceLocation, purpose: Purpose = 'use'): Workspace {
    if (Workspace.exists(location.folder)) return new Workspace(location, purpose)
    refuseIfBehindChain(location.folder, () => 0)
    throw new KithwiseError('input', noWorkspace({ folder: location.folder }))
  }

  static openOrCreate(location: WorkspaceLocation): Workspace {
    try {
      mkdirSync(location.folder, { recursive: true, mode: 0o700 })
    } catch (error) {
      throw fileError(error, location.folder, 'write')
    }
    refuseIfBehindChain(location.folder, () => (Workspace.exists(location.folder) ? Infinity : 0))
    return new Workspace(location, 'use')
  }

  private constructor({ folder, key }: WorkspaceLocation, purpose: Purpose) {
    this.folder = folder
    this.location = { folder: resolve(folder), key }
    this.encrypted = key !== undefined
    this.#purpose = purpose
    const path = join(folder, DATABASE_FILE)
    if (key && isPlainDatabase(path)) throw new KithwiseError('usage', notEncrypted({ folder }))
    const passphrase = key && passphraseOf(key)
    this.db = new SealedDatabase(path, { passphrase, patienceMs: PATIENCE_MS, readOnly: purpose !== 'use' })
    try {
      this.db.command(SETTINGS)
      this.wasSealed = purpose !== 'reader' && this.#prepare()
    } catch (error) {
      this.db.close()
      if (sqliteCode(error) !== 'SQLITE_NOTADB')
        throw error instanceof KithwiseError || !sqliteCode(error) ? error : this.db.damaged(error)
      throw new KithwiseError('input', key ? wrongWorkspaceKey({ path }) : workspaceNeedsKey({ path }))
    }
  }

  get<Name extends keyof Meta>(name: Name): Meta[Name] | undefined {
    const [text] = this.db.column<string>('SELECT value FROM meta WHERE name = ?', name)
    return text === undefined ? undefined : JSON.parse(text)
  }

  set<Name extends keyof Meta>(name: Name, value: Meta[Name] | undefined): void {
    if (value === undefined) this.db.run('DELETE FROM meta WHERE name = ?', name)
    else this.db.run('INSERT OR REPLACE INTO meta VALUES (?, ?)', name, JSON.stringify(value))
  }

  get revision(): number {
    return this.get('revision') ?? 0
  }

  /** One transaction that changes what the workspace says. */
  change<T>(work: () => T): T {
    try {
      return this.db.write(() => {
        this.set('revision', this.revision + 1)
        return work()
      })
    } catch (error) {
      // Another change will have this one's revision.
      this.hold(undefined)
      throw error
    }
  }

  /** Spares reading it back, until the next revision or `markStale`. */
  hold(value: Held | undefined): void {
    this.#held.current = value && { revision: this.revision, value }
  }

  get held(): Held | undefined {
    const { current } = this.#held
    return current && !this.db.isWriting && current.revision === this.revision ? current.value : undefined
  }

  /**
   * Works something out once for each revision. It must follow from what only `change` alters. `derive` may start from
   * the result for an earlier revision, which it must leave as it is.
   */
  derived<T>(derive: (workspace: Workspace, earlier?: Derived<T>) => T): T {
    const known = this.#derived.get(derive) as Derived<T> | undefined
    // A change has its revision from its start, and may yet be rolled back.
    if (this.db.isWriting) return derive(this, known)
    return this.db.read(() => {
      const { revision } = this
      if (known?.revision === revision) return known.value
      // The reader may be in the middle of a long read of an older revision.
      const value = derive(this, known && known.revision < revision ? known : undefined)
      this.#derived.set(derive, { revision, value })
      return value
    })
  }

  /** Keyed for this workspace: without its database, nobody can test a guess against the result. */
  digest(text: string): string {
    this.#secret ??= this.get('secret') as string
    // Cut short, a digest with a secret prefix cannot be extended, and it costs a third of an HMAC.
    return hash('sha256', this.#secret + text).slice(0, 16)
  }

  /** A second connection, for a long read that must not see, or hold up, what this one writes meanwhile. */
  get reader(): Workspace {
    this.#reader ??= new Workspace(this.location, 'reader')
    this.#reader.#derived = this.#derived
    this.#reader.#held = this.#held
    return this.#reader
  }

  close(): void {
    this.hold(undefined)
    this.#reader?.close()
    try {
      if (this.#purpose === 'use' && this.db.isOpen) this.db.seal()
    } finally {
      this.db.close()
    }
  }

  /** Creates, checks and migrates. Returns whether there was a seal. */
  #prepare(): boolean {
    const { db, folder } = this
    const isEmpty = (): boolean =>
      db.count('PRAGMA application_id') === 0 && db.count('SELECT count(*) FROM sqlite_schema') === 0
    if (isEmpty()) {
      refuseIfBehindChain(folder, () => (isEmpty() ? 0 : Infinity))
      if (this.#purpose === 'inspect') throw new KithwiseError('input', noWorkspace({ folder }))
      useWriteAheadLog(db)
      db.setUp(() => isEmpty() && this.#create())
    }
    if (db.count('PRAGMA application_id') !== APPLICATION_ID) {
      throw new KithwiseError('input', foreignDatabase({ path: db.path }))
    }
    const { format, wasSealed } = db.read(() => {
      const format = db.count('PRAGMA user_version')
      if (format > SCHEMA_VERSION)
        throw new KithwiseError('input', newerFormat({ folder, format, known: SCHEMA_VERSION }))
      const hasSeal = db.count("SELECT count(*) FROM sqlite_schema WHERE name = 'seal'") > 0
      if (format !== (hasSeal ? SCHEMA_VERSION : 1)) throw db.damaged()
      return { format, wasSealed: db.checkForDamage(hasSeal) }
    })
    db.command('PRAGMA writable_schema = RESET')
    refuseIfBehindChain(folder, () => db.count('SELECT max(position) FROM journal'))
    if (this.#purpose === 'inspect') return wasSealed
    useWriteAheadLog(db)
    if (format < SCHEMA_VERSION) migrate(this)
    return wasSealed
  }

  #create(): void {
    this.db.exec(
      `${SEAL_TABLE} ${SCHEMA} PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${SCHEMA_VERSION}`,
    )
    this.set('secret', randomBytes(16).toString('base64'))
    this.set('id', randomBytes(4).toString('hex'))
  }
}

/** An entry reaches the database first and the chain's file after, so the file is read first here. */
function refuseIfBehindChain(folder: string, countStored: () => number): void {
  const written = countWrittenEntries(folder)
  const stored = countStored()
  if (stored >= written) return
  throw new KithwiseError('storage', databaseBehindChain({ path: join(folder, DATABASE_FILE), stored, written }))
}

/** Readers then never wait for a writer. SQLite does not wait its turn for this one step, so it is tried again. */
function useWriteAheadLog(db: Database): void {
  for (let triesLeft = 200; ; triesLeft--) {
    try {
      db.command('PRAGMA journal_mode = WAL')
      return
    } catch (error) {
      if (triesLeft === 0 || sqliteCode(error) !== 'SQLITE_BUSY') throw error
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10)
    }
  }
}
