import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, type TestContext, test } from 'vitest'
import { expectAccessible, sharedApp } from '../support/browser.ts'

const CLIENTS = `Client ID,First name,Last name,Date of birth,Address,City,Zip,Phone,Programme
1,Daniela,Castellanos,2003-05-19,14 Alder Street,Salem,97301,541-555-0113,Pantry
2,Gabriela,Castellanos,2003-05-19,14 Alder Street,Salem,97301,541-555-0113,Pantry
3,Marcus,Whitlock,1991-11-22,9 Quarry Road,Bend,97701,541-555-0140,Housing
4,Peter,Whitlock,1991-11-22,9 Quarry Road,Bend,97701,541-555-0140,Housing
5,Amara,Nwosu,1988-02-03,61 Ferry Lane,Astoria,97103,541-555-0171,Pantry
6,Chioma,Nwosu,1988-02-03,61 Ferry Lane,Astoria,97103,541-555-0171,Pantry
7,Robert,Halloran,1968-03-14,231 Juniper Street,Eugene,97401,541-555-0124,Pantry
8,Bob,Halloran,1968-03-14,5 Tern Court,Florence,97439,541-555-0124,Housing
9,Ingrid,Solheim,1959-06-18,77 Heron Way,Newport,97365,541-555-0123,Pantry
10,Yusuf,Demirci,1979-09-09,3 Mill Row,Albany,97321,541-555-0188,Pantry
`
const SIGN_INS = `Name,Visit date\n${Array.from({ length: 12 }, (_, day) => `Tobias Ferncliff,2025-03-${10 + day}`).join('\n')}\n`

const openApp = sharedApp((app) => app.reconcile({ 'clients.csv': CLIENTS, 'sign-ins.csv': SIGN_INS }))

/** Whatever a test decides is undone after it. */
async function visit(context: TestContext, route: string) {
  const tab = await openApp(context, route)
  const { app, page } = tab
  const acts = async (reviewer = 'reviewer') =>
    (await app.ask('history', { offset: 0, limit: 99, reviewer })).items.filter(({ undone }) => !undone)
  onTestFinished(async () => {
    for (const { id, reviewer } of await acts()) await app.ask('undo', { action: id, reviewer })
  })
  return {
    ...tab,
    acts,
    people: async () => (await app.ask('state')).overview.people,
    names: () => page.locator('.name-line .value').allTextContents(),
    async showTwins() {
      await page.getByLabel('Show', { exact: true }).selectOption('twins')
      await tab.sees('Question 1 of 3')
    },
  }
}

async function correct({ page, click }, column: string, value: string) {
  await click('Correct a value')
  await page.getByRole('dialog').getByLabel('Column').selectOption(column)
  await page.getByLabel('Correct value', { exact: true }).fill(value)
  await click(/^Save$/)
}

test('a double click, or a key struck twice, is one verdict', async (context) => {
  const { page, settled, press, sees, acts, showTwins } = await visit(context, 'review')
  await showTwins()
  await settled()
  // From within the page, so that a busy machine cannot stretch the pause.
  await page.getByRole('button', { name: 'Same person' }).evaluate((button: HTMLElement) => {
    for (const delay of [0, 80, 250]) setTimeout(() => button.click(), delay)
  })
  await sees('Question 1 of 2')
  await settled()
  expect(await acts()).toHaveLength(1)
  await press('d')
  await page.keyboard.press('d')
  await sees('Question 1 of 1')
  await settled()
  expect(await acts()).toHaveLength(2)
})

test('twelve sign-ins are one screen, on which one can be unticked', async (context) => {
  const { page, sees, settled, click, people, press } = await visit(context, 'review')
  const before = await people()
  await sees('12 alike')
  await page.getByText('12 records').click()
  const rows = (await page.locator('.entry .tiles').innerText()).match(/(?<=row )\d+/g)
  expect(rows?.join()).toBe('2,3,4,5,6,7,8,9,10,11,12,13')
  await page.getByLabel('row 13').uncheck()
  await sees('11 of 12 alike')
  await expectAccessible(page)
  await settled()
  await click('The 11 ticked are one person')
  await sees('Question 1 of 3')
  expect(await people()).toBe(before - 10)
  await press('u')
  await sees('Question 1 of 4')
})

test('Not sure always moves on, keeps the pair out of Decide all, and Undo follows History', async (context) => {
  const { app, press, settled, names, sees, click, open, acts, showTwins, download } = await visit(context, 'review')
  await showTwins()
  const first = await names()
  await press('n')
  await sees('moved to the end')
  await press('ArrowLeft')
  await sees('You were not sure')
  await press('n')
  await sees('Question 1 of 3')
  await settled()
  expect(await names()).not.toEqual(first)

  await click('Decide all')
  await sees('left out of this: 1 pair')
  await click('All are the same person')
  await sees('Decided 2 pairs. Left to decide one by one: 1 pair.')

  await open('History')
  await sees('Every decision')
  await app.ask('undo', { action: (await acts())[0].id, reviewer: 'reviewer' })
  await open(/^Review/)
  await press('u')
  await sees('Undone.')
  expect(await acts()).toMatchObject([{ kind: 'unsure' }])
  await open('Export')
  // Saving a list waits until the workspace's files are up to date.
  await download('Save withheld.csv')
  expect(readFileSync(join(app.folder, 'id_changes.csv'), 'utf8').trim().split('\n')).toHaveLength(1)
})

test('a note waits while a person is looked at, and a verdict that fails is not called saved', async (context) => {
  const { page, press, sees, open, showTwins } = await visit(context, 'review')
  await showTwins()
  await press('d')
  await sees('Kept apart.')
  await press('t')
  await page.keyboard.type('rang the mother')
  await open(/^P0/)
  await sees('In the clean list')
  await page.goBack()
  expect(await page.getByLabel('Note, saved').inputValue()).toBe('rang the mother')

  await page.route('**/api/decide', (route) => route.abort())
  await press('s')
  await sees('Kithwise is no longer running')
  expect(await page.locator('main').innerText()).not.toMatch(/are saved|Kept apart\.|Merged/)
  expect(await page.getByLabel('Note, saved').inputValue()).toBe('rang the mother')
})

test('a correction shows whom it merges first, and History says what changed', async (context) => {
  const tab = await visit(context, 'people')
  const { page, open, sees, click, people } = tab
  const before = await people()
  await open('Peter Whitlock')
  await correct(tab, 'Date of birth', '1991-02-30')
  await sees('not a day on which someone can have been born')
  await page.keyboard.press('Escape')

  await correct(tab, 'First name', 'Marcus')
  await sees('these become one person')
  expect(await people()).toBe(before)
  await click('Correct and merge')
  await sees('Merged into one person.')
  expect(await people()).toBe(before - 1)
  await open('History')
  await sees('First name: Peter → Marcus')
})

test('a correction that would split a person can keep them one, and reaches every name column', async (context) => {
  const tab = await visit(context, 'people')
  const { page, open, sees, click, people } = tab
  const before = await people()
  await open(/Halloran/)
  await correct(tab, 'First name', 'Gordon')
  await sees('no longer one person')
  await page.setViewportSize({ width: 375, height: 900 })
  await expectAccessible(page)
  await click('Correct, still one person')
  await sees('corrected; the file says')
  expect(await people()).toBe(before)
  expect((await page.locator('.facts dd').allTextContents()).join()).toMatch(/^7,Gordon,Halloran,.*,Gordon Halloran$/)
})

test("kept values are one act, and the person's page is the exported row", async (context) => {
  const { page, open, click, sees, acts, download } = await visit(context, 'people')
  await open(/Halloran/)
  await click('Choose the value to keep')
  expect(await page.getByRole('group', { name: 'Client ID' }).count()).toBe(0)
  await sees('First name (now: Robert)')
  await sees('Address (now: 231 Juniper Street, Eugene, 97401)')
  for (const value of [/^Bob/, /^5 Tern Court/, /^Housing/]) await page.getByRole('radio', { name: value }).check()
  await click(/^Save$/)
  await sees('chosen to keep')
  expect(await acts()).toMatchObject([{ count: 3 }])
  const shown = await page.locator('.facts dd').allTextContents()
  expect(shown.join()).toMatch(/^7,Bob,Halloran,1968-03-14,5 Tern Court,Florence,97439,.*Housing,Bob Halloran$/)

  await open('Export')
  await page.getByLabel(/^CSV/).check()
  await click('Make the files')
  const row = String(await download('Save people_export.csv'))
    .split(/\r?\n/)
    .find((line) => line.includes('Halloran'))
  expect(row?.split(',').slice(1).filter(Boolean)).toEqual(shown)
  expect(String(await download('Save other_values.csv'))).toContain('231 Juniper Street')
})

test('search takes misspellings, nicknames, titles and other scripts', async (context) => {
  const { page, sees } = await visit(context, 'people')
  for (const [typed, found] of [
    ['Solhiem', 'Ingrid Solheim'],
    ['Yusf Demirci', 'Yusuf Demirci'],
    ['Dr. Pete Whitlock', 'Peter Whitlock'],
    ['Ингрид', 'Ingrid Solheim'],
  ]) {
    await page.getByRole('searchbox').fill('zzzz')
    await sees('Nobody found')
    await page.getByRole('searchbox').fill(typed)
    await sees(found)
  }
})

test('under dv a name belongs to its tab, and merges by hand or by correction wait for the second', async (context) => {
  const ana = await visit(context, 'files')
  const signIn = async ({ page, click }, name: string) => {
    await page.getByLabel('Your name').fill(name)
    await click('Continue')
  }
  await ana.page.getByText('Policy and assumptions').click()
  await ana.page.getByLabel('Victim services').check()
  await ana.click('Put it in force')
  await ana.sees('Policy: dv')
  await ana.sees('Already in this workspace')
  await expect.poll(async () => (await ana.app.ask('runStatus')).state, { timeout: 60_000 }).toBe('idle')
  const before = await ana.people()

  await ana.open(/^People/)
  await signIn(ana, 'Ana')
  const ben = await ana.newTab('review')
  await signIn(ben, 'Ben')
  await ana.page.reload()
  await ana.sees('Ana · Settings')

  await ana.open('Peter Whitlock')
  await correct(ana, 'First name', 'Marcus')
  await ana.sees('once a second reviewer agrees')
  await ana.click('Correct and merge')
  await ana.sees('A second reviewer must agree')
  await ana.open(/^People/)
  await ana.open('Ingrid Solheim')
  await ana.click('Merge with')
  await ana.page.getByRole('searchbox').fill('yusuf')
  await ana.click('Compare Yusuf')
  await ana.click('Merge them')
  await ana.sees('A second reviewer must agree')
  await ana.app.reconcile({})
  expect(await ana.people()).toBe(before)

  await ben.page.reload()
  await ben.page.getByLabel('Show', { exact: true }).selectOption('proposed')
  await ben.sees('Question 1 of 2')
  await ben.sees('A reviewer proposed this merge')
  await ben.press('s')
  await ben.sees('Question 1 of 1')
  await ben.press('s')
  await ben.sees('No more pairs with this reason')
  expect(await ana.people()).toBe(before - 2)
})
