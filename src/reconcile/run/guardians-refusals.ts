import { ConsentGate } from '../consent/gate.ts'
import { guardiansRefusalReader } from '../consent/guardians.ts'
import { indexRefusals, type LastingRefusal, liftedTest } from '../consent/lasting.ts'
import { unpackCells } from '../workspace/cells.ts'
import { loadSourceList } from '../workspace/sources.ts'
import { storedRowsOf } from '../workspace/stored-rows.ts'
import type { Ledger } from './refusal-ledger.ts'

/** After the plan is stored: gives each guardian a lasting share in the noes of their children's rows. */
export function shareWithGuardians(ledger: Ledger): void {
  const { workspace } = ledger
  const sources = loadSourceList(workspace)
  const readers = sources.map(guardiansRefusalReader)
  if (!readers.some(Boolean)) return
  const gate = new ConsentGate(workspace)
  const isLifted = liftedTest(workspace)
  const shares = indexRefusals(ledger.refusals, (one) =>
    one.sharedWith && !ledger.ended.has(one) ? [one.sharedWith] : [],
  )
  const begun: LastingRefusal[] = []
  for (const [at, source] of sources.entries()) {
    const read = readers[at]
    if (!read) continue
    for (const row of storedRowsOf(workspace, source)) {
      const cells = unpackCells(row.cells)
      for (const { refusal, guardian } of read(cells, () => row.record)) {
        const cell = ledger.cellMark(source, refusal.column, row.id, guardian)
        const held = shares.get(row.key)?.find((share) => share.cell === cell && share.kind === refusal.kind)
        // A later form may have said yes.
        const isOver =
          isLifted(row, refusal.kind) ||
          (refusal.kind === 'all' && !gate.hasRefused(gate.people.withIds([row.person])[0]))
        if (held && isOver) ledger.ended.add(held)
        if (held || isOver) continue
        const share = ledger.begin(refusal, source, cells, guardian, false)
        share.sharedWith = row.key
        ledger.mark(share, guardian, '')
        begun.push(share)
      }
    }
  }
  ledger.seek(begun, true)
}
