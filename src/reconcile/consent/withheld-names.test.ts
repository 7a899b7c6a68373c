import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchRelease } from '../../../test/support/release.ts'
import { csv, everythingIn, readCsv, scratchWorkspace } from '../../../test/support/workspace.ts'
import { seededRandom } from '../../text/random.ts'
import { compareLists } from '../compare/compare-lists.ts'
import { exportList } from '../export/export-list.ts'
import { exportPeople } from '../export/export-people.ts'
import { exportOutputs } from '../outputs/write-outputs.ts'
import { countPeople } from '../reports/counts/count-people.ts'

const HEADER = 'Name,Email,Phone,Address,Consent'
const ROBERT = 'Robert Okafor,rob@example.com,541-555-0172,220 Pine Ave'
const TOM = 'Tom Okafor,tom@example.com,541-555-0172,220 Pine Ave,Yes'
const INES = 'Ines Duarte,ines@example.com,541-555-0101,5 Pier Street,Yes'

async function rowBesideRobert(row, headers, pack = 'hipaa') {
  const space = scratchWorkspace()
  const blanks = ','.repeat(headers.split(',').length)
  const rows = [row, `${ROBERT},No${blanks}`, `王小明,,,9 Quarry Road,No${blanks}`]
  await space.run({ 'a.csv': csv(rows, `${HEADER},${headers}`) }, { pack })
  return space.read('resolved.csv')[0]
}

test.each([
  'Robert Okafor',
  '"Okafor, Robert J."',
  'sent by bob okafor',
  "Robert Okafor's sister",
  'R. Okafor',
  'try (541) 555 0172',
  'ROB@example.com',
  '朋友王小明介绍',
])("another's cell that says %s is emptied", async (text) => {
  expect(await rowBesideRobert(`${INES},${text}`, 'Notes')).toMatchObject({ Notes: '' })
})

test.each(['Robert Brandt', 'Robert rang', 'Tom Okafor', 'rows q r Okafor'])('%s stays', async (text) => {
  expect(await rowBesideRobert(`${INES},${text}`, 'Notes')).toMatchObject({ Notes: text })
})

test('the default pack empties nothing', async () => {
  expect(await rowBesideRobert(`${INES},Robert Okafor`, 'Notes', 'default')).toMatchObject({ Notes: 'Robert Okafor' })
})

test('a relative keeps the phone and surname that they share, and loses the first name alone', async () => {
  const values = Object.values(await rowBesideRobert(`${TOM},Robert,Ring 541-555-0172`, 'Spouse,Notes')).join()
  expect(values).toMatch(/Tom,?.*Okafor.*0172.*Ring 541-555-0172/)
  expect(values).not.toContain('Robert')
})

test('a name in two columns goes, with all else about that person', async () => {
  const headers = 'Spouse First Name,Spouse Last Name,Spouse DOB,Emergency Contact'
  const row = await rowBesideRobert(`${INES},Robert,Okafor,1961-04-19,Piet Jansen`, headers)
  expect(headers.split(',').map((header) => row[header])).toEqual(['', '', '', 'Piet Jansen'])
})

test('an aside in an address goes, and an opt-out in an emptied note stays', async () => {
  const ines = INES.replace('5 Pier', 'c/o Robert Okafor 5 Pier')
  const row = await rowBesideRobert(`${ines},Do not call. Sent by Robert Okafor`, 'Notes')
  expect(row.Notes).toBe('Do not call.')
  expect(Object.values(row)).toContain('5 Pier Street')
})

const GIVEN = 'Agnes Boris Carla Dmitri Elena Farid Greta Hugo Irene Jamal Kenji Lucia'.split(' ')
const SEEDS = Number(process.env.KITHWISE_SEEDS ?? 4)

test.each(Array.from({ length: SEEDS }, (_, seed) => [seed + 1, seed % 2 ? 'dv' : 'hipaa']))(
  'through random months, no download names a withheld person in any cell: seed %i, %s',
  async (seed, pack) => {
    const random = seededRandom(seed)
    const word = () =>
      Array.from({ length: 4 }, () => random.pick([...'bdfgklmnprstvz']) + random.pick([...'aeiou'])).join('')
    const people = GIVEN.map((given, at) => {
      const [family, phone] = [word().replace(/^./, (letter) => letter.toUpperCase()), `541-555-01${40 + at}`]
      return { given, family, phone, email: `${word()}@example.com`, consent: 'Yes', isListed: true, at }
    })
    const mention = () => {
      const { given, family, phone, email } = random.pick(people)
      return random.pick([`${given} ${family}`, `"${family}, ${given}"`, `ask ${given} ${family} first`, phone, email])
    }
    const own = ({ given, family, email, phone, at }) => `${given} ${family},${email},${phone},${at + 1} Pier Street`
    const mentions = people.map(() => [mention(), mention(), mention()])
    const space = scratchWorkspace()

    for (let month = 0; month < 3; month++) {
      for (const person of people) if (person.consent === 'No' && random.chance(0.3)) person.isListed = false
      random.pick(people.filter(({ consent }) => consent === 'Yes')).consent = 'No'
      random.pick(people.filter(({ consent }) => consent === 'Yes')).consent = ''
      const listed = people.filter(({ isListed }) => isListed)
      const files = {
        'crm.csv': csv(
          listed.map((one) => `${own(one)},${one.consent},${mentions[one.at].slice(0, 2)}`),
          `${HEADER},Emergency Contact,Referred By`,
        ),
        'gifts.csv': csv(
          listed.map((one) => `${own(one)},2026-03-14,${10 + one.at}.00,${mentions[one.at][2]}`),
          'Name,Email,Phone,Address,Gift Date,Amount,Referred By',
        ),
      }
      const withheld = people.filter(({ consent }) => consent !== 'Yes')
      const traces = withheld.flatMap(({ family, email, phone }) => [family.toLowerCase(), email, phone.slice(4)])
      const tracesIn = (text) => traces.filter((trace) => text.toLowerCase().includes(trace))

      await space.run(files, { pack })
      const workspace = space.open()
      const folder = join(space.out, 'export')
      const kept = JSON.stringify([space.read('resolved.csv'), space.read('other_values.csv')])
      expect(tracesIn(kept + (month > 0 ? everythingIn(folder) : ''))).toEqual([])
      for (const { email, phone, consent } of people)
        if (consent === 'Yes') expect(kept).toMatch(new RegExp(`${email}.*${phone.slice(-4)}`))

      for (const format of ['csv', 'civicrm', 'salesforce'] as const) await exportPeople(workspace, { format })
      for (const format of ['tagged', 'giving', ...(pack === 'dv' ? [] : ['households'])])
        await exportList(workspace, { format })
      const to = join(space.root, `downloads-${month}`)
      await exportOutputs(workspace, to)
      const [old, fresh] = Object.keys(files).map((name) => join(space.root, name))
      const counts = await countPeople(workspace, { by: ['Emergency Contact'], draft: true }).catch((error) => error)
      expect(tracesIn(everythingIn(folder) + everythingIn(to) + JSON.stringify(counts))).toEqual([])
      if (month > 0) continue
      await compareLists({ old, new: fresh, pack, to: join(space.root, 'compared') })
      for (const name of ['only_old', 'only_new', 'changed'])
        expect(tracesIn(JSON.stringify(readCsv(join(space.root, 'compared', `${name}.csv`))))).toEqual([])
      if (pack === 'hipaa') expect(tracesIn((await scratchRelease(files).release({ pack })).everything())).toEqual([])
    }
  },
)

test.each(['lives w/ R. Okafor', 'R. Brandt', 'Robert Brandt', 'Bob Okafor'])(
  '%s stays empty once his row has left',
  async (text) => {
    const space = scratchWorkspace()
    const others = [`${INES},${text}`, `${TOM},`]
    for (const rows of [[...others, `${ROBERT.replace('Okafor', 'Okafor Brandt')},No,`], others]) {
      await space.run({ 'a.csv': csv(rows, `${HEADER},Notes`) }, { pack: 'hipaa' })
      expect(space.read('resolved.csv')[0]).toMatchObject({ Notes: '' })
    }
  },
)

test("a withheld person's id, and their name on a child's row, are in nobody else's cell", async () => {
  const space = scratchWorkspace()
  const files = {
    'staff.csv':
      'Contact ID,Name,Reports To ID,Consent\n003Kq103AAB,Nell Okafor,,No\n003Kq104AAB,Piet Jansen,003Kq103AAB,Yes\n',
    'donors.csv': 'ID,Name,Spouse ID,Visits,Consent\n7,Ana Ruiz,8,2,No\n8,Omar Haddad,7,7,Yes\n',
    'pupils.csv': 'Student Name,Parent Name,Consent\nLeo Weller,Nell Okafor,Yes\n',
  }
  await space.run(files, { pack: 'hipaa' })
  const rows = space.read('resolved.csv')
  expect(rows.map((row) => row['Reports To ID'] + row['Spouse ID'] + row['Parent Name'])).toEqual(['', '', ''])
  expect(rows.map(({ Visits }) => Visits)).toContain('7')
})

test.for([
  ['Rides to court w/ client #4821', ''],
  ['4821', ''],
  ['msg phone 555-0124', ''],
  ['Rent is $4821 behind', 'Rent is $4821 behind'],
  ['msg phone 503-555-0124', 'msg phone 503-555-0124'],
])('under dv, the note "%s" beside a withheld client, and once her row is gone', async ([note, shown]) => {
  const space = scratchWorkspace()
  const [header, other] = ['Client ID,Name,Phone,Notes,Consent\n', `4822,Piet Jansen,,${note},Yes\n`]
  for (const rows of [`4821,Nell Okafor,541-555-0124,,No\n${other}`, other]) {
    await space.run({ 'clients.csv': header + rows }, { pack: 'dv' })
    expect(space.read('resolved.csv').map(({ Notes }) => Notes)).toEqual([shown])
  }
})

test.for([
  ['default', ['1', '3']],
  ['dv', ['1']],
])('under %s, the tagged export has the anonymous calls %j', async ([pack, calls]) => {
  const space = scratchWorkspace()
  const hotline = `Call ID,Name,Phone,Consent
1,Anonymous,541-555-0101,Yes
2,Anonymous,(541) 555 0124,Yes
3,Anonymous,541-555-0103,
4,Nell Okafor,541-555-0124,No
`
  await space.run({ 'hotline.csv': hotline }, { pack })
  await exportList(space.open(), { format: 'tagged' })
  expect(space.read('export/tagged/hotline.csv').map((row) => row['Call ID'])).toEqual(calls)
})

test.for([
  ['Rider on A200417900', ''],
  ['Derivative of A# 200-417-900', ''],
  ['Related case 26-4100', ''],
  ['26-4100', ''],
  ['Related case 26-4177', 'Related case 26-4177'],
])('any id of a withheld client, however it is written: "%s"', async ([cell, shown]) => {
  const space = scratchWorkspace()
  const cases = `Case ID,A-Number,Name,Phone,Related,Consent
26-4100,A200-417-900,Nell Okafor,541-555-0124,,No
26-4101,A200-417-911,Piet Jansen,541-555-0177,${cell},Yes
`
  await space.run({ 'cases.csv': cases }, { pack: 'hipaa' })
  expect(space.read('resolved.csv').map(({ Related }) => Related)).toEqual([shown])
})
