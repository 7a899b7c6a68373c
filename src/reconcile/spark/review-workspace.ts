// The workspace in which a run's queue is reviewed. It holds only the components with a question or a verdict, under
// the cluster's own keys and ids, and is filled anew by each run. Its verdicts and corrections stay.
import { KithwiseError } from '../../error.ts'
import { VERSION } from '../../platform/package.ts'
import { type Cluster, literalRows } from '../../platform/spark/cluster.ts'
import { type Fields, rowsOf } from '../../platform/spark/stage.ts'
import { saveRefusal } from '../consent/lasting.ts'
import { groupPeople } from '../match/group-people.ts'
import type { MatchModel } from '../match/model.ts'
import { deleteRecords } from '../retention/delete-records.ts'
import { packCells } from '../workspace/cells.ts'
import { IN_LIST } from '../workspace/database.ts'
import { type Edit, loadEdits } from '../workspace/edits.ts'
import { recordEvent } from '../workspace/journal.ts'
import { replaceLinks } from '../workspace/link-blocks.ts'
import { replaceOpenPairs } from '../workspace/links.ts'
import { matcherVersion, type Run, reviewersNeeded, type StoredRules } from '../workspace/meta.ts'
import { regroup } from '../workspace/regroup.ts'
import { loadSourceList, type Source, saveSource } from '../workspace/sources.ts'
import { markStale } from '../workspace/stale.ts'
import { allVerdicts, handOverVerdicts, inForce, rulings, type StandingVerdict } from '../workspace/verdicts.ts'
import type { RecordKey } from '../workspace/views.ts'
import type { Workspace } from '../workspace/workspace.ts'
import type { RunState } from './carry-over.ts'
import { linksIn, QUEUED } from './group-components.ts'
import { editedName } from './read-files.ts'
import { batchOf, type Entry, packedIn } from './records.ts'

/** Refuses a workspace that is not this folder's, and a folder that has lost its verdicts. */
export function checkWorkspace(workspace: Workspace | undefined, state: RunState, folder: string): void {
  if (workspace?.get('run') && workspace.get('cluster') !== state.id)
    throw new KithwiseError('usage', `The workspace in ${folder} belongs to other results.`, {
      hint: 'Name a new folder with --out.',
    })
  if (!workspace?.get('run') && state.verdicts > 0)
    throw new KithwiseError('usage', `The last run had verdicts, and ${folder} does not hold them.`, {
      hint: 'Name their workspace with --out.',
    })
}

/** The records that have a verdict or a correction. */
export function reviewedKeys(workspace: Workspace | undefined): RecordKey[] {
  return (
    workspace?.db.column(
      'SELECT a FROM live_verdicts UNION SELECT b FROM live_verdicts UNION SELECT record FROM live_edits',
    ) ?? []
  )
}

/** Corrections by record key, and by the name under which a row is found before it has one. */
export function loadCorrections(
  workspace: Workspace | undefined,
): Record<'byKey' | 'byName', Record<string, readonly Edit[]>> {
  if (!workspace) return { byKey: {}, byName: {} }
  const edits = loadEdits(workspace)
  const paths = new Map(loadSourceList(workspace).map(({ id, path = '' }) => [id, path]))
  const named = workspace.db
    .rows<[RecordKey, number, string, number]>(
      `SELECT key, source, source_id, copy FROM records WHERE key ${IN_LIST}`,
      JSON.stringify([...edits.keys()]),
    )
    .map(([key, source, sourceId, copy]) => [editedName(paths.get(source) ?? '', sourceId, copy), edits.get(key)])
  return { byKey: Object.fromEntries(edits), byName: Object.fromEntries(named) }
}

/** The verdicts in force, and the changes that let another record of a person take over those of one that has left. */
export async function carryVerdicts(
  cluster: Cluster,
  workspace: Workspace | undefined,
  { records, former }: { records: string; former?: string },
  { secondReviewer }: StoredRules,
): Promise<{ rulings: StandingVerdict[]; gone: RecordKey[]; successors: Map<RecordKey, RecordKey> }> {
  const keys = reviewedKeys(workspace)
  if (!workspace || !former || keys.length === 0) return { rulings: [], gone: [], successors: new Map() }
  const rows = await cluster.rows(
    `SELECT reviewed.key, coalesce(min(staying.key), 0) FROM ${literalRows(
      ['key'],
      keys.map((key) => [key]),
    )} reviewed
     LEFT JOIN ${records} now ON now.key = reviewed.key LEFT JOIN ${former} old ON old.key = reviewed.key
     LEFT JOIN (SELECT key, person FROM ${records} WHERE person > 0) staying ON staying.person = old.person
     WHERE now.key IS NULL GROUP BY reviewed.key`,
  )
  const heirs = new Map(rows.map(([key, successor]) => [Number(key), Number(successor)]))
  const verdicts = allVerdicts(workspace).flatMap((verdict) => {
    const [a, b] = [verdict.left, verdict.right].map((key) => heirs.get(key) ?? key).sort((x, y) => x - y)
    return a === 0 || a === b ? [] : { ...verdict, left: a, right: b }
  })
  return {
    rulings: rulings(verdicts, secondReviewer ? 2 : 1),
    gone: [...heirs.keys()],
    successors: new Map([...heirs].filter(([, successor]) => successor > 0)),
  }
}

export interface ReviewPart {
  /** In key order: `key`, `person`, `home`, `reason`, `facts` and `entry`. */
  records: Fields[]
  links: Fields[]
}

/** Takes the components that were reviewed, and then those with the likeliest pairs, up to `most` records. */
export async function fetchReviewPart(
  cluster: Cluster,
  { grouped, members, records, links }: Record<'grouped' | 'members' | 'records' | 'links', string>,
  reviewed: readonly RecordKey[],
  most: number,
): Promise<ReviewPart> {
  const taken = await cluster.store(
    `SELECT * FROM ${members} WHERE component IN (
       SELECT component FROM (
         SELECT component, sum(size) OVER (ORDER BY best DESC, component) AS upto
         FROM (SELECT component, max(probability) AS best FROM ${rowsOf(QUEUED, grouped)} GROUP BY component)
         JOIN (SELECT component, count(*) AS size FROM ${members} GROUP BY component) USING (component) WHERE size <= ${most})
       WHERE upto <= ${most}
       UNION SELECT component FROM ${members} JOIN ${literalRows(
         ['key'],
         reviewed.map((key) => [key]),
       )} USING (key))`,
  )
  const rows = await cluster.rows(
    `SELECT 1 AS is_record, key, t.person, t.home, reason, facts, entry FROM ${taken} t JOIN ${records} USING (key)
     UNION ALL SELECT 0, a, b, signs, probability, '', '' FROM ${links} JOIN ${taken} ON key = a`,
  )
  rows.sort((x, y) => Number(x[1]) - Number(y[1]) || Number(x[2]) - Number(y[2]))
  const ofSort = (sort: string): Fields[] => rows.filter((row) => row[0] === sort).map((row) => row.slice(1))
  return { records: ofSort('1'), links: ofSort('0') }
}

export interface ReviewedRun extends Pick<Run, 'at' | 'settings' | 'pairs' | 'warnings'> {
  state: RunState & { rules: StoredRules }
  sources: readonly Source[]
  model: MatchModel
  gone: readonly RecordKey[]
  successors: ReadonlyMap<RecordKey, RecordKey>
}

export function fillWorkspace(workspace: Workspace, part: ReviewPart, run: ReviewedRun): void {
  const { db } = workspace
  const { at, settings, pairs, warnings, state, sources } = run
  const keys = part.records.map(([key]) => Number(key))
  const positions = new Map(keys.map((key, position) => [key, position]))
  const records = batchOf(part.records.map((row) => row[4]))
  workspace.change(() => {
    handOverVerdicts(workspace, run.successors)
    // An app that is open works out anew the questions of these people.
    markStale(workspace, [
      ...db.column<number>('SELECT person FROM records'),
      ...part.records.map(([, person]) => Number(person)),
    ])
    deleteRecords(workspace, run.gone)
    for (const table of ['records', 'sources', 'lineage', 'refusals']) db.exec(`DELETE FROM ${table}`)
    db.insert(
      'INSERT INTO records',
      part.records.map(([key, person, home, , facts, entry], position) => {
        const [row, sourceId, copy, cells]: Entry = JSON.parse(entry)
        const place = [key, person, home].map(Number)
        return [...place, records.sources[position], packedIn(facts), sourceId, copy, row, packCells(cells), null]
      }),
    )
    const held = new Map(db.rows<[number, number]>('SELECT source, count(*) FROM records GROUP BY source'))
    for (const source of sources) saveSource(workspace, { ...source, records: held.get(source.id) ?? 0 })
    // The no may be in a row that is not here.
    const revoked = keys.filter((_, position) => part.records[position][3] === 'revoked')
    const date = { earliest: '', latest: at.slice(0, 10) }
    if (revoked.length > 0)
      saveRefusal(workspace, {
        id: 1,
        kind: 'all',
        date,
        cell: '',
        rowLeft: true,
        records: revoked,
        doubted: [],
        marks: [],
        buckets: [],
      })

    workspace.set('cluster', state.id)
    workspace.set('model', run.model)
    workspace.set('rules', state.rules)
    workspace.set('nextSource', (sources.at(-1)?.id ?? 0) + 1)
    workspace.set('nextRecord', state.nextRecord)
    workspace.set('nextPerson', state.nextPerson)
    const statuses = Object.fromEntries(sources.map(({ id }) => [id, { status: 'new' as const }]))
    workspace.set('run', {
      at,
      settings,
      pairs,
      warnings,
      matcher: matcherVersion(),
      keepsRefusals: true,
      sources: statuses,
    })

    const links = linksIn(part.links, positions)
    const verdicts = inForce(rulings(allVerdicts(workspace), reviewersNeeded(workspace)), (key) => positions.get(key))
    replaceLinks(workspace.db, keys, links)
    replaceOpenPairs(workspace, keys, groupPeople(records, links, verdicts, settings), 'all')
    // Reviewers go on deciding while Spark runs.
    regroup(workspace, reviewedKeys(workspace))
    const { pack, secondReviewer, requireConsent } = state.rules
    recordEvent(workspace, {
      kind: 'run',
      version: VERSION,
      inputs: sources.map(({ fingerprint }) => fingerprint),
      settings: { ...settings, assume: [...settings.assume], pack, secondReviewer, requireConsent },
      records: state.records,
      full: true,
    })
  })
}
