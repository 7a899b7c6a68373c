import { expect, test } from 'vitest'
import { sharedApp } from '../support/browser.ts'

const [EMAIL, PHONE, BORN] = ['imre.s@example.org', '541-555-0131', '1972-04-19']
const DETAILS = [
  `${EMAIL},${PHONE},${BORN},18 Heron Way`,
  `${EMAIL},${PHONE},${BORN},18 Heron Way`,
  `${EMAIL},,,`,
  `${EMAIL},${PHONE},,`,
  `${EMAIL},,${BORN},`,
  ...Array(3).fill(',,,'),
]
const NAMESAKES = [
  'Edith Crane',
  'Edith Crane',
  'Edith Crane',
  'Hugo Brandt',
  'Hugo Brandt',
  'Ilse Varga',
  'Ilse Varga',
]
const ROWS = [...DETAILS.map((details) => `Imre Szalai,${details}`), ...NAMESAKES.map((name) => `${name},,,,`)]
const FILES = {
  'list.csv': ['Id,Name,Email,Phone,Born,Address', ...ROWS.map((row, at) => `${at + 1},${row}`)].join('\n'),
}

const openApp = sharedApp((app) => app.reconcile(FILES))

test('unticking one row leaves the ticked one person, with all that was folded into them', async (context) => {
  const { app, page, sees, settled, click, press } = await openApp(context, 'review')
  const sizes = async () =>
    (await app.ask('search', { text: 'Szalai', offset: 0, limit: 9 })).items.map(({ recordCount }) => recordCount)
  await page.getByText('3 records').click()
  await page.getByLabel('row 9').uncheck()
  await settled()
  await click('The 3 ticked are one person')
  await sees('Question 1 of 3')
  expect(await sizes()).toEqual([7, 1])
  await press('u')
  await sees('Question 1 of 4')
  expect(await sizes()).toEqual([5, 1, 1, 1])
})

test('Overview says that nothing changed only after a run that changed nothing', async (context) => {
  const { app, page, sees } = await openApp(context, 'overview')
  const unchanged = 'The last run added, edited and removed no records'
  await app.reconcile({ 'list.csv': `${FILES['list.csv']}\n99,Omar Haddad,,,,` })
  await page.reload()
  await sees('Waiting for your decision')
  expect(await page.getByText(unchanged).count()).toBe(0)
  await app.reconcile({})
  await page.reload()
  await sees(unchanged)
})

test('who was set apart starts unticked, and Decide all leaves them out and counts what waits', async (context) => {
  const { app, page, sees, click } = await openApp(context, 'review')
  await app.ask('tightenPolicy', { pack: 'dv' })
  await app.reconcile({})
  await app.ask('decide', { left: 9, right: 10, verdict: 'different', reviewer: 'Ana' })
  await app.ask('decide', { left: 12, right: 13, verdict: 'same', reviewer: 'Ana' })
  await page.reload()
  await page.getByLabel('Your name').fill('Ben')
  await click('Continue')
  await page.getByLabel('Show', { exact: true }).selectOption('name-only')
  await sees(/^Question 1 of/)
  await click('Skip')
  await sees('they start unticked')
  await sees('2 of 3 alike')

  await click('Decide all')
  await sees('set someone in them apart: 2 pairs')
  expect(await page.getByRole('dialog').innerText()).not.toContain('Crane')
  await click('All are the same person')
  await sees(/Merged 1 pair\. Approved \d+ pairs?\. A second reviewer must agree before they merge\. Left to decide/)
})
