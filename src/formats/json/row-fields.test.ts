import { expect, test } from 'vitest'
import { detect } from '../../protect/detect/detect.ts'
import { rewriteSource } from '../text/formats.ts'

async function hiddenIn(document: object) {
  const hidden: string[] = []
  async function* bytes() {
    yield Buffer.from(JSON.stringify(document))
  }
  const rewrite = (text: string, { field }) => {
    for (const { start, end } of detect(text, { field })) hidden.push(text.slice(start, end))
    return []
  }
  for await (const _ of rewriteSource({ label: 'a.json', name: 'a.json', bytes: bytes() }, { rewrite }));
  return hidden
}

test.for([{ sku: 'L2' }, { price: 20 }])('an item with %j keeps its name', async (beside) => {
  expect(await hiddenIn({ items: [{ name: 'Morgan Lamp' }] })).toEqual(['Morgan Lamp'])
  expect(await hiddenIn({ items: [{ name: 'Morgan Lamp', ...beside }] })).toEqual([])
})

test.for([
  { name: 'Maria Okafor', price: 20 },
  { attendees: [{ name: 'Maria Okafor', price: 20 }] },
  { items: [{ name: 'Maria Okafor', price: 20, seat: 'B' }] },
  { items: [{ name: 'Maria Okafor', price: 20 }] },
  { items: [{ name: 'Oak Shelf', price: 20, buyer: 'Maria Okafor' }] },
])('a person beside a price is hidden in %j', async (document) => {
  expect(await hiddenIn(document)).toEqual(['Maria Okafor'])
})
