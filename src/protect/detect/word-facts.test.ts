import fc from 'fast-check'
import { expect, test } from 'vitest'
import { wordFacts } from './word-facts.ts'

test('gives each word its own facts, whatever shared its slot before', () => {
  const sum = (word: string) => [...word].reduce((total, letter) => (total * 31 + letter.charCodeAt(0)) & 0xffff, 7)
  const factsAt = wordFacts(sum)
  for (const word of fc.sample(fc.string({ unit: fc.constantFrom(...'abAé'), maxLength: 18, size: 'max' }), 20_000))
    if (factsAt(`(${word})`, 1, 1 + word.length) !== sum(word)) expect.fail(word)
})

test('asks once about a word that comes again', () => {
  const asked: string[] = []
  const factsAt = wordFacts((word) => asked.push(word))
  expect([factsAt('Ana and Ana', 0, 3), factsAt('Ana and Ana', 8, 11), factsAt('ana', 0, 3)]).toEqual([1, 1, 2])
})
