import { foldWords } from '../../text/fold.ts'
import { plainWordsOf } from '../reports/period.ts'
import type { Source } from '../workspace/sources.ts'
import type { GiftColumns } from './gift-columns.ts'
import { writtenGiver } from './givers.ts'
import type { GiftRow } from './refunds.ts'

const OF_A_PART = /\b(split|fund|allocat\w+|designat\w+|line|item)\b/
const NAMES_A_FUND =
  /\b(funds?|designat\w+|allocat\w+|purpose|restriction|project|program(me)?|campaign|category|class|gl|financial type|fondo|destino|fonds|zweck)\b/

type LaterRow = 'repeats' | 'adds' | 'adds as much'

/**
 * A gift that is split among funds, or credited to two people, has several rows with one id. After the first, each
 * `repeats` its whole amount, or holds another part of it. `gifts` are the rows that stand as gifts.
 */
export function laterRowsOfGifts(
  gifts: readonly GiftRow[],
  sources: readonly Source[],
  columns: readonly GiftColumns[],
): Map<GiftRow, LaterRow> {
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
  const purposes = sources.map(({ headers }) => {
    const words = headers.map(plainWordsOf)
    // Beside a column with each part's amount, the gift's amount is the whole.
    if (words.some((header) => OF_A_PART.test(header) && /\b(amount|amt|percent\w*)\b/.test(header))) return []
    return [...words.keys()].filter((at) => NAMES_A_FUND.test(words[at]))
  })
  const later = new Map<GiftRow, LaterRow>()
  for (const group of groups.values()) {
    if (group.length === 1) continue
    const [first, ...others] = group.sort((a, b) => a.member.row - b.member.row)
    const { source } = first.member
    const purposeOf = ({ member }: GiftRow): string =>
      purposes[source].map((at) => foldWords(member.cells[at])).join('\t')
    const giverOf = ({ member }: GiftRow): string => writtenGiver(sources[source], member)
    const areEqual = !holdsParts[source] && others.every(({ gift }) => gift.amount === first.gift.amount)
    const seen = new Set([purposeOf(first)])
    for (const row of others) {
      // Rows with only a name are separate people until they are reviewed, but one gift has one giver.
      if (!row.person.withheld && !first.person.withheld && giverOf(row) === giverOf(first)) row.person = first.person
      const isAnotherPart = purposeOf(row).trim() !== '' && !seen.has(purposeOf(row))
      if (areEqual && !isAnotherPart) later.set(row, 'repeats')
      else if (row.person === first.person) later.set(row, areEqual ? 'adds as much' : 'adds')
      seen.add(purposeOf(row))
    }
  }
  return later
}
