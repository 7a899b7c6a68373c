import { lazy } from '../../../text/memoize.ts'
import type { Detection, EntityType } from '../detection.ts'
import { Language, markLanguages } from '../languages/identify.ts'
import { lookUpInLanguages } from '../languages/look-up.ts'
import { describeTokens, lookUpWords } from './describe.ts'
import { findAllFeatures } from './features.ts'
import { markFields } from './fields.ts'
import { type Category, LABEL_COUNT } from './labels.ts'
import { Lattice } from './lattice.ts'
import { frequentWords, lexiconOf, loadWeights, type ModelName, modelOf } from './model-data.ts'
import { nameParts } from './name-parts.ts'
import { applyPriors, mayAnchorName, passesGate } from './priors.ts'
import { markSetting } from './setting.ts'
import { readSpans, type TokenSpan } from './spans.ts'
import { tokenize } from './tokenize.ts'
import { PADDING, Tokens } from './tokens.ts'
import { findTurns, setMessageApart } from './turns.ts'
import type { Weights } from './weights.ts'

export interface TagOptions {
  /** The JSON key or column header whose value the text is. */
  field?: string
  /** Also report what is less likely to be a name. */
  leanToRecall?: boolean
}

/**
 * A token that is this likely to be in a name is hidden. A leak costs more than a false alarm, so it is under a half. The
 * less real text a model has learned from, the less its doubts are to be trusted.
 */
const THRESHOLDS: Record<ModelName, number> = { english: 0.4, cased: 0.2, chinese: 0.2 }

const LONGEST_STRETCH = 512
const LONGEST_LEAD = 16

/** The columns for texts up to this length are kept between calls. */
const KEPT_LENGTH = 1 << 16

const TYPE_OF_CATEGORY: Record<Category, EntityType> = {
  person: 'PERSON',
  organization: 'ORGANIZATION',
  place: 'LOCATION',
  street: 'LOCATION',
  postcode: 'LOCATION',
}

interface Model {
  threshold: number
  weights: Weights
  lattice: Lattice
}

const models: Partial<Record<ModelName, Model>> = {}
const keptTokens = lazy(() => new Tokens(KEPT_LENGTH))

function loadModel(name: ModelName): Model {
  const [weights, lattice] = [loadWeights(name), new Lattice(LONGEST_STRETCH)]
  lattice.setTransitions(weights.transitions)
  const model = { weights, lattice, threshold: THRESHOLDS[name] }
  models[name] = model
  return model
}

/** The steps that need no language. Training shares them. */
export function readTokens(text: string, tokens: Tokens, field: string | undefined): void {
  tokenize(text, tokens)
  markFields(text, tokens, field)
  markSetting(tokens)
  lookUpWords(tokens, lexiconOf(Language.en))
}

/** Finds people, organizations, places, streets and postcodes with the built-in model, in order and without overlap. */
export const tagNames = (text: string, options?: TagOptions): Detection[] => tagText(text, options).names

export interface TaggedText {
  names: Detection[]
  /** They hold until the next text is tagged. */
  tokens: Tokens
  /** No other language occurs. */
  isEnglish: boolean
}

export function tagText(text: string, { field, leanToRecall }: TagOptions = {}): TaggedText {
  const tokens = text.length <= KEPT_LENGTH ? keptTokens() : new Tokens(text.length)
  readTokens(text, tokens, field)
  const languages = markLanguages(text, tokens, frequentWords())
  const isEnglish = languages === 1 << Language.en
  if (!isEnglish) lookUpInLanguages(text, tokens, lexiconOf)
  describeTokens(tokens)
  const caution = leanToRecall ? 0.5 : 1
  const names: Detection[] = []
  let first = PADDING
  for (const colon of isEnglish ? [] : findTurns(text, tokens)) {
    findNames(tokens, first, colon, caution, names)
    setMessageApart(tokens, colon)
    first = colon + 1
  }
  findNames(tokens, first, tokens.limit, caution, names)
  return { names, tokens, isEnglish }
}

/** `caution` scales each model's threshold. */
function findNames(tokens: Tokens, from: number, to: number, caution: number, names: Detection[]): void {
  const { language } = tokens
  for (let first = from; first < to; ) {
    const name = modelOf(tokens.language[first])
    const model = models[name] ?? loadModel(name)
    let end = first + 1
    while (end < to && (language[end] === language[first] || modelOf(language[end]) === name)) end++
    tagPassage(tokens, first, end, model, caution, names)
    first = end
  }
}

/** Only the stretches that pass the gate are scored, and the gate is asked only around a token that may anchor a name. */
function tagPassage(tokens: Tokens, from: number, to: number, model: Model, caution: number, names: Detection[]): void {
  const { weights, lattice, threshold } = model
  for (let at = from, done = from; at < to; at++) {
    if (!mayAnchorName(tokens, at)) continue
    if (!passesGate(tokens, at, weights)) {
      done = at + 1
      continue
    }
    let first = at
    while (first > done && at - first < LONGEST_LEAD && passesGate(tokens, first - 1, weights)) first--
    let end = at + 1
    while (end < to && end - first < LONGEST_STRETCH && passesGate(tokens, end, weights)) end++
    scoreStretch(tokens, first, end, model)
    const stretch = { marginals: lattice.marginals, first, length: end - first }
    for (const span of readSpans(tokens, stretch, caution * threshold)) names.push(toDetection(tokens, span, threshold))
    done = end - first < LONGEST_STRETCH ? end + 1 : end
    at = done - 1
  }
}

function scoreStretch(tokens: Tokens, first: number, end: number, model: Model): void {
  const { weights, lattice } = model
  for (let at = first, base = 0; at < end; at++, base += LABEL_COUNT) {
    weights.score(findAllFeatures(tokens, at), lattice.factors, base)
    applyPriors(tokens, at, lattice.factors, base)
  }
  lattice.solve(end - first)
}

/** Scales the odds so as to put the threshold at one half. */
function favourRecall(probability: number, threshold: number): number {
  const scaled = (probability * (1 - threshold)) / threshold
  return scaled / (scaled + 1 - probability)
}

function toDetection(tokens: Tokens, { category, first, last, confidence }: TokenSpan, threshold: number): Detection {
  const detection: Detection = {
    type: TYPE_OF_CATEGORY[category],
    start: tokens.start[first],
    end: tokens.end[last],
    confidence: Math.round(100 * favourRecall(confidence, threshold)) / 100,
    detector: 'tagger',
  }
  if (category === 'person' && tokens.language[first] !== Language.zh) detection.parts = nameParts(tokens, first, last)
  return detection
}
