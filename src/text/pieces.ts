import type { Rewriter, TextContext, TextEdit } from './edits.ts'

/** A value inside a larger text, such as a cell or a JSON string, with its quoting undone. */
export interface Piece {
  text: string
  context: TextContext
  /** Turns edits of `text` into edits of the larger text, quoted as that needs. */
  toSource(edits: readonly TextEdit[]): TextEdit[]
}

/**
 * How a file wrote a replaced value, where its format has several ways: as a number, say, or with escapes. Protecting
 * keeps these notes and restoring recalls them, so that the file comes back byte for byte. They hold no values.
 */
export interface Notes {
  keep?(key: string, note: string): void
  recall?(key: string): string | undefined
}

export function moveEdits(edits: readonly TextEdit[], by: number): TextEdit[] {
  return edits.map(({ start, end, replacement }) => ({ start: start + by, end: end + by, replacement }))
}

/** Text that needs no quoting, and starts at `offset` in the larger text. */
export function plainPiece(text: string, offset: number, context: TextContext): Piece {
  return { text, context, toSource: (edits) => moveEdits(edits, offset) }
}

type Rewrite = (text: string, context: TextContext) => TextEdit[]

/** Adds the piece's edits of the larger text to `all`. */
export function editPiece(piece: Piece, rewrite: Rewrite, all: { push(edit: TextEdit): unknown }): void {
  const edits = rewrite(piece.text, piece.context)
  if (edits.length > 0) for (const edit of piece.toSource(edits)) all.push(edit)
}

export function editPieces(pieces: readonly Piece[], rewrite: Rewrite): TextEdit[] {
  const all: TextEdit[] = []
  for (const piece of pieces) editPiece(piece, rewrite, all)
  return all
}

export async function editPiecesAsync(pieces: readonly Piece[], rewrite: Rewriter): Promise<TextEdit[]> {
  const all: TextEdit[] = []
  for (const piece of pieces) {
    const answer = rewrite(piece.text, piece.context)
    // Awaiting a ready answer would cost more than most cells take to scan.
    const edits = Array.isArray(answer) ? answer : await answer
    if (edits.length > 0) for (const edit of piece.toSource(edits)) all.push(edit)
  }
  return all
}
