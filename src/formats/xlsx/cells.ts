import { detached } from '../../text/frequent-values.ts'
import { damaged } from '../document/limits.ts'
import { child, elementsIn, ownText, parseXml, type XmlBytes, type XmlElement } from '../xml/xml-tree.ts'
import { builtInFormat, type NumberFormatter, numberFormatter } from './number-format.ts'

const LAST_COLUMN = 16_384
const formatGeneral = numberFormatter('General', false)

export interface SheetCell {
  element: XmlElement
  /** From 0. */
  column: number
  /** As a person sees it, but dates read YYYY-MM-DD and no digit is rounded away. */
  text: string
}

export interface WorkbookParts {
  workbook?: XmlElement
  styles?: XmlElement
  sharedStrings?: Uint8Array
}

/** What the cells of a workbook show, for reconciling and protecting alike. No sheet is ever held as a tree. */
export class CellReader {
  readonly strings: string[] = []
  /** The shared strings whose parts differ in style, by their number. */
  readonly richStrings = new Map<number, XmlElement>()
  /** The list of shared strings, emptied. */
  readonly stringList: XmlElement | undefined
  readonly #label: string
  readonly #formatters: NumberFormatter[]

  constructor(label: string, { workbook, styles, sharedStrings }: WorkbookParts) {
    this.#label = label
    const from1904 = /^(1|true)$/.test(child(workbook, 'workbookPr')?.attributes.date1904 ?? '')
    this.#formatters = formatCodesOf(styles).map((code) => numberFormatter(code, from1904))
    this.stringList =
      sharedStrings &&
      parseXml(label, sharedStrings, {
        name: 'si',
        take: (string) => {
          if (child(string, 'r')) this.richStrings.set(this.strings.length, string)
          this.strings.push(detached(textOfString(string)))
        },
      })
  }

  /** Hands over each row in turn, and gives the rest of the sheet. */
  readRows(xml: XmlBytes, onRow: (cells: SheetCell[], rowNumber: number, row: XmlElement) => void): XmlElement {
    let rowNumber = 0
    const take = (row: XmlElement): void => {
      rowNumber = Number(row.attributes.r) || rowNumber + 1
      let column = -1
      const cells = elementsIn(row, 'c').map((element): SheetCell => {
        column = element.attributes.r ? columnOf(element.attributes.r) : column + 1
        if (column < 0 || column >= LAST_COLUMN) throw damaged(this.#label, 'cell-place')
        return { element, column, text: this.#textOf(element) }
      })
      onRow(cells, rowNumber, row)
    }
    return parseXml(this.#label, xml, { name: 'row', parent: 'sheetData', take })
  }

  #textOf(cell: XmlElement): string {
    const { t: type = 'n', s: style } = cell.attributes
    const inline = child(cell, 'is')
    if (inline) return textOfString(inline)
    const content = ownText(child(cell, 'v'))
    if (content === '') return ''
    if (type === 's') {
      const text = this.strings[Number(content)]
      if (text === undefined) throw damaged(this.#label, 'cell-text')
      return text
    }
    if (type === 'b') return content === '1' || content === 'true' ? 'TRUE' : 'FALSE'
    if (type === 'd') return content.replace(/T00:00(:00(\.0+)?)?Z?$/, '')
    if (type !== 'n' || !Number.isFinite(Number(content))) return unescapeCellText(content)
    // Programs other than Excel write long ids in full, with more digits than a number holds.
    if (/^\d{16,}$/.test(content)) return content
    return (this.#formatters[Number(style ?? 0)] ?? formatGeneral)(Number(content))
  }
}

function formatCodesOf(styles: XmlElement | undefined): string[] {
  const custom = new Map(
    elementsIn(child(styles, 'numFmts')).map(({ attributes }) => [attributes.numFmtId, attributes.formatCode]),
  )
  return elementsIn(child(styles, 'cellXfs')).map(
    ({ attributes: { numFmtId = '0' } }) => custom.get(numFmtId)?.slice(0, 255) ?? builtInFormat(Number(numFmtId)),
  )
}

/** The elements that hold a string's text, without its guide to pronunciation. */
export function runsOf(string: XmlElement): XmlElement[] {
  return elementsIn(string).flatMap((part) =>
    part.name === 't' ? part : part.name === 'r' ? elementsIn(part, 't') : [],
  )
}

function textOfString(string: XmlElement): string {
  const [only] = string.children
  const isPlain = string.children.length === 1 && typeof only !== 'string' && only.name === 't'
  return isPlain ? textOfRun(only) : runsOf(string).map(textOfRun).join('')
}

export const textOfRun = (run: XmlElement): string => unescapeCellText(ownText(run))

/** Excel writes a character that XML cannot hold as _x000D_ (ECMA-376, ST_Xstring). */
export function unescapeCellText(text: string): string {
  return text.includes('_x')
    ? text.replace(/_x([0-9A-F]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
    : text
}

export function escapeCellText(text: string): string {
  return text.replace(
    /(?![\t\n])\p{Cc}|[\p{Cs}\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)/gu,
    (character) => `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`,
  )
}

/** "C7" is in column 2. */
export function columnOf(reference: string): number {
  let column = 0
  for (let at = 0; reference.charCodeAt(at) >= 65; at++) column = column * 26 + (reference.charCodeAt(at) & 31)
  return column - 1
}

export function columnName(column: number): string {
  return (column >= 26 ? columnName(Math.floor(column / 26) - 1) : '') + String.fromCharCode(65 + (column % 26))
}
