import { type DetectOptions, type Detector, detectorFor } from '../detect.ts'
import type { Detection } from '../detection.ts'
import { KnownValues } from '../known-values.ts'
import { withoutPassagesReadBy } from '../languages/unread-scripts.ts'
import { clipStart, shift } from '../overlaps.ts'
import { joinSettled, type Scanner, type ScannerOptions, type Settled, safeCut } from '../scanner.ts'
import { type AsyncScanner, inTwoPassesAsync } from '../second-pass.ts'
import { askRemote } from './ask-remote.ts'
import type { Model } from './model.ts'

/** The model reads this much at a time, with some context on both sides. */
const STRETCH = 8192
const CONTEXT = 256

/** Adds to a text's detections the mentions of values that were found in other texts. */
export type Recall = (text: string, found: readonly Detection[]) => Detection[]

/** A scanner whose detections are fused with a model's. Like the plain one, it does not depend on the chunking. */
export function modelScanner(
  detector: Detector,
  model: Model,
  options: ScannerOptions = {},
  recall?: Recall,
): AsyncScanner {
  const modelled = inStretches(detector.firstPass(options), async ({ text, detections }, before) => {
    const found = (await model.find(before + text, detector.policy.minConfidence))
      .map((detection) => shift(detection, -before.length))
      .filter(({ end }) => end > 0)
      .map((detection) => clipStart(detection, 0))
    return detector.fuse(text, withoutPassagesReadBy(text, detections, found), found)
  })
  const local = inTwoPassesAsync(modelled, detector.secondPass(options))
  const { remote } = model
  if (!remote) return local

  // It comes after the second pass, since tables and repeated values must be replaced before anything is sent.
  const foundRemotely = new KnownValues()
  return inStretches(local, async ({ text, detections }) => {
    const hidden = detector.complete(text, recall?.(text, detections) ?? detections, foundRemotely)
    const fused = detector.fuse(text, hidden, await askRemote(remote, detector, text, hidden))
    return detector.complete(text, fused, foundRemotely)
  })
}

/** Lets `read` revise a scanner's detections, a stretch at a time. It also gets the text that came just before. */
function inStretches(
  scanner: Scanner | AsyncScanner,
  read: (stretch: Omit<Settled, 'offset'>, before: string) => Promise<Detection[]>,
): AsyncScanner {
  let waiting: Settled = { offset: 0, text: '', detections: [] }
  let before = ''

  async function takeStretch(): Promise<Settled> {
    const { offset, text, detections } = waiting
    const seen = text.slice(0, safeCut(waiting, STRETCH + CONTEXT))
    const fused = await read({ text: seen, detections: detections.filter(({ end }) => end <= seen.length) }, before)
    const cut = safeCut({ text: seen, detections: fused }, STRETCH)
    const rest = detections.filter(({ start }) => start >= cut).map((detection) => shift(detection, -cut))
    waiting = { offset: offset + cut, text: text.slice(cut), detections: rest }
    before = text.slice(Math.max(0, cut - CONTEXT), cut)
    return { offset, text: text.slice(0, cut), detections: fused.filter(({ end }) => end <= cut) }
  }

  async function advance(settled: Settled, holdBack: number): Promise<Settled> {
    waiting = joinSettled([waiting, settled])
    const pieces: Settled[] = [{ offset: waiting.offset, text: '', detections: [] }]
    while (waiting.text.length > holdBack) pieces.push(await takeStretch())
    return joinSettled(pieces)
  }

  return {
    push: async (chunk) => advance(await scanner.push(chunk), STRETCH + CONTEXT),
    end: async () => advance(await scanner.end(), 0),
  }
}

/** As `detector.detect`, with a model's detections too. If the model fails, so does this. */
export async function detectWithModel(
  detector: Detector,
  model: Model,
  text: string,
  field?: string,
  recall?: Recall,
): Promise<Detection[]> {
  const scanner = modelScanner(detector, model, { field, isWhole: true }, recall)
  return joinSettled([await scanner.push(text), await scanner.end()]).detections
}

export async function detectAsync(text: string, options: DetectOptions & { model?: Model } = {}): Promise<Detection[]> {
  const { policy, field, model } = options
  const detector = detectorFor(policy)
  return model ? detectWithModel(detector, model, text, field) : detector.detect(text, { field })
}
