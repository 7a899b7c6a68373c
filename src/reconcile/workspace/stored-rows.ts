// A source's rows as they are stored. There may be millions, so their texts stay bytes until one is asked for.
import type { PersonRecord } from '../../person/record.ts'
import { unpackCells } from './cells.ts'
import type { Columns } from './database.ts'
import { unpackFacts } from './facts.ts'
import { batchesOfRecords, idOf } from './records.ts'
import type { Source } from './sources.ts'
import type { RecordKey } from './views.ts'
import type { Workspace } from './workspace.ts'

const STORED = {
  key: 'number',
  person: 'number',
  home: 'number',
  copy: 'number',
  row: 'number',
  source_id: 'bytes',
  cells: 'bytes',
  facts: 'bytes',
} as const

type Batch = Columns<typeof STORED> & { source: Source }

export class StoredRow {
  readonly #batch: Batch
  readonly #at: number

  constructor(batch: Batch, at: number) {
    this.#batch = batch
    this.#at = at
  }

  get key(): RecordKey {
    return this.#batch.key[this.#at]
  }

  /** False for one that had left the file, and was kept for a reviewer's work on it. */
  get present(): boolean {
    return this.person !== 0
  }

  get person(): number {
    return this.#batch.person[this.#at] ?? 0
  }

  get home(): number {
    return this.#batch.home[this.#at]
  }

  get sourceId(): string {
    return this.#batch.source_id.at(this.#at)
  }

  get copy(): number {
    return this.#batch.copy[this.#at]
  }

  get row(): number {
    return this.#batch.row[this.#at]
  }

  /** Packed, as is `facts`. */
  get cells(): string {
    return this.#batch.cells.at(this.#at)
  }

  get facts(): string {
    return this.#batch.facts.at(this.#at)
  }

  /** The value of its id column, or empty. */
  get id(): string {
    return idOf(unpackCells(this.cells), this.#batch.source.mapping.idColumn)
  }

  get record(): PersonRecord {
    return unpackFacts(this.facts, this.#batch.source.id)
  }
}

/** In key order. */
export function storedRowsOf(workspace: Workspace, source: Source, which: 'all' | 'departed' = 'all'): StoredRow[] {
  const condition = `source = ${source.id}${which === 'departed' ? ' AND person IS NULL' : ''}`
  const rows: StoredRow[] = []
  for (const columns of batchesOfRecords(workspace, STORED, condition)) {
    const batch = { ...columns, source }
    for (let at = 0; at < batch.key.length; at++) rows.push(new StoredRow(batch, at))
  }
  return rows
}

export function isFilledIn(rows: readonly StoredRow[], column: number): boolean {
  return rows.some(({ cells }) => unpackCells(cells)[column] !== '')
}
