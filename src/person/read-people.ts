import type { Notice } from '../text/notice.ts'
import { ColumnCoder, codedTable, rowAt, rowCount, type Table } from '../text/table.ts'
import { joinClues } from './clues.ts'
import { type ColumnQuality, ColumnReader, type RowReader } from './column-reader.ts'
import { arrangeAlternatives } from './columns/alternatives.ts'
import type { DateOrder, Field, MappedColumn, Mapping } from './fields.ts'
import { readIdNumber } from './id-number.ts'
import { mostlyNotUnderstood, mostlyPlaceholders } from './notices.ts'
import { addressReader } from './read-addresses.ts'
import { contactReader, joinedReader } from './read-contacts.ts'
import { birthDateReader, dateReader } from './read-dates.ts'
import { evidenceReader } from './read-evidence.ts'
import { nameReader } from './read-names.ts'
import { NONE, type Reading } from './reading.ts'
import type { PersonRecord } from './record.ts'
import { readHmisSex, readSex, type Sex } from './sex.ts'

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

function warnIfLost(reader: ColumnReader, { field, column, present, understood, placeholders }: ColumnQuality): void {
  const filled = present - placeholders
  if (understood * 2 < filled) {
    reader.warnings.push(mostlyNotUnderstood({ file: reader.table.label, column, understood, filled, field }))
  } else if (placeholders * 2 > present && placeholders >= 10) {
    reader.warnings.push(mostlyPlaceholders({ file: reader.table.label, column, placeholders, present }))
  }
}

function recordReader(reader: ColumnReader, source: number): RowReader<PersonRecord> {
  const name = nameReader(reader)
  const evidenceOf = evidenceReader(reader)
  const birthDate = birthDateReader(reader)
  const isHmis = reader.columnsOf('name_quality').length + reader.columnsOf('dob_quality').length > 0
  const sex = reader.field<Sex>('sex', '', isHmis ? readHmisSex : readSex)
  const emails = contactReader(reader, 'email')
  const phones = contactReader(reader, 'phone')
  const ids = listReader(reader, 'id_number', (text, { idKind = 'id' }) => readIdNumber(text, idKind))
  const address = addressReader(reader)
  // Not used for matching, but the user should hear if it cannot say which row is newest.
  const updated = reader.columnsOf('updated').map((mapped) => dateReader(reader, mapped))

  return (row) => {
    for (const read of updated) read(row)
    const party = name(row)
    const { kind, given, middle, family, suffix } = party
    const evidence = evidenceOf(row, party)
    return {
      source,
      kind: evidence.isDeleted ? 'none' : kind,
      given,
      middle,
      family,
      suffix,
      birthDate: evidence.isDateRough ? yearAlone(birthDate(row)) : birthDate(row),
      sex: sex(row) || party.sex,
      emails: emails(row),
      phones: phones(row),
      address: address(row),
      ids: ids(row),
      clues: joinClues(party.clues, evidence.clues),
      doubtful: false,
    }
  }
}

/** Normalizes a table's rows for matching, in any order, and accounts for every mapped cell. */
export class PeopleReader {
  readonly read: RowReader<PersonRecord>
  readonly #reader: ColumnReader

  constructor(written: Table, mapped: Mapping, source: number) {
    const { mapping, arrange } = arrangeAlternatives(written.headers, mapped)
    let table = written
    if (mapping !== mapped) {
      const { label, headers, rowNumbers } = written
      const arranged = new ColumnCoder()
      arranged.widen(headers.length)
      for (let row = 0; row < rowCount(written); row++) arranged.push(arrange(rowAt(written, row)))
      table = codedTable({ label, headers, rowNumbers }, arranged.finish())
    }
    this.#reader = new ColumnReader(table, mapping)
    this.read = recordReader(this.#reader, source)
  }

  /** Of the rows that were read since the last call. */
  takeCounts(): ColumnQuality[] {
    return this.#reader.takeCounts()
  }

  /** `taken` are counts that were taken before, here or by another reader of the table. */
  report(taken: readonly ColumnQuality[][] = []): ReadingReport {
    const quality = this.takeCounts()
    for (const [at, counts] of quality.entries()) {
      for (const name of ['present', 'understood', 'placeholders'] as const)
        counts[name] += taken.reduce((sum, part) => sum + part[at][name], 0)
      warnIfLost(this.#reader, counts)
    }
    return { quality, warnings: this.#reader.warnings, dateOrder: this.#reader.dateOrder }
  }
}

/** Every row, as objects. The table is not changed. */
export function readPeople(table: Table, mapping: Mapping, source: number): PeopleRead {
  const reader = new PeopleReader(table, mapping, source)
  const records = Array.from({ length: rowCount(table) }, (_, row) => reader.read(row))
  return { records, ...reader.report() }
}
