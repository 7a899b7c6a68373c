import { strFromU8, unzipSync } from 'fflate'
import { expect, test } from 'vitest'
import { expectAccessible, sharedApp } from '../support/browser.ts'

const CLIENTS = `Client ID,First name,Last name,Date of birth,Address,City,Zip
1,Elena,Voskuijlen,1974-08-21,14 Alder Street,Salem,97301
2,Harold,Quennell,1985-02-30,9 Quarry Road,Bend,97701
3,Ingrid,Solheim,1959-06-18,77 Heron Way,Newport,97365
4,Yusuf,Demirci,1979-09-09,3 Mill Row,Albany,97321
`
const FILES = {
  'clients.csv': CLIENTS,
  'visits.csv': `Name,Birth year,Birth month,Birth day,Address
Elena Marsh,1976,3,25,"5 Tern Court, Florence, OR 97439"
Omar Haddad,1990,11,14,"8 Dune Lane, Astoria, OR 97103"
`,
  'sign-ins.csv': `Name,Visit date\n${[10, 11, 12, 13].map((day) => `Tobias Ferncliff,2025-03-${day}`).join('\n')}\n`,
}

const openApp = sharedApp((app) => app.reconcile(FILES))

test("whoever takes over a tab gets neither the last reviewer's ticks nor their note", async (context) => {
  const { page, sees, press, click } = await openApp(context, 'review')
  const signIn = async (name: string) => {
    await click(/Settings/)
    await page.getByLabel('Your name').fill(name)
    await click('Done')
    await sees(`${name} · Settings`)
  }
  await signIn('Ana')
  await page.getByText('4 records').click()
  await page.getByLabel('row 5').uncheck()
  await press('t')
  await page.keyboard.type('one is his son')
  await sees('3 of 4 alike')
  await signIn('Ben')
  await sees('The 4 ticked are one person')
  expect(await page.getByLabel('Note, saved').count()).toBe(0)
})

test('the keys work from a tick box, and the note and the ticks outlast a reload', async (context) => {
  const { app, page, sees, press, click, settled } = await openApp(context, 'review')
  await page.getByText('4 records').click()
  await page.getByLabel('row 5').uncheck()
  await press('t')
  const kept = page.waitForResponse((response) => Boolean(response.request().postData()?.includes('his son"')))
  await page.keyboard.type('one is his son')
  await kept
  await page.reload()
  await sees('3 of 4 alike')
  await expect.poll(() => page.getByLabel('Note, saved').inputValue()).toBe('one is his son')
  await settled()
  await click('The 3 ticked are one person')
  await expect
    .poll(async () => (await app.ask('history', { offset: 0, limit: 9, reviewer: 'reviewer' })).items)
    .toMatchObject([{ note: 'one is his son' }])
})

test('a name, a birth date and an address are chosen whatever their columns, either way', async (context) => {
  const { app, page, open, click, sees } = await openApp(context, 'people')
  const found = async () => (await app.ask('search', { text: 'Elena', offset: 0, limit: 9 })).items
  const [left, right] = await found()
  await app.ask('merge', { left: left.id, right: right.id, reviewer: 'reviewer' })
  await page.reload()
  await open(/^Elena/)
  for (const [offers, card, overruled] of [
    [
      [/^Elena Marsh/, /^25 Mar 1976/, /^5 Tern Court/],
      { name: 'Elena Marsh', birthDate: '1976-03-25' },
      /Voskuijlen|1974|Alder|Salem/,
    ],
    [
      [/^Elena Voskuijlen/, /^21 Aug 1974/, /^14 Alder Street/],
      { name: 'Elena Voskuijlen', birthDate: '1974-08-21' },
      /Marsh|1976|Tern|Florence/,
    ],
  ] as const) {
    await click('Choose the value to keep')
    for (const name of offers) await page.getByRole('radio', { name }).check()
    await click(/^Save$/)
    await page.getByRole('dialog').waitFor({ state: 'detached' })
    await page.getByRole('heading', { name: card.name }).waitFor()
    expect(await found()).toMatchObject([card])
    expect((await page.locator('.facts dd').allTextContents()).join()).not.toMatch(overruled)
  }
  await click('Choose the value to keep')
  await sees('(now: Elena Voskuijlen)')
  expect(await page.getByRole('radio', { name: /^Elena Voskuijlen/ }).isChecked()).toBe(true)
})

test('Overview leads to an impossible date, which only a possible one corrects', async (context) => {
  const { app, page, open, click, sees } = await openApp(context, 'overview')
  await click('See 1')
  await sees('clients, row 3')
  await sees('1985-02-30')
  await expectAccessible(page)
  await open('Harold Quennell')
  const marks = page.locator('.remark', { hasText: 'Not understood' })
  await expect.poll(() => marks.count(), { timeout: 60_000 }).toBe(2)
  const correct = async (value: string) => {
    await click('Correct a value')
    await page.getByRole('dialog').getByLabel('Column').selectOption('Date of birth')
    await page.getByLabel('Correct value', { exact: true }).fill(value)
    await click(/^Save$/)
  }
  const listed = async () => (await app.ask('unreadable', { field: 'dob', offset: 0, limit: 9 })).items
  for (const value of ['1985-02-29', '2999-01-05', 'soon']) {
    await correct(value)
    await sees('not a day on which someone can have been born')
    await click('Cancel')
  }
  expect(await listed()).toMatchObject([{ text: '1985-02-30' }])
  await correct('1958-02-20')
  await sees('corrected; the file says')
  expect([await listed(), await marks.count()]).toEqual([[], 0])
})

test('a release outlasts a reload while it is made, and says why a change ends it', async (context) => {
  const { page, open, click, sees, addFiles, download } = await openApp(context, 'share')
  await sees('Drop the tables and notes')
  await addFiles({ 'clients.csv': CLIENTS })
  await download('Make and save a new key')
  await sees('Using release-')
  // The first page never hears how it ended.
  await page.route('**/api/releaseReport', () => {}, { times: 1 })
  await Promise.all([page.waitForRequest('**/api/releaseReport'), click('Make the release')])
  await page.reload()
  await sees('Pseudonymized is not anonymous')
  expect(strFromU8(unzipSync(await download('Save release.zip'))['release/clients.csv'])).toContain('1959')

  await open(/^People/)
  await open('Ingrid Solheim')
  await click('Correct a value')
  await page.getByRole('dialog').getByLabel('Column').selectOption('City')
  await page.getByLabel('Correct value', { exact: true }).fill('Toledo')
  await click(/^Save$/)
  await sees('corrected; the file says')
  await open('Release')
  await sees('can no longer be saved: your list has changed')
})

test('pasted text outlasts a reload, and is not in the storage of the browser', async (context) => {
  const { page, sees } = await openApp(context, 'protect')
  const kept = page.waitForResponse(
    (response) => /keepForTab/.test(response.url()) && /Garcia/.test(response.request().postData() ?? ''),
  )
  await page.getByLabel('Paste or type').fill('Maria Garcia rang.')
  await kept
  await page.reload()
  await sees('<PERSON_1> rang.')
  expect(await page.getByLabel('Paste or type').inputValue()).toBe('Maria Garcia rang.')
  expect(await page.evaluate('JSON.stringify([sessionStorage, localStorage])')).not.toContain('Garcia')
})
