import { expect, test } from 'vitest'
import { unitReader } from './code-points.ts'

test('units are those of the text, whatever its length and script and whatever came before', () => {
  const unitsOf = unitReader(256)
  for (const count of [100, 0, 1, 47, 48, 255, 256, 1000, 60]) {
    for (const last of ['', 'é', '😀', '\udc80']) {
      const text = 'a'.repeat(count) + last
      expect(String.fromCharCode(...unitsOf(text).subarray(0, text.length))).toBe(text)
    }
  }
})
