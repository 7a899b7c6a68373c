import { detached } from '../../../text/frequent-values.ts'
import { JsonPieces } from '../../../text/json/json-pieces.ts'
import { type Detection, NAME_TYPES } from '../../detect/detection.ts'
import { MENTION } from '../../detect/known-values.ts'
import { shift } from '../../detect/overlaps.ts'
import { type Replacement, shiftReplacement } from '../../replace/replacer.ts'
import { findTokens, isKeyed, LITERAL, tokenAt } from '../../replace/token.ts'
import type { Vault } from '../../replace/vault.ts'
import { MEGABYTE } from '../bodies.ts'
import type { Caller } from './caller.ts'
import type { Turn } from './conversations.ts'
import { Recent } from './recent.ts'

const BUDGET = 8 * MEGABYTE
const MOST_PIECES = 2000

/** Where the tokens stood in the texts that models wrote, by digest of the text as the caller got it. It keeps no text. */
export class Replies {
  readonly #tokens = new Recent<number, readonly Replacement[]>(BUDGET)

  /** JSON comes back a value at a time, and perhaps laid out anew. */
  add(written: string, { restorable, opening }: Turn, caller: Caller): void {
    const pieces = new JsonPieces().ofText(written)?.slice(0, MOST_PIECES) ?? [{ text: written }]
    for (const piece of new Set(pieces.map(({ text }) => text.trim()))) {
      const replacements: Replacement[] = []
      let [text, done] = ['', 0]
      for (const { text: token, start, end } of findTokens(piece)) {
        const { type, value } = restorable.get(token) ?? {}
        if (!type || !value || value === token) continue
        text += piece.slice(done, start) + value
        const span = { start: text.length - value.length, end: text.length }
        replacements.push({ type, ...span, confidence: 0.8, detector: MENTION, replacement: detached(token) })
        done = end
      }
      const digest = caller.digest(text + piece.slice(done))
      for (const key of [digest, digest + opening]) {
        // Of two ways to write one text, the one that hides more.
        const isBetter = replacements.length >= (this.#tokens.get(key)?.length ?? 0)
        if (isBetter) this.#tokens.set(key, replacements, 200 * (replacements.length + 1))
      }
    }
  }

  /** The replacements that give a text back as the model wrote it in this conversation, if its tokens still hold. */
  asWritten(text: string, { opening }: Turn, { entries }: Vault, caller: Caller): Replacement[] | undefined {
    const written = this.#tokens.get(caller.digest(text.trim()) + opening)
    // What looks like a token must be kept from being given out.
    if (!written || findTokens(text).length > 0) return undefined
    const replacements = written.map((one) => shiftReplacement(one, indentOf(text)))
    const holds = ({ replacement, start, end }: Replacement): boolean => {
      const [entry, token] = [entries.get(replacement), tokenAt(replacement, 0)]
      return entry?.value === text.slice(start, end) || Boolean(entry && token && isKeyed(token))
    }
    return replacements.every(holds) ? replacements : undefined
  }

  /** Where values were put into a text, in any of the caller's conversations. Undefined if no model is known to have written it. */
  restoredIn(text: string, caller: Caller): Detection[] | undefined {
    const written = this.#tokens.get(caller.digest(text.trim()))
    return written?.filter(({ type }) => type !== LITERAL).map((one) => shift(one, indentOf(text)))
  }
}

const indentOf = (text: string): number => text.length - text.trimStart().length

/** A name that no token stood for is the model's own, and no secret from it. A lone word may be the same by chance. */
export function withoutOwnNames(
  text: string,
  found: readonly Detection[],
  restored: readonly Detection[],
): readonly Detection[] {
  if (!text.trim().includes(' ')) return found
  const isRestored = new Uint8Array(text.length)
  for (const { start, end } of restored) isRestored.fill(1, start, end)
  return found.filter(
    ({ type, start, end, detector }) =>
      !NAME_TYPES.includes(type) || detector === 'deny-list' || isRestored.subarray(start, end).includes(1),
  )
}
