import { expect, test } from 'vitest'
import { expectAccessible, sharedApp } from '../support/browser.ts'

// The tests follow one workspace, so they run in order.
const visit = sharedApp()

/** Read day first, Noor's no comes before her yes. Read month first, it comes after. */
const CLIENTS = `First name,Last name,Date of birth,Email,Consent,Consent date,Do not contact,Do not email,Email opt-in
Noor,Rahimi,03/04/1984,noor@example.com,yes,02/06/2024,03/05/2024,yes,yes
Felix,Brandt,05/06/1990,felix@example.com,yes,02/06/2024,,no,yes
Noor,Rahimi,03/04/1984,noor@example.com,yes,02/06/2024,,no,yes
`

test('each date column has its own order, and a column of channel opt-outs can be unmarked', async (context) => {
  const { page, app, addFiles, click, sees, open } = await visit(context, 'files')
  const order = (header: string) => page.getByLabel(`Dates are written, in “${header}”`)
  const channel = page.getByLabel('What “Do not email” holds')
  const run = async () => {
    await click('Find the same people')
    await sees('People found')
    return app.ask('person', { id: 'P000001', reviewer: 'Ana' })
  }

  // A no to email overrules the yes beside it.
  const optIn = ({ values }) => values.find(({ column }) => column === 'Email opt-in').value

  await addFiles({ 'clients.csv': CLIENTS })
  await order('Date of birth').selectOption('mdy')
  for (const header of ['Consent date', 'Do not contact']) await order(header).selectOption('dmy')
  expect(await channel.inputValue()).toBe('channel')
  await expectAccessible(page)
  const first = await run()
  expect(first.records[0].birthDate).toBe('19840304')
  expect(optIn(first)).toBe('No')
  expect((await app.ask('state')).overview.withheld).toBe(0)

  for (const [meaning, exported] of [
    ['', 'yes'],
    ['channel', 'No'],
  ] as const) {
    await open('Files')
    await addFiles({ 'clients.csv': CLIENTS })
    expect(await order('Consent date').inputValue()).toBe('dmy')
    await channel.selectOption(meaning)
    expect(optIn(await run())).toBe(exported)
  }
})

test('another file of a stored name replaces, adds or stands apart, under a name of its own', async (context) => {
  const { page, app, addFiles, click, sees, open } = await visit(context, 'files')
  const choose = (name: RegExp) => page.getByRole('radio', { name }).check()
  await addFiles({ 'clients.csv': 'Volunteer,Mobile\nSuvi Lahtinen,541-555-0171\n' })
  await choose(/^Replace/)
  await sees('Rows removed: 3 of 3')
  await choose(/^Keep both/)
  await click('Find the same people')
  await sees('People found')
  await open('Files')
  await sees('clients.csv (clients~2)')

  await addFiles({ 'clients.csv': 'Volunteer,Mobile\nKwame Boateng,541-555-0188\n' })
  await choose(/^Add/)
  await click('Find the same people')
  await sees('People found')
  expect((await app.ask('state')).overview.sources).toMatchObject([{ records: 3 }, { records: 2 }])
})

test("a consent's date, end and scope can be marked, and a person's page names the cell that withholds them", async (context) => {
  const { page, app, addFiles, click, sees, open } = await visit(context, 'files')
  const year = new Date().getFullYear()
  const header = 'Name,Col A,Col B,Col C,Col D\n'
  const rows = [
    'Odile Marchetti,no,2020-01-05,,\n',
    `Anselm Okoro,yes,${year + 2}-01-05,${year + 3}-01-05,\n`,
    'Greta Havili,yes,2020-01-05,2021-01-05,\n',
    'Tomas Pereira,yes,2020-01-05,,research\n',
  ]
  await page.getByText('Policy and assumptions').click()
  await page.getByLabel('(hipaa)').check()
  await click('Put it in force')
  await sees('Policy: hipaa')
  await expect.poll(async () => (await app.ask('runStatus')).state, { timeout: 60_000 }).toBe('idle')
  await addFiles({ 'members.csv': header + rows.join('') })
  for (const [column, role] of Object.entries({ A: 'status', B: 'date', C: 'expires', D: 'scope' }))
    await page.getByLabel(`What “Col ${column}” holds`).selectOption(role)
  await click('Find the same people')
  await sees('People found')
  for (const [at, row] of rows.entries()) {
    await open(/^People/)
    await open(row.split(',')[0])
    await sees(`See members.csv, row ${at + 2}, column “Col ${'ABCD'[at]}”.`)
  }

  await click('Español')
  await sees('Vea members.csv, fila 5, columna «Col D».')
  await page.setViewportSize({ width: 375, height: 900 })
  await expectAccessible(page)
})
