// The tagger weighs a word against its sentence, and in a clipped or odd one it passes over a lone name. So each word
// that it leaves must show that it is harmless: by what it is, or by how it is used.
import { classifyLabel } from '../../../person/labels/classify-label.ts'
import { isLabelWord } from '../../../person/labels/label-words.ts'
import { ACQUAINTANCE_WORDS, RELATIVE_WORDS, SHORT_TITLES } from '../../../person/names/name-words.ts'
import { lazy } from '../../../text/memoize.ts'
import { isLikeSurname } from '../account-names.ts'
import { foreignCues } from '../cue-words.ts'
import type { Detection } from '../detection.ts'
import { isInCode, isTechnical } from '../jargon.ts'
import { Language } from '../languages/identify.ts'
import { LONG_SENTENCE } from '../languages/look-up.ts'
import { anyOf, isAt, LETTER, matchAt, WORD_END, WORD_START } from '../letters.ts'
import { LineCase } from '../tagger/describe.ts'
import { placeInSentence } from '../tagger/features.ts'
import { capitalsOf, frequencyOf, isUsuallyName, Likeness, List, likenessOf, listsOf } from '../tagger/lexicon.ts'
import { wordEntry } from '../tagger/tag-names.ts'
import { Form, PADDING, type Tokens } from '../tagger/tokens.ts'
import { CLINICAL } from '../terms/clinical.ts'
import { isKind, isProductOrDrug, Kind, kindsOf } from '../terms/listed.ts'
import { isInRollCall } from './companions.ts'
import { isFamilyName, isMonth, NEVER_NAMES, ONLY_HERE, personAt, resemblesName } from './person-names.ts'
import { isMadeOfWords, Standing, standingAt } from './word-standing.ts'

/** In characters, and in tokens. */
const NEAR = 12
const REACH = 20

// Each pattern is tried where the word starts, or where it ends.
const STARTS_WORD = /(?<=^|[\s("“‘«¿¡*>[|,;+&~一-鿿。、]|\\n|(?<![A-Za-z])'|[a-z]{2}[:!?]|\bw\/)/y
const ENDS_WORD = new RegExp(String.raw`(?![${LETTER}\d_@(=]|[./:\x60]\w|:\/|\.{1,2}\/|['’](?!s\b|ll\b|d\b)\w)`, 'y')
const BEFORE_INITIALS = /\/[a-z]{2,3}(?![\w/]|\.\w)/y
const AS_A_MODEL = / (?:\d{1,3}\.\d{1,2}\.\d|V\d{1,2})\b/y
const AS_A_SCALE = / (?:score|stage|grade) \d/y
const ENDS_IN_CAPITAL = /(?<=[A-Z])/y
const AS_A_DATUM = /(?<=\S,|[:,[] ?")[A-Za-z]+(?:,\S|" ?[:,\]}])/y
const SECOND_HALF = /-([a-z]{2,8})(?![\w@/-]|\.\w)/y
const AFTER_ARTICLE = /(?<=\b(?:[Tt]he|an?|An?) (?:[A-Z][a-z]{1,20} )?)/y
const AFTER_DETERMINER = /(?<=\b(?:the|an?|my|your|ur|his|our|their|its|this|every|each|some|any|no|of) )/iy
const IN_A_MESSAGE = /(?<=(?:": ?|=)"[^"\n]{0,200})/y
/** Before a feast or a title, a word is a greeting. */
const NEXT_WORD = / (Christmas|Easter|[a-z]{2,4}(?=\.))/y
const ENGLISH = /\b(?:the|and|to|of|is|was|for|with|you|u|my|her|his|she|he|it|that|this|has|are|at|or)\b/i

const ACTS =
  /['’](?:s|ll)\b| (?:is|was|has|had|will|would|can|cannot|could|should|must|does|did|(?:is|was|has|does|did|ca|wo)n['’]?t|says|wants|needs|takes|thinks|knows|came|left|took|went|got|gave|brought|(?!need )[a-z]{2,9}ed(?= (?:the|an?|to|her|his|me|us|it|in|up|at|with)\b))\b/y
const ACTS_AS_PEOPLE_DO =
  / (?:fell(?! (?:\d|by|to)\b| \d)|said|says|asked|asks|called|rang|told|wants|thinks|emailed|agreed|declined|visited)\b/y
const ACTS_AS_ONLY_PEOPLE_DO =
  / (?:slept|ate|cried|woke|vomited|ambulated|wandered|showered|complained|phoned|texted|denies|is (?:out of office|off sick|on (?:leave|holiday|vacation))|refused(?! (?:the |to )?connect))\b/y
/** A clipped note leaves out "is". */
const IS_BUSY =
  / (?:covering|chasing|picking up|dropping|bringing|collecting|coming|visiting|off sick|on (?:leave|nights))\b/y
const OPENS_TASK =
  /(?<![Hh]ope) to (?:call|ring|chase|send|book|check|ask|email|follow|arrange|draft|confirm)\b| (?:and|&) (?:I|[A-Z][a-z]+,? [a-z])/y
const BEFORE_ROLE =
  / \((?:RN|LPN|CNA|HCA|NP|SW|MSW|LCSW|nurse|aide|carer|mother|father|mom|mum|dad|son|daughter|wife|husband|sister|brother|niece|nephew|aunt|uncle)\)/y
const BEFORE_RELATION = / \((?:his|her|my|our|their|[A-Za-z]{2,16}['’]s) (?:[a-z]{3,8} )?([a-z]{2,13})\)( [a-z])?/y
/** "Caller (his cousin)" and "Phoned (her son)". */
const ROLE_OR_VERB = /(?:ed|ing|er|or|[ae]nt|one|body)$/
const AFTER_BED = /(?<=\b(?:[Rr]m|[Rr]oom|[Bb]ed|Bay) \d{1,3}[A-Za-z]?(?::| [-–])? )/y
const ASKED_TO_ACT =
  /(?<=\b(?:[Cc]an|[Cc]ould|[Ww]ill|[Ww]ould|[Dd]id|[Ss]hould) )\w+ (?:cover|call|come|take|help|send|sign|drive|bring|pick|join|attend|check|ask|tell|meet|swap|please)\b/y
/** Verbs whose object is a person, and that are no nouns. */
const AS_AN_OBJECT =
  /(?<=\b(?:tell|told|ask|asked|owes?|met|showed|ping|remind(?:ed)?|invited?|texted|phoned|rang|emailed|(?:spoke|speak|talk(?:ed)?|chat(?:ted)?) (?:to|with|w\/?)) )/iy
const AFTER_LEAD = new RegExp(String.raw`${AS_AN_OBJECT.source}|(?<=\b(?:to|with|w\/?|for|from|by|per|cc) )`, 'iy')
const AFTER_OBJECT =
  /[.,!?)]|\r?\n|$| [$£€]| (?:about|re|how|to|if|that|i|im|i['’]m|we|for|and|at|when|an?|today|yesterday|\d)\b/y
const IN_CONTACT = /(?<=\b(?:from|with|to) )[a-z]+ re\b/y
const AS_A_SUBJECT = /(?<=\b(?:in|on|at|into|as|under) )/y
const JOINED = /(?<= (?:and|or|&|\+|n) )/y
const ENDS_PAIR = /[.,!?)]|\r?\n|$| (?:are|were|at|on|with|to the|too|today|tonight|tomorrow)\b/y
const AS_A_TIME =
  /(?<=(?:\b(?:in|of|by|since|until|till|through|thru|from|last|next|this|early|late|mid|before|after|during|for|on|and|or|between|due|every)|\d(?:st|nd|rd|th)?,?|[a-z] [A-Z][a-z]{2,8}(?:,| to)) )|\w+\.?,? '?\d/iy
const AS_COMPANY = /(?<=\b(?:with|saw|dropped|collected|visited|call(?:ed)?|thanks,?) )/iy
/** Monsieur, or an initial. */
const AFTER_M = /(?<=(?:^|[a-zà-ÿ,] )M\. )/y
const AS_A_HOUSEHOLD = /(?<=\b[Tt]he )\S+s\b(?! ?[A-Z\d&]| of\b)/y
const AS_ADDRESSEES = /(?<=\b(?:thank(?:s to|ed)?|invited?|ask(?:ed)?|tell|told|remind|(?:spoke|talked) to) the )/iy

/** "M. Blanc", and "the Lindqvists" or "the Kovacses", where the plural is no word of its own. */
function isLoneSurname(text: string, start: number, end: number): boolean {
  if (text[start - 2] === '.') return isAt(AFTER_M, text, start) && isFamilyName(text.slice(start, end))
  if (text[start - 2] !== 'e' || text[end - 1] !== 's' || !isAt(AS_A_HOUSEHOLD, text, start)) return false
  const word = text.slice(start, end)
  if (frequencyOf(wordEntry(word.toLowerCase())) > 1) return false
  const stems = [word.slice(0, -1), word.replace(/(?<=[sxz]|[cs]h)es$/, '')]
  const isSurname = (stem: string): boolean =>
    isFamilyName(stem) || isLikeSurname(stem.toLowerCase()) || isAt(AS_ADDRESSEES, text, start)
  return stems.some((stem) => stem !== word && isSurname(stem) && resemblesName(stem) && !isProductOrDrug(stem))
}

const IS_GIVEN_A_DOSE = /(?<=\b[Gg][ai]ve )\S+ \d[\d.]{0,5} ?(?:mg|mcg|m[lL]|units?)\b/y
const afterDisease = lazy(() => new RegExp(`(?<=${WORD_START}${anyOf(foreignCues('disease'))} )`, 'iy'))

/** Where a drug or an eponym could stand, a word that no list of terms holds is the patient. */
function isInPlaceOfTerm(text: string, start: number, end: number, language: number): boolean {
  const word = text.slice(start, end)
  const place = language === Language.en ? IS_GIVEN_A_DOSE : afterDisease()
  return text[start - 1] === ' ' && isAt(place, text, start) && kindsOf(word) === '' && resemblesName(word)
}

/** Any word may be a nickname, if it is said to be somebody's relative and then acts: "Tiny (his cousin) drives". */
function isRelated(text: string, start: number, end: number, standing: number): boolean {
  const [, relation = '', goesOn] = matchAt(BEFORE_RELATION, text, end) ?? []
  if (!RELATIVE_WORDS.has(relation) && !ACQUAINTANCE_WORDS.has(relation)) return false
  if (standing > Standing.harmless) return true
  const word = text.slice(start, end).toLowerCase()
  if (NEVER_NAMES.has(word) || RELATIVE_WORDS.has(word) || isLabelWord(word) || ROLE_OR_VERB.test(word)) return false
  return goesOn !== undefined || /^[a-z] $/.test(text.slice(start - 2, start))
}

/** A role or a deed after it shows a person, though the word seemed harmless. */
function hasRole(text: string, start: number, end: number, standing: number, entry: number): boolean {
  const isRareName = standing === Standing.harmless && capitalsOf(entry) > 4 && frequencyOf(entry) < 2
  if (isRareName && (isAt(IS_BUSY, text, end) || isAt(ACTS_AS_ONLY_PEOPLE_DO, text, end)))
    return !isProductOrDrug(text.slice(start, end))
  if (text[end + 1] !== '(') return false
  if (!isAt(BEFORE_ROLE, text, end)) return isRelated(text, start, end, standing)
  const word = text.slice(start, end)
  return (
    standing > Standing.harmless || resemblesName(word) || (word.length === 3 && !NEVER_NAMES.has(word.toLowerCase()))
  )
}

/** "Hope" is a person where no sentence or heading explains its capital, or where the word would not fit. */
function isCapitalUnexplained(text: string, tokens: Tokens, at: number, standing: number, lastName: number): boolean {
  const { form } = tokens
  const [start, end] = [tokens.start[at], tokens.end[at]]
  if (form[at + 1] === Form.lower) {
    if (
      isAt(ACTS_AS_ONLY_PEOPLE_DO, text, end) ||
      isAt(ACTS_AS_PEOPLE_DO, text, end) ||
      isAt(ASKED_TO_ACT, text, start)
    )
      return true
  }
  if (standing === Standing.alsoName && form[at - 1] === Form.uncased && form[at + 1] === Form.uncased) return true
  if (form[at - 1] === Form.symbol && isInRollCall(text, text.slice(start, end), end)) return true
  if (form[at + 1] >= Form.mixed && form[at + 1] !== Form.initial) return false
  if (form[at + 1] === Form.number || text.startsWith(' of ', end)) return false
  if (isAt(AS_AN_OBJECT, text, start)) return true
  if (isMonth(text.slice(start, end))) {
    const acts = isAt(ACTS, text, end) && !/^ (?:is|was|will|would)|^['’]/.test(text.slice(end, end + 6))
    return !isAt(AS_A_TIME, text, start) && (acts || isAt(AS_COMPANY, text, start))
  }
  if (isAt(AFTER_BED, text, start)) return true
  if (placeInSentence(tokens, at) > 0 && text[start - 2] !== ',')
    return (
      isAt(IS_BUSY, text, end) ||
      (standing === Standing.alsoName && (isAt(ACTS, text, end) || isAt(OPENS_TASK, text, end)))
    )
  const followsVerb =
    form[at - 1] === Form.title && placeInSentence(tokens, at - 1) === 2 && form[at + 1] === Form.lower
  if (followsVerb) return standing === Standing.alsoName && /(?:ed|ing) $/.test(text.slice(start - 4, start))
  if (form[at - 1] !== Form.lower && text[start - 2] !== ',') return false
  if (tokens.lineCase[at] === LineCase.title || (isAt(AFTER_DETERMINER, text, start) && !isAt(ACTS, text, end)))
    return false
  // Edited prose gives capitals to works, bodies and ideas too.
  if (tokens.inSentences[at] && !isAt(ACTS, text, end) && isAt(AS_A_SUBJECT, text, start)) return false
  return standing === Standing.alsoName || form[at - 1] === Form.lower || start - lastName <= NEAR
}

/** "hope" is a person only where one must stand: "ask hope about it", "hope said", "ines and hope". */
function standsAsPerson(text: string, start: number, end: number, lastName: number): boolean {
  if (isAt(AS_AN_OBJECT, text, start)) return isAt(AFTER_OBJECT, text, end)
  if (isAt(IN_CONTACT, text, start)) return true
  if (isAt(JOINED, text, start))
    return (start - lastName <= ' and '.length || text.startsWith('me and ', start - 7)) && isAt(ENDS_PAIR, text, end)
  return isAt(SPEAKS, text, end) && isAt(OPENS_CLAUSE, text, start)
}
const SPEAKS = / (?:said|says|asked|rang|told|texted|phoned|thinks|wants)\b/y
const OPENS_CLAUSE = /(?<=^|[\n"]|[.,:!?] |\b(?:but|so|think|because|cos|when) )/y

const afterTelling = lazy(() => new RegExp(`(?<=${WORD_START}${anyOf(foreignCues('tell'))} )`, 'iy'))
const actsAbroad = lazy(
  () => new RegExp(` (?:(?:no|não|ya|já|me|nos|les?|lo|la|se) ){0,2}${anyOf(foreignCues('acts'))}${WORD_END}`, 'y'),
)
/** Pronouns, articles and adverbs that stand before a verb, and that some people are called too. */
const SMALL_WORD = /^(?:..|ell?[ae]s?|un[oa]|uma|del|les|nos|mas|nada|solo|bien|ante|cada|tan|dia|día)$/i

/** Outside English, "luz" is a person where she is told something, acts with no article, or has a capital that no German noun explains. */
function standsAsPersonAbroad(text: string, tokens: Tokens, at: number, language: number): boolean {
  const { form } = tokens
  if (isAt(afterTelling(), text, tokens.start[at])) return true
  if (form[at] === Form.title && isAt(actsAbroad(), text, tokens.end[at]))
    return form[at - 1] === Form.lower || !SMALL_WORD.test(text.slice(tokens.start[at], tokens.end[at]))
  return language !== Language.de && form[at] === Form.title && form[at - 1] === Form.lower && form[at + 1] < Form.title
}

/** Slang can pass for a language without a lexicon. Of a real one nothing is known, and the result is -1. */
function languageOf(text: string, { language, start }: Tokens, at: number): number {
  if (language[at] < Language.other) return language[at]
  if (language[at] === Language.zh) return Language.en
  const isEnglish =
    language[at] === Language.other && ENGLISH.test(text.slice(Math.max(0, start[at] - 80), start[at] + 80))
  return isEnglish ? Language.en : -1
}

function isName(text: string, tokens: Tokens, at: number, language: number, lastName: number): boolean {
  const [form, start, end] = [tokens.form[at], tokens.start[at], tokens.end[at]]
  const standing = standingAt(text, start, end, language)
  if (form === Form.title && hasRole(text, start, end, standing, tokens.entry[at])) return true
  if (standing === Standing.harmless) return false
  if (standing < Standing.odd) {
    if (form === Form.upper) return false
    const fits =
      language !== Language.en
        ? standing === Standing.alsoName && standsAsPersonAbroad(text, tokens, at, language)
        : form === Form.lower
          ? standing === Standing.alsoName && standsAsPerson(text, start, end, lastName)
          : isCapitalUnexplained(text, tokens, at, standing, lastName)
    if (!fits) return false
  } else if (form === Form.upper && (standing !== Standing.name || end - start < 5)) return false
  if (
    !isAt(STARTS_WORD, text, start) ||
    !(isAt(ENDS_WORD, text, end) || (form === Form.title && isAt(BEFORE_INITIALS, text, end)))
  )
    return false
  if (form === Form.title && isPartOfThing(text, tokens, at)) return false
  if (form === Form.lower && endsLabel(text, tokens, at)) return false
  if (text[end] === '-' && /\w/.test(text.charAt(end + 1)) && !isTwoPartName(text, start, end)) return false
  if ((form === Form.lower || standing < Standing.name) && isAt(AS_A_DATUM, text, start)) return false
  if (form === Form.mixed && isAt(ENDS_IN_CAPITAL, text, end)) return false
  if (text[end] === ':' && placeInSentence(tokens, at) !== 0) return false
  if (language === Language.en && isAt(AFTER_ARTICLE, text, start)) return false
  const following = matchAt(NEXT_WORD, text, end)?.[1] ?? ''
  if (/^[CE]/.test(following) || SHORT_TITLES.has(following)) return false
  if (
    standing === Standing.odd &&
    (form === Form.lower || tokens.inSentences[at]) &&
    !isAt(ACTS, text, end) &&
    !isAt(AFTER_LEAD, text, start)
  )
    return false
  const isUnknown = standing === Standing.odd || standing === Standing.unexplained
  if (isUnknown && (isExplainedByPlace(text, tokens, at, language) || isMadeOfWords(text.slice(start, end), language)))
    return false
  if (
    form === Form.lower &&
    language !== Language.en &&
    isWrittenWithCare(tokens, at, language) &&
    !isAt(afterTelling(), text, start)
  )
    return false
  if (!isTechnical(text)) return standing === Standing.name || !isInCode(text, start) || isAt(IN_A_MESSAGE, text, start)
  // Code has words of its own, so there a word must also stand where a person would.
  const isPlaced = isAt(AFTER_LEAD, text, start) || isAt(ACTS_AS_PEOPLE_DO, text, end)
  if (isAt(IN_A_MESSAGE, text, start)) return standing === Standing.name || isPlaced
  if (standing !== Standing.name) return false
  return isInCode(text, start)
    ? isAt(AS_AN_OBJECT, text, start) && isAt(AFTER_OBJECT, text, end)
    : form === Form.title || isPlaced
}

const ENDS_LABEL = /[:\t\r\n]|$/y

/** "Apellido materno". */
function endsLabel(text: string, { form, start, end }: Tokens, at: number): boolean {
  if (form[at - 1] !== Form.title || !isAt(ENDS_LABEL, text, end[at])) return false
  const { holds, words } = classifyLabel(text.slice(start[at - 1], end[at]))
  return holds !== undefined && words.every(isLabelWord)
}

/** "Braden 17", "macOS Sonoma" and "Spring Gala". */
function isPartOfThing(text: string, { form, entry, start, end }: Tokens, at: number): boolean {
  if (isAt(AS_A_MODEL, text, end[at])) return true
  if (isAt(AS_A_SCALE, text, end[at])) return CLINICAL.test(text)
  if (form[at + 1] === Form.number && isKind(text.slice(start[at], end[at]), Kind.eponym)) return CLINICAL.test(text)
  const before = form[at - 1] > Form.lower ? text.slice(start[at - 1], end[at - 1]) : ''
  if (form[at - 1] === Form.mixed) return isProductOrDrug(before)
  return /^(?:Spring|Summer|Fall|Autumn|Winter|Annual)$/.test(before) && capitalsOf(entry[at]) <= 5
}

/** "Min-ji", but not "Ines-style". */
function isTwoPartName(text: string, start: number, end: number): boolean {
  const half = matchAt(SECOND_HALF, text, end)?.[1]
  return half !== undefined && end - start <= 5 && frequencyOf(wordEntry(half)) < 3
}

/** Who writes long sentences with their capitals gives a name one too. */
function isWrittenWithCare(tokens: Tokens, at: number, language: number): boolean {
  const { form } = tokens
  if (language !== Language.en) {
    if (tokens.lineCase[at] === LineCase.lower || tokens.sentenceSize[at] !== LONG_SENTENCE) return false
    for (let near = at; near >= PADDING && at - near < REACH; near--)
      if (form[near] >= Form.lower && placeInSentence(tokens, near) > 0) return form[near] !== Form.lower
    return true
  }
  if (!tokens.inSentences[at]) return false
  let length = 0
  for (const step of [-1, 1])
    for (let near = at + step; form[near] > Form.newline && Math.abs(near - at) < REACH; near += step) {
      if (form[near] === Form.title && form[near - 1] === Form.lower) return true
      if (form[near] === Form.title) break
      length++
    }
  return length >= REACH
}

/** Whether its place shows an unknown word to be a word: cut short, inflected, foreign, or part of a title. */
function isExplainedByPlace(text: string, tokens: Tokens, at: number, language: number): boolean {
  const { form, entry, start, end } = tokens
  if (text.startsWith('..', end[at]) || text[end[at]] === '…' || text[end[at]] === '®') return true
  // A value by itself has a key or a header to speak for it.
  if (form[at - 1] < Form.lower && form[at + 1] < Form.lower && form[at - 2] < Form.lower && form[at + 2] < Form.lower)
    return true
  if (
    language !== Language.en &&
    end[at] - start[at] > 6 &&
    likenessOf(tokens.relatedEntry[at]) >> 2 === Likeness.common
  )
    return true
  if (form[at] === Form.title)
    return form[at + 1] === Form.title || (form[at - 1] === Form.title && placeInSentence(tokens, at - 1) === 0)
  if (text[end[at]] === '-' && language === Language.en) return true
  if (isAt(AFTER_DETERMINER, text, start[at]) && text[start[at] - 2] !== 'f') return true
  if (language !== Language.en) return tokens.lineCase[at] !== LineCase.lower && tokens.sentenceSize[at] > 1
  let rare = 0
  for (let near = at - PADDING; near <= at + PADDING; near++)
    if (near !== at && form[near] === Form.lower && frequencyOf(entry[near]) === 0 && listsOf(entry[near]) === 0) rare++
  return rare > 1 || isWrittenWithCare(tokens, at, language)
}

/** Rules out most words by their entry alone. In code and logs, only a word inside a sentence is asked about. */
function mayBeName(tokens: Tokens, at: number, inCode: boolean): boolean {
  const [form, entry] = [tokens.form[at], tokens.entry[at]]
  if (form < Form.lower || form === Form.uncased || form === Form.initial) return false
  if (tokens.language[at] === Language.ru) return !inCode
  const isGiven = (listsOf(entry) & List.given) !== 0
  const isWord = capitalsOf(entry) > 0 && capitalsOf(entry) <= (frequencyOf(entry) > 1 ? 3 : 2)
  if (
    !isGiven &&
    form !== Form.title &&
    (isWord || (form !== Form.lower && listsOf(entry) === 0 && !isUsuallyName(entry)))
  )
    return false
  if (!inCode) return true
  if (!isGiven && likenessOf(entry) >> 2 > Likeness.given) return false
  const isSpaced = (index: number): boolean => tokens.form[index] === Form.lower && frequencyOf(tokens.entry[index]) > 1
  return (isSpaced(at - 1) && !tokens.isGlued(at)) || (isSpaced(at + 1) && !tokens.isGlued(at + 1))
}

/** Undefined for a person. */
function typeOf(entry: number): 'LOCATION' | undefined {
  const isPlace = likenessOf(entry) >> 2 === Likeness.place && (listsOf(entry) & (List.city | List.region)) !== 0
  return isPlace && !(listsOf(entry) & List.given) ? 'LOCATION' : undefined
}

/** The names among the tokens that `tagged`, which must be in order, leaves out. */
export function findLoneNames(text: string, tokens: Tokens, tagged: readonly Detection[]): Detection[] {
  const found: Detection[] = []
  const inCode = isTechnical(text)
  let lastName = -Infinity
  for (let at = PADDING, next = 0; at < tokens.limit; at++) {
    if (!mayBeName(tokens, at, inCode)) continue
    const start = tokens.start[at]
    let end = tokens.end[at]
    for (; next < tagged.length && tagged[next].end <= start; next++)
      if (tagged[next].type === 'PERSON') lastName = Math.max(lastName, tagged[next].end)
    if (start < lastName || (next < tagged.length && tagged[next].start <= start)) continue
    const language = languageOf(text, tokens, at)
    if (language < 0) continue
    const isSurname =
      !inCode &&
      tokens.form[at] === Form.title &&
      (isLoneSurname(text, start, end) || isInPlaceOfTerm(text, start, end, language))
    if (!isSurname && !isName(text, tokens, at, language, lastName)) continue
    end += matchAt(SECOND_HALF, text, end)?.[0].length ?? 0
    const last = found.at(-1)
    // Two such words side by side are one person's name.
    const from =
      last?.end === start - 1 && text[last.end] === ' ' && start - last.start < 40
        ? (found.pop()?.start ?? start)
        : start
    const type = from === start && !isSurname ? typeOf(tokens.entry[at]) : undefined
    found.push(
      type
        ? { type, start, end, confidence: ONLY_HERE, detector: 'lone-name' }
        : personAt(text.slice(from, end), from, 'lone-name', ONLY_HERE, isSurname ? 'family' : 'given'),
    )
    lastName = end
  }
  return found
}
