import { saysNoAddress } from '../../person/addresses/address.ts'
import { asWholeAddress } from '../../person/addresses/city-line.ts'
import { restoreZeros } from '../../person/addresses/locality.ts'
import { dateIn } from '../../person/choose-value.ts'
import { alignCells, type ColumnPlan } from '../../person/column-plan.ts'
import { DAY_MS, isPossibleDate } from '../../person/date.ts'
import { readEmails } from '../../person/email.ts'
import { ADDRESS_FIELDS, birthDateOrder, type Field } from '../../person/fields.ts'
import { isNamePlaceholder } from '../../person/names/name-cell.ts'
import { kindOfType } from '../../person/parties.ts'
import { isPaymentOut } from '../../person/payments-out.ts'
import { readPhones } from '../../person/phone.ts'
import { isPlaceholder } from '../../person/placeholders.ts'
import type { Address, PartyKind } from '../../person/record.ts'
import { rowDater } from '../../person/row-date.ts'
import { readSex } from '../../person/sex.ts'
import { splitWrittenAddress, splitWrittenName, type WrittenName } from '../../person/written-parts.ts'
import { foldWords } from '../../text/fold.ts'
import { type Restriction, restrictionReader } from '../consent/channels.ts'
import type { Member, People } from '../workspace/people.ts'
import { countryCode, countryName, regionCode } from './country.ts'
import { countryReader } from './country-columns.ts'
import { AGES_HEADER, type FieldAges, readAges } from './field-ages.ts'

/** `name` is an organization's or a household's. */
export const NAME_PARTS = ['first', 'middle', 'last', 'suffix', 'name'] as const
export const ADDRESS_PARTS = ['street', 'street2', 'city', 'region', 'postcode', 'country'] as const
/** Each is TICKED or empty. */
export const OPT_OUTS = [
  'noEmail',
  'noBulkEmail',
  'noPhone',
  'noPost',
  'noSms',
  'noSolicit',
  'noContact',
  'deceased',
] as const
export const CONTACT_FIELDS = [
  ...NAME_PARTS,
  // YYYY-MM-DD.
  'birthDate',
  // Female, Male or Other.
  'sex',
  'email',
  'phone',
  'mobile',
  ...ADDRESS_PARTS,
  ...OPT_OUTS,
  // The CRM's id for the household that the contact is in.
  'household',
] as const

export type ContactField = (typeof CONTACT_FIELDS)[number]
export type OptOut = (typeof OPT_OUTS)[number]
/** Someone in the parts that a CRM has fields for. */
export type Contact = Record<ContactField, string>
export type ContactType = 'person' | 'organization' | 'household'

/** As lists of changes name them, and as the source that a pull makes is headed. */
export const FIELD_TITLES: Readonly<Contact> = {
  first: 'First Name',
  middle: 'Middle Name',
  last: 'Last Name',
  suffix: 'Suffix',
  name: 'Organization Name',
  birthDate: 'Birth Date',
  sex: 'Gender',
  email: 'Email',
  phone: 'Phone',
  mobile: 'Mobile',
  street: 'Street Address',
  street2: 'Address Line 2',
  city: 'City',
  region: 'State',
  postcode: 'Postal Code',
  country: 'Country',
  noEmail: 'Do Not Email',
  noBulkEmail: 'No Bulk Emails',
  noPhone: 'Do Not Call',
  noPost: 'Do Not Mail',
  noSms: 'Do Not Text',
  noSolicit: 'Do Not Solicit',
  noContact: 'Do Not Contact',
  deceased: 'Deceased',
  household: 'CRM Household ID',
}

export const TICKED = 'Yes'
export const BLANK_CONTACT = Object.fromEntries(CONTACT_FIELDS.map((field) => [field, ''])) as Readonly<Contact>

export const isOptOut = (field: ContactField): field is OptOut => OPT_OUTS.includes(field as OptOut)

/** A no to sharing has no field: it stays in its note. */
export const OPT_OUT_OF: Record<Exclude<Restriction, 'share'>, OptOut> = {
  email: 'noEmail',
  phone: 'noPhone',
  post: 'noPost',
  sms: 'noSms',
  solicit: 'noSolicit',
  deceased: 'deceased',
}

export function displayName({ first, middle, last, suffix, name }: Contact): string {
  return name || [first, middle, last, suffix].filter(Boolean).join(' ')
}

/** One record, read as a contact. A placeholder or a malformed value is left empty. */
export interface ContactOffer {
  member: Member
  contact: Contact
  type: ContactType
  /** Under the headers of resolved.csv. */
  cells: readonly string[]
  /** YYYYMMDD, or empty if the record does not say how new it is. */
  day: string
  address: Address
  /** Whether it has a birth date that is partial or impossible. */
  hasUnusableBirthDate: boolean
  hasCountryColumn: boolean
}

/** The columns of a file that each part of a contact is read from. */
export const READ_FROM = {
  name: ['first_name', 'middle_name', 'last_name', 'suffix', 'full_name', 'organization'],
  address: ADDRESS_FIELDS,
  birthDate: ['dob', 'birth_year', 'birth_month', 'birth_day'],
  sex: ['sex'],
  email: ['email'],
  phone: ['phone'],
  mobile: ['phone'],
} satisfies Record<string, readonly Field[]>

export const TYPE_OF_KIND: Record<PartyKind, ContactType> = {
  person: 'person',
  none: 'person',
  organization: 'organization',
  couple: 'household',
}
const GENDERS = { '': '', f: 'Female', m: 'Male', x: 'Other' }
const EMAIL = /(?<![^\s<(,;:/|"])[\w.!#$%&'*+=?^{}~-]+@[a-z\d-]+(\.[a-z\d-]+)*\.[a-z]{2,}(?![\p{L}\d])/iu
const PHONE = /\+?\(?\d[\d ().-]{5,22}\d(?: ?(?:x|ext\.?) ?\d{1,6})?/gi
export const BULK_HEADER = /bulk[ _-]?e?[ -]?mail|^is_opt_out$/i
export const MOBILE_HEADER = /cell|mobile|celular|m[oó]vil|portable/i

/** The name and address in a person's row of resolved.csv. */
export function contactOf(plan: ColumnPlan, cells: readonly string[], type: ContactType = 'person'): Contact {
  const row = new Row(plan, cells)
  return { ...BLANK_CONTACT, ...nameOf(row, type), ...addressOf(row, '', false) }
}

/** A record's cells without reviewers' corrections. */
export function cellsAsFiled(member: Member, headers: readonly string[]): string[] {
  const cells = [...member.cells]
  for (const { header, original } of member.edits) cells[headers.indexOf(header)] = original
  return cells
}

export class ContactReader {
  readonly #people: People
  readonly #sources: {
    countryIn: ReturnType<typeof countryReader>
    restrictionsIn: ReturnType<typeof restrictionReader>
  }[]
  readonly #today = new Date(Date.now() + DAY_MS).toISOString().slice(0, 10).replaceAll('-', '')

  constructor(people: People) {
    this.#people = people
    this.#sources = people.sources.map((source) => ({
      countryIn: countryReader(source),
      restrictionsIn: restrictionReader(source),
    }))
  }

  isPaymentOut({ source, cells }: Member): boolean {
    return isPaymentOut(this.#people.sources[source], cells)
  }

  /** With reviewers' corrections. */
  offer(member: Member): ContactOffer {
    return this.#read(member, member.cells, false)
  }

  /** A record that came out of the CRM, as the CRM has it: of its type there, and without corrections. */
  held(member: Member): ContactOffer & { unread: ContactField[]; slots: string[]; ages: FieldAges } {
    const { headers } = this.#people.sources[member.source]
    const cells = cellsAsFiled(member, headers)
    const held = this.#read(member, cells, true)
    for (const { kind, column } of this.#sources[member.source].restrictionsIn(cells))
      if (kind !== 'share')
        held.contact[kind === 'email' && BULK_HEADER.test(headers[column]) ? 'noBulkEmail' : OPT_OUT_OF[kind]] = TICKED
    // A value that Kithwise cannot read, such as a gender that it has no word for, is no gap to fill.
    const row = new Row(this.#people.plan, held.cells)
    const written = { sex: row.one('sex'), phone: held.contact.mobile ? '' : row.one('phone') }
    const unread = (['sex', 'phone'] as const).filter((field) => held.contact[field] === '' && written[field] !== '')
    for (const field of unread) held.contact[field] = written[field]
    return { ...held, unread, slots: cells, ages: readAges(cells[headers.indexOf(AGES_HEADER)]) }
  }

  #read(member: Member, own: readonly string[], isHeld: boolean): ContactOffer {
    const { plan } = this.#people
    const source = plan.sources[member.source]
    const cells = alignCells(plan, { source: member.source, cells: own })
    const row = new Row(plan, cells)
    const record = this.#people.recordOf(member)
    const born =
      isHeld && member.edits.length > 0 ? dateIn(row.one('dob'), birthDateOrder(source.mapping)) : record.birthDate
    const isWholeDate = /^\d{8}$/.test(born) && isPossibleDate(born) && born <= this.#today
    const stated = kindOfType(row.one('contact_type'))
    const hasNameParts = row.name('first_name') + row.name('last_name') !== ''
    const type = TYPE_OF_KIND[isHeld ? stated || (hasNameParts ? 'person' : member.kind) : member.kind]
    const place = row.one('address') || row.one('city') || row.one('postcode')
    const country = this.#sources[member.source].countryIn(own, place)
    const day = rowDater(source).dateOf(own).slice(0, 8)
    const contact: Contact = {
      ...BLANK_CONTACT,
      ...nameOf(row, type),
      ...addressOf(row, country ?? '', isHeld),
      birthDate: isWholeDate ? born.replace(/(....)(..)/, '$1-$2-') : '',
      sex: GENDERS[readSex(row.one('sex')).value],
      email: EMAIL.exec(row.all('email').find((cell) => readEmails(cell).value.length > 0) ?? '')?.[0] ?? '',
      phone: phoneOf(row, false),
      mobile: phoneOf(row, true),
    }
    const hasUnusableBirthDate = born !== '' && !isWholeDate
    return {
      member,
      contact,
      type,
      cells,
      day: day > this.#today ? '' : day,
      address: record.address,
      hasUnusableBirthDate,
      hasCountryColumn: country !== undefined,
    }
  }
}

class Row {
  readonly plan: ColumnPlan
  readonly cells: readonly string[]

  constructor(plan: ColumnPlan, cells: readonly string[]) {
    this.plan = plan
    this.cells = cells
  }

  all(field: Field): string[] {
    return this.cells.filter((cell, at) => this.plan.fields[at] === field && cell !== '')
  }

  one(field: Field): string {
    return this.all(field).find((cell) => /[1-9]/.test(cell) || !isPlaceholder(cell)) ?? ''
  }

  name(field: Field): string {
    const parts = this.all(field).filter((cell) => !isNamePlaceholder(cell))
    return field === 'first_name' || field === 'last_name' ? parts.join(' ') : (parts[0] ?? '')
  }
}

function nameOf(row: Row, type: ContactType): Partial<Contact> {
  const [first, last, whole] = [row.name('first_name'), row.name('last_name'), row.name('full_name')]
  if (type !== 'person') {
    const name = whole || `${first} ${last}`.trim()
    return { name: type === 'organization' ? row.one('organization') || name : name || row.one('organization') }
  }
  const split: Partial<WrittenName> = whole ? splitWrittenName(whole) : {}
  const isOtherName = first && last && (split.first !== first || split.last !== last)
  const rest = isOtherName ? {} : split
  return {
    first: first || rest.first || '',
    middle: row.one('middle_name') || rest.middle || '',
    last: last || rest.last || '',
    suffix: row.one('suffix') || rest.suffix || '',
  }
}

function addressOf(row: Row, writtenCountry: string, isHeld: boolean): Partial<Contact> {
  const [number, cityLine] = [row.one('street_number'), row.one('city_state_zip')]
  const town = cityLine ? splitWrittenAddress(asWholeAddress(cityLine)) : undefined
  const city = row.one('city') || town?.city || ''
  const [address, endingCountry] = city ? [row.one('address'), ''] : takeCountry(row.one('address'))
  const mayEndInCity = address !== '' && (city === '' || (!isHeld && address.includes(city)))
  const split = mayEndInCity ? splitWrittenAddress(address) : undefined
  const line = split && (city === '' || foldWords(split.city) === foldWords(city)) ? split : undefined
  const street = line?.street ?? address
  const region = row.one('region') || town?.region || line?.region || ''
  const postcode = row.one('postcode') || town?.postcode || line?.postcode || ''
  const country = writtenCountry || endingCountry
  const parts = {
    street: street.startsWith(`${number} `) ? street : `${number} ${street}`.trim(),
    street2: [row.one('unit'), row.one('address_2')].filter(Boolean).join(', '),
    city: city || line?.city || '',
  }
  if (isHeld) return { ...parts, region, postcode, country }
  const isAbbreviated = region.includes('.') || region.length <= 5
  return {
    ...parts,
    ...(saysNoAddress(parts.street) && { street: '', street2: '' }),
    region: (isAbbreviated && regionCode(region)) || region,
    postcode: restoreZeros(postcode, regionCode(region).toLowerCase(), false),
    country: countryName(countryCode(country)) || country,
  }
}

/** "CA" and "Georgia" are states first. */
function takeCountry(address: string): [address: string, country: string] {
  const at = Math.max(address.lastIndexOf(','), address.lastIndexOf('\n'))
  const last = address.slice(at + 1).trim()
  const isCountry = at > 0 && !/\d/.test(last) && !regionCode(last) && (last.length > 2 || /^U[SK]$/.test(last))
  return isCountry && countryCode(last) ? [address.slice(0, at).trim(), last] : [address, '']
}

/** The first number alone, without the remarks that people type beside it. */
function phoneOf({ plan, cells }: Row, isMobile: boolean): string {
  const isNumber = (text: string): boolean => readPhones(text).value.length === 1
  for (const [at, cell] of cells.entries()) {
    if (plan.fields[at] !== 'phone' || cell === '' || MOBILE_HEADER.test(plan.headers[at]) !== isMobile) continue
    const [first] = readPhones(cell).value
    if (!first) continue
    if (/^[\d ()+./-]+$/.test(cell) && isNumber(cell)) return cell.replace(/^(\d+)\.0$/, '$1')
    return cell.match(PHONE)?.find(isNumber) ?? first
  }
  return ''
}
