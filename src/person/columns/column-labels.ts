import { isState } from '../addresses/address-words.ts'
import type { Field } from '../fields.ts'
import { classifyLabel } from '../labels/classify-label.ts'
import { asPersonsId } from '../labels/id-labels.ts'
import { isHeaderOfThings } from '../labels/vocabulary.ts'
import { guessMapping } from './guess-mapping.ts'
import { isOfGoods, mayBeOwnIds, namesPerson } from './own-ids.ts'
import { filledValues, shareOf } from './sample.ts'
import { givenNameShare } from './value-shapes.ts'

/** A label that can mean nothing else, for each field that identifies a person. */
const PLAIN_LABELS: Partial<Record<Field, string>> = {
  first_name: 'first name',
  middle_name: 'middle name',
  last_name: 'last name',
  full_name: 'full name',
  nickname: 'first name',
  other_last_name: 'last name',
  other_name: 'full name',
  parent_name: 'full name',
  birth_year: 'birth year',
  birth_month: 'birth month',
  birth_day: 'birth day',
  dob: 'date of birth',
  email: 'email',
  phone: 'phone number',
  address: 'street address',
  street_number: 'house number',
  address_2: 'address line 2',
  unit: 'apartment number',
  city: 'city',
  postcode: 'postcode',
}

/** A list of packages or products has a "Name" too. */
const namesThings = (values: readonly string[]): boolean =>
  givenNameShare(values) === 0 &&
  shareOf(values, (value) => /^\p{L}[\p{L}.'’-]*,? \p{L}[\p{L} .'’-]*$|^\p{Lo}+$/u.test(value)) < 0.5

/** It takes several people's names to overrule a header such as "Role". */
const areManyPeople = (values: readonly string[]): boolean => new Set(values).size >= 3 && givenNameShare(values) >= 0.7

const IN_CATALOGUE = /^(?:id|name|sku|upc|ean|price|cost|stock|category|brand|description|weight|size|colou?r)$/i

const isLongCode = (value: string): boolean => value.length >= 6 && /\d/.test(value)

/**
 * What to call each column when its cells are read one by one. It is the header, unless the table as a whole shows
 * more: "Name" or "Column 3" over people's names is a "full name". So whatever is matched on is also hidden.
 */
export function columnLabels(headers: readonly string[], rows: readonly (readonly string[])[]): string[] {
  const whole = rows.map((row) => (row.length < headers.length ? headers.map((_, at) => row[at] ?? '') : row))
  const table = { label: '', headers: [...headers], rows: whole as string[][], rowNumbers: [] }
  const { mapping } = guessMapping(table)
  const labels = [...headers]
  const isAboutPeople = mapping.columns.some(({ field }) =>
    /^(first_name|last_name|dob|email|phone|address|id_number)$/.test(field),
  )
  for (const { column, field } of mapping.columns) {
    if (field === 'full_name' && !isAboutPeople && namesThings(filledValues(table, whole, column))) continue
    const isUnderThings = field.endsWith('name') && isHeaderOfThings(headers[column])
    if (isUnderThings && !areManyPeople(filledValues(table, whole, column))) continue
    const isNumbered = field === 'id_number' && classifyLabel(headers[column]).holds !== field
    labels[column] = isNumbered ? 'ssn' : (PLAIN_LABELS[field] ?? headers[column])
  }
  const named = (header: RegExp): number => headers.findIndex((one) => header.test(one))
  // Each has other meanings, but not beside the other.
  const [given, family] = [named(/^given$/i), named(/^family$/i)]
  if (given >= 0 && family >= 0) [labels[given], labels[family]] = ['first name', 'last name']
  const name = named(/^name$/i)
  const isCatalogue = headers.every((header) => IN_CATALOGUE.test(header)) && named(/^(?:sku|upc|ean)$/i) >= 0
  if (name >= 0 && isCatalogue) labels[name] = 'product name'
  // A CRM's code for a contact leads straight to them. A short row number leads nowhere.
  for (const [column, header] of isAboutPeople ? headers.entries() : []) {
    const { holds, role } = classifyLabel(header)
    if (holds === 'key' && role !== undefined && shareOf(filledValues(table, whole, column), isLongCode) > 0.5)
      labels[column] = 'client id'
    // Beside people, it is a patient's or a person's, and no process's.
    if (/^pid$/i.test(header)) labels[column] = 'client id'
    // Beside people, the "OK" of a column of states is Oklahoma.
    if (holds === 'region' && labels[column] === header && shareOf(filledValues(table, whole, column), isState) > 0.8)
      labels[column] = 'home state'
  }
  const cellsOf = (column: number): string[] => whole.map((row) => row[column].trim())
  const ids = [...headers.keys()].filter((at) => labels[at] === headers[at] && mayBeOwnIds(headers[at], cellsOf(at)))
  const hasGoods = headers.some(isOfGoods)
  const holdsNames = (label: string, at: number): boolean =>
    shareOf(cellsOf(at).filter(Boolean), (cell) => namesPerson(label, cell, hasGoods)) >= (hasGoods ? 0.7 : 0.5)
  if (ids.length > 0 && labels.some(holdsNames)) for (const at of ids) labels[at] = asPersonsId(headers[at])
  return labels
}
