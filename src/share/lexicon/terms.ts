import { abbreviate } from '../../person/addresses/street.ts'
import { isTitle } from '../../person/names/name-words.ts'
import { isPlaceholder } from '../../person/placeholders.ts'
import type { BuiltInType } from '../../protect/detect/detection.ts'
import type { Span } from '../../text/edits.ts'
import { memoize } from '../../text/memoize.ts'
import { CALENDAR_WORDS, GRAMMAR_WORDS, hasTellingCapital, isTie } from './cues.ts'
import { Postings } from './postings.ts'
import { continuesName, type TextWord, wordsOf } from './words.ts'

const TYPES = ['PERSON', 'USERNAME', 'ORGANIZATION', 'LOCATION'] as const satisfies BuiltInType[]
export type TermType = (typeof TYPES)[number]

export interface TermFind extends Span {
  type: TermType
  /** It holds a word that is no ordinary one, and stands for a person. */
  isFirm: boolean
}

const MOST_WORDS = 5
const SHORTEST = 3
/** Marks the first words of a longer term. */
const START = TYPES.length

const shortForm = memoize((word) => abbreviate(word) || word)

/** What the tables say around their people and no record holds as a name: a spouse, a town, a street, an employer. */
export class SearchTerms {
  readonly #postings = new Postings()

  add(type: TermType, value: string): void {
    const words = isPlaceholder(value) ? [] : wordsOf(value)
    if (type === 'PERSON') for (const word of words) if (isDistinctive(word)) this.#add(type, [word])
    const isPhrase =
      words.length > 1 && words.length <= MOST_WORDS && !words.some(({ text }) => /^(no|not)$/.test(text))
    const mayBeName = words.every((word) => word.isCapitalized && !isTie(word.text))
    if (type === 'PERSON' ? isPhrase && mayBeName : isPhrase) this.#add(type, words)
    else if (words.length === 1 && (isDistinctive(words[0]) || type === 'LOCATION')) this.#add(type, words)
  }

  has(word: string): boolean {
    return this.#kindsOf(shortForm(word)).some((kind) => kind !== START)
  }

  /** In order, the longest at each place. */
  find(words: readonly TextWord[]): TermFind[] {
    const finds: TermFind[] = []
    for (let first = 0; first < words.length; first++) {
      const found = this.#longestAt(words, first)
      if (!found) continue
      const { type, last } = found
      const isFirm = (type === 'PERSON' || type === 'USERNAME') && words.slice(first, last + 1).some(isDistinctive)
      finds.push({ type, start: words[first].start, end: words[last].end, isFirm })
      first = last
    }
    return finds
  }

  #longestAt(words: readonly TextWord[], first: number): { type: TermType; last: number } | undefined {
    let longest: { type: TermType; last: number } | undefined
    for (let last = first, key = ''; last < words.length; last++) {
      if (last > first && !continuesName(words[last], words[last - 1])) break
      key += ` ${shortForm(words[last].text)}`
      const kinds = this.#kindsOf(key.slice(1))
      const kind = Math.min(...kinds)
      if (kind < START && (last > first || standsAlone(words, first))) longest = { type: TYPES[kind], last }
      if (!kinds.includes(START)) break
    }
    return longest
  }

  #add(type: TermType, words: readonly TextWord[]): void {
    const forms = words.map(({ text }) => shortForm(text))
    for (let length = 1; length <= forms.length; length++) {
      const [key, kind] = [forms.slice(0, length).join(' '), length < forms.length ? START : TYPES.indexOf(type)]
      if (!this.#kindsOf(key).includes(kind)) this.#postings.add(kind, 0, key)
    }
  }

  #kindsOf(key: string): number[] {
    return this.#postings.get(START + 1, 0, key)
  }
}

function isDistinctive({ text, isOrdinary }: TextWord): boolean {
  const isWord = isOrdinary || GRAMMAR_WORDS.has(text) || CALENDAR_WORDS.has(text) || isTie(text)
  return text.length >= SHORTEST && !isWord && !isTitle(text, false)
}

/** A town called Drain is meant in "lives in drain", and not in "the drain is blocked". */
function standsAlone(words: readonly TextWord[], at: number): boolean {
  if (isDistinctive(words[at])) return true
  if (words[at].text.length < SHORTEST || CALENDAR_WORDS.has(words[at].text)) return false
  const before = words.slice(Math.max(0, at - 2), at).map(({ text }) => text)
  return hasTellingCapital(words, at) || /^(liv|mov|born|stay|work)\w* (in|at|to|from|near)$/.test(before.join(' '))
}
