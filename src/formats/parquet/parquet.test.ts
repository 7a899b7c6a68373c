import { readFileSync } from 'node:fs'
import { Readable } from 'node:stream'
import { buffer } from 'node:stream/consumers'
import { parquetMetadata } from 'hyparquet'
import { expect, test } from 'vitest'
import { inEnglish } from '../../../test/support/notices.ts'
import { Protector } from '../../protect/replace/protector.ts'
import { Restorer } from '../../protect/replace/restorer.ts'
import { Vault } from '../../protect/replace/vault.ts'
import { readTables } from '../table/read-table.ts'
import { rewriteSource } from '../text/formats.ts'
import { openParquet } from './open-parquet.ts'
import { leavesOf } from './shapes.ts'
import { storedAs, TEXT, valueTypeOf } from './values.ts'
import { ParquetFile, parquetLike, RowGroupWriter } from './write-parquet.ts'

/** duck.parquet was written by DuckDB, and the others by pyarrow. */
const fixture = (name) => readFileSync(`test/fixtures/parquet/${name}.parquet`)
const footerOf = (bytes) => parquetMetadata(new Uint8Array(bytes).buffer)
const typesOf = (bytes) => Object.fromEntries(footerOf(bytes).schema.map(({ name, type }) => [name, type]))
const rewrite = (bytes, how) => buffer(rewriteSource({ label: 'f', name: 'f', bytes: Readable.from([bytes]) }, how))

async function objectsIn(bytes, path = 'people.parquet') {
  const [{ table }] = await readTables({ path, bytes })
  return table.rows.map((row) => Object.fromEntries(row.map((cell, at) => [table.headers[at], cell])))
}

test('values read as their exact text, and nested columns as in JSON', async () => {
  expect(await objectsIn(fixture('arrow'))).toMatchObject([
    {
      dob: '1961-03-17',
      phone: '5035550142',
      amount: '12345678901234567890.10',
      seen_at: '2023-11-14T22:13:20.123456789Z',
      visits: '18446744073709551615',
      'contact.birth_date': '1961-03-17',
      'children.1.first_name': 'Wrenna',
      'extra.passport number': 'X4471902',
    },
    { ssn: '', phone: '', amount: '-0.05', seen_at: '1969-12-31T23:59:59.999999999Z', active: 'false' },
    { full_name: 'Odalys Brennecke', 'contact.email': '' },
  ])
  const [, second] = await objectsIn(fixture('arrow'))
  expect(second['extra.entries.1.key']).toBe('tobiah@example.com')
  expect(Object.keys(second).join()).not.toContain('tobiah')
  expect(await objectsIn(fixture('duck'))).toMatchObject([
    { gift: '12.50', score: '1.1', at_time: '10:11:12.5', big: '4000000000', valid_until: 'infinity' },
  ])
  expect((await objectsIn(fixture('int96')))[0].seen_at).toBe('2023-11-14T22:13:20.123456789')
})

test.each(['arrow', 'duck', 'int96'])('%s: typed values are hidden, and come back with their types', async (name) => {
  const [vault, notes, warnings] = [new Vault(), new Map(), []]
  const document = new Protector({}, vault).openDocument()
  const safe = await rewrite(fixture(name), {
    rewrite: (text, context) => document.rewrite(text, context),
    notes: { keep: (key, note) => notes.set(key, note) },
    warn: ({ code }) => warnings.push(code),
  })
  const personal = /Brennecke|Quarshie|Wrenna|Okonjo|Marchetti|example|1961|1975|412739056|523881947|50355501|X4471902/
  expect(JSON.stringify(await objectsIn(safe)) + safe.toString('latin1')).not.toMatch(personal)
  expect(warnings).toEqual(name === 'duck' ? [] : expect.arrayContaining(['parquet-column-left-out']))
  const { key_value_metadata, row_groups } = footerOf(safe)
  expect(
    [key_value_metadata, ...row_groups[0].columns.map((column) => column.meta_data.statistics)].some(Boolean),
  ).toBe(false)

  const restorer = new Restorer(vault)
  const back = await rewrite(safe, {
    rewrite: (text) => restorer.rewrite(text),
    notes: { recall: (key) => notes.get(key) },
  })
  expect(await objectsIn(back)).toEqual(await objectsIn(fixture(name)))
  expect(typesOf(back)).toMatchObject(
    name === 'duck' ? { zip: 'INT32' } : { dob: 'INT32', ssn: 'INT64', phone: 'DOUBLE' },
  )
})

test("a partition's folder is a column, so that a refusal kept there is seen", async () => {
  const [row] = await objectsIn(fixture('duck'), 'table/city=San%20Remo/consent=no/part-0.parquet')
  expect(row).toMatchObject({ city: 'San Remo', consent: 'no' })
})

test("a map's keys about consent are columns, and a name is not", async () => {
  const text = () => ({ name: '', key: '', shape: { kind: 'leaf', type: TEXT } })
  const writer = new RowGroupWriter([
    { name: 'm', key: 'm', shape: { kind: 'map', steps: [], keys: text(), values: text() } },
  ])
  const entries = ['consent', 'do_not_contact', 'Ana Pruitt'].map((key) => ({ key, value: 'yes' }))
  expect(await objectsIn(Buffer.concat([writer.write([[entries]]), writer.finish()]))).toEqual([
    { 'm.consent': 'yes', 'm.do_not_contact': 'yes', 'm.entries.1.key': 'Ana Pruitt', 'm.entries.1.value': 'yes' },
  ])
})

test('a new table keeps the types that its cells still fit', async () => {
  const original = { label: 'f', bytes: fixture('duck') }
  const bytes = Buffer.concat(await parquetLike(original, ['gift', 'zip'], [['3.10', '972**']]))
  expect(typesOf(bytes)).toMatchObject({ gift: 'INT32', zip: 'BYTE_ARRAY' })
  expect(await objectsIn(bytes)).toEqual([{ gift: '3.10', zip: '972**' }])
})

test('a column that is left out is named', async () => {
  const file = new ParquetFile(
    ['name', 'photo'],
    [TEXT, { ...TEXT, annotation: { type: 'BYTE_ARRAY', converted_type: 'BSON' } }],
  )
  const [{ warnings }] = await readTables({ path: 'f', bytes: Buffer.concat(file.content()) })
  expect(inEnglish(warnings)).toEqual([expect.stringContaining('column 2, "photo",')])
})

test.each([
  ['00:00:00', [0, 0, 0]],
  ['01:30:00', [0, 0, 5_400_000]],
  ['3 days', [0, 3, 0]],
  ['1 year 2 months 1 day 100:00:01.25', [14, 1, 360_001_250]],
])('an interval reads as %s', (text, parts) => {
  const type = valueTypeOf({ type: 'FIXED_LEN_BYTE_ARRAY', type_length: 12, converted_type: 'INTERVAL' })
  const bytes = Buffer.from(Uint32Array.from(parts).buffer)
  expect([type.toText(bytes), storedAs(type, text)]).toEqual([text, bytes])
})

test("pandas' index stays an index", async () => {
  const file = new ParquetFile(['name', '__index_level_0__'])
  const [{ key, value }] = footerOf(
    await rewrite(Buffer.concat(file.content()), { rewrite: () => [] }),
  ).key_value_metadata
  expect([key, JSON.parse(value).index_columns]).toEqual(['pandas', ['__index_level_0__']])
})

test("Arrow's schema names the index too, since pyarrow then reads no other metadata", () => {
  const zoned = valueTypeOf({ type: 'INT64', converted_type: 'TIMESTAMP_MILLIS', zone: 'Asia/Tokyo' })
  const file = new ParquetFile(['at', '__index_level_0__'], [zoned])
  const [pandas, arrow] = footerOf(Buffer.concat(file.content())).key_value_metadata
  expect(Buffer.from(arrow.value, 'base64').toString()).toContain(pandas.value)
})

test('a table without rows keeps its columns', async () => {
  const [{ table }] = await readTables({ path: 'f', bytes: Buffer.concat(new ParquetFile(['name']).content()) })
  expect([table.headers, table.rows]).toEqual([['name'], []])
})

test('a damaged file is refused, and never read as text', async () => {
  for (const bytes of [fixture('arrow').subarray(0, 900), fixture('arrow').fill(255, 5, 200)]) {
    await expect(objectsIn(bytes)).rejects.toMatchObject({ notice: { code: 'parquet-damaged' } })
    await expect(rewrite(bytes, { rewrite: () => [] })).rejects.toMatchObject({ notice: { code: 'parquet-damaged' } })
  }
})

test('LZ4 is read where a row group has only nulls in a column', async () => {
  expect(await objectsIn(fixture('lz4'))).toEqual([{ name: 'Ana Pruitt' }, { name: '' }])
})

const ZONED = [
  { dob: '1950-01-01', paid_at: '2025-12-31T19:30:00.25-08:00', fixed: '2025-01-01T00:30:00+05:30', gift: '25.0000' },
  { dob: '1984-07-09', paid_at: '2025-06-01T10:00:00-07:00', fixed: '2025-06-01', gift: '1250.125' },
]

test("a timestamp is read on its zone's clock, and a decimal never as thousands", async () => {
  const rows = await objectsIn(fixture('zoned'))
  expect(rows).toMatchObject(ZONED)
  expect(rows[0]['visit.at']).toBe('2025-01-01T08:00:00+09:00')
})

test('zones and decimals outlast protecting and restoring', async () => {
  const [vault, notes] = [new Vault(), new Map()]
  const document = new Protector({}, vault).openDocument()
  const safe = await rewrite(fixture('zoned'), {
    rewrite: (text, context) => document.rewrite(text, context),
    notes: { keep: (key, note) => notes.set(key, note) },
  })
  expect(await objectsIn(safe)).toMatchObject(ZONED.map((row) => ({ ...row, dob: expect.stringMatching(/^<\w+>$/) })))
  const restorer = new Restorer(vault)
  const back = await rewrite(safe, {
    rewrite: (text) => restorer.rewrite(text),
    notes: { recall: (key) => notes.get(key) },
  })
  expect((await objectsIn(safe))[0]['visit.at']).toBe('2025-01-01T08:00:00+09:00')
  expect(await objectsIn(back)).toEqual(await objectsIn(fixture('zoned')))
  expect(typesOf(back)).toEqual(typesOf(fixture('zoned')))
  const copy = await parquetLike({ label: 'f', bytes: back }, ['gift'], [['25.0000']])
  expect(typesOf(Buffer.concat(copy)).gift).toBe('FIXED_LEN_BYTE_ARRAY')
})

test('an unknown zone is refused, and never read as UTC', async () => {
  const annotation = { type: 'INT64', converted_type: 'TIMESTAMP_MILLIS', zone: 'Mars/Olympus' } as const
  const file = new ParquetFile(['at'], [{ ...TEXT, annotation }])
  await expect(objectsIn(Buffer.concat(file.content()))).rejects.toMatchObject({
    notice: { code: 'parquet-unknown-zone' },
  })
})

test('columns keep the types that only an annotation or Arrow names, and JSON stays JSON while it parses', async () => {
  const declaredIn = async (bytes) =>
    Object.fromEntries(
      (await openParquet(bytes, 'f')).columns.map(({ name, shape }) => [
        name,
        [shape.arrow, ...leavesOf(shape).map(({ declared, type }) => declared ?? type.annotation)],
      ]),
    )
  const [vault, notes] = [new Vault(), new Map()]
  const document = new Protector({}, vault).openDocument()
  const safe = await rewrite(fixture('typed'), {
    rewrite: (text, context) => document.rewrite(text, context),
    notes: { keep: (key, note) => notes.set(key, note) },
  })
  const before = await declaredIn(fixture('typed'))
  expect([before.wait[1].arrow.kind, before.settings[1].converted_type]).toEqual([[18, 0], 'JSON'])
  expect(await declaredIn(safe)).toEqual({ ...before, broken: [undefined, TEXT.annotation] })
  expect(JSON.stringify(await objectsIn(safe))).not.toMatch(/example|412739056/)
  const restorer = new Restorer(vault)
  const back = await rewrite(safe, {
    rewrite: (text) => restorer.rewrite(text),
    notes: { recall: (key) => notes.get(key) },
  })
  expect(await declaredIn(back)).toEqual(before)
  expect(await objectsIn(back)).toEqual(await objectsIn(fixture('typed')))
})

test('an infinite number is no name', async () => {
  const file = new ParquetFile(['ratio'], [valueTypeOf({ type: 'DOUBLE' })])
  file.add(['Infinity'])
  const hideValues = (text, { isHeading }) => (isHeading ? [] : [{ start: 0, end: text.length, replacement: '<X>' }])
  expect(typesOf(await rewrite(Buffer.concat(file.content()), { rewrite: hideValues })).ratio).toBe('DOUBLE')
})

async function protectedAndRestored(name) {
  const [vault, notes, warnings] = [new Vault(), new Map(), []]
  const document = new Protector({}, vault).openDocument()
  const safe = await rewrite(fixture(name), {
    rewrite: (text, context) => document.rewrite(text, context),
    notes: { keep: (key, note) => notes.set(key, note) },
    warn: (warning) => warnings.push(warning),
  })
  const restorer = new Restorer(vault)
  const back = await rewrite(safe, {
    rewrite: (text) => restorer.rewrite(text),
    notes: { recall: (key) => notes.get(key) },
  })
  return { safe, back, warnings }
}

test('a field that allows no null still allows none, also as text', async () => {
  const { safe, back } = await protectedAndRestored('strict')
  const repetitions = (bytes) =>
    footerOf(bytes)
      .schema.slice(1)
      .map(({ name, repetition_type }) => [name, repetition_type])
  expect([repetitions(safe), repetitions(back)]).toEqual(Array(2).fill(repetitions(fixture('strict'))))
  expect([typesOf(safe).phone, typesOf(back).phone]).toEqual(['BYTE_ARRAY', 'DOUBLE'])
  expect(await objectsIn(back)).toEqual(await objectsIn(fixture('strict')))
})

test('ordered categories keep their order, unless one of them is personal', async () => {
  const { safe } = await protectedAndRestored('strict')
  const file = await openParquet(safe, 'f')
  const ordered = file.columns.filter(({ shape }) => leavesOf(shape)[0].declared?.arrow?.isOrdered)
  expect(Object.fromEntries(ordered.map((column) => [column.name, [...file.categoriesOf(column)]]))).toEqual({
    need: ['low', 'medium', 'high'],
    tier: ['a', '', 'b'],
  })
  expect((await objectsIn(safe)).map(({ need }) => need)).toEqual(['high', '', 'low'])
  expect(safe.toString('latin1')).not.toContain('example')
})

test('an extension type stays while it fits its values, can be read and holds nothing personal', async () => {
  const { safe, warnings } = await protectedAndRestored('strict')
  const extensionsIn = async (bytes) =>
    (await openParquet(bytes, 'f')).columns.flatMap(({ name, shape }) => {
      const pairs = (shape.kind === 'leaf' ? shape.declared?.arrow : shape.arrow)?.extension
      return pairs ? [[name, pairs]] : []
    })
  const before = await extensionsIn(fixture('strict'))
  expect(before.map(([name]) => name)).toEqual(['span', 'grid', 'price', 'signed', 'pickled', 'person'])
  expect(await extensionsIn(safe)).toEqual(before.slice(0, 3))
  expect(warnings.filter(({ code }) => code === 'parquet-extension-dropped')).toHaveLength(3)
})
