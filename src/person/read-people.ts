import type { Notice } from '../text/notice.ts'
import { ColumnCoder, codedTable, rowAt, rowCount, type Table } from '../text/table.ts'
import { joinClues } from './clues.ts'
import { type ColumnQuality, ColumnReader, type RowReader } from './column-reader.ts'
import { arrangeAlternatives } from './columns/alternatives.ts'
import type { DateOrder, Field, MappedColumn, Mapping } from './fields.ts'
import { readIdNumber } from './id-number.ts'
import { mostlyNotUnderstood, mostlyPlaceholders } from './notices.ts'
import { withOtherPartysEmail } from './payments-out.ts'
import { addressReader } from './read-addresses.ts'
import { contactReader, joinedReader } from './read-contacts.ts'
import { birthDateReader, dateReader } from './read-dates.ts'
import { evidenceReader } from './read-evidence.ts'
import { nameReader } from './read-names.ts'
import { NONE, type Reading } from './reading.ts'
import { BLANK_RECORD, type PersonRecord } from './record.ts'
import type { Part } from './record-batch.ts'
import { readHmisSex, readSex, type Sex } from './sex.ts'
import { bookkeepingReader } from './statement-rows.ts'

export type { ColumnQuality }

export interface ReadingReport {
  /** One for each mapped column. */
  quality: ColumnQuality[]
  /** Each names the file and the column, and holds no personal data. */
  warnings: Notice[]
  /** As set, or as the values settled it. With it in the mapping, a row that is read alone comes out the same. */
  dateOrder: DateOrder | undefined
}

export interface PeopleRead extends ReadingReport {
  /** One for each row, in order. */
  records: PersonRecord[]
}

/** Reads a field that may have several columns. */
function listReader(
  reader: ColumnReader,
  field: Field,
  parse: (text: string, mapped: MappedColumn) => Reading<readonly string[]>,
): RowReader<readonly string[]> {
  return joinedReader(
    reader.columnsOf(field).map((mapped) => reader.column(mapped, NONE, (text) => parse(text, mapped))),
  )
}

const yearAlone = (date: string): string => (/^\d{4}/.test(date) ? `${date.slice(0, 4)}????` : '')

type FillIn = (record: PersonRecord, row: number) => void

/** Who the row is: all but the ways to reach them. */
function identityReader(reader: ColumnReader): FillIn {
  const name = nameReader(reader)
  const evidenceOf = evidenceReader(reader)
  const isBookkeeping = bookkeepingReader(reader)
  const birthDate = birthDateReader(reader)
  const isHmis = reader.columnsOf('name_quality').length + reader.columnsOf('dob_quality').length > 0
  const sex = reader.field<Sex>('sex', '', isHmis ? readHmisSex : readSex)
  const ids = listReader(reader, 'id_number', (text, { idKind = 'id' }) => readIdNumber(text, idKind))
  // Not used for matching, but the user should hear if it cannot say which row is newest.
  const updated = reader.columnsOf('updated').map((mapped) => dateReader(reader, mapped))

  return (record, row) => {
    for (const read of updated) read(row)
    const party = name(row)
    const evidence = evidenceOf(row, party)
    record.kind = evidence.isDeleted || isBookkeeping(row) ? 'none' : party.kind
    record.given = party.given
    record.middle = party.middle
    record.family = party.family
    record.suffix = party.suffix
    record.birthDate = evidence.isDateRough ? yearAlone(birthDate(row)) : birthDate(row)
    record.sex = sex(row) || party.sex
    record.ids = ids(row)
    record.clues = joinClues(party.clues, evidence.clues)
  }
}

function filling<Key extends keyof PersonRecord>(key: Key, read: RowReader<PersonRecord[Key]>): FillIn {
  return (record, row) => {
    record[key] = read(row)
  }
}

/** Parts of a record that are read without regard to the others, the costliest first. No two count one column. */
export const ASPECTS: readonly { parts: readonly Part[]; readerOf(reader: ColumnReader): FillIn }[] = [
  {
    parts: ['number', 'street', 'unit', 'building', 'city', 'region', 'postcode'],
    readerOf: (reader) => filling('address', addressReader(reader)),
  },
  {
    parts: ['kind', 'given', 'middle', 'family', 'suffix', 'birthDate', 'sex', 'ids', 'clues'],
    readerOf: identityReader,
  },
  { parts: ['emails'], readerOf: (reader) => filling('emails', contactReader(reader, 'email')) },
  { parts: ['phones'], readerOf: (reader) => filling('phones', contactReader(reader, 'phone')) },
]

/** The table with one address and one birth date in each row, from whichever columns the row has them in. */
export function withOneOfEach(given: Table, mapped: Mapping): { table: Table; mapping: Mapping } {
  const written = withOtherPartysEmail(given, mapped)
  const { mapping, arrange } = arrangeAlternatives(written.headers, mapped)
  if (mapping === mapped) return { table: written, mapping }
  const { label, headers, rowNumbers } = written
  const arranged = new ColumnCoder()
  arranged.widen(headers.length)
  for (let row = 0; row < rowCount(written); row++) arranged.push(arrange(rowAt(written, row)))
  return { table: codedTable({ label, headers, rowNumbers }, arranged.finish()), mapping }
}

export type AspectReport = Pick<ColumnReader, 'quality' | 'warnings' | 'dateOrder'>

/** Accounts for every mapped cell. */
export function reportOn({ label }: Table, reports: readonly AspectReport[]): ReadingReport {
  const quality = reports[0].quality.flatMap((_, at) => reports.flatMap((report) => report.quality[at] ?? []))
  return {
    quality,
    warnings: [...reports.flatMap(({ warnings }) => warnings), ...quality.flatMap((counts) => lossIn(label, counts))],
    dateOrder: reports.find(({ dateOrder }) => dateOrder)?.dateOrder,
  }
}

function lossIn(file: string, { field, column, present, understood, placeholders }: ColumnQuality): Notice[] {
  const filled = present - placeholders
  if (understood * 2 < filled) return [mostlyNotUnderstood({ file, column, understood, filled, field })]
  return placeholders * 2 > present && placeholders >= 10
    ? [mostlyPlaceholders({ file, column, placeholders, present })]
    : []
}

/** Normalizes every row for matching, as objects. The table is not changed. */
export function readPeople(written: Table, mapped: Mapping, source: number): PeopleRead {
  const { table, mapping } = withOneOfEach(written, mapped)
  const reader = new ColumnReader(table, mapping)
  const records = Array.from({ length: rowCount(table) }, () => ({ ...BLANK_RECORD, source }))
  for (const { readerOf } of ASPECTS) records.forEach(readerOf(reader))
  return { records, ...reportOn(table, [reader]) }
}
