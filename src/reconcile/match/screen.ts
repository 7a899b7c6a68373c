import { sharedInts } from '../../text/shared-memory.ts'
import { compareBirthDates } from './compare/birth-date.ts'
import { givenNamesOf } from './compare/given-name-cache.ts'
import { BIRTH, GIVEN } from './comparisons.ts'
import { CELL, cellOf, cluesOf, type Encoded, forEachItem } from './encode.ts'
import type { IntList } from './integers.ts'

// A record's sketch: the letters of its names and of its address lines, and a few values as they are.
const GIVEN_LETTERS = 0
const FAMILY_LETTERS = 1
const LINE_LETTERS = 2
const GIVEN_TERM = 3
const BIRTH_DATE = 4
const POSTCODE = 5
const NUMBER = 6
/** For each email, phone and id, a bit in either half. */
const CONTACTS = 7
const WIDTH = 8

/**
 * Most pairs in a block have the block's key in common and nothing else. This takes them out of the lists quickly:
 * two records with no home or contact in common need two of first name, last name and birth date to be alike.
 */
export function createScreen(encoded: Encoded, sketches: Int32Array): (lefts: IntList, rights: IntList) => void {
  const givenNames = givenNamesOf(encoded.terms)
  const fetched = new Int32Array(1)

  function isWorthComparing(leftRecord: number, rightRecord: number): boolean {
    const left = leftRecord * WIDTH
    const right = rightRecord * WIDTH
    const contacts = sketches[left + CONTACTS] & sketches[right + CONTACTS]
    if ((contacts & 0xffff) !== 0 && contacts >>> 16 !== 0) return true
    const samePostcode = sketches[left + POSTCODE] === sketches[right + POSTCODE]
    const sameNumber = sketches[left + NUMBER] === sketches[right + NUMBER]
    if (samePostcode && sameNumber) return true
    const couldBeNear = samePostcode || sameNumber || sketches[left + NUMBER] === 0 || sketches[right + NUMBER] === 0
    if (couldBeNear && mayBeAlike(sketches[left + LINE_LETTERS], sketches[right + LINE_LETTERS])) return true

    const leftFamily = sketches[left + FAMILY_LETTERS]
    const rightFamily = sketches[right + FAMILY_LETTERS]
    if (
      mayBeAlike(sketches[left + GIVEN_LETTERS], rightFamily) &&
      mayBeAlike(leftFamily, sketches[right + GIVEN_LETTERS])
    )
      return true
    const familyAlike = mayBeAlike(leftFamily, rightFamily)
    const birth = compareBirthDates(sketches[left + BIRTH_DATE], sketches[right + BIRTH_DATE])
    const birthAlike = birth !== BIRTH.missing && birth < BIRTH.similar
    if (familyAlike === birthAlike) return familyAlike
    return givenNames.compare(sketches[left + GIVEN_TERM], sketches[right + GIVEN_TERM]) !== GIVEN.different
  }

  // A loop without branches lets the processor wait for all of these at once, and not for each in turn.
  function fetchSketches({ items, length }: IntList): void {
    let sum = 0
    for (let at = 0; at < length; at++) sum ^= sketches[items[at] * WIDTH] ^ sketches[(items[at] + 1) * WIDTH - 1]
    for (let at = 0; at < length; at++) sum ^= givenNames.fetch(sketches[items[at] * WIDTH + GIVEN_TERM])
    fetched[0] = sum
  }

  return (lefts, rights) => {
    fetchSketches(rights)
    let kept = 0
    for (let at = 0; at < rights.length; at++) {
      if (!isWorthComparing(lefts.items[at], rights.items[at])) continue
      lefts.items[kept] = lefts.items[at]
      rights.items[kept++] = rights.items[at]
    }
    lefts.length = rights.length = kept
  }
}

/** Whether one of two texts has at most one letter that the other lacks. A missing text has none. */
function mayBeAlike(left: number, right: number): boolean {
  const onlyLeft = left & ~right
  const onlyRight = right & ~left
  return (onlyLeft & (onlyLeft - 1)) === 0 || (onlyRight & (onlyRight - 1)) === 0
}

export function sketch(encoded: Encoded): Int32Array {
  const sketches = sharedInts(encoded.count * WIDTH)
  let record = 0
  const lettersOf = (cell: number): number => encoded.terms.lettersOf(cellOf(encoded, record, cell))
  const addContact = (item: number): void => {
    sketches[record * WIDTH + CONTACTS] |= (1 << (item & 15)) | (0x10000 << ((item >> 4) & 15))
  }
  const addId = (id: number): void => addContact(encoded.terms.hashes[id])
  for (; record < encoded.count; record++) {
    const row = record * WIDTH
    sketches[row + GIVEN_LETTERS] = lettersOf(CELL.given)
    sketches[row + FAMILY_LETTERS] = lettersOf(CELL.family)
    sketches[row + LINE_LETTERS] = lettersOf(CELL.street) | lettersOf(CELL.building)
    sketches[row + GIVEN_TERM] = cellOf(encoded, record, CELL.given)
    // A further name may be what agrees, so such a record passes as one whose name is missing.
    const { givens, families } = cluesOf(encoded, record)
    if (givens.length > 0) sketches[row + GIVEN_TERM] = 0
    if (families.length > 0) sketches[row + FAMILY_LETTERS] = 0
    sketches[row + BIRTH_DATE] = cellOf(encoded, record, CELL.birthDate)
    sketches[row + POSTCODE] = cellOf(encoded, record, CELL.postcode)
    sketches[row + NUMBER] = cellOf(encoded, record, CELL.number)
    forEachItem(encoded, record, CELL.emails, addContact)
    forEachItem(encoded, record, CELL.phones, addContact)
    forEachItem(encoded, record, CELL.ids, addId)
  }
  return sketches
}
