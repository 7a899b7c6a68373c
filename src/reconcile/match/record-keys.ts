import { birthdayOf, swapProof, yearOf } from './compare/birth-date.ts'
import { surnameWords } from './compare/family-name.ts'
import { CELL, cellOf, type Encoded, hashOf, ROW_WIDTH } from './encode.ts'
import { hashOfStart, soundKey } from './terms.ts'

/** A record's key, or 0 if it has none. */
export type KeyOf = (record: number) => number

export type RecordKeys = Record<
  | 'given'
  | 'initial'
  | 'family'
  | 'birthDate'
  | 'year'
  | 'birthday'
  | 'number'
  | 'street'
  | 'building'
  | 'city'
  | 'postcode',
  KeyOf
>

/** Coarse forms of each field, which most slips leave unchanged. They depend on the record alone. */
export function recordKeys(encoded: Encoded): RecordKeys {
  const { cells, terms } = encoded
  function ofTerm(cell: number, key: (text: string, term: number) => number): KeyOf {
    const keys = new Int32Array(terms.texts.length)
    return (record) => {
      const term = cells[record * ROW_WIDTH + cell]
      if (keys[term] === 0 && term !== 0) keys[term] = key(terms.texts[term], term)
      return keys[term]
    }
  }
  const lineKey = (line: string): number => hashOfStart(line, 7)
  const dateOf = (record: number): number => cellOf(encoded, record, CELL.birthDate)
  return {
    given: ofTerm(CELL.given, (name, term) => (name.includes(' ') ? soundKey(name.split(' ')[0]) : terms.sound(term))),
    initial: ofTerm(CELL.given, (name) => name.charCodeAt(0)),
    family: ofTerm(CELL.family, (name, term) =>
      name.includes(' ') ? soundKey(surnameWords(name)[0]) : terms.sound(term),
    ),
    birthDate: (record) => swapProof(dateOf(record)),
    year: (record) => yearOf(dateOf(record)),
    birthday: (record) => birthdayOf(dateOf(record)),
    number: (record) => hashOf(encoded, record, CELL.number),
    street: ofTerm(CELL.street, lineKey),
    building: ofTerm(CELL.building, lineKey),
    city: (record) => hashOf(encoded, record, CELL.city),
    postcode: (record) => hashOf(encoded, record, CELL.postcode),
  }
}
