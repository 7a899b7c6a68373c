import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchWorkspace } from '../../../../test/support/workspace.ts'
import { wordNotice } from '../../../text/notice.ts'
import { countPeople } from './count-people.ts'
import { identifyingColumn } from './notices.ts'

const [ANA, TOM] = ['ana@example.com', 'tom@example.com']

test("a header that resolved.csv has under another file's is refused as identifying, and a saved draft says so", async () => {
  const space = scratchWorkspace()
  await space.run({ 'a.csv': `Full Name,Email\nAna Ruiz,${ANA}\n`, 'b.csv': `Name,Email\nTom Weller,${TOM}\n` })
  await expect(countPeople(space.open(), { by: ['Name'] })).rejects.toThrow(
    wordNotice(identifyingColumn({ column: 'Name' }), 'en'),
  )
  for (const output of ['c.csv', 'c.html'].map((name) => join(space.root, name))) {
    await countPeople(space.open(), { suppress: true, draft: true, output })
    expect(readFileSync(output, 'utf8')).toContain('Draft, not to be sent')
  }
})
