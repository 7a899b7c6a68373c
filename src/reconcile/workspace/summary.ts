import type { DateOrder, Field } from '../../person/fields.ts'
import type { Notice } from '../../text/notice.ts'
import type { ConsentUse } from '../consent/read-consent.ts'
import type { Assumption, MatchCounts, Reason } from '../match/result.ts'

export interface FieldQuality {
  field: string
  /** The header. */
  column?: string
  present: number
  understood: number
  /** Of those present, the values that only say "missing". */
  placeholders?: number
}

export interface SourceSummary {
  /** As in members.csv. */
  name: string
  file: string
  records: number
  /** `kept`: left out of the last run, and still in the workspace. */
  status: 'new' | 'changed' | 'unchanged' | 'kept'
  renamedFrom?: string
  idColumn?: string
  dateOrder?: DateOrder
  /** Every column. One with no field passes through. */
  columns: { header: string; field?: Field; consent?: ConsentUse }[]
  /** Where every row of the file went: `read`, `blank`, `title` and so on. */
  rows?: Readonly<Record<string, number>>
  quality: FieldQuality[]
}

export interface Changes {
  recordsAdded: number
  recordsEdited: number
  recordsRemoved: number
  /** Of sources that were read before: those that are new, gone, or read as something else. */
  columnsChanged?: number
  peopleAdded: number
  /** They had left, and have their ids again. */
  peopleReturned?: number
  /** Ids that were folded into another. */
  peopleMerged: number
  /** New ids for records that had been part of another person. */
  peopleSplit: number
  peopleRemoved: number
}

/** The workspace as it stands, with the details of its last run. It holds no field values. */
export interface Overview {
  records: number
  people: number
  /** Items in the review queue. */
  review: number
  reviewByReason: Partial<Record<Reason, number>>
  /** The queue as questions: pairs that hang together count once. */
  questions: number
  /** Largest gain first. The gain is how many people fewer there are if every answer is yes. */
  questionsByReason: { reason: Reason; questions: number; gain: number }[]
  /** Rows that stand for no person: anonymous gifts, withdrawals and deleted rows. */
  nobody: number
  /** Pairs that reviewers have decided. */
  verdicts: number
  contradictions: number
  /** People whom consent keeps out, as of the last time that the files were written. */
  withheld: number
  /** Of the others, likewise: the dead, and the living with an opt-out. */
  deceased: number
  optedOut: number
  sources: SourceSummary[]
  pairs: MatchCounts
  thresholds: { auto: number; review: number }
  assume: readonly Assumption[]
  /** Since the run before. Absent after a first run. */
  changes?: Changes
  /** Records that were matched under an earlier run's weights, without fitting them again. */
  addedSinceFit?: number
  warnings: (Notice | string)[]
  ranAt: string
  policy: PolicySummary
}

export interface PolicySummary {
  pack: string
  secondReviewer: boolean
  noEgress: boolean
  encrypted: boolean
}
