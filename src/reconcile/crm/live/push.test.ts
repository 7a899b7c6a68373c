import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { civicrmStandIn } from '../../../../test/support/crm/civicrm.ts'
import { connected, ILSE, INTAKE } from '../../../../test/support/crm/live.ts'
import { TOKEN } from '../../../../test/support/crm/stand-in.ts'
import { csv, everythingIn } from '../../../../test/support/workspace.ts'
import { exportPeople } from '../../export/export-people.ts'
import { destroy, forget } from '../../retention/delete.ts'

async function pulled(intake = INTAKE, seeds = [ILSE]) {
  const server = await civicrmStandIn()
  for (const seed of seeds) server.add(seed)
  const space = connected('civicrm', server)
  await space.run({ 'intake.csv': intake })
  await space.pull()
  return { server, space }
}

test('a push needs its sources, the address that was pulled, and the plan that was shown', async () => {
  const { server, space } = await pulled()
  await space.run({
    'shelter.csv': csv(
      ['Ilse Brandvold,1961-04-18,ilse@example.com,F', 'Dana Quill,1988-08-19,,F'],
      'Name,DOB,Email,Sex',
    ),
  })
  await expect(space.push({ sources: [] })).rejects.toThrow('Say which sources')
  await expect(space.push({}, { endpoint: `${server.origin}/other` })).rejects.toThrow('another address')
  await expect(space.push({ apply: true, expected: 'another' })).rejects.toThrow('plan has changed')
  await space.push({ apply: true, expected: (await space.push()).plan })
  expect(JSON.stringify(server.contacts)).not.toMatch(/Quill|Female/)
  expect(await space.push({ sources: [] })).toMatchObject({ created: 0, updated: 0 })

  const stages = readFileSync(join(space.out, 'provenance.jsonl'), 'utf8').match(/(?<="stage":")\w+/g)
  expect(stages).toEqual(['begun', 'before', 'after', 'ended'])
  expect(everythingIn(space.out)).not.toContain(TOKEN.toLowerCase())
})

test('without a pull, only an empty CRM is added to', async () => {
  const server = await civicrmStandIn()
  const space = connected('civicrm', server)
  await space.run({ 'intake.csv': INTAKE })
  expect(await space.push({ apply: true })).toMatchObject({ created: 4 })
  expect(await space.push({ apply: true })).toMatchObject({ created: 0 })
  server.add({ last: 'Newcomer' })
  await expect(space.push()).rejects.toThrow('Pull the contacts')
})

test('a resumed push counts what it wrote before it stopped', async () => {
  const space = connected('civicrm', await civicrmStandIn())
  await space.run({ 'intake.csv': INTAKE })
  await space.push({ apply: true })
  // As if it had stopped after its last write.
  const workspace = space.open()
  const [target] = workspace.db.column('SELECT target FROM crm_writes')
  workspace.db.write(() => workspace.set('pushes', { next: 2, open: { [target]: 1 } }))
  expect(await space.push({ apply: true })).toMatchObject({ created: 4, updated: 0, unchanged: 0 })
  expect(await space.push({ apply: true })).toMatchObject({ created: 0 })
})

test('nothing goes for an open question, and a split takes back what the merge wrote', async () => {
  const intake = csv(['1,Ilse Brandvold,1979-02-14,ilse@example.com,503-555-0144'], 'id,Name,DOB,Email,Phone')
  const { server, space } = await pulled(intake)
  expect(await space.push({ apply: true })).toMatchObject({ created: 0, updated: 0, heldBack: [{}, {}] })

  const review = await space.review()
  const pair = space.pair('intake:1', 'civicrm:1')
  review.decide({ ...pair, verdict: 'same', reviewer: 'Sam' })
  await space.push({ apply: true })
  expect(server.people()).toMatchObject([{ phone: '503-555-0144' }])
  await space.pull()

  review.decide({ ...pair, verdict: 'different', reviewer: 'Sam' })
  const { contacts } = await space.push({ apply: true })
  expect(contacts.find(({ crmId }) => crmId === '1').changes).toMatchObject([
    { field: 'phone', new: '', isRepair: true },
  ])
  expect(server.people()).toMatchObject([{ phone: undefined }, { phone: '503-555-0144' }])
  expect(await space.push()).toMatchObject({ created: 0, updated: 0 })
})

test('a push or an undo does not make the rest of a contact look newer', async () => {
  const header = 'Name,DOB,Email,Phone,Last Updated'
  const { server, space } = await pulled(
    csv(['Ilse Brandvold,1961-04-18,ilse@example.com,503-555-0144,2001-01-15'], header),
  )
  server.contacts[0].modified_date = '2002-01-15 10:00:00'
  await space.pull()
  expect(await space.push({ apply: true })).toMatchObject({ updated: 1 })
  await space.run({ 'form.csv': csv(['Ilse Brandvold,1961-04-18,ilse.b@example.com,503-555-0144,2003-01-15'], header) })
  for (const _ of ['after a push', 'after an undo']) {
    await space.pull()
    const { contacts } = await space.push({ apply: true, sources: ['intake', 'form'] })
    expect(contacts).toMatchObject([{ outcome: 'written', changes: [{ new: 'ilse.b@example.com' }] }])
    expect(await space.push({ undo: true })).toMatchObject({ contacts: [{ name: 'Ilse Brandvold' }] })
    await space.push({ apply: true, undo: true })
  }
})

test('a contact that staff deleted, or took out of its household, is left so', async () => {
  const { server, space } = await pulled()
  await space.push({ apply: true, households: true })
  server.relationships[0].is_active = false
  server.contacts.find(({ first_name }) => first_name === 'Pia').is_deleted = true
  await space.pull()
  expect(await space.push({ households: true })).toMatchObject({
    contacts: [],
    heldBack: [{ reason: 'deleted there' }],
    warnings: [{ code: 'deleted-there' }],
  })
})

test('a pulled contact that staff deleted is not made again from an old form, until it is restored', async () => {
  const { server, space } = await pulled(INTAKE, [ILSE, { last: 'Oake' }, { last: 'Marsh' }])
  await exportPeople(space.open(), { format: 'civicrm' })
  server.contacts[0].is_deleted = true
  for (const _ of ['first', 'later']) await space.pull()
  await exportPeople(space.open(), { format: 'civicrm' })
  expect(space.read('export/no_longer_exported.csv')).toMatchObject([{ reason: 'deleted in the CRM' }])
  expect(await space.push()).toMatchObject({ created: 3, heldBack: [{ reason: 'deleted there' }] })
  server.contacts[0].is_deleted = false
  await space.pull()
  expect(await space.push()).toMatchObject({ created: 3, updated: 1, heldBack: [] })
})

test('a second phone is listed until the contact has it', async () => {
  const { server, space } = await pulled(
    csv(['Ilse Brandvold,1961-04-18,ilse@example.com,503-555-0144 or 503-555-0145'], 'Name,DOB,Email,Phone'),
  )
  const { contacts } = await space.push({ apply: true })
  expect(contacts[0].changes).toMatchObject([{ new: '503-555-0144' }, { obstacle: 'not taken' }])
  server.others.push({ contact_id: 1, is_primary: false, phone: '(503) 555-0145' })
  await space.pull()
  expect((await space.push()).contacts).toEqual([])
})

test('whoever was only paid is made no contact', async () => {
  const rows = ['2025-03-14,Pia Sund,,15.00,115.00', '2025-03-15,Ward Ellery,45.00,,70.00']
  const { space } = await pulled(csv(rows, 'Date,Name,Debit,Credit,Balance'))
  expect(await space.push()).toMatchObject({
    contacts: [{ name: 'Pia Sund' }],
    warnings: [{ code: 'payees-left-out' }],
  })
})

test('a cell that a spreadsheet once guarded is not taken for an edit, and is not written over', async () => {
  const { server, space } = await pulled(INTAKE, [{ ...ILSE, phone: "'+1 503 555 0100" }])
  expect(await space.push({ apply: true })).toMatchObject({ updated: 1, skipped: 0 })
  expect(server.people()[0].phone).toBe("'+1 503 555 0100")
})

test('the values kept for an undo go with forget and destroy', async () => {
  const { space } = await pulled()
  await space.push({ apply: true })
  await forget(space.open(), 'civicrm:1')
  expect(everythingIn(space.out)).not.toMatch(/ilse|555-0144/)
  await destroy(space.open(), 0)
  expect(everythingIn(space.out)).not.toMatch(/brandvold|ellery/)
})

test('a pull that fails changes nothing, and no error holds the credential', async () => {
  const { server, space } = await pulled()
  const before = space.read('members.csv')
  server.once(({ body }) => decodeURIComponent(body).includes('">",1'), [200, '<html>Log in</html>'])
  await expect(space.pull()).rejects.toThrow('login page')
  server.once(() => true, [302, '', { Location: `${server.origin}/user/login` }])
  await expect(space.pull()).rejects.toThrow('No redirect')
  await expect(space.pull({ authScheme: 'Basic' })).rejects.toThrow('refused the credential (HTTP 401)')
  await expect(space.pull({ authEnv: TOKEN })).rejects.toThrow(/^Give the name/)
  expect(space.read('members.csv')).toEqual(before)
})

// Last, since the pack closes the network gate for the whole process.
test('hipaa refuses both before any request', async () => {
  const server = await civicrmStandIn()
  const space = connected('civicrm', server)
  await space.run({ 'intake.csv': INTAKE }, { pack: 'hipaa' })
  await expect(space.pull()).rejects.toThrow('hipaa')
  await expect(space.push({ apply: true })).rejects.toThrow('hipaa')
  expect(server.requests).toEqual([])
})
