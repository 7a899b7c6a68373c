import { foldText } from '../../text/fold.ts'
import { codedColumns, type Table } from '../../text/table.ts'
import { ADDRESS_FIELDS, REPEATING_FIELDS } from '../fields.ts'
import { EVENTS, KEY_WORDS } from '../labels/vocabulary.ts'
import { addressKindOf, namesStreetLine } from './alternatives.ts'
import { type Column, holdsAny, isBareRole, ownColumns } from './column.ts'
import { distinctShare, shareOf } from './sample.ts'

type Sample = readonly (readonly string[])[]

const SECOND_SURNAME = /^(surname 2|second (surname|last name))$/

/** Of the columns that are the person's own, those to match on. */
export function chooseColumns(columns: readonly Column[], sample: Sample, table: Table): Column[] {
  settleBareName(columns, sample)
  const own = columns.filter(
    ({ owner, holds }) => owner === 'own' && holds !== undefined && holds !== 'key' && holds !== 'date',
  )
  const parts = ownColumns(own, ...ADDRESS_FIELDS)
  const candidates = [...own.filter((column) => !parts.includes(column)), ...chooseAddress(parts)]
  const chosen = candidates.filter(
    (column) =>
      holdsAny(column, REPEATING_FIELDS) || column === best(candidates.filter(({ holds }) => holds === column.holds)),
  )
  chosen.push(...alternativesTo(chosen, own, table))
  // Dutch files keep "van der" in a column of its own.
  const particle = columns.find(({ words }) => words.join() === 'particle')
  if (particle && ownColumns(chosen, 'last_name').some(({ position }) => position > particle.position))
    chosen.push({ ...particle, holds: 'last_name' })
  const secondSurname = columns.find(({ words }) => SECOND_SURNAME.test(words.join(' ')))
  if (secondSurname && ownColumns(chosen, 'last_name').length > 0) chosen.push({ ...secondSurname, holds: 'last_name' })
  return chosen
}

/** Further columns for a name, a birth date or an address, if some row has it only there. */
function alternativesTo(chosen: readonly Column[], own: readonly Column[], table: Table): Column[] {
  const taken = [...chosen]
  for (const column of ownColumns(own, 'full_name', 'dob', 'address')) {
    const earlier = taken.filter(({ holds }) => holds === column.holds)
    const codesOf = ({ position }: Column): Int32Array => codedColumns(table)[position].codes
    const fillsGap = (code: number, row: number): boolean =>
      code !== 0 && earlier.every((other) => codesOf(other)[row] === 0)
    if (earlier.length === 0 || earlier.includes(column) || isBareRole(column) || !codesOf(column).some(fillsGap))
      continue
    taken.push(column)
    if (column.holds !== 'address') continue
    const isItsPart = (part: Column): boolean =>
      part.holds !== 'address' && addressKindOf(part.words) === addressKindOf(column.words) && !taken.includes(part)
    if (earlier.every(({ words }) => addressKindOf(words) !== addressKindOf(column.words)))
      taken.push(...ownColumns(own, ...ADDRESS_FIELDS).filter(isItsPart))
  }
  return taken.slice(chosen.length)
}

function best(rivals: readonly Column[]): Column {
  const demerits = (column: Column): number =>
    (column.values.length === 0 ? 4 : 0) +
    (isBareRole(column) || column.words.includes('card') || column.words.includes('billing') ? 2 : 0) +
    (column.holds === 'address' && !namesStreetLine(column.words) ? 1 : 0)
  return rivals.reduce((first, other) => (demerits(other) < demerits(first) ? other : first))
}

/** "Name" is the first name beside "Surname", the last beside "First name", and beside both may be anything. */
function settleBareName(columns: readonly Column[], sample: Sample): void {
  const [first] = ownColumns(columns, 'first_name')
  const [last] = ownColumns(columns, 'last_name')
  const part = last ?? first
  if (!part) return
  for (const name of ownColumns(columns, 'full_name')) {
    const filled = sample.filter((row) => row[name.position] !== '')
    const both = filled.filter((row) => row[part.position] !== '')
    const repeatsPart =
      shareOf(both, (row) => foldText(row[name.position]).includes(foldText(row[part.position]))) > 0.5
    if (first && last) {
      const fillsGaps = both.length < filled.length && (repeatsPart || (both.length === 0 && !isBareRole(name)))
      if (!fillsGaps) name.holds = undefined
    } else if (isBareRole(name) && !repeatsPart) name.holds = undefined
    else if (!repeatsPart && !name.words.some((word) => word === 'full')) name.holds = last ? 'first_name' : 'last_name'
  }
}

function chooseAddress(parts: readonly Column[]): Column[] {
  const kindOf = ({ words }: Column): number => addressKindOf(words)
  const filled = parts.filter(({ values }) => values.length > 0)
  const streets = filled.filter(({ holds }) => holds === 'address')
  const kind = Math.min(...(streets.length > 0 ? streets : filled.length > 0 ? filled : parts).map(kindOf))
  const ofKind = parts.filter((part) => kindOf(part) === kind)
  // "Mailing Address, City, Zip": the plain parts go with the only street there is.
  const plain = parts.filter((part) => kindOf(part) < 0 && !ofKind.some(({ holds }) => holds === part.holds))
  const chosen = [...ofKind, ...plain]
  // On their own, "Unit" and "Region" are more often parts of an organization.
  return ownColumns(chosen, 'address', 'city', 'postcode', 'city_state_zip').length > 0 ? chosen : []
}

/** The column that names the row: a plain id before the person's id, and either before a gift's or a visit's. */
export function chooseIdColumn(columns: readonly Column[], sampleSize: number): Column | undefined {
  const rank = ({ owner, role, words, values, position }: Column): number => {
    const isUnique = distinctShare(values) >= 0.9
    if (owner !== 'own') {
      if (owner === 'other-person' || distinctShare(values) < 1) return Number.POSITIVE_INFINITY
      if (words.some((word) => EVENTS.has(word))) return 4
      // "alumni_id": whatever the rows are called, an id that opens the table numbers them.
      return owner === 'unknown' && position === 0 && words.at(-1) === 'id' ? 6 : Number.POSITIVE_INFINITY
    }
    if (role === 'account') return isUnique ? 4.5 : Number.POSITIVE_INFINITY
    if (!isUnique) return distinctShare(values) > 0.05 ? 5 : Number.POSITIVE_INFINITY
    if (words.includes('external') || words.includes('row')) return 3
    return role === undefined && words.some((word) => KEY_WORDS.has(word)) ? 1 : 2
  }
  const keys = columns.filter(({ holds, values }) => holds === 'key' && values.length > 0)
  const usable = keys.filter(
    (key) => Number.isFinite(rank(key)) && (key.owner === 'own' || key.values.length === sampleSize),
  )
  return usable.sort((a, b) => rank(a) - rank(b))[0]
}
