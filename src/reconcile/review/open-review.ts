import { liftRefusals } from '../consent/lift.ts'
import { DEFAULT_SETTINGS } from '../match/result.ts'
import { refuseOverwriting } from '../outputs/guard-inputs.ts'
import { Refresher } from '../outputs/refresher.ts'
import { overviewOf, policySummary } from '../reports/overview/overview.ts'
import { finishInterruptedWork } from '../retention/traces.ts'
import { inWorker } from '../run/in-worker.ts'
import { keepCurrent } from '../run/keep-current.ts'
import { changesOf, planRun } from '../run/plan-run.ts'
import { previewOf } from '../run/preview.ts'
import { readInputs } from '../run/read-inputs.ts'
import { settleRules } from '../run/run-rules.ts'
import { policyIn } from '../workspace/meta.ts'
import { keysOfPerson } from '../workspace/records.ts'
import { markAllStale } from '../workspace/stale.ts'
import type { Overview } from '../workspace/summary.ts'
import type { PersonId, RecordKey } from '../workspace/views.ts'
import { enforceEgressRule } from '../workspace/with-workspace.ts'
import { Workspace, type WorkspaceLocation } from '../workspace/workspace.ts'
import { decide, decideAll, split } from './decide.ts'
import { chooseCells, correctCell, previewCorrection } from './edit.ts'
import { findPerson, pairView } from './explain.ts'
import { contradictions, finalActs, history } from './history.ts'
import { listHouseholds } from './households.ts'
import { personReport } from './person-report.ts'
import { imageOf } from './person-view.ts'
import { answerQuestion, previewAnswer, questionPage, questionView } from './questions.ts'
import { queuePage, sampleQueue } from './queue.ts'
import { RecordIndex } from './record-index.ts'
import type { ReviewSession } from './review-session.ts'
import { searchPeople } from './search.ts'
import { notUndone, undo } from './undo.ts'
import { unreadableValues } from './unreadable.ts'

/** Opens the workspace in a folder, or begins one there. Every answer reflects what other processes have done. */
export async function openReview(location: WorkspaceLocation): Promise<ReviewSession> {
  await refuseOverwriting(location.folder)
  const workspace = Workspace.openOrCreate(location)
  const files = new Refresher(workspace)
  const enforcePack = (): void => enforceEgressRule(policyIn(workspace))
  const read = <T>(look: () => T): T => workspace.db.read(look)
  const act = <T>(change: () => T): T => {
    const outcome = change()
    files.soon()
    return outcome
  }
  const overview = (): Overview | undefined => {
    enforcePack()
    return workspace.get('run') && overviewOf(workspace)
  }
  const recordOf = (id: PersonId): RecordKey => keysOfPerson(workspace, findPerson(workspace, id))[0]

  let isOpen = true
  // If this fails, the search that needs it tries again and reports why.
  const prepareSearch = (): void =>
    void RecordIndex.of(workspace)
      .warm(() => isOpen)
      .catch(() => {})

  enforcePack()
  await finishInterruptedWork(workspace)
  await keepCurrent(workspace)
  prepareSearch()
  // The last process may have been killed between a verdict and the files.
  files.soon()
  return {
    folder: location.folder,
    policy() {
      enforcePack()
      return policySummary(workspace)
    },
    tightenPolicy: (pack) =>
      act(() =>
        workspace.change(() => {
          workspace.set('rules', settleRules(workspace, { pack }).rules)
          markAllStale(workspace)
        }),
      ),
    releaseSetUp: () => workspace.get('releaseSetUp'),
    keepReleaseSetUp: (change) =>
      workspace.db.write(() => workspace.set('releaseSetUp', { ...workspace.get('releaseSetUp'), ...change })),
    async preview({ uploads, mappings, consents }) {
      const { inputTables } = await readInputs(workspace, { inputs: uploads, mappings, consents, keepUnmapped: true })
      return inputTables.map(previewOf)
    },
    async previewChanges({ uploads, ...request }) {
      const { inputTables } = await readInputs(workspace, { ...request, inputs: uploads })
      return changesOf(
        planRun(workspace, { inputTables, settings: workspace.get('run')?.settings ?? DEFAULT_SETTINGS }),
      )
    },
    async run({ uploads, mappings, consents, modes, assume, pack }, onProgress) {
      await inWorker(
        { run: { ...workspace.location, inputs: uploads, mappings, consents, modes, assume, pack } },
        onProgress,
      )
      prepareSearch()
      return overview() as Overview
    },
    async removeSource(name) {
      await inWorker({ removeSource: name, location: workspace.location })
      return overview()
    },
    forget: (person) => inWorker({ forget: person, location: workspace.location }),
    overview,

    queue: (query) => read(() => queuePage(workspace, query)),
    sample: (filter, size) => read(() => sampleQueue(workspace, filter, size)),
    questions: (query) => read(() => questionPage(workspace, query)),
    question: (id) => read(() => questionView(workspace, id)),
    previewAnswer: (request) => previewAnswer(workspace, request),
    answer: (request) => act(() => answerQuestion(workspace, request)),
    pair: (left, right, reviewer) => read(() => pairView(workspace, left, right, reviewer)),
    decide: (request) => act(() => decide(workspace, request)),
    decideAll: (request) => act(() => decideAll(workspace, request)),
    previewCorrection: (request) => previewCorrection(workspace, request),
    correct: (request) => act(() => correctCell(workspace, request)),
    choose: (request) => act(() => chooseCells(workspace, request)),
    undo: (request) => act(() => undo(workspace, request)),
    notUndone: (actions) => notUndone(workspace, actions),
    history: (query) => read(() => history(workspace, query)),
    finalActs: () => read(() => finalActs(workspace)),
    contradictions: () => read(() => contradictions(workspace)),

    search: (query) => read(() => searchPeople(workspace, query)),
    unreadable: (query) => read(() => unreadableValues(workspace, query)),
    person: (id, reviewer) => read(() => personReport(workspace, id, reviewer)),
    split: (request) => act(() => split(workspace, request)),
    merge: (request) =>
      act(() =>
        decide(workspace, {
          ...request,
          left: recordOf(request.left),
          right: recordOf(request.right),
          verdict: 'same',
        }),
      ),
    liftRefusal: (request) => act(() => liftRefusals(workspace, findPerson(workspace, request.person), request)),
    within: (work) => work(workspace),
    households: (query) => listHouseholds(workspace, query),
    image: (record, header) => imageOf(workspace, record, header),

    flush: () => files.now(),
    close() {
      isOpen = false
      return files.now().finally(() => workspace.close())
    },
  }
}
