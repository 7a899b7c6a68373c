import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { csv, readCsv, scratchWorkspace } from '../../../test/support/workspace.ts'
import { exportList } from '../export/export-list.ts'

const HEADER = 'Name,Address,City,Zip,Email'
const at = (name) => `${name},12 Quarry Lane,Salem,97301,okafors@example.com`
const OTHERS = ['Piet Jansen,7 Dock Road,Salem,97301,', 'Suki Tanabe,3 Mill Way,Salem,97301,']
const COUPLES = ['Victor & Nell Okafor', 'Nell and Victor Okafor', 'Mr. and Mrs. Victor Okafor']

async function addressees(space) {
  await exportList(space.open(), { format: 'households' })
  return readCsv(join(space.out, 'export', 'households.csv'))
    .map(({ addressee }) => addressee)
    .filter((name) => name.includes('Okafor'))
}

describe.each(['Deceased', 'Do Not Mail', 'Do Not Contact'])("one partner's %s", (column) => {
  const marked = csv(
    [`${at('Victor Okafor')},Y`, ...[at('Nell Okafor'), ...OTHERS].map((row) => `${row},N`)],
    `${HEADER},${column}`,
  )
  const cases = COUPLES.flatMap((couple) => [
    [couple, 'column', 'later'],
    [couple, 'row', 'later'],
    [couple, 'row', 'earlier'],
  ])

  test.each(COUPLES)('keeps %s off the mailing once his own row is gone', async (couple) => {
    const space = scratchWorkspace()
    const crm = (...own) => csv([...own, ...OTHERS.map((row) => `${row},N`)], `${HEADER},${column}`)
    await space.run({ 'crm.csv': crm(`${at('Victor Okafor')},Y`), 'event.csv': csv([at(couple)], HEADER) })
    await space.run({ 'crm.csv': crm() })
    expect(await addressees(space)).toEqual([])
  })

  test.each(cases)(
    'leaves the other her letter, beside %s, when its %s goes and theirs came %s',
    async (couple, gone, when) => {
      const space = scratchWorkspace()
      const event = { 'event.csv': csv([at(couple)], HEADER) }
      await space.run({ 'crm.csv': marked, ...(when === 'earlier' && event) })
      await space.run({
        'crm.csv': csv([...(gone === 'row' ? [] : [at('Victor Okafor')]), at('Nell Okafor'), ...OTHERS], HEADER),
      })
      await space.run(event)
      expect(await addressees(space)).toEqual(['Nell Okafor'])
    },
  )
})

test.each([
  [at('Estate of Victor Okafor'), ['Nell Okafor']],
  [at('The Victor Okafor Estate'), ['Nell Okafor']],
  ['Estate of Victor Okafor,,,,', ['Nell Okafor']],
  ['Estate of Victor Okafor,9 Far Road,Bend,97701,', ['Nell and Victor Okafor']],
  [at('Victor Okafor Real Estate'), ['Nell and Victor Okafor']],
])('beside %s, the letter goes to %j', async (estate, expected) => {
  const space = scratchWorkspace()
  const people = csv([at('Victor Okafor'), at('Nell Okafor'), ...OTHERS], HEADER)
  await space.run({ 'crm.csv': people, 'gifts.csv': csv([estate, ...OTHERS], HEADER) })
  expect(await addressees(space)).toEqual(expected)
})

test.each(['The late Victor Okafor', 'Victor (dec.) Okafor', 'Victor Okafor (1940-2021)', 'DECEASED Victor Okafor'])(
  '%s meets his unmarked record, which gets no letter',
  async (name) => {
    const space = scratchWorkspace()
    await space.run({
      'crm.csv': csv([at(name), ...OTHERS], HEADER),
      'event.csv': csv([at('Victor Okafor'), ...OTHERS], HEADER),
    })
    expect(await addressees(space)).toEqual([])
  },
)
