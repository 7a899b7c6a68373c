import { readFileSync } from 'node:fs'
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate'
import { expect, test } from 'vitest'
import { expectAccessible, sharedApp } from '../support/browser.ts'
import { demoFile } from '../support/running-app.ts'

// The tests follow one workspace through two months, so they run in order.
const visit = sharedApp()

const HEADER = 'Id,First name,Last name,Date of birth,Diagnosis,Col A,Col B,Do not contact\n'
const ROWS = [
  '1,Noor,Rahimi,1984-03-04,asthma,no,no,no\n',
  '2,Felix,Brandt,1990-07-21,gout,no,no,yes\n',
  '3,Odile,Marchetti,1971-12-02,anemia,yes,no,no\n',
  '4,Kwame,Boateng,1966-01-30,asthma,no,yes,no\n',
]
const NEWCOMER = '5,Suvi,Lahtinen,1995-05-15,gout,no,no,no\n'

test('Protect keeps what hides more, and forgets what stays visible with its note', async (context) => {
  const { page, sees, open, addFiles, download } = await visit(context, 'protect')
  const note = page.getByLabel('Paste or type')
  await note.fill('Maria Garcia asked about the bluebell flat.')
  await page.getByLabel('Also hide').fill('bluebell')
  await page.getByRole('checkbox', { name: 'Name' }).uncheck()
  await sees('Maria Garcia asked about the <CUSTOM_1> flat.')

  await open(/^File$/)
  await addFiles({ 'a.txt': 'The bluebell room.', 'b.txt': 'A bluebell key.' })
  await page.getByRole('combobox').first().selectOption('a.txt')
  await sees('room.')
  expect(String(await download('Save the safe copy'))).toBe('The <CUSTOM_1> room.')

  await open(/^Text$/)
  expect(await note.inputValue()).toContain('Maria Garcia')
  await note.fill('James Wilson asked about the bluebell flat.')
  await sees('<PERSON_1> asked about the <CUSTOM_1> flat.')
})

test("Protect's preview is the copy, for Word and Excel", async (context) => {
  const { page, sees, click, addFiles, download } = await visit(context, 'protect/file')
  const schemas = 'http://schemas.openxmlformats.org'
  const letter = zipSync({
    '[Content_Types].xml': strToU8(
      `<Types xmlns="${schemas}/package/2006/content-types"><Override PartName="/word/document.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/></Types>`,
    ),
    '_rels/.rels': strToU8(
      `<Relationships xmlns="${schemas}/package/2006/relationships"><Relationship Id="r1" Type="${schemas}/officeDocument/2006/relationships/officeDocument" Target="word/document.xml"/></Relationships>`,
    ),
    'word/document.xml': strToU8(
      `<w:document xmlns:w="${schemas}/wordprocessingml/2006/main"><w:body><w:p><w:r><w:t>Maria Garcia met James Wilson.</w:t></w:r></w:p></w:body></w:document>`,
    ),
  })
  const files = { 'letter.docx': Buffer.from(letter), 'donors.xlsx': readFileSync(demoFile('donors.xlsx')) }
  for (const [name, content] of Object.entries(files)) {
    await addFiles({ [name]: content })
    await sees(name.endsWith('docx') ? 'Maria Garcia' : 'Donor ID')
    const finds = (pressed: boolean) => page.locator(`.find[aria-pressed="${pressed}"][title*="Name"]`)
    const texts = (pressed: boolean) =>
      finds(pressed).evaluateAll((all) => all.map((find) => find.firstChild?.textContent ?? ''))
    await finds(true).first().click()
    await finds(false).first().waitFor()
    const parts = Object.values(unzipSync(await download('Save the safe copy')))
    const copy = parts.map((bytes) => strFromU8(bytes)).join()
    const isInCopy = (text: string) => new RegExp(`\\b${text}\\b`).test(copy)
    const [visible, hidden] = [await texts(false), await texts(true)]
    expect(hidden).not.toEqual([])
    expect([visible.filter(isInCopy), hidden.filter(isInCopy)]).toEqual([visible, []])
  }
  await click('Español')
  await sees('hoja 1, fila 2')
})

test('a file that cannot be read is told why, in Spanish too', async (context) => {
  const { page, addFiles, click, sees } = await visit(context, 'files')
  await addFiles({
    'scan.heic': Buffer.from('00000018667479706865696300000000686569636d696631', 'hex'),
    'letter.doc': Buffer.concat([Buffer.from('d0cf11e0a1b11ae1', 'hex'), Buffer.alloc(600)]),
    'memo.rtf': '{\\rtf1\\ansi Name: Noor Rahimi}',
  })
  for (const cause of [/scan\.heic.*JPEG/, /letter\.doc.*\.docx/, /memo\.rtf.*\.docx/]) await sees(cause)
  await click('Español')
  await sees('Quitar todos')
  expect(await page.locator('main [lang="en"]').allTextContents()).toEqual([])
  await click('Quitar todos')
  await sees('Probar con datos inventados')
})

test('column choices outlast a reload: two opt-outs marked, and a wrong guess unmarked', async (context) => {
  const { page, app, addFiles, click, sees, open, download } = await visit(context, 'files')
  const column = (header: string) => page.getByLabel(`What “${header}” holds`)
  await addFiles({ 'clients.csv': HEADER + ROWS.join('') })
  expect(await column('Do not contact').inputValue()).toBe('optOut')
  await column('Do not contact').selectOption('')
  for (const header of ['Col A', 'Col B']) await column(header).selectOption('optOut')
  await expect.poll(async () => JSON.stringify((await app.ask('state')).drafts), { timeout: 60_000 }).toContain('[5,6]')
  await page.reload()
  expect([await column('Col A').inputValue(), await column('Do not contact').inputValue()]).toEqual(['optOut', ''])
  await click('Find the same people')
  await sees('People found')
  await open('Export')
  expect(String(await download('Save withheld.csv')).match(/P\d+/g)).toEqual(['P000003', 'P000004'])
})

test('a release keeps its plan, shows its notes, hides more, and its pseudonyms can be looked up', async (context) => {
  const { page, app, addFiles, click, sees, open, download, newTab } = await visit(context, 'share')
  await addFiles({ 'clients.csv': HEADER + ROWS.join(''), 'note.txt': 'Noor Rahimi keeps a quetzal.' })
  await page.getByLabel('What happens to “Diagnosis”').selectOption('Leave out')
  await page.getByLabel('Name of the project').fill('spring')
  await addFiles({ 'note.txt': 'Felix Brandt rang.' })
  await sees('Two different files have the name note.txt')
  await page.reload()
  expect(await page.getByLabel('Name of the project').inputValue()).toBe('spring')

  await download('Make and save a new key')
  await sees('Using release-')
  await sees('pseudonyms also need this workspace')
  await click('Make and save a new key')
  await sees('Everyone gets a new pseudonym')
  await click('Cancel')
  await page.getByLabel('Also hide').fill('quetzal')
  await click('Make the release')
  await open('History')
  await open('Release')
  await page.getByLabel('File of the release').selectOption('note.txt')
  await sees(/keeps a </)
  await expectAccessible(page)
  await page.waitForTimeout(200)
  await page.reload()
  await sees('Using release-')
  expect(await page.evaluate('JSON.stringify(sessionStorage)')).not.toMatch(/release-|=/)
  const other = await newTab('share')
  await other.sees('Make the release')
  expect(await other.page.getByText(/Using release-|Save release/).count()).toBe(0)
  await page.bringToFront()
  const files = Object.values(unzipSync(await download('Save release.zip')))
    .map((bytes) => strFromU8(bytes))
    .join()
  expect(files).toContain(' rang.')
  expect(files).not.toMatch(/asthma|quetzal/)

  await open('Look up')
  await page.getByLabel('Pseudonym').fill(/(PERSON_\w+)>? keeps/.exec(files)?.[1] ?? '')
  await click('Find the person')
  await sees('Noor Rahimi')

  await app.ask('removeUpload', { tray: 'share' })
  await open('Release')
  await addFiles({ 'april.csv': HEADER + NEWCOMER })
  expect(await page.getByLabel('What happens to “Diagnosis”').inputValue()).toBe('drop')
})

test('a run shows what it removes first; then a refusal is lifted and a person forgotten', async (context) => {
  const { page, app, addFiles, click, sees, open, download } = await visit(context, 'files')
  await app.ask('export', { format: 'xlsx', changes: false, crmSources: [] })
  await addFiles({ 'clients.csv': HEADER + NEWCOMER })
  await sees('Rows removed: 4 of 4')
  await sees('Choose what it is')
  await expectAccessible(page)
  await page.getByRole('radio', { name: /^Add/ }).check()
  await click('Find the same people')
  await sees('People found')
  expect((await app.ask('state')).overview).toMatchObject({ records: 5, withheld: 2 })

  await open(/^People/)
  await open('Odile Marchetti')
  await click('Lift the refusal')
  await page.getByLabel('Your name').fill('Ana')
  await click('Lift it')
  await sees(/^In the clean list/)

  await open(/^People/)
  await open('Felix Brandt')
  await click('Forget…')
  await click('Forget for good')
  await sees(/^4 people$/)
  await open('Files')
  await sees(/^Changed$/)

  await open('Export')
  await click('Make the files')
  const gone = String(await download('Save no_longer_exported.csv'))
  await page.reload()
  await click('Make the files')
  expect(String(await download('Save no_longer_exported.csv'))).toBe(gone)
})
