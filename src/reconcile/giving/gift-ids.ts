import { plainWordsOf } from '../reports/period.ts'
import type { Source } from '../workspace/sources.ts'
import type { GiftColumns } from './gift-columns.ts'
import { writtenGiver } from './givers.ts'
import type { GiftRow } from './refunds.ts'

const OF_A_PART = /\b(split|fund|allocat\w+|designat\w+|line|item)\b/

/**
 * A gift that is split among funds, or credited to two people, has several rows with one id. After the first, each
 * `repeats` its whole amount, or holds another part of it. `gifts` are the rows that stand as gifts.
 */
export function laterRowsOfGifts(
  gifts: readonly GiftRow[],
  sources: readonly Source[],
  columns: readonly GiftColumns[],
): Map<GiftRow, 'repeats' | 'adds'> {
  const headerOf = (part: 'id' | 'amount'): string[] =>
    sources.map(({ headers }, at) => plainWordsOf(headers[columns[at][part]] ?? ''))
  // One transaction, such as an employer's, may carry the gifts of many.
  const isOfOneGift = headerOf('id').map((header) => /^(gift|donation|contribution)/.test(header))
  const holdsParts = headerOf('amount').map((header) => OF_A_PART.test(header))
  const groups = new Map<string, GiftRow[]>()
  for (const row of gifts) {
    const { member, gift } = row
    if (gift.id === '') continue
    const giver = isOfOneGift[member.source] ? '' : writtenGiver(sources[member.source], member)
    const key = `${member.source} ${gift.id} ${gift.days?.earliest} ${gift.currency} ${giver}`
    if (!groups.get(key)?.push(row)) groups.set(key, [row])
  }
  const later = new Map<GiftRow, 'repeats' | 'adds'>()
  for (const group of groups.values()) {
    const [first, ...others] = group.sort((a, b) => a.member.row - b.member.row)
    const repeats = !holdsParts[first.member.source] && others.every(({ gift }) => gift.amount === first.gift.amount)
    for (const row of others) if (repeats || row.person === first.person) later.set(row, repeats ? 'repeats' : 'adds')
  }
  return later
}
