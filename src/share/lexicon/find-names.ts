import { isKnownGivenName } from '../../person/names/given-names.ts'
import { GENERATIONS, isTitle } from '../../person/names/name-words.ts'
import type { Span } from '../../text/edits.ts'
import {
  CALENDAR_WORDS,
  GRAMMAR_WORDS,
  hasTellingCapital,
  isUsedAsWord,
  standsLikeAName,
  tieBefore,
  titleBefore,
} from './cues.ts'
import { Expected } from './expected.ts'
import { type FullName, fullNameAt, type NameCandidates } from './full-names.ts'
import type { PeopleLexicon } from './lexicon.ts'
import { isOftenAName, isOrdinary, mayBeSurname } from './ordinary-words.ts'
import { COST } from './vocabulary.ts'
import type { TextWord } from './words.ts'

export interface NameFind extends Span {
  words: readonly TextWord[]
  /** For a full name. A lone name has none, and neither have names side by side that nobody bears together. */
  candidates?: NameCandidates
  title: string
  suffix: string
  tie: ReturnType<typeof tieBefore>
  /** It identifies someone whatever stands around it, so it may be nowhere in a release. */
  isFirm: boolean
}

const SHORTEST_IN_LOWER_CASE = 3
const SHORTEST_LONE_TYPO = 4
const MOST_EXPECTED = 3

/** The names of known people, in order. `expected` grows by those who are named in full. */
export function findNames(lexicon: PeopleLexicon, written: readonly TextWord[], expected = new Expected()): NameFind[] {
  const words = unbroken(lexicon, written)
  const fullNames = findFullNames(lexicon, words)
  for (const [first, { last, candidates }] of fullNames) {
    if (isCoincidence(words[first], words[last], expected)) fullNames.delete(first)
    else if (candidates.size <= MOST_EXPECTED) for (const person of candidates.keys()) expected.add(lexicon, person)
    for (const word of words.slice(first, last + 1)) expected.written.add(word.text)
  }

  const finds: NameFind[] = []
  for (let at = 0; at < words.length; at++) {
    const full = fullNames.get(at)
    if (!full && !isLoneName(lexicon, words, at, expected)) continue
    let [first, last] = [at, full?.last ?? at]
    const isFirm = full ? full.isFirm : isFirmAlone(lexicon, words[at])
    if (!full) {
      const isFree =
        first > 0 && !expected.given.has(words[at].text) && words[first - 1].start >= (finds.at(-1)?.end ?? 0)
      if (isFree && words[first].gap === ' ' && extendsName(lexicon, words[first - 1], words[first], 'asGiven')) first--
      while (/^[ -]$/.test(words[last + 1]?.gap ?? '') && !fullNames.has(last + 1)) {
        if (!extendsName(lexicon, words[last + 1], words[last], 'asFamily')) break
        last++
      }
    }
    const suffix = (/^,? $/.test(words[last + 1]?.gap ?? '') && GENERATIONS.get(words[last + 1].text)) || ''
    at = suffix ? last + 1 : last
    finds.push({
      start: words[first].start,
      end: words[at].end,
      words: words.slice(first, last + 1),
      candidates: full?.candidates,
      title: titleBefore(words, first),
      tie: tieBefore(words, first),
      suffix,
      isFirm,
    })
  }
  return finds
}

/** With an Owen or a Noah in the text, "Owen, Evan" is no Evan Owen and "young Noah" no Noah Young. */
function isCoincidence(first: TextWord, last: TextWord, expected: Expected): boolean {
  const isGiven = ({ text }: TextWord): boolean => expected.given.has(text) && !expected.family.has(text)
  if (last.gap.includes(',') && isGiven(first)) return true
  return first.isOrdinary && first.text.length > 1 && !expected.has(first.text) && isGiven(last)
}

/** Joins a name that a hyphen breaks at the end of a line. */
function unbroken(lexicon: PeopleLexicon, words: readonly TextWord[]): TextWord[] {
  const joined: TextWord[] = []
  for (const word of words) {
    const head = word.gap[0] === '-' && /^-\r?\n\s*$/.test(word.gap) ? joined.at(-1) : undefined
    const whole = head && {
      ...head,
      end: word.end,
      text: head.text + word.text,
      isOrdinary: isOrdinary(head.text + word.text),
    }
    if (whole && isFirmAlone(lexicon, whole)) joined[joined.length - 1] = whole
    else joined.push(word)
  }
  return joined
}

/** By the position of their first word. Of two that overlap, the closer reading wins. */
function findFullNames(lexicon: PeopleLexicon, words: readonly TextWord[]): Map<number, FullName> {
  const costOf = ({ candidates }: FullName): number => Math.min(...candidates.values())
  const found = new Map<number, FullName>()
  for (let at = 0; at < words.length; at++) {
    const name = fullNameAt(lexicon, words, at)
    if (!name) continue
    const rival = fullNameAt(lexicon, words, name.last)
    const isWeak = words[name.last].gap.includes(',') || words[name.last].text.length === 1
    if (rival && (costOf(rival) < costOf(name) || (isWeak && rival.isFirm))) continue
    found.set(at, name)
    at = name.last
  }
  return found
}

function isLoneName(lexicon: PeopleLexicon, words: readonly TextWord[], at: number, expected: Expected): boolean {
  const word = words[at]
  const { text, isOrdinary, isCapitalized } = word
  if (text.length < 2 || GRAMMAR_WORDS.has(text)) return false
  if (isFirmAlone(lexicon, word)) return true
  const { asGiven, asFamily } = lexicon.vocabulary
  const readings = [...asGiven(text), ...asFamily(text)]
  if (readings.length === 0 || isTitle(text, false)) return false
  const close = readings.filter(([, cost]) => cost < COST.typo)
  const isExpected = (close.length > 0 ? close : readings).some(([name]) => expected.has(name))

  if (CALENDAR_WORDS.has(text)) return close.length > 0 && standsLikeAName(words, at, isExpected)
  if (isSurnameAsWord(lexicon, words, at)) return false
  if (close.length === 0) {
    if (word.isForeign) return false
    if (isOrdinary) return isExpected && (hasTellingCapital(words, at) || standsLikeAName(words, at, false))
    const isOneSlip = readings.some(([, cost]) => cost !== COST.mistypedNickname)
    return isExpected || (isOneSlip && (text.length >= SHORTEST_LONE_TYPO || titleBefore(words, at) !== ''))
  }
  if (!isOrdinary && (text.length >= SHORTEST_IN_LOWER_CASE || (isCapitalized && !word.isAllCapitals))) return true
  const isLikely = isExpected || (isCapitalized && !word.isAllCapitals && isOftenAName(text))
  return hasTellingCapital(words, at) || standsLikeAName(words, at, isLikely)
}

export function isSurnameAsWord({ vocabulary }: PeopleLexicon, words: readonly TextWord[], at: number): boolean {
  const { text } = words[at]
  const isGiven = [...vocabulary.asGiven(text).values()].some((cost) => cost < COST.typo) && isKnownGivenName(text)
  return vocabulary.has(text) && !isGiven && isUsedAsWord(words, at)
}

/** A name on record that is no word besides. */
function isFirmAlone({ vocabulary }: PeopleLexicon, { text, isOrdinary }: TextWord): boolean {
  if (isOrdinary || text.length < SHORTEST_IN_LOWER_CASE || CALENDAR_WORDS.has(text) || isTitle(text, false))
    return false
  return !GRAMMAR_WORDS.has(text) && (vocabulary.asGiven(text).has(text) || vocabulary.asFamily(text).has(text))
}

/** The rest of a name whose bearer is not on record, as in "maria zielinska". */
function extendsName(lexicon: PeopleLexicon, word: TextWord, beside: TextWord, role: 'asGiven' | 'asFamily'): boolean {
  const { text, isOrdinary, isCapitalized, isAllCapitals } = word
  if (text.length < 2 || GRAMMAR_WORDS.has(text) || CALENDAR_WORDS.has(text)) return false
  if (isTitle(text, false) || GENERATIONS.has(text)) return false
  if (!isOrdinary)
    return (
      (isCapitalized === beside.isCapitalized && isAllCapitals === beside.isAllCapitals && mayBeSurname(text)) ||
      isFirmAlone(lexicon, word)
    )
  return isCapitalized && !isAllCapitals && lexicon.vocabulary[role](text).has(text)
}
