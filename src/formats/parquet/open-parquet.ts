import { isUtf8 } from 'node:buffer'
import { type FileMetaData, parquetMetadata, parquetReadObjects, parquetSchema, type SchemaTree } from 'hyparquet'
import { decompressLz4, decompressLz4Raw, compressors as known } from 'hyparquet-compressors'
import { KithwiseError } from '../../error.ts'
import type { Notice } from '../../text/notice.ts'
import { defineNotice } from '../../text/notice.ts'
import { kindOf } from '../document/kinds.ts'
import { ARROW_SCHEMA, arrowFields, arrowTypes } from './arrow-schema.ts'
import { readCategories } from './categories.ts'
import type { ColumnFates, FatesOfPart } from './parts.ts'
import { type Builder, idOf, leavesOf, type ParquetField, readField, rebuild } from './shapes.ts'
import { TEXT } from './values.ts'
import { offsetsIn, UnknownZone, zonesOf } from './zones.ts'

export type ParquetRow = Record<string, unknown>

export interface OpenParquet {
  /** Those that can be inspected, each with its number in the file. */
  columns: (ParquetField & { number: number })[]
  rowCount: number
  warnings: Notice[]
  fates?: ColumnFates
  /** Of a flat text column, in the order of its dictionaries. */
  categoriesOf(column: ParquetField): Set<string>
  /** Unpacks one row group at a time. */
  rowGroups(columns: readonly ParquetField[]): AsyncGenerator<ParquetRow[]>
}

const parsers = { timestampFromNanoseconds: (nanoseconds: bigint): bigint => nanoseconds }

/** A column of nulls has an empty dictionary, and the library takes an empty LZ4 block for a damaged one. */
const orEmpty =
  (unpack: typeof decompressLz4) =>
  (packed: Uint8Array, length: number): Uint8Array =>
    length === 0 ? new Uint8Array() : unpack(packed, length)
const compressors = { ...known, LZ4: orEmpty(decompressLz4), LZ4_RAW: orEmpty(decompressLz4Raw) }

/** Reads values as they are stored, since the library's own conversions round decimals and timestamps. */
export async function openParquet(bytes: Uint8Array, label: string, part?: FatesOfPart): Promise<OpenParquet> {
  const damaged = (cause: unknown, group?: number): KithwiseError =>
    new KithwiseError('input', damagedParquet({ file: label, group }), { cause })
  const slice = (start: number, end = bytes.length): ArrayBuffer => new Uint8Array(bytes.subarray(start, end)).buffer
  const file = { byteLength: bytes.length, slice }
  let layout: Layout
  try {
    const footerLength = new DataView(slice(bytes.length - 8)).getUint32(0, true)
    layout = layoutOf(parquetMetadata(slice(Math.max(0, bytes.length - 8 - footerLength))))
  } catch (cause) {
    throw cause instanceof UnknownZone
      ? new KithwiseError('input', unknownZone({ file: label }), { cause })
      : damaged(cause)
  }
  const { tree, keys, zones, arrow, metadata } = layout
  const fates = part?.fatesOf(tree.children.map(({ element }) => element.name))

  async function* rowGroups(fields: readonly ParquetField[]): AsyncGenerator<ParquetRow[]> {
    if (fields.length === 0) return
    const columns = fields.map(({ key }) => key)
    const texts = fields.filter(({ shape }) => leavesOf(shape).some(({ type, bytesAt }) => type === TEXT && !bytesAt))
    for (const [at, group] of metadata.row_groups.entries()) {
      if (group.num_rows === 0n) continue
      let rows: ParquetRow[]
      try {
        const one = { ...metadata, row_groups: [group], num_rows: group.num_rows }
        rows = await parquetReadObjects({ file, metadata: one, columns, compressors, parsers, utf8: false })
        if (rows.length !== Number(group.num_rows)) throw new RangeError('Rows are missing.')
        for (const { key, shape } of texts) for (const row of rows) rebuild(shape, row[key], [], CHECKING_TEXT)
      } catch (cause) {
        throw damaged(cause, at + 1)
      }
      yield rows
    }
  }

  function categoriesOf({ key }: ParquetField): Set<string> {
    const chunks = metadata.row_groups.flatMap(({ columns }) => columns.flatMap(({ meta_data }) => meta_data ?? []))
    const own = chunks.filter(({ path_in_schema, num_values }) => path_in_schema[0] === key && num_values > 0n)
    try {
      return new Set(own.flatMap((chunk) => readCategories(bytes, chunk, compressors)))
    } catch (cause) {
      throw damaged(cause)
    }
  }

  const binary = new Set<SchemaTree>()
  const readColumns = (warnings: Notice[] = []): OpenParquet['columns'] =>
    tree.children.flatMap((node, at) => {
      let isCut = false
      const field = readField(node, {
        keyOf: (inner) => keys.get(inner) as string,
        isReadable: (inner) => !binary.has(inner) && !fates?.has(idOf(inner), 'left out'),
        zoneOf: (inner) => zones.get(inner.element),
        arrowOf: (inner) => arrow.get(inner.element),
        onLeftOut: () => (isCut = true),
      })
      if (isCut)
        warnings.push(
          columnLeftOut({ file: label, column: at + 1, name: node.element.name, isPart: field !== undefined }),
        )
      return field ? { ...field, number: at + 1 } : []
    })

  // Older writers do not mark their text, so bytes count as text if every value of the column is.
  const unmarked = readColumns().filter(({ shape }) => leavesOf(shape).some(({ bytesAt }) => bytesAt))
  for await (const rows of rowGroups(unmarked))
    for (const { key, shape } of unmarked)
      for (const row of rows)
        rebuild(shape, row[key], [], {
          leaf: ({ bytesAt }, value) => bytesAt && !isPlainText(value as Uint8Array) && binary.add(bytesAt),
        })
  for (const node of binary) fates?.add(idOf(node), 'left out')

  const warnings: Notice[] = []
  const columns = readColumns(warnings)
  if (columns.length === 0) throw new KithwiseError('input', nothingReadable({ file: label }))
  return { columns, rowCount: Number(metadata.num_rows), warnings, fates, categoriesOf, rowGroups }
}

const CHECKING_TEXT: Builder = {
  leaf({ type, bytesAt }, value) {
    if (type === TEXT && !bytesAt && !isUtf8(value as Uint8Array)) throw new RangeError('The text is not UTF-8.')
  },
}

function isPlainText(bytes: Uint8Array): boolean {
  return isUtf8(bytes) && bytes.every((byte) => byte >= 32 || (byte >= 9 && byte <= 13)) && !kindOf('', bytes)
}

interface Layout {
  tree: SchemaTree
  keys: Map<SchemaTree, string>
  zones: ReturnType<typeof zonesOf>
  arrow: ReturnType<typeof arrowTypes>
  /** Without annotations, and with keys for names, which may repeat or hold dots. */
  metadata: FileMetaData
}

function layoutOf(written: FileMetaData): Layout {
  const tree = parquetSchema(written)
  const keys = new Map<SchemaTree, string>()
  const schema: FileMetaData['schema'] = []
  const leafPaths: string[][] = []
  const visit = (node: SchemaTree, above?: string[]): void => {
    const { type, type_length, repetition_type, num_children } = node.element
    const name = `f${keys.size}`
    const path = above ? [...above, name] : []
    keys.set(node, name)
    schema.push({ name, type, type_length, repetition_type, num_children })
    if (type && node.children.length === 0) leafPaths.push(path)
    for (const child of node.children) visit(child, path)
  }
  visit(tree)
  const row_groups = written.row_groups.map((group) => ({
    ...group,
    columns: leafPaths.map((path_in_schema, at) => {
      const { meta_data, file_path, file_offset } = group.columns[at]
      if (!meta_data || file_path) throw new RangeError('A column is encrypted, or lies in another file.')
      return { file_offset, meta_data: { ...meta_data, path_in_schema } }
    }),
  }))
  const ofArrow = written.key_value_metadata?.find(({ key }) => key === ARROW_SCHEMA)?.value
  const fields = ofArrow ? arrowFields(Buffer.from(ofArrow, 'base64')) : []
  const zones = zonesOf(written, fields)
  for (const zone of new Set(zones.values())) offsetsIn(zone)
  return { tree, keys, zones, arrow: arrowTypes(tree, fields), metadata: { ...written, schema, row_groups } }
}

const damagedParquet = defineNotice<{ file: string; group?: number }>(
  'parquet-damaged',
  ({ file, group }) => ({
    en: `${file}${group ? `, row group ${group},` : ''} cannot be read as Parquet: it is cut short, damaged or encrypted.`,
    es: `${file}${group ? `, grupo de filas ${group},` : ''} no se puede leer como Parquet: está incompleto, dañado o cifrado.`,
  }),
  () => ({
    en: 'Write it again from the program that made it, without encryption.',
    es: 'Vuelva a generarlo, sin cifrado, desde el programa que lo creó.',
  }),
)

const unknownZone = defineNotice<{ file: string }>(
  'parquet-unknown-zone',
  ({ file }) => ({
    en: `${file} has timestamps in a time zone that is not known, so their days cannot be told.`,
    es: `${file} tiene marcas de tiempo en una zona horaria desconocida, así que no se puede saber su día.`,
  }),
  () => ({
    en: 'Write it again with a zone such as Europe/Berlin or +01:00.',
    es: 'Vuelva a generarlo con una zona como Europe/Madrid o +01:00.',
  }),
)

const columnLeftOut = defineNotice<{ file: string; column: number; name: string; isPart: boolean }>(
  'parquet-column-left-out',
  ({ file, column, name, isPart }) => ({
    en: `${file}: ${isPart ? 'part of ' : ''}column ${column}, "${name}", holds binary data or a type that cannot be inspected, and is left out.`,
    es: `${file}: ${isPart ? 'parte de ' : ''}la columna ${column}, "${name}", contiene datos binarios o de un tipo que no se puede inspeccionar, y se omite.`,
  }),
)

const nothingReadable = defineNotice<{ file: string }>('parquet-nothing-readable', ({ file }) => ({
  en: `${file} has no column that can be inspected.`,
  es: `${file} no tiene ninguna columna que se pueda inspeccionar.`,
}))
