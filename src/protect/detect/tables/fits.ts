// A protected dump must still load, and a token is no date, no number, and too long for many a column.

import type { Span } from '../../../text/edits.ts'
import { type Detection, type Fit, NAME_TYPES } from '../detection.ts'

const NUMERIC =
  /^(?:(?:tiny|small|medium|big)?(?:int(?:eger|[248])?|serial)|numeric|decimal|real|double|float|number|money)\b/
const DATED = /^(?:date|(?:small)?datetime2?|timestamp(?:tz)?)\b/
const SHAPED = /^(?:uuid|uniqueidentifier|inet|cidr|macaddr8?|bytea|point)\b/
/** Their values come from a short list, so nothing else would load, and none identifies anyone. */
const LISTED = /^(?:set|bool(?:ean)?|bit|time|interval)\b/
const STRUCTURED = /^(?:jsonb?|xml|hstore)\b|^[\w ]+(?:\([\d,]+\))?\[\]/
const LIMITED = /^(?:n?(?:var)?char(?:acter)?2?|bpchar)(?: varying)? ?\((\d+)/
const NUMBER = /^[-+]?(?:\d+\.?\d*(?:e[-+]?\d+)?|0x[\da-f]+)$/i
const DATE_PART = /^(?:0?[1-9]|[1-9]\d)$/
const EXPIRY_YEAR = /^20[1-4]\d$/
const DATE = /^\d{4}-\d\d-\d\d/

export const holdsOnePlainValue = (sqlType: string | undefined): boolean => !sqlType || !STRUCTURED.test(sqlType)

const ITEM = /"((?:[^"\\]|\\+[^\\])*)"|[^{},"]+/g
const ITEM_OF_CONSTRUCTOR = /'((?:[^']|'')*)'/g

/** Of a PostgreSQL array, such as `{"Ana Ruiz",Anita}` or `ARRAY['Anita']`, without their quotes. */
export function itemsOfArray(value: string, sqlType: string | undefined): Span[] {
  const isLiteral = sqlType?.includes('[]') && value.startsWith('{')
  if (!isLiteral && (sqlType === undefined || !/^ARRAY ?\[/i.test(value))) return []
  return Array.from(value.matchAll(isLiteral ? ITEM : ITEM_OF_CONSTRUCTOR), ({ 0: bare, 1: quoted, index }) =>
    quoted === undefined
      ? { start: index, end: index + bare.length }
      : { start: index + 1, end: index + 1 + quoted.length },
  )
}

function largestOf(sqlType: string): number {
  const [, precision, scale = '0'] = /^(?:numeric|decimal|number) ?\((\d+)(?:, ?(\d+))?/.exec(sqlType) ?? []
  if (precision) return 10 ** (Number(precision) - Number(scale)) - 1
  if (sqlType.startsWith('tiny')) return 127
  if (/^small|^int2/.test(sqlType)) return 32_767
  if (sqlType.startsWith('medium')) return 8_388_607
  return /^(?:int(?:eger|4)?|serial)\b/.test(sqlType) ? 2_147_483_647 : 9e18
}

const isDatePart = (value: string, type: string): boolean =>
  type === 'PAYMENT_CARD'
    ? DATE_PART.test(value) || EXPIRY_YEAR.test(value)
    : type === 'DATE_OF_BIRTH' && DATE_PART.test(value)

/** The detections of one cell, each with what may take its place. `isBare`: the value is written without quotes. */
export function fitted(value: string, found: readonly Detection[], sqlType: string, isBare: boolean): Detection[] {
  if (found.length === 0 || LISTED.test(sqlType)) return []
  if (sqlType === 'syntax') return found.flatMap((one) => inStatement(value, one))
  if (sqlType.startsWith('enum')) return found.filter(({ detector }) => detector === 'column')
  const { type, confidence, detector } = found[0]
  const as = (fit: Fit, start = 0, end = value.length): Detection[] => [{ type, start, end, confidence, detector, fit }]
  if (STRUCTURED.test(sqlType)) return found.map((one) => inStructure(value, one, sqlType))
  // Without a definition, the value itself shows what the column takes.
  if (NUMBER.test(value) && (isBare || sqlType === '' || NUMERIC.test(sqlType))) {
    // A short key may equal somebody's id by chance, and must still join.
    if (detector === 'mention' && type === 'ACCOUNT_ID' && value.length < 6) return []
    if (isDatePart(value, type)) return as({ form: 'date-part' })
    return as(/^\d+$/.test(value) ? { form: 'number', most: largestOf(sqlType) } : { form: 'shape' })
  }
  if (DATE.test(value) && (DATED.test(sqlType) || (sqlType === '' && !/[a-y]{2}/i.test(value))))
    return found[0].start < 10 ? as({ form: 'date' }, 0, 10) : []
  if (SHAPED.test(sqlType)) {
    return as({ form: 'shape' }, 0, value.replace(/\/\d+$/, '').length)
  }
  const limit = Number(LIMITED.exec(sqlType)?.[1] ?? Number.POSITIVE_INFINITY)
  if (limit === Number.POSITIVE_INFINITY) return [...found]
  // One letter identifies nobody, and could not be told from any other when restoring.
  if (limit === 1) return []
  const spare = Math.floor(Math.max(0, limit - value.length) / found.length)
  return found.map((one) => ({ ...one, fit: { form: 'text', most: one.end - one.start + spare } }))
}

/** Inside JSON or an array, a number outside quotes must stay a number. */
function inStructure(value: string, detection: Detection, sqlType: string): Detection {
  const written = value.slice(detection.start, detection.end)
  if (DATED.test(sqlType) && DATE.test(written))
    return { ...detection, end: detection.start + 10, fit: { form: 'date' } }
  const isUnquoted = /[:,[{]\s*$/.test(value.slice(Math.max(0, detection.start - 4), detection.start))
  if (SHAPED.test(sqlType)) return { ...detection, fit: { form: 'shape' } }
  if (!isUnquoted || !NUMBER.test(written)) return detection
  return { ...detection, fit: /^\d+$/.test(written) ? { form: 'number', most: largestOf(sqlType) } : { form: 'shape' } }
}

/** Names and constants of a schema stay, unless they are somebody's. Text in quotes and comments is read as any other. */
function inStatement(statement: string, detection: Detection): Detection[] {
  const { type, start, end, detector } = detection
  const [before, written] = [
    statement.slice(statement.lastIndexOf('\n', start) + 1, start),
    statement.slice(start, end),
  ]
  if (detector === 'mention' && /^\d+$/.test(written) && before.includes('setval('))
    return [{ ...detection, fit: { form: 'number', most: largestOf('integer') } }]
  // Shorter than any token, so that the stand-in is a name which SQL takes.
  if (type === 'USERNAME' && /\b(?:ROLE|USER|TO|EXISTS) ["'`]?$/.test(before))
    return [{ ...detection, fit: { form: 'text', most: 6 } }]
  if (/^\w+ (?:ROLE|USER) /.test(statement) && !NAME_TYPES.includes(type)) return [detection]
  if (before.includes('--') || detector === 'deny-list' || type === 'EMAIL') return [detection]
  if (before.split("'").length % 2 === 0) return DATE.test(written) || before.includes('pg_catalog.') ? [] : [detection]
  return type === 'PERSON' && /\p{L}[ _.]\p{L}/u.test(written) && detector === 'mention' ? [detection] : []
}
