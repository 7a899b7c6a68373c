import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchWorkspace } from '../../../test/support/workspace.ts'
import { exportList } from '../export/export-list.ts'

const GIFTS = `Name,Email,Gift Date,Amount,Consent
Nell Okafor,nell@example.com,2025-03-04,777.00,No
Piet Jansen,piet@example.com,2025-03-05,20.00,Yes
`

test.each([
  ['default', ['20.00', '777.00', '797.00']],
  ['hipaa', ['20.00']],
])('under %s, the amounts in the summary are %j', async (pack, amounts) => {
  const space = scratchWorkspace()
  await space.run({ 'gifts.csv': GIFTS }, { pack })
  const { accounts } = await exportList(space.open(), { format: 'giving' })
  expect(
    JSON.stringify(accounts)
      .match(/\d+\.\d\d/g)
      .toSorted(),
  ).toEqual(amounts)
  expect(readFileSync(join(space.out, 'export/giving_summary.csv'), 'utf8').match(/\d+\.\d\d/g)).toEqual(amounts)
})

test("under hipaa, a withheld person's failed gift and pledge are in no sum either", async () => {
  const space = scratchWorkspace()
  const gifts = `Name,Email,Gift Date,Amount,Status,Consent
Nell Okafor,nell@example.com,2025-03-04,313.00,Failed,No
Nell Okafor,nell@example.com,2025-04-04,500.00,Pledged,No
Piet Jansen,piet@example.com,2025-03-05,20.00,Completed,Yes
`
  await space.run({ 'gifts.csv': gifts }, { pack: 'hipaa' })
  await exportList(space.open(), { format: 'giving' })
  expect(readFileSync(join(space.out, 'export/giving_summary.csv'), 'utf8').match(/\d+\.\d\d/g)).toEqual(['20.00'])
})
