// What is believed of a token before the CRF reads it: whether it can be in a name at all, and how far to lean.
import { isBeforeTitle } from '../languages/chinese.ts'
import { Language } from '../languages/identify.ts'
import { LONG_SENTENCE } from '../languages/look-up.ts'
import { isEverydayWord, LineCase } from './describe.ts'
import { findGateFeatures, isInProse, placeInSentence } from './features.ts'
import { Role } from './field-role.ts'
import { hashWord } from './hashing.ts'
import { beginLabel, CATEGORIES, OUTSIDE } from './labels.ts'
import { ACRONYM, capitalsOf, frequencyOf, Likeness, List, likenessOf, listsOf } from './lexicon.ts'
import { POST } from './setting.ts'
import { Form, type Tokens } from './tokens.ts'
import type { Weights } from './weights.ts'

/** A token with lower log odds at the gate is outside every span, which spares most of the text the CRF. */
export const GATE = -4
/** The English gate has learned from the most text, and is trusted further. */
const GATE_WITH_CAPITAL = -3.5
const GATE_WITHOUT_CAPITAL = -3

const COLON = hashWord(':')
const SHORTEST_DERIVED_WORD = 8

const IN_CODE = -0.3
const IN_PLAIN_ENGLISH = 0.5
const IN_INFORMAL_ENGLISH = 1.5
const FOR_A_GIVEN_NAME = 1.2
const FOR_A_CAPITAL = 1
const FOR_AN_UNKNOWN_CAPITAL = 2.5
const FOR_A_FULL_NAME = 2
const FOR_A_CARELESS_NAME = 2
/** A clipped note capitalizes common words in the names of forms and subjects. */
const FOR_A_COMMON_WORD_IN_A_NOTE = -0.5
/** Prose does so in those of bodies and places. Dutch had little text to learn from, and Russian's capitals are in adjectives too. */
const IN_PROSE: Partial<Record<number, number>> = { [Language.es]: 1.3, [Language.nl]: 3.5, [Language.ru]: 0.5 }
const IN_OTHER_PROSE = 2
/** Of a language without a lexicon, the capital is all that is known. */
const FOR_A_CAPITAL_ALONE = 4
/** Codes and headers are often taken for such a language. */
const FOR_AN_ACRONYM = -1.5
const UNDER_A_LABEL = 1.5
const BEFORE_A_TITLE = 3
const FOR_A_GERMAN_CAPITAL = 1.2
const FOR_A_GERMAN_NOUN = -0.3
const IN_GERMAN_PROSE = 0.45
const WITHOUT_A_CAPITAL = -0.2
/** The low threshold would else draw the words beside a name into it. */
const FOR_AN_EVERYDAY_WORD = -0.6

/**
 * Added to the log odds of a name. The languages that capitalize only names are taken at their word. English is doubted
 * most in chats and posts, where the model has least to go by, and least in code.
 */
function suspicionOf(tokens: Tokens, at: number): number {
  const language = tokens.language[at]
  if (tokens.form[at] < Form.lower) return 0
  if (language === Language.zh) return isBeforeTitle(tokens, at) ? BEFORE_A_TITLE : 0
  if (isLabelledAsName(tokens, at)) return UNDER_A_LABEL
  if (language === Language.en) return suspicionInEnglish(tokens, at)
  if (isCarelessName(tokens, at)) return FOR_A_CARELESS_NAME
  if (language === Language.de) return suspicionInGerman(tokens, at)
  if (opensFullName(tokens, at)) return FOR_A_FULL_NAME
  if (language === Language.other && isAcronym(tokens, at)) return FOR_AN_ACRONYM
  if (opensProseAsName(tokens, at)) return FOR_A_CAPITAL
  if (!hasTellingCapital(tokens, at)) return isPlainWord(tokens, at) ? FOR_AN_EVERYDAY_WORD : WITHOUT_A_CAPITAL
  if (language === Language.other) return FOR_A_CAPITAL_ALONE
  if (tokens.sentenceSize[at] === LONG_SENTENCE) return IN_PROSE[language] ?? IN_OTHER_PROSE
  if (isCommonWord(tokens, at)) return FOR_A_COMMON_WORD_IN_A_NOTE
  return tokens.entry[at] === 0 ? FOR_AN_UNKNOWN_CAPITAL : FOR_A_CAPITAL
}

const [PERSON, ORGANIZATION, PLACE] = (['person', 'organization', 'place'] as const).map((category) =>
  beginLabel(CATEGORIES.indexOf(category)),
)
/** Outside running prose any capitalized phrase might be an organization, and few identify a person. */
const ORGANIZATION_OUTSIDE_PROSE = 0.5
/** The suspicion in a post is for people's sake, so this takes it back from places and organizations. */
const NO_PERSON_IN_A_POST = Math.exp(-IN_INFORMAL_ENGLISH)
/** A Chinese name has no capital to show it, and is often spelled like a word. */
const PERSON_IN_CHINESE = 1.6

/** Leans the token's factors, from `base` on, towards a name, and among names towards a person. */
export function applyPriors(tokens: Tokens, at: number, factors: Float64Array, base: number): void {
  const suspicion = suspicionOf(tokens, at)
  if (suspicion !== 0) factors[base + OUTSIDE] *= Math.exp(-suspicion)
  if (tokens.language[at] === Language.zh) factors[base + PERSON] *= PERSON_IN_CHINESE
  if (tokens.language[at] !== Language.en || isInProse(tokens, at)) return
  factors[base + ORGANIZATION] *= ORGANIZATION_OUTSIDE_PROSE
  if (tokens.setting[at] !== POST) return
  factors[base + ORGANIZATION] *= NO_PERSON_IN_A_POST
  factors[base + PLACE] *= NO_PERSON_IN_A_POST
}

/** One of the first words, with a capital, after a label such as "Surname" or "Street". */
function isLabelledAsName({ form, fieldRole, fieldDepth }: Tokens, at: number): boolean {
  const role = fieldRole[at]
  const isTelling = (role >= Role.given && role <= Role.family) || role === Role.street
  return isTelling && form[at] === Form.title && fieldDepth[at] < 2
}

function isAcronym({ form, englishEntry, lineCase }: Tokens, at: number): boolean {
  const isKnown = capitalsOf(englishEntry[at]) === ACRONYM && listsOf(englishEntry[at]) === 0
  return isKnown && form[at] === Form.upper && lineCase[at] === LineCase.lower
}

/** Mostly written with a capital, and used like a given name: only the writer's hurry left it small. */
function isCarelessName({ form, entry, language }: Tokens, at: number): boolean {
  if (form[at] !== Form.lower || language[at] === Language.other) return false
  return capitalsOf(entry[at]) >= 4 && likenessOf(entry[at]) >> 2 === Likeness.given
}

/** A given name may be an everyday word too, but hardly before another capital. */
function opensFullName({ form, entry }: Tokens, at: number): boolean {
  const isPair = form[at] === Form.title && form[at + 1] === Form.title
  return (
    isPair && (listsOf(entry[at]) & List.given) !== 0 && (listsOf(entry[at + 1]) & (List.given | List.family)) !== 0
  )
}

/** Any word has a capital at the start of a sentence, but this one has it elsewhere too, or is unknown. */
function opensProseAsName(tokens: Tokens, at: number): boolean {
  const { form, entry, language } = tokens
  if (form[at] <= Form.lower || tokens.sentenceSize[at] !== LONG_SENTENCE || language[at] === Language.other)
    return false
  return (
    placeInSentence(tokens, at) === 2 && (entry[at] === 0 || capitalsOf(entry[at]) > 4) && !isCommonWord(tokens, at)
  )
}

/** On no list of names, and used like an ordinary word, or made from one. */
function isCommonWord({ entry, relatedEntry, englishEntry, start, end }: Tokens, at: number): boolean {
  const known = entry[at] || (end[at] - start[at] >= SHORTEST_DERIVED_WORD ? relatedEntry[at] : 0)
  return listsOf(englishEntry[at]) === 0 && likenessOf(known) >> 2 === Likeness.common && capitalsOf(known) <= 4
}

/** Every noun has a capital, so only one that the lexicon does not explain is telling. */
function suspicionInGerman(tokens: Tokens, at: number): number {
  if (tokens.form[at] === Form.lower) return isPlainWord(tokens, at) ? FOR_AN_EVERYDAY_WORD : 0
  const entry = tokens.entry[at] || tokens.relatedEntry[at]
  const isNoun = likenessOf(entry) >> 2 === Likeness.common && tokens.form[at] === Form.title
  const inProse = tokens.sentenceSize[at] === LONG_SENTENCE ? IN_GERMAN_PROSE : 0
  return (isNoun ? FOR_A_GERMAN_NOUN : FOR_A_GERMAN_CAPITAL) + inProse
}

function suspicionInEnglish(tokens: Tokens, at: number): number {
  const setting = tokens.setting[at]
  const isCommon = frequencyOf(tokens.entry[at]) === 3 && capitalsOf(tokens.entry[at]) <= 3
  if (setting !== 0 && setting !== POST)
    return tokens.fieldRole[at] >= Role.person && tokens.fieldRole[at] < Role.name ? 0 : IN_CODE
  if (isCommon && !opensWithGivenName(tokens, at)) return 0
  if (setting === POST) return IN_INFORMAL_ENGLISH
  if (isPlainlyGivenName(tokens, at)) return FOR_A_GIVEN_NAME
  return tokens.lineCase[at] === LineCase.lower || tokens.lineCase[at] === LineCase.sentence ? IN_PLAIN_ENGLISH : 0
}

/** Listed as one, used like one, and mostly written with a capital. */
function isPlainlyGivenName({ form, entry }: Tokens, at: number): boolean {
  const isListed = (listsOf(entry[at]) & List.given) !== 0 && likenessOf(entry[at]) >> 2 === Likeness.given
  return isListed && form[at] === Form.title && capitalsOf(entry[at]) >= 4
}

function opensWithGivenName(tokens: Tokens, at: number): boolean {
  return (
    tokens.form[at] === Form.title &&
    (listsOf(tokens.entry[at]) & List.given) !== 0 &&
    placeInSentence(tokens, at) === 2
  )
}

/** In lower case, mostly written so, and too long for a particle such as "de". */
function isPlainWord({ form, entry, start, end }: Tokens, at: number): boolean {
  const capitals = capitalsOf(entry[at])
  return form[at] === Form.lower && end[at] - start[at] > 3 && capitals > 0 && capitals <= 3 && listsOf(entry[at]) === 0
}

/** Any word may have a capital there, but one that the lexicon cannot even liken to another is mostly a name. */
function isUnknownAfterColon({ form, word, entry, relatedEntry, language }: Tokens, at: number): boolean {
  const isUnknown = entry[at] === 0 && relatedEntry[at] === 0 && language[at] !== Language.other
  return isUnknown && form[at] === Form.title && word[at - 1] === COLON
}

/** A note of short sentences has as many capitals as a heading. One after a small word still tells. */
function hasTellingCapital(tokens: Tokens, at: number): boolean {
  const { form, lineCase } = tokens
  if (form[at] <= Form.lower) return false
  if (isUnknownAfterColon(tokens, at)) return true
  if (lineCase[at] === LineCase.title) return form[at - 1] === Form.lower
  return lineCase[at] === LineCase.sentence && placeInSentence(tokens, at) < 2
}

/** Signs and everyday words may be part of a name, but never the whole of one unless a label says so. */
export function mayAnchorName({ form, entry, fieldRole }: Tokens, at: number): boolean {
  if (form[at] !== Form.lower) return form[at] > Form.link
  const word = entry[at]
  return capitalsOf(word) > 2 || frequencyOf(word) < 2 || listsOf(word) !== 0 || fieldRole[at] > Role.other
}

export function passesGate(tokens: Tokens, at: number, weights: Weights): boolean {
  if (tokens.language[at] === Language.en ? isFarFromNames(tokens, at) : isSmallWordOfOther(tokens, at)) return false
  const logOdds = weights.gate(findGateFeatures(tokens, at))
  if (tokens.language[at] === Language.zh) return logOdds >= GATE || isBeforeTitle(tokens, at)
  if (tokens.language[at] !== Language.en)
    return logOdds >= GATE || hasTellingCapital(tokens, at) || isCarelessName(tokens, at)
  return logOdds >= (tokens.form[at] > Form.lower ? GATE_WITH_CAPITAL : GATE_WITHOUT_CAPITAL)
}

/** Spares the gate itself most of a text: an everyday word or a sign, unless it has a label or joins two parts of a name. */
function isFarFromNames(tokens: Tokens, at: number): boolean {
  if (tokens.fieldRole[at] > Role.other) return false
  const isSign = tokens.form[at] <= Form.symbol
  if (!isSign && !isEverydayWord(tokens, at)) return false
  return isPlain(tokens, at - 1, -1) ? isSign || isPlain(tokens, at + 1, 1) : isSign && isPlain(tokens, at + 1, 1)
}

function isPlain(tokens: Tokens, at: number, step: number): boolean {
  const word = tokens.form[at] <= Form.symbol ? at + step : at
  return tokens.form[word] === Form.edge || isEverydayWord(tokens, word)
}

/** Of a language without a model only the capitals are understood. A small word before one may open an address. */
function isSmallWordOfOther({ form, lineCase, language }: Tokens, at: number): boolean {
  if (language[at] !== Language.other || form[at] !== Form.lower || lineCase[at] !== LineCase.sentence) return false
  return form[at + 1] === Form.lower || form[form[at + 1] === Form.symbol ? at + 2 : at + 1] < Form.number
}
