import { existsSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { strFromU8, unzipSync } from 'fflate'
import { expect, test } from 'vitest'
import { inEnglish } from '../../../test/support/notices.ts'
import { CLIENTS, csv, everythingIn, readCsv, scratchWorkspace } from '../../../test/support/workspace.ts'
import { readTable } from '../../formats/table/read-table.ts'
import { destroy } from '../retention/delete.ts'
import { exportPeople } from './export-people.ts'

const crm = (header, ids) =>
  csv(
    [
      `${ids[0]},Marisol,Quintanilla,1984-03-17,marisol.q@example.org,12 Alder Street,02134`,
      `${ids[1]},Marisol,Quintanilla,1984-03-17,,12 Alder St,02134`,
      `${ids[2]},Thuy,Pham,1990-07-21,thuy@example.net,77 Depot Lane,97404`,
    ],
    `${header},First Name,Last Name,Birth Date,Email,Street Address,Postal Code`,
  )

const INTAKE = csv(
  [
    '1,"Pham, Thuy",21/07/1990,thuy@example.net,,,yes,yes',
    '2,José Núñez Jr.,04/12/1975,none,+1 503 555 0141,"5 Fir Way, Salem, OR 97301",yes,no',
    '3,Gregor Halvorsen,19/12/1966,gregor@example.net,,,no,',
  ],
  'id,Name,DOB,Email,Cell,Address,Consent,Email opt-in',
)

async function exported(space, request) {
  const summary = await exportPeople(space.open(), request)
  const rowsOf = (kind) => summary.files.filter((file) => file.kind === kind).flatMap(({ path }) => readCsv(path))
  return { ...summary, rowsOf }
}

test('CiviCRM gets its own columns and ids, and a list of its duplicates', async () => {
  const space = scratchWorkspace()
  await space.run({ 'crm.csv': crm('Contact ID', [102, 98, 7]), 'intake.csv': INTAKE })
  const { rowsOf, people, unchanged, withheld } = await exported(space, { format: 'civicrm' })
  const byName = Object.fromEntries(rowsOf('people').map((row) => [row['First Name'], row]))
  expect({ people, unchanged, withheld }).toEqual({ people: 2, unchanged: 1, withheld: 1 })
  expect(rowsOf('update')).toMatchObject([{ 'Contact ID': '98', Email: 'marisol.q@example.org', 'Do Not Email': '' }])
  expect(byName.José).toMatchObject({
    'External Identifier': expect.stringMatching(/^kw-\w+-P\d+$/),
    'Last Name': 'Núñez',
    'Individual Suffix': 'Jr.',
    'Birth Date': '1975-12-04',
    Email: '',
    Phone: '+1 503 555 0141',
    'Street Address': '5 Fir Way',
    City: 'Salem',
    'State/Province': 'OR',
    'Do Not Email': '1',
  })
  expect(rowsOf('merge-list')).toMatchObject([{ keep_id: '98', merge_id: '102' }])
  const keys = Object.fromEntries(rowsOf('id-map').map((row) => [row.record, row.export_id]))
  expect(keys).toEqual({
    'crm:102': '98',
    'crm:98': '98',
    'crm:7': '7',
    'intake:1': '7',
    'intake:2': byName.José['External Identifier'],
    'intake:3': '',
  })
})

test('Salesforce gets one file for each key', async () => {
  const space = scratchWorkspace()
  const ids = ['003000000000001AAA', '003000000000002AAA', '003000000000003AAA']
  await space.run({
    'crm.csv': crm('Id', ids),
    'intake.csv': INTAKE.replace('thuy@example.net,', 'thuy@example.net,503-555-0177'),
  })
  const { rowsOf } = await exported(space, { format: 'salesforce' })
  expect(
    rowsOf('update')
      .map(({ Id }) => Id)
      .sort(),
  ).toEqual([ids[2]])
  expect(rowsOf('people')).toMatchObject([
    { LastName: 'Núñez', MobilePhone: '+1 503 555 0141', HasOptedOutOfEmail: 'true' },
  ])
})

test("a plain id is never taken for the CRM's, unless the user says so", async () => {
  const space = scratchWorkspace()
  await space.run({ 'crm.csv': crm('id', [1, 2, 3]), 'old.csv': csv(['E-9,Omar,Haddad,1971-02-03,,,']) })
  const keys = async (crmSources) => {
    const { rowsOf, warnings } = await exported(space, { format: 'civicrm', crmSources })
    return [
      [...new Set(rowsOf('id-map').map((row) => row.export_id))].map((id) => id.slice(0, 3)).sort(),
      warnings.some(({ code }) => code === 'no-crm-ids'),
    ]
  }
  expect(await keys([])).toEqual([['kw-', 'kw-', 'kw-'], true])
  expect(await keys(['crm', 'old'])).toEqual([['1', '3', 'E-9'], false])
  await expect(keys(['crn'])).rejects.toThrow('Did you mean "crm"?')
})

test.each(['csv', 'xlsx', 'civicrm', 'salesforce'])(
  '%s holds nothing of a person who said no, and only its owner reads it',
  async (format) => {
    const space = scratchWorkspace()
    await space.run({ 'intake.csv': INTAKE })
    const { files } = await exportPeople(space.open(), { format })
    const { path } = files.find(({ kind }) => kind === 'people')
    const text = JSON.stringify(await readTable(path)).toLowerCase() + everythingIn(join(space.out, 'export'))
    expect(text).toContain('thuy')
    expect(text).not.toMatch(/gregor|halvorsen/)
    if (process.platform !== 'win32') expect(statSync(path).mode & 0o077).toBe(0)
  },
)

test('a workbook keeps every cell as typed, and has no formula', async () => {
  const space = scratchWorkspace()
  await space.run({ 'a.csv': 'name,zip,gift,note\nAna Ruiz,02134,-12.50,=1+1 <b>&\x01\nLuz Mora,97458,5,\n' })
  const [{ path }] = (await exportPeople(space.open(), { format: 'xlsx' })).files
  const { rows } = await readTable(path)
  expect(rows.map((row) => row.slice(1)).sort()).toEqual([
    ['Ana Ruiz', '02134', '-12.50', '=1+1 <b>&'],
    ['Luz Mora', '97458', '5', ''],
  ])
  const sheet = strFromU8(unzipSync(readFileSync(path))['xl/worksheets/sheet1.xml'])
  expect(sheet).toContain('state="frozen"')
  expect(sheet).not.toContain('<f>')
})

test('changes are those since the last export in that format, with who has gone', async () => {
  const space = scratchWorkspace()
  await space.run({ 'intake.csv': INTAKE })
  await exported(space, { format: 'civicrm' })
  expect(await exported(space, { format: 'civicrm', changes: true })).toMatchObject({ people: 0, unchanged: 2 })

  await space.run({
    'intake.csv': `${INTAKE.replace('yes,yes', 'no,yes').replace('0141', '0199')}4,Omar Haddad,,,,,yes,\n`,
  })
  const { rowsOf, files } = await exported(space, { format: 'civicrm', changes: true })
  expect(rowsOf('people').map((row) => row['First Name'])).toEqual(['José', 'Omar'])
  expect(rowsOf('removed')).toMatchObject([{ export_id: expect.stringMatching(/^kw-/), reason: 'revoked' }])
  await exported(space, { format: 'civicrm', changes: true })
  expect(readCsv(files[0].path)).toHaveLength(2)
  expect(await exported(space, { format: 'csv', changes: true })).toMatchObject({ people: 2 })
})

test('an open queue is warned of, and a later merge lists the contact that is now a duplicate', async () => {
  const space = scratchWorkspace()
  // The two are exported before anything links them.
  await space.run({ 'clients.csv': csv(CLIENTS.with(6, '7,Dov,Lindqvist,1979-02-14,,2 Kiln Way,10463')) })
  const first = await exported(space, { format: 'salesforce' })
  expect(inEnglish(first.warnings).join()).toContain('review queue is not empty')
  const made = first
    .rowsOf('people')
    .filter(({ LastName }) => LastName === 'Lindqvist')
    .map((row) => row.External_Id__c)
  expect(made).toHaveLength(2)

  ;(await space.review()).decide({ ...space.pair(6, 7), verdict: 'same', reviewer: 'Sam' })
  const [{ keep_id, merge_id }] = (await exported(space, { format: 'salesforce' })).rowsOf('merge-list')
  expect([keep_id, merge_id].sort()).toEqual(made.sort())
})

test('an encrypted workspace has plain values only after an export, and destroy removes those', async () => {
  const space = scratchWorkspace({}, new Uint8Array(32).fill(1))
  await space.run({ 'intake.csv': INTAKE })
  const { files } = await exported(space, {})
  expect(files.map(({ path }) => path)).toContain(join(space.out, 'export', 'resolved.csv'))
  await destroy(space.open(), 0)
  expect(files.filter(({ path }) => existsSync(path))).toEqual([])
})

test('an export never replaces an input', async () => {
  const space = scratchWorkspace()
  await space.run({ 'people_export.csv': INTAKE })
  await expect(exported(space, { to: space.root })).rejects.toThrow('is an input')
  expect(readFileSync(join(space.root, 'people_export.csv'), 'utf8')).toBe(INTAKE)
})
