import { plainWordsOf } from '../reports/period.ts'
import type { Source } from '../workspace/sources.ts'
import type { GiftColumns } from './gift-columns.ts'
import { type Amount, readAmount, readCurrency } from './money.ts'

/* A processor's API counts in cents, and its dashboard in dollars. A spreadsheet drops the ".00" that told them apart. */

/** As at docs.stripe.com/currencies. */
const NO_DECIMALS = /^(BIF|CLP|DJF|GNF|JPY|KMF|KRW|MGA|PYG|RWF|VND|VUV|XAF|XOF|XPF)$/
const THREE_DECIMALS = /^(BHD|JOD|KWD|OMR|TND)$/
/** They have no decimals, but Stripe may count them as if they had two. */
const COUNTED_BOTH_WAYS = /^(ISK|UGX)$/
const STRIPE_ID = /^(ch|py|pi|txn|in|re|cs|cus)_\w+$/
const API_AMOUNT = /^amount(_(captured|received|paid|total))?$/
const WHOLE_NUMBER = /^-?(\d+|\d{1,3}(,\d{3})+)$/
/** In cents: the least that Stripe charges, and the least that most gifts come to. */
const [LEAST_CHARGE, LEAST_USUAL_GIFT] = [50, 500]

export const namesMinorUnits = (header: string): boolean =>
  header.includes('¢') || /\b(cents?|pence|pennies|centavos|centimes|minor|subunits?)\b/.test(plainWordsOf(header))

/** Undefined where the currency does not settle it. */
export function fromMinorUnits(amount: Amount, currency: string): Amount | undefined {
  if (COUNTED_BOTH_WAYS.test(currency)) return undefined
  return amount / (NO_DECIMALS.test(currency) ? 1n : THREE_DECIMALS.test(currency) ? 1000n : 100n)
}

export function unitOfAmounts(
  { headers }: Source,
  { amount, currency }: GiftColumns,
  rows: readonly (readonly string[])[],
): GiftColumns['unit'] {
  if (namesMinorUnits(headers[amount])) return 'minor'
  const withDecimals = rows.filter(
    (cells) => /[1-9]/.test(cells[amount]) && !NO_DECIMALS.test(cells[currency]?.trim().toUpperCase()),
  )
  // A cell that is no amount at all is listed later, and says nothing of the unit.
  const written = withDecimals.map((cells) => cells[amount].trim()).filter((text) => readAmount(text))
  if (!written.every((text) => WHOLE_NUMBER.test(text))) return undefined
  const sizes = written.filter((text) => !text.startsWith('-')).map((text) => Number(text.replaceAll(',', '')))
  const mostReach = (least: number): boolean => sizes.filter((size) => size >= least).length * 2 > sizes.length
  if (!mostReach(LEAST_CHARGE)) return undefined
  // The dashboard's own header, or a fee with decimals, shows whole units.
  const showsWholeUnits = (header: string, at: number): boolean =>
    /^created (date )?utc$/.test(plainWordsOf(header)) ||
    (/\b(fees?|net|amount|gross)\b/.test(plainWordsOf(header)) && rows.some((cells) => /\d[.,]\d/.test(cells[at])))
  if (headers.some(showsWholeUnits)) return undefined

  const isOfStripe = withDecimals.some((cells) => cells.some((cell) => STRIPE_ID.test(cell)))
  const areLarge = mostReach(LEAST_USUAL_GIFT)
  const hasApiHeader = API_AMOUNT.test(headers[amount])
  const areCharges = sizes.every((size) => size >= LEAST_CHARGE)
  if (isOfStripe && areLarge && areCharges && hasApiHeader && headers.includes('created')) return 'minor'
  const code = withDecimals[0][currency] ?? ''
  const isOfAnApi =
    /amount.?(money|value)|unit_amount/i.test(headers[amount]) ||
    (/^[a-z]{3}$/.test(code) && readCurrency(code)) ||
    // Few books have no small gift at all.
    (hasApiHeader && (headers.includes('created') || sizes.every((size) => size >= LEAST_USUAL_GIFT)))
  return (isOfStripe && areCharges) || ((isOfStripe || isOfAnApi) && areLarge) ? 'unclear' : undefined
}
