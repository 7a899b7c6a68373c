import { KithwiseError } from '../../error.ts'
import type { PersonRecord } from '../../person/record.ts'
import { explainPair } from '../match/explain-pair.ts'
import type { MatchModel } from '../match/model.ts'
import type { PairExplanation } from '../match/result.ts'
import { currentPerson, formerIds } from '../workspace/identity/lineage.ts'
import { formatPersonId, parsePersonId } from '../workspace/identity/person-ids.ts'
import { ordered } from '../workspace/links.ts'
import { lastRun } from '../workspace/meta.ts'
import { type Member, People, type Person } from '../workspace/people.ts'
import { personOf } from '../workspace/records.ts'
import { groupAround } from '../workspace/regroup.ts'
import { HOLD, type LiveVerdict, verdictsOn } from '../workspace/verdicts.ts'
import type { MergeView, PairView, PersonDetail, PersonId, RecordKey, VerdictView } from '../workspace/views.ts'
import type { Workspace } from '../workspace/workspace.ts'
import { reviewerKey } from './actions.ts'
import { blindnessOf } from './blindness.ts'
import { verdictsBetween } from './decide.ts'
import { noSuchPerson, personGone } from './notices.ts'
import { personView } from './person-view.ts'
import { queuedWith, queueItems } from './queue.ts'

/** Ten thousand identical rows are one person, and nobody reads that many explanations. */
const MOST_MERGES_EXPLAINED = 200

const models = new WeakMap<Workspace, { ranAt: string; model: MatchModel }>()

export function pairView(workspace: Workspace, left: RecordKey, right: RecordKey, reviewer?: string): PairView {
  const people = new People(workspace)
  const [one, other] = [left, right].map((key) => people.withIds([personOf(workspace, key)])[0])
  const isMerged = one.id === other.id
  const verdicts = isMerged
    ? verdictsBetween(workspace, [left], [right])
    : verdictsBetween(workspace, keysOf(one), keysOf(other))
  const isRejected = verdicts.some(({ verdict }) => verdict === 'different')
  const theirs = new Set(isMerged ? [] : keysOf(other))
  const queued = queuedWith(workspace, keysOf(one)).find(({ a, b }) => theirs.has(a) || theirs.has(b))
  const isBlind = !isRejected && blindnessOf(workspace, reviewer)(one.id, other.id)
  return {
    left,
    right,
    leftPerson: personView(workspace, people, one),
    rightPerson: personView(workspace, people, other),
    explanation: explainer(workspace)(people.recordOf(memberOf(one, left)), people.recordOf(memberOf(other, right))),
    status: isMerged ? 'merged' : isRejected ? 'rejected' : queued ? 'queued' : 'apart',
    reason: queued?.reason,
    verdicts: verdicts
      .filter((verdict) => !isBlind || verdict.reviewerKey === reviewerKey(reviewer))
      .flatMap(verdictView),
  }
}

export function personDetail(workspace: Workspace, id: PersonId, reviewer?: string): PersonDetail {
  const people = new People(workspace)
  const [person] = people.withIds([findPerson(workspace, id)])
  const keys = keysOf(person)
  const verdicts = verdictsOn(workspace, keys)
  const present = people.ofRecords(verdicts.flatMap(({ left, right }) => [left, right]))
  return {
    ...personView(workspace, people, person),
    merges: keys.length > 1 ? mergesOf(workspace, keys, verdicts) : [],
    queued: queueItems(people, queuedWith(workspace, keys, reviewer)),
    rejections: verdicts
      .filter(({ verdict, left, right }) => verdict === 'different' && present.has(left) && present.has(right))
      .flatMap(verdictView),
    formerIds: formerIds(workspace, person.id).map(formatPersonId),
  }
}

/** Follows an id that was folded into another. */
export function findPerson(workspace: Workspace, id: PersonId): number {
  const number = parsePersonId(id)
  const person = number === undefined ? undefined : currentPerson(workspace, number)
  if (person !== undefined) return person
  const wasIssued = number !== undefined && number > 0 && number < (workspace.get('nextPerson') ?? 1)
  throw new KithwiseError('input', wasIssued ? personGone({ person: id }) : noSuchPerson({}))
}

/** A hold is nobody's verdict, and has none. */
export function verdictView({ action, left, right, verdict, reviewer, note, at }: LiveVerdict): VerdictView[] {
  return verdict === HOLD ? [] : [{ action, left, right, verdict, reviewer, note, at }]
}

function mergesOf(workspace: Workspace, members: readonly RecordKey[], verdicts: readonly LiveVerdict[]): MergeView[] {
  const { keys, records, grouping } = groupAround(workspace, members, 'verdicts')
  const explain = explainer(workspace)
  const own = new Set(members)
  const merges = grouping.merges.filter(([left]) => own.has(keys[left])).slice(0, MOST_MERGES_EXPLAINED)
  return merges.map(([one, other]) => {
    const [left, right] = ordered(keys[one], keys[other])
    const approvals = verdicts.filter((said) => said.left === left && said.right === right && said.verdict === 'same')
    return { left, right, explanation: explain(records[one], records[other]), verdicts: approvals.flatMap(verdictView) }
  })
}

/** The model can be large, so it is parsed once for each run. */
function explainer(workspace: Workspace): (left: PersonRecord, right: PersonRecord) => PairExplanation {
  const { at, settings } = lastRun(workspace)
  let cached = models.get(workspace)
  if (cached?.ranAt !== at) {
    cached = { ranAt: at, model: workspace.get('model') as MatchModel }
    models.set(workspace, cached)
  }
  const { model } = cached
  return (left, right) => explainPair(model, left, right, settings)
}

const keysOf = ({ members }: Person): RecordKey[] => members.map(({ key }) => key)
const memberOf = ({ members }: Person, key: RecordKey): Member => members.find((member) => member.key === key) as Member
