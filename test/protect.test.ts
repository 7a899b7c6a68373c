import { existsSync, linkSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { kithwise, scratchFolder } from './support/cli.ts'
import { writeTinyModel } from './support/tiny-model.ts'

const env = { KEY: Buffer.from(Array.from({ length: 32 }, (_, at) => at)).toString('base64') }
const vault = ['--vault', 'my.vault', '--key-env', 'KEY']
const binary = Uint8Array.from({ length: 600 }, (_, at) => at % 32)
const read = (...path: string[]) => readFileSync(join(...path), 'utf8')

describe('protect', () => {
  test('standard input goes to standard output, and nothing else does', async () => {
    expect(await kithwise(['protect', '-'], { input: 'Ask Maria Garcia at mg@example.com\n' })).toEqual({
      stdout: 'Ask <PERSON_1> at <EMAIL_1>\n',
      stderr: '',
      status: 0,
    })
  })

  test('a batch shares one numbering, goes on after a refusal and copies nothing that it could not read', async () => {
    const cwd = scratchFolder({
      'a.txt': 'a@example.com',
      'notes/b.bin': binary,
      'notes/broken.json': '{"to": "b@example.com"',
      'notes/old/c.md': 'b@example.com a@example.com',
    })
    const { stdout, stderr, status } = await kithwise(['protect', 'a.txt', 'missing.txt', 'notes', '--json'], { cwd })
    expect(status).toBe(2)
    expect(JSON.parse(stdout)).toMatchObject({ counts: { EMAIL: 3 }, refused: { length: 3 }, files: { length: 2 } })
    expect(stdout + stderr).not.toContain('@example')
    expect(read(cwd, 'a.safe.txt')).toBe('<EMAIL_1>')
    expect(read(cwd, 'notes.safe/old/c.md')).toBe('<EMAIL_2> <EMAIL_1>')
    expect(readdirSync(join(cwd, 'notes.safe'))).toEqual(['old'])
  })

  test.for(['a.txt', 'soft.txt', 'hard.txt', 'my.key'])('never writes over an input: --output %s', async (output) => {
    const cwd = scratchFolder({ 'a.txt': 'a@example.com', 'my.key': env.KEY })
    symlinkSync(join(cwd, 'a.txt'), join(cwd, 'soft.txt'))
    linkSync(join(cwd, 'a.txt'), join(cwd, 'hard.txt'))
    const before = read(cwd, output)
    const result = await kithwise(['protect', 'a.txt', '--key-file', 'my.key', '--output', output], { cwd })
    expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining('one of the inputs') })
    expect(read(cwd, output)).toBe(before)
  })

  test('warns when two keys of an object become one', async () => {
    const args = ['protect', '-', '--mode', 'generic', '--format', 'json']
    const apart = await kithwise(args, { input: '{"a@example.com":1}\n{"b@example.com":2}' })
    const together = await kithwise(args, { input: '{"a@example.com":1,"b@example.com":2}' })
    expect([apart.stderr, together.stderr]).toEqual(['', expect.stringContaining('line 1, column 20: two keys')])
  })

  test('a model adds to the built-in detectors', async () => {
    const cwd = scratchFolder({ 'a.txt': 'the zor a@example.com', 'b.json': '["the zor"]' })
    writeTinyModel(join(cwd, 'model'), { zor: 'B-PER' })
    await kithwise(['protect', 'a.txt', 'b.json', '--ml', '--model', 'model'], { cwd })
    expect(read(cwd, 'a.safe.txt') + read(cwd, 'b.safe.json')).toBe('the <PERSON_1> <EMAIL_1>["the <PERSON_1>"]')
  })

  test('flags add to a policy file', async () => {
    const cwd = scratchFolder({
      'policy.toml': `allow = ["help@example.com"]\n[[recognizers]]\ntype = "CASE"\npattern = 'C-\\d+'\n`,
    })
    const args = ['protect', '--policy', 'policy.toml', '--deny', 'bluebird', '--type-mode', 'EMAIL=deterministic']
    const input = 'help@example.com, paolo.rossi@example.com, C-12, bluebird'
    const { stdout } = await kithwise([...args, '--key-env', 'KEY', '--namespace', 'customer-42'], { cwd, env, input })
    expect(stdout).toBe('help@example.com, <EMAIL_OJUGQQMHDY2I>, <CASE_1>, <CUSTOM_1>')
  })

  test.for([
    [['--mode', 'deterministic'], 'needs a key'],
    [['--vault', 'my.vault'], 'needs a key'],
    [[...vault, '--mode', 'masked'], 'cannot be undone'],
    [['--key-env', env.KEY], 'not set'],
    [['--policy', 'strcit'], 'strict'],
    [['--types', 'EMIAL'], 'EMAIL'],
  ] as const)('refuses %j', async ([args, message]) => {
    const result = await kithwise(['protect', '-', ...args], { cwd: scratchFolder(), env, input: 'a@example.com' })
    expect(result).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(message) })
    expect(result.stderr).not.toContain(env.KEY)
  })
})

describe('a vault', () => {
  test('carries the numbering over runs, and gives back all but the chosen types', async () => {
    const cwd = scratchFolder({ 'a.txt': 'a@example.com 4111 1111 1111 1111' })
    await kithwise(['protect', 'a.txt', ...vault, '--never-restore', 'PAYMENT_CARD'], { cwd, env })
    const second = await kithwise(['protect', '-', ...vault], { cwd, env, input: 'b@example.com a@example.com' })
    expect(second.stdout).toBe('<EMAIL_2> <EMAIL_1>')

    const input = `${read(cwd, 'a.safe.txt')} <EMAIL_2> <EMAIL_3>`
    const restored = await kithwise(['restore', '-', ...vault], { cwd, env, input })
    expect(restored.stdout).toBe('a@example.com <PAYMENT_CARD_1> b@example.com <EMAIL_3>')
    expect(restored.stderr).toMatch(/not in this vault: <EMAIL_3>\n.*never restored: <PAYMENT_CARD_1>/)
    expect(read(cwd, 'my.vault')).not.toContain('example')
    expect(readdirSync(cwd).sort()).toEqual(['a.safe.txt', 'a.txt', 'my.vault'])
  })

  test('that another run holds is refused before anything is written', async () => {
    const cwd = scratchFolder({ 'a.txt': 'a@example.com' })
    writeFileSync(join(cwd, 'my.vault.lock'), String(process.pid))
    expect((await kithwise(['protect', 'a.txt', ...vault], { cwd, env })).stderr).toContain('in use by another run')
    expect(existsSync(join(cwd, 'a.safe.txt'))).toBe(false)
  })
})

describe('scan', () => {
  test('warns of a script that it cannot read', async () => {
    const { stdout, stderr } = await kithwise(['scan', '-'], { input: 'اتصلت سلمى أمس\n' })
    expect(stdout).toContain('UNREAD_TEXT')
    expect(stderr).toMatch(/^Warning: .*reported whole.*--ml/s)
  })

  const files = { 'a.txt': 'one\r\ntwo a@example.com', 'b.csv': 'n,email\n1,b@example.com', 'c.txt': '<EMAIL_1>' }

  test('gives type, place and detector, and never the value', async () => {
    const { stdout, status } = await kithwise(['scan', '.', '--json'], { cwd: scratchFolder(files) })
    expect(status).toBe(0)
    expect(stdout).not.toContain('example')
    expect(JSON.parse(stdout).findings).toMatchObject([
      { file: 'a.txt', place: 'line 2, column 5', type: 'EMAIL', detector: 'email', start: 9, end: 22 },
      { file: 'b.csv', place: 'row 2, column 2', type: 'EMAIL' },
    ])
  })

  test('can fail a job on a find', async () => {
    const cwd = scratchFolder(files)
    expect((await kithwise(['scan', 'a.txt', '--fail-on-find'], { cwd })).status).toBe(1)
    expect((await kithwise(['scan', 'c.txt', '--fail-on-find'], { cwd })).status).toBe(0)
  })
})

test('keygen prints a key, or writes one that it never replaces', async () => {
  const cwd = scratchFolder()
  expect(Buffer.from((await kithwise(['keygen'])).stdout, 'base64')).toHaveLength(32)
  await kithwise(['keygen', '--output', 'my.key'], { cwd })
  if (process.platform !== 'win32') expect(statSync(join(cwd, 'my.key')).mode & 0o777).toBe(0o600)
  expect((await kithwise(['keygen', '--output', 'my.key'], { cwd })).status).toBe(2)
})
