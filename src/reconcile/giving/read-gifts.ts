import { foldWords } from '../../text/fold.ts'
import { memoize } from '../../text/memoize.ts'
import { type DayRange, settleOrder } from '../consent/consent-dates.ts'
import { plainWordsOf, readEventDays } from '../reports/period.ts'
import type { GiftSettings } from '../workspace/meta.ts'
import type { Source } from '../workspace/sources.ts'
import { type GiftColumns, isMappedColumn } from './gift-columns.ts'
import { type Purchase, purchaseReader } from './gift-kinds.ts'
import { type GiftMark, markReader } from './gift-marks.ts'
import { fateInNote, type NotedFate } from './gift-notes.ts'
import { fromMinorUnits, namesMinorUnits } from './minor-units.ts'
import {
  type Amount,
  keepsThreeDecimals,
  readAmount,
  readCurrency,
  settleDecimalMark,
  type WrittenAmount,
} from './money.ts'

/** Why a row itself is no gift. */
export type NoGift =
  | 'failed or pending'
  | 'withdrawal or payment out'
  | 'transfer or hold'
  | 'fee received'
  | 'pledge or no money'
  | 'unknown status'
  | 'unknown currency'
  | 'unreadable amount'
  | 'no amount'
  | 'no giver'

/** What one row says. */
export interface Gift {
  /** Negative for a refund, and 0 where it cannot be read. */
  amount: Amount
  /** The part of it that the same row says was given back. */
  refunded: Amount
  /** The row says that it was refunded, and not how much. The refund may have a row of its own. */
  saysRefunded?: 'wholly' | 'partly'
  /** What a note says became of it. A row of its own may take it back as well. */
  noted?: { fate: NotedFate; column: number }
  /** The row's words say that it gives money back. */
  isRefund: boolean
  /** A code, "$" or "". */
  currency: string
  /** Undefined where it is blank or cannot be read. */
  days: DayRange | undefined
  /** Its own, or "". */
  id: string
  /** What another column says against the money. */
  mark?: GiftMark
  /** What a column says it paid for. */
  purchase?: Purchase
  /** The id of the payment that a refund is of, or "". */
  reference: string
  objection?: { reason: NoGift; column: number }
}

const FAILED =
  /\b(fail\w*|declin\w*|denied|reject\w*|cancel\w*|void\w*|error|expired|abandon\w*|incomplete|pending|unpaid|un(captured|successful|claimed)|not|bounced|returned|nsf|blocked|lost|hold|held|requires|processing|progress|overdue|pledged|prospecting|scheduled|fallid[oa]|rechazad[oa]|pendiente|fehlgeschlagen|storniert|echoue|annule|mislukt)\b/
const REFUND = /refund|revers(al|ed)|charge(d )? ?back|reembols|devolucion|rembours|ruckzahlung|erstatt/
const REPAYS_NO_GIFT =
  /\b(expenses?|mileage|travel|supplies|postage|tickets?|gastos|frais|despesas|refundable|(no|not a) refund)\b|auslagen|kosten/
const PAID =
  /^(paid|complete\w*|succe\w+|settled|cleared|posted|received|approved|captured|processed|deposited|confirmed|closed won|won|available|ok|pagad[oa]|completad[oa]|recibid[oa]|paye|termine|abgeschlossen|bezahlt|betaald|voltooid|pago|concluido|completat[oa])\b/
const MOVES_OWN_MONEY = /currency conversion|\bhold\b|reserve|authorization|transfer to|deposit to|card deposit/
const IS_WITHDRAWAL = /withdraw|payout|retirada|abbuchung/
const IS_FEE = /^(\w+ )?fee$/
/** A processor may list what it charges with no sign. */
const IS_PROCESSORS_FEE = /^(bank|chargeback|dispute|processing|transaction|service|platform|stripe|paypal) fee$/
const OF_A_DONOR = /^((in)?activ[eoa]|lapsed|current|former|new|renewed|returning|member|donor|prospect|deceased)\b/
const IS_SPENDING = /payment|purchase|checkout|debit|bill|transfer|fee/
const IS_EXPENSE = /^(expense|expenditure|bill|paycheck|payroll|vendor)\b(?! pay$)/
const DEBIT = /^(debit|dbit|dr|d|af|soll|s|out|outgoing)$/
const NO_MONEY =
  /^(?!.*(payment|\bpay\b)).*\bpledge\b|\b((soft|household|recognition) credit|credit memo|in ?kind|non ?cash)\b|^(donated |volunteer )?(goods|time|hours)$|^donated (items?|services?|food)$/

/** By its sign, its column, or a word beside it. */
export function isMoneyOut(
  { amount, paidOut, direction, type }: GiftColumns,
  cells: readonly string[],
  wordsOf: (text: string) => string = foldWords,
): boolean {
  const cell = (column: number): string => cells[column] ?? ''
  if (!/[1-9]/.test(cell(amount))) return /[1-9]/.test(cell(paidOut))
  return (
    /^\D*[-−–(]|\d-$/.test(cell(amount).replace(/[.,][-–]+$/, '')) ||
    DEBIT.test(wordsOf(cell(direction))) ||
    IS_EXPENSE.test(wordsOf(cell(type)))
  )
}

/** `rows` are the source's rows, whose values together settle the decimal mark and the order of day and month. */
export function giftReader(
  source: Source,
  columns: GiftColumns,
  settings: GiftSettings,
  rows: readonly (readonly string[])[],
): (cells: readonly string[]) => Gift {
  const distinct = (column: number): string[] =>
    column < 0 ? [] : [...new Set(rows.map((cells) => cells[column].trim()))]
  const amounts = [columns.amount, columns.refunded, columns.paidOut].flatMap(distinct)
  const mark = settleDecimalMark(amounts)
  const hasThreeDecimals = keepsThreeDecimals(amounts, mark)
  const order =
    settings.dateOrder ??
    source.mapping.dateOrders?.[columns.date] ??
    settleOrder(distinct(columns.date)) ??
    source.mapping.dateOrder ??
    source.dateOrder
  const headerOf = (column: number): string => plainWordsOf(source.headers[column] ?? '')
  const isMinor = (column: number): boolean => columns.unit === 'minor' || namesMinorUnits(source.headers[column] ?? '')
  const inMinorUnits = [columns.amount, columns.refunded, columns.paidOut].filter(isMinor)
  const unmapped = [...source.headers.keys()].filter((column) => !isMappedColumn(source, column))
  const hasRefundDates = /\b(date|at|on)\b/.test(headerOf(columns.refunded))
  // Meta marks a sale with S, and a refund, which has no sign, with R.
  const hasActionCodes = headerOf(columns.type) === 'charge action type'
  const amountOf = onceEach(distinct(columns.amount), (text) => readAmount(text, mark, hasThreeDecimals))
  const daysOf = onceEach(distinct(columns.date), (text) => readEventDays(text, order))
  const currencyOf = onceEach(['', ...distinct(columns.currency)], readCurrency)
  // Where most amounts have one sign, the rest were typed without it.
  const signs = rows.map((cells) => amountOf(cells[columns.amount].trim())?.currency).filter(Boolean)
  const usualSign = signs.length * 2 > rows.length && new Set(signs).size === 1 ? signs[0] : undefined
  const wordsOf = memoize(foldWords)
  const fateOf = memoize((note) => fateInNote(note) ?? false)
  const tellsOfRefund = (text: string): boolean =>
    /\p{L}/u.test(text) && (REFUND.test(wordsOf(text)) || fateOf(text) !== false) && !REPAYS_NO_GIFT.test(wordsOf(text))
  // A "Status" of "Active" and "Lapsed" is the donor's, and not the payment's.
  const hasStatus =
    settings.status !== undefined ||
    distinct(columns.status).some((text) => [FAILED, REFUND, PAID].some((words) => words.test(wordsOf(text))))
  // A shop's order may be complete while its payment has expired.
  const otherStatuses = unmapped.filter(
    (column) =>
      settings.status === undefined &&
      column !== columns.status &&
      /^(payment|transaction|charge|financial) (status|state)$/.test(headerOf(column)),
  )
  // Where the books list both, an invoice is what was promised and a payment is what came.
  const listsPayments = distinct(columns.type).some((text) => wordsOf(text) === 'payment')
  // Likewise a "Recurring Gift" is only the promise, where its instalments have a type of their own.
  const listsInstalments = distinct(columns.type).some((text) => /^recurring .*\bpay|\bpay cash/.test(wordsOf(text)))
  const markOf = markReader(source, columns, columns.holds === 'gifts' ? rows : [])
  const purchaseOf = purchaseReader(source, columns, settings, columns.holds === 'gifts' ? rows : [])
  const [from, to] = ['from', 'to'].map((side) => source.headers.findIndex((_, at) => headerOf(at) === side))

  return (cells) => {
    const cell = (column: number): string => cells[column]?.trim() ?? ''
    const [type, status] = [wordsOf(cell(columns.type)), hasStatus ? wordsOf(cell(columns.status)) : '']
    const inColumn = currencyOf(cell(columns.currency))
    const stated = inColumn || columns.currencyCode || ''
    const readIn = (
      column: number,
      read = readAmount(cell(column), mark, hasThreeDecimals),
    ): WrittenAmount | undefined => {
      if (!read || !inMinorUnits.includes(column)) return read
      const amount = fromMinorUnits(read.amount, stated || read.currency)
      return amount === undefined ? undefined : { ...read, amount }
    }
    const paidIn = readIn(columns.amount, amountOf(cell(columns.amount)))
    const paidOut = paidIn?.amount ? undefined : readIn(columns.paidOut)
    const written = paidOut?.amount ? paidOut : paidIn
    const refundCell = cell(columns.refunded)
    const saysYes = hasRefundDates ? /[1-9]/.test(refundCell) : /^(true|yes|y)$/i.test(refundCell)
    const refunded = saysYes || /^(false|no|n|-|)$/i.test(refundCell) ? 0n : readIn(columns.refunded)?.amount
    const inCell = written?.currency ?? ''
    // A till lists a later refund as a sale of nothing, with the sum in the column of refunds.
    const size = written?.amount === 0n && refunded && refunded < 0n ? refunded : (written?.amount ?? 0n)
    const amount = size > 0n && isMoneyOut(columns, cells, wordsOf) ? -size : size
    const isRefund = hasActionCodes
      ? type === 'r'
      : (REFUND.test(type) || (size < 0n && size === refunded)) && !/hold|cancel/.test(type)
    const gift: Gift = {
      amount: isRefund && amount > 0n && !/reversal/.test(type) ? -amount : amount,
      isRefund:
        isRefund || REFUND.test(status) || (amount < 0n && unmapped.some((column) => tellsOfRefund(cell(column)))),
      refunded: refunded !== undefined && refunded < 0n ? -refunded : (refunded ?? 0n),
      currency: (inCell === '$' ? stated || inCell : inCell || stated) || (usualSign ?? ''),
      id: /[1-9]|^\w{12}/.test(cell(columns.id)) ? cell(columns.id) : '',
      reference: cell(columns.reference),
      days: daysOf(cell(columns.date)),
      purchase: purchaseOf(cells),
    }
    const because = (reason: NoGift, column: number): Gift => ({ ...gift, objection: { reason, column } })

    if (!written) return because(cell(columns.amount) === '' ? 'no amount' : 'unreadable amount', columns.amount)
    if (refunded === undefined) return because('unreadable amount', columns.refunded)
    if (inColumn === undefined || (inColumn !== '' && inColumn !== gift.currency))
      return because('unknown currency', columns.currency)
    const isWalletCharge = type === 'charge' && from >= 0 && to >= 0
    const isSpending =
      amount < 0n &&
      !gift.isRefund &&
      (IS_SPENDING.test(type) || IS_EXPENSE.test(type) || isWalletCharge) &&
      !/donation|gift/.test(type)
    if (MOVES_OWN_MONEY.test(type)) return because('transfer or hold', columns.type)
    if (IS_FEE.test(type) && amount > 0n && !IS_PROCESSORS_FEE.test(type)) return because('fee received', columns.type)
    if (IS_WITHDRAWAL.test(type) || IS_FEE.test(type) || isSpending)
      return because('withdrawal or payment out', columns.type)
    if (gift.purchase?.isSure) return because('fee received', gift.purchase.column)
    const isPromise =
      (type === 'invoice' && listsPayments) || (listsInstalments && /^recurring( gift| donation)?$/.test(type))
    if (NO_MONEY.test(type) || type === 'estimate' || isPromise) return because('pledge or no money', columns.type)
    if (hasActionCodes && !isRefund && type !== 's') return because('unknown status', columns.type)
    if (FAILED.test(status)) return because('failed or pending', columns.status)
    const failedIn = otherStatuses.find((column) => FAILED.test(wordsOf(cell(column))))
    if (failedIn !== undefined) return because('failed or pending', failedIn)
    if (status !== '' && !PAID.test(status) && !REFUND.test(status)) return because('unknown status', columns.status)
    // A wallet names both sides, and a charge is asked by the side that is paid.
    const [payer, payee] = type === 'charge' ? [to, from] : [from, to]
    if (amount > 0n && payer >= 0 && isMappedColumn(source, payee) && !isMappedColumn(source, payer))
      return because('no giver', payer)
    const unread = hasStatus ? '' : wordsOf(cell(columns.status))
    const marked: GiftMark | undefined =
      markOf(cells) ??
      (columns.holds === 'gifts' && unread !== '' && !OF_A_DONOR.test(unread)
        ? { says: 'perhaps', column: columns.status }
        : undefined)
    // Whoever says that the file has no status wants every row counted.
    gift.mark = marked && settings.status === '' ? { ...marked, says: 'perhaps' } : marked
    if (gift.mark?.says === 'no money') return because('pledge or no money', gift.mark.column)
    if ((REFUND.test(status) || saysYes) && gift.amount > 0n && gift.refunded === 0n)
      gift.saysRefunded =
        /partial|parcial/.test(status) || (hasRefundDates && !REFUND.test(status)) ? 'partly' : 'wholly'
    for (const column of gift.amount > 0n && gift.refunded === 0n && !gift.saysRefunded ? columns.notes : []) {
      const fate = fateOf(cell(column))
      if (fate === 'perhaps') gift.mark ??= { says: 'perhaps', column }
      else if (fate)
        return { ...gift, noted: { fate, column }, saysRefunded: fate === 'partly refunded' ? 'partly' : 'wholly' }
    }
    if (gift.mark?.says === 'failed' && gift.amount > 0n && gift.refunded === 0n && !gift.saysRefunded)
      return { ...gift, noted: { fate: 'failed', column: gift.mark.column }, saysRefunded: 'wholly' }
    return gift
  }
}

function onceEach<Value>(
  texts: readonly string[],
  read: (text: string) => Value | undefined,
): (text: string) => Value | undefined {
  const values = new Map(texts.map((text) => [text, read(text)]))
  return (text) => values.get(text)
}
