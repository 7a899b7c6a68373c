import { rollbackIn } from '../consent/older-copies.ts'
import type { Workspace } from '../workspace/workspace.ts'
import { shareWithGuardians } from './guardians-refusals.ts'
import { meetRefusals, shareOptOuts } from './meet-refusals.ts'
import type { RunPlan } from './plan-run.ts'
import { Ledger } from './refusal-ledger.ts'
import { rescueDeparted, rescueRefusals } from './rescue-refusals.ts'

/*
 * A refusal is read from its cell for as long as the workspace has that cell. Every change to the records passes
 * through here, and whatever no it would take away, other than by an edit of that very cell, becomes a lasting one.
 */

/** Call it inside `workspace.change`, with `store` making the plan's changes. */
export function keepingRefusals(workspace: Workspace, plan: RunPlan, store: () => void): void {
  const ledger = new Ledger(workspace)
  if (workspace.get('run') && !workspace.get('run')?.keepsRefusals) rescueDeparted(ledger)
  const rollbacks = new Map(plan.updates.map((update) => [update, rollbackIn(workspace, update)]))
  rescueRefusals(ledger, plan, rollbacks)
  store()
  meetRefusals(ledger, rollbacks)
  shareOptOuts(ledger)
  shareWithGuardians(ledger)
  ledger.save()
  ledger.report()
}

/** For a workspace of format 1 that no run has touched yet. Call it before anything leaves. */
export function keepFormerRefusals(workspace: Workspace): void {
  const run = workspace.get('run')
  if (!run || run.keepsRefusals || workspace.db.count('SELECT count(*) FROM records WHERE person IS NULL') === 0) return
  workspace.change(() => {
    const ledger = new Ledger(workspace)
    rescueDeparted(ledger)
    ledger.save()
    workspace.set('run', { ...run, keepsRefusals: true })
  })
}
