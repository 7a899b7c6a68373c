import { KithwiseError } from '../../../error.ts'
import { permit, policyOf } from '../../consent/packs.ts'
import type { Progress } from '../../match/result.ts'
import { type ReconcileRequest, type RunSummary, reconcileFiles } from '../../run/reconcile-files.ts'
import { recordEvent } from '../../workspace/journal.ts'
import { withLock } from '../../workspace/lock.ts'
import { withWorkspace } from '../../workspace/with-workspace.ts'
import { Workspace, type WorkspaceLocation } from '../../workspace/workspace.ts'
import { CONTACT_FIELDS } from '../contact.ts'
import { madeFor } from '../crm-ids.ts'
import { type ConnectionRequest, crmNamed, rememberConnection, settleConnection, targetOf } from './connection.ts'
import type { Connector, RemoteContact, SettledConnection } from './connector.ts'
import { findDeleted } from './deleted-contacts.ts'
import { noteAges } from './note-ages.ts'
import { strangeAnswer } from './notices.ts'
import { asUpload, pulledSource } from './pulled-source.ts'
import { settleUnanswered } from './send-writes.ts'
import { lastWrite, WriteLog } from './write-log.ts'

export interface PullRequest extends WorkspaceLocation, Pick<ReconcileRequest, 'pack' | 'mode' | 'dryRun'> {
  connection: ConnectionRequest
}

export interface PullSummary extends RunSummary {
  crm: string
  title: string
  /** The name of the source that the contacts now are. */
  source: string
  contacts: number
}

/** Makes a CRM's contacts a source, in place of those of the last pull, and matches them. A pull that breaks off changes nothing. */
export async function pullContacts(request: PullRequest, onProgress?: Progress): Promise<PullSummary> {
  const { connection, folder, key, pack, dryRun, mode } = request
  const { crm: name, recipe } = connection
  const crm = crmNamed(name, 'pull')
  const location = { folder, key }

  const fetchAll = async (workspace?: Workspace): Promise<Fetched> => {
    permit(policyOf(workspace?.get('rules'), recipe?.policy, { pack }), 'egress')
    const settings = settleConnection(workspace, connection)
    const connector = await crm.connect(settings)
    const target = workspace ? targetOf(workspace, name, settings) : ''
    if (workspace && !dryRun)
      await settleUnanswered({ workspace, connector, target, log: new WriteLog(workspace, target) })
    const contacts = await readAll(connector, crm.title, workspace?.get('id') ?? '', onProgress)
    workspace?.db.read(() => noteAges(workspace, name, target, contacts))
    const deleted = workspace ? findDeleted(workspace, name, target, contacts) : []
    return { settings, connector, contacts, deleted, pulledAfter: workspace ? lastWrite(workspace) : 0 }
  }
  const { settings, connector, contacts, ...ofPull } = Workspace.exists(folder)
    ? await withWorkspace(location, (workspace) => withLock(folder, 'run', () => fetchAll(workspace)))
    : await fetchAll()

  const fields = CONTACT_FIELDS.filter(
    (field) => connector.has(field, 'person') || connector.has(field, 'organization'),
  )
  const { upload, mapping } = asUpload(name, fields, contacts)
  const alsoStore = (workspace: Workspace): void => {
    rememberConnection(workspace, name, settings, ofPull)
    recordEvent(workspace, { kind: 'pull', target: targetOf(workspace, name, settings), contacts: contacts.length })
  }
  const rules = { pack, requireConsent: recipe?.policy.requireConsent, secondReviewer: recipe?.policy.secondReviewer }
  const run = await reconcileFiles(
    {
      ...{ ...location, ...rules, mode, dryRun, alsoStore },
      inputs: [upload],
      mappings: { [upload.name]: mapping },
      // The thresholds stay, but nobody has vouched for an assumption about these contacts.
      keepSettings: true,
      assume: [],
    },
    onProgress,
  )
  const pulled = { crm: name, title: crm.title, contacts: contacts.length }
  if (dryRun) return { ...run, ...pulled, source: name }
  const source = await withWorkspace(location, async (workspace) => pulledSource(workspace, name)?.name ?? name)
  return { ...run, ...pulled, source }
}

interface Fetched {
  settings: SettledConnection
  connector: Connector
  contacts: RemoteContact[]
  pulledAfter: number
  deleted: number[]
}

async function readAll(
  { finder }: Connector,
  crm: string,
  workspaceId: string,
  onProgress?: Progress,
): Promise<RemoteContact[]> {
  const contacts = new Map<string, RemoteContact>()
  for await (const page of finder?.all() ?? []) {
    // A server that ignores paging would be read for ever.
    if (page.length > 0 && page.every(({ id }) => contacts.has(id)))
      throw new KithwiseError('network', strangeAnswer({ crm }))
    for (const remote of page) contacts.set(remote.id, remote)
    onProgress?.('Reading the contacts', 0, 1)
  }
  // A household that a push made is no further party.
  return [...contacts.values()].filter(({ key }) => !madeFor(workspaceId, key).household)
}
