import { editDistance } from '../../text/distance.ts'
import { repairMojibake } from '../../text/fold.ts'
import { lazy } from '../../text/memoize.ts'
import { dictionary, stemOf, type Translation, translate } from './translate.ts'
import * as vocabulary from './vocabulary.ts'

const { CONNECTORS, FIELD_PHRASES, ID_PHRASES, KIND_PHRASES, NEUTRAL_FOR, OFTEN_MISTYPED } = vocabulary

/** Longer text is a sentence, such as a survey's question, and names no field. */
const LONGEST_LABEL = 120
const LONGEST_WORD = 40
const LONGEST_CHINESE_WORD = 6

/** What a form tells the person who fills it in. Other asides may change the meaning: "Phone (mother)". */
const INSTRUCTION =
  /\((if|optional|where|please|incl|include|including|e\.?g|ex|example|format|as (it|on|shown))\b[^)]*\)/gi
const DATE_PATTERN = /\b(day|month|year|dd?|mm?|tt|jj|gg)([ ./-]+(day|month|year|dd?|mm?|yy?|yyyy|aa|aaaa|jjjj)){2}\b/gi
// Ranges, since a pattern with Unicode's classes takes milliseconds to make.
const CAMEL_CASE = /([a-zа-я])([A-ZА-Я])|([A-Z])([A-Z][a-z]{2})/g
const WORD = /\d+|[㐀-鿿]+|[a-zø-ɏͰ-ۿऀ-෿぀-ヿ가-힣]+/g

/** No ordinary word holds these by chance, so they count whatever is glued to them: "keystorepassword". */
const TELLING_PART =
  /(password|passwd|passphrase|username|apikey|(?:first|last|given|family|middle|full|sur)name|emailaddress|phonenumber|postcode|zipcode|birthdate|dateofbirth)(?=(?:\w{3,})?$)/

const englishWords = lazy(() => {
  const phrases = [...Object.values(FIELD_PHRASES).map(([, text]) => text), ...Object.values(ID_PHRASES)]
  const lists = [...Object.values(NEUTRAL_FOR), ...Object.values(vocabulary)].filter((list) => list instanceof Set)
  const words = new Set([...phrases, ...Object.values(KIND_PHRASES), vocabulary.SPELLINGS].join(' ').split(/[\s,]+/))
  for (const list of lists) for (const word of list) words.add(word)
  return words
})

/** Whether the vocabulary or a glossary has this folded word. */
export function isLabelWord(word: string): boolean {
  return englishWords().has(word) || dictionary().words.has(stemOf(word))
}

export const allLabelWords = (): string[] => [...englishWords(), ...dictionary().words]

/** The words of a label in English, however it joins them: "HomePhone", "HOME_PHONE" and "Teléfono de casa" alike. */
export function labelWords(label: string): string[] {
  return readWords(label).words
}

export function readWords(label: string): Translation {
  const written = label.length > LONGEST_LABEL ? [] : writtenWords(label)
  const translation = translate(spellOutDatePart(written).flatMap(recognize))
  // A label in two languages says one thing twice: "Nombre / Name".
  translation.words = translation.words.filter((word, at, words) => word !== words[at - 1])
  translation.isHeadFirst ||= written.some((word) => CONNECTORS.has(word)) || /\w ?\(|\w - /.test(label)
  return translation
}

/** In lower case and without accents, but in their own language and script. */
export function writtenWords(label: string): string[] {
  const isPlain = /^[ -~]*$/.test(label)
  const bare = isPlain ? label : withoutAccents(label)
  const spaced = inPlainWords(bare)
    .replace(/\(s\)|['’]s\b|\b(?:[ld]|dell)['’]/gi, ' ')
    .replace(/\bne(?:\(e\)|[.·-]?e)? le\b/gi, 'dob')
    .replace(/\bD\.? ?o\.? ?B\b/gi, 'dob')
    .replace(/(?<![a-zа-я])(?:[a-zа-я]\. ?){1,3}[a-zа-я](?![a-zа-я])/gi, (dotted) => dotted.replace(/[. ]/g, ''))
    .replace(/(?<![a-z])(?:d[_/-]o[_/-]b|s[_-]s[_-]n)(?![a-z])/gi, (spelled) => spelled.replace(/[_/-]/g, ''))
    .replace(INSTRUCTION, '')
    .replace(DATE_PATTERN, '')
    .replace(/\bto (?=reach|contact|call)/gi, '')
    .replace(/head[ _]?of[ _]?household/gi, ' hoh ')
    .replace(/\bco[- ](?=applicant|signer|solicitante)/gi, 'co')
    .replace(CAMEL_CASE, '$1$3 $2$4')
    .toLowerCase()
    .replace(/(?<![a-z])e[-_. ]mail/g, 'email')
    .replace(/(?<![a-z])is[_ ](?:an? )?(?=org|company)/, 'isa ')
    .replaceAll('#', ' number ')
  return spaced.match(WORD) ?? []
}

/** What Salesforce, Raiser's Edge, Neon and Google Contacts add to the names of fields. */
function inPlainWords(label: string): string {
  return label
    .replace(/^np\w\w\d?__|__c$|^(Gf_)?Cn(Bio|AdrPrf|AdrSal|(AdrPrf)?Ph_\d_\d\d)_| \((F|Standardized)\)$/g, '')
    .replace(/^(Gf_)?CnSpSp(Bio)?/, 'Spouse')
    .replace(/^Address [2-9] - /, 'Other address ')
}

function withoutAccents(label: string): string {
  return repairMojibake(label)
    .replace(/\bn\.?[º°]|№/gi, ' numero ')
    .normalize('NFKD')
    .replace(/[\u0300-\u036f\u00ad]/g, '')
    .normalize('NFC')
    .replaceAll('ß', 'ss')
}

const DATE_PARTS = new Map(
  Object.entries({ d: 'day', dd: 'day', m: 'month', mm: 'month', y: 'year', yy: 'year', yyyy: 'year' }),
)

/** "DOB_MM" is the month of birth, while "DOB (MM/DD/YYYY)" is the whole date with its pattern. */
function spellOutDatePart(words: string[]): string[] {
  const isOnePart = words.filter((word) => DATE_PARTS.has(word)).length === 1
  if (!isOnePart || !words.some((word) => word === 'dob' || word === 'birth')) return words
  return words.map((word) => DATE_PARTS.get(word) ?? word)
}

function recognize(word: string): string[] {
  if (isLabelWord(word) || word.length > LONGEST_WORD) return [word]
  if (word >= '㐀' && word < 'ꀀ') return splitChinese(word)
  const parts = splitRunTogether(word)
  if (parts || word.length <= 4) return parts ?? [word]
  const meant = OFTEN_MISTYPED.find((known) => editDistance(word, known, 1) <= 1)
  if (meant) return [meant]
  const parted = word.split(TELLING_PART).filter(Boolean)
  return parted.flatMap((part) => splitRunTogether(part) ?? part)
}

/** Whether this is a label's word only if it is taken to be mistyped, as the name "Birte" is. */
export function isSlipOfLabel(word: string): boolean {
  return word.length > 4 && !isPart(word) && OFTEN_MISTYPED.some((known) => editDistance(word, known, 1) === 1)
}

/** Short words are left out, since they would turn up by chance inside longer ones. */
function isPart(word: string): boolean {
  if (word.length < 3) return /^(id|of|no|nr|dt)$/.test(word)
  return englishWords().has(word) || (word.length > 3 && dictionary().words.has(word))
}

/** "dateofbirth" and "Telefonnummer", in as few known words as will do. */
function splitRunTogether(text: string): string[] | undefined {
  const splits: (string[] | undefined)[] = [[]]
  for (let start = 0; start < text.length; start++) {
    const before = splits[start]
    for (let end = start + 2; before && end <= text.length; end++) {
      const word = text.slice(start, end)
      const isShorter = before.length + 1 < (splits[end]?.length ?? Number.POSITIVE_INFINITY)
      if (isShorter && isPart(word)) splits[end] = [...before, word]
    }
  }
  return splits[text.length]
}

/** The longest known word at each place. */
function splitChinese(text: string): string[] {
  const { words, fillers } = dictionary()
  const parts: string[] = []
  for (let at = 0; at < text.length; at += parts[parts.length - 1].length) {
    let word = text.slice(at, at + LONGEST_CHINESE_WORD)
    while (word.length > 1 && !words.has(word) && !fillers.has(word)) word = word.slice(0, -1)
    parts.push(word)
  }
  return parts
}
