import { readFileSync } from 'node:fs'
import { Readable } from 'node:stream'
import { buffer } from 'node:stream/consumers'
import { expect, test } from 'vitest'
import { rewriteSource } from '../text/formats.ts'
import { openParquet } from './open-parquet.ts'
import type { Leaf } from './shapes.ts'
import { storedAs, type ValueType, valueTypeOf } from './values.ts'
import { parquetLike } from './write-parquet.ts'

/** Written by pyarrow. In int96-ranges, a nanosecond was then added to the column "both". */
const fixture = (name: string) => readFileSync(`test/fixtures/parquet/${name}.parquet`)

async function annotationsIn(bytes: Uint8Array) {
  const { columns } = await openParquet(bytes, 'f')
  return Object.fromEntries(columns.map(({ name, shape }) => [name, (shape as Leaf).type?.annotation]))
}

test.each([
  [0, 2700n, '00:45:00'],
  [1, -1500n, '-00:00:01.5'],
  [2, 97_200_000_000n, '27:00:00'],
  [3, 1n, '00:00:00.000000001'],
  [0, 0n, '00:00:00'],
])('a duration in unit %i of %s reads as an interval of PostgreSQL does', (unit, ticks, text) => {
  const type = valueTypeOf({ type: 'INT64', arrow: { kind: [18, unit] } }) as ValueType
  expect([type.toText(ticks), storedAs(type, text), storedAs(type, '45')]).toEqual([text, ticks, undefined])
})

test('a release keeps the unit of a duration, and the nanoseconds of an old timestamp', async () => {
  const like = async (name: string, header: string, cell: string) =>
    (await annotationsIn(Buffer.concat(await parquetLike({ label: 'f', bytes: fixture(name) }, [header], [[cell]]))))[
      header
    ]
  expect((await like('typed', 'lap', '00:45:00')).arrow?.kind).toEqual([18, 1])
  expect((await like('int96', 'seen_at', '2023-11-14T22:13:20.123456789')).logical_type).toMatchObject({
    unit: 'NANOS',
  })
})

test('an old timestamp stays one in a copy, or becomes text with a warning', async () => {
  const warnings: string[] = []
  const source = { label: 'f', name: 'f', bytes: Readable.from([fixture('int96-ranges')]) }
  const copy = await buffer(rewriteSource(source, { rewrite: () => [], warn: ({ code }) => warnings.push(code) }))
  expect(await annotationsIn(copy)).toMatchObject({
    fine: { logical_type: { unit: 'NANOS' } },
    far: { logical_type: { unit: 'MICROS' } },
    both: { converted_type: 'UTF8' },
  })
  expect(warnings).toEqual(['parquet-timestamps-as-text'])
})
