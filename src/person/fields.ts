/** What a column can say about the row's own person. */
export const FIELDS = [
  'first_name',
  'middle_name',
  'last_name',
  'suffix',
  'full_name',
  'dob',
  'birth_year',
  'birth_month',
  'birth_day',
  'sex',
  'email',
  'phone',
  'address',
  'street_number',
  'address_2',
  'unit',
  'city',
  'region',
  'postcode',
  'city_state_zip',
  'id_number',
  'updated',
  // Mr., Mrs., Dr., or "Mr. and Mrs.".
  'title',
  // Further names: a preferred first name, a maiden or former last name, and a whole alias.
  'nickname',
  'other_last_name',
  'other_name',
  // Words such as Individual, Household, Organization or Withdrawal.
  'contact_type',
  // Yes or no.
  'is_organization',
  // An organization's or a household's name. Beside a person's name it is an employer, unless the type says otherwise.
  'organization',
  // A yes, or the date of deletion.
  'deleted',
  'age',
  // A school grade.
  'grade',
  // A parent's or guardian's whole name, or first name.
  'parent_name',
  // HMIS's codes: 1 is complete, and 2 is partial or approximate.
  'name_quality',
  'dob_quality',
  // The source's own number for a customer or contact. It links rows of that source only.
  'customer_id',
] as const

export type Field = (typeof FIELDS)[number]

/** Fields that several columns of one table may hold at once. */
export const REPEATING_FIELDS: readonly Field[] = [
  'email',
  'phone',
  'id_number',
  'nickname',
  'other_last_name',
  'other_name',
  'contact_type',
  'organization',
  'parent_name',
]

/** In the order in which an address is written. */
export const ADDRESS_FIELDS: readonly Field[] = [
  'street_number',
  'address',
  'address_2',
  'unit',
  'city',
  'region',
  'postcode',
  'city_state_zip',
]

export type DateOrder = 'dmy' | 'mdy' | 'ymd'

export interface MappedColumn {
  /** Position among the table's headers. */
  column: number
  /** `address` is a whole address or its street line. `updated` says how new the row is. */
  field: Field
  /** For `id_number`: what it numbers, such as "ssn", whole or its last four digits. Equal kinds are compared across files. */
  idKind?: string
}

/** Which of a table's columns hold which fields. Other columns pass through. */
export interface Mapping {
  columns: MappedColumn[]
  /** The column that names the row itself. The matcher never sees it. */
  idColumn?: number
  /** Set by the user, for a header that is not recognized: the column in which a yes gives consent. */
  consentColumn?: number
  /** Likewise, the column in which a yes means "do not contact". */
  optOutColumn?: number
  /** Set by the user; otherwise each date column's values settle it. */
  dateOrder?: DateOrder
  /** Set by the user for single columns, by position. These go before `dateOrder`. */
  dateOrders?: Partial<Record<number, DateOrder>>
}

export function dateOrderOf(
  { dateOrders, dateOrder }: Pick<Mapping, 'dateOrder' | 'dateOrders'>,
  column: number,
): DateOrder | undefined {
  return dateOrders?.[column] ?? dateOrder
}

export function birthDateOrder(mapping: Mapping): DateOrder | undefined {
  if (!mapping.dateOrders) return mapping.dateOrder
  return dateOrderOf(mapping, mapping.columns.find(({ field }) => field === 'dob')?.column ?? -1)
}
