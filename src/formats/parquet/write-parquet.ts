import { parquetSchema, type SchemaTree } from 'hyparquet'
import { ByteWriter, ParquetWriter } from 'hyparquet-writer'
import type { WrittenTable } from '../table/table-files.ts'
import { ARROW_SCHEMA, arrowSchema, withoutExtension } from './arrow-schema.ts'
import { writeCategorized } from './categories.ts'
import { indexMetadata } from './frame-index.ts'
import { openParquet } from './open-parquet.ts'
import type { Leaf, ParquetField, Shape } from './shapes.ts'
import { type Annotation, storedAs, TEXT, type ValueType, valueTypeOf, withoutZone, writableType } from './values.ts'

type SchemaElement = ParquetWriter['schema'][number]
type RowGroup = ParquetWriter['row_groups'][number]

const ROWS_PER_GROUP = 50_000

interface Renaming {
  nameOf(field: ParquetField): string
  annotationOf(leaf: Leaf): Annotation
  keepsExtension(shape: Shape): boolean
}

const AS_THEY_ARE: Renaming = {
  nameOf: ({ name }) => name,
  annotationOf: ({ type }) => type.annotation,
  keepsExtension: () => false,
}

/** Writes stored values, a row group at a time. The file gets no statistics, and no metadata but types and which columns are an index: both can hold values. */
export class RowGroupWriter {
  readonly #bytes = new ByteWriter()
  readonly #writer: ParquetWriter
  readonly #schema: SchemaElement[]
  /** Each column's first element. */
  readonly #tops: (SchemaElement & Annotation)[]

  constructor(columns: readonly ParquetField[], renaming = AS_THEY_ARE) {
    const names = columns.map(renaming.nameOf)
    const elements = columns.map(({ shape }, at) => elementsOf(names[at], shape, renaming))
    this.#tops = elements.map(([top]) => top)
    this.#schema = [{ name: 'schema', num_children: columns.length }, ...elements.flat()]
    // The library would convert annotated values again, so it meets those annotations only in the footer.
    const schema = this.#schema.map((element) => {
      const { name, type, type_length, repetition_type } = element
      if (!type) return element
      return {
        name,
        type,
        type_length,
        repetition_type,
        ...(type === 'BYTE_ARRAY' && valueTypeOf(element) === TEXT && { converted_type: 'UTF8' as const }),
      }
    })
    const kvMetadata = indexMetadata(names)
    if (this.#schema.some(({ zone, arrow }: Annotation) => zone || arrow)) {
      const arrow = arrowSchema(parquetSchema({ schema: this.#schema }), kvMetadata)
      kvMetadata.push({ key: ARROW_SCHEMA, value: arrow.toString('base64') })
    }
    this.#writer = new ParquetWriter({
      writer: this.#bytes,
      schema,
      statistics: false,
      kvMetadata: kvMetadata.length > 0 ? kvMetadata : undefined,
    })
  }

  /** Takes each column's values, and gives the next bytes of the file. */
  write(columns: readonly unknown[][]): Uint8Array {
    const rows = columns[0].length
    if (rows === 0) return this.#take()
    const [writer, start] = [this.#writer, this.#bytes.offset]
    const num_rows = writer.num_rows + BigInt(rows)
    // The library makes a row group of each column, and those are joined here, so that categories can stand between.
    const chunks = columns.flatMap((data, at) => {
      const top = this.#tops[at]
      if (top.categories) return writeCategorized(writer, top, top.categories, data)
      writer.write({ columnData: [{ name: top.name, data, offsetIndex: false }], rowGroupSize: rows })
      return (writer.row_groups.pop() as RowGroup).columns
    })
    writer.num_rows = num_rows
    writer.row_groups.push({
      columns: chunks,
      num_rows: BigInt(rows),
      total_byte_size: chunks.reduce((sum, { meta_data }) => sum + (meta_data?.total_uncompressed_size ?? 0n), 0n),
      total_compressed_size: BigInt(this.#bytes.offset - start),
    })
    return this.#take()
  }

  finish(): Uint8Array {
    this.#writer.schema = this.#schema
    if (this.#writer.row_groups.length === 0) this.#writer.row_groups.push(emptyGroup(this.#schema))
    this.#writer.finish()
    return this.#take()
  }

  #take(): Uint8Array {
    const bytes = this.#bytes.getBytes().slice()
    this.#bytes.index = 0
    return bytes
  }
}

/** The library writes an empty list of row groups in a way that Arrow refuses. */
function emptyGroup(schema: SchemaElement[]): RowGroup {
  const sizes = { num_values: 0n, total_uncompressed_size: 0n, total_compressed_size: 0n, data_page_offset: 4n }
  const chunksOf = ({ element: { type }, path, children }: SchemaTree): RowGroup['columns'] =>
    type
      ? [
          {
            file_offset: 4n,
            meta_data: { type, path_in_schema: path, encodings: ['PLAIN'], codec: 'UNCOMPRESSED', ...sizes },
          },
        ]
      : children.flatMap(chunksOf)
  return { columns: chunksOf(parquetSchema({ schema })), total_byte_size: 0n, num_rows: 0n }
}

function elementsOf(name: string, shape: Shape, renaming: Renaming, isKey = false): SchemaElement[] {
  const { arrow, ...annotation } = shape.kind === 'leaf' ? renaming.annotationOf(shape) : { arrow: shape.arrow }
  const own = {
    name,
    repetition_type: isKey || shape.isRequired ? 'REQUIRED' : 'OPTIONAL',
    arrow: renaming.keepsExtension(shape) ? arrow : withoutExtension(arrow),
  } as const
  if (shape.kind === 'leaf') return [{ ...annotation, ...own } as SchemaElement]
  if (shape.kind === 'struct')
    return [
      { ...own, num_children: shape.fields.length },
      ...shape.fields.flatMap((field) => elementsOf(renaming.nameOf(field), field.shape, renaming)),
    ]
  if (shape.kind === 'list')
    return [
      { ...own, num_children: 1, converted_type: 'LIST' },
      { name: 'list', repetition_type: 'REPEATED', num_children: 1 },
      ...elementsOf('element', shape.item, renaming),
    ]
  return [
    { ...own, num_children: 1, converted_type: 'MAP' },
    { name: 'key_value', repetition_type: 'REPEATED', num_children: 2 },
    ...elementsOf('key', shape.keys.shape, renaming, true),
    ...elementsOf('value', shape.values.shape, renaming),
  ]
}

/** A flat table, whose empty cells are nulls. A column is text unless it is given a type that all its cells fit. */
export class ParquetFile implements WrittenTable {
  rows = 0
  readonly #types: ValueType[]
  readonly #writer: RowGroupWriter
  readonly #chunks: Uint8Array[] = []
  #columns: unknown[][]

  constructor(headers: readonly string[], types: readonly ValueType[] = []) {
    this.#types = headers.map((_, at) => types[at] ?? TEXT)
    this.#writer = new RowGroupWriter(
      headers.map((name, at) => ({ name, key: name, shape: { kind: 'leaf', type: this.#types[at] } })),
    )
    this.#columns = headers.map(() => [])
  }

  add(row: readonly string[]): void {
    for (const [at, values] of this.#columns.entries()) values.push(row[at] ? storedAs(this.#types[at], row[at]) : null)
    if (++this.rows % ROWS_PER_GROUP === 0) this.#endGroup()
  }

  /** Ends the file. */
  content(): Uint8Array[] {
    this.#endGroup()
    return [...this.#chunks, this.#writer.finish()]
  }

  #endGroup(): void {
    this.#chunks.push(this.#writer.write(this.#columns))
    this.#columns = this.#columns.map(() => [])
  }
}

/** A new table in which a column keeps the type that it has in `original`, as long as all its cells fit that. */
export async function parquetLike(
  original: { label: string; bytes: Uint8Array; columnTypes?: ReadonlyMap<string, ValueType> },
  headers: readonly string[],
  rows: readonly (readonly string[])[],
): Promise<Uint8Array[]> {
  const { columns } = await openParquet(original.bytes, original.label)
  const types = headers.map((header, at) => {
    const shape = columns.find(({ name }) => name.trim() === header)?.shape
    const type = original.columnTypes?.get(header) ?? (shape?.kind === 'leaf' ? shape.type : TEXT)
    const fits = (one: ValueType): boolean => rows.every((row) => !row[at] || storedAs(one, row[at]) !== undefined)
    const writable = new Set([writableType(type), writableType(type, 'NANOS')])
    return [...writable].flatMap((one) => [one, withoutZone(one)]).find(fits) ?? TEXT
  })
  const file = new ParquetFile(headers, types)
  for (const row of rows) file.add(row)
  return file.content()
}
