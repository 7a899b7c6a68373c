import { findHeader } from '../columns/find-header.ts'
import { saveBonds } from '../workspace/identity/bonds.ts'
import { currentPerson, formerIds } from '../workspace/identity/lineage.ts'
import { showsAnotherPerson } from '../workspace/identity/resemblance.ts'
import { type KeyPair, ordered } from '../workspace/links.ts'
import { type Member, People } from '../workspace/people.ts'
import { regroup } from '../workspace/regroup.ts'
import type { Source } from '../workspace/sources.ts'
import type { Workspace } from '../workspace/workspace.ts'
import { EXTERNAL_ID_HEADERS } from './crm.ts'
import { madeFor } from './crm-ids.ts'
import { inBatches } from './live/connector.ts'
import { KEY_HEADER } from './live/pulled-source.ts'

/**
 * A row that carries the external id made for a person is that person, however staff have edited it, unless a reviewer
 * says no. Call it inside `workspace.change`, with the sources that were just read.
 */
export function joinMadeContacts(workspace: Workspace, sources: readonly Source[]): void {
  const { externalIdField } = workspace.get('preferences')?.output ?? {}
  const named = [externalIdField, ...Object.values(EXTERNAL_ID_HEADERS)]
  const keyHeaders = [KEY_HEADER, 'external_identifier', 'External ID', ...named.flatMap((header) => header ?? [])]
  const added = sources.flatMap(({ id, headers }) => {
    const columns = keyHeaders.map((header) => findHeader(headers, header)).filter((at) => at >= 0)
    return columns.length > 0 ? bondsOf(workspace, id, columns) : []
  })
  if (added.length === 0) return
  saveBonds(workspace, { added, freed: [] })
  regroup(workspace, added.flat())
}

const PEOPLE_AT_ONCE = 4096

function bondsOf(workspace: Workspace, source: number, keyColumns: readonly number[]): KeyPair[] {
  const people = new People(workspace)
  const workspaceId = workspace.get('id') ?? ''
  const isContact = (member: Member): boolean => people.sources[member.source].id === source
  const select = 'SELECT DISTINCT person FROM records WHERE source = ? AND person IS NOT NULL'
  const bonds: KeyPair[] = []
  for (const ids of inBatches(workspace.db.column<number>(select, source), PEOPLE_AT_ONCE)) {
    for (const { id, members } of people.withIds(ids)) {
      for (const contact of members.filter(isContact)) {
        const made = keyColumns.map((at) => madeFor(workspaceId, contact.cells[at]?.trim() ?? '').person).find(Boolean)
        const owner = made && made !== id && currentPerson(workspace, made)
        if (!owner || owner === id) continue
        const origin = people.withIds([owner])[0].members.find((member) => !isContact(member))
        if (!origin) continue
        // It may have gone with the other side of a split, or have been typed over with someone who has records too.
        const isAnothers =
          !members.every(isContact) &&
          (formerIds(workspace, id).includes(owner) ||
            showsAnotherPerson(people.recordOf(origin), people.recordOf(contact)))
        if (!isAnothers) bonds.push(ordered(origin.key, contact.key))
      }
    }
  }
  return bonds
}
