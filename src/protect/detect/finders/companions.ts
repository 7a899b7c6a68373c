// What stands right beside a name that has been found is often personal too, though nothing else would show it.
import { isEndOfTime } from '../../../person/moments.ts'
import { CREDENTIALS } from '../../../person/names/name-words.ts'
import { isKnownSurname } from '../../../person/names/plausible-names.ts'
import { lazy } from '../../../text/memoize.ts'
import { courtesies } from '../cue-words.ts'
import type { Detection } from '../detection.ts'
import { isAt, isCapitalized, LETTER, LOWER, matchAt, NAME_WORD, UPPER, WORD_END, WORD_START } from '../letters.ts'
import { FULL_DATE } from '../recognizers/date.ts'
import { isGivenName, isOrdinaryWord } from '../tagger/tag-names.ts'
import { isProductOrDrug } from '../terms/listed.ts'
import {
  EVERYWHERE,
  isFamilyName,
  isMonth,
  mayBeGivenName,
  NEVER_NAMES,
  ONLY_HERE,
  personAt,
  resemblesName,
} from './person-names.ts'

const WORD = `(?:${NAME_WORD}|[a-z]{3,20})`
/** In a row of details, a number or an email may come first. A recent date is then as likely the row's own. */
const DETAIL_BEFORE_OLD_DATE = String.raw`(?:[\d(+][\d ().-]{6,18}|[\w.+-]{1,40}@[\w.-]{3,40})['"]?[,;|\t] ?['"]?(?=[^\n]{0,48}?\b(?:19\d|200)\d\b)`
const patterns = lazy(() => ({
  next: new RegExp(String.raw`(,? and | & | vs?\. |, | \(\+| \+ ?| / |/)(${WORD})${WORD_END}(?![:@(-]|\.\w)`, 'y'),
  previous: new RegExp(`(?<=${WORD_START}(?<![@./-])(${WORD})( and | & | / | vs?\\. ))`, 'y'),
  furtherInList: new RegExp(`(?:,? and|,| &) (${NAME_WORD})${WORD_END}`, 'y'),
  givenAfter: new RegExp(String.raw`, ([${UPPER}][${LOWER}]{1,15})(?![${LETTER}\d_@:'’-]|\.\w)`, 'y'),
  familyBefore: new RegExp(`(?<=(?<![${LETTER}\\d'’-]|, |\\b[A-Z]\\. )([${UPPER}][${LETTER}'’-]{2,24}), )`, 'y'),
  otherName: new RegExp(
    String.raw`( \((?:n[ée]e |formerly )?| ["“])(${NAME_WORD})[)"”](?: (${NAME_WORD})${WORD_END})?`,
    'y',
  ),
  date: new RegExp(
    String.raw`(['"]?(?: ?[,;|/(] ?| [-–] |\t| {1,8})['"]?(?:(?:(?:[BWHA]/?)?[MF]|(?:fe)?male|(?:age )?\d\d?(?: ?y/?o)?|son|daughter|mother|father|spouse|wife|husband|child|grand[a-z]{3,8}|sister|brother|partner|niece|nephew)[,;|)] ?\(?|(?:[BWHA]/?)?[MF] |${DETAIL_BEFORE_OLD_DATE}){0,2})(${FULL_DATE})(?![\d:/]|[ T,]{1,2}(?:at )?\d\d?:\d|(?<! [BWHA]/?[MF],? \S{6,10}) [a-z]{2})`,
    'iy',
  ),
}))

/** Few names have a year so near, and the pattern for a date is slow to compile. */
const MAY_BE_DATE = /['"]?[ ,;|/(\t][^\n]{0,64}?(?:\d[-/]\d\d?[-/]\d\d|(?:1[89]|20)\d\d)/y

const dateAfter = (text: string, end: number): RegExpExecArray | null =>
  isAt(MAY_BE_DATE, text, end) ? matchAt(patterns().date, text, end) : null

/** "Nkechi and Bao", and "Jayden, Nevaeh and Story". An ordinary word must be a given name, with a capital. */
function isAnotherName(word: string, name: string, joint: string): boolean {
  const lower = word.toLowerCase()
  if (isCapitalized(word) !== isCapitalized(name) || word === word.toUpperCase() || NEVER_NAMES.has(lower)) return false
  if (isProductOrDrug(word) && !isGivenName(lower)) return false
  if (joint === ', ' || joint === '/') return isCapitalized(word) && isGivenName(lower) && resemblesName(word)
  if (joint === ' / ') return isCapitalized(word) && mayBeGivenName(word)
  if (joint.includes('v')) return isCapitalized(word) && !/^(?:State|People|United|City|County)$/.test(word)
  return resemblesName(word) || (isCapitalized(word) && isGivenName(lower))
}

const ENDS_ITEM = /[.,;)]|\r?\n|$| and | \(\d/y

/** In a list of people, a capital shows an everyday word to be one more: "Ines, Sparrow and Tom". */
function isItemOfList(text: string, word: string, end: number): boolean {
  if (!isCapitalized(word) || word === word.toUpperCase() || NEVER_NAMES.has(word.toLowerCase())) return false
  if (isProductOrDrug(word) || !matchAt(ENDS_ITEM, text, end)) return false
  const further = matchAt(patterns().furtherInList, text, end)?.[1]
  return mayBeGivenName(word) || (further !== undefined && mayBeGivenName(further))
}

/** Inside a sentence or a rota, "Hope and Ines" are two people. */
function isGivenNameBefore(text: string, word: string, start: number, joint: string): boolean {
  const isInside = /[a-z,:;] $/.test(text.slice(Math.max(0, start - 2), start))
  return isInside && isCapitalized(word) && mayBeGivenName(word) && (joint === ' / ' || !isMonth(word))
}

const ROLL_CALL =
  /(?<=(?:^|\n)[ *#-]{0,6}(?:(?:also |members )?present|attendees|attending|in attendance|absent|apologies|regrets|participants|guests)\**:[^\n]{1,300})/iy

/** A line that lists who came holds only people, whatever else their names may mean. */
export function isInRollCall(text: string, word: string, end: number): boolean {
  const mayBeName = isCapitalized(word) && (mayBeGivenName(word) || isFamilyName(word))
  const isCredential = word === word.toUpperCase() && CREDENTIALS.has(word.toLowerCase())
  return mayBeName && !isCredential && isAt(ENDS_ITEM, text, end) && isAt(ROLL_CALL, text, end)
}

const LONGEST_LIST = 8

function namesBeside(text: string, { start, end }: Detection): Detection[] {
  const name = text.slice(start, end)
  const found: Detection[] = []
  const add = (word: string, at: number, role?: 'family'): number =>
    found.push(personAt(word, at, 'companion', ONLY_HERE, role))
  const previous = matchAt(patterns().previous, text, start)
  if (
    previous &&
    isAnotherName(previous[1], name, previous[2]) &&
    (resemblesName(previous[1]) ||
      previous[2].includes('v') ||
      isGivenNameBefore(text, previous[1], start - previous[2].length - previous[1].length, previous[2]))
  ) {
    add(previous[1], start - previous[2].length - previous[1].length)
  }
  for (let at = end, count = 0; count < LONGEST_LIST; count++) {
    const next = matchAt(patterns().next, text, at)
    if (!next) break
    const isListed = !name.includes(' ') && /,|and/.test(next[1]) && isItemOfList(text, next[2], at + next[0].length)
    const isCalled = /,|and/.test(next[1]) && isInRollCall(text, next[2], at + next[0].length)
    if (!isListed && !isCalled && !isAnotherName(next[2], name, next[1])) break
    add(next[2], at + next[1].length)
    at += next[0].length
  }
  const [whole, opening, other, last] = matchAt(patterns().otherName, text, end) ?? []
  if (whole && other !== other.toUpperCase() && !NEVER_NAMES.has(other.toLowerCase()) && !isProductOrDrug(other)) {
    if (opening !== ' (' || resemblesName(other) || isFamilyName(other)) add(other, end + opening.length, 'family')
    if (last && (resemblesName(last) || isFamilyName(last))) add(last, end + whole.length - last.length, 'family')
  }
  return found
}

/** The year of an entry in a diary or a ledger is recent, and a client's birth may be too: only their place differs. */
function birthDateBeside(text: string, { start, end }: Detection): Detection[] {
  const [whole, joint, date] = dateAfter(text, end) ?? []
  if (!whole || isEndOfTime(date) || (!text.slice(start, end).includes(' ') && !/['"(a-zMF]/.test(joint))) return []
  if (/\b(?:by|signed|signature|from|per):? (?:\w+\.? )?$/i.test(text.slice(Math.max(0, start - 20), start))) return []
  return [
    {
      type: 'DATE_OF_BIRTH',
      start: end + joint.length,
      end: end + joint.length + date.length,
      confidence: 0.55,
      detector: 'date-beside-name',
    },
  ]
}

const secondHalf = lazy(() => new RegExp(`-([${UPPER}][${LOWER}]{1,15})(?: (${NAME_WORD}))?${WORD_END}`, 'y'))
const surname = lazy(() => new RegExp(` (${NAME_WORD})${WORD_END}(?![:@(]|\\.\\w| of [Bb]irth:)`, 'y'))

const AFTER_NAMING =
  /(?<=\b(?:(?:[Mm]y|[Oo]ur|[Hh]is|[Hh]er|[Tt]heir|[Tt]he)(?: [a-z]{2,16}){1,2} (?:is|was)|names?(?: is)?|(?:is|was|['’]s) called|named|this is|[Ii]['’]?m|[Ii] am|it['’]?s) )/y
const PLAIN_SURNAME =
  / (?!(?:here|back|again|now|too|still|love|mate|home|then|today|though|right|speaking|calling)\b)([a-z]{3,20})(?=[.,;!)]|[\t\r\n]|$| [\d+(]| (?:and|from|at|on|of|who|he|she|his|her|but|i)\b)/y

/** With no capitals to go by, a word that people are called is the surname where a person is named and the clause ends. */
function withPlainSurname(text: string, name: Detection, given: string): Detection {
  const word = matchAt(PLAIN_SURNAME, text, name.end)?.[1]
  return word &&
    !NEVER_NAMES.has(word) &&
    isAt(AFTER_NAMING, text, name.start) &&
    (isFamilyName(word) || isKnownSurname(word))
    ? personAt(`${given} ${word}`, name.start, name.detector, name.confidence)
    : name
}

/** A word with a capital right after a lone given name is its surname, also where it is an everyday word. */
export function withSurname(text: string, name: Detection): Detection {
  const given = text.slice(name.start, name.end)
  const half = name.type === 'PERSON' && text[name.end] === '-' ? matchAt(secondHalf(), text, name.end) : null
  const hasSurname =
    half?.[2] !== undefined && (half[2].length === 2 || isFamilyName(half[2]) || resemblesName(half[2]))
  if (half && (hasSurname || resemblesName(half[1]))) {
    const rest = hasSurname ? half[0] : `-${half[1]}`
    return personAt(given + rest, name.start, name.detector, name.confidence)
  }
  if (name.type !== 'PERSON' || given.includes(' ')) return name
  if (!isCapitalized(given)) return withPlainSurname(text, name, given)
  const [whole, word] = matchAt(surname(), text, name.end) ?? []
  if (!whole || word === word.toUpperCase() || NEVER_NAMES.has(word.toLowerCase()) || isProductOrDrug(word)) return name
  const fits =
    resemblesName(word) ||
    isFamilyName(word) ||
    (mayBeGivenName(word) && !isMonth(word)) ||
    dateAfter(text, name.end + whole.length) !== null
  return fits && isGivenName(given.toLowerCase())
    ? personAt(given + whole, name.start, name.detector, name.confidence)
    : name
}

const AFTER_SUBJECT = /(?<=\b(?:patient|pt|client|member|resident|subscriber|customer|student|employee)[:= ] ?)/iy

/** Half of "QUILL, Ana" shows the other half. */
function turnedRound(text: string, { start, end, confidence }: Detection): Detection[] {
  if (text[end] !== ',' && text[start - 2] !== ',') return []
  const name = text.slice(start, end)
  if (name === name.toUpperCase()) {
    const given = /^[^\s,]{3,}$/.test(name) ? matchAt(patterns().givenAfter, text, end)?.[1] : undefined
    const fits =
      given && (mayBeGivenName(given) || resemblesName(given) || text.startsWith('  ', end + 2 + given.length))
    return fits ? [personAt(`${name}, ${given}`, start, 'companion', confidence)] : []
  }
  // A register has "patient Quill, Ana".
  const listed =
    !name.includes(' ') && isAt(AFTER_SUBJECT, text, start) && matchAt(patterns().givenAfter, text, end)?.[1]
  if (listed && (mayBeGivenName(listed) || resemblesName(listed)) && !isProductOrDrug(listed))
    return [personAt(`${name}, ${listed}`, start, 'companion', confidence)]
  const family = text[start - 2] === ',' ? matchAt(patterns().familyBefore, text, start)?.[1] : undefined
  if (!family || !isCapitalized(name) || name.includes(',') || /^\S+ \S{3}/.test(name)) return []
  const lower = family.toLowerCase()
  // With one capital, it may as well open a sentence or name a thing.
  const isSurname =
    family === family.toUpperCase()
      ? isFamilyName(family)
      : isGivenName(name.toLowerCase()) && resemblesName(family) && !isProductOrDrug(family) && !isGivenName(lower)
  const fits = isSurname && !CREDENTIALS.has(lower) && !NEVER_NAMES.has(lower) && !courtesies().has(lower)
  return fits ? [personAt(`${family}, ${name}`, start - 2 - family.length, 'companion', confidence)] : []
}

const CHINESE_GIVEN_NAME =
  /(?<=(?:医[师生]|醫[師生]|护士长?|護士|主任|经理|經理|老[师師]|律[师師]|教授|社工|患者|病人|客[户戶]|同学|[院校科处局]长|联系人):? ?[一-鿿])(?![某的说和与及在是已于]|医[师生]|先生|女士|小姐|老师|主任|经理|阿姨)[一-鿿](?:(?![的说和与及在是已于])[一-鿿])?/y

/** After a title the whole name is given, though the given name may spell a word. */
function restOfChineseName(text: string, name: Detection): Detection[] {
  const given = name.end - name.start === 1 ? matchAt(CHINESE_GIVEN_NAME, text, name.end)?.[0] : undefined
  return given ? [{ ...name, end: name.end + given.length }] : []
}

const NEXT_LINE = /(-\r?\n[> ]{0,12})([a-zß-ÿ]{2,20})/y

/** The rest of a name that a hyphen carries over to the next line. */
function restOnNextLine(text: string, { end }: Detection): Detection[] {
  const [, gap, rest] = (text[end] === '-' && matchAt(NEXT_LINE, text, end)) || []
  return gap && rest ? [personAt(rest, end + gap.length, 'companion', ONLY_HERE, 'family')] : []
}

const BADGE = / \(?#(\d{3,6})\b/y

function numberBeside(text: string, { end }: Detection): Detection[] {
  const [whole, number] = matchAt(BADGE, text, end) ?? []
  return whole
    ? [
        {
          type: 'ACCOUNT_ID',
          start: end + whole.length - number.length,
          end: end + whole.length,
          confidence: ONLY_HERE,
          detector: 'companion',
        },
      ]
    : []
}

/** With a plus or a trunk prefix, or as long as a national number. Seconds since 1970 start with a one, and are not. */
const PHONE = String.raw`\+\d{8,15}|0\d{8,13}|[2-9]\d{9,11}|1[2-9]\d{9}|0?[1-9]\d{1,4}[ -]\d{5,8}(?<=[\d -]{11})|[2-9]\d\d-\d{4}`
const PHONE_AFTER = new RegExp(
  String.raw`["']?(?:,? (?:on|at|via) |[,:;]? [(<[]?| ?[-–/|] ?|[(<[,])["']?(${PHONE})(?![\w@%]|[.,:/-]\d| (?:bytes|ms|ns)\b)`,
  'y',
)
const PHONE_BEFORE = new RegExp(String.raw`(?<=(?<![\w.,:/$£€#+-])(${PHONE})( [(<[]|[,:] | [-–/|] ))`, 'y')
const NO_PHONE = /0000$|^(?:19|20)\d\d[01]\d[0-3]\d/

/** Beside a name, the shape of a phone is enough: in a log too, and whether or not a country gives the number out. */
function phoneBeside(text: string, { start, end }: Detection): Detection[] {
  const [after, before] = [matchAt(PHONE_AFTER, text, end), matchAt(PHONE_BEFORE, text, start)]
  if (!after && !before) return []
  const phoneUpTo = (number: string, to: number): Detection[] =>
    NO_PHONE.test(number)
      ? []
      : [{ type: 'PHONE', start: to - number.length, end: to, confidence: ONLY_HERE, detector: 'companion' }]
  return [
    ...(before ? phoneUpTo(before[1], start - before[2].length) : []),
    ...(after ? phoneUpTo(after[1], end + after[0].length) : []),
  ]
}

const owner = lazy(() => new RegExp(`(?<=${WORD_START}(${NAME_WORD}) (${NAME_WORD}) [(<[])`, 'y'))

/** A phone in brackets shows two words before it to be a name, also in a log, where they would need more evidence. */
function ownerOfPhone(text: string, { start }: Detection): Detection[] {
  const words = text[start - 2] === ' ' ? matchAt(owner(), text, start)?.slice(1) : undefined
  if (!words?.every((word) => resemblesName(word) && word !== word.toUpperCase())) return []
  const name = words.join(' ')
  return [personAt(name, start - 2 - name.length, 'companion', ONLY_HERE)]
}

const SHORTEST_RUN_TOGETHER = 9

/** "anaruiz.dev", where Ana Ruiz is named. */
function runTogether(text: string, { start, end }: Detection): Detection[] {
  if (end - start <= SHORTEST_RUN_TOGETHER) return []
  const name = text.slice(start, end).toLowerCase()
  const joined = name.replaceAll(' ', '')
  const at = joined.length < name.length && joined.length >= SHORTEST_RUN_TOGETHER ? text.indexOf(joined) : -1
  return at < 0
    ? []
    : [{ type: 'USERNAME', start: at, end: at + joined.length, confidence: ONLY_HERE, detector: 'companion' }]
}

const IN_BRACKETS = / [([]([a-z][a-z._-]{2,24}\d{0,4})[)\]]/y
const SHARED_LETTERS = 4

/** "Ana Ruiz (aruiz)": an account is made of its owner's name. */
function accountBeside(text: string, { start, end }: Detection): Detection[] {
  const account = matchAt(IN_BRACKETS, text, end)?.[1]
  if (!account || isOrdinaryWord(account)) return []
  const words = text
    .slice(start, end)
    .toLowerCase()
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .split(/[\s,-]+/)
  if (!words.some((word) => word.length > 1 && account.includes(word.slice(0, SHARED_LETTERS)))) return []
  return [
    { type: 'USERNAME', start: end + 2, end: end + 2 + account.length, confidence: EVERYWHERE, detector: 'companion' },
  ]
}

const TYPIST = /\/([a-z]{2,3})(?=\.?(?:\r?\n|$))/y

/** A dictated letter ends with its author and the initials of its typist. */
function typistBeside(text: string, { start, end }: Detection): Detection[] {
  const initials = matchAt(TYPIST, text, end)?.[1]
  const isDictated = initials && /(?:dictated|signed|typed)\b/i.test(text.slice(Math.max(0, start - 24), start))
  return isDictated ? [personAt(initials, end + 1, 'companion', ONLY_HERE)] : []
}

const HOLDER = / ((?:[A-Z]\.? ){1,2}([A-Z][A-Za-z'’-]{2,24}))(?![\w@])/y

/** A statement names an account's holder after its number, by initials and surname. */
function holderOfAccount(text: string, { end }: Detection): Detection[] {
  const [, name, family] = matchAt(HOLDER, text, end) ?? []
  return name && resemblesName(family) ? [personAt(name, end + 1, 'companion', ONLY_HERE)] : []
}

const COMPANIONS = [
  namesBeside,
  typistBeside,
  accountBeside,
  turnedRound,
  restOnNextLine,
  restOfChineseName,
  birthDateBeside,
  numberBeside,
  phoneBeside,
  runTogether,
]

export function findCompanions(text: string, names: readonly Detection[]): Detection[] {
  const found: Detection[] = []
  for (const name of names) {
    if (name.type === 'IBAN' || name.type === 'ACCOUNT_ID') found.push(...holderOfAccount(text, name))
    if (name.type === 'PHONE') found.push(...ownerOfPhone(text, name))
    if (name.type !== 'PERSON') continue
    for (const find of COMPANIONS) for (const companion of find(text, name)) found.push(companion)
  }
  return found
}
