import { expect, test } from 'vitest'
import { normalizeValue } from './normalize.ts'

test.for(['PHONE', 'PAYMENT_CARD'] as const)('numbers that are spoken stay apart as %s', (type) => {
  const spoken = ['six one two five', 'six one two nine', 'six one 4410', 'nine one 4410']
  expect(new Set(spoken.map((value) => normalizeValue(value, type))).size).toBe(spoken.length)
})

test('an extension is no spoken digit', () => {
  expect(normalizeValue('(612) 555-0141 ext. 20', 'PHONE')).toBe('612555014120')
})
