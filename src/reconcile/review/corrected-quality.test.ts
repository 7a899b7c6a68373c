import { expect, test } from 'vitest'
import { scratchWorkspace } from '../../../test/support/workspace.ts'
import { qualityRows } from '../reports/overview/figures.ts'

const LIST =
  'Name,Birth date,Email\nNell Okafor,1990-02-30,nell@example.com\nPiet Jansen,1971-04-31,\nIvy Lund,1980-03-25,\n'
const ana = { reviewer: 'Ana' }

test('counts, lists and warnings of data quality follow corrections, later runs and undoing', async () => {
  const space = scratchWorkspace()
  await space.run({ 'list.csv': LIST })
  const review = await space.review()
  const seen = (field) => {
    const { usable, unreadable, blank } = qualityRows(review.overview().sources).find((row) => row.field === field)
    return [usable, unreadable, blank, ...review.unreadable({ field }).items.map(({ text }) => text)]
  }
  const keyOf = (text) => review.person(review.search({ text }).items[0].id).records[0].key
  const warnings = () => review.overview().warnings.length
  const warned = warnings()
  const date = review.correct({ ...ana, record: keyOf('Nell'), header: 'Birth date', value: '1990-02-28' })
  expect([seen('dob'), warnings()]).toEqual([[2, 1, 0, '1971-04-31'], warned - 1])
  const email = review.correct({ ...ana, record: keyOf('Piet'), header: 'Email', value: 'piet at home' })
  expect(seen('email')).toEqual([1, 1, 1, 'piet at home'])

  await space.run({ 'list.csv': `${LIST}Omar Haddad,,\n` })
  expect(seen('dob')).toEqual([2, 1, 1, '1971-04-31'])
  for (const { action } of [date, email]) review.undo({ ...ana, action })
  expect(seen('dob')).toEqual([1, 2, 1, '1990-02-30', '1971-04-31'])
  expect(seen('email')).toEqual([1, 0, 3])
})
