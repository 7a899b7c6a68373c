import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Texts } from './texts.ts'

test('texts come back as they went in, over many pages and on another thread', () => {
  const text = fc.oneof(fc.constantFrom('', 'a', '\ud83d', '\ude00 and a longer text'), fc.string({ unit: 'binary' }))
  fc.assert(
    fc.property(fc.array(text, { maxLength: 1100, size: 'max' }), (given) => {
      const texts = new Texts(structuredClone(Texts.of(given).paged))
      expect([...texts]).toEqual(given)
      expect(given.map((_, at) => texts.is(at, given[0]))).toEqual(given.map((one) => one === given[0]))
    }),
    { seed: 1, numRuns: 12 },
  )
})
