import { foldWords } from '../text/fold.ts'
import { codedColumns, codedTable, rowCount, type Table } from '../text/table.ts'
import { Texts } from '../text/texts.ts'
import type { SourceColumns } from './column-plan.ts'

const SENDERS_EMAIL =
  /^(from|sender|absender|van)\b.*\be ?mail|\b(e ?mail|correo)\b.*\b(sender|remitente|expediteur|mittente|remetente|afzender)\b/
const RECIPIENTS_EMAIL =
  /^(to|recipient|receiver|empfanger|naar)\b.*\be ?mail|\b(e ?mail|correo)\b.*\b(recipient|destinatario|destinataire|ontvanger)\b/
const TRANSACTION = /^(transaction|txn) id$/
const REFERENCE = /^(reference|original|parent|related) (txn|transaction)( id)?$/
const AMOUNT = /^(gross|brutto|bruto|brut|lordo|amount|importe|montant|betrag|bedrag|valor|importo)( amount)?$/
const NEGATIVE = /^\D*[-−(].*[1-9]/

const amountColumns = new WeakMap<readonly string[], number>()

/**
 * Whether money went out in this row of a processor's log, as in a refund. Such a row gives the other party's name
 * beside the sender's email, which is the account holder's own, and so describes no contact.
 */
export function isPaymentOut({ headers }: SourceColumns, cells: readonly string[]): boolean {
  let amount = amountColumns.get(headers)
  if (amount === undefined) {
    const words = headers.map((header) => foldWords(header))
    amount = words.some((text) => SENDERS_EMAIL.test(text)) ? words.findIndex((text) => AMOUNT.test(text)) : -1
    amountColumns.set(headers, amount)
  }
  return amount >= 0 && NEGATIVE.test(cells[amount])
}

/** The log with the other party's email in place of the account holder's, in each row of money out. */
export function withOtherPartysEmail(table: Table, { columns }: SourceColumns['mapping']): Table {
  const words = table.headers.map((header) => foldWords(header))
  const from = columns.find(({ field, column }) => field === 'email' && SENDERS_EMAIL.test(words[column]))?.column
  const [amount, to, id, reference] = [AMOUNT, RECIPIENTS_EMAIL, TRANSACTION, REFERENCE].map((pattern) =>
    words.findIndex((text) => pattern.test(text)),
  )
  if (from === undefined || amount < 0) return table
  const coded = codedColumns(table)
  const cell = (row: number, column: number): string =>
    column < 0 ? '' : coded[column].values.at(coded[column].codes[row]).trim().toLowerCase()
  const rows = Array.from({ length: rowCount(table) }, (_, row) => row)
  const isOut = (row: number): boolean => NEGATIVE.test(cell(row, amount))
  const out = rows.filter(isOut)
  if (out.length === 0) return table

  const incoming = rows.filter((row) => !isOut(row))
  const holders = new Set(incoming.map((row) => cell(row, to)))
  const payers = new Set(incoming.map((row) => cell(row, from)))
  const payerOf = new Map(incoming.map((row) => [cell(row, id), cell(row, from)]))
  const otherParty = (row: number): string => {
    const [sender, recipient] = [cell(row, from), cell(row, to)]
    // Some rows that undo a payment keep its sides as they were.
    if (sender !== '' && !holders.has(sender) && (payers.has(sender) || (recipient !== '' && holders.has(recipient))))
      return sender
    return recipient || (cell(row, reference) && payerOf.get(cell(row, reference))) || ''
  }
  const texts = coded[from].values.slice(0)
  const codes = coded[from].codes.slice()
  const codeOf = new Map(texts.map((text, code) => [text, code]))
  for (const row of out) {
    const email = otherParty(row)
    if (!codeOf.has(email)) codeOf.set(email, texts.push(email) - 1)
    codes[row] = codeOf.get(email) as number
  }
  const { label, headers, rowNumbers } = table
  return codedTable({ label, headers, rowNumbers }, coded.with(from, { values: Texts.of(texts), codes }))
}
