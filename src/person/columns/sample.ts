import { HASH_SEED, mix } from '../../text/hash.ts'
import { codedColumns, rowAt, rowCount, type Table } from '../../text/table.ts'
import { isPlaceholder } from '../placeholders.ts'

const SAMPLE_SIZE = 200
const FEWEST_TO_JUDGE = 10
const SPARSE_SAMPLE_SIZE = 50

/**
 * Up to 200 of a table's rows, chosen by their content and not by their place, so that the same rows in another order
 * get the same mapping.
 */
export function sampleOfRows(table: Table): (readonly string[])[] {
  if (rowCount(table) <= SAMPLE_SIZE) return [...table.rows]
  const hashes = hashRows(table)
  const cutoff = lowest(hashes, SAMPLE_SIZE)
  const below: number[] = []
  for (let at = 0; at < hashes.length; at++) if (hashes[at] < cutoff) below.push(at)
  return [...below, hashes.indexOf(cutoff)].map((at) => rowAt(table, at))
}

/** The `rank`th lowest. Hashes are spread evenly, so it is nearly always among a few low ones. */
function lowest(hashes: Uint32Array, rank: number): number {
  const bound = (4 * rank * 2 ** 32) / hashes.length
  const low = hashes.filter((hash) => hash < bound)
  return (low.length >= rank ? low : hashes).toSorted()[rank - 1]
}

/** Of each cell's length and its last two characters: enough to scatter rows, and quick. */
function hashRows(table: Table): Uint32Array {
  const hashes = new Uint32Array(rowCount(table)).fill(HASH_SEED)
  for (const { values, codes } of codedColumns(table)) {
    const marks = new Int32Array(values.length)
    for (let code = 0; code < values.length; code++) {
      const text = values.at(code)
      const end = text.length
      const tail = end > 1 ? (text.charCodeAt(end - 2) << 16) | (text.charCodeAt(end - 1) << 8) : 0
      marks[code] = tail ^ end
    }
    for (let at = 0; at < hashes.length; at++) {
      const hash = mix(hashes[at], marks[codes[at]])
      hashes[at] = hash ^ (hash >>> 15)
    }
  }
  return hashes
}

const isFilled = (value: string): boolean => value !== '' && !isPlaceholder(value)

/** A column's values in the sample, without blanks and placeholders. A sparse column's come from the whole table. */
export function filledValues(table: Table, sample: readonly (readonly string[])[], column: number): string[] {
  const sampled = sample.map((row) => row[column].trim()).filter(isFilled)
  if (sampled.length >= FEWEST_TO_JUDGE || sample.length === rowCount(table)) return sampled
  const { values, codes } = codedColumns(table)[column]
  const texts = Array.from({ length: values.length }, (_, code) => values.at(code).trim())
  const filled = texts.map(isFilled)
  const all: string[] = []
  for (let row = 0; row < codes.length; row++) if (filled[codes[row]]) all.push(texts[codes[row]])
  const step = Math.ceil(all.length / SPARSE_SAMPLE_SIZE)
  return all.sort().filter((_, at) => at % step === 0)
}

/** From 0 to 1; 0 if there are no values. */
export function shareOf<T>(values: readonly T[], test: (value: T) => boolean): number {
  return values.length === 0 ? 0 : values.filter(test).length / values.length
}

export function distinctShare(values: readonly string[]): number {
  return values.length === 0 ? 0 : new Set(values).size / values.length
}
