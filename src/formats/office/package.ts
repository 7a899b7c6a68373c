import { posix } from 'node:path'
import { damaged, encrypted } from '../document/limits.ts'
import { headText } from '../text/text-format.ts'
import {
  ancestor,
  append,
  descendants,
  elementsIn,
  parseXml,
  remove,
  writeXml,
  type XmlElement,
} from '../xml/xml-tree.ts'
import { unzip, zip } from '../zip/zip.ts'

const CONTENT_TYPES = '[Content_Types].xml'
const PROLOG = /<\?.*?\?>|<!--.*?-->/gs
const LONG_PART = /^\s*<(?:[\w.-]+:)?(worksheet|macrosheet|dialogsheet|sst)[\s/>]/

/** An Office file: a ZIP of parts that point at each other through relationships (ECMA-376, part 2). */
export class OfficePackage {
  readonly xml = new Map<string, XmlElement>()
  readonly binary = new Map<string, Uint8Array>()
  /** Sheets and shared strings, which may be too long to hold as trees. Their reader puts the rest of each in `xml`. */
  #unread: { name: string; root: string; bytes: Uint8Array }[] = []

  constructor(label: string, bytes: Uint8Array) {
    // Office wraps a file that has a password in its old compound format.
    const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
    if (bytes[0] === 0xd0 && bytes[1] === 0xcf && file.includes('EncryptedPackage', 0, 'utf16le'))
      throw encrypted(label)
    for (const part of unzip(label, bytes)) {
      const isXml = /\.(xml|rels|vml)$/i.test(part.name) && part.bytes.length > 0
      const root = isXml
        ? LONG_PART.exec(headText(part.bytes.subarray(0, 4096))?.replace(PROLOG, '') ?? '')?.[1]
        : undefined
      if (root) this.#unread.push({ ...part, root })
      else if (isXml) this.xml.set(part.name, parseXml(label, part.bytes))
      else if (!part.name.endsWith('/')) this.binary.set(part.name, part.bytes)
    }
    if (!this.xml.has(CONTENT_TYPES)) throw damaged(label, 'not-office')
  }

  /** The parts whose top element has this name, such as "worksheet". */
  roots(name: string): XmlElement[] {
    return [...this.xml.values()].filter((root) => root.name === name)
  }

  /** Each is given once, and not kept. */
  takeUnreadParts(...roots: string[]): [name: string, bytes: Uint8Array][] {
    const taken = this.#unread.filter(({ root }) => roots.includes(root))
    this.#unread = this.#unread.filter((part) => !taken.includes(part))
    return taken.map(({ name, bytes }) => [name, bytes])
  }

  /** The name of the part that a relationship of another part leads to. */
  target(from: string, id: string | undefined): string | undefined {
    const list = posix.join(posix.dirname(from), '_rels', `${posix.basename(from)}.rels`)
    const link = elementsIn(this.xml.get(list)).find(({ attributes }) => attributes.Id === id)
    return link && resolve(list, link)
  }

  /** Takes a part away, with whatever refers to it. */
  drop(name: string): void {
    for (const { list, link } of this.linksTo(name)) {
      remove(link)
      const owner = this.xml.get(list.replace(/_rels\/(.*)\.rels$/, '$1'))
      for (const element of descendants(owner)) dropReference(element, link.attributes.Id)
    }
    this.forget(name)
  }

  /** Puts a PNG in the place of a part, so that the page keeps its layout. */
  swapForPicture(name: string, png: Uint8Array): void {
    const blank = `${name.split('/')[0]}/media/left-out.png`
    for (const { link } of this.linksTo(name)) link.attributes.Target = `/${blank}`
    this.forget(name)
    const types = this.xml.get(CONTENT_TYPES)
    if (types && !this.binary.has(blank)) append(types, 'Override', { PartName: `/${blank}`, ContentType: 'image/png' })
    this.binary.set(blank, png)
  }

  /** `ready` holds the parts that were written already. */
  save(ready: ReadonlyMap<string, Uint8Array>): Uint8Array {
    const written = [...this.xml].map(([name, root]) => ({ name, bytes: ready.get(name) ?? writeXml(root) }))
    return zip([...written, ...[...this.binary].map(([name, bytes]) => ({ name, bytes }))])
  }

  private linksTo(name: string): { list: string; link: XmlElement }[] {
    return [...this.xml]
      .filter(([list]) => list.endsWith('.rels'))
      .flatMap(([list, root]) => elementsIn(root).map((link) => ({ list, link })))
      .filter(({ list, link }) => resolve(list, link) === name)
  }

  private forget(name: string): void {
    this.xml.delete(name)
    this.binary.delete(name)
    remove(elementsIn(this.xml.get(CONTENT_TYPES)).find(({ attributes }) => attributes.PartName === `/${name}`))
  }
}

function resolve(list: string, { attributes: { Target = '', TargetMode } }: XmlElement): string | undefined {
  if (TargetMode === 'External') return undefined
  return Target.startsWith('/') ? Target.slice(1) : posix.join(posix.dirname(list), '..', Target)
}

/** Wrappers that may not be left empty go with the object that they hold. */
function dropReference(element: XmlElement, id: string): void {
  const reference = Object.keys(element.attributes).find(
    (name) => /:(id|embed|link)$/.test(name) && !name.startsWith('w') && element.attributes[name] === id,
  )
  if (!reference) return
  if (element.name === 'pageSetup') delete element.attributes[reference]
  else if (element.name === 'oleObj') remove(ancestor(element, 'graphicFrame'))
  else if (element.name === 'externalData') remove(element)
  else remove(ancestor(element, 'oleObjects', 'controls', 'embeddedFontLst', 'ext') ?? element)
}
