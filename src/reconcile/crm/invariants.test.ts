import { basename } from 'node:path'
import { expect, test } from 'vitest'
import { civicrmStandIn } from '../../../test/support/crm/civicrm.ts'
import { connected, ILSE, NOOR } from '../../../test/support/crm/live.ts'
import { csv, readCsv } from '../../../test/support/workspace.ts'
import { seededRandom } from '../../text/random.ts'
import { exportPeople } from '../export/export-people.ts'
import { FIELD_TITLES } from './contact.ts'

const FORM = 'id,Name,DOB,Email,Phone,Address,Updated,No bulk email,Do not email'
const HOMES = ['6 Fern Hill Rd', '88 Wharf St']
const EVENTS = ['form', 'form', 'other slot', 'staff change', 'staff deletion', 'other edit', 'opt-out', 'failed gift']

/* The model: each field holds the last word on it, by staff or on a form, and each opt-out is what was asked for. */
test.each([1, 2])('the rules of contact-rules.ts hold through random history %i', { timeout: 90_000 }, async (seed) => {
  const random = seededRandom(seed)
  const server = await civicrmStandIn()
  const space = connected('civicrm', server)
  server.clock.day = '2020-01-15'
  const people = [ILSE, NOOR].map((person, at) => {
    const id = server.add(person)
    server.contacts[at]['address_primary.street_address'] = HOMES[at]
    const other = { email: `${person.first.toLowerCase()}@firm.example`, phone: `503-555-019${at}` }
    server.others.push({ contact_id: at + 1, is_primary: false, ...other })
    return {
      ...person,
      id,
      at,
      other,
      wanted: { email: person.email, phone: undefined },
      noBulk: false,
      noEmail: false,
    }
  })
  const forms = ['0,Pia Sund,1990-07-21,pia@example.com,,,2019-01-15,,']
  const gifts = ['2019-01-15,Pia Sund,pia@example.com,15.00,Paid']
  const run = () =>
    space.run({ 'intake.csv': csv(forms, FORM), 'gifts.csv': csv(gifts, 'Date,Name,Email,Amount,Status') })
  const push = (apply = true) => space.push({ apply, sources: ['intake', 'gifts'] })
  await run()
  await space.pull()
  await push()

  for (const [step, event] of random.shuffled([...EVENTS, ...EVENTS]).entries()) {
    const day = `2021-01-${13 + step}`
    server.clock.day = day
    const person = random.pick(people)
    const field = random.pick(['email', 'phone'])
    const word = Array.from({ length: 10 }, () => random.pick([...'abdeiklmnorstu'])).join('')
    const fresh = field === 'email' ? `${word}@example.org` : `541-555-01${10 + step}`
    const submit = async ({ email = '', phone = '', noBulk = '', noEmail = '' }) => {
      const { first, last, born, at } = person
      forms.push([forms.length, `${first} ${last}`, born, email, phone, HOMES[at], day, noBulk, noEmail].join())
      await run()
    }
    const edit = async (values) => {
      server.edit(person.id, values)
      // It skips the edited contact.
      if (random.chance(0.5)) await push()
      await space.pull()
    }
    if (event === 'form') {
      person.wanted[field] = fresh
      await submit({ [field]: fresh })
    } else if (event === 'other slot') {
      person.wanted[field] = server.people()[person.at][field] ?? person.other[field]
      await submit({ [field]: person.other[field] })
    } else if (event === 'opt-out') {
      const kind = random.pick(person.noEmail ? ['noEmail'] : ['noBulk', 'noEmail'])
      person[kind] = true
      await submit({ [kind]: 'yes' })
      await push()
    } else if (event === 'failed gift') {
      gifts.push(`${day},Otto Landry,otto@example.net,1.00,Failed`)
      await run()
    } else if (event === 'other edit') await edit({})
    else if (event === 'staff change' || server.people()[person.at][field]) {
      person.wanted[field] = event === 'staff change' ? fresh : undefined
      await edit({ [field]: person.wanted[field] ?? null })
    }
    if (step % 4 < 3) continue

    await space.pull()
    const { files } = await exportPeople(space.open(), { format: 'civicrm', sources: ['civicrm', 'intake', 'gifts'] })
    const file = (name) => readCsv(files.find(({ path }) => basename(path) === name).path)
    const { contacts, heldBack } = await push()
    expect([heldBack, file('civicrm_import.csv')]).toEqual([[], []])
    expect(file('field_changes.csv').map((row) => [row.crm_id, row.field, row.new])).toEqual(
      contacts.flatMap(({ crmId, changes }) =>
        changes.map((change) => [crmId, FIELD_TITLES[change.field], change.new]),
      ),
    )
    expect(server.people()).toMatchObject([
      ...people.map(({ wanted, noEmail }) => ({ ...wanted, noEmail })),
      { first: 'Pia' },
    ])
    expect(people.map(({ at }) => server.contacts[at].is_opt_out)).toEqual(people.map(({ noBulk }) => noBulk))
    expect((await push(false)).contacts).toEqual([])
  }
})
