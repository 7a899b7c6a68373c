import type { Progress } from '../../match/result.ts'
import { recordEvent } from '../../workspace/journal.ts'
import type { RecordKey } from '../../workspace/views.ts'
import type { Workspace } from '../../workspace/workspace.ts'
import { type FieldChange, isSameValue, withChanges } from '../changes.ts'
import {
  BLANK_CONTACT,
  CONTACT_FIELDS,
  type Contact,
  type ContactField,
  type ContactType,
  displayName,
} from '../contact.ts'
import { type Connector, inBatches, type RemoteContact } from './connector.ts'
import type { LoggedValue, LoggedWrite, WriteLog } from './write-log.ts'

export interface PlannedChange extends Pick<FieldChange, 'field' | 'old' | 'new' | 'obstacle'> {
  giver: RecordKey | null
  /** The name of the giver's source. */
  source?: string
  /** It takes back what a push wrote from a record that has since been split off. */
  isRepair?: boolean
}

export interface PlannedWrite {
  action: LoggedWrite['action']
  person?: number
  record: RecordKey
  name: string
  type: ContactType
  /** The CRM's id, unless the contact is new. */
  id?: string
  key: string
  /** The contact as it was pulled or last written. */
  expected: Contact
  version: string
  changes: PlannedChange[]
  /** Once it has been checked or sent. */
  outcome?: 'planned' | 'written' | 'edited there' | 'gone' | 'refused'
  /** The CRM's code for a refusal. */
  code?: string
}

export interface WriteChannel {
  workspace: Workspace
  connector: Connector
  log: WriteLog
  target: string
}

/** Without what reading a pulled table drops: spacing, and the marks that keep a spreadsheet's cell as text. */
const squeezed = (text: string): string => text.normalize('NFC').replace(/^['=]+|["\s]/g, '')
const sendable = ({ changes }: PlannedWrite): PlannedChange[] => changes.filter(({ obstacle }) => !obstacle)

/** Batch by batch: look at the contacts, log, write, look again, and log what came of it. With no `push`, only looks. */
export async function sendWrites(
  channel: WriteChannel,
  writes: readonly PlannedWrite[],
  push: number | undefined,
  onProgress?: Progress,
): Promise<void> {
  const { workspace, connector, log, target } = channel
  const batches = inBatches(
    writes.filter((write) => sendable(write).length > 0),
    connector.batchSize,
  )
  for (const [at, batch] of batches.entries()) {
    onProgress?.(push ? 'Sending the changes' : 'Checking the contacts', at, batches.length)
    const before = await lookUp(
      connector,
      batch.map(({ id, key, type }) => ({ contact: id ?? '', key, type })),
    )
    for (const [at, write] of batch.entries()) write.outcome = before ? check(write, before[at]) : 'planned'
    const going = batch.flatMap((write, at) =>
      write.outcome === 'planned'
        ? [{ write, was: before?.[at]?.contact ?? write.expected, replaced: before?.[at]?.version ?? '' }]
        : [],
    )
    if (!push || going.length === 0) continue

    const event = { target, push, batch: at + 1 }
    const logged = workspace.db.write(() => {
      recordEvent(workspace, { kind: 'push-batch', stage: 'before', ...event, contacts: going.length })
      return going.map(({ write, was, replaced }) => {
        const values = sendable(write).map(({ field, new: value, giver }) => ({
          field,
          old: was[field],
          new: value,
          giver,
        }))
        return log.add({ ...write, push, contact: write.id ?? '', replaced, values })
      })
    })
    const refusals = await connector.write(
      going.map(({ write: { id, key, type, changes }, was }, at) => ({
        ...{ id, key, type },
        values: Object.fromEntries(logged[at].values.map((value) => [value.field, value.new])),
        contact: withChanges(was, changes),
      })),
    )
    const after = await lookUp(connector, logged)
    workspace.db.write(() => {
      for (const [at, { write, was }] of going.entries()) {
        const found = after ? after[at] : assumed(write, was, refusals[at])
        const values = found ? whatChanged(logged[at], found, refusals[at] ? undefined : was) : []
        log.settle(logged[at], found, values)
        const isKept = sendable(write).every(
          ({ field, new: value }) =>
            found && (isNow(field, value, found) || values.some((kept) => kept.field === field)),
        )
        write.id ??= found?.id
        write.code = refusals[at] ?? (isKept ? undefined : 'NOT_STORED')
        write.outcome = write.code ? 'refused' : 'written'
      }
      const written = going.filter(({ write }) => write.outcome === 'written').length
      recordEvent(workspace, { kind: 'push-batch', stage: 'after', ...event, written, refused: going.length - written })
    })
  }
}

/** Finds out what became of the writes that a stopped push had sent. */
export async function settleUnanswered({ workspace, connector, log, target }: WriteChannel): Promise<void> {
  const unanswered = log.all().filter(({ state }) => state === 'sent')
  for (const batch of inBatches(unanswered, connector.batchSize)) {
    const found = (await lookUp(connector, batch)) ?? []
    workspace.db.write(() => {
      let written = 0
      for (const [at, write] of batch.entries()) {
        const remote = found[at]
        const values = remote ? whatChanged(write, remote, write.action === 'create' ? BLANK_CONTACT : undefined) : []
        log.settle(write, remote, values)
        written += Number(values.length > 0)
      }
      recordEvent(workspace, { kind: 'push-batch', stage: 'recovered', target, push: batch[0].push, written })
    })
  }
}

/** Undefined if the connector cannot read. */
async function lookUp(
  { finder }: Connector,
  wanted: readonly Pick<LoggedWrite, 'contact' | 'key' | 'type'>[],
): Promise<(RemoteContact | undefined)[] | undefined> {
  if (!finder) return undefined
  const ids = wanted.map(({ contact }) => contact).filter(Boolean)
  const byId = new Map((ids.length > 0 ? await finder.byIds(ids) : []).map((remote) => [remote.id, remote]))
  const byKey = new Map<string, RemoteContact>()
  const unknown = wanted.filter(({ contact }) => contact === '')
  for (const type of new Set(unknown.map(({ type }) => type))) {
    const keys = unknown.filter((write) => write.type === type).map(({ key }) => key)
    for (const remote of await finder.byKeys(keys, type)) byKey.set(remote.key, remote)
  }
  return wanted.map(({ contact, key }) => (contact ? byId.get(contact) : byKey.get(key)))
}

const isNow = (field: ContactField, value: string, { contact }: RemoteContact): boolean =>
  isSameValue(field, contact[field], value)

function check(write: PlannedWrite, remote: RemoteContact | undefined): PlannedWrite['outcome'] {
  // An undo is planned from the log, which keeps no names.
  if (remote && write.action === 'undo') write.name = displayName(remote.contact)
  if (write.id === undefined) {
    write.id = remote?.id
    if (remote?.isInTrash) return 'gone'
    return remote ? 'edited there' : 'planned'
  }
  if (!remote) return 'gone'
  // An undo touches only its own fields, so edits of others do not matter.
  const isUntouched =
    write.action === 'undo'
      ? write.changes.every(
          ({ field, old, new: value }) => remote.contact[field] === old || isNow(field, value, remote),
        )
      : remote.version === write.version &&
        CONTACT_FIELDS.every((field) => squeezed(remote.contact[field]) === squeezed(write.expected[field]))
  return isUntouched ? 'planned' : 'edited there'
}

function assumed({ key, type, changes }: PlannedWrite, was: Contact, refusal?: string): RemoteContact | undefined {
  return refusal ? undefined : { id: key, key, type, version: '', contact: withChanges(was, changes) }
}

/**
 * The values as the CRM stored them. Given the contact as it `was`, every difference counts, such as a country that the
 * CRM filled in. Without that it is not known that the write went through, and only values that were sent count.
 */
function whatChanged({ values }: LoggedWrite, remote: RemoteContact, was?: Contact): LoggedValue[] {
  return CONTACT_FIELDS.flatMap((field) => {
    const sent = values.find((value) => value.field === field)
    const old = was ? was[field] : sent && isNow(field, sent.new, remote) ? sent.old : undefined
    const now = remote.contact[field]
    return old === undefined || old === now ? [] : [{ field, old, new: now, giver: sent?.giver ?? null }]
  })
}
