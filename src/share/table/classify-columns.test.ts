import { expect, test } from 'vitest'
import { classifyColumns } from './classify-columns.ts'

test.for([
  [['41.72', '8.50', '23.07', '', '12'], 'number'],
  [['23.07', '14.03', '1.12'], 'text'],
  [['41.72', '8.50', 'ask Ana'], 'text'],
  [['4172', '8850', '2307'], 'text'],
])('%j under a header that tells nothing is a column of %s', ([cells, kind]) => {
  const table = {
    label: 'v.csv',
    headers: ['pounds'],
    rows: cells.map((cell) => [cell]),
    rowNumbers: [...cells.keys()],
  }
  expect(classifyColumns([{ table, mapping: { columns: [] } }])).toEqual([[kind]])
})
