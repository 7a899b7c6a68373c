import { memoize } from '../../text/memoize.ts'
import { plainWordsOf } from '../reports/period.ts'
import type { GiftSettings } from '../workspace/meta.ts'
import type { Source } from '../workspace/sources.ts'
import { GIFT, type GiftColumns, isMappedColumn } from './gift-columns.ts'
import { FEW_VALUES } from './gift-marks.ts'

/* Each platform has its own header for what a row is, so the column is known by its values: gifts beside other things. */

export interface Purchase {
  /** Otherwise it may be a gift all the same, as dues or an event's takings are. */
  isSure: boolean
  column: number
}
type Kind = 'gift' | 'sale' | 'perhaps' | undefined

const GOODS =
  'tickets?|ticketing|admissions?|registrations?|merch(andise)?|e? ?shop|e ?commerce|store|products?|raffles?|lottery|auctions?|boletos?|rifa|tienda|billets?|billetterie|boutique|tombola'
/** Charges of the charity's own, and also things that people give towards. */
const CHARGES = 'loan|tuition|rent(al)?|interest|reimbursement'
const NAMES_A_GIFT = new RegExp(`\\b(${GIFT}|donate)\\b(?! (shop|store|cards?|certificates?|aid)\\b)`)
/** The last word says what a thing is: "Gala tickets" are sold, and a "Ticket fund" is given to. */
const IS_SOLD = new RegExp(
  `(?<!\\bno )\\b(${GOODS}|(?<!\\bno |cover\\w* )fees?)( (sales?|purchases?|orders?|payments?|forms?|income|revenue|items?|bids?|entry|entries|\\d+))*$|^(sales?|purchases?)$`,
)
const TYPE_IS_SOLD = new RegExp(`\\b(${GOODS}|${CHARGES})\\b`)
const MAY_BE_SOLD = new RegExp(
  `\\b(${GOODS}|${CHARGES}|fees?|member\\w*|dues|events?|sales?(?! receipt)|(?<!(money|standing|postal) )orders?|rebate)\\b`,
)

const DESCRIBES_THE_ROW = /\b(items?|products?|descri\w+|memo|details?|concepto|articles?|artikel|libelle)\b/
/** A shirt or a mug further on in a note is more often a donor's thank-you. */
const TELLS_OF_A_SALE = new RegExp(
  `\\b(${GOODS}|sales?(?! receipt)|sold|purchased?|venta|vente|achat|verkauf)\\b|^(\\d+ )?(\\w+ )?(t? ?shirt|hoodie|mug|tote)s?\\b`,
)

function tellsOfSale(text: string): boolean {
  const words = plainWordsOf(text)
  return !NAMES_A_GIFT.test(words) && (IS_SOLD.test(words) || TELLS_OF_A_SALE.test(words))
}

function kindOf(text: string, isType: boolean): Kind {
  const words = plainWordsOf(text)
  if (NAMES_A_GIFT.test(words)) return 'gift'
  if (isType ? TYPE_IS_SOLD.test(words) : IS_SOLD.test(words)) return 'sale'
  return MAY_BE_SOLD.test(words) ? 'perhaps' : undefined
}

/** Tells whether a row paid for something. */
export function purchaseReader(
  source: Source,
  columns: GiftColumns,
  settings: GiftSettings,
  rows: readonly (readonly string[])[],
): (cells: readonly string[]) => Purchase | undefined {
  const telling = [...source.headers.keys()].flatMap((column) => {
    const isType = column === columns.type
    if (!isType && (settings.type !== undefined || isMappedColumn(source, column))) return []
    const texts = new Set<string>()
    for (const cells of rows) if (texts.add(cells[column]).size > FEW_VALUES && !isType) return []
    const kinds = new Map([...texts].map((text) => [text, kindOf(text, isType)]))
    const all = [...kinds.values()]
    // Whoever has nothing but sales means the sales.
    const isMixed = isType ? all.some((kind) => kind !== 'sale') : all.includes('gift')
    if (!isMixed || !(all.includes('sale') || all.includes('perhaps'))) return []
    // A gift may be made at the raffle, or towards tickets.
    const isOfCause = /\b(funds?|designat\w+|appeal|source|restriction|tribute)\b/.test(
      plainWordsOf(source.headers[column]),
    )
    return [{ column, kinds, isOfCause }]
  })
  // A row's own description needs no gift beside it to be worth a look, and may differ in every row.
  const isSale = memoize(tellsOfSale)
  const describing = [...source.headers.keys()].filter(
    (column) =>
      DESCRIBES_THE_ROW.test(plainWordsOf(source.headers[column])) &&
      !isMappedColumn(source, column) &&
      rows.some((cells) => !isSale(cells[column])),
  )
  return (cells) => {
    const saying = (kind: Kind): typeof telling =>
      telling.filter(({ column, kinds }) => kinds.get(cells[column]) === kind)
    const [sales, gifts] = [saying('sale'), saying('gift')]
    const sure = sales.find(({ column, isOfCause }) => column === columns.type || (!isOfCause && gifts.length === 0))
    // Whoever names the amount means the sales too.
    if (sure) return settings.amount ? undefined : { isSure: true, column: sure.column }
    const [doubted] = gifts.length > 0 ? sales : [...sales, ...saying('perhaps')]
    const column = doubted?.column ?? describing.find((at) => isSale(cells[at]))
    return column === undefined ? undefined : { isSure: false, column }
  }
}
