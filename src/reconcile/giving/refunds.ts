import type { Judged } from '../consent/gate.ts'
import type { Member } from '../workspace/people.ts'
import type { Amount } from './money.ts'
import type { Gift } from './read-gifts.ts'

/** A row of a source of gifts, and whose total it belongs to. */
export interface GiftRow {
  person: Judged
  member: Member
  gift: Gift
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
  const references = new Set(refunds.map(({ gift }) => gift.reference).filter(Boolean))
  const givers = new Set<string>()
  for (const row of rows) {
    const { person, member, gift } = row
    if (gift.amount <= 0n) continue
    givers.add(`${member.source} ${person.id}`)
    if (references.has(member.sourceId)) file(`${member.source} id ${member.sourceId}`, row)
    if (!gift.saysRefunded) continue
    file(`${member.source} person ${person.id}`, row)
    file(`${member.source} amount ${gift.amount}`, row)
  }

  const unpaired: GiftRow[] = []
  for (const refund of refunds) {
    const { person, member, gift } = refund
    const among = (key: string): GiftRow[] => index.get(`${member.source} ${key}`) ?? []
    const isOpen = (row: GiftRow): boolean => !paired.has(row) && row.gift.amount === -gift.amount
    const payment = among(`id ${gift.reference}`)[0] ?? among(`person ${person.id}`).find(isOpen)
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

const refundOf = ({ person }: GiftRow, gift: Gift): Partial<GiftRow> => ({ person, gift: { ...gift, isRefund: true } })

export type NoRefund = 'withdrawal or payment out' | 'refund of no gift'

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
    if (-amount > own.left || (isInStatement && !isRefund && !own.amounts.has(-amount))) return 'refund of no gift'
    own.left += amount
    return undefined
  }
}
