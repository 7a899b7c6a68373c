import { bornIn, compareBirthDates, mayBeGenerations } from './compare/birth-date.ts'
import { shareFormalName } from './compare/given-name.ts'
import { givenNamesOf } from './compare/given-name-cache.ts'
import { createIdComparison, isCustomerNumber } from './compare/ids.ts'
import { wholeNamesOf } from './compare/whole-name.ts'
import { BIRTH, GIVEN, ID, MIDDLE } from './comparisons.ts'
import { CELL, cellOf, cluesOf, type Encoded, forEachItem } from './encode.ts'
import { areOfOneAge } from './findings.ts'
import type { MatchSettings } from './result.ts'

type Values = readonly number[]

/** The distinct values that a group of records holds. Checking these is far quicker than checking member pairs. */
export type Summary = Readonly<
  Record<
    | 'files'
    | 'givens'
    | 'families'
    | 'middles'
    | 'suffixes'
    | 'dates'
    | 'sexes'
    | 'ids'
    | 'names'
    | 'twinNames'
    | 'aliases'
    | 'years'
    | 'children',
    Values
  >
>

/** Why two groups cannot be one person. `date-slip` means that nothing but a mistyped birth date may be the cause. */
export type Conflict = 'same-file' | 'date-slip' | 'values'

export interface Summaries {
  /** `twins` are the records that were held back from this one as its possible twins. */
  of(record: number, twins?: readonly number[]): Summary
  conflict(left: Summary, right: Summary): Conflict | undefined
  /** One group has a suffix or is a child's, and the other has nothing to show that it is not the parent or child of that name. */
  mayBeNamesakes(left: Summary, right: Summary): 'suffix' | 'age' | undefined
  /** The summary without the fields that the group leaves in no doubt. "Pat" does not settle a first name. */
  leftOpenBy(group: Summary, summary: Summary): Summary
}

const NONE: Values = []
const A_CHILD: Values = [1]
/** No real person has more spellings; the cap keeps a pathological group from slowing every check. */
const MOST_VALUES = 256

export function createSummaries(encoded: Encoded, { assume }: MatchSettings): Summaries {
  const names = givenNamesOf(encoded.terms)
  const wholeNames = wholeNamesOf(encoded)
  const compareIds = createIdComparison(encoded.terms)
  const uniquePerFile = assume.includes('unique-per-file')
  const hasHouseholds = !assume.includes('distinct-addresses')

  function valueIn(record: number, cell: number): Values {
    const value = cellOf(encoded, record, cell)
    return value === 0 ? NONE : [value]
  }

  function idsOf(record: number): Values {
    const ids: number[] = []
    forEachItem(encoded, record, CELL.ids, (id) => isCustomerNumber(encoded.terms.texts[id]) || ids.push(id))
    return ids
  }

  function of(record: number, twins?: readonly number[]): Summary {
    const { born, isChild, givens } = cluesOf(encoded, record)
    const name = wholeNames.of(record)
    const given = cellOf(encoded, record, CELL.given)
    const families = valueIn(record, CELL.family)
    // A blank or an initial would bridge twins, so it is no given name here. Nor is a lone name that may be a surname.
    const isGivenName = given !== 0 && !names.of(given).isInitial && (families.length > 0 || names.of(given).isCommon)
    return {
      files: uniquePerFile ? [encoded.sources[record]] : NONE,
      givens: isGivenName ? [given] : NONE,
      families,
      middles: valueIn(record, CELL.middle),
      suffixes: valueIn(record, CELL.suffix),
      dates: valueIn(record, CELL.birthDate),
      sexes: valueIn(record, CELL.sex),
      ids: cellOf(encoded, record, CELL.ids) === 0 ? NONE : idsOf(record),
      aliases: givens.length > 0 ? givens : NONE,
      names: name === 0 ? NONE : [name],
      twinNames: twins ? [...new Set(twins.map(wholeNames.of))] : NONE,
      years: born === 0 ? NONE : [born],
      children: isChild ? A_CHILD : NONE,
    }
  }

  /** Misspellings of one name can lie far apart, so only real names, or no agreement at all, make a conflict. */
  function givenNamesConflict(left: Summary, right: Summary): boolean {
    let allDiffer = left.givens.length > 0 && right.givens.length > 0
    for (let one = 0; one < left.givens.length; one++) {
      for (let other = 0; other < right.givens.length; other++) {
        const a = left.givens[one]
        const b = right.givens[other]
        if (names.compare(a, b) < GIVEN.lookalike || isExplained(a, b, left, right)) allDiffer = false
        else if (names.of(a).isReal && names.of(b).isReal && !shareFormalName(names.of(a), names.of(b))) return true
      }
    }
    return allDiffer
  }

  /** Whether one of two unlike first names is a further name, a surname, or the other with its middle name. */
  function isExplained(one: number, other: number, left: Summary, right: Summary): boolean {
    return (
      anyPair([one, other], union(left.aliases, right.aliases), isAlias) ||
      anyPair([one, other], union(left.families, right.families), isSurname) ||
      runsInto(one, left.middles, other) ||
      runsInto(other, right.middles, one)
    )
  }

  const isAlias = (name: number, alias: number): boolean => names.compare(name, alias) <= GIVEN.nickname
  const isSurname = (name: number, surname: number): boolean => encoded.terms.distance(name, surname, 1) <= 1
  const areTwoMiddleNames = (a: number, b: number): boolean => names.compareMiddle(a, b) === MIDDLE.different
  const areTwoNames = (a: number, b: number): boolean => a !== b && wholeNames.account(a, b) === 'two-names'

  function runsInto(given: number, middles: Values, whole: number): boolean {
    const { terms } = encoded
    return middles.some((middle) => terms.compact(given) + terms.compact(middle) === terms.compact(whole))
  }

  function idsConflict(left: Values, right: Values): boolean {
    return anyPair(left, right, (a, b) => !right.includes(a) && !left.includes(b) && compareIds(a, b) === ID.different)
  }

  function conflict(left: Summary, right: Summary): Conflict | undefined {
    if (uniquePerFile && anyPair(left.files, right.files, areEqual)) return 'same-file'
    // Most groups have none of the rarer values, and this is asked several times for each merge.
    const { suffixes, ids, sexes, middles, twinNames, years } = left
    if (suffixes.length > 0 && anyPair(suffixes, right.suffixes, areUnequal)) return 'values'
    if (ids.length > 0 && idsConflict(ids, right.ids)) return 'values'
    if (!hasHouseholds) return undefined
    if (sexes.length > 0 && anyPair(sexes, right.sexes, areUnequal)) return 'values'
    if (middles.length > 0 && anyPair(middles, right.middles, areTwoMiddleNames)) return 'values'
    if (twinNames.length > 0 && anyPair(twinNames, right.names, areEqual)) return 'values'
    if (right.twinNames.length > 0 && anyPair(right.twinNames, left.names, areEqual)) return 'values'
    if (years.length + right.years.length > 0 && (agesConflict(left, right) || agesConflict(right, left)))
      return 'values'
    if (givenNamesConflict(left, right)) return 'values'
    const ofDates = findDateConflict(left.dates, right.dates)
    // Whole names come last, as they are the dearest to compare.
    return ofDates !== 'values' && anyPair(left.names, right.names, areTwoNames) ? 'values' : ofDates
  }

  function mayBeNamesakes(left: Summary, right: Summary): ReturnType<Summaries['mayBeNamesakes']> {
    if (!hasHouseholds) return undefined
    if (left.suffixes.length > 0 ? isBare(right) : right.suffixes.length > 0 && isBare(left)) return 'suffix'
    return (left.children.length > 0 ? isAgeless(right) : right.children.length > 0 && isAgeless(left))
      ? 'age'
      : undefined
  }

  const isFormal = (term: number): boolean => names.of(term).isReal && names.of(term).gender !== ''

  function leftOpenBy(group: Summary, summary: Summary): Summary {
    const givens = group.givens.some(isFormal) ? NONE : summary.givens
    const dates = group.dates.length > 0 ? NONE : summary.dates
    const { files, families, middles, suffixes, sexes, ids, aliases, names, twinNames, years, children } = summary
    return { files, givens, families, middles, suffixes, dates, sexes, ids, aliases, names, twinNames, years, children }
  }

  return { of, conflict, mayBeNamesakes, leftOpenBy }
}

const areEqual = (a: number, b: number): boolean => a === b
const areUnequal = (a: number, b: number): boolean => a !== b
const isBare = ({ suffixes, dates, ids }: Summary): boolean => suffixes.length + dates.length + ids.length === 0
const isAgeless = ({ dates, ids, years, children }: Summary): boolean =>
  dates.length + ids.length + years.length + children.length === 0

function agesConflict({ years }: Summary, other: Summary): boolean {
  return anyPair(years, [...other.years, ...other.dates.map(bornIn)], (a, b) => b !== 0 && !areOfOneAge(a, b))
}

/** Two slips from one true date may differ in both day and month, but never by a generation. */
function findDateConflict(left: Values, right: Values): Conflict | undefined {
  let allDiffer = left.length > 0 && right.length > 0
  let areGenerations = false
  let areAlike = false
  for (let one = 0; one < left.length; one++) {
    for (let other = 0; other < right.length; other++) {
      const level = compareBirthDates(left[one], right[other])
      if (level < BIRTH.year) allDiffer = false
      else areGenerations ||= mayBeGenerations(left[one], right[other])
      areAlike ||= level < BIRTH.different
    }
  }
  if (!allDiffer && !areGenerations) return undefined
  return areAlike ? 'date-slip' : 'values'
}

export function join(left: Summary, right: Summary): Summary {
  return combineFields(left, right, union)
}

/** The first summary, with the second's values wherever it has none. */
export function fillGaps(known: Summary, more: Summary): Summary {
  return combineFields(known, more, firstOf)
}

const firstOf = (own: Values, other: Values): Values => (own.length > 0 ? own : other)

function combineFields(left: Summary, right: Summary, combine: (left: Values, right: Values) => Values): Summary {
  return {
    files: combine(left.files, right.files),
    givens: combine(left.givens, right.givens),
    families: combine(left.families, right.families),
    middles: combine(left.middles, right.middles),
    suffixes: combine(left.suffixes, right.suffixes),
    dates: combine(left.dates, right.dates),
    sexes: combine(left.sexes, right.sexes),
    ids: combine(left.ids, right.ids),
    aliases: combine(left.aliases, right.aliases),
    names: combine(left.names, right.names),
    twinNames: combine(left.twinNames, right.twinNames),
    years: combine(left.years, right.years),
    children: combine(left.children, right.children),
  }
}

function union(left: Values, right: Values): Values {
  if (left.length === 0) return right
  if (left.length >= MOST_VALUES) return left
  let all = left
  for (let at = 0; at < right.length; at++) if (!all.includes(right[at])) all = [...all, right[at]]
  return all
}

function anyPair(left: Values, right: Values, test: (a: number, b: number) => boolean): boolean {
  for (let one = 0; one < left.length; one++) {
    for (let other = 0; other < right.length; other++) if (test(left[one], right[other])) return true
  }
  return false
}
