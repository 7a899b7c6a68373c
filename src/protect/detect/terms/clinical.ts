import { wordSet } from '../../../text/word-list.ts'
import { CONCENTRATION } from '../cut-names.ts'
import type { Detection } from '../detection.ts'
import { isAt } from '../letters.ts'
import { isGivenName } from '../tagger/tag-names.ts'
import { type Candidate, isPersonsName } from './candidate.ts'
import { isKind, Kind, keyOf } from './listed.ts'

export const CLINICAL =
  /\d ?(?:mg|mcg|mL)\b|\b(?:[Pp]t|[Pp]atient|[HDRT]x|HPI|PMH|BP|BID|TID|PRN|PO|IV|s\/p|c\/o|h\/o|[Mm]eds|[Mm]edications?|[Aa]llerg(?:y|ies|ic)|[Ee]xam|dose|disease|syndrome|palsy|dementia|contracture|catheter|surgery|diagnos[a-z]+|prescri[a-z]+|[a-z]{4,20}(?:itis|ectomy|oscopy))\b/

export const SERVICES = wordSet(
  'ortho neuro cardio peds psych onc derm gyn rehab pulm heme endo uro rheum anesthesia telemetry',
)

/** Clinical notes are full of abbreviations that the tagger takes for places. A state's has a town before it. */
export function isClinicalShorthand({ value: whole, isClinical }: Candidate, { confidence, type }: Detection): boolean {
  if (/^(?:BG|BS|BP|HR|WT|HT) \d{2,3}$/.test(whole) && type !== 'PERSON') return true
  // A reading may follow. A postcode has more digits.
  const value = whole.replace(/(?<=^[A-Z]{3,4}) \d{1,3}$/, '')
  if (SERVICES.has(value.toLowerCase())) return true
  if (/^(?:GCS|FHR|EDD|LMP|BIBA|MOC|FOC|NP|RN|DO|PA-C|LCSW|MSW|APRN|SLP|OTR|BCBA|LMFT|LPC)$/.test(value)) return true
  return /^[A-Z]{3,4}$/.test(value) && type !== 'PERSON' && confidence < 0.8 && isClinical()
}

const SUBSTANCE = /^[A-Za-z]{4,}(?:in|ine|ase|ide|ate|ol|ium|gen)$/
const AFTER_RESULT = /(?<=\d(?: {1,40}[\w/%µ]{1,8}){0,2}(?: {2,60}|\t))/y
const MEASURES = / (?:score|scale|index):? (?:of |is |was )?(?:\d|I{1,3}\b)/y
const SEEN_IN_A_SAMPLE = / (?:bodies|cells|rods|crystals|(?:in)?direct(?=:? +(?:[Nn]eg|[Pp]os)))/y

/** A substance before its concentration, a result's reference range, or a scale or finding that no list holds. */
export function isOfLaboratory(text: string, { type, start, end }: Detection, value: string): boolean {
  if (/^\d[\d.]*[-–]\d[\d.]*$/.test(value))
    return isAt(AFTER_RESULT, text, start) && /\bref(?:erence|\.)? (?:range|interval)/i.test(text)
  if (text[end] !== ' ' || value.includes(' ')) return false
  if (isAt(SEEN_IN_A_SAMPLE, text, end)) return value.includes('-') || isKind(value, Kind.eponym)
  if (type === 'PERSON') return false
  if (isAt(CONCENTRATION, text, end)) return SUBSTANCE.test(value) && !isPersonsName(value)
  return isAt(MEASURES, text, end) && !isGivenName(keyOf(value)) && CLINICAL.test(text)
}
