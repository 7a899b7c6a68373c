import { expect, test } from 'vitest'
import { sharedApp } from '../support/browser.ts'

const visit = sharedApp(async (app) => {
  await app.ask('addSamples', { tray: 'reconcile' })
  await app.reconcile({})
  await app.ask('addSamples', { tray: 'share' })
})

test('nothing is cut off on a phone or a tablet, with large text too', async (context) => {
  const { page, click, press, sees, open } = await visit(context, 'overview')
  // This fills History, and brings up a question with a long email address.
  await open('Start reviewing')
  await press('n')
  await sees('moved to the end')
  await click('Español')
  const routes = `files overview review people people/P000007 people/households history desk export crm protect
    reports reports/giving reports/letters reports/tagged reports/migration protect/file share share/look-up`
  for (const route of routes.split(/\s+/)) {
    await page.evaluate(`location.hash = '#/${route}'`)
    await page
      .locator(`a[aria-current][href="#/${route.split('/')[0]}"]`)
      .first()
      .waitFor({ state: 'attached' })
    await page
      .locator(route === 'files' ? 'table' : route === 'overview' ? '.to-do' : '.card, main input, textarea')
      .first()
      .waitFor({ state: 'attached' })
    for (const [width, fontSize] of [
      [375, 16],
      [375, 24],
      [768, 32],
    ]) {
      await page.setViewportSize({ width, height: 900 })
      const cut = await page.evaluate(`document.documentElement.style.fontSize = '${fontSize}px';
        [...document.querySelectorAll('html, .card, .framed, .table-scroll')]
          .filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.textContent.slice(0, 40))`)
      expect.soft([route, width, cut]).toEqual([route, width, []])
    }
  }
})
