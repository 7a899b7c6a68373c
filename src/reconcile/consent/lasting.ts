import type { RefusalKind } from '../../person/consent/refusal-limits.ts'
import { LAST_FOUR } from '../../person/id-number.ts'
import { formalNamesOf } from '../../person/names/given-names.ts'
import { isNameParticle } from '../../person/names/name-words.ts'
import type { PersonRecord } from '../../person/record.ts'
import { KEPT_ROW } from '../workspace/sources.ts'
import type { RecordKey } from '../workspace/views.ts'
import type { Workspace } from '../workspace/workspace.ts'
import type { DayRange } from './consent-dates.ts'
import type { Answers } from './read-consent.ts'

export type { RefusalKind }

/** The end of a consent is a dated no. It withholds only where consent is needed. */
export type LastingKind = RefusalKind | 'expiry'

/** A no whose cell has left the workspace. It holds no value of the person's. */
export interface LastingRefusal {
  id: number
  kind: LastingKind
  /** The day of the no. If it had none, it ends on the day when it was last read. */
  date: DayRange
  /** The questions that it answered, if a later yes to those ends it. */
  noTo?: Answers
  /** For an expiry, the consent's last day. Absent if its cell only said that it had expired. */
  expires?: DayRange
  /** For an expiry that keeps a consent's scope in place of its end: keyed digests of the scope's words. */
  scope?: string[]
  /** A keyed digest of its source, row and header. */
  cell: string
  /** Whether the row left, rather than the column. */
  rowLeft: boolean
  /** A partner's or a guardian's share in a no of this couple's or child's row. An edit of the cell there ends it. */
  sharedWith?: RecordKey
  /** Its cell was changed to something that is no answer. A yes there ends it. */
  awaitsYes?: true
  /** Its cell was a note with mixed signals. */
  isUnclear?: true
  /** For a no until a day: that day, as YYYY-MM-DD. */
  lastDay?: string
  /** The person's records, also those that have left and may return. */
  records: RecordKey[]
  /** Records that may be the person's, and that no reviewer can now compare with the row. */
  doubted: RecordKey[]
  /** Keyed digests by which a later record is known as the person's, or as perhaps theirs. */
  marks: string[]
  /** The first digits of the digests of its names' words, too few to tell a name. ANY_NAME if a record had none. */
  buckets: string[]
}

export const scopeMark = (workspace: Workspace, word: string): string => workspace.digest(`scope|${word}`)

export const ANY_NAME = '*'

export function loadRefusals({ db }: Workspace): LastingRefusal[] {
  return db.column<string>('SELECT details FROM refusals ORDER BY id').map((details) => JSON.parse(details))
}

export function saveRefusal({ db }: Workspace, refusal: LastingRefusal): void {
  db.run('INSERT OR REPLACE INTO refusals VALUES (?, ?)', refusal.id, JSON.stringify(refusal))
}

export function deleteRefusal({ db }: Workspace, { id }: LastingRefusal): void {
  db.run('DELETE FROM refusals WHERE id = ?', id)
}

export function indexRefusals<Key>(
  refusals: readonly LastingRefusal[],
  keysOf: (refusal: LastingRefusal) => readonly Key[],
): Map<Key, LastingRefusal[]> {
  const index = new Map<Key, LastingRefusal[]>()
  for (const refusal of refusals) {
    for (const key of keysOf(refusal)) index.get(key)?.push(refusal) ?? index.set(key, [refusal])
  }
  return index
}

export const SILENCES = { nothing: 0, withholding: 1, everything: 2 }

/** Tells whether a reviewer has ended a no in a row that its file no longer has, and so cannot be edited. */
export function liftedTest({ db }: Workspace): (member: { key: RecordKey; row: number }, kind: RefusalKind) => boolean {
  const levels = new Map(db.rows<[RecordKey, number]>('SELECT record, max(silences) FROM lifts GROUP BY record'))
  return ({ key, row }, kind) =>
    row === KEPT_ROW && (levels.get(key) ?? 0) >= (kind === 'all' ? SILENCES.withholding : SILENCES.everything)
}

/*
 * Marks, before they are digested. A given name with a contact, an id or the rest of a name and a birth date is sure,
 * and outlasts a new surname. Where one side lacks a name or a birth date, it matches whatever the other has there.
 */

type Side = 'stored' | 'sought'

export const homeOf = ({ address }: PersonRecord): string => address.street && `${address.number} ${address.street}`
export const contactMark = (contact: string): string => `any name|${contact}`
export const nameMark = (given: string, family: string): string => `any details|${given}|${family}`

/** People write an id with or without its hyphens, and a long one without its letter. */
export const idMark = (id: string): string =>
  `row id|${id
    .toLowerCase()
    .replace(/[^\p{L}\d]/gu, '')
    .replace(/^[a-z]{1,3}(?=\d{7,}$)/, '')
    .replace(/^0+/, '')}`
export const idNumberMarks = ({ ids }: PersonRecord): string[] =>
  ids.filter((id) => !id.includes(LAST_FOUR)).map((id) => idMark(id.slice(id.indexOf(':') + 1)))
/** People write a number without its area code. */
export const localPhoneMark = (phone: string): string => `local phone|${phone.slice(-7)}`

/** For "R. Raman". */
export const initialMark = (given: string, surname: string): string => `initial alone|${given[0]}|${surname}`

/** The forms of a name by which another's cell may speak of its person. */
export function nameMarksOf({ given, family }: PersonRecord): string[] {
  const surnames = family.split(' ').filter((word) => word.length > 1)
  const names = formsOf(given).filter((name) => name.length > 1)
  return surnames.flatMap((surname) => [
    ...names.map((name) => nameMark(name, surname)),
    ...(given ? [initialMark(given, surname)] : []),
  ])
}

/** What a refusal keeps of one record. `id` is the value of its id column. The person's `others` may lend a birth date. */
export function marksToKeep(record: PersonRecord, id: string, others: readonly PersonRecord[] = []): string[] {
  const birthDate = [record, ...others].find((one) => birthOf(one.birthDate))?.birthDate ?? record.birthDate
  return [
    ...sureMarks(record, id, 'stored'),
    ...Object.values(doubtMarks({ ...record, birthDate }, 'stored')).flat(),
    ...formsOf(record.given).map((name) => nameMark(name, record.family)),
    ...nameMarksOf(record),
    ...record.phones.map(localPhoneMark),
    ...idNumberMarks(record),
    ...(id ? [idMark(id)] : []),
  ]
}

export function marksToSeek(record: PersonRecord, id: string): { sure: string[]; doubted: string[] } {
  const { byName, byInitial } = doubtMarks(record, 'sought')
  const swapped = doubtMarks({ ...record, given: record.family, family: record.given }, 'sought')
  return { sure: sureMarks(record, id, 'sought'), doubted: [...byName, ...byInitial, ...swapped.byName] }
}

/** A household's no holds for everyone of its surname at its home. */
export function householdMarks(record: PersonRecord): string[] {
  const home = homeOf(record)
  return record.family && home ? [`household|${record.family}|${home}`] : []
}

export function formsOf(given: string): string[] {
  const [first] = given.split(' ')
  return first === '' ? [] : [first, ...formalNamesOf(first)]
}

export function sureMarks(record: PersonRecord, id: string, side: Side): string[] {
  const { given, family, birthDate, emails, phones, ids } = record
  const contacts = [...emails, ...phones, ...ids]
  const home = homeOf(record)
  const marks: string[] = []
  const isNamed = given.length > 1
  for (const contact of contacts) {
    if (side === 'stored' || !isNamed) marks.push(contactMark(contact))
    if (side === 'sought' || !isNamed) marks.push(`no name|${contact}`)
  }
  if (!isNamed && family && home) marks.push(`no name|${family}|${home}`)
  if (side === 'sought' ? isNamed : record.kind === 'couple' && given === '') marks.push(...householdMarks(record))
  for (const name of formsOf(given)) {
    for (const contact of contacts) marks.push(`contact|${name}|${contact}`)
    if (id && family) marks.push(`id|${name}|${id}|${family}`)
    if (id && birthDate) marks.push(`id|${name}|${id}|${birthDate}`)
    if (birthDate && family) marks.push(`born|${name}|${family}|${birthDate}`)
    if (!home) continue
    // A parent and a child of one name share a home, and only their birth dates tell them apart.
    if (birthDate) marks.push(`home|${name}|${home}|${birthDate}`)
    if (side === 'stored' || !birthDate) marks.push(`home|${name}|${family}|${home}|any birth`)
    if (side === 'sought' || !birthDate) marks.push(`home|${name}|${family}|${home}|no birth`)
  }
  return marks
}

/** A double surname meets either of its halves, but not another double surname that shares one. */
function surnamesOf(family: string, side: Side): string[] {
  const halves = family.split(' ').filter((word) => word !== family && !isNameParticle(word))
  const asHalf = (name: string): string => `half of|${name}`
  return [family, ...(side === 'stored' ? halves.map(asHalf) : [asHalf(family), ...halves])]
}

/** A whole birth date, with its day and month in either order. */
function birthOf(birthDate: string): string | undefined {
  const [, year, ...monthAndDay] = /^(\d{4})(\d\d)(\d\d)$/.exec(birthDate) ?? []
  return year && `${year}|${monthAndDay.sort()}`
}

/** Two records share one of these unless their birth dates differ in more than one part. */
function likeBirths(birthDate: string, side: Side): string[] {
  const birth = birthOf(birthDate)
  const [year, month, day] = [birthDate.slice(0, 4), birthDate.slice(4, 6), birthDate.slice(6)]
  return [
    ...(side === 'stored' || !birth ? ['any birth'] : []),
    ...(side === 'sought' || !birth ? ['no birth'] : []),
    ...(birth ? [birth, `${year}-${month}-`, `${year}--${day}`, `-${month}-${day}`] : []),
  ]
}

/**
 * What the matcher would have queued: a first name with the birth date, surname, home or a contact, or an initial with a
 * contact or two of the others. Another birth date shows another person.
 */
function doubtMarks(record: PersonRecord, side: Side): { byName: string[]; byInitial: string[] } {
  const { given, family, birthDate, emails, phones } = record
  const surnames = family ? surnamesOf(family, side) : []
  const homes = [homeOf(record)].filter(Boolean)
  const contacts = [...emails, ...phones]
  const birth = birthOf(birthDate)
  const births = likeBirths(birthDate, side)
  const unlessBornApart = (details: string[]): string[] =>
    details.flatMap((one) => births.map((like) => `${one}|${like}`))
  const withName = [...(birth ? [birth] : []), ...unlessBornApart([...surnames, ...homes]), ...contacts]
  const withInitial = [
    ...(birthDate ? [...surnames, ...homes].map((detail) => `${detail}|${birth ?? birthDate}`) : []),
    ...unlessBornApart([...surnames.flatMap((surname) => homes.map((home) => `${surname}|${home}`)), ...contacts]),
  ]
  return {
    byName: formsOf(given.length > 1 ? given : '').flatMap((name) =>
      withName.map((detail) => `name|${name}|${detail}`),
    ),
    byInitial: given ? withInitial.map((detail) => `initial|${given[0]}|${detail}`) : [],
  }
}

/** The words of which a record must share one with a refusal's, for its marks to be worth seeking. Empty without a name. */
export function nameWordsOf({ given, family }: PersonRecord): string[] {
  return given.length > 1 ? [...formsOf(given), family] : []
}
