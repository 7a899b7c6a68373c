import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate'
import { afterAll, describe, expect, type TestContext, test } from 'vitest'
import {
  ANY_KNOWN_VALUE,
  convertWithLibreOffice,
  poppler,
  rewriteBytes,
  textOfPdf,
} from '../../../test/support/documents.ts'
import { needLibreOffice, needProgram } from '../../../test/support/needs.ts'

const folder = mkdtempSync(join(tmpdir(), 'kithwise-'))
afterAll(() => rmSync(folder, { recursive: true, force: true }))

const SOURCES = {
  'letter.docx': ['letter.fodt', 'writer'],
  'clients.xlsx': ['clients.fods', 'calc'],
  'slides.pptx': ['slides.fodp', 'impress'],
} as const
const read = (name: string) => readFileSync(join(folder, name))
const partsOf = (file: Uint8Array) =>
  Object.fromEntries(Object.entries(unzipSync(file)).map(([name, bytes]) => [name, strFromU8(bytes)]))

async function makeAndProtect(soffice: string, name: string) {
  convertWithLibreOffice(soffice, folder, name.slice(-4), resolve('test/fixtures/documents', SOURCES[name][0]))
  const result = await rewriteBytes(name, read(name))
  writeFileSync(join(folder, `safe-${name}`), result.output)
  convertWithLibreOffice(soffice, folder, 'pdf', join(folder, `safe-${name}`), join(folder, name))
  return result
}

const made: Record<string, ReturnType<typeof makeAndProtect>> = {}
function protectedFile(context: TestContext, name: string) {
  needProgram(context, 'pdftotext')
  made[name] ??= makeAndProtect(needLibreOffice(context, SOURCES[name][1]), name)
  return made[name]
}

describe('files made by LibreOffice', () => {
  test.for(Object.keys(SOURCES))('no part of %s keeps a value', async (name, context) => {
    const { output } = await protectedFile(context, name)
    expect(JSON.stringify(partsOf(read(name)))).toMatch(ANY_KNOWN_VALUE)
    for (const [part, content] of Object.entries(partsOf(output))) expect(content, part).not.toMatch(ANY_KNOWN_VALUE)
  })

  test('a document opens again with a token in each place', async (context) => {
    const { output, seen } = await protectedFile(context, 'letter.docx')
    const text = textOfPdf(read('safe-letter.pdf'))
    for (const line of [
      'Case file of <PERSON_M>',
      'We met <PERSON_M> on Tuesday',
      'Witnessed by <PERSON_T>',
      'call <NUMBER>',
      'Boxed note for <PERSON_M>',
    ]) {
      expect(text).toContain(line)
    }
    const parts = partsOf(output)
    expect(parts['word/comments.xml']).toContain('Ask &lt;PERSON_T&gt; first.')
    expect(parts['word/document.xml']).toMatch(/<w:delText[^>]*>by &lt;PERSON_T&gt;/)
    expect(parts['word/_rels/document.xml.rels']).toContain('mailto:%3CEMAIL%3E')
    expect(parts['word/_rels/document.xml.rels']).toContain('https://example.org/guide')
    expect(seen.find(({ text }) => text === 'Winterbottom')?.field).toMatch(/last name/i)
  })

  test('a workbook keeps its numbers, and its formulas follow a renamed sheet', async (context) => {
    const { output, seen } = await protectedFile(context, 'clients.xlsx')
    expect(textOfPdf(read('safe-clients.pdf'))).toMatch(/<PERSON_W> +<NUMBER> +<NUMBER> +25\.5.*<person_w>x.* 42/s)
    expect(partsOf(output)['xl/worksheets/sheet1.xml']).toContain("'PERSON_T'!B1*2")
    expect(seen).toContainEqual({ text: '1984-03-09', place: 'sheet 1, cell C2', field: 'date of birth' })
  })

  test('slides lose a name that is split over runs, and their notes too', async (context) => {
    const { output } = await protectedFile(context, 'slides.pptx')
    expect(textOfPdf(read('safe-slides.pdf'))).toContain('Thank you, <PERSON_M>, for the quilts.')
    expect(partsOf(output)['ppt/notesSlides/notesSlide1.xml']).toContain('Call &lt;PERSON_T&gt; on &lt;NUMBER&gt;.')
  })

  test('a printed document stays text, and poppler finds tokens alone', async (context) => {
    await protectedFile(context, 'letter.docx')
    const { output, warnings } = await rewriteBytes('letter.pdf', read('letter.pdf'))
    expect(warnings).toEqual([])
    expect(textOfPdf(output)).toContain('We met <PERSON_M> on Tuesday, and the office filed her form.')
    expect(textOfPdf(output) + poppler('pdfinfo', output, '-') + poppler('pdfinfo', output, '-url', '-')).not.toMatch(
      ANY_KNOWN_VALUE,
    )
  })
})

describe('parts that LibreOffice does not write', () => {
  const link = (id: string, target: string) => `<Relationship Id="${id}" Target="${target}"/>`
  const docx = (body: string, more: Record<string, string> = {}) => {
    const parts = {
      '[Content_Types].xml': '<Types/>',
      'word/document.xml': `<w:document><w:body>${body}</w:body></w:document>`,
      ...more,
    }
    return zipSync(Object.fromEntries(Object.entries(parts).map(([name, text]) => [name, strToU8(text)])))
  }

  test('what cannot be inspected goes, with a warning, and nothing points at it', async () => {
    const { output, warnings } = await rewriteBytes(
      'a.docx',
      docx('<o:OLEObject r:id="a"/><a:blip r:embed="b"/>', {
        'word/_rels/document.xml.rels': `<Relationships>${link('a', 'embeddings/o.bin')}${link('b', 'media/i.emf')}</Relationships>`,
        'word/embeddings/o.bin': 'Maria Garcia',
        'word/media/i.emf': 'Maria Garcia',
        'docProps/thumbnail.jpeg': 'Maria Garcia',
      }),
    )
    const parts = partsOf(output)
    expect(JSON.stringify(parts)).not.toMatch(/Maria|OLEObject|o\.bin|thumbnail/)
    expect(parts['word/_rels/document.xml.rels']).toContain('/word/media/left-out.png')
    expect(warnings).toEqual([
      'a.docx: embedded file 1 was left out. An embedded object cannot be inspected.',
      'a.docx: picture 2 was left out. A .emf file cannot be inspected.',
    ])
  })

  test('field codes, bookmarks, custom parts and unknown authors are cleaned', async () => {
    const { output } = await rewriteBytes(
      'a.docx',
      docx(
        `<w:p><w:bookmarkStart w:name="Maria_Garcia"/><w:r><w:instrText>HYPERLINK "mailto:maria@ex</w:instrText></w:r>
        <w:ins w:author="mg1984"><w:r><w:instrText>ample.org"</w:instrText></w:r></w:ins><x:new x:thing="by Maria Garcia"/></w:p>`,
        { 'customXml/item1.xml': '<client last="Winterbottom"><tel>415-555-0132</tel></client>' },
      ),
    )
    const all = JSON.stringify(partsOf(output))
    expect(all).not.toMatch(ANY_KNOWN_VALUE)
    expect(all).not.toContain('mg1984')
  })

  test("a footnote's number ends the value before it", async () => {
    const runs = [
      '<w:t>Write to maria@example.org.</w:t>',
      '<w:footnoteReference w:id="2"/>',
      '<w:t>Her case is open.</w:t>',
    ]
    const { output } = await rewriteBytes(
      'a.docx',
      docx(`<w:p>${runs.map((run) => `<w:r>${run}</w:r>`).join('')}</w:p>`),
    )
    expect(partsOf(output)['word/document.xml']).toMatch(/EMAIL&gt;\.<.*>Her case is open/)
  })

  test('an encrypted or broken file is refused', async () => {
    const locked = Buffer.concat([Buffer.from('d0cf11e0a1b11ae1', 'hex'), Buffer.from('EncryptedPackage', 'utf16le')])
    await expect(rewriteBytes('a.xlsx', locked)).rejects.toThrow('a.xlsx is encrypted.')
    await expect(rewriteBytes('a.docx', docx('<w:p>'))).rejects.toThrow(
      /a.docx is damaged: a part of it is not well-formed/,
    )
    await expect(rewriteBytes('a.docx', docx('<w:p>'.repeat(600)))).rejects.toThrow(/nests elements over 500 deep/)
  })
})
