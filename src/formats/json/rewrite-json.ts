import { KithwiseError } from '../../error.ts'
import type { ColumnNames } from '../../text/json/field-names.ts'
import { JsonPieces } from '../../text/json/json-pieces.ts'
import { isSamePath, JsonLexer, type KeySieve, type Lexeme } from '../../text/json/lexer.ts'
import { type Piece, plainPiece } from '../../text/pieces.ts'
import type { FileFormat } from '../text/format.ts'
import type { Handover, Repeats, Splitter } from '../text/sections.ts'
import { headText, splitFormat } from '../text/text-format.ts'
import { invalidJson, keysBecameSame } from './notices.ts'
import { labelOwnIds, type RowLabels, rowLabels, withRowLabels } from './row-fields.ts'

const JSON_EXTENSIONS = ['.json', '.jsonl', '.ndjson', '.jsonc', '.geojson', '.har', '.ipynb']
const PROSE_EXTENSIONS = ['.md', '.markdown']
const LINES_SAMPLED = 50

/** JSON and JSON Lines. */
export const json: FileFormat = {
  ...splitFormat('json', (label, job) => {
    let hasWarned = false
    const warnOfClash = (place: string): void => {
      if (!hasWarned) job.warn?.(keysBecameSame({ file: label, place }))
      hasWarned = true
    }
    return (from) => valueSplitter(label, new JsonPieces(job.notes, warnOfClash), from)
  }),
  recognizes: (extension) => JSON_EXTENSIONS.includes(extension),
}

interface Layout {
  names: ColumnNames
  labels?: RowLabels
}

/** Gives the line to go on with, and what the rows so far have shown. */
function resume(values: JsonPieces, from: Handover | undefined): { line: number; labels?: RowLabels } {
  if (!from) return { line: 1 }
  const { names, labels }: Layout = JSON.parse(from.layout)
  values.resume(from.counts[1], names)
  return { line: from.counts[0], labels }
}

function handOver({ count, names }: JsonPieces, line: number, labels?: RowLabels): Handover {
  return { layout: JSON.stringify({ names, labels } satisfies Layout), counts: [line, count] }
}

function valueSplitter(label: string, values: JsonPieces, from: Handover | undefined): Splitter {
  let { line, labels } = resume(values, from)
  const lexer = new JsonLexer(line)
  let endsLine = true
  return {
    handOver: () => (lexer.isBetweenDocuments && endsLine ? handOver(values, lexer.line, labels) : undefined),
    split(text, isLast, take, repeats) {
      const opening: Lexeme[] = []
      const keys = repeats && new HarmlessKeys(values, repeats)
      const readerWith = (known: RowLabels): ((lexeme: Lexeme) => void) => {
        const labelled = withRowLabels(known, take)
        return (lexeme) =>
          values.give(lexeme, text, 0, keys && lexeme.kind === 'key' ? keys.noting(lexeme, labelled) : labelled)
      }
      const consumed = labels
        ? lexer.give(text, isLast, readerWith(labels), keys?.passesOver)
        : lexer.give(text, isLast, (lexeme) => opening.push(lexeme))
      if (lexer.fault) throw new KithwiseError('input', invalidJson({ file: label, ...lexer.fault }))
      endsLine = isLast || text[consumed - 1] === '\n'
      if (opening.length > 0) {
        labels = rowLabels(opening)
        opening.forEach(readerWith(labels))
      }
      return consumed
    },
  }
}

/** A key that needed nothing done is given only once. */
class HarmlessKeys {
  readonly #paths = new Map<string, Lexeme['path']>()
  readonly #values: JsonPieces
  readonly #repeats: Repeats

  constructor(values: JsonPieces, repeats: Repeats) {
    this.#values = values
    this.#repeats = repeats
  }

  readonly passesOver: KeySieve = (key, path) => {
    const earlier = this.#paths.get(key)
    if (!earlier || !isSamePath(earlier, path) || !this.#repeats.passOver()) return false
    this.#values.passOver()
    return true
  }

  /** Takes the pieces of a key. */
  noting({ text, path }: Lexeme, take: (piece: Piece) => void): (piece: Piece) => void {
    return (piece) => {
      take(piece)
      // A key that holds JSON is several pieces.
      if (piece.text === text && this.#repeats.wasHarmless()) this.#paths.set(text, path)
    }
  }
}

/** JSON that has another extension, or none. */
export const unnamedJson: FileFormat = {
  ...json,
  recognizes(extension, head) {
    const text = headText(head) ?? ''
    if (PROSE_EXTENSIONS.includes(extension) || !/^\s*[{[]/.test(text)) return false
    const lexer = new JsonLexer()
    return lexer.read(text, false).lexemes.some(({ kind }) => kind !== 'comment') && !lexer.fault
  },
}

/** A log with an object on each line, and perhaps a stack trace or a banner between them. */
export const jsonLog: FileFormat = {
  ...splitFormat('log', (_, job) => (from) => logSplitter(new JsonPieces(job.notes), from)),
  recognizes(extension, head) {
    if (PROSE_EXTENSIONS.includes(extension)) return false
    const lines = (headText(head) ?? '').split('\n', LINES_SAMPLED)
    const isRecord = (line: string): boolean => line.startsWith('{') && new JsonPieces().ofText(line) !== undefined
    // The records of a JSON array also stand one on a line, the last of them without a comma.
    return lines.some(isRecord) && !/^\s*\[\s*(\{|$)/.test(lines[0])
  },
}

function logSplitter(values: JsonPieces, from: Handover | undefined): Splitter {
  let { line } = resume(values, from)
  return {
    handOver: () => handOver(values, line),
    split(text, isLast, take) {
      const consumed = isLast ? text.length : endOfWholeLines(text)
      let plain = { start: 0, line }
      const addPlain = (end: number): void => {
        if (end === plain.start) return
        take(plainPiece(text.slice(plain.start, end), plain.start, { place: `line ${plain.line}`, line: plain.line }))
      }
      for (let start = 0, end = 0; start < consumed; start = end, line++) {
        end = text.indexOf('\n', start) + 1 || consumed
        const record = text[start] === '{' ? values.ofText(text.slice(start, end), start, line) : undefined
        if (!record) continue
        addPlain(start)
        labelOwnIds(record)
        for (const piece of record) take(piece)
        plain = { start: end, line: line + 1 }
      }
      addPlain(consumed)
      return consumed
    },
  }
}

const LONGEST_PLAIN_RUN = 2 ** 20

/** Plain lines wait for the next record, so that a private key among them is seen whole. */
function endOfWholeLines(text: string): number {
  const lastBreak = text.lastIndexOf('\n')
  const lastLineStart = text.lastIndexOf('\n', lastBreak - 1) + 1
  if (text[lastLineStart] === '{' || text.length > LONGEST_PLAIN_RUN) return lastBreak + 1
  return text.lastIndexOf('\n{', lastBreak) + 1
}
