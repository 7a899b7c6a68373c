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

test.each([
  ['the version before', [`${NELL},`, `${NELL},Y`, `${NELL},`]],
  ['one before that', [`${NELL},N`, `${MOVED},N`, `${MOVED},Y`, `${NELL},N`]],
  ['an older row, which then changes elsewhere', [`${NELL},N`, `${NELL},Y`, `${NELL},N`, `${MOVED},N`]],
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
  expect(await said('')).toContain('the no in row 2 still holds')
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
  for (const limit of [wide, narrow, wide])
    await space.run(crm(`${NELL},Yes,${limit}`, `Consent,${header}`, `Yes,${wide}`), { requireConsent: true })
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
  await space.run(crm([...hers, ...others].join('\n'), 'DOB', ''))
  expect(Object.keys(space.people())).toEqual(['2', '3', '9', '10', '11'])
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
