import { execFile } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { expect, onTestFinished, test, vi } from 'vitest'
import { kithwise } from './support/cli.ts'
import { DEMO_TABLES, demoFile, startReview } from './support/running-app.ts'
import { CLIENTS, csv, scratchWorkspace } from './support/workspace.ts'

/** From here on, every process that the test starts notes its attempts to connect. */
function watchNetwork(folder: string) {
  const log = join(folder, 'network.log')
  writeFileSync(log, '')
  vi.stubEnv('NETWORK_LOG', log)
  vi.stubEnv('NODE_OPTIONS', `--import ${new URL('./support/watch-network.mjs', import.meta.url)}`)
  onTestFinished(() => void vi.unstubAllEnvs())
  return () => readFileSync(log, 'utf8')
}

test('under dv the whole flow attempts no connection, and its audit chain holds no value', {
  timeout: 120_000,
}, async () => {
  const space = scratchWorkspace()
  const attempts = watchNetwork(space.root)
  const run = async (...args: string[]) => {
    const { status, stdout, stderr } = await kithwise(args, { cwd: space.root })
    expect(status, stderr).toBe(0)
    return stdout
  }

  expect(await run('reconcile', ...DEMO_TABLES, '--policy-pack', 'dv')).toMatch(/outgoing connections|no.egress/i)
  const [{ left, right }] = space.read('review_queue.csv')
  for (const reviewer of ['Sam Okafor', 'Lee Varga'])
    await run('decide', 'approve', left, right, '--reviewer', reviewer)
  const app = await startReview(space.out)
  onTestFinished(() => app.stop())
  expect((await fetch(app.url)).ok).toBe(true)
  await app.stop()
  await run('export', '--format', 'xlsx')
  await run('counts', '--by', 'programme')
  await run('protect', demoFile('notes/home-visit.txt'), '--output', 'safe.txt', '--no-egress')
  await run('destroy', '--older-than', '0d')
  expect(await run('verify')).toContain('whole')
  expect(attempts()).toBe('')

  const chainPath = join(space.out, 'provenance.jsonl')
  const chain = readFileSync(chainPath, 'utf8')
  const kinds = chain
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).event.kind)
  expect([...new Set(kinds)]).toEqual(['run', 'verdict', 'export', 'counts', 'deletion'])
  expect(chain).not.toMatch(/okafor|varga|halloran|donors|intake|programme/i)
  writeFileSync(chainPath, chain.replace(/.*\n$/, ''))
  expect(await kithwise(['verify'], { cwd: space.root })).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('tail was cut'),
  })
})

test.each([
  ['default', 'network', 'fetch\n'],
  ['hipaa', 'policy', ''],
  ['dv', 'policy', ''],
])('in a %s workspace a connection fails as %s, and the watch sees %j', async (pack, code, seen) => {
  const server = createServer().listen(0, '127.0.0.1')
  onTestFinished(() => void server.close())
  await once(server, 'listening')
  const space = scratchWorkspace()
  await space.run({ 'clients.csv': csv(CLIENTS) }, { pack })
  const attempts = watchNetwork(space.root)
  const built = (path: string) => JSON.stringify(new URL(`../dist/${path}`, import.meta.url))
  const script = `
    import { connectTo } from ${built('platform/network/gate.js')}
    import { withWorkspace } from ${built('reconcile/workspace/with-workspace.js')}
    const connect = () => connectTo('http://127.0.0.1:${server.address().port}', { purpose: 'test' })('/')
    await withWorkspace({ folder: 'out' }, connect).catch((error) => console.log(error.code))`
  const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', script], {
    cwd: space.root,
  })
  expect([stdout.trim(), attempts()]).toEqual([code, seen])
})

test('a release, a lookup and protect with the lexicon attempt no connection, and are audited without a value', async () => {
  const space = scratchWorkspace({ 'clients.csv': csv(CLIENTS), 'note.txt': 'so gregr halvorsen came' })
  const attempts = watchNetwork(space.root)
  const options = { cwd: space.root, env: { KEY: Buffer.alloc(32, 7).toString('base64') } }
  const shared = await kithwise(['share', 'clients.csv', 'note.txt', '--to', 'release', '--key-env', 'KEY'], options)
  expect(shared.status, shared.stderr).toBe(0)
  const [pseudonym] = /<PERSON_\w+>/.exec(readFileSync(join(space.root, 'release/note.txt'), 'utf8'))
  const lookup = ['lookup', pseudonym, '--key-env', 'KEY', '--by', 'Sam Okafor']
  expect((await kithwise(lookup, options)).stdout).toContain('Gregor Halvorsen')
  expect(await kithwise([...lookup, '--namespace', 'other'], options)).toMatchObject({ status: 2, stdout: '' })

  const protect = async (...flags: string[]) =>
    (await kithwise(['protect', '-', ...flags], { ...options, input: 'we hope some pham files are near quarry rd' }))
      .stdout
  expect(await protect()).toContain('pham')
  expect(await protect('--out', 'out')).toBe('we hope some <PERSON_1> files are near <LOCATION_1>')
  expect((await kithwise(['verify'], options)).status).toBe(0)
  expect(attempts()).toBe('')

  const chain = readFileSync(join(space.out, 'provenance.jsonl'), 'utf8')
  expect(chain.match(/(?<="kind":")\w+/g)).toEqual(['run', 'release', 'lookup', 'lookup'])
  expect(chain).not.toMatch(/okafor|halvorsen|note|PERSON_/i)
})
