import { combine } from '../../../text/hash.ts'
import { hashCapitalized, hashWord, hashWords } from './hashing.ts'
import { capitalsOf, frequencyOf, type Lexicon, Likeness, likenessOf, listsOf } from './lexicon.ts'
import { Form, PADDING, type Tokens } from './tokens.ts'

export const LineCase = { sentence: 0, lower: 1, upper: 2, title: 3, short: 4 }

const [HYPHEN, AMPERSAND, STOP, THE] = ['-', '&', '.', 'the'].map(hashWord)
const OF = hashWords('of de del des du da do di della')
const LONGEST_RUN = 8
const FEWEST_LOWER_IN_PROSE = 4

/** Stands for every word that the lexicon lacks: only its spelling and its context can say what it is. */
export const UNKNOWN_WORD = hashWord('?unknown')
const LONGEST_KNOWN_CODE = 4

/** Every word is looked up in English first: that lexicon also holds the lists of names. */
export function lookUpWords(tokens: Tokens, lexicon: Lexicon): void {
  const { form, word, entry, pair } = tokens
  for (let at = PADDING; at < tokens.limit; at++) {
    entry[at] = pair[at] = 0
    if (form[at] < Form.lower) continue
    entry[at] = entryOfToken(tokens, at, lexicon)
    const mayBePlace = form[at - 1] >= Form.lower && !isEverydayWord(tokens, at - 1) && !isEverydayWord(tokens, at)
    if (mayBePlace) pair[at - 1] = combine(word[at - 1], word[at])
  }
}

/** In lower case, very frequent, on no list, and hardly ever written with a capital: "of", "said", "because". */
export function isEverydayWord({ form, entry }: Tokens, at: number): boolean {
  return (
    form[at] === Form.lower && capitalsOf(entry[at]) <= 2 && frequencyOf(entry[at]) === 3 && listsOf(entry[at]) === 0
  )
}

export function entryOfToken({ form, word }: Tokens, at: number, lexicon: Lexicon): number {
  const entry = lexicon.entryOf(word[at])
  return (entry !== 0 && form[at] === Form.title && lexicon.entryOf(hashCapitalized(word[at]))) || entry
}

/** Fills in what depends on the lexicon's entries and on the line: kinds, letter case and runs. */
export function describeTokens(tokens: Tokens): void {
  for (let first = PADDING; first < tokens.limit; ) first = describeLine(tokens, first)
  for (let first = PADDING; first < tokens.limit; ) first = markRun(tokens, first)
}

/** Describes the tokens from `first` to the end of their line, and gives the first of the next. */
export function describeLine(tokens: Tokens, first: number): number {
  const { form } = tokens
  let lower = 0
  let upper = 0
  let title = 0
  let hasStop = false
  let end = first
  while (end < tokens.limit) {
    const found = form[end++]
    if (found === Form.newline) break
    if (found === Form.lower) lower++
    else if (found === Form.upper) upper++
    else if (found === Form.title) title++
    else if (tokens.word[end - 1] === STOP) hasStop = true
  }
  const lineCase = caseOfLine(lower, upper, title)
  const inSentences =
    lineCase === LineCase.sentence && hasStop && lower >= FEWEST_LOWER_IN_PROSE && form[first] !== Form.lower
  for (let at = first; at < end; at++) {
    tokens.inSentences[at] = inSentences ? 1 : 0
    tokens.lineCase[at] = lineCase
    tokens.kind[at] = form[at] < Form.lower ? tokens.shape[at] : kindOfWord(form[at], tokens.entry[at])
    if (isUnknown(tokens, at)) tokens.word[at] = UNKNOWN_WORD
  }
  return end
}

function isUnknown({ form, entry, start, end }: Tokens, at: number): boolean {
  if (form[at] === Form.alphanumeric) return end[at] - start[at] > LONGEST_KNOWN_CODE
  return form[at] >= Form.lower && form[at] !== Form.uncased && entry[at] === 0
}

function caseOfLine(lower: number, upper: number, title: number): number {
  if (title === 0 && lower > upper) return LineCase.lower
  if (upper > 2 * (lower + title)) return LineCase.upper
  if (lower + upper + title <= 3) return LineCase.short
  return title > 2 * lower ? LineCase.title : LineCase.sentence
}

function kindOfWord(form: number, entry: number): number {
  const likeness = likenessOf(entry) >> 2
  const capitals = (capitalsOf(entry) + 1) >> 1
  const listed = likeness === Likeness.unknown ? listsOf(entry) : 0
  return form | (likeness << 4) | (capitals << 7) | (listed << 10)
}

/** By its capital where capitals mean something, and else by how the word is usually written. */
function isNameLike(tokens: Tokens, at: number): boolean {
  if (tokens.form[at] < Form.lower || tokens.form[at] === Form.uncased) return false
  const lineCase = tokens.lineCase[at]
  if (lineCase !== LineCase.lower && lineCase !== LineCase.upper) return tokens.form[at] > Form.lower
  const capitals = capitalsOf(tokens.entry[at])
  return capitals === 0 || capitals >= 4
}

export function markRun(tokens: Tokens, first: number): number {
  const { word } = tokens
  let last = first
  while (isNameLike(tokens, last) && last - first < LONGEST_RUN) {
    const next = word[last + 1]
    const joins = next === HYPHEN || next === AMPERSAND || (next === STOP && tokens.form[last] === Form.initial)
    // The Museum of Flight is one name, and Ana Ruiz of Leeds is two.
    const takesOf = OF.has(next) && capitalsOf(tokens.entry[last]) <= 4
    const following = last + (takesOf && word[last + 2] === THE ? 3 : joins || takesOf ? 2 : 1)
    if (!isNameLike(tokens, following)) break
    last = following
  }
  for (let at = first; at <= last; at++) {
    tokens.runFirst[at] = first
    tokens.runLast[at] = last
  }
  return last + 1
}

/** The noun that says what a run names: "Museum" in "Flight Museum" and in "Museum of Flight". */
export function headOfRun({ word, runFirst, runLast }: Tokens, at: number): number {
  let head = runFirst[at]
  while (head < runLast[at] && !OF.has(word[head + 1])) head++
  return head
}
