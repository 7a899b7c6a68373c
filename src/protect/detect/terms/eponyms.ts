import { isKnownSurname } from '../../../person/names/plausible-names.ts'
import { isGivenName, isOrdinaryWord } from '../tagger/tag-names.ts'
import { AS_A_PLACE, type Candidate, isNobodysName, isPersonsName } from './candidate.ts'
import { followsScore } from './findings.ts'
import { isKind, Kind } from './listed.ts'

const DISEASE =
  '[a-z]{2,20}(?:itis|oma|osis|pathy|emia|trophy|plasia|phasia)|disease|syndrome|palsy|disorder|sign|reflex|phenomenon|triad|contracture|chorea|ataxia|dementia|o?esophagus|cyst|ulcer|tumou?r|angina|fracture|aneurysm|diverticulum|area|position|point|spots|node|lactate'
const METHOD =
  'catheter|cath|drain|tube|lines?|frame|stockings?|splint|boot|mask|needle|forceps|contractions?|grid|rules?|lift|monitor|collar|valve|shunt|stain|smear|test|tests(?=[.,;])|scale|score|index|criteria|classification|class|grade|stage|inventory|questionnaire|assessment|protocol|procedure|operation|surgery|repair|fundoplication|maneuver|manoeuvre|units|respirations?|breathing|exercises?|tendon|bod(?:y|ies)|cells?|virus|fever|ultrasound|chart|diagram|filters?|Ig[AGM]|tutoring|models?(?! (?:for|at)\b)|simulations?|chains?|transform|distribution|correlation|regression|theorem|law|algorithm|distance|correction|method|approach'
const NAMES_DISEASE = new RegExp(`^(?:['’]s?)? (?:${DISEASE})\\b`, 'i')
const NAMES_METHOD = new RegExp(
  `^(?:(?:[ -](?:coma|fall|risk|stool|balance|depression|anxiety|cognitive|sleepiness|postnatal|rating|ankle|exact|U)){0,3}) (?:${METHOD})\\b`,
  'i',
)
/** In "Newton's law firm" the noun only describes the next one, which is a person's. */
export const FURTHER_NOUN = / (?:firm|office|practice|school|degree|partner|class|[a-z]+ing)\b/y
const NAMES_DISCOVERY = new RegExp(
  String.raw`^['’]s? (?:(?:first|second|third|last) )?(?:algorithm|laws?|theorem|lemma|conjecture|equations?|inequality|principle|paradox|razor)\b(?!${FURTHER_NOUN.source})`,
)
/** Nouns that hardly follow a person's name, so that the eponym before one need not be listed. */
export const ONLY_AFTER_EPONYM =
  /^(?:['’]s? (?:sign|palsy|phenomenon|triad|theorem)| (?:syndrome|palsy|phenomenon|reflex|catheter|maneuver|manoeuvre|criteria|classification|diet|theorem|lesion|tube|scale|test(?= (?:is |was )?(?:positive|negative))|cushion|splint|stain|ligament|hoist))\b(?![ -](?:in|up|off|out|language)\b)/i
/** A disease has these, and hardly its patient: "Barrett's surveillance". */
const COURSE_OF_DISEASE = /^['’]s (?:surveillance|flares?|exacerbation|remission|progression|ablation|segment)\b/
const AS_A_FINDING =
  /^(?:['’]s?(?= ?[,.;)\n|]| and|\t| {2}|$)|(?:['’]s)?:? (?:is |was )?(?:placed|inserted|removed|draining|intact|in place|negative|positive|neg|pos|absent|present|\d\d?\b)(?! (?:an?|the|her|his|for)\b))/
export const AS_A_RESULT = /\b(?:positive|negative|pos|neg|normal|abnormal) $/i
const AS_A_METHOD = /\b(?:an?|[Uu]s(?:e|ed|es|ing)|[Ff]ix(?:ed|es)?|[Ii]mplement(?:ed|s)?|[Rr][au]n) $/
const GRADE = / (?:I{1,3}|IV|[A-D]|\d{1,3}(?:\/\d{1,3})?)$/
const AS_A_HISTORY = /\b(?:s\/p|[Hh]\/o|[Hh]x(?: of)?|history of|diagnosed with|PMH|has)[: ]{1,2}$/

export const NAMES_INSTRUMENT =
  /^Morbus \S+$|^\S+ (?:(?:Coma|Fall|Risk|Stool|Balance|Depression|Anxiety|Rating|Sleepiness|Behavior) )+(?:Scale|Score|Index|Inventory)$/

/** "Karnofsky 70" and "Child-Pugh A". A name that people bear needs more than a grade after it. */
export function isScale({ value, before, after, isClinical }: Candidate): boolean {
  const scale = value.replace(GRADE, '')
  const isGraded = scale !== value || GRADE.test(/^ \w{1,3}\b/.exec(after)?.[0] ?? '')
  if (isGraded && isKind(scale, Kind.bareEponym) && /\d$/.test(value)) return true
  return isGraded && isKind(scale, Kind.eponym) && (!isPersonsName(scale) || followsScore(before)) && isClinical()
}

/** In "Kernig neg, Homan neg" the sign beside it shows that this is no list of patients. */
function isAmongSigns(before: string, after: string): boolean {
  const [result, next] = /^ (?:neg|pos)(?:ative|itive)?\b(?:[,;] (\w+) (?:neg|pos))?/.exec(after) ?? []
  const beside = [next, /(\w+) (?:neg|pos)[a-z]{0,5}[,;] $/.exec(before)?.[1]]
  return result !== undefined && beside.some((sign) => sign !== undefined && isKind(sign, Kind.bareEponym))
}

/** "Has Korsakoff's": a listed eponym that hardly anyone is called owns nothing there, and is no place to be at. */
function isBarePossessive(value: string, before: string, after: string): boolean {
  if (!/^['’]s(?:[,.;)\t\r\n]| and | \||$)/.test(after) || AS_A_PLACE.test(before)) return false
  return isNobodysName(value) && !isKnownSurname(value.toLowerCase())
}

export function isEponym({ value, words, before, after, isClinical }: Candidate): boolean {
  const names = isKind(value, Kind.eponym) ? [value] : words
  if (/^[A-Z][a-z]+ [A-C]$/.test(value) && isKind(words[0], Kind.eponym) && NAMES_METHOD.test(after)) return true
  const count = names.findIndex((word) => !isKind(word, Kind.eponym))
  // The tagger may have taken in the noun too, as in "Glasgow Coma Scale".
  const rest = count > 0 ? value.slice(value.indexOf(names[count - 1]) + names[count - 1].length) + after : after
  // Or the verb that opens the sentence.
  const followsVerb = words.length === 2 && isOrdinaryWord(words[0].toLowerCase()) && !isPersonsName(words[0])
  if (followsVerb && isKind(words[1], Kind.eponym) && NAMES_DISCOVERY.test(after)) return true
  if (words.length === 2 && AS_A_RESULT.test(`${words[0]} `) && isKind(words[1], Kind.eponym)) return isClinical()
  if (count === 0) {
    const isResult = AS_A_RESULT.test(before) && NAMES_METHOD.test(after)
    return words.length === 1 && !isGivenName(value.toLowerCase()) && (isResult || ONLY_AFTER_EPONYM.test(after))
  }
  // "Allen Turner's disease" is a person's. Two eponyms are joined by a hyphen.
  if (names.length > 1 && count < 0 && value.includes(' ') && isGivenName(words[0].toLowerCase())) return false
  if (NAMES_DISEASE.test(rest) || NAMES_METHOD.test(rest)) return true
  if (NAMES_DISCOVERY.test(/['’]s$/.test(value) ? `'s${after}` : rest)) return true
  if (count > 0) return false
  if (AS_A_METHOD.test(before) && !/^['’]/.test(after) && !isPersonsName(value)) return true
  if (/^-en-[A-Z]/.test(after) || isAmongSigns(before, after)) return true
  if (AS_A_RESULT.test(before) && !isGivenName(value.toLowerCase())) return true
  if (AS_A_HISTORY.test(before) && /^['’]s(?:[,.;]| and)/.test(after) && isClinical()) return true
  if (COURSE_OF_DISEASE.test(after) && isClinical()) return true
  if (isBarePossessive(value, before, after)) return true
  if (!isKind(value, Kind.bareEponym)) return !isPersonsName(words[0]) && isClinical()
  const isFinding = AS_A_FINDING.test(/['’]s$/.test(value) ? `'s${after}` : after) || AS_A_HISTORY.test(before)
  return isFinding || value.includes('-') || (!isPersonsName(value) && isClinical())
}
