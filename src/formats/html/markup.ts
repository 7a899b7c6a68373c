import { Parser } from 'htmlparser2'
import { applyEdits, type Span, type TextEdit } from '../../text/edits.ts'
import { checkElementNesting, checkMarkupSize } from '../document/limits.ts'
import type { PassagePiece } from '../document/passages.ts'
import { byteOrderMark, decodeText, encodeText } from '../text/decode.ts'
import { refuseGarbled } from '../text/garbled.ts'

export interface Attribute {
  name: string
  value: string
  write(value: string): void
}

export interface Element {
  kind: 'element'
  name: string
  attributes: Attribute[]
  children: MarkupNode[]
  line: number
}

/** A `remark` is a comment or an instruction. */
export type MarkupNode = Element | { kind: 'text' | 'remark'; piece: Required<PassagePiece>; line: number }

/** An HTML or XML file as a tree whose edits go into the source, so that all else stays byte for byte. */
export class Markup {
  readonly root: Element = { kind: 'element', name: '', attributes: [], children: [], line: 1 }
  readonly source: string
  private readonly encode: (text: string) => Uint8Array
  private readonly edits = new Map<number, TextEdit>()

  constructor(label: string, bytes: Uint8Array, dialect: 'html' | 'xml') {
    checkMarkupSize(label, bytes.length)
    const { text, encode } = decodeMarkup(label, bytes)
    this.source = text
    this.encode = encode
    this.parse(label, dialect === 'xml')
  }

  save(): Uint8Array {
    return this.encode(
      applyEdits(
        this.source,
        [...this.edits.values()].sort((a, b) => a.start - b.start),
      ),
    )
  }

  private parse(label: string, xmlMode: boolean): void {
    const open = [this.root]
    const lineAt = lineCounter(this.source)
    let inCdata = false
    const here = (): Span => ({ start: parser.startIndex, end: parser.endIndex + 1 })
    const add = (kind: 'text' | 'remark', text: string, span: Span, encode: (text: string) => string): void => {
      const write = (changed: string): void =>
        void this.edits.set(span.start, { ...span, replacement: encode(changed) })
      open[open.length - 1].children.push({ kind, piece: { text, write }, line: lineAt(span.start) })
    }
    const addVerbatim = (
      kind: 'text' | 'remark',
      text: string,
      encode = (changed: string): string => changed,
    ): void => {
      const start = this.source.indexOf(text, parser.startIndex + 2)
      add(kind, text, { start, end: start + text.length }, encode)
    }

    const parser: Parser = new Parser(
      {
        onopentagname(name) {
          checkElementNesting(label, open.length)
          const element: Element = {
            kind: 'element',
            name,
            attributes: [],
            children: [],
            line: lineAt(parser.startIndex),
          }
          open[open.length - 1].children.push(element)
          open.push(element)
        },
        onattribute: (name, value) => {
          const span = { start: parser.startIndex, end: parser.endIndex }
          const write = (changed: string): void => {
            const written = this.source.slice(span.start, span.start + name.length)
            this.edits.set(span.start, {
              ...span,
              replacement: `${written}="${escapeText(changed).replaceAll('"', '&quot;')}"`,
            })
          }
          open[open.length - 1].attributes.push({ name, value, write })
        },
        onclosetag: () => void open.pop(),
        oncdatastart: () => {
          inCdata = true
        },
        oncdataend: () => {
          inCdata = false
        },
        ontext(text) {
          const isCode = !xmlMode && /^(script|style)$/.test(open[open.length - 1].name)
          if (inCdata) addVerbatim('text', text)
          else add('text', text, here(), isCode ? (code) => code : escapeText)
        },
        oncomment: (text) => addVerbatim('remark', text),
        onprocessinginstruction(name, text) {
          if (!/^(\?xml|!doctype)$/i.test(name))
            addVerbatim('remark', text.slice(1), (changed) => changed.replace(/[<>]/g, ''))
        },
      },
      { xmlMode },
    )
    parser.end(this.source)
  }
}

export function escapeText(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;')
}

/** For offsets that never go back. */
function lineCounter(source: string): (offset: number) => number {
  let line = 1
  let nextBreak = source.indexOf('\n')
  return (offset) => {
    for (; nextBreak >= 0 && nextBreak < offset; line++) nextBreak = source.indexOf('\n', nextBreak + 1)
    return line
  }
}

/** Unicode and Western files tell their encoding by their bytes. Any other has to declare it. */
function decodeMarkup(label: string, bytes: Uint8Array): { text: string; encode(text: string): Uint8Array } {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
  const declaration = /^<\?xml[^>]{0,80}encoding=["']([\w-]+)|<meta[^>]{0,80}charset=["']?([\w-]+)/i
  const [, inXml, inHtml] = declaration.exec(file.toString('latin1', 0, 2048)) ?? []
  // Pages that claim Latin-1 or UTF-8 and are neither were written in Windows-1252, as browsers assume too.
  const declared = [inXml ?? inHtml].find(
    (name) => !/^(utf|(us-)?ascii|iso-8859-1$|latin1|(windows-|cp)1252)/i.test(name),
  )
  const { text, encoding } = decodeText(bytes, label, { declared })
  refuseGarbled(text, encoding, label)
  return { text, encode: (changed) => Buffer.concat([byteOrderMark(encoding), encodeText(changed, encoding)]) }
}
