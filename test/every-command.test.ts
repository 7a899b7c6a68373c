import { spawn } from 'node:child_process'
import { once } from 'node:events'
import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs'
import { constants, tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Command } from 'commander'
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { createProgram } from '../src/cli/program.ts'
import { packagePath } from '../src/platform/package.ts'
import { CLI, kithwise, scratchFolder } from './support/cli.ts'
import { civicrmStandIn } from './support/crm/civicrm.ts'
import { timestampAuthority } from './support/timestamp-authority.ts'
import { everythingIn } from './support/workspace.ts'

/** A use of every command, in an order that works in a copy of examples/. A new command needs a line here. */
const USES = [
  'demo',
  'init demo/intake.csv',
  'reconcile demo/intake.csv demo/visits.csv',
  'review --port 0 --no-browser',
  'explain P000001',
  'decide unsure intake:IN-2408 visits:V5021 --reviewer Ana',
  'decide approve intake:IN-2408 visits:V5021 --reviewer Ana',
  'decide undo 2 --reviewer Ana',
  'decide reject intake:IN-2408 visits:V5021 --reviewer Ana',
  'decide log',
  'export --format csv',
  'counts --by programme',
  'find Halloran',
  'todo',
  'compare migration/old.csv migration/new.csv --to compared',
  'sources list',
  'sources remove visits',
  'forget P000001',
  'destroy --older-than 30d --dry-run',
  'reconcile refusal.csv gift.csv --out lifted',
  'sources remove refusal --out lifted',
  'consent lift P000001 --reviewer Ana --out lifted',
  'consent log --out lifted',
  'pull civicrm --endpoint SERVER --auth-env CRM_TOKEN --out pulled',
  'push webhook --endpoint SERVER --auth-env CRM_TOKEN --source intake',
  'stamp --tsa-url SERVER',
  'verify',
  'keygen --output my.key',
  'scan demo/notes',
  'protect demo/notes/coaching.txt --vault my.vault --key-file my.key --output safe.txt',
  'restore safe.txt --vault my.vault --key-file my.key',
  'share demo/intake.csv --to release --key-file my.key --out shared',
  'lookup PSEUDONYM --key-file my.key --out shared',
  'proxy --upstream http://127.0.0.1:1 --port 0',
  'serve --port 0',
  'eval linkage evaluate/people.csv --truth evaluate/truth.csv',
  'eval detection evaluate/labelled.jsonl --output result.json',
  'eval compare result.json result.json',
  'eval extraction intake-labels.jsonl',
  'eval equity',
]

function withSubcommands(command: Command, name = command.name()): { name: string; command: Command }[] {
  return [{ name, command }, ...command.commands.flatMap((inner) => withSubcommands(inner, `${name} ${inner.name()}`))]
}

const COMMANDS = withSubcommands(createProgram())

function copyOfExamples() {
  const folder = scratchFolder()
  cpSync(packagePath('examples'), folder, { recursive: true })
  return folder
}

function firstPseudonym(cwd: string) {
  return /PERSON_\w+/.exec(everythingIn(join(cwd, 'release')).toUpperCase().replaceAll('PERSON_ID', ''))?.[0] ?? ''
}

/** Runs a command whose reader has gone, and gives what it tried to write. A server is stopped once it listens. */
async function runUnread(use: string, cwd: string) {
  const terminal = new URL('./support/pretend-terminal.mjs', import.meta.url).href
  const child = spawn(process.execPath, ['--import', terminal, CLI, ...use.split(' ')], {
    cwd,
    env: { ...process.env, NO_COLOR: '1', FORCE_COLOR: undefined },
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
  })
  onTestFinished(() => void child.kill())
  child.stdout?.destroy()
  child.stderr?.destroy()
  let written = ''
  child.stdio[3]?.on('data', (chunk) => {
    written += chunk
    if (use.includes('--port') && written.includes('http://') && !child.killed) child.kill()
  })
  const [status] = await once(child, 'close')
  return { written, status }
}

test.for(COMMANDS)('$name has help with a description and an example', ({ name, command }) => {
  let help = ''
  command.configureOutput({ writeOut: (written) => (help += written) }).outputHelp()
  expect(command.description()).not.toBe('')
  expect(help.split(/^Examples?:$/m)[1]).toContain(name)
})

describe('with NO_COLOR and a closed pipe', () => {
  let cwd = ''
  beforeAll(() => {
    cwd = mkdtempSync(join(tmpdir(), 'kithwise-'))
    cpSync(packagePath('examples'), cwd, { recursive: true })
    writeFileSync(join(cwd, 'refusal.csv'), 'Name,Email,Consent\nNell Okafor,nell@example.com,No\n')
    writeFileSync(join(cwd, 'gift.csv'), 'Name,Email,Amount\nNell Okafor,nell@example.com,20.00\n')
    return () => rmSync(cwd, { recursive: true, force: true })
  })

  test('every command is tried', () => {
    const leaves = COMMANDS.filter(({ command }) => command.commands.length === 0).map(({ name }) => name)
    const untried = leaves.filter((name) => !USES.some((use) => `kithwise ${use} `.startsWith(`${name} `)))
    // spark.test.ts has these, since each start of Spark takes many seconds.
    expect(untried).toEqual(['kithwise spark reconcile', 'kithwise spark protect', 'kithwise spark stage'])
  })

  test.for(['--help', ...USES])('%s succeeds in plain text', async (use, context) => {
    const start = () => (use.startsWith('stamp') ? timestampAuthority(context, 'ec') : civicrmStandIn())
    const server = use.includes('SERVER') ? (await start()).origin : ''
    const { written, status } = await runUnread(
      use.replace('PSEUDONYM', () => firstPseudonym(cwd)).replace('SERVER', server),
      cwd,
    )
    expect(status, written).toBe(0)
    expect(written).not.toBe('')
    expect(written).not.toMatch(/EPIPE|^Error:/m)
    expect(written).not.toContain('\x1b')
  })

  test('the files were written, and nothing is left half done', () => {
    expect(existsSync(join(cwd, 'out/resolved.csv'))).toBe(true)
    expect(readdirSync(cwd, { recursive: true }).filter((name) => /\.(tmp|vault\.lock)$/.test(name))).toEqual([])
  })
})

test('a closed pipe hides no failure', async () => {
  const cwd = copyOfExamples()
  await runUnread('reconcile demo/intake.csv', cwd)
  appendFileSync(join(cwd, 'out/provenance.jsonl'), '{}\n')
  expect((await runUnread('verify', cwd)).status).toBe(1)
  expect((await runUnread('scan demo/notes --fail-on-find', cwd)).status).toBe(1)
  expect((await runUnread('scan missing.txt demo/notes', cwd)).status).toBe(2)
})

test('a vault keeps the tokens that went out before the pipe closed', async () => {
  const cwd = scratchFolder({ 'long.log': 'Mail ana@example.com\n'.repeat(20_000) })
  const vault = '--vault my.vault --key-file my.key'
  await kithwise(['keygen', '--output', 'my.key'], { cwd })
  expect((await runUnread(`protect long.log --output - ${vault}`, cwd)).status).toBe(0)
  const { stdout } = await kithwise(['restore', ...vault.split(' ')], { cwd, input: '<EMAIL_1>' })
  expect(stdout).toBe('ana@example.com')
})

test('a slow pipe that goes to a file loses a value long before the place that gives it away', async () => {
  const cwd = scratchFolder()
  const child = spawn(process.execPath, [CLI, 'protect', '-', '--output', 'safe.txt'], { cwd })
  child.stdin.write(`Try marmalade first.\n${'Nothing happened on this day.\n'.repeat(5000)}`)
  await sleep(2000)
  child.stdin.end('My password is marmalade.\n')
  expect(await once(child, 'close')).toEqual([0, null])
  expect(readFileSync(join(cwd, 'safe.txt'), 'utf8')).not.toContain('marmalade')
})

// On Windows, Node can only kill a child outright.
test.skipIf(process.platform === 'win32').for(['SIGINT', 'SIGTERM', 'SIGHUP'] as const)(
  '%s leaves no half-written file',
  async (signal) => {
    const cwd = scratchFolder()
    const child = spawn(process.execPath, [CLI, 'protect', '-', '--output', 'safe.txt'], { cwd })
    onTestFinished(() => void child.kill())
    // A shorter pipe is read to its end before any file is made. The signal breaks this one.
    child.stdin.on('error', () => {}).write('Mail ana@example.com\n'.repeat(820_000))
    while (readdirSync(cwd).length === 0) await sleep(20)
    child.kill(signal)
    expect(await once(child, 'close')).toEqual([128 + constants.signals[signal], null])
    expect(readdirSync(cwd)).toEqual([])
  },
)
