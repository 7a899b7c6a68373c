import type { Span, TextEdit } from '../../text/edits.ts'
import { hashText, mixText, scramble } from '../../text/hash.ts'
import { ValueTable } from '../../text/value-table.ts'

/** Scripts without spaces go a character at a time. Joiners are skipped, so that "ana_ruiz" is "Ana Ruiz". */
const TOKEN =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{N}\p{M}])+|[^\s_.+-]/gu

/** File names and pictures lose a token's brackets, so it is known without them. */
const NUMBERED = /[A-Z]{2,30}(?:_[A-Z]{1,30}){0,3}[_ ]\d+(?:_[A-Z\d]{1,30}){0,3}/g
const WHOLE_NUMBERED = new RegExp(`^<${NUMBERED.source}>$`)

export const isWholeToken = (text: string): boolean => WHOLE_NUMBERED.test(text)

const SHORTEST_WORD = 3
const SHORTEST_NUMBER = 5
const LONGEST_TRACE = 24

/**
 * The values that a document has lost, whoever replaced them: to clean its settings, and to check that none is left.
 * It goes by whole tokens and spares only the user's choices, so that the check shares no blind spot with the search for mentions.
 */
export class ReplacedValues {
  readonly #values = new Phrases()
  readonly #standIns = new Phrases()
  readonly #leftVisible = new Phrases()
  readonly #words = new Set<string>()

  constructor(leftVisible: readonly string[] = []) {
    for (const value of leftVisible) this.#leftVisible.add(value.match(TOKEN) ?? [], value)
  }

  get isEmpty(): boolean {
    return this.#values.isEmpty
  }

  record(text: string, edits: readonly TextEdit[]): void {
    for (const { start, end, replacement } of edits) {
      const value = text.slice(start, end)
      const tokens = value.match(TOKEN) ?? []
      if (value === replacement || !isDistinctive(tokens)) continue
      this.#values.add(tokens, replacement)
      for (const token of tokens) if (/^\p{L}{4,}$/u.test(token)) this.#words.add(token.toLowerCase())
      if (!isWholeToken(replacement))
        this.#standIns.add(replacement.replace(/[<>[\]]/g, '').match(TOKEN) ?? [], replacement)
    }
  }

  /** Adds to a text's edits every other mention of a recorded value. */
  complete(text: string, edits: readonly TextEdit[], loneWords = true): TextEdit[] {
    const isCovered = edits.length === 1 && edits[0].end - edits[0].start === text.length
    if (this.isEmpty || isCovered) return [...edits]
    return [...edits, ...this.#mentions(text, edits, loneWords)].sort((a, b) => a.start - b.start)
  }

  /** A stand-in may happen to spell another value, so a mention that lies inside a replacement does not count. */
  remainIn(text: string, loneWords = true): boolean {
    const found = isWholeToken(text) ? [] : this.#mentions(text, [], loneWords)
    if (found.length === 0) return false
    const written = [
      ...this.#standIns.find(text, [], true),
      ...Array.from(text.matchAll(NUMBERED), ({ 0: token, index }) => ({
        start: index,
        end: index + token.length,
      })).filter(({ start, end }) => text.slice(start, end).includes('_') || end - start === text.length),
    ]
    return found.some((value) => !written.some(({ start, end }) => start <= value.start && value.end <= end))
  }

  /** Whether a word of any value shows, even inside another word. */
  leaveTraceIn(text: string): boolean {
    const lower = text.toLowerCase()
    for (let start = 0; start < lower.length; start++) {
      for (let end = start + 4; end <= Math.min(lower.length, start + LONGEST_TRACE); end++) {
        if (this.#words.has(lower.slice(start, end))) return true
      }
    }
    return false
  }

  #mentions(text: string, taken: readonly Span[], loneWords: boolean): TextEdit[] {
    const found = this.#values.find(text, taken, loneWords)
    if (found.length === 0 || this.#leftVisible.isEmpty) return found
    const left = this.#leftVisible.find(text, taken, false)
    return found.filter((value) => !left.some(({ start, end }) => start <= value.start && value.end <= end))
  }
}

/** An initial or a house number alone says nothing, and stands in many innocent places. */
function isDistinctive(tokens: string[]): boolean {
  const joined = tokens.join('')
  if (!/\p{L}/u.test(joined)) return joined.length >= SHORTEST_NUMBER
  return joined.length >= SHORTEST_WORD || (tokens.length > 1 && /^\p{Lo}+$/u.test(joined))
}

/** Runs of tokens, each kept as two hashes, since their text outgrows the memory in a large workbook. */
class Phrases {
  /** For each hash, the place of its second hash and its replacement in the lists, counted from 1. */
  readonly #places = new ValueTable()
  readonly #checks: number[] = []
  readonly #replacements: string[] = []
  /** By the hash of a first token: one bit for each length of the phrases that start with it. */
  readonly #lengths = new ValueTable()
  #longest = 0

  get isEmpty(): boolean {
    return this.#replacements.length === 0
  }

  add(tokens: readonly string[], replacement: string): void {
    if (tokens.length === 0) return
    // A lone word counts only as it was spelled, or in capitals: "Will" is a name and "will" is not.
    const keys =
      tokens.length === 1
        ? [tokens[0], tokens[0].toUpperCase()]
        : [tokens.map((token) => token.toLowerCase()).join(' ')]
    for (const key of keys) {
      const hash = this.#hashOf(key)
      if (this.#places.get(hash) !== 0) continue
      this.#checks.push(checkOf(key))
      this.#places.set(hash, this.#replacements.push(replacement))
    }
    const first = hashText(tokens[0].toLowerCase())
    this.#lengths.set(first, this.#lengths.get(first) | bitOf(tokens.length))
    this.#longest = Math.max(this.#longest, tokens.length)
  }

  /** The key's own hash, or the next that no other key has taken. */
  #hashOf(key: string): number {
    const check = checkOf(key)
    for (let hash = hashText(key); ; hash++) {
      const place = this.#places.get(hash)
      if (place === 0 || this.#checks[place - 1] === check) return hash
    }
  }

  /** The longest mention at each place, outside the spans that are taken. */
  find(text: string, taken: readonly Span[], loneWords: boolean): TextEdit[] {
    const tokens = [...text.matchAll(TOKEN)]
    const found: TextEdit[] = []
    let nextTaken = 0
    for (let first = 0; first < tokens.length; first++) {
      const start = tokens[first].index
      while (nextTaken < taken.length && taken[nextTaken].end <= start) nextTaken++
      const limit = taken[nextTaken]?.start ?? text.length
      const lengths = this.#lengths.get(hashText(tokens[first][0].toLowerCase()))
      const most = Math.min(tokens.length - first, lengths >>> 31 ? this.#longest : 32 - Math.clz32(lengths))
      let longest: { length: number; edit: TextEdit } | undefined
      let phrase = ''
      for (let length = 1; length <= most; length++) {
        const { 0: token, index } = tokens[first + length - 1]
        if (index + token.length > limit) break
        phrase += (length > 1 ? ' ' : '') + token.toLowerCase()
        if (!(lengths & bitOf(length)) || (length === 1 && !loneWords)) continue
        const place = this.#places.get(this.#hashOf(length === 1 ? token : phrase))
        if (place === 0) continue
        longest = { length, edit: { start, end: index + token.length, replacement: this.#replacements[place - 1] } }
      }
      if (!longest) continue
      found.push(longest.edit)
      first += longest.length - 1
    }
    return found
  }
}

const checkOf = (key: string): number => scramble(mixText(key.length, key)) >> 1
const bitOf = (length: number): number => 1 << Math.min(31, length - 1)
