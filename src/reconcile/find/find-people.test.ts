import { expect, test } from 'vitest'
import { CLIENTS, crowd, csv, everythingIn, scratchWorkspace } from '../../../test/support/workspace.ts'
import { find } from '../../find.ts'
import { searchPeople } from '../review/search.ts'

const CALLS = csv(
  ['r,Robert Van Dyke,503-555-0147,rvd@example.com,yes', 'z,Zelda Voss,503-555-0190,,no', 'i,Иван Петров,,,yes'],
  'id,Name,Phone,Email,Consent',
)

test('a visitor is found from what they say, and none of it is stored', async () => {
  const space = scratchWorkspace()
  await space.run({ 'clients.csv': csv([...CLIENTS, ...crowd(400, 3, 100)]), 'calls.csv': CALLS })
  const ids = space.people()
  const ask = async (query) => (await find(query, { workspace: space.out })).matches
  const cases = [
    [1, { name: 'Marysol Quintanila' }],
    [1, { name: 'mari quint' }],
    [1, { name: 'Quintanilla Marisol' }],
    [1, { dob: '17/3/84' }],
    [4, { name: 'N Okonkwo' }],
    [5, { name: 'Bea', address: '480 Birch Ave' }],
    [6, { name: 'Waltr Lindquist', dob: '1951' }],
    [7, { name: 'Walter Lindqvist', dob: '2/14/1979' }],
    [8, { email: 'THUY@example.net' }],
    [9, { name: 'Halverson' }],
    ['r', { name: 'Dr Bob Van Dyke' }],
    ['r', { name: 'bob vandyke' }],
    ['r', { name: 'Rob', phone: '0147' }],
    ['i', { name: 'Ivan Petrov' }],
  ]
  for (const [row, query] of cases) expect((await ask(query))[0]?.person_id, JSON.stringify(query)).toBe(ids[row])

  expect((await ask({ name: 'Gregor Halvorsen', dob: '1966-12-19' }))[0].probability).toBeGreaterThan(0.95)
  const [sister] = await ask({ name: 'Solveig Halvorsen', dob: '1971-02-03', address: '3 Mill Court' })
  expect(sister?.probability ?? 0).toBeLessThan(0.5)
  expect(await ask({ name: 'Xanthippe Wojciechowski' })).toEqual([])
  await expect(ask({ name: 'Thuy Pham', dob: 'last spring' })).rejects.toThrow('birth date cannot be read')

  const [refuser] = await ask({ name: 'Zelda Vos' })
  expect(refuser).toMatchObject({ person_id: ids.z, withheld: 'revoked' })
  expect(JSON.stringify(refuser)).not.toMatch(/voss|0190/i)
  expect(searchPeople(space.open(), { text: 'Gregr Halversen' }).items[0].id).toBe(ids[9])
  expect(everythingIn(space.out)).not.toMatch(/xanthippe|marysol|solveig/)
})

test('someone who has died is shown as such', async () => {
  const space = scratchWorkspace()
  await space.run({ 'crm.csv': csv(['Zelda Voss,Yes', 'Omar Haddad,No'], 'Name,Deceased') })
  const first = async (name) => (await find({ name }, { workspace: space.out })).matches[0]
  expect([(await first('Zelda Voss')).deceased, (await first('Omar Haddad')).deceased]).toEqual([true, undefined])
})
