import { expect, test } from 'vitest'
import { csv, scratchWorkspace } from '../../../test/support/workspace.ts'
import { exportList } from '../export/export-list.ts'

async function giving(header, rows, request = {}) {
  const space = scratchWorkspace()
  const ofAna = rows.map((row) => `Ana Ruiz,ana@example.com,${row}`)
  await space.run({ 'gifts.csv': csv(ofAna, `Name,Email,${header}`) })
  const { accounts, warnings } = await exportList(space.open(), { format: 'giving', ...request })
  const isListed = warnings.some(({ code }) => code === 'gift-problems')
  return [accounts[0].counted, isListed ? space.read('export/giving_problems.csv').map(({ cause }) => cause) : []]
}

test.for([
  ['Form Type', 'Donation', 'Ticketing', '10.00', ['fee received']],
  ['Was', 'Monthly gift', 'Gift shop', '10.00', ['fee received']],
  ['Item', 'Donation', 'Class fee', '10.00', ['fee received']],
  ['Type', 'Donation', 'Raffle', '10.00', []],
  ['Kind', 'OneTimeDonation', 'EventRegistration', '10.00', ['fee received']],
  ['Form', 'Donation', 'Membership', '15.00', ['perhaps no gift']],
  ['Fund', 'General giving', 'Tickets', '15.00', ['perhaps no gift']],
  ['Campaign', 'General donation', 'Ticket fund', '15.00', ['perhaps no gift']],
  ['Description', 'Spring appeal', 'Gala tickets', '15.00', ['perhaps no gift']],
  ['Item', '', 'T-shirt (large)', '15.00', ['perhaps no gift']],
  ['Campaign', 'Spring', 'Raffle', '15.00', []],
  ['Item', 'Donation', 'Raffle donation', '15.00', []],
])('%s of %s beside %s', async ([header, gift, other, ...expected]) => {
  expect(await giving(`Date,Amount,${header}`, [`2025-01-15,10,${gift}`, `2025-01-16,5,${other}`])).toEqual(expected)
})

test.for([
  [{ from: '2025-01-01' }, '-70.00', ['refund of an earlier gift']],
  [{ until: '2024-12-31' }, '100.00', []],
  [{ from: '2024-01-01' }, '30.00', []],
])('a refund is borne by the period of its own date: %o', async ([period, ...expected]) => {
  const rows = ['2024-12-28,Donation,100', '2025-01-14,Refund,-100', '2025-02-15,Donation,30']
  expect(await giving('Date,Type,Amount', rows, period)).toEqual(expected)
})
