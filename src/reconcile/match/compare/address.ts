import { editDistance } from '../../../text/distance.ts'
import { ADDRESS } from '../comparisons.ts'
import { CELL, type Encoded, ROW_WIDTH } from '../encode.ts'
import { perTerm, perTermTest } from '../terms.ts'

// How two parts of an address compare, in rising order of agreement.
const DIFFERENT = -1
const MISSING = 0
const ALIKE = 1
const SAME = 2

/** British, Canadian, Dutch and Irish postcodes mix letters and digits, and each covers a few homes. */
const FINE_POSTCODE = /^(?=.*[a-z])(?=.*\d)[a-z\d]{5,8}$/

const MARK = /^(\d+[a-z]{0,2}|[ns][ew]|[a-z])$/
const LETTERED_ROAD = /^(rd|hwy|rte|ave)$/
const NUMBERED_ROAD = /\b(rd|hwy|rte|ave|fm) (\d+[a-z]?|[a-z]{1,2})$|^([ns]?[ew]? )?(\d+[a-z]{2}|[a-z]) (st|ave)\b/

interface Line {
  compact: string
  /** Without its last word, which is mostly the street's type. */
  stem: string
  /** The numbers, letters and compass points in it: "5th" is no slip for "6th", nor "n" for "s". */
  marks: string
}

function describeLine(text: string): Line {
  const words = text.split(' ')
  return {
    compact: words.join(''),
    stem: (words.length > 1 ? words.slice(0, -1) : words).join(''),
    marks: words
      .filter(
        (word, at) =>
          MARK.test(word) ||
          (word.length === 2 && LETTERED_ROAD.test(words[at - 1] ?? '') && !/^(rd|st|dr|ln|ct)$/.test(word)),
      )
      .join(' '),
  }
}

/** Compares two records' addresses as a whole, because their parts agree and disagree together. */
export function createAddressComparison({ cells, terms }: Encoded): (left: number, right: number) => number {
  const lineOf = perTerm(terms, describeLine)
  const isNumberedRoad = perTermTest(terms, (line) => NUMBERED_ROAD.test(line))
  const isBox = perTermTest(terms, (line) => line === 'box' || line.endsWith(' box'))
  const isFine = perTermTest(terms, (postcode) => FINE_POSTCODE.test(postcode))

  function compareCodes(left: number, right: number): number {
    if (left === 0 || right === 0) return MISSING
    const distance = terms.distance(left, right, 1)
    return distance === 0 ? SAME : distance === 1 ? ALIKE : DIFFERENT
  }

  function compareWords(left: number, right: number): number {
    if (left === 0 || right === 0) return MISSING
    if (left === right) return SAME
    const length = Math.max(terms.lengthOf(left), terms.lengthOf(right))
    const allowed = length < 5 ? 0 : length < 9 ? 1 : 2
    return terms.distance(left, right, allowed) <= allowed ? SAME : DIFFERENT
  }

  function compareLines(left: number, right: number): number {
    const agreement = compareWords(left, right)
    if (left === right || agreement === MISSING) return agreement
    if (agreement === DIFFERENT && !terms.mayStartAlike(left, right)) return DIFFERENT
    const a = lineOf(left)
    const b = lineOf(right)
    if (a.marks !== b.marks && a.marks !== '' && b.marks !== '') return DIFFERENT
    if (agreement === SAME) return SAME
    return beginsWith(a.compact, b.stem) || beginsWith(b.compact, a.stem) ? ALIKE : DIFFERENT
  }

  function areOtherRoads(left: number, right: number): boolean {
    if (left === 0 || right === 0) return false
    return isNumberedRoad(left) && isNumberedRoad(right) && lineOf(left).marks !== lineOf(right).marks
  }

  return (leftRecord, rightRecord) => {
    const left = leftRecord * ROW_WIDTH
    const right = rightRecord * ROW_WIDTH
    const leftStreet = cells[left + CELL.street]
    const rightStreet = cells[right + CELL.street]
    const leftBuilding = cells[left + CELL.building]
    const rightBuilding = cells[right + CELL.building]
    const postcode = compareCodes(cells[left + CELL.postcode], cells[right + CELL.postcode])
    const city = compareWords(cells[left + CELL.city], cells[right + CELL.city])
    const samePlace = postcode === SAME || city === SAME || (postcode === ALIKE && city === MISSING)
    const otherPlace = !samePlace && (postcode === DIFFERENT || city === DIFFERENT)
    const leftNumber = cells[left + CELL.number]
    const rightNumber = cells[right + CELL.number]
    // In another place it takes two agreeing parts to matter, and most strangers leave room for one at most.
    const mayAgreeTwice = postcode === ALIKE || (leftBuilding !== 0 && rightBuilding !== 0)
    if (otherPlace && !mayAgreeTwice && (leftNumber === 0 || !terms.areEqual(leftNumber, rightNumber)))
      return ADDRESS.different

    const number = compareCodes(leftNumber, rightNumber)
    let street = compareLines(leftStreet, rightStreet)
    let building = compareLines(leftBuilding, rightBuilding)
    if (street <= MISSING && building <= MISSING && (leftBuilding !== 0 || rightBuilding !== 0)) {
      // The two lines are often entered the other way round.
      const one = compareLines(leftStreet, rightBuilding)
      const other = compareLines(leftBuilding, rightStreet)
      if (Math.max(one, other) > MISSING) {
        street = Math.max(one, other)
        building = Math.min(one, other)
      }
    }
    if (street > MISSING && number !== SAME && isBox(leftStreet || rightStreet) && isBox(rightStreet || leftStreet)) {
      street = DIFFERENT
    }

    if (street > MISSING && !otherPlace) {
      const unit = compareCodes(cells[left + CELL.unit], cells[right + CELL.unit])
      if (unit !== SAME && unit !== MISSING) return ADDRESS.street
      if (leftNumber === rightNumber) {
        return street === SAME && (number === SAME || !samePlace || building > MISSING) ? ADDRESS.home : ADDRESS.near
      }
      return number !== DIFFERENT || building > MISSING ? ADDRESS.near : ADDRESS.street
    }
    // On another numbered or lettered road, the same house number is mere chance.
    if (street === DIFFERENT && building <= MISSING && areOtherRoads(leftStreet, rightStreet))
      return postcode === SAME ? ADDRESS.postcode : city === SAME ? ADDRESS.town : ADDRESS.different
    const lines = Number(street > MISSING) + Number(building > MISSING)
    const agreeing = lines + Number(number === SAME) + Number(postcode > MISSING) + Number(city === SAME)
    if (agreeing >= 4 || (agreeing === 3 && number === SAME && street !== DIFFERENT)) return ADDRESS.near
    if (agreeing === 3 || (agreeing === 2 && lines > 0)) return ADDRESS.part
    if (postcode === SAME)
      return street === MISSING && isFine(cells[left + CELL.postcode]) ? ADDRESS.block : ADDRESS.postcode
    if (city === SAME) return ADDRESS.town
    if (postcode === ALIKE) return ADDRESS.nearby
    return otherPlace || street === DIFFERENT ? ADDRESS.different : ADDRESS.missing
  }
}

/** For a street whose type was mistyped, left out or run into its name. */
function beginsWith(line: string, stem: string): boolean {
  if (stem.length < 4 || line.length < stem.length || line.length > stem.length + 10) return false
  if (line[0] !== stem[0]) return false
  return line.startsWith(stem) || (stem.length >= 6 && editDistance(line.slice(0, stem.length), stem, 1) <= 1)
}
