import { remembering } from '../../../text/frequent-values.ts'
import { namesSomething, Role, roleOf } from './field-role.ts'
import { hashWord } from './hashing.ts'
import { Form, PADDING, type Tokens } from './tokens.ts'

const [COLON, EQUALS, OPEN, CLOSE, SLASH, UNDERSCORE, HYPHEN, BAR] = [...':=<>/_-|'].map(hashWord)
const LABEL_TAGS = new Set(['th', 'dt', 'label', 'b', 'strong', 'key'].map(hashWord))
const VALUE_TAGS = new Set(['td', 'dd', 'span', 'string', 'value'].map(hashWord))
const LABEL_WORDS = 4
const VALUE_WORDS = 12

interface Label {
  role: number
  word: number
}

const NO_LABEL: Label = { role: Role.none, word: 0 }

/** Gives each token the label whose value it is: `City: x`, `"city": "x"`, `city='x'`, `<city>x`, `| City | x`. */
export function markFields(text: string, tokens: Tokens, field: string | undefined): void {
  const { form, word } = tokens
  let label = field ? labelOf(field) : NO_LABEL
  let words = 0
  let breaks = 0
  let tagStart = 0
  for (let at = PADDING; at < tokens.limit; at++) {
    if (words > VALUE_WORDS || (form[at] === Form.newline && words > 0)) label = NO_LABEL
    tokens.fieldRole[at] = label.role
    tokens.fieldWord[at] = label.word
    tokens.fieldDepth[at] = label === NO_LABEL ? 0 : Math.min(words, 3) + 4 * Math.min(breaks, 2)
    if (form[at] > Form.symbol) {
      words++
      continue
    }
    if (words > 0 && word[at] !== HYPHEN) breaks++
    let next: Label | undefined
    if (word[at] === COLON || word[at] === EQUALS) next = labelBefore(text, tokens, at)
    else if (word[at] === BAR) next = labelInRow(text, tokens, at)
    else if (word[at] === OPEN) tagStart = at
    else if (word[at] === CLOSE && tagStart > 0) {
      next = labelAfterTag(text, tokens, tagStart, at) ?? label
      tagStart = 0
    }
    if (next) {
      label = next
      words = breaks = 0
    }
  }
}

const labelOf = remembering(2048, (name): Label => {
  const lastWord = /([A-Z]?[a-z]+|[A-Z]+)[^A-Za-z]*$/.exec(name.slice(-32))?.[1] ?? ''
  return { role: roleOf(name), word: hashWord(lastWord) }
})

/** In `| City | Leeds |` the first cell is a label, but in most rows no cell is. */
function labelInRow(text: string, tokens: Tokens, bar: number): Label {
  const label = labelBefore(text, tokens, bar)
  return label && namesSomething(label.role) ? label : NO_LABEL
}

/** Undefined where the tag only wraps the value of the label before it. */
function labelAfterTag(text: string, tokens: Tokens, open: number, close: number): Label | undefined {
  const { word } = tokens
  if (close === open + 1) return labelBefore(text, tokens, open)
  if (word[open + 1] === SLASH) return LABEL_TAGS.has(word[open + 2]) ? labelBefore(text, tokens, open) : NO_LABEL
  if (VALUE_TAGS.has(word[open + 1])) return undefined
  let end = open + 2
  while (end < close && tokens.isGlued(end)) end++
  return labelBefore(text, tokens, end) ?? NO_LABEL
}

function labelBefore(text: string, tokens: Tokens, separator: number): Label | undefined {
  const { form, word } = tokens
  let last = separator - 1
  while (form[last] === Form.symbol && separator - last < 4) last--
  let first = last + 1
  let words = 0
  while (words < LABEL_WORDS) {
    const before = first - 1
    if (form[before] >= Form.number) words++
    else if (word[before] !== UNDERSCORE && word[before] !== HYPHEN && text[tokens.start[before]] !== "'") break
    else if (form[before - 1] < Form.number || !tokens.isGlued(before + 1)) break
    first = before
  }
  // A number before a colon is a time, unless it ends a label such as "Address 2".
  if (words === 0 || (form[last] === Form.number && tokens.end[last] - tokens.start[last] > 1)) return undefined
  return { role: roleOf(text.slice(tokens.start[first], tokens.end[last])), word: word[last] }
}
