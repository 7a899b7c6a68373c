import { SaxesParser } from 'saxes'
import { checkElementNesting, checkMarkupSize, damaged } from '../document/limits.ts'
import { FileDecoder } from '../text/decode.ts'

export interface XmlElement {
  /** As written, with its prefix. */
  tag: string
  /** Without the prefix, which a file is free to choose. */
  name: string
  attributes: Record<string, string>
  children: (XmlElement | string)[]
  parent?: XmlElement
}

export const withoutPrefix = (tag: string): string => tag.slice(tag.indexOf(':') + 1)

/** The elements of a long list, such as a sheet's rows. Each is handed over when it ends, and left out of the tree. */
export interface LongList {
  name: string
  parent?: string
  take(element: XmlElement): void
}

export type XmlBytes = Uint8Array | { length: number; pieces(): Iterable<Uint8Array> }

const PIECE_BYTES = 1 << 16

/** Keeps elements, attributes and text. Comments and instructions are dropped: no Office program shows them. */
export function parseXml(label: string, bytes: XmlBytes, list?: LongList): XmlElement {
  const top: XmlElement = { tag: '', name: '', attributes: {}, children: [] }
  let open = top
  let depth = 0
  let [handedOver, itemStart] = [0, 0]
  const parser = new SaxesParser()
  const isItem = ({ name, parent }: XmlElement): boolean =>
    name === list?.name && (list.parent === undefined || parent?.name === list.parent)
  const addText = (text: string): void => void open.children.push(text)
  parser.on('opentag', ({ name: tag, attributes }) => {
    checkElementNesting(label, ++depth)
    const element = { tag, name: withoutPrefix(tag), attributes, children: [], parent: open }
    if (!isItem(element)) open.children.push(element)
    else if (itemStart === 0) itemStart = parser.position
    open = element
  })
  parser.on('closetag', () => {
    if (isItem(open)) {
      list?.take(open)
      handedOver += parser.position - itemStart
      itemStart = parser.position
    }
    depth--
    open = open.parent ?? top
  })
  parser.on('text', addText)
  parser.on('cdata', addText)
  parser.on('error', () => {
    throw damaged(label, 'xml-part', { line: parser.line, column: parser.column })
  })
  if (!list) checkMarkupSize(label, bytes.length)
  const decoder = new FileDecoder(label)
  for (const piece of 'pieces' in bytes ? bytes.pieces() : [bytes]) {
    for (let at = 0; at < piece.length; at += PIECE_BYTES) {
      parser.write(decoder.write(piece.subarray(at, at + PIECE_BYTES)))
      checkMarkupSize(label, parser.position - handedOver)
    }
  }
  parser.write(decoder.end()).close()
  const [root] = elementsIn(top)
  root.parent = undefined
  return root
}

const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\r\n'

export function writeXml(root: XmlElement): Uint8Array {
  return Buffer.from(DECLARATION + markupOf(root))
}

/** The items of a long list, written one at a time and held as bytes. */
export class XmlItems {
  #bytes: Buffer
  #length = 0
  #markup = ''

  /** Room that is never written to takes no memory, so `room` may be generous. */
  constructor(room = PIECE_BYTES) {
    this.#bytes = Buffer.allocUnsafe(room)
  }

  add(item: XmlElement): void {
    this.#markup += markupOf(item)
    if (this.#markup.length >= PIECE_BYTES) this.#flush()
  }

  /** Leaves `spare` bytes of room after them. */
  #flush(spare = 0): void {
    const needed = this.#length + Buffer.byteLength(this.#markup) + spare
    if (needed > this.#bytes.length) {
      const longer = Buffer.allocUnsafe(2 * needed)
      this.#bytes.copy(longer, 0, 0, this.#length)
      this.#bytes = longer
    }
    this.#length += this.#bytes.write(this.#markup, this.#length)
    this.#markup = ''
  }

  /** The whole part, with the items as all that `list` holds. */
  writeInto(root: XmlElement, list: XmlElement | undefined): Uint8Array {
    // XML cannot hold a NUL, so it marks the place safely.
    if (list) list.children = ['\0']
    const [before, after = ''] = markupOf(root).split('\0')
    const opening = Buffer.from(DECLARATION + before)
    this.#markup += after
    this.#flush(opening.length)
    this.#bytes.copyWithin(opening.length, 0, this.#length).set(opening)
    return this.#bytes.subarray(0, opening.length + this.#length)
  }
}

const byNumber = (character: string): string => `&#${character.charCodeAt(0)};`
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' }
const escaped = (character: string): string => ENTITIES[character] ?? byNumber(character)

export function markupOf(node: XmlElement | string): string {
  if (typeof node === 'string') return node.replace(/[&<>\r]/g, escaped)
  let markup = `<${node.tag}`
  for (const [name, value] of Object.entries(node.attributes)) {
    markup += ` ${name}="${value.replace(/[&<>"\t\n\r]/g, escaped)}"`
  }
  return node.children.length === 0 ? `${markup}/>` : `${markup}>${node.children.map(markupOf).join('')}</${node.tag}>`
}

export function elementsIn(parent: XmlElement | undefined, name?: string): XmlElement[] {
  const elements = (parent?.children ?? []).filter((child) => typeof child !== 'string')
  return name ? elements.filter((element) => element.name === name) : elements
}

export function child(parent: XmlElement | undefined, name: string): XmlElement | undefined {
  return parent?.children.find((node): node is XmlElement => typeof node !== 'string' && node.name === name)
}

/** The element and all below it, in the order of the file. */
export function descendants(root: XmlElement | undefined, name?: string): XmlElement[] {
  const found: XmlElement[] = []
  const visit = (node: XmlElement | string): void => {
    if (typeof node === 'string') return
    if (!name || node.name === name) found.push(node)
    node.children.forEach(visit)
  }
  if (root) visit(root)
  return found
}

export function ancestor(element: XmlElement, ...names: string[]): XmlElement | undefined {
  const { parent } = element
  return !parent || names.includes(parent.name) ? parent : ancestor(parent, ...names)
}

export function attribute(element: XmlElement | undefined, name: string): string | undefined {
  return Object.entries(element?.attributes ?? {}).find(([tag]) => withoutPrefix(tag) === name)?.[1]
}

export function ownText(element: XmlElement | undefined): string {
  let text = ''
  for (const node of element?.children ?? []) if (typeof node === 'string') text += node
  return text
}

export function setText(element: XmlElement, text: string): void {
  element.children = [text, ...elementsIn(element)]
}

export function remove(element: XmlElement | undefined): void {
  if (element?.parent) element.parent.children = element.parent.children.filter((node) => node !== element)
}

/** Adds an element in its parent's namespace. */
export function append(parent: XmlElement, name: string, attributes: Record<string, string> = {}): XmlElement {
  const element = { tag: parent.tag.replace(/[^:]*$/, name), name, attributes, children: [], parent }
  parent.children.push(element)
  return element
}

export function copyOf(element: XmlElement, parent?: XmlElement): XmlElement {
  const copy: XmlElement = { ...element, attributes: { ...element.attributes }, children: [], parent }
  copy.children = element.children.map((node) => (typeof node === 'string' ? node : copyOf(node, copy)))
  return copy
}
