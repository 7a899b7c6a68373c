import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { largeFile, PLANTED } from '../bench/speed/inputs/large-files.ts'
import { rewriteSource } from '../src/formats/text/formats.ts'
import { createDetector } from '../src/protect/detect/detect.ts'
import { joinSettled } from '../src/protect/detect/scanner.ts'
import { inTwoPassesAsync } from '../src/protect/detect/second-pass.ts'
import { byColumns } from '../src/protect/files/columns.ts'
import { Unpacker } from '../src/protect/files/packed-finds.ts'
import { BatchSearch } from '../src/protect/files/search.ts'
import { partScanner } from '../src/protect/files/threads/part-scanner.ts'
import { FilePool } from '../src/protect/files/threads/pool.ts'
import { Protector } from '../src/protect/replace/protector.ts'
import { kithwise, scratchFolder } from './support/cli.ts'

const policy = { deny: ['replica'], paths: { exclude: ['phone', '*.phone'] } }
const detector = createDetector(policy)
const deterministic = { mode: 'deterministic', key: new Uint8Array(32) } as const

/** `later` is what the second reading finds in the file. */
async function protectText(name: string, text: string, options: object, threads?: number, later = text) {
  async function* bytes(content: string) {
    const size = 5000 * (threads ?? 3)
    for (let at = 0; at < content.length; at += size) yield Buffer.from(content.slice(at, at + size))
  }
  const counts = {}
  const protector = new Protector(options, undefined, byColumns(createDetector(options.policy)))
  const [search, pool] = [new BatchSearch(protector), threads ? new FilePool(protector, options, threads) : undefined]
  const chunks = []
  try {
    await search.learn({ label: name, name, bytes: bytes(text) }, pool)
    const rewriting = search.rewriting(name, protector.openDocument(counts), pool)
    for await (const chunk of rewriteSource({ label: name, name, bytes: bytes(later) }, rewriting)) chunks.push(chunk)
  } finally {
    await pool?.close()
  }
  return { text: Buffer.concat(chunks).toString(), counts }
}

const rows = (count: number, row: (at: number) => string) => Array.from({ length: count }, (_, at) => row(at)).join('')

describe('with a worker thread', () => {
  const [csv, jsonl] = (['csv', 'jsonl'] as const).map((layout) => [...largeFile(layout, 1)].join(''))
  test.for([
    ['visits.csv', csv, {}],
    ['visits.jsonl', jsonl, deterministic],
    ['visits.json', `[${jsonl.trim().replaceAll('\n', ',\n')}]`, {}],
  ] as const)('%s gets the tokens that one thread gives', async ([name, text, options]) => {
    const threaded = await protectText(name, text, { ...options, policy }, 2)
    expect(threaded).toEqual(await protectText(name, text, { ...options, policy }))
    expect(threaded.text).not.toMatch(PLANTED)
    expect(threaded.text).toContain('(415) 555')
  })

  test('a new header, stray quotes and cells of many lines keep their meaning in every section', async () => {
    const filler = 'a long remark that fills the row so that there are many sections. '.repeat(2)
    const text = [
      'item,note\r\nlamp,bluewhale\r\n',
      rows(2500, (at) => `${at % 700 === 0 ? 'a 5" nail' : 'lamp'},"${filler}\r\nand a second line"\r\n`),
      'username,password,note\r\n',
      rows(1500, (at) => `tmoyo${at},${at === 1499 ? 'bluewhale' : `quartz${at}`},${filler}\r\n`),
    ].join('')
    const threaded = await protectText('joined.csv', text, deterministic, 2)
    expect(threaded).toEqual(await protectText('joined.csv', text, deterministic))
    expect(threaded.text).not.toMatch(/bluewhale|quartz|tmoyo/)
    expect(threaded.text.replace(/<\w+>/g, '*')).toBe(text.replace(/bluewhale|quartz\d+|tmoyo\d+/g, '*'))
  })

  test('a key that repeats is hidden on every line, even after it was harmless in another place', async () => {
    const record = { kept: { 'ana@example.org': 1 }, seen: { 'ana@example.org': 2 }, bluewhale: 3, replica: 4 }
    const line = `${JSON.stringify({ ...record, '{"item":"bo@example.org"}': 5 })}\n`
    const text = `${line.repeat(3000)}{"password":"bluewhale"}\n`
    const options = { ...deterministic, policy: { deny: ['replica'], paths: { exclude: ['kept'] } } }
    const threaded = await protectText('keys.jsonl', text, options, 2)
    expect(threaded).toEqual(await protectText('keys.jsonl', text, options))
    expect(threaded.text.match(/@example\.org/g)).toHaveLength(3000)
    expect(threaded.text).not.toMatch(/bluewhale|replica/)
  })

  test.for(['csv', 'jsonl', 'log'] as const)(
    'a %s file that changes between the readings leaks nothing',
    async (layout) => {
      const text = [...largeFile(layout, 1)].join('')
      const later = text.slice(0, 70_000) + text.slice(70_000).replaceAll('@example.org', '.b@example.org')
      const grown = later + text.slice(text.indexOf('\n') + 1, text.indexOf('\n', 9000) + 1)
      expect((await protectText(`visits.${layout}`, text, deterministic, 1, grown)).text).not.toMatch(PLANTED)
    },
  )

  test('a fault far down is reported with its own line', async () => {
    const lines = rows(9000, (at) => `{"item":"lamp","count":${at % 10},"shelf":"upper"}\n`)
    await expect(protectText('items.jsonl', `${lines}{"item":}\n`, deterministic, 2)).rejects.toThrow(/line 9001/)
  })

  test('parts that end inside keys, names and emoji give the detections of the whole', async () => {
    const key = `-----BEGIN PRIVATE KEY-----\n${'MIIEvQIBADANBgkqhkiG9w0BAQEFAASC\n'.repeat(600)}-----END PRIVATE KEY-----\n`
    const log = [...largeFile('log', 1)].join('')
    const text = `${log.slice(0, 20_000)}${key}${'😀 Ana Ruiz '.repeat(2000)}${log}`
    const pool = new FilePool(new Protector({ policy }, undefined, detector), { policy }, 2)
    const scanner = inTwoPassesAsync(partScanner(pool, 15_001), detector.secondPass({ isWhole: true }))
    const pieces = [await scanner.push(text.slice(0, 90_000)), await scanner.push(text.slice(90_000))]
    pieces.push(await scanner.end())
    await pool.close()
    expect(joinSettled(pieces)).toEqual({ offset: 0, text, detections: detector.detect(text) })
  })

  test('the worker answers by its own detector, and the caller does the jobs of one that has failed', async () => {
    const job = { texts: ['ana@example.com'], fields: [undefined] }
    const typeFound = async (workersPolicy: object) => {
      const pool = new FilePool(new Protector({}), { policy: workersPolicy }, 2)
      const found = await pool.start('detectValues', job)()
      await pool.close()
      return new Unpacker(found).finds()[0]?.type
    }
    expect(await typeFound({ types: ['PHONE'] })).toBeUndefined()
    expect(await typeFound({ extends: 'no such policy' })).toBe('EMAIL')
  })
})

test('the command writes the same large log on three threads as on one', async () => {
  const lines = [...largeFile('log', 1)].join('').split('\n')
  const cwd = scratchFolder({ 'app.log': lines.map((line) => line.padEnd(4400)).join('\n') })
  const env = { KEY: Buffer.alloc(32, 7).toString('base64') }
  const outputs = []
  for (const threads of ['1', '3']) {
    const flags = ['--mode', 'deterministic', '--key-env', 'KEY', '--threads', threads, '--output', threads]
    expect(await kithwise(['protect', 'app.log', ...flags], { cwd, env })).toMatchObject({ status: 0, stderr: '' })
    outputs.push(readFileSync(join(cwd, threads), 'utf8'))
  }
  expect(outputs[0] === outputs[1]).toBe(true)
  expect(outputs[0].match(/<IP_ADDRESS_\w{12}>/g)).toHaveLength(1000)
}, 60_000)
