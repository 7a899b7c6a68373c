// What the rules that find a name by its place have in common.

import { ENGLISH_MONTHS } from '../../../person/months.ts'
import { isKnownGivenName } from '../../../person/names/given-names.ts'
import { SHORT_TITLES } from '../../../person/names/name-words.ts'
import { remembering } from '../../../text/frequent-values.ts'
import { wordSet } from '../../../text/word-list.ts'
import type { Detection, NamePart } from '../detection.ts'
import { matchesOf } from '../letters.ts'
import { ACRONYM, capitalsOf, frequencyOf, Likeness, List, likenessOf, listsOf } from '../tagger/lexicon.ts'
import { isGivenName, isOrdinaryWord, wordEntry } from '../tagger/tag-names.ts'

const MONTHS: ReadonlySet<string> = new Set(ENGLISH_MONTHS.flat())
const MONTHS_THAT_ARE_NO_NAMES = [...MONTHS].filter((month) => !/^(?:jan|apr|may|jun|aug|march)/.test(month))

export const isMonth = (word: string): boolean => MONTHS.has(word.toLowerCase())

/** Words that often have a capital where a name could stand. */
export const NEVER_NAMES: ReadonlySet<string> = new Set([
  ...MONTHS_THAT_ARE_NO_NAMES,
  ...SHORT_TITLES,
  ...wordSet(`
  monday tuesday wednesday thursday friday saturday sunday mon tue tues wed thu thur thurs fri sat
  the and but she they this that it we is in if or of on at to for i you her his my our all no not was has who what
  judge president senator governor captain colonel general chief
  herr herrn frau miss sir madam mom mum dad mama papa grandma grandpa nana god fyi asap dob ssn mrn tbd ok okay
`),
])

const WORD = /[^\s,]+/g

export function isFamilyName(word: string): boolean {
  return (listsOf(wordEntry(word.toLowerCase())) & List.family) !== 0
}

/** Whether anyone is called so, though it may be an everyday word too. */
export function mayBeGivenName(word: string): boolean {
  const lower = word.toLowerCase()
  return !NEVER_NAMES.has(lower) && (isGivenName(lower) || isKnownGivenName(lower))
}

/** Whether a word, by itself, is likelier a person's name than anything else. A word that nobody knows is. */
export const resemblesName = remembering(8192, (word): boolean => {
  const lower = word.toLowerCase()
  if (lower.length < 3 || NEVER_NAMES.has(lower)) return false
  if (/[a-z]{4}[A-Z]|[A-Z]{3}[a-z]/.test(word)) return false
  if (lower.includes('-')) return lower.split('-').some((part) => resemblesName(part))
  if (isOrdinaryWord(lower)) return false
  const entry = wordEntry(lower)
  if (listsOf(entry) & (List.given | List.family)) return true
  const likeness = likenessOf(entry) >> 2
  if (capitalsOf(entry) === ACRONYM) return false
  if (likeness === Likeness.given || likeness === Likeness.family) return true
  return (
    frequencyOf(entry) <= (likeness === Likeness.common ? 0 : 1) &&
    (likeness !== Likeness.common || capitalsOf(entry) >= 4) &&
    /[aeiouyà-ÿ]/.test(lower)
  )
})

/** Too low to spread to other mentions of the word, or to overrule the tagger. */
export const ONLY_HERE = 0.5
export const EVERYWHERE = 0.62

/** The person whose name is `name`, at `start`. A single word has the role `alone`. */
export function personAt(
  name: string,
  start: number,
  detector: string,
  confidence: number,
  alone: NamePart['role'] = 'given',
): Detection {
  const words = matchesOf(WORD, name)
  const [family, given] = name.includes(',') ? [0, 1] : [words.length - 1, 0]
  const parts = words.map(({ 0: word, index }, at): NamePart => {
    const role = words.length === 1 ? alone : at === given ? 'given' : at === family ? 'family' : 'middle'
    return { role, start: start + index, end: start + index + word.length }
  })
  return { type: 'PERSON', start, end: start + name.length, confidence, detector, parts }
}
