/** Facts about the data that only its owner can vouch for. */
export const ASSUMPTIONS = ['unique-per-file', 'distinct-addresses'] as const
export type Assumption = (typeof ASSUMPTIONS)[number]

export interface MatchSettings {
  /** At or above this probability a pair merges, unless a guard holds it back. */
  auto: number
  /** At or above this probability a pair that did not merge is queued. */
  review: number
  /** The chance that two records taken at random are one person. Estimated when absent. */
  prior?: number
  assume: readonly Assumption[]
  /** Whether a name and an address, with nothing else agreeing, are enough to merge. */
  mergeOnNameAndAddress: boolean
}

export const DEFAULT_SETTINGS: MatchSettings = { auto: 0.97, review: 0.05, assume: [], mergeOnNameAndAddress: true }

/** Two positions in the list of records. */
export type Pair = readonly [left: number, right: number]

/** Reviewers' verdicts in force. `apart` always holds, also through third records. */
export interface Verdicts {
  together: readonly Pair[]
  apart: readonly Pair[]
}

/** The scored pairs that were kept, as columns. */
export interface Links {
  left: Int32Array
  right: Int32Array
  probability: Float64Array
  /** Bit flags for what was seen in the pair. Only the matcher reads them. */
  signs: Int32Array
}

/** Why a pair needs a reviewer, in plain words. The keys are stable, for filters and translations. */
export const REASONS = {
  twins: 'same birth date and address or contact, different first names: may be twins',
  'first-name': 'the first names differ: may be relatives, or one person known by two names',
  generation: 'the names fit, but the birth dates differ: may be a parent and child',
  namesake: 'name and address fit, but the emails differ and only one row has a birth date: may be a parent and child',
  'birth-date': 'the birth dates differ',
  'last-name': 'the last names differ: may be a change of name',
  'middle-name': 'the middle names differ',
  suffix: 'the suffixes (Jr., Sr.) differ, or only one has a suffix: may be a parent and child',
  sex: 'the recorded sex differs',
  id: 'the id numbers differ',
  'name-words': 'the names share some words but not all: may be relatives',
  'name-note': 'a word beside a name (son, twin, Mrs.) may tell them apart',
  age: 'the ages differ, or only one is known to be a child',
  inexact: 'the source marks the name or birth date as approximate',
  kind: 'the rows are read as different kinds: a person, a couple or an organization',
  'email-only': "a row has no name, and its email may be a household's",
  'name-only': 'the names are alike, but nothing else confirms it',
  'common-name': 'little agrees, and in so many records strangers can be this alike',
  'partial-name': 'a name is missing or only an initial',
  'name-and-address': 'no full birth date, id, email or phone agrees, and the policy asks for one',
  'doubtful-value': 'a value was read from a document with low confidence',
  rival: 'fits more than one person',
  'group-conflict': 'these two fit, but other records of theirs disagree',
  'same-file': 'one file holds both people, and was said to hold each person once',
  proposed: 'a reviewer proposed this merge, and a second must agree',
  uncertain: 'alike, but not enough to be sure',
} as const
export type Reason = keyof typeof REASONS

/** What a second look at a pair can show, other than a reason for review. */
export const REMARKS = {
  'last-four': 'only the last four digits of an id agree, and they confirm no less than a whole name',
  'own-email': "one row has only an email, and it is this person's own",
  'customer-number': 'the source gives both rows one customer number',
  'two-first-names': 'each first name may be a name in its own right, as those of twins are',
  'unconfirmed-surname': 'the last names differ, and no email, phone or id confirms the change',
} as const
export type Remark = keyof typeof REMARKS

/** One for each undecided pair of people, named by their best-fitting pair of records. */
export interface ReviewItem {
  left: number
  right: number
  probability: number
  reason: Reason
}

export interface Grouping {
  /** For each record, the position of a record that stands for its person. */
  personOf: Int32Array
  /** Likeliest first. */
  review: ReviewItem[]
  /** The pairs that joined two groups: a spanning tree of each person. */
  merges: Pair[]
  /** `together` verdicts that an `apart` verdict kept from taking effect. */
  contradicted: Pair[]
}

export interface MatchCounts {
  /** Pairs that share a block, counted once for each block. */
  blocked: number
  /** Distinct pairs compared. */
  scored: number
  /** Pairs at or above the floor. */
  kept: number
  /** Scored pairs in twenty equal steps of probability. */
  histogram: number[]
}

export interface FieldEvidence {
  field: 'given' | 'middle' | 'family' | 'suffix' | 'birthDate' | 'sex' | 'email' | 'phone' | 'address' | 'id'
  /** A stable key, such as "exact", "typo", "different" or "missing". */
  level: string
  description: string
  /** In bits: positive speaks for one person, negative against. */
  weight: number
}

export interface PairExplanation {
  probability: number
  band: 'merge' | 'review' | 'leave'
  reason?: Reason
  evidence: FieldEvidence[]
  /** What the two rows show beyond their fields' levels, such as a note beside a name or one customer number. */
  finding?: Reason | Remark
}

export type Progress = (stage: string, done: number, total: number) => void
