import { KithwiseError } from '../../error.ts'
import { CsvFile } from '../../formats/table/table-files.ts'
import { withExportName } from '../consent/for-export.ts'
import type { Cleared } from '../consent/gate.ts'
import type { PackRules } from '../consent/packs.ts'
import type { BuiltList, ListJob } from '../export/export-list.ts'
import { writtenNameOf } from '../households/addressee.ts'
import { formatHouseholdId } from '../households/households.ts'
import { formatPersonId } from '../workspace/identity/person-ids.ts'
import type { GiftColumns } from './gift-columns.ts'
import { formatAmount } from './money.ts'
import { amountInDoubt, amountsUnread, giftProblems, noGifts, onlyLifetimeTotals, unitInDoubt } from './notices.ts'
import { addTotal, type GivingAccount, type LeftOut, type Total, tallyGiving } from './tally-giving.ts'

/** Where one source's money in one currency went. The amounts are exact decimals. */
export interface SourceAccount {
  source: string
  amountColumn: string
  dateColumn?: string
  currency: string
  /** Absent where `total` is. */
  rows?: number
  /** `counted` plus everything in `leftOut`. Absent where the pack hides withheld people's gifts, which it would give away. */
  total?: string
  counted: string
  countedRows: number
  leftOut: { reason: LeftOut; rows: number; amount: string }[]
}

const DOUBTS = { unread: 'no amount column', unclear: 'unclear amount column', likely: 'amount column guessed' }
const TOTAL_HEADERS = ['gifts', 'total', 'currency', 'first_gift', 'last_gift']
const cellsOf = ({ gifts, total, currency, first, last }: Total): string[] => [
  String(gifts ?? ''),
  formatAmount(total),
  currency,
  first,
  last,
]

export function givingFiles({ workspace, gate, chosen, households, policy, request }: ListJob): BuiltList {
  const giving = tallyGiving(workspace, gate, { filter: chosen, period: request })
  const sources = gate.sources.map(withExportName)
  const lifetime = sources.filter((_, at) => giving.columns[at].holds === 'lifetime').map(({ name }) => name)
  const isCounting = giving.columns.some(({ holds }) => holds === 'gifts') || giving.countsLifetime
  if (!isCounting)
    throw new KithwiseError('input', lifetime.length > 0 ? onlyLifetimeTotals({ sources: lifetime }) : noGifts({}))

  const byPerson = new CsvFile(['person_id', 'household_id', ...TOTAL_HEADERS, 'name'])
  const homes = new Map<number, { totals: Total[]; names: string[] }>()
  for (const { person, totals } of giving.givers) {
    const name = writtenNameOf(gate, gate.pass(person, chosen) as Cleared).whole
    const household = households?.[person.id] ?? 0
    chosen.count(
      person.members.filter(
        ({ source }) => giving.columns[source].holds === (giving.countsLifetime ? 'lifetime' : 'gifts'),
      ),
    )
    for (const total of totals)
      byPerson.add([formatPersonId(person.id), formatHouseholdId(household), ...cellsOf(total), name])
    const home = homes.get(household) ?? { totals: [], names: [] }
    for (const total of totals) addTotal(home.totals, total)
    home.names.push(name)
    homes.set(household, home)
  }
  const byHousehold = new CsvFile(['household_id', ...TOTAL_HEADERS, 'names'])
  for (const [household, { totals, names }] of households ? [...homes].sort(([a], [b]) => a - b) : []) {
    for (const total of totals)
      byHousehold.add([formatHouseholdId(household), ...cellsOf(total), names.filter(Boolean).join('; ')])
  }

  const accounts = giving.accounts.map((account) =>
    describeAccount(account, sources[account.source], giving.columns[account.source], policy),
  )
  const summary = new CsvFile(['source', 'currency', 'part', 'rows', 'amount'])
  for (const { source, currency, rows, total, counted, countedRows, leftOut } of accounts) {
    summary.add([source, currency, 'counted', String(countedRows), counted])
    for (const { reason, rows, amount } of leftOut)
      summary.add([source, currency, `left out: ${reason}`, String(rows), amount])
    if (total !== undefined) summary.add([source, currency, 'total', String(rows), total])
  }

  const listed = giving.problems
    .filter(({ person: { withheld } }) => !policy.hidesWithheld || !withheld || withheld === 'no person')
    .sort((a, b) => a.member.source - b.member.source || a.member.row - b.member.row)
    .map(({ member: { source, row }, column, cause, isCounted }) => {
      const { name, label: file, headers } = sources[source]
      return { name, file, row, column: headers[column] ?? '', cause, isCounted }
    })
  const problems = new CsvFile(['source', 'row', 'column', 'cause', 'amount_counted'])
  const doubts = giving.doubts.flatMap((doubt, at) => {
    const { name: source, headers } = sources[at]
    const taken = headers[giving.columns[at].amount] ?? ''
    return doubt ? [{ source, kind: doubt.kind, taken, others: doubt.others.map((column) => headers[column]) }] : []
  })
  for (const { source, kind, taken, others } of doubts)
    problems.add([
      source,
      '',
      [taken, ...others].filter(Boolean).join('; '),
      DOUBTS[kind],
      kind === 'likely' ? 'yes' : 'no',
    ])
  for (const { name, row, column, cause, isCounted } of listed)
    problems.add([name, String(row), column, cause, isCounted ? 'yes' : 'no'])
  const unread = new Set(listed.filter(({ cause }) => cause === 'unreadable amount').map(({ file }) => file))
  const [{ file, row, column, cause } = { file: '', row: 0, column: '', cause: '' }] = listed

  return {
    files: [
      { kind: 'giving', name: 'giving.csv', file: byPerson },
      { kind: 'household-giving', name: 'giving_by_household.csv', file: households && byHousehold },
      { kind: 'accounts', name: 'giving_summary.csv', file: summary },
      { kind: 'problems', name: 'giving_problems.csv', file: problems.rows > 0 ? problems : undefined },
    ],
    people: giving.givers.length,
    withheld: giving.withheld,
    accounts,
    warnings: [
      ...doubts.map((doubt) =>
        doubt.kind === 'unclear' && doubt.others.length === 0 ? unitInDoubt(doubt) : amountInDoubt(doubt),
      ),
      ...giving.warnings,
      ...(listed.length > 0 ? [giftProblems({ rows: listed.length, file, row, column, cause })] : []),
      ...(unread.size > 0 ? [amountsUnread({ files: [...unread] })] : []),
    ],
  }
}

function describeAccount(
  { currency, rows, total, counted, leftOut }: GivingAccount,
  { name, headers }: { name: string; headers: readonly string[] },
  { amount, date, holds }: GiftColumns,
  { hidesWithheld }: PackRules,
): SourceAccount {
  const shown = [...leftOut].filter(([reason]) => !hidesWithheld || reason !== 'withheld')
  return {
    source: name,
    amountColumn: headers[amount],
    dateColumn: holds === 'gifts' ? headers[date] : undefined,
    currency,
    ...(shown.length === leftOut.size && { rows, total: formatAmount(total) }),
    counted: formatAmount(counted.amount),
    countedRows: counted.rows,
    leftOut: shown.map(([reason, part]) => ({ reason, rows: part.rows, amount: formatAmount(part.amount) })),
  }
}
