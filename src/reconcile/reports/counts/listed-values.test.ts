import { expect, test } from 'vitest'
import { listedValues } from './listed-values.ts'

test.for([
  [
    ['Food, Diapers', 'Diapers; Food'],
    ['Food/Diapers', 'Diapers/Food'],
  ],
  [
    ['Food', 'Food|Coats'],
    ['Food', 'Food/Coats'],
  ],
  [
    ['Food', 'Rent, gas or water', 'Food, Rent, gas or water'],
    ['Food', 'Rent, gas or water', 'Food/Rent, gas or water'],
  ],
  [
    ['Food (dry, fresh)', 'Coats', 'Coats, Food (dry, fresh)'],
    ['Food (dry, fresh)', 'Coats', 'Coats/Food (dry, fresh)'],
  ],
  [['Salem, OR', 'Bend, OR', 'Salem']],
  [['Yes, often', 'Yes', 'No, never']],
  [['$10,000 to $20,000', '$10', '']],
])('%j', ([cells, expected = cells]) => {
  const lists = listedValues('Answer', cells)
  expect(cells.map((cell) => lists.get(cell)?.join('/') ?? cell)).toEqual(expected)
})

test('under a header that asks for several, a value need not stand alone anywhere', () => {
  const cells = ['Tutoring', 'Coats', 'Tutoring, Legal clinic', 'Rent, gas or water']
  expect([...listedValues('Programs', cells)]).toEqual([['Tutoring, Legal clinic', ['Tutoring', 'Legal clinic']]])
})
