import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { createSession, protectData } from '../../index.ts'

const key = new Uint8Array(32).fill(7)
const RECORD = {
  note: 'typed bluewhale',
  name: 'Ana Ruiz',
  signed: { name: 'ANA RUIZ', ssn: '384920175' },
  ssn: 384920175,
  dob: new Date('1979-04-22'),
  phones: new Set([5035550142n]),
  byEmail: new Map([['ana@example.com', { password: 'bluewhale', visits: 3, isOpen: true, end: null }]]),
  table: { rows: [['Banks', '1980-05-23']], columns: ['surname', 'dob'] },
}

it('protects by keys, in a copy of the same shape', () => {
  expect(protectData({ name: 'Ana Ruiz', ssn: 384920175, visits: 3 })).toEqual({
    data: { name: '<PERSON_1>', ssn: '<NATIONAL_ID_1>', visits: 3 },
    counts: { PERSON: 1, NATIONAL_ID: 1 },
    warnings: [],
  })
  expect(protectData(RECORD).data).toMatchObject({
    note: 'typed <SECRET_1>',
    dob: '<DATE_OF_BIRTH_1>',
    phones: new Set(['<PHONE_1>']),
    table: { rows: [['<PERSON_2>', '<DATE_OF_BIRTH_2>']], columns: ['surname', 'dob'] },
  })
  expect(RECORD.name).toBe('Ana Ruiz')
})

it('loses no entry whose keys become alike, and keeps a key named __proto__ a key', () => {
  const { data } = protectData(JSON.parse('{"a@example.com":1,"b@example.com":2,"__proto__":3}'), { mode: 'generic' })
  expect(JSON.stringify(data)).toBe('{"<EMAIL>":1,"<EMAIL> (2)":2,"__proto__":3}')
})

it('reads a year by its parent, and keeps the name of a scheme and an amount in its unit', () => {
  const row = { dob: { year: '1981' }, car: { year: 2019 }, nino: 'JT482917C', arrearsPence: 2310475 }
  expect(protectData(row).data).toEqual({ ...row, dob: { year: '<DATE_OF_BIRTH_1>' }, nino: '<NATIONAL_ID_1>' })
  expect(protectData({ Nino: 3 }).data).toEqual({ '<PERSON_1>': 3 })
})

it('refuses what it cannot inspect', () => {
  const loop: unknown[] = []
  loop.push(loop)
  expect(() => protectData(loop)).toThrow(/holds itself/)
  expect(() => protectData({ photo: Buffer.from('Ana Ruiz') })).toThrow(/holds bytes/)
  expect(() => protectData({ later: Promise.resolve() })).toThrow(/holds a Promise/)
})

describe.each(['numbered', 'deterministic', 'realistic'] as const)('a %s session', (mode) => {
  it('restores data with its types', () => {
    const leaf = fc.constantFrom<unknown>('Ana Ruiz', 'ANA RUIZ', 384920175, '384920175', '<PERSON_1>', 1.5, -0, null)
    const rows = fc.array(
      fc.dictionary(fc.constantFrom('name', 'ssn', 'x', 'a@example.com'), leaf, { noNullPrototype: true }),
    )
    fc.assert(
      fc.property(rows, (value) => {
        const session = createSession({ mode, key })
        expect(session.restoreData(session.protectData([RECORD, value]).data).data).toEqual([RECORD, value])
      }),
      { numRuns: 30, seed: 1 },
    )
  })

  it('goes on after it was saved', () => {
    const first = createSession({ mode, key })
    const text = 'Dear Maria Garcia, or MARIA GARCIA, password: otterpop'
    const [safe, { data }] = [first.protect(text).text, first.protectData(RECORD)]
    const saved = first.save(key)
    expect(Buffer.from(saved).toString('latin1')).toMatch(/^kithwise-vault 1\n(?![\s\S]*Garcia)/)

    const later = createSession({ mode, key, resume: { saved, key } })
    expect(later.restore(safe).text).toBe(text)
    expect(later.restoreData(data).data).toEqual(RECORD)
    const next = 'Dear Maria Garcia, try otterpop'
    expect(later.protect(next).text).toBe(first.protect(next).text)
    expect(() => createSession({ resume: { saved, key: new Uint8Array(32) } })).toThrow(/Cannot open the saved session/)
  })
})
