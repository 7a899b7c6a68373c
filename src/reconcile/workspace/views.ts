import type { Field } from '../../person/fields.ts'
import type { PartyKind } from '../../person/record.ts'
import type { PairExplanation, Reason } from '../match/result.ts'

/** A record's number in the workspace. It is stable across runs and says nothing about anyone, so it may go in a URL. */
export type RecordKey = number

export type QueueEntry = [a: RecordKey, b: RecordKey, probability: number, reason: Reason]

/** Such as "P000042". Stable across runs, and never given to anyone else. */
export type PersonId = string

export type Verdict = 'same' | 'different' | 'unsure'

export interface Page<T> {
  total: number
  items: T[]
}

export interface Paging {
  offset?: number
  limit?: number
}

export interface CellView {
  /** The header in the record's own file. */
  header: string
  /** The column of resolved.csv that it goes to. Cells of two records line up by this. */
  column: string
  field?: Field
  value: string
  /** What the file says, if a reviewer has corrected it. */
  original?: string
  /** The value was not understood. Only a person's own page says so. */
  unreadable?: boolean
  /** A reviewer chose this cell as the person's value. */
  chosen?: boolean
  /** An id or a consent. Rules decide what the person's row holds there, so it can be neither corrected nor chosen. */
  fixed?: boolean
  /** For a value read from a document: from 0 to 1, and where it stood. */
  reading?: { confidence: number; place: string; excerpt?: string; hasImage: boolean }
}

export interface RecordView {
  key: RecordKey
  /** As in members.csv. It may identify someone. */
  record: string
  source: string
  row: number
  /** As the matcher read it: YYYYMMDD with "?" for each unknown digit, or empty. */
  birthDate: string
  cells: CellView[]
}

/** Enough to recognize a person in a list, in the user's own spelling. */
export interface PersonCard {
  id: PersonId
  name: string
  birthDate: string
  address: string
  contact: string
  recordCount: number
  /** Absent for one person. */
  kind?: Exclude<PartyKind, 'person'>
}

export interface PersonView extends PersonCard {
  /** The person's row of resolved.csv. */
  values: { column: string; field?: Field; value: string }[]
  records: RecordView[]
}

export interface VerdictView {
  /** What `undo` takes. */
  action: number
  left: RecordKey
  right: RecordKey
  verdict: Verdict
  reviewer: string
  note: string
  at: string
}

export interface QueueItem {
  left: RecordKey
  right: RecordKey
  probability: number
  reason: Reason
  leftPerson: PersonCard
  rightPerson: PersonCard
  /** This reviewer has said "not sure". Such items come last. */
  unsure: boolean
}

export interface PairView {
  left: RecordKey
  right: RecordKey
  leftPerson: PersonView
  rightPerson: PersonView
  explanation: PairExplanation
  /** `rejected`: a verdict keeps these two people apart. `apart`: nothing links them closely enough. */
  status: 'merged' | 'queued' | 'rejected' | 'apart'
  /** Why the two people are queued, if they are. */
  reason?: Reason
  /** Between the two people. Where two reviewers are needed, another's open verdict is left out. */
  verdicts: VerdictView[]
}

export interface MergeView {
  left: RecordKey
  right: RecordKey
  explanation: PairExplanation
  /** Empty if the merge was automatic. */
  verdicts: VerdictView[]
}

export interface PersonDetail extends PersonView {
  /** The pairs that hold the person together. */
  merges: MergeView[]
  queued: QueueItem[]
  /** Rejections that keep other records out. */
  rejections: VerdictView[]
  /** Ids that were folded into this person, or that it was split from. */
  formerIds: PersonId[]
}

/** An approval that cannot take effect. The rejection holds until one of them is undone. */
export interface Contradiction {
  leftPerson: PersonCard
  rightPerson: PersonCard
  approvals: VerdictView[]
  rejections: VerdictView[]
}

export interface Household {
  id: string
  /** The people whom a reviewer put here. */
  byHand: PersonId[]
  address: string
  people: PersonCard[]
}

export type ActionKind = Verdict | 'split' | 'correct' | 'choose'

export interface ActionView {
  id: number
  kind: ActionKind
  reviewer: string
  note: string
  at: string
  undone: boolean
  /** How many pairs or cells it covers. */
  count: number
  /** The people of its first few pairs or cells, as they are now. */
  people: PersonCard[]
  /** Its first few pairs, each record under the name that it has itself. The id is its person's now. */
  pairs: (PersonCard & Pick<RecordView, 'source' | 'row'>)[][]
  /** Of a `same` that left entries out: the pairs that it parted, which `count` and `pairs` do not include. */
  keptApart?: Pick<ActionView, 'count' | 'pairs'>
  /** `from` is what the file says. A choice of the value to keep has no `to`. */
  edits: { header: string; from: string; to?: string }[]
}

/** What no undo takes back. Of a forgotten person, only the id is left. */
export interface FinalAct {
  kind: 'lift' | 'forget'
  person: PersonId
  at: string
  card?: PersonCard
  reviewer?: string
  note?: string
}

/** What a reviewer's action did. It is on disk by the time this is returned. */
export interface Outcome {
  /** What `undo` takes. */
  action: number
  /** Of several pairs, the least that came of any. `waiting`: a second reviewer must agree. `contradicted`: a rejection keeps the approval from taking effect. */
  effect: 'merged' | 'apart' | 'waiting' | 'contradicted' | 'saved' | 'undone'
  /** How many pairs or cells it covers. */
  count: number
  /** The people that its first pair or cell now belongs to. */
  people: PersonId[]
  /** Of a verdict on a whole set: how many of its pairs were left in the queue. */
  leftOut?: number
  /** Likewise, how many merged, where not all did. */
  merged?: number
  /** Items left in the whole queue. */
  queued: number
}
