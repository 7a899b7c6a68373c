import { readFileSync } from 'node:fs'
import { inflateSync } from 'node:zlib'
import { degrees, grayscale, PDFDocument, PDFName, PDFOperator, type PDFPage, PDFString } from 'pdf-lib'
import { beforeEach, expect, test } from 'vitest'
import { ANY_KNOWN_VALUE, poppler, rewriteBytes, textOfPdf } from '../../../test/support/documents.ts'
import { needProgram } from '../../../test/support/needs.ts'
import { decodePicture } from '../picture/codecs.ts'
import { readPicture } from '../picture/ocr.ts'

beforeEach((context) => void needProgram(context, 'pdftotext'))

async function pdf(fill: (page: PDFPage, document: PDFDocument) => unknown) {
  const document = await PDFDocument.create()
  const page = document.addPage([320, 120])
  page.setFontSize(12)
  await fill(page, document)
  return document.save({ useObjectStreams: false })
}

/** Every string of the file, from inside its streams too, however it is written. */
function everythingIn(file: Uint8Array) {
  const raw = Buffer.from(file).toString('latin1')
  const streams = [...raw.matchAll(/stream\r?\n(x.*?)endstream/gs)].map(([, data]) =>
    inflateSync(Buffer.from(data, 'latin1')).toString('latin1'),
  )
  const all = raw + streams.join('')
  return (all + all.replace(/<([0-9a-f]+)>/gi, (_, hex) => Buffer.from(hex, 'hex').toString('latin1'))).replaceAll(
    '\0',
    '',
  )
}

async function textSeenIn(file: Uint8Array) {
  const { words } = await readPicture(
    'page',
    decodePicture('page', poppler('pdftoppm', file, '-r', '150', '-png', '-')),
  )
  return words.map(({ text }) => text).join(' ')
}

test('letters leave the content, and their neighbours stay where they were', async () => {
  const input = await pdf((page) =>
    page.drawText('Dear Maria Garcia, welcome.\nThe next line is close.', { x: 20, y: 80, lineHeight: 11 }),
  )
  const { output, warnings } = await rewriteBytes('a.pdf', input)
  const placeOfWelcome = (file: Uint8Array) =>
    /xMin="(\d+)[^>]*>welcome/.exec(poppler('pdftotext', file, '-bbox', '-', '-').toString())?.[1]
  expect(warnings).toEqual([])
  expect(textOfPdf(output)).toMatch(/Dear <PERSON_M> ?, welcome\.\s+The next line is close\./)
  expect(placeOfWelcome(output)).toBe(placeOfWelcome(input) ?? 'missing')
  expect(everythingIn(input)).toMatch(ANY_KNOWN_VALUE)
  expect(everythingIn(output)).not.toMatch(ANY_KNOWN_VALUE)
})

test('a cell is read whole and with its header, though it wraps and the header is centred', async () => {
  const input = await pdf((page) => {
    for (const [text, x, y] of [
      ['Name', 40, 100],
      ['Birthday', 220, 100],
      ['Jo Kim', 10, 73],
      ['Jan 5,', 130, 80],
      ['1975', 130, 66],
      ['Al Diaz', 10, 45],
      ['3/9/1984', 130, 45],
    ] as const)
      page.drawText(text, { x, y })
  })
  const { seen } = await rewriteBytes('a.pdf', input)
  expect(seen.filter(({ field }) => field === 'date of birth').map(({ text }) => text)).toEqual(
    expect.arrayContaining(['Jan 5, 1975', '3/9/1984']),
  )
})

test('a cell that wraps at a hyphen is cut from the number that it touches', async () => {
  const input = await pdf((page) => {
    for (const [text, x, y] of [
      ['Employee', 20, 100],
      ['SSN', 118, 100],
      ['Tamsin Okonkwo-', 20, 80],
      ['Reyes', 20, 67],
      ['531-44-9021', 118, 80],
      ['Al Diaz', 20, 45],
      ['602-18-7735', 118, 45],
    ] as const)
      page.drawText(text, { x, y })
  })
  const { seen } = await rewriteBytes('a.pdf', input)
  expect(seen.map(({ text }) => text)).toEqual(expect.arrayContaining(['Tamsin Okonkwo-Reyes', '531-44-9021']))
})

test('an underscore, which lies under the line, is removed in place', async () => {
  const input = await pdf((page) => page.drawText('Login jo_kim\nThe next line', { x: 20, y: 80, lineHeight: 14 }))
  const { output, warnings } = await rewriteBytes('a.pdf', input, (text) =>
    text.startsWith('Login jo_kim') ? [{ start: 6, end: 12, replacement: '<U>' }] : [],
  )
  expect(warnings).toEqual([])
  expect(textOfPdf(output)).toMatch(/Login <U>\s+The next line/)
})

test('a value that the end of a line breaks is found', async () => {
  const input = await pdf((page) =>
    page.drawText('Ring 415-555-\n0132 and ask for Maria Gar-\ncia today', { x: 20, y: 80, lineHeight: 14 }),
  )
  expect(textOfPdf((await rewriteBytes('a.pdf', input)).output)).toMatch(
    /Ring +<NUMBER>\s+and ask for <PERSON_M>\s+today/,
  )
})

test.for([90, 180, 270])('a page turned by %i degrees is edited in place', async (angle) => {
  const input = await pdf((page) => {
    page.setRotation(degrees(angle))
    page.setCropBox(10, 10, 300, 100)
    page.drawText('Ask Maria Garcia today', { x: 20, y: 60 })
  })
  const { output, warnings } = await rewriteBytes('a.pdf', input)
  expect(warnings).toEqual([])
  expect(poppler('pdftotext', output, '-', '-').toString()).toMatch(/Ask\s+<PERSON_M>\s+today/)
})

test('hidden places are cleaned', async () => {
  const input = await pdf(async (page, document) => {
    const { context, catalog } = document
    document.setTitle('About Maria Garcia')
    document.setAuthor('mgarcia')
    page.drawText('Tomas Lindgren', { x: 900, y: 900 })
    const field = document.getForm().createTextField('client_surname')
    field.setText('Winterbottom')
    field.addToPage(page, { x: 20, y: 20, width: 150, height: 18 })
    const annotate = (more: object) =>
      page.node.addAnnot(context.register(context.obj({ Rect: [20, 60, 40, 80], ...more })))
    annotate({ Subtype: 'Text', Contents: PDFString.of('Call Peter Novak') })
    annotate({ Subtype: 'Link', A: { S: 'URI', URI: PDFString.of('mailto:maria@example.org') } })
    annotate({ Subtype: 'Stamp', AP: { N: context.register(context.stream('(Maria Garcia) Tj')) } })
    const bookmark = context.register(
      context.obj({ Title: PDFString.of('Visit to Maria Garcia'), Dest: [page.ref, 'Fit'] }),
    )
    catalog.set(PDFName.of('Outlines'), context.obj({ First: bookmark, Last: bookmark }))
    for (const owner of [catalog, page.node])
      owner.set(PDFName.of('Metadata'), context.register(context.stream('<x>Maria Garcia</x>')))
    context.register(context.stream('An earlier revision, about Maria Garcia'))
    await document.attach(Buffer.from('Notes by Peter Novak'), 'Maria_Garcia.txt')
  })
  const { output, seen, warnings } = await rewriteBytes('a.pdf', input)
  const all = everythingIn(output)
  expect(all).not.toMatch(ANY_KNOWN_VALUE)
  for (const kept of [
    'About <PERSON_M>',
    'Call <PERSON_P>',
    'Visit to <PERSON_M>',
    'mailto:%3CEMAIL%3E',
    'PERSON_M.txt',
    'Notes by <PERSON_P>',
  ]) {
    expect(all).toContain(kept)
  }
  expect(textOfPdf(output)).toContain('<PERSON_W>')
  expect(seen.find(({ text }) => text === 'Winterbottom')?.field).toBe('client surname')
  expect(warnings).toEqual([expect.stringContaining('stamp')])
})

test('a printed label is the hint for a field with a meaningless name, and for a value over its caption', async () => {
  const input = await pdf((page, document) => {
    page.drawText('Born', { x: 20, y: 95 })
    const field = document.getForm().createTextField('Text7')
    field.setText('1984-03-09')
    field.addToPage(page, { x: 70, y: 90, width: 150, height: 18 })
    page.drawText('Winterbottom\nSurname', { x: 20, y: 40, lineHeight: 15 })
  })
  const { seen } = await rewriteBytes('a.pdf', input)
  expect(seen.filter(({ field }) => field).map(({ field, text }) => `${field}=${text}`)).toEqual([
    'Surname=Winterbottom',
    'Born=1984-03-09',
  ])
})

test('text in a shared form, a spelled-out copy of it, and an unused form all go', async () => {
  const letterhead = await pdf((page) => page.drawText('From Peter Novak', { x: 20, y: 90 }))
  const input = await pdf(async (page, document) => {
    const [[shown], [unused]] = [await document.embedPdf(letterhead), await document.embedPdf(letterhead)]
    page.node.newXObject('Old', unused.ref)
    page.pushOperators(PDFOperator.of('BDC' as never, [PDFName.of('Span'), '<</Alt (Maria Garcia)>>']))
    page.drawText('Thanks', { x: 20, y: 40 })
    page.pushOperators(PDFOperator.of('EMC' as never))
    for (const each of [page, document.addPage([320, 120])]) each.drawPage(shown)
  })
  const { output } = await rewriteBytes('a.pdf', input)
  expect(everythingIn(output)).not.toMatch(ANY_KNOWN_VALUE)
  expect(textOfPdf(output).match(/From +<PERSON_P>/g)).toHaveLength(2)
})

test('a scan loses the pixels, also under a drawn box', async () => {
  const paper = await pdf((page) =>
    page.drawText('Please ring Maria Garcia about housing\nand tell Peter Novak afterwards', { x: 20, y: 80 }),
  )
  const input = await pdf(async (page, document) => {
    page.drawImage(await document.embedPng(poppler('pdftoppm', paper, '-r', '150', '-png', '-')), {
      width: 320,
      height: 120,
    })
    page.drawRectangle({ x: 58, y: 50, width: 72, height: 18 })
  })
  const { output, seen } = await rewriteBytes('a.pdf', input)
  expect(seen[0].text).toContain('Peter Novak')
  const visible = await textSeenIn(output)
  expect(visible).toMatch(/Please ring .*PERSON.* about housing/)
  expect(visible).not.toMatch(ANY_KNOWN_VALUE)
})

test('a value is joined over the end of a scanned page, past a footer that the scanner shifted', async () => {
  const scan = await PDFDocument.create()
  for (const [at, line] of ['She said that we may ring Maria', 'Garcia about housing.'].entries()) {
    const paper = await pdf((page) => {
      page.drawText(line, { x: 20, y: 80 })
      page.drawText(`Page ${at + 1}`, { x: 20, y: 20 + 3 * at })
    })
    const picture = await scan.embedPng(poppler('pdftoppm', paper, '-r', '150', '-png', '-'))
    scan.addPage([320, 120]).drawImage(picture, { width: 320, height: 120 })
  }
  const { output, seen } = await rewriteBytes('a.pdf', await scan.save())
  expect(seen[0].text).toContain('ring Maria Garcia about')
  const second = await PDFDocument.load(output)
  second.removePage(0)
  const visible = await textSeenIn(await second.save())
  expect(visible).toContain('about housing')
  expect(visible).not.toMatch(ANY_KNOWN_VALUE)
})

test('text that is drawn as outlines is painted over', async (context) => {
  const typed = await pdf((page) => page.drawText('Please ring Maria Garcia about housing', { x: 20, y: 80 }))
  const svg = poppler(needProgram(context, 'pdftocairo'), typed, '-svg', '-', '-').toString()
  const input = await pdf((page) => {
    for (const [, id, x, y] of svg.matchAll(/href="#([^"]+)" x="([\d.]+)" y="([\d.]+)"/g)) {
      const outline = new RegExp(`id="${id}">\\s*<path[^>]* d="([^"]+)"`).exec(svg)?.[1]
      if (outline) page.drawSvgPath(outline, { x: Number(x), y: 120 - Number(y), color: grayscale(0) })
    }
  })
  const { output, warnings } = await rewriteBytes('a.pdf', input)
  expect(await textSeenIn(output)).toMatch(/Please ring \S*PERSON\S* about housing/)
  expect(warnings.join()).toContain('became a picture')
})

test('encrypted, damaged and oversized files are refused', async () => {
  await expect(rewriteBytes('a.pdf', readFileSync('test/fixtures/documents/locked.pdf'))).rejects.toThrow(
    'a.pdf is encrypted.',
  )
  await expect(rewriteBytes('a.pdf', '%PDF-1.7\nnothing more')).rejects.toThrow('a.pdf is damaged')
  const long = await pdf((_, document) => Array.from({ length: 1000 }, () => document.addPage()))
  await expect(rewriteBytes('a.pdf', long)).rejects.toThrow('has more than 1,000 pages')
})

test('two headers that nearly touch each speak for their own column', async () => {
  const rows = [
    ['Tenant', 'Address', 'Account', 'Balance', 'Last paid', 'Action'],
    ['Maria Garcia', '7 Teal Walk', '412907', '12.50', '07/02/2025', 'Letter'],
    ['Peter Novak', '9 Mill Lane', '412388', '96.20', '28/02/2025', 'Visit'],
    ['Tomas Lindgren', '2 Kiln Road', '415016', '30.00', '15/11/2024', 'Letter'],
  ]
  const file = await pdf((page) => {
    page.setWidth(520)
    for (const [line, row] of rows.entries())
      for (const [at, x] of [10, 120, 220, 270, 340, 440].entries()) page.drawText(row[at], { x, y: 100 - 25 * line })
  })
  const { seen } = await rewriteBytes('arrears.pdf', file)
  expect(seen.find(({ text }) => text.includes('412388'))).toMatchObject({ text: '412388', field: 'Account' })
})
