import { editDistance } from '../text/distance.ts'
import { foldWords, PLAIN_WORDS, repairMojibake } from '../text/fold.ts'
import { memoize } from '../text/memoize.ts'
import { tally } from '../text/tally.ts'
import { isPossibleDate, parseDate } from './date.ts'
import { readEmails } from './email.ts'
import type { DateOrder, Field } from './fields.ts'
import { readIdNumber } from './id-number.ts'
import { readFullName } from './names/full-name.ts'
import { formalNamesOf, isKnownGivenName } from './names/given-names.ts'
import { readFamilyName, readGivenName } from './names/name.ts'
import { readPhones } from './phone.ts'
import { isPlaceholder } from './placeholders.ts'
import { isFillerDate } from './read-dates.ts'

/** One row's value for a column. */
export interface Offer {
  text: string
  /** When the row was last updated, sortable; empty if its source does not say. */
  updated: string
  dateOrder: DateOrder | undefined
}

/** The date that a text means in a source with this order, as YYYYMMDD, or the empty string. */
export function dateIn(text: string, order: DateOrder | undefined): string {
  const readings = parseDate(text) ?? {}
  const isPossible = (date: string | undefined): boolean => Boolean(date && isPossibleDate(date))
  const asOrdered = readings[order ?? 'mdy']
  const date = isPossible(asOrdered) ? asOrdered : Object.values(readings).find(isPossible)
  return date === undefined || isFillerDate(date) ? '' : date
}

const givenNameIn = memoize((text) => readGivenName(text).value.given)
const familyNameIn = memoize((text) => readFamilyName(text).value.family)

/** What is left of a value without its spelling. Empty for a placeholder or a malformed value. */
function meaningOf(field: Field, { text, dateOrder }: Offer): string {
  if (field === 'first_name' || field === 'middle_name') return givenNameIn(text)
  if (field === 'last_name') return familyNameIn(text)
  if (field === 'full_name') {
    const { given, middle, family, suffix } = readFullName(text).value
    return [given, middle, family, suffix].filter(Boolean).join(' ')
  }
  if (field === 'dob') return dateIn(text, dateOrder)
  if (field === 'email') return readEmails(text).value.join(' ')
  if (field === 'phone') return readPhones(text).value.join(' ')
  if (field === 'id_number') return readIdNumber(text, '').value.join(' ')
  return isPlaceholder(text) ? '' : foldWords(text)
}

/** Whether `full` says all that `part` does: Robert covers Bob and R., and Arriaga Benavides covers Arriaga. */
function covers(full: string, part: string): boolean {
  if (part === '' || full === part) return part !== ''
  const areSingleWords = !full.includes(' ') && !part.includes(' ')
  if (!areSingleWords && full.replaceAll(' ', '') === part.replaceAll(' ', '')) return true
  if (part.includes('?')) return [...part].every((digit, at) => digit === '?' || digit === full[at])
  if (areSingleWords) return isShortFor(part, full)
  const words = full.split(' ')
  return part.split(' ').every((short) => words.some((word) => isShortFor(short, word)))
}

function isShortFor(short: string, word: string): boolean {
  if (short.length === 1) return word[0] === short
  return short === word || (short.length <= word.length && formalNamesOf(short).includes(word))
}

/** Higher for text as a careful person types it: in mixed case, with its accents, undamaged. */
export function neatness(text: string): number {
  if (PLAIN_WORDS.test(text)) return /[A-Z]/.test(text) && /[a-z]/.test(text) ? 4 : 0
  const isMixedCase = /\p{Lu}/u.test(text) && /\p{Ll}/u.test(text)
  if (repairMojibake(text) !== text || /[�?]|\s\s/.test(text)) return -1
  return (isMixedCase ? 4 : 0) + (/[^ -~]/.test(text) ? 2 : 0) + (/\p{L}['’-]\p{L}/u.test(text) ? 1 : 0)
}

export type Rank<Item> = (item: Item) => number | string | boolean

/** The first of the items that rank highest. A later rank is worked out only for those that the earlier left level. */
export function bestBy<Item>(items: readonly Item[], ...ranks: Rank<Item>[]): Item {
  let best = items
  for (let at = 0; at < ranks.length && best.length > 1; at++) best = highest(best, ranks[at])
  return best[0]
}

function highest<Item>(items: readonly Item[], rankOf: Rank<Item>): Item[] {
  let best = [items[0]]
  let bestRank = rankOf(items[0])
  for (let at = 1; at < items.length; at++) {
    const rank = rankOf(items[at])
    if (rank === bestRank) best.push(items[at])
    else if (rank > bestRank) {
      best = [items[at]]
      bestRank = rank
    }
  }
  return best
}

const LEVEL = (): number => 0

/** Ranks an item by how many of `all` share its text. Two items are level whether they do or not. */
export function byFrequency<Item>(all: readonly Item[], textOf: (item: Item) => string): Rank<Item> {
  if (all.length <= 2) return LEVEL
  let counts: Map<string, number> | undefined
  return (item) => {
    counts ??= tally(all.map(textOf))
    return counts.get(textOf(item)) ?? 0
  }
}

/** The offers with one text. */
interface Spelling extends Offer {
  meaning: string
  rows: number
}

const BY_PUNCTUATION: Rank<Spelling>[] = [({ text }) => /\D/.test(text)]
const hasNoDigit: Rank<Spelling> = ({ text }) => !/\d/.test(text)
const byNeatness: Rank<Spelling> = ({ text }) => neatness(text)
const BY_FORM: Partial<Record<Field, Rank<Spelling>[]>> = {
  email: [({ text }) => text === text.toLowerCase()],
  // A date that starts with its year, or names its month, cannot be misread.
  dob: [({ text }) => /^\d{4}-/.test(text), ({ text }) => /[a-z]/i.test(text)],
  phone: BY_PUNCTUATION,
  id_number: BY_PUNCTUATION,
  first_name: [hasNoDigit, ({ meaning }) => isKnownGivenName(meaning), byNeatness],
}

/** Many rows repeat a few values, and each is read once. */
function spellingsOf(field: Field, offers: readonly Offer[]): Spelling[] {
  const spellings: Spelling[] = []
  for (const offer of offers) {
    const { text, updated, dateOrder } = offer
    const known = spellings.find((other) => other.text === text && (field !== 'dob' || other.dateOrder === dateOrder))
    if (known) {
      known.rows++
      if (updated > known.updated) known.updated = updated
    } else spellings.push({ text, updated, dateOrder, meaning: meaningOf(field, offer), rows: 1 })
  }
  return spellings
}

const isWellFormed: Rank<Spelling> = ({ meaning }) => meaning !== ''

/** Only contacts and surnames change. */
function byBeingCurrent(field: Field, spellings: readonly Spelling[]): Rank<Spelling> {
  if (field !== 'email' && field !== 'phone' && field !== 'last_name') return LEVEL
  const newest = bestBy(
    spellings,
    isWellFormed,
    ({ updated }) => updated,
    ({ meaning }) => meaning,
  )
  if (newest.updated === '') return LEVEL
  if (field !== 'last_name') return ({ meaning }) => meaning === newest.meaning
  // A newer surname is a change of name, but a newer typo is only a typo.
  return ({ meaning }) => covers(meaning, newest.meaning) || editDistance(meaning, newest.meaning, 2) <= 2
}

/** The best of a field's values: well-formed, the newest if it can change, borne out by most rows, the fullest. */
export function chooseValue(field: Field, offers: readonly Offer[]): string {
  if (offers.every(({ text }) => text === offers[0].text)) return offers[0].text
  const spellings = spellingsOf(field, offers)
  return bestBy(
    spellings,
    isWellFormed,
    byBeingCurrent(field, spellings),
    ({ meaning }) => spellings.reduce((sum, other) => sum + (covers(meaning, other.meaning) ? other.rows : 0), 0),
    ...(BY_FORM[field] ?? [hasNoDigit, byNeatness]),
    ({ text }) => text.length,
    ({ text }) => text,
  ).text
}
