import { KithwiseError } from '../../error.ts'
import type { DateOrder } from '../../person/fields.ts'
import { VERSION } from '../../platform/package.ts'
import { hashText } from '../../text/hash.ts'
import type { Notice } from '../../text/notice.ts'
import { type PackRules, policyOf } from '../consent/packs.ts'
import type { OutputSettings, SettledConnection } from '../crm/live/connector.ts'
import { COMPARISONS } from '../match/comparisons.ts'
import type { MatchModel } from '../match/model.ts'
import type { MatchCounts, MatchSettings } from '../match/result.ts'
import { noRecords, onlyForReview } from './notices.ts'
import type { Changes, SourceSummary } from './summary.ts'
import type { Workspace } from './workspace.ts'

/** The single values that a workspace stores, each as JSON under its name. */
export interface Meta {
  /** Random. It tells this workspace's person ids from another's. */
  id: string
  /** Only where it holds the part of a run on Spark that needs review: the id of that run's results. */
  cluster: string
  /** Keys the workspace's digests. */
  secret: string
  /** Grows with every change. */
  revision: number
  /** Numbers are never used twice, even after their owner has been deleted. */
  nextSource: number
  nextRecord: number
  nextPerson: number
  rules: StoredRules
  preferences: ValuePreferences
  run: Run
  model: MatchModel
  files: WrittenFiles
  /** When each export inside the workspace folder was written, by its path from there. */
  exports: Record<string, string>
  /** By those times. */
  exportStates: Record<string, ExportState>
  /** Folders elsewhere that exports went to. A killed one may have left a hidden file there. */
  exportFolders: string[]
  /** By target, such as "salesforce". */
  sourceChoices: Record<string, SourceChoice>
  /** The revision that the table of households is true of, and the next free id. */
  households: { revision: number; next: number }
  /** When people were last exported. Anyone with this id or a higher one is new since, as are the `absent`, in order, once they can go. */
  lastExport: { at: string; nextPerson: number; absent?: number[] }
  /** By source name: the app's corrections, which come before the recipe's. */
  giftSettings: Record<string, GiftSettings>
  /** By CRM. `pulledAfter` is the last of the writes to it that the pulled contacts show. `deleted` are people whose contacts are gone. */
  connections: Record<string, { settings: SettledConnection; pulledAfter?: number; deleted?: number[] }>
  /** The number of the next push, and by target those that were stopped. */
  pushes: { next: number; open: Record<string, number> }
  /** Keyed digests of the warnings that the command line has shown. */
  warningsShown: string[]
  /** Of the last release from an encrypted workspace, which keeps no report in clear. */
  releaseReport: { at: string; text: string }
  /** The app's plan for releases, kept for the next one. `key` is the fingerprint of the last release's key. */
  releaseSetUp: { plan?: object; key?: string }
  /** A deletion whose records are gone, and whose files and certificate are still to be seen to. */
  unfinishedDeletion: UnfinishedDeletion
}

/** Record keys: the first that an export cannot hold, and those that it left out, wholly or only of the post. */
export interface ExportState {
  nextRecord: number
  withheld: number[]
  unmailed: number[]
  /** Each row of its files is one person's. */
  isKeyed: boolean
}

/** Source ids. `known` has all that there were at the time. */
export interface SourceChoice {
  adds: number[]
  fills: number[]
  known: number[]
}

/** How to read one source's gifts. The first five are headers, and "" says that there is no such column. */
export interface GiftSettings {
  amount?: string
  date?: string
  status?: string
  type?: string
  refunded?: string
  /** A header, or a code such as "EUR" for the whole source. */
  currency?: string
  dateOrder?: DateOrder
  /** The amount is a person's total, and not one gift. */
  lifetime?: boolean
}

export interface UnfinishedDeletion {
  /** A keyed digest of what was asked, by which the same request is known again. */
  request: string
  /** What the certificate will say. */
  facts: { cause: string; cutoff?: string; person?: string; sources: number; records: number; exports: number }
  /** Once the database has it, while the chain's file may not yet. */
  certificate?: string
}

/** What the workspace has been told to enforce. A later run can tighten this, and never loosen it. */
export interface StoredRules {
  pack: string
  secondReviewer: boolean
  requireConsent: boolean
  /** What a consent's scope must cover. */
  purpose?: string
}

/** From the last recipe that a run was given. */
export interface ValuePreferences {
  /** Whether to suggest households. */
  household?: boolean
  /** By source name. */
  giving?: Record<string, GiftSettings>
  output?: OutputSettings
  tsaUrl?: string
}

export interface Run {
  at: string
  /** The `matcherVersion` that made the links and the model. */
  matcher: string
  settings: MatchSettings
  pairs: MatchCounts
  /** By source id. One that is absent was left out of the run. */
  sources: Record<number, Pick<SourceSummary, 'status' | 'renamedFrom'>>
  changes?: Changes
  /** Absent in format 1, where a refusal left with its row. */
  keepsRefusals?: true
  /** In a large workspace: the records and corrections of the last whole run, and how many were added since. */
  topUps?: { fittedTo: number; edits: string; added: number }
  /** Format 1 stored them as English text. */
  warnings: (Notice | string)[]
}

/** How many of some exported people are dead, and how many of the living have an opt-out. */
export type Restricted = [deceased: number, optedOut: number]

/** The files as they were last written, so that the next writing can copy what has not changed. */
export interface WrittenFiles {
  revision: number
  /** A digest of everything besides a person's own records that their lines depend on. */
  context: string
  /** By file name. `lengths` has the bytes of each block of people. */
  files: Record<string, { stamp: string; lengths: number[] }>
  withheldByBlock: number[]
  /** Likewise, the rows that stand for no person. */
  nobodyByBlock?: number[]
  restrictedByBlock?: Restricted[]
  /** The columns in which some person's amounts differ, and were left empty. */
  differingAmounts?: string[]
}

/** Changes with every release, and between releases with any change to what the matcher compares. */
export function matcherVersion(): string {
  return `${VERSION} ${hashText(JSON.stringify(COMPARISONS))}`
}

/** Whether another version of Kithwise read and matched the records. */
export function isMatchedByOther(workspace: Workspace): boolean {
  return (workspace.get('run')?.matcher ?? matcherVersion()) !== matcherVersion()
}

export function lastRun(workspace: Workspace): Run {
  const run = workspace.get('run')
  if (run) return run
  throw new KithwiseError('input', noRecords({ folder: workspace.folder }))
}

/** For work that needs everyone, or that would have to reach the results on the cluster. */
export function refuseIfPartOfCluster(workspace: Workspace): void {
  if (workspace.get('cluster')) throw new KithwiseError('usage', onlyForReview({ folder: workspace.folder }))
}

export function policyIn(workspace: Workspace): PackRules {
  return policyOf(workspace.get('rules'))
}

export function reviewersNeeded(workspace: Workspace): number {
  return workspace.get('rules')?.secondReviewer ? 2 : 1
}
