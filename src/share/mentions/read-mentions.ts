import { parseDate } from '../../person/date.ts'
import { labelWords } from '../../person/labels/label-words.ts'
import { REMARKS } from '../../person/labels/vocabulary.ts'
import { GENERATIONS, isTitle } from '../../person/names/name-words.ts'
import type { Detector } from '../../protect/detect/detect.ts'
import { type Detection, NAME_TYPES } from '../../protect/detect/detection.ts'
import { fold, unfold } from '../../protect/detect/fold.ts'
import type { KnownValues } from '../../protect/detect/known-values.ts'
import { UNREAD_TEXT } from '../../protect/detect/languages/unread-scripts.ts'
import { mergeOverlaps } from '../../protect/detect/overlaps.ts'
import { isGivenName } from '../../protect/detect/tagger/tag-names.ts'
import { isEponymOrDrug } from '../../protect/detect/terms/listed.ts'
import type { Span } from '../../text/edits.ts'
import { CALENDAR_WORDS, isPersonalVerb, isVerbOfQuantity, titleBefore } from '../lexicon/cues.ts'
import { isSurnameAsWord, type NameFind } from '../lexicon/find-names.ts'
import type { ValueFind } from '../lexicon/find-values.ts'
import { findKnown, isMedicalTerm } from '../lexicon/finder.ts'
import { NOBODY, type PeopleLexicon } from '../lexicon/lexicon.ts'
import { mayBeSurname } from '../lexicon/ordinary-words.ts'
import { type TextWord, wordsOf } from '../lexicon/words.ts'
import { outside, withLeftovers } from './leftovers.ts'
import type { Mention, Scene } from './scene.ts'

export interface MentionReader {
  lexicon: PeopleLexicon
  /** Without it, only what the lexicon knows is found. */
  detector?: Detector
  /** What the detector has found anywhere in the release. */
  known?: KnownValues
}

/** A stretch of text with everything that was found in it. */
interface Cluster extends Detection {
  names: NameFind[]
  values: ValueFind[]
  detections: Detection[]
}

/** What the lexicon and the detector find between them, in order and without overlap, with names resolved. */
export function readMentions(
  { lexicon, detector, known }: MentionReader,
  original: string,
  scene: Scene,
  field?: string,
): Mention[] {
  const folded = fold(original)
  const { text } = folded
  const isClinical = isClinicalField(field)
  const { words, names, values, ...found } = findKnown(lexicon, text, scene.expected, isClinical)
  const terms = found.terms.map((term) => fromLexicon(term.type, term, 0))
  const termEnds = new Map(terms.map(({ start, end }) => [start, end]))
  const wordsIn = taker(words.map(({ start, end }, position) => ({ start, end, position })))
  const detections = (detector?.detect(text, { field }) ?? []).filter((detection) => {
    if (!NAME_TYPES.includes(detection.type) || detection.detector === 'deny-list') return true
    // The tables know better than the tagger whether Thessaly is a wife or a place, and where her name ends.
    const termEnd = termEnds.get(detection.start)
    if (termEnd !== undefined && !isTelling(text.slice(termEnd, Math.max(termEnd, detection.end)))) return false
    if (!GUESSERS.includes(detection.detector)) return true
    const at = wordsIn(detection)
      .filter(({ start }) => start >= detection.start)
      .map(({ position }) => position)
    if (at.length === 1 && isVerbOfQuantity(words, at[0])) return false
    if (at.length === 1 && (isSurnameAsWord(lexicon, words, at[0]) || isMedicalTerm(text, words[at[0]], false)))
      return false
    return !isClinical || mayBeNameInDiagnosis(words, at)
  })

  for (const { holders } of values) scene.noteHolders(holders)
  for (const { start, end } of detections.filter(({ type }) => type === 'DATE_OF_BIRTH' || type === 'DATE')) {
    const dates = Object.values(parseDate(text.slice(start, end)) ?? {})
    scene.noteEvidence(dates.flatMap((date) => lexicon.holders('birth', date)))
  }
  const clustered = clustersOf(names, values, [...detections, ...terms]).flatMap((cluster) =>
    mentionsIn(cluster, text, scene),
  )
  const mentions = withLeftovers(clustered, text, scene, {
    lexicon,
    known,
    isClinical,
    hidesDates: detector !== undefined,
  })
  return folded.origin ? (mergeOverlaps(mentions.map((mention) => unfold(mention, folded))) as Mention[]) : mentions
}

/** The detectors that go by a word's looks, and not by a label or a cue. */
const GUESSERS = ['tagger', 'mention']
const CLINICAL_LABEL =
  /^(?:diagnos[a-z]+|dx|icd|conditions?|problems?|diseases?|illness|disabilit[a-z]+|allerg[a-z]+|medicat[a-z]+|medicament[a-z]+|meds|drugs?|rx|procedures?|comorbidit[a-z]+|diagnoz|zhenduan)$/

/** Whether a header or a label asks for a diagnosis or the like, and not for who made it or for remarks on it. */
export function isClinicalField(field: string | undefined): boolean {
  const words = field ? labelWords(field) : []
  return words.some((word) => CLINICAL_LABEL.test(word)) && !words.some((word) => word === 'by' || REMARKS.has(word))
}

/** Among diagnoses an unknown word is a disease, unless it is a given name, has a title or is brought in as a person. */
function mayBeNameInDiagnosis(words: readonly TextWord[], positions: readonly number[]): boolean {
  const [first] = positions
  if (first === undefined || titleBefore(words, first) || /^(per|by|dr)$/.test(words[first - 1]?.text ?? ''))
    return true
  if (/^(at|in|from)$/.test(words[first - 1]?.text ?? '')) return true
  return positions.some((at) => isGivenName(words[at].text) && !words[at].isOrdinary && !isEponymOrDrug(words[at].text))
}

function fromLexicon(type: string, { start, end }: Span, confidence: number): Detection {
  return { type, start, end, confidence, detector: 'lexicon' }
}

function clustersOf(names: NameFind[], values: ValueFind[], detections: Detection[]): Cluster[] {
  const merged = mergeOverlaps([
    ...detections,
    ...values.map((value) => fromLexicon(value.type, value, 1)),
    ...names.map((name) => fromLexicon('PERSON', name, 0)),
  ])
  const [takeNames, takeValues, takeDetections] = [taker(names), taker(values), taker(detections)]
  return merged.map((span) => ({
    ...span,
    names: takeNames(span),
    values: takeValues(span),
    detections: takeDetections(span),
  }))
}

/** Hands out spans cluster by cluster. */
function taker<Found extends Span>(found: readonly Found[]): (cluster: Span) => Found[] {
  const sorted = found.toSorted((a, b) => a.start - b.start)
  let next = 0
  return ({ end }) => {
    const first = next
    while (next < sorted.length && sorted[next].start < end) next++
    return sorted.slice(first, next)
  }
}

function mentionsIn(cluster: Cluster, text: string, scene: Scene): Mention[] {
  const { names, values, detections, confidence, detector } = cluster
  const mention = (type: string, { start, end }: Span, person = NOBODY): Mention => ({
    type,
    start,
    end,
    confidence,
    detector,
    person,
  })
  const [value] = values
  if (value?.type === 'ACCOUNT_ID' && values.length === 1 && value.holders.length === 1 && value.holders[0] !== NOBODY)
    return [mention(value.type, cluster, scene.settle(value.holders))]
  // A passage that cannot be read is hidden whole, but a known name in it still says whom the text is about.
  if (detections.some(({ type }) => type === UNREAD_TEXT)) {
    const rest = outside(cluster, names).filter(({ start, end }) => /[\p{L}\p{N}]/u.test(text.slice(start, end)))
    const named = names.map((name) => mention('PERSON', name, scene.resolve(name)))
    return [...named, ...rest.map((span) => mention(UNREAD_TEXT, trimmed(span, text)))].sort(
      (a, b) => a.start - b.start,
    )
  }
  const shaped = detections.filter(({ type }) => !NAME_TYPES.includes(type))
  const hasFullName = names.some(({ candidates }) => candidates)
  // A date is only coarsened, so one that holds a name ("June Carter") must not pass for a date.
  const isDate = shaped.every(({ type }) => type === 'DATE')
  const isAddress = values.every(({ type }) => type === 'LOCATION')
  if (!isAddress || (shaped.length > 0 && !(isDate && hasFullName))) return [mention(cluster.type, cluster)]

  // The detector's address may run on into the next sentence.
  const own = names.filter((name) => !value || (isApart(name, values) && scene.hasBearerOf(name)))
  const rest = outside(cluster, own).filter((span) => isTelling(text.slice(span.start, span.end)))
  const standsApart = (name: NameFind): boolean =>
    scene.hasBearerOf(name) && !rest.some((span) => mayBeName(text.slice(span.start, span.end), name.words[0]))
  if (own.length === 0 || (rest.length > 0 && !value && !hasFullName && !own.every(standsApart))) {
    const words = wordsOf(text.slice(cluster.start, cluster.end)).map((word) => word.text)
    if (cluster.type === 'PERSON' && words.length > 1) scene.noteStranger(words)
    return [mention(cluster.type, cluster)]
  }
  return [
    ...own.map((name) => mention('PERSON', name, scene.resolve(name))),
    ...rest.map((span) => mention(cluster.type === 'DATE' ? 'PERSON' : cluster.type, trimmed(span, text))),
  ].sort((a, b) => a.start - b.start)
}

const isApart = (span: Span, others: readonly Span[]): boolean =>
  others.every(({ start, end }) => end <= span.start || span.end <= start)

/** "Maria Green" may be another Maria, and "Maria Tuesday" or "Maria ESOL" is not. */
function mayBeName(text: string, beside: TextWord): boolean {
  const fits = (word: TextWord): boolean =>
    word.isAllCapitals === beside.isAllCapitals && mayBeSurname(word.text) && !CALENDAR_WORDS.has(word.text)
  return wordsOf(text).some((word) => word.text.length === 1 || fits(word))
}

/** The detector may take in a word beside a name. A title or a plain word in lower case can stay. */
function isTelling(text: string): boolean {
  const isHarmless = ({ text: word, isOrdinary, isCapitalized, start }: TextWord): boolean =>
    isTitle(word, false) ||
    GENERATIONS.has(word) ||
    (!isCapitalized && isPersonalVerb(word)) ||
    (isOrdinary && word.length > 1 && (!isCapitalized || start === 0))
  return /\d/.test(text) || !wordsOf(text).every(isHarmless)
}

function trimmed({ start, end }: Span, text: string): Span {
  const piece = text.slice(start, end)
  return { start: end - piece.trimStart().length, end: start + piece.trimEnd().length }
}
