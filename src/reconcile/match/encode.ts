import { cluesOfType } from '../../person/clues.ts'
import type { PersonRecord } from '../../person/record.ts'
import { PART, RecordBatch } from '../../person/record-batch.ts'
import { combine, hashText } from '../../text/hash.ts'
import { sharedBuffer, sharedInts } from '../../text/shared-memory.ts'
import { encodeDate } from './compare/birth-date.ts'
import { customerNumber, isCustomerNumber } from './compare/ids.ts'
import { IntList } from './integers.ts'
import { describeClues, type RowClues } from './row-clues.ts'
import { asGiven, type RowOrder } from './row-order.ts'
import { Terms } from './terms.ts'

/** Where each value stands in a record's row. Most are terms; `emails`, `phones` and `ids` point into `lists`, and `clues` into `clueSets`. */
export const CELL = {
  given: 0,
  middle: 1,
  family: 2,
  suffix: 3,
  sex: 4,
  number: 5,
  street: 6,
  unit: 7,
  building: 8,
  city: 9,
  postcode: 10,
  birthDate: 11,
  emails: 12,
  phones: 13,
  ids: 14,
  clues: 15,
} as const

export const ROW_WIDTH = 16
export const LIST_CELLS = [CELL.emails, CELL.phones, CELL.ids]

/** Records as rows of integers. All that takes an `Encoded` knows a record by its row. */
export interface Encoded extends RowOrder {
  count: number
  terms: Terms
  cells: Int32Array
  /** Each list is its length and then its items: hashes of emails and phones, terms of ids. Position 0 is empty. */
  lists: Int32Array
  clueSets: RowClues[]
  sources: Int32Array
  doubtful: Uint8Array
  /** A hash of all that a record says. Ties are broken by it, never by position, so row order changes nothing. */
  fingerprints: Int32Array
  /** Hashes of the names that this data uses as first names only. Empty until a profile is applied. */
  firstNames: ReadonlySet<number>
  /** How many records the whole of the data has, of which these may be a few. 0 until a profile is applied. */
  population: number
}

/** The cells that hold one term, and the part of a record that each comes from. */
const TERM_NAMES = [
  'given',
  'middle',
  'family',
  'suffix',
  'sex',
  'number',
  'street',
  'unit',
  'building',
  'city',
  'postcode',
] as const

export function encode(given: readonly PersonRecord[] | RecordBatch, order: RowOrder = asGiven(given.length)): Encoded {
  const records = RecordBatch.of(given)
  const { length: count } = records
  const { positions, rows } = order
  const sources = sharedInts(count)
  const terms = new Terms()
  const cells = sharedInts(count * ROW_WIDTH)
  const clueSets = [describeClues('person', [], terms)]
  const knownClues = new Map([['person', 0]])
  const doubtful = new Uint8Array(sharedBuffer(count))
  const fingerprints = sharedInts(count)
  const lists = new IntList(4 * count)
  lists.push(0)
  const termCells = TERM_NAMES.filter((name) => records.columns[PART[name]]).map((name) => ({
    cell: CELL[name],
    codes: records.columns[PART[name]] as Int32Array,
    values: records.values(PART[name]),
    /** For each value, side by side: its term, and that term's hash. */
    termsOfCodes: new Int32Array(2 * records.values(PART[name]).length),
  }))
  const datesOfCodes = new Int32Array(records.values(PART.birthDate).length)
  let row = 0
  let fingerprint = 0

  // A column at a time, so that what is kept for each term of one field lies close together.
  for (const { codes, values, termsOfCodes } of termCells) {
    for (let at = 0; at < count; at++) {
      const code = codes[at]
      if (code === 0 || termsOfCodes[2 * code] !== 0) continue
      termsOfCodes[2 * code] = terms.intern(values.at(code))
      termsOfCodes[2 * code + 1] = terms.hashes[termsOfCodes[2 * code]]
    }
  }

  const putList = (cell: number, items: readonly string[]): void => {
    if (items.length === 0) return
    cells[row + cell] = lists.length
    lists.push(items.length)
    for (let at = 0; at < items.length; at++) {
      const value = items[at]
      const hash = hashText(value)
      lists.push(cell === CELL.ids ? terms.intern(value) : hash)
      // The number of a source depends on the order of the files.
      fingerprint = combine(
        fingerprint + cell,
        isCustomerNumber(value) ? hashText(value.slice(value.indexOf(':'))) : hash,
      )
    }
  }
  const putClues = ({ kind, clues: all }: PersonRecord): void => {
    const clues = all.filter((text) => !text.startsWith('customer:'))
    const key = [kind, ...clues].join('\n')
    const known = knownClues.get(key) ?? clueSets.push(describeClues(kind, clues, terms)) - 1
    knownClues.set(key, known)
    cells[row + CELL.clues] = known
    if (known !== 0) fingerprint = combine(fingerprint + CELL.clues, hashText(key))
  }

  for (let at = 0; at < count; at++) {
    const record = rows[at]
    row = record * ROW_WIDTH
    sources[record] = records.sources[at]
    const withClues = records.code(PART.kind, at) + records.code(PART.clues, at) > 0 ? records.at(at) : undefined
    // A row that stands for nobody is left blank, so that it meets no other.
    if (withClues?.kind === 'none') continue
    const date = records.code(PART.birthDate, at)
    if (date !== 0) datesOfCodes[date] ||= encodeDate(records.text(PART.birthDate, at))
    cells[row + CELL.birthDate] = datesOfCodes[date]
    const isDoubtful = records.code(PART.doubtful, at) !== 0
    if (isDoubtful) doubtful[record] = 1
    fingerprint = combine(datesOfCodes[date], Number(isDoubtful))
    for (let nth = 0; nth < termCells.length; nth++) {
      const { cell, codes, termsOfCodes } = termCells[nth]
      if (codes[at] === 0) continue
      cells[row + cell] = termsOfCodes[2 * codes[at]]
      fingerprint = combine(fingerprint + cell, termsOfCodes[2 * codes[at] + 1])
    }
    putList(CELL.emails, records.list(PART.emails, at))
    putList(CELL.phones, records.list(PART.phones, at))
    if (withClues) putClues(withClues)
    putList(CELL.ids, withClues ? [...withClues.ids, ...customerNumbersOf(withClues)] : records.list(PART.ids, at))
    fingerprints[record] = fingerprint
  }
  return {
    count,
    positions,
    rows,
    terms,
    cells,
    lists: inRowOrder(lists, cells),
    clueSets,
    sources,
    doubtful,
    fingerprints,
    firstNames: new Set(),
    population: 0,
  }
}

/** A shared copy of the lists, to which the cells then point. */
function inRowOrder({ items, length }: IntList, cells: Int32Array): Int32Array {
  const lists = sharedInts(length)
  let end = 1
  for (let row = 0; row < cells.length; row += ROW_WIDTH) {
    for (let nth = 0; nth < LIST_CELLS.length; nth++) {
      const start = cells[row + LIST_CELLS[nth]]
      if (start === 0) continue
      cells[row + LIST_CELLS[nth]] = end
      for (let at = start; at <= start + items[start]; at++) lists[end++] = items[at]
    }
  }
  return lists
}

function customerNumbersOf({ source, clues }: PersonRecord): string[] {
  return cluesOfType(clues, 'customer').map((value) => customerNumber(source, value))
}

const fetched = new Int32Array(1)

/** Brings rows into the cache. A loop without branches waits for them all at once, and not for each in turn. */
export function fetchRows({ cells }: Encoded, records: ArrayLike<number>, count: number): void {
  let sum = 0
  for (let at = 0; at < count; at++) sum ^= cells[records[at] * ROW_WIDTH] ^ cells[records[at] * ROW_WIDTH + CELL.clues]
  fetched[0] = sum
}

export function cluesOf(encoded: Encoded, record: number): RowClues {
  return encoded.clueSets[cellOf(encoded, record, CELL.clues)]
}

export function cellOf(encoded: Encoded, record: number, cell: number): number {
  return encoded.cells[record * ROW_WIDTH + cell]
}

/** The hash of a cell that holds a term, or 0. */
export function hashOf(encoded: Encoded, record: number, cell: number): number {
  return encoded.terms.hashes[cellOf(encoded, record, cell)]
}

export function forEachItem(encoded: Encoded, record: number, cell: number, visit: (item: number) => void): void {
  const start = cellOf(encoded, record, cell)
  for (let at = start + 1; at <= start + encoded.lists[start]; at++) visit(encoded.lists[at])
}
