import { FrequentValues } from '../../text/frequent-values.ts'
import type { Detection, EntityType } from '../detect/detection.ts'
import { UNREAD_TEXT } from '../detect/languages/unread-scripts.ts'
import type { Mode } from '../detect/policy.ts'
import { normalizeValue } from './normalize.ts'
import { Numbering } from './numbering.ts'
import type { Settings } from './settings.ts'
import { FittedValues } from './stand-ins/fitted-values.ts'
import { StandIns } from './stand-ins/stand-ins.ts'
import { LITERAL, labelOf, type Token } from './token.ts'
import type { Vault } from './vault.ts'
import { innerWords, nameWords, wordCharacterAt } from './words.ts'

/** Logs repeat their values, and a hash costs far more than a look-up. */
const KEYED_TOKENS_CACHED = 8192
const SHORTEST_STAND_IN = 3
const LONGEST_STAND_IN = 256

const RESTORABLE_MODES: readonly Mode[] = ['numbered', 'deterministic', 'realistic']

export interface Substitute {
  text: string
  /** Other spellings of the value may get the same text, so restoring it exactly takes the trail. */
  isShared?: boolean
}

interface Surroundings {
  /** The text is a cell or a JSON value, and not running prose. */
  isField: boolean
  /** Nothing stands between this value and the last, so two stand-ins would run together. */
  touchesPrevious: boolean
}

/** Chooses what takes each value's place, by the mode of its type. */
export class Substitutes {
  readonly #settings: Settings
  readonly #numbering: Numbering
  readonly #standIns: StandIns | undefined
  readonly #fitted: FittedValues
  readonly #keyedTokens = new Map<EntityType, (value: string) => string>()

  constructor(settings: Settings, vault: Vault | undefined) {
    const keep = (replacement: string, type: EntityType, value: string): void => {
      vault?.add(replacement, type, settings.mayRestore(type) ? value : null)
    }
    this.#settings = settings
    this.#numbering = new Numbering(settings.style, keep)
    this.#fitted = new FittedValues(settings.identify, vault)
    if (settings.uses('realistic')) {
      this.#standIns = new StandIns(settings.identify, (standIn, word) => keep(standIn, 'PERSON', word))
    }
    if (vault) {
      this.#numbering.resume(vault)
      this.#standIns?.resume(vault)
    }
  }

  /** Stand-ins are chosen to differ from all the input up to them. */
  see(text: string, plainStart: number, valueStart: number, valueEnd: number): void {
    this.#fitted.see(text, plainStart, valueEnd)
    this.#standIns?.see(text.slice(plainStart, valueStart), text.slice(valueStart, valueEnd))
  }

  forValue(text: string, detection: Detection, surroundings: Surroundings): Substitute {
    const { type, start, end, fit } = detection
    if (!fit || !RESTORABLE_MODES.includes(this.#settings.modeOf(type)))
      return this.#byMode(text, detection, surroundings)
    const usual = fit.form === 'text' ? this.#byMode(text, detection, surroundings) : undefined
    const isInsideWord = wordCharacterAt(text, start - 1) || wordCharacterAt(text, end)
    if (usual && (isInsideWord || usual.text.length <= (fit.most ?? 0))) return usual
    const standIn = this.#fitted.standInFor(text.slice(start, end), type, fit)
    // A column with no room left gets a token: the dump will not load, but it does not leak.
    if (standIn === undefined || standIn.length < 2) return usual ?? this.#byMode(text, detection, surroundings)
    return { text: standIn, isShared: true }
  }

  #byMode(text: string, detection: Detection, { isField, touchesPrevious }: Surroundings): Substitute {
    const { type, start, end } = detection
    const value = text.slice(start, end)
    switch (this.#settings.modeOf(type)) {
      case 'numbered':
        return { text: this.#numbered(text, detection, isField) }
      case 'generic':
        return { text: `<${labelOf(type, this.#settings.style)}>` }
      case 'redacted':
        return { text: '[REDACTED]' }
      case 'masked':
        return { text: mask(value, type) }
      case 'deterministic':
        return { text: this.#keyed(value, type), isShared: true }
      case 'realistic':
        return (
          (touchesPrevious ? undefined : this.#realistic(text, detection)) ?? {
            text: this.#numbered(text, detection, isField),
          }
        )
    }
  }

  /** For a numbered token that the input already held: itself, unless its number has been given to a value. */
  forLiteral(token: Token): string {
    return this.#numbering.reserve(token) ? token.text : this.#numbering.tokenFor(token.text, LITERAL)
  }

  #numbered(text: string, detection: Detection, isField: boolean): string {
    const value = text.slice(detection.start, detection.end)
    if (detection.type !== 'PERSON') return this.#numbering.tokenFor(value, detection.type)
    // A cell that holds just "Maria" is its own row's Maria, and no mention of one in an earlier row.
    const mayBeMention = detection.detector !== 'column' && (!isField || value !== text.trim())
    return this.#numbering.tokenForPerson(value, () => nameWords(text, detection), mayBeMention)
  }

  #keyed(value: string, type: EntityType): string {
    let tokenOf = this.#keyedTokens.get(type)
    if (!tokenOf) {
      const { identify, style } = this.#settings
      const opening = `<${labelOf(type, style)}_`
      tokenOf = rememberingRepeats((one) => `${opening}${identify?.(type, normalizeValue(one, type, style))}>`)
      this.#keyedTokens.set(type, tokenOf)
    }
    return tokenOf(value)
  }

  /** Undefined where a stand-in could not be found again: inside a word, or too short or too long to search for. */
  #realistic(text: string, detection: Detection): Substitute | undefined {
    const { start, end } = detection
    if (end - start > LONGEST_STAND_IN || detection.type === UNREAD_TEXT) return undefined
    if (wordCharacterAt(text, start - 1) || wordCharacterAt(text, end)) return undefined
    const standIn = this.#standIns?.standInFor(text, detection)
    const words = standIn && innerWords(standIn, text.slice(start, end))
    return words && words.standIn.length >= SHORTEST_STAND_IN ? { text: standIn, isShared: true } : undefined
  }
}

/** `compute`, with its answers kept. While hardly any value comes twice, as in a column of emails, few are looked up. */
function rememberingRepeats(compute: (value: string) => string): (value: string) => string {
  const answers = new FrequentValues<string>(KEYED_TOKENS_CACHED)
  let [misses, calls] = [0, 0]
  return (value) => {
    if (misses > KEYED_TOKENS_CACHED && ++calls % 16 !== 0) return compute(value)
    const known = answers.get(value)
    misses = Math.min(2 * KEYED_TOKENS_CACHED, known === undefined ? misses + 1 : Math.max(0, misses - 8))
    if (known !== undefined) return known
    const answer = compute(value)
    answers.offer(value, answer)
    return answer
  }
}

/** With the backslash of an escape, which would be invalid before a star. */
const CHARACTER = /\\{0,4}[\p{L}\p{N}\p{S}]\p{M}*/gu
const SHOWN_ON_RECEIPTS = 4
const SHORTEST_WITH_TAIL = 12

/** Stars in place of letters and digits. A card or an IBAN keeps its last four, as on a receipt. */
export function mask(value: string, type: EntityType): string {
  // Even the length and the punctuation of a password help to guess it.
  if (type === 'SECRET' || type === 'URL_CREDENTIAL') return '********'
  const count = value.match(CHARACTER)?.length ?? 0
  const keepsTail = (type === 'PAYMENT_CARD' || type === 'IBAN') && count >= SHORTEST_WITH_TAIL
  let toHide = keepsTail ? count - SHOWN_ON_RECEIPTS : count
  return value.replace(CHARACTER, (character) => (toHide-- > 0 ? '*' : character))
}
