import { expect, test } from 'vitest'
import { csv, scratchWorkspace } from '../../../test/support/workspace.ts'
import { parsePersonId } from '../workspace/identity/person-ids.ts'
import { currentHouseholds, moveToHousehold } from './households.ts'

const HEADER = 'id,Name,Address,City,ZIP,Phone'

async function homesOf(rows, space = scratchWorkspace()) {
  await space.run({ 'people.csv': csv(rows, HEADER) }, { mode: 'replace' })
  const person = (row) => parsePersonId(space.people()[row])
  const idOf = (row) => currentHouseholds(space.open())[person(row)]
  const ids = rows.map((row) => row.split(',')[0])
  const groups = () => [...new Set(ids.map(idOf))].map((id) => ids.filter((row) => idOf(row) === id).join(''))
  return { space, person, idOf, groups }
}

test.for([
  [
    'one door, however it is written',
    ['ab', 'c'],
    [
      'a,Ana Ruiz,12 Alder Street,Salem,97301,',
      'b,Tom Weller,12 ALDER ST.,Salem,,',
      'c,Ines Duarte,12 Alder Street,Bend,97701,',
    ],
  ],
  [
    'flats, and kin who left out the number',
    ['abe', 'c', 'd'],
    [
      'a,Ana Ruiz,40 Mill Rd Apt 2,Salem,97301,503-555-0101',
      'b,Tom Weller,40 Mill Road #2,Salem,97301,',
      'c,Ines Duarte,40 Mill Rd Apt 3,Salem,97301,',
      'd,Kofi Mensah,40 Mill Rd,Salem,97301,',
      'e,Pablo Ruiz,40 Mill Rd,Salem,97301,503-555-0101',
    ],
  ],
  [
    'houses with a name, a grid number or a number in words, and a street with none',
    ['ab', 'c', 'de', 'fg', 'h', 'i'],
    [
      'a,Ana Ruiz,Pear Tree Cottage,Hexham,NE46 1AB,',
      'b,Pablo Ruiz,Pear Tree Cottage,Hexham,NE46 1AB,',
      'c,Tom Weller,Pear Tree Cottage,Hexham,NE46 1AB,',
      'd,Ines Duarte,W180N8085 Town Hall Rd,Salem,53051,',
      'e,Kofi Mensah,W180 N8085 Town Hall Road,Salem,53051,',
      'f,Pia Lund,One Harbor Way,Bend,97701,',
      'g,Omar Haddad,1 Harbor Way,Bend,97701,',
      'h,Rosa Vega,Mill Road,Bend,97701,',
      'i,Hugo Vega,Mill Road,Bend,97701,',
    ],
  ],
  [
    'a shelter with one phone',
    ['a', 'b', 'c', 'd', 'e'],
    ['a,Ana Ruiz', 'b,Tom Weller', 'c,Ines Duarte', 'd,Kofi Mensah', 'e,Pablo Ruiz'].map(
      (row) => `${row},9 Harbor Way,Salem,97301,503-555-0100`,
    ),
  ],
  [
    'two in the care of one place',
    ['a', 'b', 'c', 'd'],
    [
      'a,Ana Ruiz,"c/o Open Door, 9 Harbor Way",Salem,97301,',
      'b,Tom Weller,"c/o Open Door, 9 Harbor Way",Salem,97301,',
      'c,Ines Duarte,4 Fir Way c/o St Anne,Salem,97301,',
      'd,Kofi Mensah,4 Fir Way c/o St Anne,Salem,97301,',
    ],
  ],
  [
    'a place with a name, or with an organization at its door',
    ['a', 'b', 'cd', 'e', 'f', 'g', 'h', 'i', 'j', 'k', 'l', 'm'],
    [
      'a,Ana Ruiz,"Larchmont, 9 Harbor Way",Salem,97301,503-555-0100',
      'b,Tom Weller,9 Harbor Way,Salem,97301,503-555-0100',
      'c,Ines Duarte,"The Pines, 4 Fir Way",Salem,97301,',
      'd,Hugo Duarte,"The Pines, 4 Fir Way",Salem,97301,',
      'e,Kofi Mensah,"The Pines, 4 Fir Way",Salem,97301,',
      'f,Pia Lund,7 Oak St Bethany Commons,Salem,97301,',
      'g,Omar Haddad,7 Oak St Bethany Commons,Salem,97301,',
      'h,Rosa Vega,Bethesda Lodge 30 Ash Rd,Salem,97301,',
      'i,Walter Brandt,Bethesda Lodge 30 Ash Rd,Salem,97301,',
      'j,Open Door Inc,2 Elm St,Salem,97301,',
      'k,Thuy Pham,2 Elm St,Salem,97301,',
      'l,Odile Marchand,2 Elm St,Salem,97301,',
      'm,Nadia Okonkwo,3 Elm St,Salem,97301,',
    ],
  ],
  [
    'no address, and an organization at a home',
    ['a', 'b', 'c', 'd'],
    [
      'a,Ana Ruiz,homeless,Salem,97301,',
      'b,Tom Weller,homeless,Salem,97301,',
      'c,Ines Duarte,7 Fir Way,Salem,97301,',
      'd,Duarte Plumbing LLC,7 Fir Way,Salem,97301,',
    ],
  ],
  [
    "a couple's row with an old address",
    ['abc', 'd'],
    [
      'a,Helen Brandt,5 Oak Ave,Salem,97301,503-555-0144',
      'b,Walter Brandt,5 Oak Ave,Salem,97301,',
      'c,Walt & Helen Brandt,88 Pine Ct,Salem,97301,503-555-0144',
      'd,Kofi Mensah,88 Pine Ct,Salem,97301,',
    ],
  ],
  [
    "a couple's row with only names",
    ['abc'],
    [
      'a,Helen Brandt,5 Oak Ave,Salem,97301,',
      'b,Walter Brandt,5 Oak Ave,Salem,97301,',
      'c,Walter and Helen Brandt,,,,',
    ],
  ],
])('%s', async ([, expected, rows]) => {
  expect((await homesOf(rows)).groups()).toEqual(expected)
})

test('ids and corrections last through a move and a new run', async () => {
  const rows = (home) => [
    `a,Ana Ruiz,${home},Salem,97301,503-555-0101`,
    `b,Pablo Ruiz,${home},Salem,97301,503-555-0102`,
    'c,Tom Weller,12 Alder St,Salem,97301,503-555-0103',
    'd,Ines Duarte,3 Elm St,Salem,97301,503-555-0104',
  ]
  const { space, person, idOf, groups } = await homesOf(rows('12 Alder St'))
  const first = idOf('a')
  moveToHousehold(space.open(), { person: person('d'), to: person('a'), reviewer: 'Kim' })
  await homesOf(rows('70 Birch Rd'), space)
  expect([groups(), idOf('a')]).toEqual([['abd', 'c'], first])

  moveToHousehold(space.open(), { person: person('b'), to: 'alone', reviewer: 'Kim' })
  moveToHousehold(space.open(), { person: person('d'), to: 'by address', reviewer: 'Kim' })
  expect([groups(), idOf('a')]).toEqual([['a', 'b', 'c', 'd'], first])
})
