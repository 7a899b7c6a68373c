// Columns that only spaces keep apart, as pandas, R, PowerShell and sqlite3 print them. Offsets count from a line's start.

import { isKnownHeader } from '../../../person/labels/classify-label.ts'
import type { Span } from '../../../text/edits.ts'
import { textOf, type WrittenCell } from './layout.ts'

export interface AlignedColumns {
  names: Span[]
  /** What each column is sure to cover: its name, or the dashes under it. */
  extents: Span[]
  isRightAligned: boolean
  /** Rows start with a number or a name that has no header. */
  hasRowNames: boolean
}

function spansOf(line: string, pattern: RegExp): Span[] {
  return Array.from(line.matchAll(pattern), ({ 0: word, index }) => ({ start: index, end: index + word.length }))
}

const WORD = /\S+/g
const PHRASE = /\S+(?: \S+)*/g
/** One space parts a number from its neighbours, but not two words. */
const WORDS_OR_NUMBER = /[^\s\d]+(?: [^\s\d]+(?!\S))*(?!\S)|\S+/g
const overlap = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end

/** `rows` are the first few lines under the header. */
export function alignedHeader(line: string, rows: readonly string[], rule: string | undefined): AlignedColumns {
  // pandas ends a header with a backslash where more columns follow below.
  const words = spansOf(line.replace(/ \\$/, ''), WORD)
  const below = spansOf(rows[0], WORD)
  const dashes = spansOf(rule ?? '', WORD)
  const underlined = dashes.map((dash) => words.filter((word) => overlap(word, dash)))
  const isRuled =
    dashes.length > 1 && underlined.every((over) => over.length > 0) && underlined.flat().length === words.length
  const names = isRuled
    ? underlined.map((over) => ({ start: over[0].start, end: over[over.length - 1].end }))
    : joinWords(line, words, below, rows)
  const ends = new Set(below.map(({ end }) => end))
  const starts = new Set(below.map(({ start }) => start))
  const isRightAligned =
    names.filter(({ end }) => ends.has(end)).length > names.filter(({ start }) => starts.has(start)).length
  const hasRowNames = names.length > 0 && below.length > 0 && below[0].start === 0 && below[0].end < names[0].start
  return { names, extents: isRuled ? dashes : names, isRightAligned, hasRowNames }
}

/** One space parts "name dob" but not "First Name". It does if the row below has a cell in line with each word. */
function joinWords(line: string, words: readonly Span[], below: readonly Span[], rows: readonly string[]): Span[] {
  const edges = { start: new Set(below.map(({ start }) => start)), end: new Set(below.map(({ end }) => end)) }
  const isInLine = ({ start, end }: Span): boolean => edges.start.has(start) || edges.end.has(end)
  const names: Span[] = []
  for (const word of words) {
    const last = names.at(-1)
    if (last?.end !== word.start - 1) {
      names.push({ ...word })
      continue
    }
    const [left, right] = [textOf(line, last), textOf(line, word)]
    const isOneLabel = isKnownHeader(`${left} ${right}`) && !(isKnownHeader(left) && isKnownHeader(right))
    const isApart = isInLine(last) && isInLine(word) && (!isOneLabel || areTwoColumns(last, word, rows))
    if (isApart || /_|\w\.\w/.test(left + right)) names.push({ ...word })
    else last.end = word.end
  }
  return names
}

/** "client postcode" reads as one label, but not over two cells: a gap parts them in one row, or a space in every row. */
function areTwoColumns(left: Span, right: Span, rows: readonly string[]): boolean {
  const hasBoth = (row: string, pattern: RegExp): boolean => {
    const cells = spansOf(row, pattern)
    return (['start', 'end'] as const).some((edge) =>
      [left, right].every((name) => cells.some((cell) => cell[edge] === name[edge])),
    )
  }
  return rows.some((row) => hasBoth(row, PHRASE)) || (rows.length > 1 && rows.every((row) => hasBoth(row, WORD)))
}

/** Undefined for a line that is no row, such as the prose that follows a table. A row's name has the index -1. */
export function alignedCells(
  line: string,
  { extents, isRightAligned, hasRowNames }: AlignedColumns,
): WrittenCell[] | undefined {
  const phrases = spansOf(line, PHRASE)
  if (phrases.length === 0 || extents.length === 0 || /^\s*(?:\(\d+ rows?|\[\d+ rows|# |`{3})/.test(line))
    return undefined
  const cells: WrittenCell[] = []
  let next = 0
  let strays = 0
  for (const phrase of phrases) {
    for (const { start, end } of spansOf(textOf(line, phrase), WORD)) {
      const word = { start: phrase.start + start, end: phrase.start + end }
      while (next < extents.length && extents[next].end <= word.start) next++
      const isUnder = next < extents.length && overlap(word, extents[next])
      if (isUnder && next + 1 < extents.length && overlap(word, extents[next + 1])) strays++
      const last = cells.at(-1)
      let index = next
      const isRowNumber = !last && /^\d+:?$/.test(textOf(line, word)) && !isRightAligned
      if (!isUnder && next === 0 && (isRowNumber || (hasRowNames && (!last || !isRightAligned)))) index = -1
      else if (!isUnder) {
        const reachesNext = next < extents.length && overlap(phrase, extents[next])
        const goesRight = isRightAligned ? next < extents.length : start === 0 && reachesNext
        index = goesRight ? next : Math.max(0, next - 1)
      }
      if (last && last.index >= index) last.end = word.end
      else cells.push({ ...word, index })
    }
  }
  const placed = cells.filter(({ index }) => index >= 0)
  const inLine = placed.filter(({ start, end, index }) => start === extents[index].start || end === extents[index].end)
  if (strays === 0 && inLine.length === placed.length && placed.length >= Math.min(2, extents.length)) return cells
  // A cell that wraps goes on alone in the next line.
  if (strays === 0 && placed.length === 1 && inLine.length === 1 && placed[0].index > 0) return cells
  // Wide characters and typing by hand push cells out of line, but leave their number.
  const extra = hasRowNames ? 1 : 0
  if (phrases.length === extents.length + extra && phrases.length > 1)
    return phrases.map((phrase, at) => ({ ...phrase, index: at - extra }))
  const values = spansOf(line, WORDS_OR_NUMBER)
  if (values.length === extents.length + extra && values.length > 2 && phrases.length > 1)
    return values.map((value, at) => ({ ...value, index: at - extra }))
  return strays === 0 && phrases.length > 1 && inLine.length * 2 >= placed.length ? cells : undefined
}
