import { reviewersNeeded } from '../workspace/meta.ts'
import type { Workspace } from '../workspace/workspace.ts'
import { reviewerKey } from './actions.ts'
import { type Question, questionsAwaiting } from './questions.ts'

/**
 * Where two reviewers are needed, what another has said of two people could sway this one. So it is hidden while a
 * question about both waits for them, and no longer.
 */
export function blindnessOf(workspace: Workspace, reviewer?: string): (one: number, other: number) => boolean {
  if (reviewersNeeded(workspace) === 1) return () => false
  const asked = new Map<number, Set<Question>>()
  for (const question of questionsAwaiting(workspace, reviewer))
    for (const { people } of question.pairs)
      for (const person of people) asked.set(person, (asked.get(person) ?? new Set<Question>()).add(question))
  return (one, other) => one !== other && [...(asked.get(one) ?? [])].some((open) => asked.get(other)?.has(open))
}

/** A rejection settles its pair at once, and so is never among them. */
export function hiddenActions(workspace: Workspace, reviewer?: string): number[] {
  if (reviewersNeeded(workspace) === 1) return []
  const isBlindTo = blindnessOf(workspace, reviewer)
  const said = workspace.db.rows<[action: number, one: number, other: number]>(
    `SELECT action, one.person, other.person FROM actions, verdicts, records one, records other
     WHERE action = actions.id AND one.key = a AND other.key = b AND one.person != other.person
       AND actions.kind IN ('same', 'unsure') AND verdict != 'different' AND reviewer_key != ?`,
    reviewerKey(reviewer),
  )
  return [...new Set(said.filter(([, one, other]) => isBlindTo(one, other)).map(([action]) => action))]
}
