import { REPEATING_FIELDS } from '../../person/fields.ts'
import { isNotice } from '../../text/notice.ts'
import { holdsText } from '../../text/table.ts'
import { type ConsentColumns, consentReader, consentUseOf } from '../consent/read-consent.ts'
import { unpackCells } from '../workspace/cells.ts'
import type { Source } from '../workspace/sources.ts'
import { isFilledIn, type StoredRow } from '../workspace/stored-rows.ts'
import type { InputTable } from './input-table.ts'
import type { PlannedRow } from './planned-rows.ts'
import { GONE } from './same-columns.ts'

/**
 * A consent column whose new header says nothing is still read as it was. A renamed status column grants nothing until
 * the user says so, since another column of yeses could look like it. Undefined if there is no such column.
 */
export function followConsent(
  previous: Source,
  positions: readonly number[],
  { table, consent }: InputTable,
): ConsentColumns | undefined {
  if (!previous.consent) return undefined
  const renamed = (columns: readonly (number | undefined)[]): number[] =>
    columns
      .filter((old) => old !== undefined && !table.headers.includes(previous.headers[old]))
      .map((old) => positions[old as number])
      .filter((now) => now !== GONE && !consentUseOf(consent, now))
  const { status, veto, optOut, date, expires, scope, dateOrder, limits = [] } = previous.consent
  const followedLimits = limits.flatMap(([old, reading]) =>
    renamed([old]).map((now): (typeof limits)[0] => [now, reading]),
  )
  if (renamed([...status, ...veto, ...optOut, date, expires, scope]).length + followedLimits.length === 0)
    return undefined
  const followedEnd = renamed([expires])[0]
  return {
    ...consent,
    status: consent?.status ?? [],
    veto: [...(consent?.veto ?? []), ...renamed([...status, ...veto])],
    optOut: [...(consent?.optOut ?? []), ...renamed(optOut)],
    ...(followedLimits.length > 0 && { limits: [...(consent?.limits ?? []), ...followedLimits] }),
    date: consent?.date ?? renamed([date])[0],
    expires: consent?.expires ?? followedEnd,
    scope: consent?.scope ?? renamed([scope])[0],
    dateOrder: consent?.dateOrder ?? dateOrder,
    possibleEnds: followedEnd === undefined ? consent?.possibleEnds : undefined,
  }
}

/** What limits a yes. Were such a column simply lost, the yes would hold for ever and for everything. */
const LIMITS = ['expires', 'scope'] as const

/** A source keeps the limits that its file no longer has. `positions` learns where those went. */
export function withKeptLimits(source: Source, previous: Source, positions: number[]): Source {
  let { headers, consent } = source
  for (const limit of LIMITS) {
    const old = previous.consent?.[limit]
    if (old === undefined || positions[old] !== GONE || consent?.[limit] !== undefined) continue
    positions[old] = headers.length
    headers = [...headers, previous.headers[old]]
    const dateOrder = consent?.dateOrder ?? previous.consent?.dateOrder
    consent = { status: [], veto: [], optOut: [], ...consent, dateOrder, [limit]: positions[old] }
  }
  return { ...source, headers, consent }
}

/** Gives rows their limits back where the column is gone, or has come blank for everyone. A new consent has none. */
export function restoreLimits(
  { consent }: Source,
  previous: Source,
  { table }: InputTable,
  rows: readonly PlannedRow[],
): void {
  const read = consentReader(consent)
  for (const limit of LIMITS) {
    const [old, now] = [previous.consent?.[limit], consent?.[limit]]
    if (old === undefined || now === undefined) continue
    if (now < table.headers.length && holdsText(table, now, (text) => text.trim() !== '')) continue
    const limited = rows
      .map((row) => ({ row, text: row.earlier ? unpackCells(row.earlier.cells)[old] : '' }))
      .filter(({ text }) => text)
    // Clearing the only value in a column is an edit.
    if (now < table.headers.length && limited.length < 2) continue
    for (const { row, text } of limited) {
      const cells = row.cells.with(now, text)
      const { date, expires } = read(cells) ?? {}
      const isRenewed = limit === 'expires' && row.isEdited && date && expires && date.earliest > expires.latest
      if (!isRenewed) row.cells = cells
    }
  }
}

/**
 * A source that keeps old rows also keeps the columns that only they fill, each in its role, and so has lost none to
 * warn of. `positions` learns where those went.
 */
export function withKeptColumns(
  source: Source,
  previous: Source,
  positions: number[],
  kept: readonly StoredRow[],
): Source {
  const headers = [...source.headers]
  const columns = [...source.mapping.columns]
  const mapping = { ...source.mapping, columns }
  for (const [old, header] of previous.headers.entries()) {
    if (positions[old] !== GONE || !isFilledIn(kept, old)) continue
    positions[old] = headers.push(header) - 1
    const mapped = previous.mapping.columns.find(({ column }) => column === old)
    if (mapped && (REPEATING_FIELDS.includes(mapped.field) || !columns.some(({ field }) => field === mapped.field)))
      columns.push({ ...mapped, column: positions[old] })
    if (old === previous.mapping.idColumn) mapping.idColumn ??= positions[old]
    const order = previous.mapping.dateOrders?.[old]
    if (order) mapping.dateOrders = { ...mapping.dateOrders, [positions[old]]: order }
  }
  const warnings = source.warnings.filter((one) => kept.length === 0 || !isNotice(one) || one.code !== 'column-gone')
  return { ...source, headers, mapping, warnings }
}
