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
])('%s', async ([, file, totals, causes]) => {
  const space = scratchWorkspace()
  await space.run({ 'known.csv': KNOWN, 'new.csv': `${file}\n` })
  const { files } = await exportList(space.open(), { format: 'giving' })
  const rows = space.read('export/giving.csv').filter(({ name }) => name !== 'Zelda Voss')
  expect(rows.map(({ name, total, currency }) => `${name} ${total} ${currency}`.trim()).sort()).toEqual(totals)
  const problems = files.some(({ kind }) => kind === 'problems') ? space.read('export/giving_problems.csv') : []
  expect(problems.map(({ cause }) => cause)).toEqual(causes)
})
