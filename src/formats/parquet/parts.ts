// The parts of a table are read as one only if their columns agree. So what one part must do to a column, all do.
import { dirname, resolve } from 'node:path'
import { foldersOfPart } from './format.ts'

type Fate = 'text' | 'left out' | 'nanoseconds'

/** What becomes of the columns of one table, each known by its path in the schema. */
export interface ColumnFates {
  has(column: string, fate: Fate): boolean
  add(column: string, fate: Fate): void
}

export interface FatesOfPart {
  fatesOf(columnNames: readonly string[]): ColumnFates
}

/** One writing of a file. `decided` is shared by its batch. */
export class TablePart implements FatesOfPart {
  readonly #path: string
  readonly #decided: Set<string>
  readonly #assumedNot: Set<string>[] = []

  constructor(path: string, decided: Set<string>) {
    this.#path = resolve(path)
    this.#decided = decided
  }

  /** Files that are not named as parts are one table if they have the same folder and columns. */
  fatesOf(columnNames: readonly string[]): ColumnFates {
    const table = foldersOfPart(this.#path)[0] ?? [dirname(this.#path), columnNames]
    const keyOf = (column: string, fate: Fate): string => JSON.stringify([table, column, fate])
    const assumedNot = new Set<string>()
    this.#assumedNot.push(assumedNot)
    return {
      has: (column, fate) => {
        const key = keyOf(column, fate)
        if (!this.#decided.has(key)) assumedNot.add(key)
        return this.#decided.has(key)
      },
      add: (column, fate) => {
        this.#decided.add(keyOf(column, fate))
        assumedNot.delete(keyOf(column, fate))
      },
    }
  }

  get isParquet(): boolean {
    return this.#assumedNot.length > 0
  }

  /** A later part has changed a column that this one kept. */
  get isOutdated(): boolean {
    return this.#assumedNot.some((keys) => [...keys].some((key) => this.#decided.has(key)))
  }
}
