// Matching mostly waits for memory, so records that will be compared get rows side by side. No result depends on it.
import { PART, type RecordBatch } from '../../person/record-batch.ts'
import { sharedBuffer, sharedInts } from '../../text/shared-memory.ts'
import { countsOf } from '../../text/table.ts'
import { countUpTo, orderOfPairs, pick, sortedBy } from './integers.ts'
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
  const positions = countUpTo(count)
  return { positions, rows: positions }
}

/** By area, and within it by last name. Copies keep their order. */
export function byNeighbourhood(records: RecordBatch): RowOrder {
  const [families, postcodes] = [records.columns[PART.family], records.columns[PART.postcode]]
  let positions = countUpTo(records.length)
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

/** Links between rows as links between positions, rising, with the lesser on the left. */
export function betweenPositions(links: Links, { positions }: RowOrder): Links {
  const { length } = links.left
  const [lesser, greater] = [new Int32Array(length), new Int32Array(length)]
  for (let link = 0; link < length; link++) {
    lesser[link] = Math.min(positions[links.left[link]], positions[links.right[link]])
    greater[link] = Math.max(positions[links.left[link]], positions[links.right[link]])
  }
  const order = orderOfPairs(lesser, greater, positions.length)
  const probability = new Float64Array(sharedBuffer(links.probability.byteLength))
  for (let at = 0; at < length; at++) probability[at] = links.probability[order[at]]
  return { left: pick(lesser, order), right: pick(greater, order), probability, signs: pick(links.signs, order) }
}
