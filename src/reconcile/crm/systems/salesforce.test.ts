import { expect, test } from 'vitest'
import { connected, ILSE, INTAKE, NOOR, testAsLiveCrm } from '../../../../test/support/crm/live.ts'
import { salesforceStandIn } from '../../../../test/support/crm/salesforce.ts'

testAsLiveCrm('salesforce', salesforceStandIn)

test("without an external id field nobody is created, and a refusal reaches the org's own fields", async () => {
  const server = await salesforceStandIn({ hasKeyField: false })
  for (const seed of [ILSE, NOOR]) server.add(seed)
  const space = connected('salesforce', server)
  await space.run({ 'intake.csv': INTAKE })
  await space.pull()
  const { warnings } = await space.push({ apply: true })
  expect(warnings.map(({ code }) => code)).toEqual(['cannot-create', 'opt-out-not-carried'])
  expect(server.contacts).toMatchObject([
    { MailingState: 'Oregon' },
    { Do_Not_Mail__c: true, npsp__Do_Not_Contact__c: true },
  ])

  server.once(() => true, [403, [{ errorCode: 'REQUEST_LIMIT_EXCEEDED', message: 'TotalRequests Limit exceeded.' }]])
  await expect(space.pull()).rejects.toThrow('takes no more requests for now (REQUEST_LIMIT_EXCEEDED)')
})

test.each([
  [404, 'NOT_FOUND'],
  [403, 'INSUFFICIENT_ACCESS'],
])('an org that answers %i about Account is still pulled', async (status, errorCode) => {
  const server = await salesforceStandIn()
  server.add(ILSE)
  server.once(({ url }) => url.pathname.endsWith('Account/describe'), [status, [{ errorCode }]])
  expect(await connected('salesforce', server).pull()).toMatchObject({ contacts: 1 })
  expect(server.requests.map(({ url }) => url.search).join()).not.toContain('Account.Type')
})

test('no organization is created, since Accounts are not pulled', async () => {
  const server = await salesforceStandIn()
  server.add(ILSE)
  const space = connected('salesforce', server)
  await space.run({ 'intake.csv': 'Name,Phone\nHarbor Light Foundation,503-555-0170\n' })
  await space.pull()
  expect(await space.push({ apply: true })).toMatchObject({ created: 0, heldBack: [{ reason: 'organization' }] })
  expect(server.requests.filter(server.isWrite)).toEqual([])
})
