// Loggers pad or part the fields before a message, so the lines of a log look like rows.

import { startsWithName } from '../../../formats/table/header-row.ts'
import { withoutMoments } from '../../../person/moments.ts'
import type { Span } from '../../../text/edits.ts'
import { LOG_LEVELS } from '../terms/machine-words.ts'
import { textOf } from './layout.ts'

const LONGEST_HEAD = 80
const TIME = /\d:\d\d:\d\d|^\[ *\d+\.\d{6}\]|^\d\.\d+e\+09/
const LEVEL_AFTER_TIME = new RegExp(
  String.raw`(?<![\w.])(?:${LOG_LEVELS}|information|verbose|severe|panic|log|dbg|inf|wrn|err|ftl)(?![\w.])`,
  'i',
)
const LEVEL_ALONE = new RegExp(String.raw`\b(?:${LOG_LEVELS}|DEBU|ERRO|FATA|DBG|INF|WRN|ERR|FTL)\b`)

const NAME = /^\p{Lu}[\p{L}\p{M}'’.-]*(?:,? \p{Lu}[\p{L}\p{M}'’.-]*){0,3}$/u
const NUMBER_OR_EMAIL = /^[A-Z]{0,4}(?:[ ()+./-]{0,2}\d){6,}[A-Z]?$|^[^\s@=]+@\S+$/

/** A name, a long number or an email that fills a cell. Its column may show what the cells below it are. */
function isDatum(cell: string): boolean {
  if (NAME.test(cell)) return !LEVEL_AFTER_TIME.test(cell) && (cell.includes(' ') || startsWithName(cell))
  return NUMBER_OR_EMAIL.test(cell) && withoutMoments(cell) === cell
}

/** `isPadded`: only spaces part the cells. Between tabs, bars or commas, a time without a level is any table's. */
export function isLogRecord(text: string, line: Span, cells: readonly Span[], isPadded: boolean): boolean {
  const head = text.slice(line.start, Math.min(line.end, line.start + LONGEST_HEAD))
  const opensAsRecord = TIME.test(head) ? isPadded || LEVEL_AFTER_TIME.test(head) : isPadded && LEVEL_ALONE.test(head)
  return opensAsRecord && !cells.some((cell) => isDatum(textOf(text, cell)))
}
