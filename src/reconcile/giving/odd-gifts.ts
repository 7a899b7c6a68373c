import { DAY_MS } from '../../person/date.ts'
import { localDay } from '../consent/consent-dates.ts'
import { plainWordsOf } from '../reports/period.ts'
import type { Source } from '../workspace/sources.ts'
import type { GiftColumns } from './gift-columns.ts'
import { readAmount } from './money.ts'
import type { GiftRow } from './refunds.ts'

/* Rows that read as gifts and count, but that a bookkeeper would stop at. */

export interface Oddity {
  cause: 'unlikely date' | 'unlikely amount' | 'perhaps entered twice' | 'perhaps no gift'
  column: number
}

/** Spreadsheets and databases write a missing day as 1900 or as this one. */
const NO_DAY = '1970-01-01'
/** A phone or an account number in the amount's cell is this large, and this many times the usual gift. */
const HUGE = readAmount('1000000')?.amount as bigint
const TIMES_THE_USUAL = 1000n

/** `gifts` are one source's rows that count. */
export function oddGifts(gifts: readonly GiftRow[], source: Source, columns: GiftColumns): Map<GiftRow, Oddity> {
  const { amount, date } = columns
  const headers = source.headers.map(plainWordsOf)
  // A list of monthly donors has each plan's start, and not its payments.
  const isOfPlans =
    /\b(start\w*|established|begin)\b/.test(headers[date] ?? '') &&
    headers.some((header) => /\b(frequency|interval|next|instal+ment)\b/.test(header))
  const sizes = gifts.map(({ gift }) => gift.amount).sort((a, b) => Number(a - b))
  const usual = sizes[(sizes.length - 1) >> 1]
  const today = localDay(new Date(Date.now() + DAY_MS))
  const seen = new Set<string>()
  const oddityOf = ({ member: { cells }, gift }: GiftRow): Oddity | undefined => {
    const whole = cells.join('\t')
    if (gift.days && seen.has(whole)) return { cause: 'perhaps entered twice', column: amount }
    seen.add(whole)
    if (isOfPlans) return { cause: 'perhaps no gift', column: date }
    if (gift.purchase) return { cause: 'perhaps no gift', column: gift.purchase.column }
    if (gift.amount >= HUGE && gift.amount >= usual * TIMES_THE_USUAL)
      return { cause: 'unlikely amount', column: amount }
    if (gift.days && (gift.days.earliest > today || gift.days.latest < '1930' || gift.days.latest === NO_DAY))
      return { cause: 'unlikely date', column: date }
    return undefined
  }
  return new Map(
    gifts.flatMap((row) => {
      const oddity = oddityOf(row)
      return oddity ? [[row, oddity] as const] : []
    }),
  )
}
