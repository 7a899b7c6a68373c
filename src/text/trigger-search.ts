/**
 * A literal, or a shape. In a literal, letter case does not count and a digit stands for any digit.
 *
 * A shape is a row of characters and classes, each perhaps with `?`, `{n}` or `{m,n}`, after an optional lookbehind of
 * the same kind. A line break stands before and after the text.
 *
 * Characters beyond ASCII are all alike, but for Russian letters in a literal. A class takes them all if it takes `é`.
 */
export type Trigger = string | RegExp

/** For each list of triggers, where they start in a text, in order, or undefined if nowhere. */
export type Places = (number[] | undefined)[]

const COLUMNS = 128
const BEYOND_ASCII = COLUMNS - 1
const LINE_FEED = 10
const [CYRILLIC_A, CYRILLIC_YA] = [0x410, 0x44f]

/** A byte for a character. Russian letters follow ASCII, in one case, and the separators of lines are line breaks. */
function byteOf(code: number): number {
  if (code < BEYOND_ASCII) return code
  if (code >= CYRILLIC_A && code <= CYRILLIC_YA) return COLUMNS + (code & 31)
  return (code | 1) === 0x2029 ? LINE_FEED : BEYOND_ASCII
}

/** Literals are found before shapes, and a shape at its end, so a list's places may come in any order. */
class FoundPlaces {
  readonly #places: Places
  #unordered: Set<number> | undefined

  constructor(listCount: number) {
    this.#places = new Array(listCount)
  }

  add(list: number, start: number): void {
    const known = this.#places[list]
    if (known === undefined) {
      this.#places[list] = [start]
      return
    }
    const last = known[known.length - 1]
    if (start !== last) known.push(start)
    if (start < last) this.#unordered = (this.#unordered ?? new Set<number>()).add(list)
  }

  inOrder(): Places {
    for (const list of this.#unordered ?? [])
      this.#places[list] = this.#places[list]
        ?.sort((a, b) => a - b)
        .filter((place, at, all) => at === 0 || place > all[at - 1])
    return this.#places
  }
}

/** Capitals are read as small letters, and every digit as 0. */
const BLURRED = new Uint8Array(256).map((_, byte) =>
  byte >= 48 && byte <= 57 ? 48 : byte >= 65 && byte <= 90 ? byte + 32 : byte,
)

/** A literal is looked up by this many first bytes. */
const HEAD = 3
const SLOT_BITS = 13
const SLOTS_PER_BUCKET = 4
/** Of the last bytes of `recent`. */
const slotOf = (recent: number): number => Math.imul(recent << 8, 0x9e3779b1) >>> (32 - SLOT_BITS)
const bucketOf = (slot: number): number => (slot / SLOTS_PER_BUCKET) | 0
const bitOf = (byte: number): number => 1 << (byte & 15)

interface Literal {
  text: string
  list: number
}

/**
 * One table rules out nearly every place, so the number of literals hardly counts. All is packed tight, since a short
 * text spends more time in waiting for memory than in comparing.
 */
class Literals {
  /** For each head, a bit for each byte that can follow it. */
  readonly #followers = new Uint16Array(1 << SLOT_BITS)
  /** Where each bucket of slots starts in `#packed`. */
  readonly #starts = new Int32Array(bucketOf(1 << SLOT_BITS) + 1)
  /** For each literal its list, its length and its bytes. */
  readonly #packed: Uint16Array

  constructor(literals: readonly Literal[]) {
    const buckets: number[][] = []
    for (const { text, list } of literals) {
      const bytes = text.split('').map((character) => BLURRED[byteOf(character.charCodeAt(0))])
      const slot = slotOf((bytes[0] << 16) | (bytes[1] << 8) | bytes[2])
      this.#followers[slot] |= bytes.length > HEAD ? bitOf(bytes[HEAD]) : -1
      buckets[bucketOf(slot)] ??= []
      buckets[bucketOf(slot)].push(list, bytes.length, ...bytes)
    }
    const packed: number[] = []
    for (let at = 1; at < this.#starts.length; at++) this.#starts[at] = packed.push(...(buckets[at - 1] ?? []))
    this.#packed = new Uint16Array(packed)
  }

  find(bytes: Uint8Array, length: number, places: FoundPlaces): void {
    const followers = this.#followers
    let recent = 0
    for (let at = 0; at <= length; at++) {
      const next = BLURRED[bytes[at]]
      if (followers[slotOf(recent)] & bitOf(next) && at >= HEAD)
        this.#compare(bucketOf(slotOf(recent)), bytes, at - HEAD, length, places)
      recent = (recent << 8) | next
    }
  }

  #compare(bucket: number, bytes: Uint8Array, start: number, end: number, places: FoundPlaces): void {
    const packed = this.#packed
    for (let at = this.#starts[bucket], past = this.#starts[bucket + 1]; at < past; at += 2 + packed[at + 1]) {
      let left = packed[at + 1]
      if (start + left > end) continue
      while (left > 0 && BLURRED[bytes[start + left - 1]] === packed[at + 1 + left]) left--
      if (left === 0) places.add(packed[at], start)
    }
  }
}

const STEP = /(\[(?:\\.|[^\]])+\]|\\.|.)(?:(\?)|\{(\d+)(?:,(\d+))?\})?/g
const LOOKBEHIND = /^\(\?<=((?:\[(?:\\.|[^\]])+\]|\\.|[^)])+)\)/

/** Every way to write a shape as a row of single characters and classes. */
function rowsOf(source: string): string[][] {
  let rows: string[][] = [[]]
  for (const [, step, optional, least = optional ? 0 : 1, most = optional ? 1 : least] of source.matchAll(STEP)) {
    const repeats = Array.from({ length: +most - +least + 1 }, (_, more) => new Array(+least + more).fill(step))
    rows = rows.flatMap((row) => repeats.map((steps) => row.concat(steps)))
  }
  return rows
}

function shapeOf(literal: string): string {
  const steps = literal.split('').map((character) => {
    if (/[a-z]/i.test(character)) return `[${character.toLowerCase()}${character.toUpperCase()}]`
    return /\d/.test(character) ? '\\d' : character > '~' ? 'é' : `\\${character}`
  })
  return steps.join('')
}

/** The length leaves out a lookbehind. */
interface Ending {
  list: number
  length: number
}

interface Step {
  takes: RegExp
  /** If it is its shape's last. */
  ending?: Ending
}

/** Prose meets a few hundred. Text that meets more makes the search forget them and start over. */
const MOST_STATES = 8192

/** An automaton that is made as it runs: each state that turns up is kept, with its successors. */
class Shapes {
  readonly #steps: Step[] = []
  readonly #firstSteps: number[] = []
  readonly #firstStepsOfColumn: number[][] = []
  readonly #classes = new Map<string, RegExp>()
  /** For each, the steps up to which the text so far fits their shapes. */
  readonly #states: number[][] = [[]]
  /** The list and the length of each shape that ends in a state, from that state's start up to the next one's. */
  readonly #endings: number[] = []
  readonly #endingStarts = new Int32Array(MOST_STATES + 1)
  readonly #stateOf = new Map([['', 0]])
  /** The next state plus one, negated if a shape ends there. Filled in as text needs it. */
  readonly #successors = new Int16Array(MOST_STATES * COLUMNS)

  add(source: string, list: number): void {
    const [lookbehind = '', before = ''] = LOOKBEHIND.exec(source) ?? []
    for (const lead of rowsOf(before)) {
      for (const row of rowsOf(source.slice(lookbehind.length))) {
        this.#firstSteps.push(this.#steps.length)
        for (const step of lead.concat(row)) {
          const takes = this.#classes.get(step) ?? new RegExp(step)
          this.#classes.set(step, takes)
          this.#steps.push({ takes, ending: undefined })
        }
        this.#steps[this.#steps.length - 1].ending = { list, length: row.length }
      }
    }
  }

  find(bytes: Uint8Array, length: number, places: FoundPlaces): void {
    const successors = this.#successors
    const endings = this.#endings
    const starts = this.#endingStarts
    let state = 0
    for (let at = -1; at <= length; at++) {
      const column = at < 0 ? LINE_FEED : Math.min(bytes[at], BEYOND_ASCII)
      const successor = successors[state * COLUMNS + column] || this.#learn(state, column)
      if (successor > 0) state = successor - 1
      else {
        state = -successor - 1
        for (let ending = starts[state]; ending < starts[state + 1]; ending += 2)
          places.add(endings[ending], Math.max(0, at + 1 - endings[ending + 1]))
      }
    }
  }

  #learn(from: number, column: number): number {
    const character = column === BEYOND_ASCII ? 'é' : String.fromCharCode(column)
    const fits = (step: number): boolean => this.#steps[step].takes.test(character)
    this.#firstStepsOfColumn[column] ??= this.#firstSteps.filter(fits)
    const steps = this.#firstStepsOfColumn[column].slice()
    for (const step of this.#states[from]) if (!this.#steps[step].ending && fits(step + 1)) steps.push(step + 1)
    const isFull = this.#states.length === MOST_STATES
    if (isFull) this.#forget()
    const state = this.#stateWith(steps)
    const successor = this.#endingStarts[state + 1] > this.#endingStarts[state] ? -state - 1 : state + 1
    if (!isFull) this.#successors[from * COLUMNS + column] = successor
    return successor
  }

  #stateWith(steps: number[]): number {
    const key = String.fromCharCode(...steps)
    let state = this.#stateOf.get(key)
    if (state === undefined) {
      state = this.#states.push(steps) - 1
      for (const step of steps) {
        const { ending } = this.#steps[step]
        if (ending) this.#endings.push(ending.list, ending.length)
      }
      this.#endingStarts[state + 1] = this.#endings.length
      this.#stateOf.set(key, state)
    }
    return state
  }

  #forget(): void {
    this.#states.length = 1
    this.#endings.length = 0
    this.#stateOf.clear()
    this.#stateOf.set('', 0)
    this.#successors.fill(0)
  }
}

/** V8 has many kinds of string, and would look the method up for each character. */
const { charCodeAt } = String.prototype

/** Searches for many lists of triggers at once. It is a sieve: it misses nothing, and lets some look-alikes through. */
export class TriggerSearch {
  readonly #listCount: number
  readonly #literals: Literals
  readonly #shapes = new Shapes()
  #bytes = new Uint8Array(1024)

  constructor(lists: readonly (readonly Trigger[])[]) {
    this.#listCount = lists.length
    const literals: Literal[] = []
    lists.forEach((triggers, list) => {
      for (const trigger of triggers) {
        if (typeof trigger !== 'string') this.#shapes.add(trigger.source, list)
        else if (trigger.length < HEAD) this.#shapes.add(shapeOf(trigger), list)
        else literals.push({ text: trigger, list })
      }
    })
    this.#literals = new Literals(literals)
  }

  find(text: string): Places {
    const places = new FoundPlaces(this.#listCount)
    const { length } = text
    if (length >= this.#bytes.length) this.#bytes = new Uint8Array(2 * length)
    const bytes = this.#bytes
    for (let at = 0; at < length; at++) bytes[at] = byteOf(charCodeAt.call(text, at))
    bytes[length] = LINE_FEED
    this.#literals.find(bytes, length, places)
    this.#shapes.find(bytes, length, places)
    return places.inOrder()
  }
}
