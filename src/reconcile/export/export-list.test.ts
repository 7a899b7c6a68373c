import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { csv, everythingIn, scratchWorkspace } from '../../../test/support/workspace.ts'
import { seededRandom } from '../../text/random.ts'
import { loadRecipe } from '../recipe/recipe.ts'
import { exportList } from './export-list.ts'

const [ANA, TOM, INES] = ['Ana Ruiz,ana@example.com', 'Tom Weller,tom@example.com', 'Ines Duarte,ines@example.com']

async function giving(files, request = {}, run = {}) {
  const space = scratchWorkspace()
  await space.run(files, run)
  const summary = await exportList(space.open(), { format: 'giving', ...request })
  const totals = space
    .read('export/giving.csv')
    .map((row) => `${row.name} ${row.gifts} ${row.total} ${row.currency}`.trim())
  const reasons = Object.fromEntries(
    summary.accounts.flatMap(({ leftOut }) => leftOut.map(({ reason, amount }) => [reason, amount])),
  )
  return { ...summary, space, totals: totals.sort(), reasons }
}

test("a processor's log: refunds subtract once, and failures, withdrawals and purchases are left out", async () => {
  const rows = [
    `1/15/2025,${ANA},Donation Payment,Completed,USD,"1,000.10",970`,
    `1/16/2025,${ANA},Donation Payment,Refunded,USD,50.00,48`,
    `1/17/2025,${ANA},Payment Refund,Completed,USD,-50.00,-48`,
    `1/18/2025,${ANA},Donation Payment,Completed,EUR,20.00,19`,
    `1/19/2025,${TOM},Donation Payment,Denied,USD,70.00,68`,
    `1/20/2025,${TOM},Donation Payment,Refunded,USD,30.00,28`,
    `1/21/2025,${INES},Express Checkout Payment,Completed,USD,-15.00,-15`,
    '1/22/2025,,,General Withdrawal,Completed,USD,-900.00,-900',
  ]
  const { totals, reasons } = await giving({
    'paypal.csv': csv(rows, 'Date,Name,From Email Address,Type,Status,Currency,Gross,Net'),
    'cards.csv': csv(
      [`2025-02-01 10:00,${TOM},40.00,15.00,usd,Paid`, `2025-02-02 10:00,${TOM},9.00,9.00,usd,Refunded`],
      'Created (UTC),Card Name,Customer Email,Amount,Amount Refunded,Currency,Status',
    ),
    'crm.csv': csv([`${ANA},"$5,000",1/15/2025`], 'Name,Email,Total Gifts,Last Gift Date'),
    'gala.csv': csv([`2025-03-01,${INES},GA,40.00`], 'Order Date,Name,Email,Ticket Type,Total Paid'),
  })
  expect(totals).toEqual(['Ana Ruiz 1 1000.10 USD', 'Ana Ruiz 1 20.00 EUR', 'Tom Weller 1 25.00 USD'])
  expect(reasons).toMatchObject({
    'failed or pending': '70.00',
    'withdrawal or payment out': '-915.00',
    'lifetime total': '5000.00',
  })
})

test("a refund under the charity's own email goes to the giver, once", async () => {
  const own = 'Valley Pantry Inc,give@example.org'
  const rows = [
    `A1,1/15/2025,${ANA},Donation,Partially Refunded,80,`,
    `A2,1/16/2025,${TOM},Donation,Refunded,30,`,
    `A3,1/17/2025,${TOM},Donation,Completed,7,`,
    `A4,1/18/2025,${own},Refund,Completed,-20,A1`,
    `A5,1/19/2025,${own},Refund,Completed,-30,`,
  ]
  const header = 'Transaction ID,Date,Name,From Email Address,Type,Status,Gross,Reference Txn ID'
  const { totals, reasons } = await giving({ 'jan.csv': csv(rows, header), 'again.csv': csv([rows[2]], header) })
  expect(totals).toEqual(['Ana Ruiz 1 60.00', 'Tom Weller 1 7.00'])
  expect(reasons).toEqual({ 'also in another source': '7.00' })
})

test('what cannot be read is listed with its row and cause', async () => {
  const rows = [
    `${ANA},2025-01-05,twenty`,
    `${ANA},soon,5`,
    `${ANA},2025-01-07,`,
    `${ANA},2025-01-08,7`,
    `${ANA},2024-12-31,1`,
  ]
  const { totals, space } = await giving({ 'gifts.csv': csv(rows, 'Name,Email,Gift Date,Gift') }, { from: '2025' })
  expect(totals).toEqual(['Ana Ruiz 1 7.00'])
  expect(space.read('export/giving_problems.csv').map(({ row, column, cause }) => [row, column, cause].join())).toEqual(
    ['2,Gift,unreadable amount', '3,Gift Date,unreadable date', '4,Gift,no amount'],
  )
})

test('a recipe corrects the columns', async () => {
  const space = scratchWorkspace({
    'r.toml': '[giving.book]\namount = "Plate"\ndate = "Sunday"\ncurrency = "GBP"\ndate_order = "dmy"\n',
  })
  const recipe = await loadRecipe(join(space.root, 'r.toml'))
  await space.run({ 'book.csv': csv([`${ANA},02/03/2025,5,99`], 'Name,Email,Sunday,Plate,Amount') }, { recipe })
  await exportList(space.open(), { format: 'giving' })
  expect(space.read('export/giving.csv')).toMatchObject([{ total: '5.00', currency: 'GBP', first_gift: '2025-03-02' }])
})

test('totals equal a sum in whole cents, and every source adds up', async () => {
  const random = seededRandom(7)
  const gifts = Array.from({ length: 300 }, () => ({
    who: random.pick([ANA, TOM, INES]),
    cents: (random.chance(0.1) ? -1 : 1) * (1 + random.below(300_000)),
    month: 1 + random.below(9),
    status: random.pick(['Paid', 'Paid', 'Failed']),
  }))
  const written = (cents, locale) => {
    const size = (Math.abs(cents) / 100).toLocaleString(locale, { minimumFractionDigits: 2 })
    return cents < 0 ? `(${size})` : size
  }
  const file = (some, locale) =>
    csv(
      some.map(({ who, cents, month, status }) => `${who},2025-0${month}-15,"${written(cents, locale)}",${status}`),
      'Name,Email,Date,Amount,Status',
    )
  const { totals, accounts, space } = await giving(
    { 'us.csv': file(gifts.slice(0, 150), 'en-US'), 'de.csv': file(gifts.slice(150), 'de-DE') },
    { from: '2025-03', until: '2025-06' },
  )
  const sum = (some) => some.reduce((total, { cents }) => total + cents, 0)
  const counted = gifts.filter(({ month, status }) => status === 'Paid' && month >= 3 && month <= 6)
  const expected = [ANA, INES, TOM].map((who) => {
    const own = counted.filter((gift) => gift.who === who)
    return `${who.split(',')[0]} ${own.filter(({ cents }) => cents > 0).length} ${(sum(own) / 100).toFixed(2)}`
  })
  expect(totals).toEqual(expected)
  const cents = (amount) => Number(amount.replace('.', ''))
  expect(sum(space.read('export/giving_by_household.csv').map(({ total }) => ({ cents: cents(total) })))).toBe(
    sum(counted),
  )
  expect(accounts.map(({ total }) => cents(total))).toEqual([sum(gifts.slice(0, 150)), sum(gifts.slice(150))])
  for (const { total, counted, leftOut } of accounts)
    expect(leftOut.reduce((all, { amount }) => all + cents(amount), cents(counted))).toBe(cents(total))
})

const HOMES = csv(
  [
    'Helen Brandt,5 Oak Ave,Salem,1960-01-15,,,yes,10',
    'Walter Brandt,5 Oak Ave,Salem,1958-05-20,,,yes,20',
    `Milo Brandt,5 Oak Ave,Salem,${new Date().getFullYear() - 9}-02-21,,,yes,`,
    'Walter & Helen Brandt,5 Oak Ave,Salem,,,,yes,30',
    'Rosa Quill,8 Elm St,Salem,1941-03-22,,,yes,',
    'Hugo Quill,8 Elm St,Salem,1939-07-23,yes,,yes,',
    'Hugo and Rosa Quill,8 Elm St,Salem,,,,yes,',
    'Ana Ruiz,2 Fir Way,Salem,1980-04-24,,yes,yes,',
    'Tom Weller,2 Fir Way,Salem,1981-06-25,,,yes,',
    'Zelda Voss,3 Ash Ct,Salem,1970-08-26,,,no,99',
    'Omar & Lena Haddad,4 Bay Rd,Salem,,,,yes,',
    'Piet & Anke Veldman,6 Dyke Rd,Salem,,,,yes,',
    'Piet Veldman,,,,yes,,yes,',
    'Anonymous,,,,,,,5',
  ],
  'Name,Address,City,DOB,Deceased,Do Not Mail,Consent,Amount',
)

test('a letter goes to the living adults who take post', async () => {
  const space = scratchWorkspace()
  await space.run({ 'homes.csv': HOMES })
  await exportList(space.open(), { format: 'households' })
  expect(
    space
      .read('export/households.csv')
      .map((row) => Object.values(row).slice(1, 5).join('|'))
      .sort(),
  ).toEqual([
    'Helen and Walter Brandt|Helen and Walter|2|5 Oak Ave',
    'Omar & Lena Haddad|Omar and Lena|2|4 Bay Rd',
    'Rosa Quill|Rosa|1|8 Elm St',
    'Tom Weller|Tom|1|2 Fir Way',
  ])
})

test('a tagged table is the table, less whoever said no', async () => {
  const space = scratchWorkspace()
  await space.run({ 'homes.csv': HOMES, 'other.csv': csv([INES], 'Name,Email') })
  await exportList(space.open(), { format: 'tagged' })
  await exportList(space.open(), { format: 'tagged', sources: ['homes'] })
  const rows = space.read('export/tagged/homes.csv')
  expect(rows.map((row) => Object.values(row).slice(0, -2).join())).toEqual(
    HOMES.trim()
      .split('\n')
      .slice(1)
      .filter((line) => !line.includes('Zelda')),
  )
  expect(new Set(rows.slice(0, 4).map((row) => row.household_id)).size).toBe(1)
  expect(rows.at(-1)).toMatchObject({ person_id: '', household_id: '' })
  expect(existsSync(join(space.out, 'export/tagged/other.csv'))).toBe(false)
})

test('under dv nothing says who lives with whom, or names someone withheld', async () => {
  const space = scratchWorkspace()
  await space.run({ 'homes.csv': HOMES }, { pack: 'dv' })
  await expect(exportList(space.open(), { format: 'households' })).rejects.toMatchObject({ code: 'policy' })
  for (const format of ['tagged', 'giving']) await exportList(space.open(), { format })
  const [{ person_id: withheld }] = space.read('withheld.csv')
  expect(everythingIn(join(space.out, 'export'))).not.toMatch(new RegExp(`zelda|h0000|${withheld}`, 'i'))
})

test('a gift that a note takes back is left out and listed, and subtracts once', async () => {
  const rows = [
    `${ANA},2025-01-15,1,Email bounced`,
    `${ANA},2025-01-16,2,Replaces the bounced check`,
    `${ANA},2025-01-17,4,Declined a tote bag`,
    `${ANA},2025-01-18,100,VOID`,
    `${ANA},2025-01-19,200,Check returned by bank`,
    `${ANA},2025-01-20,300,cheque sin fondos`,
    `${ANA},2025-01-21,400,Bounced; redeposited`,
    `${TOM},2025-01-22,50,bounced`,
    `${TOM},2025-01-23,-50,NSF`,
    `${TOM},2025-01-24,9,`,
  ]
  const { totals, space } = await giving({ 'book.csv': csv(rows, 'Name,Email,Date,Amount,Memo') })
  expect(totals).toEqual(['Ana Ruiz 3 7.00', 'Tom Weller 1 9.00'])
  expect(space.read('export/giving_problems.csv').map(({ row, column }) => row + column)).toEqual([
    '5Memo',
    '6Memo',
    '7Memo',
    '8Memo',
  ])
})

test('no letter goes to words that say there is no address', async () => {
  const kept = ['4 Tent Rd', 'General Delivery', 'Rose Cottage']
  const streets = [
    ...kept,
    'HOMELESS',
    'Living in her car',
    'sin techo',
    'ohne festen Wohnsitz',
    '9 Elm St (bad address)',
  ]
  const names = [
    'Ana Ruiz',
    'Tom Weller',
    'Ines Duarte',
    'Rosa Quill',
    'Omar Haddad',
    'Piet Veldman',
    'Zelda Voss',
    'Milo Brandt',
  ]
  const space = scratchWorkspace()
  await space.run({
    'list.csv': csv(
      streets.map((street, at) => `${names[at]},${street},Salem`),
      'Name,Address,City',
    ),
  })
  await exportList(space.open(), { format: 'households' })
  expect(
    space
      .read('export/households.csv')
      .map(({ street }) => street)
      .sort(),
  ).toEqual(kept)
})

test('consent is not blamed for letters that lack a city', async () => {
  const space = scratchWorkspace()
  await space.run({ 'list.csv': csv(['Ana Ruiz,2 Fir Way,yes', 'Tom Weller,8 Elm St,no'], 'Name,Address,Consent') })
  const { warnings } = await exportList(space.open(), { format: 'households' })
  expect(warnings.map(({ code }) => code)).toEqual(['incomplete-addresses'])
})
