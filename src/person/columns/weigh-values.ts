import { foldWords } from '../../text/fold.ts'
import { wordSet } from '../../text/word-list.ts'
import { ADDRESS_FIELDS, type Field } from '../fields.ts'
import { REMARKS } from '../labels/vocabulary.ts'
import { isNameParticle } from '../names/name-words.ts'
import { type Column, holdsAny, isBareRole, ownColumns } from './column.ts'
import { distinctShare, shareOf } from './sample.ts'
import {
  areDates,
  areEmails,
  areFlags,
  areSsns,
  areStreetLines,
  areWords,
  contactFieldOf,
  fieldOfValues,
  givenNameShare,
} from './value-shapes.ts'

/** What programs and people call a column when they have no name for it. */
const MEANINGLESS_HEADER = /^((column|columna|col|field|campo|var|unnamed|[a-z])[ _:]*\d+|[a-z]|\d{1,2})$/i
const MANY_PEOPLE = 15
const LOCALITY: readonly Column['holds'][] = ['city', 'region', 'postcode', 'city_state_zip']
const STATUS = /^((in)?activ[eoa]|open|closed|pending|new|lapsed|current|abierto|cerrado|pendiente)$/i

const REACHES_THE_PERSON =
  /\b((reach|contact|call|text|e ?mail|phone|message|send|(touch|up) with|hold of|back to) (you|me)|(you|i) (can |like to |prefer to )?be (reached|contacted)|(contactar|localizar|llamar)(le|lo|la|te)|vous (joindre|contacter)|sie (\w+ ){0,2}erreichen|contatar?[ ]?l[oa]|contattar(la|ti)|(u|je) bereiken)\b/
const IN_THEIR_STEAD = /\b(who|whom|someone|else|cannot|cant|not|unable|emergenc\w+|quien|qui|wen)\b/
/** With these alone, a header asks for a contact and names nobody whose it could be. */
const ASKING_FOR_CONTACT = wordSet(`
  phone telephone mobile cell number email address contact best good preferred prefer easiest way method means how where which
  we us i my you can may should do would like to be use used get touch reach reached provide give leave share either both one
  most often daytime evening send receipt confirmation ticket tickets updates reminders follow up details info information
`)

/** However long a form's question is, if it asks how to reach the person, the answers say what it holds. */
function asksForOwnContact({ owner, header, words }: Column): boolean {
  if (owner === 'own' || owner === 'other-person') return false
  const text = foldWords(header)
  if (IN_THEIR_STEAD.test(text)) return false
  const isOfContact = /\b(phone|mobile|cell|e ?mail|contact|reach\w*|touch)\b/.test(text)
  // A short header, such as a payment's "To Email Address", is no question.
  const isQuestion = text.split(' ').length > 4 && words.every((word) => ASKING_FOR_CONTACT.has(word))
  return REACHES_THE_PERSON.test(text) || (isOfContact && isQuestion)
}

/**
 * Lets values correct a header that has two meanings. Values that are merely unreadable change nothing: such a column
 * stays mapped, so that the summary can warn that it was not understood.
 */
export function correctByValues(columns: readonly Column[]): void {
  for (const column of columns) {
    if (column.owner === 'own' && column.values.length > 0) column.holds = meaningOfValues(column)
    const contact = column.values.length > 0 && asksForOwnContact(column) && contactFieldOf(column.values)
    if (contact) Object.assign(column, { holds: contact, owner: 'own' })
    if (column.holds === 'id_number') column.idKind ??= 'ssn'
  }
}

function meaningOfValues(column: Column): Column['holds'] {
  const { holds, values, words } = column
  const isRole = isBareRole(column)
  if (holds === 'key') return areSsns(values) ? 'id_number' : areEmails(values) ? 'email' : holds
  if (holds === 'address' && areEmails(values)) return 'email'
  const contact = isRole || holds === 'email' || holds === 'phone' ? contactFieldOf(values) : undefined
  if (contact) return contact
  // "Contact details" may as well be remarks.
  if (holds === 'email' && !words.some((word) => /mail/.test(word))) return undefined
  if (isRole && (!areWords(values) || (values.length > 10 && distinctShare(values) < 0.05))) return undefined
  if (holds === 'birth_day' && shareOf(values, (value) => value.length > 4) > 0.5 && areDates(values)) return 'dob'
  // "Address (street, city, zip)" lists what a whole address has, while "Address (city)" names one part.
  const namesAddress = words.includes('address') || words.includes('street')
  if (namesAddress && LOCALITY.includes(holds) && areStreetLines(values)) return 'address'
  if (holds === 'region' && shareOf(values, (value) => STATUS.test(value)) > 0.5) return undefined
  const mayBeTickBox = isRole || ['email', 'phone', 'address', 'id_number', 'updated'].includes(holds ?? '')
  return mayBeTickBox && areFlags(values) ? undefined : holds
}

/** Names the columns whose header says nothing. Only the first of each kind is taken: a later one may be anyone's. */
export function inferFromValues(columns: readonly Column[]): Column[] {
  const inferred: Column[] = []
  const claim = (column: Column, holds: Column['holds']): void => {
    Object.assign(column, { holds, owner: 'own', idKind: holds === 'id_number' ? 'ssn' : undefined })
    inferred.push(column)
  }
  const isFree = (column: Column | undefined): column is Column =>
    column !== undefined && MEANINGLESS_HEADER.test(column.header) && column.owner !== 'own'

  for (const column of columns.filter(isFree)) {
    if (column.position === 0 && areSerialNumbers(column.values)) {
      claim(column, 'key')
      continue
    }
    const field = fieldOfValues(column.values)
    if (!field) continue
    const rivals = field === 'first_name' || field === 'full_name' ? (['first_name', 'full_name'] as const) : [field]
    if (ownColumns(columns, ...rivals).length > 0) continue
    if (field === 'postcode' && !columns.some((other) => holdsAny(other, ADDRESS_FIELDS))) continue
    claim(column, field)
  }

  const given = inferred.find(({ holds }) => holds === 'first_name')
  if (given && ownColumns(columns, 'last_name').length === 0) {
    const beside = [columns[given.position + 1], columns[given.position - 1]].filter(isFree)
    const family = beside.find(({ values }) => areWords(values) && shareOf(values, (value) => value.length > 2) > 0.7)
    if (family) claim(family, 'last_name')
  }
  for (const [column, field] of underUnknownHeaders(columns)) claim(column, field)
  return inferred.sort((a, b) => a.position - b.position)
}

/**
 * Under a header that is not understood, such as "Who?" or "Runner", values may fill a field that the table lacks.
 * Not if the header says that they are another person's or a thing's.
 */
function underUnknownHeaders(columns: readonly Column[]): [Column, Field][] {
  const lacks = (...fields: Field[]): boolean =>
    ownColumns(columns, ...fields).every(({ values }) => values.length === 0)
  const unknown = columns.filter(
    ({ owner, holds, kind, header, values }) =>
      owner === 'unknown' &&
      (holds === 'full_name' || (holds ?? kind) === undefined) &&
      values.length > 0 &&
      !MEANINGLESS_HEADER.test(header),
  )
  // A list of staff repeats a few names or contacts down the whole table.
  const isVaried = ({ values }: Column): boolean => new Set(values).size >= Math.min(values.length / 3, MANY_PEOPLE)
  const varied = unknown.filter((column) => isVaried(column) && !holdsRemarks(column))
  const names = varied.filter(({ holds, values }) =>
    holds === 'full_name' ? areWords(values) && givenNameShare(values) >= 0.3 : fieldOfValues(values) === 'full_name',
  )
  const found: [Column, Field][] = []
  const likeliest = names.find(({ holds }) => holds) ?? names[0]
  // In a statement, "To" is mostly the holder of the account.
  const sender = /^to$/i.test(likeliest?.header ?? '') && varied.find(({ header }) => /^from$/i.test(header))
  const name = sender && areWords(sender.values) ? sender : likeliest
  if (name && lacks('first_name', 'last_name', 'full_name')) found.push([name, 'full_name'])
  // Beside a further name that is not understood, a contact may be that person's.
  const stranger =
    names.find((column) => column !== found[0]?.[0]) ??
    columns.find((column) => column.owner === 'other-person' && column.kind === 'name')
  for (const field of ['email', 'phone'] as const) {
    const [only, ...more] = varied.filter(
      ({ values }) =>
        contactFieldOf(values) === field && shareOf(values, (value) => /\D/.test(value)) >= 0.5 && !areSsns(values),
    )
    if (only && more.length === 0 && lacks(field) && only.position < (stranger?.position ?? columns.length))
      found.push([only, field])
  }
  return found
}

/** "Ana Ruiz called" opens with a name, and is none. */
function holdsRemarks({ words, values }: Column): boolean {
  const isSentence = (value: string): boolean =>
    /\p{Lu}/u.test(value) && value.split(' ').some((word) => /^\p{Ll}{4,}[.,]?$/u.test(word) && !isNameParticle(word))
  return words.some((word) => REMARKS.has(word)) || shareOf(values, isSentence) >= 0.5
}

function areSerialNumbers(values: readonly string[]): boolean {
  return distinctShare(values) === 1 && values.every((value) => /^([a-z]{1,8}[-_]?)?\d{1,7}$/i.test(value))
}
