import { expect, test } from 'vitest'
import { csv, scratchWorkspace } from '../../../test/support/workspace.ts'
import { ConsentGate } from '../consent/gate.ts'
import { exportList } from '../export/export-list.ts'
import { countPeople } from './counts/count-people.ts'

async function counted(header, rows, request) {
  const space = scratchWorkspace()
  await space.run({ 'list.csv': csv(rows, header) })
  const counts = await countPeople(space.open(), request)
  return { space, people: counts.rows.at(-1).people, warnings: counts.warnings }
}

test('an unfilled slot is neither counted nor tagged', async () => {
  const { space, people, warnings } = await counted(
    'Date,Shift,Name,Email',
    ['2025-01-14,Cook,Ana Ruiz,ana@example.com', '2025-01-15,Cook,,', '2024-01-15,Cook,,'],
    { from: '2025-01' },
  )
  expect(people).toBe(1)
  expect(warnings).toMatchObject([{ code: 'unnamed-rows-not-counted', facts: { count: 1 } }])
  await exportList(space.open(), { format: 'tagged' })
  expect(space.read('export/tagged/list.csv').map((row) => row.person_id !== '')).toEqual([true, false, false])
})

test('a client known by id alone counts', async () => {
  expect((await counted('Client ID,Name,Service', ['C101,Ana Ruiz,Food', 'C102,,Food'])).people).toBe(2)
})

test('payees and organizations are no people', async () => {
  const { people, warnings } = await counted('Name,Email,Date,Amount', [
    'Ana Ruiz,ana@example.com,2025-03-14,20',
    'Ana Ruiz,ana@example.com,2025-03-15,-20',
    'Tom Weller,tom@example.org,2025-03-16,-300',
    'Harbor Light Foundation,grants@example.net,2025-03-17,500',
  ])
  expect(people).toBe(1)
  expect(warnings.map(({ code }) => code)).toEqual(['payees-not-counted', 'organizations-not-counted'])
})

test.for([
  'Prénom payeur,Nom payeur,Email payeur',
  'Prénom acheteur,Nom acheteur,Email acheteur',
  'Nombre del pagador,Apellidos del pagador,Email del pagador',
  'Vorname Käufer,Nachname Käufer,E-Mail Käufer',
  'Voornaam betaler,Achternaam betaler,E-mail betaler',
])('the payer is the person of the row: %s', async (header) => {
  const { space } = await counted(header, ['Ana,Ruiz,ana@example.com', 'Tom,Weller,tom@example.org'])
  const { sources } = new ConsentGate(space.open())
  expect(sources[0].mapping.columns.map(({ field }) => field)).toEqual(['first_name', 'last_name', 'email'])
})

test('a group is labelled as most of its rows spell it', async () => {
  const { space } = await counted('Name,Service', ['Ana Ruiz,pantry', 'Tom Weller,Pantry', 'Pia Lund,Pantry'])
  expect((await countPeople(space.open(), { by: ['Service'] })).rows[0]).toEqual({ values: ['Pantry'], people: 3 })
})
