// Dates and times as programs write them. Their digits come in groups, as a phone's do.

const MONTH_AND_DAY = String.raw`[-/.](?:0?[1-9]|1[0-2])[-/.](?:0?[1-9]|[12]\d|3[01])`
const YEAR = String.raw`(?:1[89]|20)\d\d`
const FAR_YEAR = String.raw`(?:000[01]|1[0-7]\d\d|1[89]00|2[1-9]\d\d|[3-9]\d{3})`

/** Databases write "never" and "always" as the last or first day of a far year, or in nines or zeros. */
export const END_OF_TIME = [
  `${FAR_YEAR}[-/.](?:12[-/.]31|01[-/.]01)`,
  `(?:12[-/.]31|31[-/.]12|0?1[-/.]0?1)[-/.]${FAR_YEAR}`,
  String.raw`(?:9999|2999|21\d\d)${MONTH_AND_DAY}`,
  '1899-12-3[01]|0000-00-00|[29]9991231|00010101',
].join('|')

const DAY = String.raw`${YEAR}${MONTH_AND_DAY}|[0-3]?\d[-/.][0-3]?\d[-/.]${YEAR}`
const ZONE = String.raw`(?:Z| ?[+-][01]\d(?::?[0-5]\d)?(?![ .-]?\d))?`
const SECONDS = String.raw`:[0-6]\d(?:[.,]\d{1,9})?`
const CLOCK = String.raw`[0-2]?\d:[0-5]\d`

const MOMENTS = new RegExp(
  String.raw`(?<![\d+]|\d[-/.])(?:(?:${END_OF_TIME}|${DAY})(?:[T ]${CLOCK}(?:${SECONDS})?${ZONE})?|${CLOCK}${SECONDS}${ZONE})(?![-/.]?\d)`,
  'g',
)
const STARTS_AT_END_OF_TIME = new RegExp(String.raw`^(?:${END_OF_TIME})(?![\d-])`)
const DAY_ALONE = new RegExp(`^(?:${DAY})(?:[T ]00:00(?::00)?Z?)?$`)

export const withoutMoments = (text: string): string => text.replace(MOMENTS, ' ')

export const isEndOfTime = (text: string): boolean => STARTS_AT_END_OF_TIME.test(text)

/** A day on which someone may have been born, with no time but midnight. */
export const isDayAlone = (text: string): boolean => DAY_ALONE.test(text) && !isEndOfTime(text)
