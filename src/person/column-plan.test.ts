import { expect, test } from 'vitest'
import { alignCells, planColumns } from './column-plan.ts'

test.each([
  [['dmy', 'mdy'], '05/06/1959', ['1959-06-05', '1959-05-06']],
  [['dmy', 'mdy'], '06/06/1959', ['06/06/1959', '06/06/1959']],
  [['dmy', 'mdy'], '25/06/1959', ['25/06/1959', '25/06/1959']],
  [['dmy', 'mdy'], '5 June 1959', ['5 June 1959', '5 June 1959']],
  [['dmy', 'ymd'], '05/06/1959', ['05/06/1959', '05/06/1959']],
])('under the orders %j, the birth date %s is written as %j', (orders, date, expected) => {
  const columns = [{ column: 0, field: 'dob' }]
  const plan = planColumns(orders.map((dateOrder) => ({ headers: ['Born'], mapping: { columns, dateOrder } })))
  expect(orders.flatMap((_, source) => alignCells(plan, { source, cells: [date] }))).toEqual(expected)
})
