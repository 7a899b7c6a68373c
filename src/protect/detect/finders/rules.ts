import { KithwiseError } from '../../../error.ts'
import { remembering } from '../../../text/frequent-values.ts'
import { ISSUED_ID } from '../../../text/json/field-names.ts'
import { lazy } from '../../../text/memoize.ts'
import { cueFinder } from '../cues.ts'
import type { Detection, Finder } from '../detection.ts'
import { NAME_TYPES } from '../detection.ts'
import type { CustomRecognizer, ResolvedPolicy } from '../policy.ts'
import { RECOGNIZERS } from '../recognizers/all.ts'
import { tagNames } from '../tagger/tag-names.ts'
import { isModelName } from '../terms/model-names.ts'
import {
  BARE_STREETS,
  CUED_ADDRESSES,
  ENGLISH_ADDRESSES,
  FOREIGN_ADDRESSES,
  HOMES,
  PLAIN_HOMES,
  POSTCODES,
  SPOKEN_ADDRESSES,
  STREETS_AFTER_AT,
} from './addresses.ts'
import { ANSWERS, CUED_ANSWERS } from './answers.ts'
import { CDA_IDS, CDA_NAMES } from './cda-elements.ts'
import { findCuedNumbers } from './cued-numbers.ts'
import { ENCODED_TEXT } from './encoded-text.ts'
import { HANDLES } from './handles.ts'
import { HL7_FIELDS } from './hl7-fields.ts'
import { INTRODUCED_NAMES } from './introduced-names.ts'
import { JOINED_NAMES, PARTED_NAMES, TICKET_NAMES } from './joined-names.ts'
import { findIdOfField, LINKED_IDS, PERSONS_IDS } from './keyed-ids.ts'
import { findFieldValue, findUnreadValue, LABELLED_VALUES } from './labelled-values.ts'
import { ENCODED_PARAMETERS, LED_VALUES, LISTED_VALUES, NAMED_VALUES, type ReadField } from './named-values.ts'
import { findNumberCue } from './number-cues.ts'
import { ODD_WORDS } from './odd-words.ts'
import { OVERLOOKED_NAMES } from './overlooked-names.ts'
import { patternFinder } from './patterns.ts'
import { findPersonOfKey, PEOPLE_KEYS, PEOPLE_LISTS } from './people-keys.ts'
import { REFERENCES } from './references.ts'
import { HEADING_NAMES, ITEM_NAMES, OCCUPANTS, SENDERS, SIGNATURES, SPEAKERS } from './speakers.ts'
import { NUMBERS_IN_GROUPS, NUMBERS_IN_WORDS, SPELLED_NAMES } from './spoken-numbers.ts'
import { type Triggers, triggerFinder } from './triggers.ts'
import { findWrittenNumbers } from './written-numbers.ts'
import { X12_ELEMENTS } from './x12-elements.ts'

/** Everything that rules find in a text under a policy. `isWhole` says that the text is all of its field's value. */
export type Rules = (triggers: Triggers, field: string | undefined, isWhole: boolean) => Detection[]

const REMARK = / ?\(| - /

const builtIn = lazy(() =>
  RECOGNIZERS.map((recognizer) => ({
    type: recognizer.type,
    confidence: recognizer.confidence,
    find: patternFinder(recognizer),
  })),
)
const HAS_TRIGGER = RECOGNIZERS.map(({ trigger }) => trigger !== undefined)
const cueFinders = lazy(() =>
  RECOGNIZERS.filter(({ context, labels }) => context ?? labels).map((one) => cueFinder([one])),
)

/** Whether a field's name is some recognizer's cue, so that its values need no trigger. */
const isCue = remembering(1024, (field) => cueFinders().some((findCue) => findCue(field)))

// Where two finds are as sure and as long, the earlier rule names the type.
const OF_WORDS = [
  NUMBERS_IN_WORDS,
  CUED_ADDRESSES,
  HOMES,
  PLAIN_HOMES,
  STREETS_AFTER_AT,
  BARE_STREETS,
  FOREIGN_ADDRESSES,
]
const OF_FIELDS = [
  LABELLED_VALUES,
  HL7_FIELDS,
  X12_ELEMENTS,
  CDA_NAMES,
  CDA_IDS,
  NUMBERS_IN_GROUPS,
  ODD_WORDS,
  PEOPLE_KEYS,
  PEOPLE_LISTS,
  CUED_ANSWERS,
  REFERENCES,
  PERSONS_IDS,
  LINKED_IDS,
]
const OF_PEOPLE = [
  OCCUPANTS,
  SIGNATURES,
  SENDERS,
  JOINED_NAMES,
  PARTED_NAMES,
  TICKET_NAMES,
  INTRODUCED_NAMES,
  SPEAKERS,
  HEADING_NAMES,
  ITEM_NAMES,
  SPELLED_NAMES,
]
const OF_PLACES = [ENGLISH_ADDRESSES, SPOKEN_ADDRESSES, POSTCODES]
const OF_ACCOUNTS = [HANDLES]
const OF_ENCODINGS = [ENCODED_TEXT]
const OF_PAIRS = [NAMED_VALUES, LISTED_VALUES, LED_VALUES, ENCODED_PARAMETERS, ANSWERS]

const triggerSearch = lazy(() =>
  triggerFinder([
    RECOGNIZERS,
    OF_WORDS,
    OF_FIELDS,
    OF_PEOPLE,
    OF_PLACES,
    OF_ACCOUNTS,
    OF_ENCODINGS,
    OF_PAIRS,
    OVERLOOKED_NAMES,
  ]),
)

export const findTriggers = (text: string): Triggers => triggerSearch()(text)

function customFinder({ name, type, pattern, validate, context, confidence = 0.9 }: CustomRecognizer): Finder {
  const detector = name ?? type.toLowerCase().replaceAll('_', '-')
  const find = patternFinder({ name: detector, type, pattern: new RegExp(pattern), validate, context, confidence })
  return (text, field) => {
    try {
      return find(text, field)
    } catch (cause) {
      throw new KithwiseError('usage', `The validator of the recognizer "${detector}" failed.`, { cause })
    }
  }
}

/** Under a header such as "Client ID", a value is that id however short or odd it is. */
function findFieldNumber(text: string, field: string): Detection[] {
  const cue = findNumberCue(field)
  const value = text.trim()
  const start = text.indexOf(value)
  // In prose the word is too common to be a cue. As a key it is FHIR's.
  if (field === 'identifier' && /^(?=.*\d)\S{3,64}$/.test(value))
    return [{ type: 'ACCOUNT_ID', start, end: start + value.length, confidence: 0.55, detector: 'fhir-identifier' }]
  if (field === ISSUED_ID && value !== '')
    return [{ type: 'ACCOUNT_ID', start, end: start + value.length, confidence: 0.55, detector: 'account-id' }]
  // "Record number" is too common in prose as well. A short one counts rows.
  if (/^record[ _]?(?:number|num|no|nr)\.?$/i.test(field) && /^\d{6,20}$/.test(value))
    return [{ type: 'ACCOUNT_ID', start, end: start + value.length, confidence: 0.55, detector: 'account-id' }]
  if (cue?.distance !== 0 || !/^(?=.*\d)[\w#*+-]{3,40}$/.test(value)) return []
  const { type, name } = cue.entries[0]
  if (type === 'PHONE' || type === 'PAYMENT_CARD') return []
  return [{ type, start, end: start + value.length, confidence: 0.6, detector: name }]
}

export function compileRules(policy: ResolvedPolicy, acceptUnverifiedChecksums: boolean): Rules {
  const { types, minConfidence, leansToRecall } = policy
  const isWanted = ({ type, confidence }: Pick<Detection, 'type' | 'confidence'>): boolean =>
    types.has(type) && confidence >= minConfidence
  const recognizers = builtIn().map((one) => (isWanted(one) ? one.find : undefined))
  const custom = policy.recognizers.map(customFinder)
  const groups = [
    OF_FIELDS,
    ...(types.has('PERSON') ? [OF_PEOPLE] : []),
    ...(types.has('LOCATION') ? [OF_PLACES] : []),
    ...(types.has('USERNAME') ? [OF_ACCOUNTS] : []),
    OF_ENCODINGS,
  ]
  const needsNames = NAME_TYPES.some((type) => types.has(type))
  const readDecoded = (text: string): Detection[] =>
    [...read(findTriggers(text), undefined, false), ...(needsNames ? tagNames(text) : [])].filter(isWanted)
  const setting = { leansToRecall, readDecoded }

  const read: Rules = (triggers, field, isWhole) => {
    const { text } = triggers
    const found = findWrittenNumbers(text, acceptUnverifiedChecksums)
    for (const detection of findCuedNumbers(text, field, found, leansToRecall)) found.push(detection)
    const cue = field !== undefined && isCue(field) ? field : undefined
    const places = triggers.placesOf(RECOGNIZERS)
    for (let at = 0; at < places.length; at++) {
      const find = places[at] !== undefined || cue !== undefined || !HAS_TRIGGER[at] ? recognizers[at] : undefined
      if (find) for (const detection of find(text, cue, places[at])) found.push(detection)
    }
    triggers.ask(OF_WORDS, setting, found)
    for (const find of custom) for (const detection of find(text, field)) found.push(detection)
    for (const group of groups) triggers.ask(group, setting, found)
    if (isWhole && field !== undefined)
      found.push(
        ...findFieldValue(text, field),
        ...findFieldNumber(text, field),
        ...findPersonOfKey(text, field),
        ...findIdOfField(text, field),
      )
    return policy.name === 'llm' ? found.filter((detection) => !isModelName(text, detection)) : found
  }

  /** A header's remark, as in "Cell (mother)", parts its cue from the value, so the field is also read without it. */
  function readWhole(value: Triggers, field: string): Detection[] {
    const found = read(value, field, true)
    const remark = found.every(({ detector }) => detector === 'shape') ? field.search(REMARK) : -1
    const all = remark > 0 ? read(value, field.slice(0, remark), true) : found
    return all.concat(findUnreadValue(value.text, field, all))
  }
  const readField: ReadField = (value, field) => readWhole(findTriggers(value), field)

  return (triggers, field, isWhole) => {
    const found = isWhole && field !== undefined ? readWhole(triggers, field) : read(triggers, field, isWhole)
    triggers.ask(OF_PAIRS, readField, found)
    return found
  }
}
