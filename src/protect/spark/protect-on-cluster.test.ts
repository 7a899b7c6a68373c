import { randomBytes } from 'node:crypto'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { scratchFolder } from '../../../test/support/cli.ts'
import { inEnglish } from '../../../test/support/notices.ts'
import { PipedCluster } from '../../../test/support/piped-cluster.ts'
import { readCsv } from '../../../test/support/workspace.ts'
import type { Shape } from '../../formats/parquet/shapes.ts'
import { TEXT } from '../../formats/parquet/values.ts'
import { ParquetFile, RowGroupWriter } from '../../formats/parquet/write-parquet.ts'
import { protectFiles } from '../files/protect-files.ts'
import { checkProtection, KEY_HALF, protectOnCluster } from './protect-on-cluster.ts'

const key = randomBytes(32)
const protection = { mode: 'deterministic', policy: {}, key } as const
const VISITS = `Name,Email,Visits,Note
Marisol Quintanilla,marisol@example.com,3,"Called Marisol, then
her landlord on 503-555-0142"
Gregor Halvorsen,gregor@example.com,1,Café\tvoucher
`

async function protect(inputs: string[]) {
  const half = randomBytes(32).toString('hex')
  vi.stubEnv(KEY_HALF, half)
  onTestFinished(() => void vi.unstubAllEnvs())
  const cluster = new PipedCluster()
  return { cluster, half, ...(await protectOnCluster(cluster, { inputs, to: 'safe', protection, half })) }
}

test('gives the tokens of one machine, and sends no key', async () => {
  const root = scratchFolder({ 'visits.csv': VISITS })
  const [path, output] = [join(root, 'visits.csv'), join(root, 'safe.csv')]
  const { cluster, counts, half } = await protect([path])
  const alone = await protectFiles(
    { paths: [path], output, protection, ownFiles: [], send: async () => {} },
    { warn() {}, refuse() {} },
  )
  expect(cluster.result('safe/visits')).toEqual(readCsv(output))
  expect(counts).toEqual(alone.counts)
  expect(JSON.stringify(cluster.result('safe/visits'))).not.toMatch(/marisol|gregor|0142/i)
  for (const secret of [key.toString('hex'), key.toString('base64'), `${[...key]}`, half])
    expect(cluster.sent.join()).not.toContain(secret)
})

test("the parts of a table become one, and the values in their folders' names are hidden too", async () => {
  const parts = ['phone=503-555-0142/part-0.parquet', 'phone=503-555-0177/part-0.parquet']
  const root = join(scratchFolder(Object.fromEntries(parts.map((part) => [`calls/${part}`, '']))), 'calls')
  for (const part of parts) {
    const file = new ParquetFile(['email', 'topic'])
    file.add(['marisol@example.com', 'rent'])
    writeFileSync(join(root, part), Buffer.concat(file.content()))
  }
  const { cluster, tables } = await protect([root])
  expect(tables).toEqual([{ output: 'safe/calls', files: 2, rows: 2 }])
  const row = { email: expect.stringMatching(/^<EMAIL_/), topic: 'rent', phone: expect.stringMatching(/^<PHONE_/) }
  expect(cluster.result('safe/calls')).toEqual([row, row])
})

const leaf = (annotation): Shape => ({ kind: 'leaf', type: { ...TEXT, annotation } })
const field = (name: string, shape: Shape) => ({ name, key: name, shape })
const [WORDS, BYTES] = [leaf(TEXT.annotation), leaf({ type: 'BYTE_ARRAY' })]
const NULLS = leaf({ type: 'INT32', logical_type: { type: 'NULL' } })
const CARD: Shape = { kind: 'struct', fields: [field('kind', WORDS), field('scan', BYTES)] }
const PHOTO = Buffer.from([0xff, 0xd8, 0, 1])

test.each([
  ['binary and empty', [BYTES, PHOTO], [BYTES, null], [undefined, undefined]],
  ['empty and binary', [BYTES, null], [BYTES, PHOTO], [undefined, undefined]],
  ['binary and of no type', [BYTES, PHOTO], [NULLS, null], [undefined, undefined]],
  [
    'binary within',
    [CARD, { kind: 'a', scan: PHOTO }],
    [CARD, { kind: 'b', scan: null }],
    ['{"kind":"a"}', '{"kind":"b"}'],
  ],
  ['of no type and nested', [NULLS, null], [CARD, { kind: 'b', scan: null }], ['', '{"kind":"b","scan":null}']],
] as const)('parts stay one table, where a column is %s', async (_, first, second, extras) => {
  const root = join(scratchFolder({ 'calls/part-0.parquet': '', 'calls/part-1.parquet': '' }), 'calls')
  for (const [at, [shape, value]] of [first, second].entries()) {
    const writer = new RowGroupWriter([field('extra', shape), field('email', WORDS)])
    const bytes = [writer.write([[value], ['marisol@example.com']]), writer.finish()]
    writeFileSync(join(root, `part-${at}.parquet`), Buffer.concat(bytes))
  }
  const { cluster, tables, counts } = await protect([root])
  expect([tables, counts]).toEqual([[{ output: 'safe/calls', files: 2, rows: 2 }], { EMAIL: 2 }])
  const rows = cluster.result('safe/calls')
  expect(rows.map(({ email }) => email)).toEqual(Array(2).fill(expect.stringMatching(/^<EMAIL_/)))
  expect(rows.map(({ extra }) => (extra === null ? '' : extra)).sort()).toEqual(extras)
})

test('nested columns stay whole', async () => {
  const { cluster } = await protect(['test/fixtures/parquet/arrow.parquet'])
  const [row] = cluster.result('safe/arrow')
  expect(JSON.parse(row.children)[0].first_name).toMatch(/^<[A-Z_]+_/)
  expect(Object.keys(row).filter((header) => header.includes('.'))).toEqual([])
})

test('refuses a file that is no table, and a mode that numbers', async () => {
  await expect(protect([scratchFolder({ 'visits.csv': VISITS, 'note.txt': 'Ask Marisol' })])).rejects.toThrow(
    'note.txt is not named as a table',
  )
  expect(() => checkProtection({ ...protection, policy: { modes: { EMAIL: 'numbered' } } })).toThrow(
    'The numbered mode',
  )
})

test('names a column whose type Spark cannot write', async () => {
  const { warnings } = await protect(['test/fixtures/parquet/typed.parquet'])
  expect(inEnglish(warnings).join()).toContain('column "row" with its own type')
  expect(inEnglish(warnings).join()).not.toContain('"score"')
})
