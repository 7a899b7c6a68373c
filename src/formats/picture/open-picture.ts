import { createHash } from 'node:crypto'
import type { OpenDocument, Opening } from '../document/document.ts'
import { printedTextOnly } from '../document/notices.ts'
import { type PageWords, type Patch, pagePassages } from '../document/page-passages.ts'
import { loadPdfium } from '../pdf/pdfium.ts'
import { decodePicture, encodeJpeg, encodePng, isJpeg } from './codecs.ts'
import { readPicture } from './ocr.ts'
import { paint } from './paint.ts'
import type { Raster } from './raster.ts'

/** The picture is encoded afresh from its pixels, so it keeps no EXIF data, preview or comment. */
export async function openPicture(bytes: Uint8Array, opening: Opening): Promise<OpenDocument> {
  const raster = decodePicture(opening.label, bytes)
  const patches: Patch[] = []
  const printed = await printedWordsOf(raster, 'picture', opening, (patch) => patches.push(patch))
  const encode = (): Uint8Array => (isJpeg(bytes) ? encodeJpeg(raster) : encodePng(raster))
  return {
    passages: pagePassages([printed], 'by lines').flat(),
    members: [],
    async save() {
      if (patches.length > 0) paint(await loadPdfium(), raster, patches)
      return encode()
    },
  }
}

const MOST_PICTURES_KEPT = 2000

type Printed = Omit<Awaited<ReturnType<typeof readPicture>>, 'level'>

async function readOnce(raster: Raster, { label, printedWords }: Opening): Promise<Printed> {
  if (!printedWords) return readPicture(label, raster)
  const digest = createHash('sha256').update(`${raster.width}:`).update(raster.data).digest('base64')
  const known = printedWords.get(digest) as Printed | undefined
  const { words, angle, toOriginal } = known ?? (await readPicture(label, raster))
  if (printedWords.size < MOST_PICTURES_KEPT) printedWords.set(digest, { words, angle, toOriginal })
  return { words, angle, toOriginal }
}

/** The printed text of a picture. Its edits come as patches, in pixels. */
export async function printedWordsOf(
  raster: Raster,
  place: string,
  opening: Opening,
  onPatch: (patch: Patch) => void,
): Promise<PageWords> {
  const { words, angle, toOriginal } = await readOnce(raster, opening)
  opening.warn(printedTextOnly({ file: opening.label }))
  const onTiltedPatch = (patch: Patch): void => onPatch({ ...patch, box: toOriginal(patch.box), tilt: angle })
  return { words, place, onPatch: onTiltedPatch }
}
