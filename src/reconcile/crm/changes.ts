import { bestBy } from '../../person/choose-value.ts'
import { readEmails } from '../../person/email.ts'
import type { Field } from '../../person/fields.ts'
import { readPhones } from '../../person/phone.ts'
import { emailsIn } from '../../person/read-contacts.ts'
import { editDistance } from '../../text/distance.ts'
import { foldWords } from '../../text/fold.ts'
import type { Cleared } from '../consent/gate.ts'
import type { Member, People } from '../workspace/people.ts'
import {
  ADDRESS_PARTS,
  type Contact,
  type ContactField,
  type ContactOffer,
  type ContactType,
  NAME_PARTS,
  READ_FROM,
} from './contact.ts'
import { countryCode, countryName, countryOfRegion, regionCode } from './country.ts'
import type { ContactShape } from './crm.ts'
import { isEmailSlip } from './email-slips.ts'
import type { FieldAges } from './field-ages.ts'

/* What an import or a push changes in one contact. The CRM's value stands, unless a reviewer chose another or another is known to be newer. */

export interface FieldChange {
  field: ContactField
  old: string
  new: string
  from?: Member
  /** Why it cannot be sent, and is left to be made by hand. */
  obstacle?: 'not taken' | 'no field' | 'mixes addresses' | 'likely typo' | 'has another'
}

/** The contact as the CRM has it. A new one is blank. */
export interface Standing extends Pick<ContactOffer, 'contact' | 'day'>, Partial<Pick<ContactOffer, 'address'>> {
  type: ContactType
  /** Of values that may be newer than `day`. */
  fieldDays?: Partial<Record<ContactField, string>>
  /** Of values that may be older than `day`, and of fields that staff cleared. */
  ages?: FieldAges
  /** Every cell of the CRM's record, with its further emails, phones and addresses. */
  slots?: readonly string[]
  /** What a push wrote, and staff have changed since. */
  overruled?: readonly { field: ContactField; giver: Member['key'] | null }[]
  /** Fields whose values are as written, since they could not be read. */
  unread?: readonly ContactField[]
}

/** Whether two values differ in spelling alone. */
export function isSameValue(field: ContactField, one: string, other: string): boolean {
  const meaning = (text: string): string => {
    if (field === 'phone' || field === 'mobile') return readPhones(text).value[0] ?? text
    if (field === 'email') return readEmails(text).value[0] ?? text
    if (field === 'region') return regionCode(text) || foldWords(text)
    return (field === 'country' && countryCode(text)) || foldWords(text)
  }
  return one === other || (one !== '' && other !== '' && meaning(one) === meaning(other))
}

export const phonesIn = (cell: string): readonly string[] => (/\d{3}/.test(cell) ? readPhones(cell).value : [])

/** "12 Alder St" is "12 Alder Street", and "PO Box 4" is no other box. */
const doorsIn = (cell: string): string[] => [foldWords(cell).replace(/^(\d\S* .+) \D+$/, '$1')]

/** Whether the contact has this email, phone or street in a slot besides the one that would be written. */
function isHeldElsewhere({ contact, slots = [] }: Standing, field: ContactField, value: string): boolean {
  const read = field === 'email' ? emailsIn : field === 'street' ? doorsIn : phonesIn
  const [wanted] = read(value)
  if (contact[field] === '' || read(contact[field]).includes(wanted)) return false
  return slots.some((cell) => cell.split('; ').flatMap(read).includes(wanted))
}

/** Whether staff have had a later word on this field than the record. */
export function isOverruled(
  { contact, ages, overruled }: Standing,
  field: ContactField,
  offer: Pick<Choice, 'member' | 'day' | 'isChosen'>,
): boolean {
  const fields: ContactField[] = field === 'phone' || field === 'mobile' ? ['phone', 'mobile'] : [field]
  return fields.some((one) => {
    if (overruled?.some((value) => value.field === one && value.giver === offer.member.key)) return true
    const { day = '', isCleared = false } = ages?.[one] ?? {}
    const isGap = contact[one] === '' && contact[field] === ''
    return isCleared && isGap && !offer.isChosen && !(day !== '' && offer.day > day)
  })
}

export function valueChanges(
  shape: ContactShape,
  standing: Standing,
  offers: readonly ContactOffer[],
  person: Cleared,
  people: People,
): FieldChange[] {
  const { contact: old, type } = standing
  const { fields, headers } = people.plan
  const choices = people.choices(person)
  const shaped = offers.map((offer) => ({ ...offer, contact: shape.reshape(asType(offer, type), type) }))
  const changes: FieldChange[] = []

  /** The record to take some parts from: a reviewer's choice, else the newest that is newer, else that of resolved.csv. */
  const choose = (parts: readonly ContactField[], from: readonly Field[]): Choice | undefined => {
    const filled = shaped.filter(({ contact }) => parts.some((part) => contact[part] !== ''))
    if (filled.length === 0) return undefined
    const columns = [...fields.keys()].filter((at) => from.includes(fields[at] as Field))
    const isChosen = ({ member }: ContactOffer): boolean =>
      columns.some((at) => choices?.get(headers[at])?.member === member)
    // A middle name or a country that was filled in later does not renew the rest.
    const main = parts === NAME_PARTS ? 'last' : parts[0]
    const edited = [standing.day, standing.ages?.[main]?.day ?? standing.day].sort()[0]
    const since = [edited, standing.fieldDays?.[main] ?? ''].sort()[1]
    const isNewer = ({ day }: ContactOffer): boolean => since !== '' && day > since
    const agreement = ({ cells }: ContactOffer): number =>
      columns.filter((at) => cells[at] !== '' && cells[at] === person.cells[at]).length
    const offer = bestBy(
      filled,
      isChosen,
      (one) => (isNewer(one) ? one.day : ''),
      agreement,
      (one) => one.day,
    )
    return { ...offer, isChosen: isChosen(offer), isNewer: isNewer(offer) }
  }
  const take = (field: ContactField, { contact, member }: Choice, obstacle?: FieldChange['obstacle']): void => {
    if (contact[field] === '' || !shape.has(field, type)) return
    const value = shape.accept(field, contact[field], contact)
    if ((value || contact[field]) === old[field]) return
    const change = { field, old: old[field], new: value || contact[field], from: member }
    changes.push({ ...change, obstacle: value ? obstacle : 'not taken' })
  }

  const name = choose(NAME_PARTS, READ_FROM.name)
  if (name)
    for (const part of namePartsToTake(old, name, choices, people))
      if (!isOverruled(standing, part, name)) take(part, name)

  for (const field of ['birthDate', 'sex', 'email', 'phone', 'mobile'] as const) {
    const choice = choose([field], READ_FROM[field])
    if (!choice || isOverruled(standing, field, choice)) continue
    const isPhone = field === 'phone' || field === 'mobile'
    const known = isPhone ? [old.phone, old.mobile] : [old[field]]
    if (known.some((value) => isSameValue(field, value, choice.contact[field]))) continue
    if ((isPhone || field === 'email') && !choice.isChosen && isHeldElsewhere(standing, field, choice.contact[field]))
      continue
    if (old[field] === '' || choice.isChosen || (choice.isNewer && isPhone)) take(field, choice)
    else if (choice.isNewer && field === 'email')
      take(field, choice, isEmailSlip(old.email, choice.contact.email) ? 'likely typo' : undefined)
  }

  const home = choose(['street'], READ_FROM.address) ?? choose(['city', 'postcode', 'region'], READ_FROM.address)
  if (home && !isOverruled(standing, 'street', home)) {
    const isHere = isSamePlace(standing, home)
    if (!home.hasCountryColumn && (!isHere || old.street === '')) home.contact = withCountry(home.contact)
    const differing = ADDRESS_PARTS.filter((part) => !isSameValue(part, old[part], home.contact[part]))
    const { street } = home.contact
    if (home.isChosen || (!isHere && home.isNewer && street !== '' && !isHeldElsewhere(standing, 'street', street))) {
      const obstacle = !isHere && wouldMix(shape, old, home.contact) ? 'mixes addresses' : undefined
      for (const part of differing) if (!isHere || !isOverruled(standing, part, home)) take(part, home, obstacle)
    } else if (isHere) {
      const isGap = (part: ContactField): boolean => old[part] === '' && !(part === 'street2' && standing.address?.unit)
      for (const part of differing.filter(isGap)) if (!isOverruled(standing, part, home)) take(part, home)
    }
  }
  return changes
}

interface Choice extends ContactOffer {
  isChosen: boolean
  isNewer: boolean
}

/** A CRM may keep as a person what Kithwise reads as a couple or a firm, and the other way round. */
function asType({ contact, type: own }: ContactOffer, type: ContactType): Contact {
  if ((own === 'person') === (type === 'person')) return contact
  if (own === 'person') return { ...contact, first: '', middle: '', last: '', suffix: '' }
  return { ...contact, name: '', last: own === 'household' ? '' : contact.name }
}

/** A newer record brings a new surname, but no nickname, and no typo. */
function namePartsToTake(
  old: Contact,
  offer: Choice,
  choices: ReturnType<People['choices']>,
  people: People,
): ContactField[] {
  const { contact } = offer
  if (offer.isChosen) {
    const chosen = people.plan.fields.filter((_, at) => choices?.get(people.plan.headers[at])?.member === offer.member)
    const isWhole = chosen.includes('full_name')
    return NAME_PARTS.filter((part, at) => {
      const field = part === 'name' ? 'organization' : READ_FROM.name[at]
      return isWhole || old[part] === '' || chosen.includes(field)
    })
  }
  const [was, is] = [foldWords(old.last), foldWords(contact.last)]
  const isRenamed =
    offer.isNewer && isSameValue('first', old.first, contact.first) && !was.includes(is) && editDistance(was, is, 2) > 2
  // A CRM that has "Acme Dental" as a last name gains no first name.
  const isSameName = was === '' || was === is || isRenamed
  return NAME_PARTS.filter((part) => (old[part] === '' && isSameName) || (part === 'last' && isRenamed))
}

function isSamePlace({ contact: old, address }: Standing, offer: ContactOffer): boolean {
  const { number, street, unit } = offer.address
  const agree = (part: 'city' | 'postcode'): boolean =>
    old[part] === '' ||
    offer.contact[part] === '' ||
    (address !== undefined && address[part] === offer.address[part]) ||
    isSameValue(part, old[part], offer.contact[part])
  if (old.street === '' || offer.contact.street === '') return agree('city') && agree('postcode')
  const isSameDoor = address
    ? address.number === number && address.street === street && (!unit || !address.unit || unit === address.unit)
    : isSameValue('street', old.street, offer.contact.street)
  return isSameDoor && (agree('city') || agree('postcode'))
}

function withCountry(contact: Contact): Contact {
  return { ...contact, country: contact.country || countryName(countryOfRegion(contact.region, contact.postcode)) }
}

/** No blank is ever sent, so a part that the new address lacks would stay from the old one. */
function wouldMix(shape: ContactShape, old: Contact, next: Contact): boolean {
  const shares = (part: ContactField): boolean => next[part] !== '' && isSameValue(part, old[part], next[part])
  const stillHolds: Partial<Record<ContactField, boolean>> = {
    city: shares('postcode'),
    region: shares('postcode') || shares('city'),
    country: shares('postcode') || shares('city') || shares('region'),
  }
  const isMissing = (part: ContactField): boolean => next[part] === '' || shape.accept(part, next[part], next) === ''
  return ADDRESS_PARTS.some((part) => old[part] !== '' && isMissing(part) && !stillHolds[part])
}

export function withChanges(
  contact: Contact,
  changes: readonly Pick<FieldChange, 'field' | 'new' | 'obstacle'>[],
): Contact {
  const changed = { ...contact }
  for (const change of changes) if (!change.obstacle) changed[change.field] = change.new
  return changed
}
