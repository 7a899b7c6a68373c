import {
  ADDRESS,
  BIRTH,
  COMPARISONS,
  type Comparison,
  EMAIL,
  FAMILY,
  GIVEN,
  levelOf,
  type Pattern,
  PHONE,
} from './comparisons.ts'
import type { Parameters } from './model.ts'

// What the whole of the data says about a single pair. The same two rows may merge in one file, and be queued in another.

/** First and last names go together by origin, so a whole name is up to this many times commoner than its parts suggest. */
const NAMES_GO_TOGETHER = 30
/** Less is asked of two addresses that may be one, mistyped, as long as no email or phone speaks against. */
const MISTYPED_ADDRESS = 0.05
/** With this many pairs of one person for each pair of housemates, the data hardly has relatives to confuse. */
const FEW_HOUSEMATES = 20

/**
 * For a pair with no email or id in common: whether, among all the pairs that `population` records make, some
 * strangers would be as alike. `ratios` are the pair's, as the Weigher gives them.
 */
export function mayBeChance(pattern: Pattern, ratios: Float64Array, population: number): boolean {
  const address = levelOf(pattern, ADDRESS)
  const isNextToHome = address === ADDRESS.near || address === ADDRESS.block
  if (address === ADDRESS.home || (isNextToHome && levelOf(pattern, BIRTH) !== BIRTH.missing)) return false
  const isNearby = isNextToHome || address === ADDRESS.street || address === ADDRESS.part || address === ADDRESS.nearby
  const hasOtherContact = levelOf(pattern, EMAIL) === EMAIL.different || levelOf(pattern, PHONE) === PHONE.different
  const rarity = ratios.reduce((product, ratio) => product * ratio)
  return rarity < (population ** 2 / 2) * (isNearby && !hasOtherContact ? MISTYPED_ADDRESS : NAMES_GO_TOGETHER)
}

/** A difference that is rife comes from how the rows were entered, and so is no sign of a relative. */
export interface Habits {
  hasFewHousemates: boolean
  areSlipsRife: boolean
  areOtherSurnamesRife: boolean
}

const NO_HABITS: Habits = { hasFewHousemates: false, areSlipsRife: false, areOtherSurnamesRife: false }
/** Of one person. With fewer, a few twins would pass for a habit of mistyping. */
const FEWEST_PAIRS_FOR_HABITS = 300

/** A small or a clean file shows no habit, so there each such difference goes to a reviewer. */
export function describeHabits({ m, samePrior, housematePrior }: Parameters, population: number): Habits {
  if ((samePrior * population ** 2) / 2 < FEWEST_PAIRS_FOR_HABITS) return NO_HABITS
  const timesUsual = (comparison: Comparison, level: number): number =>
    m[COMPARISONS.indexOf(comparison)][level] / comparison.levels[level].m
  const hasFewHousemates = housematePrior * FEW_HOUSEMATES < samePrior
  return {
    hasFewHousemates,
    areSlipsRife: timesUsual(GIVEN, GIVEN.typo) > (hasFewHousemates ? 1 : 2),
    areOtherSurnamesRife: hasFewHousemates && timesUsual(FAMILY, FAMILY.different) > 1,
  }
}
