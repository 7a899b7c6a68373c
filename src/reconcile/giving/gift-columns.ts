import { anyWordOf } from '../../text/word-list.ts'
import { findHeader, requireHeader } from '../columns/find-header.ts'
import { sourcesNamed } from '../export/choose-sources.ts'
import { findEventDate, findOnlyDate, isDateHeader, plainWordsOf } from '../reports/period.ts'
import { unpackCells } from '../workspace/cells.ts'
import { recordEvent } from '../workspace/journal.ts'
import type { GiftSettings } from '../workspace/meta.ts'
import { scanRecords } from '../workspace/records.ts'
import { DOCUMENTS, loadSourceList, type Source } from '../workspace/sources.ts'
import type { Workspace } from '../workspace/workspace.ts'
import { readCurrency } from './money.ts'

/** Positions among a source's headers, -1 for none. */
export interface GiftColumns {
  /** `lifetime`: a total for each person. `sales`: tickets or fees, which are gifts only if the user says so. */
  holds: 'gifts' | 'lifetime' | 'sales' | 'nothing'
  amount: number
  date: number
  currency: number
  status: number
  type: number
  refunded: number
  /** Of the gift or the transaction. */
  id: number
  reference: number
  /** A statement's column for money that left the account. */
  paidOut: number
  /** Says whether an amount with no sign is a debit or a credit. */
  direction: number
  /** A bank's, in which money out is seldom a refund. */
  isStatement: boolean
  /** Where someone may have written what became of the gift. */
  notes: number[]
  /** For the whole source. */
  currencyCode?: string
  /** `minor`: cents or the like. Absent for whole units. */
  unit?: 'minor' | 'unclear'
}

/** The columns that a user can correct. */
export type GiftPart = 'amount' | 'date' | 'currency' | 'status' | 'type' | 'refunded'

/** The same by header, where "" is none. */
export interface GiftReading extends Record<'source' | GiftPart, string> {
  headers: readonly string[]
  holds: GiftColumns['holds']
  dateOrder: GiftSettings['dateOrder']
}

export const GIFT =
  'gifts?|giving|given|donations?|donated|contributions?|donativos?|donacion|dons?|spenden?|doacao|donazione|donatie|tithes?|offerings?|ofrenda|diezmo'
const AMOUNT = 'amount|amt|monto|importe|cantidad|montant|betrag|spendenbetrag|valor|importo|bedrag|summa'

const PAID_IN =
  /^((paid|money|amount|cash) in|in|credits?|deposits?|receipts|haben|eingang|einnahmen?|gutschrift|abonos?|ingresos?|haber|credito|entrate|bij)( (amount|amt|credits?|[a-z]{3}))*$/
const PAID_OUT =
  /^((paid|money|amount|cash) out|out|debits?|withdrawals?|expenses?|spent|soll|ausgang|ausgaben?|belastung|cargos?|gastos?|debe|debito|uscite|af)( (amount|amt|debits?|[a-z]{3}))*$/
const DIRECTION =
  /^((debit|credit|dr|cr|d|c|af|bij|soll|haben|s|h|in|out)( or)? ?){2}(indicator|kennzeichen)?$|^(balance impact|direction)$/
const CURRENCY = 'currency|ccy|curr?|moneda|divisa|devise|wae?hrung|valuta|moeda|munt'
/** Every word says only that this is what was given. Any other word may make it a part, or something else. */
const PLAIN_AMOUNT = new RegExp(
  `^((${GIFT}|${AMOUNT}|gross( sales)?|brutto|bruto|brut|total|payment|transaction|charged?|paid|received|value|sum|of|in|del?|du|to be acknowledged|cents?|pence|minor|units?|subunits?|usd|eur|gbp|cad|aud|nzd|chf|mxn)( |$))+$`,
)

/** The likeliest first. Gross is what the donor gave; net is what a processor left of it. */
const AMOUNT_HEADERS = [
  new RegExp(`^(?=.*${anyWordOf(GIFT).source}).*${anyWordOf(AMOUNT).source}`),
  anyWordOf('gross|brutto|bruto|brut'),
  new RegExp(`^(${AMOUNT})$`),
  anyWordOf(AMOUNT),
  new RegExp(
    `^((total|${GIFT}|payment|paid|received|value|sum|of|to|date|all|time|lifetime|cumulative|ytd|[a-z]{3}(?=$)) ?)+$`,
  ),
  /^total (donation|gift|contribution)\b/,
  /^net$/,
]
const MONEY_WORD = anyWordOf(`${GIFT}|${AMOUNT}|gross|brutto|bruto|brut|net|total|payment|paid`)
const ASKS_FOR_MONEY = anyWordOf('give|donate|contribute|how much|donar|cuanto')
const NOT_THE_AMOUNT = anyWordOf(
  'id|no|number|count|code|type|status|aid|fees?|refund\\w*|tax|deductible|balance|due|owed|outstanding|pledged?|ask|goal|soft|converted|discount|first|last|latest|largest|smallest|highest|average|avg|recent|day|hours|match\\w*|employer|tips?|commission|covered|suggested|requested|remaining|out|debit',
)
const OF_THE_PROCESSOR = anyWordOf('net|netto|neto|payout|settle\\w+|exchange|rate|saldo')
const LIFETIME = new RegExp(
  `${anyWordOf('lifetime|cumulative|ytd|to date|all time|this year').source}|^(?!.*${anyWordOf(AMOUNT).source})(?=.*\\btotal\\b).*${anyWordOf(GIFT).source}|\\btotal\\b.*${anyWordOf('given|donated|gifts|giving').source}`,
)
const TOTAL_OF_ONE = /^total (donation|gift|contribution)\b(?!.*\b(date|time|year|ytd|lifetime)\b)/
const OF_SALES = anyWordOf('tickets?|attendee|invoice|sku|rent|wages?|salary|assistance|income')
const OF_A_SUMMARY = anyWordOf('first|last|latest|recent|largest|number of')
const DATE_HEADERS = [
  anyWordOf(`${GIFT}|receiv\\w+|transaction|payment|paid|close|charged?|order`),
  /^(date|fecha|datum|data)( time)?( utc)?$/,
  anyWordOf('created|timestamp|posted|deposit\\w*'),
  /^(?!.*\b(entered|entry|added|imported|exported|pledged?)\b)/,
  /./,
]
const NOTE_HEADER = anyWordOf(
  'notes?|memo|comments?|remarks?|method|che(ck|que)|notas?|comentarios?|observa[ct]\\w+|remarques?|commentaires?|bemerkung(en)?|anmerkung(en)?|notiz(en)?|kommentar|vermerk|opmerking(en)?|notities?|osservazioni|commenti|verwendungszweck|concepto',
)
const OF_THE_PAYMENT = `((${GIFT}|payment|transaction|charge|record|financial|pledge) )*`

export const namesMoney = (header: string): boolean =>
  [MONEY_WORD, ASKS_FOR_MONEY].some((pattern) => pattern.test(plainWordsOf(header)))

export const isPlainAmountHeader = (header: string): boolean =>
  [PLAIN_AMOUNT, PAID_IN].some((pattern) => pattern.test(plainWordsOf(header)))

/** Known to be something beside the gift: a fee, a match, a balance. */
export const isSideAmount = (header: string): boolean =>
  [NOT_THE_AMOUNT, OF_THE_PROCESSOR, PAID_OUT].some((pattern) => pattern.test(plainWordsOf(header))) ||
  (LIFETIME.test(plainWordsOf(header)) && !TOTAL_OF_ONE.test(plainWordsOf(header)))

export const isMappedColumn = ({ mapping }: Source, at: number): boolean =>
  at === mapping.idColumn || mapping.columns.some(({ column }) => column === at)

export function giftSettingsOf(workspace: Workspace, { name, headers }: Source): GiftSettings {
  // A correction lapses with its column, or the page in which to correct it again could not open.
  const corrections = Object.entries(workspace.get('giftSettings')?.[name] ?? {}).filter(
    ([part, value]) =>
      part === 'lifetime' ||
      part === 'dateOrder' ||
      value === '' ||
      headers.includes(value) ||
      (part === 'currency' && readCurrency(value)),
  )
  return { ...workspace.get('preferences')?.giving?.[name], ...Object.fromEntries(corrections) }
}

export const lacksDate = ({ holds, date }: GiftColumns, settings: GiftSettings): boolean =>
  holds === 'gifts' && date < 0 && settings.date === undefined

const SAMPLE = 200

/** The first that are not blank. */
export function valuesOf(rows: readonly (readonly string[])[], column: number): string[] {
  const values: string[] = []
  for (const cells of rows) if (cells[column].trim() !== '' && values.push(cells[column].trim()) === SAMPLE) break
  return values
}

/** For the app to show and correct. */
export function giftColumnsOfSources(workspace: Workspace): GiftReading[] {
  return loadSourceList(workspace)
    .filter(({ type }) => type !== DOCUMENTS)
    .map((source) => {
      const { name, headers } = source
      const settings = giftSettingsOf(workspace, source)
      const columns = findGiftColumns(source, settings)
      if (lacksDate(columns, settings)) {
        const rows: string[][] = []
        scanRecords<[string]>(workspace, 'cells', `source = ${source.id}`, ([cells]) => rows.push(unpackCells(cells)))
        columns.date = findOnlyDate(source, (at) => valuesOf(rows, at))
      }
      const header = (part: GiftPart): string => headers[columns[part]] ?? ''
      return {
        source: name,
        headers,
        holds: columns.holds,
        amount: header('amount'),
        date: header('date'),
        status: header('status'),
        type: header('type'),
        refunded: header('refunded'),
        currency: header('currency') || (columns.currencyCode ?? ''),
        dateOrder: settings.dateOrder,
      }
    })
}

export function correctGiftColumns(workspace: Workspace, name: string, corrections: GiftSettings): void {
  workspace.db.write(() => {
    const sources = loadSourceList(workspace)
    const source = sources[sourcesNamed(sources, [name])[0]]
    // Refuses a column that the source lacks.
    findGiftColumns(source, corrections)
    const all = workspace.get('giftSettings')
    workspace.set('giftSettings', { ...all, [name]: { ...all?.[name], ...corrections } })
    recordEvent(workspace, { kind: 'gift-columns', source: source.id, corrected: Object.keys(corrections) })
  })
}

/** By the headers, with the user's corrections. */
export function findGiftColumns(source: Source, settings: GiftSettings = {}): GiftColumns {
  const { headers, label } = source
  const words = headers.map(plainWordsOf)
  const isDate = (at: number): boolean => isDateHeader(headers[at])
  const isMapped = (at: number): boolean => isMappedColumn(source, at)
  const first = (patterns: readonly RegExp[], fits: (at: number) => boolean = () => true): number =>
    patterns.map((pattern) => words.findIndex((text, at) => pattern.test(text) && fits(at))).find((at) => at >= 0) ?? -1
  const named = (header: string | undefined, guess: number): number =>
    header === undefined ? guess : header === '' ? -1 : requireHeader(headers, header, label)

  const isMoney = (at: number): boolean =>
    MONEY_WORD.test(words[at]) && !NOT_THE_AMOUNT.test(words[at]) && !isDate(at) && !isMapped(at)
  const date = named(settings.date, findEventDate(headers, DATE_HEADERS))
  const isOfMany = (at: number): boolean => LIFETIME.test(words[at]) && !(date >= 0 && TOTAL_OF_ONE.test(words[at]))
  const isSingle = (at: number): boolean => isMoney(at) && !isOfMany(at)
  const paidOut = first([PAID_OUT])
  const hasBalance = words.some((text) => /^(running )?(balance|saldo|solde|kontostand)( [a-z]{3})?$/.test(text))
  // "In" and "Out" alone head a sign-in sheet too.
  const paidIn = first([PAID_IN], (at) => hasBalance || (paidOut >= 0 && words[at] !== 'in'))
  const plain = first(AMOUNT_HEADERS, (at) => isSingle(at) && PLAIN_AMOUNT.test(words[at]))
  const single =
    [paidOut >= 0 ? paidIn : -1, plain, paidIn, first(AMOUNT_HEADERS, isSingle)].find((at) => at >= 0) ?? -1
  const total = first([/lifetime|all time|to date/, LIFETIME], (at) => isMoney(at) && isOfMany(at))
  const amount = named(settings.amount, single >= 0 ? single : total)
  const currencyCode =
    settings.currency && findHeader(headers, settings.currency) < 0 ? readCurrency(settings.currency) : undefined

  // A list of donors has the date of the last gift, where a list of gifts has the date of each.
  const hasSummary = words.some((text) => OF_A_SUMMARY.test(text) && anyWordOf(`${GIFT}|contrib|close`).test(text))
  const isTotal = anyWordOf('total').test(words[amount] ?? '')
  const isOfDonors = date < 0 ? isTotal || hasSummary : isTotal && hasSummary && !DATE_HEADERS[0].test(words[date])
  const isLifetime =
    settings.lifetime ?? (settings.amount ? date < 0 && amount === total : amount === total || isOfDonors)
  const isSales =
    !settings.amount &&
    amount !== paidIn &&
    !anyWordOf(GIFT).test(words[amount] ?? '') &&
    words.some((text) => OF_SALES.test(text)) &&
    !words.some((text) => /^(gross|net|fee|amount refunded)$/.test(text))
  return {
    holds: amount < 0 ? 'nothing' : isLifetime ? 'lifetime' : isSales ? 'sales' : 'gifts',
    amount,
    date,
    currency: currencyCode
      ? -1
      : named(
          settings.currency,
          first(
            [new RegExp(`^${OF_THE_PAYMENT}(${CURRENCY})( iso)?( code)?$`)],
            (at) => words[at] !== 'valuta' || !words.some((text) => /^(buchung|betrag)/.test(text)),
          ),
        ),
    status: named(
      settings.status,
      first(
        [
          new RegExp(`^${OF_THE_PAYMENT}(status( friendly)?|stage|stage name|result|estado del pago|statut)$`),
          /^(payment|transaction) state$|^estado$/,
        ],
        (at) => !isMapped(at),
      ),
    ),
    type: named(
      settings.type,
      first([new RegExp(`^${OF_THE_PAYMENT}(type|tipo|typ)$`), /^(charge action|event) type$/]),
    ),
    refunded: named(
      settings.refunded,
      first([
        /^(amount refunded|(partial )?refund(ed|s)?( amount)?|total refunded)$/,
        /^refund(ed)? (date|at|on)\b|^date refunded$/,
      ]),
    ),
    id: first(
      ['gift|donation|contribution', 'transaction|txn|trans|payment|charge'].map(
        (what) => new RegExp(`^(${what}) (id|no|number|ref|reference)$`),
      ),
    ),
    reference: first([/^(reference|original|parent|related) (txn|transaction|payment|gift)( id)?$/]),
    paidOut: paidOut === amount ? -1 : paidOut,
    direction: first([DIRECTION, /^(transaction )?type$/], (at) => hasBalance || DIRECTION.test(words[at])),
    isStatement:
      hasBalance ||
      paidIn >= 0 ||
      words.some((text) => DIRECTION.test(text) || /\b(iban|sort code|buchungstag)\b/.test(text)),
    notes: [...headers.keys()].filter(
      (at) => !isMapped(at) && (NOTE_HEADER.test(words[at]) || /примечани|комментари|备注|備註/i.test(headers[at])),
    ),
    currencyCode: currencyCode ?? currencyInHeader(headers[amount] ?? ''),
  }
}

/** "Amount (EUR)" or "Gift £". */
function currencyInHeader(header: string): string | undefined {
  const [, written] = /(\p{Sc}|(?<=[( _])[A-Z]{3}|(?<=[(_])[a-z]{3})\)?$/u.exec(header.trim()) ?? []
  return (written && readCurrency(written)) || undefined
}
