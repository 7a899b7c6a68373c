const PAGE_BITS = 8
export const PAGE_TEXTS = 1 << PAGE_BITS

/** V8 copies a shorter slice of a text. A longer one points into it, and keeps all of it alive. */
const SHORTEST_SLICE = 13

/** The compiler would drop a read whose result goes nowhere. */
const SEEN = new Int32Array(1)

/** `Texts` as plain data, which reaches another thread by a few large copies. */
export interface PagedTexts {
  pages: string[]
  /** Where each text of the pages ends in its own. */
  ends: Int32Array
  /** The texts that fill no page yet. */
  last: string[]
}

/** A list of texts, held joined in pages. Millions take little more than their characters, and cost the collector nothing. */
export class Texts implements Iterable<string> {
  length: number
  readonly #pages: string[]
  #ends: Int32Array
  #last: string[]

  static of(texts: Iterable<string>): Texts {
    const list = new Texts()
    for (const text of texts) list.push(text)
    return list
  }

  constructor({ pages, ends, last }: PagedTexts = { pages: [], ends: new Int32Array(0), last: [] }) {
    this.#pages = pages
    this.#ends = ends
    this.#last = last
    this.length = pages.length * PAGE_TEXTS + last.length
  }

  get paged(): PagedTexts {
    return { pages: this.#pages, ends: this.#ends, last: this.#last }
  }

  at(position: number): string {
    const page = position >> PAGE_BITS
    if (page === this.#pages.length) return this.#last[position % PAGE_TEXTS]
    return this.#pages[page].slice(this.#startOf(position), this.#ends[position])
  }

  /** Like `at(position) === text`, and makes no string. */
  is(position: number, text: string): boolean {
    const page = position >> PAGE_BITS
    if (page === this.#pages.length) return this.#last[position % PAGE_TEXTS] === text
    const start = this.#startOf(position)
    return this.#ends[position] - start === text.length && this.#pages[page].startsWith(text, start)
  }

  /** Brings the texts at the first `count` positions into the processor's cache. */
  prefetch(positions: Int32Array, count: number): void {
    const paged = this.#pages.length * PAGE_TEXTS
    let seen = 0
    for (let at = 0; at < count; at++) if (positions[at] < paged) seen |= this.#ends[positions[at]]
    for (let at = 0; at < count; at++) {
      const end = positions[at] < paged ? this.#ends[positions[at]] : 0
      if (end > 0) seen |= this.#pages[positions[at] >> PAGE_BITS].charCodeAt(end - 1)
    }
    SEEN[0] = seen
  }

  /** Returns its position. */
  push(text: string): number {
    if (this.#last.push(text) === PAGE_TEXTS) this.#turnPage()
    return this.length++
  }

  /** Lets go of the longer texts from which those that fill no page yet were cut. */
  detach(): this {
    this.#last = this.#last.map((text) => (text.length < SHORTEST_SLICE ? text : [text[0], text.slice(1)].join('')))
    return this
  }

  slice(from: number): string[] {
    return Array.from({ length: this.length - from }, (_, at) => this.at(from + at))
  }

  *[Symbol.iterator](): Iterator<string> {
    for (let position = 0; position < this.length; position++) yield this.at(position)
  }

  #startOf(position: number): number {
    return position % PAGE_TEXTS === 0 ? 0 : this.#ends[position - 1]
  }

  #turnPage(): void {
    const first = this.#pages.length * PAGE_TEXTS
    if (first === this.#ends.length) {
      const longer = new Int32Array(2 * first || PAGE_TEXTS)
      longer.set(this.#ends)
      this.#ends = longer
    }
    let end = 0
    for (let at = 0; at < PAGE_TEXTS; at++) {
      end += this.#last[at].length
      this.#ends[first + at] = end
    }
    this.#pages.push(this.#last.join(''))
    this.#last = []
  }
}
