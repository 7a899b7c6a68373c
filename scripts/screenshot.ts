// Makes the pictures in the README and docs/app.md from the demo data. Run after a build: npm run screenshot
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { chromium } from 'playwright-core'
import { packagePath } from '../src/platform/package.ts'
import { findProgram } from '../test/support/needs.ts'
import { DEMO_TABLES, startReview } from '../test/support/running-app.ts'

const folder = await mkdtemp(join(tmpdir(), 'kithwise-'))
const app = await startReview(folder)
const browser = await chromium.launch({ executablePath: findProgram('chromium', 'google-chrome') })
try {
  const page = await browser.newPage({
    viewport: { width: 1280, height: 820 },
    deviceScaleFactor: 1.5,
    locale: 'en-US',
  })
  const shoot = (name: string): Promise<Buffer> => page.screenshot({ path: packagePath(`docs/images/${name}.png`) })

  await page.goto(app.url)
  await page.getByLabel('Choose files').setInputFiles(DEMO_TABLES)
  await page.getByRole('button', { name: 'Find the same people' }).click()
  await page.getByText('Nothing has been exported yet.').waitFor()
  await shoot('overview')

  await page.getByRole('link', { name: 'May be twins' }).last().click()
  await page.getByRole('heading', { name: /may be twins/ }).waitFor()
  await shoot('review')
} finally {
  await browser.close()
  await app.stop()
  await rm(folder, { recursive: true, force: true })
}
