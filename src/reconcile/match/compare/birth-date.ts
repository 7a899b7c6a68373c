import { BIRTH } from '../comparisons.ts'

const UNKNOWN = 0xf
const YEAR = 0xffff0000 | 0
const MONTH = 0xff00
const DAY = 0xff
const LONGEST_MONTHS = [0, 31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]

/** YYYYMMDD with four bits a digit, so that 1966-08-23 is 0x19660823. An unknown digit is 0xf; no date is 0. */
export function encodeDate(date: string): number {
  let digits = 0
  for (let at = 0; at < date.length; at++) {
    digits = (digits << 4) | (date[at] === '?' ? UNKNOWN : date.charCodeAt(at) - 48)
  }
  return digits
}

export function yearOf(date: number): number {
  return (date & 0xf0000) === 0xf0000 ? 0 : date >>> 16
}

/** The year as a number, or 0 if a digit of it is unknown. */
export function bornIn(date: number): number {
  return (unknownDigits(date) & YEAR) === 0 ? decimal(date >>> 16) : 0
}

export function birthdayOf(date: number): number {
  return date & (MONTH | DAY)
}

/** Half unknown, or the first of January, which registries enter when they know only the year. */
export function isRough(date: number): boolean {
  return birthdayOf(date) === 0x0101 || countDigits(unknownDigits(date)) >= 4
}

/** The date with the lesser of day and month first, so that a swap of the two gives the same key. */
export function swapProof(date: number): number {
  return (date & DAY) < (date & MONTH) >> 8 ? swapDayAndMonth(date) : date
}

export function compareBirthDates(left: number, right: number): number {
  if (left === 0 || right === 0) return BIRTH.missing
  const unknown = unknownDigits(left) | unknownDigits(right)
  if (unknown !== 0) return comparePartialDates(left, right, unknown)
  const differing = left ^ right
  if (differing === 0) return isPossible(left) ? BIRTH.exact : BIRTH.partial

  const digits = countDigits(differing)
  const oneSlip = digits === 1 || (digits === 2 && neighboursAreSwapped(left, right))
  if ((differing & YEAR) === 0 && (oneSlip || swapDayAndMonth(left) === right)) return BIRTH.slip
  if ((differing & ~MONTH) === 0) return BIRTH.close
  // An impossible date is certainly mistyped, so it is no sign of a second person.
  if ((oneSlip || (digits === 2 && !mayBeGenerations(left, right))) && isPossible(left) !== isPossible(right))
    return BIRTH.close
  if ((differing & ~YEAR) === 0) return oneSlip && !mayBeGenerations(left, right) ? BIRTH.close : BIRTH.year
  return looksMistyped(left, right, differing) ? BIRTH.similar : BIRTH.different
}

function comparePartialDates(left: number, right: number, unknown: number): number {
  const knownDigits = 8 - countDigits(unknown)
  const differing = (left ^ right) & ~unknown
  if (knownDigits < 2) return BIRTH.missing
  if (differing === 0) return knownDigits >= 6 ? BIRTH.partial : BIRTH.vague
  if (knownDigits < 4 || countParts(differing) > 1) return BIRTH.different
  if ((unknown & YEAR) !== 0) return BIRTH.similar
  // A year alone is often worked out from an age, and so is a little off.
  if (knownDigits === 4 && yearsApart(left, right) <= 2) return BIRTH.close
  if (countDigits(differing) > 1) return (differing & YEAR) === 0 ? BIRTH.similar : BIRTH.different
  return (differing & YEAR) === 0 ? BIRTH.close : BIRTH.similar
}

/** Two digits apart, or the same day within a year or so. */
function looksMistyped(left: number, right: number, differing: number): boolean {
  return countDigits(differing) <= 2 || (countParts(differing) === 2 && yearsApart(left, right) <= 2)
}

/** Whether the years are as far apart as a child's and a parent's or grandparent's can be. */
export function mayBeGenerations(left: number, right: number): boolean {
  const years = yearsApart(left, right)
  return years >= 10 && years < 100
}

/** 0 if either year is unknown. */
function yearsApart(left: number, right: number): number {
  if (yearOf(left) === 0 || yearOf(right) === 0) return 0

  return Math.abs(decimal(left >>> 16) - decimal(right >>> 16))
}

/** Of up to four digits. */
function decimal(digits: number): number {
  return 1000 * (digits >> 12) + 100 * ((digits >> 8) & 0xf) + 10 * ((digits >> 4) & 0xf) + (digits & 0xf)
}

function swapDayAndMonth(date: number): number {
  return (date & YEAR) | ((date & DAY) << 8) | ((date & MONTH) >> 8)
}

function unknownDigits(date: number): number {
  return Math.imul(date & (date >>> 1) & (date >>> 2) & (date >>> 3) & 0x11111111, UNKNOWN)
}

/** How many of the eight digits are not zero. */
function countDigits(value: number): number {
  const ones = (value | (value >>> 1) | (value >>> 2) | (value >>> 3)) & 0x11111111
  return Math.imul(ones, 0x11111111) >>> 28
}

function countParts(value: number): number {
  return Number((value & YEAR) !== 0) + Number((value & MONTH) !== 0) + Number((value & DAY) !== 0)
}

function neighboursAreSwapped(left: number, right: number): boolean {
  for (let shift = 0; shift <= 20; shift += 4) {
    const pair = (left >>> shift) & 0xff
    const swapped = ((pair & 0xf) << 4) | (pair >> 4)
    if (((left & ~(0xff << shift)) | (swapped << shift)) === right) return true
  }
  return false
}

function isPossible(date: number): boolean {
  const day = decimal(date & DAY)
  return day >= 1 && day <= (LONGEST_MONTHS[decimal((date & MONTH) >> 8)] ?? 0)
}
