import { KithwiseError } from '../../../error.ts'
import type { Notice } from '../../../text/notice.ts'
import { tally } from '../../../text/tally.ts'
import { ConsentGate } from '../../consent/gate.ts'
import { permit, policyOf } from '../../consent/packs.ts'
import { ChosenSources, type SourceShare } from '../../export/choose-sources.ts'
import { currentHouseholds } from '../../households/households.ts'
import type { Progress } from '../../match/result.ts'
import { keepFormerRefusals } from '../../run/keep-refusals.ts'
import { formatPersonId } from '../../workspace/identity/person-ids.ts'
import { publishJournal, recordEvent } from '../../workspace/journal.ts'
import { withLock } from '../../workspace/lock.ts'
import { lastRun } from '../../workspace/meta.ts'
import { loadSourceList } from '../../workspace/sources.ts'
import type { Workspace } from '../../workspace/workspace.ts'
import { withChanges } from '../changes.ts'
import { BLANK_CONTACT, type ContactType, displayName, isOptOut } from '../contact.ts'
import type { Crm } from '../crm.ts'
import { deletedThere, optOutNotCarried, payeesLeftOut, valuesLeftOut } from '../notices.ts'
import { type ConnectionRequest, crmNamed, rememberConnection, settleConnection, targetOf } from './connection.ts'
import * as notices from './notices.ts'
import { joinings, planHouseholds } from './plan-households.ts'
import { type PushPlan, planPush } from './plan-push.ts'
import { pulledSource } from './pulled-source.ts'
import {
  type PlannedChange,
  type PlannedWrite,
  sendWrites,
  settleUnanswered,
  type WriteChannel,
} from './send-writes.ts'
import { type LoggedWrite, WriteLog } from './write-log.ts'

export interface PushRequest {
  connection: ConnectionRequest
  /** The sources that may reach the CRM. Else those of the last push. */
  sources?: readonly string[]
  fillFrom?: readonly string[]
  /** Else as the recipe says, else not. */
  households?: boolean
  undo?: boolean
  /** Without it, nothing is written. */
  apply?: boolean
  /** The `plan` of the summary that the user saw. If there is another now, nothing is written. */
  expected?: string
}

export interface PushedContact {
  action: PlannedWrite['action']
  /** `by hand` if none of its changes can be sent. */
  outcome: NonNullable<PlannedWrite['outcome']> | 'by hand'
  code?: string
  person?: string
  crmId?: string
  name: string
  type: ContactType
  changes: Omit<PlannedChange, 'giver'>[]
}

export interface PushSummary {
  crm: string
  title: string
  applied: boolean
  undo: boolean
  /** A digest of the planned changes. */
  plan: string
  /** Planned, or if `applied`, done. */
  created: number
  updated: number
  skipped: number
  refused: number
  unchanged: number
  withheld: number
  contacts: PushedContact[]
  heldBack: { person: string; reason: PushPlan['heldBack'][number]['reason'] }[]
  /** After an undo, the contacts that the push created. They stay, since Kithwise deletes nothing. */
  leftInPlace: { crmId: string; key: string; name: string }[]
  sources: readonly SourceShare[]
  warnings: Notice[]
}

type Outcome = Pick<PushSummary, 'plan' | 'warnings'> &
  Partial<Pick<PushSummary, 'leftInPlace' | 'sources'>> &
  Partial<Pick<PushPlan, 'heldBack' | 'placed' | 'withheld'>> & { writes: PlannedWrite[] }

/** Shows what would bring a CRM in line with the reviewed people, and with `apply` writes that. */
export async function pushChanges(
  workspace: Workspace,
  request: PushRequest,
  onProgress?: Progress,
): Promise<PushSummary> {
  const { crm: name } = request.connection
  const crm = crmNamed(name, 'push')
  // Holding back runs and deletions, so that nobody is forgotten between being read and being sent.
  return withLock(workspace.folder, 'run', async () => {
    permit(policyOf(workspace.get('rules'), request.connection.recipe?.policy), 'egress')
    lastRun(workspace)
    const settings = settleConnection(workspace, request.connection)
    const chosen = request.undo ? undefined : chooseSources(workspace, crm, request)
    const target = targetOf(workspace, name, settings)
    const connector = await crm.connect(settings)
    const channel = { workspace, connector, target, log: new WriteLog(workspace, target) }
    try {
      await settleUnanswered(channel)
      const resumed = request.apply && !request.undo ? workspace.get('pushes')?.open?.[target] : undefined
      const earlier = resumed ? channel.log.all().filter(({ push, state }) => push === resumed && state === 'done') : []
      const start = (plan: string): number | undefined => {
        if (!request.apply) return undefined
        if (request.expected !== undefined && request.expected !== plan)
          throw new KithwiseError('usage', notices.planChanged({}))
        return workspace.db.write(() => {
          rememberConnection(workspace, name, settings)
          chosen?.remember(workspace)
          return beginPush(channel, request.undo ? 'undo' : 'push', chosen)
        })
      }
      const outcome = chosen
        ? await sendChanges(channel, crm, chosen, request, start, onProgress)
        : await undoLastPush(channel, name, crm, start, onProgress)
      const summary = summarize(crm, request, outcome, earlier)
      if (!crm.canBePulled && !settings.signingSecretEnv) summary.warnings.push(notices.unsignedWebhook({}))
      if (request.apply) endPush(channel, summary)
      return summary
    } finally {
      await withLock(workspace.folder, 'files', async () => publishJournal(workspace))
    }
  })
}

/** Apart from an export's, which may have come about without anyone naming a source. */
export const choiceOfPush = (crm: string): string => `${crm}-push`

function chooseSources(
  workspace: Workspace,
  { title }: Crm,
  { connection, sources = [], fillFrom }: PushRequest,
): ChosenSources {
  const target = choiceOfPush(connection.crm)
  const earlier = workspace.get('sourceChoices')?.[target]
  if (sources.length === 0 && !earlier) {
    const names = loadSourceList(workspace).map(({ name }) => name)
    throw new KithwiseError('usage', notices.nameSources({ crm: title, sources: names }))
  }
  // The CRM's own contacts may always go back to it.
  const own = pulledSource(workspace, connection.crm)
  if (own && earlier && !earlier.adds.includes(own.id)) {
    const widened = { ...earlier, adds: [...earlier.adds, own.id] }
    workspace.db.write(() => workspace.set('sourceChoices', { ...workspace.get('sourceChoices'), [target]: widened }))
  }
  const named = sources.length > 0 ? [...new Set(sources.concat(own?.name ?? []))] : []
  return new ChosenSources(workspace, target, { sources: named, fillFrom }, true)
}

/** Gives the number of the push, or undefined if it is only a plan. */
type Start = (plan: string) => number | undefined

async function sendChanges(
  channel: WriteChannel,
  crm: Crm,
  chosen: ChosenSources,
  request: PushRequest,
  start: Start,
  onProgress?: Progress,
): Promise<Outcome> {
  const { workspace, connector } = channel
  const { crm: name, recipe } = request.connection
  if (!pulledSource(workspace, name)) await refuseUnlessEmpty(channel, crm)
  keepFormerRefusals(workspace)
  const withHouseholds = request.households ?? recipe?.household ?? workspace.get('preferences')?.household
  const householdIds = withHouseholds ? currentHouseholds(workspace) : undefined
  const makePlan = (): PushPlan => workspace.db.read(() => planPush(channel, name, chosen))

  const plan = makePlan()
  const sources = structuredClone(chosen.shares)
  let households = householdIds ? planHouseholds(channel, plan, householdIds, chosen) : []
  const digest = digestOf(workspace, [...plan.writes, ...households.flatMap(joinings)])
  const push = start(digest)
  await sendWrites(channel, plan.writes, push, onProgress)

  // Only now are the new contacts' ids known.
  if (push && householdIds) {
    const later = makePlan()
    households = planHouseholds(
      channel,
      { ...later, placed: later.placed.filter(({ id }) => id) },
      householdIds,
      chosen,
    )
  }
  const creations = households.flatMap(({ creation }) => creation ?? [])
  await sendWrites(channel, creations, push)
  const joining = households
    .filter(({ id, creation }) => creation?.outcome !== 'gone' && (!push || id || creation?.id))
    .flatMap(joinings)
  if (push) await sendWrites(channel, joining, push, onProgress)
  else for (const write of joining) write.outcome = 'planned'

  const count = (reason: string): number => plan.heldBack.filter((held) => held.reason === reason).length
  const warnings = [
    ...chosen.warnings,
    count('open question') > 0 && notices.openQuestions({ people: count('open question') }),
    count('no key field') > 0 &&
      notices.cannotCreate({ crm: crm.title, field: connector.keyField, people: count('no key field') }),
    plan.payees > 0 && payeesLeftOut({ people: plan.payees }),
    plan.duplicates > 0 && notices.duplicatesInCrm({ crm: crm.title, contacts: plan.duplicates }),
  ].filter((warning) => warning !== false)
  // A household that an earlier push made is found again by its key, and is no news.
  const made = creations.filter(({ outcome }) => outcome !== 'edited there')
  return { ...plan, plan: digest, writes: [...plan.writes, ...made, ...joining], sources, warnings }
}

/** Without a pull, only a CRM that holds nothing but what this workspace has pushed is safe to add to. */
async function refuseUnlessEmpty({ connector, log }: WriteChannel, { title }: Crm): Promise<void> {
  const pushed = new Set(log.all().map(({ contact }) => contact))
  for await (const page of connector.finder?.all() ?? []) {
    if (page.some(({ id }) => !pushed.has(id))) throw new KithwiseError('usage', notices.pullFirst({ crm: title }))
  }
}

async function undoLastPush(
  channel: WriteChannel,
  crm: string,
  { title }: Crm,
  start: Start,
  onProgress?: Progress,
): Promise<Outcome> {
  const { workspace, log } = channel
  const all = log.all()
  const last = all.findLast(({ action, state }) => action !== 'undo' && state === 'done')?.push
  if (last === undefined) throw new KithwiseError('usage', notices.nothingToUndo({ crm: title }))
  const ofPush = all.filter(({ push }) => push === last)
  const creations = ofPush.filter(({ action }) => action === 'create')
  const isNew = new Set(creations.map(({ contact }) => contact))
  const personOf = (record: number): number | undefined =>
    workspace.db.column<number | null>('SELECT person FROM records WHERE key = ?', record)[0] ?? undefined

  const byContact = new Map<string, PlannedWrite>()
  for (const { contact: id, key, type, record, values } of ofPush.filter(({ contact }) => !isNew.has(contact))) {
    const write: PlannedWrite = byContact.get(id) ?? {
      ...{ action: 'undo', id, key, type, record, person: personOf(record) },
      ...{ name: '', expected: BLANK_CONTACT, version: '', changes: [] },
    }
    for (const { field, old, new: written } of values) {
      const known = write.changes.find((change) => change.field === field)
      if (known) known.old = written
      else write.changes.push({ field, old: written, new: old, giver: null })
      write.expected = { ...write.expected, [field]: written }
    }
    byContact.set(id, write)
  }
  const writes = [...byContact.values()].filter(({ changes }) => changes.length > 0)
  const plan = digestOf(workspace, writes)
  const push = start(plan)
  await sendWrites(channel, writes, push, onProgress)
  workspace.db.read(() => {
    const gate = new ConsentGate(workspace, crm)
    for (const write of writes) if (write.person && gate.reasonFor(write.person)) write.name = ''
  })
  if (push && writes.every(({ outcome }) => outcome !== 'refused')) workspace.db.write(() => log.markUndone(last))

  const contacts = writes.filter(({ changes }) => changes.some(({ field }) => isOptOut(field))).length
  return {
    plan,
    writes,
    leftInPlace: creations.map(({ contact, key, values }) => ({
      crmId: contact,
      key,
      name: displayName(withChanges(BLANK_CONTACT, values)),
    })),
    warnings: contacts > 0 ? [notices.optOutsUndone({ contacts })] : [],
  }
}

function digestOf(workspace: Workspace, writes: readonly PlannedWrite[]): string {
  return workspace.digest(JSON.stringify(writes.map(({ id, key, changes }) => [id, key, changes])))
}

/** A push that was stopped goes on under its number, so that one undo covers all of it. */
function beginPush({ workspace, target }: WriteChannel, action: 'push' | 'undo', chosen?: ChosenSources): number {
  const { next = 1, open = {} } = workspace.get('pushes') ?? {}
  const resumed = action === 'push' ? open[target] : undefined
  const push = resumed ?? next
  const { [target]: _, ...others } = open
  workspace.set('pushes', {
    next: Math.max(next, push + 1),
    open: action === 'push' ? { ...others, [target]: push } : others,
  })
  recordEvent(workspace, {
    kind: 'push',
    stage: resumed ? 'resumed' : 'begun',
    action,
    target,
    push,
    sources: chosen?.sourceIds,
  })
  return push
}

function endPush({ workspace, target }: WriteChannel, { created, updated, skipped, refused }: PushSummary): void {
  workspace.db.write(() => {
    const { next = 1, open: { [target]: _, ...open } = {} } = workspace.get('pushes') ?? {}
    workspace.set('pushes', { next, open })
    recordEvent(workspace, { kind: 'push', stage: 'ended', target, created, updated, skipped, refused })
  })
}

/** `earlier` is what a resumed push had written before it stopped. */
function summarize(
  { title }: Crm,
  request: PushRequest,
  { writes, ...outcome }: Outcome,
  earlier: readonly LoggedWrite[],
): PushSummary {
  const contacts = writes.map(
    ({ action, outcome = 'by hand' as const, code, person, id, name, type, changes }): PushedContact => ({
      ...{ action, outcome, code, name, type },
      person: person === undefined ? undefined : formatPersonId(person),
      crmId: id,
      changes: changes.map(({ giver: _, ...change }) => change),
    }),
  )
  const having = (...outcomes: PushedContact['outcome'][]): PushedContact[] =>
    contacts.filter(({ outcome }) => outcomes.includes(outcome))
  const going = having('planned', 'written')
  const created = going.filter(({ action }) => action === 'create')
  const isNew = new Set(created.map(({ person }) => person))
  const updated = new Set(
    going
      .filter(({ action, person }) => action !== 'create' && !(person && isNew.has(person)))
      .map(({ crmId }) => crmId),
  )
  const createdEarlier = earlier.filter(({ action }) => action === 'create')
  for (const { contact } of earlier) updated.add(contact)
  const touched = new Set(updated)
  for (const { contact } of createdEarlier) updated.delete(contact)
  const unchanged = (outcome.placed ?? []).filter(
    ({ id, changes }) => !touched.has(id) && changes.every(({ obstacle }) => obstacle),
  )
  const [edited, gone, refused] = [having('edited there'), having('gone'), having('refused')].map(
    (some) => new Set(some.map(({ crmId, person }) => crmId ?? person)).size,
  )
  const skipped = edited + gone
  const deleted = gone + (outcome.heldBack ?? []).filter(({ reason }) => reason === 'deleted there').length
  const blocked = contacts.flatMap(({ changes }) =>
    changes.filter(({ obstacle }) => obstacle).map(({ field }) => field),
  )
  const values = blocked.filter((field) => !isOptOut(field)).length
  const warnings = [
    ...outcome.warnings,
    edited > 0 && notices.editedSincePull({ crm: title, contacts: edited }),
    deleted > 0 && deletedThere({ crm: title, contacts: deleted }),
    refused > 0 && notices.writesRefused({ crm: title, contacts: refused }),
    values > 0 && valuesLeftOut({ crm: title, values }),
    ...[...tally(blocked.filter(isOptOut))].map(([kind, people]) => optOutNotCarried({ crm: title, kind, people })),
  ]
  return {
    crm: request.connection.crm,
    title,
    applied: request.apply === true,
    undo: request.undo === true,
    plan: outcome.plan,
    ...{ created: created.length + createdEarlier.length, updated: updated.size, skipped, refused },
    unchanged: unchanged.length,
    withheld: outcome.withheld ?? 0,
    contacts,
    heldBack: (outcome.heldBack ?? []).map(({ person, reason }) => ({ person: formatPersonId(person), reason })),
    leftInPlace: outcome.leftInPlace ?? [],
    sources: outcome.sources ?? [],
    warnings: warnings.filter((warning) => warning !== false),
  }
}
