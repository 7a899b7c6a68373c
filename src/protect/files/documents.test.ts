import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { Readable } from 'node:stream'
import fc from 'fast-check'
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate'
import { PDFDocument, StandardFonts } from 'pdf-lib'
import { describe, expect, test } from 'vitest'
import { scratchFolder } from '../../../test/support/cli.ts'
import { rewriteBytes } from '../../../test/support/documents.ts'
import { readTables } from '../../formats/table/read-table.ts'
import { applyEdits } from '../../text/edits.ts'
import { Protector } from '../replace/protector.ts'
import { protectFiles } from './protect-files.ts'
import { restoreFiles } from './restore-files.ts'
import { scanFiles } from './scan-files.ts'
import { BatchSearch } from './search.ts'

const reporter = {
  warn() {},
  refuse(error) {
    throw error
  },
}
const batch = { ownFiles: [], send: async () => {} }
const filesIn = (folder: string) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name))
      .map((path) => [path.slice(folder.length + 1).replaceAll('\\', '/'), readFileSync(path, 'latin1')]),
  )

async function protectFolder(files: Record<string, string | Uint8Array>, options = {}) {
  const root = scratchFolder({})
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, 'in', name)), { recursive: true })
    writeFileSync(join(root, 'in', name), content)
  }
  const vault = { path: join(root, 'vault'), key: new Uint8Array(32).fill(7) }
  const summary = await protectFiles(
    { ...batch, paths: [join(root, 'in')], protection: {}, vault, ...options },
    reporter,
  )
  return { root, vault, summary, safe: filesIn(join(root, 'in.safe')) }
}

describe('a batch', () => {
  const files = {
    'a.txt': 'The code word is 731905264, said okwuosa.',
    'Chidera_Okwuosa/okwuosa notes.txt': 'Nothing new.',
    'Quarterly Budget/z.csv': 'first name,last name,ssn\nChidera,Okwuosa,731905264\nTotal,,\n',
  }

  test('loses a value in the files and names before the one that explains it, and restore undoes that', async () => {
    const { root, vault, safe } = await protectFolder(files)
    expect(JSON.stringify(safe)).not.toMatch(/okwuosa|chidera|731905264/i)
    expect(safe['Quarterly Budget/z.csv']).toMatch(/^first name,last name,ssn\n.*\nTotal,,\n$/)
    await restoreFiles({ ...batch, paths: [join(root, 'in.safe')], output: join(root, 'back'), vault }, reporter)
    expect(filesIn(join(root, 'back'))).toEqual(files)
  })

  test('is scanned as it is protected', async () => {
    const { root, summary } = await protectFolder({ 'a.txt': files['a.txt'], 'z.csv': files['Quarterly Budget/z.csv'] })
    const scan = await scanFiles({ paths: [join(root, 'in')] }, { ...reporter, find() {}, drained: async () => {} })
    expect(scan.counts).toEqual(summary.counts)
    expect(scan.total).toBe(5)
  })

  test('keeps apart two names that become one', async () => {
    const two = { 'Maria Garcia.txt': 'first', 'Peter Novak.txt': 'second' }
    const { safe } = await protectFolder(two, { protection: { mode: 'generic' }, vault: undefined })
    expect(safe).toEqual({ 'PERSON.txt': 'first', 'PERSON (2).txt': 'second' })
  })

  test('does not write one renamed copy over that of an earlier run', async () => {
    const root = scratchFolder({ 'Maria Garcia.txt': 'first', 'Peter Novak.txt': 'second' })
    for (const name of ['Maria Garcia.txt', 'Peter Novak.txt'])
      await protectFiles({ ...batch, paths: [join(root, name)], protection: {} }, reporter)
    expect(filesIn(root)).toMatchObject({ 'PERSON_1.safe.txt': 'first', 'PERSON_1 (2).safe.txt': 'second' })
  })

  test('searches a log afresh from where it has changed or grown', async () => {
    const lines = fc.array(fc.constantFrom('ok\n', 'to a@example.com\n', 'from bb@example.com\n'), { maxLength: 5 })
    await fc.assert(
      fc.asyncProperty(lines, lines, async (before, after) => {
        const protector = new Protector({ mode: 'redacted' })
        const search = new BatchSearch(protector)
        const bytes = Readable.from([Buffer.from(before.join(''))])
        await search.learn({ label: 'log', name: 'log', format: 'text', bytes })
        const [stream, pieces] = [search.rewriting('log', protector.openDocument()).openStream(), []]
        for (const line of after) pieces.push(await stream.push(line))
        const safe = [...pieces, await stream.end()].map(({ text, edits }) => applyEdits(text, edits)).join('')
        expect(safe).toBe(after.join('').replace(/\w+@example.com/g, '[REDACTED]'))
      }),
    )
  })
})

test('a workbook loses what its formats and formulas show, and keeps its totals and lookups', async () => {
  const text = (value) => `<c t="inlineStr"><is><t>${value}</t></is></c>`
  const computed = (formula, value) => `<c><f>${formula}</f><v>${value}</v></c>`
  const rows = [
    ['Surname', 'Ref', 'Gift', 'Tail', 'Asked', 'Found'].map(text).join(''),
    `${text('Stone')}<c s="1"><v>412338877</v></c><c><v>75</v></c>${computed('MOD(B2,10000)', 8877)}${text('stone')}${computed('VLOOKUP(E2,A2:C2,3,0)', 75)}`,
    `${text('Total')}<c/>${computed('SUM(C2:C2)', 75)}`,
  ]
  const parts = {
    '[Content_Types].xml': '<Types/>',
    'xl/workbook.xml': '<workbook><sheets><sheet name="Summary" r:id="a"/></sheets></workbook>',
    'xl/_rels/workbook.xml.rels':
      '<Relationships><Relationship Id="a" Type="x/worksheet" Target="sheet1.xml"/><Relationship Id="b" Type="x/styles" Target="styles.xml"/></Relationships>',
    'xl/styles.xml':
      '<styleSheet><numFmts><numFmt numFmtId="164" formatCode="000\\-00\\-0000"/></numFmts><cellXfs><xf/><xf numFmtId="164"/></cellXfs></styleSheet>',
    'xl/sheet1.xml': `<worksheet><sheetData>${rows.map((row) => `<row>${row}</row>`).join('')}</sheetData></worksheet>`,
  }
  const { safe } = await protectFolder({
    'a.xlsx': zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)]))),
  })
  const bytes = Buffer.from(safe['a.xlsx'], 'latin1')
  const [{ table, sheet }] = await readTables({ path: 'a.xlsx', bytes })
  expect(sheet).toBe('Summary')
  expect(table.headers).toEqual(['Surname', 'Ref', 'Gift', 'Tail', 'Asked', 'Found'])
  expect(table.rows).toEqual([['<PERSON_1>', '<NATIONAL_ID_1>', '75', '', '<PERSON_1>', '75']])
  expect(strFromU8(unzipSync(bytes)['xl/sheet1.xml'])).toMatch(/MOD\(B2,10000\).*Total.*SUM\(C2:C2\)<\/f><v>75/)
})

describe('cells get their header', () => {
  const labelled = async (name, content) =>
    (await rewriteBytes(name, content)).seen
      .filter(({ field }) => field)
      .map(({ field, text }) => `${field}=${text.trim()}`.toLowerCase())

  test('in a PDF where they touch or wrap, and on a later page', async () => {
    const pdf = await PDFDocument.create()
    const font = await pdf.embedFont(StandardFonts.Helvetica)
    const lefts = [40, 140, 140 + font.widthOfTextAtSize('1971-02-03', 10), 280]
    const pages = [
      [
        ['Surname', 'DOB', 'SSN', 'Email'],
        ['Stone', '1971-02-03', '412338877', 'r.stone@exa\nmple.com'],
        ['Field', '1964-11-23', '523449988', 'f@example.com'],
      ],
      [['Banks', '1980-07-19', '634551199', 'b@example.com']],
    ]
    for (const rows of pages) {
      const page = pdf.addPage()
      for (const [at, row] of rows.entries())
        for (const [column, cell] of row.entries())
          page.drawText(cell, { x: lefts[column], y: 700 - 26 * at, font, size: 10, lineHeight: 12 })
    }
    expect(await labelled('a.pdf', await pdf.save())).toEqual(
      expect.arrayContaining([
        'date of birth=1971-02-03',
        'ssn=412338877',
        'email=r.stone@example.com',
        'last name=banks',
        'ssn=634551199',
      ]),
    )
  })

  test('past cells that span rows or columns', async () => {
    const html = `<table><tr><th rowspan=2>Unit<th colspan=2>Name<th rowspan=2>SSN<tr><th>First name<th>Last name
      <tr><td rowspan=2>4<td>Rose<td>Stone<td>412338877<tr><td>Chase<td>Field<td>523449988</table>`
    expect(await labelled('a.html', html)).toEqual(
      expect.arrayContaining(['first name=chase', 'last name=field', 'ssn=523449988']),
    )
  })

  test('in a second table further down a CSV file', async () => {
    expect(await labelled('a.csv', 'item,email\nquilt,a@example.com\n\nSurname,SSN\nStone,412338877\n')).toContain(
      'ssn=412338877',
    )
  })
})
