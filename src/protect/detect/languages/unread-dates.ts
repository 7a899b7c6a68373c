// In a language whose words for "born" are unknown, any full date may be a date of birth.
import { lazy } from '../../../text/memoize.ts'
import type { Detection } from '../detection.ts'
import { isTechnical } from '../jargon.ts'
import { isAt, matchesOf } from '../letters.ts'
import { Form, PADDING, type Tokens } from '../tagger/tokens.ts'
import { Language } from './identify.ts'

/** Greek, Armenian, and the scripts without capitals other than Chinese. */
const UNREAD_LETTER = String.raw`[\u0386-\u03ce\u0531-\u1cff\u1f00-\u1fff\u3041-\u30fa\uac00-\ud7a3]`
const HAS_UNREAD_LETTER = new RegExp(UNREAD_LETTER)
/** It crosses no cell's edge. */
const GAP = String.raw`(?:[ :.()«»=–—\u3001\u4e00-\u9fff-]|, ){0,8}`
const AFTER_UNREAD = new RegExp(`(?<=${UNREAD_LETTER}{2}${GAP})`, 'y')
const BEFORE_UNREAD = new RegExp(`${GAP}${UNREAD_LETTER}{2}`, 'y')

const YEAR = String.raw`(?:1[349]|2[05])\d\d`
const datePattern = lazy(
  () =>
    new RegExp(
      String.raw`(?=\d)(?<![\w./-])(?:\d\d?(?:[./-] ?\d\d?[./-] ?|\.? [\p{L}\p{M}]{3,14},? )${YEAR}|${YEAR}[./-] ?\d\d?[./-] ?\d\d?|\d\d?/\d\d?/\d\d)(?![\w/]|[.-]\d|,? \d\d?:\d)`,
      'gu',
    ),
)

/** Whether the nearest word in lower case, within a few tokens of this one, is of a language with no lexicon. */
function isAmongUnreadWords({ form, language, limit }: Tokens, at: number, step: number): boolean {
  for (let near = at; near >= PADDING && near < limit && Math.abs(near - at) <= 8; near += step) {
    if (form[near] === Form.newline) break
    if (form[near] === Form.lower) return language[near] === Language.other
  }
  return false
}

export function findUnreadDates(text: string, tokens: Tokens): Detection[] {
  const hasUnreadWords = tokens.language.subarray(PADDING, tokens.limit).includes(Language.other) && !isTechnical(text)
  if (!hasUnreadWords && !HAS_UNREAD_LETTER.test(text)) return []
  let at = PADDING
  return matchesOf(datePattern(), text).flatMap(({ 0: date, index: start }) => {
    const end = start + date.length
    while (at < tokens.limit && tokens.end[at] <= start) at++
    const isInSentence = hasUnreadWords && /^[ (]?$/.test(text.charAt(start - 1)) && at < tokens.limit
    const isUnread =
      isAt(AFTER_UNREAD, text, start) ||
      isAt(BEFORE_UNREAD, text, end) ||
      (isInSentence && (isAmongUnreadWords(tokens, at, -1) || isAmongUnreadWords(tokens, at, 1)))
    return isUnread ? { type: 'DATE_OF_BIRTH', start, end, confidence: 0.5, detector: 'unread-date' } : []
  })
}
