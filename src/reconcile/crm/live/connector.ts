import type { Contact, ContactType } from '../contact.ts'
import type { ContactShape, OptOutFields } from '../crm.ts'

/** As a recipe or flags give them. It names the variables that hold credentials, and never holds one. */
export interface ConnectionSettings {
  endpoint?: string
  authEnv?: string
  authHeader?: string
  authScheme?: string
  signingSecretEnv?: string
  externalIdField?: string
  apiVersion?: string
  objectName?: string
  pageSize?: number
  optOutFields?: OptOutFields
  timeoutSeconds?: number
}

/** A recipe's [output]. */
export interface OutputSettings extends Pick<ConnectionSettings, 'externalIdField' | 'optOutFields'> {
  /** What `export` writes. */
  format?: string
  /** The CRM that `connection` leads to. */
  connector?: string
  connection?: ConnectionSettings
}

export type SettledConnection = ConnectionSettings & { endpoint: string }

/** The `household` of a contact that belongs to something else, such as an employer's account, and must stay there. */
export const ELSEWHERE = 'other'

export interface RemoteContact {
  id: string
  /** Its external id. */
  key: string
  type: ContactType
  contact: Contact
  /** When it was last changed, as the CRM writes that. Empty if it does not say. */
  version: string
  isInTrash?: boolean
  /** Further columns for a pull, by header: consent, the number of gifts, and other emails, phones and streets. */
  more?: Record<string, string>
}

export interface RemoteWrite {
  /** Without one, the contact is created, unless one has the key already. */
  id?: string
  key: string
  type: ContactType
  /** What changes. Only an undo or a repair has an empty value, which clears the field. */
  values: Partial<Contact>
  /** The whole contact, once it is changed. */
  contact: Contact
}

export interface ContactFinder {
  /** In pages. */
  all(): AsyncIterable<RemoteContact[]>
  byIds(ids: readonly string[]): Promise<RemoteContact[]>
  /** With those in the trash, where they keep their keys. */
  byKeys(keys: readonly string[], type: ContactType): Promise<RemoteContact[]>
}

/** An open connection to one CRM. */
export interface Connector extends ContactShape {
  /** The most contacts that `write`, `byIds` and `byKeys` are given at once. */
  batchSize: number
  /** Absent where nothing can be read back. */
  finder?: ContactFinder
  /** The field for external ids. Without it nothing can be created, since a second try could create it again. */
  keyField: string
  canCreate(type: ContactType): boolean
  /** Whether a household is a record of its own, or only a word in its members' field. */
  households: 'records' | 'labels'
  /** Gives, for each write, the code under which it was refused, if it was. Doing a write twice must be harmless. */
  write(writes: readonly RemoteWrite[]): Promise<(string | undefined)[]>
}

export const textOf = (value: unknown): string =>
  typeof value === 'string' || typeof value === 'number' ? String(value).trim() : ''

export function inBatches<Item>(items: readonly Item[], size: number): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size))
}

/** For a service that refuses a whole request for one contact's sake: finds that one, and lets the others through. */
export async function isolatingRefusals<Item>(
  items: readonly Item[],
  send: (some: readonly Item[]) => Promise<string | undefined>,
): Promise<(string | undefined)[]> {
  const refusal = items.length > 0 ? await send(items) : undefined
  if (refusal === undefined || items.length === 1) return items.map(() => refusal)
  const refusals: (string | undefined)[] = []
  for (const item of items) refusals.push(await send([item]))
  return refusals
}
