import { expect, test } from 'vitest'
import { csv, scratchWorkspace } from '../../../test/support/workspace.ts'
import { exportList } from '../export/export-list.ts'
import { decide } from '../review/decide.ts'
import { undo } from '../review/undo.ts'
import { toDoOf } from './to-do.ts'

const CONSENTS = [
  'Ana Ruiz,ana@example.com,yes,2030-01-05,2031-01-20',
  'Tom Weller,tom@example.com,yes,2030-01-05,2031-01-10',
  'Tom Weller,tom@example.com,yes,2030-12-20,2032-01-10',
  'Ines Duarte,ines@example.com,yes,2030-01-05,2031-06-01',
  'Zelda Voss,zelda@example.com,no,2030-01-05,2031-01-15',
]
const GIFTS = [
  'Nadia Okonkwo,2001-11-23,480 Birch Avenue,97402,5',
  'Beatrice Okonkwo,2001-11-23,480 Birch Avenue,97402,900',
  'Walter Lindqvist,1951-06-30,9 Quarry Road,97403,300',
  'Walter Lindqvist,1979-02-14,9 Quarry Road,97403,200',
]

test('lists consents that end unrenewed, people new since the export, and the questions with most money first', async () => {
  const space = scratchWorkspace()
  const file = (rows) => ({ 'clients.csv': csv(rows, 'Name,Email,Consent,Consent Date,Consent Expires') })
  await space.run({ ...file(CONSENTS), 'gifts.csv': csv(GIFTS, 'Name,DOB,Address,ZIP,Amount') })
  await exportList(space.open(), { format: 'tagged' })
  await space.run(
    file([...CONSENTS, 'Kofi Mensah,kofi@example.com,yes,2030-01-05,', 'Odile Marchand,odile@example.com,no,,']),
  )

  const { consentsEnding, newSinceExport, questions } = toDoOf(space.open(), { now: new Date(2031, 0, 1) })
  expect(consentsEnding.items).toMatchObject([{ name: 'Ana Ruiz', ends: '2031-01-20' }])
  expect(newSinceExport?.items).toMatchObject([{ name: 'Kofi Mensah' }])
  expect(questions.items.map(({ moves }) => moves[0].amount)).toEqual(['200.00', '5.00'])
})

test('someone whom the last export withheld is new once they may go', async () => {
  const space = scratchWorkspace()
  const file = (answer) => ({ 'a.csv': csv([`1,Nell Okafor,${answer}`, '2,Piet Jansen,No'], 'id,Name,Do Not Contact') })
  await space.run(file('Yes'))
  await exportList(space.open(), { format: 'tagged' })
  expect(toDoOf(space.open()).newSinceExport?.total).toBe(0)
  await space.run(file('No'))
  expect(toDoOf(space.open()).newSinceExport?.items).toMatchObject([{ name: 'Nell Okafor' }])
})

test('someone whose id was out of use at the last export is new when it comes back', async () => {
  const space = scratchWorkspace()
  const rows = ['1,Nell Okafor', '2,Piet Jansen', '3,Ines Duarte', '4,Kofi Mensah']
  const fresh = () => toDoOf(space.open()).newSinceExport?.items.map(({ name }) => name)
  await space.run({ 'a.csv': csv(rows, 'id,Name') })
  await space.run({ 'a.csv': csv(rows.slice(0, 3), 'id,Name') })
  const [left, right] = [space.key('a:1'), space.key('a:2')]
  const { action } = decide(space.open(), { reviewer: 'Ana', left, right, verdict: 'same' })
  await exportList(space.open(), { format: 'tagged' })
  expect(fresh()).toEqual([])
  undo(space.open(), { reviewer: 'Ana', action })
  expect(fresh()).toEqual(['Piet Jansen'])
  await space.run({ 'a.csv': csv(rows, 'id,Name') })
  expect(fresh()).toEqual(['Piet Jansen', 'Kofi Mensah'])
})
