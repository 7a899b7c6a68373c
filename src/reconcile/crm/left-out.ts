import { readEmails } from '../../person/email.ts'
import { readPhones } from '../../person/phone.ts'
import { nothingRead } from '../../person/placeholders.ts'
import { emailsIn } from '../../person/read-contacts.ts'
import type { People, Person } from '../workspace/people.ts'
import { type FieldChange, isOverruled, phonesIn, type Standing, withChanges } from './changes.ts'
import { type Contact, type ContactOffer, READ_FROM } from './contact.ts'
import type { ContactShape } from './crm.ts'

/** What the records hold, and the contact would still lack after `changes`. `slots` are the cells of the person's contacts. */
export function valuesLeftOut(
  shape: ContactShape,
  standing: Standing,
  changes: readonly FieldChange[],
  slots: readonly string[],
  offers: readonly ContactOffer[],
  person: Person,
  people: People,
): FieldChange[] {
  const { fields, headers } = people.plan
  const contact = withChanges(standing.contact, changes)
  const left: FieldChange[] = []
  const cellsOf = ({ cells }: ContactOffer, field: keyof typeof READ_FROM): string[] =>
    cells.filter((cell, at) => cell !== '' && fields[at] === READ_FROM[field][0] && !slots.includes(cell))
  const list = (change: FieldChange): void => {
    if (!left.some(({ field, new: value }) => field === change.field && value === change.new)) left.push(change)
  }

  for (const [field, read, reading] of [
    ['phone', phonesIn, readPhones],
    ['email', emailsIn, readEmails],
  ] as const) {
    const partsOf = (one: Contact): string[] => (field === 'phone' ? [one.phone, one.mobile] : [one.email])
    const isSettled = ({ member, day }: ContactOffer): boolean =>
      isOverruled(standing, field, { member, day, isChosen: false }) ||
      headers.some((header, at) => fields[at] === field && people.choices(person)?.has(header)) ||
      (day !== '' && (day <= standing.day || offers.some((one) => one.day > day && partsOf(one.contact).some(Boolean))))
    const taken = [...partsOf(standing.contact), ...changes.filter(isOf(field)).map((change) => change.new)]
    let known: Set<string> | undefined
    for (const offer of offers) {
      for (const cell of cellsOf(offer, field).filter((cell) => !taken.includes(cell))) {
        known ??= new Set([...taken, ...slots.flatMap((slot) => [slot, ...slot.split('; ')])].flatMap(read))
        const { value: values, status } = reading(cell)
        const lacking = values.filter((value) => !known?.has(value))
        const offered = partsOf(offer.contact).flatMap(read)
        const change = { field, old: '', new: cell, from: offer.member }
        const isPartlyRead = field === 'email' && values.length > 0 && /@[^\s.@]*(?:[\s;]|$)/.test(cell)
        if (status === 'unreadable' || isPartlyRead || lacking.some((value) => !offered.includes(value)))
          list({ ...change, obstacle: 'not taken' })
        else if (lacking.length > 0 && shape.has(field, standing.type) && !isSettled(offer))
          list({ ...change, old: partsOf(contact).find(Boolean) ?? '', obstacle: 'has another' })
        else continue
        for (const value of lacking) known.add(value)
      }
    }
  }

  for (const field of ['birthDate', 'sex'] as const) {
    if (contact[field] !== '' || !shape.has(field, standing.type)) continue
    for (const offer of offers.filter((one) => one.contact[field] === ''))
      for (const cell of cellsOf(offer, field))
        if (nothingRead(cell, '').status === 'unreadable')
          list({ field, old: '', new: cell, from: offer.member, obstacle: 'not taken' })
  }
  return left
}

const isOf =
  (field: 'phone' | 'email') =>
  (change: FieldChange): boolean =>
    change.field === field || (field === 'phone' && change.field === 'mobile')
