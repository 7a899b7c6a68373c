// Matching mostly waits for memory, so records that will be compared get rows side by side. No result depends on it.
import { PART, type RecordBatch } from '../../person/record-batch.ts'
import { countsOf } from '../../text/table.ts'
import { sharedBuffer, sharedInts } from './integers.ts'
import type { Links } from './result.ts'

export interface RowOrder {
  /** For each row, the position of its record in the batch. */
  positions: Int32Array
  /** The reverse. */
  rows: Int32Array
}

/** A postcode with fewer records says less about whom they meet than their last names do. */
const FEWEST_IN_AREA = 64

export function asGiven(count: number): RowOrder {
  const positions = new Int32Array(count)
  for (let at = 0; at < count; at++) positions[at] = at
  return { positions, rows: positions }
}

/** By area, and within it by last name. Copies keep their order. */
export function byNeighbourhood(records: RecordBatch): RowOrder {
  const [families, postcodes] = [records.columns[PART.family], records.columns[PART.postcode]]
  let { positions } = asGiven(records.length)
  if (families) positions = sortedBy(families, records.values(PART.family).length, positions)
  if (postcodes) {
    const holders = countsOf({ values: records.values(PART.postcode), codes: postcodes })
    const areas = postcodes.map((code) => (holders[code] < FEWEST_IN_AREA ? 0 : code))
    positions = sortedBy(areas, holders.length, positions)
  }
  const rows = sharedInts(records.length)
  for (let row = 0; row < rows.length; row++) rows[positions[row]] = row
  return { positions, rows }
}

/** A stable counting sort. Each item's key is below `limit`. */
function sortedBy(keys: Int32Array, limit: number, items: Int32Array): Int32Array {
  const next = startsOf(keys, limit)
  const sorted = sharedInts(items.length)
  for (let at = 0; at < items.length; at++) sorted[next[keys[items[at]]]++] = items[at]
  return sorted
}

function startsOf(keys: Int32Array, limit: number): Int32Array {
  const starts = new Int32Array(limit + 1)
  for (let at = 0; at < keys.length; at++) starts[keys[at] + 1]++
  for (let key = 0; key < limit; key++) starts[key + 1] += starts[key]
  return starts
}

/** Links between rows as links between positions, rising, with the lesser on the left. */
export function betweenPositions(links: Links, { positions }: RowOrder): Links {
  const { length } = links.left
  const [lesser, greater] = [new Int32Array(length), new Int32Array(length)]
  for (let link = 0; link < length; link++) {
    lesser[link] = Math.min(positions[links.left[link]], positions[links.right[link]])
    greater[link] = Math.max(positions[links.left[link]], positions[links.right[link]])
  }
  const order = sortedBy(lesser, positions.length, sortedBy(greater, positions.length, asGiven(length).positions))
  const probability = new Float64Array(sharedBuffer(links.probability.byteLength))
  for (let at = 0; at < length; at++) probability[at] = links.probability[order[at]]
  return { left: pick(lesser, order), right: pick(greater, order), probability, signs: pick(links.signs, order) }
}

export function pick(items: Int32Array, wanted: Int32Array): Int32Array {
  const picked = sharedInts(wanted.length)
  for (let at = 0; at < wanted.length; at++) picked[at] = items[wanted[at]]
  return picked
}
