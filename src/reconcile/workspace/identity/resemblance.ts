import { cluesOfType } from '../../../person/clues.ts'
import { formalNamesOf, genderOf, isKnownGivenName } from '../../../person/names/given-names.ts'
import type { PersonRecord } from '../../../person/record.ts'
import { editDistance } from '../../../text/distance.ts'

/** A row of one version of a file. */
export interface VersionRow {
  /** The value of its id column, or empty. */
  id: string
  /** Its other cells, as text that is equal when they are. */
  content: string
  record: PersonRecord
}

export function isMoreThanAName(record: PersonRecord): boolean {
  return record.birthDate !== '' || contactsOf(record).length > 0
}

/** Whether an id has plainly passed to someone else. A new name alone, or a new home alone, is an edit. */
export function isAnotherPerson(old: PersonRecord, now: PersonRecord): boolean {
  if (!givenNamesConflict(old.given, now.given)) return false
  if (differ(old.birthDate, now.birthDate)) return true
  const keptDetail = agree(old.birthDate, now.birthDate) || contactsOf(old).some(isAmong(contactsOf(now)))
  return differ(old.family, now.family) && !keptDetail
}

/** Whether two records cannot be one person's, whatever surname and home each has. */
export function showsAnotherPerson(old: PersonRecord, now: PersonRecord): boolean {
  const isOtherBirth = differ(old.birthDate, now.birthDate) && !isSlip(old.birthDate, now.birthDate)
  return isOtherBirth || givenNamesConflict(old.given, now.given) || differ(old.suffix, now.suffix)
}

/**
 * How well a row fits as an edit of one that is gone, or 0. It must not be a twin or a child who took a
 * relative's place, since the row inherits that relative's verdicts.
 */
export function fitAsEdit({ record: old }: VersionRow, { record: now }: VersionRow): number {
  if (showsAnotherPerson(old, now)) return 0
  const names = Number(agree(old.given, now.given)) + Number(agree(old.family, now.family))
  const details = Number(agree(old.birthDate, now.birthDate)) + contactsOf(old).filter(isAmong(contactsOf(now))).length
  const filledIn = names === 2 && !(isMoreThanAName(old) && isMoreThanAName(now))
  return (details > 0 && names + details >= 2) || filledIn ? names + details : 0
}

/** Whether two records have one full name, and nothing else that speaks for or against their being one person's. */
export function fitsByNameAlone(old: PersonRecord, now: PersonRecord): boolean {
  const isSame = (['kind', 'given', 'family', 'suffix'] as const).every((field) => old[field] === now[field])
  if (!isSame || old.given.length < 2 || old.family.length < 2 || old.doubtful || now.doubtful) return false
  if (!isMoreThanAName(old) || !isMoreThanAName(now) || contactsOf(old).some(isAmong(contactsOf(now)))) return false
  if ((old.birthDate && now.birthDate) || (old.ids.length > 0 && now.ids.length > 0)) return false
  const [born, bornNow] = [old, now].map(({ birthDate, clues }) =>
    Number.parseInt(birthDate.slice(0, 4) || cluesOfType(clues, 'born')[0], 10),
  )
  const [said, saidNow] = [old, now].map(({ clues }) => clues.filter((one) => !one.startsWith('born:')).join())
  const isOtherMiddle = !old.middle.startsWith(now.middle) && !now.middle.startsWith(old.middle)
  return !(Math.abs(born - bornNow) > 1) && said === saidNow && !isOtherMiddle && !differ(old.sex, now.sex)
}

/** An edit leaves at least one of these as it was. */
export function searchKeys({ record }: VersionRow): string[] {
  const { given, family, birthDate } = record
  const dated = birthDate ? [`${birthDate} ${given}`, `${birthDate} ${family}`] : []
  return [`${given} ${family}`, ...dated, ...contactsOf(record)]
}

export function contactsOf({ emails, phones, ids, address }: PersonRecord): string[] {
  return [...emails, ...phones, ...ids, ...(address.street ? [`${address.number} ${address.street}`] : [])]
}

function givenNamesConflict(old: string, now: string): boolean {
  if (!differ(old, now)) return false
  const [left, right] = [old.split(' ')[0], now.split(' ')[0]]
  if (left === right || (Math.min(left.length, right.length) === 1 && left[0] === right[0])) return false
  if ([left, ...formalNamesOf(left)].some(isAmong([right, ...formalNamesOf(right)]))) return false
  if (isShortFor(left, right) || isShortFor(right, left)) return false
  return editDistance(left, right, 2) > 2 || (isKnownGivenName(left) && isKnownGivenName(right))
}

/** Cal for Callum, which no list of nicknames need have. Not Paul for Pauline, nor Julia for Julian. */
function isShortFor(short: string, full: string): boolean {
  const isCut = short.length >= 3 && short.length <= 4 && full.length >= short.length + 3 && full.startsWith(short)
  return isCut && !differ(genderOf(short), genderOf(full))
}

/** A digit or two, and not a generation apart. */
function isSlip(oldDate: string, newDate: string): boolean {
  const yearsApart = Math.abs(Number(oldDate.slice(0, 4)) - Number(newDate.slice(0, 4)))
  return editDistance(oldDate, newDate, 2) <= 2 && !(yearsApart > 12)
}

const agree = (old: string, now: string): boolean => old !== '' && old === now
const differ = (old: string, now: string): boolean => old !== '' && now !== '' && old !== now
const isAmong =
  (values: readonly string[]) =>
  (value: string): boolean =>
    values.includes(value)
