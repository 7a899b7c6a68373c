// New records go to the database in parts, as bytes. The run that packed them writes its files from the same bytes.
import type { Helpers } from '../../text/parts.ts'
import { sharedInts } from '../../text/shared-memory.ts'
import { indexByRecord, type RecordsByKey } from '../match/integers.ts'
import type { Columns, Database } from './database.ts'
import { type Fields, prefetch, ROWS_AT_ONCE, TextPacker } from './text-packer.ts'
import type { RecordKey } from './views.ts'

/** What `PackedRecords.numbers` has of a record, in this order. Its three texts lie between the last four, each after a NUL. */
const NUMBER = { person: 0, home: 1, copy: 2, row: 3, start: 4, idEnd: 5, cellsEnd: 6, factsEnd: 7 }
const NUMBERS_PER_RECORD = 8

/** Records of one source, whose keys follow one another. */
export interface PackedRecords {
  source: number
  firstKey: RecordKey
  numbers: Int32Array
  /** UTF-8. */
  texts: Uint8Array
}

/** Records to pack. Their ids and cells stand at `positions` of a table, and their facts in their own order. */
export interface UnpackedRecords extends Pick<PackedRecords, 'source' | 'firstKey'> {
  positions: Int32Array
  ids: Fields
  cells: Fields
  facts: Fields
}

/** All that a thread needs to pack any batch. It completes `numbers` in place. */
export type PackingJob = UnpackedRecords & Pick<PackedRecords, 'numbers'>

const RECORDS_IN_BATCH = 4096
/** A batch of long rows makes several parts. */
const BYTES_IN_PART = 1 << 21

/** Gives `take` the parts in the order of their keys, while the helpers pack the next. */
export function packRecords(
  records: UnpackedRecords,
  numbersOf: (nth: number) => Record<'person' | 'home' | 'copy' | 'row', number>,
  helpers: Helpers,
  take: (part: PackedRecords) => void,
): void {
  const { length } = records.positions
  const numbers = sharedInts(length * NUMBERS_PER_RECORD)
  for (let nth = 0, at = 0; nth < length; nth++, at += NUMBERS_PER_RECORD) {
    const { person, home, copy, row } = numbersOf(nth)
    numbers[at + NUMBER.person] = person
    numbers[at + NUMBER.home] = home
    numbers[at + NUMBER.copy] = copy
    numbers[at + NUMBER.row] = row
  }
  const job: PackingJob = { ...records, numbers }
  const waiting = new Map<number, PackedRecords[]>()
  let next = 0
  helpers.shareParts<PackedRecords[]>('packBatches', {
    count: Math.ceil(length / RECORDS_IN_BATCH),
    job,
    doPart: batchPacker(job),
    receive(parts, batch) {
      for (waiting.set(batch, parts); waiting.has(next); waiting.delete(next++)) waiting.get(next)?.forEach(take)
    },
  })
}

export function batchPacker(job: PackingJob): (batch: number) => PackedRecords[] {
  const { source, firstKey, positions, ids, cells, facts, numbers } = job
  const texts = new TextPacker()

  function pack(nth: number): void {
    if (nth % ROWS_AT_ONCE === 0) {
      const ahead = positions.subarray(nth, nth + ROWS_AT_ONCE)
      prefetch(ids, ahead)
      prefetch(cells, ahead)
      prefetch(
        facts,
        ahead.map((_, later) => nth + later),
      )
    }
    const at = nth * NUMBERS_PER_RECORD
    numbers[at + NUMBER.start] = texts.length
    texts.addRow(ids, positions[nth])
    numbers[at + NUMBER.idEnd] = texts.length
    texts.addRow(cells, positions[nth])
    numbers[at + NUMBER.cellsEnd] = texts.length
    texts.addRow(facts, nth)
    numbers[at + NUMBER.factsEnd] = texts.length
  }

  return (batch) => {
    const parts: PackedRecords[] = []
    const end = Math.min((batch + 1) * RECORDS_IN_BATCH, positions.length)
    for (let first = batch * RECORDS_IN_BATCH, nth = first; first < end; first = nth) {
      while (nth < end && texts.length < BYTES_IN_PART) pack(nth++)
      const own = numbers.subarray(first * NUMBERS_PER_RECORD, nth * NUMBERS_PER_RECORD)
      parts.push({ source, firstKey: firstKey + first, numbers: own, texts: texts.take() })
    }
    return parts
  }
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
