import { holdsAny, NAME_FIELDS } from '../../person/columns/column.ts'
import { shareOf } from '../../person/columns/sample.ts'
import { classifyLabel, isKnownHeader, isSubject } from '../../person/labels/classify-label.ts'
import { isKnownGivenName } from '../../person/names/given-names.ts'
import { foldWords } from '../../text/fold.ts'
import { joinHeaderRows } from './headers.ts'

/** The header is looked for in this many rows with something in them. */
export const HEADER_SEARCH_ROWS = 50

export interface HeaderRow {
  /** The position of the header or, if there is none, of the first row of data. Rows before it are titles. */
  index: number
  present: boolean
  /** How many of its cells are headers that people's files usually have. */
  knownHeaders: number
}

/** Emails, and numbers, dates and phones, and street addresses. */
const VALUE = /^[^\s@]+@[^\s@]+\.\w+$|^[^\p{L}]*\d[^\p{L}]*$|^\d+\w? \p{L}+ \p{L}+|^\d{4}-\d\d-\d\d/u
/** Columns of gifts or visits are often headed by a year or a month. */
const PERIOD = /^(19|20)\d\d([-/]\d\d)?$/

interface Candidate {
  index: number
  filled: number
  known: number
  values: number
}

type Rows = readonly (readonly string[])[]

/** Finds the header among a table's first rows, below any titles, notes and blank rows. */
export function findHeaderRow(rows: Rows): HeaderRow {
  const filledRows = rows
    .map((row, index) => ({ index, cells: row.map((cell) => cell.trim()).filter(Boolean) }))
    .filter(({ cells }) => cells.length > 0 && !/^sep=.?$/i.test(cells[0]))
    .slice(0, HEADER_SEARCH_ROWS)
  const widths = filledRows.map(({ cells }) => cells.length).sort((a, b) => a - b)
  const isWide = ({ filled }: Candidate): boolean => filled > widths[Math.floor(widths.length * 0.75)] / 2

  const top: Candidate[] = []
  for (const { index, cells } of filledRows) {
    const row = describe(index, cells)
    top.push(row)
    const isData = isWide(row) && row.filled > 2 && row.values > row.known
    if (isData) break
  }
  const firstWide = top.find(isWide)
  if (!firstWide) return { index: 0, present: false, knownHeaders: 0 }

  // One familiar word is enough only at the top: further down it is as likely a value, such as "Email" or "Mobile".
  const named = top.filter(
    (row) => row.known > row.values && (row.known > 1 || row === firstWide || (row === top[0] && row.filled > 1)),
  )
  const [best] = named.sort((a, b) => b.known - a.known)
  if (best) return { index: best.index, present: true, knownHeaders: best.known }
  if (firstWide.values === 0 && !namesSomeone(rows, firstWide.index))
    return { index: firstWide.index, present: true, knownHeaders: 0 }
  const firstRow = top.find(({ filled }) => filled > 1) ?? firstWide
  return { index: Math.min(firstRow.index, firstWide.index), present: false, knownHeaders: 0 }
}

export const startsWithName = (cell = ''): boolean => isKnownGivenName(foldWords(cell.slice(0, 40)).split(' ')[0])

/** A first name at the head of a column of first names is a person, not a header. */
function namesSomeone(rows: Rows, index: number): boolean {
  const below = rows.slice(index + 1, index + HEADER_SEARCH_ROWS)
  return rows[index].some(
    (cell, column) =>
      startsWithName(cell) &&
      !isSubject(cell.toLowerCase()) &&
      shareOf(below, (row) => startsWithName(row[column])) > 0.5,
  )
}

/** Whether a row below the header only annotates it: units in brackets, or a survey tool's ids in braces. */
export function annotatesHeader(row: readonly string[] = []): boolean {
  const cells = row.filter(Boolean)
  return cells.length > 0 && cells.every((cell) => /^([([{].*[)\]}]|-+|[$€£%])$/.test(cell))
}

/** Whether the row below a header is more of it: "First" and "Last" below "Name", or a survey's questions. */
export function continuesHeader(header: readonly string[], row: readonly string[] = []): boolean {
  // Someone's answers may be "Email" and "Mobile".
  const isPerson = (cell: string, at: number): boolean =>
    startsWithName(cell) && !isKnownHeader(cell) && holdsAny(classifyLabel(header[at] ?? ''), NAME_FIELDS)
  if (row.some(isPerson)) return false
  const joined = joinHeaderRows(row, header)
  const cells = row.filter(Boolean)
  const { values } = describe(0, cells)
  // Below "Spouse" any text would make a known header, so the join counts only where it gives the person's own field.
  const isKnown = (cell: string, at: number): boolean =>
    cell !== '' && (isKnownHeader(cell) || (joined[at] !== cell && classifyLabel(joined[at]).owner === 'own'))
  const known = row.filter(isKnown).length
  return values === 0 && known >= Math.max(2, Math.min(3, cells.length / 2))
}

function describe(index: number, cells: readonly string[]): Candidate {
  const short = cells.filter((cell) => cell.length <= 200)
  const values = short.filter((cell) => VALUE.test(cell) && !PERIOD.test(cell))
  return { index, filled: cells.length, known: short.filter(isKnownHeader).length, values: values.length }
}
