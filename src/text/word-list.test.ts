import { expect, test } from 'vitest'
import { lookUpLine } from './word-list.ts'

test('a list answers alike before and after it has been asked often', () => {
  const keys = Array.from({ length: 2000 }, (_, at) => `w${at * 2}`).sort()
  const lines = `${keys.map((key) => `${key} of ${key}`).join('\n')}\n`
  for (let number = 0; number < 8000; number++) {
    const key = `w${number % 4000}`
    expect(lookUpLine(lines, key)).toBe(number % 2 === 0 ? `of ${key}` : undefined)
  }
  expect(['', 'w', 'w0 of'].map((key) => lookUpLine(lines, key))).toEqual([undefined, undefined, undefined])
})
