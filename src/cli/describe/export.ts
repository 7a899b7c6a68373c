import type { SourceShare } from '../../reconcile/export/choose-sources.ts'
import type { ListFileKind, ListSummary } from '../../reconcile/export/export-list.ts'
import type { SourceAccount } from '../../reconcile/giving/giving-files.ts'
import { formatCount, formatTable, onOneLine } from '../output.ts'
import { counted, indent, paragraphs } from './words.ts'

const PURPOSES: Record<ListFileKind, string> = {
  tagged: 'your table, with person_id and household_id',
  giving: 'a row for each giver and currency',
  'household-giving': 'the same by household',
  accounts: 'the figures above',
  problems: 'rows to look at',
  households: 'a row for each letter',
}

export function describeShares(shares: readonly SourceShare[]): string {
  const rows = shares.map(({ source, role, people, adds }) => [
    source,
    people,
    adds,
    role === 'adds people' ? '' : role,
  ])
  return formatTable([['Source', 'People', 'Adds', ''], ...rows])
}

export function describeList({ files, people, withheld, leftOut = {}, accounts = [], sources }: ListSummary): string {
  const others = Object.entries(leftOut).map(([reason, count]) => `${formatCount(count)} ${reason}`)
  const headline = [
    `Exported ${counted(people, 'person', 'people')}.`,
    withheld > 0 && `${formatCount(withheld)} withheld for consent.`,
    others.length > 0 && `Left out: ${others.join(', ')}.`,
  ]
  const rows = files.map(({ kind, path, rows: count }) => [path, count, PURPOSES[kind]])
  const tables = [
    describeShares(accounts.length > 0 ? sources.filter((share) => share.people > 0) : sources),
    ...accounts.map(describeAccount),
    formatTable([['File', 'Rows', ''], ...rows]),
  ]
  return `${headline.filter(Boolean).join(' ')}\n${indent(paragraphs(...tables))}`
}

function describeAccount(account: SourceAccount): string {
  const { source, amountColumn, dateColumn, currency, rows, total, counted, countedRows, leftOut } = account
  const table = formatTable([
    ['', 'Rows', currency || 'Amount'],
    ['counted', countedRows, counted],
    ...leftOut.map(({ reason, rows, amount }) => [`left out: ${reason}`, rows, amount]),
    ...(rows === undefined || total === undefined ? [] : [['total', rows, total]]),
  ])
  return `${onOneLine(`${source}: "${amountColumn}"${dateColumn ? ` by "${dateColumn}"` : ''}`)}\n${indent(table)}`
}
