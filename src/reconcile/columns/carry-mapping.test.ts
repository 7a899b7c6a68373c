import { expect, test } from 'vitest'
import { carryMapping } from './carry-mapping.ts'

test('a column that was left out stays out when its header gains a word', () => {
  const name = { column: 0, field: 'full_name' }
  const table = {
    label: 'd.csv',
    headers: ['Person', 'Alt Email'],
    rows: [['Nell Okafor', 'n@example.com']],
    rowNumbers: [2],
  }
  const guessed = { columns: [name, { column: 1, field: 'email' }] }
  const { mapping } = carryMapping({ headers: ['Who', 'Alt'], mapping: { columns: [name] } }, table, guessed)
  expect(mapping.columns).toEqual([name])
})
