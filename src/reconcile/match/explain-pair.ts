import type { PersonRecord } from '../../person/record.ts'
import { RecordBatch } from '../../person/record-batch.ts'
import { createPairComparison } from './compare/pair.ts'
import { COMPARISONS, levelAt } from './comparisons.ts'
import { encode } from './encode.ts'
import { createJudge, describeFinding, reasonOf } from './guards.ts'
import { createLinkScorer } from './links.ts'
import { type MatchModel, Weigher } from './model.ts'
import { mayMerge } from './probability.ts'
import { applyProfile } from './profile.ts'
import { faintBelow } from './queue.ts'
import type { FieldEvidence, MatchSettings, PairExplanation } from './result.ts'

export interface ScoredPair {
  probability: number
  signs: number
  /** Each comparison's m/u. */
  ratios: Float64Array
}

/** The link that a run would give two records, for one whose values were corrected since. */
export function scorePair(
  model: MatchModel,
  left: PersonRecord,
  right: PersonRecord,
  settings: MatchSettings,
): ScoredPair {
  const records = RecordBatch.of([left, right])
  const encoded = encode(records)
  const weigher = new Weigher(model, applyProfile(encoded, model))
  const pattern = createPairComparison(encoded)(0, 1)
  return { ...createLinkScorer(records, encoded, weigher, settings)(pattern, 0, 1), ratios: weigher.ratios }
}

/** Judges two records on their own: their other records, rivals and verdicts are not considered. */
export function explainPair(
  model: MatchModel,
  left: PersonRecord,
  right: PersonRecord,
  settings: MatchSettings,
): PairExplanation {
  const { probability, signs, ratios } = scorePair(model, left, right, settings)
  const ruling = createJudge(settings)(signs)
  const patternAsWritten = createPairComparison(encode([left, right]))(0, 1)

  const evidence = COMPARISONS.map(({ field, levels }, index): FieldEvidence => {
    const level = levelAt(signs, index)
    if (level === 0 && levelAt(patternAsWritten, index) !== 0) {
      return { field, level: 'crowded', description: 'so many people give this value that it says nothing', weight: 0 }
    }
    return {
      field,
      level: levels[level].key,
      description: levels[level].description,
      weight: Math.log2(ratios[index]),
    }
  })
  const finding = describeFinding(signs)
  const seen = { probability, evidence, ...(finding && { finding }) }
  if (mayMerge(probability, ruling)) return { ...seen, band: 'merge' }
  return {
    ...seen,
    band: probability >= faintBelow(settings) ? 'review' : 'leave',
    reason: reasonOf(ruling),
  }
}
