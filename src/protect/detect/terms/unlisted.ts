import { isKnownGivenName } from '../../../person/names/given-names.ts'
import { lazy } from '../../../text/memoize.ts'
import { foreignCues } from '../cue-words.ts'
import type { Detection } from '../detection.ts'
import { isFamilyName, resemblesName } from '../finders/person-names.ts'
import { ADDRESS_HEADING, anyOf, isAt, matchAt } from '../letters.ts'
import { isGivenName, isOrdinaryWord } from '../tagger/tag-names.ts'
import { AS_A_PLACE, AS_EMPLOYER, isPersonsName, NEAR } from './candidate.ts'
import { isOfLaboratory } from './clinical.ts'
import { endsForeignListOfDrugs } from './drugs.ts'
import { AS_NEWS_OF, isFinding } from './findings.ts'
import { isForeignBrand, isSpelledLikeDrug } from './foreign-drugs.ts'
import { isFormLabel, isHeading } from './layout.ts'
import { isKind, Kind, keyOf, kindsOf } from './listed.ts'
import { isIdentifier, isMonthOfLog, isRandomWord } from './machine-words.ts'
import { isOfficeWord } from './office-words.ts'
import { isFurnishing } from './products.ts'
import { isAbbreviatedScheme, isNamedLaw, isTitleOfScheme } from './schemes.ts'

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
/** Nobody's own illness is called so, or noted as known with no article. */
const ONLY_NAMED_DISEASE =
  /(?<=morbus |morbo di )|(?<=(?:^|\n|[.:;] )\S{6,10} d[ei] )\S{3,24} (?:connue?|conocid[oa]|conhecid[oa]|not[oa])(?=[,.;]| (?:depuis|desde|dal) )/iy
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
const URL_SCHEME = /(?:mailto|tel|sms|callto|sips?|xmpp|geo|urn):\S|[a-z]{2,16}:\/\//y
const AFTER_CODE_SYSTEM =
  /(?<=\b(?:CPT|HCPCS|NDC|LOINC|SNOMED(?:[ -]CT)?|ICD(?:-?\d\d?)?(?:-CM|-PCS)?|RxNorm|CVX|DRG)(?: codes?)?:? #?(?:[A-Z\d.-]{3,13}, ){0,6})[A-Z]?\d[\d.-]*/y
const STATUS_OF_REQUEST = /(?<=HTTP\/\d(?:\.\d)?" )\d{3} \d+/y
const WEAK = 0.66
const SURE = 0.95

/** What no list holds, and yet its form or the words beside it show to be a thing. */
export function isUnlistedTerm(text: string, name: Detection): boolean {
  const { type, start, end, confidence } = name
  const value = text.slice(start, end)
  if (isOfLaboratory(text, name, value) || isHeading(text, name, value)) return true
  if (isFinding(text, name, value) || isForeignBrand(text, name, value) || isOfficeWord(text, name, value)) return true
  if (isTitleOfScheme(text, name, value) || isAbbreviatedScheme(text, name, value) || isNamedLaw(text, name))
    return true
  if ((text[start - 1] === '/' || text[end] === '/' || value.includes('/')) && matchAt(TIME_ZONE, text, start))
    return type !== 'PERSON' || !isGivenName(keyOf(value))
  if (value.length < 8 && /^bill(?: to)?$/i.test(value)) return matchAt(ADDRESS_HEADING, text, start) !== null
  if (type === 'LOCATION' && text[start + 1] === '.' && matchAt(LABELS_A_DATE, text, start)) return true
  if (confidence < SURE && kindsOf(value) === Kind.word && /^[a-z]+$/.test(value) && !isKnownGivenName(value))
    return true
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
  if (isAt(ONLY_NAMED_DISEASE, text, start) && isAt(foreignLeads().eponym, text, start)) return true
  if (isKnownGivenName(keyOf(value))) return false
  // "La enfermedad de Okafor" may be a person's own.
  const mayBeEponym =
    isKind(value, Kind.eponym) || /[а-я]/.test(value) || !(isPersonsName(value) || resemblesName(value))
  if (mayBeEponym && isAt(foreignLeads().eponym, text, start)) return !isAt(AS_NEWS_OF, text, start)
  if (isPersonsName(value)) return false
  if (matchAt(APPLIED, text, end)) return true
  if (type === 'PERSON' && confidence >= 0.7) return false
  return isAt(MAYBE_APPLIED, text, end) || (isAt(foreignLeads().drug, text, start) && isSpelledLikeDrug(value))
}
