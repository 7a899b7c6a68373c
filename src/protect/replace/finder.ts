import type { TextContext } from '../../text/edits.ts'
import { lazy } from '../../text/memoize.ts'
import type { Detector } from '../detect/detect.ts'
import type { Detection } from '../detect/detection.ts'
import { findNumberCue } from '../detect/finders/number-cues.ts'
import { KnownValues } from '../detect/known-values.ts'
import { detectWithModel, modelScanner, type Recall } from '../detect/model/detect-async.ts'
import type { Model } from '../detect/model/model.ts'
import type { Scanner, ScannerOptions } from '../detect/scanner.ts'
import type { AsyncScanner } from '../detect/second-pass.ts'

export type OpenScanner = (options?: ScannerOptions) => Scanner | AsyncScanner

/** A detector with or without a model. It answers at once where it can, since most texts are tiny cells. */
export interface ValueSearch {
  find(text: string, context: Partial<TextContext>): Detection[] | Promise<Detection[]>
  scanner: OpenScanner
  /** For texts that belong together: what is found in any of them is kept from a remote detector in all, as is what `earlier` recalls. */
  among?(texts: readonly { text: string; context: Partial<TextContext> }[], earlier?: Recall): ValueSearch
}

export function finderOf(detector: Detector, model?: Model, recall?: Recall): ValueSearch {
  if (!model) return { find: (text, context) => detectInContext(detector, text, context), scanner: detector.scanner }
  return {
    find: (text, context) =>
      covers(detector, context) ? detectWithModel(detector, model, text, context.field, recall) : [],
    scanner: (options) => modelScanner(detector, model, options, recall),
    among:
      model.remote &&
      ((texts, earlier) => {
        const known = lazy(() => {
          const values = new KnownValues()
          for (const { text, context } of texts) values.learn(text, detectInContext(detector, text, context))
          return values
        })
        return finderOf(detector, model, (text, found) =>
          detector.complete(text, earlier?.(text, found) ?? found, known()),
        )
      }),
  }
}

export function detectInContext(detector: Detector, text: string, context: Partial<TextContext>): Detection[] {
  if (!covers(detector, context)) return []
  const found = detector.detect(text, { field: context.field })
  return context.isKey && found.length > 0 && namesIdScheme(text) ? [] : found
}

/** As a key, "nino" or "sid" is the number and not the person, who would have a capital. */
function namesIdScheme(key: string): boolean {
  if (/^(?:[a-z]id|[A-Z]ID)$/.test(key)) return true
  const cue = /^(?:[a-z]{4,8}|[A-Z]{4,8})$/.test(key) ? findNumberCue(key) : undefined
  return cue?.entries[0].checksum !== undefined
}

export function covers({ policy }: Detector, { path }: Partial<TextContext>): boolean {
  return !path || policy.coversPath(path)
}

export function andThen<T, Next>(value: T | Promise<T>, next: (value: T) => Next): Next | Promise<Next> {
  return value instanceof Promise ? value.then(next) : next(value)
}
