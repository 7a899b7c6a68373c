import { findOnlyDate, isDateHeader, plainWordsOf } from '../reports/period.ts'
import type { GiftSettings } from '../workspace/meta.ts'
import type { Source } from '../workspace/sources.ts'
import {
  type GiftColumns,
  isMappedColumn,
  isPlainAmountHeader,
  isSideAmount,
  lacksDate,
  namesMoney,
  valuesOf,
} from './gift-columns.ts'
import { unitOfAmounts } from './minor-units.ts'
import { readAmount, readCurrency } from './money.ts'

/* Headers choose a source's columns. Its values show what that choice has missed. */

type Rows = readonly (readonly string[])[]

export interface AmountDoubt {
  /** `unread`: none is known as the gift's. `unclear`: nothing says which is, or in what unit. `likely`: the one taken may not be. */
  kind: 'unread' | 'unclear' | 'likely'
  /** The columns of money that were not taken. */
  others: number[]
}

const COUNTS_SOMETHING = /\b(id|no|number|count|code|hours|minutes|age|year|zip|score|percent\w*)$/
/** Codes of currencies that are likelier to be words. */
const WORD = /^(all|top|cup|mad|bob|gel|sos|pen|try)$/i

const WENT_THROUGH = /^(paid|completed?|succe\w+|settled|cleared|approved|captured)$/i
const WENT_WRONG = /^(failed|declined|denied|refunded|reversed|void(ed)?|cancell?ed|charged?.?back)$/i
const OF_A_MESSAGE = /thank|receipt|acknowledg|mail|consent|aid\b|match|payout|plan|recurring|subscription|sync/

function freeColumns(source: Source): number[] {
  return [...source.headers.keys()].filter((at) => !isMappedColumn(source, at) && !isDateHeader(source.headers[at]))
}

function holdsMoney(header: string, values: readonly string[]): boolean {
  const amounts = values.filter((text) => /[1-9]/.test(text) && readAmount(text))
  const others = values.filter((text) => /[1-9\p{L}]/u.test(text)).length - amounts.length
  if (amounts.length <= others || COUNTS_SOMETHING.test(plainWordsOf(header))) return false
  const areRound = amounts.filter((text) => /^[1-9]\d{0,3}[05]$|^5$/.test(text)).length * 2 > amounts.length
  return (
    namesMoney(header) || areRound || amounts.some((text) => /[.,]\d\d\)?$/.test(text) || readAmount(text)?.currency)
  )
}

/** A column of nothing but currencies is the amount's, whatever its header. Of several, the nearest is. */
function withCurrencyByValues(source: Source, columns: GiftColumns, settings: GiftSettings, rows: Rows): GiftColumns {
  if (columns.currency >= 0 || columns.currencyCode || settings.currency !== undefined) return columns
  const [currency = -1] = freeColumns(source)
    .filter((at) => {
      const values = isSideAmount(source.headers[at]) ? [] : valuesOf(rows, at)
      return values.filter((text) => readCurrency(text) && !WORD.test(text)).length * 2 > values.length
    })
    .sort((a, b) => Math.abs(a - columns.amount) - Math.abs(b - columns.amount))
  return { ...columns, currency }
}

/** Adds the columns that only their values give away. */
export function withColumnsByValues(
  source: Source,
  columns: GiftColumns,
  settings: GiftSettings,
  rows: Rows,
): GiftColumns {
  if (columns.holds !== 'gifts' && columns.holds !== 'lifetime') return columns
  const tellsOutcome = (at: number): boolean =>
    at !== columns.type &&
    !columns.notes.includes(at) &&
    !OF_A_MESSAGE.test(plainWordsOf(source.headers[at])) &&
    valuesOf(rows, at).some((text) => WENT_THROUGH.test(text)) &&
    rows.some((cells) => WENT_WRONG.test(cells[at]))
  const isSought = columns.holds === 'gifts' && columns.status < 0 && settings.status === undefined
  const status = isSought ? (freeColumns(source).find(tellsOutcome) ?? -1) : columns.status
  const date = lacksDate(columns, settings) ? findOnlyDate(source, (at) => valuesOf(rows, at)) : columns.date
  const found = { ...withCurrencyByValues(source, columns, settings, rows), status, date }
  const unit = unitOfAmounts(source, found, rows)
  // Whoever names the column takes it as written.
  return { ...found, unit: unit === 'unclear' && settings.amount ? undefined : unit }
}

export function doubtAboutAmount(
  source: Source,
  { holds, amount, date, unit }: GiftColumns,
  settings: GiftSettings,
  rows: Rows,
): AmountDoubt | undefined {
  if (unit === 'unclear') return { kind: 'unclear', others: [] }
  if (settings.amount !== undefined || holds === 'lifetime' || holds === 'sales') return undefined
  const { headers } = source
  const money = freeColumns(source).filter(
    (at) => at !== amount && at !== date && holdsMoney(headers[at], valuesOf(rows, at)),
  )
  if (holds === 'nothing') return money.length > 0 ? { kind: 'unread', others: money } : undefined

  const differs = (at: number): boolean =>
    rows.some((cells) => {
      const other = cells[at] !== cells[amount] && readAmount(cells[at])?.amount
      return other && other !== readAmount(cells[amount])?.amount
    })
  const isPlain = isPlainAmountHeader(headers[amount])
  const others = money.filter(
    (at) => !isSideAmount(headers[at]) && (!isPlain || namesMoney(headers[at])) && differs(at),
  )
  if (others.length === 0) return isPlain ? undefined : { kind: 'likely', others }
  return { kind: isPlain ? 'likely' : 'unclear', others }
}
