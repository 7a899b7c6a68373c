import { join } from 'node:path'
import { expect, test } from 'vitest'
import writeXlsxFile from 'write-excel-file/node'
import { scratchFolder } from '../../../test/support/cli.ts'
import { needCorpus } from '../../../test/support/needs.ts'
import { inEnglish } from '../../../test/support/notices.ts'
import { loadSources } from './load-sources.ts'

const PEOPLE = 'name,email\nAna Ruiz,a@example.org\n'
const upload = (name, text) => ({ name, bytes: Buffer.from(text) })

test('a folder gives its tables once each, and says what it passed over', async () => {
  const folder = scratchFolder({
    'a.csv': PEOPLE,
    'north/a.tsv': PEOPLE.replaceAll(',', '\t'),
    'budget.csv': 'item,cost\nrice,4\n',
    'song.mp3': 'x',
    '~$a.xlsx': 'x',
    '.~lock.a.csv#': 'x',
    'out/resolved.csv': PEOPLE,
    'out/provenance.jsonl': '',
  })
  const { sources, warnings } = await loadSources([folder, join(folder, 'a.csv')])
  expect(sources.map(({ name }) => name)).toEqual(['a', 'a-2'])
  expect(inEnglish(warnings).toSorted()).toEqual([
    expect.stringContaining('budget.csv'),
    expect.stringContaining('song.mp3'),
  ])
})

test('each sheet of people is a source', async () => {
  const people = [['Name'], ['Ana Ruiz']]
  const sheets = [
    { sheet: 'Notes', data: [['Topic'], ['Spring']] },
    { sheet: 'May', data: people },
    { sheet: 'June', data: people },
  ]
  const { sources, warnings } = await loadSources([
    { name: 'visits.xlsx', bytes: await writeXlsxFile(sheets).toBuffer() },
  ])
  expect(sources.map(({ name }) => name)).toEqual(['visits', 'visits-June'])
  expect(inEnglish(warnings).join()).toContain('(sheet "Notes") was not read')
})

test('a file with no people is refused, unless the user is to map it', async () => {
  const file = upload('a.csv', 'wer,wo\nx,y\n')
  const mapping = { columns: [{ column: 0, field: 'full_name' }] }
  await expect(loadSources([file])).rejects.toThrow('no column was recognized')
  expect((await loadSources([file], { keepUnmapped: true })).sources).toHaveLength(1)
  expect((await loadSources([file], { mappings: { 'a.csv': mapping } })).sources).toMatchObject([
    { mapping, mappedByHand: true },
  ])
  await expect(loadSources([file], { mappings: { 'a.csv': { ...mapping, idColumn: 9 } } })).rejects.toThrow(
    'not in the file',
  )
})

test.for([
  [
    'febrl-upstream/dataset3.csv',
    'first_name last_name street_number address address_2 city postcode region dob id_number',
  ],
  ['households/records.csv', 'first_name last_name birth_day birth_month birth_year address postcode'],
  ['historical-50k/records.csv', 'first_name last_name dob postcode'],
])('maps %s', async ([path, fields], context) => {
  const [{ mapping, warnings }] = (await loadSources([needCorpus(context, `linkage/${path}`)])).sources
  expect(mapping.columns.map(({ field }) => field).join(' ')).toBe(fields)
  expect({ id: mapping.idColumn, warnings }).toEqual({ id: 0, warnings: [] })
})

test('the user can point at a consent column, and a recognized no still counts', async () => {
  const file = upload('a.csv', 'name,Happy?,Consent,Leave alone\nAna Ruiz,y,n,\n')
  const mappings = { 'a.csv': { columns: [{ column: 0, field: 'full_name' }], consentColumn: 1, optOutColumn: 3 } }
  const [{ consent }] = (await loadSources([file], { mappings })).sources
  expect(consent).toMatchObject({ status: [1], veto: [2], optOut: [3] })
})

test.for(['Donor ID', 'Client Number', 'Constituent ID'])(
  'gifts with only "%s" get advice that can be followed',
  async (column) => {
    const bytes = Buffer.from(`Gift ID,${column},Date,Amount\nG1,D7,2026-01-15,20\nG2,D8,2026-02-15,35\n`)
    await expect(loadSources([{ name: 'gifts.csv', bytes }])).rejects.toMatchObject({
      message: expect.stringContaining(`has "${column}"`),
      hint: expect.stringContaining('Export it again'),
    })
  },
)
