import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { commonType, typedRows } from './typed-columns.ts'

async function columnsIn(name) {
  const table = await typedRows(readFileSync(`test/fixtures/parquet/${name}.parquet`), name)
  const rows = []
  for await (const row of table.rows) rows.push(row)
  return Object.fromEntries(
    table.types().map((type, at) => [table.headers[at], { ...commonType([type]), cells: rows.map((row) => row[at]) }]),
  )
}

test('a column keeps its type where Spark has it, and its values in any case', async () => {
  expect(await columnsIn('typed')).toMatchObject({
    at: { type: 'TIMESTAMP_LTZ(9)', isChanged: false, cells: ['2023-11-14T22:13:20.123456789Z', null] },
    slot: { type: 'TIME(9)', isChanged: false, cells: ['00:00:00.000000005', null] },
    score: { type: 'DOUBLE', isChanged: false, cells: ['NaN', null] },
    pair: { type: 'ARRAY<TINYINT>', nesting: 'ARRAY<STRING>' },
    row: { type: 'STRING', isChanged: true, cells: ['00000000-0000-0000-0000-000000000007', null] },
    wait: { type: 'STRING', isChanged: true, cells: ['00:00:05', null] },
    raw: { type: 'BINARY', isChanged: false },
  })
  expect(await columnsIn('duck')).toMatchObject({
    big: { type: 'BIGINT', cells: ['4000000000'] },
    valid_until: { type: 'STRING', isChanged: true, cells: ['infinity'] },
  })
})

test('only the field that took a token in some part becomes text', () => {
  const part = (...leaves) => ({ outline: 'STRUCT<`dob`: ;, `gift`: ;>', leaves, isChanged: false })
  expect(commonType([part('DATE', null), part('STRING', 'INT')]).type).toBe('STRUCT<`dob`: STRING, `gift`: INT>')
})
