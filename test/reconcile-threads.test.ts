import { hash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { kithwise, scratchFolder } from './support/cli.ts'
import { crowd, csv, HEADER } from './support/workspace.ts'

test('three threads on reversed rows write the files that one thread does', { timeout: 300_000 }, async () => {
  const rows = crowd(40_000).map((row, at) => `${row},${at % 97 === 0 ? 'yes' : ''},${at % 11 === 0 ? 'Zoë' : ''}`)
  const written = []
  for (const [threads, ordered] of [
    ['1', rows],
    ['3', rows.toReversed()],
  ] as const) {
    const cwd = scratchFolder({ 'clients.csv': csv(ordered, `${HEADER},Do not contact,Driver`) })
    const run = await kithwise(['reconcile', 'clients.csv', '--json'], { cwd, env: { KITHWISE_THREADS: threads } })
    const { pairs, withheld, sources } = JSON.parse(run.stdout)
    const files = ['resolved', 'other_values', 'withheld'].map((name) =>
      readFileSync(join(cwd, `out/${name}.csv`), 'utf8'),
    )
    // A refusal is named by its row's number, which must lead to the same row.
    files[2] = files[2].replace(/(?<=,clients\.csv,)\d+/g, (number) => ordered[number - 2])
    expect(withheld).toBeGreaterThan(400)
    written.push({ pairs, quality: sources[0].quality, files: files.map((text) => hash('sha256', text)) })
  }
  expect(written[1]).toEqual(written[0])
})
