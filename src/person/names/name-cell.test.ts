import { expect, test } from 'vitest'
import { readFullName } from './full-name.ts'

test.for([
  '(no name given)',
  'did not give name',
  "Caller wouldn't say",
  'Name withheld',
  'Info Requested',
  'Ticket Holder',
  'Unknown female',
  'walk-in client',
  'No dio su nombre',
])('"%s" is no name', (text) => {
  expect(readFullName(text).status).toBe('placeholder')
})

test.for(['Maria (last name unknown)', 'Nora Caller', 'Anona Walker'])('"%s" holds a name', (text) => {
  expect(readFullName(text).status).toBe('understood')
})
