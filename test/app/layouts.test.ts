import { expect, test } from 'vitest'
import { sharedApp } from '../support/browser.ts'

const HEADER = 'Donor ID,First Name,Last Name,Phone,DOB,Address,Remarks\n'
const DONORS = `${HEADER}D1,Noor,Rahimi,541-555-0113,1984-07-19,4 Elm Street,Nuri\nD2,Felix,Brandt,541-555-0140,1990-07-21,9 Oak Road,\n`
const VISITS = 'First Name,Last Name,Phone,DOB,Address\nNOOR,Rahimi,(541) 555-0113,7/19/1984,4 Elm Street\n'

const visit = sharedApp((app) => app.reconcile({ 'donors.csv': DONORS, 'visits.csv': VISITS }))

test('a date or a phone number in two formats is nothing to choose between', async (context) => {
  const { page, open, click, sees } = await visit(context, 'people')
  await open(/Rahimi/)
  await click('Choose the value to keep')
  await sees('First Name (now:')
  expect(await page.getByRole('dialog').getByRole('radio').count()).toBe(2)
})

test('a file in another layout is added without a warning, and the columns keep their roles', async (context) => {
  const { page, addFiles, click, sees, open } = await visit(context, 'files')
  const roleOf = (header: string) => page.getByLabel(`What “${header}” holds`)
  async function run() {
    await click('Find the same people')
    await sees('People found')
    expect(await page.getByText('no longer has the column').count()).toBe(0)
    await open('Files')
  }
  await addFiles({ 'donors.csv': DONORS })
  await roleOf('Remarks').selectOption('nickname')
  await run()
  await addFiles({ 'donors.csv': 'Name,Email\nSuvi Lahtinen,suvi@example.org\n' })
  await sees('no longer has the column')
  await page.getByRole('radio', { name: /^Add/ }).check()
  await page.getByText('no longer has the column').first().waitFor({ state: 'detached' })
  await run()
  await addFiles({ 'donors.csv': DONORS.replace('9 Oak Road', '77 New Road') })
  expect([await roleOf('Donor ID').inputValue(), await roleOf('Remarks').inputValue()]).toEqual([
    'idColumn',
    'nickname',
  ])
})
