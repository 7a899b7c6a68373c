import { describe, expect, test } from 'vitest'
import { protect, protectData } from '../../replace/session.ts'

describe.for(['default', 'financial'] as const)('under the %s policy', (policy) => {
  test.for([
    ['card_last4', '4417'],
    ['CardLastFour', '0093'],
    ['Last 4 of card', '4417'],
    ['Card ending', '4417'],
    ['cc_exp', '04/28'],
    ['Card Expiry Date', '2028-04-30'],
    ['exp_year', '2028'],
    ['card_code', '417'],
    ['cvv2', '417'],
  ])('a column %s loses %s', ([header, value]) => {
    expect(protectData({ [header]: value }, { policy }).data[header]).toMatch(/^<\w+>$/)
    expect(protect(`id,plan,${header}\n1,gold,${value}\n2,basic,${value}\n`, { policy }).text).not.toContain(value)
  })
})

test('headers that only resemble those of a card keep their values', () => {
  const row = { last_4_weeks: '4417', expiry: '2028-04-30', code: '417', card_fee: '12' }
  expect(protectData(row).data).toEqual(row)
})

test.for(['oskar . lund @ proton . me', 'ana @ firm . co . uk'])('the spaced address %s goes whole', (email) => {
  expect(protect(`write to ${email} today`).text).toBe('write to <EMAIL_1> today')
})

test.for([
  { identifier: [{ system: 'urn:x', value: 'A77120' }] },
  { identifier: [{ value: 'A77120', system: 'urn:x' }] },
  { subject: { identifier: { use: 'usual', system: 'https://example.org/a', value: 'A77120' } } },
])('the FHIR identifier in %j is hidden', (resource) => {
  expect(JSON.stringify(protectData(resource).data)).toBe(JSON.stringify(resource).replace('A77120', '<ACCOUNT_ID_1>'))
})

test('a login is hidden in a home folder however that is written, and wherever its mailbox is known', () => {
  expect(protect('in C:\\users\\zibby and c:/users/qwop/x, not C:\\Users\\Public').text).toBe(
    'in C:\\users\\<USERNAME_1> and c:/users/<USERNAME_2>/x, not C:\\Users\\Public',
  )
  expect(protect('see /srv/kofori, of kofori@example.org').text).toBe('see /srv/<USERNAME_1>, of <EMAIL_1>')
  expect(protect('see /srv/billing, of billing@example.org').text).toBe('see /srv/billing, of <EMAIL_1>')
})

const dump = (columns: string[], rows: string[]) =>
  `CREATE TABLE m (\n  id integer,\n  ${columns.join(',\n  ')}\n);\nCOPY m (id, ${columns.map((one) => one.split(' ')[0]).join(', ')}) FROM stdin;\n${rows.map((row, at) => `${at + 1}\t${row}\n`).join('')}\\.\n`

test('a header speaks for each item of an array', () => {
  expect(
    protect(dump(['aliases text[]', 'tags text[]'], ['{"Siobhan Kelly",Shivvy,NULL}\t{new,"paid up"}'])).text,
  ).toContain('\t{"<PERSON_1>",<PERSON_2>,NULL}\t{new,"paid up"}\n')
})

test('stand-ins for birth years and coordinates stay in range', () => {
  const rows = Array.from({ length: 60 }, (_, at) => `${1940 + at}\t45.523${10 + at}\t-122.676${10 + at}`)
  const { text } = protect(dump(['birth_year smallint', 'lat numeric(8,5)', 'lon numeric(8,5)'], rows))
  const written = text.split('\n').filter((line) => /^\d+\t/.test(line))
  expect(written).toHaveLength(60)
  for (const [at, line] of written.entries()) {
    const [year, lat, lon] = line.split('\t').slice(1).map(Number)
    for (const value of rows[at].split('\t')) expect(line.split('\t')).not.toContain(value)
    expect([year >= 1900 && year < 2020, Math.abs(lat) <= 90, Math.abs(lon) <= 180]).toEqual([true, true, true])
  }
})

test.for([
  'Mrs «Foley» came. Her Foley catheter was changed. «Foley» agreed. Mrs «Foley» catheter change is due.',
  'Mrs «Short» came. Short visit today. «Short» called. Mrs. «Short» visit is due.',
  'Mr «Wilson» fell. «Wilson»’s fracture is healing.',
])('a known surname stays only where it names a thing: %s', (marked) => {
  expect(protect(marked.replace(/[«»]/g, '')).text).toBe(marked.replace(/«.*?»/g, '<PERSON_1>'))
})

test.for([
  ['The rent is overdue. jsmith@example.org', 'The rent is overdue. <EMAIL_1>'],
  ['write to jane. smith@example.org', 'write to <EMAIL_1>'],
  ['born to a nurse and a cook on January 8, 2025', 'born to a nurse and a cook on <DATE_OF_BIRTH_1>'],
  [
    'born in a small town by the sea and first seen here on January 8, 2025',
    'born in a small town by the sea and first seen here on January 8, 2025',
  ],
])('%s', ([text, expected]) => {
  expect(protect(text).text).toBe(expected)
})
