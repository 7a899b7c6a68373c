import { combine } from '../../text/hash.ts'
import { sharedBuffer } from '../../text/shared-memory.ts'
import { isRough } from './compare/birth-date.ts'
import { ADDRESS, BIRTH, type Comparison, FAMILY, GIVEN } from './comparisons.ts'
import { CELL, cellOf, type Encoded, hashOf } from './encode.ts'
import { HashCounts } from './integers.ts'

/** How many records hold each of a field's commoner values. The values appear as hashes only. */
export interface FrequencyTable {
  total: number
  hashes: number[]
  counts: number[]
  /** The count taken for a value that is not listed. */
  rest: number
}

interface CountedField {
  comparison: Comparison
  cell: number
  hashOf(encoded: Encoded, record: number): number
  /** The share of people who hold a typical value. It stands in for counts while a file is small. */
  typicalShare(encoded: Encoded, record: number): number
}

export const COUNTED_FIELDS: readonly CountedField[] = [
  {
    comparison: GIVEN,
    cell: CELL.given,
    hashOf: (encoded, record) => hashOf(encoded, record, CELL.given),
    typicalShare: () => 1 / 200,
  },
  {
    comparison: FAMILY,
    cell: CELL.family,
    hashOf: (encoded, record) => hashOf(encoded, record, CELL.family),
    typicalShare: () => 1 / 1000,
  },
  {
    comparison: BIRTH,
    cell: CELL.birthDate,
    hashOf: (encoded, record) =>
      cellOf(encoded, record, CELL.birthDate) && combine(0, cellOf(encoded, record, CELL.birthDate)),
    typicalShare: (encoded, record) => (isRough(cellOf(encoded, record, CELL.birthDate)) ? 1 / 300 : 1 / 20_000),
  },
  {
    comparison: ADDRESS,
    cell: CELL.postcode,
    hashOf: (encoded, record) => hashOf(encoded, record, CELL.postcode),
    typicalShare: () => 1 / 50,
  },
]

/** Keeps a stored model small, whatever the size of the input. */
const MOST_LISTED = 20_000
/** The two records being compared are no evidence that their value is common. */
export const THE_PAIR = 2

/** Visits each stretch of rows that hold one value of the field. Neighbours often do. */
function forEachRun(
  encoded: Encoded,
  field: CountedField,
  visit: (hash: number, from: number, to: number) => void,
): void {
  for (let from = 0, to = 1; from < encoded.count; from = to++) {
    const value = cellOf(encoded, from, field.cell)
    while (to < encoded.count && cellOf(encoded, to, field.cell) === value) to++
    if (value !== 0) visit(field.hashOf(encoded, from), from, to)
  }
}

export function countValues(encoded: Encoded): FrequencyTable[] {
  return COUNTED_FIELDS.map((field) => {
    const counts = new HashCounts()
    forEachRun(encoded, field, (hash, from, to) => counts.add(hash, to - from))
    const repeated: [hash: number, count: number][] = []
    let total = 0
    counts.forEach((hash, count) => {
      total += count
      if (count > THE_PAIR) repeated.push([hash, count])
    })
    return frequencyTable(repeated, total)
  })
}

/** Values that no more than THE_PAIR hold may be left out of `counts`. */
export function frequencyTable(counts: Iterable<[hash: number, count: number]>, total: number): FrequencyTable {
  const repeated = [...counts].filter(([, count]) => count > THE_PAIR).sort((a, b) => b[1] - a[1] || a[0] - b[0])
  const listed = repeated.slice(0, MOST_LISTED)
  return {
    total,
    hashes: listed.map(([hash]) => hash),
    counts: listed.map(([, count]) => count),
    rest: repeated[MOST_LISTED]?.[1] ?? THE_PAIR,
  }
}

const FEWEST_USES_AS_FIRST_NAME = 6
const FIRST_TO_LAST_NAME_USES = 6

export function findFirstNames([given, family]: readonly FrequencyTable[]): number[] {
  const usesAsLastName = new Map(family.hashes.map((hash, at) => [hash, family.counts[at]]))
  return given.hashes.filter(
    (hash, at) =>
      given.counts[at] >=
      Math.max(FEWEST_USES_AS_FIRST_NAME, FIRST_TO_LAST_NAME_USES * (usesAsLastName.get(hash) ?? 0)),
  )
}

const countsByHash = new WeakMap<FrequencyTable, HashCounts>()

function countsOf(table: FrequencyTable): HashCounts {
  let counts = countsByHash.get(table)
  if (counts) return counts
  counts = new HashCounts()
  for (let at = 0; at < table.hashes.length; at++) counts.add(table.hashes[at], table.counts[at])
  countsByHash.set(table, counts)
  return counts
}

/** For each record and counted field, the chance that a stranger holds the same value. */
export function lookUpShares(encoded: Encoded, tables: readonly FrequencyTable[]): Float32Array {
  const shares = new Float32Array(sharedBuffer(encoded.count * COUNTED_FIELDS.length * Float32Array.BYTES_PER_ELEMENT))
  COUNTED_FIELDS.forEach((field, index) => {
    const { rest, total } = tables[index]
    const counts = countsOf(tables[index])
    forEachRun(encoded, field, (hash, from, to) => {
      const others = (counts.get(hash) || rest) - THE_PAIR
      const share = (others + 1) / (total + 1 / field.typicalShare(encoded, from))
      for (let record = from; record < to; record++) shares[record * COUNTED_FIELDS.length + index] = share
    })
  })
  return shares
}

export function meanShares(shares: Float32Array): number[] {
  return COUNTED_FIELDS.map((_, index) => {
    let sum = 0
    let count = 0
    for (let at = index; at < shares.length; at += COUNTED_FIELDS.length) {
      sum += shares[at]
      count += Number(shares[at] > 0)
    }
    return count === 0 ? 1 : sum / count
  })
}
