import { applyEdits, type TextContext, type TextEdit } from '../../text/edits.ts'
import { LINK_TARGET } from '../../text/json/field-names.ts'
import type { Passage } from './document.ts'

/** Part of a passage as the file stores it. One that cannot be written stands for a break or a code. */
export interface PassagePiece {
  text: string
  write?(text: string): void
}

export const LINE_BREAK: PassagePiece = { text: '\n' }

export function textOfPieces(pieces: readonly PassagePiece[]): string {
  return pieces.map((piece) => piece.text).join('')
}

/** Reads pieces as one text. A replacement goes into the first piece that its value touches. */
export function passageOf(pieces: readonly PassagePiece[], context: TextContext): Passage {
  return { text: textOfPieces(pieces), context, apply: (edits) => editPieces(pieces, edits) }
}

export function editPieces(pieces: readonly PassagePiece[], edits: readonly TextEdit[]): void {
  let start = 0
  let first = 0
  let lastWritten = -1
  for (const piece of pieces) {
    const end = start + piece.text.length
    while (first < edits.length && edits[first].end <= start) first++
    const local: TextEdit[] = []
    for (let at = first; piece.write && end > start && at < edits.length && edits[at].start < end; at++) {
      local.push({
        start: Math.max(edits[at].start, start) - start,
        end: Math.min(edits[at].end, end) - start,
        replacement: at > lastWritten ? edits[at].replacement : '',
      })
      lastWritten = at
    }
    if (local.length > 0) piece.write?.(applyEdits(piece.text, local))
    start = end
  }
}

export function valuePassage(text: string, context: TextContext, write: (text: string) => void): Passage {
  return { text, context, apply: (edits) => write(applyEdits(text, edits)) }
}

/** A link's target, read without its percent escapes. */
export function linkPassage(target: string, place: string, write: (target: string) => void): Passage {
  const text = target.replace(/(?:%[0-9a-f]{2})+/gi, (run) => Buffer.from(run.replaceAll('%', ''), 'hex').toString())
  return valuePassage(text, { place, field: LINK_TARGET }, (changed) => write(encodeURI(changed)))
}

/** A file's name without its extension, and with spaces for underscores. Every letter keeps its place. */
export function wordsOfFileName(name: string): string {
  const stem = name.replace(/\.(?=\d*[a-z])[a-z0-9]{1,5}$/i, (extension) =>
    /^\.[A-Z][a-z]{2}/.test(extension) ? extension : '',
  )
  return stem.includes('@') ? name.replace(/(@.+\..+)\.\w{1,5}$/, '$1') : stem.replaceAll('_', ' ')
}

/** Tokens lose what no file name may hold. */
export function inFileName(edit: TextEdit): TextEdit {
  return { ...edit, replacement: edit.replacement.replace(/[<>:"/\\|?\p{Cc}]/gu, '').replaceAll('*', 'x') }
}

export function fileNamePassage(name: string, place: string, write: (name: string) => void): Passage {
  return {
    text: wordsOfFileName(name),
    context: { place, isHeading: true },
    apply: (edits) => write(applyEdits(name, edits.map(inFileName))),
  }
}

/** Splits text at the matches of a global pattern, which are kept as they are and read as breaks. */
export function piecesBetween(text: string, codes: RegExp, write: (text: string) => void): PassagePiece[] {
  const parts: string[] = []
  const pieces: PassagePiece[] = []
  const addText = (part: string): void => {
    const at = parts.push(part) - 1
    pieces.push({
      text: part,
      write(changed) {
        parts[at] = changed
        write(parts.join(''))
      },
    })
  }
  let from = 0
  for (const code of text.matchAll(codes)) {
    addText(text.slice(from, code.index))
    parts.push(code[0])
    pieces.push(LINE_BREAK)
    from = code.index + code[0].length
  }
  addText(text.slice(from))
  return pieces
}

/** An author is a person even when the name is a login that no rewriter would know. */
export function authorPassage(text: string, place: string, write: (text: string) => void): Passage {
  const passage = valuePassage(text, { place: `${place}, author`, field: 'full name' }, write)
  return text === 'Author' ? { ...passage, isSetting: true } : { ...passage, otherwise: 'Author' }
}
