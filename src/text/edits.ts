/** Half-open, in UTF-16 units. */
export interface Span {
  start: number
  end: number
}

export interface TextEdit extends Span {
  replacement: string
}

/** Where a piece of text stands in its file. */
export interface TextContext {
  /** For reports, such as "page 2" or "row 7, column 3". Holds no value from the file. */
  place: string
  /** The JSON key, column header or form label that the text is the value of. */
  field?: string
  /** It heads a column or a row, or names a sheet: seldom a value, and the rest is hard to read without it. */
  isHeading?: boolean
  /** It is a key of a JSON object. */
  isKey?: boolean
  /** For a stretch of plain text, the line of the file on which it starts. */
  line?: number
  /** The keys and indexes that lead to a JSON value, or a cell's header. */
  path?: readonly (string | number)[]
}

/**
 * Decides what to replace in a piece of text: edits in order, none overlapping.
 * Formats know where the text is and a rewriter knows what is personal, so neither needs the other.
 */
export type Rewriter = (text: string, context: TextContext) => TextEdit[] | Promise<TextEdit[]>

/** A stretch of a stream that is settled, with edits that count from its start. */
export interface EditedText {
  text: string
  edits: TextEdit[]
}

/** A rewriter for one text that comes in chunks. It holds back what the next chunk could still change. */
export interface StreamRewriter {
  push(chunk: string): EditedText | Promise<EditedText>
  end(): EditedText | Promise<EditedText>
}

const PIECES_PER_JOIN = 128

/** Applies edits as they come, in order. Thousands of edits, or of pieces, would be moved by each collection. */
export class Editor {
  readonly #text: string
  readonly #joined: string[] = []
  #pieces: string[] = []
  #copiedTo = 0

  constructor(text: string) {
    this.#text = text
  }

  push({ start, end, replacement }: TextEdit): void {
    this.#pieces.push(this.#text.slice(this.#copiedTo, start), replacement)
    this.#copiedTo = end
    if (this.#pieces.length < PIECES_PER_JOIN) return
    this.#joined.push(this.#pieces.join(''))
    this.#pieces = []
  }

  /** The edited text up to `end`, in one piece. */
  finish(end = this.#text.length): string {
    return [...this.#joined, ...this.#pieces, this.#text.slice(this.#copiedTo, end)].join('')
  }
}

export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  let result = ''
  let copiedTo = 0
  for (const edit of edits) {
    result += text.slice(copiedTo, edit.start) + edit.replacement
    copiedTo = edit.end
  }
  return result + text.slice(copiedTo)
}
