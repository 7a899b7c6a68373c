// What a run's helper threads do. Each function is named by the `shareParts` that asks for it.
import { aspectReader, type SharedTable } from '../../person/read-batch.ts'
import { helperSetUp, helpWithParts, type PartsRequest } from '../../platform/threads.ts'
import { lazy } from '../../text/memoize.ts'
import { type MatchJob, type SharedRecords, SharedWork } from '../match/shared-work.ts'
import { batchPacker } from '../workspace/packed-records.ts'

export function readAspects(request: PartsRequest): void {
  helpWithParts(request, () => aspectReader(helperSetUp<SharedTable>()))
}

const work = lazy(() => SharedWork.onHelper(helperSetUp<SharedRecords>()))

export function matchParts(request: PartsRequest): void {
  helpWithParts(request, (job: MatchJob) => work().doerOf(job))
}

export function packBatches(request: PartsRequest): void {
  helpWithParts(request, batchPacker)
}
