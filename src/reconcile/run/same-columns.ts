import type { Mapping } from '../../person/fields.ts'
import { rowAt } from '../../text/table.ts'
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

  const tallies = positions.flatMap((position, old) =>
    [...(position === GONE ? fresh : [])].map((now) => ({ old, now, filled: 0, wasFilled: 0, same: 0 })),
  )
  origins.forEach((origin, at) => {
    if (origin === NEW_ROW) return
    const [oldCells, cells] = [unpackCells(before[origin].cells), rowAt(table, at)]
    for (const tally of tallies) {
      const was = oldCells[tally.old]
      if (was === '' && cells[tally.now] === '') continue
      tally.filled++
      if (was !== '') tally.wasFilled++
      if (was === cells[tally.now]) tally.same++
    }
  })
  const roleIn = ({ columns, idColumn }: Mapping, at: number): string | undefined =>
    at === idColumn ? 'id' : columns.find(({ column }) => column === at)?.field
  const offers = tallies.map(({ old, now, filled, wasFilled, same }) => {
    const role = roleIn(source.mapping, old)
    const hasSameRole = byField && role !== undefined && role === roleIn(mapping, now)
    const likeness = same > 0 && same >= wasFilled * SAME_VALUES ? same / filled : 0
    return { old, now, score: likeness + Number(hasSameRole) }
  })
  offers.sort((a, b) => b.score - a.score || Math.abs(a.old - a.now) - Math.abs(b.old - b.now))
  for (const { old, now, score } of offers)
    if (score > 0 && positions[old] === GONE && fresh.delete(now)) positions[old] = now
  return positions
}
