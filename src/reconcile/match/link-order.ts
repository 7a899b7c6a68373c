import type { Links } from './result.ts'

/** Orders the positions of links. Only those between copies of the same two records go by position. */
export function bestFirst(
  { left, right, probability }: Links,
  fingerprints: Int32Array,
): (a: number, b: number) => number {
  return (a, b) => {
    if (probability[a] !== probability[b]) return probability[a] > probability[b] ? -1 : 1
    const aLeft = fingerprints[left[a]]
    const aRight = fingerprints[right[a]]
    const bLeft = fingerprints[left[b]]
    const bRight = fingerprints[right[b]]
    const lesser = Math.min(aLeft, aRight) - Math.min(bLeft, bRight)
    return Math.sign(lesser || Math.max(aLeft, aRight) - Math.max(bLeft, bRight) || a - b)
  }
}

/** A key holds a link's rough rank above its position. */
const POSITIONS = 2 ** 28
const RANKS = 2 ** 24

/** The same order, for many links: plain numbers sort far quicker, and leave only short runs to be compared. */
export function sortBestFirst(links: Links, fingerprints: Int32Array, wanted: Int32Array): Int32Array {
  const keys = new Float64Array(wanted.length)
  for (let at = 0; at < wanted.length; at++) {
    // Most probabilities lie very near 1, and roots spread them out.
    const doubt = Math.sqrt(Math.sqrt(Math.sqrt(1 - links.probability[wanted[at]])))
    keys[at] = Math.floor(doubt * RANKS) * POSITIONS + wanted[at]
  }
  keys.sort()
  const order = bestFirst(links, fingerprints)
  const sorted = new Int32Array(wanted.length)
  for (let from = 0, to = 0; from < keys.length; from = to) {
    const rank = Math.floor(keys[from] / POSITIONS) * POSITIONS
    do sorted[to] = keys[to] - rank
    while (++to < keys.length && keys[to] < rank + POSITIONS)
    if (to - from > 1) sorted.subarray(from, to).sort(order)
  }
  return sorted
}
