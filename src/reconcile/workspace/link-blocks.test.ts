import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { addLinks, type Link, linksOf, removeLinks, replaceLinks } from './link-blocks.ts'
import { Workspace } from './workspace.ts'

const sorted = (links: Link[]) => links.toSorted((one, other) => one.a - other.a || one.b - other.b)

test('a link is found once from either end, and is gone from both once removed', () => {
  const folder = mkdtempSync(join(tmpdir(), 'kithwise-'))
  const workspace = Workspace.openOrCreate({ folder })
  onTestFinished(() => {
    workspace.close()
    rmSync(folder, { recursive: true })
  })
  const { db } = workspace
  const [near, far, backwards] = [
    { a: 1, b: 2, probability: 0.1 + 0.2, signs: -5 },
    { a: 2, b: 70, probability: 1, signs: 0 },
    { a: 5000, b: 70, probability: 1e-300, signs: 1 << 30 },
  ]
  replaceLinks(db, [1, 2, 70], {
    left: Int32Array.of(0, 1),
    right: Int32Array.of(1, 2),
    probability: Float64Array.of(near.probability, far.probability),
    signs: Int32Array.of(near.signs, far.signs),
  })
  addLinks(db, [backwards])
  expect(sorted(linksOf(db, [1, 2, 70, 5000]))).toEqual([near, far, backwards])
  expect(sorted(linksOf(db, [70]))).toEqual([far, backwards])

  expect(removeLinks(db, [70], ({ probability }) => probability < 1)).toEqual([backwards])
  expect(linksOf(db, [5000])).toEqual([])
  expect(removeLinks(db, [70])).toEqual([far])
  expect(linksOf(db, [2, 70])).toEqual([near])
})
