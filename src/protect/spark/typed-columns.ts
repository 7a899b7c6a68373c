// A Parquet file's columns on their way to Spark: a flat value as its text, and a nested one as JSON.
import { durationDigits } from '../../formats/parquet/arrow-schema.ts'
import { openParquet } from '../../formats/parquet/open-parquet.ts'
import {
  type Builder,
  type Leaf,
  leavesOf,
  type ParquetField,
  rebuild,
  type Shape,
} from '../../formats/parquet/shapes.ts'
import { TEXT } from '../../formats/parquet/values.ts'
import { distinctHeaders } from '../../formats/table/headers.ts'

export interface ColumnType {
  /** Spark's name for it, with LEAF for each value's type. */
  outline: string
  /** Spark's names for those. Null is the type of a column of nulls, which fits any other. */
  leaves: (string | null)[]
  /** Spark cannot write it as the file had it. */
  isChanged: boolean
}

/** No name in an outline holds it. */
const LEAF = ';'

export const TEXT_COLUMN: ColumnType = { outline: LEAF, leaves: ['STRING'], isChanged: false }

export const isOfNulls = ({ outline, leaves }: ColumnType): boolean => outline === LEAF && leaves[0] === null

export const fitTogether = (one: ColumnType, other: ColumnType): boolean =>
  one.outline === other.outline || isOfNulls(one) || isOfNulls(other)

/** What Spark is to make of a column that has these types in a table's parts. */
export function commonType(all: readonly ColumnType[]): { type: string; nesting?: string; isChanged: boolean } {
  const parts = all.every(isOfNulls) ? all : all.filter((part) => !isOfNulls(part))
  const [{ outline }] = parts
  let at = 0
  let isChanged = parts.some((part) => part.isChanged)
  const type = outline.replaceAll(LEAF, () => {
    const [first, second] = new Set(parts.flatMap(({ leaves }) => leaves[at] ?? []))
    at++
    isChanged ||= !first
    return first && !second ? first : 'STRING'
  })
  const nesting = outline === LEAF ? undefined : outline.replaceAll(LEAF, 'STRING')
  return { type, nesting, isChanged }
}

type SparkType = [name: string | null, isSame: boolean]

const AS_TEXT: SparkType = ['STRING', false]
const SIGNED: Record<string, string> = { 8: 'TINYINT', 16: 'SMALLINT', 32: 'INT', 64: 'BIGINT', 128: 'DECIMAL(20, 0)' }

/** Its own type, or else one that holds all its values. */
function typeOfLeaf({ type: { annotation }, declared = annotation }: Leaf): SparkType {
  const { type = '', converted_type, logical_type: logical, zone, arrow } = declared
  const meaning: string = logical?.type ?? converted_type ?? type
  if (meaning === 'NULL') return [null, true]
  if (meaning === 'BYTE_ARRAY') return ['BINARY', true]
  if (durationDigits(arrow) !== undefined) return AS_TEXT
  if (meaning === 'DECIMAL') {
    const { precision = 39, scale = 0 } = logical?.type === 'DECIMAL' ? logical : declared
    return precision <= 38 ? [`DECIMAL(${precision}, ${scale})`, true] : AS_TEXT
  }
  if (meaning.startsWith('TIME')) {
    const unit = logical && 'unit' in logical ? logical.unit : meaning
    const [digits, isSame] = [unit === 'NANOS' ? 9 : 6, !unit.endsWith('MILLIS') && !zone]
    const isUtc = logical && 'isAdjustedToUTC' in logical ? logical.isAdjustedToUTC : true
    if (!meaning.startsWith('TIMESTAMP')) return [`TIME(${digits})`, isSame && !isUtc]
    return [`TIMESTAMP_${isUtc ? 'LTZ' : 'NTZ'}${digits === 9 ? '(9)' : ''}`, isSame]
  }
  const [, unsigned, bits] = /^(U?)INT_?(8|16|32|64)$/.exec(meaning) ?? []
  if (bits) return [SIGNED[Number(bits) * (unsigned ? 2 : 1)], !unsigned && !arrow]
  if (/^(BOOLEAN|FLOAT|DOUBLE|DATE)$/.test(meaning)) return [meaning, true]
  return ['STRING', /^(UTF8|STRING)$/.test(meaning)]
}

/** Spark would make a null of "infinity", or of the time 24:00. */
function fits(type: string | null, text: string): boolean {
  if (type?.startsWith('TIME(')) return /^\d\d:/.test(text)
  if (type?.endsWith('(9)')) return /^(1[7-9]|2[01])\d\d-/.test(text)
  return !/^(DATE|TIMESTAMP)/.test(type ?? '') || /^\d{4}-/.test(text)
}

/** A type is written outside any literal, where Spark's shell would take these signs for the end of a statement. */
const nameOf = ({ name }: ParquetField): string =>
  name.replace(/[`'";\\\p{Cc}]|--|\/\*/gu, (signs) =>
    signs.replace(/./gs, (sign) => `%${Buffer.from(sign).toString('hex')}`),
  )

function columnType(column: Shape, types: ReadonlyMap<Leaf, SparkType>): ColumnType {
  const leaves: ColumnType['leaves'] = []
  let isChanged = false
  function outlineOf(shape: Shape): string {
    if (shape.kind === 'list') return `ARRAY<${outlineOf(shape.item)}>`
    if (shape.kind === 'struct')
      return `STRUCT<${shape.fields.map((field) => `\`${nameOf(field)}\`: ${outlineOf(field.shape)}`).join(', ')}>`
    if (shape.kind === 'map') {
      isChanged ||= shape.keys.shape.kind !== 'leaf' || shape.keys.shape.type !== TEXT
      return `MAP<STRING, ${outlineOf(shape.values.shape)}>`
    }
    const [name, isSame] = types.get(shape) as SparkType
    leaves.push(name)
    isChanged ||= !isSame
    return LEAF
  }
  const outline = outlineOf(column)
  return { outline, leaves, isChanged }
}

const mapAsJson: Builder['map'] = (entries) =>
  Object.fromEntries(entries.map(({ key, value }) => [typeof key === 'string' ? key : JSON.stringify(key), value]))

type Row = readonly (string | null)[]

export interface TypedRows {
  headers: readonly string[]
  /** Known once all rows have been read. */
  types(): ColumnType[]
  rows: Iterable<Row> | AsyncIterable<Row>
}

export async function typedRows(bytes: Uint8Array, label: string): Promise<TypedRows> {
  const { columns, rowGroups } = await openParquet(bytes, label)
  const types = new Map(columns.flatMap(({ shape }) => leavesOf(shape)).map((leaf) => [leaf, typeOfLeaf(leaf)]))
  const asText: Builder = {
    nameOf,
    map: mapAsJson,
    leaf(leaf, value) {
      const text = Number.isNaN(value) ? 'NaN' : Object.is(value, -0) ? '-0.0' : leaf.type.toText(value)
      if (!fits((types.get(leaf) as SparkType)[0], text)) types.set(leaf, AS_TEXT)
      return text
    },
  }
  async function* rows(): AsyncGenerator<Row> {
    for await (const group of rowGroups(columns))
      for (const row of group)
        yield columns.map(({ key, shape }) => {
          const value = rebuild(shape, row[key], [], asText)
          return value === null || typeof value === 'string' ? value : JSON.stringify(value)
        })
  }
  return {
    headers: distinctHeaders(columns.map(({ name }) => name.trim())),
    types: () => columns.map(({ shape }) => columnType(shape, types)),
    rows: rows(),
  }
}
