import { basename } from 'node:path'
import { fileSource } from '../../formats/rewrite-file.ts'
import type { ByteSource, Bytes, Rewriting } from '../../formats/text/format.ts'
import { rewriteSource } from '../../formats/text/formats.ts'
import type { Rewriter } from '../../text/edits.ts'
import { NOBODY } from '../lexicon/lexicon.ts'
import { Scene } from '../mentions/scene.ts'
import type { Scrubbed, Scrubber } from '../mentions/scrubber.ts'
import type { ReleaseInput } from './read-inputs.ts'

interface Rewritten {
  scene: Scene
  edits: Scrubbed[][]
  chunks: Uint8Array[]
}

/** Shows the scrubber every text of a document, a withheld person's too. */
export function learnFromDocument(file: ReleaseInput, scrubber: Scrubber): Promise<void> {
  return readThrough(sourceOf(file), (text, { field, isHeading }) => {
    if (!isHeading) scrubber.learn(text, field)
  })
}

/** The document with its mentions replaced, or nothing if it proves to be a withheld person's own. */
export async function releaseDocument(
  file: ReleaseInput,
  subject: number,
  scrubber: Scrubber,
  warn: Rewriting['warn'],
): Promise<Uint8Array[] | undefined> {
  const { lexicon, shiftsDates } = scrubber.settings
  const own = subject === NOBODY && shiftsDates ? await onlyPersonIn(file, scrubber) : subject
  const first = await rewriteIn(new Scene(lexicon, own), file, scrubber, warn)
  // The address that tells two namesakes apart may come a paragraph after the name.
  const wiser = first.scene.forSecondPass()
  const { scene, edits, chunks } = wiser ? await rewriteIn(wiser, file, scrubber) : first
  if (scrubber.isAboutWithheld(scene)) return undefined
  scrubber.count(edits.flat())
  return chunks
}

async function rewriteIn(
  scene: Scene,
  file: ReleaseInput,
  scrubber: Scrubber,
  warn?: Rewriting['warn'],
): Promise<Rewritten> {
  const edits: Scrubbed[][] = []
  const rewrite: Rewriter = (text, { field }) => edits[edits.push(scrubber.scrub(text, scene, field)) - 1]
  const chunks: Uint8Array[] = []
  for await (const chunk of rewriteSource(sourceOf(file), { rewrite, warn })) chunks.push(chunk)
  return { scene, edits, chunks }
}

/** Dates can shift only by one person's offset, and the first date may come before the first name. */
async function onlyPersonIn(file: ReleaseInput, scrubber: Scrubber): Promise<number> {
  const scene = new Scene(scrubber.settings.lexicon)
  await readThrough(sourceOf(file), (text, { field }) => void scrubber.scrub(text, scene, field))
  return scene.mentioned.size === 1 ? [...scene.mentioned.keys()][0] : NOBODY
}

/** Shows every text of a file to `visit`, and writes nothing. */
export async function readThrough(
  source: ByteSource,
  visit: (...passage: Parameters<Rewriter>) => void,
): Promise<void> {
  const rewrite: Rewriter = (text, context) => {
    visit(text, context)
    return []
  }
  for await (const _ of rewriteSource(source, { rewrite, readOnly: true }));
}

function sourceOf({ origin }: ReleaseInput): ByteSource {
  if (typeof origin === 'string') return fileSource(origin)
  async function* whole(bytes: Uint8Array): Bytes {
    yield bytes
  }
  return { label: origin.name, name: basename(origin.name), bytes: whole(origin.bytes) }
}
