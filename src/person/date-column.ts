import { type DateReadings, dateOfSerial, isPossibleDate, parseDate } from './date.ts'
import type { DateOrder } from './fields.ts'

/** A column's dates, read together. */
export interface DateColumn {
  /** For each distinct text that is a date: YYYYMMDD with "?" for unknown digits, impossible ones as written. */
  dates: Map<string, string>
  /** The order that most values speak for, if any do. */
  order: DateOrder | undefined
  /** Rows that could be read in two ways, where nothing settled which. */
  guessed: number
  /** The order that was used for those. */
  guessedOrder: DateOrder
  /** Whether some values fit only day first and others only month first. */
  mixed: boolean
  /** Rows that are impossible in the order that the user set, and possible in another. */
  againstSetting: number
}

type Votes = Record<DateOrder, number>

/** Also the order of preference when votes are equal. */
const ORDERS: readonly DateOrder[] = ['mdy', 'dmy', 'ymd']
/** An order is settled when it has this many times the votes of any rival: a few typos do not unsettle it. */
const CLEAR_MAJORITY = 10

function possibleOrders(readings: DateReadings): DateOrder[] {
  return ORDERS.filter((order) => readings[order] !== undefined && isPossibleDate(readings[order]))
}

/** For an impossible date, the orders in which at least its month exists, or failing that all. */
function nearest(readings: DateReadings): DateOrder[] {
  const orders = ORDERS.filter((order) => readings[order] !== undefined)
  const withMonth = orders.filter((order) => Number(readings[order]?.slice(4, 6)) <= 12)
  return withMonth.length > 0 ? withMonth : orders
}

/** Short runs of digits mean what their neighbours suggest: days since 1900, or DDMMYY that lost a leading zero. */
function parserFor(texts: readonly string[]): (text: string) => DateReadings | undefined {
  const ofLength = (length: number): number => texts.filter((text) => text.length === length && !/\D/.test(text)).length
  const [four, five, six] = [ofLength(4), ofLength(5), ofLength(6)]
  if (six > five / 10) return (text) => parseDate(/^\d{5}$/.test(text) ? `0${text}` : text)
  if (five <= four) return parseDate
  return (text) => (/^\d{1,4}$/.test(text) ? { ymd: dateOfSerial(Number(text)) } : parseDate(text))
}

function countVotes(parsed: Iterable<DateReadings>): Votes {
  const votes: Votes = { mdy: 0, dmy: 0, ymd: 0 }
  for (const readings of parsed) {
    if (readings.dmy === undefined) continue
    const possible = possibleOrders(readings)
    // 25/03/12 may start with a year, but it still speaks for day before month.
    if (possible.length === 1 || (possible.length === 2 && possible[1] === 'ymd')) votes[possible[0]]++
  }
  // A date that starts with its year looks like one that starts with its day, until one is above 31.
  if (votes.ymd > 0 && votes.ymd * 2 > votes.dmy) votes.dmy = 0
  return votes
}

/** Reads each distinct text of a column, settling the order of day and month from the values that allow only one. */
export function readDateColumn(rowsOfText: ReadonlyMap<string, number>, setting?: DateOrder): DateColumn {
  const parse = parserFor([...rowsOfText.keys()])
  const parsed = new Map<string, DateReadings>()
  for (const text of rowsOfText.keys()) {
    const readings = parse(text)
    if (readings) parsed.set(text, readings)
  }
  const votes = countVotes(parsed.values())
  const ranked = ORDERS.toSorted((left, right) => votes[right] - votes[left])
  const order = votes[ranked[0]] > 0 ? ranked[0] : undefined
  const mixed = votes.dmy > 0 && votes.mdy > 0
  const column: DateColumn = { dates: new Map(), order, guessed: 0, guessedOrder: ranked[0], mixed, againstSetting: 0 }

  for (const [text, readings] of parsed) {
    if (readings.ymd !== undefined && readings.mdy === undefined && readings.dmy === undefined) {
      column.dates.set(text, readings.ymd)
      continue
    }
    const rows = rowsOfText.get(text) ?? 0
    const possible = possibleOrders(readings)
    const asSet = setting && readings[setting]
    if (setting && asSet) {
      if (possible.length > 0 && !possible.includes(setting)) column.againstSetting += rows
      column.dates.set(text, asSet)
      continue
    }
    const [best, ...rivals] = ranked.filter((order) =>
      (possible.length > 0 ? possible : nearest(readings)).includes(order),
    )
    const isInDoubt = (rival: DateOrder): boolean =>
      readings[rival] !== readings[best] && votes[best] <= CLEAR_MAJORITY * votes[rival]
    if (possible.length > 1 && rivals.some(isInDoubt)) {
      column.guessed += rows
      column.guessedOrder = best
    }
    column.dates.set(text, readings[best] ?? '')
  }
  return column
}
