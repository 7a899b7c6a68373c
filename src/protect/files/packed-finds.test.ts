import { expect, test } from 'vitest'
import { Packer, Unpacker } from './packed-finds.ts'

test('finds come back as they went in, also when they are of more sorts than are kept', () => {
  const found = Array.from({ length: 300 }, (_, at) => {
    const start = 20 * at
    const find = { type: 'PERSON', start, end: start + 9, confidence: (at % 50) / 50, detector: 'tagger' }
    return at % 3 === 0 ? { ...find, parts: [{ role: 'family', start: start + 4, end: start + 9 }] } : find
  })
  const packer = new Packer()
  packer.finds(found)
  packer.finds(found.slice(0, 5))
  const unpacker = new Unpacker(packer.finish())
  expect([unpacker.finds(), unpacker.finds(), unpacker.hasMore]).toEqual([found, found.slice(0, 5), false])
})
