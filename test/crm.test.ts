import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { resolve } from 'node:path'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'
import { scratchFolder } from './support/cli.ts'
import { civicrmStandIn } from './support/crm/civicrm.ts'
import { ILSE, INTAKE } from './support/crm/live.ts'

const MAIN = resolve('dist/cli/main.js')

test("a recipe's connector is pulled, and a push that is killed goes on without creating anyone twice", async () => {
  const server = await civicrmStandIn()
  server.add(ILSE)
  const cwd = scratchFolder({
    'intake.csv': INTAKE,
    'recipe.toml': `[input]\nincoming = "intake.csv"\nexisting = "connector:civicrm"
[source]\nendpoint = "${server.origin}/civicrm/ajax/api4"\nauth_env = "CRM_TOKEN"\n`,
  })
  const kithwise = async (line: string) =>
    (await promisify(execFile)(process.execPath, [MAIN, ...line.split(' ')], { cwd })).stdout
  await kithwise('reconcile --config recipe.toml')
  expect(await kithwise('push civicrm --source intake')).toContain('3 to create, 1 to update')

  const child = spawn(process.execPath, [MAIN, 'push', 'civicrm', '--source', 'intake', '--apply'], { cwd })
  server.once((request) => server.isWrite(request) && child.kill('SIGKILL'), 'hang')
  await once(child, 'close')
  expect(JSON.parse(await kithwise('push civicrm --apply --json'))).toMatchObject({
    created: 3,
    updated: 1,
    skipped: 0,
  })
  expect(server.people()).toHaveLength(4)
  expect(await kithwise('push civicrm --undo')).toContain('The push created 3 contacts')
  expect(await kithwise('verify')).toContain('is whole')
})
