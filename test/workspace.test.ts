import { spawn } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { readdirSync, readFileSync, watch, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { describe, expect, test } from 'vitest'
import { readChainLines } from '../src/reconcile/workspace/audit/chain-file.ts'
import { verifyChain } from '../src/reconcile/workspace/audit/verify-chain.ts'
import { chainHead } from '../src/reconcile/workspace/journal.ts'
import { CLI, kithwise } from './support/cli.ts'
import { CLIENTS, crowd, csv, everythingIn, scratchWorkspace } from './support/workspace.ts'

type Space = ReturnType<typeof scratchWorkspace>

function expectSound(space: Space) {
  expect(space.open().db.column('PRAGMA integrity_check')).toEqual(['ok'])
  expect(verifyChain(readChainLines(space.out) ?? [], { recorded: chainHead(space.open()) }).problems).toEqual([])
  expect(readdirSync(space.out).filter((name) => name.endsWith('.tmp'))).toEqual([])
}

/** A process that rejects the queue pair by pair, and prints each action once it is acknowledged. */
function startReviewer(space: Space, reviewer: string) {
  const script = `
    import { writeSync } from 'node:fs'
    const { openReview } = await import(${JSON.stringify(new URL('../dist/reconcile/review/open-review.js', import.meta.url))})
    const review = await openReview({ folder: 'out' })
    for (const item of review.queue({ limit: 25 }).items) {
      writeSync(1, review.decide({ ...item, reviewer: '${reviewer}', verdict: 'different' }).action + '\\n')
    }
    await review.close()`
  return spawn(process.execPath, ['--input-type=module', '-e', script], {
    cwd: space.root,
    stdio: ['ignore', 'pipe', 'inherit'],
  })
}

describe('the commands', () => {
  test('a note cannot forge a line of the log, or turn one around', async () => {
    const space = scratchWorkspace()
    await space.run({ 'clients.csv': csv(CLIENTS) })
    const note = 'twins\n     9  2020-01-01 10:00  Ben  approve\u2028x\u202Eevorppa'
    await kithwise(['decide', 'reject', '4', '5', '--reviewer', 'An\ra', '--note', note], { cwd: space.root })
    const { stdout } = await kithwise(['decide', 'log'], { cwd: space.root })
    expect(stdout.trimEnd().split(/[\n\r\u2028\u202E]/)).toEqual([
      expect.any(String),
      expect.stringContaining('twins ↵'),
    ])
  })

  test('reconcile, explain, decide, sources, forget and destroy', async () => {
    const space = scratchWorkspace({ 'clients.csv': csv(CLIENTS) })
    const run = async (line: string) => {
      const { stdout, stderr, status } = await kithwise(line.split(' '), { cwd: space.root })
      return `${status} ${stdout}${stderr}`
    }
    expect(await run('reconcile --verbose clients.csv --no-egress')).toMatch(
      /^0 .*dob +dob +9 +9.*9 records -> 7 people.*may be twins.*No-egress mode is on/s,
    )
    expect(await run('explain clients:2')).toMatch(/^0 P000001: 3 records.*merged automatically.*birth date/s)
    expect(await run('explain clients:4 clients:5')).toMatch(/^0 Two people.*waiting for review.*twins/)
    expect(await run('decide approve clients:4 clients:5')).toMatch(/^2 .*--reviewer/)
    expect(await run('decide approve clients:4 who@example.org --reviewer Ana')).toMatch(
      /^2 Error: No record.*second name given\.\n[^@]*$/,
    )
    expect(await run('decide approve clients:4 clients:5 --reviewer Ana --out out')).toMatch(
      /^0 They are one person, P000002/,
    )
    expect(space.read('resolved.csv')).toHaveLength(6)
    expect(JSON.parse((await run('decide undo 1 --reviewer Ana --json')).slice(2))).toMatchObject({
      effect: 'undone',
      queued: 2,
    })
    expect(await run('decide log')).toMatch(/Ana +same, undone/)
    expect(await run('sources')).toMatch(/clients +9/)
    expect(await run('forget clients:8')).toMatch(/^0 Deleted: 1 record of P000006/)
    expect(await run('destroy')).toMatch(/^2 .*--older-than/)
    expect(await run('destroy --older-than 0d')).toMatch(/^0 Deleted: 8 records/)
  })

  test('a run gives a warning once, and --verbose gives it again', async () => {
    const space = scratchWorkspace({ 'clients.csv': csv([...CLIENTS, '10,Odile,Marchand']) })
    const warnings = async (...flags: string[]) =>
      (await kithwise(['reconcile', 'clients.csv', ...flags], { cwd: space.root })).stderr.match(/^Warning: .*/gm)
    const first = await warnings()
    expect(first).toHaveLength(1)
    expect(await warnings()).toBeNull()
    expect(await warnings('--verbose')).toEqual(first)
  })

  test('a first run says that it left differing amounts empty', async () => {
    const gifts = ['name,email,Amount', ...[25, 25, 500].map((amount) => `Ana Ruiz,ana@example.org,${amount}`)]
    const space = scratchWorkspace({ 'gifts.csv': gifts.join('\n') })
    const { stderr } = await kithwise(['reconcile', 'gifts.csv'], { cwd: space.root })
    expect(stderr).toMatch(/Warning: .*Amount.*other_values\.csv/s)
  })

  test('the summary says which way a consent column reads, and explain why someone is withheld', async () => {
    const rows = `id,name,dob,address,Consent,Consent date,Do not contact
1,Ana Ruiz,1980-02-13,1 Oak St,Y,2024-01-15,
2,Marcus Okafor,1991-11-22,9 Quarry Road,Y,,x
3,Peter Okafor,1991-11-22,9 Quarry Road,Y,,
`
    const space = scratchWorkspace({ 'clients.csv': rows })
    const run = async (line: string) => (await kithwise(line.split(' '), { cwd: space.root })).stdout
    expect(await run('reconcile --verbose clients.csv')).toMatch(
      /Consent date +consent date\n +Do not contact +opt-out/,
    )
    expect(await run('explain clients:1')).not.toContain('Withheld')
    expect(await run('explain clients:2')).toContain('Withheld for consent: revoked')
    expect(await run('explain clients:3')).toContain('Withheld for consent: awaiting review')
    await space.run({ 'clients.csv': rows.replace(/^2,.*\n/m, '') })
    expect(await run('explain clients:3')).toContain('A no from an earlier run is kept')
  })

  test('a key encrypts the workspace, also one that was plain, and no file of values is left', async () => {
    const space = scratchWorkspace()
    writeFileSync(join(space.root, 'safehouse.csv'), csv(CLIENTS))
    const env = { KEY: randomBytes(32).toString('base64'), OTHER: randomBytes(32).toString('base64') }
    const run = (line: string) => kithwise(line.split(' '), { cwd: space.root, env })
    await run('reconcile safehouse.csv')
    expect(await run('reconcile safehouse.csv --key-env KEY')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('encrypted'),
    })
    expect(await run('decide reject 4 5 --reviewer Ana --key-env KEY')).toMatchObject({ status: 0 })
    expect(everythingIn(space.out)).not.toMatch(/quintanilla|safehouse|first_name/)
    expect(await run('explain 4')).toMatchObject({ status: 2, stderr: expect.stringContaining('--key-file') })
    expect(await run('reconcile safehouse.csv --key-env OTHER')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('does not open'),
    })
    expect(await run('destroy --older-than 0d --key-env KEY')).toMatchObject({ status: 0 })
  })
})

describe('a killed process', () => {
  test('loses no verdict that it acknowledged', async () => {
    const space = scratchWorkspace()
    await space.run({ 'clients.csv': csv(crowd(600)) })
    const acknowledged: number[] = []
    for (const killAfter of [1, 9]) {
      const reviewer = startReviewer(space, 'Ana')
      let seen = 0
      for await (const line of createInterface(reviewer.stdout)) {
        acknowledged.push(Number(line))
        if (++seen === killAfter) reviewer.kill('SIGKILL')
      }
    }
    const review = await space.review()
    expect(acknowledged.length).toBeGreaterThanOrEqual(10)
    expect(review.history({ limit: 1000 }).items.map(({ id }) => id)).toEqual(expect.arrayContaining(acknowledged))
    await review.flush()
    expect(space.read('review_queue.csv')).toHaveLength(review.queue().total)
    expectSound(space)
  })

  test.skipIf(process.platform === 'win32')('leaves no hidden file when an export is interrupted', async () => {
    const space = scratchWorkspace({ 'out/export/.keep': '' })
    await space.run({ 'clients.csv': csv(crowd(3000)) })
    const child = spawn(process.execPath, [CLI, 'export', '--format', 'xlsx'], { cwd: space.root })
    const watcher = watch(join(space.out, 'export'), () => child.killed || child.kill('SIGINT'))
    await once(child, 'close')
    watcher.close()
    expect(readdirSync(join(space.out, 'export')).filter((name) => name.endsWith('.tmp'))).toEqual([])
  })

  test.each([
    ['storing the run', /^workspace\.db-wal$/, 'change'],
    ['writing the files', /^\.resolved\.csv\..*\.tmp$/, 'rename'],
  ])('leaves whole files and no lock when it dies while %s', async (_, file, event) => {
    const space = scratchWorkspace({ 'more.csv': csv(crowd(1500, 2)) })
    await space.run({ 'clients.csv': csv(CLIENTS) })
    const child = spawn(process.execPath, [CLI, 'reconcile', 'more.csv'], { cwd: space.root })
    const watcher = watch(space.out, (kind, name) => kind === event && file.test(name ?? '') && child.kill('SIGKILL'))
    await once(child, 'close')
    watcher.close()

    expect([9, 1509]).toContain(space.read('members.csv').length)
    expect(readFileSync(join(space.out, 'resolved.csv'), 'utf8')).toMatch(/\d{5}\n$/)
    const { records } = await space.run({})
    expect([9, 1509]).toContain(records)
    expect(space.read('members.csv')).toHaveLength(records)
    expectSound(space)
  })
})

describe('several processes at once', () => {
  test('three first runs all end up in one workspace', async () => {
    const space = scratchWorkspace({
      'a.csv': csv(crowd(200, 1)),
      'b.csv': csv(crowd(200, 2)),
      'c.csv': csv(crowd(200, 3)),
    })
    const runs = await Promise.all(
      ['a.csv', 'b.csv', 'c.csv'].map((name) => kithwise(['reconcile', name], { cwd: space.root })),
    )
    expect(runs.map(({ status, stderr }) => status && stderr)).toEqual([0, 0, 0])
    expect(Object.keys(space.people('record'))).toHaveLength(600)
    expectSound(space)
  })

  test('two reviewers and a run lose nothing', async () => {
    const space = scratchWorkspace({ 'more.csv': csv(crowd(200, 2)) })
    await space.run({ 'clients.csv': csv(crowd(600)) })
    const reviewers = ['Ana', 'Ben'].map((name) => once(startReviewer(space, name), 'exit'))
    const run = await kithwise(['reconcile', 'more.csv'], { cwd: space.root })
    expect([run.status, ...(await Promise.all(reviewers)).map(([status]) => status)]).toEqual([0, 0, 0])
    const review = await space.review()
    expect(review.history().total).toBe(50)
    expect(space.read('members.csv')).toHaveLength(800)
    expect(space.read('review_queue.csv')).toHaveLength(review.queue().total)
    expectSound(space)
  })
})
