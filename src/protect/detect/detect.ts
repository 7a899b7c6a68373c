import type { Span } from '../../text/edits.ts'
import { BLOCK } from './blocks.ts'
import type { Detection } from './detection.ts'
import { KnownValues } from './known-values.ts'
import { shift } from './overlaps.ts'
import { type PolicyInput, type ResolvedPolicy, resolvePolicy } from './policy.ts'
import { createReader, type ReaderSettings } from './reader.ts'
import {
  BlockScanner,
  checkText,
  joinSettled,
  type Scanner,
  type ScannerOptions,
  type Settled,
  safeCut,
} from './scanner.ts'
import { inTwoPasses, SecondPass, SegmentReader, withCells } from './second-pass.ts'

export interface DetectOptions {
  policy?: PolicyInput
  /** The JSON key, column header or form label that the text is the value of. */
  field?: string
}

export interface TextOptions extends ScannerOptions {
  /** Found elsewhere, as by a model. They pass the policy and the overlap rules like any others. */
  extra?: readonly Detection[]
  /** The caller will `complete` the result, so a short text need not be searched for mentions twice. */
  isCompletedLater?: boolean
}

/** All three are offsets in the whole text. */
export interface Part {
  /** Where the given text starts. It must reach PART_CONTEXT past `from` and `to`, or to the whole text's ends. */
  offset: number
  from: number
  to: number
}

/** A longer text may hold so many values that it matters which of them stand near a mention. */
const LONGEST_COMPLETED = 4 * BLOCK

const MAY_HOLD_TABLE = /[\n(<[]/

/** A policy made ready for many texts. */
export interface Detector {
  readonly policy: ResolvedPolicy
  detect(text: string, options?: TextOptions): Detection[]
  /** Joins detections from elsewhere to those already found in a text, as the option `extra` does. */
  fuse(text: string, found: Detection[], extra: readonly Detection[]): Detection[]
  /** Teaches `known` what was found in a text, and adds the mentions of all that it knows. */
  complete(text: string, found: readonly Detection[], known: KnownValues): Detection[]
  /** The same without the teaching. `lesson` is as for `KnownValues.find`. */
  recall(text: string, found: readonly Detection[], known: KnownValues, lesson?: Span): Detection[]
  /** Gives the result of `detect` for text that arrives in chunks. */
  scanner(options?: ScannerOptions): Scanner
  /** The two halves of `scanner`, for those who add to the first or share it between threads. */
  firstPass(options?: ScannerOptions): Scanner
  secondPass(options?: ScannerOptions): SecondPass
  /** The part of the second pass that reads tables. */
  segmentReader(): SegmentReader
  /**
   * One thread's share of the first pass. A cut that falls inside a value moves to the value's end,
   * so consecutive parts fit together exactly.
   */
  detectPart(text: string, part: Part): Settled
}

export function createDetector(input?: PolicyInput, settings: ReaderSettings = {}): Detector {
  const policy = resolvePolicy(input)
  const reader = createReader(policy, settings)

  const firstPass = ({ field }: ScannerOptions = {}): Scanner => new BlockScanner(reader, field)
  const secondPass = ({ known, isWhole }: ScannerOptions = {}): SecondPass =>
    new SecondPass(reader, known ?? new KnownValues(), isWhole)

  function detectAll(text: string, options: TextOptions): Detection[] {
    if (text.length > BLOCK) {
      const scanner = firstPass(options)
      const whole = joinSettled([scanner.push(text), scanner.end()])
      if (options.isCompletedLater && text.length <= LONGEST_COMPLETED) return withCells(reader, whole)
      return secondPass({ ...options, isWhole: true }).take(whole, true).detections
    }
    const detections = reader.read(text, options.field, true)
    // Most short texts are cells, with nothing left to find.
    const [first] = detections
    const isDone = first ? first.end - first.start === text.length : !MAY_HOLD_TABLE.test(text)
    if (isDone && !options.known) return detections
    if (options.isCompletedLater) return withCells(reader, { offset: 0, text, detections })
    return secondPass(options).take({ offset: 0, text, detections }, true).detections
  }

  /** The context after a part is there for a long value's sake, and mostly need not be read. */
  function scanPart(text: string, { offset, to }: Part): Detection[] {
    const scanner = new BlockScanner(reader, undefined, offset)
    const pieces = [scanner.push(text.slice(0, to - offset))]
    for (let at = to - offset; endOf(pieces[pieces.length - 1]) < Math.min(to, offset + text.length); at += BLOCK) {
      pieces.push(at < text.length ? scanner.push(text.slice(at, at + BLOCK)) : scanner.end())
    }
    return joinSettled(pieces).detections
  }

  return {
    policy,
    detect(text, options = {}) {
      checkText(text)
      const found = detectAll(text, options)
      return options.extra?.length ? reader.fuse(text, found, options.extra) : found
    },
    fuse: reader.fuse,
    complete(text, found, known) {
      known.learn(text, found)
      return reader.recall(text, found, known)
    },
    scanner: (options) => inTwoPasses(firstPass(options), secondPass(options)),
    firstPass,
    secondPass,
    segmentReader: () => new SegmentReader(reader),
    recall: reader.recall,
    detectPart: (text, part) => cutOut(text, scanPart(text, part), part),
  }
}

const endOf = ({ offset, text }: Settled): number => offset + text.length

function cutOut(text: string, detections: Detection[], { offset, from, to }: Part): Settled {
  const [start, end] = [from, to].map((cut) => safeCut({ text, detections }, cut - offset))
  const inside = detections.filter((detection) => detection.start >= start && detection.end <= end)
  return { offset: offset + start, text: text.slice(start, end), detections: inside.map((one) => shift(one, -start)) }
}

const namedDetectors = new Map<string, Detector>()

/** A named policy is compiled once. An object is compiled each time, because its owner may have changed it. */
export function detectorFor(policy: PolicyInput = 'default'): Detector {
  if (typeof policy !== 'string') return createDetector(policy)
  const detector = namedDetectors.get(policy) ?? createDetector(policy)
  namedDetectors.set(policy, detector)
  return detector
}

/** Finds personal data. Detections come in order and never overlap; offsets are UTF-16 units, half-open. */
export function detect(text: string, { policy, field }: DetectOptions = {}): Detection[] {
  return detectorFor(policy).detect(text, { field })
}
