// The tagger cannot tell a name from a word in Arabic, Hebrew, Japanese, Korean, Thai or the scripts of India, among
// others. What it cannot read is hidden whole.
import { lazy } from '../../../text/memoize.ts'
import { type Detection, NAME_TYPES } from '../detection.ts'
import { outsideValues } from '../overlaps.ts'

/** The type of such a passage. Every policy with a type of name hides it. */
export const UNREAD_TEXT = 'UNREAD_TEXT'

/** Far quicker to search for than the letters themselves. */
const MAY_BE_UNREAD = /[\u0590-\u1cff\u2d00-\u2ddf\u3040-\u31ff\ua000-\ud83b\ufb1d-\ufdff\ufe70-\ufefc\uff66-\uffdc]/
const KANA = /[\u3041-\u30fa\uff66-\uff9d]/g
const HAN = /[\u3400-\u9fff]/g
/** Japanese has at least one kana to this many Chinese characters, even in a form. */
const HAN_PER_KANA = 8
const LONGEST_GAP = 12
/** What these make of such text is a guess, and goes with the passage. */
const GUESSERS = new Set(['tagger', 'lone-name'])

/**
 * A passage runs to the end of its sentence, and takes the numbers in and beside it, such as a house's. It crosses no
 * line, cell, quote or tag, so the data around it keeps its structure.
 */
function passagePattern(notUnread: string): RegExp {
  const letter = String.raw`(?![\p{sc=Latin}\p{sc=Common}${notUnread}])[\p{Lo}\p{sc=Georgian}\p{sc=Adlam}\p{sc=Cherokee}]`
  const word = String.raw`(?:${letter}|[\p{M}\u30fc\u0640\u3005])`
  const gap = String.raw`(?:[ \d/'’\u060c\u05f3\u05f4\u0f0b\u3001\u30fb-]|, ){0,${LONGEST_GAP}}`
  const number = String.raw`\d{1,6}(?:[/-]\d{1,4}){0,3}`
  const before = String.raw`(?:(?<![\w/-]|\d[.,:])${number} ?)?`
  const after = String.raw`(?:,? ?${number}(?<!,\d+)(?![\w/-]|[.,:]\d))?`
  // One letter is a passage only as the word for a year.
  const rest = String.raw`(?:(?:${gap}${word}){1,200}|(?<=\d{4} ?[年년]))`
  return new RegExp(`${before}(?=${letter})${word}${rest}${after}`, 'gu')
}

const inAnyText = lazy(() => passagePattern(String.raw`\p{sc=Han}`))
const inJapanese = lazy(() => passagePattern(''))

const countOf = (pattern: RegExp, text: string): number => text.match(pattern)?.length ?? 0

/** The passages in scripts that the tagger cannot read, less what `found`, in order and without overlap, has of them. */
export function findUnreadPassages(text: string, found: readonly Detection[]): Detection[] {
  if (!MAY_BE_UNREAD.test(text)) return []
  const kana = countOf(KANA, text)
  const pattern = kana > 0 && kana * HAN_PER_KANA >= countOf(HAN, text) ? inJapanese() : inAnyText()
  const passages = Array.from(text.matchAll(pattern), ({ 0: passage, index }) => ({
    type: UNREAD_TEXT,
    start: index,
    end: index + passage.length,
    confidence: 1,
    detector: 'unread-script',
  }))
  const firm = found.filter(({ detector }) => !GUESSERS.has(detector)).map((one) => ({ ...one, confidence: 1 }))
  return outsideValues(text, passages, firm).filter(({ start, end }) => /[\p{L}\d]/u.test(text.slice(start, end)))
}

/** A model that is this sure of a name shows that it reads the name's script. */
const SURE = 0.8

/** Letters of one script have the same key. Chinese characters and kana share one, as Japanese mixes them. */
function scriptKey(passage: string): number {
  const code = /[^\0-\u058f]/u.exec(passage)?.[0].codePointAt(0) ?? 0
  return code >= 0xac00 && code < 0xd7b0 ? 0xac00 : code >= 0x3040 && code < 0xa000 ? 0x3040 : code >> 7
}

/** Leaves passages to a model that has found a name in their script. Those in other scripts stay hidden. */
export function withoutPassagesReadBy(text: string, found: Detection[], modelled: readonly Detection[]): Detection[] {
  const passages = found.filter(({ type }) => type === UNREAD_TEXT)
  if (passages.length === 0) return found
  const keyOf = ({ start, end }: Detection): number => scriptKey(text.slice(start, end))
  const names = modelled.filter(({ type, confidence }) => NAME_TYPES.includes(type) && confidence >= SURE)
  const read = new Set(names.map(keyOf))
  return found.filter((one) => one.type !== UNREAD_TEXT || !read.has(keyOf(one)))
}
