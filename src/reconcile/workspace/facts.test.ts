import { expect, test } from 'vitest'
import { BLANK_RECORD, type PersonRecord } from '../../person/record.ts'
import { RecordBatch } from '../../person/record-batch.ts'
import { packFacts, packFactsAt } from './facts.ts'

test('records are packed from a batch just as one by one', () => {
  const full: PersonRecord = {
    ...BLANK_RECORD,
    ...{ given: 'nell', middle: 'j', family: 'okafor', suffix: 'jr', birthDate: '19700203', sex: 'f' },
    ...{ emails: ['nell@example.org'], phones: ['5035550141'], ids: ['id:7'], doubtful: true },
    address: {
      number: '4',
      street: 'elm st',
      unit: 'b',
      building: 'mill',
      city: 'ash',
      region: 'or',
      postcode: '97001',
    },
  }
  const records: PersonRecord[] = [
    BLANK_RECORD,
    full,
    { ...full, emails: ['a@example.org', 'b@example.org'] },
    { ...full, kind: 'couple' },
    { ...full, clues: ['child:'] },
    { ...full, given: 'ne\0ll' },
  ]
  const batch = RecordBatch.of(records)
  expect(records.map((_, at) => packFactsAt(batch, at))).toEqual(records.map(packFacts))
})
