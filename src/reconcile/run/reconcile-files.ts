import { randomBytes } from 'node:crypto'
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { KithwiseError } from '../../error.ts'
import { VERSION } from '../../platform/package.ts'
import type { Notice } from '../../text/notice.ts'
import { rowCount } from '../../text/table.ts'
import { ConsentGate } from '../consent/gate.ts'
import { discountingOwnWrites } from '../crm/live/echoes.ts'
import { joinMadeContacts } from '../crm/made-contacts.ts'
import { matchPeople } from '../match/match-people.ts'
import type { Progress } from '../match/result.ts'
import { disownExports, findExports } from '../outputs/exported-files.ts'
import { refuseOverwriting } from '../outputs/guard-inputs.ts'
import { refreshOutputs } from '../outputs/write-outputs.ts'
import { overviewOf } from '../reports/overview/overview.ts'
import { takeFreshWarnings } from '../reports/remarks.ts'
import { encryptIfPlain, finishInterruptedWork } from '../retention/traces.ts'
import { isPlainDatabase } from '../workspace/encryption.ts'
import { recordEvent } from '../workspace/journal.ts'
import { withLock } from '../workspace/lock.ts'
import { isMatchedByOther } from '../workspace/meta.ts'
import { loadSourceList, type Source } from '../workspace/sources.ts'
import type { Overview } from '../workspace/summary.ts'
import { DATABASE_FILE, Workspace, type WorkspaceLocation } from '../workspace/workspace.ts'
import { refuseIfTooMany } from './capacity.ts'
import { gatherRecords, rereadRecords } from './gather-records.ts'
import { helpersToMatch } from './input-table.ts'
import { keepingRefusals } from './keep-refusals.ts'
import { lostConsentColumns, refuseUnreadSuccessors } from './lost-columns.ts'
import * as notices from './notices.ts'
import { changesOf, editsMark, type PlanRequest, planRun, type RunPlan, type SourceChange } from './plan-run.ts'
import { type Inputs, readInputs } from './read-inputs.ts'
import { type RulesRequest, type RunRules, settleRules } from './run-rules.ts'
import { type FinishedRun, storeRun, verdictsFor } from './store-run.ts'
import { canTopUp, storeTopUp } from './top-up.ts'

/* A run, from top to bottom: read the files, plan, stop if the user must decide, match, store, write. */

export interface ReconcileRequest
  extends WorkspaceLocation,
    Inputs,
    RulesRequest,
    Pick<RunJob, 'full' | 'topUpFrom' | 'dryRun'> {
  /** Further changes, for the transaction that stores the run. */
  alsoStore?(workspace: Workspace): void
}

/** After a dry run, the workspace as it would be. */
export interface RunSummary extends Overview {
  dryRun?: true
  sourceChanges: SourceChange[]
  /** Those that need a decision, and that the run before did not give. Absent after a dry run. */
  freshWarnings?: Overview['warnings']
}

export interface RunJob extends RunRules, PlanRequest {
  /** Never a top-up. */
  full?: boolean
  /** How many records a workspace must hold for top-ups to be worth it. */
  topUpFrom?: number
  /** Does it all, and takes it back. */
  dryRun?: boolean
  /** Throws to stop the run before anything is matched. */
  checkPlan?(plan: RunPlan): void
  /** Further changes, for the same transaction. */
  alsoStore?: () => void
  onProgress?: Progress
}

/** Below this, a whole run takes only seconds. */
const TOP_UP_FROM = 50_000

/** Reads files into a workspace, finds the people among all its records, and writes its files. */
export async function reconcileFiles(request: ReconcileRequest, onProgress?: Progress): Promise<RunSummary> {
  const { folder, dryRun } = request
  const wasPlain = isPlainDatabase(join(folder, DATABASE_FILE))
  if (!dryRun) await encryptIfPlain(request)
  const location = { folder, key: isPlainDatabase(join(folder, DATABASE_FILE)) ? undefined : request.key }

  // A folder is made only once the inputs have been read and nothing has been refused. A dry run makes none.
  let workspace = Workspace.exists(folder) ? Workspace.open(location) : undefined
  const scratch = dryRun && !workspace ? await mkdtemp(join(tmpdir(), 'kithwise-')) : undefined
  const open = (): Workspace =>
    (workspace ??= Workspace.openOrCreate(scratch ? { folder: scratch, key: randomBytes(32) } : location))
  try {
    if (workspace && !dryRun) await finishInterruptedWork(workspace)
    const { sourceChanges, wouldBe } = await readAndMatch(request, workspace, open, onProgress)
    if (wouldBe) {
      const policy = { ...wouldBe.policy, encrypted: request.key !== undefined }
      return { ...wouldBe, policy, dryRun: true, sourceChanges }
    }
    await refreshOutputs(open(), onProgress)
    const overview = overviewOf(open())
    const files = wasPlain && request.key ? findExports(open()) : []
    if (files.length > 0) overview.warnings = [...overview.warnings, notices.exportsStayPlain({ files })]
    return { ...overview, sourceChanges, freshWarnings: takeFreshWarnings(open(), overview.warnings) }
  } finally {
    workspace?.close()
    if (scratch) await rm(scratch, { recursive: true, force: true })
  }
}

interface RunOutcome {
  sourceChanges: SourceChange[]
  /** Only from a dry run. */
  wouldBe?: Overview
}

/** Apart, so that the tables are out of memory before the files are written. */
async function readAndMatch(
  request: ReconcileRequest,
  existing: Workspace | undefined,
  open: () => Workspace,
  onProgress?: Progress,
): Promise<RunOutcome> {
  const { recipe, full, topUpFrom, dryRun } = request
  const hasInputs = request.inputs.length + (recipe?.sources.length ?? 0) > 0
  if (!hasInputs && !existing?.get('run')) throw new KithwiseError('usage', notices.nothingToReconcile({}))
  const wanted = { ...request, keepSettings: request.keepSettings ?? !hasInputs }
  const { requireConsent } = settleRules(existing, wanted).rules

  onProgress?.('Reading the files', 0, 1)
  const { inputTables, warnings } = await readInputs(existing, request, onProgress)
  if (requireConsent && !existing)
    refuseUnclearEnds(
      inputTables.map(({ table, consent }) => ({ label: table.label, headers: table.headers, consent })),
    )
  const paths = inputTables.flatMap(({ path }) => path ?? [])
  await refuseOverwriting(request.folder, paths)

  const workspace = open()
  const run = async (): Promise<RunOutcome> => {
    // Settled again, since another run may have tightened the rules meanwhile.
    const rules = settleRules(workspace, wanted)
    const alsoStore = (): void => {
      disownExports(workspace, paths)
      request.alsoStore?.(workspace)
      if (recipe)
        workspace.set('preferences', {
          household: recipe.household,
          giving: recipe.giving,
          output: recipe.output,
          tsaUrl: recipe.tsaUrl,
        })
    }
    const job = { inputTables, full, topUpFrom, dryRun, alsoStore, onProgress }
    return matchAndStore(workspace, { ...rules, ...job, warnings: [...warnings, ...rules.warnings] })
  }
  return withLock(workspace.folder, 'run', run, () => onProgress?.('Waiting for another run', 0, 1))
}

/**
 * Matches everything that the workspace will hold, then stores it in one transaction. The caller holds the run lock;
 * reviewers are held up only while the result is written.
 */
export function matchAndStore(workspace: Workspace, job: RunJob): RunOutcome {
  const { rules, settings, inputTables = [], onProgress } = job
  onProgress?.('Reading names, dates and addresses', 0, 1)
  refuseIfTooMany(inputTables.reduce((sum, { table }) => sum + rowCount(table), 0))
  if (isMatchedByOther(workspace) && !job.dryRun) rereadRecords(workspace)
  const plan = planRun(workspace, job)
  const sourceChanges = changesOf(plan)
  job.checkPlan?.(plan)

  if (!job.dryRun) refuseRemovingMuch(sourceChanges)
  // No question may stand in the way of a deletion.
  const sources = [...plan.updates.map(({ source }) => source), ...plan.untouched]
  if (rules.requireConsent && !job.removal) refuseUnclearEnds(sources)
  for (const update of plan.updates) refuseUnreadSuccessors(update)

  const isTopUp = !job.full && inputTables.length > 0 && canTopUp(workspace, plan, rules, settings)
  const finished = isTopUp ? undefined : matchAll(workspace, plan, job)

  onProgress?.('Saving', 0, 1)
  const warnings = [...job.warnings, ...remarksOn(plan)]
  if (rules.requireConsent && sources.length > 0 && !sources.some(({ consent }) => consent?.status.length))
    warnings.push(notices.noConsentColumn({}))
  const store = (): boolean => {
    if (editsMark(workspace) !== plan.editsSeen) return false
    keepingRefusals(workspace, plan, () =>
      discountingOwnWrites(workspace, () =>
        finished ? storeRun(workspace, { ...finished, warnings }) : storeTopUp(workspace, plan, rules, warnings),
      ),
    )
    logRun(workspace, job, isTopUp)
    job.alsoStore?.()
    joinMadeContacts(
      workspace,
      plan.updates.map(({ source }) => source),
    )
    return true
  }
  const outcome = job.dryRun ? tryOut(workspace, store) : workspace.change(store)
  // A reviewer corrected a value while the matcher worked on the old one.
  if (outcome === false) return matchAndStore(workspace, job)
  return { sourceChanges, wouldBe: outcome === true ? undefined : outcome }
}

function refuseRemovingMuch(changes: readonly SourceChange[]): void {
  const open = changes.filter(({ needsChoice }) => needsChoice)
  if (open.length === 0) return
  for (const { file, otherFile, removed, edited } of open)
    if (otherFile) throw new KithwiseError('policy', notices.wouldReplaceNamesake({ file, otherFile, removed, edited }))
  const counts = (of: 'removed' | 'records'): string[] => open.map((change) => String(change[of]))
  const facts = { files: open.map(({ file }) => file), removed: counts('removed'), records: counts('records') }
  throw new KithwiseError('policy', notices.wouldRemoveMuch(facts))
}

function refuseUnclearEnds(sources: readonly Pick<Source, 'label' | 'headers' | 'consent'>[]): void {
  for (const { label, headers, consent } of sources) {
    const columns = (consent?.possibleEnds ?? []).map((column) => headers[column])
    if (columns.length > 0) throw new KithwiseError('policy', notices.unclearConsentEnd({ file: label, columns }))
  }
}

function matchAll(workspace: Workspace, plan: RunPlan, job: RunJob): Omit<FinishedRun, 'warnings'> {
  const { rules, settings, topUpFrom = TOP_UP_FROM, onProgress } = job
  const stored = plan.untouched.reduce((sum, { records }) => sum + records, 0)
  refuseIfTooMany(
    stored,
    plan.updates.reduce((sum, { source }) => sum + source.records, 0),
  )
  const gathered = gatherRecords(workspace, plan)
  const { verdicts } = verdictsFor(workspace, { plan, gathered, rules })
  const startHelpers = helpersToMatch(gathered.records.length)
  const { lookupKeys, ...result } = matchPeople(gathered.records, settings, { verdicts, onProgress, startHelpers })
  // Taken now, so that the matcher's memory is free while the run is stored.
  return {
    plan,
    gathered,
    rules,
    settings,
    verdicts,
    result,
    lookupKeys: gathered.keys.length >= topUpFrom ? lookupKeys() : undefined,
  }
}

function logRun(workspace: Workspace, { rules, settings, inputTables = [] }: RunJob, isTopUp: boolean): void {
  const { pack, secondReviewer, requireConsent } = rules
  recordEvent(workspace, {
    kind: 'run',
    version: VERSION,
    inputs: inputTables.map(({ digest }) => workspace.digest(digest)),
    settings: { ...settings, assume: [...settings.assume], pack, secondReviewer, requireConsent },
    records: loadSourceList(workspace).reduce((sum, { records }) => sum + records, 0),
    full: !isTopUp,
  })
}

/** Stores a run, looks at the result, and rolls it back. */
function tryOut(workspace: Workspace, store: () => boolean): Overview | false {
  const rollBack = Symbol()
  let wouldBe: Overview | false = false
  try {
    workspace.change(() => {
      if (!store()) throw rollBack
      let [withheld, nobody] = [0, 0]
      const gate = new ConsentGate(workspace)
      const [deceased, optedOut] = gate.countRestricted(gate.judged())
      for (const person of gate.judged()) {
        if (person.withheld === 'no person') nobody++
        else if (person.withheld) withheld++
      }
      const overview = overviewOf(workspace)
      wouldBe = {
        ...overview,
        withheld,
        deceased,
        optedOut,
        nobody,
        people: overview.people + overview.nobody - nobody,
      }
      throw rollBack
    })
  } catch (error) {
    if (error !== rollBack) throw error
  }
  return wouldBe
}

function remarksOn({ updates }: RunPlan): Notice[] {
  return updates.flatMap((update) => {
    const { source, previous, departed, repeatedIds, keptOut } = update
    const { label: file, name, stem } = source
    const isRenamed = previous !== undefined && previous.name !== name
    return [
      !previous && name !== stem && notices.sourceNameTaken({ file, name }),
      repeatedIds > 0 && notices.repeatedIds({ file, rows: repeatedIds }),
      ...lostConsentColumns(update).map((column) => notices.consentColumnGone({ file, column })),
      isRenamed &&
        departed.length > 0 &&
        notices.renamedSourceLostRecords({ file, name: previous.name, records: departed.length }),
      keptOut.length > 0 &&
        notices.forgottenRowsLeftOut({ file, rows: keptOut.length, first: keptOut.slice(0, 20).join(', ') }),
    ].filter((remark) => remark !== false)
  })
}
