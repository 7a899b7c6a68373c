import { expect, test } from 'vitest'
import { type Random, seededRandom } from '../../text/random.ts'
import { createDetector } from '../detect/detect.ts'
import { byColumns } from './columns.ts'

const FIELDS =
  `note, created_at, id, amount, count, year, status, ip, email, phone, fax, ssn, client id, mrn, account number,
  date of birth, birth year, age, zip, street address, address, password, pin, token, username, cvv, card last 4, order no,
  version, latitude, first name, last name, full name, name, emergency contact, company, city`.split(/,\s+/)

function values({ below, pick }: Random): string[] {
  const digits = (count: number) => Array.from({ length: count }, () => below(10)).join('')
  const hex = (count: number) => Array.from({ length: count }, () => below(16).toString(16)).join('')
  const [month, day, year] = [`0${1 + below(9)}`, `${10 + below(19)}`, 1920 + below(105)]
  const [area, line] = [200 + below(800), 200 + below(800)]
  return [
    `${pick(['t.moyo', 'Ines_9', 'x', "d'arcy"])}${digits(2)}@${pick(['example.com', 'mail.example.org'])}`,
    `${1 + below(254)}.${below(256)}.${below(256)}.${below(256)}`,
    `20${digits(2)}-${month}-${day}T1${below(10)}:3${below(10)}:0${below(10)}${pick(['', 'Z', '.412Z', '-05:00'])}`,
    `${year}-${month}-${day}`,
    `${month}/${day}/${year}`,
    ...[2, 4, 5, 6, 9, 16].map(digits),
    `${digits(1 + below(5))}.${digits(2)}`,
    [8, 4, 4, 4, 12].map(hex).join('-'),
    `(${area}) ${line}-${digits(4)}`,
    `${area}-${line}-${digits(4)}`,
    `${area - 100}-${digits(2)}-${digits(4)}`,
    `${1 + below(9000)} ${pick(['Birch', 'Tolland'])} ${pick(['Road', 'Court'])}`,
    pick(['Maria', 'Hope Young', 'Tobias Lindqvist', 'Acme Inc', 'Unknown', 'Ford Foundation']),
  ]
}

test.for(['default', 'strict', 'financial'] as const)(
  'under the %s policy, a shape hides all that reading would',
  (policy) => {
    const detector = createDetector(policy)
    const [quick, random] = [byColumns(detector), seededRandom(5)]
    for (const field of FIELDS) {
      for (const text of Array.from({ length: 4 }, () => values(random)).flat()) {
        const [read, judged] = [detector, quick].map((one) =>
          one.detect(text, { field }).map(({ type, start, end }) => `${type} ${start} ${end}`),
        )
        if (read.length > 0) expect(judged, `${field}: ${text}`).toEqual(read)
      }
    }
  },
)

test("a policy's own words and patterns count in every cell", () => {
  const policy = { allow: ['help@example.com'], recognizers: [{ type: 'ROOM', pattern: /\b77\d\b/ }] }
  const { detect } = byColumns(createDetector(policy))
  expect(detect('help@example.com', { field: 'email' })).toEqual([])
  expect(detect('771', { field: 'count' })).toMatchObject([{ type: 'ROOM' }])
})
