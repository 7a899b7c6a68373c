import { KithwiseError } from '../../error.ts'
import { isReplacedVersionOf, isSurelyNewer } from '../../reconcile/consent/older-copies.ts'
import { refusalReader } from '../../reconcile/consent/row-refusals.ts'
import type { RunPlan } from '../../reconcile/run/plan-run.ts'
import type { SourceUpdate } from '../../reconcile/run/plan-update.ts'
import type { PlannedRow } from '../../reconcile/run/planned-rows.ts'
import { unpackCells } from '../../reconcile/workspace/cells.ts'
import { KEPT_ROW, type Source } from '../../reconcile/workspace/sources.ts'
import type { Workspace } from '../../reconcile/workspace/workspace.ts'
import { isOlderCopy, mayBeOlderCopy, wouldEndRefusal } from '../notices.ts'

/**
 * Whoever makes a release does not mean to go back in time. Any table may add rows, but only the next version of a
 * source's own file may change what is stored, and not even that may end a no.
 */
export function refuseOlderCopies(workspace: Workspace, { updates, untouched }: RunPlan): void {
  const lifted = new Set(workspace.db.column<number>('SELECT record FROM lifts WHERE silences > 0'))
  for (const update of updates) {
    const { source, previous, known } = update
    if (!previous) {
      // As a source of its own, its values would compete with the newer ones.
      const newer = [...untouched, ...updates.map((other) => other.source)].find((other) =>
        isReplacedVersionOf(source, other),
      )
      if (newer) throw new KithwiseError('input', isOlderCopy({ file: source.label, source: newer.name }))
      continue
    }
    const changed = known.filter(
      (row) =>
        row.row !== KEPT_ROW &&
        (!row.earlier?.present || lifted.has(row.key) || hasOtherValues(update, row, unpackCells(row.earlier.cells))),
    )
    const facts = (rows: readonly PlannedRow[]): { file: string; rows: number; first: number } => ({
      file: source.label,
      rows: rows.length,
      first: rows[0].row,
    })
    if (changed.length > 0 && !isSurelyNewer(source, previous))
      throw new KithwiseError('input', mayBeOlderCopy(facts(changed)))
    const ending = changed.filter(endsRefusalTest(update, previous))
    if (ending.length > 0) throw new KithwiseError('input', wouldEndRefusal(facts(ending)))
  }
}

function hasOtherValues({ positions }: SourceUpdate, { cells }: PlannedRow, old: readonly string[]): boolean {
  return (
    old.some((text, column) => text !== (cells[positions[column]] ?? '')) ||
    cells.some((text, column) => text !== '' && !positions.includes(column))
  )
}

/** A no whose column is gone lasts by itself. */
function endsRefusalTest({ source, positions }: SourceUpdate, previous: Source): (row: PlannedRow) => boolean {
  const [readOld, readNew] = [refusalReader(previous), refusalReader(source)]
  return ({ earlier, cells }) => {
    const now = readNew(cells)
    return (earlier ? readOld(unpackCells(earlier.cells)) : []).some(
      ({ kind, column }) => cells[positions[column]] !== undefined && !now.some((no) => no.kind === kind),
    )
  }
}
