import type { Upload } from '../../../formats/upload.ts'
import type { Field, Mapping } from '../../../person/fields.ts'
import type { Member } from '../../workspace/people.ts'
import { loadSourceList, type Source } from '../../workspace/sources.ts'
import type { Workspace } from '../../workspace/workspace.ts'
import {
  BLANK_CONTACT,
  CONTACT_FIELDS,
  type ContactField,
  type ContactType,
  cellsAsFiled,
  FIELD_TITLES,
} from '../contact.ts'
import type { RemoteContact } from './connector.ts'

/* A CRM's contacts as a source of the workspace, and back. */

/** In place of a file's extension, so that no file is ever taken for the next version of a pull. */
const PULLED = 'api'
export const KEY_HEADER = 'Import Key'
const OWN_HEADERS = { id: 'Contact ID', type: 'Contact Type', key: KEY_HEADER, version: 'Last Modified' }
const TYPE_NAMES: Record<ContactType, string> = {
  person: 'Individual',
  organization: 'Organization',
  household: 'Household',
}

const FIELD_OF: Partial<Record<ContactField, Field>> = {
  first: 'first_name',
  middle: 'middle_name',
  last: 'last_name',
  suffix: 'suffix',
  name: 'organization',
  birthDate: 'dob',
  sex: 'sex',
  email: 'email',
  phone: 'phone',
  mobile: 'phone',
  street: 'address',
  street2: 'address_2',
  city: 'city',
  region: 'region',
  postcode: 'postcode',
}

export function pulledSource(workspace: Workspace, crm: string): Source | undefined {
  return loadSourceList(workspace).find(({ type, stem }) => type === PULLED && stem === crm)
}

export const isPulled = ({ type }: Source): boolean => type === PULLED

/** `fields` are those that the CRM has. */
export function asUpload(
  crm: string,
  fields: readonly ContactField[],
  contacts: readonly RemoteContact[],
): { upload: Upload; mapping: Mapping } {
  const own = [...Object.values(OWN_HEADERS), ...fields.map((field) => FIELD_TITLES[field])]
  const more = [...new Set(contacts.flatMap((remote) => Object.keys(remote.more ?? {})))].sort()
  const headers = [...own, ...more.map((header) => (own.includes(header) ? `${header} (2)` : header))]
  const rows = contacts.map((remote) => [
    remote.id,
    TYPE_NAMES[remote.type],
    remote.key,
    remote.version,
    ...fields.map((field) => remote.contact[field]),
    ...more.map((header) => remote.more?.[header] ?? ''),
  ])
  // No spreadsheet ever opens these bytes, and the values must stay exactly the CRM's.
  const line = (cells: readonly string[]): string =>
    `${cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join()}\n`
  const mapped: [string, Field | undefined][] = [
    [OWN_HEADERS.type, 'contact_type'],
    [OWN_HEADERS.version, 'updated'],
    ...fields.map((field): [string, Field | undefined] => [FIELD_TITLES[field], FIELD_OF[field]]),
  ]
  const columns = mapped.flatMap(([header, field]) => (field ? [{ column: headers.indexOf(header), field }] : []))
  return {
    upload: { name: `${crm}.${PULLED}`, bytes: Buffer.from(`\ufeff${[headers, ...rows].map(line).join('')}`) },
    mapping: { columns, idColumn: 0, dateOrder: 'ymd' },
  }
}

/** A record of the pulled source, as the CRM had it. */
export function pulledReader({ headers }: Source): (member: Member) => RemoteContact {
  const columns = CONTACT_FIELDS.map((field) => headers.indexOf(FIELD_TITLES[field]))
  const [id, type, key, version] = Object.values(OWN_HEADERS).map((header) => headers.indexOf(header))
  return (member) => {
    const cells = cellsAsFiled(member, headers)
    const contact = { ...BLANK_CONTACT }
    for (const [at, field] of CONTACT_FIELDS.entries()) contact[field] = cells[columns[at]] ?? ''
    const [ownType = 'person'] = (Object.keys(TYPE_NAMES) as ContactType[]).filter(
      (name) => TYPE_NAMES[name] === cells[type],
    )
    return { id: cells[id], key: cells[key], version: cells[version], type: ownType, contact }
  }
}
