import type { Notice } from '../../text/notice.ts'
import type { ConsentGate, Judged, SourceFilter } from '../consent/gate.ts'
import { type Period, placeInPeriod } from '../reports/period.ts'
import { policyIn } from '../workspace/meta.ts'
import type { Member } from '../workspace/people.ts'
import type { Workspace } from '../workspace/workspace.ts'
import { findGiftColumns, type GiftColumns, giftSettingsOf } from './gift-columns.ts'
import { laterRowsOfGifts } from './gift-ids.ts'
import { giverTest, underHeadings } from './givers.ts'
import { type Amount, isDollar } from './money.ts'
import { type AmountDoubt, doubtAboutAmount, withColumnsByValues } from './money-columns.ts'
import * as notices from './notices.ts'
import { type Oddity, oddGifts } from './odd-gifts.ts'
import { giftReader, type NoGift } from './read-gifts.ts'
import {
  type GiftRow,
  pairRefunds,
  pairRefundsByName,
  refundsOfEarlierGifts,
  refundTest,
  whollyRefunded,
} from './refunds.ts'
import { findRepeats } from './repeats.ts'

/* Every row of a source of gifts ends in exactly one place: a person's total, or a reason for leaving it out. */

export type LeftOut =
  | NoGift
  | 'refunded'
  | 'refund of unknown size'
  | 'refund of no gift'
  | 'payment to a giver'
  | 'repeated gift id'
  | 'unclear amount column'
  | 'lifetime total'
  | 'also in another source'
  | 'outside the period'
  | 'unreadable date'
  | 'no person'
  | 'withheld'

/** Of one person or household, in one currency. */
export interface Total {
  currency: string
  /** Undefined for a lifetime total, which does not say. */
  gifts: number | undefined
  total: Amount
  first: string
  last: string
}

/** One source's money in one currency. `total` is `counted` plus all that is left out. */
export interface GivingAccount {
  source: number
  currency: string
  rows: number
  total: Amount
  counted: { rows: number; amount: Amount }
  leftOut: Map<LeftOut, { rows: number; amount: Amount }>
}

/** A row that someone should look at. */
export interface GiftProblem {
  person: Judged
  member: Member
  column: number
  cause:
    | LeftOut
    | Oddity['cause']
    | 'unclear date'
    | 'taken as a refund'
    | 'refund of an earlier gift'
    | 'refund matched by name'
    | 'perhaps not received'
    | 'equal part of one gift'
    | 'perhaps also in another source'
    | 'failed in another source'
    | 'another sum in another source'
  isCounted: boolean
}

export interface Giving {
  columns: GiftColumns[]
  /** There are no single gifts, and one source's lifetime totals stand in for them. */
  countsLifetime: boolean
  /** People with a row, whom consent keeps out. */
  withheld: number
  givers: { person: Judged; totals: Total[] }[]
  accounts: GivingAccount[]
  problems: GiftProblem[]
  /** By source. */
  doubts: (AmountDoubt | undefined)[]
  warnings: Notice[]
}

export interface GivingScope {
  filter: SourceFilter
  period: Period
}

const NEEDS_A_LOOK: readonly LeftOut[] = [
  'unreadable amount',
  'no amount',
  'unreadable date',
  'unknown status',
  'unknown currency',
  'refund of unknown size',
  'refund of no gift',
  'payment to a giver',
  'repeated gift id',
  'no giver',
]
/** Of a source that is not read, enough to see whether it holds money. */
const ROWS_TO_GLANCE_AT = 5000

export function tallyGiving(workspace: Workspace, gate: ConsentGate, { filter, period }: GivingScope): Giving {
  const { sources } = gate
  const { hidesWithheld } = policyIn(workspace)
  const settings = sources.map((source, at) => (filter.fills[at] ? giftSettingsOf(workspace, source) : { amount: '' }))
  const found = sources.map((source, at) => findGiftColumns(source, settings[at]))
  // Whoever asks for the giving of a list of tickets alone means the tickets.
  const isAllSales = found.every(({ holds }) => holds === 'sales' || holds === 'nothing')
  const byHeaders = found.map(
    (own): GiftColumns => (own.holds === 'sales' && isAllSales ? { ...own, holds: 'gifts' } : own),
  )
  const namesOf = (holds: GiftColumns['holds']): string[] =>
    sources.filter((_, at) => byHeaders[at].holds === holds).map(({ name }) => name)
  // Totals stand in for gifts only where nothing can be counted twice, and no dates are needed.
  const countsLifetime =
    namesOf('gifts').length === 0 && namesOf('lifetime').length === 1 && !period.from && !period.until

  const { people, cells } = gatherRows(gate, filter, byHeaders)
  const columns = byHeaders.map((own, at) => withColumnsByValues(sources[at], own, settings[at], cells[at]))
  const doubts = columns.map((own, at) => doubtAboutAmount(sources[at], own, settings[at], cells[at]))
  const readers = sources.map((source, at) =>
    giftReader(source, columns[at], settings[at], isRead(columns[at]) ? cells[at] : []),
  )
  const isGiver = giverTest(sources)
  const rows = underHeadings(readRows(people, columns, readers), isGiver)
  const inDollars = takeAsDollars(rows.filter(({ member }) => columns[member.source].holds === 'gifts'))
  const { currencyOf, assumed, doubtedDollar } = settleCurrencies(
    sources.map((_, at) =>
      (columns[at].holds === 'gifts' || countsLifetime ? rows.filter(({ member }) => member.source === at) : []).map(
        ({ gift }) => gift.currency,
      ),
    ),
  )
  const hasRefundRow = pairRefunds(rows)
  const stands = (row: GiftRow): boolean =>
    row.gift.amount > 0n &&
    columns[row.member.source].holds === 'gifts' &&
    doubts[row.member.source]?.kind !== 'unclear' &&
    !row.gift.objection &&
    (!row.gift.saysRefunded || hasRefundRow.has(row))
  const laterRows = laterRowsOfGifts(rows.filter(stands), sources, columns)
  const { copies, differing, suspects, disowned } = findRepeats(
    rows.filter(
      (row) =>
        columns[row.member.source].holds === 'gifts' &&
        doubts[row.member.source]?.kind !== 'unclear' &&
        !row.gift.objection &&
        row.gift.amount !== 0n &&
        laterRows.get(row) !== 'repeats',
    ),
    rows.filter(({ gift }) => gift.objection?.reason === 'failed or pending'),
    sources,
    // The copy that knows of a refund counts, and then one with a giver and a date.
    (row) =>
      4 * Number(row.gift.refunded > 0n || row.gift.saysRefunded !== undefined || hasRefundRow.has(row)) +
      2 * Number(isGiver(row.person)) +
      Number(row.gift.days !== undefined),
  )
  const refundable = rows.some(({ gift }) => gift.amount < 0n)
    ? rows.filter((row) => stands(row) && laterRows.get(row) !== 'repeats' && !copies.has(row))
    : []
  const matchedByName = pairRefundsByName(rows, refundable, sources, currencyOf)
  const whyNoRefund = refundTest(refundable, currencyOf)
  const reasonFor = (row: GiftRow): LeftOut | undefined => {
    const { person, member, gift } = row
    const isWithheld = person.withheld && person.withheld !== 'no person'
    // Under any other reason, the amount would be shown.
    if (isWithheld && hidesWithheld) return 'withheld'
    if (columns[member.source].holds === 'lifetime' && !countsLifetime) return 'lifetime total'
    if (doubts[member.source]?.kind === 'unclear') return 'unclear amount column'
    if (gift.objection) return gift.objection.reason
    if (laterRows.get(row) === 'repeats') return 'repeated gift id'
    if (copies.has(row)) return 'also in another source'
    const place = placeInPeriod(gift.days, period)
    if (place !== 'inside') return place === 'outside' ? 'outside the period' : 'unreadable date'
    if (isWithheld) return 'withheld'
    if (gift.amount > 0n && !isGiver(person)) return 'no giver'
    if (person.withheld && (gift.amount >= 0n || isGiver(person))) return 'no person'
    if (gift.amount < 0n) return whyNoRefund(row, columns[member.source].isStatement)
    if (gift.amount > 0n && gift.refunded >= gift.amount) return 'refunded'
    if (!gift.saysRefunded || hasRefundRow.has(row)) return undefined
    if (gift.noted?.fate === 'failed') return 'failed or pending'
    if (gift.noted?.fate === 'unclear') return 'unknown status'
    return gift.saysRefunded === 'wholly' ? 'refunded' : 'refund of unknown size'
  }

  const reasons = rows.map(reasonFor)
  const countedRows = rows.filter((_, at) => !reasons[at])
  const undone = whollyRefunded(countedRows, currencyOf)
  const lateRefunds = refundsOfEarlierGifts(period.from || period.until ? countedRows : [], currencyOf)

  const received = rows.filter((row, at) => !reasons[at] && row.gift.amount > 0n && !laterRows.has(row))
  const oddities = sources.map((source, at) =>
    oddGifts(
      columns[at].holds === 'gifts' ? received.filter(({ member }) => member.source === at) : [],
      source,
      columns[at],
    ),
  )

  const accounts = new Map<string, GivingAccount>()
  const totalsOf = new Map<Judged, Total[]>()
  const withheld = new Set<Judged>()
  const problems: GiftProblem[] = []
  for (const [at, row] of rows.entries()) {
    const { person, member, gift } = row
    const { holds, amount, date, status, id, paidOut } = columns[member.source]
    const currency = currencyOf(gift.currency)
    const account = accountOf(accounts, member.source, currency)
    account.rows++
    account.total += gift.amount
    const reason = reasons[at]
    if (reason) {
      leaveOut(account, reason, gift.amount, 1)
      if (reason === 'withheld') withheld.add(person)
      const ofReason: Partial<Record<LeftOut, number>> = {
        'unreadable date': date,
        'repeated gift id': id,
        'payment to a giver': paidOut < 0 ? amount : paidOut,
      }
      const column =
        gift.objection?.column ?? ofReason[reason] ?? gift.noted?.column ?? (gift.saysRefunded ? status : amount)
      // A note is free text and a mark is a guess, so whatever they take out is listed.
      const isByNote =
        (gift.noted && (reason === 'failed or pending' || reason === 'refunded')) ||
        (gift.mark && reason === 'pledge or no money') ||
        (reason === 'fee received' && column !== columns[member.source].type)
      // A statement's balance has neither an amount nor a name.
      const isBalance = reason === 'no amount' && person.withheld === 'no person'
      if (isByNote || (NEEDS_A_LOOK.includes(reason) && !isBalance))
        problems.push({ person, member, column, cause: reason, isCounted: false })
      if (differing.has(row))
        problems.push({ person, member, column: amount, cause: 'another sum in another source', isCounted: false })
      continue
    }

    const refunded = gift.amount > 0n ? gift.refunded : 0n
    if (refunded > 0n) leaveOut(account, 'refunded', refunded, 0)
    account.counted.rows++
    account.counted.amount += gift.amount - refunded
    if (gift.amount === 0n) continue
    if (gift.mark && gift.amount > refunded && refunded === 0n && !hasRefundRow.has(row))
      problems.push({ person, member, column: gift.mark.column, cause: 'perhaps not received', isCounted: true })
    const oddity = oddities[member.source].get(row)
    if (oddity) problems.push({ person, member, ...oddity, isCounted: true })
    if (disowned.has(row))
      problems.push({ person, member, column: amount, cause: 'failed in another source', isCounted: true })
    if (suspects.has(row))
      problems.push({ person, member, column: amount, cause: 'perhaps also in another source', isCounted: true })
    // Some programs write the whole amount beside each fund.
    if (laterRows.get(row) === 'adds as much')
      problems.push({ person, member, column: id, cause: 'equal part of one gift', isCounted: true })
    if (lateRefunds.has(row))
      problems.push({ person, member, column: amount, cause: 'refund of an earlier gift', isCounted: true })
    if (matchedByName.has(row))
      problems.push({ person, member, column: amount, cause: 'refund matched by name', isCounted: true })
    else if (gift.amount < 0n && !gift.isRefund && !lateRefunds.has(row))
      problems.push({ person, member, column: amount, cause: 'taken as a refund', isCounted: true })
    const isGift = gift.amount > 0n && holds === 'gifts' && !undone.has(row) && !laterRows.has(row)
    const day = isGift && gift.days && gift.days.earliest === gift.days.latest ? gift.days.earliest : ''
    if (isGift && day === '' && date >= 0)
      problems.push({
        person,
        member,
        column: date,
        cause: gift.days ? 'unclear date' : 'unreadable date',
        isCounted: true,
      })
    const totals = totalsOf.get(person) ?? []
    addTotal(totals, {
      currency,
      gifts: countsLifetime ? undefined : Number(isGift),
      total: gift.amount - refunded,
      first: day,
      last: day,
    })
    totalsOf.set(person, totals)
  }

  const counted = [...accounts.values()].filter((account) => account.counted.rows > 0)
  const bare = counted.filter(({ currency }) => currency === '').map(({ source }) => sources[source].name)
  return {
    columns,
    countsLifetime,
    withheld: withheld.size,
    givers: [...totalsOf].map(([person, totals]) => ({ person, totals })).sort((a, b) => a.person.id - b.person.id),
    accounts: [...accounts.values()].sort((a, b) => a.source - b.source || a.currency.localeCompare(b.currency)),
    problems,
    doubts,
    warnings: [
      countsLifetime && notices.lifetimeTotalsOnly({ source: namesOf('lifetime')[0] }),
      namesOf('sales').length > 0 && notices.salesNotCounted({ sources: namesOf('sales') }),
      inDollars.length > 0 && notices.dollarsAssumed({ sources: inDollars.map((at) => sources[at].name) }),
      bare.length > 0 && bare.length < counted.length && notices.currencyUnknown({ sources: bare }),
      doubtedDollar !== undefined && notices.dollarInDoubt({ currency: doubtedDollar }),
      assumed !== undefined && notices.currencyAssumed({ currency: assumed }),
    ].filter((warning) => warning !== false),
  }
}

const isRead = ({ holds }: GiftColumns): boolean => holds === 'gifts' || holds === 'lifetime'

/** The people who have a row to read, and the cells of each source. */
function gatherRows(
  gate: ConsentGate,
  filter: SourceFilter,
  columns: readonly GiftColumns[],
): { people: Judged[]; cells: (readonly string[])[][] } {
  const people: Judged[] = []
  const cells = columns.map((): (readonly string[])[] => [])
  for (const person of columns.some(isRead) ? gate.judged(filter) : []) {
    for (const { source, cells: own } of person.members)
      if (isRead(columns[source]) || cells[source].length < ROWS_TO_GLANCE_AT) cells[source].push(own)
    if (person.members.some(({ source }) => isRead(columns[source]))) people.push(person)
  }
  return { people, cells }
}

/** Person by person. A donor with no lifetime total has no row here. */
function readRows(
  people: readonly Judged[],
  columns: readonly GiftColumns[],
  readers: readonly ReturnType<typeof giftReader>[],
): GiftRow[] {
  return people
    .flatMap((person) =>
      person.members
        .filter(({ source }) => isRead(columns[source]))
        .map((member) => ({ person, member, gift: readers[member.source](member.cells) })),
    )
    .filter(({ member, gift }) => columns[member.source].holds === 'gifts' || gift.objection?.reason !== 'no amount')
}

/**
 * Among several currencies, a sheet whose only sign is "$" has its bare numbers in dollars too, if most gifts are. Marks
 * those gifts, and returns their sources.
 */
function takeAsDollars(rows: readonly GiftRow[]): number[] {
  const stated = rows.filter(({ gift }) => gift.currency !== '')
  const foreign = stated.filter(({ gift }) => gift.currency !== '$' && !isDollar(gift.currency))
  if (foreign.length === 0 || foreign.length * 2 >= stated.length) return []
  const signed = new Set(stated.map(({ member }) => member.source))
  for (const { member, gift } of stated) if (gift.currency !== '$') signed.delete(member.source)
  const bare = rows.filter(({ member, gift }) => gift.currency === '' && signed.has(member.source))
  for (const { gift } of bare) gift.currency = '$'
  return [...new Set(bare.filter(({ gift }) => gift.amount !== 0n).map(({ member }) => member.source))]
}

/** "$" is the dollar that most of a file's gifts name. A bare number is in the files' only currency, if they have just one. */
function settleCurrencies(bySource: readonly string[][]): {
  currencyOf(stated: string): string
  assumed?: string
  /** What "$" was taken for, where it could be another dollar. */
  doubtedDollar?: string
} {
  const stated = new Set(bySource.flatMap((currencies) => [...new Set(currencies)]))
  const dollars = [...stated].filter(isDollar)
  // One gift from abroad says nothing of what "$" means at home.
  const usual = dollars.filter((code) =>
    bySource.some((all) => all.filter((own) => own === code).length * 2 > all.length),
  )
  const dollar = usual.length === 1 ? usual[0] : dollars.length > 1 ? '$' : 'USD'
  const doubtedDollar = stated.has('$') && dollars.some((code) => code !== 'USD') ? dollar : undefined
  const named = new Set([...stated].filter(Boolean).map((currency) => (currency === '$' ? dollar : currency)))
  // A few cells marked "€" among bare numbers are the exceptions, and say nothing of the rest.
  const isUsual =
    stated.has('$') || bySource.some((all) => all.length > 0 && all.filter(Boolean).length * 2 > all.length)
  const assumed = named.size === 1 && isUsual && stated.has('') ? [...named][0] : undefined
  return { currencyOf: (currency) => (currency === '$' ? dollar : currency || (assumed ?? '')), assumed, doubtedDollar }
}

function accountOf(accounts: Map<string, GivingAccount>, source: number, currency: string): GivingAccount {
  const key = `${source} ${currency}`
  if (!accounts.has(key))
    accounts.set(key, { source, currency, rows: 0, total: 0n, counted: { rows: 0, amount: 0n }, leftOut: new Map() })
  return accounts.get(key) as GivingAccount
}

function leaveOut({ leftOut }: GivingAccount, reason: LeftOut, amount: Amount, rows: number): void {
  const before = leftOut.get(reason) ?? { rows: 0, amount: 0n }
  leftOut.set(reason, { rows: before.rows + rows, amount: before.amount + amount })
}

/** Adds to the total of the same currency. */
export function addTotal(totals: Total[], more: Total): void {
  const total = totals.find(({ currency }) => currency === more.currency)
  if (!total) {
    totals.push({ ...more })
    return
  }
  total.gifts = more.gifts === undefined ? undefined : (total.gifts ?? 0) + more.gifts
  total.total += more.total
  if (total.first === '' || (more.first !== '' && more.first < total.first)) total.first = more.first
  if (more.last > total.last) total.last = more.last
}
