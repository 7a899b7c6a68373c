// A text as known values are compared: its letters and digits alone, in runs. A value starts and ends with a run.

import { codeAt, unitReader } from '../../text/code-points.ts'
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
    this.letters = new Int32Array(textLength + 2)
    this.firsts = new Int32Array(textLength + 1)
    this.starts = new Int32Array(textLength)
    this.ends = new Int32Array(textLength)
    this.goesOn = new Uint8Array(textLength)
  }
}

let kept = new Spelling(0)
const unitsOf = unitReader(KEPT_LENGTH)

/** `signs` marks the ASCII signs that may stand inside a value. The result holds until the next call. */
export function spell(text: string, signs: Uint8Array): Spelling {
  const { length } = text
  if (length > kept.starts.length && length < KEPT_LENGTH) kept = new Spelling(2 * length)
  const spelling = length <= kept.starts.length ? kept : new Spelling(length)
  const { letters, firsts, starts, ends, goesOn } = spelling
  const units = unitsOf(text)
  let count = 0
  let runs = 0
  for (let at = 0, gap = 0; at < length; ) {
    let spelled = spellings[units[at]] || learn(text, at)
    let kind = kindOf(spelled)
    if (kind < Character.lower) {
      const code = codeOf(spelled)
      gap += code < 0x80 && signs[code] === 0 ? LONGEST_GAP + 1 : 1
      at++
      continue
    }
    if (runs > 0) goesOn[runs - 1] = gap <= LONGEST_GAP ? 1 : 0
    starts[runs] = at
    firsts[runs] = count
    gap = 0
    for (;;) {
      if (kind !== Character.mark) letters[count++] = spelled
      if (++at === length) break
      spelled = spellings[units[at]] || learn(text, at)
      const next = kindOf(spelled)
      if (next === kind ? kind === Character.uncased && isUnspaced(units[at]) : endsRun(kind, next)) break
      kind = next
    }
    ends[runs++] = at
  }
  if (runs > 0) goesOn[runs - 1] = 0
  firsts[runs] = count
  spelling.runCount = runs
  return spelling
}

/** Whether a value may end where the kind of character changes, as in "TendaiMoyo" and "moyo88". */
function endsRun(before: number, after: number): boolean {
  if (after < Character.lower) return true
  if (after === Character.mark) return false
  if (before === Character.mark) return after !== Character.lower && after !== Character.uncased
  return before !== Character.upper || after !== Character.lower
}
