import type { EditedText, Span, StreamRewriter, TextContext } from '../../text/edits.ts'
import { type Detector, detectorFor } from '../detect/detect.ts'
import type { Detection } from '../detect/detection.ts'
import { KnownValues } from '../detect/known-values.ts'
import { shift } from '../detect/overlaps.ts'
import type { Scanner, Settled } from '../detect/scanner.ts'
import type { AsyncScanner } from '../detect/second-pass.ts'
import { lastCleanCut } from './cut.ts'
import { andThen, covers, type OpenScanner } from './finder.ts'
import { JSON_REACH } from './json-numbers.ts'
import { inOrder } from './phrase-index.ts'
import { type Replacement, Replacer, shiftReplacement } from './replacer.ts'
import { type ProtectOptions, type Settings, settle } from './settings.ts'
import { Substitutes } from './substitutes.ts'
import type { Vault } from './vault.ts'

/** Takes the pieces of one document in order: the cells of a table, the values of a JSON file, or one whole text. */
export interface DocumentProtector {
  rewrite(text: string, context?: Partial<TextContext>): Replacement[]
  /** For detections that were found apart, as by a model. Values that are known from elsewhere are replaced too. */
  replace(text: string, detections: readonly Detection[], context?: Partial<TextContext>): Replacement[]
  /** For detections to which nothing is to be added. */
  replaceFound(text: string, detections: readonly Detection[], context?: Partial<TextContext>): Replacement[]
  /** The number of values replaced, by type. */
  readonly counts: Record<string, number> | undefined
  /** Adds to a text's replacements the values that later texts gave away. No number that was given out shifts. */
  lookBack(text: string, replacements: readonly Replacement[]): Replacement[]
  openStream(openScanner?: OpenScanner): StreamRewriter
}

/** One policy, one numbering and one memory of hidden values for any number of documents. Without a vault it keeps nothing to restore from. */
export class Protector {
  readonly detector: Detector
  readonly known: KnownValues
  readonly #settings: Settings
  readonly #substitutes: Substitutes
  readonly #vault: Vault | undefined

  constructor(options: ProtectOptions, vault?: Vault, detector: Detector = detectorFor(options.policy)) {
    this.detector = detector
    this.#settings = settle(options, detector.policy)
    this.#substitutes = new Substitutes(this.#settings, vault)
    this.#vault = vault
    this.known = new KnownValues({ keepsAll: !this.replacesAlike })
    for (const [replacement, { type, value }] of vault?.entries ?? []) {
      if (value === null || value === replacement || !detector.policy.types.has(type)) continue
      this.learn(value, [{ type, start: 0, end: value.length, confidence: 0.8, detector: 'vault' }])
    }
  }

  /** Whether what takes a value's place is the same whatever came before, and nothing is kept of it. */
  get replacesAlike(): boolean {
    return !this.#vault && !this.#settings.uses('numbered') && !this.#settings.uses('realistic')
  }

  /** Remembers values without numbering them, so that texts which come before theirs lose them too. */
  learn(text: string, detections: readonly Detection[]): void {
    this.known.learn(text, detections)
  }

  /** A text's detections, and every mention in it of a value that is known so far. */
  complete(text: string, detections: readonly Detection[]): Detection[] {
    return this.detector.complete(text, detections, this.known)
  }

  /** `counts` gets the number of values replaced, by type. The pieces of `isOneText` follow each other with no gap. */
  openDocument(counts?: Record<string, number>, { isOneText = false } = {}): DocumentProtector {
    const replacer = new Replacer(this.#settings, this.#substitutes, this.#vault)
    let earlier = isOneText ? '' : undefined
    const replace: DocumentProtector['replace'] = (text, detections, context) => {
      const replacements = replacer.replace(text, detections, context?.field !== undefined, earlier)
      if (earlier !== undefined) earlier = (earlier + text.slice(-JSON_REACH)).slice(-JSON_REACH)
      if (counts) for (const { type } of replacements) counts[type] = (counts[type] ?? 0) + 1
      return replacements
    }
    const { detector } = this
    const known = this.known
    return {
      counts,
      replaceFound: replace,
      replace: (text, detections, context = {}) =>
        replace(text, covers(detector, context) ? this.complete(text, detections) : detections, context),
      rewrite: (text, context = {}) =>
        replace(text, covers(detector, context) ? detector.detect(text, { field: context.field, known }) : [], context),
      lookBack(text, replacements) {
        const missed = between(replacements, text.length).flatMap(({ start, end }) => {
          const plain = text.slice(start, end)
          return detector.complete(plain, [], known).flatMap((mention) => {
            const alone = replacer.replace(plain.slice(mention.start, mention.end), [shift(mention, -mention.start)])
            return alone.map((one) => shiftReplacement(one, start + mention.start))
          })
        })
        return inOrder(replacements, missed)
      },
      openStream: (openScanner = detector.scanner) => protectingStream(openScanner({ known }), replace),
    }
  }
}

function between(spans: readonly Span[], length: number): Span[] {
  return [...spans, { start: length }].map(({ start }, at) => ({ start: spans[at - 1]?.end ?? 0, end: start }))
}

function protectingStream(scanner: Scanner | AsyncScanner, replace: DocumentProtector['replace']): StreamRewriter {
  let heldText = ''
  let heldDetections: Detection[] = []

  function advance(settled: Settled, isLast: boolean): EditedText {
    if (settled.text === '' && !isLast) return { text: '', edits: [] }
    const pending = heldText + settled.text
    const detections = heldDetections.concat(settled.detections.map((one) => shift(one, heldText.length)))
    const cut = isLast ? pending.length : lastCleanCut(pending, detections)
    heldText = pending.slice(cut)
    heldDetections = detections.filter(({ end }) => end > cut).map((one) => shift(one, -cut))
    const text = pending.slice(0, cut)
    return { text, edits: replace(text, detections.slice(0, detections.length - heldDetections.length)) }
  }

  return {
    push: (chunk) => andThen(scanner.push(chunk), (settled) => advance(settled, false)),
    end: () => andThen(scanner.end(), (settled) => advance(settled, true)),
  }
}
