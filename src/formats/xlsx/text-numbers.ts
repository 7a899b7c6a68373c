import { hashText } from '../../text/hash.ts'
import { ValueTable } from '../../text/value-table.ts'

/** Numbers texts from 0 in the order that they come. For the texts of a large sheet, a Map takes three times the room. */
export class TextNumbers {
  readonly #texts: string[] = []
  readonly #places = new ValueTable()

  get size(): number {
    return this.#texts.length
  }

  /** -1 for a text that was never added. */
  find(text: string): number {
    return this.#places.get(this.#hashOf(text)) - 1
  }

  /** Gives the text's number, which is the last one if it is new. */
  add(text: string): number {
    const hash = this.#hashOf(text)
    if (this.#places.get(hash) === 0) this.#places.set(hash, this.#texts.push(text))
    return this.#places.get(hash) - 1
  }

  /** The text's own hash, or the next that no other text has taken. */
  #hashOf(text: string): number {
    for (let hash = hashText(text); ; hash++) {
      const place = this.#places.get(hash)
      if (place === 0 || this.#texts[place - 1] === text) return hash
    }
  }
}
