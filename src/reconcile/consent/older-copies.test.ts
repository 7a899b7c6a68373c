import { utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { csv, scratchWorkspace } from '../../../test/support/workspace.ts'
import { forget } from '../retention/delete.ts'
import { editLog } from './edit-log.ts'

const NELL = '1,Nell,Okafor,12 Quarry Lane,nell@example.com'
const MOVED = NELL.replace('12 Quarry Lane', '4 Far Hill')
const OTHERS = ['2,Piet,Jansen,7 Dock Road,piet@example.com', '3,Suki,Tanabe,3 Mill Way,']
const crm = (nell, header = 'Do Not Contact', other = 'N') => ({
  'crm.csv': csv(
    [...(nell ? [nell] : []), ...OTHERS.map((row) => `${row},${other}`)],
    `Client ID,First Name,Last Name,Address,Email,${header}`,
  ),
})
const isExported = (space) => JSON.stringify(space.read('resolved.csv')).includes('Nell')

const SUKI_MOVED = (files) => ({ 'crm.csv': files['crm.csv'].replace('3 Mill Way', '8 Kiln Row') })
const WITH_NEWCOMER = (files) => ({ 'crm.csv': `${files['crm.csv']}4,Ines,Duarte,5 Pier Street,,N\n` })

/** As a backup is restored: with the time at which it was saved. */
function restore(space, files, request = {}) {
  const path = join(space.root, 'crm.csv')
  writeFileSync(path, files['crm.csv'])
  utimesSync(path, new Date('2020-03-01'), new Date('2020-03-01'))
  return space.run({}, { inputs: [path], ...request })
}

test.each([
  ['beside other answers', 'N', (files) => files],
  ['in a column that has no other', '', (files) => files],
  ['while other rows move on', 'N', (files) => WITH_NEWCOMER(SUKI_MOVED(files))],
])('a mark that is typed and cleared again %s ends the no', async (_, other, change) => {
  const space = scratchWorkspace()
  for (const mark of ['', 'Y']) await space.run(crm(`${NELL},${mark}`, undefined, other))
  await space.run(change(crm(`${NELL},`, undefined, other)))
  expect(isExported(space)).toBe(true)
  expect(editLog(space.open())).toHaveLength(1)
})

test.each([
  ['takes back a move', SUKI_MOVED, (files) => files],
  ['lacks a newer row', WITH_NEWCOMER, (files) => files],
  ['takes back a move, and has been added to', SUKI_MOVED, WITH_NEWCOMER],
])('a copy that was saved just now and %s ends no refusal', async (_, since, afterwards) => {
  const space = scratchWorkspace()
  for (const files of [crm(`${NELL},N`), since(crm(`${NELL},Y`)), afterwards(crm(`${NELL},N`))]) await space.run(files)
  expect(isExported(space)).toBe(false)
})

test('a backup that was never read ends no refusal', async () => {
  const space = scratchWorkspace()
  await space.run(crm(`${NELL},Y`))
  await restore(space, crm(`${NELL},N`))
  await space.run(crm(`${MOVED},N`))
  expect(isExported(space)).toBe(false)
})

test.each([
  ['an earlier home too', [`${NELL},N`, `${MOVED},N`, `${MOVED},Y`, `${NELL},N`]],
  ['an older row, after hers had left', [`${NELL},N`, `${NELL},Y`, undefined, `${NELL},N`]],
])('going back to %s ends no refusal', async (_, versions) => {
  const space = scratchWorkspace()
  for (const nell of versions) await space.run(crm(nell))
  expect(isExported(space)).toBe(false)
  expect(editLog(space.open())).toEqual([])
})

test('a run says when an older row leaves a no standing, and says and logs when an edit ends one', async () => {
  const space = scratchWorkspace()
  for (const mark of ['', 'Y']) await space.run(crm(`${NELL},${mark}`))
  const said = async (mark) => JSON.stringify((await space.run(crm(`${NELL},${mark}`))).freshWarnings)
  expect(JSON.stringify((await restore(space, crm(`${NELL},`))).freshWarnings)).toContain('the no in row 2 still holds')
  expect(await said('N')).toContain('an edit ended a no in row 2')
  expect(isExported(space)).toBe(true)
  await space.run(crm(`${NELL},Y`))
  expect(await said('No')).toContain('an edit ended a no in row 2')
  expect(editLog(space.open())).toMatchObject(Array(2).fill({ person: 'P000001', ended: 'all', source: 'crm', row: 2 }))
})

test.each([
  ['Consent Expires', '2099-01-15', '2020-01-15'],
  ['Consent Scope', 'all', 'research'],
])('going back does not widen the %s', async (header, wide, narrow) => {
  const space = scratchWorkspace()
  const limited = (limit) => crm(`${NELL},Yes,${limit}`, `Consent,${header}`, `Yes,${wide}`)
  for (const limit of [wide, narrow]) await space.run(limited(limit), { requireConsent: true })
  await restore(space, limited(wide), { requireConsent: true })
  expect(space.read('resolved.csv')).toHaveLength(2)
  expect(isExported(space)).toBe(false)
})

test("a consent's scope outlasts its row, until that row gives another", async () => {
  const space = scratchWorkspace()
  const scoped = (nell) => crm(nell, 'Consent,Consent Scope', 'Yes,all')
  const forms = csv(['Nell Okafor,12 Quarry Lane,nell@example.com,Yes'], 'Name,Address,Email,Consent')
  await space.run({ ...scoped(`${NELL},Yes,research`), 'forms.csv': forms }, { requireConsent: true })
  await space.run(scoped(undefined))
  expect(space.read('withheld.csv')).toMatchObject([{ reason: 'out of scope' }])
  await space.run(scoped(`${NELL},Yes,export`))
  expect(isExported(space)).toBe(true)
})

test('a forgotten person stays out under a new surname and at a new home, and nobody else does', async () => {
  const space = scratchWorkspace()
  await space.run(crm(`${NELL},1971-04-19`, 'DOB', ''))
  await forget(space.open(), 'P000001')
  const hers = [
    '1,Nell,Brandt,4 Far Hill,nb@example.com,',
    '7,Nell,Brandt,4 Far Hill,nell@example.com,',
    '8,Nell,Brandt,12 Quarry Lane,,1971-04-19',
  ]
  const others = [
    '9,Victor,Okafor,12 Quarry Lane,nell@example.com,',
    '10,Nell,Okafor,12 Quarry Lane,nell@example.com,2003-08-21',
    '11,Nell,Okafor,90 Shore Road,,',
  ]
  const { warnings } = await space.run(crm([...hers, ...others].join('\n'), 'DOB', ''))
  expect(JSON.stringify(warnings)).toContain('up to 20: 2, 3, 4.')
  expect(Object.keys(space.people())).toEqual(['2', '3', '9', '10', '11'])
})

test("strangers who share a forgotten person's first name, door, phone or desk email stay", async () => {
  const space = scratchWorkspace()
  const shelter = (...names) => ({
    'shelter.csv': csv(
      names.map((name) => `${name},12 Quarry Lane,541-555-0142,desk@example.org`),
      'First Name,Last Name,Address,Phone,Email',
    ),
  })
  await space.run(shelter('Nell,Okafor', 'Piet,Jansen'))
  await forget(space.open(), 'P000001')
  await space.run(shelter('Nell,Okafor', 'Piet,Jansen', 'Nell,Brandt', ',Tanabe'))
  expect(Object.keys(space.people('row'))).toEqual(['3', '4', '5'])
})

test.each([
  ['Notes', 'Do not contact', '', 'revoked', 'Notes'],
  ['Consent', 'Ask Ines', 'Yes', 'absent', 'Consent'],
  ['Consent,Good Through', 'Yes,2020-01-15', 'Yes,', 'expired', 'Good Through'],
])('withheld.csv names the cell under %s', async (header, nell, other, reason, column) => {
  const space = scratchWorkspace()
  await space.run(crm(`${NELL},${nell}`, header, other), { requireConsent: reason === 'expired' })
  expect(space.read('withheld.csv')).toEqual([{ person_id: 'P000001', reason, file: 'crm.csv', row: '2', column }])
})
