import { KithwiseError } from '../../error.ts'
import { foldText } from '../../text/fold.ts'
import { formatPersonId } from '../workspace/identity/person-ids.ts'
import { recordEvent } from '../workspace/journal.ts'
import type { ActionKind, Outcome, RecordKey } from '../workspace/views.ts'
import type { Workspace } from '../workspace/workspace.ts'
import { noReviewer, textTooLong, textWithNul } from './notices.ts'

export interface Signature {
  reviewer: string
  note?: string
}

const LONGEST_NAME = 200
const LONGEST_TEXT = 10_000

/** "Ana Ruiz" and " ana  RUÍZ" are one reviewer. */
export function reviewerKey(name = ''): string {
  return foldText(name).replace(/[^a-z0-9]/g, '') || name.trim()
}

export function checkReviewer(reviewer: string): string {
  if (reviewer.trim() !== '') return checkText(reviewer.trim(), "The reviewer's name", LONGEST_NAME)
  throw new KithwiseError('usage', noReviewer({}))
}

export function checkText(text: string, what: string, longest: number = LONGEST_TEXT): string {
  if (text.length > longest) throw new KithwiseError('limit', textTooLong({ what, longest }))
  if (text.includes('\0')) throw new KithwiseError('input', textWithNul({ what }))
  return text
}

/** Stores who did something and when, and returns the action's number. */
export function beginAction(workspace: Workspace, kind: ActionKind, { reviewer, note = '' }: Signature): number {
  return workspace.db.run(
    'INSERT INTO actions (kind, reviewer, reviewer_key, note, at) VALUES (?, ?, ?, ?, ?)',
    kind,
    checkReviewer(reviewer),
    reviewerKey(reviewer),
    checkText(note.trim(), 'The note'),
    new Date().toISOString(),
  )
}

export interface Finished extends Pick<Outcome, 'action' | 'effect' | 'count'> {
  kind: ActionKind | 'undo'
  reviewer: string
  /** Its first pair, or its one record. */
  records: readonly RecordKey[]
  /** How many of the pairs counted were set apart by an answer that joined the others. */
  apart?: number
}

/** Enters an action in the audit chain, and says what came of it. */
export function finishAction(workspace: Workspace, { kind, reviewer, records, apart, ...outcome }: Finished): Outcome {
  const { db } = workspace
  recordEvent(workspace, {
    kind: kind === 'correct' || kind === 'choose' ? 'edit' : 'verdict',
    action: outcome.action,
    decision: kind,
    reviewer: workspace.digest(`reviewer ${reviewerKey(reviewer)}`),
    records: [...records],
    count: outcome.count,
    ...(apart ? { apart } : {}),
  })
  const people = records.map((key) => db.count('SELECT person FROM records WHERE key = ?', key)).filter(Boolean)
  return {
    ...outcome,
    people: [...new Set(people)].map(formatPersonId),
    queued: db.count('SELECT count(*) FROM queue'),
  }
}
