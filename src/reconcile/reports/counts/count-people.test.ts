import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { crowd, csv, scratchWorkspace } from '../../../../test/support/workspace.ts'
import { seededRandom } from '../../../text/random.ts'
import { countPeople, countsCsv } from './count-people.ts'
import { revealsSmallCount } from './published.ts'

const HEADER = 'name,dob,ssn,programme,visit date,note,Caseworker,consent'

/** People 0 to 29 use the pantry, 0 to 2 twice; 20 to 39 get housing help; 40 to 42 legal aid. Person 39 said no. */
function visits() {
  const name = (person) =>
    `Ana ${[...String(person + 10)].map((digit) => ['Bal', 'Cor', 'Dun', 'Fes', 'Gim', 'Hap', 'Jor', 'Kul', 'Mav', 'Nix'][digit]).join('-')}`
  const visit = (person, programme, date) =>
    `${name(person)},${1940 + person}-0${1 + (person % 9)}-${13 + (person % 15)},${512340000 + person * 7919},${programme},${date},note ${person},Sam,${person === 39 ? 'no' : ''}`
  const range = (from, to) => Array.from({ length: to - from }, (_, at) => from + at)
  return csv(
    [
      ...range(0, 30).map((person) => visit(person, 'Pantry', '13/01/2026')),
      ...range(0, 3).map((person) => visit(person, 'pantry', '03/04/2026')),
      ...range(20, 40).map((person) => visit(person, 'Housing', '01/02/2026')),
      ...range(40, 43).map((person) => visit(person, 'Legal', '01/02/2026')),
    ],
    HEADER,
  )
}

async function counter(pack) {
  const space = scratchWorkspace()
  await space.run({ 'visits.csv': visits() }, { pack })
  return async (request) => countsCsv(await countPeople(space.open(), request))
}

test('a column of ages stands in for birth dates', async () => {
  const space = scratchWorkspace()
  const rows = [
    'Ana Ruiz,7,2026-02-01,Pantry',
    'Tom Weller,16,2021-02-01,pantry',
    'Pia Lund,65+,2026-02-01,Pantry',
    'Omar Haddad,20-30,2026-02-01,Pantry',
  ]
  await space.run({ 'visits.csv': csv(rows, 'Name,Age,Visit Date,Programme') })
  const counts = await countPeople(space.open(), { by: ['age'], on: '2026-06-30' })
  expect(countsCsv(counts)).toBe('age,people\n(unknown age),1\n0 to 17,1\n18 to 24,1\n65 and over,1\n(total),4\n')
  expect(counts.warnings.map(({ code }) => code)).toContain('ages-as-stated')
})

test('counts people and not records, and leaves out who said no', async () => {
  const count = await counter('default')
  expect(await count({ by: ['Programme'] })).toBe('programme,people\nHousing,19\nLegal,3\nPantry,30\n(total),42\n')
  expect(await count({ includeRefused: true })).toBe('people\n43\n')
  expect(await count({ by: ['programme', 'visit date:quarter'] })).toContain(
    'Legal,2026-Q2,0\nLegal,(total),3\nPantry,2026-Q1,30\nPantry,2026-Q2,3\nPantry,(total),30\n',
  )
  for (const column of ['name', 'dob', 'ssn', 'Caseworker'])
    await expect(count({ by: [column] })).rejects.toThrow('identify someone')
})

test('the table replaces an earlier one, and no other file', async () => {
  const space = scratchWorkspace()
  await space.run({ 'visits.csv': visits() })
  const write = (name) => countPeople(space.open(), { by: ['programme'], output: join(space.root, name) })
  await write('counts.csv')
  await write('counts.csv')
  for (const name of ['visits.csv', 'out/workspace.db'])
    await expect(write(name)).rejects.toThrow('is not a table of counts')
})

test('under dv, small counts and their complements are hidden, and no flag shows them', async () => {
  const count = await counter('dv')
  expect(await count({ by: ['programme'], suppress: false })).toBe(
    'programme,people\n(other),*\nHousing,*\nPantry,30\n(total),42\n',
  )
  await expect(count({ by: ['note'] })).rejects.toThrow('could identify someone')
})

test('a period, ages, households, new against returning and overlap agree with a count by hand', async () => {
  const random = seededRandom(5)
  const cast = crowd(70).map((row) => row.split(',').slice(1))
  const rows = Array.from({ length: 260 }, () => ({
    person: random.pick(cast),
    programme: random.pick(['Housing', 'Pantry']),
    day: `202${4 + random.below(2)}-0${1 + random.below(9)}-15`,
  }))
  const space = scratchWorkspace()
  await space.run({
    'crm.csv': csv(['Odile Marchand,2025-03-01'], 'Name,DateUpdated'),
    'form.csv': csv(
      rows.map(({ person, programme, day }) => [day, ...person, programme].join()),
      'Timestamp,first_name,last_name,dob,email,address,zip,programme',
    ),
  })
  const ids = space.read('members.csv').filter(({ source }) => source === 'form')
  const visits = rows.map((row, at) => ({ ...row, id: ids.find((member) => Number(member.row) === at + 2).person_id }))
  const inside = visits.filter(({ day }) => day >= '2025-02-01' && day <= '2025-06-30')
  const byHand = (labelOf, unitOf = ({ id }) => id) => {
    const size = (some) => new Set(some.map(unitOf)).size
    const labels = [...new Set(inside.map(labelOf))]
    return {
      ...Object.fromEntries(labels.map((label) => [label, size(inside.filter((visit) => labelOf(visit) === label))])),
      null: size(inside),
    }
  }
  const count = async (...by) => {
    const request = { by, sources: ['form'], from: '2025-02', until: '2025-06', on: '2025-01-01', ageBands: [45] }
    return Object.fromEntries(
      (await countPeople(space.open(), request)).rows.map(({ values, people }) => [values[0], people]),
    )
  }
  const of = (some, id) => some.filter((visit) => visit.id === id)

  expect(await count('Timestamp:month')).toEqual(byHand(({ day }) => day.slice(0, 7)))
  expect(await count('source')).toEqual(byHand(() => 'form'))
  expect(await count('age')).toEqual(byHand(({ person }) => (person[2] <= '1980-01-01' ? '45 and over' : '0 to 44')))
  expect(await count('new')).toEqual(
    byHand(({ id }) => (of(visits, id).some(({ day }) => day < '2025-02-01') ? 'returning' : 'new')),
  )
  expect(await count('programme:overlap')).toEqual(
    byHand(({ id }) => [...new Set(of(inside, id).map(({ programme }) => programme))].sort().join(' + ')),
  )
  expect(await count('programme', 'household')).toEqual(
    byHand(
      ({ programme }) => programme,
      ({ person }) => person.slice(4).join(),
    ),
  )
})

test('a table that would give away a small count beside an earlier one is refused', async () => {
  const count = await counter('dv')
  await count({ from: '2026-01', until: '2026-01' })
  await count({ from: '2026-01', until: '2026-01' })
  await count({ from: '2026-02', draft: true })
  await count({ includeRefused: true })
  await expect(count({})).rejects.toThrow('would give away a count of 1 to 10')
})

test('a small count is also found where it takes several counts to work it out', () => {
  const range = (from, to) => Array.from({ length: to - from }, (_, at) => from + at)
  const quarter = { shown: [range(0, 63)], small: [] }
  const months = (...shown) => ({ shown, small: [] })
  expect(revealsSmallCount(quarter, months(range(0, 30), range(30, 60)))).toBe(true)
  expect(revealsSmallCount(quarter, months(range(0, 30), range(30, 63)))).toBe(false)
  expect(revealsSmallCount(quarter, months(range(0, 20), range(20, 45)))).toBe(false)
})

test('the page has the table, keeps labels as text, and shows no hidden count', async () => {
  const space = scratchWorkspace()
  await space.run(
    { 'visits.csv': visits().replaceAll('Pantry', '<b>Pantry').replaceAll('pantry', '<b>pantry') },
    { pack: 'dv' },
  )
  const output = join(space.root, 'counts.html')
  for (const _ of [1, 2]) await countPeople(space.open(), { by: ['programme'], output })
  const body = readFileSync(output, 'utf8').split('<tbody>')[1]
  expect(body).toMatch(/&lt;b&gt;pantry<\/th><td class="total">30</i)
  expect(body).not.toMatch(/Legal|>19<|>3<|63\.3%/)
})

test('a cell that lists several values counts under each, and a rare one stays hidden', async () => {
  const space = scratchWorkspace()
  const listed = visits().replaceAll(',Housing,', ',"Housing, Pantry",').replaceAll(',Legal,', ',Legal; Housing,')
  await space.run({ 'visits.csv': listed })
  const count = async (by, suppress) => countsCsv(await countPeople(space.open(), { by: [by], suppress }))
  expect(await count('programme')).toBe('programme,people\nHousing,22\nLegal,3\nPantry,39\n(total),42\n')
  expect(await count('programme:overlap')).toContain('Housing + Legal,3\nHousing + Pantry,19\nPantry,20\n')
  expect(await count('programme', true)).not.toMatch(/Legal|,3\n/)
})
