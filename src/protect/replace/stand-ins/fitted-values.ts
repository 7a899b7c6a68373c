import { DAY_MS } from '../../../person/date.ts'
import { hashText } from '../../../text/hash.ts'
import { type Random, seededRandom } from '../../../text/random.ts'
import type { EntityType, Fit } from '../../detect/detection.ts'
import { checkRoom, detached } from '../kept-values.ts'
import type { KeyedIdentifier } from '../keyed-identifier.ts'
import type { Vault } from '../vault.ts'
import { SeenWords } from './seen-words.ts'
import { lookalike, scrambled } from './shapes.ts'

const ATTEMPTS = 200
/** Nobody alive was born by then, so an invented date is never somebody's own. */
const LATEST_DATE = Date.UTC(1909, 0, 1)
/** Back to 1900 at first, which is as far as many a CHECK allows. */
const DAYS_AT_FIRST = 3285
const MOST_DAYS = 320_000
const LATEST_YEAR = 2019
const YEARS_AT_FIRST = 120
const YEAR = /^(?:19|20)\d\d$/
const PACKED_DATE = /^(?:19|20)\d\d[01]\d[0-3]\d$/
const DEGREES = /(?<![\d.])\d{2,3}(?=\.\d)/
const NUMBER_OR_DATE = /\d{3,}(?:-\d\d-\d\d)?/g
/** Months, the other days, years of two digits, and years of expiry. */
const DATE_PARTS = [
  [1, 12],
  [13, 31],
  [32, 99],
  [2030, 2099],
]
const CONSONANTS = [...'bcdfghjklmnpqrstvwxz']

/**
 * Stand-ins for the columns of a dump that take no token. Equal values get the same one and others never do, so unique
 * and foreign keys hold.
 */
export class FittedValues {
  readonly #identify: KeyedIdentifier | undefined
  readonly #chosen = new Map<string, string>()
  readonly #taken = new Set<string>()
  readonly #canRestore: boolean
  #seen: SeenWords | undefined

  constructor(identify: KeyedIdentifier | undefined, vault: Vault | undefined) {
    this.#identify = identify
    this.#canRestore = vault !== undefined
    for (const [standIn, { value }] of vault?.entries ?? []) {
      if (standIn.startsWith('<')) continue
      this.#taken.add(standIn)
      if (value !== null) this.#chosen.set(value, standIn)
    }
  }

  /** Restoring would change a number that stood in the output before it became a stand-in. */
  see(text: string, start: number, end: number): void {
    if (!this.#canRestore && this.#chosen.size === 0) return
    for (const number of text.slice(start, end).match(NUMBER_OR_DATE) ?? []) {
      this.#seen ??= new SeenWords()
      this.#seen.add(number.length > 4 && number.includes('-') ? `${number.split('-')[0]} ${wordOf(number)}` : number)
    }
  }

  /** Undefined when the column has no room for another value. */
  standInFor(value: string, type: EntityType, fit: Fit): string | undefined {
    const known = this.#chosen.get(value)
    if (known && fits(known, fit)) return known
    const key = known ? `${fit.form} ${fit.most}\0${value}` : value
    const narrower = this.#chosen.get(key)
    if (narrower) return narrower
    // Without a key the seed is the order of appearance: a seed from the value would let anyone test a guess.
    const random = seededRandom(hashText(this.#identify?.('FITTED', value) ?? `#${this.#chosen.size}`))
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const candidate = invent(value, type, fit, random, attempt)
      if (candidate === value || this.#taken.has(candidate) || !fits(candidate, fit)) continue
      if (attempt < ATTEMPTS / 2 && this.#seen?.hasAllOf(fit.form === 'date' ? wordOf(candidate) : candidate)) continue
      checkRoom(this.#chosen)
      this.#taken.add(candidate)
      this.#chosen.set(detached(key), candidate)
      return candidate
    }
    return undefined
  }
}

const wordOf = (date: string): string => date.replaceAll('-', 'd')

function fits(standIn: string, { form, most = Number.POSITIVE_INFINITY }: Fit): boolean {
  if (form === 'date-part') return /^(?:00+[1-9]\d*|20\d\d)$/.test(standIn)
  if (form === 'number') return /^[1-9]\d*$/.test(standIn) && Number(standIn) <= most
  return form === 'date' ? /^\d{4}-\d\d-\d\d$/.test(standIn) : standIn.length <= most
}

function invent(value: string, type: EntityType, { form, most = 0 }: Fit, random: Random, attempt: number): string {
  if (form === 'date') {
    const days = Math.min(MOST_DAYS, DAYS_AT_FIRST * 2 ** Math.floor(attempt / 8))
    return new Date(LATEST_DATE - random.below(days) * DAY_MS).toISOString().slice(0, 10)
  }
  if (form === 'date-part') return datePart(Number(value), random, attempt)
  if (form === 'shape' && type === 'LOCATION' && DEGREES.test(value)) return coordinates(value, random)
  if (form === 'shape') return type === 'IP_ADDRESS' ? lookalike(value, type, random) : scrambledDigits(value, random)
  const growth = Math.floor(attempt / 20)
  if (form === 'number' && type === 'DATE_OF_BIRTH' && YEAR.test(value))
    // There are too few years to keep to those of the dead.
    return String(LATEST_YEAR - random.below(attempt < ATTEMPTS * 0.75 ? YEARS_AT_FIRST : 2 * YEARS_AT_FIRST))
  if (form === 'number' && type === 'DATE_OF_BIRTH' && PACKED_DATE.test(value))
    return invent(value, type, { form: 'date' }, random, attempt).replaceAll('-', '')
  if (form === 'number') {
    const length = Math.min(Math.max(value.length, 3) + growth, String(Math.floor(most)).length)
    return scrambled('1'.repeat(length), random)
  }
  // Digits keep their layout, which a CHECK may test. Words become a code that no text holds.
  if (/^[\d ()+.-]{5,}$/.test(value) && growth < 3) return scrambled(value, random)
  const length = Math.min(most, 8)
  const code = Array.from({ length }, (_, at) => (at % 3 === 1 ? random.below(10) : random.pick(CONSONANTS))).join('')
  const domain = type === 'EMAIL' && most >= length + 12 ? '@example.com' : ''
  return domain ? code + domain : code.toUpperCase()
}

/** SQL reads 0007 as 7, and the zeros tell it from every other 7 when restoring. */
function datePart(value: number, random: Random, attempt: number): string {
  const [least, most] = DATE_PARTS.find(([, last]) => value <= last) ?? DATE_PARTS[0]
  const drawn = least + random.below(most - least + 1)
  if (drawn === value) return datePart(value, random, attempt)
  return String(drawn).padStart(4 + Math.floor(attempt / 80) * 2, '0')
}

/** Degrees keep their number of digits, and stay under 90 or 180. */
function coordinates(value: string, random: Random): string {
  return scrambledDigits(value, random).replace(new RegExp(DEGREES, 'g'), ({ length }) =>
    String(10 ** (length - 1) + random.below(80)),
  )
}

/** Hexadecimal stays so, and a decimal keeps its sign and its point. */
function scrambledDigits(value: string, random: Random): string {
  const isHex = /[a-df]/i.test(value)
  const prefix = /^(?:0|\\+)x/i.exec(value)?.[0] ?? ''
  const digit = (): string => random.below(isHex ? 16 : 10).toString(16)
  return prefix + value.slice(prefix.length).replace(isHex ? /[\da-f]/gi : /(?<!e[-+]?\d*)\d/gi, digit)
}
