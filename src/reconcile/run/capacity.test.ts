import { expect, test, vi } from 'vitest'
import { MOST_RECORDS, refuseIfTooMany } from './capacity.ts'

vi.mock('node:v8', () => ({ getHeapStatistics: () => ({ used_heap_size: 2 ** 28, heap_size_limit: 2 ** 31 }) }))

test('a run that fits the heap goes ahead, and one that does not is told what to set', () => {
  expect(() => refuseIfTooMany(1_000_000)).not.toThrow()
  expect(() => refuseIfTooMany(3_000_000, 0, 'compare')).not.toThrow()
  expect(() => refuseIfTooMany(3_000_000, 0, 'regroup')).toThrow(
    expect.objectContaining({ code: 'limit', hint: expect.stringMatching(/max-old-space-size=\d+/) }),
  )
})

test('no heap is enough past the stated limit', () => {
  expect(() => refuseIfTooMany(MOST_RECORDS + 1)).toThrow(/5,000,000 is the most/)
})
