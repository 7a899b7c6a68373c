// What the end of a page interrupts: a table's columns, a cell, a sentence.
import { classifyLabel } from '../../person/labels/classify-label.ts'
import { isHeaderRow, isLabel } from '../table/label-cells.ts'
import { type PageCell, rowsOf } from './layout.ts'
import { type Box, boxAround, heightOf, sharedWidth, type Word } from './page.ts'
import type { TableCell } from './page-tables.ts'

const PAGE_NUMBER = /(?<=(?:\p{L}\.?|[-–|])\s)\d{1,3}(?=\s|$|\/\d+$)|^\d{1,3}(?= ?\/| of)/gu
const MARGIN_LINES = 4
const WORDS_OF_A_VALUE = 5
const WORDS_OF_PROSE = 7

/** The lines at the top and the foot of a page that a gap sets off from the rest. */
function marginLines(words: readonly Word[]): PageCell[][] {
  const lines = rowsOf(words.filter(({ quarters }) => !quarters))
  const isSetOff = (at: number): boolean =>
    at > 0 && at < lines.length && lines[at][0].top - lines[at - 1][0].bottom > 0.8 * heightOf(lines[at][0])
  const depths = Array.from({ length: MARGIN_LINES }, (_, at) => at + 1)
  const top = depths.find(isSetOff) ?? 0
  const foot = depths.find((depth) => isSetOff(lines.length - depth)) ?? 0
  return [lines.slice(0, top), lines.slice(lines.length - foot)]
    .filter((margin) => !margin.some((line) => isHeaderRow(line.map(({ text }) => text))))
    .flat()
}

/** The words of running headers and footers: lines that stand alike on two pages, but for the page's number. */
export function runningWords(pages: readonly (readonly Word[])[]): Set<Word> {
  if (pages.length < 2) return new Set()
  const alike = new Map<string | number, Map<PageCell[], number>>()
  for (const [page, words] of pages.entries()) {
    for (const line of marginLines(words)) {
      const written = line.map(({ text }) => text).join('\t')
      // A number by itself may be the rest of a cell, unless it counts the pages.
      const text = /^\d+$/.test(written) ? Number(written) - page : written.replace(PAGE_NUMBER, '#')
      alike.set(text, (alike.get(text) ?? new Map()).set(line, page))
    }
  }
  // A scanner shifts each sheet a little.
  const isRepeated = (line: PageCell[], same: ReadonlyMap<PageCell[], number>): boolean =>
    [...same].some(([[other], page]) => page !== same.get(line) && Math.abs(other.top - line[0].top) < heightOf(other))
  const lines = [...alike.values()].flatMap((same) => [...same.keys()].filter((line) => isRepeated(line, same)))
  return new Set(lines.flat().flatMap(({ words }) => words))
}

/** A page without its running lines. */
export interface PageBody {
  rows: readonly PageCell[][]
  cells: readonly TableCell[]
}

interface ShapedColumn {
  field: string
  firstPage: number
  box: Box
  shapes: Set<string>
}

const textOf = (words: readonly Word[]): string => words.map(({ text }) => text).join('')
const shapeOf = (text: string): string =>
  text.replace(/\p{L}/gu, 'A').replace(/\d+/g, (run) => '9'.repeat(Math.max(2, run.length)))

function shapedColumns(pages: readonly PageBody[]): ShapedColumn[] {
  const columns: ShapedColumn[] = []
  for (const [firstPage, { cells }] of pages.entries()) {
    for (const { field, words, isListed } of cells) {
      const text = textOf(words)
      if (!field || !isListed || words.length > WORDS_OF_A_VALUE || !/^(?:\D{0,4}\d){4,}\p{L}{0,3}$/u.test(text))
        continue
      if (/^(?:quantity|date|age)$/.test(classifyLabel(field).kind ?? '')) continue
      const box = boxAround(words.map((word) => word.box))
      const column = columns.find((other) => other.field === field && sharedWidth(other.box, box) > 0)
      if (column) column.shapes.add(shapeOf(text))
      else columns.push({ field, firstPage, box, shapes: new Set([shapeOf(text)]) })
    }
  }
  return columns
}

const isProse = ({ words }: PageCell): boolean =>
  words.filter(({ text }) => /^\p{Ll}{2}/u.test(text)).length * 2 >= WORDS_OF_PROSE

/** The most words from `at` on that make one value. Two whole values of one shape are two. */
function valueAt(words: readonly Word[], at: number, shapes: ReadonlySet<string>): Word[] {
  for (let count = Math.min(WORDS_OF_A_VALUE, words.length - at); count > 0; count--) {
    const run = words.slice(at, at + count)
    const isSeveral = count > 1 && run.every(({ text }) => shapes.has(shapeOf(text)))
    if (!isSeveral && shapes.has(shapeOf(textOf(run)))) return run
  }
  return []
}

/**
 * Values that stand in line with a column, further down or on later pages, and are shaped like its values. They are its
 * cells, however the rows around them were read, and though a line's or a page's end cuts them.
 */
export function continuedCells(pages: readonly PageBody[]): TableCell[] {
  const cellOfWord = new Map(
    pages.flatMap(({ cells }) => cells.flatMap((cell) => cell.words.map((word) => [word, cell]))),
  )
  const underOwnHeader = new Set(pages.flatMap(({ cells }) => (cells.some(({ isHeading }) => isHeading) ? cells : [])))
  const taken = new Set<Word>()
  const found: TableCell[] = []
  for (const { field, firstPage, box, shapes } of shapedColumns(pages)) {
    const isAnothers = (word: Word): boolean => {
      const cell = cellOfWord.get(word)
      if (!cell || !underOwnHeader.has(cell) || !cell.isListed) return false
      return cell.isHeading === true || (cell.field !== field && isLabel(cell.field ?? ''))
    }
    const inLine: Word[] = []
    for (const [at, { rows }] of pages.slice(firstPage).entries()) {
      const words = rows
        .flat()
        .flatMap((cell) => ((at === 0 && cell.bottom < box.top) || isProse(cell) ? [] : cell.words))
        .filter((word) => sharedWidth(word.box, box) > 0 && !taken.has(word) && !isAnothers(word))
      if (!words.some(({ text }) => /\d/.test(text))) break
      inLine.push(...words)
    }
    for (let at = 0; at < inLine.length; ) {
      const words = valueAt(inLine, at, shapes)
      at += Math.max(1, words.length)
      if (words.length === 0) continue
      const cell = cellOfWord.get(words[0])
      const isPartOfCell = cell?.field === field && words.every((word) => cellOfWord.get(word) === cell)
      for (const word of words) taken.add(word)
      if (!isPartOfCell) found.push({ words, field, isListed: true })
    }
  }
  return found
}

const ENDS_SENTENCE = /[.:!?]["”)]?$/
const LONGEST_REST = 40

/** The words at the top of a page that finish the sentence which the page before broke off. */
export function restOfSentence(before: PageBody, after: PageBody): { last: Word; rest: Word[] } | undefined {
  const [line, beside] = before.rows.at(-1) ?? []
  const last = line?.words.at(-1)
  if (!last || beside || line.words.length < 6 || ENDS_SENTENCE.test(last.text)) return undefined
  const rest: Word[] = []
  for (const [cell, other] of after.rows) {
    if (other) break
    const end = cell.words.findIndex(({ text }) => ENDS_SENTENCE.test(text) && text.length > 4)
    rest.push(...(end < 0 ? cell.words : cell.words.slice(0, end + 1)))
    if (end >= 0 || rest.length >= LONGEST_REST) break
  }
  return rest.length > 0 ? { last, rest } : undefined
}
