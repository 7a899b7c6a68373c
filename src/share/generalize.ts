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

/** At most three characters, and never more than the first part of a British or the first half of a short code. */
export function postcodePrefix(written: string, length: number, safeHarbor: boolean): string {
  const code = written.toUpperCase().replace(/\.0$|\s/g, '')
  const zip = /^(\d{5})(-?\d{4})?$/.exec(code)?.[1]
  if (safeHarbor) {
    // A spreadsheet takes the leading zero off a ZIP code of the north-east.
    const area = (zip ?? (/^\d{3,4}$/.test(code) ? code.padStart(5, '0') : '')).slice(0, 3)
    return (SMALL_ZIP_AREAS.has(area) ? '000' : area).slice(0, length)
  }
  if (zip) return zip.slice(0, length)
  if (!/^[A-Z\d-]{3,10}$/.test(code) || !/\d/.test(code)) return ''
  const isBritish = /^[A-Z]{1,2}\d[A-Z\d]?\d[A-Z]{2}$/.test(code)
  return code.slice(0, Math.min(length, isBritish ? code.length - 3 : Math.floor(code.length / 2)))
}
