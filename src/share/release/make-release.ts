import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { KithwiseError } from '../../error.ts'
import { writeAtomically } from '../../platform/disk/atomic-write.ts'
import type { Detector } from '../../protect/detect/detect.ts'
import type { Detection } from '../../protect/detect/detection.ts'
import { warningsOfUnreadText } from '../../protect/detect/languages/notices.ts'
import { UNREAD_TEXT } from '../../protect/detect/languages/unread-scripts.ts'
import type { Progress } from '../../reconcile/match/result.ts'
import { noteExports } from '../../reconcile/outputs/exported-files.ts'
import { RELEASE_REPORT } from '../../reconcile/outputs/names.ts'
import { finishInterruptedWork } from '../../reconcile/retention/traces.ts'
import { publishJournal, recordEvent } from '../../reconcile/workspace/journal.ts'
import { withLock } from '../../reconcile/workspace/lock.ts'
import { Workspace } from '../../reconcile/workspace/workspace.ts'
import type { Notice } from '../../text/notice.ts'
import { OtherPeople } from '../mentions/other-people.ts'
import { Scrubber } from '../mentions/scrubber.ts'
import { noTableOfPeople, pairsStillWaiting } from '../notices.ts'
import { Pseudonyms } from '../pseudonyms.ts'
import { NOT_ANONYMOUS, type ReleaseReport } from '../report.ts'
import { SAFE_HARBOR } from '../safe-harbor.ts'
import { learnFromRows } from '../table/write-rows.ts'
import { buildRelease } from './build-release.ts'
import { type Placed, placeRows } from './place-rows.ts'
import { type PlannedRelease, planRelease } from './preview-release.ts'
import { learnFromDocument } from './release-document.ts'
import { renderReleaseReport } from './render-report.ts'
import type { ReleaseRequest } from './request.ts'
import { searchRelease } from './search-release.ts'
import { checkDestination, digestOfFolder, Staging } from './staging.ts'
import { tablesOfPeople, updateWorkspace } from './update-workspace.ts'

/**
 * The steps of a release, in order. Nothing appears in its folder unless all of them pass. `onPlaced` hears which
 * revision of the workspace it shows.
 */
export async function makeRelease(
  request: ReleaseRequest,
  onProgress?: Progress,
  onPlaced?: (revision: number) => void,
): Promise<ReleaseReport> {
  // Refuses a bad key or namespace before any work.
  pseudonymsFor(request)
  let workspace = Workspace.exists(request.folder) ? Workspace.open(request) : undefined
  const staging = new Staging(request.to)
  try {
    if (workspace) await finishInterruptedWork(workspace)
    await checkDestination(request, workspace)

    // Read the files, and decide what becomes of each column.
    onProgress?.('Reading the files', 0, 1)
    const planned = await planRelease(request, workspace)
    const { files: inputFiles, inputTables } = planned.inputs
    const ofPeople = tablesOfPeople(inputTables, workspace)
    if (ofPeople.length === 0 && !workspace?.get('run'))
      throw new KithwiseError('usage', noTableOfPeople({ folder: request.folder }))

    // Reconcile what is new, then find each row's person and whom consent keeps in.
    workspace ??= Workspace.openOrCreate(request)
    const open = workspace
    const runWarnings = await updateWorkspace(open, ofPeople, request, onProgress)
    onProgress?.('Reading the people', 0, 1)
    const placed = open.db.read(() => {
      onPlaced?.(open.revision)
      return placeRows(open, planned, ofPeople)
    })
    const { tables, lexicon } = placed

    // Read every text once before any is written, so that what is hidden in one is hidden in all.
    const { scrubber, codeOf } = scrubberFor(open, request, planned, placed)
    for (const table of tables) learnFromRows(table, scrubber)
    for (const [at, file] of inputFiles.entries()) {
      onProgress?.('Reading the texts', at, inputFiles.length)
      if (file.tables.length === 0) await learnFromDocument(file, scrubber)
    }

    // Write the release aside, read it back, and search it.
    const { safeHarbor } = planned
    const building = { files: inputFiles, tables, scrubber, codeOf, safeHarbor, k: request.k, onProgress }
    const { files, warnings, ...built } = await buildRelease(staging, building)
    await searchRelease(staging.folder, files, lexicon, onProgress)

    const report: ReleaseReport = {
      to: request.to,
      reportPath: open.encrypted ? undefined : join(request.folder, RELEASE_REPORT),
      pack: planned.policy.pack,
      namespace: request.namespace ?? 'default',
      people: scrubber.people.size,
      withheldPeople: placed.withheldPeople,
      ...built,
      mentions: scrubber.counts,
      searchedFiles: files.length,
      safeHarbor: safeHarbor ? SAFE_HARBOR : undefined,
      notice: NOT_ANONYMOUS,
      warnings: distinct([
        ...planned.plan.warnings,
        ...runWarnings,
        ...queueWarning(open),
        ...warnings,
        ...warningsOfUnreadText({ [UNREAD_TEXT]: scrubber.unreadPassages }),
      ]),
    }

    // Publish. The audit entry comes first: a crash may leave an entry without its release, but never the reverse.
    await checkDestination(request, open)
    noteExports(open, [join(request.folder, RELEASE_REPORT), ...files.map(({ name }) => join(request.to, name))])
    await audit(open, eventOf(open, report, await digestOfFolder(staging.folder)))
    await staging.publish()
    const text = renderReleaseReport(report)
    if (report.reportPath) await writeAtomically(report.reportPath, text)
    else open.set('releaseReport', { at: new Date().toISOString(), text })
    return report
  } finally {
    workspace?.close()
    await staging.discard()
  }
}

export function pseudonymsFor(
  { releaseKey, namespace = 'default' }: Pick<ReleaseRequest, 'releaseKey' | 'namespace'>,
  workspace?: Workspace,
): Pseudonyms {
  return new Pseudonyms(releaseKey, namespace, workspace?.get('id') ?? '')
}

function scrubberFor(
  workspace: Workspace,
  request: ReleaseRequest,
  { safeHarbor, detector }: PlannedRelease,
  { lexicon, isWithheld }: Placed,
): { scrubber: Scrubber; codeOf: (key: string) => string } {
  const pseudonyms = pseudonymsFor(request, workspace)
  const source = safeHarbor ? arbitraryKeys() : (key: string): string => key
  const scrubber = new Scrubber({
    lexicon,
    detector: detectingOnce(detector),
    pseudonyms,
    otherPeople: new OtherPeople(lexicon),
    pseudonymOfOther: (key) => pseudonyms.otherPerson(source(key)),
    isWithheld,
    thisYear: new Date().getFullYear(),
    shiftsDates: request.dates === 'shift',
  })
  return { scrubber, codeOf: (key) => pseudonyms.code(source(key)) }
}

const CHARACTERS_REMEMBERED = 1 << 25
const COST_OF_AN_ENTRY = 64

/** Each text is read twice or more, and the detector is the slow part. */
function detectingOnce(detector: Detector): Detector {
  const remembered = new Map<string, Detection[]>()
  let room = CHARACTERS_REMEMBERED
  return {
    ...detector,
    detect(text, options) {
      const key = `${options?.field}\0${text}`
      const found = remembered.get(key) ?? detector.detect(text, options)
      if (room > 0 && !remembered.has(key)) {
        remembered.set(key, found)
        room -= key.length + COST_OF_AN_ENTRY
      }
      return found
    },
  }
}

function distinct(warnings: readonly (Notice | string)[]): (Notice | string)[] {
  return [...new Map(warnings.map((warning) => [JSON.stringify(warning), warning])).values()]
}

type Event = Parameters<typeof recordEvent>[1]

export async function audit(workspace: Workspace, event: Event): Promise<void> {
  recordEvent(workspace, event)
  await withLock(workspace.folder, 'files', async () => publishJournal(workspace))
}

function eventOf(workspace: Workspace, report: ReleaseReport, digest = ''): Event {
  return {
    kind: 'release',
    files: workspace.digest(digest),
    namespace: workspace.digest(report.namespace),
    pack: report.pack,
    people: report.people,
    withheld: report.withheldPeople,
    rows: report.tables.map(({ rows }) => rows),
    documents: report.documents.released,
    k: report.anonymity.k,
  }
}

/** Safe Harbor allows no code that derives from a record number or a relative's name. These hold for one release only. */
function arbitraryKeys(): (key: string) => string {
  const salt = randomUUID()
  const numbers = new Map<string, number>()
  return (key) => {
    if (!numbers.has(key)) numbers.set(key, numbers.size)
    return `${salt}:${numbers.get(key)}`
  }
}

function queueWarning({ db }: Workspace): Notice[] {
  const pairs = db.count('SELECT count(*) FROM queue')
  return pairs > 0 ? [pairsStillWaiting({ pairs })] : []
}
