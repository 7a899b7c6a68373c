import { parse } from 'csv-parse/sync'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { CsvSplitter } from './split-csv.ts'
import { CsvBytes, csvChunks, csvLine, defuseFormula } from './write-csv.ts'

function split(text, size = text.length) {
  const rows = []
  const splitter = new CsvSplitter('a.csv', ',', (row) => rows.push(row))
  for (let at = 0; at < text.length; at += size) splitter.write(text.slice(at, at + size))
  splitter.end()
  return rows
}

const cell = fc.string({ unit: fc.constantFrom('a', 'é', ' ', ',', '"', '\n', 'a\r\n', ';'), maxLength: 6 })
const grid = fc.array(fc.tuple(cell, cell, cell), { minLength: 1 })

test('what is written reads back the same, here and in csv-parse, for any chunking', () => {
  fc.assert(
    fc.property(grid, fc.integer({ min: 1, max: 20 }), (rows, size) => {
      const text = [...csvChunks(rows[0], rows.slice(1))].join('')
      expect(parse(text)).toEqual(rows)
      expect(split(text, size).map(({ cells }) => cells)).toEqual(rows)
    }),
  )
})

test('any text gives the same rows or the same error for any chunking', () => {
  const outcome = (text, size) => {
    try {
      return split(text, size)
    } catch (error) {
      return error.message
    }
  }
  const text = fc.string({ unit: fc.constantFrom('a', ' ', ',', '"', '\n', '\r') })
  fc.assert(
    fc.property(
      text,
      fc.integer({ min: 1, max: 5 }),
      (any, size) => void expect(outcome(any, size)).toEqual(outcome(any, 1000)),
    ),
    { numRuns: 500 },
  )
})

test.each([
  ['"Bob" Smith,x', '"Bob" Smith'],
  ['"Robert "Bob" Smith, Jr",x', 'Robert "Bob" Smith, Jr'],
  ['"say \\"hi\\" now",x', 'say "hi" now'],
  ['5\'10",x', '5\'10"'],
  [' "Ruiz, Ana" ,x', 'Ruiz, Ana'],
])('reads the loose quotes of %s', (line, first) => {
  expect(split(line)[0].cells).toEqual([first, 'x'])
})

test.each(['=1+1', '@SUM(A1)', "+cmd|' /C calc'!A0", '-2+3', ' =A1', '\t=A1', '＝1', '-A1', '+1 503 555 0141&A1'])(
  'defuses %j',
  (text) => {
    expect(defuseFormula(text)).toBe(`'${text}`)
  },
)

test.each([
  '+1 503 555 0141',
  '+1 (503) 555-0141 x12',
  '+44 20 7946 0958; +44 7700 900123',
  '-25.00',
  '-$1,200.50',
  '-1.234,50 €',
  '-',
  '-5%',
  'a=b',
])('leaves %j as typed', (text) => {
  expect(defuseFormula(text)).toBe(text)
})

test.each(['\0=1+1', '\0 \0@SUM(A1)', '\u200B=1+1', '\u202E+cmd|x', '\x01-A1'])(
  'nothing unseen hides a formula: %j',
  (text) => {
    expect(csvLine([text])).toBe(`'${text}\n`)
  },
)

test('lines written as bytes are guarded and quoted as any other', () => {
  const cell = fc.oneof(fc.string(), fc.string({ unit: 'binary' }), fc.constantFrom('=A1', '\0=A1', '"'.repeat(40_000)))
  fc.assert(
    fc.property(fc.array(fc.array(cell, { minLength: 2, maxLength: 4 }), { maxLength: 5 }), (rows) => {
      const lines = new CsvBytes()
      for (const row of rows) row.reduce((line, text) => line.cell(text), lines).endLine()
      expect(Buffer.from(lines.bytes).toString()).toBe(rows.map(csvLine).join(''))
    }),
    { seed: 1, numRuns: 60 },
  )
})
