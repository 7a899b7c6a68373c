import { expect, test } from 'vitest'
import { civicrmStandIn } from '../../../../test/support/crm/civicrm.ts'
import { connected, ILSE, INTAKE, testAsLiveCrm } from '../../../../test/support/crm/live.ts'

testAsLiveCrm('civicrm', civicrmStandIn)

test('the trash is not pulled, and a bulk opt-out is read without becoming a ban on all email', async () => {
  const server = await civicrmStandIn()
  for (const seed of [ILSE, { last: 'Gone' }]) server.add(seed)
  server.contacts[0].is_opt_out = true
  server.contacts[1].is_deleted = true
  const space = connected('civicrm', { endpoint: `${server.origin}/civicrm/ajax/api4/` })
  await space.pull()
  expect(space.read('resolved.csv')).toMatchObject([{ 'Last Name': 'Brandvold', 'No Bulk Emails': 'Yes' }])
  await space.run({ 'intake.csv': INTAKE })
  await space.push({ apply: true })
  expect(server.contacts[0]).toMatchObject({ do_not_email: false, 'address_primary.state_province_id:abbr': 'OR' })
})
