import { KithwiseError } from '../../error.ts'
import { rowFacts } from '../../text/list-rows.ts'
import type { ReadTable, TableFile } from '../table/reader.ts'
import { TableBuilder } from '../table/table-builder.ts'
import { child, elementsIn, type XmlElement } from '../xml/xml-tree.ts'
import { columnOf } from './cells.ts'
import { noSavedResults, noSuchSheet } from './notices.ts'
import type { Sheet, Workbook } from './workbook.ts'
import { openWorkbook } from './workbook.ts'

export function readSheet(sheet: Sheet, workbook: Workbook, label: string, headerRow?: number): ReadTable {
  const builder = new TableBuilder(label, headerRow)
  const fillMerged = mergedCellFiller(sheet.xml)
  const uncalculated = new Set<number>()
  const hiddenRows: number[] = []
  let lastRow = 0
  const rest = workbook.reader.readRows(sheet.xml, (cells, rowNumber, row) => {
    if (isHidden(row, 'ht')) hiddenRows.push(rowNumber)
    const texts: string[] = []
    for (const { element, column, text } of cells) {
      if (text !== '') put(texts, column, text)
      else if (child(element, 'f') && element.attributes.t !== 'str') uncalculated.add(rowNumber)
    }
    builder.skipBlankRows(Math.max(0, rowNumber - lastRow - 1))
    builder.add(fillMerged(texts, rowNumber), rowNumber)
    lastRow = rowNumber
  })

  const ranges = elementsIn(child(rest, 'cols')).filter((range) => isHidden(range, 'width'))
  const hasColumn = (column: number): boolean =>
    ranges.some(({ attributes: { min, max } }) => Number(min) <= column + 1 && column < Number(max))
  const read = builder.finish({ rows: hiddenRows, hasColumn })
  if (uncalculated.size > 0) {
    read.warnings.push(noSavedResults({ file: label, ...rowFacts([...uncalculated]) }))
  }
  return { ...read, sheet: sheet.name, hidden: sheet.hidden }
}

/** Hidden, filtered out, folded away, or dragged until nothing is left of it. */
function isHidden({ attributes }: XmlElement, size: 'ht' | 'width'): boolean {
  return attributes.hidden === '1' || attributes.hidden === 'true' || Number(attributes[size] || 1) < 0.2
}

function put(cells: string[], column: number, text: string): void {
  while (cells.length < column) cells.push('')
  cells[column] = text
}

/** A cell merged down several rows, such as a family's address, is stored once but stands in each of them. */
function mergedCellFiller(xml: Uint8Array): (cells: string[], rowNumber: number) => string[] {
  const bytes = Buffer.from(xml.buffer, xml.byteOffset, xml.length)
  const tail = bytes.toString('latin1', Math.max(0, bytes.lastIndexOf('sheetData'), bytes.length - 2 ** 26))
  const startingAt = new Map<number, { column: number; lastRow: number }[]>()
  for (const [, letters, first, last] of tail.matchAll(/mergeCell ref="([A-Z]{1,3})(\d+):[A-Z]+(\d+)"/g)) {
    if (first !== last)
      startingAt.set(Number(first), [
        ...(startingAt.get(Number(first)) ?? []),
        { column: columnOf(letters), lastRow: Number(last) },
      ])
  }
  const open = new Map<number, { text: string; lastRow: number }>()
  return (cells, rowNumber) => {
    for (const [column, { text, lastRow }] of open) {
      if (rowNumber > lastRow) open.delete(column)
      else if (cells.length > 0 && !cells[column]) put(cells, column, text)
    }
    for (const { column, lastRow } of startingAt.get(rowNumber) ?? [])
      open.set(column, { text: cells[column] ?? '', lastRow })
    return cells
  }
}

/**
 * Every sheet, or the one asked for. The XML is read here, cell by cell, because the libraries for it hold a whole
 * sheet as a tree, or drop the number formats that carry a postcode's leading zeros.
 */
export async function readXlsx(bytes: Uint8Array, { path, sheet: wanted, headerRow }: TableFile): Promise<ReadTable[]> {
  const workbook = openWorkbook(bytes, path)
  const { sheets } = workbook
  const label = ({ name }: Sheet): string => (sheets.length > 1 ? `${path} (sheet "${name}")` : path)
  if (wanted === undefined) return sheets.map((sheet) => readSheet(sheet, workbook, label(sheet), headerRow))

  const sheet =
    sheets.find(({ name }) => name.trim().toLowerCase() === String(wanted).trim().toLowerCase()) ??
    sheets[Number(wanted) - 1]
  if (sheet) return [readSheet({ ...sheet, hidden: false }, workbook, label(sheet), headerRow)]
  throw new KithwiseError(
    'input',
    noSuchSheet({ file: path, sheet: String(wanted), sheets: sheets.map(({ name }) => `"${name}"`).join(', ') }),
  )
}
