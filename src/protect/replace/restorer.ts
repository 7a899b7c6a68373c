import type { EditedText, Span, StreamRewriter, TextEdit } from '../../text/edits.ts'
import { lastCleanCut } from './cut.ts'
import { beforeOpenQuote, noteOfQuotes } from './json-numbers.ts'
import { detached } from './kept-values.ts'
import { inOrder } from './phrase-index.ts'
import { SEQUEL_LENGTH } from './respellings.ts'
import { BUILT_IN_LABELS, findTokens, startOfOpenToken, type Token } from './token.ts'
import { Trail } from './trail.ts'
import type { Vault } from './vault.ts'

/** So that a stream of made-up tokens cannot fill the memory. */
const MOST_REPORTED = 10_000

/** Puts the values back into one document, whose pieces it takes in order. */
export class Restorer {
  /** Tokens that the vault has never heard of. */
  readonly unknown = new Set<string>()
  /** Tokens of types that are never restored. */
  readonly withheld = new Set<string>()
  restored = 0
  readonly #vault: Vault
  readonly #onUnknown: ((token: string) => void) | undefined
  readonly #trail = new Trail()

  constructor(vault: Vault, onUnknown?: (token: string) => void) {
    this.#vault = vault
    this.#onUnknown = onUnknown
  }

  rewrite(text: string): TextEdit[] {
    return this.#restore(text, text.length, true).edits
  }

  /** Restores up to `cut`, or stops before a token whose spelling depends on text still to come. */
  #restore(held: string, cut: number, isComplete: boolean): EditedText {
    const { respellings, entries } = this.#vault
    let text = held.slice(0, cut)
    const edits: TextEdit[] = []
    let passed = 0
    for (const span of this.#find(text)) {
      const { start, end } = span
      const written = text.slice(start, end)
      this.#trail.pass(text, passed, start)
      passed = start
      let respelled: string | undefined
      if (respellings && !respellings.isEmpty) {
        const [place, sequel] = [this.#trail.mark + written, held.slice(end, end + SEQUEL_LENGTH)]
        if (!isComplete && respellings.isUndecided(place, sequel)) {
          text = text.slice(0, start)
          break
        }
        respelled = respellings.valueAt(place, sequel)
      }
      this.#trail.pass(written)
      passed = end
      const value = respelled ?? this.#exception() ?? entries.get(written)?.value
      if (value === null) this.#report(this.withheld, written)
      else if (value === undefined) this.#reportUnknown(span as Token)
      else if (value !== written) {
        const quotes = this.#lengthOfQuotes(text, span)
        edits.push({ start: start - quotes, end: end + quotes, replacement: value })
      }
    }
    this.#trail.pass(text, passed)
    this.restored += edits.length
    return { text, edits }
  }

  /** Holds back only what may be the start of a token or a stand-in, or may tell two spellings apart. */
  openStream(): StreamRewriter {
    let held = ''
    const release = (cut: number, isComplete = false): EditedText => {
      const mayBeQuoted = !isComplete && this.#vault.notes.size > 0
      const released = this.#restore(held, mayBeQuoted ? beforeOpenQuote(held, cut) : cut, isComplete)
      held = held.slice(released.text.length)
      return released
    }
    return {
      push: (chunk) => {
        held += chunk
        const longestStandIn = this.#vault.standIns.longest
        if (longestStandIn === 0) return release(startOfOpenToken(held))
        return release(lastCleanCut(held, this.#find(held), Math.max(0, held.length - longestStandIn - 1)))
      },
      end: () => release(held.length, true),
    }
  }

  #find(text: string): Span[] {
    const tokens = findTokens(text)
    return inOrder<Span>(tokens, this.#vault.standIns.findBetween(text, tokens))
  }

  /** Of the quotes that a number's token was given. */
  #lengthOfQuotes(text: string, { start, end }: Span): number {
    const { notes } = this.#vault
    const quote = notes.size > 0 && text[start - 1] === '"' ? notes.get(noteOfQuotes(this.#trail.mark)) : undefined
    return quote && text.endsWith(quote, start) && text.startsWith(quote, end) ? quote.length : 0
  }

  #exception(): string | undefined {
    const { exceptions } = this.#vault
    return exceptions.size > 0 ? exceptions.get(this.#trail.mark) : undefined
  }

  #reportUnknown({ text, label }: Token): void {
    const looksLikeOurs = BUILT_IN_LABELS.has(label) || this.#vault.labels.has(label)
    if (looksLikeOurs && this.#report(this.unknown, text)) this.#onUnknown?.(text)
  }

  #report(tokens: Set<string>, token: string): boolean {
    if (tokens.has(token) || tokens.size >= MOST_REPORTED) return false
    tokens.add(detached(token))
    return true
  }
}
