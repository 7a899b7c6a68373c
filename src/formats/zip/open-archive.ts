import { posix } from 'node:path'
import { KithwiseError } from '../../error.ts'
import { defineNotice } from '../../text/notice.ts'
import type { EmbeddedFile, OpenDocument, Opening } from '../document/document.ts'
import { fileNamePassage } from '../document/passages.ts'
import { unzip, type ZipEntry, zip } from './zip.ts'

/** What macOS and Windows add to a folder. It holds names and previews, and nobody will miss it. */
const SYSTEM_FILE = /(^|\/)(__MACOSX\/|\.DS_Store$|Thumbs\.db$)/

export async function openArchive(bytes: Uint8Array, opening: Opening): Promise<OpenDocument> {
  const entries = unzip(opening.label, bytes)
  if (entries.some(({ name }) => name === '[Content_Types].xml')) {
    return (await import('../office/open-office.ts')).openOffice(bytes, opening)
  }
  if (entries[0]?.name === 'mimetype') {
    throw new KithwiseError('input', openDocument({ file: opening.label }))
  }

  const files = entries
    .filter(({ name }) => !name.endsWith('/') && !SYSTEM_FILE.test(name))
    .map(({ name, bytes }, at) => ({
      path: name.split(/[/\\]/).filter((step) => !/^\.{0,2}$/.test(step)),
      place: `file ${at + 1}`,
      bytes: bytes as Uint8Array | undefined,
    }))
  const members = files.map(
    (file): EmbeddedFile => ({
      name: file.path.at(-1) ?? '',
      place: file.place,
      bytes: file.bytes ?? new Uint8Array(),
      standsAlone: true,
      replace(changed) {
        file.bytes = changed
      },
    }),
  )
  const passages = files.flatMap(({ path, place }) =>
    path.map((step, at) =>
      fileNamePassage(step, `name of ${place}`, (name) => {
        path[at] = name
      }),
    ),
  )
  const kept = (): ZipEntry[] => files.flatMap(({ path, bytes }) => (bytes ? [{ name: path.join('/'), bytes }] : []))
  return { passages, members, save: () => zip(withDistinctNames(kept())) }
}

/** Two names may have become one. */
export function withDistinctNames(entries: ZipEntry[]): ZipEntry[] {
  const taken = new Set<string>()
  return entries.map(({ name, bytes }) => {
    const extension = posix.extname(name)
    let distinct = name || 'file'
    for (let copy = 2; taken.has(distinct.toLowerCase()); copy++) {
      distinct = `${name.slice(0, name.length - extension.length)} (${copy})${extension}`
    }
    taken.add(distinct.toLowerCase())
    return { name: distinct, bytes }
  })
}

const openDocument = defineNotice<{ file: string }>(
  'zip-open-document',
  ({ file }) => ({
    en: `${file} is an OpenDocument or EPUB file, which cannot be inspected.`,
    es: `${file} es un archivo OpenDocument o EPUB, que no se puede inspeccionar.`,
  }),
  () => ({ en: 'Save it as DOCX, XLSX, PPTX or PDF.', es: 'Guárdelo como DOCX, XLSX, PPTX o PDF.' }),
)
