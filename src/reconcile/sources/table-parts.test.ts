import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { CLIENTS, HEADER, scratchWorkspace } from '../../../test/support/workspace.ts'
import { csvLine } from '../../formats/csv/write-csv.ts'
import { ParquetFile } from '../../formats/parquet/write-parquet.ts'
import { readReleaseInputs } from '../../share/release/read-inputs.ts'
import { loadSources } from './load-sources.ts'

function writeTable(folder, parts) {
  rmSync(folder, { recursive: true, force: true })
  for (const [name, rows] of Object.entries<string[]>(parts)) {
    const file = new ParquetFile(HEADER.split(','))
    for (const row of rows) file.add(row.split(','))
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), Buffer.concat(file.content()))
  }
  writeFileSync(join(folder, '_SUCCESS'), '')
  return folder
}

test('a table is one source, whatever its parts are called and wherever a row moves', async () => {
  const space = scratchWorkspace()
  const folder = join(space.root, 'people')
  const run = async (parts) => {
    await space.run({}, { inputs: [writeTable(folder, parts)] })
    return space
      .read('members.csv')
      .map(({ record, person_id }) => `${record} ${person_id}`)
      .sort()
  }
  const before = await run({ 'team=a/x1.parquet': CLIENTS.slice(0, 1), 'team=b/x2.parquet': CLIENTS.slice(1) })
  expect(before).toHaveLength(CLIENTS.length)
  expect(before.every((member) => member.startsWith('people:'))).toBe(true)
  expect(await run({ 'team=a/y1.parquet': CLIENTS.slice(0, 6), 'team=c/y2.parquet': CLIENTS.slice(6) })).toEqual(before)
  const { files } = await readReleaseInputs({ inputs: [folder], folder: join(space.root, 'other') })
  expect(files.map(({ name, tables }) => [name, tables[0].rows.read])).toEqual([['people.parquet', CLIENTS.length]])
})

test('files with names of their own, and a part given alone, are not joined', async () => {
  const names = ['data_2024.parquet', 'data_2025.parquet', 'part-0.parquet', 'part-1.parquet']
  const folder = writeTable(
    join(scratchWorkspace().root, 'in'),
    Object.fromEntries(names.map((name) => [name, CLIENTS])),
  )
  const read = async (path) => (await loadSources([path])).sources.map(({ name, rows }) => `${name} ${rows.read}`)
  expect(await read(folder)).toEqual(['data_2024 9', 'data_2025 9', 'in 18'])
  expect(await read(join(folder, names[2]))).toEqual(['in 9'])
})

test.each([
  ['prefs', (no) => ({ do_not_contact: no, lang: 'en' })],
  ['notes', (no) => ({ doNotContact: no })],
  ['custom_fields', (no) => ({ flags: { 'Do Not Contact': no } })],
  ['metadata', (no) => [{ opted_out: no }]],
  ['extra', (no) => ({ remark: no ? 'Do not contact' : 'Likes tea', dnc: false })],
])('a key in the JSON of the column %s is the header of its value', async (header, cell) => {
  const space = scratchWorkspace()
  const rows = CLIENTS.slice(7).map((row, at) => [...row.split(','), JSON.stringify(cell(at === 0))])
  await space.run({ 'crm.csv': [[...HEADER.split(','), header], ...rows].map(csvLine).join('') })
  expect(space.read('resolved.csv').map((row) => row.first_name)).toEqual(['Gregor'])
})
