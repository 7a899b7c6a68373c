import { expect, test } from 'vitest'
import { csv, scratchWorkspace } from '../../../test/support/workspace.ts'
import { describeRun } from './run.ts'

const NAMES = ['Nell Okafor', 'Piet Jansen', 'Suki Tanabe', 'Ines Duarte']
const said = (summary) => describeRun({ ...summary, folder: 'out', files: [] })

test.each([false, true])('a run counts deaths and opt-outs (dry run: %s)', async (dryRun) => {
  const notes = ['Deceased. Do not call', 'Do not call', 'Do not mail', '']
  const rows = NAMES.map((name, at) => `${name},${notes[at]}`)
  const summary = await scratchWorkspace().run({ 'a.csv': csv(rows, 'Name,Notes') }, { dryRun })
  expect(said(summary)).toContain('Deceased, and off mailing lists: 1 person\nWith an opt-out: 2 people')
})

test('a new column is a change', async () => {
  const space = scratchWorkspace()
  const rows = NAMES.map((name, at) => `${name},9740${at}`)
  await space.run({ 'a.csv': csv(NAMES, 'Name') })
  expect(said(await space.run({ 'a.csv': csv(rows, 'Name,Zip') }))).toContain('Columns: 1 changed')
  expect(said(await space.run({ 'a.csv': csv(rows, 'Name,Zip') }))).toContain('Since the last run: no change')
})
