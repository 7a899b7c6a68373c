// Drugs, eponyms, products and headings look like names, and a text without them is of little use. One stays visible
// only where nothing says that it stands for a person.
import { wordList } from '#word-lists'
import { REGIONS } from '../../person/address-words.ts'
import { isKnownGivenName } from '../../person/given-names.ts'
import { isPlainHeader } from '../../person/labels/classify-label.ts'
import { isHeaderOfThings } from '../../person/labels/vocabulary.ts'
import { monthNames } from '../../person/months.ts'
import { SHORT_TITLES } from '../../person/name-words.ts'
import type { Span } from '../../text/edits.ts'
import { remembering } from '../../text/frequent-values.ts'
import { lazy } from '../../text/memoize.ts'
import { lookUpLine, wordSet } from '../../text/word-list.ts'
import { foreignCues } from './cue-words.ts'
import { CONCENTRATION } from './cut-names.ts'
import { type Detection, NAME_TYPES } from './detection.ts'
import { introductionBefore } from './finders/introduced-names.ts'
import { isFamilyName } from './finders/person-names.ts'
import { ADDRESS_HEADING, anyOf, isAt, matchAt, matchesOf } from './letters.ts'
import { isGivenName, isListedName, isOrdinaryWord } from './tagger/tag-names.ts'
import { mayBeListedTerm } from './term-sieve.ts'

/** The letters of data/terms.js. A bare eponym needs no noun after it: "Foley placed". */
const Kind = { drug: 'd', eponym: 'e', bareEponym: 'E', product: 'p', brand: 'b', alsoName: 'n', model: 'm' }

const keyOf = (term: string): string =>
  term
    .normalize('NFD')
    .toLowerCase()
    .replace(/['’]s\b|[\0-/:-`{-\xbf\u2010-\u2019]|[\u0300-\u036f]/g, '')
const kindsOfKey = (key: string): string | undefined => lookUpLine(wordList('terms'), key)

/** Languages end a drug's name each in their own way: "losartana", "Sertralin". Such a name is nobody's if it is long. */
function isForeignDrug(key: string): boolean {
  const stem = key.replace(/[aeo]$/, '')
  return stem.length > 7 && (kindsOfKey(stem) === Kind.drug || kindsOfKey(`${stem}e`) === Kind.drug)
}

const lookUpKinds = remembering(8192, (term) => {
  const key = keyOf(term)
  return kindsOfKey(key) ?? (isForeignDrug(key) ? Kind.drug : '')
})
const kindsOf = (term: string): string => (mayBeListedTerm(term) ? lookUpKinds(term) : '')
const isKind = (term: string, kind: string): boolean => kindsOf(term).includes(kind)

export function isProductOrDrug(word: string): boolean {
  return /[dpm]/.test(kindsOf(word))
}

export function isEponymOrDrug(word: string): boolean {
  return /[deE]/.test(kindsOf(word))
}

/** Written as the name of a thing is, and not as a remark that may mention somebody. */
const AS_A_TITLE = /^[\w-]+(?: (?:[A-Z\d][\w.+-]*|mg|mcg|ml)){0,5}$/
/** An agenda has items too. */
const AS_AN_ERRAND = /^(?:call|ring|e-?mail|text|ask|tell|meet|thank|remind|visit|invite|contact|pay|welcome) /i

const headsThings = remembering(1024, isHeaderOfThings)

/** Whether a whole cell is what its header says, such as a drug, an article or a job, though people may bear its name. */
export function isThingOfField(value: string, field: string | undefined): boolean {
  if (field === undefined || value.length > 60 || !headsThings(field)) return false
  const cell = value.trim()
  return AS_A_TITLE.test(cell) && !AS_AN_ERRAND.test(cell) && !plainlyNamesPerson(cell)
}

/** A given name with a surname, or a word after a title or another introduction: "Mrs Okafor", "Nurse Fergus". */
function plainlyNamesPerson(value: string): boolean {
  const words = value.toLowerCase().split(/\.? /)
  const given = words.findIndex(isGivenName)
  const isSurname = (word: string): boolean => isFamilyName(word) && !isOrdinaryWord(word)
  if (given >= 0 && words.slice(given + 1).some((word) => word.split('-').some(isSurname))) return true
  if (words.slice(0, -1).some((word) => SHORT_TITLES.has(word))) return true
  return matchesOf(/ /g, value).some(
    ({ index }, at) => !isOrdinaryWord(words[at + 1]) && introductionBefore(value, index + 1) !== undefined,
  )
}

/** A find of the tagger, with what stands beside it. */
interface Candidate {
  value: string
  words: string[]
  before: string
  after: string
  isClinical: () => boolean
}

const NEAR = 48
const ACTS_AS_PERSON =
  /^(?:,? (?:MD|RN|Jr|Sr|aged?|who)\b|,? \(?\d\d?(?:\)|,| ?y)| (?:said|says|told|called|calls|phoned|asked|asks|wrote|emailed|texted|replied|stated|states|reports|reported|denies|lives|lived|came|visited|arrived|agreed|wants|feels|thinks|died|was born|and (?:I|her|his)|is (?:my|her|his|our))\b)/

const CLINICAL =
  /\d ?(?:mg|mcg|mL)\b|\b(?:[Pp]t|[Pp]atient|[HDRT]x|HPI|PMH|BP|BID|TID|PRN|PO|IV|s\/p|c\/o|h\/o|[Mm]eds|[Mm]edications?|[Aa]llerg(?:y|ies|ic)|[Ee]xam|dose|disease|syndrome|palsy|dementia|contracture|catheter|surgery|diagnos[a-z]+|prescri[a-z]+|[a-z]{4,20}(?:itis|ectomy|oscopy))\b/

const DISEASE =
  '[a-z]{2,20}(?:itis|oma|osis|pathy|emia|trophy|plasia|phasia)|disease|syndrome|palsy|disorder|sign|reflex|phenomenon|triad|contracture|chorea|ataxia|dementia|o?esophagus|cyst|ulcer|tumou?r|angina|fracture|aneurysm|diverticulum|area|position|point|spots|node|lactate'
const METHOD =
  'catheter|cath|drain|tube|lines?|frame|stockings?|splint|boot|mask|needle|forceps|contractions?|grid|rules?|lift|monitor|collar|valve|shunt|stain|smear|test|tests(?=[.,;])|scale|score|index|criteria|classification|class|grade|stage|inventory|questionnaire|assessment|protocol|procedure|operation|surgery|repair|fundoplication|maneuver|manoeuvre|units|respirations?|breathing|exercises?|tendon|bod(?:y|ies)|cells?|virus|fever|ultrasound|chart|diagram|filters?|Ig[AGM]|tutoring|models|simulations?|chains?|transform|distribution|correlation|regression|theorem|law|algorithm|distance|correction|method|approach'
const NAMES_DISEASE = new RegExp(`^(?:['’]s?)? (?:${DISEASE})\\b`, 'i')
const NAMES_METHOD = new RegExp(
  `^(?:(?:[ -](?:coma|fall|risk|stool|balance|depression|anxiety|cognitive|sleepiness|postnatal|rating|ankle|exact|U)){0,3}) (?:${METHOD})\\b`,
  'i',
)
const NAMES_DISCOVERY =
  /^['’]s? (?:(?:first|second|third|last) )?(?:algorithm|laws?|theorem|lemma|conjecture|equations?|inequality|principle|paradox|razor)\b(?! (?:firm|office|practice|school|degree|partner|class|[a-z]+ing)\b)/
/** Nouns that hardly follow a person's name, so that the eponym before one need not be listed. */
const ONLY_AFTER_EPONYM =
  /^(?:['’]s? (?:sign|palsy|phenomenon|triad|theorem)| (?:syndrome|palsy|phenomenon|reflex|catheter|maneuver|manoeuvre|criteria|classification|diet|theorem|lesion|tube|scale|test(?= (?:is |was )?(?:positive|negative))|cushion|splint|stain|ligament|hoist))\b(?![ -](?:in|up|off|out|language)\b)/i
const AS_A_FINDING =
  /^(?:['’]s?(?= ?[,.;)\n|]| and|\t| {2}|$)|(?:['’]s)?:? (?:is |was )?(?:placed|inserted|removed|draining|intact|in place|negative|positive|neg|pos|absent|present|\d\d?\b)(?! (?:an?|the|her|his|for)\b))/
const AS_A_RESULT = /\b(?:positive|negative|pos|neg|normal|abnormal) $/i
const GRADE = / (?:I{1,3}|IV|[A-D]|\d{1,3}(?:\/\d{1,3})?)$/
const AS_A_HISTORY = /\b(?:s\/p|[Hh]\/o|[Hh]x(?: of)?|history of|diagnosed with|PMH|has)[: ]{1,2}$/

const isPersonsName = (word: string): boolean => isListedName(word.toLowerCase())

/** "Karnofsky 70" and "Child-Pugh A". A name that people bear needs more than a grade after it. */
function isScale({ value, after, isClinical }: Candidate): boolean {
  const scale = value.replace(GRADE, '')
  const isGraded = scale !== value || GRADE.test(/^ \w{1,3}\b/.exec(after)?.[0] ?? '')
  if (isGraded && isKind(scale, Kind.bareEponym) && /\d$/.test(value)) return true
  return isGraded && isKind(scale, Kind.eponym) && !isPersonsName(scale) && isClinical()
}

/** In "Kernig neg, Homan neg" the sign beside it shows that this is no list of patients. */
function isAmongSigns(before: string, after: string): boolean {
  const [result, next] = /^ (?:neg|pos)(?:ative|itive)?\b(?:[,;] (\w+) (?:neg|pos))?/.exec(after) ?? []
  const beside = [next, /(\w+) (?:neg|pos)[a-z]{0,5}[,;] $/.exec(before)?.[1]]
  return result !== undefined && beside.some((sign) => sign !== undefined && isKind(sign, Kind.bareEponym))
}

function isEponym({ value, words, before, after, isClinical }: Candidate): boolean {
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
  if (/^-en-[A-Z]/.test(after) || isAmongSigns(before, after)) return true
  if (AS_A_RESULT.test(before) && !isGivenName(value.toLowerCase())) return true
  if (AS_A_HISTORY.test(before) && /^['’]s(?:[,.;]| and)/.test(after) && isClinical()) return true
  if (!isKind(value, Kind.bareEponym)) return !isPersonsName(words[0]) && isClinical()
  const isFinding = AS_A_FINDING.test(/['’]s$/.test(value) ? `'s${after}` : after) || AS_A_HISTORY.test(before)
  return isFinding || value.includes('-') || (!isPersonsName(value) && isClinical())
}

const DOSE =
  /^(?: [A-Z]{2})? \(?\d[\d.,/-]{0,9} ?(?:mg|mcg|µg|m[lL]|mEq|IU|units?|puffs?|tabs?|tablets?)\b|^ (?:PO|IV|IM|BID|TID|QID|QHS|PRN|prn|bid|tid|inhaler|tablets?|patch|injection)\b/
const GIVEN_AS_DRUG =
  /\b(?:takes?|taking|took|start(?:ed)?|continued?|stop(?:ped)?|hold|prescribed|refill(?:ed)?|allergic to|on|meds:|medications:|allergies:) $/i
const NEXT_IN_LIST = /^(?:,|,? and|,? or| ?\/) ?([\w.+#-]{2,24})/
const LAST_IN_LIST = /([\w.+#-]{2,24})(?: \d[\d.]{0,5} ?[a-z]{1,5})?(?:,|,? and|,? or| ?\/) ?$/

/** Whether a term of this kind that is nobody's name stands next to it in a list. */
function isListedBeside({ before, after }: Candidate, kind: string): boolean {
  const further = after.replace(NEXT_IN_LIST, '')
  const beside = [
    LAST_IN_LIST.exec(before),
    NEXT_IN_LIST.exec(after),
    further === after ? null : NEXT_IN_LIST.exec(further),
  ]
  return beside.some((match) => match && isKind(match[1], kind) && !isGivenName(keyOf(match[1])))
}

function isDrug(candidate: Candidate): boolean {
  const { value, words, before, after } = candidate
  const isListed =
    isKind(value, Kind.drug) || words.every((word) => isKind(word, Kind.drug) || /^(?:[A-Z]{2}|\d+)$/.test(word))
  if (!isListed || !/[A-Za-z]{3}/.test(value))
    return (
      words.length === 1 &&
      !isPersonsName(value) &&
      (DOSE.test(after) || (!isKnownGivenName(keyOf(value)) && isListedBeside(candidate, Kind.drug)))
    )
  if (!words.some(isPersonsName)) return true
  const isGiven = GIVEN_AS_DRUG.test(before) && /^(?:[,.;\n]|$| (?:and|for|daily|as)\b)/.test(after)
  return (
    DOSE.test(after) ||
    isListedBeside(candidate, Kind.drug) ||
    (isGiven && (candidate.isClinical() || !isGivenName(keyOf(value))))
  )
}

const SERVICES = wordSet(
  'ortho neuro cardio peds psych onc derm gyn rehab pulm heme endo uro rheum anesthesia telemetry',
)

/** Clinical notes are full of abbreviations that the tagger takes for places. A state's has a town before it. */
function isClinicalShorthand({ value, isClinical }: Candidate, { confidence, type }: Detection): boolean {
  if (SERVICES.has(value.toLowerCase())) return true
  if (/^(?:GCS|BIBA|MOC|FOC|NP|RN|DO|PA-C|LCSW|MSW|APRN|SLP|OTR|BCBA|LMFT|LPC)$/.test(value)) return true
  return /^[A-Z]{3,4}$/.test(value) && type !== 'PERSON' && confidence < 0.8 && isClinical()
}

const AS_EMPLOYER =
  /\b(?:works?|worked|working|job|employed|intern|engineer|manager|employer:?)(?: at| for| by| with)? $/i
const AS_A_TOOL =
  /\b(?:using|uses?|via|install(?:ed)?|upgraded?|running|written in|built (?:in|with|on)|deployed (?:to|on|with)) $/i
const IN_OPERATION =
  /^ (?:v?\d+(?:\.\d+)+|(?:is|are|was) down|server|cluster|job|build|pipeline|app|script|code|plugin|version|database|node|gem)s?\b/
const AS_GOODS = /\b(?:ordered|bought|purchased|returned|received) (?:the|an?|my|your|our) $/

const AS_A_COMPANY = /\b(?:at|joined|joins|left|hired by) $/

function isProduct(candidate: Candidate, { type }: Detection): boolean {
  const { value, words, before, after } = candidate
  if (type === 'ORGANIZATION' && AS_A_COMPANY.test(before)) return false
  if (
    words.length === 1 &&
    AS_GOODS.test(before) &&
    /^ [a-z]{3}/.test(after) &&
    !/^ (?:famil|kids|child|and\b)/.test(after)
  )
    return true
  const named = words.filter(
    (word, at) => !/^\d/.test(word) && !(at > 0 && /^(?:Ultra|Pro|Plus|Mini|Lite)$/.test(word)),
  )
  const isListed =
    isKind(value, Kind.product) || (named.length > 0 && named.every((word) => isKind(word, Kind.product)))
  if (!isListed || AS_EMPLOYER.test(before)) return false
  if (!named.some((word) => isGivenName(keyOf(word)) || (isPersonsName(word) && !isOrdinaryWord(keyOf(word)))))
    return true
  return isListedBeside(candidate, Kind.product) || AS_A_TOOL.test(before) || IN_OPERATION.test(after)
}

const AS_STAFF = /^(?:['’]s)? (?:employee|engineer|manager|staff|intern|driver|worker|exec|director|CEO|as an?\b)/

/** A brand that nobody is called is the thing itself, unless it may say where somebody is or works. */
function isBrand({ value, before, after }: Candidate, { type }: Detection): boolean {
  if (!isKind(value, Kind.brand) || value.length < 5 || value.includes(' ')) return false
  // Outside a sentence, as in a signature or a cell, a company is somebody's.
  if (type === 'ORGANIZATION' && (!/[a-z] $/.test(before) || AS_A_COMPANY.test(before) || AS_STAFF.test(after)))
    return false
  return !isKind(value, Kind.alsoName) && !isPersonsName(value) && !AS_A_PLACE.test(before) && !AS_EMPLOYER.test(before)
}

/** The words that documents are laid out with. None is a name, alone or with a number. */
const LAYOUT_WORDS = wordSet(`
  total totals subtotal grand sum net gross balance amount line item items row column sheet table figure section chapter step
  part appendix summary overview notes note data report budget payroll invoice receipt quarter week month year date status
  description details category type other misc average count tax subject agenda minutes action plan assessment history
  speaker agent caller customer client patient interviewer participant user assistant system level phase tier group q
  shift rota roster
`)
const MONTHS = new Set(monthNames().map(([name]) => name))
/** No surname is one of these, as in "hope thats ok". */
const CONTRACTIONS = wordSet('thats its youre theyre ive dont cant whats theres')
const DEGREE = /^(?:[BM]\.?Sc?|[BM]A|[BM]Eng|MBA|Ph\.?D)\.? /

function isLayout({ value, words, before, after }: Candidate): boolean {
  const named = words.map((word) => word.toLowerCase().replace(/\d{1,3}$/, '')).filter(Boolean)
  if (words.length > 1 && CONTRACTIONS.has(words[1])) return isOrdinaryWord(words[0])
  if (MONTHS.has(value)) return /\d(?: de)? $/.test(before)
  if (DEGREE.test(value)) return named.slice(1).every(isOrdinaryWord)
  if (named.length === 1 && named[0] === 'page') return /\d/.test(value) || /^ \d/.test(after)
  return named.length > 0 && !/^\d/.test(value) && named.every((word) => LAYOUT_WORDS.has(word))
}

const countries = lazy(() => {
  const names = new Intl.DisplayNames('en', { type: 'region', fallback: 'none' })
  const letters = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ']
  const official = letters.flatMap((first) => letters.map((second) => names.of(first + second) ?? ''))
  const usual =
    'US USA UK UAE EU America Britain GreatBritain England Scotland Wales Korea Turkey Holland Europe Asia Africa'
  return new Set([...official.filter(Boolean), ...usual.split(' ')].map(keyOf))
})

const EDITION = /^v?\d|^(?:Code|Pro|Flash|Mini|Turbo|Desktop|Agent|SDK|API|CLI|AI|PBC|md)$/i
const MOSTLY_PEOPLE = /^(?:gemma|kimi|sora|cline|phi)$/i

/** No date, amount or phone number is written so. */
const VERSION = / (?:v\d+\.\d|\d{1,3}\.\d\d?\.\d(?!\d)|\d{1,3}\.0\.\d|(?<=(?:[Vv]ersion|OS):? \w{2,20} )\d+\.\d)/y

function isBeforeVersion(text: string, start: number, end: number): boolean {
  return (
    matchAt(VERSION, text, end) !== null && !text.slice(start, end).includes(' ') && !introductionBefore(text, start)
  )
}

/** Whether it is a product with its version, or a language model or its maker, which a model must be able to read of. "Mr Claude" is neither. */
export function isModelName(text: string, { type, start, end, detector }: Detection): boolean {
  if (!NAME_TYPES.includes(type)) return false
  const value = text.slice(start, end).replace(/['’]s$/, '')
  const words = value.split(/[\s.-]+/)
  if (isBeforeVersion(text, start, end) && !/-label$|-field$|^deny-list$/.test(detector)) return true
  const named = words.filter((word) => !EDITION.test(word))
  if (!isKind(value, Kind.model) && !(named.length > 0 && named.every((word) => isKind(word, Kind.model)))) return false
  const after = text.slice(end, end + NEAR)
  if (words.length > 1 || /^[ -]\d\.?\d?\b/.test(after)) return true
  if (MOSTLY_PEOPLE.test(value) || /-label$|-field$|^deny-list$/.test(detector)) return false
  const introduction = introductionBefore(text, start) ?? 'greeting'
  return (introduction === 'greeting' || introduction === 'naming') && !/^ is (?:my|her|his) /.test(after)
}

const isCountry = (name: string | undefined): boolean => countries().has(keyOf(name ?? ''))

const opensWithCountry = remembering(8192, (value) => isCountry(value) || isCountry(value.split(/[.,;] /)[0]))

function isCommonKnowledge({ value, words, before, after }: Candidate, { type }: Detection): boolean {
  if (isCountry(value)) {
    const beside = [
      /([A-Z][A-Za-z ]{2,30})["']?, ?["']?$/.exec(before),
      /^["']?, ?["']?([A-Z][A-Za-z ]{2,30})/.exec(after),
    ]
    return type !== 'PERSON' || !isGivenName(keyOf(value)) || beside.some((match) => isCountry(match?.[1]))
  }
  return (
    isKind(value, Kind.brand) && !AS_EMPLOYER.test(before) && (type === 'ORGANIZATION' || !words.some(isPersonsName))
  )
}

const hasListedWord = remembering(8192, (value) => {
  const words = value.split(/[\s/–.,;-]+/)
  const isListed = (word: string): boolean =>
    /[deEpb]/.test(kindsOf(word)) ||
    CONTRACTIONS.has(word) ||
    LAYOUT_WORDS.has(word.toLowerCase().replace(/\d+$/, '')) ||
    SERVICES.has(word.toLowerCase())
  return (
    isListed(value) ||
    MONTHS.has(value) ||
    words.some(isListed) ||
    /^[A-Z-]{2,4}$|^Page/.test(value) ||
    DEGREE.test(value)
  )
})
const SHOWS_TERM = new RegExp(`${ONLY_AFTER_EPONYM.source}|${DOSE.source}`.replace(/(?<!\[)\^/g, ''), 'iy')
const LEADS_TO_TERM = new RegExp(`(?<=${AS_GOODS.source.slice(0, -1)}|${AS_A_RESULT.source.slice(0, -1)})`, 'iy')

/** Rules out most names for far less than the tests above. */
function mayBeTerm(text: string, { start, end }: Detection, isClinical: () => boolean): boolean {
  return (
    hasListedWord(text.slice(start, end)) ||
    (/[,d] /.test(text.slice(start - 2, start)) && isClinical()) ||
    Boolean(matchAt(SHOWS_TERM, text, end) ?? matchAt(LEADS_TO_TERM, text, start))
  )
}

const TIME_ZONE =
  /(?<=(?:Africa|America|Asia|Atlantic|Australia|Europe|Pacific|US)\/(?:\w{1,20}[/_])?)|(?:Africa|America|Asia|Atlantic|Australia|Europe|Pacific|US)\/[A-Z]/y
const VEHICLE =
  /(?:(?<=\b(?:(?:19|20)\d\d|an?|[Vv]ehicle:|[Cc]ar:|black|white|silver|gr[ae]y|blue|red|green) )(?:Ford|Dodge|Kia|Mercedes|Lincoln|Tesla)|Ford(?= F-\d)|Toyota|Honda|Nissan|Hyundai|Chevy|Chevrolet|Subaru|Mazda|Jeep|Vauxhall|Volkswagen|Buick|Chrysler|Renault|Peugeot|Skoda) [A-Z][\w-]+/y
const APPLIED =
  / (?:(?:applied|given|administered|dispensed|issued|inserted|infusing)(?:[.,;]|\r?\n|$| as prescribed| at \d)|nocte|TDS|QDS|cream|gel|ointment|sachets?)(?![a-z])/y
/** These follow a person's name too, as on a ward's list. */
const MAYBE_APPLIED = / (?:[a-z]{3,20}(?:itis|pathy|trophy|plasia)\b|(?<=[,:] \w{3,20} )placed[.,;])/y
const SAYS_MORE = new RegExp(`${APPLIED.source}|${MAYBE_APPLIED.source}`, 'y')
/** With its space, or elided as in "maladie d'". */
const diseaseLead = (): string =>
  `(?:${anyOf(foreignCues('disease'))} |${anyOf(
    foreignCues('disease')
      .filter((cue) => cue.endsWith(' de'))
      .map((cue) => cue.slice(0, -1)),
  )}['’])`
const foreignLeads = lazy(() => ({
  any: new RegExp(`(?<=${anyOf(foreignCues('takes'))} |${diseaseLead()})`, 'iy'),
  drug: new RegExp(`(?<=(?:^|\\s)${anyOf(foreignCues('takes'))} )`, 'iy'),
  eponym: new RegExp(`(?<=(?:^|[\\s'’])${diseaseLead()})`, 'iy'),
}))
const AS_A_PLACE = /\b(?:at|in|from|near|to|of|en|de|à|a|em|da|di|bei|aus|bij) (?:the )?$/i
const NAMES_A_FORM = /^(?:Modulo|Modello|Modelo|Formul[aá]rio|Formulaire|Formular|Formulier) [A-Z\d-]{2,8}$/
const PARTICIPLE = /^[a-zß-ÿ]{3,20}[aiu][dt][oa]s?$/
const AUXILIARY = /(?:^| )(?:ha|han|he|hemos|había|fue|está|foi|tem|è|hanno|sido|stat[oa]) $/
/** Initials with no town before them are no state. */
const LABELS_A_DATE = /(?<![a-z],? )(?:[A-Z]\.){2,3}:? \d{1,4}[/.-]\d{1,2}[/.-]\d/y
const NAMED_IN_LAW =
  /(?:Miranda (?:rights|warnings?)|Brady (?:motion|violation)|Terry stop|Alford plea|Amber [Aa]lert|Robert['’]s Rules|Megan['’]s Law)\b(?! (?:to|over|about|by)\b)/y
const OPENS_ANSWER = /(?<=(?:^|\n)(?:A\.|[A-Za-z]{1,12}:) )\w+[,.] /y
const NAMES_A_PROGRAM = /^[A-Z]\w+(?: [A-Z]\w+)? (?:Therapy|Plus|Premium)$/
const NAMES_A_TEST = /^[A-Z]{3,6}-(?:I{1,3}|I?V|R|\d\d?)$/
const TEST_OF_TWO_AUTHORS = /(?<=\b(?:the|and) )[A-Z][a-z]+-[A-Z][a-z]+ (?:I{2,3}|I?V)\b/y
/** A brand, and then its model's number or what it makes. */
const BRANDED_GOODS =
  /[A-Z][A-Za-z]+(?: [A-Z][a-z]+){0,2} (?:[A-Z]{1,2}-?\d{2,3}\b|(?:dishwasher|washer|dryer|fridge|freezer|oven|boiler|furnace|heater|faucet|tap|toilet|vacuum|mower|drill|printer|laptop|shelves|mattress|stroller)s?\b)/y
/** "My Miele C3": whatever is owned and has a model's number is goods. */
const OWNED_MODEL = /(?<=\b(?:[Mm]y|[Oo]ur|[Yy]our|new) )[A-Z][a-z]+ [A-Z]{1,2}\d{1,4}\b/y
const FURNISHING = /^(.+) (?:Bed|Chair|Sofa|Desk|Lamp|Table|Room)$/
const URL_SCHEME = /(?:mailto|tel|sms|callto|sips?|xmpp|geo|urn):\S|[a-z]{2,16}:\/\//y
const AFTER_CODE_SYSTEM =
  /(?<=\b(?:CPT|HCPCS|NDC|LOINC|SNOMED(?:[ -]CT)?|ICD(?:-?\d\d?)?(?:-CM|-PCS)?|RxNorm|CVX|DRG)(?: codes?)?:? #?(?:[A-Z\d.-]{3,13}, ){0,6})[A-Z]?\d[\d.-]*/y
const STATUS_OF_REQUEST = /(?<=HTTP\/\d(?:\.\d)?" )\d{3} \d+/y
const WEAK = 0.66
const LOG_DATE = /(?:Jan|Mar|Apr|May|Jun|Aug) {1,2}\d\d? \d\d:\d\d:\d\d|(?<=\d\d\/)[A-Z][a-z]{2}\/\d{4}:\d\d/y

export const isMonthOfLog = (text: string, { start, end }: Span): boolean =>
  end - start === 3 && isAt(LOG_DATE, text, start)

const NAMES_INSTRUMENT =
  /^Morbus \S+$|^\S+ (?:(?:Coma|Fall|Risk|Stool|Balance|Depression|Anxiety|Rating|Sleepiness|Behavior) )+(?:Scale|Score|Index|Inventory)$/

/** "Mi" may be a speaker, while "MI" is a middle initial. */
const isFormLabel = (value: string): boolean =>
  value === 'MI' || (isPlainHeader(value) && value.length > 3 && !isGivenName(value.toLowerCase()))

const MIXED_WORD = /(?<=(?<![A-Za-z\d])(?=([A-Za-z\d]{6,10})(?![A-Za-z\d]))[A-Za-z\d]{0,9})/y

/** Part of a word such as "xQ3fTa", which ends the name of a temporary folder. */
function isRandomWord(text: string, start: number, end: number): boolean {
  if (end - start > 10 || text.slice(start, end).includes(' ')) return false
  const word = matchAt(MIXED_WORD, text, start)?.[1] ?? ''
  const pieces = word.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? []
  if (pieces.length < 3 || !/[a-z]/.test(word) || !/.[A-Z]/.test(word)) return false
  return pieces.every((piece) => piece.length < 3 || (piece.length < 5 && !isPersonsName(piece)))
}

const LAST_OF_FOREIGN_LIST = /(?<=([^\s,]{6,24}) (?:y|e|et|und|en) )[^\s.;]{6,24}(?:[.;]|\r?\n|$)/y

/** In "Toma Omeprazol y Fulanil." the sentence ends before the last word could do anything. */
function endsForeignListOfDrugs(text: string, start: number, end: number): boolean {
  const before = matchAt(LAST_OF_FOREIGN_LIST, text, start)?.[1]
  if (!before || !isKind(before, Kind.drug) || isPersonsName(before) || isKnownGivenName(keyOf(before))) return false
  const value = text.slice(start, end)
  return !isPersonsName(value) && !isKnownGivenName(keyOf(value))
}

/** "Windsor Chair" and "Superior Twin Room", but not a patient's bed. */
function isFurnishing(value: string, type: Detection['type']): boolean {
  const style = FURNISHING.exec(value)?.[1].split(' ')
  const isStyle = (word: string): boolean =>
    isOrdinaryWord(word.toLowerCase()) || (type !== 'PERSON' && /^[A-Z]/.test(word) && !isPersonsName(word))
  return style?.every(isStyle) === true && !isGivenName(style[0].toLowerCase())
}

const SUBSTANCE = /^[A-Za-z]{4,}(?:in|ine|ase|ide|ate|ol|ium|gen)$/
const AFTER_RESULT = /(?<=\d(?: {1,40}[\w/%µ]{1,8}){0,2}(?: {2,60}|\t))/y
const MEASURES = / (?:score|scale|index):? (?:of |is |was )?(?:\d|I{1,3}\b)/y
const SEEN_IN_A_SAMPLE = / (?:bodies|cells|rods|crystals|(?:in)?direct(?=:? +(?:[Nn]eg|[Pp]os)))/y
const OPENS_HEADING = /(?<=^|\n|[.!?] )/y

/** A substance before its concentration, a result's reference range, or a scale or finding that no list holds. */
function isOfLaboratory(text: string, { type, start, end }: Detection, value: string): boolean {
  if (/^\d[\d.]*[-–]\d[\d.]*$/.test(value))
    return isAt(AFTER_RESULT, text, start) && /\bref(?:erence|\.)? (?:range|interval)/i.test(text)
  if (text[end] !== ' ' || value.includes(' ')) return false
  if (isAt(SEEN_IN_A_SAMPLE, text, end)) return value.includes('-') || isKind(value, Kind.eponym)
  if (type === 'PERSON') return false
  if (isAt(CONCENTRATION, text, end)) return SUBSTANCE.test(value) && !isPersonsName(value)
  return isAt(MEASURES, text, end) && !isGivenName(keyOf(value)) && CLINICAL.test(text)
}

const HEADS_A_SECTION =
  / (?:cause|summary|plan|action|step|note|finding|outcome|result|detail|history|status|reason|goal|factor|comment)s?$/

/** "Root Cause:". A place of ordinary words opens a line too, as in "Mill Lane: no answer", so the last word decides. */
function isHeading(text: string, { type, start }: Detection, value: string): boolean {
  const lower = value.toLowerCase()
  if (type === 'PERSON' || !HEADS_A_SECTION.test(lower)) return false
  return isAt(OPENS_HEADING, text, start) && lower.split(' ').every(isOrdinaryWord)
}

/** What no list holds, and yet its form or the words beside it show to be a thing. */
function isUnlistedTerm(text: string, name: Detection): boolean {
  const { type, start, end, confidence } = name
  const value = text.slice(start, end)
  if (isOfLaboratory(text, name, value) || (text[end] === ':' && isHeading(text, name, value))) return true
  if ((text[start - 1] === '/' || text[end] === '/' || value.includes('/')) && matchAt(TIME_ZONE, text, start))
    return type !== 'PERSON' || !isGivenName(keyOf(value))
  if (value.length < 8 && /^bill(?: to)?$/i.test(value)) return matchAt(ADDRESS_HEADING, text, start) !== null
  if (type === 'LOCATION' && text[start + 1] === '.' && matchAt(LABELS_A_DATE, text, start)) return true
  if (isMonthOfLog(text, { start, end })) return true
  if (isAt(STATUS_OF_REQUEST, text, start) && STATUS_OF_REQUEST.lastIndex >= end) return true
  if (text[end] === ':' && isAt(URL_SCHEME, text, start)) return true
  if (/\d$/.test(value) && isAt(AFTER_CODE_SYSTEM, text, start) && AFTER_CODE_SYSTEM.lastIndex >= end) return true
  if (isAt(OWNED_MODEL, text, start) && OWNED_MODEL.lastIndex >= end && !isKnownGivenName(keyOf(value))) return true
  if (isFurnishing(value, type) && !/^:? #?\d/.test(text.slice(end, end + 4))) return true
  if ((text[end] === ':' || text.startsWith('.:', end)) && isFormLabel(value)) return true
  if (isRandomWord(text, start, end)) return true
  if (isAt(NAMED_IN_LAW, text, start) && NAMED_IN_LAW.lastIndex >= end) return true
  if (/^(?:No|Yes)$/.test(value) && isAt(OPENS_ANSWER, text, start)) return true
  if (
    type !== 'PERSON' &&
    (NAMES_A_PROGRAM.test(value) || NAMES_A_TEST.test(value)) &&
    !isPersonsName(value.split(' ')[0])
  )
    return true
  if (
    type !== 'PERSON' &&
    /^(?:(?:Spring|Summer|Fall|Autumn|Winter|Annual) )?(?:Gala|Fair|Appeal|Picnic|Auction|(?:Food|Toy|Coat|Blood|Book) Drive)$/.test(
      value,
    )
  )
    return true
  if (value.includes('-') && isAt(TEST_OF_TWO_AUTHORS, text, start)) return true
  if (
    isAt(BRANDED_GOODS, text, start) &&
    isKind(value.split(' ')[0], Kind.brand) &&
    !isGivenName(keyOf(value.split(' ')[0]))
  )
    return !AS_EMPLOYER.test(text.slice(Math.max(0, start - NEAR), start)) && BRANDED_GOODS.lastIndex >= end
  if (value === 'THE COURT' || value === 'THE WITNESS') return true
  if (type === 'ORGANIZATION' && NAMES_A_FORM.test(value)) return true
  if (type !== 'PERSON' && confidence < WEAK) {
    const before = text.slice(Math.max(0, start - NEAR), start)
    if (PARTICIPLE.test(value) && AUXILIARY.test(before)) return true
    const isEveryday = value.split(' ').every((word) => isOrdinaryWord(word.toLowerCase()) && !isPersonsName(word))
    if (isEveryday && !AS_A_PLACE.test(before) && !AS_EMPLOYER.test(before) && !/\d,? $/.test(before)) return true
  }
  const isVehicle = isAt(VEHICLE, text, start) && VEHICLE.lastIndex >= end
  if (isVehicle && (type !== 'PERSON' || value.includes(' ')))
    return !AS_EMPLOYER.test(text.slice(Math.max(0, start - NEAR), start))
  if (value.includes(' ')) {
    const code = /^(\S+) ((?:[A-Z][a-z]{2,}){2,})$/.exec(value)
    return code !== null && isIdentifier(code[2]) && !isFamilyName(code[2])
  }
  if (endsForeignListOfDrugs(text, start, end)) return true
  if (!isAt(foreignLeads().any, text, start) && !isAt(SAYS_MORE, text, end)) return false
  if (isKnownGivenName(keyOf(value))) return false
  // "La enfermedad de Okafor" may be a person's own.
  const mayBeEponym = type !== 'PERSON' || /[а-я]/.test(value) || isKind(value, Kind.eponym)
  if (mayBeEponym && matchAt(foreignLeads().eponym, text, start)) return true
  if (isPersonsName(value)) return false
  if (matchAt(APPLIED, text, end)) return true
  if (type === 'PERSON' && confidence >= 0.7) return false
  return Boolean(matchAt(MAYBE_APPLIED, text, end) ?? matchAt(foreignLeads().drug, text, start))
}

/** "ObjectMapper", but not "DeShawn" or "VanHouten". */
const isIdentifier = (word: string): boolean =>
  word.split(/(?=[A-Z])/).every((part) => part.length > 3 && isOrdinaryWord(part.toLowerCase()))

const STATE_AFTER = /(?<=[a-z]), ([A-Z]{2})(?=[.,;)]|\r?\n|$| [a-z\d])/y

/** Before its state, a word is a town, whatever else bears its name: "Aurora, CO". */
function isBeforeState(text: string, { type, end }: Detection): boolean {
  return type === 'LOCATION' && REGIONS.has(matchAt(STATE_AFTER, text, end)?.[1].toLowerCase() ?? '')
}

/** The tagger may run on from the end of one sentence into the next, or take in "Hx". */
const PIECE = /(?:^|(?<=[.,;] ))(?:(?:[HDR]x|PMH|[Ss]\/p) )?((?:[^.,;]|[.,;](?! ))+)/g

/** Drops the tagger's finds that are terms. `keepsCommonKnowledge` also drops countries and brands. */
export function withoutTerms(text: string, names: Detection[], keepsCommonKnowledge: boolean): Detection[] {
  let clinical: boolean | undefined
  const isClinical = (): boolean => (clinical ??= CLINICAL.test(text))

  function isTerm(name: Detection, start: number, end: number): boolean {
    const value = text.slice(start, end)
    const [before, after] = [text.slice(Math.max(0, start - NEAR), start), text.slice(end, end + NEAR)]
    const candidate = { value, words: value.split(/[\s/–-]+/), before, after, isClinical }
    return (
      /^x\d\d?$/.test(value) ||
      isLayout(candidate) ||
      isEponym(candidate) ||
      isScale(candidate) ||
      isDrug(candidate) ||
      isProduct(candidate, name) ||
      isBrand(candidate, name) ||
      isClinicalShorthand(candidate, name) ||
      (keepsCommonKnowledge && isCommonKnowledge(candidate, name))
    )
  }

  function isAllTerms(name: Detection): boolean {
    const value = text.slice(name.start, name.end)
    if (!mayBeTerm(text, name, isClinical) && !(keepsCommonKnowledge && opensWithCountry(value))) return false
    if (!/[.,;x] |PMH|\/p /.test(value)) return isTerm(name, name.start, name.end)
    return matchesOf(PIECE, value).every(({ 0: whole, 1: piece, index }) => {
      const end = name.start + index + whole.length
      return isTerm(name, end - piece.length, end)
    })
  }

  return names.filter((name, index) => {
    // The number after a scale is a score, and no age.
    if (NAMES_INSTRUMENT.test(text.slice(name.start, name.end))) return false
    if (!isAllTerms(name) && !isUnlistedTerm(text, name)) return true
    const { start, end } = name
    if (isBeforeState(text, name)) return true
    const next = names[index + 1]
    const gap = next && next.start - end <= 2 ? text.slice(end, next.start) : ''
    const isTurnedRound =
      gap === ', ' &&
      isGivenName(keyOf(text.slice(next.start, next.end))) &&
      /^[A-Z][a-z]+$/.test(text.slice(start, end)) &&
      isKind(text.slice(start, end), Kind.eponym)
    const goesOn = (gap === ' ' || isTurnedRound) && !isAllTerms(next)
    return goesOn || introductionBefore(text, start) !== undefined || ACTS_AS_PERSON.test(text.slice(end, end + NEAR))
  })
}
