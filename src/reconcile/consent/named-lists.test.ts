import { join } from 'node:path'
import { expect, test } from 'vitest'
import { csv, readCsv, scratchWorkspace } from '../../../test/support/workspace.ts'

const FILES = {
  'opt-outs.csv': csv(['Ana Ruiz,ana@example.org,X', 'Tom Vale,tom@example.org,'], 'Name,Email,Quiet'),
}

test.each([
  [undefined, []],
  [{ 'opt-outs.csv': { optOut: [2] } }, ['Tom Vale']],
])('a list named for refusals withholds everyone, unless the user names its column: %j', async (consents, exported) => {
  const space = scratchWorkspace()
  const inputs = Object.entries(FILES).map(([name, text]) => ({ name, bytes: Buffer.from(text) }))
  await space.run({}, { inputs, consents })
  expect(readCsv(join(space.out, 'resolved.csv')).map(({ Name }) => Name)).toEqual(exported)
})
