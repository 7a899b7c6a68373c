import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { kithwise, scratchFolder } from './support/cli.ts'

test("a partition's value is hidden in the names of folders too", { timeout: 60_000 }, async () => {
  const cwd = scratchFolder({
    'table/year=2024/home_zip=83702/part-0.parquet': readFileSync('test/fixtures/parquet/arrow.parquet'),
  })
  const env = { KEY: (await kithwise(['keygen'])).stdout.trim() }
  const runs = await Promise.all([
    kithwise(['protect', 'table', '--output', 'safe'], { cwd }),
    kithwise(['share', 'table', '--out', 'out', '--to', 'release', '--key-env', 'KEY'], { cwd, env }),
  ])
  expect(runs).toMatchObject([{ status: 0 }, { status: 0 }])
  expect(readdirSync(join(cwd, 'safe/year=2024'))).toEqual([expect.stringMatching(/^home_zip=LOCATION_\d$/)])
  expect(readdirSync(join(cwd, 'release'), { recursive: true }).filter((name) => /table/.test(name))).toEqual([
    'table.parquet',
  ])
})
