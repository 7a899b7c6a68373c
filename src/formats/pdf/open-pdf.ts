import { KithwiseError, noticeOf } from '../../error.ts'
import { type OpenDocument, type Opening, type Passage, quietly } from '../document/document.ts'
import { cannotBeInspected } from '../document/notices.ts'
import { type PageWords, type Patch, pagePassages } from '../document/page-passages.ts'
import { authorPassage, linkPassage, valuePassage } from '../document/passages.ts'
import { labelledValues } from '../forms/pairs.ts'
import { scaleBox } from '../pages/page.ts'
import { printedWordsOf } from '../picture/open-picture.ts'
import type { Raster } from '../picture/raster.ts'
import { type AnnotationEntry, annotationsOn } from './annotations.ts'
import { Extras } from './extras.ts'
import { coversMost, picturesOn, renderOnly, WORDS_OF_A_TYPED_PAGE } from './page-pictures.ts'
import { type PagePlan, wordOfEntry } from './page-plan.ts'
import { isUnreadable, wordsOn } from './page-text.ts'
import { PdfDocument } from './pdf-document.ts'
import { loadPdfium } from './pdfium.ts'
import { writePdf } from './write-pdf.ts'

/** `needsOcr` spares the reading back from pictures in which nothing was painted over. */
export async function openPdf(
  bytes: Uint8Array,
  opening: Opening,
  needsOcr = (_page: number): boolean => true,
): Promise<OpenDocument> {
  const pdfium = await loadPdfium()
  const original = PdfDocument.open(pdfium, opening.label, bytes)
  try {
    const pages: ReadPage[] = []
    for (let index = 0; index < original.pageCount; index++)
      pages.push(await readPage(original, index, opening, needsOcr(index)))
    const plans = pages.map(({ plan }) => plan)
    const typed = pagePassages(
      pages.map(({ text }) => text),
      'as stored',
    )
    const scanned = pagePassages(
      pages.map(({ printed }) => printed),
      'by lines',
    )
    const extras = new Extras(original)
    return {
      passages: [
        ...pages.flatMap(({ passages }, at) => [...typed[at], ...scanned[at], ...passages]),
        ...extras.passages(),
      ],
      members: extras.members(),
      save: () =>
        PdfDocument.open(pdfium, opening.label, bytes).finishWith((working) =>
          writePdf(original, working, plans, extras, opening),
        ),
      reopen: (saved) => openPdf(saved, quietly(opening.label), (index) => plans[index].pixelPatches.length > 0),
      close: () => original.close(),
    }
  } catch (error) {
    original.close()
    throw error
  }
}

interface PageSurvey {
  plan: PagePlan
  /** For OCR: the pictures, or the whole page if its fonts do not say what they show. */
  pixels?: Raster
  /** For OCR: drawn shapes that may be letters, as in a logo. */
  outlines?: Raster
  /** Without OCR, next to nothing of it can be inspected. */
  isScan: boolean
}

function survey(document: PdfDocument, index: number, withOcr: boolean): PageSurvey {
  return document.withPage(index, (page) => {
    const { images, scale, hasOutlines } = picturesOn(document.label, page)
    const stored = wordsOn(page)
    const words = stored.filter((word) => !isUnreadable([word]))
    const pictures = words.length < stored.length ? 'page' : images.length > 0 ? 'read' : 'none'
    const annotations = annotationsOn(document, page)
    const plan: PagePlan = { index, words, annotations, textPatches: [], pixelPatches: [], scale, pictures }
    const isScan =
      pictures === 'page' ||
      coversMost(
        images.map(({ box }) => box),
        page,
      ) ||
      (hasOutlines && words.length < WORDS_OF_A_TYPED_PAGE)
    if (!withOcr) return { plan, isScan }
    if (pictures === 'page') return { plan, isScan, pixels: page.render(scale) }
    const pixels = pictures === 'read' ? renderOnly(page, 'image', scale) : undefined
    return { plan, isScan, pixels, outlines: hasOutlines ? renderOnly(page, 'path', scale) : undefined }
  })
}

interface ReadPage {
  plan: PagePlan
  text: PageWords
  /** What OCR read in its pictures. */
  printed: PageWords
  /** Of its drawings and annotations. */
  passages: Passage[]
}

async function readPage(document: PdfDocument, index: number, opening: Opening, withOcr: boolean): Promise<ReadPage> {
  const place = `page ${index + 1}`
  const { plan, pixels, outlines, isScan } = survey(document, index, withOcr)
  if (plan.annotations.opaque > 0)
    opening.leaveOut(
      {
        en: `a drawing, stamp, signature or file laid over ${place}`,
        es: `un dibujo, sello, firma o archivo superpuesto (${place})`,
      },
      cannotBeInspected({ what: 'It', whatInSpanish: 'su contenido' }),
    )

  const passages: Passage[] = []
  const text: PageWords = {
    words: plan.words,
    place,
    onPatch(patch) {
      plan.textPatches.push(patch)
      // A scan's unseen text says where the value is in the picture too, even if OCR reads it differently.
      if (isScan && plan.pictures === 'read') plan.pixelPatches.push({ ...patch, box: scaleBox(patch.box, plan.scale) })
    },
  }
  let printed: PageWords = { words: [], place: `${place}, picture`, onPatch: (patch) => plan.pixelPatches.push(patch) }
  const paintOutline = (patch: Patch): void => {
    plan.pixelPatches.push(patch)
    plan.hasDrawnValue = true
  }
  try {
    if (pixels) printed = await printedWordsOf(pixels, printed.place, opening, printed.onPatch)
    if (outlines) {
      const drawn = await printedWordsOf(outlines, `${place}, drawing`, opening, paintOutline)
      passages.push(...pagePassages([drawn], 'by lines').flat())
    }
  } catch (error) {
    if (isScan || !(error instanceof KithwiseError) || error.code !== 'dependency') throw error
    const reason = noticeOf(error)
    if (outlines)
      opening.leaveOut(
        {
          en: `each drawn shape on ${place} that may be a letter`,
          es: `cada trazo que podría ser una letra (${place})`,
        },
        reason,
      )
    plan.losesShapes = outlines !== undefined
    if (pixels) opening.leaveOut({ en: `each picture on ${place}`, es: `cada imagen (${place})` }, reason)
    if (pixels) plan.pictures = 'left out'
  }
  return { plan, text, printed, passages: [...passages, ...annotationPassages(plan, place)] }
}

function annotationPassages({ words, annotations: { entries, links, comments } }: PagePlan, page: string): Passage[] {
  // A field is often called "Text7", and only the label that is printed beside it says what it holds.
  const asWords = new Map(entries.filter(({ value }) => value.trim()).map((entry) => [entry, wordOfEntry(entry)]))
  const printed = asWords.size > 0 ? labelledValues([...words, ...asWords.values()]) : []
  const labelOf = (entry: AnnotationEntry): string | undefined =>
    printed.find((value) => value.words.some((word) => word === asWords.get(entry)))?.field ?? entry.label
  return [
    ...entries
      .filter(({ choice }) => choice === undefined)
      .map((entry) =>
        valuePassage(entry.value, { place: `${page}, form field`, field: labelOf(entry) }, (value) =>
          Object.assign(entry, { value }),
        ),
      ),
    ...links.map((link) => linkPassage(link.uri ?? '', `${page}, link`, (uri) => Object.assign(link, { uri }))),
    ...comments.flatMap((comment) => [
      valuePassage(comment.text, { place: `${page}, comment` }, (text) => Object.assign(comment, { text })),
      authorPassage(comment.author, `${page}, comment`, (author) => Object.assign(comment, { author })),
    ]),
  ]
}
