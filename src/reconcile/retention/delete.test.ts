import { spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, readFileSync, renameSync, rmdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, expect, test, vi } from 'vitest'
import { inEnglish } from '../../../test/support/notices.ts'
import {
  CLIENTS,
  crowd,
  csv,
  everythingIn,
  HEADER,
  scratchWorkspace,
  withoutIds,
} from '../../../test/support/workspace.ts'
import { temporaryPathFor } from '../../platform/disk/leftovers.ts'
import { exportOutputs } from '../outputs/write-outputs.ts'
import { history } from '../review/history.ts'
import { readInputs } from '../run/read-inputs.ts'
import { matchAndStore } from '../run/reconcile-files.ts'
import { settleRules } from '../run/run-rules.ts'
import { CHAIN_FILE, readChainLines } from '../workspace/audit/chain-file.ts'
import { verifyChain } from '../workspace/audit/verify-chain.ts'
import { chainHead } from '../workspace/journal.ts'
import type { Workspace } from '../workspace/workspace.ts'
import { destroy, forget, removeSource } from './delete.ts'
import { finishInterruptedWork } from './traces.ts'

const DAY = 86_400_000
const by = { reviewer: 'Ottoline' }

afterEach(() => vi.useRealTimers())

test('destroy leaves no value, note, name or file name anywhere, and a certificate', async () => {
  const space = scratchWorkspace()
  const text = csv([...CLIENTS, ...crowd(400, 1, 100)])
  await space.run({ 'safehouse.csv': text })
  const review = await space.review()
  review.decide({ ...space.pair(4, 5), ...by, verdict: 'same', note: 'seen at the clinic' })
  review.correct({ ...by, record: space.key(8), header: 'last_name', value: 'Featherstonehaugh' })
  await review.flush()
  await exportOutputs(space.open(), join(space.out, 'export'))
  const secrets = [
    'quintanilla',
    '1984-03-17',
    '19840317',
    'alder',
    'safehouse',
    'clinic',
    'featherstonehaugh',
    'ottoline',
  ]
  const found = () => secrets.filter((secret) => everythingIn(space.out).includes(secret))

  expect(await destroy(space.open(), 0, { dryRun: true })).toMatchObject({ records: 409, exports: 5 })
  expect(await destroy(space.open(), DAY)).toMatchObject({ records: 0, exports: 0 })
  expect(found()).toEqual(secrets)

  const { certificate } = await destroy(space.open(), 0)
  expect(found()).toEqual([])
  expect(space.open().get('model')).toBeUndefined()
  expect(readFileSync(join(space.root, 'safehouse.csv'), 'utf8')).toBe(text)
  const lines = readChainLines(space.out) ?? []
  expect(JSON.parse(lines.at(-1) ?? '')).toMatchObject({ hash: certificate, event: { kind: 'deletion', records: 409 } })
  expect(verifyChain(lines, { recorded: chainHead(space.open()) }).problems).toEqual([])
  expect(review.overview()).toBeUndefined()

  await space.run({ 'new.csv': csv(CLIENTS) })
  expect(Object.values(space.people())).not.toContain('P000001')
})

test('destroy takes only what is old: sources not read since, and records that left long ago', async () => {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() - 40 * DAY })
  const space = scratchWorkspace()
  await space.run({ 'old.csv': csv(CLIENTS.slice(0, 3)), 'live.csv': csv(CLIENTS.slice(3)) })
  ;(await space.review()).decide({ ...space.pair(4, 5), ...by, verdict: 'different' })
  await space.run({ 'live.csv': csv(CLIENTS.slice(4)) })
  vi.useRealTimers()
  await space.run({ 'live.csv': csv(CLIENTS.slice(4)) })
  const thuy = space.people()[8]

  expect(await destroy(space.open(), 30 * DAY)).toMatchObject({ sources: ['old'], records: 4 })
  expect(everythingIn(space.out)).not.toMatch(/quintanilla|nadia/)
  expect(space.people()[8]).toBe(thuy)
})

test("destroy spares the user's files in the workspace folder, also an export that became an input", async () => {
  const space = scratchWorkspace({ 'out/clients.csv': csv(CLIENTS), 'out/export/mine.txt': 'mine' })
  const spared = ['clients.csv', 'export/resolved.csv', 'export/mine.txt'].map((name) => join(space.out, name))
  await space.run({}, { inputs: [spared[0]] })
  await exportOutputs(space.open(), join(space.out, 'export'))
  await space.run({}, { inputs: [spared[1]] })
  expect(await destroy(space.open(), 0)).toMatchObject({ exports: 4 })
  expect(spared.map(existsSync)).toEqual([true, true, true])
})

test.each([
  ['with ids', String],
  ['with no ids', withoutIds],
])('a forgotten person stays out, and their twin stays in, %s', async (_, shape) => {
  const space = scratchWorkspace()
  await space.run({ 'clients.csv': shape(csv(CLIENTS)) })
  const review = await space.review()
  review.decideAll({ ...by, reason: 'twins', verdict: 'different', note: 'Nadia is the elder', expected: 1 })
  for (const text of ['nadia', 'marisol']) await forget(space.open(), review.search({ text }).items[0].id)
  expect(everythingIn(space.out)).not.toMatch(/nadia|marisol|quintanilla/)
  expect(await space.run({ 'clients.csv': shape(csv(CLIENTS)) })).toMatchObject({ records: 5, people: 5 })

  const edited = shape(csv(CLIENTS.toReversed())).replace('12 Alder Street', '40 Elm Road').replace('Nadia', 'NADIA')
  const overview = await space.run({ 'clients.csv': edited, 'other.csv': shape(csv([CLIENTS[3]])) })
  expect(overview.records).toBe(5)
  expect(inEnglish(overview.warnings).join()).toContain('forgotten: 4')
  expect(everythingIn(space.out)).not.toMatch(/nadia|marisol|quintanilla/)
  expect(review.search({ text: 'beatrice' }).total).toBe(1)
})

test('a source is removed on purpose, and its people keep their ids through their other records', async () => {
  const space = scratchWorkspace()
  await space.run({ 'clients.csv': csv(CLIENTS), 'donors.csv': csv([CLIENTS[7]]) })
  const thuy = space.people()[8]
  await expect(removeSource(space.open(), 'client')).rejects.toThrow('clients')
  await removeSource(space.open(), 'clients')
  expect(space.people('record')).toEqual({ 'donors:8': thuy })
})

test.each([
  ['with ids', String],
  ['with no ids', withoutIds],
])('a removed source leaves no value, and comes back with its ids and verdicts, %s', async (_, shape) => {
  const space = scratchWorkspace()
  const files = { 'clients.csv': shape(csv(CLIENTS)) }
  await space.run(files)
  const review = await space.review()
  review.decideAll({ ...by, reason: 'twins', verdict: 'same', note: 'Nadia changed her name', expected: 1 })
  await review.flush()
  const before = space.people('record')
  await removeSource(space.open(), 'clients')
  expect(everythingIn(space.out)).not.toMatch(/nadia|quintanilla/)
  await space.run({ 'others.csv': csv(crowd(5)) })
  expect(history(space.open()).items).toMatchObject([{ people: [] }])
  await space.run(files)
  expect(space.people('record')).toMatchObject(before)

  await removeSource(space.open(), 'clients')
  await destroy(space.open(), 0)
  expect(everythingIn(space.out)).not.toMatch(/ottoline/)
  expect(space.open().db.count('SELECT count(*) FROM former_records')).toBe(0)
})

test("a document's readings are shown beside its values, and go with them", async () => {
  const space = scratchWorkspace({ 'forms.csv': csv([CLIENTS[7]]) })
  const review = await space.review()
  const { inputTables } = await readInputs(undefined, { inputs: [join(space.root, 'forms.csv')] })
  const crop = new Uint8Array(Buffer.from('pixels of a name'))
  const evidence = [[{ column: 'first_name', confidence: 0.4, document: 'scan-77.pdf', place: 'page 2', crop }]]
  matchAndStore(space.open(), {
    ...settleRules(undefined, {}),
    inputTables: [{ ...inputTables[0], evidence, doubtful: [true] }],
  })
  expect(review.person('P000001').records[0].cells[1].reading).toEqual({
    confidence: 0.4,
    place: 'scan-77.pdf, page 2',
    hasImage: true,
  })
  expect(review.image(space.key(8), 'first_name')).toEqual(crop)
  await forget(space.open(), 'P000001')
  expect(everythingIn(space.out)).not.toMatch(/pixels|scan-77|forms/)
})

test('a deletion takes no refusal away', async () => {
  const space = scratchWorkspace()
  const refusals = csv([`${CLIENTS[7]},no`, `${CLIENTS[8]},no`], `${HEADER},consent`)
  await space.run({ 'refusals.csv': refusals, 'donors.csv': csv([CLIENTS[7]]) })
  await removeSource(space.open(), 'refusals')
  expect(space.read('withheld.csv')).toMatchObject([{ reason: 'revoked' }])
})

test.each([
  ['the same request', (workspace: Workspace) => forget(workspace, 'clients:8')],
  ['any other command', finishInterruptedWork],
])('a deletion that breaks off has no certificate until %s finishes it', async (_, next) => {
  const space = scratchWorkspace()
  await space.run({ 'clients.csv': csv(CLIENTS) })
  const breakOff = (stage: string) => {
    if (stage === 'Writing the files') throw new Error('stopped')
  }
  await expect(forget(space.open(), 'clients:8', { onProgress: breakOff })).rejects.toThrow('stopped')
  const certificates = () => (readChainLines(space.out) ?? []).filter((line) => line.includes('"deletion"'))
  expect(everythingIn(space.out)).toContain('thuy')
  expect(certificates()).toEqual([])

  const result = await next(space.open())
  expect(everythingIn(space.out)).not.toContain('thuy')
  expect(certificates()).toHaveLength(1)
  expect(JSON.stringify(result)).toContain(JSON.parse(certificates()[0]).hash)
})

test('a deletion sweeps up what killed commands left, also where exports went', async () => {
  const space = scratchWorkspace({ 'out/a/b/.notes.txt.0123456789ab.tmp': 'Thuy', 'out/.mine.tmp': 'keep' })
  await space.run({ 'clients.csv': csv(CLIENTS) })
  const elsewhere = join(space.root, 'elsewhere')
  await exportOutputs(space.open(), elsewhere)
  const ofLiving = temporaryPathFor(join(elsewhere, 'people.csv'))
  const ofDead = ofLiving.replace(`-${process.pid}-`, `-${spawnSync(process.execPath, ['-v']).pid}-`)
  for (const path of [ofLiving, ofDead]) writeFileSync(path, 'Thuy')

  await forget(space.open(), 'clients:8')
  expect(everythingIn(space.out)).not.toContain('thuy')
  expect([ofLiving, ofDead, join(space.out, '.mine.tmp')].map(existsSync)).toEqual([true, false, true])
})

test('a forget that stopped before its certificate reached the chain can be repeated', async () => {
  const space = scratchWorkspace()
  await space.run({ 'clients.csv': csv(CLIENTS) })
  const workspace = space.open()
  const chain = join(workspace.folder, CHAIN_FILE)
  // The last step before the certificate.
  vi.spyOn(workspace.db, 'emptyLog').mockImplementationOnce(() => {
    renameSync(chain, `${chain}.aside`)
    mkdirSync(chain)
    return true
  })
  await expect(forget(workspace, 'clients:8')).rejects.toThrow(CHAIN_FILE)
  rmdirSync(chain)
  renameSync(`${chain}.aside`, chain)

  const { certificate } = await forget(workspace, 'clients:8')
  const deletions = readChainLines(workspace.folder).filter((line) => line.includes('"deletion"'))
  expect(deletions).toEqual([expect.stringContaining(certificate)])
})
