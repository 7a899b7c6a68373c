import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { scratchFolder } from '../../test/support/cli.ts'
import { openReview } from '../reconcile/review/open-review.ts'
import { reconcileFiles } from '../reconcile/run/reconcile-files.ts'
import { MOST_UPLOADS, REQUEST_LIMIT_BYTES, UPLOAD_LIMIT_BYTES } from './limits.ts'
import { createApp } from './server.ts'
import { Uploads } from './uploads.ts'

const TOKEN = 'token-of-this-test'
const PEOPLE = { name: 'people.csv', bytes: Buffer.from('first name,last name,dob\nAna,Ruiz,1980-02-13\n') }

// Requests are handed to the app in memory. No socket is opened.
async function openApp(host = '127.0.0.1') {
  const location = { folder: join(scratchFolder(), 'out') }
  const review = await openReview(location)
  onTestFinished(() => review.close())
  const faults: unknown[] = []
  const app = createApp({ review, location, host, onUnexpected: (error) => faults.push(error) }, TOKEN)
  const post = (path: string, body: unknown, headers = {}) =>
    app.request(`/api/${path}`, {
      method: 'POST',
      body: typeof body === 'string' ? body : JSON.stringify(body),
      headers: { authorization: `Bearer ${TOKEN}`, ...headers },
    })
  return { app, post, review, faults, location }
}

test('every route answers 401 without the token, and 403 to another site with it', async () => {
  const { app } = await openApp()
  const routes = [...app.routes.filter(({ method }) => method !== 'ALL'), { method: 'GET', path: '/favicon.ico' }]
  expect(routes.length).toBeGreaterThan(25)
  for (const { method, path } of routes) {
    const status = async (query: string, headers = {}) => (await app.request(path + query, { method, headers })).status
    expect([await status(''), await status('?token=wrong'), await status('', { authorization: 'Bearer x' })]).toEqual([
      401, 401, 401,
    ])
    expect(await status(`?token=${TOKEN}`, { origin: 'https://other.example' })).toBe(403)
    expect(await status(`?token=${TOKEN}`, { host: 'other.example' })).toBe(403)
  }
})

test('the page may load nothing from elsewhere, and is neither cached nor named to other sites', async () => {
  const { headers } = await (await openApp()).app.request(`/?token=${TOKEN}`)
  expect(headers.get('content-security-policy')).toMatch(/^default-src 'none'; script-src 'self';/)
  expect(headers.get('content-security-policy')).not.toMatch(/unsafe|http|\*/)
  expect(Object.fromEntries(headers)).toMatchObject({ 'cache-control': 'no-store', 'referrer-policy': 'no-referrer' })
  expect(headers.has('set-cookie')).toBe(false)
})

test('an upload or a request past its limit is refused before it is read', async () => {
  const { post } = await openApp()
  const upload = await post('upload/reconcile', 'x', { 'content-length': String(UPLOAD_LIMIT_BYTES + 1) })
  expect([upload.status, (await upload.json()).message]).toEqual([413, expect.stringContaining('200 MB')])
  expect((await post('search', '{}', { 'content-length': String(REQUEST_LIMIT_BYTES + 1) })).status).toBe(413)
})

test('the limit is on all waiting files together, and the same file counts once', () => {
  const uploads = new Uploads()
  const bytes = new Uint8Array(UPLOAD_LIMIT_BYTES * 0.6)
  uploads.add('reconcile', { name: 'a.csv', bytes })
  uploads.add('reconcile', { name: 'a.csv', bytes })
  expect(() => uploads.add('protect', { name: 'b.csv', bytes })).toThrow(/up to 200 MB/)
  for (let at = 1; at < MOST_UPLOADS; at++) uploads.add('reconcile', { name: `${at}.csv`, bytes: PEOPLE.bytes })
  expect(() => uploads.add('reconcile', PEOPLE)).toThrow(/2000 files/)
})

test.each([
  ['Año 2025 + más.csv', 'Año 2025 + más.csv'],
  ['../../forms\\a.csv', 'forms/a.csv'],
  ['a\nb.csv', 'a_b.csv'],
])('an upload named %j is held as %j', async (name, held) => {
  const { post } = await openApp()
  await post('upload/reconcile', 'x', { 'x-file-name': encodeURIComponent(name) })
  expect(await (await post('uploads', { tray: 'reconcile' })).json()).toMatchObject([{ name: held, size: 1 }])
})

test.each([
  ['decide', 'not json', 'The request has no valid body.'],
  [
    'decide',
    { left: -1, right: 2, verdict: 'Ana Ruiz', reviewer: ' ' },
    'The request has no valid reviewer, left, verdict.',
  ],
  ['exportedFile', { name: '../workspace.db' }, 'That file is no longer there.'],
  ['upload/reconcile', 'x', 'The upload has no file name.'],
])('%s with %j gets a plain refusal', async (path, body, message) => {
  const response = await (await openApp()).post(path, body)
  expect([response.status, (await response.json()).message]).toEqual([400, message])
})

test("a fault's message, which may quote data, does not reach the page", async () => {
  const { post, review, faults } = await openApp()
  review.contradictions = () => JSON.parse('Ana Ruiz')
  const response = await post('contradictions', {})
  expect([response.status, await response.json()]).toEqual([500, { code: 'unexpected', message: '' }])
  expect(faults).toHaveLength(1)
})

test('an app that other machines can reach stops answering once the workspace is under dv', async () => {
  const { post, location } = await openApp('0.0.0.0')
  expect((await post('state', {})).status).toBe(200)
  await reconcileFiles({ ...location, inputs: [PEOPLE], pack: 'dv' })
  const response = await post('state', {})
  expect([response.status, (await response.json()).code]).toEqual([403, 'policy'])
})

test('an error reaches the page as a notice, in both languages', async () => {
  const { notice } = await (await (await openApp()).post('exportedFile', { name: 'gone.csv' })).json()
  expect(notice).toMatchObject({ code: 'export-gone', text: { es: 'Ese archivo ya no existe.' } })
})

test('a release cannot be saved once the list has changed, and says why', async () => {
  const { post } = await openApp()
  const ask = async (name: string, input = {}) => (await post(name, input)).json()
  const bytes = 'name,email\nAna Ruiz,ana@example.org\nTom Weller,tom@example.org\nIlse Varga,ilse@example.org\n'
  await post('upload/share', bytes, { 'x-file-name': 'people.csv' })
  const releaseKey = await (await post('newKey', {})).text()
  const { id } = await ask('release', { dates: 'year', ages: 'year', changes: [], namespace: '', deny: [], releaseKey })
  await ask('releaseReport', { id })
  const state = async () => [
    (await ask('releaseState', { id })).obstacle?.code,
    (await post('releaseArchive', { id })).ok,
  ]
  expect(await state()).toEqual([undefined, true])
  await ask('merge', { reviewer: 'Ana', left: 'P000001', right: 'P000002' })
  expect(await state()).toEqual(['release-outdated', false])
  await ask('forget', { person: 'P000003' })
  expect(await state()).toEqual(['release-forgotten', false])
})

test('the saved list of other values names no document, and leaves no copy of someone who refuses later', async () => {
  const { post, location } = await openApp()
  const form = (name: string, phone: string) => ({
    name,
    bytes: Buffer.from(`Name: Nell Okafor\nDate of birth: 4/15/1966\nEmail: nell@example.com\nPhone: ${phone}\n`),
  })
  await reconcileFiles({
    ...location,
    inputs: [form('Shelter A.txt', '503-555-0141'), form('Shelter B.txt', '503-555-0188')],
  })
  const saved = await (await post('sideList', { name: 'other_values.csv' })).text()
  expect(saved).toMatch(/555-01\d\d,document-\d/)
  expect(saved).not.toContain('Shelter')

  const bytes = Buffer.from('Name,DOB,Email,Do Not Contact\nNell Okafor,4/15/1966,nell@example.com,Y\n')
  await reconcileFiles({ ...location, inputs: [{ name: 'crm.csv', bytes }] })
  const copy = join(location.folder, 'export', 'other_values.csv')
  expect(existsSync(copy) ? readFileSync(copy, 'utf8') : '').not.toContain('555')
})

test('the list of withheld people is no download under hipaa', async () => {
  const { post, location } = await openApp()
  const bytes = Buffer.from('Name,Email,Consent\nNell Okafor,nell@example.com,No\n')
  await reconcileFiles({ ...location, inputs: [{ name: 'crm.csv', bytes }] })
  const saved = async () => (await post('sideList', { name: 'withheld.csv' })).text()
  expect(await saved()).toContain('P000001')
  await post('tightenPolicy', { pack: 'hipaa' })
  expect(await saved()).toContain('pack-forbids')
})
