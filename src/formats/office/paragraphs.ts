import { type CellRole, inColumns, labelCells } from '../document/cell-labels.ts'
import type { Passage } from '../document/document.ts'
import { LINE_BREAK, type PassagePiece, passageOf, textOfPieces } from '../document/passages.ts'
import {
  ancestor,
  attribute,
  child,
  descendants,
  elementsIn,
  ownText,
  setText,
  type XmlElement,
} from '../xml/xml-tree.ts'

/** A paragraph of Word or of a drawing, a spreadsheet's string, or a comment on a cell. */
const PARAGRAPH = new Set(['p', 'si', 'is', 'text'])
const BREAKS: Record<string, PassagePiece> = {
  tab: { text: '\t' },
  ptab: { text: '\t' },
  br: LINE_BREAK,
  cr: LINE_BREAK,
  noBreakHyphen: { text: '-' },
  // A note's number parts the words around it.
  footnoteReference: { text: ' ' },
  endnoteReference: { text: ' ' },
}

/** Tracked changes keep two versions of a paragraph in one. */
export type Version = 'current' | 'original'

/** Text that is read as part of its paragraph. */
export function isRunText(element: XmlElement): boolean {
  return /^(t|delText|instrText|delInstrText)$/.test(element.name) && ancestor(element, ...PARAGRAPH) !== undefined
}

function runPiece(element: XmlElement): PassagePiece {
  return {
    text: ownText(element),
    write(text) {
      setText(element, text)
      if (!element.tag.startsWith('a:')) element.attributes['xml:space'] = 'preserve'
    },
  }
}

/** The paragraph's own elements, without those of a text box inside it. */
function contentOf(paragraph: XmlElement): XmlElement[] {
  return elementsIn(paragraph).flatMap((element) =>
    PARAGRAPH.has(element.name) || element.name === 'pPr' ? [] : [element, ...contentOf(element)],
  )
}

export function piecesOf(paragraph: XmlElement, version: Version = 'current'): PassagePiece[] {
  return contentOf(paragraph).flatMap((element): PassagePiece[] => {
    if (element.name === 'rPh') return [LINE_BREAK]
    if (element.name in BREAKS) return [BREAKS[element.name]]
    if (element.name === 'delText') return version === 'original' ? [runPiece(element)] : []
    if (element.name !== 't') return []
    if (version === 'current') return [runPiece(element)]
    // The text around a deletion is context only. It is changed through the current version.
    return ancestor(element, 'ins', 'moveTo') ? [] : [{ text: ownText(element) }]
  })
}

/** The paragraphs of a part. Neighbours are read together; a labelled cell or form control is read by itself. */
export function paragraphPassages(root: XmlElement, place: string): Passage[] {
  const labels = labelsOfCells(root)
  const groups: { owner?: XmlElement; role?: CellRole; number: number; pieces: PassagePiece[] }[] = []
  const hidden: Passage[] = []
  for (const [at, paragraph] of descendants(root)
    .filter(({ name }) => PARAGRAPH.has(name))
    .entries()) {
    const cell = ancestor(paragraph, 'tc')
    const role = (cell && labels.get(cell)) ?? { field: titleOfControl(ancestor(paragraph, 'sdt')) }
    const { field } = role
    const owner = cell ?? (field ? paragraph.parent : ancestor(paragraph, 'txBody', 'txbxContent', 'comment'))
    const last = groups.at(-1)
    if (last && last.owner === owner) last.pieces.push(LINE_BREAK, ...piecesOf(paragraph))
    else groups.push({ owner, role, number: at + 1, pieces: piecesOf(paragraph) })
    hidden.push(...hiddenPassages(paragraph, `${place}, paragraph ${at + 1}`, field))
  }
  const shown = groups.map(({ pieces, role, number }) =>
    passageOf(pieces, { place: `${place}, paragraph ${number}`, ...role }),
  )
  return [...shown, ...hidden]
}

/** Deleted text, and the instructions of fields such as HYPERLINK, which Word also splits over runs. */
function hiddenPassages(paragraph: XmlElement, place: string, field?: string): Passage[] {
  const content = contentOf(paragraph)
  const passages: Passage[] = []
  if (content.some(({ name }) => name === 'delText')) {
    passages.push(passageOf(piecesOf(paragraph, 'original'), { place: `${place}, tracked change`, field }))
  }
  const instructions = content.flatMap((element) =>
    element.name === 'fldChar' ? [LINE_BREAK] : /nstrText$/.test(element.name) ? [runPiece(element)] : [],
  )
  if (instructions.length > 0) passages.push(passageOf(instructions, { place: `${place}, field` }))
  return passages
}

function titleOfControl(control: XmlElement | undefined): string | undefined {
  const settings = child(control, 'sdtPr')
  return attribute(child(settings, 'alias') ?? child(settings, 'tag'), 'val')
}

/** The rows of a table, each with its own cells, also where a content control wraps them. */
export function cellsOfTable(table: XmlElement): XmlElement[][] {
  const rows = descendants(table, 'tr').filter((row) => ancestor(row, 'tbl') === table)
  return rows.map((row) => descendants(row, 'tc').filter((cell) => ancestor(cell, 'tr') === row))
}

function labelsOfCells(root: XmlElement): Map<XmlElement, CellRole> {
  const textOfCell = (cell: XmlElement): string =>
    descendants(cell, 'p')
      .map((paragraph) => textOfPieces(piecesOf(paragraph)))
      .join(' ')
  // Slides keep an empty cell in each merged place. Word does so only below a cell.
  const spanOf = (cell: XmlElement): number => Number(attribute(child(child(cell, 'tcPr'), 'gridSpan'), 'val'))
  const labelled = descendants(root, 'tbl').flatMap((table) => {
    const rows = cellsOfTable(table).map((row) => {
      const skipped = Number(attribute(child(child(row[0] && ancestor(row[0], 'tr'), 'trPr'), 'gridBefore'), 'val'))
      const cells = row.map((cell) => ({ cell, text: textOfCell(cell), columns: spanOf(cell) }))
      return skipped > 0 ? [{ cell: table, text: '', columns: skipped }, ...cells] : cells
    })
    return [...labelCells(inColumns(rows))]
  })
  return new Map(labelled.map(([{ cell }, role]) => [cell, role]))
}
