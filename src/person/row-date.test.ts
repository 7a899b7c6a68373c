import { expect, test } from 'vitest'
import { isSameMoment, isSubmissionTime, rowDater } from './row-date.ts'

const dateUnder = (header, columns = []) => rowDater({ headers: [header], mapping: { columns } }).dateOf(['2026-11-03'])

test.each(['Submitted', 'Submitted At', 'Submission Date', 'Date Submitted', 'Entry Date', 'Date', 'Sign-up date'])(
  '"%s" dates the row of a form',
  (header) => expect(dateUnder(header)).toBe('20261103000000'),
)

test('other dates say nothing of when a row held', () => {
  expect(['Start Date', 'Court date', 'Expires'].map((header) => dateUnder(header))).toEqual(['', '', ''])
  expect(dateUnder('Date', [{ column: 0, field: 'dob' }])).toBe('')
})

test('the time of submission is known in each language, and no other date is taken for it', () => {
  const known =
    `Timestamp|Submitted At|Date Submitted|Submission Date|Completion time|Marca temporal|Horodateur|Zeitstempel
    Informazioni cronologiche|Carimbo de data/hora|Tijdstempel|Отметка времени`.split(/\||\n +/)
  const others = ['Date', 'Entry Date', 'Submitted by', 'Submission', 'Completion date', 'Last modified']
  expect([...known, ...others].filter((header) => isSubmissionTime(header))).toEqual(known)
})

test.each([
  ['2026-11-03 14:05:09', '11/3/2026 2:05:09 PM', true],
  ['11/3/2026 14:05:09', '11/3/2026 14:05', true],
  ['2026-11-03', '11/03/2026', true],
  ['11/3/2026 14:05:09', '11/3/2026 14:05:41', false],
  ['11/3/2026 14:05:09', '11/4/2026 14:05:09', false],
  ['3/4/2026', '4/3/2026', false],
  ['3/4/2026', '', false],
])('%s and %s are one moment: %s', (a, b, isSame) => expect(isSameMoment(a, b)).toBe(isSame))
