import type { Judged } from '../consent/gate.ts'
import type { Member } from '../workspace/people.ts'
import type { Source } from '../workspace/sources.ts'
import { writtenGiver } from './givers.ts'
import type { Amount } from './money.ts'
import type { Gift } from './read-gifts.ts'

/** A row of a source of gifts, and whose total it belongs to. */
export interface GiftRow {
  person: Judged
  member: Member
  gift: Gift
  /** For a refund, the payment that it takes back, where that is known. */
  payment?: GiftRow
}

/**
 * PayPal marks a payment as refunded and also lists the refund, often under the charity's own email. Each such refund
 * goes to the payment's giver. Returns the payments that have one: they count, and their refunds take them back.
 */
export function pairRefunds(rows: readonly GiftRow[]): Set<GiftRow> {
  const refunds = rows.filter(({ gift }) => gift.amount < 0n && !gift.objection)
  const paired = new Set<GiftRow>()
  if (refunds.length === 0) return paired
  const index = new Map<string, GiftRow[]>()
  const file = (key: string, row: GiftRow): unknown => index.get(key)?.push(row) ?? index.set(key, [row])
  const references = new Set(refunds.map(({ gift }) => gift.reference || gift.id).filter(Boolean))
  const givers = new Set<string>()
  for (const row of rows) {
    const { person, member, gift } = row
    if (gift.amount <= 0n) continue
    givers.add(`${member.source} ${person.id}`)
    for (const id of new Set([member.sourceId, gift.id])) if (references.has(id)) file(`${member.source} id ${id}`, row)
    if (!gift.saysRefunded) continue
    file(`${member.source} person ${person.id}`, row)
    file(`${member.source} amount ${gift.amount}`, row)
  }

  const unpaired: GiftRow[] = []
  for (const refund of refunds) {
    const { person, member, gift } = refund
    const among = (key: string): GiftRow[] => index.get(`${member.source} ${key}`) ?? []
    const isOpen = (row: GiftRow): boolean => !paired.has(row) && row.gift.amount === -gift.amount
    const ofId = among(`id ${gift.reference || gift.id}`)
    const payment = ofId.find((row) => row.person === person) ?? ofId[0] ?? among(`person ${person.id}`).find(isOpen)
    if (payment) paired.add(payment)
    if (payment) Object.assign(refund, refundOf(payment, gift))
    else unpaired.push(refund)
  }
  for (const refund of unpaired) {
    const { person, member, gift } = refund
    const isOpen = (row: GiftRow): boolean => !paired.has(row)
    // A part of a payment of their own; or, from someone who gave nothing, the whole of a payment that says so.
    const payment = givers.has(`${member.source} ${person.id}`)
      ? index
          .get(`${member.source} person ${person.id}`)
          ?.find((row) => isOpen(row) && row.gift.noted?.fate !== 'failed' && row.gift.amount > -gift.amount)
      : index.get(`${member.source} amount ${-gift.amount}`)?.find(isOpen)
    if (!payment) continue
    paired.add(payment)
    Object.assign(refund, refundOf(payment, gift))
  }
  return paired
}

const refundOf = (payment: GiftRow, gift: Gift): Partial<GiftRow> => ({
  person: payment.person,
  payment,
  gift: { ...gift, isRefund: true },
})

function latestFirst(gifts: readonly GiftRow[], keyOf: (row: GiftRow) => string): Map<string, GiftRow[]> {
  const index = new Map<string, GiftRow[]>()
  for (const row of gifts) if (!index.get(keyOf(row))?.push(row)) index.set(keyOf(row), [row])
  for (const rows of index.values()) rows.sort((a, b) => dayOf(b).localeCompare(dayOf(a)))
  return index
}

const dayOf = ({ gift }: GiftRow): string => gift.days?.earliest ?? ''
const precedes = (payment: GiftRow, { gift }: GiftRow): boolean => !gift.days || dayOf(payment) <= gift.days.latest

/**
 * Rows with only a name stay separate people until someone reviews them. A refund to one who gave nothing goes to an
 * earlier gift in the same file whose giver is written just the same. Returns the refunds that were moved.
 */
export function pairRefundsByName(
  rows: readonly GiftRow[],
  gifts: readonly GiftRow[],
  sources: readonly Source[],
  currencyOf: (stated: string) => string,
): Set<GiftRow> {
  const moved = new Set<GiftRow>()
  const givers = new Set(gifts.map(({ person }) => person))
  const strays = rows.filter(
    ({ person, gift, payment }) => gift.amount < 0n && !gift.objection && !payment && !givers.has(person),
  )
  if (strays.length === 0) return moved
  const keyOf = ({ member, gift }: GiftRow): string =>
    `${member.source} ${currencyOf(gift.currency)} ${writtenGiver(sources[member.source], member)}`
  const index = latestFirst(gifts, keyOf)
  const taken = new Set<GiftRow>()
  for (const refund of strays) {
    if (writtenGiver(sources[refund.member.source], refund.member).trim() === '') continue
    const size = -refund.gift.amount
    const open = index.get(keyOf(refund))?.filter((row) => !taken.has(row) && precedes(row, refund)) ?? []
    const payment = open.find(({ gift }) => gift.amount === size) ?? open.find(({ gift }) => gift.amount > size)
    if (!payment) continue
    if (payment.gift.amount === size) taken.add(payment)
    moved.add(Object.assign(refund, { person: payment.person, payment }))
  }
  return moved
}

/** Among the rows that count, the gifts of which refunds leave nothing. */
export function whollyRefunded(counted: readonly GiftRow[], currencyOf: (stated: string) => string): Set<GiftRow> {
  const undone = new Set<GiftRow>()
  const refunds = counted.filter(({ gift }) => gift.amount < 0n)
  const refunded = new Set(refunds.map(({ person }) => person))
  const keyOf = ({ person, gift }: GiftRow): string => `${person.id} ${currencyOf(gift.currency)}`
  const index = latestFirst(
    counted.filter(({ person, gift }) => gift.amount > 0n && refunded.has(person)),
    keyOf,
  )
  const left = new Map<GiftRow, Amount>()
  const leftOf = (row: GiftRow): Amount => left.get(row) ?? row.gift.amount - row.gift.refunded
  for (const refund of refunds.sort((a, b) => Number(!a.payment) - Number(!b.payment))) {
    const size = -refund.gift.amount
    const earlier = refund.payment ? [] : (index.get(keyOf(refund)) ?? []).filter((row) => precedes(row, refund))
    const payment =
      refund.payment ?? earlier.find((row) => leftOf(row) === size) ?? earlier.find((row) => leftOf(row) > size)
    if (!payment) continue
    left.set(payment, leftOf(payment) - size)
    if (leftOf(payment) <= 0n) undone.add(payment)
  }
  return undone
}

/** Among the rows that count in a period, the refunds whose gifts are not among them. */
export function refundsOfEarlierGifts(
  counted: readonly GiftRow[],
  currencyOf: (stated: string) => string,
): Set<GiftRow> {
  const refunds = counted.filter(({ gift }) => gift.amount < 0n)
  if (refunds.length === 0) return new Set()
  const gifts = new Set(counted.filter(({ gift }) => gift.amount > 0n))
  const keyOf = ({ person, gift }: GiftRow): string => `${person.id} ${currencyOf(gift.currency)}`
  const index = latestFirst(counted, keyOf)
  return new Set(
    refunds.filter((refund) => {
      if (refund.payment && !gifts.has(refund.payment)) return true
      const own = index.get(keyOf(refund)) ?? []
      const netOf = (rows: readonly GiftRow[]): Amount =>
        rows.reduce((sum, { gift }) => sum + gift.amount - (gift.amount > 0n ? gift.refunded : 0n), 0n)
      return netOf(own) < 0n || (!refund.payment && netOf(own.filter((row) => precedes(row, refund))) < 0n)
    }),
  )
}

export type NoRefund = 'withdrawal or payment out' | 'refund of no gift' | 'payment to a giver'

/**
 * Money out subtracts only from what the same person gave, in any period. `gifts` are the rows that stand as gifts.
 * The test is asked once for each row of money out, and says why it is no refund.
 */
export function refundTest(
  gifts: readonly GiftRow[],
  currencyOf: (stated: string) => string,
): (row: GiftRow, isInStatement: boolean) => NoRefund | undefined {
  const keyOf = ({ person, gift }: GiftRow): string => `${person.id} ${currencyOf(gift.currency)}`
  const given = new Map<string, { left: Amount; amounts: Set<Amount> }>()
  for (const row of gifts) {
    const own = given.get(keyOf(row)) ?? { left: 0n, amounts: new Set() }
    own.left += row.gift.amount - row.gift.refunded
    own.amounts.add(row.gift.amount)
    given.set(keyOf(row), own)
  }
  return (row, isInStatement) => {
    const { amount, isRefund } = row.gift
    const own = given.get(keyOf(row))
    // In a book of gifts, it may be the refund of someone whose rows still wait for review.
    if (!own) return isInStatement && !isRefund ? 'withdrawal or payment out' : 'refund of no gift'
    // A bank also shows the expenses that were paid back to a volunteer who gives.
    if (isInStatement && !isRefund && !own.amounts.has(-amount)) return 'payment to a giver'
    if (-amount > own.left || row.payment?.gift.objection) return 'refund of no gift'
    own.left += amount
    return undefined
  }
}
