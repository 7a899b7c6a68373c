import { Hono } from 'hono'
import { isLoopback } from '../platform/network/gate.ts'
import { newToken, sameSiteOnly } from '../platform/network/guards.ts'
import { listen, type RunningServer } from '../platform/network/listen.ts'
import { permit, policyOf } from '../reconcile/consent/packs.ts'
import type { ReviewSession } from '../reconcile/review/review-session.ts'
import type { WorkspaceLocation } from '../reconcile/workspace/workspace.ts'
import { apiRoutes } from './api.ts'
import { describeFailure, FAILURE_STATUS, type Failure } from './failure.ts'
import { pageRoutes } from './page.ts'
import { Runner } from './runner.ts'
import { neverCached, strictHeaders, tokenRequired } from './safety.ts'
import { Uploads } from './uploads.ts'

export interface AppOptions {
  review: ReviewSession
  /** Of the session's workspace. */
  location: WorkspaceLocation
  host: string
  /** Gets the errors that are faults of the program. The page is told only that one happened. */
  onUnexpected(error: unknown): void
}

export function createApp({ review, location, host, onUnexpected }: AppOptions, token: string): Hono {
  const describe = (error: unknown): Failure => describeFailure(error, onUnexpected)
  return new Hono()
    .use(strictHeaders, neverCached, sameSiteOnly(host), tokenRequired(token))
    .use((_, next) => {
      // Asked each time, because a run can tighten the pack while the app is open.
      refuseIfExposed(review, host)
      return next()
    })
    .route('/', pageRoutes(token))
    .route(
      '/api',
      apiRoutes({
        review,
        location,
        uploads: new Uploads(),
        runner: new Runner(describe),
        drafts: new Map(),
        keptForTabs: new Map(),
        releases: new Map(),
        releaseReports: new Map(),
      }),
    )
    .onError((error, context) => {
      const failure = describe(error)
      return context.json(failure, FAILURE_STATUS[failure.code])
    })
}

/** The URL that comes back holds the token: whoever has it can use the app until it stops. */
export async function startApp(options: AppOptions & { port: number }): Promise<RunningServer> {
  refuseIfExposed(options.review, options.host)
  const token = newToken()
  const server = await listen(createApp(options, token).fetch, options)
  return { ...server, url: `${server.url}/?token=${token}` }
}

function refuseIfExposed(review: ReviewSession, host: string): void {
  if (!isLoopback(host)) permit(policyOf(review.policy()), 'listen-beyond-loopback')
}
