import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { strFromU8, unzipSync } from 'fflate'
import { describe, expect, test } from 'vitest'
import { scratchFolder } from '../../../test/support/cli.ts'
import { writeXlsx } from '../../formats/xlsx/write-xlsx.ts'
import { detect } from '../detect/detect.ts'
import { protectFiles } from './protect-files.ts'

const HEADERS = ['full_name', 'phone', 'item', 'order_no', 'role', 'note']
const PEOPLE = ['Dana Whitlock', 'Emeka Obi', 'Priya Raman', 'Tomas Lindgren', 'Hana Sato', 'Luis Ortega']
const ITEMS = ['Morris Armchair', 'Bosch Serie 4', 'Murphy Bed Kit', 'Mason Jar Set', 'Nikon Coolpix', 'Cooper Tires']
const ROLES = ['Case Worker', 'Head Cook', 'Porter', 'Night Warden', 'Outreach Lead', 'Mason']
const HELPERS = ['Angus', 'Ji-woo', 'Karen', 'Ifeoma', 'Declan', 'Marisol']
const NOTES = ['@ will pick it up', 'spoke to @ about rent', 'Leave with @ upstairs', 'Came in with her son @']

function tableOf(seed: number) {
  const shuffled = (list: string[]) =>
    fc.sample(fc.shuffledSubarray(list, { minLength: list.length }), { seed: seed++, numRuns: 1 })[0]
  const [people, items, roles, helpers, notes] = [PEOPLE, ITEMS, ROLES, HELPERS, NOTES].map(shuffled)
  const rows = notes.map((note, at) => [
    people[at],
    `503-555-01${at}7`,
    items[at],
    `WX-7${at}1846`,
    roles[at],
    note.replace('@', helpers[at]),
  ])
  const hidden = rows.flatMap(([name, phone], at) => [...name.split(' '), phone, helpers[at]])
  return { rows, hidden, kept: rows.flatMap((row) => row.slice(2, 5)) }
}

type Rows = string[][]
const lines = (rows: Rows, write: (row: string[], at: number) => string) => `${rows.map(write).join('\n')}\n`
const padded = (rows: Rows, pad: 'padStart' | 'padEnd') =>
  [HEADERS, ...rows].map((row, _, all) =>
    row.map((cell, at) => cell[pad](Math.max(...all.map((one) => one[at].length)))),
  )
const ruled = ([header, ...rows]: Rows) => [header, header.map((cell) => '-'.repeat(cell.length)), ...rows]
const CREATE = `CREATE TABLE visits (\n${HEADERS.map((name) => `    ${name} text`).join(',\n')}\n);\n`

const CONTAINERS: Record<string, (rows: Rows) => string | Promise<Uint8Array>> = {
  'table.csv': (rows) => lines([HEADERS, ...rows], (row) => row.join(',')),
  'copy.sql': (rows) =>
    `${CREATE}COPY visits (${HEADERS.join(', ')}) FROM stdin;\n${lines(rows, (row) => row.join('\t'))}\\.\n`,
  'insert.sql': (rows) => CREATE + lines(rows, (row) => `INSERT INTO visits VALUES ('${row.join("', '")}');`),
  'psql.txt': (rows) =>
    lines(ruled(padded(rows, 'padEnd')), (row, at) => (at === 1 ? `-${row.join('-+-')}-` : ` ${row.join(' | ')}`)),
  'sqlite.txt': (rows) => lines(ruled(padded(rows, 'padEnd')), (row) => row.join('  ')),
  'pandas.txt': (rows) => lines(padded(rows, 'padStart'), (row, at) => `${at === 0 ? ' ' : at - 1}  ${row.join('  ')}`),
  'table.html': (rows) =>
    `<table>\n<tr><th>${HEADERS.join('</th><th>')}</th></tr>\n${lines(rows, (row) => `<tr><td>${row.join('</td><td>')}</td></tr>`)}</table>\n`,
  'table.json': (rows) =>
    JSON.stringify(rows.map((row) => Object.fromEntries(row.map((cell, at) => [HEADERS[at], cell])))),
  'table.xlsx': (rows) => writeXlsx([{ name: 'Visits', headers: HEADERS, rows, mayBeAmount: [] }]),
}

async function protectedText(name: string, content: string | Uint8Array) {
  const root = scratchFolder({})
  writeFileSync(join(root, name), content)
  const refuse = (error) => {
    throw error
  }
  await protectFiles(
    { ownFiles: [], send: async () => {}, paths: [join(root, name)], protection: {} },
    { warn() {}, refuse },
  )
  const copy = readFileSync(join(root, name.replace('.', '.safe.')))
  return (name.endsWith('.xlsx') ? Object.values(unzipSync(copy)) : [copy]).map((part) => strFromU8(part)).join('\n')
}

describe.for([1, 20, 300])('table %i', (seed) => {
  const { rows, hidden, kept } = tableOf(seed)
  test.for(Object.keys(CONTAINERS))('has the same cells hidden in %s', async (name) => {
    const copy = await protectedText(name, await CONTAINERS[name](rows))
    expect([...hidden, ...kept].filter((value) => copy.includes(value))).toEqual(kept)
  })
})

test.for(['Maria Gonzalez', 'Mrs Okafor', 'Call Fergus', 'Coat for Fergus', 'ana@example.org', '503-555-0142'])(
  'a header for things does not shelter %s',
  (value) => expect(detect(value, { field: 'Item' })).not.toEqual([]),
)

test('a person known from another column is hidden among the items', async () => {
  const copy = await protectedText('list.csv', 'full_name,item\nChidera Okwuosa,Lamp\nDana Whitlock,Okwuosa Hamper\n')
  expect(copy).not.toContain('Okwuosa')
})

test('a job is not taken for the name that its table lacks', async () => {
  expect(await protectedText('staff.csv', 'email,role\nana@example.org,Case Worker\n')).toContain('Case Worker')
})

test('goods and clinical codes stay in JSON', async () => {
  const kept = { orders: [{ items: [{ name: 'Morris Armchair' }] }], coding: [{ code: '396275006', display: 'Gout' }] }
  expect(JSON.parse(await protectedText('order.json', JSON.stringify(kept)))).toEqual(kept)
})

test('a brand stays in a sentence, unless it is where somebody works', () => {
  expect(detect('We sat down and watched Netflix all evening, and she is on Snapchat.')).toEqual([])
  expect(detect('She joined Netflix last year.')).toMatchObject([{ type: 'ORGANIZATION' }])
})
