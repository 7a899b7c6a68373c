// A form that is laid out as a table: a label and its value, once or several times in each row.

import { classifyLabel, isKnownHeader, isSubject } from '../../person/labels/classify-label.ts'
import { NUMBER_WORDS } from '../../person/labels/vocabulary.ts'
import { isLabel, mayBeLabel } from './label-cells.ts'

type Row = readonly string[]

const labelsOf = (row: Row): string[] => row.filter((cell, at) => at % 2 === 0 && cell !== '')

/** Also "Release date" and "Prison number", which alone would show no header. */
function asksForValue(cell: string): boolean {
  if (isLabel(cell)) return true
  const { holds, role, words } = classifyLabel(cell)
  const last = words.at(-1) ?? ''
  return holds !== undefined || role !== undefined || NUMBER_WORDS.has(last) || isSubject(last)
}

/** Street and Price are surnames too. */
const mayBeSurname = (cell: string, label: string): boolean =>
  classifyLabel(label).holds === 'last_name' && classifyLabel(cell).kind !== 'name' && /^\p{Lu}\p{L}{3,}$/u.test(cell)

/** Where a form has its values, a header has more labels. */
function isHeader(row: Row): boolean {
  const isHeading = (cell: string): boolean => isKnownHeader(cell) || (isLabel(cell) && !!classifyLabel(cell).role)
  return row.some((cell, at) => at % 2 === 1 && mayBeLabel(cell) && isHeading(cell) && !mayBeSurname(cell, row[at - 1]))
}

/** What psql's \x and mysql's \G print above each record. */
export const RECORD_MARK = /^\s*(?:-\[ RECORD \d+ \][-+]*|\*{3,} \d+\. row \*{3,})\s*$/

/** Whether rows of two cells are labels and their values. The same labels may come again for each person. */
export function hasLabelsDownTheSide(rows: readonly Row[]): boolean {
  if (rows.some((row) => row.length !== 2)) return false
  const known = rows.filter(([label]) => label.length < 50 && isKnownHeader(label)).length
  return known >= 2 && known * 3 >= rows.length
}

/** Whether every other column holds labels, each for the cell to its right. Empty cells must keep their places. */
export function hasLabelsAtSide(rows: readonly Row[]): boolean {
  if (rows.length < 2 || rows.some((row) => row.length % 2 === 1 || !labelsOf(row).every(mayBeLabel))) return false
  const below = rows.slice(1).flatMap(labelsOf)
  // A column of "Email" and "Mobile" says the same again and again, and one of "Nurse" and "Manager" has no header in it.
  const asking = new Set(below.filter(asksForValue)).size
  if (asking * 2 < below.length || !below.some(isKnownHeader) || isHeader(rows[0])) return false
  // One label may also be followed by a value for each of three people.
  return rows[0].every((_, at) => {
    const filled = at % 2 === 0 && at > 0 ? rows.filter((row) => row[at]) : []
    return filled.filter((row) => asksForValue(row[at]) && !mayBeSurname(row[at], row[0])).length * 3 >= filled.length
  })
}
