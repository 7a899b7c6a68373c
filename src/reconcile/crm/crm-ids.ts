import { KithwiseError } from '../../error.ts'
import { classifyLabel } from '../../person/labels/classify-label.ts'
import { nearest } from '../../text/nearest.ts'
import { findHeader } from '../columns/find-header.ts'
import { unknownSource } from '../retention/notices.ts'
import type { Member } from '../workspace/people.ts'
import type { Source } from '../workspace/sources.ts'
import type { ImportFormat } from './crm.ts'
import { isPulled } from './live/pulled-source.ts'
import { noIdColumn } from './notices.ts'

/** An id by which the user's own system knows a person. */
export interface SystemId {
  /** What it is an id in: a source's name, or the CRM's field. Only ids of one system can be duplicates. */
  system: string
  /** As written. */
  id: string
  /** Equal for every way to write the id. */
  standard?: string
  /** The record that has it. */
  member?: Member
  /** Beside one of the CRM's own ids. */
  externalId?: string
  /** The CRM may never have been given this external id. */
  isUncertain?: boolean
}

export const isHeld = ({ member, isUncertain }: SystemId): boolean => member !== undefined && !isUncertain

/** The sources that came out of the user's own system: those named now, or else the recipe's `existing`. */
export function ownSystemSources(sources: readonly Source[], named: readonly string[] = []): Source[] {
  const names = sources.map(({ name }) => name)
  for (const name of named) {
    const source = sources[names.indexOf(name)]
    if (!source) throw new KithwiseError('usage', unknownSource({ name, nearest: nearest(name, names) }))
    if (source.mapping.idColumn === undefined) throw new KithwiseError('usage', noIdColumn({ source: name }))
  }
  return sources.filter((source) => (named.length > 0 ? named.includes(source.name) : source.existing))
}

/** For a plain export: each source's own ids for people. A visit's or a gift's id is none. */
export function sourceIdReader(sources: readonly Source[], own: readonly Source[]): (member: Member) => SystemId[] {
  const columns = sources.map((source) => {
    const { idColumn } = source.mapping
    const namesPeople =
      own.length > 0 ? own.includes(source) : classifyLabel(source.headers[idColumn ?? -1] ?? '').owner === 'own'
    return namesPeople ? idColumn : undefined
  })
  return (member) => {
    const id = member.cells[columns[member.source] ?? -1]
    return id ? [{ system: sources[member.source].name, id, member }] : []
  }
}

export interface CrmSources {
  own: readonly Source[]
  /** The user said that the ids of `own` are this CRM's. A recipe's `existing` may be any system's list. */
  isTold: boolean
  externalIdHeader: string
  /** Sets this workspace's person ids apart from another's. */
  workspaceId: string
}

/** For a CRM: its own ids, and the external ids that it has for people already. */
export function crmIdReader(
  format: ImportFormat,
  sources: readonly Source[],
  { own, isTold, externalIdHeader, workspaceId }: CrmSources,
): (member: Member) => SystemId[] {
  const plans = sources.map((source) => {
    const meanings = source.headers.map(classifyLabel)
    const byHeader = [...meanings.keys()].filter((at) => {
      const { holds, owner, words } = meanings[at]
      const isKey = holds === 'key' && owner !== 'other-person' && !words.includes('external')
      return isKey && format.isIdHeader(words.join(' '), source.headers)
    })
    const external = [externalIdHeader, format.externalIdHeader, 'external_identifier', 'External ID']
      .map((header) => findHeader(source.headers, header))
      .find((at) => at >= 0)
    const listed = own.includes(source) && source.mapping.idColumn !== external ? source.mapping.idColumn : undefined
    const isTrusted = own.length === 0 || own.includes(source) || (isPulled(source) && !isTold)
    const vouchedFor = listed !== undefined && (isTold || format.hasTellingIds) ? [listed] : []
    return {
      candidates: [...(isTrusted ? byHeader : []), ...vouchedFor],
      listed,
      external,
      isOwn: own.includes(source),
    }
  })
  return (member) => {
    const { candidates, listed, external, isOwn } = plans[member.source]
    const cell = (at = -1): string => member.cells[at]?.trim() ?? ''
    const standardOf = (text: string): string => format.readId(text, member.kind === 'organization')
    const id = candidates.map((at) => cell(at)).find(standardOf)
    if (id) return [{ system: format.idHeader, id, standard: standardOf(id), member, externalId: cell(external) }]
    // Any other id in the user's own list is what their CRM holds as the external id.
    const externalId = cell(external) || cell(listed)
    const isUncertain = !madeFor(workspaceId, externalId).person && !(isOwn && (isTold || cell(external) !== ''))
    return externalId ? [{ system: externalIdHeader, id: externalId, member, isUncertain }] : []
  }
}

/** The external id of a contact or household that an import or a push creates, such as "kw-5e1f09aa-P000042". */
export const madeKey = (workspaceId: string, id: string): string => `kw-${workspaceId}-${id}`

/** The person or household that this workspace made a key for. */
export function madeFor(workspaceId: string, key: string): { person?: number; household?: number } {
  const [, workspace, letter, number] = /^kw-(\w+)-([PH])(\d+)(-\d+)?$/.exec(key) ?? []
  return workspace === workspaceId ? { [letter === 'P' ? 'person' : 'household']: Number(number) } : {}
}
