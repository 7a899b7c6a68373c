import { Dictionary } from '../text/dictionary.ts'
import { NONE } from './reading.ts'
import type { PersonRecord } from './record.ts'

/** The column of each part of a record. A list is one text, and the usual kind, a person, is the empty one. */
export const PART = {
  kind: 0,
  given: 1,
  middle: 2,
  family: 3,
  suffix: 4,
  birthDate: 5,
  sex: 6,
  emails: 7,
  phones: 8,
  number: 9,
  street: 10,
  unit: 11,
  building: 12,
  city: 13,
  region: 14,
  postcode: 15,
  ids: 16,
  clues: 17,
  doubtful: 18,
} as const

const PART_COUNT = 19
/** Normalized text never holds it. */
const BETWEEN_VALUES = '\v'

const joinList = (values: readonly string[]): string =>
  values.length > 1 ? values.join(BETWEEN_VALUES) : (values[0] ?? '')

/** Normalized records as columns of codes into one dictionary: a tenth of the memory that they take as objects. */
export class RecordBatch {
  readonly length: number
  readonly dictionary: Dictionary
  readonly sources: Int32Array
  /** By PART. A column that is empty throughout is absent. */
  readonly columns: (Int32Array | undefined)[] = new Array(PART_COUNT).fill(undefined)

  static of(records: readonly PersonRecord[] | RecordBatch): RecordBatch {
    if (records instanceof RecordBatch) return records
    const batch = new RecordBatch(records.length)
    for (let at = 0; at < records.length; at++) batch.set(at, records[at])
    return batch
  }

  /** Records move between batches with one dictionary as mere numbers. */
  constructor(length: number, dictionary: Dictionary = new Dictionary()) {
    this.length = length
    this.dictionary = dictionary
    this.sources = new Int32Array(length)
  }

  code(part: number, at: number): number {
    const column = this.columns[part]
    return column === undefined ? 0 : column[at]
  }

  text(part: number, at: number): string {
    const code = this.code(part, at)
    return code === 0 ? '' : this.dictionary.values.at(code)
  }

  list(part: number, at: number): readonly string[] {
    const text = this.text(part, at)
    return text === '' ? NONE : text.includes(BETWEEN_VALUES) ? text.split(BETWEEN_VALUES) : [text]
  }

  /** A new object each time. */
  at(at: number): PersonRecord {
    return {
      source: this.sources[at],
      kind: (this.text(PART.kind, at) || 'person') as PersonRecord['kind'],
      given: this.text(PART.given, at),
      middle: this.text(PART.middle, at),
      family: this.text(PART.family, at),
      suffix: this.text(PART.suffix, at),
      birthDate: this.text(PART.birthDate, at),
      sex: this.text(PART.sex, at) as PersonRecord['sex'],
      emails: this.list(PART.emails, at),
      phones: this.list(PART.phones, at),
      address: {
        number: this.text(PART.number, at),
        street: this.text(PART.street, at),
        unit: this.text(PART.unit, at),
        building: this.text(PART.building, at),
        city: this.text(PART.city, at),
        region: this.text(PART.region, at),
        postcode: this.text(PART.postcode, at),
      },
      ids: this.list(PART.ids, at),
      clues: this.list(PART.clues, at),
      doubtful: this.code(PART.doubtful, at) !== 0,
    }
  }

  set(at: number, record: PersonRecord): void {
    const { address } = record
    this.sources[at] = record.source
    this.#put(PART.kind, at, record.kind === 'person' ? '' : record.kind)
    this.#put(PART.given, at, record.given)
    this.#put(PART.middle, at, record.middle)
    this.#put(PART.family, at, record.family)
    this.#put(PART.suffix, at, record.suffix)
    this.#put(PART.birthDate, at, record.birthDate)
    this.#put(PART.sex, at, record.sex)
    this.#put(PART.emails, at, joinList(record.emails))
    this.#put(PART.phones, at, joinList(record.phones))
    this.#put(PART.number, at, address.number)
    this.#put(PART.street, at, address.street)
    this.#put(PART.unit, at, address.unit)
    this.#put(PART.building, at, address.building)
    this.#put(PART.city, at, address.city)
    this.#put(PART.region, at, address.region)
    this.#put(PART.postcode, at, address.postcode)
    this.#put(PART.ids, at, joinList(record.ids))
    this.#put(PART.clues, at, joinList(record.clues))
    this.#put(PART.doubtful, at, record.doubtful ? '?' : '')
  }

  /** Puts the records at `positions` of another batch here, one after the other from `first` on. */
  copy(first: number, from: RecordBatch, positions: Int32Array): void {
    const { values } = from.dictionary
    const codes = from.dictionary === this.dictionary ? undefined : new Int32Array(values.length)
    for (let at = 0; at < positions.length; at++) this.sources[first + at] = from.sources[positions[at]]
    for (const [part, column] of from.columns.entries()) {
      for (let at = 0; column && at < positions.length; at++) {
        const code = column[positions[at]]
        if (codes) codes[code] ||= this.dictionary.codeOf(values.at(code))
        this.setCode(part, first + at, codes ? codes[code] : code)
      }
    }
  }

  setCode(part: number, at: number, code: number): void {
    let column = this.columns[part]
    if (column === undefined) {
      if (code === 0) return
      column = new Int32Array(this.length)
      this.columns[part] = column
    }
    column[at] = code
  }

  #put(part: number, at: number, text: string): void {
    this.setCode(part, at, text === '' ? 0 : this.dictionary.codeOf(text))
  }
}
