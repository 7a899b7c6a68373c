// The letters and digits of a known value may stand somewhere by chance. These rules tell a mention from that.

import type { Span } from '../../text/edits.ts'
import { isPersonalAccount } from './account-names.ts'
import type { Detection, EntityType, NamePart } from './detection.ts'
import { ADDRESS_HEADING, matchAt } from './letters.ts'
import { Character, characterClass } from './tagger/characters.ts'
import { capitalsOf, frequencyOf } from './tagger/lexicon.ts'
import { isListedName, isOrdinaryWord, wordEntry } from './tagger/tag-names.ts'
import { isProductOrDrug } from './terms/listed.ts'
import { isModelName } from './terms/model-names.ts'
import { isNamesake } from './terms/namesakes.ts'

export const MENTION = 'mention'
export const SHORTEST_NUMBER = 6
export const SHORTEST_INSIDE_WORD = 6

export interface KnownValue {
  /** Where its spelling does not matter, only its layout, such as "(0) 0-0". Many values then share this record. */
  written: string
  isShared: boolean
  type: EntityType
  confidence: number
  role: NamePart['role'] | undefined
  /** Only the tagger has seen it, and only as a lone word. It may be a package or a variable. */
  isGuess: boolean
  /** Whether all its words are ordinary ones. Looked up at its first mention. */
  isOrdinary: boolean | undefined
  /** How many values had been learned when it last was, and for an ordinary word at times before. */
  learnedAt: number
  earlier: number[] | undefined
}

/** Letters outside the basic plane are rare ideographs in names. Emoji count as signs. */
export function classAt(text: string, at: number): number {
  if (at < 0 || at >= text.length) return Character.space
  const code = text.charCodeAt(at)
  if (code < 0xd800 || code > 0xdfff) return characterClass(code)
  const high = code < 0xdc00 ? code : text.charCodeAt(at - 1)
  return high >= 0xd840 && high <= 0xd8bf ? Character.uncased : Character.symbol
}

/** Chinese, Japanese, Korean and Thai join a name to the next word. */
export const isUnspaced = (code: number): boolean => code >= 0x2e80 || (code >= 0xe00 && code <= 0xe7f)

const WORD = /[\p{L}\p{M}]+/gu

export function areOrdinaryWords(written: string): boolean {
  if (/[\d@]/.test(written)) return false
  const lower = written.toLowerCase()
  for (let word = matchAt(WORD, lower, 0); word; word = WORD.exec(lower)) if (!isOrdinaryWord(word[0])) return false
  return true
}

/** A doubtful name is hidden again only as it was spelled. */
function isDoubtful({ type, confidence }: Pick<KnownValue, 'type' | 'confidence'>): boolean {
  return type === 'PERSON' ? confidence < 0.6 : (type === 'LOCATION' || type === 'ORGANIZATION') && confidence < 0.8
}

/** Whether `isMention` could ever ask how the value was spelled, and not just how it was spaced. */
export function needsSpelling(value: KnownValue, hasDigit: boolean): boolean {
  const { written, type } = value
  if (value.isGuess || isDoubtful(value) || written.length < SHORTEST_INSIDE_WORD) return true
  if (hasDigit || written.includes('@')) return false
  const isOneWord = !/[^\p{L}\p{M}]/u.test(written)
  return (isOneWord && (type === 'SECRET' || wordEntry(written.toLowerCase()) !== 0)) || areOrdinaryWords(written)
}

/** Whether these letters and digits mean the value. An ordinary word does only while `isRecent` says so. */
export function isMention(
  known: KnownValue,
  text: string,
  { start, end }: Span,
  isRecent: (known: KnownValue) => boolean,
): boolean {
  const written = text.slice(start, end)
  if (!hasFairGaps(written, known)) return false
  const isInsideWord = classAt(text, start - 1) >= Character.lower || classAt(text, end) >= Character.lower
  if (!/\p{L}/u.test(written)) return isNumberMention(known, text, start, end, isInsideWord)
  if (isUnspaced(text.charCodeAt(start))) return true

  known.isOrdinary ??= areOrdinaryWords(known.written)
  const isExact = known.written.includes(written)
  const isOneWord = !/[^\p{L}\p{M}]/u.test(known.written)
  if (isInsideWord && (written.length < SHORTEST_INSIDE_WORD || (known.isOrdinary && isOneWord))) return false
  if (known.type === 'SECRET' && isOneWord && isStockPassword(known.written))
    return isExact && AS_A_PASSWORD.test(text.slice(Math.max(0, start - 24), start)) && !isInName(text, start, end)
  if (
    known.type === 'SECRET' &&
    isOneWord &&
    isInName(text, start, end) &&
    frequencyOf(wordEntry(written.toLowerCase())) > 0
  )
    return false
  if (known.type === 'PERSON' && isOneWord && (namesModelsFile(text, start, end) || isNamesake(text, { start, end })))
    return false
  if (known.type === 'SECRET') return !known.isOrdinary || (isExact && written.length >= SHORTEST_INSIDE_WORD)
  if (/^(?:Oh|Ah|So|No|Ok|Um|Hi)$/.test(written) && text[end] === ',') return false
  const mayBeCode = known.isGuess && written === written.toLowerCase() && (isExact || wordEntry(written) !== 0)
  if (mayBeCode && !isNameInProse(text, start, end)) return false
  if (isDoubtful(known)) return isExact && !isInsideWord && !(known.isOrdinary && isOneWord)
  const isLowerCase = written === written.toLowerCase()
  if (isLowerCase && isOneWord && !isExact && isCommonNoun(text, start, written)) return false
  if (!known.isOrdinary) return written.length > 3 || isExact || !isLowerCase
  if (!isOneWord) return isExact || !/ \p{Ll}+$/u.test(written)
  if (isLowerCase || (written.length <= 3 && !isExact)) return false
  return isRecent(known) && !isUsedAsWord(text, start, end)
}

const GAP = /[^\p{L}\p{M}\p{N}]+/gu
const SPACING = /^(?: {0,2}[-_.+/()'’]{0,2} {0,2}|-? {0,2}\r?\n {0,8})$/

/** A mention may be spaced in its own way, but does not reach over what parts cells, values or sentences. */
function hasFairGaps(written: string, known: KnownValue): boolean {
  if (written === known.written && known.type !== 'IP_ADDRESS') return true
  const gaps = written.match(GAP)
  // Without its dots, an address is any number.
  if (known.type === 'IP_ADDRESS' && (gaps?.length ?? 0) < 2 && known.written.includes('.')) return false
  if (!gaps || written === known.written) return true
  // "An a" is not "Ana", and "to Ledo" is not "Toledo".
  if (!/[^\p{L}\p{M}]/u.test(known.written)) return /^\p{L}{2,}(?:-\r?\n *|['’-])\p{L}+$|^\p{L}['’]/u.test(written)
  return gaps.every((gap) => SPACING.test(gap) || known.written.includes(gap))
}

/** Not an amount, nor the decimals of one. Unless it is an id, a short number counts only among words, since tables are full of them. */
function isNumberMention(
  { type }: KnownValue,
  text: string,
  start: number,
  end: number,
  isInsideWord: boolean,
): boolean {
  const [before, written] = [text.slice(Math.max(0, start - 2), start), text.slice(start, end)]
  if (/(?:^|\D)0\.$|[$€£]$/.test(before) || /^\d+\.\d\d?$/.test(written)) return false
  if (written.replace(/\D/g, '').length > SHORTEST_NUMBER) return true
  if (isInsideWord || /\d[.,]$/.test(before) || /^[.,]\d/.test(text.slice(end, end + 2))) return false
  return written.length >= SHORTEST_NUMBER
    ? !/\d[ .]\d/.test(written)
    : (type === 'ACCOUNT_ID' || /^[\p{L},:] $/u.test(before)) && /^\d+$/.test(written)
}

/** Such as "postgres" and "admin". To hide it where it means the program or the account would give the password away. */
function isStockPassword(word: string): boolean {
  if (word !== word.toLowerCase()) return false
  const isProgram = isProductOrDrug(word) && !isListedName(word) && !isOrdinaryWord(word)
  return isProgram || !isPersonalAccount(word) || /^(?:password|secret|database|docker|oracle|elastic)$/.test(word)
}

const AS_A_PASSWORD =
  /(?:\b(?:pass(?:word|wd|phrase)?|pwd?|secret|typed?|tried|try|enter(?:ed)?|(?:log(?:ged)?|sign(?:ed)?) ?in with)(?: (?:is|was|to|still|just))*:?| -p) ["'`]?$/i

/** In the name of a variable, a file or an image, as in "welcome_page", "welcome.html" and "redis:7". */
function isInName(text: string, start: number, end: number): boolean {
  return (
    /^(?:[_/-]\w|\.[a-z]|:\d|\()/.test(text.slice(end, end + 2)) ||
    /\w[_.]$/.test(text.slice(Math.max(0, start - 2), start))
  )
}

const AFTER_MODEL = /\.(?:md|ai)\b|[ -](?:code|desktop|cli|api|opus|sonnet|haiku)\b|_(?:API|CODE)_|-\d[.-]/iy

/** A client called Claude leaves "CLAUDE.md", "~/.claude" and "Claude Code" as they are. */
function namesModelsFile(text: string, start: number, end: number): boolean {
  const isDotFile = text[start - 1] === '.' && classAt(text, start - 2) < Character.lower
  if (!isDotFile && !matchAt(AFTER_MODEL, text, end)) return false
  const word = text.slice(start, end)
  return isModelName(word, { type: 'PERSON', start: 0, end: word.length, confidence: 1, detector: MENTION })
}

function isNameInProse(text: string, start: number, end: number): boolean {
  const isApart = /^\s?$/.test(text.charAt(start - 1)) && /^(?:[.,!?]?(?:\s|$)|['’]s)/.test(text.slice(end, end + 2))
  return isApart && (wordEntry(text.slice(start, end)) === 0 || isListedName(text.slice(start, end)))
}

const OBJECT_OF_VERB = /^ (?:I|you|we|he|she|it|they|this|that|these|the|your|my|our|all|be|an?|not|me)\b/
const DAY_OR_YEAR = /^ \d{1,4}(?:st|nd|rd|th)?\b/

/** "Will you call?", "Hope this helps" and "May 3" name nobody. */
function isUsedAsWord(text: string, start: number, end: number): boolean {
  const after = text.slice(end, end + 8)
  if (/^(?:April|May|June|August|Page)$/.test(text.slice(start, end)) && DAY_OR_YEAR.test(after)) return true
  if (matchAt(ADDRESS_HEADING, text, start)) return true
  return OBJECT_OF_VERB.test(after) && /(?:^|[\n.!?:])\s*$/.test(text.slice(Math.max(0, start - 4), start))
}

/** "Rose Hill" leaves the rose on the hill, although both words take a capital more often than not. */
function isCommonNoun(text: string, start: number, word: string): boolean {
  const [entry, before] = [wordEntry(word), text.slice(Math.max(0, start - 8), start)]
  if (frequencyOf(entry) === 0 || !before.endsWith(' ')) return false
  return capitalsOf(entry) <= 4 || (capitalsOf(entry) === 5 && /\b(?:the|an?|my|your|his|our|their) $/i.test(before))
}

/** It takes along the signs that the value had at its ends, as in "Summer24!" and "(541) 555-0187". */
export function mentionOf(
  { written, type, confidence, role }: KnownValue,
  text: string,
  from: number,
  to: number,
): Detection {
  const hasSigns = classAt(written, 0) < Character.lower || classAt(written, written.length - 1) < Character.lower
  const [, lead, tail] = (hasSigns && /^([^\p{L}\p{N}]*).*?([^\p{L}\p{M}\p{N}]*)$/su.exec(written)) || ['', '', '']
  const isLeftOpen = lead === '(' && !tail && !text.slice(from, to).includes(')')
  const start = !isLeftOpen && text.endsWith(lead, from) ? from - lead.length : from
  const end = text.startsWith(tail, to) ? to + tail.length : to
  const mention: Detection = { type, start, end, confidence, detector: MENTION }
  if (role) mention.parts = [{ role, start, end }]
  return mention
}
