// The long steps of matching, cut into parts that threads can share. Who did which part changes nothing.

import type { Helpers } from '../../text/parts.ts'
import { type BlockingRule, blockingRules } from './blocking-rules.ts'
import { type Blocks, blockingRoom, blocksOfRule, joinBlocks } from './blocks.ts'
import { type Candidates, createRangeScorer, joinCandidates } from './candidates.ts'
import type { Encoded } from './encode.ts'
import { initialParameters } from './fit.ts'
import { createGrouper, type GroupingJob } from './group-people.ts'
import { createLinker, type LinkingJob } from './links.ts'
import { type Parameters, Weigher } from './model.ts'
import type { Progress } from './result.ts'
import { sketch } from './screen.ts'
import { type SharedTerms, Terms } from './terms.ts'

/** What a helper needs of the records. The large arrays are shared, not copied. */
export interface SharedRecords {
  encoded: Omit<Encoded, 'terms'>
  terms: SharedTerms
  shares: Float32Array
}

interface ScoringJob {
  step: 'score'
  blocks: Blocks
  parameters: Parameters
  sketches: Int32Array
}

export type MatchJob = { step: 'prepare' } | ScoringJob | LinkingJob | GroupingJob

const RECORDS_IN_RANGE = 2048

export class SharedWork {
  readonly #encoded: Encoded
  readonly #shares: Float32Array
  readonly #rules: readonly BlockingRule[]

  static onHelper({ encoded, terms, shares }: SharedRecords): SharedWork {
    const own = { ...encoded, terms: Terms.from(terms) }
    return new SharedWork(own, shares, blockingRules(own))
  }

  constructor(encoded: Encoded, shares: Float32Array, rules: readonly BlockingRule[]) {
    this.#encoded = encoded
    this.#shares = shares
    this.#rules = rules
  }

  get shared(): SharedRecords {
    const { terms, ...encoded } = this.#encoded
    return { encoded, terms: terms.share(), shares: this.#shares }
  }

  /** What does the parts of a job, by their numbers. */
  doerOf(job: MatchJob): (part: number) => unknown {
    if (job.step === 'prepare') return this.#preparer()
    if (job.step === 'link') return createLinker(this.#encoded, new Weigher(job.parameters, this.#shares), job)
    return job.step === 'score' ? this.#rangeScorer(job) : createGrouper(this.#encoded, job)
  }

  /** The first parameters, then each rule's blocks, and last the screen's sketches. */
  #preparer(): (part: number) => Parameters | Int32Array {
    const room = blockingRoom(this.#encoded)
    return (part) => {
      if (part === 0) return initialParameters(this.#encoded, this.#shares)
      return part > this.#rules.length
        ? sketch(this.#encoded)
        : blocksOfRule(this.#encoded, this.#rules[part - 1], room)
    }
  }

  prepare(helpers: Helpers): ScoringJob {
    const parts: (Parameters | Int32Array)[] = []
    helpers.shareParts('matchParts', {
      count: this.#rules.length + 2,
      job: { step: 'prepare' },
      doPart: this.#preparer(),
      receive(result, part) {
        parts[part] = result
      },
    })
    const [parameters, ...ofRules] = parts as [Parameters, ...Int32Array[]]
    const sketches = ofRules.pop() as Int32Array
    return { step: 'score', parameters, sketches, blocks: joinBlocks(this.#encoded.count, ofRules) }
  }

  #rangeScorer({ blocks, parameters, sketches }: ScoringJob): (range: number) => Candidates {
    const { count } = this.#encoded
    const score = createRangeScorer(this.#encoded, blocks, new Weigher(parameters, this.#shares), sketches)
    return (range) => score(range * RECORDS_IN_RANGE, Math.min(count, (range + 1) * RECORDS_IN_RANGE))
  }

  score(helpers: Helpers, job: ScoringJob, onProgress: Progress): Candidates {
    const ranges = new Array<Candidates>(Math.ceil(this.#encoded.count / RECORDS_IN_RANGE))
    let done = 0
    helpers.shareParts('matchParts', {
      count: ranges.length,
      job,
      doPart: this.#rangeScorer(job),
      receive(candidates, range) {
        ranges[range] = candidates
        onProgress('Comparing records', done++, ranges.length)
      },
    })
    return joinCandidates(ranges)
  }
}
