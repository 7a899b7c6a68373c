// New records go to the database in parts, as bytes. The run that packed them writes its files from the same bytes.
import { indexByRecord, type RecordsByKey } from '../match/integers.ts'
import type { Columns, Database } from './database.ts'
import type { RecordKey } from './views.ts'

/** What `PackedRecords.numbers` has of a record, in this order. Its three texts lie between the last four, each after a NUL. */
const NUMBER = { person: 0, home: 1, copy: 2, row: 3, start: 4, idEnd: 5, cellsEnd: 6, factsEnd: 7 }
export const NUMBERS_PER_RECORD = 8

export type RecordNumbers = Record<keyof typeof NUMBER, number>

/** Records of one source, whose keys follow one another. */
export interface PackedRecords {
  source: number
  firstKey: RecordKey
  numbers: Int32Array
  /** UTF-8. */
  texts: Uint8Array
}

export function setNumbers(numbers: Int32Array, nth: number, of: RecordNumbers): void {
  const at = nth * NUMBERS_PER_RECORD
  numbers[at + NUMBER.person] = of.person
  numbers[at + NUMBER.home] = of.home
  numbers[at + NUMBER.copy] = of.copy
  numbers[at + NUMBER.row] = of.row
  numbers[at + NUMBER.start] = of.start
  numbers[at + NUMBER.idEnd] = of.idEnd
  numbers[at + NUMBER.cellsEnd] = of.cellsEnd
  numbers[at + NUMBER.factsEnd] = of.factsEnd
}

/** SQL reads a number from a blob only as digits. It gets four numbers, then the start and length of each text. */
const DIGITS = 10
const RECORD_DIGITS = DIGITS * (4 + 3 * 2)

function asDigits(numbers: Int32Array): Buffer {
  const digits = Buffer.alloc((RECORD_DIGITS * numbers.length) / NUMBERS_PER_RECORD, ' ')
  let end = 0
  const add = (number: number): void => {
    end += DIGITS
    for (let rest = number, place = end; rest > 0; rest = (rest / 10) | 0) digits[--place] = 48 + (rest % 10)
  }
  for (let first = 0; first < numbers.length; first += NUMBERS_PER_RECORD) {
    for (let at = first; at < first + NUMBER.start; at++) add(numbers[at])
    for (let at = first + NUMBER.start; at < first + NUMBER.factsEnd; at++) {
      // Past the NUL, and counted from 1.
      add(numbers[at] + 2)
      add(numbers[at + 1] - numbers[at] - 1)
    }
  }
  return digits
}

const numberAt = (position: number): string => `CAST(substr(?1, at + ${1 + DIGITS * position}, ${DIGITS}) AS INTEGER)`
const textAt = (position: number): string =>
  `CAST(substr(?2, ${numberAt(position)}, ${numberAt(position + 1)}) AS TEXT)`

/** The driver takes longer over a bound value than SQLite does to cut it from a blob. */
const INSERT = `
  WITH RECURSIVE packed(at) AS (SELECT 0 UNION ALL SELECT at + ${RECORD_DIGITS} FROM packed WHERE at + ${RECORD_DIGITS} < length(?1))
  INSERT OR FAIL INTO records (key, source, person, home, copy, row, source_id, cells, facts)
  SELECT CAST(?3 AS INTEGER) + at / ${RECORD_DIGITS}, ?4,
    ${[0, 1, 2, 3].map(numberAt)}, ${[4, 6, 8].map(textAt)}
  FROM packed`

export function insertPacked(db: Database, { source, firstKey, numbers, texts }: PackedRecords): void {
  db.run(INSERT, asDigits(numbers), texts, firstKey, source)
}

/** All the records of a workspace, in memory that threads share. */
export interface HeldRecords {
  /** In key order. */
  parts: PackedRecords[]
  keysByPerson: RecordsByKey
}

export function holdRecords(parts: PackedRecords[], nextPerson: number): HeldRecords {
  const keysByPerson = indexByRecord(nextPerson, (file) => {
    for (const { firstKey, numbers } of parts) {
      for (let at = 0; at < numbers.length; at += NUMBERS_PER_RECORD)
        file(numbers[at + NUMBER.person], firstKey + at / NUMBERS_PER_RECORD)
    }
  })
  return { parts, keysByPerson }
}

/** Of the people with ids from `first` up to, but not including, `end`: by person, then by key. */
export function keysBetween({ keysByPerson }: HeldRecords, first: number, end: number): Int32Array {
  const startOf = (person: number): number => keysByPerson.first[Math.min(person, keysByPerson.first.length - 2)]
  return keysByPerson.items.subarray(startOf(first), startOf(end))
}

/** What is read of a person's records. */
export const MEMBER_COLUMNS = {
  person: 'number',
  key: 'number',
  source: 'number',
  source_id: 'text',
  copy: 'number',
  row: 'number',
  cells: 'text',
  facts: 'text',
} as const

export type MemberColumns = Columns<typeof MEMBER_COLUMNS>

/** Reads held records by their keys. */
export class HeldReader {
  readonly records: HeldRecords
  readonly #parts: readonly PackedRecords[]
  readonly #texts: readonly Buffer[]
  #part = 0
  /** Where the numbers of the record in hand begin. */
  #at = 0

  constructor(records: HeldRecords) {
    const { parts } = records
    this.records = records
    this.#parts = parts
    this.#texts = parts.map(({ texts }) => Buffer.from(texts.buffer, texts.byteOffset, texts.length))
  }

  /** Takes this record in hand. */
  seek(key: RecordKey): this {
    let [low, high] = [0, this.#parts.length - 1]
    while (low < high) {
      const middle = (low + high + 1) >> 1
      if (this.#parts[middle].firstKey <= key) low = middle
      else high = middle - 1
    }
    this.#part = low
    this.#at = (key - this.#parts[low].firstKey) * NUMBERS_PER_RECORD
    return this
  }

  get source(): number {
    return this.#parts[this.#part].source
  }

  get person(): number {
    return this.#number(NUMBER.person)
  }

  get copy(): number {
    return this.#number(NUMBER.copy)
  }

  get sourceId(): string {
    return this.#textUpTo(NUMBER.idEnd)
  }

  /** As the database would give them. */
  members(keys: Int32Array): MemberColumns {
    const found: MemberColumns = {
      person: [],
      key: [],
      source: [],
      source_id: [],
      copy: [],
      row: [],
      cells: [],
      facts: [],
    }
    for (const key of keys) {
      this.seek(key)
      found.person.push(this.person)
      found.key.push(key)
      found.source.push(this.source)
      found.copy.push(this.copy)
      found.row.push(this.#number(NUMBER.row))
      const texts = this.#textUpTo(NUMBER.factsEnd)
      const idEnd = texts.indexOf('\0')
      const cellsEnd = texts.indexOf('\0', idEnd + 1)
      found.source_id.push(texts.slice(0, idEnd))
      found.cells.push(texts.slice(idEnd + 1, cellsEnd))
      found.facts.push(texts.slice(cellsEnd + 1))
    }
    return found
  }

  #number(position: number): number {
    return this.#parts[this.#part].numbers[this.#at + position]
  }

  #textUpTo(end: number): string {
    return this.#texts[this.#part].toString(undefined, this.#number(NUMBER.start) + 1, this.#number(end))
  }
}
