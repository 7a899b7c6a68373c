import fc from 'fast-check'
import { expect, test } from 'vitest'
import { TriggerSearch } from './trigger-search.ts'

const placesWhere = (text: string, starts: (at: number) => boolean) =>
  [...text].flatMap((_, at) => (starts(at) ? at : []))

test('finds the places that a plain search finds, overlapping literals included', () => {
  const word = (maxLength: number) => fc.string({ unit: fc.constantFrom('a', 'b', '-'), minLength: 1, maxLength })
  fc.assert(
    fc.property(fc.array(fc.array(word(6), { maxLength: 3 })), word(60), (lists, text) => {
      const places = new TriggerSearch(lists).find(text)
      lists.forEach((literals, list) => {
        expect(places[list] ?? []).toEqual(placesWhere(text, (at) => literals.some((one) => text.startsWith(one, at))))
      })
    }),
  )
})

test('finds a shape wherever it matches as a pattern', () => {
  const shapes = [/[a-z][A-Z]/, /(?<=[^\w)])\(?\d{2,4}[ )]/, /\w{6}/, /(?<= \(?)[A-Zé]/, /\d\n/, /(?<=\n)a/]
  const search = new TriggerSearch(shapes.map((shape) => [shape]))
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'aZ17 ()é\n'), maxLength: 80, size: 'max' }), (text) => {
      const places = search.find(text)
      shapes.forEach((shape, list) => {
        const matches = (at: number) => Object.assign(new RegExp(shape, 'y'), { lastIndex: at + 1 }).test(`\n${text}\n`)
        expect(places[list] ?? []).toEqual(placesWhere(text, matches))
      })
    }),
    { numRuns: 300 },
  )
})

test('ignores letter case and which digit is which, and reads past ASCII', () => {
  const search = new TriggerSearch([['Last 4'], ['出生'], ['пароль'], ['absent', 'родился']])
  expect([...search.find('é LAST 7, 出生 Пароль')].map((places) => places?.[0])).toEqual([2, 10, 13, undefined])
})

test('stays right in a text that meets more states than are kept', () => {
  const text = fc.sample(fc.constantFrom('a', 'b'), { numRuns: 40_000, seed: 1 }).join('')
  const [places] = new TriggerSearch([[/a[ab]{14}/]]).find(text)
  expect(places).toEqual(placesWhere(text, (at) => text[at] === 'a' && at + 15 <= text.length))
})
