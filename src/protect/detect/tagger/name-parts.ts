import { NAME_PARTICLES, TITLES } from '../../../person/names/name-words.ts'
import type { NamePart } from '../detection.ts'
import { Role } from './field-role.ts'
import { hashWord, hashWords } from './hashing.ts'
import { Likeness, List, likenessOf, listsOf } from './lexicon.ts'
import { Form, type Tokens } from './tokens.ts'

const PARTICLES = new Set([...NAME_PARTICLES].map(hashWord))
const TITLE_WORDS = new Set([...TITLES].map(hashWord))
const SUFFIXES = hashWords('jr sr ii iii iv')
const COMMA = hashWord(',')
const STOP = hashWord('.')

/** Tokens that no space parts, such as Smith-Jones. */
interface NameWord {
  first: number
  last: number
}

type PartRole = NamePart['role']

const ROLE_OF_FIELD = new Map<number, PartRole>([
  [Role.given, 'given'],
  [Role.middle, 'middle'],
  [Role.family, 'family'],
])

/** Splits the person's name in these tokens. A suffix such as Jr belongs to no part. */
export function nameParts(tokens: Tokens, first: number, last: number): NamePart[] {
  const words = wordsOf(tokens, first, last)
  const roles = rolesOf(tokens, words)
  const parts: NamePart[] = []
  words.forEach((word, index) => {
    const previous = parts.at(-1)
    if (previous?.role === roles[index]) previous.end = tokens.end[word.last]
    else parts.push({ role: roles[index], start: tokens.start[word.first], end: tokens.end[word.last] })
  })
  return parts
}

function wordsOf(tokens: Tokens, first: number, last: number): NameWord[] {
  const words: NameWord[] = []
  let parted = true
  for (let at = first; at <= last; at++) {
    parted ||= !tokens.isGlued(at) || tokens.word[at] === COMMA || tokens.word[at] === STOP
    if (tokens.form[at] < Form.number || (at === last && at > first && SUFFIXES.has(tokens.word[at]))) continue
    if (parted) words.push({ first: at, last: at })
    else words[words.length - 1].last = at
    parted = false
  }
  return words
}

function rolesOf(tokens: Tokens, words: NameWord[]): PartRole[] {
  const { first } = words[0]
  const labelled = tokens.fieldDepth[first] === 0 ? ROLE_OF_FIELD.get(tokens.fieldRole[first]) : undefined
  if (labelled) return words.map(() => labelled)
  if (words.length === 1) return [followsTitle(tokens, first) || leaning(tokens, first) < 0 ? 'family' : 'given']
  const comma = words.slice(0, -1).findIndex((word) => tokens.word[word.last + 1] === COMMA)
  if (comma >= 0) return words.map((_, index) => (index <= comma ? 'family' : index === comma + 1 ? 'given' : 'middle'))
  const family = startOfFamily(tokens, words)
  return words.map((_, index) => (index >= family ? 'family' : index === 0 ? 'given' : 'middle'))
}

/** An inner word is a middle name if it is an initial or a known given name, and else opens a double surname. */
function startOfFamily(tokens: Tokens, words: NameWord[]): number {
  return words.findIndex(({ first }, index) => {
    if (index === words.length - 1) return true
    if (PARTICLES.has(tokens.word[first])) return index > 0 || leaning(tokens, first) <= 0
    const isInitial = tokens.end[first] - tokens.start[first] === 1
    return index > 0 && !isInitial && leaning(tokens, first) <= 0
  })
}

function followsTitle(tokens: Tokens, at: number): boolean {
  return TITLE_WORDS.has(tokens.word[tokens.word[at - 1] === STOP ? at - 2 : at - 1])
}

/** Above zero for a given name, below for a family name. */
function leaning(tokens: Tokens, at: number): number {
  const lists = listsOf(tokens.entry[at])
  const likeness = likenessOf(tokens.entry[at]) >> 2
  const given = (lists & List.given ? 2 : 0) + (likeness === Likeness.given ? 1 : 0)
  const family = (lists & List.family ? 2 : 0) + (likeness === Likeness.family ? 1 : 0)
  return given - family
}
