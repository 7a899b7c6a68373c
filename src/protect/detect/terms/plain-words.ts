// Outside English, ordinary words that the tagger takes for a name because a title, a label or a hyphen gives them
// capitals. Any word may be somebody's name, so its place must show that it is none.
import { monthNames } from '../../../person/months.ts'
import { isKnownSurname } from '../../../person/names/plausible-names.ts'
import { asRussianGivenName } from '../../../person/names/russian-given-names.ts'
import { lazy } from '../../../text/memoize.ts'
import { cuesIn, foreignCues } from '../cue-words.ts'
import type { Detection } from '../detection.ts'
import { introductionBefore } from '../finders/introduced-names.ts'
import { isFamilyName, mayBeGivenName } from '../finders/person-names.ts'
import { entryIn, isSpelledAsWord, isWordIn } from '../finders/word-standing.ts'
import { Language } from '../languages/identify.ts'
import { anyOf, isAt, LETTER, matchAt, WORD_START } from '../letters.ts'
import { pieceOf } from '../overlaps.ts'
import { capitalsOf, frequencyOf, Likeness, likenessOf } from '../tagger/lexicon.ts'
import { isGivenName, wordEntry } from '../tagger/tag-names.ts'
import { PADDING, type Tokens } from '../tagger/tokens.ts'
import { isNobodysName } from './candidate.ts'

const SHORTEST_PART = 4
const MOST_PARTS = 4
const LONGEST_SPAN = 80
const COMPOUNDING = [Language.de, Language.nl]
const IN_LATIN_LETTERS = [Language.de, Language.nl, Language.fr, Language.es, Language.it, Language.pt]
const READ = [...IN_LATIN_LETTERS, Language.ru]

const OPENS_LINE = /(?<=(?:^|\n)[ #*]{0,8}(?:[^\s:]{1,16} )?)/y
const AFTER_COLON = /(?<=: ?(?:[^\n:,.]{2,24}, ){0,3})/y
const ELIDED = /^(?:d|l|dell)['’]/
const SMALL_WORD = /^(?:d[aeiou]|de[ls]|van|auf|für|voor)$/
const NUMERAL =
  /^(?:(?:Grad[eo]?|Grau|Graad|Stufe|Stadi(?:o|um)|Stade|Tipo|Type?|Nivel|Fase|Gruppe) [IV]{1,3}|II|III|VII|VIII)$/
const AMONG_RUSSIAN = /(?<=[а-яё],? )[A-Z]/y

const cues = lazy(() => ({
  care: new Set(foreignCues('care')),
  months: new Set(monthNames().map(([name]) => name)),
  endsAsPaper: new RegExp(`${anyOf(foreignCues('paper'))}$`),
  papers: READ.map((language) => ({ language, nouns: cuesIn(language, 'paper') })),
  labels: READ.map((language) => ({
    language,
    label: new RegExp(
      `(?<=${WORD_START}${anyOf(cuesIn(language, 'circumstance'))} ?: ?(?:[^\\n:,.]{2,24}, ){0,3})`,
      'iy',
    ),
  })),
  afterPerson: new RegExp(
    `(?<=${WORD_START}${anyOf([...foreignCues('kin'), ...foreignCues('beforeSurname'), 'фрау', 'герр', 'фамилия', 'зовут'])}[.:]? )`,
    'iy',
  ),
}))

/** Whether words of the language spell the whole of it, with the letters that join them. */
export function isCompound(word: string, language: number, parts = MOST_PARTS): boolean {
  if (isWordIn(language, word)) return true
  for (let at = SHORTEST_PART; parts > 1 && at <= word.length - SHORTEST_PART; at++) {
    const head = word.slice(0, at)
    if (isFirstPart(head, language) && isCompound(word.slice(at), language, parts - 1)) return true
  }
  return false
}

const stemsOf = (head: string): string[] => [head, head.replace(/(?:e?s|e?n)$/, ''), `${head}e`, `${head}en`]

const isFirstPart = (head: string, language: number): boolean =>
  stemsOf(head).some((stem) => stem.length >= SHORTEST_PART && isWordIn(language, stem)) && isNobodysName(head)

/** Its lexicon is sure that it is used as common words are. */
function isCommon(word: string, language: number): boolean {
  const entry = entryIn(language, word)
  return frequencyOf(entry) > 0 && capitalsOf(entry) <= 3 && likenessOf(entry) === Likeness.common * 4 + 3
}

const isAnyonesName = (word: string): boolean =>
  isFamilyName(word) || isKnownSurname(word) || mayBeGivenName(word) || asRussianGivenName(word) !== undefined

const isPlain = (word: string, language: number): boolean =>
  cues().care.has(word) || (isCommon(word, language) && !isAnyonesName(word))

/** "Pflegebericht" and "Ziektewet", in a language that joins its nouns. */
function isPaperCompound(word: string, language: number): boolean {
  if (!COMPOUNDING.includes(language)) return false
  const noun = nounsOf(language).find((one) => word.length >= one.length + 3 && word.endsWith(one))
  if (!noun || isAnyonesName(word)) return false
  const head = word.slice(0, -noun.length)
  return stemsOf(head).some((stem) => isCommon(stem, language)) || isCompound(head.replace(/s$/, ''), language)
}

const nounsOf = (language: number): string[] => cues().papers.find((one) => one.language === language)?.nouns ?? []

const isPaper = (word: string, language: number): boolean =>
  nounsOf(language).includes(word) || isPaperCompound(word, language)

/** A title may go on with a person or a firm, so only a derived word will do: "Informe Social", not "Pflegedienst Sonnenschein". */
const mayDescribePaper = (word: string, language: number): boolean =>
  !COMPOUNDING.includes(language) && isSpelledAsWord(word, language) && isPlain(word, language)

/** A heading is too short to show its language, so its noun does. */
function isTitle(words: string[], lead: string | undefined): boolean {
  const { papers, months, endsAsPaper } = cues()
  const isOfDate = (word: string, at: number): boolean =>
    /^\d{1,4}\.?$/.test(word) || (months.has(word) && /^\d/.test(words[at - 1] ?? ''))
  const all = lead ? [lead, ...words] : words
  if (!all.some((word) => endsAsPaper.test(word))) return false
  return papers.some(
    ({ language }) =>
      all.some((word) => isPaper(word, language)) &&
      // A number that is no date's may be a house's.
      (words.some((word) => months.has(word)) || !words.some((word) => /\d/.test(word))) &&
      words.every(
        (word, at) =>
          isPaper(word, language) || mayDescribePaper(word, language) || SMALL_WORD.test(word) || isOfDate(word, at),
      ),
  )
}

/** For a line of words in lower case. It loads a lexicon only for a word that ends as a German or Dutch paper does. */
export const isTitleOfCompounds = (words: readonly string[]): boolean =>
  COMPOUNDING.some((language) => words.every((word) => isPaperCompound(word, language)))

/** "Magen-Darm". A double surname is made of surnames, and a double given name of given names. */
function isHyphenation(parts: string[], language: number): boolean {
  if (!parts.every((part) => isCommon(part, language) || SMALL_WORD.test(part))) return false
  return (
    parts.some((part) => isPlain(part, language) && frequencyOf(entryIn(language, part)) > 1) &&
    !parts.some((part) => isFamilyName(part) || isGivenName(part))
  )
}

/** What follows a wound: "talon G". */
function isSite(rest: string, language: number): boolean {
  const part = /^ ([a-zà-ÿа-я]{3,16})(?: [GDLR])?$/.exec(rest)?.[1]
  return part !== undefined && isWordIn(language, part)
}

/** "нужен Termin": an office's word, left in the language of the country. */
const isBorrowed = (word: string): boolean =>
  !isAnyonesName(word) &&
  frequencyOf(wordEntry(word)) <= 1 &&
  word.length > 5 &&
  IN_LATIN_LETTERS.some(
    (language) =>
      isCommon(word, language) && capitalsOf(entryIn(language, word)) <= 2 && frequencyOf(entryIn(language, word)) > 1,
  )

function tokenAt({ end, limit }: Tokens, place: number): number {
  let [low, high] = [PADDING, limit - 1]
  while (low < high) {
    const middle = (low + high) >> 1
    if (end[middle] <= place) low = middle + 1
    else high = middle
  }
  return low
}

const ENDS_WITH_YEAR = /[^\n]{1,60}\d{4}(?:\r?\n|$)/y
const DATED_LINE = /(?<=(?:^|\n)([^\n]{0,60}))([^\n]{1,60}\d{4})(?=\r?\n|$)/y
const WORD_BEFORE = new RegExp(`(?<=(?:^|\\n)([${LETTER}]{3,32}) )`, 'y')
const HYPHENATED_BEFORE = new RegExp(`(?<=${WORD_START}((?:[${LETTER}]{2,20}-){1,3}))`, 'y')

const wordsOf = (value: string): string[] =>
  value
    .toLowerCase()
    .split(/,? /)
    .map((word) => word.replace(ELIDED, ''))

function isInTitle(text: string, start: number, words: string[]): boolean {
  if (isAt(OPENS_LINE, text, start) && isTitle(words, matchAt(WORD_BEFORE, text, start)?.[1].toLowerCase())) return true
  // The tagger may cut a title at the stop in its date.
  const line =
    words.some((word) => /^\d/.test(word)) && isAt(ENDS_WITH_YEAR, text, start)
      ? matchAt(DATED_LINE, text, start)
      : null
  return line !== null && isTitle(wordsOf(line[1] + line[2]), undefined)
}

/** A form's lines are short too, so the label shows the language. */
function isCircumstance(text: string, start: number, words: string[]): boolean {
  if (!isAt(AFTER_COLON, text, start)) return false
  return cues().labels.some(
    ({ language, label }) => isAt(label, text, start) && words.every((word) => isPlain(word, language)),
  )
}

function isPlainWord(text: string, { type, start }: Detection, value: string, language: number): boolean {
  const word = value.toLowerCase()
  if (isAt(AMONG_RUSSIAN, text, start)) return isBorrowed(word) || isPaperCompound(word, Language.de)
  if (!READ.includes(language)) return false
  if (type !== 'ORGANIZATION' && isPaperCompound(word, language)) return true
  // Initials in a compound are a body's.
  if (/[A-Z]{2}/.test(value) || !(value.includes('-') || text[start - 1] === '-')) return false
  const lead = matchAt(HYPHENATED_BEFORE, text, start)?.[1].toLowerCase() ?? ''
  return isHyphenation(`${lead}${word}`.split('-'), language)
}

export function isPlainWords(text: string, tokens: Tokens, names: readonly Detection[], at: number): boolean {
  const { start, end } = names[at]
  // Beside another name it may be a part of that.
  if (end - start > LONGEST_SPAN || names[at - 1]?.end === start - 1 || names[at + 1]?.start === end + 1) return false
  const value = text.slice(start, end)
  const words = wordsOf(value)
  const language = tokens.language[tokenAt(tokens, start)]
  const { care, afterPerson } = cues()
  const isThing =
    care.has(value.toLowerCase()) ||
    (care.has(words[0]) && READ.includes(language) && isSite(value.slice(words[0].length), language)) ||
    NUMERAL.test(value) ||
    isInTitle(text, start, words) ||
    isCircumstance(text, start, words) ||
    (words.length === 1 && isPlainWord(text, names[at], value, language))
  return isThing && introductionBefore(text, start) === undefined && !isAt(afterPerson, text, start)
}

const AMOUNT = /(?:\d[\d.,]{0,12}[万萬千]?|^)[元块塊]$/

/** The tagger may run on into a Chinese amount from the end of its noun: "养老金2300元". */
export function withoutAmount(text: string, tokens: Tokens, name: Detection): Detection[] {
  const amount = '元块塊'.includes(text[name.end - 1]) ? AMOUNT.exec(text.slice(name.start, name.end)) : null
  if (!amount || !/\d/.test(amount[0] + text.charAt(name.start - 1))) return [name]
  const at = tokenAt(tokens, name.start)
  const endsWord =
    amount.index === 1 &&
    tokens.relatedWord[at] === tokens.relatedWord[at - 1] &&
    likenessOf(tokens.entry[at]) >> 2 === Likeness.common
  return amount.index === 0 || endsWord ? [] : pieceOf(text, name, name.start, name.start + amount.index)
}
