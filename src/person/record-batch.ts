import { Dictionary } from '../text/dictionary.ts'
import { sharedInts } from '../text/shared-memory.ts'
import type { CodedColumn } from '../text/table.ts'
import type { Texts } from '../text/texts.ts'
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

export type Part = keyof typeof PART

const PART_COUNT = 19
/** Normalized text never holds it. */
const BETWEEN_VALUES = '\v'

export const joinList = (values: readonly string[]): string =>
  values.length > 1 ? values.join(BETWEEN_VALUES) : values.length === 1 ? values[0] : ''

export const splitList = (text: string): readonly string[] =>
  text === '' ? NONE : text.includes(BETWEEN_VALUES) ? text.split(BETWEEN_VALUES) : [text]

const TEXT_OF_PART: Record<Part, (record: PersonRecord) => string> = {
  kind: ({ kind }) => (kind === 'person' ? '' : kind),
  given: ({ given }) => given,
  middle: ({ middle }) => middle,
  family: ({ family }) => family,
  suffix: ({ suffix }) => suffix,
  birthDate: ({ birthDate }) => birthDate,
  sex: ({ sex }) => sex,
  emails: ({ emails }) => joinList(emails),
  phones: ({ phones }) => joinList(phones),
  number: ({ address }) => address.number,
  street: ({ address }) => address.street,
  unit: ({ address }) => address.unit,
  building: ({ address }) => address.building,
  city: ({ address }) => address.city,
  region: ({ address }) => address.region,
  postcode: ({ address }) => address.postcode,
  ids: ({ ids }) => joinList(ids),
  clues: ({ clues }) => joinList(clues),
  doubtful: ({ doubtful }) => (doubtful ? '?' : ''),
}

/** By PART. */
const TEXT_READERS = (Object.keys(PART) as Part[]).map((part) => TEXT_OF_PART[part])

/** Normalized records as columns of codes, each with its dictionary: a tenth of the memory that they take as objects. */
export class RecordBatch {
  readonly length: number
  readonly sources: Int32Array
  /** By PART. A column that is empty throughout is absent. */
  readonly columns: (Int32Array | undefined)[] = new Array(PART_COUNT).fill(undefined)
  readonly #dictionaries: (Dictionary | undefined)[]

  static of(records: readonly PersonRecord[] | RecordBatch): RecordBatch {
    if (records instanceof RecordBatch) return records
    const batch = new RecordBatch(records.length)
    for (let at = 0; at < records.length; at++) batch.set(at, records[at])
    return batch
  }

  /** It shares the dictionaries of `like`, whose records it can then copy as mere numbers. */
  constructor(length: number, like?: RecordBatch) {
    this.length = length
    this.#dictionaries = like ? like.#dictionaries : new Array(PART_COUNT).fill(undefined)
    this.sources = new Int32Array(length)
  }

  code(part: number, at: number): number {
    const column = this.columns[part]
    return column === undefined ? 0 : column[at]
  }

  /** What a part's codes stand for. */
  values(part: number): Texts {
    return this.#dictionaryOf(part).values
  }

  text(part: number, at: number): string {
    return this.textOf(part, this.code(part, at))
  }

  textOf(part: number, code: number): string {
    return code === 0 ? '' : this.values(part).at(code)
  }

  /** A text that the part has not held yet gets the next code. */
  codeOf(part: number, text: string): number {
    return text === '' ? 0 : this.#dictionaryOf(part).codeOf(text)
  }

  setCode(part: number, at: number, code: number): void {
    if (code !== 0 || this.columns[part]) this.#columnOf(part)[at] = code
  }

  setText(part: number, at: number, text: string): void {
    this.setCode(part, at, this.codeOf(part, text))
  }

  list(part: number, at: number): readonly string[] {
    return splitList(this.text(part, at))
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

  all(): PersonRecord[] {
    return Array.from(this.sources, (_, at) => this.at(at))
  }

  set(at: number, record: PersonRecord): void {
    this.sources[at] = record.source
    for (let part = 0; part < PART_COUNT; part++) this.setText(part, at, TEXT_READERS[part](record))
  }

  /** Takes over a whole column. */
  setColumn(part: number, { values, codes }: CodedColumn): void {
    this.#dictionaries[part] = new Dictionary(values)
    this.columns[part] = codes
  }

  /** Puts another batch's records here, or those at `positions`, one after the other from `first` on. */
  copy(first: number, from: RecordBatch, positions: Int32Array = from.sources.map((_, at) => at)): void {
    for (let at = 0; at < positions.length; at++) this.sources[first + at] = from.sources[positions[at]]
    for (const [part, theirs] of from.columns.entries()) {
      if (!theirs) continue
      const [ours, dictionary, values] = [this.#columnOf(part), this.#dictionaryOf(part), from.values(part)]
      const codes =
        values === dictionary.values ? undefined : Int32Array.from(values, (text) => dictionary.codeOf(text))
      for (let at = 0; at < positions.length; at++)
        ours[first + at] = codes ? codes[theirs[positions[at]]] : theirs[positions[at]]
    }
  }

  #columnOf(part: number): Int32Array {
    this.columns[part] ??= sharedInts(this.length)
    return this.columns[part]
  }

  #dictionaryOf(part: number): Dictionary {
    this.#dictionaries[part] ??= new Dictionary()
    return this.#dictionaries[part]
  }
}
