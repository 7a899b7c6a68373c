// Tables with a row on each line: CSV and TSV, Markdown, box-drawn and aligned text, and one record after another.

import { startsWithName } from '../../../formats/table/header-row.ts'
import { RECORD_MARK } from '../../../formats/table/side-labels.ts'
import { classifyLabel, isKnownHeader } from '../../../person/labels/classify-label.ts'
import type { Span } from '../../../text/edits.ts'
import { namesStaff } from '../finders/people-keys.ts'
import { isAt } from '../letters.ts'
import { ruleOfRota } from '../recognizers/labels.ts'
import { alignedCells, alignedHeader } from './aligned.ts'
import {
  lineEnd,
  pauseBeforeEnd,
  type TableOpening,
  type TextRow,
  type TextRowReader,
  textOf,
  trimmed,
  type WrittenCell,
} from './layout.ts'
import { isLogRecord } from './log-records.ts'

const LONGEST_HEADER_LINE = 2000
const LONGEST_QUOTED_CELL = 4096
const MOST_LINES_IN_CELL = 20
const ROWS_COMPARED = 4

/** What stands before every line of a listing: its number, a search's hit, a reply's quote, a comment or a diff's sign. */
const MARGINS = [
  /(?:[\w./-]{1,80}[:-])?\d{1,9}[:-](?!\d\d[:-]\d) ?/y,
  / {0,8}\d{1,9}(?:\t|→| ?[|│] ?|[.)]? )/y,
  /(?:> ?){1,5}|(?:#>|##?|\/\/) /y,
  /[+-](?=[\w"])/y,
]
const NO_MARGIN = /(?:)/y

/** Far quicker to test than each layout, and false of most prose: a sign of cells, a short line, or a header's comma. */
const MAY_OPEN =
  /[^\n]*?(?:[\t|│┃║┆"]| {2}| [:=] |[,;]\S)|[^\n]{0,40}\n|[^\n]*\n[^\n]*?(?: {2}|\d{3}|--)|(?:[^\n,;]*[,;])(?:[^\n,;]{0,40}[,;])*[^\n,;]{0,30}(?<![.?!])\n[^\n,;]*[,;]/y

/** Two records of a log, the first with no sign of cells. */
const LOG_RECORD =
  /\[?\d{4}-\d\d-\d\d[T ]\d\d:[\d:.,]+(?![\d:.,])[^\n\t|│┃║┆,; ]*(?: (?![ :=])[^\n\t|│┃║┆,; ]*)*(?:, [^\n\t|│┃║┆,; ]*(?: (?! )[^\n\t|│┃║┆,; ]*)*)?\n\[?\d{4}-\d\d-/y

const BAR = /[|│┃║┆]/
const RULE = /^[\s|:+]*(?:[-=]{2}|-[\s|:+]|[\u2500-\u257f]{2})[-=\s|:+\u2500-\u257f]*$/
const LABEL = /^(?:[#%]|[*_`[]{0,2}[\p{L}#][\p{L}\p{M}\d_ ./#'’&?%$-]{0,48}(?:\([^()]{1,24}\))?[*_`\]:]{0,2})?$/u

interface Line extends Span {
  /** Where the next one starts. */
  next: number
}

function lineAt(text: string, at: number, margin: RegExp): Line | undefined {
  if (at >= text.length || (margin !== NO_MARGIN && !isAt(margin, text, at))) return undefined
  const start = margin === NO_MARGIN ? at : margin.lastIndex
  const end = lineEnd(text, at)
  return { start, end: text[end - 1] === '\r' && end > at ? end - 1 : end, next: end + 1 }
}

const isRule = (text: string, line: Line | undefined): boolean =>
  line !== undefined && line.end - line.start < LONGEST_HEADER_LINE && RULE.test(textOf(text, line))

type Split = (text: string, line: Line) => { cells: WrittenCell[]; next: number }

/** As RFC 4180 has it. A quote counts only at the start of a cell, and only if it is closed. */
function splitAt(separator: string): Split {
  return (text, line) => {
    const cells: WrittenCell[] = []
    let { end: last, next } = line
    for (let from = line.start; from <= last; ) {
      const open = text[from] === ' ' && separator !== ' ' ? from + 1 : from
      const close = text[open] === '"' || text[open] === "'" ? closingQuote(text, open, separator) : -1
      if (close > last) {
        last = lineEnd(text, close)
        next = last + 1
      }
      let to = Math.max(from, close)
      while (to < last && text[to] !== separator) to++
      const span = close < 0 ? trimmed(text, from, to) : trimmed(text, open + 1, close)
      cells.push({ start: span.start, end: span.end, index: cells.length })
      from = to + 1
    }
    return { cells, next }
  }
}

function closingQuote(text: string, open: number, separator: string): number {
  for (let at = open + 1; at < Math.min(text.length, open + LONGEST_QUOTED_CELL); at++) {
    // Only double quotes hold line breaks: an apostrophe may open a cell, as it does in a spreadsheet.
    if (text[at] === '\n' && text[open] === "'") break
    if (text[at] !== text[open]) continue
    if (text[at + 1] !== text[open]) return `${separator}\r\n `.includes(text.charAt(at + 1)) ? at : -1
    at++
  }
  return -1
}

function barsOf(text: string, { start, end }: Span): number[] {
  return Array.from(text.slice(start, end).matchAll(/(?<!\\)[|│┃║┆]/g), ({ index }) => index)
}

/** A cell may hold a bar itself. Then those count that stand under the first line's. */
function splitAtBars(text: string, first: Line): Split {
  const places = barsOf(text, first)
  const isFramed = BAR.test(text[trimmed(text, first.start, first.end).start])
  return (text, opening) => {
    const line = isFramed ? upToLastBar(text, opening, places.length) : opening
    const all = barsOf(text, line)
    const bars = all.length > places.length && places.every((place) => all.includes(place)) ? places : all
    const edges = [line.start - 1, ...bars.map((bar) => line.start + bar), line.end]
    let spans = edges.slice(1).map((to, at) => trimmed(text, edges[at] + 1, to))
    // Jira doubles the bars of a header.
    if (text.startsWith('||', line.start) && places[1] === 1) spans = spans.filter(({ start, end }) => end > start)
    else if (isFramed && bars.length === 0) spans = []
    else if (isFramed) {
      if (spans[0].start === spans[0].end) spans.shift()
      if (spans[spans.length - 1].start === spans[spans.length - 1].end) spans.pop()
    }
    const cells = spans.map((span, index) => ({ ...withoutMarks(text, span), index }))
    return { cells, next: line.next }
  }
}

/** mysql prints the line breaks in a cell as they are, so its row goes on until it has all its bars. */
function upToLastBar(text: string, line: Line, count: number): Line {
  let bars = barsOf(text, line).length
  if (bars === 0 || BAR.test(text[trimmed(text, line.start, line.end).end - 1])) return line
  let last: Line | undefined = line
  for (let lines = 0; last && bars < count && lines < MOST_LINES_IN_CELL; lines++) {
    last = lineAt(text, last.next, NO_MARGIN)
    if (last) bars += barsOf(text, last).length
  }
  return last && bars === count ? { ...last, start: line.start } : line
}

/** Markdown's emphasis, and the plus by which psql says that a cell goes on in the next line. */
function withoutMarks(text: string, { start, end }: Span): Span {
  if (text.endsWith(' +', end)) return trimmed(text, start, end - 1)
  const mark = '*_`'.includes(text[start]) ? /^(\*\*?|__?|`)[^*_`]+\1$/.exec(text.slice(start, end))?.[1] : undefined
  return mark ? { start: start + mark.length, end: end - mark.length } : { start, end }
}

/** People press the tab key until the columns line up. */
const splitAtTabStops: Split = (text, line) => {
  const { cells, next } = BY_TABS(text, line)
  return { cells: cells.filter(({ start, end }) => end > start).map((cell, index) => ({ ...cell, index })), next }
}

const splitAtGaps: Split = (text, line) => ({
  cells: Array.from(textOf(text, line).matchAll(/\S+(?: \S+)*/g), ({ 0: cell, index: at }, index) => ({
    start: line.start + at,
    end: line.start + at + cell.length,
    index,
  })),
  next: line.next,
})

const [BY_TABS, BY_COMMAS, BY_SEMICOLONS, BY_SPACES] = ['\t', ',', ';', ' '].map(splitAt)

function splitsFor(text: string, line: Line): Split[] {
  const written = textOf(text, line)
  const splits: Split[] = []
  if (BAR.test(written)) splits.push(splitAtBars(text, line))
  if (/\S\t/.test(written)) splits.push(BY_TABS, splitAtTabStops)
  if (/;./.test(written)) splits.push(BY_SEMICOLONS)
  if (/,./.test(written)) splits.push(BY_COMMAS)
  return splits
}

/** Rules between rows are passed over. So is one row of another width, if the table goes on after it. */
function rowsOf(split: Split, width: number, margin: RegExp): TextRowReader {
  return (text, at, previous) => {
    const resumed = previous?.unfinished
    const line = lineAt(text, at, resumed ? NO_MARGIN : margin)
    if (!line) return undefined
    if (resumed || (line.end === text.length && line.end - at > LONGEST_QUOTED_CELL))
      return longRow(text, line, split, resumed)
    if (isRule(text, line)) return { cells: [], end: line.next }
    const { cells, next } = split(text, line)
    if (cells.length === width && (width > 1 || line.end > line.start)) return { cells, end: next }
    const after = lineAt(text, next, margin)
    const goesOn = width > 2 && after !== undefined && split(text, after).cells.length === width
    if (goesOn && cells.length < 2)
      return isHeader(text, split(text, after).cells) ? undefined : { cells: [], end: next }
    // A short row has only lost its empty last cells, but in a long one nobody knows which cell was split.
    if (cells.length < width) return goesOn || cells.length > Math.max(2, width / 2) ? { cells, end: next } : undefined
    return goesOn ? { cells: cells.map((cell) => ({ ...cell, form: 'mixed' })), end: next } : undefined
  }
}

/** A part of a row that no window holds whole. */
function longRow(text: string, line: Line, split: Split, resumed: TextRow['unfinished']): TextRow {
  const isCut = line.end === text.length && line.end - line.start > LONGEST_QUOTED_CELL
  const end = isCut ? pauseBeforeEnd(text, line.start) : line.end
  const first = resumed?.index ?? 0
  const written = text.slice(line.start, end)
  // Quotes come in pairs, so the first that stands alone closes the cell that was open.
  const quoted = resumed?.quote ? (/^(?:[^"]|"")*"?/.exec(written)?.[0].length ?? 0) : 0
  const parts = split(text, { start: line.start + quoted, end, next: line.next }).cells.filter(
    (cell) => cell.end <= end,
  )
  const isQuoteOpen = (written.split('"').length + (resumed?.quote ? 1 : 0)) % 2 === 0
  const open = isQuoteOpen ? parts.findLastIndex(({ start }) => text[start] === '"') : -1
  const cells = parts.slice(0, open < 0 ? undefined : open + 1).map((cell) => ({ ...cell, index: first + cell.index }))
  if (resumed && cells[0]) cells[0] = { start: line.start, end: cells[0].end, index: first, form: 'mixed' }
  const last = cells.at(-1)
  if (!isCut || !last) return { cells, end: line.next }
  Object.assign(last, { end, form: 'mixed' })
  return { cells, end, unfinished: { index: last.index, quote: isQuoteOpen ? '"' : undefined } }
}

const countKnown = (text: string, cells: readonly Span[]): number =>
  cells.filter((cell) => cell.end - cell.start < 50 && isKnownHeader(textOf(text, cell))).length

/** The days of a rota, or a job as a database names its column. Beside a name, they are that person's. */
function headsStaff(text: string, cells: readonly Span[]): boolean {
  const names = cells.map((cell) => textOf(text, cell))
  const others = names.filter((name) => !ruleOfRota(name))
  if (names.length - others.length > 1) return !others.some((name) => startsWithName(name))
  return names.every((name) => /^[a-z_\d]*$/.test(name)) && names.some(namesStaff)
}

function areLabels(text: string, cells: readonly Span[]): boolean {
  const isLabel = (label: string): boolean => LABEL.test(label) && !/\d{5}/.test(label) && label.split(' ').length <= 7
  const labels = cells.filter((cell) => isLabel(textOf(text, cell)))
  // Columns of gifts or visits are often headed by a year or a month.
  return labels.length === cells.length || (labels.length * 2 >= cells.length && countKnown(text, labels) >= 2)
}

export function isHeader(text: string, cells: readonly Span[]): boolean {
  return areLabels(text, cells) && countKnown(text, cells) > 0
}

/** The table whose first line starts here, if any. */
export function openLines(text: string, at: number): TableOpening | undefined {
  const end = lineEnd(text, at)
  if (end - at < 2 || end - at > LONGEST_HEADER_LINE || end + 1 >= text.length) return undefined
  if (isAt(LOG_RECORD, text, at) || !isAt(MAY_OPEN, text, at)) return undefined
  const margin = MARGINS.find((one) => isAt(one, text, at) && isAt(one, text, end + 1))
  return (margin && openWithHeader(text, at, margin)) ?? openWithHeader(text, at, NO_MARGIN) ?? openHeaderless(text, at)
}

function openWithHeader(text: string, at: number, margin: RegExp): TableOpening | undefined {
  const line = lineAt(text, at, margin) as Line
  const second = lineAt(text, line.next, margin)
  if (!second || second.start === second.end || isRule(text, line)) return undefined
  const record = openRecord(text, at, line, second, margin)
  if (record) return record
  const isRuled = isRule(text, second)
  const first = isRuled ? lineAt(text, second.next, margin) : second
  if (!first) return undefined

  for (const split of splitsFor(text, line)) {
    const header = withoutLeadIn(text, split(text, line).cells)
    const { cells } = split(text, first)
    if (cells.length !== header.length || (header.length < 2 && !isRuled) || !areLabels(text, header)) continue
    const isListed = split === BY_COMMAS || split === BY_SEMICOLONS
    if (isRuled || isLikelyHeader(text, header, cells, isListed && /[,;] |[,;]$/.test(textOf(text, line))))
      return { header, firstRow: line.next, readRow: rowsOf(split, header.length, margin) }
  }
  return (
    openAligned(text, line, first, isRuled ? second : undefined, margin) ?? openList(text, line, first, isRuled, margin)
  )
}

/** A value and how often it occurs, as pandas prints a series under the name of its index. */
const COUNTED = /^(\S+(?: \S+)*) {4,}(\d{1,6}(?:\.\d+)?)$/

function countsOf(margin: RegExp): TextRowReader {
  return (text, at) => {
    const line = lineAt(text, at, margin)
    const row = line && line.end - line.start < LONGEST_HEADER_LINE ? COUNTED.exec(textOf(text, line)) : null
    if (!line || !row) return undefined
    const value = { start: line.start, end: line.start + row[1].length, index: 0 }
    return { cells: [value, { start: line.end - row[2].length, end: line.end, index: 1 }], end: line.next }
  }
}

/** One column. Without a rule under it, a header is told from a heading only by the numbers that follow. */
function openList(text: string, line: Line, first: Line, isRuled: boolean, margin: RegExp): TableOpening | undefined {
  const hasDigits = /\d\d/.test(textOf(text, first))
  const header = [trimmed(text, line.start, line.end)]
  if (!/^[\p{L}_#.]+(?: [\p{L}_#.]+){0,2}$/u.test(textOf(text, header[0]))) return undefined
  if (first.end - first.start > 60) return undefined
  if (COUNTED.test(textOf(text, first))) {
    const name = textOf(text, header[0])
    return isKnownHeader(name) || classifyLabel(name).role
      ? { header, firstRow: line.next, readRow: countsOf(margin) }
      : undefined
  }
  if ((!isRuled && !hasDigits) || !isHeader(text, header)) return undefined
  const readRow: TextRowReader = (text, at) => {
    const line = lineAt(text, at, margin)
    if (!line || isRule(text, line)) return line && { cells: [], end: line.next }
    const cell = trimmed(text, line.start, line.end)
    const value = textOf(text, cell)
    const isValue = /^[\p{L}\d+(][^:;=]{0,59}(?<![.?!,])$/u.test(value) && !/ rows?\b/.test(value)
    const isAlike = hasDigits ? /\d\d/.test(value) && !/\p{L}{4} \p{Ll}/u.test(value) : !/ \p{Ll}{4}/u.test(value)
    // psql prints a missing value as a line of spaces.
    if (cell.start === cell.end && line.end > line.start) return { cells: [], end: line.next }
    return isValue && isAlike ? { cells: [{ ...cell, index: 0 }], end: line.next } : undefined
  }
  return { header, firstRow: line.next, readRow }
}

/** Prose and code have commas too, so a list with spaces in it needs more familiar words. */
function isLikelyHeader(text: string, header: Span[], first: Span[], isLikeProse: boolean): boolean {
  const known = countKnown(text, header)
  if (known === 0 && !isLikeProse) return headsStaff(text, header) && !headsStaff(text, first)
  if (known === 0 || countKnown(text, first) * 2 >= Math.max(known, 2)) return false
  if (!isLikeProse) return true
  const [last] = header.slice(-1)
  return (
    known * 2 >= Math.max(header.length, 3) &&
    (last.end > last.start || !/[,;] /.test(text.slice(header[0].start, last.end)))
  )
}

/** "Sort these: name,dob" has its header after the colon. */
function withoutLeadIn(text: string, [first, ...rest]: readonly Span[]): Span[] {
  if (!first) return []
  const leadIn = /^.*(?:[:?!] +|["`]{3}|["'>]|\ufeff)(?=[\p{L}_][\p{L}\d_ ]*$)/u.exec(textOf(text, first).slice(0, 400))
  return [leadIn ? { start: first.start + leadIn[0].length, end: first.end } : first, ...rest]
}

/** Up to a blank line, or one that is too short to be a row, such as "(3 rows)" or a prompt. */
function firstLines(text: string, first: Line, margin: RegExp): string[] {
  const lines = [textOf(text, first)]
  let line = lineAt(text, first.next, margin)
  for (; line && lines.length < ROWS_COMPARED; line = lineAt(text, line.next, margin)) {
    const length = line.end - line.start
    if (length * 2 < lines[0].length || length > LONGEST_HEADER_LINE) break
    lines.push(textOf(text, line))
  }
  return lines
}

function openAligned(
  text: string,
  line: Line,
  first: Line,
  rule: Line | undefined,
  margin: RegExp,
): TableOpening | undefined {
  const [above, below] = [textOf(text, line), textOf(text, first)]
  if (/[,;={}<>|]|\.$|: +[^:]*[^:\s] *$/.test(above) || below.length > LONGEST_HEADER_LINE) return undefined
  const isPadded = /\S {2,}\S/.test(above) || /\S {2,}\S/.test(below) || (above[0] === ' ' && /^ *\d+ /.test(below))
  if (!rule && (!isPadded || above[0] === '"')) return openSpaced(text, line, first, margin)
  const columns = alignedHeader(above, firstLines(text, first, margin), rule && textOf(text, rule))
  const header = columns.names.map(({ start, end }) => ({ start: line.start + start, end: line.start + end }))
  const row = alignedCells(below, columns)
  if (!row || header.length < 2 || !areLabels(text, header)) return undefined
  const cellsOf = (cells: WrittenCell[], { start }: Line): WrittenCell[] =>
    cells.map((cell) => ({ ...cell, start: start + cell.start, end: start + cell.end }))
  if (!rule && !isLikelyHeader(text, header, cellsOf(row, first), false)) return undefined

  const readRow: TextRowReader = (text, at) => {
    const line = lineAt(text, at, margin)
    if (!line || isRule(text, line)) return line && { cells: [], end: line.next }
    const cells = alignedCells(textOf(text, line), columns)
    return cells && { cells: cellsOf(cells, line), end: line.next }
  }
  return { header, firstRow: line.next, readRow }
}

/** One space between cells, as R's write.table and awk print them. */
function openSpaced(text: string, line: Line, first: Line, margin: RegExp): TableOpening | undefined {
  if (!/\d{3}/.test(textOf(text, first))) return undefined
  const [{ cells: names }, { cells }] = [BY_SPACES(text, line), BY_SPACES(text, first)]
  const hasRowNames = cells.length === names.length + 1 && text[line.start] === '"'
  const header = hasRowNames ? [{ start: line.start, end: line.start }, ...names] : names
  if (cells.length !== header.length || header.length < 2 || !areLabels(text, header)) return undefined
  if (countKnown(text, header) < (text[line.start] === '"' ? 1 : Math.max(2, header.length * 0.6))) return undefined
  return { header, firstRow: line.next, readRow: rowsOf(BY_SPACES, header.length, margin) }
}

const PAIR = /^( *)([\p{L}_][\p{L}\d_ .#/-]{0,48}?)( *)(:| [|│=])(?: |$)/u

/** psql's \x, mysql's \G, PowerShell's Format-List and sqlite3's line mode, which all keep their separators in line. */
function openRecord(text: string, at: number, line: Line, second: Line, margin: RegExp): TableOpening | undefined {
  const below = PAIR.exec(textOf(text, second))
  if (!below) return undefined
  const [separator, place] = [below[4], below[0].trimEnd().length]
  const isMarked = RECORD_MARK.test(textOf(text, line))
  if (!isMarked) {
    const above = PAIR.exec(textOf(text, line))
    if (above?.[4] !== separator || above[0].trimEnd().length !== place) return undefined
    // Code lines up its assignments too, but from the left.
    const isPadded =
      separator === ' =' ? above[1] !== below[1] : separator === ':' && above[3] !== '' && below[3] !== ''
    if (!isPadded || /[,;({]$/.test(textOf(text, line))) return undefined
  }
  /** A value may have several lines. */
  const goesOn = (text: string, from: Line): boolean => {
    let line: Line | undefined = from
    for (let lines = 0; line && lines < MOST_LINES_IN_CELL; lines++) {
      if (text.startsWith(separator, line.start + place - separator.length) || RECORD_MARK.test(textOf(text, line)))
        return true
      line = lineAt(text, line.next, margin)
    }
    return false
  }
  const readRow: TextRowReader = (text, at) => {
    const line = lineAt(text, at, margin)
    if (!line) return undefined
    const written = textOf(text, line)
    const pair = PAIR.exec(written)
    if (pair?.[4] !== separator || pair[0].trimEnd().length !== place) {
      const isBetween = written === '' || RECORD_MARK.test(written) || (isMarked && goesOn(text, line))
      return isBetween ? { cells: [], end: line.next } : undefined
    }
    const label = trimmed(text, line.start, line.start + pair[1].length + pair[2].length)
    const value = trimmed(text, line.start + place, line.end)
    return {
      cells: [
        { ...label, index: 0 },
        { ...value, index: 1 },
      ],
      end: line.next,
    }
  }
  return { header: [], firstRow: isMarked ? line.next : at, readRow, isRecord: true }
}

/** A line of a stack trace or a banner may have as many gaps as the records after it. */
function upToLog(readRow: TextRowReader): TextRowReader {
  return (text, at, previous) => {
    const row = readRow(text, at, previous)
    return row && isLogRecord(text, { start: at, end: row.end }, row.cells, true) ? undefined : row
  }
}

/** Lines with the same number of cells. Two are enough between tabs or bars, which prose does not have. */
function openHeaderless(text: string, at: number): TableOpening | undefined {
  const line = lineAt(text, at, NO_MARGIN) as Line
  const written = textOf(text, line)
  if (/[{}]|[;(]$| = |\|\|.*[()]/.test(written) || isRule(text, line)) return undefined
  const splits = splitsFor(text, line)
  if (/\S {2,}\S/.test(written)) splits.push(splitAtGaps)
  for (const split of splits) {
    const isListed = split === BY_COMMAS || split === BY_SEMICOLONS
    if (isListed && !/[,;]\S.*[,;]\S|^[^\s,;]+[,;][^\s,;]+$/.test(written)) continue
    const { cells } = split(text, line)
    if (isLogRecord(text, line, cells, split === splitAtGaps)) continue
    const width = cells.length
    const rowAt = rowsOf(split, width, NO_MARGIN)
    const readRow = split === splitAtGaps ? upToLog(rowAt) : rowAt
    const needed = width === 2 && (isListed || split === splitAtGaps) ? 3 : 2
    let [rows, next] = [0, at]
    for (let tries = 0; tries <= needed && rows < needed; tries++) {
      const row = readRow(text, next)
      if (!row) break
      if (row.cells.length === width) rows++
      next = row.end
    }
    // A title or a line of prose may have as many cells as the header under it.
    if (width > 1 && rows === needed && !openWithHeader(text, line.next, NO_MARGIN))
      return { header: [], firstRow: at, readRow }
  }
  return undefined
}
