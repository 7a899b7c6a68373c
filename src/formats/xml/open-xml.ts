import { SaxesParser } from 'saxes'
import { KithwiseError } from '../../error.ts'
import { mayBeOwnIds, namesPerson } from '../../person/columns/own-ids.ts'
import { asPersonsId, isLongId } from '../../person/labels/id-labels.ts'
import { ISSUED_ID } from '../../text/json/field-names.ts'
import { defineNotice } from '../../text/notice.ts'
import type { OpenDocument, Opening, Passage } from '../document/document.ts'
import { damaged } from '../document/limits.ts'
import {
  LINE_BREAK,
  linkPassage,
  type PassagePiece,
  passageOf,
  textOfPieces,
  valuePassage,
} from '../document/passages.ts'
import { InlineFiles } from '../html/inline-files.ts'
import { type Element, Markup } from '../html/markup.ts'
import { withoutPrefix } from './xml-tree.ts'

const NAMESPACE = /^xmlns|[sS]chemaLocation$/
const DRAWING_TEXT = /^(id|aria-label|inkscape:label|sodipodi:docname|data-.*)$/
/** These say what a neighbour holds, as in `<field name="phone" value="...">`. */
const NAMING = /^(name|key)$/

const PARTS_OF_NAME = new Map([
  ['given', 'first name'],
  ['family', 'last name'],
])

/** As in C-CDA and FHIR. A font has a family too, but not inside a name or beside a given one. */
function holdsPartsOfName({ name, children }: Element): boolean {
  const has = (part: string): boolean =>
    children.some((node) => node.kind === 'element' && withoutPrefix(node.name) === part)
  return /name$/i.test(name) || (has('given') && has('family'))
}

function fieldOfAttribute(element: Element, name: string): string {
  return name === 'extension' && /^(?:id|setId)$/.test(withoutPrefix(element.name)) ? ISSUED_ID : withoutPrefix(name)
}

const ownText = ({ children }: Element): string =>
  children.length === 1 && children[0].kind === 'text' ? textOfPieces([children[0].piece]).trim() : ''

/** Whether an element, or one up to `depth` below it, holds a person's name. */
function holdsName(element: Element, depth: number): boolean {
  return (
    namesPerson(withoutPrefix(element.name), ownText(element)) ||
    element.attributes.some(({ name, value }) => namesPerson(withoutPrefix(name), value)) ||
    (depth > 0 && element.children.some((node) => node.kind === 'element' && holdsName(node, depth - 1)))
  )
}

/** Gives the field of a record's attribute or child, if that is the id of the person whom the record names. */
function ownIdsOf(record: Element): (key: string, value: string) => string | undefined {
  let isNamed: boolean | undefined
  return (key, value) => {
    if (!isLongId(value) || !mayBeOwnIds(`${withoutPrefix(record.name)}.${key}`, [value])) return undefined
    isNamed ??= holdsName(record, 2)
    return isNamed ? asPersonsId(key) : undefined
  }
}

export function openXml(bytes: Uint8Array, opening: Opening): OpenDocument {
  const markup = new Markup(opening.label, bytes, 'xml')
  checkWellFormed(opening.label, markup.source)
  const files = new InlineFiles(opening)
  const passages: Passage[] = []

  /** `flow` is the text of an ancestor that mixes text and elements. A value may run across those. */
  const visit = (element: Element, inDrawing: boolean, flow?: PassagePiece[], part?: string): void => {
    const place = `line ${element.line}`
    const isDrawing = inDrawing || element.name === 'svg'
    const named = element.attributes.find(({ name }) => NAMING.test(name))
    const hasValue = element.children.length > 0 || element.attributes.some(({ name }) => name === 'value')
    const isGeneric = /^(field|property|entry|item|param|attribute|column|data|value)$/i.test(element.name)
    const field = part ?? (isGeneric && hasValue ? named?.value : undefined) ?? withoutPrefix(element.name)
    const ownId = ownIdsOf(element)
    for (const { name, value, write } of element.attributes.filter(({ name }) => !NAMESPACE.test(name))) {
      if (files.holdsFile(value)) passages.push(passageOf(files.split({ text: value, write }, place), { place }))
      else if (/(^|:)(href|src)$/.test(name)) passages.push(linkPassage(value, place, write))
      else {
        const own = name === 'value' ? field : value === field ? undefined : fieldOfAttribute(element, name)
        passages.push({
          ...valuePassage(value, { place, field: ownId(own ?? name, value) ?? own }, write),
          isSetting: isDrawing && !DRAWING_TEXT.test(name),
        })
      }
    }

    const isMixed =
      element.name === 'text' || element.children.some((node) => node.kind === 'text' && node.piece.text.trim())
    const pieces = flow ?? []
    const isName = holdsPartsOfName(element)
    for (const node of element.children) {
      if (node.kind === 'element') {
        const part = isName ? PARTS_OF_NAME.get(withoutPrefix(node.name)) : undefined
        const id = ownId(withoutPrefix(node.name), ownText(node))
        visit(node, isDrawing, !part && (flow || isMixed) ? pieces : undefined, part ?? id)
        if (part || node.children.length === 0) pieces.push(LINE_BREAK)
      } else if (node.kind === 'remark') passages.push(passageOf([node.piece], { place: `line ${node.line}` }))
      else pieces.push(...(files.holdsFile(node.piece.text) ? files.split(node.piece, place) : [node.piece]))
    }
    if (!flow && textOfPieces(pieces).trim()) passages.push(passageOf(pieces, { place, field }))
  }
  visit(markup.root, false)
  return { passages, members: files.members, save: () => markup.save() }
}

function checkWellFormed(label: string, source: string): void {
  const parser = new SaxesParser()
  parser.on('doctype', (declaration) => {
    if (!declaration.includes('[')) return
    throw new KithwiseError('input', ownDeclarations({ file: label }))
  })
  parser.on('error', () => {
    throw damaged(label, 'xml', { line: parser.line, column: parser.column })
  })
  parser.write(source).close()
}

const ownDeclarations = defineNotice<{ file: string }>(
  'xml-own-declarations',
  ({ file }) => ({
    en: `${file} has declarations inside its DOCTYPE, which cannot be inspected.`,
    es: `${file} tiene declaraciones dentro de su DOCTYPE, que no se pueden inspeccionar.`,
  }),
  () => ({
    en: 'Expand them first, for example with: xmllint --noent --dropdtd',
    es: 'Expándalas primero, por ejemplo con: xmllint --noent --dropdtd',
  }),
)
