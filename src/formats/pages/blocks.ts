import { isLabel } from '../table/label-cells.ts'
import { cellOf, isGap, type PageCell } from './layout.ts'
import { type Box, boxAround, heightOf, middleOf, onOneLine, sharedWidth, type Word, widthOf } from './page.ts'

/** A paragraph, or a table's cell with all the lines that it wraps over. */
export interface Block extends Box {
  lines: PageCell[]
}

/** In line heights. */
const [ALIGNED, TIGHT] = [0.08, 0.5]
const LINES_COMPARED = 6
const WORDS_OF_PROSE = 8
/** The end of one cell and the first sign of the next. A cell that wraps may end in a hyphen. */
const TOUCHING = /(?:[\p{L}\p{N})][\p{L}\p{N}(+$]|\p{Ll}{2}-\d)$/u

interface Line {
  words: Word[]
  /** Where cells plainly start, and where any text that was set apart starts or ends. */
  starts: number[]
  edges: number[]
}

/**
 * Sorts a page's level words into lines, and cuts each line into cells: at gaps, and where cells touch. The words that
 * it gives replace the page's, since "1988-03-145415550187" is two. `pieces` has those of each word that was cut.
 * `columnStarts` are those of a header on an earlier page.
 */
export function cellsOn(
  words: readonly Word[],
  columnStarts: number[],
): { rows: PageCell[][]; pieces: Map<Word, Word[]> } {
  const grouped: Word[][] = []
  for (const word of words.toSorted((a, b) => middleOf(a.box) - middleOf(b.box))) {
    const line = grouped.at(-1)
    const middle = line?.[line.length >> 1].box
    if (line && middle && Math.abs(middleOf(middle) - middleOf(word.box)) < 0.35 * heightOf(middle)) line.push(word)
    else grouped.push([word])
  }
  const lines = grouped.map((line) => surveyLine(line.sort((a, b) => a.box.left - b.box.left)))
  const pieces = new Map<Word, Word[]>()
  const rows = lines.map((line, at) => {
    const near = lines
      .slice(Math.max(0, at - LINES_COMPARED), at + LINES_COMPARED + 1)
      .filter((other) => other !== line)
    return cutLine(line, [...near, { words: [], starts: [], edges: columnStarts }], pieces)
  })
  return { rows, pieces }
}

function surveyLine(words: Word[]): Line {
  const starts = words.filter((word, at) => at > 0 && isGap(words[at - 1].box, word.box)).map(({ box }) => box.left)
  // Some programs set every word of a paragraph apart, and that says nothing.
  const isProse =
    starts.length === 0 && words.length >= WORDS_OF_PROSE && words.filter(({ text }) => /\d/.test(text)).length < 2
  const edges = isProse
    ? []
    : words.flatMap(({ joints = [], letters = [] }, at) =>
        joints.flatMap((joint) =>
          [letters[joint].left, (letters[joint - 1] ?? words[at - 1]?.box)?.right ?? []].flat(),
        ),
      )
  return { words, starts, edges: [...edges, ...starts] }
}

function cutLine({ words, starts, edges }: Line, near: readonly Line[], pieces: Map<Word, Word[]>): PageCell[] {
  const linesAt = (list: 'starts' | 'edges', x: number, box: Box): number =>
    near.filter((line) => line[list].some((other) => Math.abs(other - x) < ALIGNED * heightOf(box))).length
  const isEdge = (before: Box, after: Box): boolean =>
    edges.length > 0 && linesAt('edges', after.left, after) + linesAt('edges', before.right, after) > 0

  const cells: Word[][] = []
  /** Where a word was set apart, which is a cell's edge if labels stand on both sides. */
  const maybe = new Set<Word>()
  for (const [at, word] of words.entries()) {
    const { box, text, joints = [], letters = [] } = word
    const cuts = joints.filter(
      (joint) =>
        joint > 1 &&
        TOUCHING.test(text.slice(0, joint + 1)) &&
        (isEdge(letters[joint - 1], letters[joint]) || [text.slice(0, joint), text.slice(joint)].every(isLabel)),
    )
    const parts = cuts.length === 0 ? [word] : [0, ...cuts].map((from, next) => partOf(word, from, cuts[next]))
    if (cuts.length > 0) pieces.set(word, parts)
    const before = words[at - 1]?.box
    const startsCell =
      !before ||
      isGap(before, box) ||
      (joints[0] === 0 && isEdge(before, box)) ||
      linesAt('starts', box.left, box) >= (starts.length > 0 ? 2 : 3) ||
      (!word.joints && starts.length > 0 && linesAt('starts', box.left, box) > 0)
    if (startsCell) cells.push([])
    else if (joints[0] === 0) maybe.add(parts[0])
    cells[cells.length - 1].push(parts[0])
    cells.push(...parts.slice(1).map((part) => [part]))
  }
  return cells.flatMap((cell) => betweenLabels(cell, maybe)).map(cellOf)
}

function betweenLabels(words: Word[], maybe: ReadonlySet<Word>): Word[][] {
  const groups: Word[][] = []
  for (const word of words) {
    if (groups.length === 0 || maybe.has(word)) groups.push([])
    groups[groups.length - 1].push(word)
  }
  const labels = groups.length > 1 ? groups.filter((group) => isLabel(cellOf(group).text)).length : 0
  return labels >= 2 && labels * 2 > groups.length && groups.length > (isLabel(cellOf(words).text) ? 2 : 1)
    ? groups
    : [words]
}

function partOf(word: Word, from: number, to?: number): Word {
  const letters = word.letters?.slice(from, to) ?? []
  return { ...word, text: word.text.slice(from, to), letters, box: boxAround(letters), joints: [0] }
}

/** Programs store a cell or a paragraph whole, one line after another, whatever stands beside it. */
export function blocksOf(rows: readonly PageCell[][], stored: readonly Word[]): Block[] {
  const order = new Map(stored.map((word, at) => [word, at]))
  const rowOf = new Map(rows.flatMap((row) => row.map((cell) => [cell, row])))
  const positionOf = (word: Word | undefined): number => (word && order.get(word)) ?? 0
  const blocks: PageCell[][] = []
  for (const cell of rows.flat().sort((a, b) => positionOf(a.words[0]) - positionOf(b.words[0]))) {
    const block = blocks.at(-1)
    const above = block?.at(-1)
    if (
      block &&
      above &&
      isNextLine(above, cell) &&
      belongsBelow(block, cell, rowOf.get(above) ?? [], rowOf.get(cell) ?? [])
    )
      block.push(cell)
    else blocks.push([cell])
  }
  return blocks.map((lines) => ({ ...boxAround(lines), lines }))
}

export const isNextLine = (above: Box, below: Box): boolean =>
  !onOneLine(above, below) &&
  below.top > above.top &&
  below.top - above.bottom < TIGHT * heightOf(below) &&
  sharedWidth(above, below) > 0

const shapeOf = (text: string): string => text.replace(/\d/g, '9')

/** Not a title over a table's first cell, nor the next value of a column. */
function belongsBelow(
  block: readonly PageCell[],
  cell: PageCell,
  rowAbove: readonly PageCell[],
  row: readonly PageCell[],
): boolean {
  const above = block[block.length - 1]
  if (row.some((other) => other !== cell && sharedWidth(other, above) > 0.3 * heightOf(cell))) return false
  if (rowAbove.some((other) => other !== above && sharedWidth(other, cell) > 0.3 * heightOf(cell))) return false
  if (/\d{5}|\d[/-]\d/.test(above.text) && shapeOf(above.text) === shapeOf(cell.text) && above.words.length === 1)
    return false
  if (/@\S+\.\p{L}{2,}$/u.test(above.text) && cell.text.includes('@')) return false
  const joined = `${block.map(({ text }) => text).join(' ')} ${cell.text}`
  if (isLabel(above.text) && block.length === 1)
    return (
      cell.words.length <= 2 && !/\d{3}|@|:/.test(joined) && (rowAbove.length > 1 || row.length > 1 || isLabel(joined))
    )
  const opensRow = rowAbove.length === 1 && row.length > 1 && row[0] === cell
  return !(opensRow && isLabel(cell.text) && !isLabel(joined))
}

/** The first word of each line that starts only because the line above was full. */
export function wrappedWords(blocks: readonly Block[]): Set<Word> {
  const wrapped = new Set<Word>()
  for (const block of blocks) {
    const isParagraph = block.lines.flatMap(({ words }) => words).length > 3 * block.lines.length
    for (const [at, above] of block.lines.slice(0, -1).entries()) {
      const [word] = block.lines[at + 1].words
      const isFull = widthOf(above) + widthOf(word.box) + 0.3 * heightOf(above) > widthOf(block)
      if (
        isFull &&
        (isParagraph || above.words.length >= 3) &&
        !/[.:!?]$/.test(above.text) &&
        !block.lines[at + 1].text.includes(':')
      )
        wrapped.add(word)
    }
  }
  return wrapped
}
