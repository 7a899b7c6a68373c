// A text as known values are compared: its letters and digits alone, in runs. A value starts and ends with a run.

import { codeAt } from '../../text/code-points.ts'
import { classAt, isUnspaced } from './mentions.ts'
import { Character, foldedCharacter } from './tagger/characters.ts'

const [SIGMA, FINAL_SIGMA] = [0x3c3, 0x3c2]
const KEPT_LENGTH = 2 ** 17
const LONGEST_GAP = 12

/** A `Character`. */
export const kindOf = (spelled: number): number => spelled >> 16
/** A letter without its case and accent, and anything else as it is. */
export const codeOf = (spelled: number): number => spelled & 0xffff

/** Filled as characters turn up. */
const spellings = new Int32Array(0x10000)

/** A character's kind and code, as one number. */
export function spellAt(text: string, at: number): number {
  return spellings[codeAt(text, at)] || learn(text, at)
}

function learn(text: string, at: number): number {
  const [code, kind] = [codeAt(text, at), classAt(text, at)]
  // The kind of half a pair depends on the other half.
  if (code >= 0xd800 && code <= 0xdfff) return (kind << 16) | code
  const isLetter = kind >= Character.lower && kind !== Character.digit
  const plain = isLetter ? foldedCharacter(code) : code
  spellings[code] = (kind << 16) | (plain === FINAL_SIGMA ? SIGMA : plain)
  return spellings[code]
}

export class Spelling {
  runCount = 0
  /** As `spellAt` gives them, without accents that stand apart. */
  readonly letters: Int32Array
  /** Where each run starts in `letters`, and where the last one ends. */
  readonly firsts: Int32Array
  /** Where each run starts and ends in the text. */
  readonly starts: Int32Array
  readonly ends: Int32Array
  /** 1 where a value may go on from a run to the next. */
  readonly goesOn: Uint8Array

  constructor(textLength: number) {
    this.letters = new Int32Array(textLength)
    this.firsts = new Int32Array(textLength + 1)
    this.starts = new Int32Array(textLength)
    this.ends = new Int32Array(textLength)
    this.goesOn = new Uint8Array(textLength)
  }
}

let kept = new Spelling(0)

/** `signs` marks the ASCII signs that may stand inside a value. The result holds until the next call. */
export function spell(text: string, signs: Uint8Array): Spelling {
  const { length } = text
  if (length > kept.letters.length && length < KEPT_LENGTH) kept = new Spelling(2 * length)
  const spelling = length <= kept.letters.length ? kept : new Spelling(length)
  const { letters, firsts, starts, ends, goesOn } = spelling
  let count = 0
  let run = -1
  let gap = 0
  for (let at = 0, before: number = Character.space; at < length; at++) {
    const spelled = spellAt(text, at)
    const kind = kindOf(spelled)
    if (kind < Character.lower) {
      const code = codeOf(spelled)
      gap += code < 0x80 && signs[code] === 0 ? LONGEST_GAP + 1 : 1
    } else {
      if (before < Character.lower || isJoint(text, at, before, kind)) {
        if (run >= 0) goesOn[run] = gap <= LONGEST_GAP ? 1 : 0
        starts[++run] = at
        firsts[run] = count
        gap = 0
      }
      if (kind !== Character.mark) letters[count++] = spelled
      ends[run] = at + 1
    }
    before = kind
  }
  if (run >= 0) goesOn[run] = 0
  firsts[run + 1] = count
  spelling.runCount = run + 1
  return spelling
}

/** Whether a value may start or end between two letters or digits, as in "TendaiMoyo" and "moyo88". */
function isJoint(text: string, at: number, before: number, after: number): boolean {
  if (before === after) return before === Character.uncased && isUnspaced(text.charCodeAt(at))
  if (after === Character.mark) return false
  if (before === Character.mark) return after !== Character.lower && after !== Character.uncased
  return before !== Character.upper || after !== Character.lower
}
