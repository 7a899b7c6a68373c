import { isSameValue, type Standing } from '../changes.ts'
import type { Contact, ContactField } from '../contact.ts'
import type { RemoteContact } from './connector.ts'
import type { LoggedValue, LoggedWrite } from './write-log.ts'

export const dayOf = (version: string): string => /^\d{4}-\d\d-\d\d/.exec(version)?.[0].replaceAll('-', '') ?? ''

/**
 * How new a contact's values are. A push or an undo renews the contact's date, and says nothing of the fields that it
 * left alone. So the contact is as new as someone else's last edit, and a value that was pushed is as new as its record.
 */
export function datesWithoutOwnWrites(
  { version, contact }: RemoteContact,
  pulledDay: string,
  history: readonly LoggedWrite[],
  dayOfGiver: (giver: LoggedValue['giver']) => string | undefined,
): Pick<Standing, 'day' | 'fieldDays'> {
  let edited = version
  const fieldDays: Partial<Record<ContactField, string>> = {}
  for (const write of history.toReversed()) {
    if (write.version === edited) edited = write.replaced
    for (const { field, new: value, giver } of write.action !== 'undo' && write.state === 'done' ? write.values : [])
      if (contact[field] === value) fieldDays[field] ??= dayOfGiver(giver) || dayOf(write.version)
  }
  return { day: edited === version ? pulledDay : dayOf(edited), fieldDays }
}

/** The values that pushes wrote last, and that the contact no longer has. */
export function overruledValues(contact: Contact, history: readonly LoggedWrite[]): LoggedValue[] {
  const last = new Map(history.flatMap(({ values }) => values).map((value) => [value.field, value]))
  return [...last.values()].filter(({ field, new: value }) => !isSameValue(field, contact[field], value))
}
