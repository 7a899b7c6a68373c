import { expect, test } from 'vitest'
import { restrictingColumn, restrictionReader } from '../../reconcile/consent/channels.ts'
import { roleOf } from '../consent/headers.ts'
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

test.for([
  ['Name|DOB|DOD', 1],
  ['Name|DOD', 0],
  ['Name|DOB|Admission Date|DOD', 0],
  ['Name|DOB|Amount|DOD', 0],
])('a date under DOD is a death only on evidence: %s', ([line, deaths]) => {
  const headers = line.split('|')
  const columns = headers[1] === 'DOB' ? [{ column: 1, field: 'dob' }] : []
  expect(restrictionReader({ headers, mapping: { columns } })(headers.map(() => '2024-03-02'))).toHaveLength(deaths)
})

test.for([
  [
    'post',
    'May we mail you?|May we send you mail?|Can we send letters to this address?|Happy to be mailed?|OK to post?|Would you like to join our mailing list?|By post|Is it safe to send mail to your home?|Shall we mail you?|Is post OK?|Mail me|How may we contact you? [Post]|Dürfen wir Ihnen Post senden?|Pouvons-nous vous écrire par courrier ?|¿Podemos enviarle cartas?',
  ],
  ['email', 'Would you like our newsletter?|Newsletter?|Can we send emails?'],
  ['phone', 'May we ring you?|Is it alright if we telephone?'],
  ['sms', 'Do you want text reminders?'],
  [
    '',
    'Can you make phone calls?|May we post your story?|Would you like an email receipt?|Letter mailed|Emergency contact OK|OK to call employer|Emergency contact: OK to call?',
  ],
])('a no to a question about one channel refuses "%s" and nothing else', ([kind, headers]) => {
  for (const header of headers.split('|')) {
    expect.soft(restrictingColumn(header)?.read('No').join() ?? '', header).toBe(kind)
    expect.soft([undefined, 'narrow'], header).toContain(roleOf(header))
  }
})
