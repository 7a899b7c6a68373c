// A token is no number, so in JSON that stands in running text it needs quotes.

import type { TextEdit } from '../../text/edits.ts'
import { JSON_NUMBER } from '../../text/json/lexer.ts'

/** How much of the text before a value is looked at. */
export const JSON_REACH = 1024

const ITEM = String.raw`(?:-?\d[\d.]*|null|true|false|"[^"\n]*")\s*,\s*`
const AFTER_KEY = String.raw`(?:[{,\n]|^)\s*(\\*")[^"\n]*"\s*:\s*`
const IN_ARRAY = String.raw`(?:${AFTER_KEY}|\[\s*|\]\s*,\s*|^)\[\s*(?:${ITEM})*|(?:${ITEM}){24}`
const BEFORE_A_VALUE = new RegExp(`(?<=${AFTER_KEY}|${IN_ARRAY})`, 'y')
const AFTER_A_VALUE = /^[\s,}\]]?$/

/** A pair of coordinates is one value. */
const areNumbers = (text: string): boolean => text.split(/,\s*/).every((one) => JSON_NUMBER.test(one))

/** The quote that an edit needs on either side, if any. `earlier` is the text that came before this one. */
export function quoteFor(text: string, { start, end, replacement }: TextEdit, earlier = ''): string {
  if (!/[-\d]/.test(text[start]) || !AFTER_A_VALUE.test(text.charAt(end))) return ''
  if (!areNumbers(text.slice(start, end)) || areNumbers(replacement)) return ''
  const before = (earlier + text.slice(Math.max(0, start - JSON_REACH), start)).slice(-JSON_REACH)
  BEFORE_A_VALUE.lastIndex = before.length
  const match = BEFORE_A_VALUE.exec(before)
  return match ? (match[1] ?? match[2] ?? '"') : ''
}

/** The key of the vault's note that the token which ends at this mark of a trail was given quotes. */
export const noteOfQuotes = (mark: string): string => `"${mark}`

const OPEN_QUOTE = /(?:\\*"[<\w-][^"\\\s]{0,80})?\\*"?$/

/** Moves a cut in a stream back, so that it parts no token from its quotes. */
export function beforeOpenQuote(text: string, cut: number): number {
  return cut - (OPEN_QUOTE.exec(text.slice(Math.max(0, cut - 128), cut))?.[0].length ?? 0)
}
