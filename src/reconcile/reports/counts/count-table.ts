import { KithwiseError } from '../../../error.ts'
import { foldText } from '../../../text/fold.ts'
import { memoize } from '../../../text/memoize.ts'
import { tooManyCategories } from './notices.ts'
import type { PublishedCells } from './published.ts'
import { cellsToHide, LARGEST_SMALL_COUNT } from './suppress.ts'

const MAX_CATEGORIES = 200

export interface CountRow {
  /** One for each column counted by. Null stands for the total over that column. */
  values: (string | null)[]
  /** Null where the count is hidden. */
  people: number | null
}

/** A person or a household. */
export interface Counted {
  id: number
  /** The values of each of their records. */
  records: string[][]
}

/** The values of one column. Spellings that differ only in case, accents or spaces are one value. */
class Categories {
  readonly labels: string[] = []
  readonly #positions = new Map<string, number>()
  readonly #uses = new Map<string, number>()
  readonly positionOf: (text: string) => number

  constructor(column: string) {
    this.positionOf = memoize((text) => {
      const key = foldText(text)
      const position = this.#positions.get(key) ?? this.labels.push(text) - 1
      this.#positions.set(key, position)
      if (position < MAX_CATEGORIES) return position
      throw new KithwiseError('limit', tooManyCategories({ column, most: MAX_CATEGORIES }))
    })
  }

  /** The position of one more use of a spelling. The commonest becomes the label. */
  use(text: string): number {
    const position = this.positionOf(text)
    const uses = (this.#uses.get(text) ?? 0) + 1
    this.#uses.set(text, uses)
    if (uses > (this.#uses.get(this.labels[position]) ?? 0)) this.labels[position] = text
    return position
  }

  /** By label, since an order by size or by first appearance would hint at hidden counts. */
  order(): number[] {
    const { compare } = new Intl.Collator('en', { numeric: true })
    return [...this.labels.keys()].sort((a, b) => compare(this.labels[a], this.labels[b]))
  }
}

const TOTAL = MAX_CATEGORIES
const cellAt = (row: number, column: number): number => row * (MAX_CATEGORIES + 1) + column

/** Counts people by one or two columns. A person counts once in each cell and once in each total, however many records they have. */
export class CountTable {
  readonly #dimensions: number
  readonly #rows: Categories
  readonly #columns: Categories
  /** Who is in each cell that has anyone. */
  readonly #ids = new Map<number, number[]>()

  private constructor(by: readonly string[]) {
    this.#dimensions = by.length
    this.#rows = new Categories(by[0])
    this.#columns = new Categories(by[1])
  }

  static of(by: readonly string[], everyone: readonly Counted[]): CountTable {
    const table = new CountTable(by)
    for (const { id, records } of everyone) {
      for (const [first = '', second = ''] of records) {
        const [row, column] = [table.#rows.use(first), table.#columns.use(second)]
        for (const cell of [cellAt(row, column), cellAt(row, TOTAL), cellAt(TOTAL, column), cellAt(TOTAL, TOTAL)]) {
          const ids = table.#ids.get(cell)
          if (!ids) table.#ids.set(cell, [id])
          else if (ids[ids.length - 1] !== id) ids.push(id)
        }
      }
    }
    return table
  }

  /** How many people have this value in the first or the second column. */
  sizeOf(dimension: number, value: string): number {
    const cell =
      dimension === 0 ? cellAt(this.#rows.positionOf(value), TOTAL) : cellAt(TOTAL, this.#columns.positionOf(value))
    return this.#ids.get(cell)?.length ?? 0
  }

  /** The values of each column. */
  labels(): string[][] {
    return [this.#rows.labels, this.#columns.labels].slice(0, this.#dimensions)
  }

  /** The table, and who is behind its counts. */
  publish(suppress: boolean): { rows: CountRow[] } & Pick<PublishedCells, 'shown' | 'small'> {
    const [rows, columns] = [this.#rows, this.#columns].map((categories) => [...categories.order(), TOTAL])
    const ids = rows.map((row) => columns.map((column) => this.#ids.get(cellAt(row, column)) ?? []))
    const hidden = suppress ? cellsToHide(ids.map((cells) => cells.map(({ length }) => length))) : undefined
    const cells = rows
      .flatMap((row, down) =>
        columns.map((column, across) => ({
          values: [this.#rows.labels[row] ?? null, this.#columns.labels[column] ?? null],
          ids: ids[down][across],
          isHidden: hidden?.[down][across] === true,
        })),
      )
      // A column that is not counted by has one value, equal to its total.
      .filter(({ values }) => values.slice(this.#dimensions).every((value) => value === null))
    return {
      rows: cells.map(({ values, ids, isHidden }) => ({
        values: values.slice(0, this.#dimensions),
        people: isHidden ? null : ids.length,
      })),
      shown: cells.filter(({ ids, isHidden }) => !isHidden && ids.length > 0).map(({ ids }) => ids),
      small: cells.filter(({ ids, isHidden }) => isHidden && ids.length <= LARGEST_SMALL_COUNT).map(({ ids }) => ids),
    }
  }
}
