import type { Span } from '../../../text/edits.ts'
import type { Detection } from '../detection.ts'
import { isAt, matchAt } from '../letters.ts'
import { clipStart } from '../overlaps.ts'
import { isOrdinaryWord } from '../tagger/tag-names.ts'
import { isPersonsName } from './candidate.ts'

export const LOG_LEVELS = 'TRACE|DEBUG|INFO|NOTICE|WARN|WARNING|ERROR|FATAL|CRITICAL'

const LOG_DATE = /(?:Jan|Mar|Apr|May|Jun|Aug) {1,2}\d\d? \d\d:\d\d:\d\d|(?<=\d\d\/)[A-Z][a-z]{2}\/\d{4}:\d\d/y

export const isMonthOfLog = (text: string, { start, end }: Span): boolean =>
  end - start === 3 && isAt(LOG_DATE, text, start)

const REST_OF_TIME = new RegExp(
  String.raw`(?<=\d:\d\d:(?:\d\d[.,])?)\d{1,9}(?:[.,]\d{1,9})?Z?(?![\w:])(?: {1,8}(?:${LOG_LEVELS})\b)? {0,8}`,
  'y',
)

/** The tagger takes the seconds of a time for a house's number, and the level after them for its street. */
export function withoutSeconds(text: string, name: Detection): Detection[] {
  const start = name.start + (matchAt(REST_OF_TIME, text, name.start)?.[0].length ?? 0)
  return start < name.end ? [clipStart(name, start)] : []
}

const MIXED_WORD = /(?<=(?<![A-Za-z\d])(?=([A-Za-z\d]{6,10})(?![A-Za-z\d]))[A-Za-z\d]{0,9})/y

/** Part of a word such as "xQ3fTa", which ends the name of a temporary folder. */
export function isRandomWord(text: string, start: number, end: number): boolean {
  if (end - start > 10 || text.slice(start, end).includes(' ')) return false
  const word = matchAt(MIXED_WORD, text, start)?.[1] ?? ''
  const pieces = word.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? []
  if (pieces.length < 3 || !/[a-z]/.test(word) || !/.[A-Z]/.test(word)) return false
  return pieces.every((piece) => piece.length < 3 || (piece.length < 5 && !isPersonsName(piece)))
}

/** "ObjectMapper", but not "DeShawn" or "VanHouten". */
export const isIdentifier = (word: string): boolean =>
  word.split(/(?=[A-Z])/).every((part) => part.length > 3 && isOrdinaryWord(part.toLowerCase()))

const AFTER_REQUEST = /(?<= HTTP\/\d(?:\.\d)?\\?" (?:[1-5]\d\d )?)\d/y

/** In an access log, these two numbers follow the request. */
export const isStatusAndSize = (text: string, start: number): boolean =>
  (text[start - 2] === '"' || text[start - 6] === '"') && isAt(AFTER_REQUEST, text, start)
