/** How many misses for each place, before a full cache starts over. */
const PATIENCE = 32

/** V8 copies a shorter part of a text anyway. */
const SHORTEST_SLICE = 13

/** A copy. V8 keeps a whole text alive for the sake of one slice of it, and so a map of slices would hold the file. */
export function detached(slice: string): string {
  return slice.length < SHORTEST_SLICE ? slice : [slice[0], slice.slice(1)].join('')
}

/** The one copy that V8 keeps of each key. It is compared and looked up by its address, and not letter by letter. */
export const interned = (text: string): string => Object.keys({ [text]: 0 })[0]

/**
 * A cache for the values that a large file repeats. Those turn up early, so once it is full it takes no more for a long
 * while. Taking every value would spend time and heap on the many that never come again.
 */
export class FrequentValues<Value> {
  readonly #entries = new Map<string, Value>()
  readonly #capacity: number
  #turnedAway = 0

  constructor(capacity: number) {
    this.#capacity = capacity
  }

  get(text: string): Value | undefined {
    return this.#entries.get(text)
  }

  offer(text: string, value: Value): void {
    if (this.#entries.size < this.#capacity) this.#entries.set(detached(text), value)
    else if (++this.#turnedAway % (PATIENCE * this.#capacity) === 0) this.#entries.clear()
  }
}

/** `compute`, with its answers kept for the texts that come often. */
export function remembering<Value>(capacity: number, compute: (text: string) => Value): (text: string) => Value {
  const answers = new FrequentValues<Value>(capacity)
  return (text) => {
    let answer = answers.get(text)
    if (answer === undefined) {
      answer = compute(text)
      answers.offer(text, answer)
    }
    return answer
  }
}
