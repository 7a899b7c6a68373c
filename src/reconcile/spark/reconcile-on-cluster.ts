// A run on a cluster, from top to bottom. Each step gives what the same step of `matchPeople` gives on one machine.
import { KithwiseError } from '../../error.ts'
import { TABLE_EXTENSION } from '../../formats/table/read-table.ts'
import {
  type Cluster,
  type ClusterFile,
  collectReports,
  listFiles,
  literalRows,
  storeStage,
} from '../../platform/spark/cluster.ts'
import { rowsOf, type Stage } from '../../platform/spark/stage.ts'
import type { Notice } from '../../text/notice.ts'
import { localDay } from '../consent/consent-dates.ts'
import { policyOf } from '../consent/packs.ts'
import type { Progress } from '../match/result.ts'
import { refreshOutputs } from '../outputs/write-outputs.ts'
import { MOST_RECORDS } from '../run/capacity.ts'
import { unclearConsentEnd, wouldRemoveMuch } from '../run/notices.ts'
import { type RulesRequest, settleRules } from '../run/run-rules.ts'
import { noTableOfPeople, notATableOrDocument } from '../sources/notices.ts'
import { placeOfTable } from '../sources/table-parts.ts'
import { CHAIN_FILE } from '../workspace/audit/chain-file.ts'
import { withLock } from '../workspace/lock.ts'
import { onlyForReview } from '../workspace/notices.ts'
import { withCopy } from '../workspace/records.ts'
import type { Source } from '../workspace/sources.ts'
import { withWorkspace } from '../workspace/with-workspace.ts'
import { Workspace, type WorkspaceLocation } from '../workspace/workspace.ts'
import { keyRecords, type LastRun, loadLastRun, saveRun } from './carry-over.ts'
import { findComponents, joinEdges } from './components.ts'
import { findPeople } from './find-people.ts'
import { countValues, findCrowded, fitModel, startModel } from './fit-model.ts'
import { planOf } from './gate-people.ts'
import { groupComponents, MEMBER, QUEUED } from './group-components.ts'
import { type FileReport, READ_RECORD, readFiles } from './read-files.ts'
import { findRefusals, keepRefusals, REFUSAL, seekRefusals, shareRefusals } from './refusals.ts'
import {
  carryVerdicts,
  checkWorkspace,
  fetchReviewPart,
  fillWorkspace,
  loadCorrections,
  reviewedKeys,
} from './review-workspace.ts'
import {
  compareInBlocks,
  countKeys,
  findCandidates,
  scorePairs,
  sendToBlocks,
  surveyKeys,
  weighPairs,
} from './score-pairs.ts'
import { writeResults } from './write-results.ts'

export const RECONCILE_STAGES: readonly Stage<never>[] = [
  readFiles,
  shareRefusals,
  keepRefusals,
  seekRefusals,
  findCrowded,
  countKeys,
  sendToBlocks,
  compareInBlocks,
  weighPairs,
  joinEdges,
  groupComponents,
]

/** No limit changes who is merged, but for `narrowKeys`. */
const LIMITS = {
  /** The most holders of one key that go to one task unsplit. */
  holders: 20_000,
  /** The most edges whose components one task finds. */
  edges: 3_000_000,
  /** The most records that the driver takes for review. */
  review: 100_000,
  /** The most records for blocking keys of 32 bits. */
  narrowKeys: MOST_RECORDS,
}
const RECORDS_PER_TASK = 25_000

export interface ClusterRequest extends Omit<RulesRequest, 'keepSettings'> {
  inputs: readonly string[]
  to: string
  review: WorkspaceLocation
  /** Lets over half of the last run's records go. */
  replace?: boolean
  /** The files are no older copies of the last run's, so that a changed cell may end a no or a limit. */
  newer?: boolean
  limits?: Partial<typeof LIMITS>
}

export interface ClusterSummary {
  records: number
  people: number
  withheld: number
  /** Queued pairs, and those of them that the review workspace holds. */
  review: number
  reviewable: number
  verdicts: number
  /** `compared` counts a pair once for each block that it shares. */
  pairs: { compared: number; candidates: number }
  warnings: (Notice | string)[]
}

/** Refuses what it can before a cluster is started, and closes the network gate if a pack asks for that. */
export async function checkRequest(request: ClusterRequest): Promise<void> {
  const { recipe, review } = request
  if (recipe && (recipe.sources.length > 0 || recipe.pull))
    throw new KithwiseError(
      'usage',
      `${recipe.path} names sources of its own, and on Spark only shared sections apply.`,
      {
        hint: 'Keep [mapping] and [consent], and name the files on the command line.',
      },
    )
  if (Workspace.exists(review.folder)) await withWorkspace(review, (workspace) => settleRules(workspace, request))
  else settleRules(undefined, request)
}

export async function reconcileOnCluster(
  cluster: Cluster,
  request: ClusterRequest,
  onProgress: Progress = () => {},
): Promise<ClusterSummary> {
  const { review } = request
  let workspace = Workspace.exists(review.folder) ? Workspace.open(review) : undefined
  try {
    const open = (): Workspace => (workspace ??= Workspace.openOrCreate(review))
    const start = (): Promise<ClusterSummary> => run(cluster, request, workspace, open, onProgress)
    return await (workspace
      ? withLock(review.folder, 'run', start, () => onProgress('Waiting for another run', 0, 1))
      : start())
  } finally {
    workspace?.close()
  }
}

async function run(
  cluster: Cluster,
  request: ClusterRequest,
  workspace: Workspace | undefined,
  open: () => Workspace,
  onProgress: Progress,
): Promise<ClusterSummary> {
  const { inputs, to, recipe } = request
  const limits = { ...LIMITS, ...request.limits }
  const now = new Date()
  const begin = (step: string): void => onProgress(step, 0, 1)

  begin('Reading the files')
  const listed = await listFiles(cluster, inputs, to)
  const last = await loadLastRun(cluster, to, listed.written)
  const { secret } = last.state
  checkWorkspace(workspace, last.state, request.review.folder)
  const { pack, requireConsent, secondReviewer } = policyOf(last.state.rules, request, recipe?.policy)
  const {
    rules,
    settings,
    warnings: drift,
  } = settleRules(workspace, { ...request, pack, requireConsent, secondReviewer })
  rules.purpose ??= last.state.rules?.purpose
  const corrections = loadCorrections(workspace)
  const given = outsideWorkspaces(listed.files)
  const files = given.filter(({ path, isInFolder }) => !isInFolder || TABLE_EXTENSION.test(path))
  const readJob = { files, recipe, secret, readAt: now.toISOString(), edits: corrections.byName }
  const read = await storeStage(cluster, readFiles, readJob, await cluster.pieces(inputs))
  const reports = await collectReports<FileReport>(cluster, read, files)
  const sources = sourcesIn(reports, inputs, rules.requireConsent)
  const count = sources.reduce((sum, { records }) => sum + records, 0)
  const anyHolds = (what: keyof FileReport['holds']): boolean => reports.some(({ holds }) => holds[what])
  await cluster.expectTasks(Math.max(4, Math.ceil(count / RECORDS_PER_TASK)))

  const records = await keyRecords(cluster, withPlaces(read, sources), last)
  const nextRecord = await countNewRecords(cluster, records, last, count, request)
  const verdicts = await carryVerdicts(cluster, workspace, { records, former: last.tables?.records }, rules)
  const decided = verdicts.rulings.filter(({ rejected }) => rejected).flatMap(({ left, right }) => [left, right])
  const saved = last.state.refusals > 0 ? last.tables?.refusals : undefined
  const [hasShared, hasSharedRefusal] = [anyHolds('shared'), anyHolds('sharedRefusal')]
  const lasting = await findRefusals(
    cluster,
    { saved, records },
    { sources, secret, decided, hasShared, hasSharedRefusal, areNewer: request.newer ?? false },
  )

  begin('Counting values')
  const profile = await countValues(cluster, read)
  const { large, meanShares } = await surveyKeys(cluster, records, { profile, population: count }, limits.holders)
  const start = await startModel(cluster, records, profile, { count, meanShares })

  begin('Comparing records')
  const blocking = {
    population: count,
    isWide: count > limits.narrowKeys,
    large,
    hasEmailsAlone: anyHolds('emailAlone'),
  }
  const { pairs, candidates, met } = await findCandidates(cluster, records, start, blocking)

  begin('Learning the weights')
  const model = await fitModel(cluster, { records, pairs }, start, { count, candidates }, settings)
  const links = await scorePairs(cluster, { records, pairs }, model, settings)

  begin('Grouping people')
  const edges = `(SELECT a, b FROM ${links}
    UNION ALL SELECT a, b FROM ${literalRows(
      ['a', 'b'],
      verdicts.rulings.map(({ left, right }) => [left, right]),
    )}
    UNION ALL SELECT * FROM (SELECT min(key) OVER (PARTITION BY person) AS a, key AS b FROM ${records} WHERE person > 0) WHERE a != b)`
  const labels = await findComponents(cluster, edges, limits.edges)
  const hasRestrictions = lasting?.hasRestrictions || sources.some(({ consent }) => consent?.hasLimitedYes)
  const hasConsent = lasting !== undefined || sources.some(({ consent }) => consent)
  const meetings = {
    shared: hasConsent && anyHolds('shared'),
    unread: hasConsent && anyHolds('unread'),
    own: policyOf(rules).hidesWithheld,
  }
  const { grouped, people } = await findPeople(cluster, { records, links, labels }, lasting, {
    ...{ sources, secret, settings, meetings, hasRestrictions, nextRecord },
    occasion: {
      today: localDay(now),
      requireConsent: rules.requireConsent,
      destination: 'parquet',
      purpose: rules.purpose,
    },
    nextPerson: last.state.nextPerson,
    rulings: verdicts.rulings,
    edits: corrections.byKey,
    withheldMarks: [],
  })
  const members = await cluster.store(
    `SELECT key, id AS person, coalesce(nullif(home, 0), id) AS home, component, reason
     FROM ${rowsOf(MEMBER, grouped)} JOIN (SELECT anchor, id, reason FROM ${people}) USING (anchor)`,
  )
  const refusals = `(SELECT * FROM ${rowsOf(REFUSAL, grouped)} ${lasting ? `UNION ALL SELECT * FROM ${lasting.toSave}` : ''})`
  const totals = await countAll(cluster, {
    records: `count(*) FROM ${members}`,
    lastPerson: `coalesce(max(id), 0) FROM ${people}`,
    people: `count(*) FROM ${people} WHERE reason != 'no person'`,
    withheld: `count(*) FROM ${people} WHERE reason NOT IN ('', 'no person')`,
    review: `count(*) FROM ${rowsOf(QUEUED, grouped)}`,
    refusals: `count(*) FROM ${refusals}`,
  })
  if (totals.records !== count)
    throw new KithwiseError(
      'check',
      `Of ${count} records, ${totals.records} came back from the executors. Nothing has been changed.`,
    )

  begin('Writing the files')
  const nextPerson = Math.max(last.state.nextPerson, totals.lastPerson + 1)
  const counts = { records: count, refusals: totals.refusals, verdicts: verdicts.rulings.length }
  const state = { ...last.state, ...counts, run: last.state.run + 1, nextRecord, nextPerson, rules }
  // First, so that no id is given out and then forgotten.
  await saveRun(cluster, to, state, { records, members, refusals })
  const { headers } = planOf(sources)
  const restrictions = hasRestrictions ? [headers.includes('opt_outs') ? 'opt_outs (2)' : 'opt_outs'] : []
  await writeResults(cluster, to, { grouped, people }, { ...policyOf(rules), headers: [...headers, ...restrictions] })

  const reviewed = [...reviewedKeys(workspace), ...verdicts.successors.values()]
  const part = await fetchReviewPart(cluster, { grouped, members, records, links }, reviewed, limits.review)
  const skipped = given.filter((file) => !files.includes(file)).map(({ path }) => notATableOrDocument({ file: path }))
  const warnings = [...drift, ...(recipe?.warnings ?? []), ...skipped]
  const matched = {
    blocked: met,
    scored: met,
    kept: part.links.length,
    histogram: histogramOf(part.links.map((link) => Number(link[3]))),
  }
  fillWorkspace(open(), part, {
    ...verdicts,
    at: readJob.readAt,
    state,
    sources,
    model,
    settings,
    warnings: [onlyForReview({ folder: request.review.folder }), ...warnings],
    pairs: matched,
  })
  await refreshOutputs(open())

  return {
    records: count,
    people: totals.people,
    withheld: totals.withheld,
    review: totals.review,
    reviewable: open().db.count('SELECT count(*) FROM queue'),
    verdicts: state.verdicts,
    pairs: { compared: met, candidates },
    warnings: [
      ...warnings,
      ...reports.flatMap((report) => report.warnings),
      ...(lasting?.changed ? [changedAnswers(lasting.changed)] : []),
    ],
  }
}

const changedAnswers = (records: number): string =>
  `Records that now allow more than in an earlier run: ${records}. Unless their yes is dated later, the earlier answer holds, since the file may be an older copy. If none is, add --newer.`

/** A workspace's own files are results, and no further source. */
function outsideWorkspaces(files: readonly ClusterFile[]): ClusterFile[] {
  const folders = files.flatMap(({ path }) =>
    path.endsWith(`/${CHAIN_FILE}`) ? path.slice(0, -CHAIN_FILE.length) : [],
  )
  return files.filter(({ path, isInFolder }) => !isInFolder || !folders.some((folder) => path.startsWith(folder)))
}

function sourcesIn(reports: readonly FileReport[], inputs: readonly string[], needsConsent: boolean): Source[] {
  const copies = new Map<string, number>()
  const names = new Map<string, string>()
  const sources = reports.flatMap(({ source }) => {
    if (!source) return []
    const columns = (source.consent?.possibleEnds ?? []).map((column) => source.headers[column])
    if (needsConsent && columns.length > 0)
      throw new KithwiseError('policy', unclearConsentEnd({ file: source.label, columns }))
    // The parts of a table share one name.
    const place = placeOfTable(source.path ?? '')
    if (!names.has(place)) copies.set(source.stem, (copies.get(source.stem) ?? 0) + 1)
    const name = names.get(place) ?? withCopy(source.stem, copies.get(source.stem) ?? 1)
    names.set(place, name)
    return { ...source, name }
  })
  if (sources.length > 0) return sources
  throw new KithwiseError('input', noTableOfPeople({ files: inputs.slice(), reason: '', reasonInSpanish: '' }))
}

/** The records that were read, each with its `place` among them all. */
function withPlaces(read: string, sources: readonly Source[]): string {
  let next = 1
  const firsts = sources.map(({ id, records }) => {
    next += records
    return [id, next - records]
  })
  return `(SELECT start + rank AS place, source, fingerprint, identity, look, traits, facts, entry
    FROM ${rowsOf(READ_RECORD, read)} JOIN ${literalRows(['source', 'start'], firsts)} USING (source))`
}

/** Gives the next free key. A run takes all the records there are, so one that was given only the new ones is stopped. */
async function countNewRecords(
  cluster: Cluster,
  records: string,
  { state, tables }: LastRun,
  count: number,
  { inputs, replace }: ClusterRequest,
): Promise<number> {
  const { kept } = tables ? await countAll(cluster, { kept: `count(*) FROM ${records} WHERE person > 0` }) : { kept: 0 }
  if (kept * 2 >= state.records || replace) return state.nextRecord + count - kept
  const facts = { files: [inputs.join(', ')], removed: [`${state.records - kept}`], records: [`${state.records}`] }
  throw new KithwiseError('policy', wouldRemoveMuch(facts).text.en, {
    hint: 'Name the earlier files too, or add --replace.',
  })
}

/** Each is a query for one number, without its SELECT. */
async function countAll<Name extends string>(
  cluster: Cluster,
  queries: Record<Name, string>,
): Promise<Record<Name, number>> {
  const each = Object.entries(queries).map(([name, query]) => `SELECT '${name}' AS name, ${query}`)
  const rows = await cluster.rows(each.join(' UNION ALL '))
  return Object.fromEntries(rows.map(([name, total]) => [name, Number(total)])) as Record<Name, number>
}

function histogramOf(probabilities: readonly number[]): number[] {
  const steps = new Array<number>(20).fill(0)
  for (const probability of probabilities) steps[Math.min(steps.length - 1, Math.floor(probability * steps.length))]++
  return steps
}
