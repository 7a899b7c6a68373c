import { countUpTo } from './integers.ts'

/** Union-find over records, with a value for each set that is made on first use and joined when sets are. */
export class DisjointSets<Value> {
  readonly #parent: Int32Array
  readonly #sizes: Int32Array
  readonly #values: (Value | undefined)[]
  readonly #valueOf: (record: number) => Value
  readonly #join: ((left: Value, right: Value) => Value) | undefined

  /** Sets without values. */
  static bare(count: number): DisjointSets<undefined> {
    return new DisjointSets(count, () => undefined)
  }

  constructor(count: number, valueFor: (record: number) => Value, join?: (left: Value, right: Value) => Value) {
    this.#parent = countUpTo(count)
    this.#sizes = new Int32Array(count).fill(1)
    this.#values = new Array(join ? count : 0)
    this.#valueOf = valueFor
    this.#join = join
  }

  /** The first record of the set. */
  find(record: number): number {
    const parent = this.#parent
    let at = record
    while (parent[at] !== at) {
      parent[at] = parent[parent[at]]
      at = parent[at]
    }
    return at
  }

  size(record: number): number {
    return this.#sizes[this.find(record)]
  }

  value(record: number): Value {
    const root = this.find(record)
    this.#values[root] ??= this.#valueOf(root)
    return this.#values[root]
  }

  unite(left: number, right: number): void {
    const one = this.find(left)
    const two = this.find(right)
    if (one === two) return
    const root = Math.min(one, two)
    const other = Math.max(one, two)
    if (this.#join) {
      this.#values[root] = this.#join(this.value(one), this.value(two))
      this.#values[other] = undefined
    }
    this.#sizes[root] += this.#sizes[other]
    this.#parent[other] = root
  }
}
