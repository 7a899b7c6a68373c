import { codeAt } from '../../text/code-points.ts'
import { classAt } from './mentions.ts'
import { Character, characterClass, foldedCharacter } from './tagger/characters.ts'

const [SIGMA, FINAL_SIGMA] = [0x3c3, 0x3c2]
const KEPT_LENGTH = 2 ** 17

/** A text as known values are compared, in columns. A space follows its end. */
export interface Spelling {
  /** Each is a `Character`. */
  kinds: Uint8Array
  /** A letter without its case and accent, and anything else as it is. */
  codes: Uint16Array
}

const spellingOfLength = (length: number): Spelling => ({
  kinds: new Uint8Array(length),
  codes: new Uint16Array(length),
})

let kept = spellingOfLength(0)

/** The result holds until the next call. */
export function spell(text: string): Spelling {
  const { length } = text
  if (length >= kept.kinds.length && length < KEPT_LENGTH) kept = spellingOfLength(2 * length + 1)
  const spelling = length < kept.kinds.length ? kept : spellingOfLength(length + 1)
  const { kinds, codes } = spelling
  for (let at = 0; at < length; at++) {
    const code = codeAt(text, at)
    const kind = code < 0x80 ? characterClass(code) : classAt(text, at)
    kinds[at] = kind
    codes[at] = kind < Character.lower ? code : plainCode(code, kind)
  }
  kinds[length] = Character.space
  return spelling
}

function plainCode(code: number, kind: number): number {
  if (code < 0x80) return code | 0x20
  if (kind === Character.digit || (code >= 0xd800 && code <= 0xdfff)) return code
  const plain = foldedCharacter(code)
  return plain === FINAL_SIGMA ? SIGMA : plain
}
