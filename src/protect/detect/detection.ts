import type { Span } from '../../text/edits.ts'

export const ENTITY_TYPES = [
  'PERSON',
  'ORGANIZATION',
  'LOCATION',
  'EMAIL',
  'PHONE',
  'IP_ADDRESS',
  'IBAN',
  'PAYMENT_CARD',
  'NATIONAL_ID',
  'TAX_ID',
  'URL_CREDENTIAL',
  'SECRET',
  'DATE_OF_BIRTH',
  'ACCOUNT_ID',
  'USERNAME',
  'MAC_ADDRESS',
  'CRYPTO_ADDRESS',
  'DATE',
] as const

export type BuiltInType = (typeof ENTITY_TYPES)[number]

/** A built-in type, or the upper-case name that a user's recognizer gives. */
export type EntityType = BuiltInType | (string & {})

export interface NamePart extends Span {
  role: 'given' | 'middle' | 'family'
}

/** What a column of a database dump takes, where a token may not do. */
export interface Fit {
  /** `shape` keeps the value's layout, as for a UUID or a decimal. A `date-part` is a day, month or year. */
  form: 'date' | 'date-part' | 'number' | 'shape' | 'text'
  /** The largest number, or the length of the longest text. */
  most?: number
}

export interface Detection extends Span {
  type: EntityType
  /** From 0 to 1. */
  confidence: number
  /** The rule or model that found it. */
  detector: string
  parts?: NamePart[]
  fit?: Fit
}

/** A source of detections. It gets folded text, a few thousand characters at a time, and may give them in any order. */
export type Finder = (text: string, field: string | undefined) => Detection[]

/** The types that have no shape, and are found by a model. */
export const NAME_TYPES: readonly EntityType[] = ['PERSON', 'LOCATION', 'ORGANIZATION']
