// PostgreSQL's values and types, as a Parquet file would give them.
import type { FieldDef } from 'pg'
import { type Annotation, unmistakableDecimal, type ValueType, valueTypeOf } from '../../formats/parquet/values.ts'
import { UnknownZone } from '../../formats/parquet/zones.ts'
import { LIST_SEPARATOR } from '../../formats/table/table-from-objects.ts'

export const BYTES = 17
export const TEXT_ARRAYS = [1009, 1015]
const [BOOLEAN, BIGINT, SMALLINT, INTEGER, REAL, DOUBLE] = [16, 20, 21, 23, 700, 701]
const [DATE, TIME, TIMESTAMP, TIMESTAMP_WITH_ZONE, NUMERIC] = [1082, 1083, 1114, 1184, 1700]
const MOST_DIGITS = 38

const ANNOTATIONS: Record<number, Annotation | undefined> = {
  [BOOLEAN]: { type: 'BOOLEAN' },
  [BIGINT]: { type: 'INT64' },
  [SMALLINT]: { type: 'INT32', converted_type: 'INT_16' },
  [INTEGER]: { type: 'INT32' },
  [REAL]: { type: 'FLOAT' },
  [DOUBLE]: { type: 'DOUBLE' },
  [DATE]: { type: 'INT32', converted_type: 'DATE' },
  [TIME]: { type: 'INT64', logical_type: { type: 'TIME', unit: 'MICROS', isAdjustedToUTC: false } },
  [TIMESTAMP]: { type: 'INT64', logical_type: { type: 'TIMESTAMP', unit: 'MICROS', isAdjustedToUTC: false } },
  [TIMESTAMP_WITH_ZONE]: { type: 'INT64', logical_type: { type: 'TIMESTAMP', unit: 'MICROS', isAdjustedToUTC: true } },
}

export function cellText(value: string | unknown[] | null, type: number): string {
  if (value === null) return ''
  if (Array.isArray(value)) return value.flat().filter(Boolean).join(LIST_SEPARATOR)
  if (type === NUMERIC) return unmistakableDecimal(value)
  if (type === BOOLEAN) return `${value === 't'}`
  if (type !== TIMESTAMP && type !== TIMESTAMP_WITH_ZONE) return value
  return value
    .replace(/ 00:00:00([+-][\d:]+)?$/, '')
    .replace(/ (?=\d)/, 'T')
    .replace(/T.*[+-]\d\d$/, '$&:00')
}

/** Undefined for text, and for a sum or other numeric without a declared scale until an example shows one. */
export function columnType(field: FieldDef, example: string | undefined, zone: string): ValueType | undefined {
  const annotation = field.dataTypeID === NUMERIC ? decimal(field, example) : ANNOTATIONS[field.dataTypeID]
  try {
    return annotation && valueTypeOf(field.dataTypeID === TIMESTAMP_WITH_ZONE ? { ...annotation, zone } : annotation)
  } catch (error) {
    // The server also takes POSIX rules for a zone, which Parquet's readers do not.
    if (error instanceof UnknownZone) return undefined
    throw error
  }
}

function decimal({ dataTypeModifier }: FieldDef, example: string | undefined): Annotation | undefined {
  const declared = dataTypeModifier - 4
  if (declared < 0 && example === undefined) return undefined
  const [precision, scale] =
    declared < 0 ? [MOST_DIGITS, example?.split('.')[1]?.length ?? 0] : [declared >> 16, declared & 0xffff]
  if (precision > MOST_DIGITS || scale > precision) return undefined
  return { type: 'FIXED_LEN_BYTE_ARRAY', type_length: 16, converted_type: 'DECIMAL', precision, scale }
}
