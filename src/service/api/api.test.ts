import { expect, onTestFinished, test } from 'vitest'
import { z } from 'zod'
import { type ApiOptions, startApi } from './api.ts'

const settings = { protection: { policy: {} }, maxBodyBytes: 1000, port: 0 }

async function start(options: Partial<ApiOptions> = {}) {
  const server = await startApi({ ...settings, ...options })
  onTestFinished(() => void server.close())
  return (path: string, body?: unknown, headers = {}) =>
    fetch(server.url + path, {
      method: body === undefined ? 'GET' : 'POST',
      body: typeof body === 'object' ? JSON.stringify(body) : body,
      headers,
    })
}

test.for([
  ['utf-16', 5, 13],
  ['code-points', 4, 12],
  ['utf-8', 8, 17],
] as const)('detects, with offsets in %s', async ([offsets, from, to]) => {
  const call = await start()
  const { detections } = await (await call('/v1/detect', { text: '😀 à Zoë Ruiz wrote to me.', offsets })).json()
  expect(detections).toMatchObject([{ type: 'PERSON', start: from, end: to, parts: [{ start: from }, { end: to }] }])
})

test('protects text and JSON, and shares nothing between requests', async () => {
  const call = await start()
  expect((await (await call('/v1/protect', { text: 'a@example.com' })).json()).text).toBe('<EMAIL_1>')
  const json = '{"to": "b@example.com", "n": 1.000000000000000000001}'
  expect(await (await call('/v1/protect/json', json)).text()).toBe(json.replace('b@example.com', '<EMAIL_1>'))
  expect(await (await call('/v1/protect/json?mode=redacted', '"b@example.com"')).text()).toBe('"[REDACTED]"')
  expect(await (await call('/v1/protect/json?policy=financial', json)).text()).toBe(json)
})

test.for([
  ['/v1/protect', { text: 1 }, 400],
  ['/v1/protect', { text: '', 'a@example.com': 1 }, 400],
  ['/v1/protect', { text: '', mode: 'deterministic' }, 400],
  ['/v1/detect', 'a@example.com', 400],
  ['/v1/protect/json', '{"to": a@example.com', 400],
  ['/v1/detect', { text: 'a'.repeat(2000) }, 413],
  ['/v1/restore', {}, 404],
] as const)('refuses a bad request to %s', async ([path, body, status]) => {
  const reply = await (await start())(path, body)
  expect(reply.status).toBe(status)
  expect((await reply.json()).error.message).not.toContain('@example')
})

test.for(['/v1/protect', '/v1/protect/json'])('%s warns of a script that it cannot read', async (path) => {
  const call = await start()
  const warningFor = async (text: string) => (await call(path, { text })).headers.get('x-kithwise-warning')
  expect(await warningFor('تحدثت مع سميرة اليوم')).toContain('hidden whole (1 passage)')
  expect(await warningFor('a@example.com')).toBeNull()
})

test('a token guards all but health and the description, and is needed beyond loopback', async () => {
  const token = 'a-token-of-some-length'
  const call = await start({ token })
  const statusWith = async (authorization: string) => (await call('/v1/detect', { text: '' }, { authorization })).status
  expect([await statusWith(''), await statusWith('Bearer wrong'), await statusWith(`Bearer ${token}`)]).toEqual([
    401, 401, 200,
  ])
  expect(await (await call('/health')).json()).toEqual({ status: 'ok' })
  await expect(startApi({ ...settings, host: '0.0.0.0' })).rejects.toThrow('needs a bearer token')
})

test('each operation in the OpenAPI document answers as it says', async () => {
  const call = await start()
  const { paths } = await (await call('/openapi.json')).json()
  expect(Object.keys(paths)).toHaveLength(4)
  for (const [path, { get, post }] of Object.entries(paths)) {
    const reply = await call(path, post && { text: 'Ask Maria Garcia at mg@example.com' })
    expect(reply.status).toBe(200)
    z.fromJSONSchema((get ?? post).responses[200].content['application/json'].schema).parse(await reply.json())
  }
})
