import { foldWords } from '../../text/fold.ts'
import type { Table } from '../../text/table.ts'

/* A statement may have no column for whom a row is about. It gets one, which is then mapped like any other. */

/** Its words are certain to be read as the person's name, and its sign sets it apart from any header of the user's. */
export const COUNTERPARTY_HEADER = 'Payer Name (+)'

type Reader = (cells: readonly string[]) => string

/** The bank adds a reference, which has a digit. */
const BY_ZELLE =
  /^(?:quickpay with )?zelle(?: payment| transfer)? (?:from|to) (\D{1,80}?)(?:$| (?:conf#|ref #|on \d|\S{0,30}\d))/i
const MONEY_OUT = /^\D*[-−–(]/
const OF_A_BANK =
  /^(details|description|memo|category|type|status|check( or slip| number)?|(\w+ )?(date|amount|balance|bal)|column \d+)$/

export function withCounterparty(table: Table): Table {
  const words = table.headers.map((header) => foldWords(header))
  const read = ofWallet(words) ?? ofBothSides(table, words) ?? ofBank(table, words)
  if (!read || table.headers.includes(COUNTERPARTY_HEADER)) return table
  const rows = table.rows.map((cells) => [...cells, read(cells)])
  return { ...table, headers: [...table.headers, COUNTERPARTY_HEADER], rows }
}

/** Venmo names both sides. A payment is from the side that pays, and a charge from the side that asks to be paid. */
function ofWallet(words: readonly string[]): Reader | undefined {
  const columns = ['from', 'to', 'type', 'amount total'].map((header) => words.indexOf(header))
  if (columns.includes(-1)) return undefined
  const [from, to, type, amount] = columns
  return (cells) => {
    const isOut = MONEY_OUT.test(cells[amount])
    return cells[isOut === (foldWords(cells[type]) === 'charge') ? from : to]
  }
}

/** Any log that names both sides, where the one who sends money out is the one who receives money in. */
function ofBothSides(table: Table, words: readonly string[]): Reader | undefined {
  const columns = [
    /^(from|sender|payer|source)( name)?$/,
    /^(to|recipient|receiver|payee|beneficiary|target)( name)?$/,
    /^(gross|(total )?amount)( [a-z]{3})?$/,
  ].map((pattern) => words.findIndex((text) => pattern.test(text)))
  if (columns.includes(-1)) return undefined
  const [from, to, amount] = columns
  const isOut = (cells: readonly string[]): boolean => MONEY_OUT.test(cells[amount])
  const holders = new Set(table.rows.flatMap((cells) => (isOut(cells) ? [] : cells[to] || [])))
  const isFromHolder = (cells: readonly string[]): boolean => isOut(cells) && holders.has(cells[from])
  return table.rows.some(isFromHolder) ? (cells) => cells[isFromHolder(cells) ? to : from] : undefined
}

/** A bank's statement in which no column could name anyone, but for the description. */
export function hasOnlyDescriptions({ headers }: Table): boolean {
  const words = headers.map((header) => foldWords(header))
  return words.includes('description') && words.includes('amount') && words.every((header) => OF_A_BANK.test(header))
}

/** Of a bank's descriptions, only Zelle's mark off a name. */
function ofBank(table: Table, words: readonly string[]): Reader | undefined {
  if (!hasOnlyDescriptions(table)) return undefined
  const description = words.indexOf('description')
  const read: Reader = (cells) => BY_ZELLE.exec(cells[description].trim())?.[1].trim() ?? ''
  return table.rows.some(read) ? read : undefined
}
