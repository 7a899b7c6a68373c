// A date is the one value that people respell with other letters and digits: 1974-06-19, 06/19/74, June 19th, 1974.

import { isPossibleDate, parseDate } from '../../person/date.ts'
import type { Span } from '../../text/edits.ts'
import { remembering } from '../../text/frequent-values.ts'
import { lazy } from '../../text/memoize.ts'

const DATES_KEPT = 4096

const DAY = String.raw`\d\d?(?:st|nd|rd|th|er|º)?`
const MONTH = String.raw`[A-Za-zÀ-ɏЀ-ӿ]{3,12}\.?`
const YEAR = String.raw`(?:\d{4}|['’]?\d\d)`
const SHAPES = [
  String.raw`\d{4}[-/. ]\d\d?[-/. ]\d\d?|\d\d? ?[-/. ] ?\d\d? ?[-/. ] ?\d{4}|\d{8}`,
  // With a short year, only what no version number or row of figures looks like.
  String.raw`\d\d?/\d\d?/\d\d|\d\d?-\d\d?-\d\d|\d\d\.\d\d\.\d\d`,
  String.raw`\d{4} ?[年년] ?\d\d? ?[月월] ?\d\d? ?[日号일]|\d{4}[-/ ]${MONTH}[-/ ]\d\d?`,
  String.raw`${DAY}\.?(?: of| de)?[-/ ]?${MONTH}(?: del?|,)?[-/ ]?${YEAR}`,
  `(?<=(?<month>${MONTH}[-/ ](?:the )?))${DAY}(?:,? |[-/,]| of )${YEAR}`,
]
const datePattern = lazy(() => new RegExp(String.raw`(?=\d)(?<!\d[.,]?)(?:${SHAPES.join('|')})(?!\.?\d)`, 'gi'))

/** As YYMMDD, under each order that the text allows. */
function daysOf(written: string): string[] {
  const readings = parseDate(written.replace(/[年月日号년월일º]/g, ' ')) ?? {}
  return Object.values(readings)
    .filter((date) => /\d{6}$/.test(date) && isPossibleDate(date))
    .map((date) => date.slice(2))
}

/** Whole dates, whatever their century, so there are never more than a century has. */
export class KnownDates {
  readonly #days = new Set<string>()
  /** Spares reading every timestamp of a log. */
  readonly #years = new Set<string>()

  /** A log gives the same few dates on every line. */
  #daysOf: ((written: string) => string[]) | undefined

  constructor(days: readonly string[] = []) {
    for (const day of days) this.#addDay(day)
  }

  get days(): string[] {
    return [...this.#days]
  }

  add(written: string): void {
    for (const day of daysOf(written)) this.#addDay(day)
  }

  #addDay(day: string): void {
    this.#days.add(day)
    this.#years.add(day.slice(0, 2))
  }

  find(text: string): Span[] {
    const spans: Span[] = []
    if (this.#days.size === 0) return spans
    const pattern = datePattern()
    pattern.lastIndex = 0
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      const [start, end] = [match.index - (match.groups?.month?.length ?? 0), pattern.lastIndex]
      if (this.#isKnown(text.slice(start, end))) spans.push({ start, end })
      else pattern.lastIndex = match.index + 1
    }
    return spans
  }

  #isKnown(written: string): boolean {
    const year = /^\d{4}/.test(written) ? written.slice(2, 4) : ''
    if (!this.#years.has(year) && !this.#years.has(written.slice(-2))) return false
    this.#daysOf ??= remembering(DATES_KEPT, daysOf)
    return this.#daysOf(written).some((day) => this.#days.has(day))
  }
}
