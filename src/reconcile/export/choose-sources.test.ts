import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { csv, readCsv, scratchWorkspace } from '../../../test/support/workspace.ts'
import { exportPeople } from './export-people.ts'

const DONORS = csv(
  ['D1,Thuy,Pham,thuy@example.net', 'D2,Gregor,Halvorsen,gregor@example.net', 'D3,Odile,Marchand,odile@example.org'],
  'Donor ID,First Name,Last Name,Email',
)
const CLIENTS = csv(
  [
    'C1,Thuy,Pham,thuy@example.net,1990-07-21,Room 4,yes,yes',
    'C2,Nadia,Okonkwo,nadia@example.org,2001-11-23,Room 9,yes,',
    'C3,Gregor,Halvorsen,gregor@example.net,1966-12-19,Room 2,no,',
  ],
  'Client ID,First Name,Last Name,Email,DOB,Shelter bed,Consent,Do not email',
)

async function exported(space, request) {
  const summary = await exportPeople(space.open(), request)
  const text = summary.files.map(({ path }) => readFileSync(path, 'utf8')).join('\n')
  const rows = summary.files.filter(({ kind }) => kind === 'people').flatMap(({ path }) => readCsv(path))
  return { ...summary, text, rows, codes: summary.warnings.map(({ code }) => code) }
}

test('a source that is not named gives no person, value, column or id, and its refusals still hold', async () => {
  const space = scratchWorkspace()
  await space.run({ 'donors.csv': DONORS, 'clients.csv': CLIENTS })
  const { text, rows, sources } = await exported(space, { sources: ['donors'] })
  expect(rows.map((row) => [row['First Name'], row.opt_outs]).sort()).toEqual([
    ['Odile', ''],
    ['Thuy', 'email'],
  ])
  expect(text).not.toMatch(/Nadia|1990|Room|Shelter|clients|C1/)
  expect(sources).toEqual([
    { source: 'donors', role: 'adds people', people: 2, adds: 2 },
    { source: 'clients', role: 'left out', people: 0, adds: 0 },
  ])

  const filled = await exported(space, { sources: ['donors'], fillFrom: ['clients'] })
  expect(filled.text).toContain('1990-07-21')
  expect(filled.text).not.toContain('Nadia')
})

test('the choice is remembered for its target, and a new source stays out until it is named', async () => {
  const space = scratchWorkspace()
  await space.run({ 'donors.csv': DONORS })
  await exported(space, { sources: ['donors'] })
  await exported(space, { format: 'salesforce' })
  await space.run({ 'clients.csv': CLIENTS })

  for (const format of ['csv', 'salesforce']) {
    const again = await exported(space, { format })
    expect(again.text).not.toContain('Nadia')
    expect(again.codes).toContain('sources-new-since-choice')
  }
  expect((await exported(space, { format: 'civicrm' })).text).toContain('Nadia')
  expect((await exported(space, { allSources: true })).text).toContain('Nadia')
  expect((await exported(space, { sources: ['donors'] })).text).toContain('not in the chosen sources')
  await expect(exported(space, { sources: ['donor'] })).rejects.toThrow('Did you mean "donors"')
})

test('a source that is not named gives no header', async () => {
  const space = scratchWorkspace()
  await space.run({
    'clients.csv': 'Client name,Client phone\nNadia Okonkwo,503-555-0101\n',
    'volunteers.csv': 'Name,Phone\nOdile Marchand,503-555-0102\n',
  })
  const { rows } = await exported(space, { sources: ['volunteers'] })
  expect(Object.keys(rows[0])).toEqual(['person_id', 'Name', 'Phone', 'opt_outs'])
})
