import type { Contact, ContactField, ContactType, OptOut } from './contact.ts'
import type { Connector, SettledConnection } from './live/connector.ts'

/** What a CRM's contacts can hold. */
export interface ContactShape {
  has(field: ContactField, type: ContactType): boolean
  /** Joins the parts that it has one field for. */
  reshape(contact: Contact, type: ContactType): Contact
  /** The value as the field takes it, or the empty string if it takes none such. Nothing is ever cut short. */
  accept(field: ContactField, value: string, contact: Contact): string
  /** The type under which it keeps a new contact. */
  typeFor(type: ContactType): ContactType
  /** Whether a new contact has what it must. */
  isComplete(contact: Contact, type: ContactType): boolean
}

export type CrmFieldNames = Partial<Record<ContactField, string>>

/** Apart from their CRMs, since every run looks for these columns and the connectors are slow to load. */
export const EXTERNAL_ID_HEADERS = { civicrm: 'External Identifier', salesforce: 'External_Id__c' } as const

export interface ImportFormat extends Omit<ContactShape, 'has'> {
  idHeader: string
  externalIdHeader: (typeof EXTERNAL_ID_HEADERS)[keyof typeof EXTERNAL_ID_HEADERS]
  /** One of the CRM's own ids in its standard form, or the empty string. */
  readId(text: string, isOrganization: boolean): string
  /** Whether such ids under this header are surely the CRM's. A wrong id would overwrite a stranger. */
  isIdHeader(words: string, allHeaders: readonly string[]): boolean
  /** Whether nothing else looks like its ids. */
  hasTellingIds: boolean
  /** The type of a contact that it knows by this id. */
  typeOfId?(id: string): ContactType
  /** Whether one import adds and updates by external id, and matches on nothing else. */
  upserts: boolean
  headers: Record<ContactType, CrmFieldNames>
  /** Matches the names of fields that an organization has added itself. */
  customField?: RegExp
  ticked: string
  /** What a new contact must have. */
  needs: string
  /** `site` is the CRM's address or its API's, or empty. */
  mergeLink(site: string, keep: string, merge: string): string
}

export interface Crm {
  title: string
  files?: ImportFormat
  /** The environment variable for the credential, unless another is named. */
  authEnv?: string
  canBePulled: boolean
  connect(settings: SettledConnection): Promise<Connector>
}

export type OptOutFields = Partial<Record<OptOut, string>>

export function withinLength(
  lengths: Partial<Record<ContactField, number>>,
  field: ContactField,
  value: string,
): string {
  return [...value].length > (lengths[field] ?? Infinity) ? '' : value
}
