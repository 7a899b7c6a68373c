import type { Upload } from '../../formats/upload.ts'
import type { DateOrder, Field, Mapping } from '../../person/fields.ts'
import type { Notice } from '../../text/notice.ts'
import type { Restriction } from '../consent/channels.ts'
import type { NamedConsentColumns } from '../consent/consent-columns.ts'
import type { Lift } from '../consent/lift.ts'
import type { ConsentUse } from '../consent/read-consent.ts'
import type { Assumption, Progress } from '../match/result.ts'
import type { SourceChange } from '../run/plan-run.ts'
import type { Meta } from '../workspace/meta.ts'
import type { UpdateMode } from '../workspace/sources.ts'
import type { FieldQuality, Overview, PolicySummary } from '../workspace/summary.ts'
import type {
  ActionView,
  Contradiction,
  FinalAct,
  Household,
  Outcome,
  Page,
  Paging,
  PairView,
  PersonCard,
  PersonId,
  QueueItem,
  RecordKey,
  Verdict,
} from '../workspace/views.ts'
import type { Workspace } from '../workspace/workspace.ts'
import type { Signature } from './actions.ts'
import type { CellAddress, Correction, CorrectionEffect } from './edit.ts'
import type { HistoryQuery } from './history.ts'
import type { PersonReport } from './person-report.ts'
import type { AnswerEffect, QuestionAnswer, QuestionView } from './questions.ts'
import type { BulkFilter, QueueFilter, QueueSample } from './queue.ts'
import type { UnreadableValue } from './unreadable.ts'

/** One table of an upload. A workbook may hold several. */
export interface SourcePreview {
  /** Names the table in `mappings`. */
  label: string
  rows: number
  columns: {
    header: string
    field?: Field
    consent?: ConsentUse
    /** If its header names a restriction, as "Do not email" and "Deceased" do: which, and whether it is read so. */
    channel?: { kinds: readonly Restriction[]; isRead: boolean }
    samples: string[]
  }[]
  mapping: Mapping
  /** Columns of dates that may end a consent. Where consent is needed, a run must be told under `consents`. */
  possibleEnds: number[]
  /** As set, or as the values settle it. */
  dateOrder?: DateOrder
  quality: FieldQuality[]
  warnings: Notice[]
}

export interface RunRequest {
  /** May be empty, to match again what the workspace holds. */
  uploads: readonly Upload[]
  /** The user's corrections, by `SourcePreview.label`. The workspace remembers them for the next run. */
  mappings?: Readonly<Record<string, Mapping>>
  /** Consent columns by position, likewise. An empty list says that there is no such column. */
  consents?: Readonly<Record<string, NamedConsentColumns>>
  /** Replace or add, likewise. Without one, a run that would remove over half of a source is refused. */
  modes?: Readonly<Record<string, UpdateMode>>
  assume?: readonly Assumption[]
  pack?: string
}

export type { QueueFilter, Signature }

/** Everything that a reviewer can see and do. Bad requests throw a KithwiseError. */
export interface ReviewSession {
  readonly folder: string
  policy(): PolicySummary
  /** In force at once, and for good. Who is who follows it from the next run. */
  tightenPolicy(pack: string): void
  /** How the last release was set up in the app. */
  releaseSetUp(): Meta['releaseSetUp'] | undefined
  keepReleaseSetUp(change: Meta['releaseSetUp']): void
  preview(request: Pick<RunRequest, 'uploads' | 'mappings' | 'consents'>): Promise<SourcePreview[]>
  /** What the run would add to, edit in and remove from each source. It matches nothing, and changes nothing. */
  previewChanges(request: RunRequest): Promise<SourceChange[]>
  /** Runs on another thread, so the other methods go on answering. */
  run(request: RunRequest, onProgress?: Progress): Promise<Overview>
  /** Undefined if that was the last source. */
  removeSource(name: string): Promise<Overview | undefined>
  /** Deletes a person, and keeps their rows out of later runs. */
  forget(person: PersonId): Promise<void>
  /** Undefined before the first run. */
  overview(): Overview | undefined

  /** Likeliest first. */
  queue(query?: QueueFilter & Paging): Page<QueueItem>
  /** Items spread evenly over the filtered queue, to look at before deciding all of it. */
  sample(filter: BulkFilter, size: number): QueueSample
  /** The queue as questions, largest gain first. */
  questions(query?: QueueFilter & Paging): Page<QuestionView>
  question(id: string): QuestionView
  previewAnswer(request: QuestionAnswer): AnswerEffect
  /** One action for a whole question, with some of its entries left out if need be. */
  answer(request: QuestionAnswer): Outcome
  /** Any two records, queued or not. */
  pair(left: RecordKey, right: RecordKey, reviewer?: string): PairView
  decide(request: Signature & { left: RecordKey; right: RecordKey; verdict: Verdict }): Outcome
  /** One action for the whole filtered queue, but for what is "not sure". Refused if it no longer holds `expected` items. An approval leaves the pairs that would chain two different people. */
  decideAll(request: Signature & BulkFilter & { verdict: Verdict; expected: number }): Outcome
  previewCorrection(request: Correction): CorrectionEffect
  correct(request: Correction): Outcome
  /** Makes these cells the values that their person keeps, whoever the records merge with. */
  choose(request: Signature & { cells: readonly CellAddress[] }): Outcome
  undo(request: Signature & { action: number }): Outcome
  notUndone(actions: readonly number[]): number[]
  /** Newest first. */
  history(query?: HistoryQuery): Page<ActionView>
  finalActs(): FinalAct[]
  contradictions(): Contradiction[]

  /** By name, birth date, email, phone, address, record or person id. Empty text lists everyone. */
  search(query: Paging & { text: string; mergedOnly?: boolean }): Page<PersonCard>
  unreadable(query: Paging & { field: Field }): Page<UnreadableValue>
  /** An id that was folded into another gives that other. */
  person(id: PersonId, reviewer?: string): PersonReport
  /** Takes these records out of their person for good. This is also how an automatic merge is undone. */
  split(request: Signature & { records: readonly RecordKey[] }): Outcome
  merge(request: Signature & { left: PersonId; right: PersonId }): Outcome
  /** Ends a refusal that no file holds any more. */
  liftRefusal(request: Signature & { person: PersonId }): Lift
  /** For a report. Opening the workspace anew would check all of it for damage each time. */
  within<T>(work: (workspace: Workspace) => T): T
  households(query?: Paging): Page<Household>
  /** A PNG of the place in a document that a cell was read from. */
  image(record: RecordKey, header: string): Uint8Array | undefined

  /** The CSV files follow each change after a moment. This waits until they have. */
  flush(): Promise<void>
  /** Flushes first. */
  close(): Promise<void>
}
