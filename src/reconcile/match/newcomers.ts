import type { PersonRecord } from '../../person/record.ts'
import { RecordBatch } from '../../person/record-batch.ts'
import { combine } from '../../text/hash.ts'
import { buildBlocks } from './blocks.ts'
import { createRangeScorer } from './candidates.ts'
import { CELL, type Encoded, encode, forEachItem } from './encode.ts'
import { scoreLinks } from './links.ts'
import { type MatchModel, Weigher } from './model.ts'
import { applyProfile } from './profile.ts'
import { type RecordKeys, recordKeys } from './record-keys.ts'
import type { Links, MatchCounts, MatchSettings } from './result.ts'

// Adding a few records to very many, without reading the many: their lookup keys say which ones to fetch.

export const KEYS_PER_RECORD = 10
const FIELD_KEYS = 6
/** A key that more records hold tells too little to be worth fetching them all. */
const MOST_HOLDERS = 64

/** KEYS_PER_RECORD hashes for each record, of two fields together or of one contact. 0 is no key. */
export function lookupKeysOf(records: readonly PersonRecord[]): Int32Array {
  const encoded = encode(records)
  return lookupKeys(encoded, recordKeys(encoded))
}

export function lookupKeys(
  encoded: Encoded,
  { given, family, birthDate, number, street, city, postcode }: RecordKeys,
): Int32Array {
  const keys = new Int32Array(encoded.count * KEYS_PER_RECORD)
  const both = (one: number, other: number): number => one && other && combine(0, one + other)
  let next = 0
  let end = 0
  const addContact = (hash: number): void => {
    if (next < end) keys[next++] = hash
  }
  const addId = (id: number): void => addContact(encoded.terms.hashes[id])
  for (let record = 0; record < encoded.count; record++) {
    const row = encoded.positions[record] * KEYS_PER_RECORD
    const place = postcode(record) || city(record)
    const first = given(record)
    const last = family(record)
    const born = birthDate(record)
    keys[row] = both(first, last)
    keys[row + 1] = both(born, last)
    keys[row + 2] = both(born, first)
    keys[row + 3] = both(place, last)
    keys[row + 4] = both(place, first)
    keys[row + 5] = both(street(record), number(record))
    next = row + FIELD_KEYS
    end = row + KEYS_PER_RECORD
    forEachItem(encoded, record, CELL.ids, addId)
    forEachItem(encoded, record, CELL.emails, addContact)
    forEachItem(encoded, record, CELL.phones, addContact)
  }
  return keys
}

/** The positions, among the stored records, of those that share a telling key with a new one. Rising. */
export function findNeighbours(storedKeys: Int32Array, newKeys: Int32Array): number[] {
  const holders = new Map<number, number[]>()
  // One byte for each value of a key's top bits turns nearly every stored key away before the map is asked.
  const mayBeWanted = new Uint8Array(1 << 20)
  for (const key of newKeys) {
    if (key === 0) continue
    holders.set(key, [])
    mayBeWanted[key >>> 12] = 1
  }
  for (let at = 0; at < storedKeys.length; at++) {
    if (mayBeWanted[storedKeys[at] >>> 12]) holders.get(storedKeys[at])?.push(Math.floor(at / KEYS_PER_RECORD))
  }
  const telling = [...holders.values()].filter((records) => records.length <= MOST_HOLDERS)
  return [...new Set(telling.flat())].sort((a, b) => a - b)
}

/** The links that involve the first `newCount` records, under a model that was fitted earlier. */
export function linkNewcomers(
  records: readonly PersonRecord[],
  newCount: number,
  model: MatchModel,
  settings: MatchSettings,
): { links: Links; counts: MatchCounts } {
  const batch = RecordBatch.of(records)
  const encoded = encode(batch)
  const weigher = new Weigher(model, applyProfile(encoded, model))
  const candidates = createRangeScorer(encoded, buildBlocks(encoded), weigher)(0, newCount)
  return scoreLinks(batch, encoded, candidates, weigher, settings, newCount)
}
