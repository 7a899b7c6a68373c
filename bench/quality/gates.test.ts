import { spawnSync } from 'node:child_process'
import { describe, expect, test } from 'vitest'
import { evaluateEquity } from '../../src/evaluate/equity/evaluate-equity.ts'
import { packagePath } from '../../src/platform/package.ts'
import { needCorpus } from '../../test/support/needs.ts'
import { DETECTION_FLOORS, LINKAGE_FLOORS, NOTE_FLOORS } from './floors.ts'
import { measureDetection, measureLinkage } from './measure.ts'
import { recallByOrigin } from './name-origins.ts'
import { measureRefusals } from './refusals.ts'

describe('linkage reaches its floors', () => {
  test.for(LINKAGE_FLOORS)('$name', async (floor, context) => {
    const { shortfalls } = await measureLinkage(needCorpus(context, `linkage/${floor.corpus}`), floor)
    expect(shortfalls).toEqual([])
  })

  test('distinct-addresses is refused where people share homes', async (context) => {
    const floor = { name: '', corpus: '', assume: ['distinct-addresses'], autoRecall: 0 }
    await expect(measureLinkage(needCorpus(context, 'linkage/households'), floor)).rejects.toThrow(/household/)
  })

  test('a floor that is out of reach is reported', async (context) => {
    const floor = { ...LINKAGE_FLOORS[0], autoRecall: 1, mostQueued: 0 }
    expect((await measureLinkage(needCorpus(context, 'linkage/febrl1'), floor)).shortfalls).toHaveLength(2)
  })
})

describe('detection reaches its floors', () => {
  test.for(DETECTION_FLOORS)('$corpus with the policy $policy', async (floor, context) => {
    const { shortfalls } = await measureDetection(needCorpus(context, `detection/dev/${floor.corpus}.jsonl`), floor)
    expect(shortfalls).toEqual([])
  })
})

test('full names of every origin are hidden, in English and in other languages', () => {
  for (const [origin, [full, , , , abroad]] of Object.entries(recallByOrigin())) {
    expect(Math.min(full, abroad), origin).toBeGreaterThanOrEqual(0.95)
  }
})

// The script also reads this machine's logs. They differ from one to the next, so only CI's count.
test('at most 20 false alarms a MB in source code and logs', () => {
  const options = { cwd: packagePath('.'), encoding: 'utf8' } as const
  const { stdout } = spawnSync(process.execPath, ['--import', 'tsx', 'bench/false-alarms.ts'], options)
  const rates = Object.fromEntries(
    [...stdout.matchAll(/^(\w+): ([\d.]+) a MB/gm)].map(([, name, rate]) => [name, Number(rate)]),
  )
  expect(rates.code).toBeLessThanOrEqual(20)
  if (process.env.CI && 'logs' in rates) expect(rates.logs).toBeLessThanOrEqual(20)
})

test('every class of the equity check reaches 95% after review, with no false merge', async () => {
  const { gates, classes } = await evaluateEquity()
  expect(gates.filter(({ passed }) => !passed)).toEqual([])
  // If names went unread, every pair would be queued and the gates would pass.
  for (const { name, autoRecall } of classes.filter(({ name }) => /Baseline|siblings/.test(name)))
    expect(autoRecall.rate, name).toBeGreaterThan(0.9)
  for (const { afterReview, falseMerges } of classes) expect([afterReview.of, falseMerges.of]).toEqual([200, 200])
})

test('notes that nothing was made from reach their floors', () => {
  for (const [kind, { notes, right }] of Object.entries(measureRefusals()))
    expect(right / notes, kind).toBeGreaterThanOrEqual(NOTE_FLOORS[kind])
})
