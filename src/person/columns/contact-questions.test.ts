import { expect, test } from 'vitest'
import { restrictingColumn } from '../../reconcile/consent/channels.ts'
import { guessMapping } from './guess-mapping.ts'

const ROWS = [
  ['Ola Berg', 'ola@example.com'],
  ['Tim Fay', '585-421-3107'],
  ['Ann Roe', 'ann@example.com'],
]
const isTaken = (header) =>
  guessMapping({ label: 'form.csv', headers: ['Name', header], rows: ROWS, rowNumbers: [2, 3, 4] }).mapping.columns
    .length === 2

test("a question is read by its answers if it asks for the person's own contact", () => {
  const own = [
    'Best way to reach you (phone or email)',
    'Please leave an email or phone number where our team can contact you this week',
    'Preferred contact method (email or phone)',
    '¿Cuál es la mejor forma de contactarle? (teléfono o correo)',
  ]
  const others = [
    'Who should we phone if we cannot reach you?',
    "Your vet's phone or email",
    'Best way to reach your landlord (phone or email)',
  ]
  expect([...own, ...others].filter(isTaken)).toEqual(own)
})

test('DOD and Living tell of a death', () => {
  const cells = [
    ['DOD', '2024-03-02'],
    ['Living', 'N'],
    ['Alive?', 'Deceased'],
    ['Living', 'Y'],
    ['Living', 'Not with family'],
    ['DOD', ''],
  ]
  expect(cells.map(([header, text]) => restrictingColumn(header)?.read(text).length)).toEqual([1, 1, 1, 0, 0, 0])
})
