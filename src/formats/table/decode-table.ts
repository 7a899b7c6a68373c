import type { Notice } from '../../text/notice.ts'
import { FileDecoder } from '../text/decode.ts'
import { isGarbled } from '../text/garbled.ts'
import { garbledLetters } from './notices.ts'
import type { TableFile } from './reader.ts'

const PIECE_BYTES = 1 << 22

/** The file's text, in pieces, since one string cannot hold the largest files. It may add to `warnings`. */
export function* decodeTable(
  bytes: Uint8Array,
  { path, encoding }: TableFile,
  warnings: Notice[] = [],
): Generator<string> {
  const decoder = new FileDecoder(path, { named: encoding })
  // DOS programs end a file with Ctrl-Z.
  const length = bytes.at(-1) === 0x1a && bytes.at(-2) === 0x0a ? bytes.length - 1 : bytes.length
  let isWarned = false
  for (let at = 0; at < length; at += PIECE_BYTES) {
    const piece = decoder.write(bytes.subarray(at, Math.min(length, at + PIECE_BYTES)))
    if (!encoding && !isWarned && isGarbled(piece, decoder.encoding)) {
      isWarned = true
      warnings.push(garbledLetters({ file: path }))
    }
    yield piece
  }
  yield decoder.end()
}
