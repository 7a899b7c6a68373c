import { FAMILY, GIVEN, levelOf, MIDDLE, type Pattern, unitOf } from '../comparisons.ts'
import { CELL, type Encoded, ROW_WIDTH } from '../encode.ts'
import { createFamilyComparison } from './family-name.ts'
import { givenNamesOf } from './given-name-cache.ts'

const [GIVEN_UNIT, MIDDLE_UNIT, FAMILY_UNIT] = [GIVEN, MIDDLE, FAMILY].map(unitOf)
const UNLIKE = 2

const levels = (given: number, family: number): Pattern => given * GIVEN_UNIT + family * FAMILY_UNIT
const SAME_NAME = levels(GIVEN.exact, FAMILY.exact)
const NAME_CELLS = [CELL.given, CELL.middle, CELL.family]

/** Compares two records' names together, since a name often stands in the wrong column. */
export function createNameComparison({
  cells,
  terms,
  firstNames,
  clueSets,
}: Encoded): (left: number, right: number) => Pattern {
  const givenNames = givenNamesOf(terms)
  const compareFamily = createFamilyComparison(terms)
  const hasFurtherNames = clueSets.map(({ givens, families }) => givens.length + families.length > 0)

  /** 0 for one name, 1 for a slip, and UNLIKE for anything else. Either may be a given name or a family name. */
  function slips(left: number, right: number): number {
    if (left === 0 || right === 0) return UNLIKE
    const distance = terms.distance(left, right, 2)
    if (distance > 2 || givenNames.of(left).isInitial || givenNames.of(right).isInitial) return UNLIKE
    const level = givenNames.compare(left, right)
    if (level === GIVEN.exact) return 0
    const isSlip =
      level < GIVEN.lookalike || (distance === 1 && !givenNames.of(left).isReal && !givenNames.of(right).isReal)
    return isSlip ? 1 : UNLIKE
  }

  /** "Mary Ann" in one record, and "Mary" with the middle name "Ann" in the other. */
  function isRunTogether(whole: number, row: number): boolean {
    const middle = cells[row + CELL.middle]
    const given = cells[row + CELL.given]
    if (middle === 0 || terms.lengthOf(whole) !== terms.lengthOf(given) + terms.lengthOf(middle)) return false
    return terms.compact(whole) === terms.compact(given) + terms.compact(middle)
  }

  function compareGiven(left: number, right: number): number {
    const leftGiven = cells[left + CELL.given]
    const rightGiven = cells[right + CELL.given]
    const level = givenNames.compare(leftGiven, rightGiven)
    if (level <= GIVEN.exact) return level
    if (isRunTogether(leftGiven, right) || isRunTogether(rightGiven, left)) return GIVEN.variant
    const goesByMiddleName = leftGiven === cells[right + CELL.middle] || rightGiven === cells[left + CELL.middle]
    return level === GIVEN.different && goesByMiddleName ? GIVEN.lookalike : level
  }

  /**
   * Of a name that two records hold in different columns. It could be the surname of twins (Kim, Scott), so the data
   * at large must use it as a first name only, and neither of the other two names so.
   */
  function isTheGivenName(name: number, others: readonly number[]): boolean {
    const isFirstName = (term: number): boolean => firstNames.has(terms.hashes[term])
    return isFirstName(name) && givenNames.of(name).gender !== '' && !others.some(isFirstName)
  }

  /** Only one name stands in the other's column: `shared` are its two spellings, and `rest` the other two names. */
  function compareHalfCrossed(given: number, shared: readonly number[], rest: readonly number[]): Pattern {
    const family = terms.distance(shared[0], shared[1], 0) === 0 ? FAMILY.exact : FAMILY.typo
    if (rest.includes(0)) return levels(GIVEN.missing, family)
    return shared.some((name) => isTheGivenName(name, rest))
      ? levels(GIVEN.crossed, FAMILY.different)
      : levels(given, FAMILY.typo)
  }

  function compareFullNames(left: number, right: number): Pattern {
    const leftGiven = cells[left + CELL.given]
    const leftFamily = cells[left + CELL.family]
    const rightGiven = cells[right + CELL.given]
    const rightFamily = cells[right + CELL.family]
    let given = compareGiven(left, right)
    let family = compareFamily(leftFamily, rightFamily)
    // A first surname that is also a first name, as in "Juan Martín López", is read as a middle name.
    if (
      family === FAMILY.different &&
      (leftFamily === cells[right + CELL.middle] || rightFamily === cells[left + CELL.middle])
    )
      family = FAMILY.part
    if (given === GIVEN.exact || family === FAMILY.exact) return levels(given, family)

    // A name that stands exactly in the other column outranks a likeness: Fang is no slip for Wang in "Wang, Mei".
    if (
      given !== GIVEN.missing &&
      family !== FAMILY.missing &&
      (leftGiven === rightFamily || leftFamily === rightGiven)
    ) {
      given = GIVEN.different
      family = FAMILY.different
    }
    if (given !== GIVEN.missing && given < GIVEN.initial) return levels(given, family)

    const one = slips(leftGiven, rightFamily)
    const other = slips(leftFamily, rightGiven)
    if (one !== UNLIKE && other !== UNLIKE) return levels(GIVEN.crossed, one + other === 0 ? FAMILY.exact : FAMILY.typo)
    if (one === other || (family !== FAMILY.missing && family !== FAMILY.different)) return levels(given, family)
    return one === UNLIKE
      ? compareHalfCrossed(given, [leftFamily, rightGiven], [leftGiven, rightFamily])
      : compareHalfCrossed(given, [leftGiven, rightFamily], [leftFamily, rightGiven])
  }

  const mayHaveThreeWords = (row: number): boolean =>
    cells[row + CELL.middle] !== 0 ||
    terms.hasSpace(cells[row + CELL.given]) ||
    terms.hasSpace(cells[row + CELL.family])
  const lettersAt = (row: number): number =>
    terms.lettersOf(cells[row + CELL.given]) |
    terms.lettersOf(cells[row + CELL.middle]) |
    terms.lettersOf(cells[row + CELL.family])
  const lengthAt = (row: number): number =>
    terms.lengthOf(cells[row + CELL.given]) +
    terms.lengthOf(cells[row + CELL.middle]) +
    terms.lengthOf(cells[row + CELL.family])

  /** Whether two names are the same words, split or ordered in two ways: "Tan, Wei Ling" and "Wei Ling Tan". */
  function areSameWords(left: number, right: number): boolean {
    if (!(mayHaveThreeWords(left) || mayHaveThreeWords(right))) return false
    if (lettersAt(left) !== lettersAt(right) || lengthAt(left) !== lengthAt(right)) return false
    const { texts } = terms
    const [one, other] = [left, right].map((row) =>
      NAME_CELLS.map((cell) => texts[cells[row + cell]])
        .join(' ')
        .split(' ')
        .filter(Boolean),
    )
    if (Math.min(one.length, other.length) < 2 || one.length + other.length < 5) return false
    const isRotated = (words: readonly string[], whole: string): boolean =>
      words.some((_, at) => [...words.slice(at), ...words.slice(0, at)].join('') === whole)
    return isRotated(one, other.join('')) || isRotated(other, one.join(''))
  }

  /** For two names of the same words. They are swapped only if they open differently. */
  function compareSplitGivenNames(left: number, right: number): number {
    const [one, other] = [terms.compact(cells[left + CELL.given]), terms.compact(cells[right + CELL.given])]
    return one.startsWith(other) || other.startsWith(one) ? GIVEN.exact : GIVEN.crossed
  }

  /** The levels that further names reach, where they are better. */
  function withFurtherNames(pattern: Pattern, left: number, right: number): Pattern {
    let [given, family] = [levelOf(pattern, GIVEN), levelOf(pattern, FAMILY)]
    for (const [own, other] of [
      [left, right],
      [right, left],
    ]) {
      const { givens, families } = clueSets[cells[own + CELL.clues]]
      for (const name of givens) {
        const level = givenNames.compare(name, cells[other + CELL.given])
        if (level !== GIVEN.missing && level <= GIVEN.nickname) given = Math.min(given, Math.max(level, GIVEN.variant))
      }
      for (const name of families) {
        const level = compareFamily(name, cells[other + CELL.family])
        if (level !== FAMILY.missing && level <= FAMILY.part) family = Math.min(family, FAMILY.part)
      }
    }
    return levels(given, family)
  }

  return (leftRecord, rightRecord) => {
    const left = leftRecord * ROW_WIDTH
    const right = rightRecord * ROW_WIDTH
    let pattern = compareFullNames(left, right)
    if (pattern !== SAME_NAME) {
      if (areSameWords(left, right)) return levels(compareSplitGivenNames(left, right), FAMILY.exact)
      if (hasFurtherNames[cells[left + CELL.clues]] || hasFurtherNames[cells[right + CELL.clues]])
        pattern = withFurtherNames(pattern, left, right)
    }
    const middle = givenNames.compareMiddle(cells[left + CELL.middle], cells[right + CELL.middle])
    return pattern + middle * MIDDLE_UNIT
  }
}
