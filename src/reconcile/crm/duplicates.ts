import { labelWords } from '../../person/labels/label-words.ts'
import type { PersonRecord } from '../../person/record.ts'
import { rowDater } from '../../person/row-date.ts'
import type { Member, People } from '../workspace/people.ts'
import type { Source } from '../workspace/sources.ts'
import { ContactReader, displayName } from './contact.ts'
import type { SystemId } from './crm-ids.ts'

/* Duplicates inside the user's own system: which to keep, and what to tell whoever merges them. */

const HISTORY =
  /\b(gifts?|giving|donations?|contributions?|opps?|opportunit\w+|pledges?|activit\w+|visits?|events?|member(ship)?s?|lifetime|ytd)\b|^total\b|\btotal$/

const historyColumns = new WeakMap<Source, number[]>()

/** How much a record shows of gifts and visits. A row of a list of gifts is one. */
export function historyOf(source: Source, { cells }: Pick<Member, 'cells'>): number {
  if (rowDater(source).isTransaction) return 1
  let columns = historyColumns.get(source)
  if (!columns) {
    const isHistory = (header: string): boolean => HISTORY.test(labelWords(header.replace(/^\w+?__/, '')).join(' '))
    columns = [...source.headers.keys()].filter((at) => isHistory(source.headers[at]) && at !== source.mapping.idColumn)
    historyColumns.set(source, columns)
  }
  const weigh = (cell: string): number => {
    const amount = Number(cell.replace(/[\p{Sc},\s]/gu, ''))
    return Number.isNaN(amount) ? Number(/[1-9]/.test(cell)) : Math.log2(1 + Math.abs(amount))
  }
  return columns.reduce((sum, at) => sum + weigh(cells[at]), 0)
}

export interface RankedId extends SystemId {
  history: number
}

/** Spelled out, since a spread that adds a property takes ten times as long. */
function ranked({ system, id, standard, member, isUncertain }: SystemId, history: number): RankedId {
  return { system, id, standard, member, isUncertain, history }
}

/** Each id once, with its fullest record. The one to keep comes first: that with the most history, else the oldest. */
export function rankIds(ids: readonly SystemId[], sources: readonly Source[]): RankedId[] {
  if (ids.length < 2) return ids.map((found) => ranked(found, 0))
  const isGift = ({ member }: SystemId): boolean =>
    member !== undefined && rowDater(sources[member.source]).isTransaction
  const dateOf = ({ member }: SystemId): string => (member ? rowDater(sources[member.source]).dateOf(member.cells) : '')
  const distinct = new Map<string, RankedId>()
  for (const found of ids) {
    const key = `${found.system}\0${found.standard ?? found.id}`
    const known = distinct.get(key)
    const history = (known?.history ?? 0) + (found.member ? historyOf(sources[found.member.source], found.member) : 0)
    const isBetter = !known || (isGift(known) === isGift(found) ? dateOf(found) >= dateOf(known) : isGift(known))
    distinct.set(key, ranked(isBetter ? found : known, history))
  }
  return [...distinct.values()].sort((a, b) => b.history - a.history || byAge(a.id, b.id))
}

export const MERGE_LIST_HEADERS = [
  'person_id',
  'id_of',
  'keep_id',
  'merge_id',
  'keep_name',
  'merge_name',
  'reason',
  'kept_because',
  'link',
]

export type MergeLink = (system: string, keep: string, merge: string) => string

/** The lines of merge_list.csv for one person, without their id. Someone who is withheld goes unnamed. */
export function duplicateLister(
  people: People,
  linkTo?: MergeLink,
): (ids: readonly RankedId[], isWithheld?: boolean) => string[][] {
  const reader = new ContactReader(people)
  const nameOf = ({ member }: SystemId): string => (member ? displayName(reader.offer(member).contact) : '')
  return (ids, isWithheld) =>
    ids.flatMap((merge) => {
      const keep = ids.find(({ system }) => system === merge.system) ?? merge
      if (keep === merge) return []
      const reason =
        keep.member && merge.member
          ? whatTheyShare(people.recordOf(keep.member), people.recordOf(merge.member))
          : 'exported as two people, and since found to be one'
      const because = keep.history > merge.history ? 'has more gifts or activity' : 'is the older'
      const link = linkTo?.(merge.system, keep.id, merge.id) ?? ''
      const names = isWithheld ? ['', ''] : [nameOf(keep), nameOf(merge)]
      return [[merge.system, keep.id, merge.id, ...names, reason, because, link]]
    })
}

function whatTheyShare(one: PersonRecord, other: PersonRecord): string {
  const overlap = (ours: readonly string[], theirs: readonly string[]): boolean =>
    ours.some((value) => value !== '' && theirs.includes(value))
  const street = ({ address }: PersonRecord): string => address.street && `${address.number} ${address.street}`
  const shared = Object.entries({
    'first name': overlap([one.given], [other.given]),
    'last name': overlap([one.family], [other.family]),
    'birth date': overlap([one.birthDate], [other.birthDate]),
    email: overlap(one.emails, other.emails),
    phone: overlap(one.phones, other.phones),
    address: overlap([street(one)], [street(other)]),
    'id number': overlap(one.ids, other.ids),
  }).flatMap(([what, isShared]) => (isShared ? [what] : []))
  return shared.length > 0 ? `same ${shared.join(', ')}` : 'joined by a reviewer, or through a third record'
}

const PLAIN_NUMBER = /^[1-9]\d{0,14}$/
let collator: Intl.Collator | undefined

/** Oldest first, where ids count up. That one is kept, so the choice does not change from one export to the next. */
function byAge(one: string, other: string): number {
  if (PLAIN_NUMBER.test(one) && PLAIN_NUMBER.test(other)) return Number(one) - Number(other)
  collator ??= new Intl.Collator('en', { numeric: true })
  return collator.compare(one, other) || Number(one > other) - Number(one < other)
}
