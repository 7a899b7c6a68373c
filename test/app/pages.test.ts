import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test } from 'vitest'
import { expectAccessible, launchApp, launchBrowser, visit } from '../support/browser.ts'
import { CLIENTS } from './people.ts'

const TABLET = { viewport: { width: 768, height: 1024 }, hasTouch: true }

test('every page and dialog does its job and passes axe, light and dark, on a tablet', async (context) => {
  const [browser, app] = [await launchBrowser(context), await launchApp()]
  const { page, seen, click, sees, open, addFiles, press, download } = await visit(browser, app.url, TABLET)
  const check = async (text: string | RegExp) => {
    await sees(text)
    await expectAccessible(page)
  }

  await check('Start with your files')
  await addFiles({ 'empty.csv': '' })
  await check('Kithwise could not use that.')
  await click('Remove empty.csv')
  await addFiles({ 'clients.csv': CLIENTS })
  await check('Column in your file')
  await click('Find the same people')
  await check('People found')

  await open('May be twins')
  await check('Is this the same person?')
  await press('k')
  await page.getByRole('group', { name: 'First name' }).getByRole('radio').last().check()
  await check('Choose the value to keep')
  await click('Save')
  await sees('Saved.')
  await press('c')
  await check('Your file is not changed')
  await page.keyboard.press('Escape')
  await click('Decide all')
  await check('Look at this sample first: 2 of 2.')
  await click('All are different people')
  await check('Decided 2 pairs.')

  await open(/^People/)
  await check('Ingrid Solheim')
  await open('Households')
  await check('14 Alder Street')
  await open('Daniela Castellanos')
  await click('Merge with')
  await page.getByRole('searchbox').fill('gabriela')
  await click('Compare Gabriela')
  await check('A decision keeps these two apart')
  await click('Merge them')
  await check('an earlier decision keeps them apart')
  await open(/^History/)
  await check('Decisions that contradict each other')

  await open('Export')
  await page.getByLabel('CiviCRM').check()
  await click('Make the files')
  await check('Your files are ready')
  await open('Reports')
  await page.getByLabel('Count people by').selectOption('Programme')
  await click(/^Count$/)
  await check('People, each counted once')
  expect(String(await download('Save as CSV'))).toMatch(/Housing,3/)

  await click('Settings')
  await check('written by a language model')
  await page.getByLabel('Español').check()
  await click('Listo')
  await open('Personas')
  await open(/^Robert/)
  await check('Apellidos: una errata')
  expect(await page.locator('html').getAttribute('lang')).toBe('es')

  await app.stop()
  expect(readFileSync(join(app.folder, 'report.html'), 'utf8')).not.toMatch(/Castellanos|clients/)
  await page.goto(pathToFileURL(join(app.folder, 'report.html')).href)
  await check('Kithwise report')
  expect(seen.mishaps).toEqual([])
})

test('the Protect page hides what it finds, but for what is switched off', async (context) => {
  const [browser, app] = [await launchBrowser(context), await launchApp()]
  const { page, seen, click, sees, open, addFiles, download } = await visit(browser, `${app.url}#/protect`)

  await page.getByLabel('Paste or type').fill('<b>Write</b> to ana@example.com or desk@example.org from 192.0.2.7.')
  await sees('<b>Write</b> to <EMAIL_1> or <EMAIL_2> from <IP_ADDRESS_1>.')
  await click(/^desk@example.org/)
  await page.getByRole('checkbox', { name: 'IP address' }).uncheck()
  await sees('<b>Write</b> to <EMAIL_1> or desk@example.org from 192.0.2.7.')
  await expectAccessible(page)

  await open(/^File$/)
  await sees('Drop a file here')
  await addFiles({ 'calls.csv': 'when,email\nMonday,ana@example.com\n' })
  await sees('ana@example.com')
  await expectAccessible(page)
  expect(String(await download('Save the safe copy'))).toBe('when,email\nMonday,<EMAIL_1>\n')
  expect(seen.mishaps).toEqual([])
})
