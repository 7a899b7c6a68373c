import { expect, test } from 'vitest'
import { rowDater } from './row-date.ts'

const dateUnder = (header, columns = []) => rowDater({ headers: [header], mapping: { columns } }).dateOf(['2026-11-03'])

test.each(['Submitted', 'Submitted At', 'Submission Date', 'Date Submitted', 'Entry Date', 'Date', 'Sign-up date'])(
  '"%s" dates the row of a form',
  (header) => expect(dateUnder(header)).toBe('20261103000000'),
)

test('other dates say nothing of when a row held', () => {
  expect(['Start Date', 'Court date', 'Expires'].map((header) => dateUnder(header))).toEqual(['', '', ''])
  expect(dateUnder('Date', [{ column: 0, field: 'dob' }])).toBe('')
})
