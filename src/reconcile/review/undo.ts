import { KithwiseError } from '../../error.ts'
import { IN_LIST } from '../workspace/database.ts'
import { dropBondsOfAction } from '../workspace/identity/bonds.ts'
import { eraseUndoneLineage } from '../workspace/identity/lineage.ts'
import type { KeyPair } from '../workspace/links.ts'
import { reviewersNeeded } from '../workspace/meta.ts'
import { regroup } from '../workspace/regroup.ts'
import { markStale } from '../workspace/stale.ts'
import type { Outcome, RecordKey } from '../workspace/views.ts'
import type { Workspace } from '../workspace/workspace.ts'
import { checkReviewer, finishAction, reviewerKey, type Signature } from './actions.ts'
import { rereadRecord } from './edit.ts'
import { noSuchAction, othersRejection, undoneAlready } from './notices.ts'

/** Takes back any action, however old, and leaves the later ones in force. */
export function undo(workspace: Workspace, { action, reviewer }: Signature & { action: number }): Outcome {
  const { db } = workspace
  checkReviewer(reviewer)
  return workspace.change(() => {
    const done = db.get<{ author: string; undone: number }>(
      'SELECT reviewer_key AS author, undone FROM actions WHERE id = ?',
      action,
    )
    if (!done) throw new KithwiseError('input', noSuchAction({ action }))
    if (done.undone) throw new KithwiseError('input', undoneAlready({ action }))
    const isRejection =
      db.count("SELECT 1 FROM verdicts WHERE action = ? AND verdict = 'different' LIMIT 1", action) > 0
    if (isRejection && reviewersNeeded(workspace) > 1 && done.author !== reviewerKey(reviewer)) {
      throw new KithwiseError('policy', othersRejection({}))
    }
    db.run('UPDATE actions SET undone = 1 WHERE id = ?', action)
    const unbonded = dropBondsOfAction(workspace, action)

    const pairs: KeyPair[] = db.rows<[RecordKey, RecordKey]>('SELECT a, b FROM verdicts WHERE action = ?', action)
    const edited = db.rows<[RecordKey, number]>(
      'SELECT key, person FROM edits JOIN records ON key = record WHERE action = ? AND person IS NOT NULL',
      action,
    )
    for (const [key, person] of edited) {
      markStale(workspace, [person])
      rereadRecord(workspace, key)
    }
    const firstNewId = workspace.get('nextPerson') ?? 1
    const { after } = regroup(
      workspace,
      [...pairs.flat(), ...unbonded, ...edited.map(([key]) => key)],
      edited.length > 0 ? 'anything' : 'verdicts',
    )
    eraseUndoneLineage(workspace, after, firstNewId)
    const records = pairs[0] ?? edited.map(([key]) => key)
    return finishAction(workspace, {
      action,
      kind: 'undo',
      effect: 'undone',
      reviewer,
      records,
      count: pairs.length || 1,
    })
  })
}

/** Those of these actions that are still in force. */
export function notUndone({ db }: Workspace, actions: readonly number[]): number[] {
  return db.column(`SELECT id FROM actions WHERE NOT undone AND id ${IN_LIST}`, JSON.stringify(actions))
}
