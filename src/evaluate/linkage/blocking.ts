import { blockingRules } from '../../reconcile/match/blocking-rules.ts'
import { type Blocks, buildBlocks, createMateFinder } from '../../reconcile/match/blocks.ts'
import { eraseCrowdedValues } from '../../reconcile/match/crowded.ts'
import { encode } from '../../reconcile/match/encode.ts'
import type { LinkageRun } from './run-matcher.ts'

export interface RuleYield {
  rule: string
  pairs: number
  truePairs: number
  /** True pairs that no other rule yields. */
  onlyHere: number
}

export interface Blocking {
  rules: RuleYield[]
  /** For true pairs only. */
  wasBlocked(left: number, right: number): boolean
}

const SEVERAL_RULES = -1

function forEachDistinctPair(blocks: Blocks, count: number, visit: (left: number, right: number) => void): void {
  const { matesOf } = createMateFinder(blocks, count)
  for (let left = 0; left < count; left++) for (const right of matesOf(left).view()) visit(left, right)
}

/** Builds the run's blocks again, one rule at a time. */
export function traceBlocking({ records, truth, match }: LinkageRun): Blocking {
  const encoded = encode(records)
  eraseCrowdedValues(encoded, match.model.crowded)
  const ruleOfTruePair = new Map<number, number>()
  const rules = blockingRules(encoded).map((rule, position) => {
    const found: RuleYield = { rule: rule.name, pairs: 0, truePairs: 0, onlyHere: 0 }
    forEachDistinctPair(buildBlocks(encoded, [rule]), records.length, (left, right) => {
      found.pairs++
      if (truth[left] !== truth[right]) return
      found.truePairs++
      const pair = left * records.length + right
      ruleOfTruePair.set(pair, ruleOfTruePair.has(pair) ? SEVERAL_RULES : position)
    })
    return found
  })
  for (const position of ruleOfTruePair.values()) if (position !== SEVERAL_RULES) rules[position].onlyHere++
  return { rules, wasBlocked: (left, right) => ruleOfTruePair.has(left * records.length + right) }
}
