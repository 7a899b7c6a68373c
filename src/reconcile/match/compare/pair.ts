import { ADDRESS, BIRTH, EMAIL, ID, type Pattern, PHONE, SEX, SUFFIX, unitOf } from '../comparisons.ts'
import { CELL, type Encoded, ROW_WIDTH } from '../encode.ts'
import { createAddressComparison } from './address.ts'
import { compareBirthDates } from './birth-date.ts'
import { createIdComparison } from './ids.ts'
import { createNameComparison } from './names.ts'

/** Gives the same pattern whichever record comes first. */
export type ComparePair = (left: number, right: number) => Pattern

const [SUFFIX_UNIT, BIRTH_UNIT] = [SUFFIX, BIRTH].map(unitOf)
const [SEX_UNIT, EMAIL_UNIT, PHONE_UNIT, ADDRESS_UNIT, ID_UNIT] = [SEX, EMAIL, PHONE, ADDRESS, ID].map(unitOf)

const madeFor = new WeakMap<Encoded, ComparePair>()

/** One for each set of records, with what it has learned of their terms. Apply any profile first. */
export function createPairComparison(encoded: Encoded): ComparePair {
  const compare = madeFor.get(encoded) ?? makePairComparison(encoded)
  madeFor.set(encoded, compare)
  return compare
}

function makePairComparison(encoded: Encoded): ComparePair {
  const { cells, lists, terms } = encoded
  const compareNames = createNameComparison(encoded)
  const compareAddresses = createAddressComparison(encoded)
  const compareIds = createIdComparison(terms)

  /** Emails and phones have the same levels. */
  function compareContacts(left: number, right: number): number {
    if (left === 0 || right === 0 || lists[left] === 0 || lists[right] === 0) return EMAIL.missing
    for (let one = left + 1; one <= left + lists[left]; one++) {
      for (let other = right + 1; other <= right + lists[right]; other++)
        if (lists[one] === lists[other]) return EMAIL.exact
    }
    return EMAIL.different
  }

  /** The best level that any two ids reach, where a lower level is a better one. */
  function compareIdLists(left: number, right: number): number {
    let best = 0
    for (let one = left + 1; one <= left + lists[left]; one++) {
      for (let other = right + 1; other <= right + lists[right]; other++) {
        const level = compareIds(lists[one], lists[other])
        if (level !== 0 && (best === 0 || level < best)) best = level
      }
    }
    return best
  }

  return (leftRecord, rightRecord) => {
    const left = leftRecord * ROW_WIDTH
    const right = rightRecord * ROW_WIDTH
    return (
      compareNames(leftRecord, rightRecord) +
      compareSuffixes(cells[left + CELL.suffix], cells[right + CELL.suffix]) * SUFFIX_UNIT +
      compareBirthDates(cells[left + CELL.birthDate], cells[right + CELL.birthDate]) * BIRTH_UNIT +
      compareSexes(cells[left + CELL.sex], cells[right + CELL.sex]) * SEX_UNIT +
      compareContacts(cells[left + CELL.emails], cells[right + CELL.emails]) * EMAIL_UNIT +
      compareContacts(cells[left + CELL.phones], cells[right + CELL.phones]) * PHONE_UNIT +
      compareAddresses(leftRecord, rightRecord) * ADDRESS_UNIT +
      compareIdLists(cells[left + CELL.ids], cells[right + CELL.ids]) * ID_UNIT
    )
  }
}

function compareSexes(left: number, right: number): number {
  if (left === 0 || right === 0) return SEX.missing
  return left === right ? SEX.exact : SEX.different
}

function compareSuffixes(left: number, right: number): number {
  if (left === right) return left === 0 ? SUFFIX.missing : SUFFIX.exact
  return left === 0 || right === 0 ? SUFFIX.lone : SUFFIX.different
}
