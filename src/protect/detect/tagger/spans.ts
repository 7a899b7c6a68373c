import { Language } from '../languages/identify.ts'
import { isEverydayWord } from './describe.ts'
import { Role } from './field-role.ts'
import { hashWord } from './hashing.ts'
import { ADDRESS_GAP, beginLabel, CATEGORIES, type Category, LABEL_COUNT, OUTSIDE } from './labels.ts'
import { capitalsOf, frequencyOf, Likeness, likenessOf, listsOf } from './lexicon.ts'
import { Form, type Tokens } from './tokens.ts'

export interface TokenSpan {
  category: Category
  first: number
  last: number
  /** The mean probability of a name of any kind, over those of its tokens that pass the threshold by themselves. */
  confidence: number
}

/** The label probabilities of `length` tokens, from token `first` on. */
export interface Stretch {
  marginals: Float64Array
  first: number
  length: number
}

/**
 * Cuts spans from the marginals rather than from the best path: a word that is surely a name of some kind is hidden
 * even when the model cannot choose between a person and a town, and the threshold trades precision for recall.
 */
export function readSpans(tokens: Tokens, stretch: Stretch, threshold: number): TokenSpan[] {
  const { marginals, length } = stretch
  const spans: TokenSpan[] = []
  for (let from = 0; from < length; from++) {
    if (inName(marginals, from) < threshold || tokens.form[stretch.first + from] < Form.number) continue
    let to = from
    while (
      to + 1 < length &&
      inName(marginals, to + 1) >= threshold * (isInRun(tokens, stretch.first + to + 1) ? SHARE_IN_A_RUN : 1) &&
      continues(marginals, to + 1) &&
      !endsSentence(tokens, stretch.first + to + 1)
    )
      to++
    while (to > from && isLooseEnd(tokens, stretch.first + from, stretch.first + to)) to--
    const span = summarize(stretch, from, to, threshold)
    if (span.category === 'person') while (span.last > span.first && isNeverName(tokens, span.last)) span.last--
    if (span.category !== 'person' || !isShortCode(tokens, span)) spans.push(span)
    from = to
  }
  return spans
}

/** Half a name hidden is no better than none, so the rest of a run of capitalized words needs less evidence. */
const SHARE_IN_A_RUN = 0.3

function isInRun({ runFirst, language }: Tokens, at: number): boolean {
  return runFirst[at] < at && language[at] === Language.en
}

/** A name ends in no sign, and where it begins with a capital, in no word that people write without one. */
function isLooseEnd(tokens: Tokens, first: number, last: number): boolean {
  return tokens.form[last] < Form.number || (tokens.form[first] === Form.title && isEverydayWord(tokens, last))
}

const LONGEST_PARTICLE = 3

/** Even in a text without capitals, nobody's name ends in a word that nobody writes with one, unless a label says so. */
function isNeverName({ form, entry, start, end, fieldRole }: Tokens, at: number): boolean {
  if (form[at] !== Form.lower) return form[at] < Form.number
  // Of a rare word, the lexicon has seen too little to say how it is written.
  const isWord = frequencyOf(entry[at]) > 0 && likenessOf(entry[at]) >> 2 === Likeness.common
  const isNeverCapitalized = capitalsOf(entry[at]) === 1 && listsOf(entry[at]) === 0
  return isWord && isNeverCapitalized && end[at] - start[at] > LONGEST_PARTICLE && fieldRole[at] <= Role.other
}

const STOP = hashWord('.')
const LONGEST_ABBREVIATION = 5

/** Two names with a full stop between them are two, however well they would fit together. */
function endsSentence(tokens: Tokens, at: number): boolean {
  const followsWord = tokens.end[at - 1] - tokens.start[at - 1] > LONGEST_ABBREVIATION
  return tokens.word[at] === STOP && followsWord && !tokens.isGlued(at + 1)
}

/** Nobody is called "A1". */
function isShortCode({ form, start, end }: Tokens, { first, last }: TokenSpan): boolean {
  return form[first] <= Form.alphanumeric && end[last] - start[first] <= 3
}

function inName(marginals: Float64Array, at: number): number {
  return 1 - marginals[at * LABEL_COUNT + OUTSIDE] - marginals[at * LABEL_COUNT + ADDRESS_GAP]
}

function continues(marginals: Float64Array, at: number): boolean {
  let inside = 0
  for (let category = 0; category < CATEGORIES.length; category++) {
    inside += marginals[at * LABEL_COUNT + beginLabel(category) + 1]
  }
  // Where the token before is in doubt, so is this one's being the first: only a surplus of beginnings counts.
  const doubt = 1 - inName(marginals, at - 1)
  return 2 * inside + doubt > inName(marginals, at)
}

function summarize({ marginals, first }: Stretch, from: number, to: number, threshold: number): TokenSpan {
  let best = 0
  let bestVotes = 0
  for (let category = 0; category < CATEGORIES.length; category++) {
    let votes = 0
    for (let at = from; at <= to; at++) {
      const begin = at * LABEL_COUNT + beginLabel(category)
      votes += marginals[begin] + marginals[begin + 1]
    }
    if (votes > bestVotes) [best, bestVotes] = [category, votes]
  }
  let total = 0
  let count = 0
  for (let at = from; at <= to; at++) {
    if (inName(marginals, at) < threshold) continue
    total += inName(marginals, at)
    count++
  }
  return { category: CATEGORIES[best], first: first + from, last: first + to, confidence: total / count }
}
