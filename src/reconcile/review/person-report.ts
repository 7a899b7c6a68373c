import type { Cause } from '../consent/causes.ts'
import type { WithholdingReason } from '../consent/decide-consent.ts'
import { documentNameHider } from '../consent/for-export.ts'
import { ConsentGate } from '../consent/gate.ts'
import { loadRefusals } from '../consent/lasting.ts'
import type { PersonDetail, PersonId, RecordKey } from '../workspace/views.ts'
import type { Workspace } from '../workspace/workspace.ts'
import { findPerson, personDetail } from './explain.ts'
import { withUnreadableMarked } from './unreadable.ts'

export interface PersonReport extends PersonDetail {
  /** Why consent keeps them out of resolved.csv, if it does. */
  withheld?: WithholdingReason
  /** The cell that gives that reason, if one of their own does. */
  withheldBy?: Cause
  /** They said no to something in a row or column that has gone. A reviewer can lift that. */
  hasLastingRefusal: boolean
}

/** All that a reviewer is told of one person. Call it within one transaction. */
export function personReport(workspace: Workspace, id: PersonId, reviewer?: string): PersonReport {
  const gate = new ConsentGate(workspace)
  const [person] = gate.people.withIds([findPerson(workspace, id)])
  // A reviewer also sees the row that a withheld person would have.
  const { cells } = documentNameHider(gate)(gate.rowForReview(person))
  const values = gate.columns.map((column, at) => ({ column, field: gate.people.plan.fields[at], value: cells[at] }))
  const isOwn = (key: RecordKey): boolean => person.members.some((member) => member.key === key)
  const withheld = gate.reasonFor(person.id)
  const hasLastingRefusal = loadRefusals(workspace).some(
    ({ kind, scope, records, doubted }) =>
      (kind !== 'expiry' || withheld === (scope ? 'out of scope' : 'expired')) && [...records, ...doubted].some(isOwn),
  )
  const withheldBy = withheld && gate.causeOf(person, withheld)
  const detail = personDetail(workspace, id, reviewer)
  const records = detail.records.map((record) => withUnreadableMarked(gate.people, record))
  return { ...detail, records, values, hasLastingRefusal, withheld, withheldBy }
}
