import { expect, test } from 'vitest'
import { byTheirHeads } from './name-heads.ts'

function read(text: string, ...names: [string, string][]) {
  const found = names.map(([type, value]) => {
    const start = text.indexOf(value)
    return { type, start, end: start + value.length, confidence: 0.9, detector: 'tagger' }
  })
  return byTheirHeads(text, found).map(({ type, start, end }) => `${type} ${text.slice(start, end)}`)
}

test.each([
  ['ORGANIZATION', 'Museum of Clocks', 'LOCATION'],
  ['ORGANIZATION', 'Lake Quillmoor', 'LOCATION'],
  ['LOCATION', 'Quillmoor High School', 'ORGANIZATION'],
  ['LOCATION', 'Bank of the Quillmoor Islands', 'ORGANIZATION'],
  ['LOCATION', '12 Old Bank', 'LOCATION'],
  ['PERSON', 'Mina Park', 'PERSON'],
])('%s "%s" becomes %s', (type, value, expected) => {
  expect(read(value, [type, value])).toEqual([`${expected} ${value}`])
})

test('a body takes in the place that it is of, and never a person', () => {
  const library: [string, string] = ['ORGANIZATION', 'National Library']
  expect(read('National Library of the Gambia', library, ['LOCATION', 'Gambia'])).toEqual([
    'ORGANIZATION National Library of the Gambia',
  ])
  expect(read('National Library of Ana Ruiz', library, ['PERSON', 'Ana Ruiz'])).toHaveLength(2)
  expect(read('Acme Foods of Leeds', ['ORGANIZATION', 'Acme Foods'], ['LOCATION', 'Leeds'])).toHaveLength(2)
})
