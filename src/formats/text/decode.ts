import { isAscii, isUtf8 } from 'node:buffer'
import { createRequire } from 'node:module'
import type Iconv from 'iconv-lite'
import type * as Jschardet from 'jschardet'
import { KithwiseError } from '../../error.ts'
import { lazy } from '../../text/memoize.ts'
import { cutInCharacter, mixedEncodings, notText, unknownEncoding } from './notices.ts'
import { carry, encodeWithStrays, STRAY, utf8WithStrays, wholeUtf8Length } from './stray-bytes.ts'

const load = createRequire(import.meta.url)
const iconv = lazy((): typeof Iconv => load('iconv-lite'))
const jschardet = lazy((): typeof Jschardet => load('jschardet'))

export interface Encoding {
  /** As iconv-lite knows it. */
  name: string
  /** Whether the file begins with a byte order mark. Decoded text never holds it. */
  bom: boolean
}

export interface DecodeOptions {
  /** Carry bytes that break UTF-8 through to `encodeText` and do not refuse the file. Logs have such bytes. */
  keepStrayBytes?: boolean
  /** The encoding that the user named. */
  named?: string
  /** The encoding that a page or an XML file claims. It counts unless the bytes are Unicode. */
  declared?: string
}

const WESTERN = 'windows-1252'
const ENCODINGS = ['utf-8', 'utf-8-sig', 'utf-16', 'utf-16-le', 'utf-16-be', WESTERN]
const HEAD_BYTES = 512
const SAMPLE_BYTES = 1 << 14

/** UTF-8's accented letters and quotes, as Windows-1252 garbles them. */
const GARBLED_UTF8 = /\xc3[\x80-\xbf]|\xe2\x80|(?:[\xc4-\xef][\x80-\xbf]{1,2}){2}/

/** Control characters that no text has, not even a terminal's log or one that a crash padded with zeros. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it looks for
const CONTROL = /[\x01-\x06\x10-\x19]/g

export function isBinary(text: string): boolean {
  return (text.match(CONTROL)?.length ?? 0) > Math.max(4, text.length / 500)
}

/**
 * The one place where bytes become text. ASCII reads alike in UTF-8 and Windows-1252, so in a stream the choice waits
 * for the first other byte, and no file is read twice.
 */
export class FileDecoder {
  /** Right for all text given out so far. The object stays the same, so it can be handed to an encoder early. */
  readonly encoding: Encoding = { name: 'utf-8', bom: false }
  readonly #label: string
  readonly #options: DecodeOptions
  #decoder: ReturnType<typeof Iconv.getDecoder> | undefined
  #held: Buffer = Buffer.alloc(0)
  #started = false
  #settled = false
  #linesBefore = 0

  constructor(label: string, options: DecodeOptions = {}) {
    this.#label = label
    this.#options = options
    if (options.named !== undefined) this.#settle(options.named)
  }

  write(chunk: Uint8Array): string {
    const bytes = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length)
    return this.#read(this.#held.length > 0 ? Buffer.concat([this.#held, bytes]) : bytes, false)
  }

  end(): string {
    return this.#read(this.#held, true) + (this.#decoder?.end() ?? '')
  }

  #read(bytes: Buffer, isLast: boolean): string {
    // A finished line is enough to go on, so that a slow pipe is not kept waiting.
    const canRead = this.#started || isLast || bytes.length >= HEAD_BYTES || (bytes.length > 3 && bytes.includes(10))
    if (canRead && !this.#settled) this.#detect(bytes.subarray(0, isLast ? bytes.length : wholeUtf8Length(bytes)))
    const length = isLast ? bytes.length : canRead ? this.#wholeLength(bytes) : 0
    this.#held = Buffer.from(bytes.subarray(length))
    const text = this.#decode(bytes.subarray(0, length))
    if (this.#started || text === '') return text
    this.#started = true
    const head = text.slice(0, HEAD_BYTES)
    if (isBinary(head) || head.split('\0').length - 1 > Math.max(2, head.length / 50))
      throw new KithwiseError('input', notText({ file: this.#label }))
    this.encoding.bom = text[0] === '\ufeff'
    return this.encoding.bom ? text.slice(1) : text
  }

  #detect(bytes: Buffer): void {
    const hasZeros = !this.#started && bytes.subarray(0, HEAD_BYTES).includes(0)
    if (!hasZeros && isAscii(bytes)) return
    const from = hasZeros ? 0 : Math.max(0, bytes.findIndex((byte) => byte > 127) - 1)
    const sample = bytes.subarray(from, from + SAMPLE_BYTES)
    // The detector takes long to load, and has nothing to add where UTF-8's accented letters stand in sound UTF-8.
    const whole = sample.subarray(0, wholeUtf8Length(sample))
    if (!hasZeros && isUtf8(whole) && GARBLED_UTF8.test(whole.toString('latin1'))) {
      this.#settle('utf-8')
      return
    }
    const found = jschardet().detect(sample, { detectEncodings: ENCODINGS }).encoding?.toLowerCase()
    if (!this.#started && from === 0 && found?.startsWith('utf-16'))
      this.#settle(found.endsWith('be') || bytes[0] === 0xfe ? 'utf-16be' : 'utf-16le')
    // A UTF-8 file with a damaged line is no Windows-1252 file: that would garble every name in it.
    else if (found === WESTERN && !isAscii(sample) && !GARBLED_UTF8.test(sample.toString('latin1')))
      this.#settle(this.#options.declared ?? WESTERN)
    else if (found && !isAscii(sample)) this.#settle('utf-8')
  }

  #settle(name: string): void {
    this.#settled = true
    this.encoding.name = name
    if (name === 'utf-8') return
    if (!iconv().encodingExists(name)) {
      const kind = this.#options.named === undefined ? 'input' : 'usage'
      throw new KithwiseError(kind, unknownEncoding({ file: this.#label, encoding: name }))
    }
    this.#decoder = iconv().getDecoder(name, { stripBOM: false })
  }

  #wholeLength(bytes: Buffer): number {
    const { name } = this.encoding
    if (name === 'utf-8') return wholeUtf8Length(bytes)
    if (!name.startsWith('utf-16')) return bytes.length
    const even = bytes.length - (bytes.length % 2)
    const endsInsidePair = (bytes[even - (name === 'utf-16le' ? 1 : 2)] & 0xfc) === 0xd8
    return endsInsidePair ? even - 2 : even
  }

  #decode(bytes: Buffer): string {
    const { name } = this.encoding
    if (name.startsWith('utf-16') && bytes.length % 2)
      throw new KithwiseError('input', cutInCharacter({ file: this.#label }))
    if (!this.#decoder) return this.#decodeUtf8(bytes)
    const text = this.#decoder.write(bytes)
    return name === WESTERN && this.#options.keepStrayBytes
      ? text.replace(/\ufffd/g, (_, at) => carry(bytes[at]))
      : text
  }

  #decodeUtf8(bytes: Buffer): string {
    const isWhole = isUtf8(bytes)
    const text = isWhole ? bytes.toString() : utf8WithStrays(bytes)
    if (this.#options.keepStrayBytes) return text
    const sound = isWhole ? text.length : text.search(STRAY)
    for (let at = text.indexOf('\n'); at >= 0 && at < sound; at = text.indexOf('\n', at + 1)) this.#linesBefore++
    if (isWhole) return text
    if (!this.#started && (isBinary(text) || text.includes('\0')))
      throw new KithwiseError('input', notText({ file: this.#label }))
    throw new KithwiseError('input', mixedEncodings({ file: this.#label, line: this.#linesBefore + 1 }))
  }
}

export function decodeText(
  bytes: Uint8Array,
  label: string,
  options?: DecodeOptions,
): { text: string; encoding: Encoding } {
  const decoder = new FileDecoder(label, options)
  return { text: decoder.write(bytes) + decoder.end(), encoding: decoder.encoding }
}

/** The inverse of decoding, byte for byte. A character that the encoding lacks becomes a question mark. */
export function encodeText(text: string, { name }: Encoding): Uint8Array {
  if (name.startsWith('utf-16')) return iconv().encode(text, name)
  return encodeWithStrays(text, (piece) => (name === 'utf-8' ? Buffer.from(piece) : iconv().encode(piece, name)))
}

/** What to write before the first piece of text: nothing, if the file had no mark. */
export function byteOrderMark(encoding: Encoding): Uint8Array {
  return encodeText(encoding.bom ? '\ufeff' : '', encoding)
}

type Stream<T> = AsyncIterable<T> | Iterable<T>

/** No piece is empty, and none ends inside a character. */
export async function* decodeStream(chunks: Stream<Uint8Array>, decoder: FileDecoder): AsyncGenerator<string> {
  for await (const chunk of chunks) {
    const text = decoder.write(chunk)
    if (text) yield text
  }
  const rest = decoder.end()
  if (rest) yield rest
}

/** Give it the `encoding` of the decoder that feeds `pieces`: unchanged text comes out as the bytes that went in. */
export async function* encodeStream(pieces: Stream<string>, encoding: Encoding): AsyncGenerator<Uint8Array> {
  let marked = false
  for await (const text of pieces) {
    if (!text) continue
    if (!marked && encoding.bom) yield byteOrderMark(encoding)
    marked = true
    yield encodeText(text, encoding)
  }
  if (!marked && encoding.bom) yield byteOrderMark(encoding)
}
