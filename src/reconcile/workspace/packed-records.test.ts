import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { csvLine } from '../../formats/csv/write-csv.ts'
import { refreshOutputs } from '../outputs/write-outputs.ts'
import { reconcileFiles } from '../run/reconcile-files.ts'
import { People } from './people.ts'
import { withWorkspace } from './with-workspace.ts'

const FILES = ['members.csv', 'resolved.csv', 'other_values.csv', 'review_queue.csv']

test('a run stores every cell whole, and writes the files that its database would give', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'kithwise-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  // Long enough for several parts.
  const odd = ['', 'Zoë 😀', 'a\x1fb\x1bc', 'two\nlines', 'wide '.repeat(20_000).trim()]
  const rows = Array.from({ length: 60 }, (_, at) => [
    `é${at}`,
    ['Nell', 'Eleanor', 'Ruth'][at % 3],
    ['Okafor', 'Brandt', 'Lindqvist', 'Núñez'][at % 4],
    `${1 + (at % 8)} Elm Street`,
    odd[at % 5],
  ])
  const inputs = [rows.slice(0, 57), rows.slice(57)].map((some, at) => ({
    name: `list${at}.csv`,
    bytes: Buffer.from([['ID', 'First name', 'Last name', 'Address', 'Extra'], ...some].map(csvLine).join('')),
  }))
  await reconcileFiles({ folder, inputs })
  const read = () => FILES.map((name) => readFileSync(join(folder, name), 'utf8'))
  const fromRun = read()
  expect(fromRun[3].split('\n').length).toBeGreaterThan(2)

  await withWorkspace({ folder }, async (workspace) => {
    const members = new People(workspace).between(0, 100).flatMap((person) => person.members)
    expect(members.map(({ cells }) => cells).sort()).toEqual(rows.toSorted())
    workspace.set('files', undefined)
    await refreshOutputs(workspace)
  })
  expect(read()).toEqual(fromRun)
})
