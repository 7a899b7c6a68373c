import { expect, test } from 'vitest'
import { scratchWorkspace } from '../../../test/support/workspace.ts'
import { exportList } from '../export/export-list.ts'
import { countPeople } from '../reports/counts/count-people.ts'
import { giftColumnsOfSources } from './gift-columns.ts'

const [ANA, TOM, OURS] = ['ana@example.com', 'tom@example.com', 'give@example.org']

test.for([
  [
    'balances and transfers in a wallet',
    `ID,Datetime,Type,Status,From,To,Amount (total),Ending Balance
11,2025-03-14T10:00:00,Payment,Complete,Ana Ruiz,Food Shelf,+ $20.00,
12,2025-03-15T10:00:00,Standard Transfer,Issued,,,- $15.00,
,,,,,,,$5.00`,
    1,
    ['Ana Ruiz 1 20.00'],
  ],
  [
    'bookkeeping in the column of names',
    `Date,Name,Amount,Balance
2025-03-01,Opening Balance,,100.00
2025-03-14,Ana Ruiz,20.00,120.00
2025-03-15,Monthly Service Fee,-5.00,115.00
2025-03-16,Transfer from Savings,50.00,165.00
2025-03-17,Interest,0.10,165.10
2025-03-18,,-9.00,156.10`,
    1,
    ['Ana Ruiz 1 20.00'],
  ],
  [
    'refunds that the account holder sends, and a chargeback that keeps its sides',
    `Date,Name,Type,Gross,From Email Address,To Email Address
2025-03-14,Ana Ruiz,Donation Payment,50.00,${ANA},${OURS}
2025-03-15,Ana Ruiz,Payment Refund,-20.00,${OURS},${ANA}
2025-03-16,Tom Weller,Donation Payment,30.00,${TOM},${OURS}
2025-03-17,Tom Weller,Chargeback,-30.00,${TOM},${OURS}
2025-03-17,PayPal,Chargeback Fee,-20.00,,`,
    2,
    ['Ana Ruiz 1 30.00', 'Tom Weller 0 0.00'],
  ],
  [
    'a refund that only refers to its payment',
    `Date,Name,Type,Gross,From Email Address,Transaction ID,Reference Txn ID
2025-03-14,Ana Ruiz,Donation Payment,50.00,${ANA},A1,
2025-03-15,Ana Ruiz,Payment Refund,-20.00,${OURS},A2,A1`,
    1,
    ['Ana Ruiz 1 30.00'],
  ],
  [
    'a log with both names',
    `Date,Sender Name,Recipient Name,Amount
2025-03-14,Ana Ruiz,Zelda Voss,50.00
2025-03-15,Zelda Voss,Tom Weller,-20.00
2025-03-16,Ines Duarte,Zelda Voss,5.00`,
    2,
    ['Ana Ruiz 1 50.00', 'Ines Duarte 1 5.00'],
  ],
  [
    "Stripe's balance history",
    `id,Type,Source,Amount,Fee,Net,Currency,Created (UTC),Customer Name,Customer Email
txn_1,charge,ch_1,50.00,1.75,48.25,usd,2025-03-14 10:00,Ana Ruiz,${ANA}
txn_2,refund,ch_1,-20.00,0.00,-20.00,usd,2025-03-15 10:00,Ana Ruiz,${ANA}
txn_3,stripe_fee,,-2.00,0.00,-2.00,usd,2025-03-16 10:00,,
txn_4,payout,po_1,-26.25,0.00,-26.25,usd,2025-03-17 10:00,,`,
    1,
    ['Ana Ruiz 1 30.00'],
  ],
  [
    "Square's transactions",
    `Date,Time,Gross Sales,Discounts,Net Sales,Tip,Partial Refunds,Total Collected,Fees,Net Total,Transaction ID,Event Type,Customer ID,Customer Name
2025-03-14,10:00:00,$50.00,$0.00,$50.00,$0.00,$0.00,$50.00,-$1.40,$48.60,T1,Payment,C1,Ana Ruiz
2025-03-15,10:00:00,$9.00,$0.00,$9.00,$0.00,$0.00,$9.00,-$0.30,$8.70,T2,Payment,,
2025-03-16,10:00:00,$7.00,$0.00,$7.00,$0.00,$0.00,$7.00,-$0.30,$6.70,T3,Payment,,", "`,
    1,
    ['Ana Ruiz 1 50.00'],
  ],
  [
    "Zeffy's payments",
    `Payment Date (America/Chicago),Total Amount,Payment Method,Payment Status,Payout Date,Extra Donation,Refund Amount,First Name,Last Name,Email,Eligible Amount
2025-03-14,50.00,Card,Succeeded,2025-03-17,0,10.00,Ana,Ruiz,${ANA},40.00
2025-03-15,30.00,In-kind,Succeeded,,0,0,Tom,Weller,${TOM},30.00`,
    2,
    ['Ana Ruiz 1 40.00'],
  ],
  [
    "Donorbox's donations",
    `Name,Donor's First Name,Donor's Last Name,Donor Email,Make Donation Anonymous,Amount Description,Amount,Currency,Processing Fee,Net Amount,Donated At,Donation Type,Status
Ana Ruiz,Ana,Ruiz,${ANA},true,Ten meals,50.00,USD,1.75,48.25,2025-03-14,stripe,paid
Tom Weller,Tom,Weller,${TOM},false,,30.00,USD,1.20,28.80,2025-03-15,stripe,refunded`,
    2,
    ['Ana Ruiz 1 50.00'],
  ],
  [
    "Givebutter's transactions",
    `First Name,Last Name,Email,Method,Amount,Fee,Donated,Payout,Status Friendly,Transaction Date (UTC)
Ana,Ruiz,${ANA},card,50.00,1.75,50.00,48.25,Succeeded,2025-03-14
Tom,Weller,${TOM},card,30.00,1.20,30.00,28.80,Authorized,2025-03-15
Tom,Weller,${TOM},card,8.00,1.20,8.00,6.80,Processing,2025-03-16`,
    2,
    ['Ana Ruiz 1 50.00'],
  ],
  [
    'goods, soft credits and promises',
    `Name,Email,Gift Date,Gift Type,Amount
Ana Ruiz,${ANA},2025-03-14,Pledge,500
Ana Ruiz,${ANA},2025-03-15,Pledge Payment,50
Tom Weller,${TOM},2025-03-15,Soft-Credit,50
Tom Weller,${TOM},2025-03-16,Gift-in-Kind,70
Tom Weller,${TOM},2025-03-17,Donated Goods,11
Tom Weller,${TOM},2025-03-18,Pledge Write-off,13
Tom Weller,${TOM},2025-03-19,Planned Gift,17
Tom Weller,${TOM},2025-03-20,Matching Gift Pledge,19
Tom Weller,${TOM},2025-03-21,Volunteer Time,23
Tom Weller,${TOM},2025-03-22,Household Credit,29
Anonymous Donor,,2025-03-23,Cash,5`,
    2,
    ['Ana Ruiz 1 50.00'],
  ],
  [
    "QuickBooks' transactions",
    `Date,Transaction Type,Num,Name,Email,Amount
03/14/2025,Sales Receipt,1,Ana Ruiz,${ANA},50.00
03/15/2025,Pledge,2,Ana Ruiz,${ANA},500.00
03/16/2025,Credit Memo,3,Ana Ruiz,${ANA},-40.00
03/17/2025,Deposit,,,,50.00
03/18/2025,Journal Entry,4,,,80.00
03/19/2025,Transfer,,,,-80.00`,
    1,
    ['Ana Ruiz 1 50.00'],
  ],
  [
    "Facebook's fundraisers",
    `Charge Time,Payment ID,Donation Amount,FB Fee,Net Payout Amount,Payout Currency,Sender Currency,Charge Action Type,Charge Date,First Name,Last Name,Email Address,Campaign Owner Name
1741946400,901,50.00,0,50.00,USD,USD,S,2025-03-14,Ana,Ruiz,,Tom Weller
1741946500,902,9.00,0,9.00,USD,USD,S,2025-03-14,Facebook,User,,Tom Weller
1741946600,903,7.00,0,7.00,USD,USD,S,2025-03-14,,,,Tom Weller`,
    1,
    ['Ana Ruiz 1 50.00'],
  ],
  [
    "Benevity's report",
    `Company,Donation Date,Donor First Name,Donor Last Name,Email,Transaction ID,Total Donation to be Acknowledged,Match Amount
Acme,2025-03-14,Ana,Ruiz,${ANA},B1,50.00,50.00
Acme,2025-03-15,Not shared by donor,Not shared by donor,Not shared by donor,B2,9.00,9.00
Totals,,,,,,59.00,59.00
Net Total Payment,115.00,,,,,,`,
    1,
    ['Ana Ruiz 1 50.00'],
  ],
])('%s', async ([, file, people, totals]) => {
  const space = scratchWorkspace()
  await space.run({ 'log.csv': `${file}\n` })
  await exportList(space.open(), { format: 'giving' })
  const { rows } = await countPeople(space.open())
  expect({
    people: rows[0].people,
    totals: space
      .read('export/giving.csv')
      .map(({ name, gifts, total }) => `${name} ${gifts} ${total}`)
      .sort(),
  }).toEqual({ people, totals })
})

test("someone who was only paid has neither the account holder's email nor name", async () => {
  const space = scratchWorkspace()
  await space.run({
    'a.csv': `Date,Name,Gross,From Email Address,To Email Address\n2025-03-14,Ana Ruiz,50.00,${ANA},${OURS}\n2025-03-15,Tom Weller,-9.00,${OURS},${TOM}\n`,
    'b.csv':
      'Date,Sender Name,Recipient Name,Amount\n2025-03-14,Omar Haddad,Zelda Voss,50\n2025-03-15,Zelda Voss,Ines Duarte,-20\n',
  })
  const rows = space.read('resolved.csv')
  expect(rows.map((row) => `${row.Name} ${row['From Email Address']}`.trim()).sort()).toEqual([
    `Ana Ruiz ${ANA}`,
    'Ines Duarte',
    'Omar Haddad',
    'Tom Weller',
  ])
})

test.for([
  ['$60', 'USD', 'dollars-assumed'],
  ['60', '', 'currency-unknown'],
])('beside one gift in euros, a sheet with %s is in "%s", and says so', async ([written, currency, code]) => {
  const space = scratchWorkspace()
  const gifts = (amounts) =>
    `Name,Email,Date,Amount\n${amounts.map((amount, at) => `Ana Ruiz,${ANA},2025-03-1${at},${amount}\n`).join('')}`
  await space.run({ 'web.csv': gifts(['1 USD', '2 USD', '3 EUR']), 'sheet.csv': gifts([written, '10', '20']) })
  const { accounts, warnings } = await exportList(space.open(), { format: 'giving' })
  expect(accounts.filter(({ source }) => source === 'sheet')).toMatchObject([{ currency, counted: '90.00' }])
  expect(warnings.map((warning) => warning.code)).toContain(code)
})

test.for([
  ['created', '1741953600', '2025-03-14'],
  ['created', '1741953600000', '2025-03-14'],
  ['When', '3/14/2025', '2025-03-14'],
  ['Sunday', '14 March 2025', '2025-03-14'],
  ['Thanked', '3/14/2025', ''],
  ['Cheque', '20250314', ''],
])('"%s" of "%s" dates a gift "%s"', async ([header, value, day]) => {
  const space = scratchWorkspace()
  await space.run({ 'gifts.csv': `Name,Amount,${header}\nAna Ruiz,20.00,${value}\n` })
  await exportList(space.open(), { format: 'giving' })
  expect(space.read('export/giving.csv').map((row) => [row.total, row.first_gift])).toEqual([['20.00', day]])
  expect(giftColumnsOfSources(space.open())[0].date).toBe(day && header)
})
