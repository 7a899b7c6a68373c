import { expect, test } from 'vitest'
import { labelCells } from './cell-labels.ts'

/** The field of each cell that has one. */
function fieldsOf(...lines: string[]): Record<string, string> {
  const grid = lines.map((line) => line.split('|').map((text, left) => ({ text, left, right: left + 1 })))
  return Object.fromEntries([...labelCells(grid)].flatMap(([{ text }, { field }]) => (field ? [[text, field]] : [])))
}

const FORM = ['Surname|Temple|Forename|Dusty', 'Locker number|B12|Review date|04/05/2024', 'DOB|03/02/1971|Diet|Vegan']
const FIELDS = {
  Temple: 'Surname',
  Dusty: 'Forename',
  B12: 'Locker number',
  '04/05/2024': 'Review date',
  '03/02/1971': 'DOB',
  Vegan: 'Diet',
}

test.each([
  ['alone', FORM],
  ['under a title', ['Referral', ...FORM]],
  ['with blank lines', FORM.flatMap((line) => [line, ''])],
  ['with a blank column', FORM.map((line) => line.replace(/^[^|]*\|[^|]*/, '$&|'))],
])('reads a form of two labels a row, %s', (_, lines) => expect(fieldsOf(...lines)).toEqual(FIELDS))

test('reads the table under a form by its header', () => {
  expect(fieldsOf(...FORM, 'First name|Date of birth', 'Summer|01/02/2015', 'Hope|03/04/2017')).toMatchObject({
    ...FIELDS,
    Summer: 'first name',
    '03/04/2017': 'date of birth',
  })
})

test('gives a label to each of three people', () => {
  expect(fieldsOf('Forename|Dusty|Summer|Hope', 'Surname|Banks|Long|Day')).toMatchObject({
    Summer: 'Forename',
    Long: 'Surname',
    Day: 'Surname',
  })
})

test('takes no column of "Email" and "Phone" for labels', () => {
  const fields = fieldsOf('Method|Surname|Role|Forename', 'Email|Banks|Nurse|Summer', 'Phone|Long|Doctor|Hope')
  expect(fields).toMatchObject({ Banks: 'last name', Hope: 'first name' })
})
