import { type Field, type Mapping, REPEATING_FIELDS } from '../../../../person/fields.ts'
import type { NamedConsentColumns } from '../../../../reconcile/consent/consent-columns.ts'
import type { ConsentUse } from '../../../../reconcile/consent/read-consent.ts'

export const CONSENT_ROLES = ['status', 'optOut', 'date', 'expires', 'scope'] as const
/** `channel` is open only to a column whose header says which. */
const NAMED_ROLES = [...CONSENT_ROLES, 'channel'] as const
type ConsentRole = (typeof NAMED_ROLES)[number]

/** The empty meaning: kept, and not compared. `refusals` is only ever guessed. */
export type Meaning = Field | ConsentRole | 'refusals' | 'idColumn' | ''

/** What the user has set for a table. */
export interface Corrections {
  mapping?: Mapping
  consent?: NamedConsentColumns
}

/** A table as the server reads it. */
export interface Guessed {
  mapping: Mapping
  columns: readonly { header: string; consent?: ConsentUse; channel?: { isRead: boolean } }[]
}

const MEANING_OF_USE: Record<ConsentUse, Meaning> = {
  status: 'status',
  'opt-out': 'optOut',
  refusals: 'refusals',
  date: 'date',
  expiry: 'expires',
  scope: 'scope',
}

const isConsentRole = (meaning: Meaning): meaning is ConsentRole => NAMED_ROLES.some((role) => role === meaning)

export function meaningOf(
  guessed: Guessed,
  { mapping = guessed.mapping, consent = {} }: Corrections,
  column: number,
): Meaning {
  const { consent: use, channel } = consent.none?.includes(column) ? {} : guessed.columns[column]
  return (
    mapping.columns.find((mapped) => mapped.column === column)?.field ??
    (mapping.idColumn === column ? 'idColumn' : undefined) ??
    NAMED_ROLES.find((role) => consent[role]?.includes(column)) ??
    (use ? MEANING_OF_USE[use] : channel?.isRead ? 'channel' : '')
  )
}

/** Gives a column a new meaning, and takes it from any other column where only one can have it. */
export function remap(guessed: Guessed, corrections: Corrections, column: number, meaning: Meaning): Corrections {
  const { mapping: before = guessed.mapping } = corrections
  const wasConsent =
    meaningOf(guessed, corrections, column) === 'refusals' || isConsentRole(meaningOf(guessed, corrections, column))
  const consent: NamedConsentColumns = {}
  for (const role of [...NAMED_ROLES, 'none'] as const) {
    const named = corrections.consent?.[role]
    const others = named?.filter((other) => other !== column)
    // An empty list says that there is no such column at all, which only the user may say.
    if (others?.length || named?.length === 0) consent[role] = others
  }
  if (meaning === 'optOut' || meaning === 'channel') consent[meaning] = [...(consent[meaning] ?? []), column]
  else if (isConsentRole(meaning)) consent[meaning] = [column]
  else if (wasConsent || corrections.consent?.none?.includes(column)) consent.none = [...(consent.none ?? []), column]

  const mayRepeat = REPEATING_FIELDS.some((field) => field === meaning)
  const columns = before.columns.filter((mapped) => mapped.column !== column && (mapped.field !== meaning || mayRepeat))
  const mapping = { ...before, columns }
  for (const role of ['idColumn', 'consentColumn', 'optOutColumn'] as const)
    if (mapping[role] === column) mapping[role] = undefined
  if (meaning === 'idColumn') mapping.idColumn = column
  else if (meaning === 'id_number')
    columns.push({ column, field: meaning, idKind: guessed.columns[column].header.toLowerCase() })
  else if (meaning !== '' && meaning !== 'refusals' && !isConsentRole(meaning)) columns.push({ column, field: meaning })
  columns.sort((a, b) => a.column - b.column)
  return { mapping, consent: Object.keys(consent).length > 0 ? consent : undefined }
}
