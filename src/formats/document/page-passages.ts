import { applyEdits, type Span, type TextContext, type TextEdit } from '../../text/edits.ts'
import { labelledValues } from '../forms/pairs.ts'
import { listedValues } from '../forms/tables.ts'
import { type Block, blocksOf, cellsOn, wrappedWords } from '../pages/blocks.ts'
import { cellOf, isGap, type PageCell } from '../pages/layout.ts'
import { type Box, boxAround, heightOf, onOneLine, sharedWidth, type Word, widthOf } from '../pages/page.ts'
import { continuedCells, type PageBody, restOfSentence, runningWords } from '../pages/page-ends.ts'
import { type EarlierHeaders, type TableCell, tableCellsOn } from '../pages/page-tables.ts'
import type { Passage } from './document.ts'

/** More words than this beside a label are prose, which is better read with what is around it. */
const LONGEST_VALUE = 10

/** An area of a page to clear, and what to write there. */
export interface Patch {
  box: Box
  text: string
  /** How many quarter turns clockwise the writing lies at. */
  quarters: number
  /** For a skewed picture: by how much the box is turned clockwise about its centre, in radians. */
  tilt?: number
  /** The letters that go, where the format knows letters. */
  letters?: Box[]
}

/** A page's words, where it is, and what clears an area of it. */
export interface PageWords {
  words: readonly Word[]
  place: string
  onPatch: (patch: Patch) => void
}

/** A PDF stores its words in reading order, which follows columns; OCR knows only lines. */
type Order = 'as stored' | 'by lines'

interface PageReading extends PageBody, PageWords {
  breaks: Breaks
  /** The likeliest first. */
  candidates: Omit<TableCell, 'isListed'>[]
}

/** A running line is no table, but may hold a label and its value. */
const labelledInLine = (line: readonly Block[]): TableCell[] =>
  tableCellsOn(line, []).filter(({ field }) => field && line.some(({ lines }) => lines[0].text.startsWith(field)))

/** Each two headers that stand side by side over cells of their own, as one text. */
function neighbouringHeaders(cells: readonly TableCell[]): string[] {
  const fields = new Set(cells.map(({ field }) => field))
  const headers = cells.filter(({ isHeading }) => isHeading).map(({ words }) => cellOf(words).text)
  return headers.slice(1).flatMap((right, at) => {
    const left = headers[at]
    return fields.has(left) || fields.has(right) ? `${left} ${right}` : []
  })
}

function readPage(page: PageWords, order: Order, earlier: EarlierHeaders, running: ReadonlySet<Word>): PageReading {
  const { rows, pieces } = cellsOn(page.words.filter(isLevel), earlier[0]?.map(({ left }) => left) ?? [])
  const words =
    order === 'as stored'
      ? page.words.flatMap((word) => pieces.get(word) ?? word)
      : [...rows.flat().flatMap((cell) => cell.words), ...page.words.filter((word) => !isLevel(word))]
  const level = words.filter(isLevel)
  const inMargin = new Set(page.words.flatMap((word) => (running.has(word) ? (pieces.get(word) ?? word) : [])))
  const isInMargin = (row: readonly PageCell[]): boolean => inMargin.has(row[0].words[0])
  const body = rows.filter((row) => !isInMargin(row))
  const blocks = blocksOf(body, level)
  const margins = rows.filter(isInMargin).map((row) => blocksOf([row], level))
  const cells = tableCellsOn(blocks, earlier)
  const listed = cells.filter(({ isListed }) => isListed)
  const pairs = neighbouringHeaders(cells)
  // A list of people is cut at wide gaps alone, so it takes two headers that nearly touch for one.
  const ofPeople = listedValues(level.filter((word) => !inMargin.has(word))).filter(
    ({ field }) => !pairs.some((pair) => field.includes(pair)),
  )
  // Without a stored order, only the rows of a list of people show where its cells wrap.
  const inLists = order === 'as stored' ? [...listed, ...ofPeople] : [...ofPeople, ...listed]
  const candidates = [...inLists, ...labelledValues(level), ...cells, ...margins.flatMap(labelledInLine)]
  const breaks = {
    wrapped: wrappedWords(blocks),
    apart: new Set([...pieces.values()].flatMap((parts) => parts.slice(1))),
  }
  return { ...page, words, rows: body, cells, candidates, breaks }
}

/**
 * The text of each page. A cell under a header or beside a label is a passage of its own. A value or a sentence that a
 * page's end cuts belongs to the page where it starts.
 */
export function pagePassages(pages: readonly PageWords[], order: Order): Passage[][] {
  const earlier: EarlierHeaders = []
  const running = runningWords(pages.map(({ words }) => words))
  const readings = pages.map((page) => readPage(page, order, earlier, running))
  const pageOf = new Map(readings.flatMap((page) => page.words.map((word) => [word, page])))
  const taken = new Set<Word>()
  const take = ({ words }: Pick<TableCell, 'words'>): boolean => {
    const isFree = words.length <= LONGEST_VALUE && !words.some((word) => taken.has(word))
    if (isFree) for (const word of words) taken.add(word)
    return isFree
  }
  const continued = continuedCells(readings).filter(take)
  const carriedOn = new Set(taken)
  const labelled = readings.map((page) => {
    const rests = page.candidates.map((cell) => ({ ...cell, words: cell.words.filter((word) => !carriedOn.has(word)) }))
    const own = rests.filter((cell) => cell.words.length > 0 && take(cell))
    const position = new Map(
      page.candidates.flatMap(({ words }, at) => words.map((word) => [word, at] as const)).reverse(),
    )
    const positionOf = ({ words }: Pick<TableCell, 'words'>): number => position.get(words[0]) ?? page.candidates.length
    const added = continued.filter(({ words }) => pageOf.get(words[0]) === page)
    return added.length > 0 ? [...own, ...added].sort((a, b) => positionOf(a) - positionOf(b)) : own
  })
  const patcherOf = (word: Word): PageWords['onPatch'] => (pageOf.get(word) as PageReading).onPatch

  return readings.map((page, at) => {
    const free = page.words.filter((word) => !taken.has(word))
    const next = readings[at + 1]
    const broken = next && restOfSentence(page, next)
    if (broken && ![broken.last, ...broken.rest].some((word) => taken.has(word))) {
      free.splice(free.indexOf(broken.last) + 1, 0, ...broken.rest)
      for (const word of broken.rest) taken.add(word)
      for (const word of [broken.rest[0], ...next.breaks.wrapped]) page.breaks.wrapped.add(word)
    }
    const { place, breaks } = page
    return [
      wordsPassage(free, { place }, patcherOf, breaks),
      ...labelled[at].map(({ words, field, isHeading }) =>
        wordsPassage(words, { place, field, isHeading }, patcherOf, breaks),
      ),
    ]
  })
}

/** Words that start a line only for want of room, and words that touch the one before but are another cell's. */
interface Breaks {
  wrapped: Set<Word>
  apart: ReadonlySet<Word>
}

const isLevel = (word: Word): boolean => !word.quarters

function separator(before: Word, after: Word): string {
  if (!isLevel(after)) return sharedWidth(before.box, after.box) > 0 || onOneLine(before.box, after.box) ? ' ' : '\n'
  if (!onOneLine(before.box, after.box)) return '\n'
  return isGap(before.box, after.box) || after.box.right < before.box.left ? '\t' : ' '
}

/** A line of this many words that ends in the middle of a sentence was broken by the margin. */
const FULL_LINE = 6

/** Joins the words, and mends what the ends of lines broke: "Gar-/cia" reads "Garcia", "555-/0132" reads "555-0132". */
function joinWords(words: readonly Word[], isOneValue: boolean, breaks: Breaks): { text: string; starts: number[] } {
  let text = ''
  let wordsOnLine = 0
  const isAddress = isOneValue && words.filter((word) => word.text.includes('@')).length === 1
  const starts = words.map((word, at) => {
    const before = words[at - 1]
    // The next page may go on at the same height.
    const gap = !before
      ? ''
      : breaks.wrapped.has(word) && word.box.left < before.box.left
        ? '\n'
        : separator(before, word)
    const between = before && breaks.apart.has(word) ? (isOneValue ? '' : '\t') : gap
    if (between !== '\n') text += between
    else if (!isAddress && /\p{Ll}-$/u.test(before.text) && /^\p{Ll}+\P{L}?$/u.test(word.text)) text = text.slice(0, -1)
    else if (isOneValue)
      text +=
        (isAddress && wordsOnLine === 1 && !/[,;>]$/.test(before.text)) || isCutShort(before, word, wordsOnLine)
          ? ''
          : ' '
    else if (!/\S[-@]$/.test(before.text))
      text +=
        breaks.wrapped.has(word) ||
        (wordsOnLine >= FULL_LINE && !/[.:!?]$/.test(before.text) && !/:$/.test(word.text) && isNextLine(before, word))
          ? ' '
          : '\n'
    wordsOnLine = between === ' ' ? wordsOnLine + 1 : 1
    text += word.text
    return text.length - word.text.length
  })
  return { text, starts }
}

/** A narrow column breaks a line after a hyphen, and even inside a date, a number or a long name. */
function isCutShort(before: Word, after: Word, wordsOnLine: number): boolean {
  if (/\S[-@]$|\d\/\d{0,3}$/.test(before.text) || /^[-/]\d/.test(after.text)) return true
  return (
    wordsOnLine === 1 &&
    ((/\d$/.test(before.text) && /^[\d/-]+$/.test(after.text)) ||
      (/\p{Ll}$/u.test(before.text) && before.text.length > 6 && /^\p{Ll}+$/u.test(after.text)))
  )
}

const isNextLine = (before: Word, after: Word): boolean =>
  Math.abs(after.box.top - before.box.bottom) < 0.7 * heightOf(before.box)

function wordsPassage(
  words: readonly Word[],
  context: TextContext,
  patcherOf: (word: Word) => PageWords['onPatch'],
  breaks: Breaks,
): Passage {
  const { text, starts } = joinWords(words, context.field !== undefined, breaks)

  const patchOver = ({ start, end, replacement }: TextEdit): void => {
    const patches: Patch[] = []
    const patchers: PageWords['onPatch'][] = []
    for (const [at, word] of words.entries()) {
      const [from, to] = [Math.max(0, start - starts[at]), end - starts[at]]
      if (to <= 0 || from >= word.text.length) continue
      const letters = word.letters?.slice(from, to)
      const box = letters ? boxAround(letters) : word.box
      const last = patches.at(-1)
      if (last && patchers.at(-1) === patcherOf(word) && separator(words[at - 1], word) === ' ') {
        last.box = boxAround([last.box, box])
        last.letters?.push(...(letters ?? []))
      } else {
        patches.push({ box, letters, text: '', quarters: word.quarters ?? 0 })
        patchers.push(patcherOf(word))
      }
    }
    const room = ({ box }: Patch): number => Math.max(widthOf(box), heightOf(box))
    if (patches.length > 0) patches.reduce((a, b) => (room(b) > room(a) ? b : a)).text = replacement
    for (const [at, patch] of patches.entries()) patchers[at](patch)
  }

  return {
    text,
    context,
    apply(edits) {
      const erased = words[0].letters ? edits : overWholeWords(text, words, starts, edits)
      for (const edit of erased) patchOver(edit)
    },
  }
}

const BADLY_READ = 0.6

/**
 * Where letters have no boxes the whole word goes, and what else it held is written again.
 * A badly read word beside a value goes too, since it may be the rest of the value.
 */
function overWholeWords(text: string, words: readonly Word[], starts: number[], edits: TextEdit[]): TextEdit[] {
  const endOf = (at: number): number => starts[at] + words[at].text.length
  const spans: Span[] = []
  for (const edit of edits) {
    let first = Math.max(
      0,
      starts.findLastIndex((start) => start <= edit.start),
    )
    let last = starts.findLastIndex((start) => start < edit.end)
    const [keptFrom, keptTo] = [starts[first], endOf(last)]
    if (text[keptFrom - 1] === ' ' && words[first - 1].confidence < BADLY_READ) first--
    if (text[keptTo] === ' ' && words[last + 1].confidence < BADLY_READ) last++
    const before = spans.at(-1)
    if (before && starts[first] < before.end) before.end = endOf(last)
    else spans.push({ start: starts[first], end: endOf(last) })
  }
  return spans.map(({ start, end }) => {
    const inside = edits.filter((edit) => edit.start < end && edit.end > start)
    const from = starts.findLast((wordStart) => wordStart <= inside[0].start) ?? 0
    const to = endOf(starts.findLastIndex((wordStart) => wordStart < inside[inside.length - 1].end))
    const shifted = inside.map((edit) => ({ ...edit, start: edit.start - from, end: edit.end - from }))
    return { start, end, replacement: applyEdits(text.slice(from, to), shifted) }
  })
}
