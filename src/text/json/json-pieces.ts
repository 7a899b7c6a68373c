import { applyEdits, type TextContext, type TextEdit } from '../edits.ts'
import { type Notes, type Piece, plainPiece } from '../pieces.ts'
import { describeEscapes, encodeAsDescribed, encodeString, sourceOffsets } from './escapes.ts'
import { type ColumnNames, FieldNames } from './field-names.ts'
import { JSON_NUMBER, type Lexeme, lexJson } from './lexer.ts'

/** Each level of JSON inside a string doubles the backslashes, so real data stops long before this. */
const DEEPEST_EMBEDDING = 4

const MOST_KEYS_CHECKED = 10_000

const WAS_NUMBER = 'number'

type InSource = (edits: readonly TextEdit[], piece: LexemePiece) => TextEdit[]

/** Few pieces are edited, so none gets a function of its own. */
class LexemePiece implements Piece {
  readonly text: string
  readonly context: TextContext
  readonly lexeme: Lexeme
  readonly id: number
  readonly source: string
  readonly offset: number
  readonly #inSource: InSource

  constructor(inSource: InSource, lexeme: Lexeme, context: TextContext, id: number, source: string, offset: number) {
    this.text = lexeme.text
    this.context = context
    this.lexeme = lexeme
    this.id = id
    this.source = source
    this.offset = offset
    this.#inSource = inSource
  }

  toSource(edits: readonly TextEdit[]): TextEdit[] {
    return this.#inSource(edits, this)
  }
}

/** Turns the keys and values of one JSON document, in order, into pieces whose edits leave valid JSON. */
export class JsonPieces {
  readonly #notes: Notes
  readonly #fields = new FieldNames()
  /** Counts lexemes. Protecting does not change the count, so notes can go by it. */
  #count = 0
  #line = 0
  #placeOfLine = ''

  readonly #onKeyClash: ((place: string) => void) | undefined
  /** For each depth, the object whose keys were last replaced there, and what they became. */
  readonly #newKeys: { object: string; keys: Set<string> }[] = []

  /** `onKeyClash` hears of two keys of one object that become the same, as in a mode that does not number. */
  constructor(notes: Notes = {}, onKeyClash?: (place: string) => void) {
    this.#notes = notes
    this.#onKeyClash = onKeyClash
  }

  get count(): number {
    return this.#count
  }

  get names(): ColumnNames {
    return this.#fields.names
  }

  /** Goes on between two documents, where another had this `count` and these `names`. */
  resume(count: number, names: ColumnNames): void {
    this.#count = count
    this.#fields.names = names
  }

  /** The pieces of a whole object or array that starts at `offset`, or undefined if the text is neither. */
  ofText(text: string, offset = 0, firstLine = 1): Piece[] | undefined {
    const lexemes = lexWhole(text, firstLine)
    return lexemes && this.ofLexemes(lexemes, text, offset)
  }

  ofLexemes(lexemes: readonly Lexeme[], source: string, offset = 0): Piece[] {
    const pieces: Piece[] = []
    const keep = (piece: Piece): unknown => pieces.push(piece)
    for (const lexeme of lexemes) this.give(lexeme, source, offset, keep)
    return pieces
  }

  /** Gives `take` the pieces of the next lexeme. */
  give(lexeme: Lexeme, source: string, offset: number, take: (piece: Piece) => void): void {
    this.#expand(this.#piece(lexeme, source, offset), take, 0)
  }

  /** Counts a key that need not be given. */
  passOver(): void {
    this.#count++
  }

  /** Logs and tool calls hold JSON inside strings. Read as plain text, its keys would be lost and its escapes hide values. */
  #expand(outer: Piece, take: (piece: Piece) => void, depth: number): void {
    const lexemes = depth < DEEPEST_EMBEDDING ? lexWhole(outer.text, 1) : undefined
    if (lexemes) this.#giveInner(outer, lexemes, take, depth)
    else if (outer.text !== '') take(outer)
  }

  #giveInner(outer: Piece, lexemes: readonly Lexeme[], take: (piece: Piece) => void, depth: number): void {
    const root = -this.#count
    for (const lexeme of lexemes) {
      const inner = this.#piece({ ...lexeme, root }, outer.text, 0)
      // The path stays the string's: a rule for the document's own structure must not exempt what a string holds.
      const context = {
        ...outer.context,
        field: inner.context.field ?? (lexeme.kind === 'key' ? undefined : outer.context.field),
        isKey: inner.context.isKey,
      }
      this.#expand(
        { text: inner.text, context, toSource: (edits) => outer.toSource(inner.toSource(edits)) },
        take,
        depth + 1,
      )
    }
  }

  #piece(lexeme: Lexeme, source: string, offset: number): Piece {
    const { kind, text, start, path, line, column } = lexeme
    const id = this.#count++
    if (line !== this.#line) [this.#line, this.#placeOfLine] = [line, `line ${line}, column `]
    const place = this.#placeOfLine + column
    if (kind === 'comment') return plainPiece(text, offset + start, { place })
    const context: TextContext =
      kind === 'key' ? { place, path, isKey: true } : { place, path, field: this.#fields.of(lexeme) }
    return new LexemePiece(this.#inSource, lexeme, context, id, source, offset)
  }

  readonly #inSource: InSource = (edits, { lexeme, id, source, offset }) => {
    const { kind, text } = lexeme
    const start = offset + lexeme.start
    const end = offset + lexeme.end
    if (kind === 'number') return [{ start, end, replacement: this.#number(id, applyEdits(text, edits)) }]
    if (kind === 'key') this.#checkKey(applyEdits(text, edits), lexeme)
    if (kind === 'string' && this.#notes.recall?.(`${id}:${text}`) === WAS_NUMBER) {
      const restored = applyEdits(text, edits)
      if (JSON_NUMBER.test(restored)) return [{ start, end, replacement: restored }]
    }
    const offsets =
      end - start - 2 === text.length ? undefined : sourceOffsets(source.slice(lexeme.start + 1, lexeme.end - 1))
    const moved = new Array<TextEdit>(edits.length)
    for (let at = 0; at < edits.length; at++) {
      const edit = edits[at]
      const from = lexeme.start + 1 + (offsets ? offsets[edit.start] : edit.start)
      const to = lexeme.start + 1 + (offsets ? offsets[edit.end] : edit.end)
      const replacement = this.#escaped(id, text.slice(edit.start, edit.end), source.slice(from, to), edit.replacement)
      moved[at] = { start: offset + from, end: offset + to, replacement }
    }
    return moved
  }

  #checkKey(key: string, { root, path, line, column }: Lexeme): void {
    if (!this.#onKeyClash) return
    const objectPath = [root, ...path.slice(0, -1)]
    const [depth, object] = [objectPath.length, objectPath.join('\0')]
    if (this.#newKeys[depth]?.object !== object) this.#newKeys[depth] = { object, keys: new Set() }
    const { keys } = this.#newKeys[depth]
    if (keys.has(key)) this.#onKeyClash(`line ${line}, column ${column}`)
    if (keys.size < MOST_KEYS_CHECKED) keys.add(key)
  }

  /** A token is no number, so it needs quotes. */
  #number(id: number, edited: string): string {
    if (JSON_NUMBER.test(edited)) return edited
    this.#notes.keep?.(`${id}:${edited}`, WAS_NUMBER)
    return JSON.stringify(edited)
  }

  #escaped(id: number, old: string, oldSource: string, replacement: string): string {
    if (this.#notes.keep && oldSource !== encodeString(old)) {
      this.#notes.keep(`${id}\\${replacement}`, describeEscapes(oldSource))
    }
    const description = this.#notes.recall?.(`${id}\\${old}`)
    return description ? encodeAsDescribed(replacement, description) : encodeString(replacement)
  }
}

function lexWhole(text: string, firstLine: number): Lexeme[] | undefined {
  if (text.charCodeAt(0) > 0x20 && text[0] !== '{' && text[0] !== '[' && text.charCodeAt(0) < 0x80) return undefined
  return /^\s*(\{\s*"|\[\s*["{[\d])/.test(text) ? lexJson(text, firstLine) : undefined
}
