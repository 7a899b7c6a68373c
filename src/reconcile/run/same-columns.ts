import type { Mapping } from '../../person/fields.ts'
import { rowAt } from '../../text/table.ts'
import { isRespelled, namesAnotherSubject, type Question, questionOf } from '../consent/questions.ts'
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

/** An old column beside a new one, over the rows that both have. */
interface Tally {
  old: number
  now: number
  filled: number
  wasFilled: number
  same: number
  /** The rows with a no in the old column, in both, and in the new one alone. */
  noes: number
  keptNoes: number
  addedNoes: number
}

const likenessOf = ({ filled, wasFilled, same }: Tally): number =>
  same > 0 && same >= wasFilled * SAME_VALUES ? same / filled : 0

/** Any two columns of ticks are much alike, so one of consent is known by who said no in it. */
function likenessOfAnswers(tally: Tally, [was, is]: (Question | undefined)[], [old, header]: string[]): number {
  const { noes, keptNoes, addedNoes } = tally
  if (keptNoes < noes * SAME_VALUES) return 0
  if (is) return is.about !== was?.about ? 0 : noes === 0 ? likenessOf(tally) : 1 + keptNoes / (noes + addedNoes)
  const hasSameNoes = keptNoes === noes && addedNoes === 0
  return isRespelled(old, header) || (hasSameNoes && !namesAnotherSubject(header)) ? likenessOf(tally) : 0
}

/** For each column of a source as it was, its position in the next version: by its header, its values or its field. */
export function followColumns(
  { source, before, origins }: PairedRows,
  { table, mapping, consent }: InputTable,
  { byField } = { byField: true },
): number[] {
  const positions = source.headers.map((header) => table.headers.indexOf(header))
  const fresh = new Set([...table.headers.keys()].filter((column) => !positions.includes(column)))
  if (fresh.size === 0 || !positions.includes(GONE)) return positions

  const asked = source.headers.map((header, old) => questionOf(header, old, source.consent))
  const asks = table.headers.map((header, now) => questionOf(header, now, consent))
  const zeros = { filled: 0, wasFilled: 0, same: 0, noes: 0, keptNoes: 0, addedNoes: 0 }
  const tallies = positions.flatMap((position, old) =>
    [...(position === GONE ? fresh : [])].map((now): Tally => ({ old, now, ...zeros })),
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
      const question = asked[tally.old]
      if (!question) continue
      const wasNo = question.isNo(was)
      if (wasNo) tally.noes++
      if ((asks[tally.now] ?? question).isNo(cells[tally.now])) tally[wasNo ? 'keptNoes' : 'addedNoes']++
    }
  })
  const roleIn = ({ columns, idColumn }: Mapping, at: number): string | undefined =>
    at === idColumn ? 'id' : columns.find(({ column }) => column === at)?.field
  const offers = tallies.map((tally) => {
    const { old, now } = tally
    const role = roleIn(source.mapping, old)
    const hasSameRole = byField && role !== undefined && role === roleIn(mapping, now)
    const likeness = asked[old]
      ? likenessOfAnswers(tally, [asked[old], asks[now]], [source.headers[old], table.headers[now]])
      : likenessOf(tally)
    return { old, now, score: likeness + Number(hasSameRole) }
  })
  offers.sort((a, b) => b.score - a.score || Math.abs(a.old - a.now) - Math.abs(b.old - b.now))
  for (const { old, now, score } of offers)
    if (score > 0 && positions[old] === GONE && fresh.delete(now)) positions[old] = now
  return positions
}
