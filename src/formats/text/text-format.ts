import { createHash } from 'node:crypto'
import { KithwiseError } from '../../error.ts'
import { applyEdits } from '../../text/edits.ts'
import { editPiecesAsync, type Piece } from '../../text/pieces.ts'
import { decodeStream, encodeStream, FileDecoder, isBinary } from './decode.ts'
import type { ByteSource, Bytes, FileFormat, RewriteJob } from './format.ts'
import { refuseGarbled } from './garbled.ts'
import { turnsBinary, valueTooLong } from './notices.ts'
import { rewriteSections, type Splitter } from './sections.ts'

export type Texts = AsyncIterable<string>

/** One JSON string or one line of a JSON log has to be held whole. */
const LONGEST_VALUE = 64 * 2 ** 20

const OPENING_LENGTH = 256

/** Each format asks for the same head in its turn. */
const headTexts = new WeakMap<Uint8Array, string | undefined>()

/** The start of a file as text, or undefined if it is binary. */
export function headText(head: Uint8Array): string | undefined {
  if (!headTexts.has(head)) headTexts.set(head, decodeHead(head))
  return headTexts.get(head)
}

function decodeHead(head: Uint8Array): string | undefined {
  const decoder = new FileDecoder('', { keepStrayBytes: true })
  try {
    // The decoder waits for more of a short text that has no line break.
    const text = decoder.write(head) || decoder.end()
    return isBinary(text) ? undefined : text
  } catch (error) {
    if (error instanceof KithwiseError) return undefined
    throw error
  }
}

/** Decodes, edits and encodes again, so that every byte outside an edit comes out as it went in. */
export function recode(source: ByteSource, job: RewriteJob, edit: (texts: Texts) => Texts): Bytes {
  const decoder = new FileDecoder(source.label, { keepStrayBytes: true })

  async function* checked(): Texts {
    let isFirst = true
    for await (const text of decodeStream(source.bytes, decoder)) {
      if (isBinary(text)) throw new KithwiseError('input', turnsBinary({ file: source.label }))
      refuseGarbled(text, decoder.encoding, source.label)
      if (isFirst && job.notes?.recall?.(encodingKey(text))) decoder.encoding.name = 'windows-1252'
      isFirst = false
      yield text
    }
  }

  // Where names were its only accents, a protected file is plain ASCII and no longer shows its encoding.
  async function* noted(texts: Texts): Texts {
    let opening = ''
    for await (const text of texts) {
      if (opening.length < OPENING_LENGTH) opening += text.slice(0, OPENING_LENGTH)
      yield text
    }
    if (decoder.encoding.name === 'windows-1252') job.notes?.keep?.(encodingKey(opening), 'windows-1252')
  }

  return encodeStream(noted(edit(checked())), decoder.encoding)
}

function encodingKey(opening: string): string {
  return `encoding:${createHash('sha256').update(opening.slice(0, OPENING_LENGTH)).digest('base64url')}`
}

/** Only a huge value makes a longer one, and several of those would fill the memory. */
const LONGEST_WAITING_BATCH = 2 ** 21

interface Batch {
  text: string
  pieces: Piece[]
}

/** The members of a format whose text is split into cells or values. */
export function splitFormat(
  name: string,
  splitter: NonNullable<FileFormat['splitter']>,
): Omit<FileFormat, 'recognizes'> {
  return {
    name,
    splitter,
    rewrite(source, job) {
      const { sections, rewrite } = job
      const open = splitter(source.label, job)
      if (!sections) return rewritePieces(source, job, open())
      return recode(source, job, async function* (texts) {
        const rest = yield* rewriteSections(texts[Symbol.asyncIterator](), { format: name, open, sections, rewrite })
        if (rest) yield* editBatches(batchesOf(after(rest.text, texts), open(rest.from), source.label), job)
      })
    },
  }
}

async function* after(first: string, texts: Texts): Texts {
  yield first
  yield* texts
}

export function rewritePieces(source: ByteSource, job: RewriteJob, splitter: Splitter): Bytes {
  return recode(source, job, (texts) => editBatches(batchesOf(texts, splitter, source.label), job))
}

async function* editBatches(batches: AsyncIterable<Batch>, { readAhead, rewrite }: RewriteJob): Texts {
  const started: (() => Promise<string>)[] = []
  for await (const { text, pieces } of batches) {
    const rewriter = readAhead?.start(pieces)
    started.push(async () => applyEdits(text, await editPiecesAsync(pieces, rewriter ? await rewriter() : rewrite)))
    const mayWait = readAhead && text.length < LONGEST_WAITING_BATCH ? readAhead.batches : 0
    for (const finish of started.splice(0, started.length - mayWait)) yield await finish()
  }
  for (const finish of started) yield await finish()
}

async function* batchesOf(texts: Texts, { split }: Splitter, label: string): AsyncIterable<Batch> {
  let held = ''
  let tryAgainAt = 0
  const takeBatch = (isLast: boolean): Batch => {
    const pieces: Piece[] = []
    const consumed = split(held, isLast, (piece) => pieces.push(piece))
    const text = held.slice(0, consumed)
    held = held.slice(consumed)
    return { text, pieces }
  }
  for await (const text of texts) {
    held += text
    if (held.length < tryAgainAt) continue
    const batch = takeBatch(false)
    if (held.length > LONGEST_VALUE) throw new KithwiseError('limit', valueTooLong({ file: label }))
    // Waiting for twice as much keeps the time for one huge value linear.
    tryAgainAt = held.length > 2 ** 16 ? Math.min(2 * held.length, LONGEST_VALUE + 1) : 0
    yield batch
  }
  yield takeBatch(true)
}
