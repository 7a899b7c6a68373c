// A Parquet file's columns on their way to Spark: a flat value as its text, and a nested one as JSON.
import { openParquet } from '../../formats/parquet/open-parquet.ts'
import { type Builder, type Leaf, type ParquetField, rebuild, type Shape } from '../../formats/parquet/shapes.ts'
import type { Stored } from '../../formats/parquet/values.ts'
import { distinctHeaders } from '../../formats/table/headers.ts'

/** Spark's name for a column's type, and for the same nesting with only text in it. */
export type ColumnType = [exact: string, asText: string]

export const TEXT_COLUMN: ColumnType = ['STRING', 'STRING']

/** Text, unless the type loses nothing on its way through text. */
function typeOfLeaf({ type: { annotation } }: Leaf): string {
  const { type = '', converted_type, logical_type, precision = 39, scale = 0 } = annotation
  const meaning = logical_type?.type ?? converted_type ?? type
  if (meaning === 'DECIMAL') return precision <= 38 ? `DECIMAL(${precision}, ${scale})` : 'STRING'
  if (logical_type?.type === 'TIMESTAMP')
    return logical_type.unit === 'NANOS' ? 'STRING' : logical_type.isAdjustedToUTC ? 'TIMESTAMP' : 'TIMESTAMP_NTZ'
  if (/^INT_?(8|16|32|64)$/.test(meaning)) return type === 'INT32' ? 'INT' : 'BIGINT'
  return /^(BOOLEAN|FLOAT|DOUBLE|DATE)$/.test(meaning) ? meaning : 'STRING'
}

/** A type is written outside any literal, where Spark's shell would take these signs for the end of a statement. */
const nameOf = ({ name }: ParquetField): string =>
  name.replace(/[`'";\\\p{Cc}]|--|\/\*/gu, (signs) =>
    signs.replace(/./gs, (sign) => `%${Buffer.from(sign).toString('hex')}`),
  )

function typeOf(shape: Shape, ofLeaf: (leaf: Leaf) => string): string {
  if (shape.kind === 'leaf') return ofLeaf(shape)
  if (shape.kind === 'list') return `ARRAY<${typeOf(shape.item, ofLeaf)}>`
  if (shape.kind === 'map') return `MAP<STRING, ${typeOf(shape.values.shape, ofLeaf)}>`
  const names = shape.fields.map(nameOf)
  return `STRUCT<${shape.fields.map((field, at) => `\`${names[at]}\`: ${typeOf(field.shape, ofLeaf)}`).join(', ')}>`
}

const AS_JSON: Builder = {
  nameOf,
  leaf: ({ type }, value) => type.toText(value),
  map: (entries) =>
    Object.fromEntries(entries.map(({ key, value }) => [typeof key === 'string' ? key : JSON.stringify(key), value])),
}

export interface TypedRows {
  headers: readonly string[]
  types: ColumnType[]
  rows: Iterable<readonly string[]> | AsyncIterable<readonly string[]>
}

export async function typedRows(bytes: Uint8Array, label: string): Promise<TypedRows> {
  const { columns, rowGroups } = await openParquet(bytes, label)
  async function* rows(): AsyncGenerator<string[]> {
    for await (const group of rowGroups(columns))
      for (const row of group)
        yield columns.map(({ key, shape }) => {
          if (row[key] === null || row[key] === undefined) return ''
          return shape.kind === 'leaf'
            ? shape.type.toText(row[key] as Stored)
            : JSON.stringify(rebuild(shape, row[key], [], AS_JSON))
        })
  }
  return {
    headers: distinctHeaders(columns.map(({ name }) => name.trim())),
    types: columns.map(({ shape }) => [typeOf(shape, typeOfLeaf), typeOf(shape, () => 'STRING')]),
    rows: rows(),
  }
}
