import type { PolicyName } from '../../src/protect/detect/policy.ts'
import type { Assumption } from '../../src/reconcile/match/result.ts'

/** What a release must reach on one corpus. Shares run from 0 to 1. */
export interface LinkageFloor {
  name: string
  /** Under linkage/ in the corpora's folder. */
  corpus: string
  /** The folder has `files/`, to be reconciled together, and its truth names rows by `source, row`. */
  hasManyFiles?: boolean
  assume?: Assumption[]
  withoutBirthDates?: boolean
  /** Where this is absent, a single false merge fails. */
  precision?: number
  autoRecall: number
  afterReview?: number
  mostQueued?: number
  queuePrecision?: number
}

export const LINKAGE_FLOORS: readonly LinkageFloor[] = [
  { name: 'febrl1', corpus: 'febrl1', autoRecall: 0.84, afterReview: 0.997, mostQueued: 80 },
  { name: 'febrl2', corpus: 'febrl2', autoRecall: 0.795, afterReview: 0.997, mostQueued: 200 },
  { name: 'febrl3', corpus: 'febrl3', autoRecall: 0.764, afterReview: 0.997, mostQueued: 600 },
  { name: 'febrl4', corpus: 'febrl4', autoRecall: 0.84, afterReview: 0.997, mostQueued: 780 },
  { name: 'households', corpus: 'households', autoRecall: 0.92, afterReview: 0.994, queuePrecision: 0.9 },
  { name: 'nonprofit', corpus: 'nonprofit', hasManyFiles: true, autoRecall: 0.78, afterReview: 0.993 },
  { name: 'historical-50k', corpus: 'historical-50k', precision: 0.997, autoRecall: 0.43, afterReview: 0.92 },
  { name: 'febrl4 without birth dates', corpus: 'febrl4', withoutBirthDates: true, autoRecall: 0.74 },
  { name: 'febrl3, distinct-addresses', corpus: 'febrl3', assume: ['distinct-addresses'], autoRecall: 0.993 },
  { name: 'febrl4, distinct-addresses', corpus: 'febrl4', assume: ['distinct-addresses'], autoRecall: 0.993 },
]

export interface DetectionFloor {
  /** Under detection/dev/ in the corpora's folder, without ".jsonl". */
  corpus: string
  policy: PolicyName
  joinedF1?: number
  asLabelledF1?: number
  hidden?: number
  mostOverHidden?: number
}

export const DETECTION_FLOORS: readonly DetectionFloor[] = [
  { corpus: 'openpii', policy: 'default', joinedF1: 0.93, hidden: 0.98, mostOverHidden: 0.025 },
  ...Object.entries({ nemotron: 0.93, payloads: 0.955, presidio: 0.885, prose: 0.735 }).map(
    ([corpus, joinedF1]): DetectionFloor => ({ corpus, policy: 'default', joinedF1, mostOverHidden: 0.025 }),
  ),
  // Its labels leave most handles out, and those count as hidden in excess.
  { corpus: 'social', policy: 'default', joinedF1: 0.61, hidden: 0.805, mostOverHidden: 0.04 },
  ...Object.entries({
    'nouns-es': [0.91, 0.035],
    'nouns-fr': [0.96, 0.035],
    'prose-pt': [0.95, 0.035],
    'nouns-it': [0.965, 0.05],
    'nouns-nl': [0.915, 0.05],
    'nouns-de': [0.86, 0.05],
    'nouns-ru': [0.955, 0.05],
    'prose-zh': [0.89, 0.07],
  }).map(
    ([corpus, [hidden, mostOverHidden]]): DetectionFloor => ({ corpus, policy: 'default', hidden, mostOverHidden }),
  ),
  { corpus: 'clinical-es', policy: 'default', joinedF1: 0.915, hidden: 0.985, mostOverHidden: 0.015 },
  { corpus: 'openpii', policy: 'strict', asLabelledF1: 0.94, hidden: 0.97 },
]

/** The share of notes of each kind that must be read right. */
export const NOTE_FLOORS = { all: 0.92, deceased: 0.78, some: 0.84, none: 0.985 }
