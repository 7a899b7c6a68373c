import { ConsentGate } from '../../consent/gate.ts'
import type { Workspace } from '../../workspace/workspace.ts'
import { BLANK_CONTACT, CONTACT_FIELDS, type Contact, isOptOut } from '../contact.ts'
import { AGES_HEADER, agesCell, type FieldAges, readAges } from '../field-ages.ts'
import type { RemoteContact } from './connector.ts'
import { dayOf } from './own-writes.ts'
import { pulledReader, pulledSource } from './pulled-source.ts'
import { WriteLog } from './write-log.ts'

/** An opt-out is set again whoever cleared it. */
const FIELDS = CONTACT_FIELDS.filter((field) => !isOptOut(field))

/** Adds to each contact of a new pull what staff left alone, and what they cleared, since the last. */
export function noteAges(workspace: Workspace, crm: string, target: string, contacts: readonly RemoteContact[]): void {
  const known = new Map<string, { contact: Contact; day: string; ages: FieldAges }>()
  const source = pulledSource(workspace, crm)
  if (source) {
    const [gate, read, column] = [new ConsentGate(workspace), pulledReader(source), source.headers.indexOf(AGES_HEADER)]
    for (const { members } of gate.judged()) {
      for (const member of members.filter((one) => gate.sources[one.source].id === source.id)) {
        const { id, contact, version } = read(member)
        known.set(id, { contact, day: dayOf(version), ages: readAges(member.cells[column]) })
      }
    }
  }
  const pulledAfter = (source && workspace.get('connections')?.[crm]?.pulledAfter) ?? 0
  for (const { id, action, contact, values } of new WriteLog(workspace, target).all()) {
    if (id <= pulledAfter) continue
    if (action === 'create') known.set(contact, { contact: { ...BLANK_CONTACT }, day: '', ages: {} })
    const written = known.get(contact)?.contact
    if (written) for (const { field, new: value } of values) written[field] = value
  }
  for (const remote of contacts) {
    const before = known.get(remote.id)
    const cell = before && agesCell(before, { contact: remote.contact, day: dayOf(remote.version) }, FIELDS)
    if (cell) remote.more = { ...remote.more, [AGES_HEADER]: cell }
  }
}
