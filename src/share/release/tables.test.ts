import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import writeXlsxFile from 'write-excel-file/node'
import { inEnglish } from '../../../test/support/notices.ts'
import { CLIENTS, RELEASE_KEY, scratchRelease } from '../../../test/support/release.ts'
import { crowd, csv, CLIENTS as TWINS } from '../../../test/support/workspace.ts'
import { readTables } from '../../formats/table/read-table.ts'
import { destroy, forget } from '../../reconcile/retention/delete.ts'
import { withWorkspace } from '../../reconcile/workspace/with-workspace.ts'
import { tally } from '../../text/tally.ts'
import { lookUp } from './look-up.ts'
import { previewRelease } from './preview-release.ts'

const VISITS = `Visit ID,Client ID,Visit date,Amount,Outcome
V1,C-1001,2025-03-04,25.50,housed
V2,c1001,2025-04-13,10,housed
V3,C-1004,2025-03-05,10,relapsed
V4,c1004,2025-03-06,10,relapsed
V5,C-1003,2025-03-04,10,waiting
`
const FILES = { 'clients.csv': CLIENTS, 'visits.csv': VISITS }
const THIS_YEAR = new Date().getFullYear()
const peopleIn = (rows: Record<string, string>[]) => rows.map(({ person }) => person)

describe('the plan', () => {
  test('drops identifiers, coarsens the rest, and keeps keys joining', async () => {
    const { rows, everything } = await scratchRelease(FILES).release()
    const [clients, visits] = [rows('clients.csv'), rows('visits.csv')]
    expect(clients[0]).toEqual({
      person: expect.stringMatching(/^<PERSON_[A-Z2-7]{12}>$/),
      'Client ID': expect.stringMatching(/^<ID_[A-Z2-7]{12}>$/),
      DOB: '1961',
      Sex: 'M',
      Zip: '974',
      Spouse: expect.stringMatching(/^<PERSON_[A-Z2-7]{12}>$/),
      Consent: 'Yes',
    })
    expect(clients[1].DOB).toBe(`${THIS_YEAR - 90} or earlier`)
    const keysOf = (row: Record<string, string>) => [row.person, row['Client ID']]
    expect(visits.map(keysOf)).toEqual([0, 0, 2].map((at) => keysOf(clients[at])))
    expect(visits[0]).toMatchObject({ 'Visit date': '2025', Amount: '25.50', Outcome: 'housed' })
    expect(everything()).not.toMatch(/halloran|skip|zabriskie|555|example|alder|yoncalla|umpqua|c-?100\d/)
  })

  test('takes no time of day for a date', async () => {
    const slots = 'Client ID,Slot\nC-1001,10:30:00\nC-1002,09:15:30.5\nC-1003,11:05:00\n'
    const { rows } = await scratchRelease({ 'clients.csv': CLIENTS, 'slots.csv': slots }).release()
    expect(rows('slots.csv').map(({ Slot }) => Slot)).toEqual(['10:30:00', '09:15:30.5', '11:05:00'])
  })

  test('pools an age that is asked as a question, and coarsens the dates that head a register', async () => {
    const register = 'Client ID,Email,Phone,How old are you?,2025-03-04,2025-03-11\nC-1002,,,99,x,\n'
    const { text } = await scratchRelease({ 'clients.csv': CLIENTS, 'register.csv': register }).release()
    expect(text('register.csv')).toMatch(/,How old are you\?,2025,2025 \(2\)\n.*,90\+,x,\n$/)
  })

  test("hides children's names but not their number, and pools a band of ages over 89", async () => {
    const homes = 'Client ID,Child 1,Kids,Age group,Notes\nC-1002,Chidi,2,95-99,chidi rang\n'
    const { rows } = await scratchRelease({ 'clients.csv': CLIENTS, 'homes.csv': homes }).release()
    const [{ 'Child 1': child, ...rest }] = rows('homes.csv')
    expect(child).toMatch(/^<PERSON_\w{12}>$/)
    expect(child).not.toBe(rest.person)
    expect(rest).toMatchObject({ Kids: '2', 'Age group': '90+', Notes: `${child} rang` })
  })

  test.for([
    ['25-34|65+|under 18|90-94', '25-34|65+|under 18|90+'],
    ['34|18 months|3 weeks|95 yrs|25-34', '34|1|0|90+|'],
  ])('gives ages of %s no other meaning', async ([written, released]) => {
    const people = written.split('|').map((age, at) => `client${at}@example.org,${age}`)
    const { rows } = await scratchRelease({ 'ages.csv': ['Email,Age', ...people].join('\n') }).release()
    expect(
      rows('ages.csv')
        .map(({ Age }) => Age)
        .sort(),
    ).toEqual(released.split('|').sort())
  })

  test('warns of a table that was read without a header', async () => {
    const { report } = await scratchRelease({
      'clients.csv': CLIENTS,
      'bare.csv': 'C-1002,99,3\nC-1003,36,4\n',
    }).release()
    expect(inEnglish(report.warnings)).toContainEqual(expect.stringContaining('bare.csv seems to have no header row'))
  })

  test('a shifted date keeps its time of day, without the offset that tells the season', async () => {
    const times = ['T21:15:07.001002Z', ' 9:05 PM', ' 08:00:00-05:00', '']
    const calls = `Client ID,Call date\n${times.map((time) => `C-1001,2025-03-04${time}\n`).join('')}`
    const { rows } = await scratchRelease({ 'clients.csv': CLIENTS, 'calls.csv': calls }).release({ dates: 'shift' })
    const written = rows('calls.csv').map((row) => row['Call date'])
    expect(written).toEqual(['T21:15:07.001002Z', ' 9:05 PM', ' 08:00:00', ''].map((time) => written[3] + time))
    expect(written[3]).not.toBe('2025-03-04')
  })

  test("keeps a map's labels, codes its other keys, and drops a data frame's row numbers", async () => {
    const extra = `Client ID,a.1.key,a.1.value,a.2.key,a.2.value,a.3.key,a.3.value,__index_level_0__
C-1001,note,late,zq_vrbik,x,7741,x,17
C-1003,referral_channel,web,,,,,40
`
    const { rows } = await scratchRelease({ 'clients.csv': CLIENTS, 'extra.csv': extra }).release()
    const [first, second] = rows('extra.csv')
    const code = expect.stringMatching(/^<ID_/)
    expect(first).toMatchObject({ 'a.1.key': 'note', 'a.2.key': code, 'a.3.key': code })
    expect(second['a.1.key']).toBe('referral_channel')
    expect(first).not.toHaveProperty('__index_level_0__')
  })

  test('shifts dates so that intervals survive, and bands ages', async () => {
    const { rows } = await scratchRelease(FILES).release({ dates: 'shift', ages: 'band' })
    const [first, second, other] = rows('visits.csv').map((row) => Date.parse(row['Visit date']) / 86_400_000)
    expect(second - first).toBe(40)
    expect(first).not.toBe(Date.parse('2025-03-04') / 86_400_000)
    expect(other).not.toBe(first)
    const decade = Math.floor((THIS_YEAR - 1961) / 10) * 10
    expect(
      rows('clients.csv')
        .map(({ DOB }) => DOB)
        .slice(0, 2),
    ).toEqual([`${decade}-${decade + 9}`, '90+'])
  })

  test('can be previewed without writing, and changed by column', async () => {
    const space = scratchRelease(FILES)
    const changes = [{ table: 'clients.csv', column: 'city', action: 'keep' }] as const
    const plan = await previewRelease({ folder: space.out, inputs: space.inputs, changes })
    expect(plan.tables[0].columns).toContainEqual(expect.objectContaining({ header: 'City', action: 'keep' }))
    expect(inEnglish(plan.warnings)).toEqual([expect.stringContaining('"City" goes out as it is')])
    expect(existsSync(space.out)).toBe(false)
    expect((await space.release({ changes })).rows('clients.csv')[0].City).toBe('Yoncalla')
    await expect(space.release({ changes: [{ column: 'Citty', action: 'drop' }] })).rejects.toThrow(/"City"/)
  })

  test('keeps the sheets of a workbook, and hides a name in the name of one', async () => {
    const sheet = (name: string, text: string) => ({
      sheet: name,
      data: text
        .trim()
        .split('\n')
        .map((line) => line.split(',').map((value) => ({ value }))),
    })
    const book = await writeXlsxFile([sheet('Clients', CLIENTS), sheet('Bob Halloran', VISITS)]).toBuffer()
    const { to } = await scratchRelease({ 'all.xlsx': book }).release()
    const [clients, visits] = await readTables({ path: join(to, 'all.xlsx'), headerRow: 1 })
    const [[pseudonym]] = clients.table.rows
    expect([clients.sheet, visits.sheet]).toEqual(['Clients', pseudonym.slice(1, -1)])
    expect(visits.table.rows.map(([person]) => person)).toEqual([pseudonym, pseudonym, clients.table.rows[2][0]])
  })
})

describe('pseudonyms', () => {
  test('last through new rows, a new order and a new name, and differ by key and namespace', async () => {
    const space = scratchRelease({ 'clients.csv': CLIENTS })
    const first = (await space.release()).rows('clients.csv')
    const [header, ...lines] = CLIENTS.replace('Maria,Delgado', 'Maria,Whitlock').trim().split('\n')
    const added = 'C-0007,Odile,Fontaine,,,08/30/1994,F,,,5 Ferry Way,Salem,97301,,,,Yes'
    writeFileSync(space.inputs[0], csv([added, ...lines.reverse()], header))
    expect(
      peopleIn((await space.release()).rows('clients.csv'))
        .slice(1)
        .reverse(),
    ).toEqual(peopleIn(first))
    for (const other of [{ namespace: 'university' }, { releaseKey: new Uint8Array(32).fill(8) }]) {
      const released = (await space.release(other)).text('clients.csv')
      for (const row of first) expect(released).not.toMatch(new RegExp(`${row.person}|${row['Client ID']}`))
    }
  })

  test('after a merge one of the two stays, and the other still leads to the person', async () => {
    const space = scratchRelease({ 'clients.csv': csv(TWINS) })
    const before = peopleIn((await space.release()).rows('clients.csv'))
    expect(new Set(before.slice(0, 3)).size).toBe(1)
    ;(await space.review()).decide({ ...space.pair(4, 5), reviewer: 'Ana', verdict: 'same' })
    const after = peopleIn((await space.release()).rows('clients.csv'))
    const retired = before.slice(3, 5).filter((pseudonym) => pseudonym !== after[3])
    expect(retired).toHaveLength(1)
    expect(after).toEqual(before.map((pseudonym) => (pseudonym === retired[0] ? after[3] : pseudonym)))
    expect(await lookUp(space.open(), { pseudonym: retired[0], releaseKey: RELEASE_KEY })).toMatchObject({
      currentPseudonym: after[3],
      records: ['clients:4', 'clients:5'],
    })
  })
})

describe('consent and packs', () => {
  test("a withheld person's rows are left out of every table, however their key is written", async () => {
    const { report, everything } = await scratchRelease(FILES).release()
    expect(report.tables.map(({ withheldRows }) => withheldRows)).toEqual([1, 2])
    expect(everything()).not.toContain('relapsed')
  })

  test('a no in a table without names counts too', async () => {
    const { everything } = await scratchRelease({
      ...FILES,
      'log.csv': 'Client ID,Consent\nC-1003,withdrawn\n',
    }).release()
    expect(everything()).toContain('housed')
    expect(everything()).not.toContain('waiting')
  })

  test('dv refuses a release', async () => {
    const space = scratchRelease(FILES)
    await expect(space.release({ pack: 'dv' })).rejects.toMatchObject({ code: 'policy' })
    expect(readdirSync(space.root).sort()).toEqual(Object.keys(FILES))
  })

  test('hipaa follows Safe Harbor, and leaves out rows with no consent on record', async () => {
    const space = scratchRelease({ ...FILES, 'visits.csv': `${VISITS}V6,C-9999,2025-03-04,10,stranger\n` })
    const { rows, report, everything } = await space.release({ pack: 'hipaa' })
    expect(
      rows('clients.csv')
        .map(({ Zip }) => Zip)
        .slice(0, 2),
    ).toEqual(['974', '000'])
    expect(everything()).not.toContain('stranger')
    expect(report.safeHarbor?.classes).toHaveLength(18)
    expect(readFileSync(report.reportPath as string, 'utf8')).toContain('cannot check')
    await expect(space.release({ dates: 'shift' })).rejects.toMatchObject({ code: 'policy' })
    await expect(space.release({ changes: [{ column: 'City', action: 'keep' }] })).rejects.toMatchObject({
      code: 'policy',
    })
  })
})

describe('before publishing', () => {
  test.each([
    'ask bob halloran',
    'ring 541-555-0124',
    'WOB@example.com',
    'at 12 alder st',
    'see C-1003',
    'ask thessaly',
  ])('"%s" in a column that is kept fails the release, and leaves nothing behind', async (cell) => {
    const space = scratchRelease({ ...FILES, 'visits.csv': VISITS.replace('waiting', cell) })
    const failure = await space.release({ changes: [{ column: 'Outcome', action: 'keep' }] }).catch((error) => error)
    expect(failure).toMatchObject({ code: 'check', message: expect.stringMatching(/row 4 .*"Outcome"/) })
    expect(failure.message).not.toContain(cell)
    expect(readdirSync(space.root).sort()).toEqual(['clients.csv', 'out', 'visits.csv'])
  })

  test('only an untouched release is replaced', async () => {
    const space = scratchRelease(FILES)
    const { to } = await space.release()
    await space.release({ to })
    writeFileSync(join(to, 'mine.txt'), 'kept')
    await expect(space.release({ to })).rejects.toThrow(/not an untouched release/)
    expect(readFileSync(join(to, 'mine.txt'), 'utf8')).toBe('kept')
  })

  test('the report gives the groups and the rows that stand out, and --k is met', async () => {
    const space = scratchRelease({ 'clients.csv': csv(crowd(400)) })
    const groupSizes = (rows: Record<string, string>[]) => {
      const people = new Map(rows.map((row) => [row.person, `${row.dob} ${row.zip}`]))
      const sizes = tally(people.values())
      return rows.map((row) => sizes.get(people.get(row.person)))
    }
    const plain = await space.release()
    const small = groupSizes(plain.rows('clients.csv')).flatMap((size, at) => (size < 5 ? at + 2 : []))
    expect(plain.report.anonymity).toMatchObject({ k: 1, quasiIdentifiers: ['dob', 'zip'] })
    expect(plain.report.tables[0].standOut).toEqual(small)
    expect(readFileSync(plain.report.reportPath as string, 'utf8')).toContain('Pseudonymized is not anonymous')

    const { rows, report } = await space.release({ k: 5 })
    expect(Math.min(...groupSizes(rows('clients.csv')))).toBe(report.anonymity.k)
    expect(report.anonymity.k).toBeGreaterThanOrEqual(5)
    expect(rows('clients.csv').length).toBeGreaterThan(360)
    await expect(space.release({ k: 1000 })).rejects.toMatchObject({ code: 'check' })
  })
})

test.for(['destroy', 'forget'])('%s removes the report, which holds file names', async (command) => {
  const space = scratchRelease(FILES)
  const { report } = await space.release()
  expect(readFileSync(report.reportPath as string, 'utf8')).toContain('visits.csv')
  await withWorkspace({ folder: space.out }, (workspace) =>
    command === 'destroy' ? destroy(workspace, 0) : forget(workspace, 'P000001'),
  )
  expect(existsSync(report.reportPath as string)).toBe(false)
})
