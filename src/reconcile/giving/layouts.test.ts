import { expect, test } from 'vitest'
import { scratchWorkspace } from '../../../test/support/workspace.ts'
import { exportList } from '../export/export-list.ts'

const KNOWN = 'Name,Date,Amount\nZelda Voss,2025-01-15,1\n'

test.for([
  [
    "an employer's match, and a donor who is not shared",
    `Company,Donation Date,Donor First Name,Donor Last Name,Email,Total Donation to be Acknowledged,Match Amount
Acme,2025-03-14,Ana,Ruiz,ana@example.com,70.00,35.00
Acme,2025-03-15,Not shared by donor,Not shared by donor,Not shared by donor,9.00,9.00`,
    ['Ana Ruiz 70.00'],
    [],
  ],
  [
    'three decimals, which one amount shows to be no thousands',
    'Name,Date,Amount\nAna Ruiz,2025-03-14,25.000\nTom Weller,2025-03-15,1250.500',
    ['Ana Ruiz 25.00', 'Tom Weller 1250.50'],
    [],
  ],
  [
    'money in and money out',
    `Date,Name,Money Out (GBP),Money In (GBP),Balance
2025-03-14,Ana Ruiz,,15.00,115.00
2025-03-15,Tom Weller,45.00,,70.00`,
    ['Ana Ruiz 15.00 GBP'],
    [],
  ],
  [
    'debits with no sign, and a currency under an unknown header',
    `Datum,Naam,Af Bij,Bedrag,Eenheid
2025-03-14,Ana Ruiz,Bij,"15,00",EUR
2025-03-15,Tom Weller,Af,"600,00",EUR`,
    ['Ana Ruiz 15.00 EUR'],
    [],
  ],
  [
    'more paid to a donor than they gave',
    `Name,Email,Date,Amount
Ana Ruiz,ana@example.com,2025-03-14,20
Ana Ruiz,ana@example.com,2025-03-15,-300
Ana Ruiz,ana@example.com,2025-03-16,-5`,
    ['Ana Ruiz 15.00'],
    ['refund of no gift', 'taken as a refund'],
  ],
  [
    'gifts under their donor',
    `Donor,Date,Transaction Type,Num,Amount
Ana Ruiz,,,,
,2025-02-14,Sales Receipt,1001,250.00
,2025-02-15,Refund,1002,-50.00
Total for Ana Ruiz,,,,$200.00
Tom Weller,,,,
,2025-03-17,Sales Receipt,1004,30.00
Total for Tom Weller,,,,$30.00`,
    ['Ana Ruiz 200.00', 'Tom Weller 30.00'],
    [],
  ],
  [
    'cents, and a status under an unknown header',
    'Name,Date,amount_in_cents,Outcome\nAna Ruiz,2025-03-14,2550,settled\nTom Weller,2025-03-15,900,declined',
    ['Ana Ruiz 25.50'],
    [],
  ],
  [
    'a refund that only its date tells of',
    'Name,Date,Amount,Refund Date\nAna Ruiz,2025-03-14,5,\nTom Weller,2025-03-15,9,2025-03-20',
    ['Ana Ruiz 5.00'],
    ['refund of unknown size'],
  ],
  ['no giver', 'Name,Date,Amount\nAna Ruiz,2025-03-14,5\n,2025-03-15,8', ['Ana Ruiz 5.00'], ['no giver']],
  ['an unknown header', 'Name,Date,Plate\nAna Ruiz,2025-03-14,25', [], ['no amount column']],
  ['a question', 'Name,Date,How much will you give?\nAna Ruiz,2025-03-14,18', [], ['no amount column']],
  ['no money', 'Name,Date,Hours,Children\nAna Ruiz,2025-03-14,2.50,3', [], []],
  ['two parts', 'Name,Date,Cash Amount,Check Amount\nAna Ruiz,2025-03-14,5,40', [], ['unclear amount column']],
  [
    'a likely column among others',
    'Name,Date,Gift Card Amount,Amount,Fee,Net\nAna Ruiz,2025-03-14,3.00,40.00,1.00,39.00',
    ['Ana Ruiz 40.00'],
    ['amount column guessed'],
  ],
  ...[
    ['Dispute Status', 'won', 'lost', 'failed or pending'],
    ['Voided?', 'No', 'Yes', 'failed or pending'],
    ['Chargeback Date', '', '2025-04-01', 'failed or pending'],
    ['Status', '', 'Disputed', 'failed or pending'],
    ['Captured', 'true', 'false', 'failed or pending'],
    ['Office use', 'ok', 'VOID', 'failed or pending'],
    ['Bank', '', 'not received', 'failed or pending'],
    ['Environment', 'production', 'sandbox', 'pledge or no money'],
    ['livemode', 'true', 'false', 'pledge or no money'],
    ['is_test', '0', '1', 'pledge or no money'],
    ['Credit Type', 'Hard', 'Soft', 'pledge or no money'],
    ['Entry kind', 'Pledge payment', 'Promise', 'pledge or no money'],
    ['Gift Type', 'Recurring Gift Pay-Cash', 'Recurring Gift'],
  ].map(([header, good, bad, ...causes]) => [
    `${bad} under ${header}`,
    `Name,Date,Amount,${header}\nAna Ruiz,2025-03-14,5,${good}\nTom Weller,2025-03-15,9,${bad}`,
    ['Ana Ruiz 5.00'],
    causes,
  ]),
  ...[
    ['Subscription Status', 'active', 'cancelled'],
    ['Soft Credit Name', '', 'Ines Duarte'],
    ['Dispute Status', 'none', 'not disputed'],
    ['Gift Type', 'One-time', 'Recurring Gift'],
    ['Fund', 'General', 'Pledge', 'perhaps not received'],
    ['Risk', 'normal', 'held for review', 'perhaps not received'],
  ].map(([header, one, other, ...causes]) => [
    `${other} under ${header} counts`,
    `Name,Date,Amount,${header}\nAna Ruiz,2025-03-14,5,${one}\nTom Weller,2025-03-15,9,${other}`,
    ['Ana Ruiz 5.00', 'Tom Weller 9.00'],
    causes,
  ]),
  [
    'one gift in two rows, whole or in parts',
    `Name,Email,Gift ID,Date,Amount,Fund
Ana Ruiz,ana@example.com,G1,2025-03-14,60,Roof
Ana Ruiz,ana@example.com,G1,2025-03-14,60,Roof
Tom Weller,tom@example.com,G2,2025-03-14,10,Roof
Tom Weller,tom@example.com,G2,2025-03-14,20,Food`,
    ['Ana Ruiz 60.00', 'Tom Weller 30.00'],
    ['repeated gift id'],
  ],
  [
    'equal parts for two funds',
    'Name,Gift ID,Date,Amount,Designation\nAna Ruiz,G1,2025-03-14,35,Roof\nAna Ruiz,G1,2025-03-14,35,Food',
    ['Ana Ruiz 70.00'],
    ['equal part of one gift'],
  ],
  [
    'the whole beside each part',
    'Name,Gift ID,Date,Gift Amount,Fund,Split Percent\nAna Ruiz,G1,2025-03-14,35,Roof,60\nAna Ruiz,G1,2025-03-14,35,Food,40',
    ['Ana Ruiz 35.00'],
    ['repeated gift id'],
  ],
  [
    "Stripe's minor units",
    `id,created,amount,amount_refunded,currency,name
ch_a1,2025-03-14,4550,500,usd,Ana Ruiz
ch_a2,2025-03-14,3000,0,jpy,Tom Weller
ch_a3,2025-03-14,5120,0,kwd,Ines Duarte`,
    ['Ana Ruiz 40.50 USD', 'Ines Duarte 5.12 KWD', 'Tom Weller 3000.00 JPY'],
    [],
  ],
  [
    "Stripe's dashboard, saved by a spreadsheet",
    'id,Created date (UTC),Amount,Currency,Name\nch_a1,2025-03-14,1000,usd,Ana Ruiz',
    ['Ana Ruiz 1000.00 USD'],
    [],
  ],
  ...['amount_cents', 'amountCents', 'Amount (in cents)', 'Amount (¢)'].map((header) => [
    header,
    `Name,Date,${header}\nAna Ruiz,2025-03-14,2500`,
    ['Ana Ruiz 25.00'],
    [],
  ]),
  [
    "Stripe's minor units, beside a small refund and a cell that is no amount",
    `id,created,amount,name,email
ch_a1,2025-03-14,2500,Ana Ruiz,ana@example.com
re_a2,2025-03-15,-30,Ana Ruiz,ana@example.com
ch_a3,2025-03-15,see 2,Tom Weller,tom@example.com`,
    ['Ana Ruiz 24.70'],
    ['taken as a refund', 'unreadable amount'],
  ],
  [
    "a program's header over nothing but large whole numbers",
    'name,date,amount\nAna Ruiz,2025-03-14,2500\nTom Weller,2025-03-15,1000',
    [],
    ['unclear amount column'],
  ],
  [
    'one large gift among usual ones',
    'name,date,amount\nAna Ruiz,2025-03-14,2500\nTom Weller,2025-03-15,100',
    ['Ana Ruiz 2500.00', 'Tom Weller 100.00'],
    [],
  ],
  [
    "a wallet's payments and charges, in and out",
    `ID,Datetime,Type,Status,Note,From,To,Amount (total)
4101,2025-03-01T10:00:00,Payment,Complete,Gift,Ana Ruiz,Fern Pantry,+ $25.00
4102,2025-03-02T10:00:00,Charge,Complete,Spring drive,Fern Pantry,Tom Weller,+ $40.00
4103,2025-03-03T10:00:00,Charge,Complete,Paint,Ana Ruiz,Fern Pantry,- $10.00
4104,2025-03-04T10:00:00,Payment,Complete,Refund,Fern Pantry,Tom Weller,- $15.00`,
    ['Ana Ruiz 25.00 USD', 'Tom Weller 25.00 USD'],
    ['refund matched by name'],
  ],
  [
    "a bank's descriptions",
    `Details,Posting Date,Description,Amount,Type,Balance,Check or Slip #
CREDIT,03/14/2025,Zelle payment from Ana Ruiz 20123456789,50.00,QUICKPAY_CREDIT,1050.00,,
DEBIT,03/15/2025,CORNER HARDWARE 03/14,-20.00,DEBIT_CARD,1030.00,,
DSLIP,03/16/2025,DEPOSIT ID NUMBER 123456,300.00,DEPOSIT,1330.00,,
CREDIT,03/17/2025,Zelle payment from Tom Weller BACx1y2z3,75.00,PARTNERFI_TO_CHASE,1405.00,,
DEBIT,03/18/2025,Zelle payment to Ines Duarte JPM99a1b2,-5.00,QUICKPAY_DEBIT,1400.00,,`,
    ['Ana Ruiz 50.00', 'Tom Weller 75.00'],
    ['no giver'],
  ],
  [
    'sales and dues among gifts',
    `Name,Email,Date,Amount,Type
Ana Ruiz,ana@example.com,2025-03-14,10,Donation
Ana Ruiz,ana@example.com,2025-03-15,200,Gala ticket
Ana Ruiz,ana@example.com,2025-03-16,3000,Loan
Ana Ruiz,ana@example.com,2025-03-17,5,Membership`,
    ['Ana Ruiz 15.00'],
    ['perhaps no gift'],
  ],
  [
    'two statuses',
    `Name,Email,Date,Amount,Status,Payment Status
Ana Ruiz,ana@example.com,2025-03-14,10,Completed,Paid
Ana Ruiz,ana@example.com,2025-03-15,200,Completed,Expired`,
    ['Ana Ruiz 10.00'],
    [],
  ],
  [
    'a status that is not understood',
    `Name,Email,Date,Amount,Status
Ana Ruiz,ana@example.com,2025-03-14,10,Open
Ana Ruiz,ana@example.com,2025-03-15,20,Active`,
    ['Ana Ruiz 30.00'],
    ['perhaps not received'],
  ],
  [
    'slips of the hand',
    `Name,Email,Date,Amount
Ana Ruiz,ana@example.com,2025-03-14,10
Ana Ruiz,ana@example.com,2025-03-14,10
Ana Ruiz,ana@example.com,2085-03-15,20
Ana Ruiz,ana@example.com,2025-03-16,5035550100`,
    ['Ana Ruiz 5035550140.00'],
    ['perhaps entered twice', 'unlikely date', 'unlikely amount'],
  ],
  [
    'a monthly plan',
    `Name,Email,Start Date,Amount,Frequency
Ana Ruiz,ana@example.com,2025-03-14,10,Monthly`,
    ['Ana Ruiz 10.00'],
    ['perhaps no gift'],
  ],
  ['cents or dollars', 'Charge,Date,Amount,Name\nch_a1,2025-03-14,1000,Ana Ruiz', [], ['unclear amount column']],
  [
    'a debit that says what it is',
    `Date,Name,Email,Details,Debit,Credit
2025-03-14,Ana Ruiz,ana@example.com,Gift,,90.00
2025-03-15,Ana Ruiz,ana@example.com,Part refund,20.00,
2025-03-16,Ana Ruiz,ana@example.com,Refund of travel expenses,12.00,`,
    ['Ana Ruiz 70.00'],
    ['payment to a giver'],
  ],
  [
    'an opportunity and its contact',
    'Opportunity Name,Primary Contact,Stage,Amount,Close Date\nWinter drive,Ana Ruiz,Closed Won,75,2025-03-14',
    ['Ana Ruiz 75.00'],
    [],
  ],
  [
    'refunds by transaction, and by name',
    `Name,Transaction ID,Date,Type,Amount
Ana Ruiz,t1,2025-03-14,Payment,80
,t1,2025-03-15,Refund,-30
Tom Weller,t2,2025-03-16,Payment,40
Tom Weller,t3,2025-03-17,Refund,-15`,
    ['Ana Ruiz 50.00', 'Tom Weller 25.00'],
    ['refund matched by name'],
  ],
  [
    'a chargeback that is marked, and has a row too',
    `Name,Email,Date,Amount,Disputed
Ana Ruiz,ana@example.com,2025-03-14,70,no
Ana Ruiz,ana@example.com,2025-03-15,20,yes
Ana Ruiz,ana@example.com,2025-03-19,-20,no`,
    ['Ana Ruiz 70.00'],
    [],
  ],
])('%s', async ([, file, totals, causes]) => {
  const space = scratchWorkspace()
  await space.run({ 'known.csv': KNOWN, 'new.csv': `${file}\n` })
  const { files } = await exportList(space.open(), { format: 'giving' })
  const rows = space.read('export/giving.csv').filter(({ name }) => name !== 'Zelda Voss')
  expect(rows.map(({ name, total, currency }) => `${name} ${total} ${currency}`.trim()).sort()).toEqual(totals)
  const problems = files.some(({ kind }) => kind === 'problems') ? space.read('export/giving_problems.csv') : []
  expect(problems.map(({ cause }) => cause)).toEqual(causes)
})

test('a statement that names nobody is refused with what to do, and one that does comes back as it was', async () => {
  const space = scratchWorkspace()
  const statement = (text) => ({ 'bank.csv': `Posting Date,Description,Amount\n03/14/2025,${text},50.00\n` })
  await expect(space.run(statement('REMOTE DEPOSIT 1'))).rejects.toThrow('looks like a bank statement')
  const { warnings } = await space.run(statement('Zelle payment from Xqo Vrrt 2012'))
  expect(warnings.map(({ code }) => code)).not.toContain('column-read-by-values')
  await exportList(space.open(), { format: 'tagged' })
  const [row] = space.read('export/tagged/bank.csv')
  expect(Object.keys(row)).toEqual(['Posting Date', 'Description', 'Amount', 'person_id', 'household_id'])
})

const CHARGE = 'ch_7Hq2Lm9Xw4Tb8Kd1'
const charges = (rest) => `id,Created date (UTC),Name,Email,Amount,Amount Refunded,Currency,Status
${CHARGE},2025-03-15 02:10:00,Ana Ruiz,ana@example.com,${rest}
`
const PAID = '60.00,0.00,usd,Paid'

test.for([
  ['Transaction ID', CHARGE, PAID, ['60.00 USD'], []],
  ['Reference', CHARGE, PAID, ['60.00 USD'], []],
  ['Notes', `online (${CHARGE})`, PAID, ['60.00 USD'], []],
  ['Reference', CHARGE, '60.00,25.00,usd,Paid', ['35.00 USD'], []],
  ['Reference', CHARGE, '60.00,60.00,usd,Refunded', [], []],
  ['Reference', CHARGE, '60.00,0.00,usd,Failed', ['60.00 USD'], ['failed in another source']],
  ['Reference', CHARGE, '62.10,0.00,usd,Paid', ['60.00 USD'], ['another sum in another source']],
  ['Reference', '', PAID, ['120.00 USD'], ['perhaps also in another source']],
  ['Reference', '', '9.00,0.00,usd,Paid', ['69.00 USD'], []],
  ['Notes', 'Survey card returned with cheque', '9.00,0.00,usd,Paid', ['69.00 USD'], ['perhaps not received']],
  ['Notes', 'Her cheque was returned 4/2', '9.00,0.00,usd,Paid', ['9.00 USD'], ['failed or pending']],
])('a gift with %s "%s", beside a charge of %s', async ([header, cell, charge, totals, causes]) => {
  const space = scratchWorkspace()
  await space.run({
    'crm.csv': `Gift ID,Name,Email,Date,Amount,${header}\n1,Ana Ruiz,ana@example.com,2025-03-14,$60.00,${cell}\n`,
    'stripe.csv': charges(charge),
  })
  const { files } = await exportList(space.open(), { format: 'giving' })
  expect(space.read('export/giving.csv').map(({ total, currency }) => `${total} ${currency}`)).toEqual(totals)
  const problems = files.some(({ kind }) => kind === 'problems') ? space.read('export/giving_problems.csv') : []
  expect(problems.map(({ cause }) => cause)).toEqual(causes)
})

test.for([
  [
    ['$10', 'USD 20', 'USD 30', 'USD 40', 'CAD 5'],
    ['100.00 USD', '5.00 CAD'],
  ],
  [
    ['$10', '$20', 'CAD 5'],
    ['30.00 USD', '5.00 CAD'],
  ],
  [['$10', 'CAD 20', 'CAD 5'], ['35.00 CAD']],
])('"$" is the usual dollar among %s', async ([amounts, totals]) => {
  const space = scratchWorkspace()
  const rows = amounts.map((amount) => `Ana Ruiz,ana@example.com,2025-01-05,${amount}\n`)
  await space.run({ 'gifts.csv': `Name,Email,Date,Amount\n${rows.join('')}` })
  const { warnings } = await exportList(space.open(), { format: 'giving' })
  expect(space.read('export/giving.csv').map(({ total, currency }) => `${total} ${currency}`)).toEqual(totals)
  expect(warnings.map(({ code }) => code)).toContain('dollar-in-doubt')
})

test('a gift that was wholly refunded is neither counted nor the last', async () => {
  const space = scratchWorkspace()
  const rows = ['2025-01-05,10', '2025-02-05,25', '2025-02-09,-25'].map((row) => `Ana Ruiz,ana@example.com,${row}\n`)
  await space.run({ 'gifts.csv': `Name,Email,Date,Amount\n${rows.join('')}` })
  await exportList(space.open(), { format: 'giving' })
  expect(space.read('export/giving.csv')).toMatchObject([{ gifts: '1', total: '10.00', last_gift: '2025-01-05' }])
})

test.each([
  ['Registration Fee', '45.00', 'fee received'],
  ['Dispute Fee', '-15.00', 'withdrawal or payment out'],
  ['Bank Deposit to PP Account', '500.00', 'transfer or hold'],
])('%s of %s is left out as: %s', async (type, amount, reason) => {
  const space = scratchWorkspace()
  const rows = ['Donation,10', `${type},${amount}`].map((row) => `Ana Ruiz,ana@example.com,2025-01-05,${row}\n`)
  await space.run({ 'gifts.csv': `Name,Email,Date,Type,Amount\n${rows.join('')}` })
  const { accounts } = await exportList(space.open(), { format: 'giving' })
  expect(accounts[0].leftOut).toEqual([{ reason, rows: 1, amount }])
})

test('amounts that may all be thousands are left out, with the remedy', async () => {
  const space = scratchWorkspace()
  await space.run({ 'gifts.csv': 'Name,Date,Amount\nAna Ruiz,2025-01-05,25.000\nAna Ruiz,2025-01-06,12.500\n' })
  const { accounts, warnings } = await exportList(space.open(), { format: 'giving' })
  expect(accounts[0].leftOut).toMatchObject([{ reason: 'unreadable amount', rows: 2 }])
  expect(warnings.map(({ code }) => code)).toContain('amounts-unread')
})
