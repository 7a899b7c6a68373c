import { expect, test } from 'vitest'
import { wordList } from '#word-lists'
import { SAME_NAME } from '../../../person/spellings.ts'
import { Terms } from '../terms.ts'
import { compareGivenNames } from './given-name.ts'
import { givenNamesOf } from './given-name-cache.ts'

test('the quick test for unlike names never overrules the comparison', () => {
  const withNicknames = wordList('nicknames')
    .split('\n')
    .filter((_, at) => at % 12 === 0)
    .flatMap((line) => line.split(' ').slice(0, 3))
  const real = [...withNicknames, ...[...SAME_NAME.keys()].slice(0, 150)].filter(Boolean)
  const slips = [
    (name) => name.replaceAll(name[1], 'q'),
    (name) => name.replaceAll(name[0], 'x').replaceAll(name.at(-1), 'v'),
    (name) => name.slice(0, 3),
    (name) => `${name}ie`,
    (name) => `${name[0]} ${name}`,
    (name) => name.slice(1) + name[0],
  ]
  const terms = new Terms()
  const all = [...real, ...real.map((name, at) => slips[at % slips.length](name))].map((name) => terms.intern(name))
  const names = givenNamesOf(terms)
  const wrong = []
  for (const one of all) {
    for (const other of all) {
      if (terms.texts[other] < terms.texts[one]) continue
      const level = compareGivenNames(names.of(one), names.of(other), terms.distance(one, other, 2))
      if (names.compare(one, other) !== level) wrong.push([terms.texts[one], terms.texts[other]])
    }
  }
  expect(wrong).toEqual([])
})

test('two names compare the same whichever the rows gave first', () => {
  const levelOf = (...given) => {
    const terms = new Terms()
    const [one, other] = given.map((name) => terms.intern(name))
    return givenNamesOf(terms).compare(one, other)
  }
  // These initials spell a nickname, whose formal name fits the other initial.
  expect(levelOf('e', 'l i z')).toBe(levelOf('l i z', 'e'))
})
