import { expect, test } from 'vitest'
import { expectAccessible, launchApp, launchBrowser, visit } from '../support/browser.ts'
import { CLIENTS } from './people.ts'

const FORM = `<h1>Intake form</h1><p>First name: Lucia</p><p>Last name: Castellanos</p>
  <p>Date of birth: May 19, 2003</p><p>Address: 14 Alder Street</p><p>Phone: 541-555-0113</p>`

test('a value read from a form is shown beside its piece of the page', async (context) => {
  const [browser, app] = [await launchBrowser(context), await launchApp()]
  const printer = await browser.newPage()
  await printer.setContent(FORM)
  const form = await printer.pdf()
  await printer.setContent('<p>The pantry is closed on Monday.</p>')
  const notice = await printer.pdf()

  const { page, seen, click, sees, open, addFiles } = await visit(browser, app.url)
  await addFiles({ 'clients.csv': CLIENTS, 'form.pdf': form, 'notice.pdf': notice })
  await sees('2 documents will be read')
  await click('Find the same people')
  await sees('People found')
  await sees(/notice\.pdf/)

  await open(/^People/)
  await open('Lucia Castellanos')
  await sees('May also be')
  expect((await page.locator('.facts dd').allTextContents()).slice(0, 2)).toEqual(['Lucia', 'Castellanos'])
  await open('Compare')
  await sees(/Read from .*page 1; confidence \d+/)
  const clipping = page.locator('.comparison').getByAltText('The part of the page').first()
  await expect
    .poll(() => clipping.evaluate((image: HTMLImageElement) => image.naturalWidth), { timeout: 60_000 })
    .toBeGreaterThan(50)
  await expectAccessible(page)
  expect(seen.mishaps).toEqual([])
})
