import { lazy } from '../../text/memoize.ts'

/** In millionths of the unit, so that every sum is exact. */
export type Amount = bigint

const DECIMALS = 6

export type DecimalMark = '.' | ','

export interface WrittenAmount {
  amount: Amount
  /** A code, "$" for some dollar or peso, or "" if the cell names none. */
  currency: string
}

const CODES = lazy(() => new Set(Intl.supportedValuesOf('currency')))
const SIGNS: Partial<Record<string, string>> = {
  $: '$',
  '€': 'EUR',
  '£': 'GBP',
  '¥': 'JPY',
  '₹': 'INR',
  '₩': 'KRW',
  '₽': 'RUB',
  '₪': 'ILS',
  '₱': 'PHP',
  '₦': 'NGN',
  US$: 'USD',
  C$: 'CAD',
  CA$: 'CAD',
  A$: 'AUD',
  AU$: 'AUD',
  NZ$: 'NZD',
  HK$: 'HKD',
  MX$: 'MXN',
  R$: 'BRL',
  ZŁ: 'PLN',
  EURO: 'EUR',
  EUROS: 'EUR',
  DOLLAR: '$',
  DOLLARS: '$',
}
const WRITTEN_WITH_DOLLAR = /^(USD|CAD|AUD|NZD|HKD|SGD|TWD|MXN|ARS|CLP|COP)$/

export const isDollar = (code: string): boolean => WRITTEN_WITH_DOLLAR.test(code)

/** From a code or a sign. */
export function readCurrency(text: string): string | undefined {
  const upper = text.replace(/\s/g, '').toUpperCase()
  const code = upper.replace(/\p{Sc}/u, '')
  return upper === '' ? '' : (SIGNS[upper] ?? (CODES().has(code) ? code : undefined))
}

const NUMBER = /^([^\d.,]*)([\d.,](?:[\d.,'’\s]*\d)?)(?:[.,][-–]{1,2}|\.)?(\D*)$/u
const LONGEST_AMOUNT = 40

/** The mark that a column's amounts show, if they show one and only one. "1,234" shows neither. */
export function settleDecimalMark(texts: Iterable<string>): DecimalMark | undefined {
  const shown = new Set<DecimalMark | undefined>()
  for (const text of texts)
    if (text.length <= LONGEST_AMOUNT) shown.add(markShownBy(NUMBER.exec(text.trim())?.[2] ?? ''))
  shown.delete(undefined)
  return shown.size === 1 ? [...shown][0] : undefined
}

/** Whether every amount with the column's mark has three decimals, as a database writes them. */
export function keepsThreeDecimals(texts: readonly string[], mark: DecimalMark | undefined): boolean {
  if (mark === undefined) return false
  const numbers = texts.map((text) => (text.length <= LONGEST_AMOUNT && NUMBER.exec(text.trim())?.[2]) || '')
  return numbers.every((number) => !number.includes(mark) || number.at(-4) === mark)
}

function markShownBy(number: string): DecimalMark | undefined {
  const [, before, last, after] = /^(.*)([.,])(\d+)$/.exec(number) ?? []
  if (last === undefined) return undefined
  if (before.includes(last)) return last === '.' ? ',' : '.'
  return after.length !== 3 || !/^[1-9]\d{0,2}$/.test(before) ? (last as DecimalMark) : undefined
}

/** Reads "$1,234.50", "1.234,50 €", "(25.00)" and "25-". Undefined for anything that is not certainly one amount. */
export function readAmount(
  text: string,
  columnMark?: DecimalMark,
  hasThreeDecimals = false,
): WrittenAmount | undefined {
  const [, before, number, after] = (text.length <= LONGEST_AMOUNT && NUMBER.exec(text.trim().replace(/^'/, ''))) || []
  if (number === undefined) return undefined
  const signs = (before + after).replace(/[^-−–()+]/g, '')
  const currency = readCurrency((before + after).replace(/[-−–()+]/g, ''))
  if (currency === undefined || !/^([-−–+]|\(\))?$/.test(signs)) return undefined

  const mark = markShownBy(number) ?? columnMark ?? (currency === 'EUR' && number.includes('.') ? ',' : '.')
  // Money seldom has three decimals, so "1.234" among amounts such as "12.50" may be a thousand times more.
  if (!markShownBy(number) && number.includes(mark) && !hasThreeDecimals) return undefined
  const [whole, decimals = '', ...more] = number.split(mark)
  const isGrouped = /^(\d*|[1-9]\d{0,2}(\D\d{3})+|[1-9]\d?(,\d\d)+,\d{3})$/.test(whole)
  if (more.length > 0 || !isGrouped || !/^\d*$/.test(decimals) || whole + decimals === '') return undefined
  // A spreadsheet's 0.30000000000000004 is rounded to what it stands for.
  const digits = whole.replace(/\D/g, '') + decimals.padEnd(DECIMALS, '0').slice(0, DECIMALS)
  const size = BigInt(digits) + BigInt(decimals.charAt(DECIMALS) >= '5')
  return { amount: signs === '' || signs === '+' ? size : -size, currency }
}

/** With a point, at least two decimals, and no grouping. */
export function formatAmount(amount: Amount): string {
  const digits = (amount < 0n ? -amount : amount).toString().padStart(DECIMALS + 1, '0')
  return `${amount < 0n ? '-' : ''}${digits.slice(0, -DECIMALS)}.${digits.slice(-DECIMALS).replace(/0{1,4}$/, '')}`
}
