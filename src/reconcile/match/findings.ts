import { NICKNAMES_GIVEN_AS_NAMES, NICKNAMES_OF_GENERATIONS } from '../../person/names/name-words.ts'
import { describeHabits, mayBeChance } from './chance.ts'
import { bornIn, isRough } from './compare/birth-date.ts'
import { givenNamesOf } from './compare/given-name-cache.ts'
import { createIdComparison, isCustomerNumber, isLastFour } from './compare/ids.ts'
import { wholeNamesOf } from './compare/whole-name.ts'
import {
  ADDRESS,
  BIRTH,
  EMAIL,
  FAMILY,
  GIVEN,
  ID,
  levelOf,
  type Pattern,
  PHONE,
  SUFFIX,
  unitOf,
} from './comparisons.ts'
import { CELL, cellOf, cluesOf, type Encoded, ROW_WIDTH } from './encode.ts'
import { FINDING, type Finding, isVouchedFor, type Ruling, signsOf } from './guards.ts'
import type { Weigher } from './model.ts'

/*
 * A second look at each pair that scores well, for what no level of a comparison holds: kinds, every word of the names,
 * ages, and how far a source trusts its own values. It is kept out of the scoring loop, which sees far more pairs.
 */

/** Ages are a year or two off, as rows are written at different times. */
const MOST_YEARS_APART = 5
/** What a pair that a reviewer should see gets at least. */
const WORTH_A_LOOK = 0.5
const CERTAIN = 0.9999
const NICKNAMES_GIVEN_SINCE = 1990

export interface Examiner {
  /** Whether the pair may matter although its score is low. */
  isWorthALook(pattern: Pattern, left: number, right: number): boolean
  /** The pair's signs, and the probability that its finding leaves it. */
  examine(pattern: Pattern, probability: number, left: number, right: number): { signs: number; probability: number }
}

/** A row with an email, and nothing that could tell who it is. */
export function isEmailAlone(encoded: Encoded, record: number): boolean {
  const { cells, lists } = encoded
  const row = record * ROW_WIDTH
  if (cells[row + CELL.given] | cells[row + CELL.family] | cells[row + CELL.birthDate] | cells[row + CELL.sex])
    return false
  // A row with a street or a phone had a name too, in a column that was not read.
  if (cells[row + CELL.street] | cells[row + CELL.phones]) return false
  return cells[row + CELL.clues] === 0 && lists[cells[row + CELL.emails]] > 0
}

export function yearOfBirth(encoded: Encoded, record: number): number {
  return bornIn(cellOf(encoded, record, CELL.birthDate)) || cluesOf(encoded, record).born
}

export const areOfOneAge = (left: number, right: number): boolean => Math.abs(left - right) <= MOST_YEARS_APART

export function createExaminer(
  encoded: Encoded,
  judge: (signs: number) => Ruling,
  weigher: Weigher,
  isNamedAfter: (left: number, right: number, holder: number) => boolean,
): Examiner {
  const names = wholeNamesOf(encoded)
  const compareIds = createIdComparison(encoded.terms)
  const { hasFewHousemates, areSlipsRife, areOtherSurnamesRife } = describeHabits(
    weigher.parameters,
    encoded.population,
  )

  /** The surest kind of id that the two have in common. */
  function sharedId(pattern: Pattern, left: number, right: number): 'customer' | 'whole' | 'last-four' | undefined {
    if (levelOf(pattern, ID) !== ID.exact) return undefined
    const { lists, terms } = encoded
    const ones = cellOf(encoded, left, CELL.ids)
    const others = cellOf(encoded, right, CELL.ids)
    let surest: 'whole' | 'last-four' | undefined
    for (let one = ones + 1; one <= ones + lists[ones]; one++) {
      for (let other = others + 1; other <= others + lists[others]; other++) {
        if (compareIds(lists[one], lists[other]) !== ID.exact) continue
        const ids = [terms.texts[lists[one]], terms.texts[lists[other]]]
        if (ids.some(isCustomerNumber)) return 'customer'
        surest = ids.some(isLastFour) ? (surest ?? 'last-four') : 'whole'
      }
    }
    return surest
  }

  /** More than two words, or an initial. */
  function mayHoldAnotherName(record: number): boolean {
    const { terms } = encoded
    const given = cellOf(encoded, record, CELL.given)
    const family = cellOf(encoded, record, CELL.family)
    if (cellOf(encoded, record, CELL.middle) !== 0 || terms.hasSpace(given) || terms.hasSpace(family)) return true
    return terms.lengthOf(given) === 1 || terms.lengthOf(family) === 1
  }

  /** Walter Kemp III goes by Trey. */
  function isCalledByNumeral(pattern: Pattern, left: number, right: number): boolean {
    if (levelOf(pattern, FAMILY) !== FAMILY.exact || levelOf(pattern, SUFFIX) === SUFFIX.missing) return false
    const textOf = (record: number, cell: number): string => encoded.terms.texts[cellOf(encoded, record, cell)]
    const fits = (one: number, other: number): boolean =>
      NICKNAMES_OF_GENERATIONS.get(textOf(one, CELL.given)) === textOf(other, CELL.suffix)
    return levelOf(pattern, BIRTH) < BIRTH.year && isOneHome(pattern) && (fits(left, right) || fits(right, left))
  }

  /** A word before a name, as in "Co-Chair Nora Quill", makes the first names look different. */
  function isNameWithinName(pattern: Pattern, left: number, right: number): boolean {
    const mayBeShifted = levelOf(pattern, GIVEN) >= GIVEN.lookalike || levelOf(pattern, FAMILY) === FAMILY.different
    if (!mayBeShifted || levelOf(pattern, BIRTH) >= BIRTH.year || !isOneHome(pattern)) return false
    return (mayHoldAnotherName(left) || mayHoldAnotherName(right)) && names.contains(names.of(left), names.of(right))
  }

  /** Two people at one address, where the data hardly has housemates, or where they would be namesakes of one age. */
  function isOddHousehold(pattern: Pattern, left: number, right: number): boolean {
    if (levelOf(pattern, ADDRESS) !== ADDRESS.home) return false
    if (levelOf(pattern, BIRTH) < BIRTH.year) return hasFewHousemates
    if (levelOf(pattern, GIVEN) !== GIVEN.exact || levelOf(pattern, FAMILY) !== FAMILY.exact) return false
    return areOfOneAge(yearOfBirth(encoded, left), yearOfBirth(encoded, right))
  }

  function isWorthALook(pattern: Pattern, left: number, right: number): boolean {
    if (levelOf(pattern, EMAIL) === EMAIL.exact && (isEmailAlone(encoded, left) || isEmailAlone(encoded, right)))
      return true
    return (
      sharedId(pattern, left, right) === 'customer' ||
      isNameWithinName(pattern, left, right) ||
      isCalledByNumeral(pattern, left, right) ||
      isOddHousehold(pattern, left, right)
    )
  }

  /** One source has a type column and another has none, so an organization's name may have been read as a person's. */
  function mayBeMisread(left: number, right: number): boolean {
    const kinds = [left, right].map((record) => cluesOf(encoded, record).kind)
    if (!kinds.includes('organization')) return false
    const other = kinds[0] === 'organization' ? right : left
    // "Rose and Grant" has no surname, and so may be the firm as well as a couple.
    if (kinds.includes('couple'))
      return cellOf(encoded, other, CELL.family) === 0 && names.contains(names.of(left), names.of(right))
    return !hasCommonName(other) && names.account(names.of(left), names.of(right)) === 'complete'
  }

  function findInEmailAlone(pattern: Pattern, left: number, right: number): Finding {
    const holder = isEmailAlone(encoded, left) ? right : left
    const differs = levelOf(pattern, ID) === ID.different || levelOf(pattern, ADDRESS) === ADDRESS.different
    if (differs || encoded.doubtful[left] || encoded.doubtful[right]) return FINDING.sharedEmail
    if (isEmailAlone(encoded, holder)) return FINDING.ownEmail
    const { kind, isChild, tags } = cluesOf(encoded, holder)
    const isOwn = kind === 'person' && !isChild && tags === '' && isNamedAfter(left, right, holder)
    return isOwn ? FINDING.ownEmail : FINDING.sharedEmail
  }

  /** Neither row has a street, an email or a phone, so a reviewer would have no more to go by than the score has. */
  const areBare = (left: number, right: number): boolean => isBare(left) && isBare(right)
  const isBare = (record: number): boolean =>
    cellOf(encoded, record, CELL.street) === 0 &&
    encoded.lists[cellOf(encoded, record, CELL.emails)] + encoded.lists[cellOf(encoded, record, CELL.phones)] === 0

  const hasCommonName = (record: number): boolean =>
    givenNamesOf(encoded.terms).of(cellOf(encoded, record, CELL.given)).isCommon

  function mayBeGivenNickname(pattern: Pattern, left: number, right: number): boolean {
    if (levelOf(pattern, GIVEN) !== GIVEN.nickname) return false
    const names = [left, right].map((record) => encoded.terms.texts[cellOf(encoded, record, CELL.given)])
    const isYoung = Math.max(yearOfBirth(encoded, left), yearOfBirth(encoded, right)) >= NICKNAMES_GIVEN_SINCE
    return isYoung && names.some((name, at) => NICKNAMES_GIVEN_AS_NAMES.has(name) && !names[1 - at].startsWith(name))
  }

  const isHabit = (isRife: boolean, left: number, right: number): boolean =>
    isRife || (hasFewHousemates && areBare(left, right))

  /** No email, phone or id agrees, so all rests on the name, the birth date and the address. */
  function findWithoutContact(pattern: Pattern, left: number, right: number): Finding {
    const dates = [cellOf(encoded, left, CELL.birthDate), cellOf(encoded, right, CELL.birthDate)]
    if (
      levelOf(pattern, FAMILY) === FAMILY.different &&
      (!isHabit(areOtherSurnamesRife, left, right) || dates.some(isRough))
    )
      if (!names.haveAlikeSurnames(names.of(left), names.of(right))) return FINDING.newSurname

    const hasOtherEmail = levelOf(pattern, EMAIL) === EMAIL.different
    const hasOtherContact = hasOtherEmail || levelOf(pattern, PHONE) === PHONE.different
    if (levelOf(pattern, GIVEN) === GIVEN.nickname && hasOtherContact && hasCommonName(left) && hasCommonName(right))
      return FINDING.rareNames
    if (hasOtherEmail && (dates[0] === 0) !== (dates[1] === 0) && isOneHome(pattern)) return FINDING.undated

    return !areBare(left, right) && mayBeChance(pattern, weigher.ratios, encoded.population)
      ? FINDING.commonName
      : FINDING.none
  }

  function find(pattern: Pattern, left: number, right: number): Finding {
    const id = sharedId(pattern, left, right)
    const one = cluesOf(encoded, left)
    const other = cluesOf(encoded, right)
    const isAlone = isEmailAlone(encoded, left) || isEmailAlone(encoded, right)
    if (isAlone && id !== 'customer' && levelOf(pattern, EMAIL) === EMAIL.exact)
      return findInEmailAlone(pattern, left, right)
    if (one.kind !== other.kind) return FINDING.kind
    if (encoded.doubtful[left] || encoded.doubtful[right]) return FINDING.doubtfulValue
    if (id !== 'customer' && judge(pattern).guard !== undefined) return FINDING.none

    const birth = levelOf(pattern, BIRTH)
    const sameBirth = birth === BIRTH.exact || birth === BIRTH.slip || birth === BIRTH.partial
    const sameId = id === 'customer' || id === 'whole'
    if (one.tags !== other.tags) return FINDING.tag
    if (!areWrittenAlike(encoded, left, right)) {
      const account = names.account(names.of(left), names.of(right))
      const given = levelOf(pattern, GIVEN)
      const isNoSlip = account === 'unexplained' && (given === GIVEN.typo || given === GIVEN.similar)
      const mayBeTwoNames = account === 'rare-names' || isNoSlip || mayBeGivenNickname(pattern, left, right)
      if (mayBeTwoNames && !isHabit(areSlipsRife, left, right) && !sameId) return FINDING.rareNames
      if (account === 'unexplained' || account === 'two-names') return FINDING.words
      if (account === 'unconfirmed' && birth === BIRTH.missing && !id) return FINDING.words
    }
    if (one !== other || one.isDateRough || one.isNameRough) {
      const years = [yearOfBirth(encoded, left), yearOfBirth(encoded, right)]
      const areBothKnown = years[0] !== 0 && years[1] !== 0
      const agesDiffer = areBothKnown
        ? one.born + other.born > 0 && !areOfOneAge(years[0], years[1])
        : one.isChild !== other.isChild && !sameId
      if (agesDiffer) return FINDING.age
      const hasContact = sharesContact(pattern)
      if ((one.isDateRough || other.isDateRough) && !id && !hasContact) return FINDING.inexact
      if ((one.isNameRough || other.isNameRough) && !sameId && !(sameBirth && (id || hasContact)))
        return FINDING.inexact
    }
    if (id === 'customer') return FINDING.customer
    if (!id && !sharesContact(pattern)) return findWithoutContact(pattern, left, right)
    if (!id)
      return restsOnPhone(pattern) && mayBeChance(pattern, weigher.ratios, encoded.population)
        ? FINDING.commonName
        : FINDING.none
    // One stranger in ten thousand has the same last four digits. They confirm a whole name, and no less.
    const guardWithoutId = id === 'last-four' ? judge(pattern - ID.exact * unitOf(ID)).guard : undefined
    return guardWithoutId === 'last-name' || guardWithoutId === 'partial-name' ? FINDING.lastFour : FINDING.none
  }

  function examine(
    pattern: Pattern,
    probability: number,
    left: number,
    right: number,
  ): ReturnType<Examiner['examine']> {
    const finding = find(pattern, left, right)
    const signs = signsOf(pattern, finding)
    if (
      finding === FINDING.kind &&
      !mayBeMisread(left, right) &&
      !isEmailAlone(encoded, left) &&
      !isEmailAlone(encoded, right)
    )
      return { signs, probability: 0 }
    if (isVouchedFor(signs) && judge(signs).guard === undefined)
      return { signs, probability: Math.max(probability, CERTAIN) }
    return {
      signs,
      probability: probability < WORTH_A_LOOK && isWorthALook(pattern, left, right) ? WORTH_A_LOOK : probability,
    }
  }

  return { isWorthALook, examine }
}

function isOneHome(pattern: Pattern): boolean {
  const address = levelOf(pattern, ADDRESS)
  return address === ADDRESS.home || address === ADDRESS.near || sharesContact(pattern)
}

/** Numbers are given out again, and nothing but the name speaks for this one. */
function restsOnPhone(pattern: Pattern): boolean {
  const isElsewhere = levelOf(pattern, EMAIL) === EMAIL.different && levelOf(pattern, ADDRESS) === ADDRESS.different
  return isElsewhere && levelOf(pattern, BIRTH) === BIRTH.missing
}

function sharesContact(pattern: Pattern): boolean {
  return levelOf(pattern, EMAIL) === EMAIL.exact || levelOf(pattern, PHONE) === PHONE.exact
}

function areWrittenAlike(encoded: Encoded, left: number, right: number): boolean {
  const { cells } = encoded
  const one = left * ROW_WIDTH
  const other = right * ROW_WIDTH
  return (
    cells[one + CELL.given] === cells[other + CELL.given] &&
    cells[one + CELL.family] === cells[other + CELL.family] &&
    cells[one + CELL.middle] === cells[other + CELL.middle] &&
    cells[one + CELL.clues] === cells[other + CELL.clues]
  )
}
