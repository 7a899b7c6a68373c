// The tagger says well which words are names, and less well where one ends. A replacement that runs on into the next
// sentence or field takes words away that the reader needs, or breaks the record.
import { isPlainHeader } from '../../person/labels/classify-label.ts'
import { CREDENTIALS, isNameParticle, SHORT_TITLES } from '../../person/names/name-words.ts'
import { lazy } from '../../text/memoize.ts'
import { courtesies, foreignCues } from './cue-words.ts'
import type { Detection } from './detection.ts'
import { isNameOfScheme } from './finders/number-cues.ts'
import { mayBeGivenName, personAt, resemblesName } from './finders/person-names.ts'
import { anyOf, isAt, LETTER, LOWER, matchAt, matchesOf, UPPER } from './letters.ts'
import { pieceOf } from './overlaps.ts'
import { isGivenName, isListedName, isOrdinaryWord } from './tagger/tag-names.ts'
import { isKind, Kind } from './terms/listed.ts'
import { isClinicalRole, isCredential, isJobCompound, isLoginWord } from './terms/office-words.ts'

const ABBREVIATIONS = 'Avda|Blvd|Ctra|Dept|Dpto|Univ|Inst|Hosp|Corp|Prof|Gral|Bros|Assn|Pkwy|Bldg'
/** A field's end, or a full stop after a word that is no abbreviation. */
const BREAK = new RegExp(
  String.raw` ?[|^]+ ?|[*~]{1,16}|[.!?;](?<=(?:[${LETTER}][${LOWER}]{3}|\d{3}|[a-z,] \d{1,2}[A-Za-z]?|\d[ºª°] ?[A-Z]?).)(?<!\b(?:${ABBREVIATIONS})\.) +(?=[${UPPER}])`,
  'g',
)
const WORD_BETWEEN = new RegExp(` (?<=[${UPPER}][${LOWER}]{2,20} )([a-z]{3,12}) (?=[${UPPER}])`, 'g')
const WORD = new RegExp(`[${LETTER}]+|\\d+`, 'g')
const FIRST_WORD = new RegExp(`^([${LETTER}]+)(?:[.,]? +|$)`)
const DOSE = / (?:x\d\d?|\d[\d.]{0,5} ?(?:mg|mcg|m[lL])|(?<=^\S+ )(?:IV|IM|PO|PRN)|neg|pos|negative|positive)$/
/** A laboratory's result. "12 g/f" is a ground floor, so the unit is spelled out on both sides. */
export const CONCENTRATION = / \d[\d.]{0,7} ?(?:(?:mc|[mµμunp])?(?:g|mol)|m?I?U|mEq)\/(?:[dmµμu]?[lL]|k?g)\b/y

/** What a dispatcher's log, all in capitals, puts between and before names. */
const DISPATCH_WORDS = 'STATES|STATED|SAYS|SAID|REPORTS|ADVISES|ADVISED|CALLED|SUSP|SUSPECT|VICT|VICTIM|WITNESS|SUBJ|RP'
const IN_DISPATCH = new RegExp(`(?:^| )(?:(?:${DISPATCH_WORDS})(?: |$))+`, 'g')
/** German says where someone is with a noun, which has a capital. */
const WHEREABOUTS = / (?:im|ins|beim) (\S+)$/
const JOB_TITLE = /(?<=\S \S+), (?:[A-Z][a-z]+ ){0,2}[A-Z][a-z]{2,}(?:yst|ist|ager|ator|ector|eer|icer|tant|dent)$/
const LAST_WORD = /(,?) (\S+)$/
const DASH = / [-–] (?=([A-Z]\w+))/g
const NEXT_FIELD = /(?: {2,80}|\t)(\S+(?: \S+){0,2})$/
const AFTER_PRONOUN = /^(?: [a-z]{2}|['’][mdvl])/
const OPENS_SENTENCE = /^(?:(?:It|That|He|She)['’]s|I['’]m) /
const BORN = /^ b\. \d/
const RACE_AND_SEX = /^ [BWHA]\/[MF]\b/

const remark = lazy(() => {
  const verb = anyOf([...foreignCues('takes'), ...foreignCues('remark')])
  return new RegExp(
    `^(?:${verb}(?: ([${LETTER}]+))?|${anyOf(foreignCues('disease'))} [${LETTER}-]+(?: \\d{1,3})?)$`,
    'i',
  )
})

/** After an address, the tagger takes a short sentence such as "Toma Insulina" for the town. */
function isRemark(text: string, { type, start, end }: Detection): boolean {
  if (type === 'PERSON' || text[start - 2] !== '.') return false
  const value = text.slice(start, end)
  const match = value === value.toUpperCase() ? null : remark().exec(value)
  return match !== null && !(match[1] && isListedName(match[1].toLowerCase()))
}

function isEverydayText(value: string): boolean {
  return (value.toLowerCase().match(WORD) ?? []).every(
    (word) => isOrdinaryWord(word) && (!isListedName(word) || value.includes(word)),
  )
}

function apartAtBreaks(text: string, name: Detection): Detection[] {
  const value = text.slice(name.start, name.end)
  const verbs = name.type === 'PERSON' && value.length > 10 ? matchesOf(WORD_BETWEEN, value) : []
  const breaks = [
    ...matchesOf(BREAK, value),
    ...matchesOf(DASH, value).filter(({ 1: word }) => isKind(word, Kind.bareEponym) || isKind(word, Kind.drug)),
    ...(name.type === 'PERSON' ? matchesOf(IN_DISPATCH, value) : []),
    ...verbs.filter(({ 0: gap, 1: word, index }) => {
      if (word === 'the' || isNameParticle(word)) return false
      return isEverydayText(word) || isKind(value.slice(index + gap.length), Kind.drug)
    }),
  ].sort((a, b) => a.index - b.index)
  if (breaks.length === 0) return [name]
  const starts = [0, ...breaks.map(({ 0: gap, index }) => index + gap.length)]
  return starts
    .flatMap((start, at) => pieceOf(text, name, name.start + start, name.start + (breaks[at]?.index ?? value.length)))
    .filter(
      ({ start, end }) =>
        (!isEverydayText(text.slice(start, end)) || (name.type === 'LOCATION' && /\d/.test(text.slice(start, end)))) &&
        (name.type === 'PERSON' || !/^[a-zß-ÿ]+ [a-zß-ÿ ]+$/.test(text.slice(start, end))),
    )
}

/** In a record of questions and answers, the "A." that opens a line is no initial. */
function opensAnswer(text: string, start: number): boolean {
  return (
    text.startsWith('A. ', start) && /(?:^|\n)[ \d]*Q\. .*\n[ \d]*$/s.test(text.slice(Math.max(0, start - 400), start))
  )
}

/** The tagger may run on into the next sentence's cue, and into the letters that open its number: "NINO JT 48 …". */
function opensWithCue(text: string, rest: Detection): boolean {
  return isNameOfScheme(
    text,
    / [A-Z]{2}$/.test(text.slice(rest.start, rest.end)) ? { ...rest, end: rest.end - 3 } : rest,
  )
}

const AMONG_FIELDS = /(?<=[A-Za-z]: [^\n]{1,80}(?: {2}|\t))/y

/** On a form's line, a wide gap and a colon show the next field's label: "FROM: Ana Ruiz   PAGES: 6". */
function isNextLabel(text: string, start: number, end: number): boolean {
  if (text[end] !== ':' || !isAt(AMONG_FIELDS, text, start)) return false
  const words = text.slice(start, end).toLowerCase().split(' ')
  return words.every((word) => isOrdinaryWord(word) && !isGivenName(word))
}

const BIRTH_LABEL = /(?:^|,? )d[. /]{1,2}o[. /]{1,2}b\b\.?/i

const REST_OF_LABEL = /(?: [A-Za-z]{2,12}){1,3}(?=:)/y
const REST_OF_DEGREE = /(?:\.[A-Z][a-z]?){1,2}\b/y
const WHEN =
  / (?:till?|until|thru|since|by|before|after|next|last) (?:(?:jan|feb|mar|apr|jun|jul|aug|sep|oct|nov|dec|mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}|may|tomorrow|tmrw|then|noon)$| (?:till?|until|thru)(?<!van till?)$/

/** Whether a name's last word opens what follows it: a protocol, a degree such as "Ed.D.", or a label such as "Date of birth:". */
function opensNext(text: string, word: string, end: number): boolean {
  if (text[end] === '/') return /^HTTPS?$/.test(word)
  const letters = text[end] === '.' ? matchAt(REST_OF_DEGREE, text, end)?.[0] : undefined
  if (letters) return CREDENTIALS.has((word + letters).replaceAll('.', '').toLowerCase())
  const rest = matchAt(REST_OF_LABEL, text, end)?.[0]
  // In "Tom Day Phone:" the word may be either's.
  const isApart = rest?.startsWith(' of ') || ['  ', '\t'].some((gap) => text.endsWith(gap, end - word.length))
  return rest !== undefined && isApart && isPlainHeader(word + rest) && isOrdinaryWord(word.toLowerCase())
}

function lengthOfTail(text: string, name: Detection, value: string): number {
  const { type, end } = name
  const [opening, word] = (mayRunOn(text, end) && /(?:^|,?[ \t]{1,80})([A-Za-z]{1,12})$/.exec(value)) || []
  if (opening && word && opensNext(text, word, end)) return opening.length
  const when = type === 'PERSON' ? WHEN.exec(value)?.[0] : undefined
  if (when) return when.length
  const [field, label] = (text[end] === ':' && NEXT_FIELD.exec(value)) || []
  if (field && label && (label === 'MI' || isPlainHeader(label) || isNextLabel(text, end - label.length, end)))
    return field.length
  const birth = BIRTH_LABEL.exec(value + text.slice(end, end + 8))
  if (birth && birth.index < value.length && birth.index + birth[0].length >= value.length)
    return value.length - birth.index
  const lastSentence = value.length - value.lastIndexOf('. ')
  const afterStop = value.includes('. ') && { ...name, start: end - lastSentence + 2 }
  if (afterStop && (isRemark(text, afterStop) || (type === 'ORGANIZATION' && opensWithCue(text, afterStop))))
    return lastSentence
  if (type === 'PERSON') {
    const [tail, comma, last = ''] = LAST_WORD.exec(value) ?? []
    // Right after a lone given name stands its surname.
    const followsName = comma !== '' || value.indexOf(' ') < value.lastIndexOf(' ')
    if (tail && ((followsName && isCredential(last)) || (comma && isJobCompound(last))))
      return tail.length + lengthOfTail(text, { ...name, end: end - tail.length }, value.slice(0, -tail.length))
    const job = JOB_TITLE.exec(value)?.[0]
    if (job?.toLowerCase().slice(2).split(' ').every(isOrdinaryWord)) return job.length
    if (value.endsWith(' I') && AFTER_PRONOUN.test(text.slice(end, end + 3))) return 2
    if (BORN.test(text.slice(end - 2, end + 3))) return 2
    if (RACE_AND_SEX.test(text.slice(end - 2, end + 3))) return 2
    const [place, noun] = WHEREABOUTS.exec(value) ?? []
    if (place && noun && !isListedName(noun.toLowerCase())) return place.length
  }
  const amount = type === 'PERSON' ? -1 : value.search(/ \d[\d.]*(?: \S+)?$/)
  if (amount > 0 && isAt(CONCENTRATION, text, end - value.length + amount)) return value.length - amount
  return DOSE.exec(value)?.[0].length ?? 0
}

const ROUBLES =
  /(?<![\d/-]|(?:д|кв|дом|корп|стр)\.? ?)\d{1,6}(?: \d{3}){0,2}(?:,\d\d)? ?(?:₽|руб(?:л[а-я]{1,3})?(?![а-я]))/y
const NUMBER_AT_END = /\d{1,6}(?: \d{3}){0,2}(?:,\d\d)?(?: ?руб[а-я]*\.?)?$/

/** The tagger takes "пособие 3 500 руб" for a street and its house. */
function withoutRoubles(text: string, name: Detection): Detection[] {
  const at = name.type === 'LOCATION' ? text.slice(name.start, name.end).search(NUMBER_AT_END) : -1
  if (at < 0 || !isAt(ROUBLES, text, name.start + at)) return [name]
  const rest = text.slice(name.start, name.start + at).replace(/,? ?$/, '')
  return /^[а-яё]*$/.test(rest) ? [] : pieceOf(text, name, name.start, name.start + rest.length)
}

function withoutEdges(text: string, name: Detection): Detection[] {
  let start = opensAnswer(text, name.start) ? name.start + 3 : name.start
  start += OPENS_SENTENCE.exec(text.slice(start, name.end))?.[0].length ?? 0
  for (;;) {
    const [lead, word] = FIRST_WORD.exec(text.slice(start, name.end)) ?? []
    const lower = word?.toLowerCase() ?? ''
    // "MS" is a state, and a street may be named after a doctor.
    const isTitle = SHORT_TITLES.has(lower) || lower === 'sr'
    const isNoName = isTitle
      ? name.type === 'PERSON' && word !== word.toUpperCase()
      : courtesies().has(lower) || isLoginWord(lower)
    if (!lead || !isNoName) break
    start += lead.length
  }
  const end = name.end - lengthOfTail(text, name, text.slice(start, name.end))
  return start === name.start && end === name.end ? [name] : pieceOf(text, name, start, end)
}

const RUNS_ON = /\/\d|\.[A-Z]|(?: [A-Za-z]{2,12}){1,3}:/y
const mayRunOn = (text: string, end: number): boolean => isAt(RUNS_ON, text, end)

const AFTER_WHOLE_NAME = /(?<=^(?:[A-Z]\. ?){1,3}[A-Z][^\s,]{2,24}), (?![JS]r\b)(?=[A-Z][a-z])/

/** A name that opens with an initial is not turned round, so what follows its comma is somebody else. */
function apartAfterInitials(text: string, name: Detection): Detection[] {
  const { type, start, end, detector, confidence } = name
  const comma = type === 'PERSON' ? text.slice(start, end).search(AFTER_WHOLE_NAME) : -1
  if (comma < 0) return [name]
  const next = start + comma + 2
  return [
    personAt(text.slice(start, start + comma), start, detector, confidence),
    personAt(text.slice(next, end), next, detector, confidence),
  ]
}

const MAY_NEED_CUT = new RegExp(
  String.raw`[|^*~.!?;,\t]|['’][sm] | [ a-z\d]| [IP][A-Z]| [BWHAID]$| [-–] | [A-Z]\w{1,4}[A-Z]$| [MF]R[CP]|\b(?:${DISPATCH_WORDS})\b`,
)

/** Rules out most names for far less than cutting them. */
function isPlain(value: string): boolean {
  if (MAY_NEED_CUT.test(value)) return false
  const space = value.indexOf(' ')
  const first = (space < 0 ? value : value.slice(0, space)).toLowerCase()
  return first !== 'sr' && !SHORT_TITLES.has(first) && !courtesies().has(first) && !isLoginWord(first)
}

const LETTERS_AFTER = /(?<=(\S{0,24}[a-zß-ÿ])),? ([A-Z][A-Z-]{1,5})$/

/** "Ana Ruiz RN", whatever found it. Do and Pa are surnames, which some write in capitals, so another must stand before them. */
export function withoutRole(text: string, name: Detection): Detection {
  const last = text.charCodeAt(name.end - 1)
  if (last < 65 || last > 90 || !name.parts) return name
  const value = text.slice(name.start, name.end)
  const [tail, before, letters] = LETTERS_AFTER.exec(value) ?? []
  if (!tail) return name
  const end = name.end - tail.length
  const followsSurname = before.length < end - name.start && resemblesName(before) && !mayBeGivenName(before)
  const isRole = isClinicalRole(letters) || (/^(?:DO|PA|MA)$/.test(letters) && followsSurname)
  if (!isRole) return name
  const { type, start, confidence, detector } = name
  return type === 'PERSON' ? personAt(text.slice(start, end), start, detector, confidence) : name
}

const FIRST_SYLLABLE = /(?<=\b([A-Z][a-z]{1,5}-))[a-z]/y

/** In "Min-jun Seo", a name that begins at "jun" lacks its first half. */
function withFirstSyllable(text: string, name: Detection): Detection {
  const head = name.type === 'PERSON' && text[name.start - 1] === '-' && matchAt(FIRST_SYLLABLE, text, name.start)?.[1]
  const start = head ? name.start - head.length : name.start
  return head ? personAt(text.slice(start, name.end), start, name.detector, name.confidence) : name
}

/** The tagger's finds, each within one sentence and one field, and without the greeting or title before it. */
export function cutNames(text: string, names: readonly Detection[]): Detection[] {
  const cut: Detection[] = []
  for (const found of names) {
    const name = withFirstSyllable(text, found)
    if (isPlain(text.slice(name.start, name.end)) && !mayRunOn(text, name.end)) cut.push(name)
    else
      for (const piece of apartAtBreaks(text, name))
        cut.push(...withoutEdges(text, piece).flatMap((one) => apartAfterInitials(text, one)))
  }
  return cut.flatMap((name) =>
    isRemark(text, name) || isNextLabel(text, name.start, name.end) ? [] : withoutRoubles(text, name),
  )
}
