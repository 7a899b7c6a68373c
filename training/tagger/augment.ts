import { Language, type LanguageCode } from '../../src/protect/detect/languages/identify.ts'
import { mergeEntries } from '../../src/protect/detect/languages/look-up.ts'
import { hashWord } from '../../src/protect/detect/tagger/hashing.ts'
import { OUTSIDE } from '../../src/protect/detect/tagger/labels.ts'
import { capitalsOf, ENTRY_FIELDS, frequencyOf, Likeness, likenessOf } from '../../src/protect/detect/tagger/lexicon.ts'
import { lexiconOf } from '../../src/protect/detect/tagger/model-data.ts'
import { Form, PADDING, type Tokens } from '../../src/protect/detect/tagger/tokens.ts'
import type { Random } from '../../src/text/random.ts'
import type { Example } from './example.ts'
import { type Grammar, mark, readMarks } from './grammar.ts'
import { CITIES, NAMES_BY_LOCALE } from './name-lists.ts'

const LIST_FLAGS = ((1 << ENTRY_FIELDS.lists.bits) - 1) << ENTRY_FIELDS.lists.shift
const FORGET_LISTS = 0.3
const LIKENESS = -1 << ENTRY_FIELDS.likeness.shift
const DOUBT_LIKENESS = 0.08
const OTHER_LIKENESSES = [
  Likeness.given,
  Likeness.family,
  Likeness.place,
  Likeness.organization,
  Likeness.otherName,
].flatMap((kind) => [4 * kind, 4 * kind + 1, 4 * kind + 2])
const SHORT_NAMES = [
  ...NAMES_BY_LOCALE.flatMap(({ given, family }) => [...given, ...family]),
  ...CITIES.map(({ name }) => name),
].filter((name) => /^[A-Za-z]{2,4}$/.test(name))

/** Sometimes puts the text, or only its names, in capitals or in lower case. */
export function varyCase(example: Example, random: Random): Example {
  const draw = random.next()
  if (draw > 0.2) return example
  let { text } = example
  // In lower case, most organizations are a few ordinary words.
  const hasOrganization = example.spans.some(({ category }) => category === 'organization')
  if (draw < (hasOrganization ? 0.04 : 0.11)) text = text.toLowerCase()
  else if (draw > 0.16) text = text.toUpperCase()
  else if (draw > 0.11) {
    for (const { category, start, end } of example.spans) {
      const name = text.slice(start, end)
      const changed = category !== 'organization' && random.chance(0.5) ? name.toLowerCase() : name.toUpperCase()
      text = text.slice(0, start) + changed + text.slice(end)
    }
  }
  return text.length === example.text.length ? { ...example, text } : example
}

/** Real prose with other people and towns in it, so that its wording is learned and not its celebrities. */
export function swapNames({ text, spans, language }: Example, grammar: Grammar): Example {
  let marked = ''
  let done = 0
  for (const { category, start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    if (start < done || category === 'name' || category === 'unsure') continue
    const value = text.slice(start, end)
    const person = value.includes(' ') || language === 'zh' ? '{full}' : '[{given}|{family}]'
    const template = category === 'person' ? person : category === 'place' ? '{city}' : '{org}'
    marked += text.slice(done, start) + mark(category, grammar.expand(template))
    done = end
  }
  return { ...readMarks(marked + text.slice(done)), language }
}

const PRONOUNS: Partial<Record<LanguageCode, RegExp>> = {
  en: /(?<![\p{L}'’])(?:[Hh]e|[Ss]he|him)(?= \p{Ll})/u,
  es: /(?<!\p{L})(?:[Éé]l|[Ee]lla)(?= \p{Ll})|^(?=(?:Fue|Es|Tiene|Nació|Se \p{Ll}+ó|\p{Lu}\p{Ll}+ó) )/u,
  fr: /(?<![\p{L}-])(?:Il|[Ee]lle)(?= (?!y |faut|s'agit)\p{Ll})/u,
  de: /(?<!\p{L})[Ee]r(?= )/u,
  pt: /(?<!\p{L})[Ee]l[ea](?= \p{Ll})/u,
  it: /(?<!\p{L})(?:[Ll]ui|[Ll]ei|[Ee]gli)(?= \p{Ll})/u,
  nl: /(?<!\p{L})(?:[Hh]ij|hem)(?= )/u,
  ru: /(?<!\p{L})[Оо]на?(?= \p{Ll})/u,
}

export const hasPronoun = ({ text, language = 'en' }: Example): boolean => PRONOUNS[language]?.test(text) ?? false

/** Real prose with a name for its "he" or "she". A corpus shows far more of what people do by these than by names. */
export function namePronoun(example: Example, grammar: Grammar): Example {
  const { text, spans, language = 'en' } = example
  const match = PRONOUNS[language]?.exec(text)
  if (!match || spans.some(({ start, end }) => start <= match.index && match.index < end)) return example
  const name = readMarks(grammar.expand('[{given}|{given}|{family}]')).text
  const [start, end] = [match.index, match.index + match[0].length]
  // Spanish leaves the pronoun out.
  const rest = end === 0 ? ` ${text[0].toLowerCase()}${text.slice(1)}` : text.slice(end)
  const by = start + name.length + rest.length - text.length
  const moved = spans.map((span) => (span.start < end ? span : { ...span, start: span.start + by, end: span.end + by }))
  return {
    ...example,
    text: text.slice(0, start) + name + rest,
    spans: [...moved, { category: 'person', start, end: start + name.length }],
  }
}

/**
 * Generated names come from the lists that the lexicon holds, and real ones often do not. Hiding what the lexicon
 * knows of some words, names or not, makes the model learn from context too.
 */
export function forgetWords(tokens: Tokens, labels: Uint8Array, share: number, random: Random): void {
  for (let at = PADDING; at < tokens.limit; at++) {
    const entry = tokens.entry[at]
    if (tokens.form[at] < Form.lower) continue
    const isRare = frequencyOf(entry) < 2 || (labels[at - PADDING] !== OUTSIDE && capitalsOf(entry) >= 4)
    if (isRare && random.chance(share)) tokens.entry[at] = tokens.englishEntry[at] = 0
    else if (isRare && random.chance(FORGET_LISTS)) {
      tokens.entry[at] &= ~LIST_FLAGS
      tokens.englishEntry[at] &= ~LIST_FLAGS
    }
    // The English lexicon learned its likenesses from the very names that training shows, and errs more on others.
    const hasLikeness = tokens.language[at] === Language.en && likenessOf(tokens.entry[at]) >> 2 > Likeness.common
    if (isRare && hasLikeness && random.chance(DOUBT_LIKENESS)) {
      tokens.entry[at] = (tokens.entry[at] & ~LIKENESS) | (random.pick(OTHER_LIKENESSES) << ENTRY_FIELDS.likeness.shift)
    }
  }
}

const RENAMED = 0.5

/**
 * Most names that the tagger meets are in the lexicon, and in no training text. Some examples get such names: what the
 * lexicon says of their rarer words stays, and the words become others.
 */
export function renameWords(tokens: Tokens, labels: Uint8Array, random: Random): void {
  if (!random.chance(RENAMED)) return
  for (let at = PADDING; at < tokens.limit; at++) {
    const entry = tokens.entry[at]
    if (tokens.form[at] < Form.lower || entry === 0 || frequencyOf(entry) === 3) continue
    const isName = labels[at - PADDING] !== OUTSIDE || tokens.form[at] > Form.lower
    if (isName && (capitalsOf(entry) >= 5 || frequencyOf(entry) === 0))
      tokens.word[at] = tokens.head[at] = tokens.relatedWord[at] = random.below(2 ** 31)
  }
}

/**
 * Makes a text stand for a language that the tagger has no model of. Its ordinary words become others, of which
 * nothing is known but perhaps that they are frequent. Names and addresses stay.
 */
export function disguiseLanguage(tokens: Tokens, labels: Uint8Array, random: Random): void {
  const hasCounts = random.chance(0.75)
  for (let at = PADDING; at < tokens.limit; at++) {
    if (tokens.form[at] < Form.lower || labels[at - PADDING] !== OUTSIDE) continue
    const isShort = tokens.end[at] - tokens.start[at] < 6
    const isFrequent = random.chance(hasCounts ? (isShort ? 0.9 : 0.65) : isShort ? 0.4 : 0.05)
    tokens.entry[at] = isFrequent ? (isShort || random.chance(0.4) ? 3 : 2) << ENTRY_FIELDS.frequency.shift : 0
    tokens.word[at] = tokens.head[at] = tokens.tail[at] = random.below(2 ** 31)
    if (!isShort || random.chance(0.3)) tokens.englishEntry[at] = 0
    if (!isShort || !random.chance(tokens.form[at] === Form.lower ? 0.3 : 0.1)) continue
    // A short word of one language is often somebody's name in another.
    tokens.englishEntry[at] = lexiconOf(Language.en).entryOf(hashWord(random.pick(SHORT_NAMES)))
    tokens.entry[at] = mergeEntries(tokens.entry[at], tokens.englishEntry[at])
  }
}
