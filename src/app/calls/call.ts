import { z } from 'zod'
import { KithwiseError } from '../../error.ts'
import type { ReviewSession } from '../../reconcile/review/review-session.ts'
import type { WorkspaceLocation } from '../../reconcile/workspace/workspace.ts'
import type { ReleaseReport } from '../../share/report.ts'
import { LONGEST_NOTE, LONGEST_REVIEWER_NAME } from '../limits.ts'
import { invalidRequest } from '../notices.ts'
import type { Runner } from '../runner.ts'
import type { Uploads } from '../uploads.ts'
import type { Draft, DraftName } from './drafts.ts'

export interface Services {
  review: ReviewSession
  location: WorkspaceLocation
  uploads: Uploads
  runner: Runner
  drafts: Map<DraftName, Draft>
  /** What one tab wants back after a reload, by a ticket that only it knows. */
  keptForTabs: Map<string, unknown>
  /** The latest release, by an id that only its maker was given. Forgetting a person deletes its archive. */
  releases: Map<string, { archive?: Uint8Array; revision: number }>
  /** How each release ends, by that id, so that a page that was reloaded meanwhile can wait for it again. */
  releaseReports: Map<string, Promise<ReleaseReport>>
}

/** Something that the page can ask for. The client takes its types from these, so the two cannot drift apart. */
export interface Call<Schema extends z.ZodType, Output> {
  schema: Schema
  answer(services: Services, body: unknown): Output
}

export function call<Schema extends z.ZodType, Output>(
  schema: Schema,
  handle: (services: Services, input: z.output<Schema>) => Output,
): Call<Schema, Output> {
  return {
    schema,
    answer(services, body) {
      const parsed = schema.safeParse(body)
      if (parsed.success) return handle(services, parsed.data)
      const names = new Set(parsed.error.issues.map(({ path }) => String(path[0] ?? 'body')))
      throw new KithwiseError('usage', invalidRequest({ names: [...names] }))
    },
  }
}

/** An answer that is sent as bytes, not as JSON. */
export class Download {
  readonly name: string
  readonly content: Uint8Array | string

  constructor(name: string, content: Uint8Array | string) {
    this.name = name
    this.content = content
  }
}

export const nothing = z.object({})
export const count = z.int().nonnegative()
export const reviewer = z.string().trim().min(1).max(LONGEST_REVIEWER_NAME)
export const signed = z.object({ reviewer, note: z.string().trim().max(LONGEST_NOTE).optional() })
export const paged = z.object({ offset: count, limit: count.max(200) })
