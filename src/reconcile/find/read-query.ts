import { KithwiseError } from '../../error.ts'
import type { DateOrder, Field } from '../../person/fields.ts'
import { readPeople } from '../../person/read-people.ts'
import type { PersonRecord } from '../../person/record.ts'
import { foldWords } from '../../text/fold.ts'
import { defineNotice } from '../../text/notice.ts'

/** What a visitor says. Any part may be misspelled, cut short or absent. */
export interface FindQuery {
  name?: string
  /** A date in any usual writing, or a year. */
  dob?: string
  /** Whole, or its last four digits or more. */
  phone?: string
  email?: string
  address?: string
}

/** The query, normalized as the records were. */
export interface Wanted {
  record: PersonRecord
  /** The words of the name, without titles. */
  words: string[]
  /** Two where day and month can be read both ways. */
  birthDates: string[]
  /** The digits of a phone number that is not whole. */
  phoneEnd: string
}

const FIELDS = { name: 'full_name', dob: 'dob', phone: 'phone', email: 'email', address: 'address' } as const
const LONGEST_DETAIL = 200
const MOST_WORDS = 6
export const SHORTEST_PHONE_END = 4
const WHOLE_PHONE = 9

export function readQuery(query: FindQuery): Wanted {
  const details = Object.keys(FIELDS) as (keyof FindQuery)[]
  const text = (detail: keyof FindQuery): string =>
    String(query[detail] ?? '')
      .slice(0, LONGEST_DETAIL)
      .trim()
  if (details.every((detail) => text(detail) === '')) throw new KithwiseError('usage', nothingToFind({}))

  const table = { label: 'the search', headers: details, rows: [details.map(text)], rowNumbers: [1] }
  const columns = details.map((detail, column) => ({ column, field: FIELDS[detail] as Field }))
  const read = (dateOrder: DateOrder): PersonRecord => readPeople(table, { columns, dateOrder }, 0).records[0]
  const record = read('mdy')
  const isYear = /^(19|20)\d\d$/.test(text('dob'))
  const birthDates = isYear ? [`${text('dob')}????`] : text('dob') ? [record.birthDate, read('dmy').birthDate] : []
  const digits = text('phone').replace(/\D/g, '')
  const phoneEnd =
    digits.length >= SHORTEST_PHONE_END && (digits.length < WHOLE_PHONE || record.phones.length === 0) ? digits : ''
  const named = [record.given, record.middle, record.family].join(' ').trim() || foldWords(text('name'))

  const wanted = {
    record: phoneEnd ? { ...record, phones: [] } : record,
    words: [...new Set(named.split(' '))].filter(Boolean).slice(0, MOST_WORDS),
    birthDates: [...new Set(birthDates)].filter(Boolean),
    phoneEnd,
  }
  // A detail that was dropped in silence would make a stranger look like a match.
  const understood = {
    name: wanted.words.length > 0,
    dob: wanted.birthDates.length > 0,
    phone: phoneEnd !== '' || record.phones.length > 0,
    email: record.emails.length > 0,
    address: Object.values(record.address).some(Boolean),
  }
  const unread = details.find((detail) => text(detail) !== '' && !understood[detail])
  if (unread) throw new KithwiseError('input', unreadableDetail({ detail: unread }))
  return wanted
}

const nothingToFind = defineNotice('nothing-to-find', () => ({
  en: 'Give a name, a birth date, a phone number, an email or an address to look for.',
  es: 'Indique un nombre, una fecha de nacimiento, un teléfono, un correo o una dirección que buscar.',
}))

const DETAILS: Record<string, [en: string, es: string]> = {
  name: ['The name has no letters to look for.', 'El nombre no tiene letras que buscar.'],
  dob: [
    'The birth date cannot be read. Write it as 1984-03-17, or give only the year.',
    'No se puede leer la fecha de nacimiento. Escríbala como 1984-03-17, o indique solo el año.',
  ],
  phone: [
    'The phone number cannot be read. Give at least its last four digits.',
    'No se puede leer el teléfono. Indique al menos sus cuatro últimas cifras.',
  ],
  email: ['The email address cannot be read.', 'No se puede leer el correo electrónico.'],
  address: ['The address cannot be read.', 'No se puede leer la dirección.'],
}

const unreadableDetail = defineNotice<{ detail: string }>('unreadable-detail', ({ detail }) => ({
  en: DETAILS[detail][0],
  es: DETAILS[detail][1],
}))
