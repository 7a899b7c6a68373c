import { formalNamesOf } from '../../person/names/given-names.ts'
import { combine } from '../../text/hash.ts'
import { surnameWords } from './compare/family-name.ts'
import { isCustomerNumber } from './compare/ids.ts'
import { CELL, cellOf, cluesOf, type Encoded, forEachItem, hashOf } from './encode.ts'
import { type KeyOf, type RecordKeys, recordKeys } from './record-keys.ts'
import { perTerm, soundKey } from './terms.ts'

/** A key that is made of two hashes comes with 32 more bits, which a cluster needs for very many records. */
type EmitKeys = (record: number, emit: (key: number, rest?: number) => void) => void

export interface BlockingRule {
  name: string
  keys: EmitKeys
  /** A block larger than this is split. Keys that many strangers share get less room. */
  largest: number
  /** An oversized block is split by each of these in turn; a part still too large, by those that follow. */
  splitBy: readonly KeyOf[]
  /** For blocks that no key splits, such as one donor's thousand gifts: an oversized one is compared as a chain. */
  chained?: boolean
  /** How many splits have led to this rule's blocks already. */
  depth?: number
}

function eachOf(...keys: KeyOf[]): EmitKeys {
  return (record, emit) => {
    for (let at = 0; at < keys.length; at++) emit(keys[at](record))
  }
}

/** The rules overlap on purpose: any two fields that survive a record's errors should be enough to find it. */
export function blockingRules(
  encoded: Encoded,
  keys: RecordKeys = recordKeys(encoded),
  population: number = encoded.count,
): BlockingRule[] {
  const { given, initial, family, birthDate, year, birthday, number, street, building, city, postcode } = keys
  // In a small file one name or one date alone can be telling, and comparing more pairs costs little.
  const room = Math.min(4, Math.max(1, 200_000 / population))
  const lastOrOnlyName: KeyOf = (record) => family(record) || given(record)
  const nameAndDate: KeyOf = (record) =>
    lastOrOnlyName(record) &&
    combine(combine(hashOf(encoded, record, CELL.given), hashOf(encoded, record, CELL.family)), birthDate(record))
  const listed = (name: string, cell: number, keyOf: (item: number) => number): BlockingRule => ({
    name,
    keys: (record, emit) => forEachItem(encoded, record, cell, (item) => emit(keyOf(item))),
    largest: 32,
    splitBy: [initial, birthDate],
  })

  return [
    {
      name: 'full name',
      keys: fullNameKeys(encoded, keys),
      largest: 32 * room,
      splitBy: [year, birthday, postcode, city],
    },
    {
      name: 'last name',
      keys: eachOf(lastOrOnlyName),
      largest: 12 * room,
      splitBy: [postcode, street, birthday, year, initial],
    },
    { name: 'first name', keys: eachOf(given), largest: 12 * room, splitBy: [year] },
    { name: 'birth date', keys: eachOf(birthDate), largest: 12 * room, splitBy: [family, given, postcode, street] },
    { name: 'postcode', keys: eachOf(postcode), largest: 24, splitBy: [number, given] },
    { name: 'street', keys: eachOf(street, building), largest: 8, splitBy: [number, given, city] },
    { name: 'town', keys: eachOf(city), largest: 8, splitBy: [family] },
    {
      name: 'many copies',
      keys: (record, emit) => emit(nameAndDate(record), birthDate(record)),
      largest: 2,
      splitBy: [],
      chained: true,
    },
    { name: 'customer number', keys: customerKeys(encoded), largest: 2, splitBy: [], chained: true },
    listed('email', CELL.emails, (hash) => hash),
    listed('phone', CELL.phones, (hash) => hash),
    listed('id number', CELL.ids, (term) => encoded.terms.hashes[term]),
  ]
}

function customerKeys(encoded: Encoded): EmitKeys {
  const { texts, hashes } = encoded.terms
  return (record, emit) =>
    forEachItem(encoded, record, CELL.ids, (id) => isCustomerNumber(texts[id]) && emit(hashes[id]))
}

/** A nickname is also filed under its formal names, and a compound surname under each of its parts. */
function fullNameKeys(encoded: Encoded, { given, family }: RecordKeys): EmitKeys {
  const formalKeys = perTerm(encoded.terms, (name) => formalNamesOf(name).slice(0, 4).map(soundKey))
  const otherPartKeys = perTerm(encoded.terms, (name) =>
    [...surnameWords(name).slice(1, 3), name.replaceAll(' ', '')].map(soundKey),
  )
  const { terms } = encoded
  return (record, emit) => {
    const first = given(record)
    const last = first && family(record)
    if (last === 0) return
    // A sum, so that crossed names meet.
    emit(combine(0, first + last), first ^ last)
    const formals = formalKeys(cellOf(encoded, record, CELL.given))
    for (let at = 0; at < formals.length; at++) emit(combine(0, formals[at] + last), formals[at] ^ last)
    if (cellOf(encoded, record, CELL.clues) !== 0) {
      const { givens, families } = cluesOf(encoded, record)
      for (const name of givens) emit(combine(0, terms.sound(name) + last), terms.sound(name) ^ last)
      for (const name of families) emit(combine(0, first + terms.sound(name)), first ^ terms.sound(name))
    }
    const surname = cellOf(encoded, record, CELL.family)
    if (terms.hasSpace(surname)) for (const part of otherPartKeys(surname)) emit(combine(0, first + part), first ^ part)
  }
}
