import { mayBeOwnIds, namesPerson } from '../../person/columns/own-ids.ts'
import { isKnownHeader } from '../../person/labels/classify-label.ts'
import { asPersonsId } from '../../person/labels/id-labels.ts'
import type { TextContext } from '../../text/edits.ts'
import { isTotalRow } from '../table/footer.ts'
import { fieldsOfGrid } from '../table/grid-fields.ts'
import { isHeaderRow, isLabel, mayBeLabel, opensTable } from '../table/label-cells.ts'
import { hasLabelsAtSide } from '../table/side-labels.ts'

/** A cell of a table. Column 3 spans from 3 to 4. */
export interface PlacedText {
  text: string
  left: number
  right: number
}

export type CellRole = Pick<TextContext, 'field' | 'isHeading'>

type Row<Cell = PlacedText> = readonly Cell[]

const HEADING: CellRole = { isHeading: true }
const ROWS_SAMPLED = 100
const WIDEST_FORM = 8
const FORM_REACH = 20

const textsOf = (row: Row): string[] => row.map(({ text }) => text.trim())
const holdsOwnLabel = ({ text }: PlacedText): boolean => /^\s{0,8}\p{L}[^:\n]{0,40}: {1,8}\S/u.test(text)
const fieldOf = ({ text }: PlacedText): CellRole => ({ field: text.replace(/:\s*$/, '').trim() })

/**
 * What labels each cell of a grid, which may hold titles, several tables, and forms with their labels at the side.
 * An empty row stands for a gap.
 */
export function* labelCells<Cell extends PlacedText>(grid: readonly Row<Cell>[]): Generator<[Cell, CellRole]> {
  const isFilled = ({ text }: Cell): boolean => text.trim() !== ''
  const rows = grid.map((row) => (row.every(isFilled) ? row : row.filter(isFilled)))
  let table: Row<Cell>[] = []
  /** Under a clear header, a cell that happens to read like a label is a value all the same. */
  let isHeaded = false
  let lastOfForm: Row | undefined
  let form: Form | undefined
  for (const [at, row] of rows.entries()) {
    if (row.length === 0) continue
    // Such cells head no column, and are read with the labels that they hold.
    if (row.length > 1 && row.every(holdsOwnLabel) && table.every((above) => above.length < 2)) continue
    const opensBlock = row.length > 1 && (at === 0 || rows[at - 1].length < (isHeaded ? 1 : 2))
    if (opensBlock && at >= (form?.end ?? 0)) form = formAt(rows, at)
    if (form?.columns && at < form.end && row.length > 1) {
      lastOfForm = row
      yield* withOwnIds(labelledInPairs(row, form.columns), rows, at)
      continue
    }
    const followsGap = rows[at - 1]?.length === 0
    const mayBeForm = !(isHeaded || headsValues(table[0])) || followsGap || /:\s*$/.test(row[0].text)
    const neighbours = [rows[at - 1], rows[at + 1]].filter((other) => other?.length > 0)
    if (mayBeForm && (isFormRow(row, neighbours) || (lastOfForm === rows[at - 1] && continuesForm(row, lastOfForm)))) {
      lastOfForm = row
      yield* withOwnIds(labelledAtSide(row), rows, at)
      continue
    }
    const isHeader = isHeaderRow(textsOf(row))
    if (isHeader && isHeaded && table.length === 1 && !followsGap) {
      // The second line of a header.
      for (const cell of table[0]) yield [cell, HEADING]
      const rest = table[0].filter(({ left, right }) => !row.some((cell) => cell.left < right && left < cell.right))
      table = [[...row, ...rest]]
      continue
    }
    if (isHeader || (followsGap && opensTable(textsOf(row)))) {
      yield* labelledFromAbove(table)
      table = []
      isHeaded = isHeader
    }
    table.push(row)
  }
  yield* labelledFromAbove(table)
}

/** On a form that names a person near row `at`, an id is theirs. */
function* withOwnIds<Cell extends PlacedText>(
  labelled: Iterable<[Cell, CellRole]>,
  rows: readonly Row[],
  at: number,
): Generator<[Cell, CellRole]> {
  const holdsName = (row: Row): boolean =>
    row.some(({ text }, column) => column > 0 && namesPerson(fieldOf(row[column - 1]).field ?? '', text.trim()))
  for (const [cell, role] of labelled) {
    const { field = '' } = role
    const isOwn =
      mayBeOwnIds(field, [cell.text]) && rows.slice(Math.max(0, at - FORM_REACH), at + FORM_REACH).some(holdsName)
    yield [cell, isOwn ? { field: asPersonsId(field) } : role]
  }
}

interface Form {
  /** Where its labels and its values start, in turn. Undefined if the rows are no form. */
  columns?: number[]
  /** The first row that was not read. */
  end: number
}

/** Whether the rows from here on, taken together, have labels at the side. One alone may look like a header. */
function formAt(rows: readonly Row[], from: number): Form {
  const isSpaced = rows[from + 1]?.length === 0
  const last = Math.min(rows.length, from + ROWS_SAMPLED)
  let end = from + 1
  while (end < last && (isSpaced || rows[end].length > 0) && !isHeaderBelowForm(rows[end])) end++
  const block = rows.slice(from, end).filter((row) => row.length > 1)
  const columns = [...new Set(block.flatMap((row) => row.map(({ left }) => left)))].sort((a, b) => a - b)
  if (columns.length > WIDEST_FORM) return { end }
  const texts = block.map((row) => columns.map((column) => row.find(({ left }) => left === column)?.text.trim() ?? ''))
  return hasLabelsAtSide(texts) ? { columns, end } : { end: isSpaced && rows[from + 3]?.length > 0 ? from + 1 : end }
}

/** Familiar headers, one of them where a form would have its first value. */
function headsValues(row: Row = []): boolean {
  const isKnown = ({ text }: PlacedText): boolean => mayBeLabel(text) && isKnownHeader(text)
  return row.length > 2 && isKnown(row[1]) && row.filter(isKnown).length > 1
}

const isHeaderBelowForm = (row: Row): boolean => row.length > 1 && isLabel(row[1].text) && isHeaderRow(textsOf(row))

function* labelledInPairs<Cell extends PlacedText>(row: Row<Cell>, columns: number[]): Generator<[Cell, CellRole]> {
  for (const [at, cell] of row.entries()) {
    const column = columns.indexOf(cell.left)
    if (column % 2 === 1 && row[at - 1]?.left === columns[column - 1]) yield [cell, fieldOf(row[at - 1])]
  }
}

/** Labels and values in turn, or a label and then one value for each person. */
function isFormRow(row: Row, neighbours: readonly Row[]): boolean {
  const opensWithLabel = ([first, second]: Row): boolean =>
    isLabel(first.text) && (!second || !isLabel(second.text) || /:\s*$/.test(first.text))
  if (row.length < 2 || !opensWithLabel(row) || /:\s*$/.test(row[1].text)) return false
  return (
    /:\s*$/.test(row[0].text) ||
    /\d{3}|@/.test(row[1].text) ||
    neighbours.length === 0 ||
    neighbours.some(opensWithLabel)
  )
}

/** Under a form's line, words before a number are its label, though no list knows them. */
function continuesForm(row: Row, above: Row | undefined): boolean {
  return above?.length === 2 && row.length === 2 && /^\D{2,40}$/.test(row[0].text) && /\d{3}/.test(row[1].text)
}

function* labelledAtSide<Cell extends PlacedText>(row: Row<Cell>): Generator<[Cell, CellRole]> {
  let role: CellRole | undefined
  let hasValue = true
  for (const [at, cell] of row.entries()) {
    const isNext: boolean = !role || /:\s*$/.test(cell.text) || (hasValue && at < row.length - 1 && isLabel(cell.text))
    if (isNext) role = fieldOf(cell)
    else if (role) yield [cell, role]
    hasValue = !isNext
  }
}

function* labelledFromAbove<Cell extends PlacedText>(table: readonly Row<Cell>[]): Generator<[Cell, CellRole]> {
  const sample = table.slice(0, ROWS_SAMPLED)
  const columns = [...new Set(sample.flatMap((row) => row.map(({ left }) => left)))].sort((a, b) => a - b)
  // A title that spans the whole table stands in its first column alone.
  const covers = (cell: Cell, column: number, row: Row): boolean =>
    cell.left === column || (row.length > 1 && cell.left < column && column < cell.right)
  const { headerIndex, fields } = fieldsOfGrid(
    sample.map((row) => columns.map((column) => row.find((cell) => covers(cell, column, row))?.text.trim() ?? '')),
  )
  const roles = new Map<number, CellRole | undefined>(
    columns.map((column, at) => [column, fields[at] ? { field: fields[at] } : undefined]),
  )
  for (const [at, row] of table.entries()) {
    if (at === headerIndex && table.length > at + 1) for (const cell of row) yield [cell, HEADING]
    else if (at > headerIndex && /total/i.test(row[0].text) && isTotalRow(textsOf(row)))
      for (const cell of row) yield [cell, HEADING]
    else {
      for (const [position, cell] of row.entries()) {
        const [role, before] = [at > headerIndex ? roles.get(cell.left) : undefined, row[position - 1]]
        // Beside the table, there may be a note or a second table that starts further down.
        if (role) yield [cell, role]
        else if (before && !roles.get(before.left) && /:\s*$/.test(before.text)) yield [cell, fieldOf(before)]
        else if (at > headerIndex && isLabel(cell.text) && !/:\s*$/.test(cell.text)) roles.set(cell.left, fieldOf(cell))
      }
    }
  }
}

export interface SpanningCell {
  text: string
  columns?: number
  rows?: number
}

/** Gives each cell of a marked-up table its place, past the cells that reach down from the rows above. */
export function inColumns<Cell extends SpanningCell>(rows: readonly Row<Cell>[]): (Cell & PlacedText)[][] {
  const takenUntil: number[] = []
  return rows.map((row, at) => {
    let left = 0
    return row.map((cell) => {
      while (takenUntil[left] > at) left++
      const placed = { ...cell, left, right: left + Math.min(cell.columns || 1, 1000) }
      for (; left < placed.right; left++) takenUntil[left] = at + (cell.rows || 1)
      return placed
    })
  })
}
