// Outside English, the word before a name may be all that shows it: "tonton dieumerci", "familie sommer", "Врач Белых".
// What leads to a name in one language is an everyday word in the next, so each is read by its own cues.
import type { CueWords } from '../../../person/labels/languages/glossary.ts'
import { isTitle } from '../../../person/names/name-words.ts'
import { isKnownSurname } from '../../../person/names/plausible-names.ts'
import { lazy } from '../../../text/memoize.ts'
import { courtesies, cuesIn, slang } from '../cue-words.ts'
import type { Detection } from '../detection.ts'
import { Language } from '../languages/identify.ts'
import { anyOf, isAt, LOWER, matchAt, NAME_WORD, UPPER, WORD_END } from '../letters.ts'
import { hashStretch, hashWord, hashWords } from '../tagger/hashing.ts'
import {
  ACRONYM,
  capitalsOf,
  frequencyOf,
  isUsuallyName,
  Likeness,
  List,
  likenessOf,
  listsOf,
} from '../tagger/lexicon.ts'
import { Form, PADDING, type Tokens } from '../tagger/tokens.ts'
import { kindsOf } from '../terms/listed.ts'
import { isJobCompound } from '../terms/office-words.ts'
import { findNamesAmongChinese } from './names-among-chinese.ts'
import { isFamilyName, NEVER_NAMES, ONLY_HERE, personAt, resemblesName } from './person-names.ts'
import { isSpelledAsWord, Standing, standingAt } from './word-standing.ts'

const LEADS = ['kin', 'of', 'beforeSurname', 'beforeGiven', 'whose', 'tell'] as const satisfies (keyof CueWords)[]
const Lead = { kin: 1, of: 2, beforeSurname: 4, beforeGiven: 8, whose: 16, tell: 32 }

const cuesOfLanguages = Array.from({ length: Language.other }, (_, language) =>
  lazy(() => {
    const leads = new Map<number, number>()
    for (const kind of LEADS)
      for (const word of cuesIn(language, kind).map(hashWord)) leads.set(word, (leads.get(word) ?? 0) | Lead[kind])
    const acts = cuesIn(language, 'acts')
    return { leads, acts: acts.length > 0 ? new RegExp(` ${anyOf(acts)}${WORD_END}`, 'y') : undefined }
  }),
)

const RUSSIAN_SURNAME = /.{2}(?:[ыи]х|(?:[оеё]в|[иы]н)(?:[ауы]|ой|ым|ых)?|[сц]к(?:ий|ая|ой|их|ого)|ко|[ую]к|ян|дзе)$/
const ENDS_WORD = /(?![@_\d]|[./:'’]\w)/y
const ENDS_CLAUSE = /[.,;!?)]| [?!]|\r?\n|$/y
const SHORT_TITLE = /(?:[fhdsm]r|frl|fam|mw|mevr|dhr|sra|dra|sig|dott|mme)\./iy
const LONGEST_SHORT_TITLE = 4
const PARTICLES = hashWords('de den der van ter ten von le la du di da dos del')
const SHORTEST_UNKNOWN = 4

/** A word of the text, and what its language knows of it. */
interface Word {
  text: string
  tokens: Tokens
  at: number
  language: number
}

const spellingOf = ({ text, tokens, at }: Word): string => text.slice(tokens.start[at], tokens.end[at])
const standingOf = ({ text, tokens, at, language }: Word): number =>
  standingAt(text, tokens.start[at], tokens.end[at], language)

function leadsAt({ text, tokens, language }: Word, at: number): number {
  if (tokens.form[at] < Form.lower) return 0
  return cuesOfLanguages[language]().leads.get(hashStretch(text, tokens.start[at], tokens.end[at])) ?? 0
}

function isBeforeDeed({ text, language }: Word, end: number): boolean {
  const { acts } = cuesOfLanguages[language]()
  return acts !== undefined && isAt(acts, text, end)
}

/** Russian has too many forms of a word for an unknown one to stand out, unless it ends as no verb or adjective does. */
function isRussianName(word: Word): boolean {
  const entry = word.tokens.entry[word.at] || word.tokens.relatedEntry[word.at]
  if (entry === 0) return /^.{3,9}[бвгдзнрс][ау]?$/.test(spellingOf(word))
  return (
    capitalsOf(entry) >= 4 && likenessOf(entry) >> 2 !== Likeness.common && likenessOf(entry) >> 2 <= Likeness.family
  )
}

/** No lexicon has it or its stem, and it is not spelled as words are. */
function isUnknown(word: Word): boolean {
  const { tokens, at, language } = word
  const spelling = spellingOf(word)
  if (language === Language.ru) return isRussianName(word)
  if (spelling.length < SHORTEST_UNKNOWN || frequencyOf(tokens.entry[at]) > 0 || spelling.endsWith('ó')) return false
  if (kindsOf(spelling) !== '' || isSpelledAsWord(spelling, language)) return false
  return likenessOf(tokens.relatedEntry[at]) >> 2 !== Likeness.common || standingOf(word) >= Standing.unexplained
}

/** A verb or an adjective may follow a relative, so a name that is also a word needs a second name or a deed after it. */
function isGivenNameAfterKin(word: Word): boolean {
  const { tokens, at, language } = word
  const standing = standingOf(word)
  if (standing === Standing.name || isUnknown(word)) return true
  if (standing !== Standing.alsoName) return false
  if (language === Language.ru || capitalsOf(tokens.entry[at]) >= 4) return true
  if (capitalsOf(tokens.entry[at]) < 2 || isBeforeDeed(word, tokens.start[at] - 1)) return false
  const isNameNext = tokens.form[at + 1] === Form.lower && standingOf({ ...word, at: at + 1 }) === Standing.name
  return isNameNext || isBeforeDeed(word, tokens.end[at])
}

/** After "mother of", a noun has an article but in a few set phrases, whose words are frequent. */
function isGivenNameAfterOf(word: Word): boolean {
  const entry = word.tokens.entry[word.at]
  const spelling = spellingOf(word)
  if (isGivenNameAfterKin(word) || (capitalsOf(entry) >= 4 && capitalsOf(entry) !== ACRONYM)) return true
  if (standingOf(word) > Standing.harmless) return capitalsOf(entry) > 1 && word.tokens.form[word.at + 1] < Form.lower
  const takesArticle = word.language === Language.pt
  return (
    !takesArticle && frequencyOf(entry) === 1 && !spelling.endsWith('s') && !isSpelledAsWord(spelling, word.language)
  )
}

function isSurname(word: Word): boolean {
  const { tokens, at, language } = word
  const [entry, hasCapital] = [tokens.entry[at], tokens.form[at] === Form.title]
  if (language === Language.ru)
    return RUSSIAN_SURNAME.test(spellingOf(word)) && (hasCapital || isUsuallyName(entry) || capitalsOf(entry) === 4)
  if (leadsAt(word, at - 2) & Lead.whose) return false
  if (!(listsOf(tokens.englishEntry[at]) & List.family)) return hasCapital ? hasCapitalOfName(word) : isUnknown(word)
  if (hasCapital) return true
  if (capitalsOf(entry) === 1 || isBeforeDeed(word, tokens.start[at] - 1)) return false
  // German leaves out the article only before a name.
  const isBare = language === Language.de && !(leadsAt(word, at - 2) & Lead.beforeGiven)
  return (
    isBare ||
    capitalsOf(entry) !== 2 ||
    frequencyOf(entry) < 2 ||
    isAt(ENDS_CLAUSE, word.text, tokens.end[at]) ||
    isBeforeDeed(word, tokens.end[at])
  )
}

/** After a word in lower case, only a name has a capital, whatever else it means. In German every noun has. */
function hasCapitalOfName(word: Word): boolean {
  const lower = spellingOf(word).toLowerCase()
  if (isTitle(lower, true)) return false
  return word.language === Language.de ? isKnownSurname(lower) : word.tokens.form[word.at - 1] === Form.lower
}

/** "Fr. Winter": a short title's stop ends no sentence. */
function isAfterShortTitle(word: Word): boolean {
  const { text, tokens, at } = word
  if (text[tokens.start[at - 1]] !== '.' || tokens.end[at - 2] - tokens.start[at - 2] > LONGEST_SHORT_TITLE)
    return false
  if (!(leadsAt(word, at - 2) & Lead.beforeSurname) || !isAt(SHORT_TITLE, text, tokens.start[at - 2])) return false
  return tokens.form[at] === Form.title
    ? isKnownSurname(spellingOf(word).toLowerCase()) || isFamilyName(spellingOf(word))
    : isSurname(word)
}

const isParticle = ({ form, word }: Tokens, at: number): boolean => form[at] === Form.lower && PARTICLES.has(word[at])

/** "meneer de wit": where the surname's particles start, or -1. Outside Dutch they mostly lead to a noun. */
function startOfParticles(word: Word): number {
  const { text, tokens, at, language } = word
  const first = isParticle(tokens, at - 2) ? at - 2 : at - 1
  const title = text[tokens.start[first - 1]] === '.' ? first - 2 : first - 1
  if (title < PADDING || !(leadsAt(word, title) & Lead.beforeSurname) || leadsAt(word, at) !== 0) return -1
  if (title < first - 1 && !isAt(SHORT_TITLE, text, tokens.start[title])) return -1
  const whole = text.slice(tokens.start[first], tokens.end[at]).replaceAll(' ', '').toLowerCase()
  const capitals = capitalsOf(tokens.entry[at])
  const isCommon = isKnownSurname(whole) || isFamilyName(whole)
  const isName =
    language === Language.nl
      ? isCommon || (isKnownSurname(spellingOf(word).toLowerCase()) && capitals >= 3)
      : isCommon && capitals >= 4
  return isName ? tokens.start[first] : -1
}

/** Any noun has an article, so the word must be like a name and do what people do. */
function isGivenNameAfterArticle(word: Word): boolean {
  return isBeforeDeed(word, word.tokens.end[word.at]) && standingOf(word) >= Standing.unexplained
}

function roleOf(word: Word): 'given' | 'family' | undefined {
  const { tokens, at } = word
  const leads = leadsAt(word, at - 1)
  // Russian has no article to show a noun by.
  if (word.language === Language.ru && tokens.form[at] === Form.lower && frequencyOf(tokens.entry[at]) < 2) {
    if ((leads & Lead.tell || isBeforeDeed(word, tokens.end[at])) && isRussianName(word)) return 'given'
  }
  if (leads === 0) return isAfterShortTitle(word) && leadsAt(word, at) === 0 ? 'family' : undefined
  if (leadsAt(word, at) !== 0) return undefined
  if (leads & Lead.beforeSurname && isSurname(word)) return 'family'
  if (tokens.form[at] !== Form.lower)
    return leads & Lead.kin && word.language !== Language.de && hasCapitalOfName(word) ? 'given' : undefined
  const isNamed =
    (leads & Lead.kin && isGivenNameAfterKin(word)) ||
    (leads & Lead.of && leadsAt(word, at - 2) & Lead.kin && isGivenNameAfterOf(word)) ||
    (leads & Lead.beforeGiven && isGivenNameAfterArticle(word))
  return isNamed ? 'given' : undefined
}

export function findNamesAfterLeads(text: string, tokens: Tokens): Detection[] {
  const { form, start, end } = tokens
  const found = findNamesAmongChinese(text, tokens)
  for (let at = PADDING; at < tokens.limit; at++) {
    const language = tokens.language[at]
    if (language === Language.en || language >= Language.other) continue
    if (form[at] !== Form.title && (form[at] !== Form.lower || end[at] - start[at] < 3)) continue
    const particles = isParticle(tokens, at - 1) ? startOfParticles({ text, tokens, at, language }) : -1
    if (particles >= 0 && isAt(ENDS_WORD, text, end[at]))
      found.push({
        ...personAt(text.slice(start[at], end[at]), start[at], 'introduced-name', ONLY_HERE, 'family'),
        start: particles,
      })
    // A very frequent word that nobody is called.
    if (form[at] === Form.lower && frequencyOf(tokens.entry[at]) === 3 && listsOf(tokens.entry[at]) === 0) continue
    const word = { text, tokens, at, language }
    const role = roleOf(word)
    if (!role || !isAt(ENDS_WORD, text, end[at])) continue
    const name = spellingOf(word)
    if ([NEVER_NAMES, courtesies(), slang()].some((words) => words.has(name.toLowerCase()))) continue
    const hasSecond =
      form[at + 1] === Form.lower && form[at] === Form.lower && standingOf({ ...word, at: at + 1 }) === Standing.name
    found.push(
      personAt(text.slice(start[at], end[hasSecond ? at + 1 : at]), start[at], 'introduced-name', ONLY_HERE, role),
    )
  }
  return found
}

const OPENS_LINE = new RegExp(
  `(?<=(?:^|\\n)([${UPPER}][${LOWER}]{2,15}) )${NAME_WORD}(?=,|[ \\t]{0,4}(?:\\r?\\n|$))`,
  'y',
)

/** On a sender's line, the word before a surname is the given name, unless it is an ordinary word. */
export function withGivenName(text: string, tokens: Tokens, name: Detection): Detection {
  const given = name.type === 'PERSON' && matchAt(OPENS_LINE, text, name.start)?.[1]
  if (!given || OPENS_LINE.lastIndex !== name.end) return name
  const start = name.start - given.length - 1
  const entry = tokens.entry[tokens.start.subarray(0, tokens.limit).indexOf(start, PADDING)]
  const lower = given.toLowerCase()
  const isWord = frequencyOf(entry) > 1 || (frequencyOf(entry) === 1 && capitalsOf(entry) <= 2)
  if (isWord || !resemblesName(given) || courtesies().has(lower) || isTitle(lower, true) || isJobCompound(given))
    return name
  return personAt(text.slice(start, name.end), start, name.detector, name.confidence)
}
