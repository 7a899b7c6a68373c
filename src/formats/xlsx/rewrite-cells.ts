import { applyEdits, type TextEdit } from '../../text/edits.ts'
import { detached } from '../../text/frequent-values.ts'
import { type CellRole, labelCells } from '../document/cell-labels.ts'
import type { Passage } from '../document/document.ts'
import { editPieces } from '../document/passages.ts'
import { isWholeToken, type ReplacedValues } from '../document/replaced-values.ts'
import type { OfficePackage } from '../office/package.ts'
import { placeOfPart } from '../office/parts.ts'
import { checkRowCount } from '../table/limits.ts'
import {
  append,
  attribute,
  child,
  copyOf,
  descendants,
  elementsIn,
  markupOf,
  ownText,
  remove,
  setText,
  type XmlBytes,
  type XmlElement,
  XmlItems,
} from '../xml/xml-tree.ts'
import { PackedBytes } from '../zip/packed-bytes.ts'
import { CellReader, columnName, escapeCellText, runsOf, type SheetCell, textOfRun } from './cells.ts'
import { type Formula, formulasOfReplaced, type SheetColumns, SheetFormulas } from './formula-results.ts'
import { TextNumbers } from './text-numbers.ts'
import { formulaPassages, type WorkbookNames } from './workbook-names.ts'

/** All that is kept of a filled cell between reading and writing. */
class HeldCell {
  role: CellRole | undefined
  formula: Formula | undefined
  /** What takes the place of the whole text, or else the edits of its parts. */
  change: string | TextEdit[] | undefined
  readonly text: string
  readonly left: number

  constructor(text: string, column: number) {
    this.text = text
    this.left = column
  }

  get right(): number {
    return this.left + 1
  }
}

interface HeldSheet extends SheetColumns {
  xml: XmlBytes
  root: XmlElement
  rows: HeldCell[][]
  rowNumbers: number[]
  /** The formulas that hold strings, by row and column. */
  typed: Map<string, XmlElement>
}

const NO_CELLS: HeldCell[] = []

/** An amount or a count, which may equal a postcode or a short id by chance. */
const QUANTITY = /^-?\d{1,6}(\.\d+)?%?$/

/** The cells of a workbook. Each is read under its own header, although cells with equal text share one string. */
export class WorkbookCells {
  readonly #office: OfficePackage
  readonly #reader: CellReader
  readonly #sheets = new Map<string, HeldSheet>()
  readonly #stringsPart: string | undefined
  readonly #isShown: Uint8Array
  readonly #isCopy: boolean

  /** A copy is only searched for what should be gone, so the cells that are tokens are not kept. */
  constructor(label: string, office: OfficePackage, isCopy: boolean) {
    this.#isCopy = isCopy
    this.#office = office
    const [stringsPart, sharedStrings] = office.takeUnreadParts('sst')[0] ?? []
    const [[workbook], [styles]] = [office.roots('workbook'), office.roots('styleSheet')]
    this.#reader = new CellReader(label, { workbook, styles, sharedStrings })
    this.#stringsPart = stringsPart
    this.#isShown = new Uint8Array(this.#reader.strings.length)
    if (stringsPart && this.#reader.stringList) office.xml.set(stringsPart, this.#reader.stringList)

    const main = [...office.xml].find(([, root]) => root === workbook)?.[0] ?? ''
    const names = new Map(
      descendants(workbook, 'sheet').map((sheet) => [
        office.target(main, attribute(sheet, 'id')),
        sheet.attributes.name,
      ]),
    )
    for (const [part, xml] of office.takeUnreadParts('worksheet', 'macrosheet', 'dialogsheet')) {
      const sheet = this.#readSheet(label, (names.get(part) ?? part).toLowerCase(), xml)
      this.#sheets.set(part, sheet)
      office.xml.set(part, sheet.root)
    }
  }

  #readSheet(label: string, name: string, xml: Uint8Array): HeldSheet {
    const [rows, rowNumbers]: [HeldCell[][], number[]] = [[], []]
    const [typed, formulas, computed] = [new Map<string, XmlElement>(), new Map(), new SheetFormulas()]
    const gaps = new Set<number>()
    const root = this.#reader.readRows(xml, (cells, rowNumber) => {
      const held = cells.flatMap((cell) => {
        const { element, column, text } = cell
        const [formula, written] = [computed.of(cell, rowNumber), child(element, 'f')]
        if (formula) formulas.set(formula, (formulas.get(formula) ?? new Set()).add(column))
        if (written && /["[]/.test(ownText(written))) typed.set(`${rowNumber}:${column}`, copyOf(written))
        if (element.attributes.t === 's') this.#isShown[stringNumberOf(element)] = 1
        if (text === '' || (this.#isCopy && isWholeToken(text))) return []
        return [Object.assign(new HeldCell(element.attributes.t === 's' ? text : detached(text), column), { formula })]
      })
      // An empty row stands for those that the file skips.
      if (rowNumber > (rowNumbers.at(-1) ?? 0) + 1) gaps.add(rows.length)
      rows.push(held.slice())
      checkRowCount(label, rowNumbers.push(rowNumber))
    })
    for (const [cell, role] of labelCells(rows.flatMap((row, at) => (gaps.has(at) ? [[], row] : [row]))))
      cell.role = role
    return {
      name,
      xml: this.#isCopy ? xml : new PackedBytes(xml),
      root,
      rows,
      rowNumbers,
      typed,
      formulas,
      changed: new Set(),
    }
  }

  /** Made one at a time, since a sheet may have millions. A part that is no sheet has none. */
  *passagesOf(part: string): Generator<Passage> {
    const sheet = this.#sheets.get(part)
    if (!sheet) return
    const place = placeOfPart(part)
    for (const [at, row] of sheet.rows.entries()) {
      for (const cell of row) {
        const { text } = cell
        yield {
          text,
          context: { place: `${place}, cell ${columnName(cell.left)}${sheet.rowNumbers[at]}`, ...cell.role },
          isQuantity: QUANTITY.test(text),
          apply(edits) {
            const [{ start, end, replacement }] = edits
            cell.change = end - start === text.length ? replacement : edits
          },
        }
      }
    }
    for (const formula of sheet.typed.values()) yield* formulaPassages(formula, place)
  }

  /** Strings that no cell shows any more are still in the file. The copy has none of them. */
  *unusedStrings(): Generator<Passage> {
    for (const [at, text] of this.#reader.strings.entries())
      if (!this.#isShown[at]) yield { text, context: { place: 'unused text' }, apply: () => {} }
  }

  /** The new bytes of each sheet, and of the shared strings. */
  save(replaced: ReplacedValues, names: WorkbookNames): Map<string, Uint8Array> {
    const sheets = [...this.#sheets.values()]
    makeEqualCellsEqual(sheets)
    const outdated = outdatedResults(sheets, replaced)
    const strings = new SharedStrings(this.#reader)
    const written = new Map<string, Uint8Array>()
    for (const [part, sheet] of this.#sheets) {
      const rows = new XmlItems(2 * sheet.xml.length)
      let at = 0
      this.#reader.readRows(sheet.xml, (cells, rowNumber, row) => {
        const held = sheet.rows[at]
        // Let go of, since the copy is opened and checked while this workbook is still open.
        sheet.rows[at++] = NO_CELLS
        let next = 0
        for (const cell of cells) {
          const own = cell.text === '' ? undefined : held[next++]
          const formula = child(cell.element, 'f')
          if (formula)
            setText(formula, names.inFormula(ownText(sheet.typed.get(`${rowNumber}:${cell.column}`) ?? formula)))
          writeCell(cell, own, own !== undefined && outdated.has(own), strings)
        }
        row.children = cells.map(({ element }) => element)
        rows.add(row)
      })
      written.set(part, rows.writeInto(sheet.root, child(sheet.root, 'sheetData')))
    }
    if (this.#stringsPart) written.set(this.#stringsPart, strings.write())
    const calculation = child(this.#office.roots('workbook')[0], 'calcPr')
    if (calculation && outdated.size > 0) calculation.attributes.fullCalcOnLoad = '1'
    this.#sheets.clear()
    this.#reader.strings.length = 0
    return written
  }
}

function* cellsOf(sheets: readonly HeldSheet[]): Generator<HeldCell> {
  for (const { rows } of sheets) for (const row of rows) yield* row
}

/** So that lookups still work. Those ignore case, so where there are formulas this does too. */
function makeEqualCellsEqual(sheets: readonly HeldSheet[]): void {
  const hasFormulas = sheets.some(({ formulas }) => formulas.size > 0)
  const keyOf = ({ text }: HeldCell): string => (hasFormulas ? text.toLowerCase() : text)
  const [keys, firsts] = [new TextNumbers(), [] as string[]]
  for (const cell of cellsOf(sheets)) if (typeof cell.change === 'string') firsts[keys.add(keyOf(cell))] ??= cell.change
  for (const cell of cellsOf(sheets)) {
    const isChance = cell.text.length < 3 || QUANTITY.test(cell.text) || cell.role?.isHeading
    if (cell.change !== undefined || !isChance) cell.change = firsts[keys.find(keyOf(cell))] ?? cell.change
  }
}

/** The stored results that may show part of a replaced value. The spreadsheet program computes them again. */
function outdatedResults(sheets: readonly HeldSheet[], replaced: ReplacedValues): Set<HeldCell> {
  for (const sheet of sheets)
    for (const cell of cellsOf([sheet])) if (cell.change !== undefined) sheet.changed.add(cell.left)
  const formulas = formulasOfReplaced(sheets)
  const outdated = new Set<HeldCell>()
  const lookedUp = new Map<string, boolean>()
  for (const cell of cellsOf(sheets)) {
    const { formula, change, text } = cell
    if (!formula || typeof change === 'string') continue
    if (formulas.has(formula) || replaced.leaveTraceIn(text)) outdated.add(cell)
    if (formula.isLookup) lookedUp.set(text, false)
  }
  // A lookup that found a cell which stays visible shows nothing new.
  for (const { formula, change, text } of cellsOf(lookedUp.size > 0 ? sheets : []))
    if (!formula && change === undefined && lookedUp.has(text)) lookedUp.set(text, true)
  for (const cell of outdated) if (cell.formula?.isLookup && lookedUp.get(cell.text)) outdated.delete(cell)
  return outdated
}

function writeCell(
  { element: cell, text }: SheetCell,
  held: HeldCell | undefined,
  isOutdated: boolean,
  strings: SharedStrings,
): void {
  const [formula, value, inline] = [child(cell, 'f'), child(cell, 'v'), child(cell, 'is')]
  const change = held?.change
  const edits = typeof change === 'string' ? [{ start: 0, end: text.length, replacement: change }] : (change ?? [])
  cell.children = [formula, !isOutdated && (inline ?? value)].filter((part) => typeof part === 'object')
  const readsCells = held?.formula && (held.formula.readsAnything || held.formula.columns.length > 0)
  if (isOutdated) {
    if (cell.attributes.t !== 'str') delete cell.attributes.t
    if (readsCells || edits.length === 0) return
  }
  if (inline && !isOutdated) editString(inline, edits)
  else if (cell.attributes.t === 's' && value?.children.length)
    setText(value, String(strings.add(stringNumberOf(cell), edits)))
  else if (edits.length === 0) return
  else if (formula && value && (readsCells || formula.attributes.t === 'shared') && !isOutdated) {
    cell.attributes.t = 'str'
    setText(value, escapeCellText(applyEdits(text, edits)))
  } else {
    // A number, or a formula that only spells the value out.
    cell.attributes.t = 'inlineStr'
    cell.children = []
    addText(append(cell, 'is'), applyEdits(text, edits))
  }
}

function addText(string: XmlElement, text: string): void {
  setText(append(string, 't', text.trim() === text ? {} : { 'xml:space': 'preserve' }), escapeCellText(text))
}

/** The guide to pronunciation goes too, since it spells a name a second time. */
function editString(string: XmlElement, edits: readonly TextEdit[]): void {
  for (const guide of elementsIn(string, 'rPh')) remove(guide)
  const pieces = runsOf(string).map((run) => ({
    text: textOfRun(run),
    write(text: string): void {
      setText(run, escapeCellText(text))
      run.attributes['xml:space'] = 'preserve'
    },
  }))
  editPieces(pieces, edits)
}

const stringNumberOf = (cell: XmlElement): number => Number.parseInt(ownText(child(cell, 'v')), 10)

/** A new list, which holds only what the cells of the copy show. */
class SharedStrings {
  readonly #reader: CellReader
  readonly #items = new XmlItems()
  /** By text, or by markup after a NUL. */
  readonly #numbers = new TextNumbers()
  #uses = 0

  constructor(reader: CellReader) {
    this.#reader = reader
  }

  add(original: number, edits: readonly TextEdit[]): number {
    const rich = this.#reader.richStrings.get(original)
    const tag = this.#reader.stringList?.tag.replace(/sst$/, 'si') ?? 'si'
    const string: XmlElement = rich ? copyOf(rich) : { tag, name: 'si', attributes: {}, children: [] }
    if (rich) editString(string, edits)
    const key = rich ? `\0${markupOf(string)}` : applyEdits(this.#reader.strings[original], edits)
    this.#uses++
    const known = this.#numbers.find(key)
    if (known >= 0) return known
    if (!rich) addText(string, key)
    this.#items.add(string)
    return this.#numbers.add(key)
  }

  write(): Uint8Array {
    const list = this.#reader.stringList as XmlElement
    Object.assign(list.attributes, { count: String(this.#uses), uniqueCount: String(this.#numbers.size) })
    return this.#items.writeInto(list, list)
  }
}
