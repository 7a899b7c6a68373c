import type { Mapping } from '../../person/fields.ts'
import { unpackCells } from '../workspace/cells.ts'
import { NEW_ROW } from '../workspace/identity/track-rows.ts'
import type { Source } from '../workspace/sources.ts'
import type { InputTable } from './input-table.ts'

export const GONE = -1

/** Under a new header, a column still has this share of its old values in the same rows. */
const SAME_VALUES = 0.6

interface PairedRows {
  source: Source
  before: readonly { cells: string }[]
  origins: Int32Array
}

/** For each column of a source as it was, its position in the next version: by its header, its values or its field. */
export function followColumns(
  { source, before, origins }: PairedRows,
  { table, mapping }: InputTable,
  { byField } = { byField: true },
): number[] {
  const positions = source.headers.map((header) => table.headers.indexOf(header))
  const fresh = new Set([...table.headers.keys()].filter((column) => !positions.includes(column)))
  if (fresh.size === 0 || !positions.includes(GONE)) return positions

  const pairs = table.rows.flatMap((now, at) =>
    origins[at] === NEW_ROW ? [] : [{ old: unpackCells(before[origins[at]].cells), now }],
  )
  const likeness = (old: number, now: number): number => {
    const filled = pairs.filter((pair) => pair.old[old] !== '' || pair.now[now] !== '')
    const wasFilled = filled.filter((pair) => pair.old[old] !== '').length
    const same = filled.filter((pair) => pair.old[old] === pair.now[now]).length
    return same > 0 && same >= wasFilled * SAME_VALUES ? same / filled.length : 0
  }
  const roleIn = ({ columns, idColumn }: Mapping, at: number): string | undefined =>
    at === idColumn ? 'id' : columns.find(({ column }) => column === at)?.field
  const offers = positions.flatMap((position, old) =>
    [...(position === GONE ? fresh : [])].map((now) => {
      const role = roleIn(source.mapping, old)
      const hasSameRole = byField && role !== undefined && role === roleIn(mapping, now)
      return { old, now, score: likeness(old, now) + Number(hasSameRole) }
    }),
  )
  offers.sort((a, b) => b.score - a.score || Math.abs(a.old - a.now) - Math.abs(b.old - b.now))
  for (const { old, now, score } of offers)
    if (score > 0 && positions[old] === GONE && fresh.delete(now)) positions[old] = now
  return positions
}
