import { type Address, PARTY_KINDS, type PartyKind, type PersonRecord } from '../../person/record.ts'
import { PART, type RecordBatch } from '../../person/record-batch.ts'
import { Dictionary } from '../../text/dictionary.ts'
import { sharedInts } from '../../text/shared-memory.ts'
import type { CodedColumn } from '../../text/table.ts'
import { encodeColumn, type Fields } from './text-packer.ts'

/*
 * A normalized record as one line of text. Stored beside the user's cells, it spares a later run from normalizing
 * them again, and it is what a search looks through. Normalized text never holds the two separators.
 */
const BETWEEN_FIELDS = '\t'
const BETWEEN_VALUES = '\v'
const NONE: readonly string[] = Object.freeze([])

export function packFacts(record: PersonRecord): string {
  const { address } = record
  const fields = [
    record.given,
    record.middle,
    record.family,
    record.suffix,
    record.birthDate,
    record.sex,
    packList(record.emails),
    packList(record.phones),
    address.number,
    address.street,
    address.unit,
    address.building,
    address.city,
    address.region,
    address.postcode,
    packList(record.ids),
    endOfLine(record),
  ]
  return withoutNul(fields.join(BETWEEN_FIELDS))
}

/** The last field that every line has, and the two that few have. */
function endOfLine({ doubtful, kind, clues }: PersonRecord): string {
  const mark = doubtful ? '?' : ''
  return kind === 'person' && clues.length === 0 ? mark : [mark, kind, packList(clues)].join(BETWEEN_FIELDS)
}

const withoutNul = (text: string): string => (text.includes('\0') ? text.replaceAll('\0', ' ') : text)

/** The fields that every line has, in its order. */
const USUAL_PARTS = Object.values(PART).filter((part) => part !== PART.kind && part !== PART.clues)

/** For `packFacts` of every record of a batch, without making the records. */
export function encodeFacts(records: RecordBatch): Fields {
  const columns = USUAL_PARTS.map((part) => {
    const codes = records.columns[part]
    const column = part === PART.doubtful ? endsOfLines(records) : codes && { codes, values: records.values(part) }
    return column && encodeColumn(column, withoutNul)
  })
  return { columns, separator: BETWEEN_FIELDS }
}

function endsOfLines(records: RecordBatch): CodedColumn | undefined {
  const parts = [PART.doubtful, PART.kind, PART.clues].flatMap((part) => records.columns[part] ?? [])
  if (parts.length === 0) return undefined
  const [ends, codes] = [new Dictionary(), sharedInts(records.length)]
  for (let at = 0; at < codes.length; at++)
    if (parts.some((part) => part[at] !== 0)) codes[at] = ends.codeOf(endOfLine(records.at(at)))
  return { values: ends.values, codes }
}

export function unpackFacts(facts: string, source: number): PersonRecord {
  const fields = facts.split(BETWEEN_FIELDS)
  let next = 0
  const text = (): string => fields[next++]
  return {
    source,
    given: text(),
    middle: text(),
    family: text(),
    suffix: text(),
    birthDate: text(),
    sex: text() as PersonRecord['sex'],
    emails: unpackList(text()),
    phones: unpackList(text()),
    address: addressFrom(text),
    ids: unpackList(text()),
    doubtful: text() !== '',
    kind: next < fields.length ? (text() as PartyKind) : 'person',
    clues: next < fields.length ? unpackList(text()) : NONE,
  }
}

const FIELDS_BEFORE_ADDRESS = USUAL_PARTS.indexOf(PART.number)

/** Quicker than unpacking the whole line. */
export function addressOfFacts(facts: string): Address {
  let start = 0
  for (let field = 0; field < FIELDS_BEFORE_ADDRESS; field++) start = facts.indexOf(BETWEEN_FIELDS, start) + 1
  const text = (): string => {
    const field = facts.slice(start, facts.indexOf(BETWEEN_FIELDS, start))
    start += field.length + 1
    return field
  }
  return addressFrom(text)
}

function addressFrom(text: () => string): Address {
  return {
    number: text(),
    street: text(),
    unit: text(),
    building: text(),
    city: text(),
    region: text(),
    postcode: text(),
  }
}

/** In SQL, a quick first look: a line that names its kind never ends in two empty fields. */
export const MAY_NAME_KIND = `substr(CAST(facts AS BLOB), -2) != x'0909'`

/** Quicker than unpacking the whole line: the kind is its last field but one, where it is written at all. */
export function kindOfFacts(facts: string): PartyKind {
  const end = facts.lastIndexOf(BETWEEN_FIELDS)
  if (facts[end - 1] === BETWEEN_FIELDS) return 'person'
  return PARTY_KINDS.find((kind) => facts.endsWith(BETWEEN_FIELDS + kind, end)) ?? 'person'
}

function packList(values: readonly string[]): string {
  return values.length > 1 ? values.join(BETWEEN_VALUES) : values.length === 1 ? values[0] : ''
}

function unpackList(text: string): readonly string[] {
  return text === '' ? NONE : text.split(BETWEEN_VALUES)
}
