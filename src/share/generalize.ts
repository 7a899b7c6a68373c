import { DAY_MS, isPossibleDate } from '../person/date.ts'
import { SMALL_ZIP_AREAS } from './safe-harbor.ts'

// Dates are YYYYMMDD with "?" for unknown digits. What cannot be read comes out empty, never as it was written.

const POOLED_AGE = 90
export const POOLED = `${POOLED_AGE}+`

export function yearOf(date: string): string {
  return /^\d{4}/.exec(date)?.[0] ?? ''
}

/** Whether someone born in this year is over 89, or will be before the year ends. */
export function isPooledYear(year: string, thisYear: number): boolean {
  return thisYear - Number(year) >= POOLED_AGE
}

export function birthYear(date: string, thisYear: number): string {
  const year = yearOf(date)
  return year && isPooledYear(year, thisYear) ? `${thisYear - POOLED_AGE} or earlier` : year
}

/** By the age reached this year, so that the band says nothing of the birthday. */
export function birthBand(date: string, thisYear: number, width: number): string {
  const year = yearOf(date)
  return year && ageBand(thisYear - Number(year), width)
}

export function ageBand(age: number, width: number): string {
  if (!(age >= 0)) return ''
  if (age >= POOLED_AGE) return POOLED
  const from = Math.floor(age / width) * width
  return width === 1 ? String(from) : `${from}-${Math.min(from + width, POOLED_AGE) - 1}`
}

/** As YYYY-MM-DD. A date that is not whole keeps only its year. */
export function shiftDate(date: string, days: number): string {
  if (!/^\d{8}$/.test(date) || !isPossibleDate(date)) return yearOf(date)
  const time = Date.UTC(Number(date.slice(0, 4)), Number(date.slice(4, 6)) - 1, Number(date.slice(6)))
  return new Date(time + days * DAY_MS).toISOString().slice(0, 10)
}

/** Without an offset from UTC, which would tell the true season. */
export const TIME_AFTER_DATE = /[T ]\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]\.?m\b\.?)?Z?/i

/** An area's letters, and a district's number. Whatever follows a space or a hyphen is finer. */
const BRITISH = /^([A-Z]{1,2})(\d[A-Z\d]?)(?:[ -]+\d[A-Z\d]{0,2}|\d[A-Z]{2})$/
const IRISH = /^([A-Z])(\d[\dW]) ?[A-Z][A-Z\d]{3}$/
const CANADIAN = /^[A-Z]\d[A-Z][ -]?\d[A-Z]\d$/

/**
 * At most `length` characters, and never more than the first part of a British or the first half of a short code.
 * `amongZips` says that a code of four digits has lost its zero.
 */
export function postcodePrefix(written: string, length: number, safeHarbor: boolean, amongZips = false): string {
  const spaced = written.trim().toUpperCase().replace(/\.0$/, '').replace(/\s+/g, ' ')
  const code = spaced.replaceAll(' ', '')
  // A spreadsheet takes the leading zero off a ZIP code of the north-east.
  const short = /^(\d{3,4})$|^(\d{4})-?\d{4}$/.exec(code)
  const padded = short && (safeHarbor ? short[1] : amongZips && (short[1] ?? short[2]))
  const zip = /^(\d{5})(-?\d{4})?$/.exec(code)?.[1] ?? (padded ? padded.padStart(5, '0') : '')
  if (safeHarbor) return (SMALL_ZIP_AREAS.has(zip.slice(0, 3)) ? '000' : zip.slice(0, 3)).slice(0, length)
  if (zip) return zip.slice(0, length)
  if (!/^[A-Z\d-]{3,10}$/.test(code) || !/\d/.test(code)) return ''
  const half = code.slice(0, Math.min(length, Math.floor(code.length / 2)))
  if (!/^[A-Z]{1,2}\d/.test(code) || CANADIAN.test(spaced)) return half
  // These are cut only between their parts: LS1 is not where LS17 lies, and L is another city than LS.
  const [, area = /^[A-Z]+/.exec(code)?.[0] ?? '', district = ''] =
    BRITISH.exec(spaced) ?? BRITISH.exec(code) ?? IRISH.exec(spaced) ?? []
  return [area + district, area].find((part) => part.length <= length) ?? ''
}
