import type { Notice } from '../text/notice.ts'
import { ColumnCoder, codedTable, rowAt, rowCount, type Table } from '../text/table.ts'
import { joinClues } from './clues.ts'
import { type ColumnQuality, ColumnReader } from './column-reader.ts'
import { arrangeAlternatives } from './columns/alternatives.ts'
import type { DateOrder, Field, Mapping } from './fields.ts'
import { mostlyNotUnderstood, mostlyPlaceholders } from './notices.ts'
import { withOtherPartysEmail } from './payments-out.ts'
import { fillAddresses } from './read-addresses.ts'
import { fillContacts, fillIds } from './read-contacts.ts'
import { birthDateReader, dateReader } from './read-dates.ts'
import { evidenceReader } from './read-evidence.ts'
import { nameReader } from './read-names.ts'
import type { PersonRecord } from './record.ts'
import { joinList, PART, RecordBatch } from './record-batch.ts'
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

const yearAlone = (date: string): string => (/^\d{4}/.test(date) ? `${date.slice(0, 4)}????` : '')

/** Who the row is: all but the ways to reach them. */
function fillIdentities(reader: ColumnReader, records: RecordBatch): void {
  const name = nameReader(reader)
  const evidenceOf = evidenceReader(reader)
  const isBookkeeping = bookkeepingReader(reader)
  const birthDate = birthDateReader(reader)
  const isHmis = reader.columnsOf('name_quality').length + reader.columnsOf('dob_quality').length > 0
  const sex = reader.field<Sex>('sex', '', isHmis ? readHmisSex : readSex)
  // Not used for matching, but the user should hear if it cannot say which row is newest.
  const updated = reader.columnsOf('updated').map((mapped) => dateReader(reader, mapped))

  function setter(part: number, field: Field): (row: number, text: string) => void {
    const codeOf = reader.codedByCell(field, (text) => records.codeOf(part, text))
    return (row, text) => {
      if (text !== '') records.setCode(part, row, codeOf(row, text))
    }
  }
  const setGiven = setter(PART.given, 'first_name')
  const setMiddle = setter(PART.middle, 'middle_name')
  const setFamily = setter(PART.family, 'last_name')
  const setBirthDate = setter(PART.birthDate, 'dob')
  const setSex = setter(PART.sex, 'sex')

  function fill(row: number): void {
    for (const read of updated) read(row)
    const party = name(row)
    const evidence = evidenceOf(row, party)
    const kind = evidence.isDeleted || isBookkeeping(row) ? 'none' : party.kind
    if (kind !== 'person') records.setText(PART.kind, row, kind)
    setGiven(row, party.given)
    setMiddle(row, party.middle)
    setFamily(row, party.family)
    records.setText(PART.suffix, row, party.suffix)
    setBirthDate(row, evidence.isDateRough ? yearAlone(birthDate(row)) : birthDate(row))
    setSex(row, sex(row) || party.sex)
    records.setText(PART.clues, row, joinList(joinClues(party.clues, evidence.clues)))
  }

  for (let row = 0; row < records.length; row++) fill(row)
}

/** Each fills its own parts of the records without regard to the others, the costliest first. No two count one column. */
export const ASPECTS: readonly ((reader: ColumnReader, records: RecordBatch) => void)[] = [
  fillAddresses,
  fillIdentities,
  (reader, records) => fillContacts(reader, records, 'email'),
  (reader, records) => fillContacts(reader, records, 'phone'),
  fillIds,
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

export function isLoss({ code }: Notice): boolean {
  return code === 'mostly-not-understood' || code === 'mostly-placeholders'
}

export function lossIn(file: string, counts: Omit<ColumnQuality, 'field'> & { field: string }): Notice[] {
  const { field, column, present, understood, placeholders } = counts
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
  const batch = new RecordBatch(rowCount(table))
  batch.sources.fill(source)
  for (const fill of ASPECTS) fill(reader, batch)
  return { records: batch.all(), ...reportOn(table, [reader]) }
}

interface UnreadableCell {
  row: number
  field: Field
  text: string
}

/** The cells that quality counts as not understood: of one field, or of all. */
export function unreadableCells(written: Table, mapped: Mapping, field?: Field): UnreadableCell[] {
  const { table, mapping } = withOneOfEach(written, mapped)
  const reader = new ColumnReader(table, mapping)
  const found: UnreadableCell[] = []
  reader.onUnreadable = (row, read) => {
    if (!field || read.field === field) found.push({ row, field: read.field, text: reader.cell(row, read.column) })
  }
  const batch = new RecordBatch(rowCount(table))
  for (const fill of ASPECTS) fill(reader, batch)
  return found.sort((a, b) => a.row - b.row)
}
