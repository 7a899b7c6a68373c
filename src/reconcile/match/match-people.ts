import type { PersonRecord } from '../../person/record.ts'
import { RecordBatch } from '../../person/record-batch.ts'
import { type Helpers, NO_HELPERS, type StartHelpers } from '../../text/parts.ts'
import { blockingRules } from './blocking-rules.ts'
import type { Candidates } from './candidates.ts'
import { encode } from './encode.ts'
import { fit } from './fit.ts'
import { groupEncoded } from './group-people.ts'
import { refuseIfHouseholds } from './households.ts'
import { scoreLinks } from './links.ts'
import { type MatchModel, type Parameters, Weigher } from './model.ts'
import { lookupKeys } from './newcomers.ts'
import { applyProfile, profileOf } from './profile.ts'
import { recordKeys } from './record-keys.ts'
import type { Grouping, Links, MatchCounts, MatchSettings, Progress, Verdicts } from './result.ts'
import { betweenPositions, byNeighbourhood } from './row-order.ts'
import { type SharedRecords, SharedWork } from './shared-work.ts'

export interface MatchOptions {
  verdicts?: Verdicts
  onProgress?: Progress
  startHelpers?: StartHelpers<SharedRecords>
}

export interface MatchResult extends Grouping {
  links: Links
  counts: MatchCounts
  model: MatchModel
  /** What to store so that records can be added later without a whole run: see newcomers.ts. */
  lookupKeys(): Int32Array
}

/** Finds the records that are one person. The people found do not depend on the order of the records. */
export function matchPeople(
  given: readonly PersonRecord[] | RecordBatch,
  settings: MatchSettings,
  options: MatchOptions = {},
): MatchResult {
  const { verdicts = { together: [], apart: [] }, onProgress = () => {} } = options
  onProgress('Finding likely pairs', 0, 1)
  const records = RecordBatch.of(given)
  const encoded = encode(records, byNeighbourhood(records))
  // Grouping sees ids as they were written, just as it does when a verdict later regroups a few records.
  const asWritten = { ...encoded }
  const profile = profileOf(encoded)
  const shares = applyProfile(encoded, profile)
  const keys = recordKeys(encoded)
  const work = new SharedWork(encoded, shares, blockingRules(encoded, keys))
  const helpers = options.startHelpers?.(work.shared) ?? NO_HELPERS

  // A function, so that the candidates are out of memory once it is done.
  function findLinks(): Pick<MatchResult, 'links' | 'counts' | 'model'> {
    const { initial, candidates } = findCandidates(work, helpers, onProgress)
    if (settings.assume.includes('distinct-addresses')) refuseIfHouseholds(candidates)
    onProgress('Learning the weights', 0, 1)
    const fitted = fit(initial, encoded, shares, candidates)
    const model = { ...fitted, samePrior: settings.prior ?? fitted.samePrior, ...profile }
    const weigher = new Weigher(model, shares)
    const { links, counts } = scoreLinks(records, encoded, candidates, weigher, settings, encoded.count, helpers)
    return { links: betweenPositions(links, encoded), counts, model }
  }

  try {
    const found = findLinks()
    onProgress('Grouping people', 0, 1)
    const grouping = groupEncoded(asWritten, found.links, verdicts, settings, helpers)
    return { ...grouping, ...found, lookupKeys: () => lookupKeys(encoded, keys) }
  } finally {
    helpers.close()
  }
}

/** Apart, so that the blocks are out of memory once it is done. */
function findCandidates(
  work: SharedWork,
  helpers: Helpers,
  onProgress: Progress,
): { initial: Parameters; candidates: Candidates } {
  const job = work.prepare(helpers)
  return { initial: job.parameters, candidates: work.score(helpers, job, onProgress) }
}
