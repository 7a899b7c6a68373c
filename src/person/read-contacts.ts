import type { ColumnReader, RowReader } from './column-reader.ts'
import { readEmails } from './email.ts'
import { readPhones } from './phone.ts'
import { LONGEST_CONTACT_CELL, NONE, type Reading, understood } from './reading.ts'

type Values = readonly string[]

/** Joins what several columns hold, without repeats. */
export function joinedReader(columns: readonly RowReader<Values>[]): RowReader<Values> {
  return (row) => {
    let all = NONE
    for (const read of columns) {
      const values = read(row)
      if (values.length > 0) all = all.length === 0 ? values : [...new Set([...all, ...values])]
    }
    return all
  }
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
export function contactReader(reader: ColumnReader, field: 'email' | 'phone'): RowReader<Values> {
  const isEmail = field === 'email'
  const findStrays = isEmail ? emailsIn : phonesIn
  return joinedReader([
    ...reader.columnsOf(field).map((mapped) => reader.column(mapped, NONE, isEmail ? readEmailCell : readPhoneCell)),
    ...reader.columnsOf(isEmail ? 'phone' : 'email').map(
      ({ column }) =>
        (row: number) =>
          findStrays(reader.cell(row, column)),
    ),
  ])
}
