import { randomBytes } from 'node:crypto'
import { mkdirSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { kithwise, scratchFolder } from './support/cli.ts'
import { needSpark } from './support/needs.ts'
import { FOR_A_SMALL_RUN, readParts, TWO_EXECUTORS } from './support/spark.ts'
import { CLIENTS, csv, everythingIn, HEADER, readCsv } from './support/workspace.ts'

const FILE = "Zoë's clients; new.csv"
const NOTES = ['"two\nlines"', 'tab\tand é', '\\N', 'a\u2028b']
const FILES = {
  [FILE]: csv(
    CLIENTS.map((row, at) => `${row},${NOTES[at] ?? ''}`),
    `${HEADER},a.b; \`it's\``,
  ),
}

const sorted = (rows: object[]) => rows.map((row) => JSON.stringify(row)).sort()

test('two executors reconcile and protect as one machine does', { timeout: 600_000 }, async (context) => {
  const key = randomBytes(32)
  const cwd = scratchFolder(FILES)
  const logs = join(cwd, 'logs')
  mkdirSync(logs)
  const env = { SPARK_HOME: needSpark(context), KEY: key.toString('base64') }
  const run = async (...args: string[]) => {
    const { status, stderr } = await kithwise(args, { cwd, env })
    expect(status, stderr).toBe(0)
  }
  const spark = ['--', ...TWO_EXECUTORS, ...FOR_A_SMALL_RUN]
  const logged = ['enabled=true', 'compress=false', `dir=${logs}`].flatMap((setting) => [
    '--conf',
    `spark.eventLog.${setting}`,
  ])
  // In turn: two local clusters that start in one second share a folder.
  await run('spark', 'reconcile', FILE, '--to', 'result', ...spark)
  await run('spark', 'protect', FILE, '--to', 'safe', '--key-env', 'KEY', ...spark, ...logged)
  await run('reconcile', FILE)
  await run('protect', FILE, '--mode', 'deterministic', '--key-env', 'KEY', '--output', 'safe.csv')

  const withNumbers = (row: Record<string, string>) => ({ ...row, probability: Number(row.probability) })
  for (const name of ['members', 'resolved', 'review_queue']) {
    const [onSpark, alone] = [await readParts(join(cwd, 'result', name)), readCsv(join(cwd, 'out', `${name}.csv`))]
    expect(alone.length).toBeGreaterThan(1)
    expect(sorted(onSpark.map(withNumbers))).toEqual(sorted(alone.map(withNumbers)))
  }
  expect(readdirSync(join(cwd, 'result')).filter((name) => name.startsWith('_'))).toEqual([])
  await run('decide', 'reject', '4', '5', '--reviewer', 'Ana', '--out', 'result/workspace')

  const [table] = readdirSync(join(cwd, 'safe'))
  expect(await readParts(join(cwd, 'safe', table))).toEqual(readCsv(join(cwd, 'safe.csv')))
  const events = everythingIn(logs)
  expect(events).toContain('spark stage')
  for (const secret of [env.KEY, key.toString('hex')]) expect(events).not.toContain(secret.toLowerCase())
  expect(events).not.toMatch(/secret_half":"[0-9a-f]/)
})

test('without Spark, the command says how to install it', async () => {
  const { status, stderr } = await kithwise(['spark', 'reconcile', FILE, '--to', 'result'], {
    cwd: scratchFolder(FILES),
    env: { SPARK_HOME: '' },
  })
  expect([status, stderr]).toEqual([2, expect.stringContaining("pip install 'pyspark")])
})

test.for([
  ['_do-not-contact.csv', 'Spark does not read _do-not-contact.csv'],
  ['_delta_log/0.json', 'is a Delta table'],
])('a folder with %s is refused, since Spark would pass over that', async ([name, refusal]) => {
  const cwd = scratchFolder({ 'in/clients.csv': csv(CLIENTS), [`in/${name}`]: csv(CLIENTS) })
  const { status, stderr } = await kithwise(['spark', 'reconcile', 'in', '--to', 'result'], { cwd })
  expect([status, stderr]).toEqual([2, expect.stringContaining(refusal)])
})

test('a pack that forbids connections keeps the run on this machine', async () => {
  const cwd = scratchFolder({ ...FILES, 'home/bin/spark-sql': '' })
  const args = ['spark', 'reconcile', FILE, '--to', 'result', '--policy-pack', 'dv', '--', '--master=yarn']
  const { status, stderr } = await kithwise(args, { cwd, env: { SPARK_HOME: 'home' } })
  expect([status, stderr]).toEqual([2, expect.stringContaining('the dv policy pack forbids outgoing connections')])
})
