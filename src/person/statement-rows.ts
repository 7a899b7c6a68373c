import { foldWords } from '../text/fold.ts'
import { memoize } from '../text/memoize.ts'
import type { ColumnReader, RowReader } from './column-reader.ts'
import type { Field } from './fields.ts'
import { ANONYMOUS } from './parties.ts'

const OF_MONEY =
  /\b(amount|amt|gross|net|balance|debits?|credits?|deposits?|withdrawals?|(paid|money) (in|out)|monto|importe|montant|betrag|bedrag|importo|valor|saldo|brutto|bruto|brut)\b/
const NAMES: readonly Field[] = ['first_name', 'last_name', 'full_name', 'organization']
/** These describe a row, and say nothing of who it is. */
const OF_THE_ROW: readonly Field[] = ['contact_type', 'is_organization', 'deleted', 'updated']
const BOOKKEEPING = new RegExp(
  `^(${[
    '((beginning|opening|starting|ending|closing|previous|available|account|current) )?balance( (brought |carried )?forward)?',
    '(grand |net |sub ?)?totals?( (deposit|credit|debit|fee|withdrawal|donation|gift|payment|gross|net)s?)*',
    '((bank|check|monthly|service|account|maintenance|processing|transaction|platform|wire|overdraft|stripe|paypal|square) )+(fees?|charges?)|fees',
    '((online|internal|bank|standard|instant|wire) )?transfer( (to|from) (\\w+ )?(bank|savings|checking|account)\\b.*)?',
    '((cash|atm|mobile|remote|branch|counter) )?(deposit|withdrawal)',
    '((stripe|paypal|square|automatic) )?payout',
    'interest( (paid|earned|payment))?',
  ].join('|')})$`,
)

/** In a table of money, tells the rows that name nobody: balances, transfers, fees, totals and anonymous gifts. */
export function bookkeepingReader(reader: ColumnReader): RowReader<boolean> {
  if (!reader.table.headers.some((header) => OF_MONEY.test(foldWords(header)))) return () => false
  const telling = reader.mapping.columns.filter(({ field }) => !OF_THE_ROW.includes(field))
  const names = telling.filter(({ field }) => NAMES.includes(field))
  const others = telling.filter((mapped) => !names.includes(mapped))
  const isBookkeeping = memoize((name) => [BOOKKEEPING, ANONYMOUS].some((pattern) => pattern.test(foldWords(name))))
  return (row) => {
    if (others.some(({ column }) => /[\p{L}\p{N}]/u.test(reader.cell(row, column)))) return false
    const name = names.map(({ column }) => reader.cell(row, column)).join(' ')
    return !/[\p{L}\p{N}]/u.test(name) || isBookkeeping(name)
  }
}
