import { foldWords } from '../../text/fold.ts'
import { codedColumns, rowAt, type Table } from '../../text/table.ts'
import { PARENTS } from '../labels/vocabulary.ts'
import { TITLES } from '../names/name-words.ts'
import { type Column, holdsAny, NAME_FIELDS, ownColumns } from './column.ts'
import { shareOf } from './sample.ts'
import { areDates, areFlags, areWords, areWrittenPhones } from './value-shapes.ts'

// What a row says besides a name and contacts. Such headers have other meanings too, so the values must agree.

const KIND_OF_PARTY =
  /^(i|o|in|or|org)$|\b(individual|person|couple|family|household|organi[sz]ation|company|business|foundation|corporat\w+|withdrawal)\b|^(donation|general|subscription|website|mobile) payment$/i
const GRADE =
  /^(grade |year |gr\.? ?)?(p-?k|t-?k|k|kg|pre-?k|kinder\w*|preschool|0?\d|1[0-3])(st|nd|rd|th|º|°)?( grade)?$/i
const AGE = /^(under )?\d{1,3}([.,]\d+|\+| ?(-|–|to) ?\d{1,3})?( ?[a-z.]+)?( old)?$/i
const ACCOUNT_NUMBER = /^\d{1,7}$/

const mostly = (values: readonly string[], pattern: RegExp): boolean =>
  shareOf(values, (value) => pattern.test(value)) >= 0.7

const AGREES: Partial<Record<string, (values: readonly string[]) => boolean>> = {
  // Elsewhere "Title" is a job and "Salutation" the word after "Dear".
  title: (values) => shareOf(values, (value) => TITLES.has(foldWords(value).split(' ')[0])) >= 0.7,
  contact_type: (values) => values.some((value) => KIND_OF_PARTY.test(value)),
  is_organization: areFlags,
  deleted: (values) => values.length === 0 || areFlags(values) || areDates(values),
  age: (values) => mostly(values, AGE),
  grade: (values) => mostly(values, GRADE),
  nickname: (values) => values.length === 0 || (areWords(values) && !areFlags(values)),
  organization: (values) => !areFlags(values),
}

/** Before owners are settled: drops a field that the values contradict, and adds those that only they can show. */
export function weighFurtherFields(columns: readonly Column[]): void {
  const hasName = ownColumns(columns, ...NAME_FIELDS).length > 0
  for (const column of columns) {
    const label = column.words.join(' ')
    if (/^(via|str)$/.test(label) && columns.some(({ holds }) => holds === 'postcode' || holds === 'city'))
      Object.assign(column, { holds: 'address', owner: 'own' })
    // After a street, "No." is the house's.
    if (/^(no|number)$/.test(label) && columns[column.position - 1]?.holds === 'address')
      Object.assign(column, { holds: 'street_number', owner: columns[column.position - 1].owner })
    else if (/^(number|home|work|day|evening|other)$/.test(label) && areWrittenPhones(column.values))
      Object.assign(column, { holds: 'phone', owner: 'own' })
    // Salesforce's "Preferred Email" only says which of the others it is, and Mailchimp's REGION is guessed from an IP address.
    const isChoice = /^preferred (email|phone)$/.test(label) && column.values.length > 0 && areWords(column.values)
    if (isChoice || (column.header === 'REGION' && columns[column.position - 1]?.header === 'CC'))
      Object.assign(column, { holds: undefined, owner: 'unknown' })
    // Neon calls a person's record an account.
    if (/^account (last )?modified( date| time)*$/.test(label) && ownColumns(columns, 'updated').length === 0)
      Object.assign(column, { holds: 'updated', owner: 'own' })
    if (label === 'type') Object.assign(column, { holds: 'contact_type', owner: 'own' })
    if (label === 'household name' || (label === 'account name' && !hasName))
      Object.assign(column, { holds: 'organization', owner: 'own' })
    if (label === 'account number' && column.values.every((value) => ACCOUNT_NUMBER.test(value)))
      Object.assign(column, { owner: 'own', role: 'account' })
    if (column.owner === 'own' && AGREES[column.holds ?? '']?.(column.values) === false)
      Object.assign(column, { holds: undefined, owner: 'unknown' })
  }
}

/** A parent's name on a child's row shows that the child is not that parent. */
export function parentNames(columns: readonly Column[]): Column[] {
  if (ownColumns(columns, ...NAME_FIELDS).length === 0) return []
  return columns
    .filter(
      (column) =>
        column.owner === 'other-person' &&
        column.words.some((word) => PARENTS.has(word)) &&
        holdsAny(column, ['first_name', 'full_name']) &&
        areWords(column.values) &&
        !areFlags(column.values),
    )
    .map((column) => ({ ...column, holds: 'parent_name' }))
}

/** The source's own number for a person, where it comes again on their other rows. A household's does not count. */
export function customerNumber(columns: readonly Column[], table: Table): Column[] {
  const [name] = [...ownColumns(columns, 'first_name'), ...ownColumns(columns, 'full_name')]
  const column = columns.find(({ holds, owner, role, words, position, isOfRowOnly }) => {
    if (holds !== 'key' || isOfRowOnly || owner !== 'own' || (role === undefined && !words.includes('personal')))
      return false
    const { values, codes } = codedColumns(table)[position]
    const firstRows = new Int32Array(values.length).fill(-1)
    let [repeats, strangers] = [0, 0]
    for (let row = 0; row < codes.length; row++) {
      const first = firstRows[codes[row]]
      if (first < 0 && codes[row] !== 0) firstRows[codes[row]] = row
      if (first < 0) continue
      repeats++
      const [one, other] = [first, row].map((at) =>
        (rowAt(table, at)[name?.position] ?? '').split(/[ .]/)[0].slice(0, 3).toLowerCase(),
      )
      if (!one.startsWith(other) && !other.startsWith(one)) strangers++
    }
    return strangers < 0.4 * repeats
  })
  return column ? [{ ...column, holds: 'customer_id' }] : []
}
