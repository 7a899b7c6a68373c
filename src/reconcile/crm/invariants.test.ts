import { basename } from 'node:path'
import { expect, test } from 'vitest'
import { civicrmStandIn } from '../../../test/support/crm/civicrm.ts'
import { connected, ILSE, NOOR } from '../../../test/support/crm/live.ts'
import { csv, readCsv, scratchWorkspace } from '../../../test/support/workspace.ts'
import { seededRandom } from '../../text/random.ts'
import { exportPeople } from '../export/export-people.ts'
import { FIELD_TITLES } from './contact.ts'

const FORM = 'id,Name,DOB,Email,Phone,Address,Updated,No bulk email,Do not email'
const HOMES = ['6 Fern Hill Rd', '88 Wharf St']
const EVENTS = [
  'form',
  'form',
  'other slot',
  'staff change',
  'staff deletion',
  'other edit',
  'opt-out',
  'failed gift',
  'undone creation',
  'undone change',
  'mistyped',
  'opt-out',
]

/* The model: each field holds the last word on it, by staff or on a form, and each opt-out is what was asked for. */
test('a push and its files keep the rules of contact-rules.ts through a random history', {
  timeout: 90_000,
}, async () => {
  const random = seededRandom(1)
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
  const [mistyped, removed] = [[], []]
  const run = () =>
    space.run({ 'intake.csv': csv(forms, FORM), 'gifts.csv': csv(gifts, 'Date,Name,Email,Amount,Status') })
  const push = (apply = true) => space.push({ apply, sources: ['intake', 'gifts'] })
  await run()
  await space.pull()
  await push()

  for (const [step, event] of random.shuffled(EVENTS).entries()) {
    const day = `2021-${String(1 + step).padStart(2, '0')}-13`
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
    } else if (event === 'mistyped') {
      mistyped.push(`${word}@gmail,com`)
      await submit({ email: `"${word}@gmail,com"` })
    } else if (event === 'undone change') {
      await push()
      const before = server.people()
      await submit({ [field]: fresh })
      expect(await push()).toMatchObject({ updated: 1 })
      await space.push({ undo: true, apply: true })
      expect(server.people()).toEqual(before)
      // The form is still the newer word, so the next plan lists it again.
      person.wanted[field] = fresh
    } else if (event === 'undone creation') {
      await push()
      forms.push(`${forms.length},Hugo Quill,1955-03-19,hugo@example.net,,,${day},,`)
      await run()
      expect(await push()).toMatchObject({ created: 1, updated: 0 })
      await space.push({ undo: true, apply: true })
      if (random.chance(0.5)) await space.pull()
      server.contacts.pop()
      removed.push({ reason: 'deleted there' })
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
    expect([heldBack, file('civicrm_import.csv')]).toMatchObject([removed, []])
    expect(file('field_changes.csv').map((row) => [row.crm_id, row.field, row.new])).toEqual(
      contacts.flatMap(({ crmId, changes }) =>
        changes.map((change) => [crmId, FIELD_TITLES[change.field], change.new]),
      ),
    )
    expect(
      file('field_changes.csv')
        .filter(({ note }) => note)
        .map((row) => row.new),
    ).toEqual(mistyped)
    expect(server.people()).toMatchObject([
      ...people.map(({ wanted, noEmail }) => ({ ...wanted, noEmail })),
      { first: 'Pia' },
    ])
    expect(people.map(({ at }) => server.contacts[at].is_opt_out)).toEqual(people.map(({ noBulk }) => noBulk))
    expect(await push(false)).toMatchObject({ created: 0, updated: 0 })
  }
})

const FORMATS = {
  salesforce: ['Id', 'External_Id__c', 'FirstName', 'LastName', 'Email', 'Phone', 'LastModifiedDate'],
  civicrm: ['Contact ID', 'External Identifier', 'First Name', 'Last Name', 'Email', 'Phone', 'Modified Date'],
}
const NAMES =
  'Teodoro Balcazar,Wren Halvorsen,Kit Sorley,Leon Abara,Nadia Petrosyan,Opal Finnegan,Hugo Quill,Pia Sund'.split(',')

/* The model: a CRM that imports each file as the docs say, and is exported again each month. */
test.each([
  ['salesforce', 1],
  ['civicrm', 2],
])('the files for %s keep the rules through months of edits', { timeout: 90_000 }, async (format, seed) => {
  const random = seededRandom(seed)
  const headers = FORMATS[format]
  const [ID, KEY, FIRST, LAST, EMAIL, PHONE, MODIFIED] = headers
  const space = scratchWorkspace()
  const [contacts, forms, everMade, wanted] = [[], [], new Set(), new Map()]
  let serial = 10
  const submit = (name, day) => {
    const phone = `541-555-01${serial++}`
    forms.push([serial, name, `${name.replace(' ', '.').toLowerCase()}@example.org`, phone, day].join())
    wanted.set(name.split(' ')[1], phone)
  }
  const waiting = random.shuffled(NAMES)
  const nameOf = (contact) => NAMES.find((name) => name.endsWith(contact[LAST]))
  for (const name of waiting.splice(0, 4)) submit(name, '2021-01-05')

  for (const month of ['01', '02', '03', '04']) {
    const rows = contacts.map((contact) => headers.map((header) => contact[header]).join())
    await space.run(
      {
        'form.csv': csv(forms, 'id,Name,Email,Phone,Updated'),
        ...(rows.length > 0 && { 'crm.csv': csv(rows, headers.join()) }),
      },
      { mode: 'replace' },
    )
    const { files } = await exportPeople(space.open(), {
      format,
      sources: rows.length > 0 ? ['form', 'crm'] : ['form'],
    })
    const read = (name) =>
      files.filter(({ path }) => basename(path).startsWith(name)).flatMap(({ path }) => readCsv(path))
    for (const row of read(format)) {
      const held = contacts.find((contact) => (row[ID] ? contact[ID] === row[ID] : contact[KEY] === row[KEY]))
      if (!held) {
        expect(everMade).not.toContain(row[LAST])
        everMade.add(row[LAST])
        const id = format === 'civicrm' ? String(serial++) : `0035g00000AbC${serial++}`
        contacts.push({ ...row, [ID]: id, [MODIFIED]: `2021-${month}-14` })
        continue
      }
      for (const field of [FIRST, LAST, EMAIL, PHONE].filter((one) => row[one] && row[one] !== held[one])) {
        expect(read('field_changes')).toContainEqual(expect.objectContaining({ old: held[field], new: row[field] }))
        Object.assign(held, { [field]: row[field], [MODIFIED]: `2021-${month}-14` })
      }
    }
    expect(new Map(contacts.map((contact) => [contact[LAST], contact[PHONE]]))).toEqual(wanted)

    const [edited, renewed, deleted] = random.shuffled(contacts)
    // Nothing but the external id is left to know them by.
    const [phone, day] = [`503-555-01${serial++}`, `2021-${month}-20`]
    Object.assign(edited, { [FIRST]: 'Bo', [EMAIL]: `b${serial}@example.net`, [PHONE]: phone, [MODIFIED]: day })
    wanted.set(edited[LAST], phone)
    submit(nameOf(renewed), `2021-${month}-25`)
    contacts.splice(contacts.indexOf(deleted), 1)
    wanted.delete(deleted[LAST])
    // One newcomer alone, deleted before the CRM's next export, would look like a file that was never imported.
    for (const name of waiting.splice(0, 2)) submit(name, `2021-${month}-26`)
  }
})
