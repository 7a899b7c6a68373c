import { strToU8, zipSync } from 'fflate'
import { expect, test } from 'vitest'
import { writeXlsx } from '../../formats/xlsx/write-xlsx.ts'
import { applyEdits } from '../../text/edits.ts'
import { type Choices, inspectText, inspectUpload, passagesOf, protectUpload } from './protect-chosen.ts'

const NONE: Choices = { mode: 'numbered', strict: false, visibleTypes: [], visibleValues: [], alsoHide: [] }
const TEXT = 'Mail ana@example.com, desk@example.org or ana@example.com from 192.0.2.7 about lunch.'

test.each([
  [{}, 'Mail <EMAIL_1>, <EMAIL_2> or <EMAIL_1> from <IP_ADDRESS_1> about lunch.'],
  [{ visibleTypes: ['IP_ADDRESS'] }, 'Mail <EMAIL_1>, <EMAIL_2> or <EMAIL_1> from 192.0.2.7 about lunch.'],
  [
    { visibleValues: ['ana@example.com'], alsoHide: ['Lunch'] },
    'Mail ana@example.com, <EMAIL_1> or ana@example.com from <IP_ADDRESS_1> about <CUSTOM_1>.',
  ],
])('with %o', (choices, expected) => {
  const { passages, counts } = inspectText(TEXT, { ...NONE, ...choices })
  expect(applyEdits(TEXT, passages[0].edits)).toBe(expected)
  expect(counts).toMatchObject({ EMAIL: 3, IP_ADDRESS: 1 })
})

test('a file is protected past the part that is shown, and its copy has another name', async () => {
  const rows = Array.from({ length: 2000 }, (_, at) => `person${at}@example.com\n`).join('')
  const upload = { name: 'Ana Ruiz.csv', bytes: Buffer.from(`email\n${rows}`) }
  expect(await inspectUpload(upload, NONE)).toMatchObject({ shortened: true, counts: { EMAIL: 2000 } })

  const copy = await protectUpload(upload, { ...NONE, visibleValues: ['person7@example.com'] })
  expect(copy.name).toBe('safe-copy.csv')
  expect(String(copy.bytes).match(/\S+@\S+/g)).toEqual(['person7@example.com'])
})

const CELLS = [
  ['Maria Garcia', 'Maria Garcia asked for Maria to be rung on 541-555-0113.'],
  ['MARIA GARCIA', 'Seen with James Wilson; garcia, maria signed.'],
  ['James Wilson', 'Wilson Street is closed.'],
]
const FILES = {
  'notes.xlsx': () => writeXlsx([{ name: 'Maria Garcia', headers: ['Name', 'Notes'], rows: CELLS, mayBeAmount: [] }]),
  'notes.docx': async () =>
    zipSync({
      '[Content_Types].xml': strToU8('<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"/>'),
      'word/document.xml': strToU8(
        `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>${CELLS.flat()
          .map((text) => `<w:p><w:r><w:t>${text}</w:t></w:r></w:p>`)
          .join('')}</w:body></w:document>`,
      ),
    }),
}

test.each(Object.keys(FILES))('a name left visible in %s stays whole, though a part alone is hidden', async (name) => {
  const upload = { name, bytes: await FILES[name]() }
  const copy = async (alsoHide) => {
    const safe = await protectUpload(upload, { ...NONE, visibleValues: ['maria garcia'], alsoHide })
    return (await passagesOf(safe)).passages.map(({ text }) => text).join('\n')
  }
  expect(await copy([])).toMatch(/^Maria Garcia\nMaria Garcia asked for <PERSON_\d> to/m)
  expect(await copy(['Maria'])).not.toMatch(/maria/i)
})

test.each(Object.keys(FILES))('what is shown of %s is what its copy holds, whatever stays visible', async (name) => {
  const upload = { name, bytes: await FILES[name]() }
  for (const visibleValues of [[], ['Maria Garcia'], ['Maria'], ['James Wilson'], ['Wilson']]) {
    const choices = { ...NONE, visibleValues }
    const shown = (await inspectUpload(upload, choices)).passages
    const copied = (await passagesOf(await protectUpload(upload, choices))).passages
    // A sheet's name cannot hold a token's brackets.
    const bare = (text: string) => text.replace(/[<>]/g, '').replaceAll('_', ' ')
    expect(shown.map(({ text }) => text).join()).toContain('Wilson Street')
    expect(copied.map(({ text }) => bare(text))).toEqual(shown.map(({ text, edits }) => bare(applyEdits(text, edits))))
    for (const { finds, edits } of shown) {
      expect(finds.filter(({ hidden }) => hidden).map(({ start }) => start)).toEqual(edits.map(({ start }) => start))
    }
  }
})

test('what is hidden in one file, found or typed, is hidden in any case in those beside it', async () => {
  const note = (name, text) => ({ name, bytes: Buffer.from(text) })
  const others = [note('first.txt', 'Her son drives her to the Juniper Diner.'), note('cut.pdf', '%PDF-1.7')]
  const second = note('second.txt', 'They met at the juniper diner for the QUILTING circle.')
  const { bytes } = await protectUpload(second, { ...NONE, alsoHide: ['Quilting Circle'] }, others)
  expect(String(bytes)).toMatch(/^They met at the \S+ for the \S+\.$/)
})
