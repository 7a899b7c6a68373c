import type { TextEdit } from '../../text/edits.ts'
import type { Detection, EntityType } from '../detect/detection.ts'
import { shift } from '../detect/overlaps.ts'
import { noteOfQuotes, quoteFor } from './json-numbers.ts'
import { detached } from './kept-values.ts'
import type { Settings } from './settings.ts'
import type { Substitutes } from './substitutes.ts'
import { BUILT_IN_LABELS, findTokens, isKeyed, LITERAL, type Token, tokenAt } from './token.ts'
import { Trail } from './trail.ts'
import type { Vault } from './vault.ts'
import { innerWords } from './words.ts'

/** A detection and what took its place. The offsets are those of the input. */
export interface Replacement extends Detection, TextEdit {}

export function shiftReplacement(replaced: Replacement, by: number): Replacement {
  return { ...shift(replaced, by), replacement: replaced.replacement }
}

/** Replaces the detections in one document, piece by piece, and tells the vault what it takes to undo that. */
export class Replacer {
  readonly #settings: Settings
  readonly #substitutes: Substitutes
  readonly #vault: Vault | undefined
  readonly #trail: Trail | undefined

  constructor(settings: Settings, substitutes: Substitutes, vault: Vault | undefined) {
    this.#settings = settings
    this.#substitutes = substitutes
    this.#vault = vault
    this.#trail = vault && new Trail()
  }

  /** `earlier` is given for running text, where JSON must stay valid, and is the end of what came before. */
  replace(text: string, detections: readonly Detection[], isField = false, earlier?: string): Replacement[] {
    const replacements: Replacement[] = []
    let done = 0
    const tokens = findTokens(text)
    const needsPassing = this.#vault !== undefined || tokens.length > 0
    for (const detection of outsideTokens(text, detections, tokens)) {
      const { type, start, end, confidence, detector, parts } = detection
      if (needsPassing) this.#passOver(text, done, start, replacements)
      this.#substitutes.see(text, done, start, end)
      const touchesPrevious = done > 0 && done === start
      const { text: bare, isShared } = this.#substitutes.forValue(text, detection, { isField, touchesPrevious })
      const quote = earlier === undefined ? '' : quoteFor(text, { start, end, replacement: bare }, earlier)
      if (quote) this.#trail?.pass(quote)
      if (isShared && this.#vault) this.#recordShared(this.#vault, bare, type, text.slice(start, end))
      else this.#trail?.pass(bare)
      if (quote && this.#trail) {
        this.#vault?.notes.set(noteOfQuotes(this.#trail.mark), quote)
        this.#trail.pass(quote)
      }
      const replacement = quote + bare + quote
      replacements.push(
        parts
          ? { type, start, end, confidence, detector, parts, replacement }
          : { type, start, end, confidence, detector, replacement },
      )
      done = end
    }
    if (needsPassing) this.#passOver(text, done, text.length, replacements)
    this.#substitutes.see(text, done, text.length, text.length)
    return replacements
  }

  /** Text between detections may hold what looks like a token or a stand-in, and restoring must give that back too. */
  #passOver(whole: string, start: number, end: number, replacements: Replacement[]): void {
    const text = whole.slice(start, end)
    let done = 0
    for (const token of findTokens(text)) {
      this.#passPlain(text.slice(done, token.start))
      done = token.end
      if (isKeyed(token)) {
        this.#passUnchanged(token.text)
        continue
      }
      const replacement = this.#substitutes.forLiteral(token)
      this.#trail?.pass(replacement)
      if (replacement === token.text) {
        this.#vault?.add(replacement, LITERAL, replacement)
        continue
      }
      const span = { start: start + token.start, end: start + token.end }
      replacements.push({ type: LITERAL, ...span, confidence: 1, detector: 'token', replacement })
    }
    this.#passPlain(text.slice(done))
  }

  #passPlain(text: string): void {
    if (!this.#trail || !this.#vault) return
    let done = 0
    for (const { start, end } of this.#vault.standIns.find(text)) {
      this.#trail.pass(text, done, start)
      this.#passUnchanged(text.slice(start, end))
      done = end
    }
    this.#trail.pass(text, done)
  }

  #passUnchanged(lookalike: string): void {
    if (this.#trail && this.#vault) this.#passShared(this.#vault, lookalike, lookalike)
  }

  /** `respelled` is what stood here, if that is not the vault's value for `written`. */
  #passShared({ exceptions, respellings }: Vault, written: string, respelled: string | undefined): void {
    const trail = this.#trail as Trail
    const place = respellings && (respelled !== undefined || !respellings.isEmpty) ? trail.mark + written : undefined
    trail.pass(written)
    if (respellings) {
      if (place && (respelled !== undefined || respellings.has(place))) {
        trail.follow(respellings.add(place, respelled))
      }
    } else if (respelled !== undefined) exceptions.set(trail.mark, detached(respelled))
    else if (exceptions.size > 0) exceptions.delete(trail.mark)
  }

  #recordShared(vault: Vault, replacement: string, type: EntityType, written: string): void {
    const trail = this.#trail as Trail
    const whole = { offset: 0, standIn: replacement, value: written }
    const { offset, standIn, value } = tokenAt(replacement, 0) ? whole : (innerWords(replacement, written) ?? whole)
    const mayRestore = this.#settings.mayRestore(type)
    const entry = vault.add(standIn, type, mayRestore ? value : null)
    trail.pass(replacement, 0, offset)
    this.#passShared(vault, standIn, mayRestore && entry.value !== value ? value : undefined)
    trail.pass(replacement, offset + standIn.length)
  }
}

/** Our own tokens are no personal data, whatever a detector makes of `password=<SECRET_1>`. */
export function outsideTokens(
  text: string,
  detections: readonly Detection[],
  all?: readonly Token[],
): readonly Detection[] {
  if (detections.length === 0) return detections
  const found = all ?? findTokens(text)
  if (found.length === 0) return detections
  const tokens = found.filter(({ label }) => BUILT_IN_LABELS.has(label))
  let next = 0
  return detections.filter(({ start, end }) => {
    while (next < tokens.length && tokens[next].end <= start) next++
    return !(next < tokens.length && tokens[next].start <= start && end <= tokens[next].end)
  })
}
