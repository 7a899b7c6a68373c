import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import type { Worker as Thread } from 'node:worker_threads'
import type { Worker } from 'tesseract.js'
import { KithwiseError } from '../../error.ts'
import { defineNotice } from '../../text/notice.ts'
import type { Word } from '../pages/page.ts'
import type { Grey } from './raster.ts'

type Engine = Worker & { worker: Thread }

let engine: Promise<Engine> | undefined
let jobs = 0

/** Finds the optional packages, or says how to get them. */
export function locateOcr(
  label: string,
  resolve: (name: string) => string = createRequire(import.meta.url).resolve,
): string {
  try {
    resolve('tesseract.js')
    return join(dirname(resolve('@tesseract.js-data/eng')), '4.0.0_best_int')
  } catch (cause) {
    throw new KithwiseError('dependency', needsOcr({ file: label }), { cause })
  }
}

async function start(langPath: string): Promise<Engine> {
  const { createWorker, OEM, PSM } = (await import('tesseract.js')).default
  // With a path and no cache, it neither downloads its data nor writes a copy into the current folder.
  const worker = await createWorker('eng', OEM.LSTM_ONLY, { langPath, cacheMethod: 'none', errorHandler: () => {} })
  await worker.setParameters({
    tessedit_pageseg_mode: PSM.SINGLE_BLOCK,
    user_defined_dpi: '300',
    debug_file: '/dev/null',
  })
  return worker as Engine
}

/** The words of a clean, level picture. One engine serves the process, and keeps it alive only while it works. */
export async function recognize(label: string, { width, height, data }: Grey): Promise<Word[]> {
  engine ??= start(locateOcr(label))
  const tesseract = await engine
  if (jobs++ === 0) tesseract.worker.ref()
  try {
    const greyMap = Buffer.concat([Buffer.from(`P5\n${width} ${height}\n255\n`), data])
    const { blocks } = (await tesseract.recognize(greyMap, {}, { blocks: true, text: false })).data
    const lines = (blocks ?? []).flatMap((block) => block.paragraphs.flatMap((paragraph) => paragraph.lines))
    return lines.flatMap(({ words }) =>
      words.map(({ text, confidence, bbox }) => ({
        text,
        confidence: Math.min(0.99, confidence / 100),
        box: { left: bbox.x0, top: bbox.y0, right: bbox.x1, bottom: bbox.y1 },
      })),
    )
  } catch (cause) {
    throw new KithwiseError('input', ocrFailed({ file: label }), { cause })
  } finally {
    if (--jobs === 0) tesseract.worker.unref()
  }
}

const needsOcr = defineNotice<{ file: string }>(
  'picture-needs-ocr',
  ({ file }) => ({
    en: `${file} is a picture or a scan, and OCR is not installed.`,
    es: `${file} es una imagen o un escaneo, y el OCR no está instalado.`,
  }),
  () => ({
    en: 'Install it beside Kithwise: npm install tesseract.js@7 @tesseract.js-data/eng',
    es: 'Instálelo junto a Kithwise: npm install tesseract.js@7 @tesseract.js-data/eng',
  }),
)

const ocrFailed = defineNotice<{ file: string }>('picture-ocr-failed', ({ file }) => ({
  en: `${file} could not be read by OCR.`,
  es: `El OCR no pudo leer ${file}.`,
}))
