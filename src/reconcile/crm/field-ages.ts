import type { Contact, ContactField } from './contact.ts'

/* A CRM dates a contact, and not its fields. Comparing each pull with the last shows which of them staff left alone. */

/** The column of a pulled source that holds them, such as "email 20230201; phone 20240610 cleared". */
export const AGES_HEADER = 'Unchanged Since'

/** `day` is YYYYMMDD, or empty if no edit by staff has a date. */
export type FieldAges = Partial<Record<ContactField, { day: string; isCleared: boolean }>>

/** Those that a newer record may replace. */
const DATED: readonly ContactField[] = ['last', 'email', 'phone', 'mobile', 'street']

export function readAges(cell = ''): FieldAges {
  const entries = [...cell.matchAll(/([a-z]\w+) (\d{8}|undated)( cleared)?/g)]
  return Object.fromEntries(
    entries.map(([, field, day, cleared]) => [
      field,
      { day: day === 'undated' ? '' : day, isCleared: Boolean(cleared) },
    ]),
  )
}

/** `before` is the contact as it was last pulled, with what pushes have written since. */
export function agesCell(
  before: { contact: Contact; day: string; ages: FieldAges },
  now: { contact: Contact; day: string },
  fields: readonly ContactField[],
): string {
  const entries = fields.flatMap((field) => {
    const value = now.contact[field]
    if (value !== before.contact[field]) return value === '' ? `${field} ${now.day || 'undated'} cleared` : []
    const { day = before.day, isCleared = false } = before.ages[field] ?? {}
    if (isCleared && value === '') return `${field} ${day || 'undated'} cleared`
    return DATED.includes(field) && day !== now.day ? `${field} ${day || 'undated'}` : []
  })
  return entries.join('; ')
}

/** What an export remembers of a contact in the CRM's own file: "email" is filled, and "phone=20240610" was cleared. */
export function fieldsShown(contact: Partial<Contact>, day: string, before = ''): string {
  const known = new Map(before.split(',').map((entry) => entry.split('=') as [string, string | undefined]))
  return Object.entries(contact)
    .flatMap(([field, value]) => (value ? field : known.has(field) ? `${field}=${known.get(field) ?? day}` : []))
    .join(',')
}

export function clearedIn(shown: string): FieldAges {
  return Object.fromEntries(
    [...shown.matchAll(/(\w+)=(\d*)/g)].map(([, field, day]) => [field, { day, isCleared: true }]),
  )
}
