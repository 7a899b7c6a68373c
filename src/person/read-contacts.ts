import type { ColumnReader, RowReader } from './column-reader.ts'
import { readEmails } from './email.ts'
import { readIdNumber } from './id-number.ts'
import { readPhones } from './phone.ts'
import { converted, LONGEST_CONTACT_CELL, NONE, type Reading, understood } from './reading.ts'
import { joinList, PART, type RecordBatch, splitList } from './record-batch.ts'

type Values = readonly string[]

const listCoder = (records: RecordBatch, part: number) => (values: Values) => records.codeOf(part, joinList(values))

/** Joins what several columns hold, without repeats. */
function fillList(records: RecordBatch, part: number, columns: readonly RowReader<number>[]): void {
  const codeOf = listCoder(records, part)
  for (const read of columns) {
    for (let row = 0; row < records.length; row++) {
      const code = read(row)
      if (code === 0) continue
      const joined = records.code(part, row) === 0 ? code : join(records.list(part, row), code)
      records.setCode(part, row, joined)
    }
  }

  function join(held: Values, more: number): number {
    return codeOf([...new Set([...held, ...splitList(records.textOf(part, more))])])
  }
}

export function fillIds(reader: ColumnReader, records: RecordBatch): void {
  const columns = reader.columnsOf('id_number').map((mapped) => {
    const parse = (text: string): Reading<Values> => readIdNumber(text, mapped.idKind ?? 'id')
    return reader.column(mapped, 0, converted(parse, listCoder(records, PART.ids)))
  })
  fillList(records, PART.ids, columns)
}

const EMAILS = /\S*@\S*/g
export const emailsIn = (text: string): Values => (text.includes('@') ? readEmails(text).value : NONE)

/** Beside an email, only what is left can be a phone: 5035550141@example.com is none. */
export function phonesIn(text: string): Values {
  if (text === '' || text.length > LONGEST_CONTACT_CELL || (text.includes('@') && !/\s/.test(text))) return NONE
  const phones = readPhones(text.replace(EMAILS, ';')).value
  return phones.filter((phone) => phone.length >= 9)
}

function readEmailCell(text: string): Reading<Values> {
  const reading = readEmails(text)
  return reading.status === 'unreadable' && phonesIn(text).length > 0 ? understood(NONE) : reading
}

function readPhoneCell(text: string): Reading<Values> {
  return emailsIn(text).length > 0 ? understood(phonesIn(text)) : readPhones(text)
}

/**
 * Emails or phones, from the columns of both: a sheet asks for "Phone or Email", and people fill in the wrong box.
 */
export function fillContacts(reader: ColumnReader, records: RecordBatch, field: 'email' | 'phone'): void {
  const isEmail = field === 'email'
  const part = isEmail ? PART.emails : PART.phones
  const codeOf = listCoder(records, part)
  const findStrays = isEmail ? emailsIn : phonesIn
  fillList(records, part, [
    ...reader.fields(field, 0, converted(isEmail ? readEmailCell : readPhoneCell, codeOf)),
    ...reader
      .columnsOf(isEmail ? 'phone' : 'email')
      .map((mapped) => reader.uncounted(mapped, (text) => codeOf(findStrays(text)))),
  ])
}
