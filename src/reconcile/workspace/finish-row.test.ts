import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { csv, scratchWorkspace } from '../../../test/support/workspace.ts'
import { loadRecipe } from '../recipe/recipe.ts'

const rowsOf = (space, ...columns) =>
  space
    .read('resolved.csv')
    .map((row) => columns.map((column) => row[column]).join('|'))
    .sort()

test('names and addresses reach the columns of files that lay them out the other way', async () => {
  const space = scratchWorkspace()
  await space.run({
    'parts.csv': csv(['Thuy,Pham,77 Depot Lane,Eugene,OR,97404'], 'First,Last,Address,City,State,Zip'),
    'line.csv': csv(['Gregor,Halvorsen,3 Mill Court,"Santa Fe, NM 87501"'], 'First,Last,Address,City State Zip'),
    'whole.csv': csv(['"Núñez, José Q.","9 Elm St, Boston MA 02118"', 'Cher,homeless'], 'Name,Address'),
  })
  expect(rowsOf(space, 'Name', 'First', 'Last', 'City', 'State', 'Zip', 'City State Zip')).toEqual([
    'Cher||||||',
    'Gregor Halvorsen|Gregor|Halvorsen|Santa Fe|NM|87501|Santa Fe, NM 87501',
    'Núñez, José Q.|José|Núñez|Boston|MA|02118|Boston, MA 02118',
    'Thuy Pham|Thuy|Pham|Eugene|OR|97404|Eugene, OR 97404',
  ])
})

test('one file is never filled in from itself', async () => {
  const space = scratchWorkspace()
  await space.run({ 'a.csv': csv(['"9 Elm St, Boston MA 02118",,Ana Ruiz'], 'Address,Zip,Name') })
  expect(rowsOf(space, 'Zip')).toEqual([''])
})

test('one street in two towns is two homes, where a column holds city, state and ZIP code', async () => {
  const towns = ['Salem, OR 97301', 'Salem OR 97301', 'Dayton, OH 45402']
  const rows = towns.map((town, at) => `${at},Greta Zimmer,5 Main St,"${town}"`)
  const space = scratchWorkspace()
  await space.run({ 'a.csv': csv(rows, 'id,Name,Address,City State Zip') })
  const people = space.people()
  expect(people[1]).toBe(people[0])
  expect(people[2]).not.toBe(people[0])
})

test("one record's no to a channel outlasts a merge", async () => {
  const space = scratchWorkspace()
  const rows = ['Thuy Pham,1990-07-21,thuy@example.net,N,yes,555', 'Thuy Pham,1990-07-21,thuy@example.net,Y,no,']
  await space.run({ 'a.csv': csv(rows, 'Name,DOB,Email,Do Not Email,Photo consent,Gift') })
  expect(rowsOf(space, 'Do Not Email', 'Photo consent', 'Gift')).toEqual(['Y|no|555'])
  expect(space.read('other_values.csv').map(({ value }) => value)).toEqual(['N', 'yes'])
})

test("the id is the oldest in the user's own system", async () => {
  const row = (id) => `${id},Thuy Pham,1990-07-21,thuy@example.net`
  const header = 'id,Name,DOB,Email'
  const space = scratchWorkspace({ 'crm.csv': csv([row(90), row(700)], header), 'new.csv': csv([row(8)], header) })
  const path = join(space.root, 'recipe.toml')
  writeFileSync(path, '[input]\nexisting = "crm.csv"\nincoming = "new.csv"\n')
  await space.run({}, { recipe: await loadRecipe(path) })
  expect(rowsOf(space, 'id')).toEqual(['90'])
  expect(
    space
      .read('other_values.csv')
      .map(({ value }) => value)
      .sort(),
  ).toEqual(['700', '8'])
})

test.for([
  ['97404', 'OR'],
  ['24014', ''],
])(
  'no kept value is listed as lost, and a state comes only from the same town and ZIP code: %s',
  async ([zip, state]) => {
    const space = scratchWorkspace()
    await space.run({
      'a.csv': csv(
        ['Thuy,Pham,thuy@example.net,1990-07-21,77 Depot Lane,Salem,OR,97404,2020-01-15'],
        'First,Last,Email,DOB,Address,City,State,Zip,Last Modified',
      ),
      'b.csv': csv(
        [`Thuy Pham,thuy@example.net,1990-07-21,3 Mill Court,Salem,${zip},2024-01-15`],
        'Name,Email,DOB,Address,City,Zip,Last Modified',
      ),
    })
    expect(rowsOf(space, 'First', 'Address', 'State')).toEqual([`Thuy|3 Mill Court|${state}`])
    const [kept] = space.read('resolved.csv')
    expect(space.read('other_values.csv').filter(({ column, value }) => kept[column] === value)).toEqual([])
  },
)
