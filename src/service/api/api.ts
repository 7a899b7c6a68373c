import type { MiddlewareHandler } from 'hono'
import type { z } from 'zod'
import { KithwiseError } from '../../error.ts'
import { isLoopback } from '../../platform/network/gate.ts'
import { bearerToken, sameSecret } from '../../platform/network/guards.ts'
import { type ListenOptions, LOOPBACK, listen, type RunningServer } from '../../platform/network/listen.ts'
import { createDetector, type Detector } from '../../protect/detect/detect.ts'
import { warningsAbout } from '../../protect/detect/languages/notices.ts'
import type { Model } from '../../protect/detect/model/model.ts'
import type { Policy, PolicyName } from '../../protect/detect/policy.ts'
import { readRequestText, refusal } from '../../protect/llm/bodies.ts'
import { parseObject } from '../../protect/llm/json.ts'
import { andThen, finderOf, type ValueSearch } from '../../protect/replace/finder.ts'
import { type DocumentProtector, Protector } from '../../protect/replace/protector.ts'
import type { ProtectOptions } from '../../protect/replace/settings.ts'
import { applyEdits, type Rewriter, type TextContext } from '../../text/edits.ts'
import { JsonPieces } from '../../text/json/json-pieces.ts'
import { lexJson } from '../../text/json/lexer.ts'
import { editPiecesAsync } from '../../text/pieces.ts'
import { baseApp } from '../base-app.ts'
import { inUnit } from './offsets.ts'
import { openApiDocument } from './openapi.ts'
import { DetectRequest, ProtectRequest, ReplacingOptions } from './schemas.ts'

const SHORTEST_TOKEN = 16

export interface ApiOptions extends ListenOptions {
  protection: Omit<ProtectOptions, 'policy'> & { policy: Policy }
  model?: Model
  /** Callers must give it as a bearer token. Needed beyond loopback. */
  token?: string
  maxBodyBytes: number
}

export async function startApi({
  protection,
  model,
  token,
  maxBodyBytes,
  host = LOOPBACK,
  port,
}: ApiOptions): Promise<RunningServer> {
  checkToken(token, host)
  const detectors = new Map<PolicyName | undefined, Detector>()
  const detectorFor = (name?: PolicyName): Detector => {
    const detector =
      detectors.get(name) ?? createDetector({ ...protection.policy, extends: name ?? protection.policy.extends })
    detectors.set(name, detector)
    return detector
  }
  const finderFor = (name?: PolicyName): ValueSearch => finderOf(detectorFor(name), model)
  const openDocument = ({
    policy,
    mode = protection.mode,
    namespace = protection.namespace,
  }: z.infer<typeof ReplacingOptions>): DocumentProtector =>
    new Protector({ ...protection, mode, namespace }, undefined, detectorFor(policy)).openDocument({})
  const read = async <T>(request: Request, schema: z.ZodType<T>): Promise<T> =>
    checked(parseObject(await readRequestText(request, maxBodyBytes)), schema)
  // Bad settings stop the server from starting, and do not wait to fail each request.
  openDocument({})

  const app = baseApp(host)
  app.get('/openapi.json', (context) => context.json(openApiDocument(token !== undefined)))
  if (token !== undefined) app.use(requireToken(token))
  app.post('/v1/detect', async ({ req, json }) => {
    const { text, policy, field, offsets } = await read(req.raw, DetectRequest)
    return json({ detections: inUnit(text, await finderFor(policy).find(text, { field }), offsets) })
  })
  app.post('/v1/protect', async ({ req, json }) => {
    const { text, field, offsets, ...options } = await read(req.raw, ProtectRequest)
    const document = openDocument(options)
    const edits = document.replace(text, await finderFor(options.policy).find(text, { field }), { field })
    return json({ text: applyEdits(text, edits), replacements: inUnit(text, edits, offsets) }, 200, warningOf(document))
  })
  app.post('/v1/protect/json', async ({ req, body }) => {
    const options = checked(req.query(), ReplacingOptions)
    const source = await readRequestText(req.raw, maxBodyBytes)
    const lexemes = source.trim() === '' ? undefined : lexJson(source)
    if (!lexemes) throw new KithwiseError('input', 'The request is not valid JSON.')
    const [document, general] = [openDocument(options), finderFor(options.policy)]
    const texts: { text: string; context: TextContext }[] = []
    const collect: Rewriter = (text, context) => {
      texts.push({ text, context })
      return []
    }
    if (general.among) await editPiecesAsync(new JsonPieces().ofLexemes(lexemes, source), collect)
    const finder = general.among?.(texts) ?? general
    const rewrite: Rewriter = (text, context) =>
      andThen(finder.find(text, context), (found) => document.replace(text, found, context))
    const edits = await editPiecesAsync(new JsonPieces().ofLexemes(lexemes, source), rewrite)
    return body(applyEdits(source, edits), 200, { 'content-type': 'application/json', ...warningOf(document) })
  })
  app.notFound(() => refusal(404, 'usage', 'There is no such route. GET /openapi.json lists them.'))
  return listen(app.fetch, { host, port })
}

/** A header, since a protected JSON document has no room for it. */
function warningOf({ counts = {} }: DocumentProtector): Record<string, string> {
  const warnings = warningsAbout(counts)
  return warnings.length > 0 ? { 'x-kithwise-warning': warnings.join(' ') } : {}
}

function checkToken(token: string | undefined, host: string): void {
  const hint = 'Put one in a variable, as in TOKEN=$(kithwise keygen), and add --token-env TOKEN.'
  if (token === undefined && !isLoopback(host)) {
    throw new KithwiseError('policy', 'Beyond loopback, the server needs a bearer token.', { hint })
  }
  if (token !== undefined && (token.length < SHORTEST_TOKEN || /[^!-~]/.test(token))) {
    throw new KithwiseError(
      'usage',
      `The bearer token needs ${SHORTEST_TOKEN} ASCII characters or more, and no space.`,
      { hint },
    )
  }
}

function requireToken(token: string): MiddlewareHandler {
  return async ({ req }, next) => {
    if (sameSecret(bearerToken(req.header('authorization')), token)) return next()
    const response = refusal(401, 'policy', 'The bearer token is missing or wrong.')
    response.headers.set('www-authenticate', 'Bearer')
    return response
  }
}

function checked<T>(value: unknown, schema: z.ZodType<T>): T {
  if (value === undefined) throw new KithwiseError('input', 'The request is not a JSON object.')
  const result = schema.safeParse(value)
  if (result.success) return result.data
  // The name of an unknown key is the caller's text, which may be personal.
  const problems = result.error.issues.map(({ code, path, message }) =>
    code === 'unrecognized_keys' ? 'a key is not one of those in /openapi.json' : `${path.join('.')}: ${message}`,
  )
  throw new KithwiseError('input', `The request is not valid: ${problems.join('; ')}.`)
}
