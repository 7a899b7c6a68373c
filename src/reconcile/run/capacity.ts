import { getHeapStatistics } from 'node:v8'
import { KithwiseError } from '../../error.ts'
import { runNeedsMemory, tooManyRecords } from './notices.ts'

export const MOST_RECORDS = 5_000_000

/**
 * Bytes of heap for each record beyond its cells, with eight mapped columns and rounded up. Records whose values
 * change, and those linked to them, are regrouped as objects.
 */
const HEAP_PER_RECORD = { match: 200, compare: 400, regroup: 1400 }
const MEGABYTE = 2 ** 20

/** Refuses in words, before the long work starts, a run that would otherwise end with the heap running out. */
export function refuseIfTooMany(toLoad: number, loaded = 0, work: keyof typeof HEAP_PER_RECORD = 'match'): void {
  const records = toLoad + loaded
  if (records > MOST_RECORDS) throw new KithwiseError('limit', tooManyRecords({ records }))
  const { used_heap_size: used, heap_size_limit: limit } = getHeapStatistics()
  const needed = used + toLoad * HEAP_PER_RECORD[work]
  if (needed <= limit) return
  const megabytes = Math.ceil((1.3 * needed) / MEGABYTE / 1024) * 1024
  throw new KithwiseError('limit', runNeedsMemory({ records, megabytes }))
}
