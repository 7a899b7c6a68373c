import { isLabelWord, labelWords } from '../../../person/labels/label-words.ts'
import { isDayAlone, withoutMoments } from '../../../person/moments.ts'
import { GENERATIONS, NAMES_LIKE_PLACEHOLDERS, TITLES } from '../../../person/names/name-words.ts'
import { isPlaceholder as isBlankAnswer } from '../../../person/placeholders.ts'
import { remembering } from '../../../text/frequent-values.ts'
import { NAME_OF_GOODS } from '../../../text/json/field-names.ts'
import { lazy } from '../../../text/memoize.ts'
import { labelBefore } from '../cues.ts'
import type { Detection, NamePart } from '../detection.ts'
import { isSurname } from '../languages/chinese.ts'
import { Language } from '../languages/identify.ts'
import { isAt, matchAt, matchesOf } from '../letters.ts'
import { shift } from '../overlaps.ts'
import type { TriggeredFinder } from '../recognizer.ts'
import { IMPERSONAL } from '../recognizers/identifiers.ts'
import { type LabelRule, ruleOfLabel, ruleOfRota, ruleOfState, ruleOfWholeCell } from '../recognizers/labels.ts'
import { isCode, isPlaceholder } from '../recognizers/not-values.ts'
import { lexiconOf } from '../tagger/model-data.ts'
import { isGivenName, isListedName, isOrdinaryWord } from '../tagger/tag-names.ts'
import { isProductOrDrug } from '../terms/listed.ts'
import { isFamilyName, personAt, resemblesName } from './person-names.ts'

const SEPARATOR = String.raw`\d?(?:\\?["'\x60]\]?|\*\*)?(?: {0,8}(?::=|=>|[:=])(?![:=])(?:\*\*)?[ \t]{0,24}|(?: type="\w+")?>(?=[^<\s])|</t[hd]>\s{0,24}<td>)`
/** A label's last word, then what parts it from its value. The search starts at the separator, which is rarer. */
const LABELLED =
  /[:=>](?<!\d\d.)(?<=([A-Za-zÀ-ɏЀ-ӿ]{2,24}|[一-鿿]{1,8})(\d?(?: type="\w{1,12}"|<\/t[hd]|(?:\\?["'`]\]?|\*\*)? {0,8})).)/y
const AFTER_LABEL = new RegExp(SEPARATOR, 'y')

const QUOTED = /\\"([^"\\\n]{1,256})\\"|"((?:[^"\\\n]|\\.){1,4096})"|'([^'\n]{1,4096})'|`([^`\n]{1,256})`/y
const LIST_OF_STRINGS = /\[(?:\s{0,40}(?:"[^"\\\n]{1,120}"|'[^'\\\n]{1,120}'),?){1,16}\s{0,40}\]/y
const STRING = /(["'])(.+?)\1/g
const IN_ELEMENT = /[^<\n]{1,256}(?=<\/)/y
const IN_WORD = String.raw`(?:(?!&\w{1,32}=|[;,]["\w ]{1,32}[=:]|\\[nr]|</|["'](?:[,;)}\]\s]|$))\S)`
/** A word is judged by its start, so that a long one is not read again for every label inside it. */
const START_OF_WORD = new RegExp(String.raw`[^\s"'\x60]${IN_WORD}{0,63}`, 'y')
const REST_OF_WORD = new RegExp(`${IN_WORD}*`, 'y')
/** Without quotes, only words in capitals and numbers are surely part of the value. */
const properWordsPattern = lazy(
  () =>
    /[\p{Lu}\d][\p{L}\p{M}\d'’-]{0,39}(?: [\p{Lu}\d][\p{L}\p{M}\d'’-]{0,39}(?![\p{L}\d]|(?: \p{L}+| of [Bb]irth)?:)){0,5}(?![\p{L}\d_(@:]|\.\w)/uy,
)

/** A street whose number, floor and door follow its name and end the line, as in much of Europe. */
const NUMBER_LAST =
  /[A-ZÀ-ÞА-Я][A-Za-zÀ-ɏЀ-ӿ'’./ -]{2,48},? ?\d{1,4}[a-z]?(?:[ ,.ºª/-]{1,3}(?:\d{1,2}|[A-Za-z]{1,4}|\d[A-Z])){0,4}(?=[ .]{0,4}(?:\r?\n|$))/y

/** A "user" may be given by name. */
const NAME_WORD = "[A-ZÀ-ÞĀ-ž][A-Za-zÀ-ɏ'’-]{0,24}[a-zß-ɏ]"
const FULL_NAME = new RegExp(
  String.raw`${NAME_WORD}(?: (?:[A-Z]\.|van|von|de|der|da|del|di|la)){0,2}(?: ${NAME_WORD}){1,2}(?=[,;.]|\s|$)(?! \w{1,12}=)`,
  'y',
)
/** A doubled first character makes a word, such as that for thanks. */
const CHINESE_NAME = /([一-鿿])(?!\1)[一-鿿]{1,2}(?![一-鿿])/y
/** A log names a person by their account: `customer=jdoe42`. */
const HANDLE = /[a-z]{3,20}(?:[._][a-z]{2,20})?\d{1,4}(?=[\s,;&]|$)/y
/** In a transcript, "User:" comes before what was said. */
const SPOKEN = /(?<=(?:^|\n)[Uu]ser: )([A-Z][a-z]{0,15}),? (?!\w{1,16}[:=]|(?:and|with|pass\w*|pwd?)\b)[A-Za-z]/y
const OPENS_ANSWER = /(?:(?:It|That)['’]s|I['’]m) /y
const QUESTION =
  /(?:Can|Could|Will|May|Do|How|Are|Is|So) (?:I(?= [a-z])|you|we|it|the|this|that|my|do|can|many|much)\b/y

/** With what follows it, if that is a terminal's colour code. */
const CONTROL_CODE = /\p{Cc}(?:\[[\d;]{0,12}m)?/gu

/** This spares reading the whole of every key in a log. */
const mayEndLabel = remembering(4096, (word) => isLabelWord(labelWords(word).at(-1) ?? ''))

/** On a form's line, a wide gap parts one field's value from the next field's label. */
const lastField = (words: string): string => words.slice(words.lastIndexOf('   ') + 1).trimStart()

const OTHER_HALF = new Map([
  ['given', /\bfamily\\?["']? ?[:=>]/],
  ['family', /\bgiven\\?["']? ?[:=>]/],
])
const REACH_OF_HALF = 160

/** As keys, "given" and "family" have other meanings, but not side by side. */
function isHalfOfName(text: string, key: string, place: number): boolean {
  return OTHER_HALF.get(key)?.test(text.slice(Math.max(0, place - REACH_OF_HALF), place + REACH_OF_HALF)) ?? false
}

const isBesideName = (word: string): boolean => TITLES.has(word) || GENERATIONS.has(word)

const [BEFORE_WORD, WORD] = [/[\s,]*/y, /[^\s,]+/y]

function partsOf(value: string, start: number, role: LabelRule['role']): NamePart[] {
  if (role) return [{ role, start, end: start + value.length }]
  const parts: NamePart[] = []
  for (let end = 0; isAt(BEFORE_WORD, value, end) && isAt(WORD, value, BEFORE_WORD.lastIndex); ) {
    const from = BEFORE_WORD.lastIndex
    end = WORD.lastIndex
    if (!isBesideName(value.slice(from, value[end - 1] === '.' ? end - 1 : end).toLowerCase()))
      parts.push({ role: 'middle', start: start + from, end: start + end })
  }
  const [family, given] = value.includes(',') ? [parts[0], parts[1]] : [parts.at(-1), parts[0]]
  if (family) family.role = 'family'
  if (given) given.role = 'given'
  return parts
}

const isEverydayWord = (word: string): boolean => isOrdinaryWord(word.toLowerCase()) && !isGivenName(word.toLowerCase())

function readsAsName(value: string): boolean {
  const [first, ...others] = value.split(' ').filter((word) => /^\p{Lu}\p{L}|['’]/u.test(word))
  const mayBeName = (word: string): boolean => !isOrdinaryWord(word.toLowerCase()) || isListedName(word.toLowerCase())
  return (resemblesName(first) || isGivenName(first.toLowerCase())) && others.every(mayBeName)
}

/** Under a bare `name`, "Walnut Desk" is a thing. */
function readsAsThing(value: string): boolean {
  const words = value.split(' ')
  if (/^(?:Your|Our|Their) /.test(value)) return true
  return words.length > 1 && words.every(isEverydayWord) && !isListedName(words[words.length - 1].toLowerCase())
}

function detectionOf(label: LabelRule, value: string, start: number, confidence: number): Detection[] {
  if (isPlaceholder(value) || !label.fits(value)) return []
  if (label.isAmbiguous && label.type === 'PERSON' && readsAsThing(value)) return []
  const detection: Detection = { type: label.type, start, end: start + value.length, confidence, detector: label.name }
  if (label.isAmbiguous) detection.confidence = 0.55
  if (label.type === 'PERSON') detection.parts = partsOf(value, start, label.role)
  return [detection]
}

function valueAfter(label: LabelRule, text: string, labelEnd: number): Detection[] {
  const separator = matchAt(AFTER_LABEL, text, labelEnd)?.[0]
  if (separator === undefined) return []
  const opening = label.type === 'PERSON' ? matchAt(OPENS_ANSWER, text, labelEnd + separator.length)?.[0] : undefined
  const start = labelEnd + separator.length + (opening?.length ?? 0)
  if (text[start] === '[' && label.type !== 'SECRET') {
    const list = matchAt(LIST_OF_STRINGS, text, start)?.[0]
    if (list)
      return matchesOf(STRING, list).flatMap(({ 2: item, index }) => detectionOf(label, item, start + index + 1, 0.82))
  }
  const quoted = matchAt(QUOTED, text, start)
  if (quoted) return detectionOf(label, quoted[1] ?? quoted[0].slice(1, -1), start + (quoted[1] ? 2 : 1), 0.82)

  if (/(?<!=)>$/.test(separator)) {
    return detectionOf(label, matchAt(IN_ELEMENT, text, start)?.[0].trimEnd() ?? '', start, 0.82)
  }
  const chinese = label.type === 'PERSON' ? matchAt(CHINESE_NAME, text, start)?.[0] : undefined
  if (chinese && isSurname(chinese.charCodeAt(0), lexiconOf(Language.zh)))
    return [{ type: 'PERSON', start, end: start + chinese.length, confidence: 0.55, detector: label.name }]
  const fullName = label.type === 'USERNAME' ? matchAt(FULL_NAME, text, start)?.[0] : undefined
  if (fullName && readsAsName(fullName)) return [personAt(fullName, start, 'name-label', 0.82)]
  const spoken = label.type === 'USERNAME' ? matchAt(SPOKEN, text, start)?.[1] : undefined
  if ((spoken || label.type === 'PERSON') && matchAt(QUESTION, text, start)) return []
  if (spoken && isEverydayWord(spoken) && !isListedName(spoken.toLowerCase())) return []
  const street =
    label.type === 'LOCATION' && separator.includes(': ') ? matchAt(NUMBER_LAST, text, start)?.[0] : undefined
  const bare = street ?? matchAt(label.isOneWord ? START_OF_WORD : properWordsPattern(), text, start)?.[0] ?? ''
  const end = start + bare.length
  if (isCode(bare, separator, text.slice(end, end + 24))) return []
  const found = detectionOf(label, bare.replace(/[.,;)}\]]{1,3}$|\):$/, ''), start, label.isOneWord ? 0.82 : 0.6)
  const rest = found.length > 0 && label.isOneWord ? matchAt(REST_OF_WORD, text, end)?.[0] : undefined
  return rest ? [{ ...found[0], end: end + rest.length }] : found
}

const QUOTED_PAIR = /:(?<=["']([^"'\n]{2,48})["']:) ?(?:(["'])([^"'\\\n]{1,40})\2|(\d{5,15})(?=[,}\s]))/y
const isShapedField = remembering(4096, (key) =>
  /^(?:DATE_OF_BIRTH|PHONE|NATIONAL_ID)$/.test(ruleOfWholeCell(key)?.type ?? ''),
)

/** A key in quotes says as much as a header: its number or date is hidden, however it is written. */
function valueOfKey(text: string, colon: number): Detection[] {
  const pair = text[colon - 1] === '"' || text[colon - 1] === "'" ? matchAt(QUOTED_PAIR, text, colon) : null
  if (!pair || !isShapedField(pair[1])) return []
  const value = pair[3] ?? pair[4]
  if (!/\d{2}/.test(value)) return []
  const start = colon + pair[0].lastIndexOf(value)
  // Less sure than any rule that knows the kind of number.
  return findUnreadValue(value, pair[1], []).map((found) => ({ ...shift(found, start), confidence: 0.5 }))
}

function handleOfRole(text: string, key: string, start: number): Detection[] {
  const handle = ruleOfLabel(key)?.isOfRole ? matchAt(HANDLE, text, start)?.[0] : undefined
  return handle
    ? [{ type: 'USERNAME', start, end: start + handle.length, confidence: 0.6, detector: 'username-label' }]
    : []
}

/** Values after a key or a label in the text: `"password": "x"`, `Surname: X`, `<city>X</city>`. */
export const LABELLED_VALUES: TriggeredFinder = {
  trigger: /[:=>]/,
  find(text, places) {
    const found: Detection[] = []
    let readTo = 0
    for (const place of places) {
      if (place >= readTo) found.push(...valueOfKey(text, place))
      const match = place < readTo ? null : matchAt(LABELLED, text, place)
      if (!match || !mayEndLabel(match[1])) continue
      if (text[place] === '=') found.push(...handleOfRole(text, match[1], place + 1))
      const labelEnd = match.index - match[2].length
      const label = ruleOfLabel(
        isHalfOfName(text, match[1], place) ? `${match[1]} name` : lastField(labelBefore(text, labelEnd) ?? ''),
      )
      for (const detection of label ? valueAfter(label, text, labelEnd) : []) {
        found.push(detection)
        readTo = Math.max(readTo, detection.end)
      }
    }
    return found
  },
}

/** A price beside a name is also a ticket's or a lesson's. Goods end in a word for what they are. */
function isFullName(value: string): boolean {
  if (matchAt(FULL_NAME, value, 0)?.[0] !== value) return false
  const words = value.toLowerCase().split(' ')
  const [first, last] = [words[0], words[words.length - 1]]
  if (isGivenName(first)) return isFamilyName(last) || !isOrdinaryWord(last)
  return value.split(' ').every(resemblesName) && !words.some((word) => isOrdinaryWord(word) || isProductOrDrug(word))
}

/** The whole of a cell or JSON value whose header or key says what it is. */
export function findFieldValue(text: string, field: string): Detection[] {
  const label =
    ruleOfLabel(field === NAME_OF_GOODS && isFullName(text) ? 'name' : field) ?? ruleOfRota(field) ?? ruleOfState(field)
  if (!label) return []
  const bare = text.replace(CONTROL_CODE, (code) => ' '.repeat(code.length))
  return detectionOf(label, bare.trim(), bare.length - bare.trimStart().length, 0.82)
}

const LONGEST_VALUE = 120

/** Where two cells touch, a number in one may part the other's. */
function unreadDigits(text: string, found: readonly Detection[], { type, name }: LabelRule): Detection[] {
  return matchesOf(/\d{3}[\d.-]{0,12}\d{3}/g, text)
    .map(({ 0: run, index }) => ({ type, start: index, end: index + run.length, confidence: 0.5, detector: name }))
    .filter((run) => !found.some(({ start, end }) => start < run.end && run.start < end))
}

/** A cell under a plain label, in which no other rule found anything of that kind: a mistyped phone, an odd date. */
export function findUnreadValue(text: string, field: string, found: readonly Detection[]): Detection[] {
  const rule = text.length <= LONGEST_VALUE ? ruleOfWholeCell(field, text) : undefined
  const value = text.trim()
  // Na and Null are surnames.
  const isName =
    rule?.type === 'PERSON' && /^[A-Z][a-z]+$/.test(value) && NAMES_LIKE_PLACEHOLDERS.has(value.toLowerCase())
  if (!rule?.fits(value) || (!isName && (isBlankAnswer(value) || isPlaceholder(value)))) return []
  const isRead = ({ type, start, end }: Detection): boolean =>
    rule.type === 'PERSON' || rule.type === 'LOCATION'
      ? end - start >= value.length
      : type !== 'DATE' && type !== IMPERSONAL.type
  if (found.some(isRead)) return rule.type === 'PHONE' ? unreadDigits(text, found, rule) : []
  const isMoment = rule.type === 'PHONE' && !rule.fits(withoutMoments(value))
  if (isMoment && !isDayAlone(value)) return []
  const start = text.indexOf(value)
  const detection: Detection = {
    // A day among phones has slipped from another column, perhaps that of birth dates.
    type: isMoment ? 'DATE_OF_BIRTH' : rule.type,
    start,
    end: start + value.length,
    confidence: 0.6,
    detector: rule.name,
  }
  return [rule.type === 'PERSON' ? { ...detection, parts: partsOf(value, start, rule.role) } : detection]
}
