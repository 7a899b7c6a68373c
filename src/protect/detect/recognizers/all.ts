import type { NumberRecognizer, Recognizer } from '../recognizer.ts'
import { ACCOUNTS_IN_MACHINE_TEXT } from './accounts-in-machine-text.ts'
import { ACCOUNTS_IN_PROSE } from './accounts-in-prose.ts'
import { COORDINATES } from './coordinates.ts'
import { AMERICAS } from './countries/americas.ts'
import { ASIA_PACIFIC } from './countries/asia-pacific.ts'
import { NORTHERN_EUROPE } from './countries/northern-europe.ts'
import { SOUTHERN_EUROPE } from './countries/southern-europe.ts'
import { CRYPTO_ADDRESSES } from './crypto.ts'
import { DATES } from './date.ts'
import { FOREIGN_VALUES } from './foreign-values.ts'
import { IDENTIFIERS, SHORT_IDENTIFIERS } from './identifiers.ts'
import { INTERNET } from './internet.ts'
import { NAME_SHAPES } from './name-shapes.ts'
import { CARD_DETAILS, PAYMENT } from './payment.ts'
import { PHONES } from './phone.ts'
import { PLAIN_PASSWORDS } from './plain-passwords.ts'
import { SECRETS } from './secret.ts'
import { VCARD_AND_ICALENDAR } from './vcard-icalendar.ts'

export const RECOGNIZERS: readonly Recognizer[] = [
  INTERNET,
  SECRETS,
  PLAIN_PASSWORDS,
  ACCOUNTS_IN_PROSE,
  ACCOUNTS_IN_MACHINE_TEXT,
  VCARD_AND_ICALENDAR,
  NAME_SHAPES,
  CRYPTO_ADDRESSES,
  DATES,
  SHORT_IDENTIFIERS,
  CARD_DETAILS,
  COORDINATES,
  FOREIGN_VALUES,
].flat()

export const NUMBER_RECOGNIZERS: readonly NumberRecognizer[] = [
  PAYMENT,
  PHONES,
  IDENTIFIERS,
  AMERICAS,
  NORTHERN_EUROPE,
  SOUTHERN_EUROPE,
  ASIA_PACIFIC,
].flat()
