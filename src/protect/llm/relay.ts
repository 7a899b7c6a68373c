import { KithwiseError } from '../../error.ts'
import { createDetector } from '../detect/detect.ts'
import { warningsAbout } from '../detect/languages/notices.ts'
import { finderOf, type ValueSearch } from '../replace/finder.ts'
import { asOllamaError, errorResponse, MEGABYTE, readBytes, readRequestText } from './bodies.ts'
import { headersForUpstream } from './headers.ts'
import { callerOf } from './memory/caller.ts'
import { type Exchange, permissionsOf, type RelayOptions, withDefaults } from './options.ts'
import type { LooseTokens } from './reply/loose-tokens.ts'
import { restoreReply } from './reply/restore-reply.ts'
import { type ExpectedReply, RequestProtector } from './request/protect-request.ts'
import { createRouter, type Route } from './routes.ts'

const DEFAULT_BODY_LIMIT = 16 * MEGABYTE

/** Paging, versions and credentials. */
const KNOWN_PARAMETERS = ['beta', 'api-version', 'key', 'limit', 'order', 'after', 'after_id', 'before_id']

export interface Target {
  /** The request's path from the API's root, such as `/v1/chat/completions`. */
  path: string
  /** Where it goes, if that differs from request to request. */
  origin?: string
  /** Makes the call. It must follow no redirect. */
  send(init: RequestInit): Promise<Response>
}

/** Answers a request through the upstream. It rejects only when the caller has aborted. */
export type Relay = (request: Request, target: Target) => Promise<Response>

export function createRelay(options: RelayOptions): Relay {
  const {
    model,
    allowUninspected = [],
    allowRoutes = [],
    maxBodyBytes = DEFAULT_BODY_LIMIT,
    onExchange,
    ...rest
  } = options
  const protection = withDefaults(rest)
  const detector = createDetector(protection.policy)
  const permissions = permissionsOf(protection, detector.policy, allowUninspected)
  const finder: ValueSearch = model
    ? finderOf(detector, model)
    : { find: (text, { field }) => detector.detect(text, { field, isCompletedLater: true }), scanner: detector.scanner }
  const protector = new RequestProtector(protection, detector, finder, permissions)
  const routeOf = createRouter(allowRoutes)
  let salt: Uint8Array | undefined

  async function outgoing(
    request: Request,
    route: Route,
    exchange: Exchange,
    origin: string | undefined,
  ): Promise<{ body?: BodyInit; expected?: ExpectedReply }> {
    if (route.name !== 'allowed') checkQuery(request)
    if (!route.request)
      return { body: request.body ? await readBytes(request, maxBodyBytes, 'The request') : undefined }
    const json = await readRequestText(request, maxBodyBytes)
    // Edge runtimes give no random bytes outside a request.
    salt ??= crypto.getRandomValues(new Uint8Array(32))
    const safe = await protector.protect(json, route.request, callerOf(request, salt, origin), Boolean(route.events))
    exchange.replaced = safe.counts
    exchange.warnings = warningsAbout(safe.counts)
    return { body: safe.json, expected: safe.expected }
  }

  function checkQuery({ url }: Request): void {
    for (const [field, value] of new URL(url).searchParams) {
      if (KNOWN_PARAMETERS.includes(field)) continue
      if (detector.detect(value, { field }).length + detector.detect(field).length === 0) continue
      throw new KithwiseError('policy', 'The query string holds personal data, so the request was not sent.')
    }
  }

  return async (request, { path, origin, send }) => {
    const { method, signal } = request
    const route = routeOf(method, path)
    const exchange: Exchange = {
      route: route?.name ?? 'unknown',
      status: 0,
      wasSent: false,
      replaced: {},
      restored: 0,
      unknownTokens: [],
      warnings: [],
    }
    const finish = (status: number, tokens?: LooseTokens): void =>
      onExchange?.({
        ...exchange,
        status,
        restored: tokens?.restored ?? 0,
        unknownTokens: [...(tokens?.unknown ?? [])],
      })
    try {
      if (!route) throw unknownRoute()
      const { body, expected } = await outgoing(request, route, exchange, origin)
      const tokens = expected?.tokens
      const headers = headersForUpstream(request.headers)
      if (route.request) headers.set('content-type', 'application/json')
      exchange.wasSent = true
      const reply = await send({ method, headers, body, signal, redirect: 'manual' })
      if (reply.ok) expected?.onAccepted()
      return await restoreReply(reply, route.events && tokens && { tokens, events: route.events }, () =>
        finish(reply.status, tokens),
      )
    } catch (error) {
      const response = errorResponse(error)
      finish(signal.aborted ? CLIENT_LEFT : response.status)
      if (signal.aborted) throw error
      return OLLAMA_PATH.test(path) ? asOllamaError(response) : response
    }
  }
}

const OLLAMA_PATH = /\/api\/[a-z]+$/

/** As nginx logs it. */
const CLIENT_LEFT = 499

function unknownRoute(): KithwiseError {
  return new KithwiseError('policy', 'Kithwise does not know this route, so the request was not sent.', {
    hint: '--allow-route "METHOD /path" would pass it on with no protection: any personal data in it would go out in clear.',
  })
}
