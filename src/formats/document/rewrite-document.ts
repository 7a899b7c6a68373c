import { extname } from 'node:path'
import { KithwiseError, noticeOf } from '../../error.ts'
import type { Rewriter, TextEdit } from '../../text/edits.ts'
import { asReason, type Notice } from '../../text/notice.ts'
import type { ByteSource, Bytes, RewriteJob } from '../text/format.ts'
import { type EmbeddedFile, type OpenDocument, type Opener, type Opening, type Passage, quietly } from './document.ts'
import { kindOf } from './kinds.ts'
import { checkFileNesting, LIMITS, overLimit } from './limits.ts'
import { partAt, partLeftOut, valueRemains } from './notices.ts'
import { ReplacedValues } from './replaced-values.ts'

/** What the files inside a document share with it. */
interface Container {
  opening: Opening
  replaced: ReplacedValues
  /** One count for the outermost file, so that archives inside archives cannot multiply the limit. */
  unpacked: { label: string; bytes: number }
}

/** The rewriter is all that a nested file is handed of its container. */
const unpackedByRewriter = new WeakMap<Rewriter, Container['unpacked']>()

/** Finds, replaces, saves and reads back: the same steps for every format. Gives nothing until all have passed. */
export async function* rewriteDocument(open: Opener, source: ByteSource, job: RewriteJob): Bytes {
  const { label } = source
  checkFileNesting(label, job.depth)
  const opening = openingFor(label, job)
  const document = await open(await readWhole(label, source.bytes), opening)
  try {
    const replaced = new ReplacedValues(job.leftVisible)
    const found = await findEdits(document.passages, job.rewrite, replaced)
    const unpacked = unpackedByRewriter.get(job.rewrite) ?? { label, bytes: 0 }
    for (const { bytes } of document.members) unpacked.bytes += bytes.length
    if (unpacked.bytes > LIMITS.unpackedBytes) throw overLimit(unpacked.label, 'unpackedBytes')
    for (const member of document.members)
      member.replace(await rewriteMember(member, job, { opening, replaced, unpacked }))
    if (job.readOnly) return

    let at = 0
    for (const passage of document.passages) applyTo(passage, found[at++], replaced, job)
    found.length = 0
    const saved = await document.save(replaced)
    if (!replaced.isEmpty) checkGone(label, await (document.reopen?.(saved) ?? open(saved, quietly(label))), replaced)
    yield saved
  } finally {
    document.close?.()
  }
}

export async function readWhole(label: string, bytes: Bytes): Promise<Uint8Array> {
  const chunks: Uint8Array[] = []
  let length = 0
  for await (const chunk of bytes) {
    length += chunk.length
    if (length > LIMITS.fileBytes) throw overLimit(label, 'fileBytes')
    chunks.push(chunk)
  }
  return Buffer.concat(chunks)
}

function openingFor(label: string, job: RewriteJob): Opening {
  const said = new Set<string>()
  const warn = (warning: Notice): void => {
    if (!said.has(warning.text.en)) job.warn?.(warning)
    said.add(warning.text.en)
  }
  const leaveOut: Opening['leaveOut'] = ({ en: part, es: partInSpanish }, reason) => {
    const { file } = reason.facts
    const why = asReason(reason, typeof file === 'string' ? file : undefined)
    warn(partLeftOut({ file: label, part, partInSpanish, readOnly: job.readOnly === true, ...why }))
  }
  return { label, warn, leaveOut, printedWords: job.printedWords }
}

/** A text that goes whole, as most cells of a large sheet do, takes the room of its replacement alone. */
type Found = TextEdit[] | string | undefined

async function findEdits(passages: Iterable<Passage>, rewrite: Rewriter, replaced: ReplacedValues): Promise<Found[]> {
  const found: Found[] = []
  for (const { text, context, isSetting } of passages) {
    const answer = isSetting || !text.trim() ? [] : rewrite(text, context)
    const edits = Array.isArray(answer) ? answer : await answer
    replaced.record(text, edits)
    found.push(
      edits.length === 0 ? undefined : edits[0].end - edits[0].start === text.length ? edits[0].replacement : edits,
    )
  }
  return found
}

function applyTo(passage: Passage, found: Found, replaced: ReplacedValues, job: RewriteJob): void {
  const { text, otherwise, isSetting, isQuantity } = passage
  const own = typeof found === 'string' ? [{ start: 0, end: text.length, replacement: found }] : (found ?? [])
  const edits = isQuantity ? own : replaced.complete(text, own, !isSetting)
  const all =
    edits.length === 0 && otherwise !== undefined && text
      ? [{ start: 0, end: text.length, replacement: otherwise }]
      : edits
  if (all.length > own.length) job.onCompleted?.(text, passage.context.place, all)
  if (all.length > 0) passage.apply(all)
}

async function rewriteMember(
  member: EmbeddedFile,
  job: RewriteJob,
  { opening, replaced, unpacked }: Container,
): Promise<Uint8Array | undefined> {
  if (member.bytes.length === 0) return member.bytes
  const label = `${opening.label}, ${member.place}`
  const onCompleted = (text: string, place: string, edits: readonly TextEdit[]): void =>
    job.onCompleted?.(text, `${member.place}, ${place}`, edits)
  const rewrite: Rewriter = async (text, context) => {
    const edits = await job.rewrite(text, { ...context, place: `${member.place}, ${context.place}` })
    replaced.record(text, edits)
    const all = member.standsAlone || job.readOnly ? edits : replaced.complete(text, edits)
    if (all.length > edits.length) onCompleted(text, context.place, all)
    return all
  }
  unpackedByRewriter.set(rewrite, unpacked)
  try {
    const source = { label, name: member.name, bytes: inOneChunk(member.bytes) }
    return await readWhole(
      label,
      job.rewriteNested(source, {
        rewrite,
        onCompleted,
        leftVisible: job.leftVisible,
        warn: job.warn,
        readOnly: job.readOnly,
        printedWords: job.printedWords,
      }),
    )
  } catch (error) {
    if (!(error instanceof KithwiseError) || !mayBeLeftOut(member, error)) throw error
    const { advice, ...reason } = noticeOf(error)
    opening.leaveOut(partAt(member.place), error.code === 'dependency' ? { ...reason, advice } : reason)
    return undefined
  }
}

/** A damaged or encrypted document in an archive fails the archive, as it would fail a batch. */
function mayBeLeftOut(member: EmbeddedFile, error: KithwiseError): boolean {
  if (error.code === 'dependency') return true
  return error.code === 'input' && !(member.standsAlone && kindOf(extname(member.name).toLowerCase(), member.bytes))
}

async function* inOneChunk(bytes: Uint8Array): Bytes {
  yield bytes
}

function checkGone(label: string, saved: OpenDocument, replaced: ReplacedValues): void {
  try {
    for (const { text, context, isSetting, isQuantity } of saved.passages) {
      if (!isQuantity && replaced.remainIn(text, !isSetting))
        throw new KithwiseError('check', valueRemains({ file: label, place: context.place }))
    }
  } finally {
    saved.close?.()
  }
}
