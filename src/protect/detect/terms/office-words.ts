import { CREDENTIALS } from '../../../person/names/name-words.ts'
import { lazy } from '../../../text/memoize.ts'
import { foreignCues } from '../cue-words.ts'
import type { Detection } from '../detection.ts'
import { isAt } from '../letters.ts'
import { isGivenName, isOrdinaryWord } from '../tagger/tag-names.ts'
import { isNobodysName, isSpelledLikeSurname } from './candidate.ts'

/** A member, fellow or graduate of a British college or institute: "MRCGP", "FRCPsych", "MBChB". */
const OF_A_COLLEGE =
  /^(?:[MFLD]RC(?:[A-Z]{1,3}|Psych|Path|Ophth)|[MF](?:RICS|CIP[DS]|CIH|CSP|RPharmS)|MBChB|BMBS|RGN|RMN)$/

/** "PsyD" and "LCSW". A word with one capital, or of two letters, may be a name or its initials. */
export const isCredential = (word: string): boolean =>
  OF_A_COLLEGE.test(word) ||
  (/^[A-Z]\w+[A-Z]$/.test(word) && CREDENTIALS.has(word.toLowerCase()) && isNobodysName(word))

/** What a clinic writes after its people's names, and over a column of them. Nobody is called so. */
export const isClinicalRole = (word: string): boolean =>
  /^(?:RN|NP|MD|PA-C|[AF]NP(?:-B?C)?|APRN|CHW|CMA|CNA|CNM|CRNA|DDS|DMD|DPM|DPT|LCSW|L[PV]N|RDH|RDN|SLP)$/.test(word)

const JOB_COMPOUND =
  /^\S{3,}(?:arzt|ärztin|schwester|leiterin|(?:ungs|ions|team|dienst|projekt|bereichs)leiter|(?:manager|berater|pfleger|therapeut|assistent|referent|arbeiter|betreuer|pädagog)(?:in|e)?|fachkraft|medewerk(?:st)?er|consulente?|begeleid(?:st)?er|kundige|co[oö]rdinator|adviseur|huisarts|leider|verzorger)$/
const THING_COMPOUND =
  /^(\S{4,}?)(?:e?[sn])?(?:grad|stufe|geld|antrag|bescheid|vertrag|nummer|bericht|brief|befund|protokoll|plan|termin|kosten|bett|stuhl|dienst|mittel|vollmacht|verfügung|ausweis|schein|abrechnung|leistung|pflege|betrag|sicherung|toeslag|uitkering|aanvraag|verslag|gesprek|formulier|regeling|indicatie|budget|stoel|overleg)$/

/** German and Dutch join words without end, so no lexicon holds them all. The last part says what one means. */
export const isJobCompound = (word: string): boolean => JOB_COMPOUND.test(word) && isNobodysName(word)

export function isThingCompound(value: string): boolean {
  const word = value.replace(/ \d$/, '')
  const first = THING_COMPOUND.exec(word)?.[1].toLowerCase()
  return first !== undefined && (isOrdinaryWord(first) || isOrdinaryWord(`${first}e`)) && isNobodysName(word)
}

const loginWords = lazy(() => new Set([...foreignCues('password'), ...foreignCues('username')]))
/** "Passwort", in lower case. The short ones are in names too. */
export const isLoginWord = (word: string): boolean => word.length > 6 && loginWords().has(word) && isNobodysName(word)

const SET_PHRASE = new RegExp(
  [
    String.raw`(?<=(?:\d ?[AaPp]\.?[Mm]\.?|:\d\d|noon) \(?)(?:Eastern|Central|Mountain|Pacific)(?! [A-Z])`,
    '(?:Eastern|Central|Mountain|Pacific|Atlantic|Greenwich)(?: (?:Standard|Daylight|Mean|European|Summer)){0,2} [Tt]ime\\b',
    String.raw`(?:Terminal|Gate|Platform|Concourse) [A-Z]?\d{1,2}\b`,
    '(?:(?:Guardian|Attorney) )?[Aa]d [Ll]item|Habeas [Cc]orpus|Pro (?:[Bb]ono|[Ss]e|[Rr]ata|[Ff]orma)\\b|Ex [Pp]arte|Prima [Ff]acie|Amicus [Cc]uriae|Voir [Dd]ire|Nolo [Cc]ontendere|(?:Subpoena )?Duces Tecum|In (?:Loco Parentis|Forma Pauperis|Limine)|Res [Jj]udicata|Mens [Rr]ea|Force [Mm]ajeure|Per (?:[Dd]iem|[Ss]tirpes)|Lis [Pp]endens|Nunc Pro Tunc',
    'Times New Roman|Comic Sans|Courier New|Century Gothic|Helvetica(?: Neue)?|Calibri|Verdana|Tahoma|Segoe UI',
  ].join('|'),
  'y',
)
const AS_A_FONT =
  /(?<=\b(?:font(?:-family|Family|-?[Nn]ame)?["']?[:=] ?|font face=|typeface: )["']?(?:[\w -]{2,24}["']?, ?["']?){0,4})|(?<=\b\d\d?[ -]?(?:pt|point) )\w+ font|\w+,? \d\d ?pt(?=[.,;]|$)/y

const PAPERWORK =
  / (?:Order|Request|Note|Invoice|Receipt|Agreement|Statement|Form|Ticket|Voucher|Slip|Memo)(?: \d{1,6})?$/

/** "Purchase Order". */
function isPaperwork(value: string): boolean {
  const words = PAPERWORK.test(value) && value.toLowerCase().split(' ')
  return words && !/^\d/.test(value) && words.slice(0, -1).every((word) => isOrdinaryWord(word) && !isGivenName(word))
}

const AS_A_BENEFIT =
  /(?<=(?:^|\s)(?:touche(?:nt|z)?|perçoi[st]|bénéficiaire d[eu]|cobra|percibe|recebe|percepisce|bezieht|ontvangt) (?:l['’]|(?:le|la|el|o|il|de) )?)[A-Z]{2,5}\b/y
const AFTER_INDEFINITE_ARTICLE =
  /(?<=(?:^|\s)(?:[Ee]in(?:e[mnr]?)?|[Ee]en|[Uu]n[ae]?|[Uu]ma?) )[A-Z][a-zß-ÿ]{4,24}(?=[.,;]| [a-zß-ÿ]|$)/y

/** No name takes an indefinite article, and no firm is drawn as a benefit is. */
function isCommonNoun(text: string, { type, start, end }: Detection, value: string): boolean {
  if (isAt(AS_A_BENEFIT, text, start)) return AS_A_BENEFIT.lastIndex === end && isNobodysName(value)
  if (type === 'PERSON' || !isAt(AFTER_INDEFINITE_ARTICLE, text, start)) return false
  return AFTER_INDEFINITE_ARTICLE.lastIndex === end && isNobodysName(value) && !isSpelledLikeSurname(value)
}

/** A credential, a job, paperwork, a benefit, a compound noun, a time zone, a font or legal Latin. */
export function isOfficeWord(text: string, name: Detection, value: string): boolean {
  const { type, start, end } = name
  if ((type !== 'PERSON' && isPaperwork(value)) || isCommonNoun(text, name, value)) return true
  if (isAt(SET_PHRASE, text, start) && SET_PHRASE.lastIndex >= end) return true
  if (isCredential(value) || (value.length > 7 && (isJobCompound(value) || isThingCompound(value)))) return true
  return /^[A-Za-z ]{4,20}$/.test(value) && isAt(AS_A_FONT, text, start)
}
