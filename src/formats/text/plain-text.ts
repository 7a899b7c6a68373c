import { applyEdits, type StreamRewriter } from '../../text/edits.ts'
import { plainPiece } from '../../text/pieces.ts'
import type { FileFormat } from './format.ts'
import type { Splitter } from './sections.ts'
import { headText, recode, rewritePieces, type Texts } from './text-format.ts'

const BLOCK_LENGTH = 2 ** 18

/** These look like text, but keep their content in codes that a scan of the text would pass over. */
const ENCODED_CONTENT = /^\s*(%PDF-|%!PS|\{\\rtf|From \S+ +\w{3} \w{3} +\d)/

/** Prose, Markdown, logs, source code: any text that no other format knows. */
export const plainText: FileFormat = {
  name: 'text',
  recognizes(_, head) {
    const text = headText(head)
    return text !== undefined && !ENCODED_CONTENT.test(text)
  },
  rewrite(source, job) {
    const stream = job.openStream?.()
    return stream
      ? recode(source, job, (texts) => streamed(texts, stream))
      : rewritePieces(source, job, { split: blocks() })
  },
}

async function* streamed(texts: Texts, stream: StreamRewriter): Texts {
  for await (const chunk of texts) {
    const { text, edits } = await stream.push(chunk)
    yield applyEdits(text, edits)
  }
  const { text, edits } = await stream.end()
  yield applyEdits(text, edits)
}

function blocks(): Splitter['split'] {
  let line = 1
  return (text, isLast, take) => {
    const consumed = isLast ? text.length : text.length < BLOCK_LENGTH ? 0 : lastBreak(text)
    if (consumed === 0) return 0
    const block = text.slice(0, consumed)
    take(plainPiece(block, 0, { place: `line ${line}`, line }))
    line += block.split('\n').length - 1
    return consumed
  }
}

/** The end of a paragraph if there is one in the second half, else of a line, else of a word. */
function lastBreak(text: string): number {
  for (const separator of ['\n\r\n', '\n\n', '\n', '\r', ' ']) {
    const at = text.lastIndexOf(separator)
    if (at > text.length / 2) return at + separator.length
  }
  return 0
}
