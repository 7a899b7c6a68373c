import { expect, test } from 'vitest'
import { BLANK_RECORD, type PersonRecord } from '../../person/record.ts'
import { RecordBatch } from '../../person/record-batch.ts'
import { encodeFacts, packFacts } from './facts.ts'
import { TextPacker } from './text-packer.ts'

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
  const [encoded, packer] = [encodeFacts(batch), new TextPacker()]
  for (const [at, record] of records.entries()) {
    packer.addRow(encoded, at)
    expect(Buffer.from(packer.take()).toString()).toBe(`\0${packFacts(record)}`)
  }
})
