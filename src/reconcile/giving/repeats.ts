import { DAY_MS } from '../../person/date.ts'
import { indexBy } from '../../text/index-by.ts'
import { plainWordsOf } from '../reports/period.ts'
import type { Source } from '../workspace/sources.ts'
import { isMappedColumn } from './gift-columns.ts'
import type { GiftRow } from './refunds.ts'

/* A CRM, a processor and a bank each list the same payment, and each keeps its id under a header of its own. */

const HOLDS_AN_ID =
  /\b(gift|donation|contribution|transaction|txn|trans|payment|charge|che(ck|que)|confirmation|external|order|receipt) (id|no|num|number|ref|reference|code)$|^(id|ref|reference)( (id|no|number))?$/
const OF_MORE_THAN_ONE = /\b(original|parent|related|batch|payout|recurring|subscription)\b|^reference (txn|trans)/
/** Too long to be shared by chance, as gift 17 or cheque 1022 is. */
const LONG_ID = /(?<![\w-])(?=[\w-]*\d)(?=[\w-]*[a-z])[\w-]{12,80}(?![\w-])|^\d{10,80}$/gi
/** Books date a payment by its deposit, and processors in UTC. A weekly gift is another one. */
const DAYS_APART = 6

export interface Repeats {
  /** Another source's row counts in place of each. */
  copies: Set<GiftRow>
  /** Copies that give another sum than the rows that count. */
  differing: Set<GiftRow>
  /** They count, though another source has the giver and the sum at that time. */
  suspects: Set<GiftRow>
  /** They count, though another source says that the payment failed. */
  disowned: Set<GiftRow>
}

function areNear({ gift: { days: one } }: GiftRow, { gift: { days: other } }: GiftRow): boolean {
  if (!one || !other) return true
  return [one.earliest, one.latest].some((day) =>
    [other.earliest, other.latest].some((next) => Math.abs(Date.parse(day) - Date.parse(next)) <= DAYS_APART * DAY_MS),
  )
}

function groupsOf(rows: readonly GiftRow[], keysOf: (row: GiftRow) => readonly string[]): [string, GiftRow[]][] {
  const groups = indexBy(rows, (row) => new Set(keysOf(row)))
  return [...groups].filter(([, group]) => group.some(({ member }) => member.source !== group[0].member.source))
}

/** `rows` are those that would count, `failed` those that say they did not go through. Of two copies, the one with more `merit` does. */
export function findRepeats(
  rows: readonly GiftRow[],
  failed: readonly GiftRow[],
  sources: readonly Source[],
  merit: (row: GiftRow) => number,
): Repeats {
  const repeats: Repeats = { copies: new Set(), differing: new Set(), suspects: new Set(), disowned: new Set() }
  const { copies, differing, suspects, disowned } = repeats
  if ([...rows, ...failed].every(({ member }) => member.source === rows[0]?.member.source)) return repeats
  const layouts = sources.map((source) => {
    const words = source.headers.map(plainWordsOf)
    const ofOne = [...words.keys()].filter((at) => !OF_MORE_THAN_ONE.test(words[at]))
    const ids = ofOne.filter((at) => at === source.mapping.idColumn || HOLDS_AN_ID.test(words[at]))
    return { name: words.join(), ids, anywhere: ofOne.filter((at) => ids.includes(at) || !isMappedColumn(source, at)) }
  })
  const cellsOf = ({ member }: GiftRow, part: 'ids' | 'anywhere'): string[] =>
    layouts[member.source][part].map((at) => member.cells[at].trim()).filter(Boolean)
  const longIdsOf = (row: GiftRow, part: 'ids' | 'anywhere'): string[] =>
    cellsOf(row, part).flatMap((text) => (text.length < 10 ? [] : (text.match(LONG_ID) ?? [])))
  const keepOneSource = (group: readonly GiftRow[]): void => {
    const [best, ...others] = group
      .filter((row) => !copies.has(row))
      .sort((a, b) => merit(b) - merit(a) || a.member.source - b.member.source)
    const sumIn = (source: number): bigint =>
      group.reduce((sum, { member, gift }) => (member.source === source ? sum + gift.amount : sum), 0n)
    for (const row of others) {
      if (row.member.source === best.member.source) continue
      copies.add(row)
      if (sumIn(row.member.source) !== sumIn(best.member.source)) differing.add(row)
    }
  }

  const longIds = new Set(rows.flatMap((row) => longIdsOf(row, 'ids')))
  const byLongId = (row: GiftRow): string[] =>
    longIdsOf(row, 'anywhere').flatMap((id) => (longIds.has(id) ? `${row.gift.amount > 0n} ${id}` : []))
  for (const [, group] of groupsOf(rows, byLongId)) {
    // An id that comes back month after month, or with several givers, is a donor's or a campaign's.
    const giverIn = new Map(group.map(({ member, person }) => [member.source, person]))
    const isOnePayment = group.every((row) => areNear(row, group[0]) && giverIn.get(row.member.source) === row.person)
    if (isOnePayment) keepOneSource(group)
    else if (group.length === 2 && group[0].gift.amount === group[1].gift.amount) suspects.add(group[1])
  }
  const layoutOf = ({ member }: GiftRow): string => layouts[member.source].name
  const failures = new Map(failed.flatMap((row) => longIdsOf(row, 'ids').map((id) => [id, row] as const)))
  for (const row of failures.size > 0 ? rows : []) {
    // A later export of the same processor knows better.
    const isOfFailure = (id: string): boolean => {
      const failure = failures.get(id)
      return failure !== undefined && layoutOf(failure) !== layoutOf(row) && areNear(row, failure)
    }
    if (longIdsOf(row, 'anywhere').some(isOfFailure)) disowned.add(row)
  }

  const bySum = ({ person, gift }: GiftRow): string[] => [`${person.id} ${gift.amount}`]
  for (const [, alike] of groupsOf(rows, bySum)) {
    const byShortId = (row: GiftRow): string[] =>
      cellsOf(row, 'ids').flatMap((id) => (/[1-9]/.test(id) ? `${id} ${row.gift.days?.earliest}` : []))
    for (const [, group] of groupsOf(alike, byShortId)) keepOneSource(group)
    const left = alike.filter((row) => !copies.has(row))
    // Two exports of one processor give two payments two ids.
    const areDistinct = (one: GiftRow, other: GiftRow): boolean =>
      [one, other].every((row) => longIdsOf(row, 'ids').length > 0) && layoutOf(one) === layoutOf(other)
    for (const row of left) {
      const mayRepeat = (other: GiftRow): boolean =>
        other.member.source < row.member.source && areNear(row, other) && !areDistinct(row, other)
      if (left.some(mayRepeat)) suspects.add(row)
    }
  }
  return repeats
}
