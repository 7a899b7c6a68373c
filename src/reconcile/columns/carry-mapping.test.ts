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

test.each([
  [['Neighbor', 'Town'], [], [0]],
  [['Who (parent)', 'Town'], [], [0]],
  [['Neighbor', 'Town', 'Client'], [{ column: 2, field: 'full_name' }], [2]],
])('the names under "Who" are followed to %j, unless another column has the names', (headers, guessed, expected) => {
  const rows = [['Nell Okafor', 'Leeds', 'Omar Reyes'].slice(0, headers.length)]
  const earlier = { headers: ['Who', 'Town'], mapping: { columns: [{ column: 0, field: 'full_name' }] } }
  const { mapping } = carryMapping(earlier, { label: 'd.csv', headers, rows, rowNumbers: [2] }, { columns: guessed })
  expect(mapping.columns.map(({ column }) => column)).toEqual(expected)
})
