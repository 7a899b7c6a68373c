import fc from 'fast-check'
import { expect, test } from 'vitest'
import { editDistance } from './distance.ts'

function fullTable(a, b) {
  const d = Array.from({ length: a.length + 1 }, (_, i) => Array.from({ length: b.length + 1 }, (_, j) => i + j))
  for (let i = 1; i <= a.length; i++) {
    for (let j = 1; j <= b.length; j++) {
      d[i][j] = Math.min(d[i - 1][j] + 1, d[i][j - 1] + 1, d[i - 1][j - 1] + Number(a[i - 1] !== b[j - 1]))
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1])
        d[i][j] = Math.min(d[i][j], d[i - 2][j - 2] + 1)
    }
  }
  return d[a.length][b.length]
}

test('a swap of neighbours is one edit', () => {
  expect(editDistance('halloran', 'halolran', 2)).toBe(1)
})

test('the distance equals the full table, up to the limit', () => {
  const word = fc.string({ unit: fc.constantFrom('a', 'b', 'c'), maxLength: 9 })
  fc.assert(
    fc.property(word, word, fc.nat(4), (a, b, limit) => {
      expect(editDistance(a, b, limit)).toBe(Math.min(fullTable(a, b), limit + 1))
    }),
    { numRuns: 3000 },
  )
})

test('so does that of long texts, and of letters that share a byte', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b', 'š'), minLength: 28, maxLength: 36 })
  fc.assert(
    fc.property(text, text, fc.boolean(), (one, other, isLatin) => {
      const [a, b] = [one, other].map((word) => (isLatin ? word.replaceAll('š', 'c') : word))
      expect(editDistance(a, b, 30)).toBe(Math.min(fullTable(a, b), 31))
    }),
    { numRuns: 300 },
  )
})
