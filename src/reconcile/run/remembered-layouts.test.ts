import { expect, test } from 'vitest'
import { CLIENTS, csv, scratchWorkspace } from '../../../test/support/workspace.ts'
import { seededRandom } from '../../text/random.ts'
import { loadSourceList } from '../workspace/sources.ts'

const PEOPLE = CLIENTS.slice(2).map((row, at) => {
  const [, first, last, born, , address] = row.split(',')
  return {
    'Donor ID': `D${at + 1}`,
    'First Name': first,
    'Last Name': last,
    Name: `${first} ${last}`,
    DOB: born,
    Email: `${first}${at}@example.org`.toLowerCase(),
    Phone: `541-555-01${at}4`,
    Address: address || '5 Tern Court',
    Remarks: ['Sunny', 'Bee', 'Kit'][at % 3],
    'Col A': at === 1 ? 'yes' : 'no',
  }
})
const FULL = ['Donor ID', 'First Name', 'Last Name', 'Email', 'Phone', 'DOB', 'Address', 'Remarks', 'Col A']
const SHORT = ['Name', 'Email', 'Phone']
const UNASKED = {
  'Donor ID': 'id',
  'First Name': 'first_name',
  'Last Name': 'last_name',
  Name: 'full_name',
  DOB: 'dob',
  Email: 'email',
  Phone: 'phone',
  Address: 'address',
  Remarks: '',
  'Col A': '',
}
const CORRECTED = { Remarks: 'nickname', Phone: '', 'Col A': 'opt-out' }

function donors() {
  const space = scratchWorkspace()
  const roles = { ...UNASKED }
  const source = () => loadSourceList(space.open())[0]
  return {
    space,
    roles,
    source,
    roleOf(header: string) {
      const { headers, mapping, consent } = source()
      const at = headers.indexOf(header)
      if (consent?.optOut.includes(at)) return 'opt-out'
      return mapping.idColumn === at ? 'id' : (mapping.columns.find(({ column }) => column === at)?.field ?? '')
    },
    /** With a correction, the app sends the whole mapping. */
    run(headers: string[], people: typeof PEOPLE, mode: 'append' | 'replace', correction?: object) {
      Object.assign(roles, correction)
      const placesOf = (role: string) => [...headers.keys()].filter((at) => roles[headers[at]] === role)
      const columns = headers
        .map((header, column) => ({ column, field: roles[header] }))
        .filter(({ field }) => !['', 'id', 'opt-out'].includes(field))
      const rows = people.map((person) => headers.map((header) => person[header]).join())
      const optOut = placesOf('opt-out')
      return space.run(
        {},
        {
          inputs: [{ name: 'donors.csv', bytes: Buffer.from(csv(rows, headers.join())) }],
          mode,
          mappings: correction && { 'donors.csv': { columns, idColumn: placesOf('id')[0] } },
          consents: correction && optOut.length > 0 ? { 'donors.csv': { optOut } } : undefined,
        },
      )
    },
  }
}

test.each([undefined, { Remarks: 'nickname' }])(
  'an id outlasts an added file that has none, and nothing is said to be gone (corrected: %o)',
  async (correction) => {
    const { run, source } = donors()
    await run(FULL, PEOPLE.slice(0, 5), 'append', correction)
    await run(SHORT, PEOPLE.slice(5), 'append')
    expect(source().warnings).toEqual([])
    const moved = { ...PEOPLE[0], Address: '77 New Road', Email: 'new@example.org', Phone: '541-555-0199' }
    const { changes } = await run(FULL, [moved], 'append')
    expect(changes).toMatchObject({ recordsAdded: 0, recordsEdited: 1 })
  },
)

test.each([1, 2, 3, 4, 5, 6])(
  "a column's role follows from its header, its values and the user's corrections alone (seed %i)",
  async (seed) => {
    const random = seededRandom(seed)
    const { space, run, roles, roleOf } = donors()
    await run(FULL, PEOPLE, 'replace')
    const review = await space.review()
    for (let step = 0; step < 14; step++) {
      if (step === 2 + seed) await review.forget(space.read('members.csv')[0].person_id)
      const names = random.pick([['Name'], ['First Name', 'Last Name']])
      const others = FULL.filter((header) => !header.endsWith('Name') && random.chance(0.6))
      const headers = random.pick([FULL, SHORT, [...names, ...others], random.shuffled([...names, ...others])])
      const header = random.pick(Object.keys(CORRECTED))
      const role = roles[header] === UNASKED[header] || header === 'Col A' ? CORRECTED[header] : UNASKED[header]
      const correction = headers.includes(header) && random.chance(0.4) ? { [header]: role } : undefined
      await run(headers, random.shuffled(PEOPLE).slice(0, 5), random.pick(['append', 'replace']), correction)
      expect(headers.map((one) => [step, one, roleOf(one)])).toEqual(headers.map((one) => [step, one, roles[one]]))
    }
  },
)

test.each([
  ['Phone', 'Primary Email', 'Email', 'email'],
  ['Phone', 'Mobile', 'Phone', ''],
  ['Remarks', 'Date of Birth', 'DOB', 'dob'],
  ['Line B', 'Mobile', 'Phone', ''],
  ['Joined', 'Date of Birth', 'DOB', ''],
])('where %s was left out, %s with the values of %s is read as "%s"', async (was, header, values, role) => {
  const { run, roles, roleOf } = donors()
  const earlier = { 'Line B': 'Phone', Joined: 'DOB' }[was] ?? was
  const people = PEOPLE.map((person) => ({ ...person, [was]: person[earlier], [header]: person[values] }))
  roles[was] = ''
  await run(['Name', was, 'Address'], people, 'replace', {})
  await run(['Name', header, 'Address'], people, 'replace')
  expect(roleOf(header)).toBe(role)
})
