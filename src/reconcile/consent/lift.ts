import { KithwiseError } from '../../error.ts'
import { checkReviewer, checkText, reviewerKey, type Signature } from '../review/actions.ts'
import { formatPersonId } from '../workspace/identity/person-ids.ts'
import { recordEvent } from '../workspace/journal.ts'
import { People } from '../workspace/people.ts'
import { KEPT_ROW } from '../workspace/sources.ts'
import { markAllStale } from '../workspace/stale.ts'
import type { PersonId } from '../workspace/views.ts'
import type { Workspace } from '../workspace/workspace.ts'
import type { WithholdingReason } from './decide-consent.ts'
import { ConsentGate } from './gate.ts'
import { deleteRefusal, type LastingKind, liftedTest, loadRefusals, SILENCES, saveRefusal } from './lasting.ts'
import { nothingToLift, refusalStillInFile } from './notices.ts'
import { refusalReader } from './row-refusals.ts'

export interface Lift {
  person: PersonId
  lifted: LastingKind[]
  /** Why the person is withheld all the same, if they are. */
  withheld?: WithholdingReason
}

export interface LoggedLift extends Required<Signature> {
  person: PersonId
  at: string
}

/**
 * Ends a person's refusals that no file holds any more. A no to everything is lifted by itself, and so is a consent's
 * end, so that what else is known, such as a death, is not lost with it. A further lift ends the rest.
 */
export function liftRefusals(workspace: Workspace, id: number, { reviewer, note = '' }: Signature): Lift {
  const signature = [checkReviewer(reviewer), checkText(note.trim(), 'The note'), new Date().toISOString()]
  return workspace.change(() => {
    const people = new People(workspace)
    const [{ members }] = people.withIds([id])
    const person = formatPersonId(id)
    const isLifted = liftedTest(workspace)
    const inRows = members
      .flatMap((member) => refusalReader(people.sources[member.source])(member.cells).map((no) => ({ ...no, member })))
      .filter(({ member, kind }) => !isLifted(member, kind))
    const isOwn = (key: number): boolean => members.some((member) => member.key === key)
    const lasting = loadRefusals(workspace).filter(({ records, doubted }) => records.some(isOwn) || doubted.some(isOwn))
    const inKeptRows = inRows.filter(({ member }) => member.row === KEPT_ROW)

    const inFile = inRows.find(({ kind, member }) => kind === 'all' && member.row !== KEPT_ROW)
    const gate = new ConsentGate(workspace)
    if (inFile && gate.reasonFor(id) === 'revoked') {
      const { label, headers } = people.sources[inFile.member.source]
      const place = { file: label, row: inFile.member.row, column: headers[inFile.column] }
      throw new KithwiseError('policy', refusalStillInFile({ person, ...place }))
    }
    const kinds = [...new Set([...lasting, ...inKeptRows].map(({ kind }) => kind))]
    if (kinds.length === 0) throw new KithwiseError('input', nothingToLift({ person }))
    const first = (['all', 'expiry'] as const).find((kind) => kinds.includes(kind))
    const lifted: LastingKind[] = first ? [first] : kinds

    for (const refusal of lasting.filter(({ kind }) => lifted.includes(kind))) {
      const [records, doubted] = [refusal.records, refusal.doubted].map((keys) => keys.filter((key) => !isOwn(key)))
      // Where the person was only a doubt, or a reviewer has split them, the no is still someone else's.
      const isOthers = records.length === refusal.records.length || people.ofRecords(records).size > 0
      if (isOthers) saveRefusal(workspace, { ...refusal, records, doubted })
      // Left empty, it keeps the next run from giving a guardian the share again.
      else if (refusal.sharedWith) saveRefusal(workspace, { ...refusal, records: [], doubted: [], marks: [] })
      else deleteRefusal(workspace, refusal)
    }
    const silences = first === 'all' ? SILENCES.withholding : first ? SILENCES.nothing : SILENCES.everything
    workspace.db.insert(
      'INSERT INTO lifts',
      members.map(({ key, row }) => [key, ...signature, row === KEPT_ROW ? silences : SILENCES.nothing]),
    )
    markAllStale(workspace)
    recordEvent(workspace, {
      kind: 'consent-lift',
      person,
      lifted,
      reviewer: workspace.digest(`reviewer ${reviewerKey(reviewer)}`),
    })
    return { person, lifted, withheld: new ConsentGate(workspace).reasonFor(id) }
  })
}

/** Newest first. */
export function liftLog({ db }: Workspace): LoggedLift[] {
  const rows = db.all<Omit<LoggedLift, 'person'> & { person: number }>(
    `SELECT DISTINCT person, reviewer, note, at FROM lifts JOIN records ON key = record
     WHERE person IS NOT NULL ORDER BY at DESC`,
  )
  return rows.map((row) => ({ ...row, person: formatPersonId(row.person) }))
}
