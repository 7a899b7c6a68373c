import { currentPerson } from '../../workspace/identity/lineage.ts'
import type { Workspace } from '../../workspace/workspace.ts'
import { madeFor } from '../crm-ids.ts'
import type { RemoteContact } from './connector.ts'
import { pulledSource } from './pulled-source.ts'
import { WriteLog } from './write-log.ts'

/** The people whose contacts staff have deleted, as of the last pull. */
export function peopleDeletedThere(workspace: Workspace, crm: string): number[] {
  const noted = (pulledSource(workspace, crm) && workspace.get('connections')?.[crm]?.deleted) ?? []
  return noted.flatMap((person) => currentPerson(workspace, person) ?? [])
}

/** The people who had a contact, pulled or created, and have none among those of a new pull. */
export function findDeleted(
  workspace: Workspace,
  crm: string,
  target: string,
  contacts: readonly RemoteContact[],
): number[] {
  const source = pulledSource(workspace, crm)
  const select = 'SELECT source_id, person FROM records WHERE source = ? AND person IS NOT NULL'
  const owners = new Map(source ? workspace.db.rows<[string, number]>(select, source.id) : [])
  const pulledAfter = (source && workspace.get('connections')?.[crm]?.pulledAfter) ?? 0
  for (const { id, action, contact, key } of new WriteLog(workspace, target).all()) {
    if (action !== 'create' || id <= pulledAfter) continue
    const person = currentPerson(workspace, madeFor(workspace.get('id') ?? '', key).person ?? 0)
    if (person) owners.set(contact, person)
  }
  const deleted = new Set([...peopleDeletedThere(workspace, crm), ...owners.values()])
  for (const { id } of contacts) deleted.delete(owners.get(id) ?? 0)
  return [...deleted]
}
