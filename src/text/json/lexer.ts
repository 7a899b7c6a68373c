import { interned } from '../frequent-values.ts'
import { decodeString } from './escapes.ts'

export const DEEPEST_NESTING = 256

/** A key, a value with text in it, or a comment. Offsets take in the quotes. */
export interface Lexeme {
  kind: 'key' | 'string' | 'number' | 'comment'
  text: string
  start: number
  end: number
  path: readonly (string | number)[]
  /** Which document it is in, where there are several. */
  root: number
  line: number
  column: number
}

/** Says of a key that it needs no lexeme. */
export type KeySieve = (key: string, path: Lexeme['path']) => boolean

export interface JsonFault {
  line: number
  column: number
  /** Holds nothing from the text. */
  cause: string
}

type Expected = 'a value' | 'a key' | 'a colon' | 'a comma'

const BARE_WORD = /[\w.+-]*/y
const CONSTANT = /^(true|false|null|NaN|-?Infinity)$/
export const JSON_NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?$/

/** A key, and the one that came after it last time. */
interface UsualKey {
  text: string
  next: UsualKey | undefined
  /** Where it stood last time. */
  path: Lexeme['path']
}

export function isSamePath(one: Lexeme['path'], other: Lexeme['path']): boolean {
  if (one.length !== other.length) return false
  for (let at = 0; at < one.length; at++) if (one[at] !== other[at]) return false
  return true
}

/** The rest of a string without escapes. */
const PLAIN_STRING = /[^"\\\n]*"/y

const INCOMPLETE = -1
const KEYS_KEPT = 256

/**
 * Finds the text in JSON that arrives in chunks, without building values, so numbers keep every digit and memory stays
 * flat. It also takes several documents in a row, and what editors and Python write: comments, last commas and NaN.
 */
export class JsonLexer {
  fault: JsonFault | undefined
  /** A string is the key of an open object, and a number the index in an open array. */
  readonly #path: (string | number)[] = []
  #expected: Expected = 'a value'
  #root = 0
  #line: number
  /** Where the line starts, from the start of the current text. */
  #lineStart = 0
  #text = ''
  #isLast = false
  #take: (lexeme: Lexeme) => void = () => {}
  #passesOver: KeySieve | undefined
  /** A copy of the path, which a key shares with its value. */
  #keyPath: Lexeme['path'] | undefined
  /** Documents in a row repeat their keys. One string for each is quicker to look up than a new one each time. */
  #usualKeys: Map<string, UsualKey> | undefined
  #lastKey: UsualKey | undefined

  constructor(firstLine = 1) {
    this.#line = firstLine
  }

  get line(): number {
    return this.#line
  }

  get isBetweenDocuments(): boolean {
    return this.#path.length === 0
  }

  /** Reads as far as it can. The next call's text must begin with what this one did not consume. */
  read(text: string, isLast: boolean): { lexemes: Lexeme[]; consumed: number } {
    const lexemes: Lexeme[] = []
    return { lexemes, consumed: this.give(text, isLast, (lexeme) => lexemes.push(lexeme)) }
  }

  /** As `read`, one lexeme at a time. Returns how much it consumed. */
  give(text: string, isLast: boolean, take: (lexeme: Lexeme) => void, passesOver?: KeySieve): number {
    this.#text = text
    this.#isLast = isLast
    this.#take = take
    this.#passesOver = passesOver
    let at = 0
    while (at < text.length && !this.fault) {
      const next = this.#step(at)
      if (next === INCOMPLETE) break
      at = next
    }
    if (isLast && (at < text.length || this.#path.length > 0)) this.#fail(at, 'it ends too early')
    this.#lineStart -= at
    return at
  }

  #step(at: number): number {
    const character = this.#text[at]
    switch (character) {
      case '\n':
        this.#line++
        this.#lineStart = at + 1
        return at + 1
      case ' ':
      case '\t':
      case '\r':
      case '\ufeff':
        return at + 1
      case '"':
        return this.#string(at)
      case '{':
      case '[':
        return this.#open(at, character === '{')
      case '}':
      case ']':
        return this.#close(at, character === '}')
      case ':':
        return this.#expected === 'a colon' ? this.#expect('a value', at + 1) : this.#unexpected(at)
      case ',':
        return this.#comma(at)
      case '/':
        return this.#comment(at)
      default:
        return this.#bareWord(at)
    }
  }

  #open(at: number, isObject: boolean): number {
    if (this.#expected !== 'a value') return this.#unexpected(at)
    if (this.#path.length >= DEEPEST_NESTING) return this.#fail(at, `it nests deeper than ${DEEPEST_NESTING} levels`)
    if (this.#path.length === 0) this.#root++
    this.#keyPath = undefined
    this.#path.push(isObject ? '' : 0)
    return this.#expect(isObject ? 'a key' : 'a value', at + 1)
  }

  #close(at: number, isObject: boolean): number {
    const matches = typeof this.#path.at(-1) === (isObject ? 'string' : 'number')
    const mayClose = this.#expected === 'a comma' || this.#expected === (isObject ? 'a key' : 'a value')
    if (!matches || !mayClose) return this.#unexpected(at)
    this.#keyPath = undefined
    this.#path.pop()
    return this.#afterValue(at + 1)
  }

  #comma(at: number): number {
    if (this.#expected !== 'a comma') return this.#unexpected(at)
    const step = this.#path[this.#path.length - 1]
    if (typeof step === 'string') return this.#expect('a key', at + 1)
    this.#path[this.#path.length - 1] = step + 1
    return this.#expect('a value', at + 1)
  }

  #string(start: number): number {
    if (this.#expected !== 'a key' && this.#expected !== 'a value') return this.#unexpected(start)
    const usual = this.#expected === 'a key' ? this.#lastKey?.next : undefined
    if (usual && this.#text[start + 1 + usual.text.length] === '"' && this.#text.startsWith(usual.text, start + 1)) {
      this.#lastKey = usual
      return this.#key(usual.text, start, start + usual.text.length + 2, usual)
    }
    PLAIN_STRING.lastIndex = start + 1
    const isPlain = PLAIN_STRING.test(this.#text)
    const close = isPlain ? PLAIN_STRING.lastIndex - 1 : closingQuote(this.#text, start)
    if (close < 0) return INCOMPLETE
    const source = this.#text.slice(start + 1, close)
    if (!isPlain && source.includes('\n')) return this.#fail(start, 'a string is not closed on its line')
    const text = isPlain ? source : decodeString(source)
    if (text === undefined) return this.#fail(start, 'a string holds a bad escape or a control character')

    if (this.#expected === 'a key') {
      if (this.#root > 1 && text === source) this.#noteKey(text)
      return this.#key(text, start, close + 1)
    }
    this.#emit('string', text, start, close + 1)
    return this.#afterValue(close + 1)
  }

  #noteKey(text: string): void {
    this.#usualKeys ??= new Map()
    if (this.#usualKeys.size < KEYS_KEPT && !this.#usualKeys.has(text))
      this.#usualKeys.set(text, { text: interned(text), next: undefined, path: [] })
    const key = this.#usualKeys.get(text)
    if (this.#lastKey) this.#lastKey.next = key
    this.#lastKey = key
  }

  #key(text: string, start: number, end: number, usual?: UsualKey): number {
    this.#path[this.#path.length - 1] = text
    this.#keyPath = usual && isSamePath(usual.path, this.#path) ? usual.path : this.#path.slice()
    if (usual) usual.path = this.#keyPath
    if (!this.#passesOver?.(text, this.#keyPath)) this.#emit('key', text, start, end)
    return this.#text[end] === ':' ? this.#expect('a value', end + 1) : this.#expect('a colon', end)
  }

  #bareWord(start: number): number {
    if (this.#expected !== 'a value') return this.#unexpected(start)
    BARE_WORD.lastIndex = start
    BARE_WORD.test(this.#text)
    const end = BARE_WORD.lastIndex
    if (end === this.#text.length && !this.#isLast) return INCOMPLETE
    const word = this.#text.slice(start, end)
    if (JSON_NUMBER.test(word)) this.#emit('number', word, start, end)
    else if (!CONSTANT.test(word)) return this.#unexpected(start)
    return this.#afterValue(end)
  }

  #comment(start: number): number {
    const opener = this.#text[start + 1]
    if (opener === undefined) return INCOMPLETE
    if (opener !== '/' && opener !== '*') return this.#unexpected(start)
    const found = this.#text.indexOf(opener === '/' ? '\n' : '*/', start + 2)
    if (found < 0 && !(this.#isLast && opener === '/')) return INCOMPLETE
    const end = found < 0 ? this.#text.length : found
    const text = this.#text.slice(start + 2, end)
    this.#emit('comment', text, start + 2, end)
    this.#line += text.split('\n').length - 1
    return opener === '/' ? end : end + 2
  }

  #emit(kind: Lexeme['kind'], text: string, start: number, end: number): void {
    const column = start - this.#lineStart + 1
    const path = this.#keyPath ?? this.#path.slice()
    this.#keyPath = kind === 'key' ? path : undefined
    this.#take({ kind, text, start, end, path, root: this.#root, line: this.#line, column })
  }

  #afterValue(next: number): number {
    return this.#expect(this.#path.length > 0 ? 'a comma' : 'a value', next)
  }

  #expect(expected: Expected, next: number): number {
    this.#expected = expected
    return next
  }

  #unexpected(at: number): number {
    return this.#fail(at, `${this.#expected} is expected here`)
  }

  #fail(at: number, cause: string): number {
    this.fault ??= { line: this.#line, column: at - this.#lineStart + 1, cause }
    return INCOMPLETE
  }
}

/** All of a text at once. Undefined if it is not JSON. */
export function lexJson(text: string, firstLine = 1): Lexeme[] | undefined {
  const lexer = new JsonLexer(firstLine)
  const { lexemes } = lexer.read(text, true)
  return lexer.fault ? undefined : lexemes
}

function closingQuote(text: string, open: number): number {
  for (let at = text.indexOf('"', open + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let backslashes = 0
    while (text[at - 1 - backslashes] === '\\') backslashes++
    if (backslashes % 2 === 0) return at
  }
  return -1
}
