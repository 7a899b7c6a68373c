import { z } from 'zod'
import { call, count, type Services } from './call.ts'
import { releasePlan } from './share.ts'

const DRAFT_NAMES = ['run', 'protect', 'release', 'releaseWords', 'sources'] as const
export type DraftName = (typeof DRAFT_NAMES)[number]

/** What the user has chosen for the waiting files. It lasts as they do: in memory, through a reload and into other tabs. */
export interface Draft {
  /** Grows with each change, so that an answer that comes late cannot undo a choice. */
  stamp: number
  value: unknown
}

/** A release's plan holds no values, and is kept in the workspace for next month. */
export function draftsOf({ drafts, review }: Services): Partial<Record<DraftName, Draft>> {
  const { data: plan } = releasePlan.safeParse(review.releaseSetUp()?.plan)
  return { ...(plan && { release: { stamp: 1, value: plan } }), ...Object.fromEntries(drafts) }
}

const ticket = z.string().max(100)

export const DRAFT_CALLS = {
  keepForTab: call(
    z.object({ ticket, replaces: ticket.optional(), value: z.unknown().optional() }),
    ({ keptForTabs }, request) => {
      keptForTabs.delete(request.replaces ?? request.ticket)
      if (request.value !== undefined) keptForTabs.set(request.ticket, request.value)
    },
  ),
  keptForTab: call(z.object({ ticket }), ({ keptForTabs }, request) => ({ value: keptForTabs.get(request.ticket) })),
  keepDraft: call(
    z.object({ name: z.enum(DRAFT_NAMES), stamp: count, value: z.unknown() }),
    ({ drafts, review }, { name, ...draft }) => {
      if (draft.stamp < (drafts.get(name)?.stamp ?? 0)) return
      drafts.set(name, draft)
      const plan = name === 'release' && releasePlan.safeParse(draft.value).data
      if (plan) review.keepReleaseSetUp({ plan })
    },
  ),
}
