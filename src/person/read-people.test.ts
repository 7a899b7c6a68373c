import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { inEnglish } from '../../test/support/notices.ts'
import { FIELDS } from './fields.ts'
import { aspectReader, readBatch } from './read-batch.ts'
import { readPeople } from './read-people.ts'

function read(fields, rows, dateOrder?) {
  const table = { label: 'people.csv', headers: fields, rows, rowNumbers: rows.map((_, at) => at + 2) }
  return readPeople(table, { columns: fields.map((field, column) => ({ field, column })), dateOrder }, 0)
}
const column = (field, texts, dateOrder?) =>
  read(
    [field],
    texts.map((text) => [text]),
    dateOrder,
  )
const dates = (texts, dateOrder?) => column('dob', texts, dateOrder).records.map((record) => record.birthDate)

describe('birth dates', () => {
  test.each([
    '1971-02-17',
    '19710217',
    '02171971',
    '2171971',
    '17.02.1971',
    '2/17/71',
    '17-Feb-71',
    '17FEB1971',
    'February 17th, 1971',
    '17 de febrero de 1971',
    '1971年2月17日',
    '1971-02-17T00:00:00.000Z',
    '2/17/1971 12:00:00 AM',
    'Wed Feb 17 1971 00:00:00 GMT+0100 (CET)',
    '25981',
    '25981.0',
  ])('%s', (text) => {
    const { records, warnings } = column('dob', [text])
    expect([records[0].birthDate, warnings]).toEqual(['19710217', []])
  })

  test('one value settles the order of its column', () => {
    expect(dates(['04/12/1990', '25/03/1980'])).toEqual(['19901204', '19800325'])
    expect(dates(['04121990', '03251980'])).toEqual(['19900412', '19800325'])
    expect(column('dob', ['04/12/90', '25/03/12'])).toMatchObject({ warnings: [], dateOrder: 'dmy' })
  })

  test('an order that nothing settles is never guessed in silence', () => {
    expect(column('dob', ['04121990', '1980-03-25']).warnings).toMatchObject([{ code: 'dates-ambiguous' }])
    expect(column('dob', ['04/12/1990', '25/03/1980', '03/25/1980']).warnings[0].text.en).toContain('both orders')
    expect(column('dob', ['04121990'], 'dmy')).toMatchObject({ warnings: [], records: [{ birthDate: '19901204' }] })
  })

  test('a setting that the values contradict is reported', () => {
    expect(column('dob', ['03/25/1980', '01/02/1980'], 'dmy').warnings[0].text.en).toContain('impossible')
  })

  test('impossible and partial dates are kept, not rolled over', () => {
    expect(dates(['1990-02-31', '31/02/1990', '1990', 'Apr 1990', '1990-04-00', '17 Feb', '17 Feb 25'])).toEqual([
      '19900231',
      '19900231',
      '1990????',
      '199004??',
      '199004??',
      '????0217',
      '??250217',
    ])
  })

  test('placeholders are missing', () => {
    const texts = [
      '1900-01-01',
      '1/1/1900',
      '0000-00-00',
      '00/00/00',
      '99/99/9999',
      '12/31/9999',
      'unknown',
      '1899-12-30',
    ]
    expect(column('dob', texts).quality[0]).toMatchObject({ present: 8, placeholders: 8 })
    expect(dates(texts).join('')).toBe('')
  })

  test('1 January is a year alone only where the column is full of it', () => {
    const padded = Array.from({ length: 12 }, (_, at) => `${1980 + at}-01-01`)
    expect(dates(padded)[0]).toBe('1980????')
    expect(dates(padded.slice(0, 2))[0]).toBe('19800101')
  })

  test('three columns', () => {
    const { records } = read(
      ['birth_day', 'birth_month', 'birth_year'],
      [
        ['7', 'Feb', '1971'],
        ['', '2', '1971'],
        ['1', '1', '1900'],
      ],
    )
    expect(records.map((record) => record.birthDate)).toEqual(['19710207', '197102??', ''])
  })

  test('any day survives each usual spelling', () => {
    const day = fc.date({ min: new Date('1905-01-02'), max: new Date('2020-12-31'), noInvalidDate: true })
    fc.assert(
      fc.property(day, (date) => {
        const [y, m, d] = date.toISOString().slice(0, 10).split('-')
        const serial = String(Math.floor(date.getTime() / 86_400_000) + 25_569)
        const texts = [`${y}${m}${d}`, `${d}/${m}/${y}`, `${d}${m}${y}`, date.toUTCString(), serial, '30000', '30001']
        expect(new Set(dates(texts, 'dmy').slice(0, 5))).toEqual(new Set([y + m + d]))
      }),
    )
  })
})

test.each([
  ['(617) 555-0163', ['6175550163']],
  ['+1 617.555.0163 ext. 12', ['6175550163']],
  ['6175550163.0', ['6175550163']],
  ['617-555-0163 / 617-555-0164', ['6175550163', '6175550164']],
  ['cell 6175550163 6175550164', ['6175550163', '6175550164']],
  ['+44 (0)20 7946 0958; 020 7946 0958; 00442079460958', ['2079460958']],
  ['0491 570 156 or 61491570156', ['491570156']],
  ['000-000-0000', []],
  ['(555) 555-5555', []],
  ['6.17556E+09', []],
])('the phone cell %s', (text, phones) => expect(column('phone', [text]).records[0].phones).toEqual(phones))

test.each([
  ['Ana Ruiz <Ana.Ruiz@Example.org>', ['ana.ruiz@example.org']],
  ['mailto:a@example.org; b@example.org.', ['a@example.org', 'b@example.org']],
  ['ana.ruiz+news@googlemail.com', ['anaruiz@gmail.com']],
  ['noemail@example.org', []],
])('the email cell %s', (text, emails) => expect(column('email', [text]).records[0].emails).toEqual(emails))

test('ids lose separators and zeros; masked ones are a kind of their own; fillers are missing', () => {
  const { records } = column('id_number', ['078-05-1120', '78051120', 'XXX-XX-1120', '999-99-9999', 'pending'])
  expect(records.flatMap((record) => record.ids)).toEqual(['id:78051120', 'id:78051120', 'id-last4:1120'])
})

test('a huge cell in any column is no value', () => {
  for (const piece of ['1 ', 'a@b.cc ', '(']) {
    const [record] = read([...FIELDS], [FIELDS.map(() => piece.repeat(50_000))]).records
    expect(record).toMatchObject({
      given: '',
      family: '',
      birthDate: '',
      emails: [],
      phones: [],
      address: { street: '' },
    })
  }
})

test('sex', () => {
  const { records } = column('sex', ['F', 'Male', 'non-binary', 'Trans woman', 'U', '2'])
  expect(records.map((record) => record.sex)).toEqual(['f', 'm', 'x', '', '', ''])
})

test('an address is the same whole and in parts', () => {
  const whole = read(['address'], [['88 Tremont Street, Apartment 4, Saint Paul, Massachusetts 02116-1234']])
  const lines = read(
    ['address', 'address_2', 'city', 'region', 'postcode'],
    [
      ['88 Tremont St', '#4', 'St. Paul', 'MA', '2116'],
      ['Apt 4', '88 Tremont St', 'St Paul', 'Mass.', '02116'],
    ],
  )
  const parts = read(
    ['street_number', 'address', 'unit', 'city', 'region', 'postcode'],
    [['88', 'TREMONT ST.', 'Apt 4', 'ST PAUL', 'ma', '021161234']],
  )
  for (const { address } of [...lines.records, ...parts.records]) expect(address).toEqual(whole.records[0].address)
})

test('names come from two surname columns, or from a full name where the parts are blank', () => {
  const { records } = read(
    ['first_name', 'last_name', 'last_name', 'full_name'],
    [
      ['Lucía', 'Arriaga', 'Benavides', 'The Arriaga Family'],
      ['', '', '', 'Ruiz, Ana'],
    ],
  )
  expect(records).toMatchObject([
    { given: 'lucia', family: 'arriaga benavides' },
    { given: 'ana', family: 'ruiz' },
  ])
})

test('NA is a surname in a column of capitals, and missing elsewhere', () => {
  const familyAmong = (other) =>
    read(
      ['first_name', 'last_name'],
      [
        ['JIWOO', 'NA'],
        ['ANA', other],
      ],
    ).records[0].family
  expect([familyAmong('RUIZ'), familyAmong('Ruiz')]).toEqual(['na', ''])
})

test('a column that is mostly not understood is counted and reported, without its values', () => {
  const { quality, warnings } = column('dob', ['blue', 'green', '1980-03-25', 'n/a', ' '])
  expect(quality).toEqual([{ field: 'dob', column: 'dob', present: 4, understood: 1, placeholders: 1 }])
  expect(inEnglish(warnings)).toEqual([
    expect.stringMatching(/^people.csv, column "dob": MOSTLY NOT UNDERSTOOD. Only 1 of 3/),
  ])
  expect(JSON.stringify(warnings)).not.toContain('blue')
})

test('any cells give one record a row, the same in any order of rows', () => {
  const cell = fc.oneof(fc.string({ unit: 'grapheme' }), fc.stringMatching(/^[0-9/?. -]{0,10}$/))
  const row = fc.array(cell, { minLength: FIELDS.length, maxLength: FIELDS.length })
  fc.assert(
    fc.property(fc.array(row, { maxLength: 5 }), (rows) => {
      const { records } = read([...FIELDS], rows)
      expect(read([...FIELDS], rows.toReversed()).records.toReversed()).toEqual(records)
      for (const { birthDate } of records) expect(birthDate).toMatch(/^([\d?]{8})?$/)
    }),
  )
})

test('a batch holds what the rows give as objects, also when another thread read it', () => {
  const fields = ['full_name', 'dob', 'email', 'phone', 'address'] as const
  const rows = Array.from({ length: 1200 }, (_, at) => [
    ['Dr. Ana Ruiz', 'Ortega, Luis Jr.', 'Harbor Light Inc.', ''][at % 4],
    `0${1 + (at % 9)}/0${1 + (at % 7)}/19${40 + (at % 50)}`,
    at % 3 ? `donor${at % 700}@example.com` : '503 555 0141',
    'unknown',
    `${at} Elm Street Apt ${at % 5}, Salem, OR 97301`,
  ])
  const table = { label: 'list', headers: [...fields], rows, rowNumbers: [...rows.keys()] }
  const mapping = { columns: fields.map((field, column) => ({ field, column })) }
  const { records, ...report } = readPeople(table, mapping, 0)
  const elsewhere = (shared) => ({
    shareParts(_, { count, receive }) {
      const read = aspectReader(structuredClone(shared))
      for (let aspect = count - 1; aspect >= 0; aspect--) receive(structuredClone(read(aspect)), aspect)
    },
    close() {},
  })
  for (const { records: batch, ...rest } of [readBatch(table, mapping), readBatch(table, mapping, elsewhere)]) {
    expect(rows.map((_, at) => batch.at(at))).toEqual(records)
    expect(rest).toEqual(report)
  }
  expect(report.warnings).toHaveLength(2)
})
