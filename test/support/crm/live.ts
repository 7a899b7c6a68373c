import { expect, test } from 'vitest'
import { pullContacts } from '../../../src/reconcile/crm/live/pull.ts'
import { pushChanges } from '../../../src/reconcile/crm/live/push.ts'
import { csv, scratchWorkspace } from '../workspace.ts'

/** A workspace, and the calls that join it to a stand-in. */
export function connected(crm: string, server: { endpoint: string }, settings = {}) {
  const space = scratchWorkspace()
  const connection = { crm, endpoint: server.endpoint, authEnv: 'CRM_TOKEN', pageSize: 2, ...settings }
  return {
    ...space,
    pull: (more = {}) => pullContacts({ folder: space.out, connection: { ...connection, ...more } }),
    push: (request = {}, more = {}) =>
      pushChanges(space.open(), { connection: { ...connection, ...more }, sources: ['intake'], ...request }),
  }
}

export const ILSE = { first: 'Ilse', last: 'Brandvold', born: '1961-04-18', email: 'ilse@example.com' }
export const NOOR = { first: 'Noor', last: 'Haddad', born: '1977-05-23', email: 'noor@example.com' }
const WARD = { first: 'Ward', last: 'Ellery', born: '1950-10-30', email: 'ward@example.com', phone: '503-555-0101' }

export const INTAKE = csv(
  [
    'Ilse Brandvold,1961-04-18,ilse@example.com,503-555-0144,"6 Fern Hill Rd, Eugene, OR 97401",',
    'Teo Brandvold,2004-09-27,Teo@Example.com,,"6 Fern Hill Rd, Eugene, OR 97401",',
    'Noor Haddad,1977-05-23,noor@example.com,503-555-0155,,yes',
    'Ward Ellery,1950-10-30,ward@example.com,503-555-0199,,',
    'Pia Sund,,,,,',
  ],
  'Name,DOB,Email,Phone,Address,Do not contact',
)

/** What every CRM that can be pulled must do. */
export function testAsLiveCrm(crm: string, start) {
  async function pulled() {
    const server = await start()
    const ids = [ILSE, NOOR, WARD].map(server.add)
    const space = connected(crm, server)
    await space.run({ 'intake.csv': INTAKE })
    expect(await space.pull()).toMatchObject({ contacts: 3, source: crm })
    return { server, space, ids }
  }

  test('a push writes only with apply, leaves nothing for the next, and can be undone', async () => {
    const { server, space } = await pulled()
    const before = server.people()
    const plan = await space.push()
    expect(plan).toMatchObject({ applied: false, created: 2, updated: 2 })
    expect(JSON.stringify(plan)).not.toContain(NOOR.last)
    expect(server.requests.filter(server.isWrite)).toEqual([])

    expect(await space.push({ apply: true, households: true })).toMatchObject({ updated: 2, refused: 0, skipped: 0 })
    const [ilse, noor, ward, ...added] = server.people()
    expect([ilse, noor, ward]).toMatchObject([
      { phone: '503-555-0144' },
      { noEmail: true, phone: undefined },
      { phone: WARD.phone },
    ])
    expect(added.map(({ first }) => first).sort()).toEqual(['Pia', 'Teo'])
    expect(ilse.household).toBeDefined()
    expect(added.find(({ first }) => first === 'Teo').household).toBe(ilse.household)
    expect(
      server.requests
        .filter(server.isWrite)
        .map(({ body }) => decodeURIComponent(body))
        .join(),
    ).not.toMatch(/null|""/)

    const nothing = { created: 0, updated: 0, skipped: 0, heldBack: [] }
    expect(await space.push({ households: true })).toMatchObject(nothing)
    expect(await space.pull()).toMatchObject({ people: 5, review: 0 })
    expect(await space.push({ apply: true, households: true })).toMatchObject(nothing)

    const { leftInPlace } = await space.push({ undo: true, apply: true })
    expect(leftInPlace.map(({ name }) => name)).toEqual(expect.arrayContaining(['Teo Brandvold', 'Pia Sund']))
    expect(server.people().slice(0, 3)).toEqual(before)
  })

  test('throttling is waited out, and an edited or refused contact stops no other', async () => {
    const { server, space, ids } = await pulled()
    server.edit(ids[0], { email: 'ilse.new@example.com' })
    server.refused.add('Sund')
    server.once(server.isWrite, [429, {}, { 'Retry-After': '0' }])
    const summary = await space.push({ apply: true })
    expect(summary).toMatchObject({ created: 1, updated: 1, skipped: 1, refused: 1 })
    expect(JSON.stringify([summary.warnings, summary.contacts.map(({ code }) => code)])).not.toContain('Sund')
    expect(server.people()).toMatchObject([{ phone: undefined }, { noEmail: true }, {}, { first: 'Teo' }])
  })

  test('what staff deleted after a push stays deleted', async () => {
    const { server, space, ids } = await pulled()
    await space.push({ apply: true })
    server.edit(ids[0], { phone: null })
    for (const _ of ['first', 'later']) {
      await space.pull()
      expect(await space.push()).toMatchObject({ created: 0, updated: 0 })
    }
  })

  test('a push whose answer never comes goes on without creating anyone twice', async () => {
    const { server, space } = await pulled()
    server.once((request) => server.isWrite(request) && request.body.includes('Teo'), 'hang')
    await expect(space.push({ apply: true }, { timeoutSeconds: 1 })).rejects.toThrow('did not answer')
    expect(await space.push({ apply: true })).toMatchObject({ created: 2, skipped: 0 })
    expect(server.people()).toHaveLength(5)
    const { updated, leftInPlace } = await space.push({ undo: true })
    expect([updated, leftInPlace.length]).toEqual([2, 2])
  })
}
