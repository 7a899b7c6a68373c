// What a word is by itself, before its sentence is read. The burden is on the word: what nothing explains is a name.
import { isCommonGivenName, isKnownGivenName, isSpelledLikeGivenName } from '../../../person/names/given-names.ts'
import { isPlausibleGivenName } from '../../../person/names/plausible-names.ts'
import { asRussianGivenName } from '../../../person/names/russian-given-names.ts'
import { wordSet } from '../../../text/word-list.ts'
import { courtesies } from '../cue-words.ts'
import { Language } from '../languages/identify.ts'
import { hashWord } from '../tagger/hashing.ts'
import { ACRONYM, capitalsOf, frequencyOf, Likeness, List, likenessOf, listsOf, widenEntry } from '../tagger/lexicon.ts'
import { lexiconOf } from '../tagger/model-data.ts'
import { isOrdinaryWord, wordEntry } from '../tagger/tag-names.ts'
import { Kind, kindsOf } from '../terms/listed.ts'
import { type WordFacts, wordFacts } from '../word-facts.ts'
import { isMonth, NEVER_NAMES } from './person-names.ts'

export const Standing = {
  /** An ordinary word, a term, or an abbreviation. */
  harmless: 0,
  /** An ordinary word that a few people are called: "Story". */
  rarelyName: 1,
  /** One that many are: "Hope". */
  alsoName: 2,
  /** Nothing explains it, but it is spelled as slips and slang are. */
  odd: 3,
  /** No list or lexicon explains it. */
  unexplained: 4,
  name: 5,
}

const SHORTEST_UNLISTED = 4
const LONGEST_UNLISTED = 9
/** Of four letters, that no known name has. Slips and slang are mostly made of such. */
const MOST_ODD_RUNS = 2
const SHORTEST_SLIP = 5
const SHORTEST_PART = 3
const LETTERS = 'etaoinsrlcdhumpgfywbvk'

/** Times, peoples and faiths, which have a capital of their own. */
const PROPER_WORDS = wordSet(`
  aries taurus gemini virgo libra scorpio islam lord easter christmas ramadan eid spring fall winter english french german irish christian roman latin asian america
`)
/** No vowel, a letter held down, or laughter. */
const NO_WORD = /^[^aeiouyà-ÿ]+$|(.)\1\1|(?:yy|ii|ww|hh)$|^[ab]?(?:[hj][aeiu]){2,}[hj]?$|^[^aeiouy]{4}|[^aeiouyh]{4}$/
const CONTRACTED = /^[Ii]['’]|['’](?:ve|re|m|t)$/
/** Endings that make words and hardly ever names. */
const DERIVED: Partial<Record<number, RegExp>> = {
  [Language.en]:
    /.{3}(?:ing|[^ae]ed|[lnrt]ians?|ese|tions?|ments?|ness|less|able|ible|ful|ous|ive|ally|is[mt]s?|i[sz]e[ds]?|ity|ial|[^r]ic|ics|itis|osis|emia|pathy|[ot]omy|scopy|ology|gram|[dst]nt)$/,
  [Language.es]:
    /.{3}(?:[ai]d[oa]s?|ndo|cion|ciones|mente|ic[oa]s?|os[oa]s?|iv[oa]s?|ales|ares|ble|itis|sis|[mgpfst]ia|oma|[aei]r(?:l[aeo]s?|[mts]e)?|dad|al|nte|nto)s?$/,
  [Language.fr]: /.{3}(?:ique|ment|tion|able|euse|eux|age|ite|ose|[ei]r|ez|ait|ent|ant|ee)s?$/,
  [Language.de]: /.{3}(?:ung|heit|keit|lich|isch|ig|bar|iert|en|st|te|frei|los)(?:e[mnrs]?)?$/,
  [Language.pt]:
    /.{3}(?:[ai]d[oa]|ndo|cao|coes|mente|ic[oa]|os[oa]|iv[oa]|vel|ite|[mgpfst]ia|[aei]r|ou|nte|nto|inh[oa])s?$/,
  [Language.it]:
    /.{3}(?:[aiu]t[oaie]|ndo|zion[ei]|mente|ic[oai]|os[oaie]|iv[oaie]|bil[ei]|[aei]r(?:e|[lmtcs][aeio])|nt[eio]|amo)$/,
  [Language.nl]: /.{3}(?:ing|heid|lijk|isch|ig|baar|eerd|en|tje|de|te)[es]?$/,
}
const PREFIX = /^(?:un|re|de|mis|non|pre|sub|bi|a(?=[a-z]{7})|anti|over|post|hyper|hypo)/

const plain = (word: string): string =>
  /^[A-Za-z]+$/.test(word)
    ? word.toLowerCase()
    : word
        .toLowerCase()
        .normalize('NFD')
        .replace(/[\u0300-\u036f'’]/g, '')

export function entryIn(language: number, word: string): number {
  return language === Language.en ? wordEntry(word) : widenEntry(lexiconOf(language).entryOf(hashWord(word)))
}

/** Whether a language in Latin letters, other than English, has this word. It loads their lexicons. */
export function isWordAbroad(word: string): boolean {
  return [Language.es, Language.fr, Language.de, Language.pt, Language.it, Language.nl].some((language) =>
    isWordIn(language, word),
  )
}

export function isWordIn(language: number, word: string): boolean {
  const capitals = capitalsOf(entryIn(language, word))
  return capitals > 0 && capitals <= 3
}

/** Whether it has an ending that makes words, or is spelled as no name is. */
export function isSpelledAsWord(spelling: string, language: number): boolean {
  const word = plain(spelling)
  return NO_WORD.test(word) || DERIVED[language]?.test(word) === true
}

/** The words that a slip of one key would turn into this one. Most names are one other letter away from some word. */
function* meantWords(word: string): Generator<string> {
  for (let at = 1; at <= word.length; at++) {
    const [head, tail] = [word.slice(0, at), word.slice(at)]
    if (tail.length > 1) yield head + tail[1] + tail[0] + tail.slice(2)
    if (tail[0] === head[at - 1] || word.length > 7) yield head + tail.slice(1)
    for (const letter of word.length > SHORTEST_SLIP ? LETTERS : head[at - 1]) yield head + letter + tail
    if (word.length > 7 && /^[aeiou]./.test(tail)) for (const vowel of 'aeiou') yield head + vowel + tail.slice(1)
  }
}

/** An inflection, a compound or a slip. It takes many look-ups, so it is asked last. */
export function isMadeOfWords(spelling: string, language: number): boolean {
  const word = plain(spelling)
  const isWord = (part: string, frequency: number): boolean => {
    const entry = entryIn(language, part)
    return frequencyOf(entry) >= frequency && capitalsOf(entry) <= 3
  }
  if (word.length < SHORTEST_SLIP || isPlausibleGivenName(word)) return false
  for (const stem of [word.replace(/e?s$/, ''), word.replace(/s$/, ''), word.replace(PREFIX, '')])
    if (stem !== word && stem.length > SHORTEST_PART && isWord(stem, 1)) return true
  for (let at = SHORTEST_PART; word.length > 6 && at <= word.length - SHORTEST_PART; at++)
    if (isWord(word.slice(0, at), at > SHORTEST_PART ? 2 : 3) && word[at - 1] !== 'h' && isWord(word.slice(at), 2))
      return true
  for (const meant of meantWords(word)) if (isWord(meant, 2)) return true
  return false
}

function standingOfUnlisted(word: string, language: number): number {
  if (word.length < SHORTEST_UNLISTED || isSpelledAsWord(word, language)) return Standing.harmless
  const mustFit = word.length > LONGEST_UNLISTED || language !== Language.en
  const fits = isSpelledLikeGivenName(word, mustFit ? 0 : Math.min(word.length - 3, MOST_ODD_RUNS))
  if (mustFit && !fits) return Standing.harmless
  return fits ? Standing.unexplained : Standing.odd
}

function standingOf(spelling: string, language: number): number {
  if (CONTRACTED.test(spelling)) return Standing.harmless
  const word = plain(spelling)
  if (NEVER_NAMES.has(word) || PROPER_WORDS.has(word) || courtesies().has(spelling.toLowerCase()))
    return Standing.harmless
  const russian = language === Language.ru ? asRussianGivenName(spelling.toLowerCase()) : undefined
  if (russian) return russian === 'name' ? Standing.name : Standing.alsoName
  const english = wordEntry(word)
  const own = entryIn(language, word)
  const entry = own || english
  const [capitals, frequency, likeness] = [capitalsOf(entry), frequencyOf(entry), likenessOf(entry) >> 2]
  const isListed = (listsOf(english) & List.given) !== 0
  const isGiven = isListed || isKnownGivenName(word)
  const kinds = kindsOf(word)
  const isOrdinary =
    language === Language.en || own === 0
      ? isOrdinaryWord(word) || (kinds === Kind.word && capitals <= 4)
      : capitals <= 3
  const isNameLike = likeness === Likeness.given || likeness === Likeness.family

  if (isGiven) {
    if (isMonth(word)) return Standing.alsoName
    if (
      likeness >= Likeness.organization &&
      frequency > 0 &&
      !isListed &&
      !isCommonGivenName(word) &&
      capitals !== ACRONYM &&
      word.length > SHORTEST_PART
    )
      return Standing.harmless
    const isOftenName = isCommonGivenName(word) || (isListed && capitals > 1)
    if (isOrdinary && kinds === '' && frequency <= 1 && likeness === Likeness.given && language === Language.en)
      return Standing.name
    const isFrequentOtherwise = frequency > 1 && (!isNameLike || (likeness === Likeness.family && !isOftenName))
    if (isOrdinary || isFrequentOtherwise || word.length < SHORTEST_PART + (capitals === 4 ? 1 : 0))
      return isOftenName || (word.length === SHORTEST_PART && capitals > 1) ? Standing.alsoName : Standing.rarelyName
    if (isOftenName || (isNameLike && kinds === '')) return Standing.name
    return kinds !== '' || (frequency > 0 && likeness !== Likeness.unknown) ? Standing.rarelyName : Standing.name
  }
  if (
    frequency <= 1 &&
    (capitals === ACRONYM ? isSpelledLikeGivenName(word) : isOrdinary && isPlausibleGivenName(word))
  )
    return Standing.rarelyName
  if (isOrdinary || kinds !== '' || capitals === ACRONYM || word.length < SHORTEST_PART) return Standing.harmless
  if (capitals > 0 && capitals <= 2) return Standing.harmless
  const isSurelyGiven = likeness === Likeness.given && (likenessOf(entry) & 3) > (capitals === 3 ? 1 : 0)
  if (isSurelyGiven && (frequency <= 1 || language !== Language.en)) return Standing.name
  // Russian has too many forms of a word for an unknown one to stand out.
  if (frequency > 1 || likeness === Likeness.common || language === Language.ru) return Standing.harmless
  if (likeness === Likeness.otherName && capitals > 3) return Standing.harmless
  // As "chapel" does, it has a capital only in the names of institutions.
  if (likeness === Likeness.organization && capitals === 4 && frequency > 0) return Standing.harmless
  if (frequency > 0 && !(listsOf(english) & List.family) && !isPlausibleGivenName(word)) return Standing.harmless
  // Who writes no capitals writes no apostrophes: "at niamhs".
  if (word.length > 4 && word.endsWith('s') && standingOf(word.slice(0, -1), language) === Standing.name)
    return Standing.name
  return word.length > SHORTEST_PART && isPlausibleGivenName(word)
    ? Standing.unexplained
    : standingOfUnlisted(word, language)
}

const standings: WordFacts[] = []

/** The `Standing` of the word between two places, in a language that has a lexicon. */
export function standingAt(text: string, start: number, end: number, language: number): number {
  standings[language] ??= wordFacts((word) => standingOf(word, language))
  return standings[language](text, start, end)
}
