import { foldWords } from '../../text/fold.ts'
import { wordSet } from '../../text/word-list.ts'
import { clue } from '../clues.ts'
import { restrictionsIn } from '../consent/words.ts'
import { isPlaceholder } from '../placeholders.ts'
import { NONE } from '../reading.ts'
import type { Sex } from '../sex.ts'
import { isCommonGivenName, isKnownGivenName } from './given-names.ts'
import { CREDENTIALS, GENERATIONS, isTitle, RELATION_WORDS, sexOfTitle, TITLES_AFTER_NAME } from './name-words.ts'
import { isKnownSurname, isPlausibleGivenName, isPlausibleName } from './plausible-names.ts'

/*
 * People write much around a name: in brackets or quotes, after a dash or a comma. Each such aside is a suffix, a
 * further name, or known to be harmless. Whatever else it is becomes a tag, which keeps the record from merging unasked.
 */

/** A cell without its asides, and what they said. */
export interface Asides {
  name: string
  suffix: string
  sex: Sex
  clues: readonly string[]
}

/** What the cell holds. It decides whether a lone further name is a first or a last name. */
export type NameRole = 'given' | 'family' | 'whole'

const ONLY_WORDS = /^[A-Za-z ]*$/
const ENCLOSED = /[(（[{]([^()（）[\]{}]*)(?:[)）\]}]|$)|["“„«]([^"“”«»]*)["”“»]|(?<=^| )['‘](\p{L}+)['’](?= |$)/gu
const AFTER_DASH = /(?: +[-–—|:]+ *|[-–—:]+ +|[–—]| *\*+ *|-(?=[js]n?r\b))(.+)$/i
const ALIAS = /\b(?:a\.?k\.?a\.?|a\/k\/a|alias|goes by|prefers|known as) +/i
const BIRTH_NAME = /^(nee|born|formerly|geb) \D/
const MONTH_AND_DAY = /(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.? \d{1,2}(?:st|nd|rd|th)?,? \d{4}/
const DATE = new RegExp(`\\b(?:\\d{1,4}[/.-]\\d{1,2}(?:[/.-]\\d{2,4})?|${MONTH_AND_DAY.source})\\b`, 'gi')
/** Nothing says what a number after a name means, so it may tell two people apart. */
const NUMBER_AFTER_NAME = /(?<=\p{L}) #?(\d{2,6})$/u
const CLASS_YEAR = / ['’](\d\d)\b/
const REMARK = /^(do not|dont|no (mail|email|calls?)|moved|bad (address|email|phone))\b/
/** Offices, states of a record and pronouns: one person's rows differ in these. */
const HARMLESS = wordSet(`
  volunteer donor board member chair cochair co vice president treasurer secretary director executive ceo cfo founder owner
  manager staff client vip major monthly lapsed inactive active duplicate dup dupe paid cash check online rsvp she her hers he him
  his they them theirs ella voluntario voluntaria fallecido fallecida
`)
/** Only an aside makes these a suffix: within a name they are titles or names. */
const GENERATION_ASIDES: Record<string, string> = { padre: 'sr', pai: 'sr', i: 'i', v: 'v' }
/** Letters after a name, such as APRN-BC or CFP®. */
const POST_NOMINAL = /^[A-Z][A-Z.]{1,7}(?:[-/][A-Z]{1,4})?[®™]?$/

const generationOf = (words: string): string =>
  GENERATIONS.get(words) ?? (Object.hasOwn(GENERATION_ASIDES, words) ? GENERATION_ASIDES[words] : '')
const lettersOf = (text: string): string => foldWords(text.replace(/[.®™]/g, ''))
const isRelation = (words: string): boolean => words.split(' ').some((word) => RELATION_WORDS.has(word))

/** One word may be a name, and in a longer aside someone else may be named. */
const onlyRestricts = (words: string): boolean =>
  /^\w+( \w+){1,3}$|^(died|dead|unsubscribed)$/.test(words) &&
  restrictionsIn(words).length > 0 &&
  !words.split(' ').some(isCommonGivenName)

function isHarmless(words: string): boolean {
  const isKnown = (word: string): boolean => HARMLESS.has(word) || CREDENTIALS.has(word) || isTitle(word, false)
  // A death or an opt-out must reach the person's other records.
  return REMARK.test(words) || (!isRelation(words) && (words.split(' ').every(isKnown) || onlyRestricts(words)))
}

export function takeAsides(text: string, role: NameRole): Asides {
  const found: Asides = { name: text, suffix: '', sex: '', clues: NONE }
  if (ONLY_WORDS.test(text) && !ALIAS.test(text)) return found
  const addClue = (added: string): void => {
    found.clues = [...found.clues, added]
  }

  /** `isName`: its place or its quotes say so, whatever the lexicon knows. */
  function read(aside: string, asRole: NameRole, isName: boolean): void {
    const words = lettersOf(aside.replace(ALIAS, ''))
    if (generationOf(words)) found.suffix = generationOf(words)
    else if (/^(b )?(19|20)\d\d$/.test(words)) addClue(clue('mark', `year=${words.slice(-2)}`))
    else if (isHarmless(words) || isPlaceholder(words)) found.sex ||= sexOfTitle(words)
    else {
      const looksLikeName = isName || ALIAS.test(aside) || isWrittenAsName(aside, words, text)
      const names = looksLikeName && !isRelation(words) && !/\d/.test(words) ? furtherNames(words, asRole) : []
      for (const added of names.length > 0 ? names : [clue('tag', words)]) addClue(added)
    }
  }

  let name = text.replace(DATE, ' ').replace(CLASS_YEAR, (_, year: string) => {
    addClue(clue('mark', `year=${year}`))
    return ''
  })
  name = name.replace(NUMBER_AFTER_NAME, (_, number: string) => {
    addClue(clue('mark', `number=${number}`))
    return ''
  })
  if (/\p{L}/u.test(name.replace(ENCLOSED, ''))) {
    name = name.replace(ENCLOSED, (whole, bracketed = '', quoted = '', inApostrophes = '', at: number, all: string) => {
      if (BIRTH_NAME.test(foldWords(bracketed))) return whole
      const isWithin = role === 'whole' && at > 0 && /^ *\p{L}/u.test(all.slice(at + whole.length))
      const isNickname = bracketed === '' || (isWithin && /^\p{Lu}/u.test(bracketed))
      read(bracketed + quoted + inApostrophes, isNickname ? 'given' : role, isNickname)
      return ' '
    })
  }
  const alias = ALIAS.exec(name)
  if (alias && alias.index > 0) {
    read(name.slice(alias.index), role, true)
    name = name.slice(0, alias.index)
  }
  name = name.trim().replace(AFTER_DASH, (whole, aside: string, at: number, all: string) => {
    const words = lettersOf(aside)
    const isKnownAside = generationOf(words) !== '' || isHarmless(words) || isRelation(words)
    // "Ana Ruiz - Mora" is a double name with spaces, and in "Donor: Ana Ruiz" the name comes last.
    const followsName = role === 'whole' ? /\p{L} +\p{L}/u.test(all.slice(0, at)) : at > 0
    if (!isKnownAside && (!followsName || words.split(' ').every(isPlausibleName))) return whole
    read(aside, role, false)
    return ''
  })

  const stretches = name.split(/[,;]/)
  while (stretches.length > 1 && standsAfterName(stretches, role, text)) {
    const aside = stretches.pop() as string
    if (!isPostNominal(aside, text) || generationOf(lettersOf(aside))) read(aside, role, false)
  }
  name = stretches.join(',').replace(/ +/g, ' ').trim()
  const title = TITLES_AFTER_NAME.find((signs) => name.endsWith(signs) && name !== signs)
  found.name = title ? name.slice(0, -title.length).trim() : name
  return found
}

function isPostNominal(aside: string, cell: string): boolean {
  const words = lettersOf(aside)
  const isInCapitals =
    aside.trim() !== '' &&
    /\p{Ll}/u.test(cell) &&
    aside
      .trim()
      .split(' ')
      .every((word) => POST_NOMINAL.test(word))
  return (
    isInCapitals && !isRelation(words) && (words.length <= 3 ? !isCommonGivenName(words) : !isKnownGivenName(words))
  )
}

/** Whether the last stretch between commas is an aside, as in "Nora Quill, CFRE", and no given name, as in "Quill, Nora". */
function standsAfterName(stretches: readonly string[], role: NameRole, cell: string): boolean {
  const last = stretches[stretches.length - 1]
  const words = lettersOf(last)
  const first = foldWords(stretches[0]).split(' ')
  const isNameComplete = role !== 'whole' || stretches.length > 2 || first.length > 1
  if (!isNameComplete) return false
  if (generationOf(words) !== '') return words.length > 1
  if (isHarmless(words) || (isRelation(words) && !isPlausibleGivenName(words))) return true
  const startsAsName =
    role !== 'whole' || stretches.length > 2 || isPlausibleGivenName(first[0]) || isTitle(first[0], false)
  return startsAsName && isPostNominal(last, cell)
}

function isWrittenAsName(aside: string, words: string, cell: string): boolean {
  if (/[^\p{sc=Latin}\P{L}]/u.test(aside)) return true
  const isLowerCase = /^ *\p{Ll}/u.test(aside) && /\p{Lu}/u.test(cell)
  return words.split(' ').every(isLowerCase ? isCommonGivenName : isPlausibleName)
}

/** The clues for one further name, which may be a whole one. None if it is too long to be a name. */
export function furtherNames(name: string, role: NameRole): string[] {
  const words = name.split(' ')
  if (words.length > 4) return []
  if (role !== 'whole') return [clue(role, name)]
  const last = words[words.length - 1]
  if (isCommonGivenName(last) && words.length === 1) return [clue('given', name)]
  if (words.length === 1) return [clue(isKnownSurname(last) ? 'family' : 'given', name)]
  return [clue('given', words[0]), clue('family', last)]
}
