import type { Random } from '../../text/random.ts'
import { type EquityClass, type GeneratedName, streetAddress } from './classes.ts'
import type { Spellings } from './name-pools.ts'

export interface GeneratedRow extends GeneratedName {
  full_name: string
  dob: string
  address: string
  postcode: string
  phone: string
  email: string
}

export interface GeneratedPair {
  same: boolean
  /** What else the two rows have in common, or how the two people are related. */
  situation: string
  rows: [GeneratedRow, GeneratedRow]
}

type Change = (first: GeneratedRow, second: GeneratedRow, stranger: GeneratedRow) => [GeneratedRow, GeneratedRow]

const NO_CONTACT = { phone: '', email: '' }

/** Each class meets the same situations in turn, so that a gap between classes comes from the class. */
const ONE_PERSON: [string, Change][] = [
  [
    'birth date and home',
    (first, second) => [
      { ...first, ...NO_CONTACT },
      { ...second, ...NO_CONTACT },
    ],
  ],
  ['birth date, home and phone', (first, second) => [first, { ...second, email: '' }]],
  [
    'birth date and phone, after a move',
    (first, second, { address, postcode }) => [first, { ...second, address, postcode, email: '' }],
  ],
  ['home and email, no birth date', (first, second) => [first, { ...second, dob: '', phone: '' }]],
]

const TWO_PEOPLE: [string, Change, keepsGivenName: boolean][] = [
  ['twins', (first, second) => [first, { ...second, email: '' }], false],
  [
    'a couple with one email and phone',
    (first, second) => [
      { ...first, dob: '' },
      { ...second, dob: '' },
    ],
    false,
  ],
  [
    'parent and child of one name',
    (first, second) => [first, { ...second, dob: aGenerationLater(second.dob), email: '' }],
    true,
  ],
  [
    'namesakes in one postcode',
    (first, { first_name, last_name, postcode }, stranger) => [first, { ...stranger, first_name, last_name, postcode }],
    true,
  ],
]

/** The birthday stays, so that the two dates may look like a slip. */
function aGenerationLater(date: string): string {
  return `${Number(date.slice(0, 4)) + 30}${date.slice(4)}`
}

/** Two different spellings, if there are two. */
function twoOf(spellings: Spellings, random: Random): [string, string] {
  const [first, second = first] = random.shuffled(spellings)
  return [first, second]
}

/** One person written twice; unless `keepsGivenName`, the second row has a relative's given name. */
function twoRows(kind: EquityClass, random: Random, keepsGivenName: boolean): [GeneratedRow, GeneratedRow] {
  const pool = random.pick(kind.pools)
  const [own, relative] = random.shuffled(pool.given)
  const given = keepsGivenName ? twoOf(own, random) : [random.pick(own), random.pick(relative)]
  const family = twoOf(random.pick(pool.family), random)
  const address = twoOf((kind.home ?? streetAddress)(random), random)
  const shared = {
    dob: new Date(Date.UTC(1935, 0, 2 + random.below(55 * 365))).toISOString().slice(0, 10),
    postcode: String(50_001 + 37 * random.below(40)),
    phone: `${201 + random.below(780)}-555-${String(100 + random.below(9000)).padStart(4, '0')}`,
    email: `home${random.below(1e9)}@example.org`,
  }
  const [first, second] = [0, 1].map((side) => ({
    first_name: given[side],
    last_name: family[side],
    full_name: '',
    address: address[side],
    ...shared,
  }))
  const rewritten = { ...second, ...kind.rewrite?.(second, random) }
  // A relative who takes the other's very name would be that person, as far as any record can tell.
  return !keepsGivenName && rewritten.first_name === first.first_name
    ? twoRows(kind, random, false)
    : [first, rewritten]
}

/** `count` true pairs, and as many pairs of different people who look alike. */
export function generatePairs(kind: EquityClass, count: number, random: Random): GeneratedPair[] {
  const asWritten = (row: GeneratedRow): GeneratedRow =>
    kind.inOneColumn ? { ...row, first_name: '', last_name: '', full_name: kind.inOneColumn(row) } : row

  function pairOf(same: boolean, situation: string, change: Change, keepsGivenName: boolean): GeneratedPair {
    const [stranger] = twoRows(kind, random, true)
    const [first, second] = change(...twoRows(kind, random, keepsGivenName), stranger)
    return { same, situation, rows: [asWritten(first), asWritten(second)] }
  }
  return Array.from({ length: count }, (_, at) => [
    pairOf(true, ...ONE_PERSON[at % ONE_PERSON.length], true),
    pairOf(false, ...TWO_PEOPLE[at % TWO_PEOPLE.length]),
  ]).flat()
}
