import type { SchemaElement } from 'hyparquet'
import { type ArrowType, durationDigits } from './arrow-schema.ts'
import { offsetsIn } from './zones.ts'

/** A value as the file stores it, before its annotation gives it a meaning. */
export type Stored = boolean | number | bigint | Uint8Array | string

export type Annotation = Pick<
  SchemaElement,
  'type' | 'type_length' | 'converted_type' | 'logical_type' | 'scale' | 'precision'
> & {
  zone?: string
  arrow?: ArrowType
  /** Of a flat column whose categories are ordered: all of them, in their order. */
  categories?: readonly string[]
}

/** A Parquet type, and the way between its values and the text that a CSV file would hold. No digit is lost. */
export interface ValueType {
  annotation: Annotation
  toText(value: Stored): string
  /** May throw or give nonsense for another type's text: `storedAs` checks. */
  fromText(text: string): Stored
}

const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true })

export const TEXT: ValueType = {
  annotation: { type: 'BYTE_ARRAY', converted_type: 'UTF8', logical_type: { type: 'STRING' } },
  toText: (value) => (typeof value === 'string' ? value : utf8.decode(value as Uint8Array)),
  fromText: (text) => text,
}

/** Undefined unless the type gives exactly this text back. */
export function storedAs(type: ValueType, text: string): Stored | undefined {
  try {
    const value = type.fromText(text)
    return type.toText(value) === text ? value : undefined
  } catch {
    return undefined
  }
}

type Conversion = Omit<ValueType, 'annotation'>

/** Undefined for a type whose values cannot be inspected. Bytes without an annotation count as text here. */
export function valueTypeOf(element: Annotation): ValueType | undefined {
  const { type, type_length, converted_type, logical_type, scale, precision, zone } = element
  const meaning = logical_type ? (logical_type.type ?? 'UNKNOWN') : (converted_type ?? '')
  if (type === 'BYTE_ARRAY' && /^(|UTF8|STRING|ENUM|JSON)$/.test(meaning)) return TEXT
  // The library writes this annotation in a way that Arrow refuses, and its older form says the same.
  if (logical_type?.type === 'INTEGER') {
    const { isSigned, bitWidth } = logical_type
    return valueTypeOf({
      type,
      converted_type: `${isSigned ? '' : 'U'}INT_${bitWidth}` as Annotation['converted_type'],
    })
  }
  const digits = type === 'INT64' ? durationDigits(element.arrow) : undefined
  if (digits !== undefined) return { annotation: { type, arrow: { kind: element.arrow?.kind } }, ...durations(digits) }
  const conversion = conversionOf(element, meaning)
  return (
    conversion && {
      annotation: { type, type_length, converted_type, logical_type, scale, precision, zone },
      ...conversion,
    }
  )
}

/** The old timestamps of Spark and Impala can be read and not written. */
export function writableType(type: ValueType, unit: 'MICROS' | 'NANOS' = 'MICROS'): ValueType {
  if (type.annotation.type !== 'INT96') return type
  const { zone } = type.annotation
  const logical_type = { type: 'TIMESTAMP', unit, isAdjustedToUTC: zone !== undefined } as const
  return valueTypeOf({ type: 'INT64', logical_type, zone }) as ValueType
}

/** The type for the same clock times without their zone. */
export function withoutZone(type: ValueType): ValueType {
  const { logical_type: logical, zone } = type.annotation
  if (!zone || logical?.type !== 'TIMESTAMP') return type
  return valueTypeOf({ type: 'INT64', logical_type: { ...logical, isAdjustedToUTC: false } }) as ValueType
}

function conversionOf(element: Annotation, meaning: string): Conversion | undefined {
  const { type, logical_type: logical, zone } = element
  if (meaning === 'DECIMAL') return decimals(element)
  if (meaning === 'UUID') return UUIDS
  if (meaning === 'INTERVAL') return INTERVALS
  if (type === 'INT96') return zone ? zonedTimestamps(9, zone) : timestamps(9, false)
  if (type === 'BOOLEAN') return { toText: String, fromText: (text) => text === 'true' }
  if (type === 'DOUBLE')
    return { toText: (value) => (Number.isNaN(value) ? '' : `${value}`), fromText: Number.parseFloat }
  if (type === 'FLOAT') return { toText: floatText, fromText: (text) => Math.fround(Number.parseFloat(text)) }
  if (type !== 'INT32' && type !== 'INT64') return undefined
  if (meaning === 'DATE') return DATES
  const unit = logical && 'unit' in logical ? logical.unit : meaning
  const digits = unit.endsWith('MILLIS') ? 3 : unit.endsWith('MICROS') ? 6 : 9
  if (meaning.startsWith('TIMESTAMP') && zone) return zonedTimestamps(digits, zone)
  if (meaning.startsWith('TIMESTAMP'))
    return timestamps(digits, logical?.type !== 'TIMESTAMP' || logical.isAdjustedToUTC)
  if (meaning.startsWith('TIME')) return times(digits, element)
  return /^(|NULL|U?INT_\d+)$/.test(meaning) ? integers(element, meaning) : undefined
}

function packed(value: bigint, { type, type_length = 32 }: Annotation): Stored {
  if (type === 'INT32') return Number(BigInt.asIntN(32, value))
  if (type === 'INT64') return BigInt.asIntN(64, value)
  const length = type === 'BYTE_ARRAY' ? Math.ceil((value.toString(2).length + 1) / 8) : type_length
  const hex = BigInt.asUintN(8 * length, value).toString(16)
  return Buffer.from(hex.padStart(2 * length, '0'), 'hex')
}

function unpacked(value: Stored): bigint {
  if (!(value instanceof Uint8Array)) return BigInt(value)
  return BigInt.asIntN(8 * value.length, BigInt(`0x0${Buffer.from(value).toString('hex')}`))
}

function integers(element: Annotation, meaning: string): Conversion {
  const bits = Number(/\d+/.exec(meaning)?.[0] ?? element.type?.slice(3))
  const isSigned = !meaning.startsWith('U')
  return {
    toText: isSigned ? String : (value) => `${BigInt.asUintN(bits, unpacked(value))}`,
    fromText: (text) =>
      packed(isSigned ? BigInt.asIntN(bits, BigInt(text)) : BigInt.asUintN(bits, BigInt(text)), element),
  }
}

/** As text, 25.000 may be twenty-five thousand. A fourth decimal keeps what the type made sure. */
export const unmistakableDecimal = (text: string): string => (/^-?[1-9]\d{0,2}\.\d{3}$/.test(text) ? `${text}0` : text)

function decimals(element: Annotation): Conversion {
  const { scale = 0, precision = 38 } = element.logical_type?.type === 'DECIMAL' ? element.logical_type : element
  return {
    toText(value) {
      const number = unpacked(value)
      const digits = `${number < 0n ? -number : number}`.padStart(scale + 1, '0')
      const size = scale > 0 ? `${digits.slice(0, -scale)}.${digits.slice(-scale)}` : digits
      return (number < 0n ? '-' : '') + unmistakableDecimal(size)
    },
    fromText(text) {
      const [whole, fraction = ''] = text.split('.')
      return packed(BigInt(whole + fraction.slice(0, scale)) % 10n ** BigInt(precision), element)
    },
  }
}

/** The shortest text that gives the same 32 bits. */
function floatText(value: Stored): string {
  const number = value as number
  if (Number.isNaN(number)) return ''
  for (let digits = 1; digits < 10 && !Number.isInteger(number); digits++) {
    const short = Number(number.toPrecision(digits))
    if (Math.fround(short) === number) return `${short}`
  }
  return `${number}`
}

const UUIDS: Conversion = {
  toText: (value) =>
    Buffer.from(value as Uint8Array)
      .toString('hex')
      .replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-'),
  fromText: (text) => Buffer.alloc(16, text.replaceAll('-', ''), 'hex'),
}

const DAY_SECONDS = 86_400

/** DuckDB and PostgreSQL write the ends of the range for "infinity". */
function secondsText(seconds: number): string {
  const date = new Date(seconds * 1000)
  return Number.isNaN(date.getTime()) ? `${seconds < 0 ? '-' : ''}infinity` : date.toISOString().slice(0, -5)
}

const DATES: Conversion = {
  toText: (days) => secondsText((days as number) * DAY_SECONDS).replace(/T.*/, ''),
  fromText: (text) => (Date.parse(text) / 1000 / DAY_SECONDS) | 0,
}

/** Months, days and milliseconds, in the words of DuckDB and PostgreSQL: "1 year 2 days 01:30:00". */
const INTERVALS: Conversion = {
  toText(value) {
    const [months, days, milliseconds] = [0, 4, 8].map((at) => Buffer.from(value as Uint8Array).readUInt32LE(at))
    const counts = Object.entries({ year: Math.floor(months / 12), month: months % 12, day: days })
    const parts = counts.flatMap(([unit, count]) => (count ? `${count} ${unit}${count > 1 ? 's' : ''}` : []))
    const hours = `${Math.floor(milliseconds / 3_600_000)}`.padStart(2, '0')
    if (milliseconds || parts.length === 0) parts.push(hours + momentText(BigInt(milliseconds), 3).slice(13))
    return parts.join(' ')
  },
  fromText(text) {
    const count = (unit: string): number => Number(new RegExp(`(\\d+) ${unit}`).exec(text)?.[1] ?? 0)
    const [hours = 0, minutes = 0, seconds = 0] = /\d+:.*/.exec(text)?.[0].split(':').map(Number) ?? []
    const bytes = Buffer.alloc(12)
    bytes.writeUInt32LE(12 * count('year') + count('month'), 0)
    bytes.writeUInt32LE(count('day'), 4)
    bytes.writeUInt32LE(Math.round(1000 * (3600 * hours + 60 * minutes + seconds)), 8)
    return bytes
  },
}

function momentText(ticks: bigint, digits: number): string {
  const perSecond = 10n ** BigInt(digits)
  const part = ((ticks % perSecond) + perSecond) % perSecond
  const fraction = part === 0n ? '' : `.${`${part}`.padStart(digits, '0').replace(/0+$/, '')}`
  return secondsText(Number((ticks - part) / perSecond)) + fraction
}

function ticksOf(text: string, digits: number): bigint {
  const [whole, fraction = ''] = text.replace(/Z$/, '').split('.')
  const seconds = Date.parse(whole.includes('T') ? `${whole}Z` : whole) / 1000
  return BigInt.asIntN(64, BigInt(seconds) * 10n ** BigInt(digits) + BigInt(fraction.padEnd(digits, '0')))
}

/** Midnight stands for the day, since data frames keep dates as timestamps. */
function timestamps(digits: number, isUtc: boolean): Conversion {
  return {
    toText: (ticks) => (momentText(ticks as bigint, digits) + (isUtc ? 'Z' : '')).replace(/T00:00:00Z?$/, ''),
    fromText: (text) => ticksOf(text, digits),
  }
}

/** The zone's own clock with its offset, or the day alone for its midnight. */
function zonedTimestamps(digits: number, zone: string): Conversion {
  const offsetAt = offsetsIn(zone)
  const perSecond = 10n ** BigInt(digits)
  const midnightOf = (day: string): bigint => {
    const onClock = Date.parse(day) / 1000
    return BigInt(onClock - offsetAt(onClock - offsetAt(onClock))) * perSecond
  }
  return {
    toText(value) {
      const ticks = value as bigint
      const inUtc = momentText(ticks, digits)
      if (inUtc.includes('infinity')) return inUtc
      const offset = offsetAt(Date.parse(`${inUtc.split('.')[0]}Z`) / 1000)
      const onClock = momentText(ticks + BigInt(offset) * perSecond, digits)
      const [day, time] = onClock.split('T')
      if (time === '00:00:00' && midnightOf(day) === ticks) return day
      return `${onClock}${offset < 0 ? '-' : '+'}${secondsText(Math.abs(offset)).slice(11, 16)}`
    },
    fromText(text) {
      if (!text.includes('T')) return midnightOf(text)
      const offset = -Date.parse(`1970-01-01T00:00${text.slice(-6)}`) / 1000
      return ticksOf(text.slice(0, -6), digits) - BigInt(offset) * perSecond
    },
  }
}

function times(digits: number, element: Annotation): Conversion {
  return {
    toText: (ticks) => momentText(unpacked(ticks), digits).replace('1970-01-01T', ''),
    fromText: (text) => packed(ticksOf(`1970-01-01T${text}`, digits), element),
  }
}

/** As PostgreSQL writes an interval of hours: "-27:30:00.5". */
function durations(digits: number): Conversion {
  const perHour = 3600n * 10n ** BigInt(digits)
  return {
    toText(value) {
      const ticks = value as bigint
      const size = ticks < 0n ? -ticks : ticks
      return (
        (ticks < 0n ? '-' : '') + `${size / perHour}`.padStart(2, '0') + momentText(size % perHour, digits).slice(13)
      )
    },
    fromText(text) {
      const [hours, rest] = text.replace(/^-/, '').split(/:(.*)/)
      const size = BigInt(hours) * perHour + ticksOf(`1970-01-01T00:${rest}`, digits)
      return BigInt.asIntN(64, text.startsWith('-') ? -size : size)
    },
  }
}
