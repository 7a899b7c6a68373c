import { HASH_SEED, mix } from '../../../text/hash.ts'
import { Character, characterClass, foldedCharacter, isHan } from './characters.ts'
import { hashWord, hashWords } from './hashing.ts'
import { Form, PADDING, type Tokens } from './tokens.ts'

export const LINE_BREAK = hashWord('\n')
const BLANK_LINE = hashWord('\n\n')
const URL_WORD = hashWord('://')
const EMAIL_WORD = hashWord('a@b')
/** French and Italian words that lose their vowel to the next. */
const ELIDED = hashWords('l d j m n s t c qu jusqu lorsqu puisqu un dell all dall nell sull quest quell anch')
const ELIDED_ARTICLE = hashWord('l')
const TITLE_RUNS = (Character.upper << 3) | Character.lower
const SPACE = 0x20
const SMALL_A = 0x61
const SMALL_Z = 0x7a
const APOSTROPHE = 0x27
const BACKSLASH = 0x5c
const AT_SIGN = 0x40
const COLON = 0x3a
const REST_OF_URL = /:\/\/[^\s"'<>`|\\)\]]*/y
const REST_OF_EMAIL = /@[\p{L}\d-]{1,63}(?:\.[\p{L}\d-]{1,63}){1,8}/uy

/** Splits text into words, single symbols and line breaks, in one pass and with no string made. */
export function tokenize(text: string, tokens: Tokens): void {
  let count = PADDING
  for (let at = 0; at < text.length; ) {
    const code = text.charCodeAt(at)
    const found = code === SPACE ? Character.space : characterClass(code)
    if (found === Character.space) {
      at++
      continue
    }
    tokens.start[count] = at
    if (isHan(code)) readHan(text, tokens, count)
    else if (found >= Character.lower) readWord(text, tokens, count)
    else if (found === Character.newline) count = readLineBreak(tokens, count, 1)
    else if (code === BACKSLASH && text[at + 1] === 'n') count = readLineBreak(tokens, count, 2)
    else if ((code === AT_SIGN || code === COLON) && isLinkAt(text, tokens, count))
      count = readLink(text, tokens, count)
    else readSymbol(text, tokens, count)
    at = tokens.end[count++]
  }
  tokens.close(count)
}

function classAt(text: string, at: number): number {
  return at >= 0 && at < text.length ? characterClass(text.charCodeAt(at)) : Character.space
}

function readWord(text: string, tokens: Tokens, index: number): void {
  const start = tokens.start[index]
  let word = HASH_SEED
  let head = 0
  let tail = 0
  let runs = 0
  let seen = 0
  let capitals = 0
  let isInSmallLetters = false
  let at = start
  for (; at < text.length; at++) {
    let plain = text.charCodeAt(at)
    // Most letters are small, plain and follow another such.
    if (plain < SMALL_A || plain > SMALL_Z || !isInSmallLetters) {
      const code = plain
      if (code === SPACE) break
      const found = characterClass(code)
      if (found === Character.mark) continue
      plain = foldedCharacter(code)
      if (found >= Character.lower) {
        if (isHan(code)) break
        if ((runs & 7) !== found && runs < 1 << 12) runs = (runs << 3) | found
        seen |= 1 << found
        if (found === Character.upper) capitals++
        isInSmallLetters = found === Character.lower
      } else if (plain !== APOSTROPHE || !joinsWord(text, start, at) || isElision(text, start, at, word)) break
    }
    word = mix(word, plain)
    tail = (tail << 8) | (plain & 0xff)
    if (at - start < 3) head = tail
  }
  // O'Neil and a slip such as JOhn have two capitals. With more, a word is not written as a name is.
  if (runs === TITLE_RUNS && capitals > 2) runs |= Character.upper << 6
  const form = formOf(seen, runs, at - start)
  // The length tells a postcode from a year, and a state's code from a shouted word.
  const length = form <= Form.alphanumeric ? Math.min(at - start, 8) : form === Form.upper ? Math.min(at - start, 5) : 0
  write(tokens, index, at, form, word, mix(runs, length << 16))
  tokens.head[index] = head
  tokens.tail[index] = tail
}

/** The apostrophe of O'Neil and of don't is inside the word; that of Ana's, Ana'll and 'Ana' is not. */
function joinsWord(text: string, start: number, at: number): boolean {
  if (classAt(text, at + 1) < Character.lower) return false
  const next = foldedCharacter(text.charCodeAt(at + 1))
  if (classAt(text, at + 2) < Character.lower) return at - start === 1 || (next !== 0x73 && next !== 0x64)
  if (at - start === 1) return text[start] !== 'b'
  return next !== 0x6c || classAt(text, at + 3) >= Character.lower
}

/** "d'Amiens", "J'habite" and "L'Aquila" are two words, and "D'Angelo" is one. */
function isElision(text: string, start: number, at: number, word: number): boolean {
  if (!ELIDED.has(word)) return false
  const looksLikeName = classAt(text, start) === Character.upper && classAt(text, at + 1) === Character.upper
  return !looksLikeName || word === ELIDED_ARTICLE || at - start > 1
}

/** Chinese has no spaces, so each character is a token. */
function readHan(text: string, tokens: Tokens, index: number): void {
  const at = tokens.start[index]
  const code = text.charCodeAt(at)
  const end = at + ((text.codePointAt(at) ?? 0) > 0xffff ? 2 : 1)
  write(tokens, index, end, Form.uncased, mix(HASH_SEED, code), Form.uncased)
  tokens.head[index] = code
}

function formOf(seen: number, runs: number, length: number): number {
  if (seen === 1 << Character.lower) return Form.lower
  if (runs === TITLE_RUNS) return Form.title
  if (seen === 1 << Character.upper) return length === 1 ? Form.initial : Form.upper
  if (seen === 1 << Character.digit) return Form.number
  if (seen & (1 << Character.digit)) return Form.alphanumeric
  if (seen & (1 << Character.upper)) return Form.mixed
  return seen === 0 ? Form.symbol : Form.uncased
}

function readLineBreak(tokens: Tokens, index: number, length: number): number {
  const follows = tokens.form[index - 1] === Form.newline
  const word = follows ? BLANK_LINE : LINE_BREAK
  const target = follows ? index - 1 : index
  write(tokens, target, tokens.start[index] + length, Form.newline, word, word)
  return target
}

function readSymbol(text: string, tokens: Tokens, index: number): void {
  const at = tokens.start[index]
  const code = text.charCodeAt(at)
  const isPair = code >= 0xd800 && code < 0xdc00 && (text.codePointAt(at) ?? 0) > 0xffff
  const end = at + (isPair ? 2 : 1)
  const word = mix(HASH_SEED, foldedCharacter(code))
  const spaces =
    (classAt(text, at - 1) <= Character.newline ? 1 : 0) + (classAt(text, end) <= Character.newline ? 2 : 0)
  write(tokens, index, end, Form.symbol, word, mix(word, spaces))
  tokens.head[index] = code
}

function isLinkAt(text: string, tokens: Tokens, index: number): boolean {
  const at = tokens.start[index]
  if (tokens.form[index - 1] < Form.number || tokens.end[index - 1] !== at) return false
  const rest = text[at] === '@' ? REST_OF_EMAIL : REST_OF_URL
  rest.lastIndex = at
  if (!rest.test(text)) return false
  tokens.end[index] = rest.lastIndex
  return true
}

/** Folds the scheme or the mailbox name, already read as tokens, into the link. */
function readLink(text: string, tokens: Tokens, index: number): number {
  const isEmail = text[tokens.start[index]] === '@'
  let first = index - 1
  while (isEmail && first > PADDING && tokens.end[first - 1] === tokens.start[first]) {
    const inMailbox = tokens.form[first - 1] >= Form.number || '._-+'.includes(text[tokens.start[first] - 1])
    if (!inMailbox || tokens.form[first - 1] === Form.link) break
    first--
  }
  const word = isEmail ? EMAIL_WORD : URL_WORD
  write(tokens, first, tokens.end[index], Form.link, word, word)
  return first
}

function write(tokens: Tokens, index: number, end: number, form: number, word: number, shape: number): void {
  tokens.end[index] = end
  tokens.form[index] = form
  tokens.word[index] = word
  tokens.shape[index] = shape
  tokens.head[index] = tokens.tail[index] = 0
}
