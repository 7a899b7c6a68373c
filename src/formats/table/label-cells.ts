import { classifyLabel, isKnownHeader } from '../../person/labels/classify-label.ts'
import { isKnownGivenName } from '../../person/names/given-names.ts'

const VALUE = /\d{3}|\d[/-]\d|@|:\s*\S/
const YEAR = /^(19|20)\d\d$/

export const mayBeLabel = (text: string): boolean => text.length <= 40 && !VALUE.test(text)

/** Whether a cell says what other cells hold. */
export function isLabel(cell: string): boolean {
  const text = cell.trim()
  if (!mayBeLabel(text)) return false
  if (text.endsWith(':')) return true
  const { kind, certainty, words } = classifyLabel(text)
  if (words.length === 1 && isKnownGivenName(text.toLowerCase())) return isKnownHeader(text)
  return isKnownHeader(text) || (kind !== undefined && (certainty === 'certain' || words.length === 1))
}

const holdsValue = (cells: readonly string[]): boolean => cells.some((cell) => VALUE.test(cell) && !YEAR.test(cell))

/** Whether a row is a header wherever it stands, even in the middle of another table. */
export function isHeaderRow(cells: readonly string[]): boolean {
  if (cells.length < 2 || holdsValue(cells)) return false
  const filled = cells.filter(Boolean)
  const labels = new Set(filled.filter(isLabel)).size
  return labels >= 2 && (labels * 2 > filled.length || filled.filter(isKnownHeader).length >= 3)
}

/** After a gap, one label among other words is enough. */
export function opensTable(cells: readonly string[]): boolean {
  return !holdsValue(cells) && cells.some((cell) => isLabel(cell) && (cell === cells[0] || isKnownHeader(cell)))
}
