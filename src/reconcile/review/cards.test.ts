import { expect, test } from 'vitest'
import { scratchWorkspace } from '../../../test/support/workspace.ts'
import { findPeople } from '../find/find-people.ts'

test('every list shows the chosen and corrected values, though they come from different records', async () => {
  const space = scratchWorkspace()
  await space.run({
    'crm.csv': `id,Name,Email,Phone,DOB,Address,Zip
1,Nell Okafor,nell@example.org,541-555-0112,1975-07-22,40 Pine Rd,97701
2,Nell Okafor,okafor@example.org,541-555-0112,1975-07-22,40 Pine Rd,97701
3,Nell Okafor,nell@example.org,541-555-0199,07/22/1975,8 Dune Way,97702
4,Piet Okafor,,,1949-02-03,8 Dune Way,97702
`,
  })
  const review = await space.review()
  const cell = (row, header) => ({ record: space.key(`crm:${row}`), header })
  review.choose({ reviewer: 'Ana', cells: [cell(2, 'Email'), cell(3, 'Phone'), cell(3, 'Address')] })
  review.correct({ reviewer: 'Ana', ...cell(1, 'Name'), value: 'Nell B. Okafor' })

  const shown = { name: 'Nell B. Okafor', contact: 'okafor@example.org, 541-555-0199', address: '8 Dune Way, 97702' }
  for (const text of ['', 'nell']) expect(review.search({ text }).items[0]).toMatchObject(shown)
  expect(review.households().items[0].people[0]).toMatchObject(shown)
  expect(review.history().items[0].people[0]).toMatchObject(shown)
  expect((await findPeople(space.open(), { name: 'Nell Okafor' })).matches[0]).toMatchObject(shown)
})
