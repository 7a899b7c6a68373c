import { mkdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { CLIENTS, csv, HEADER, scratchWorkspace } from '../../../test/support/workspace.ts'
import { decide } from '../review/decide.ts'

const OTHER_HEADERS = 'Client No,Given Name,Surname,Date of Birth,E-mail,Street,Postcode'
const only = (columns, text) =>
  text.replace(/.+/g, (line) => columns.map((column) => line.split(',')[column]).join(','))
const ids = (space) => Object.values(space.people('row'))

async function reviewed() {
  const space = scratchWorkspace()
  await space.run({ 'clients.csv': csv(CLIENTS) })
  decide(space.open(), { ...space.pair('clients:4', 'clients:5'), verdict: 'different', reviewer: 'Ana' })
  decide(space.open(), { ...space.pair('clients:6', 'clients:7'), verdict: 'same', reviewer: 'Ana' })
  await space.run({})
  rmSync(join(space.root, 'clients.csv'))
  return space
}

test.each([
  ['contacts', [0, 1, 2, 3]],
  ['birth dates and emails', [0, 1, 2, 5, 6]],
  ['ids and emails', [1, 2, 3, 5, 6]],
  ['ids and birth dates', [1, 2, 4, 5]],
])('a file with a new name and new headers, and without its %s, keeps every id and verdict', async (_, columns) => {
  const space = await reviewed()
  const before = ids(space)
  expect(await space.run({ 'spring.csv': only(columns, csv(CLIENTS, OTHER_HEADERS)) })).toMatchObject({ records: 9 })
  expect(ids(space)).toEqual(before)
  expect(space.read('review_queue.csv')).toEqual([])
})

test('one that lacks most columns stops the run, and takes the place of the old one only if told to', async () => {
  const space = await reviewed()
  const before = ids(space)
  const files = { 'spring.csv': only([0, 1, 2], csv(CLIENTS, OTHER_HEADERS)) }
  await expect(space.run(files)).rejects.toThrow('lacks 4 of its 7 columns')
  expect(await space.run(files, { mode: 'replace' })).toMatchObject({ records: 9 })
  expect(ids(space)).toEqual(before)
})

test("a namesake takes the place of another folder's file only when told to, once", async () => {
  const space = scratchWorkspace()
  for (const month of ['01', '02', '03']) mkdirSync(join(space.root, month))
  await space.run({ '01/clients.csv': csv(CLIENTS) })
  const second = { '02/clients.csv': csv(CLIENTS.slice(1)) }
  await expect(space.run(second)).rejects.toThrow('which is still there')
  expect(await space.run(second, { mode: 'replace' })).toMatchObject({ records: 8 })
  expect(await space.run({ '03/clients.csv': csv(CLIENTS.slice(2)) })).toMatchObject({ records: 7 })
})

test('a namesake that is named beside the first is another source', async () => {
  const space = scratchWorkspace()
  mkdirSync(join(space.root, 'west'))
  await space.run({ 'clients.csv': csv(CLIENTS) })
  await space.run({ 'west/clients.csv': csv(CLIENTS.slice(1)), 'clients.csv': csv(CLIENTS) })
  expect(await space.run({ 'west/clients.csv': csv(CLIENTS.slice(2)) })).toMatchObject({ records: 16 })
})

test('an upload with a new name and new headers is the same source', async () => {
  const space = scratchWorkspace()
  const run = (name, header) => space.run({}, { inputs: [{ name, bytes: Buffer.from(csv(CLIENTS, header)) }] })
  await run('clients.csv', HEADER)
  expect(await run('spring.csv', OTHER_HEADERS)).toMatchObject({ records: 9 })
})

test("the same people's next gifts, under other headers, are another source", async () => {
  const space = scratchWorkspace()
  const gifts = (header, amount) =>
    csv(
      CLIENTS.map((row) => `${row},${amount}`),
      header,
    )
  await space.run({ 'may.csv': gifts(`${HEADER},Amount`, '20.00') })
  rmSync(join(space.root, 'may.csv'))
  expect(await space.run({ 'june.csv': gifts(`${OTHER_HEADERS},Gift`, '35.00') })).toMatchObject({ records: 18 })
})

test('a row that returns to a file with fewer columns has its id again', async () => {
  const space = scratchWorkspace()
  await space.run({ 'clients.csv': only([1, 2, 3, 4, 5], csv(CLIENTS)) })
  const before = ids(space).at(-1)
  await space.run({ 'clients.csv': only([1, 2, 3, 4, 5], csv(CLIENTS.slice(0, -1))) })
  await space.run({ 'clients.csv': only([1, 2, 4, 5], csv(CLIENTS)) })
  expect(ids(space).at(-1)).toBe(before)
})
