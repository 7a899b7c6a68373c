import { Readable } from 'node:stream'
import { text } from 'node:stream/consumers'
import { expect, test } from 'vitest'
import { rewriteSource } from '../../../formats/text/formats.ts'
import { Protector } from '../../replace/protector.ts'
import { Vault } from '../../replace/vault.ts'
import { detect } from '../detect.ts'

test('a column of states is hidden whole, and the same words stay elsewhere', async () => {
  const rows = ['OR', 'WA', 'IN', 'OK', 'ME'].map(
    (state, at) => `a${at}@example.com,${state},CASH OR CHECK IN MAY IS OK\n`,
  )
  const bytes = Readable.from([Buffer.from(`email,state,note\n${rows.join('')}`)])
  const document = new Protector({}, new Vault()).openDocument()
  const safe = await text(
    rewriteSource(
      { label: 'f', name: 'f.csv', bytes },
      { rewrite: (cell, context) => document.rewrite(cell, context) },
    ),
  )
  expect(safe.match(/,<LOCATION_\d>,CASH OR CHECK IN MAY IS OK$/gm)).toHaveLength(5)
})

test.each(['OK', 'ON', 'open'])("a machine's state stays: %s", (state) =>
  expect(detect(state, { field: 'state' })).toEqual([]),
)
