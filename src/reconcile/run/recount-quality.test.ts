import { expect, test } from 'vitest'
import { scratchWorkspace } from '../../../test/support/workspace.ts'
import { qualityRows } from '../reports/overview/figures.ts'
import { forget } from '../retention/delete.ts'
import { loadSourceList } from '../workspace/sources.ts'

test('data quality counts the records that the workspace holds, after adding and after forgetting', async () => {
  const space = scratchWorkspace()
  const counts = () => qualityRows(loadSourceList(space.open())).map(({ usable, blank }) => `${usable}+${blank}`)
  const spring = 'Name,Email\nNell Okafor,nell@example.com\nPiet Jansen,\nIvy Lund,ivy@example.com\n'
  await space.run({ 'gala.csv': spring })
  expect(counts()).toEqual(['3+0', '2+1'])
  await space.run({ 'gala.csv': 'Name\nOmar Haddad\n' }, { mode: 'append' })
  expect(counts()).toEqual(['4+0', '2+2'])
  await forget(space.open(), space.read('resolved.csv').find(({ Name }) => Name === 'Nell Okafor').person_id)
  expect(counts()).toEqual(['3+0', '1+2'])
  await space.run({ 'gala.csv': spring }, { mode: 'replace' })
  expect(counts()).toEqual(['2+0', '1+1'])
})
