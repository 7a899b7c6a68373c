import type { FieldEvidence } from './result.ts'

export interface Level {
  description: string
  /** Before any data is seen: how often two records of one person fall in this level. */
  m: number
  /** Likewise for two strangers. */
  u: number
  /** Whether the value's own frequency replaces `u` (`exact`) or only scales it (`scaled`). */
  frequency?: 'exact' | 'scaled'
  /** How many times likelier than strangers housemates are to fall here by chance: they are near in age, and named alike. */
  kinship?: number
}

export interface Comparison {
  field: FieldEvidence['field']
  /** The first level is always `missing`, which weighs nothing. */
  levels: readonly (Level & { key: string })[]
  /** How often housemates hold the same value because they are housemates: the prior, and the range a fit may take. */
  shared: readonly [least: number, prior: number, most: number]
  /** Where its level stands in a pattern. */
  shift: number
  mask: number
}

let bitsTaken = 0

function compare<Key extends string>(
  field: Comparison['field'],
  shared: Comparison['shared'],
  levels: Record<Key, Level>,
): Comparison & Record<Key | 'missing', number> {
  const all = { missing: { description: 'missing from at least one record', m: 1, u: 1 }, ...levels }
  const entries = Object.entries<Level>(all)
  const positions = Object.fromEntries(entries.map(([key], position) => [key, position]))
  const shift = bitsTaken
  const bits = Math.ceil(Math.log2(entries.length))
  bitsTaken += bits
  return {
    field,
    shared,
    levels: entries.map(([key, level]) => ({ key, ...level })),
    shift,
    mask: (1 << bits) - 1,
    ...(positions as Record<Key | 'missing', number>),
  }
}

export const GIVEN = compare('given', [0.005, 0.01, 0.01], {
  exact: { description: 'the same first name', m: 0.8, u: 0.005, frequency: 'exact' },
  crossed: { description: 'first and last name are swapped', m: 0.01, u: 0.005, frequency: 'exact' },
  variant: { description: 'one first name, spelled two ways', m: 0.03, u: 0.0008, frequency: 'scaled' },
  typo: { description: 'the first names differ by a typing slip', m: 0.05, u: 0.0005, frequency: 'scaled' },
  nickname: { description: 'one first name is a nickname for the other', m: 0.045, u: 0.002, frequency: 'scaled' },
  initial: { description: 'an initial that fits the first name', m: 0.02, u: 0.002 },
  similar: { description: 'the first names are somewhat alike', m: 0.004, u: 0.003, frequency: 'scaled' },
  lookalike: {
    description: 'two distinct first names that look alike',
    m: 0.01,
    u: 0.003,
    frequency: 'scaled',
    kinship: 3,
  },
  different: { description: 'different first names', m: 0.02, u: 0.98 },
})

export const MIDDLE = compare('middle', [0.02, 0.05, 0.1], {
  exact: { description: 'the same middle name', m: 0.5, u: 0.01 },
  initial: { description: 'the middle initials agree', m: 0.46, u: 0.06 },
  different: { description: 'different middle names', m: 0.04, u: 0.93 },
})

export const FAMILY = compare('family', [0.5, 0.7, 0.95], {
  exact: { description: 'the same last name', m: 0.85, u: 0.001, frequency: 'exact' },
  typo: { description: 'the last names differ by a typing slip', m: 0.07, u: 0.0004, frequency: 'scaled' },
  part: { description: 'one last name is a part of the other', m: 0.025, u: 0.0005, frequency: 'scaled' },
  similar: { description: 'the last names look or sound alike', m: 0.02, u: 0.002, frequency: 'scaled' },
  different: { description: 'different last names', m: 0.035, u: 0.996 },
})

export const SUFFIX = compare('suffix', [0, 0, 0], {
  exact: { description: 'the same suffix', m: 0.6, u: 0.05 },
  lone: { description: 'only one record has a suffix', m: 0.39, u: 0.9 },
  different: { description: 'different suffixes', m: 0.01, u: 0.05 },
})

export const BIRTH = compare('birthDate', [0.004, 0.01, 0.03], {
  exact: { description: 'the same birth date', m: 0.88, u: 0.00005, frequency: 'exact' },
  slip: {
    description: 'a slip in the day or the month, or the two swapped',
    m: 0.04,
    u: 0.0005,
    frequency: 'scaled',
    kinship: 1.5,
  },
  partial: { description: 'the birth dates agree, but for one part that is missing', m: 0.015, u: 0.0001 },
  vague: { description: 'the little that is known of the birth dates agrees', m: 0.015, u: 0.001, frequency: 'exact' },
  close: {
    description: 'the birth dates differ in one part, by far less than a generation',
    m: 0.012,
    u: 0.0015,
    frequency: 'scaled',
    kinship: 1.5,
  },
  year: {
    description: 'the same birthday, in years that may be a generation apart',
    m: 0.008,
    u: 0.002,
    frequency: 'scaled',
  },
  similar: { description: 'the birth dates are somewhat alike', m: 0.01, u: 0.02, kinship: 1.5 },
  different: { description: 'different birth dates', m: 0.02, u: 0.99 },
})

export const SEX = compare('sex', [0, 0, 0], {
  exact: { description: 'the same sex', m: 0.98, u: 0.5 },
  different: { description: 'a different sex', m: 0.02, u: 0.5 },
})

export const EMAIL = compare('email', [0.1, 0.3, 0.95], {
  exact: { description: 'an email address in common', m: 0.75, u: 0.00002 },
  different: { description: 'different email addresses', m: 0.25, u: 1 },
})

export const PHONE = compare('phone', [0.2, 0.5, 0.95], {
  exact: { description: 'a phone number in common', m: 0.75, u: 0.00002 },
  different: { description: 'different phone numbers', m: 0.25, u: 1 },
})

export const ADDRESS = compare('address', [1, 1, 1], {
  home: { description: 'the same address', m: 0.68, u: 0.00003 },
  near: { description: 'nearly the same address', m: 0.06, u: 0.00005 },
  street: { description: 'the same street, but another number or unit', m: 0.02, u: 0.0005 },
  part: { description: 'a part of the address agrees', m: 0.02, u: 0.0005 },
  block: {
    description: 'the same postcode, of a kind that covers a few homes',
    m: 0.03,
    u: 0.0001,
    frequency: 'exact',
  },
  postcode: { description: 'the same postcode', m: 0.04, u: 0.03, frequency: 'exact' },
  nearby: { description: 'nearly the same postcode', m: 0.01, u: 0.01 },
  town: { description: 'the same town', m: 0.04, u: 0.06 },
  different: { description: 'different addresses', m: 0.1, u: 0.9 },
})

export const ID = compare('id', [0.01, 0.02, 0.5], {
  exact: { description: 'the same id number', m: 0.93, u: 0.00001 },
  typo: { description: 'the id numbers differ by a typing slip', m: 0.04, u: 0.0002 },
  different: { description: 'different id numbers', m: 0.03, u: 1 },
})

export const COMPARISONS: readonly Comparison[] = [GIVEN, MIDDLE, FAMILY, SUFFIX, BIRTH, SEX, EMAIL, PHONE, ADDRESS, ID]

/** The level of every comparison for one pair, packed into 27 bits. A link keeps its finding above them. */
export type Pattern = number

const SHIFTS = Int32Array.from(COMPARISONS, ({ shift }) => shift)
const MASKS = Int32Array.from(COMPARISONS, ({ mask }) => mask)

/** `index` is the comparison's position in COMPARISONS. */
export function levelAt(pattern: Pattern, index: number): number {
  return (pattern >>> SHIFTS[index]) & MASKS[index]
}

export function levelOf(pattern: Pattern, comparison: Comparison): number {
  return (pattern >>> comparison.shift) & comparison.mask
}

/** A level times this unit is its share of a pattern. */
export function unitOf(comparison: Comparison): number {
  return 1 << comparison.shift
}
