import { randomBytes } from 'node:crypto'
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchFolder } from '../../../test/support/cli.ts'
import { openParquet } from '../../formats/parquet/open-parquet.ts'
import { TEXT, valueTypeOf } from '../../formats/parquet/values.ts'
import { ParquetFile } from '../../formats/parquet/write-parquet.ts'
import { protectFiles } from './protect-files.ts'
import { restoreFiles } from './restore-files.ts'

const DATE = valueTypeOf({ type: 'INT32', converted_type: 'DATE' })
const BYTES = { ...TEXT, annotation: { type: 'BYTE_ARRAY' }, fromText: (text) => Buffer.from(text) }
const PARTS = [
  [],
  [['ana@example.com', '', '2024-05-01', '']],
  [['li@example.com', '1961-03-17', '2024-05-02', '\0\x01']],
  [],
]

test.each([
  ['parts', (at) => `part-${at}.parquet`],
  ['partitions', (at) => `batch=${at}/data_0.parquet`],
  ['files with the same columns', (at) => `gifts-${at}.parquet`],
])('%s keep one schema, though some are empty or all null', async (_, nameOf) => {
  const root = scratchFolder({})
  for (const [at, rows] of PARTS.entries()) {
    const file = new ParquetFile(['email', 'dob', 'paid_on', 'scan'], [TEXT, DATE, DATE, BYTES])
    for (const row of rows) file.add(row)
    const path = join(root, 'in', nameOf(at))
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(path, Buffer.concat(file.content()))
  }
  const schemasIn = (folder) =>
    Promise.all(
      PARTS.map(async (_, at) => {
        const { columns } = await openParquet(readFileSync(join(root, folder, nameOf(at))), 'f')
        return columns.map(({ name, shape }) => `${name} ${shape.type.annotation.converted_type}`).join()
      }),
    )
  const vault = { path: join(root, 'vault'), key: randomBytes(32) }
  const between = (from, to) => ({
    paths: [join(root, from)],
    output: join(root, to),
    vault,
    ownFiles: [],
    send: async () => {},
  })
  const reporter = { warn() {}, refuse() {} }

  const { counts } = await protectFiles({ ...between('in', 'safe'), protection: {} }, reporter)
  expect(await schemasIn('safe')).toEqual(PARTS.map(() => 'email UTF8,dob UTF8,paid_on DATE'))
  expect([counts.EMAIL, readdirSync(join(root, 'safe')).length]).toEqual([2, 4])
  expect((await restoreFiles(between('safe', 'back'), reporter)).restored).toBe(3)
  expect(await schemasIn('back')).toEqual(PARTS.map(() => 'email UTF8,dob DATE,paid_on DATE'))
})
