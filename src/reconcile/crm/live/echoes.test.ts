import { expect, test } from 'vitest'
import { civicrmStandIn } from '../../../../test/support/crm/civicrm.ts'
import { connected, ILSE } from '../../../../test/support/crm/live.ts'
import { csv } from '../../../../test/support/workspace.ts'

/** Most pairs are questions. The likeness of two is too faint to ask about, until each is counted twice. */
const LOOK_ALIKES = csv(
  [
    'Ana Ruiz,,,503-555-0101,',
    'A Ruiz,,,,',
    'John Smith,,j1@example.com,,',
    'John Smith,,j2@example.com,,',
    'Mary Lee,1980-01-02,,,"6 Fern Rd, Eugene, OR 97401"',
    'Mary Lee,,,,"9 Oak St, Salem, OR 97301"',
    'Tom Ward,,,503-555-0102,',
    'Tim Ward,,,503-555-0102,',
    'Ida Quill,,q@example.com,,',
    'Eva Quill,,q@example.com,,',
    'James Brown,,,503-555-0103,',
    'Jim Brown,,,503-555-0104,',
    'Olaf Sund,1950-02-03,,503-555-0105,',
    'Olaf Sund,1981-07-09,,503-555-0105,',
    'Noor Haddad,,,,"7 Elm Rd, Bend, OR 97701"',
    'Omar Haddad,,,,"7 Elm Rd, Bend, OR 97701"',
    'David Jones,,d1@example.com,503-555-0106,"1 Ash Rd, Bend, OR 97701"',
    'David Jones,,d2@example.com,503-555-0107,"88 Bay Rd, Astoria, OR 97103"',
    'Maria Garcia,1970-03-04,,,',
    'Mario Garcia,1970-03-14,,,',
  ],
  'Name,DOB,Email,Phone,Address',
)

test('the contacts that a push created raise no question, until someone adds to one', async () => {
  const server = await civicrmStandIn()
  const ilse = server.add(ILSE)
  const space = connected('civicrm', server)
  await space.run({ 'intake.csv': LOOK_ALIKES })
  const { people, review } = await space.pull()
  const { created, heldBack } = await space.push({ apply: true })
  expect(created).toBeGreaterThan(1)
  expect(await space.pull()).toMatchObject({ people, review })
  expect(await space.push()).toMatchObject({ created: 0, updated: 0, heldBack })

  server.edit(String(Number(ilse) + 1), { first: ILSE.first, born: ILSE.born, email: ILSE.email })
  const edited = await space.pull()
  expect(edited.review > review || edited.people < people).toBe(true)
})
