import { foldWords } from '../../../text/fold.ts'

export const UNKNOWN_AGE = '(unknown age)'

/** The least and the most that someone's age may be. */
export type AgeRange = readonly [number, number]

const OLDEST = 120

/** Whole years from one day to another, negative if that is earlier. Either may have dashes. */
export const yearsBetween = (from: string, to: string): number =>
  (Number(to.replaceAll('-', '')) - Number(from.replaceAll('-', ''))) / 10_000

/** A partial birth date may mean several ages. */
export function agesByBirth(birthDate: string, on: string): AgeRange {
  const ageWith = (digit: string): number => Math.floor(yearsBetween(birthDate.replaceAll('?', digit), on))
  return [ageWith('9'), ageWith('0')]
}

/** From "34", "34 yrs", "18-24", "65+", "under 18" or "6 months". A lone 0 is as often a blank as a baby. */
export function readAgeRange(text: string): AgeRange | undefined {
  const words = foldWords(
    text
      .replace(/(?<=\d)\.\d+/, '')
      .replace('+', ' plus')
      .replace('<', 'under ')
      .replace('>', 'over '),
  )
  if (/^(1?\d|2[0-3]) ?(mos?|months?|meses|weeks?|days?)( old)?$/.test(words)) return [0, 1]
  const [, side, first, last, open] =
    /^(?:(under|over) )?(\d{1,3})(?: (?:to |a )?(\d{1,3}))?(?: ?(?:y|yo|y o|yrs?|years?|anos)(?: old)?)?( plus| (?:and|or) (?:over|older|up))?$/.exec(
      words,
    ) ?? []
  const age = Number(first)
  if (!(age <= OLDEST) || words === '0' || /^\s*-/.test(text)) return undefined
  if (side) return side === 'under' ? [0, age - 1] : [age + 1, OLDEST]
  return [age, open ? OLDEST : Number(last ?? first)]
}

/** Known only if every age that it may be gives the same band. */
export function ageBandOf(ages: AgeRange | undefined, ageBands: readonly number[]): string {
  if (!ages || ages[0] < 0) return UNKNOWN_AGE
  const [band, other] = ages.map((age) => ageBands.findLastIndex((first) => age >= first))
  if (band !== other) return UNKNOWN_AGE
  return band === ageBands.length - 1
    ? `${ageBands[band]} and over`
    : `${ageBands[band] ?? 0} to ${ageBands[band + 1] - 1}`
}
