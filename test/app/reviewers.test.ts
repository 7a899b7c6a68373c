import { randomBytes } from 'node:crypto'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { expectAccessible, launchApp, launchBrowser, visit } from '../support/browser.ts'
import { kithwise, scratchFolder } from '../support/cli.ts'
import { CLIENTS } from './people.ts'

test('under dv, with a key: two named reviewers, the second blind, and no plain file', async (context) => {
  const home = scratchFolder({ key: randomBytes(32).toString('base64') })
  const withKey = ['--key-file', join(home, 'key')]
  const [browser, app] = [await launchBrowser(context), await launchApp(join(home, 'out'), ...withKey)]

  const ana = await visit(browser, app.url)
  await ana.addFiles({ 'clients.csv': CLIENTS })
  await ana.page.getByText('Policy and assumptions').click()
  await ana.page.getByLabel('Victim services').check()
  await ana.click('Put it in force')
  await ana.sees('Policy: dv')
  await ana.page.reload()
  await ana.sees('Policy: dv')
  await ana.click('Find the same people')
  await ana.open('Start reviewing')
  for (const safeguard of ['Policy: dv', 'No outgoing connections', 'Encrypted']) await ana.sees(safeguard)
  await expectAccessible(ana.page)
  await ana.page.getByLabel('Your name').fill('Ana')
  await ana.click('Continue')
  await ana.press('s')
  await ana.sees('A second reviewer must agree')
  await ana.sees('Question 1 of 1')
  await ana.page.getByRole('link', { name: /^Review 1 left/ }).waitFor()

  const ben = await visit(browser, `${app.url}#/history`)
  await ben.page.getByLabel('Your name').fill('Ben')
  await ben.click('Continue')
  await ben.sees('No decisions to show you yet')
  await ben.sees('What others said of a pair is left out')
  await ben.open(/^Review/)
  await ben.sees('Question 1 of 2')
  expect(await ben.page.locator('main').textContent()).not.toMatch(/\bAna\b/)
  await ben.press('s')
  await ben.sees('Merged into one person.')

  await ben.open('Release')
  await ben.sees('Your policy does not allow a release')

  await app.stop()
  const files = readdirSync(app.folder, { withFileTypes: true }).filter((entry) => entry.isFile())
  expect(files.filter(({ name }) => readFileSync(join(app.folder, name)).includes('Castellanos'))).toEqual([])

  const withoutKey = await kithwise(['review', '--out', app.folder, '--port', '0', '--no-browser'])
  expect(withoutKey).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining('encrypted') })
})
