// Ordered categories, such as low < medium < high. Their order is that of a column's dictionary page, which the
// libraries neither give out nor take in.
import type { ColumnMetaData, Compressors } from 'hyparquet'
import { decompressPage } from 'hyparquet/src/datapage.js'
import { readPlain } from 'hyparquet/src/plain.js'
import { deserializeTCompactProtocol } from 'hyparquet/src/thrift.js'
import type { ParquetWriter } from 'hyparquet-writer'
import { writeDataPageV2 } from 'hyparquet-writer/src/datapage.js'
import { writeDictionaryPage } from 'hyparquet-writer/src/dictionary.js'
import { TEXT } from './values.ts'

const readerOf = (bytes: Uint8Array): { view: DataView; offset: number } => ({
  view: new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength),
  offset: 0,
})

/** Of one chunk of a text column. Empty if it has no dictionary. */
export function readCategories(file: Uint8Array, chunk: ColumnMetaData, compressors: Compressors): string[] {
  const bytes = file.subarray(Number(chunk.dictionary_page_offset || chunk.data_page_offset))
  const reader = readerOf(bytes)
  // The fields of PageHeader in parquet.thrift.
  const { field_2: size, field_3: packedSize, field_7: dictionary } = deserializeTCompactProtocol(reader)
  if (!dictionary?.field_1) return []
  const page = decompressPage(bytes.subarray(reader.offset, reader.offset + packedSize), size, chunk.codec, compressors)
  return Array.from(readPlain(readerOf(page), 'BYTE_ARRAY', dictionary.field_1, undefined), TEXT.toText)
}

/** A chunk of a flat column. Each gets all the categories, since readers join dictionaries as they meet them. */
export function writeCategorized(
  { writer, schema: [root], codec, compressors }: ParquetWriter,
  element: ParquetWriter['schema'][number],
  categories: readonly string[],
  cells: readonly unknown[],
): ParquetWriter['row_groups'][number]['columns'][number] {
  const settings = { codec, compressors, stats: false, pageSize: 0, columnIndex: false, offsetIndex: false }
  const column = { columnName: element.name, element, schemaPath: [root, element], ...settings }
  const ranks = new Map(categories.map((category, rank) => [category, rank]))
  const values = cells.map((cell) => (cell === null ? null : ranks.get(TEXT.toText(cell as string))))
  const mayBeNull = element.repetition_type === 'OPTIONAL'
  const definitionLevels = mayBeNull ? values.map((rank) => Number(rank !== null)) : []
  const pageData = { values, definitionLevels, repetitionLevels: [], maxDefinitionLevel: Number(mayBeNull) }

  const start = BigInt(writer.offset)
  const texts = categories.map((category) => Buffer.from(category))
  const dictionarySize = writeDictionaryPage(writer, column, texts)
  const data_page_offset = BigInt(writer.offset)
  const dataSize = writeDataPageV2({ writer, column, encoding: 'RLE_DICTIONARY', pageData })
  return {
    file_offset: start,
    meta_data: {
      type: 'BYTE_ARRAY',
      encodings: ['PLAIN', 'RLE_DICTIONARY'],
      path_in_schema: [element.name],
      codec,
      num_values: BigInt(cells.length),
      total_compressed_size: BigInt(writer.offset) - start,
      total_uncompressed_size: BigInt(dictionarySize + dataSize),
      dictionary_page_offset: start,
      data_page_offset,
    },
  }
}
