// Parquet stores a moment in UTC. The zone whose clock and day were meant is only in its writer's metadata.

import { type FileMetaData, parquetSchema, type SchemaElement, type SchemaTree } from 'hyparquet'

type KeyValue = NonNullable<FileMetaData['key_value_metadata']>[number]

/** By Arrow's schema, or else by pandas' list of columns. */
export function zonesOf(metadata: FileMetaData): Map<SchemaElement, string> {
  const written = (wanted: string): string | undefined =>
    metadata.key_value_metadata?.find(({ key }) => key === wanted)?.value
  const [arrow, pandas] = [written('ARROW:schema'), written('pandas')]
  const ofArrow = arrow ? arrowZones(Buffer.from(arrow, 'base64')) : new Map<string, (string | undefined)[]>()
  const ofPandas: { name?: string; field_name?: string; metadata?: { timezone?: string } }[] =
    JSON.parse(pandas?.replace(/\b(NaN|Infinity)\b(?=[,}\]])/g, '0') ?? '{}').columns ?? []
  const leavesIn = (node: SchemaTree): SchemaTree[] => (node.children.length ? node.children.flatMap(leavesIn) : [node])
  const zones = new Map<SchemaElement, string>()
  for (const column of parquetSchema(metadata).children) {
    const { name } = column.element
    const named = ofArrow.get(name) ?? [
      ofPandas.find((one) => (one.field_name ?? one.name) === name)?.metadata?.timezone,
    ]
    for (const [at, { element }] of leavesIn(column).entries()) {
      const zone = named[at]
      if (zone && zone !== 'UTC') zones.set(element, zone)
    }
  }
  return zones
}

/** Names the zones of flat columns as pandas does, and nothing else. */
export function zoneMetadata(columns: readonly { name: string; zone?: string }[]): KeyValue[] | undefined {
  const zoned = columns
    .filter(({ zone }) => zone)
    .map(({ name, zone }) => ({
      name,
      field_name: name,
      pandas_type: 'datetimetz',
      numpy_type: 'datetime64[ns]',
      metadata: { timezone: zone },
    }))
  if (zoned.length === 0) return undefined
  return [{ key: 'pandas', value: JSON.stringify({ index_columns: [], column_indexes: [], columns: zoned }) }]
}

/** Positions in the FlatBuffers tables of Arrow's Message.fbs and Schema.fbs. */
const SLOT = { schema: 2, fields: 1, name: 0, kind: 2, type: 3, children: 5, zone: 1 }
const TIMESTAMP_KIND = 10

/** By column, the zone of each of its leaves. */
function arrowZones(bytes: Buffer): Map<string, (string | undefined)[]> {
  const follow = (at: number): number => at && at + bytes.readUInt32LE(at)
  const placeOf = (table: number, slot: number): number => {
    const slots = table - bytes.readInt32LE(table)
    const offset = 4 + 2 * slot < bytes.readUInt16LE(slots) ? bytes.readUInt16LE(slots + 4 + 2 * slot) : 0
    return offset && table + offset
  }
  const textIn = (table: number, slot: number): string => {
    const at = follow(placeOf(table, slot))
    return at ? bytes.toString('utf8', at + 4, at + 4 + bytes.readUInt32LE(at)) : ''
  }
  let room = bytes.length
  const tablesIn = (table: number, slot: number): number[] => {
    const at = follow(placeOf(table, slot))
    const length = at && bytes.readUInt32LE(at)
    room -= length
    if (room < 0) throw new RangeError('The schema has more fields than bytes.')
    return Array.from({ length }, (_, item) => follow(at + 4 + 4 * item))
  }
  const zonesIn = (field: number): (string | undefined)[] => {
    const children = tablesIn(field, SLOT.children)
    if (children.length > 0) return children.flatMap(zonesIn)
    const isTimestamp = bytes[placeOf(field, SLOT.kind)] === TIMESTAMP_KIND
    return [isTimestamp ? textIn(follow(placeOf(field, SLOT.type)), SLOT.zone) : undefined]
  }
  // The message follows its length, and since Arrow 0.15 a marker before that.
  const message = follow(bytes.readInt32LE(0) === -1 ? 8 : 4)
  const fields = tablesIn(follow(placeOf(message, SLOT.schema)), SLOT.fields)
  return new Map(fields.map((field) => [textIn(field, SLOT.name), zonesIn(field)]))
}

const OFFSET = /^(?:UTC|GMT)?(?:([+-])(\d\d):?(\d\d)(?::(\d\d))?)?$/

/** Rounded up to the minute: writers differ on the seconds of old offsets, and midnight must stay in its day. */
function secondsOfOffset(text: string): number {
  const [, sign, hours = 0, minutes = 0, seconds = 0] = OFFSET.exec(text) ?? []
  return 60 * Math.ceil((sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes) + Number(seconds) / 60))
}

export class UnknownZone extends RangeError {}

/** How many seconds a zone's clocks are ahead of UTC at a moment. */
export function offsetsIn(zone: string): (seconds: number) => number {
  if (OFFSET.test(zone)) return () => secondsOfOffset(zone)
  try {
    const clock = new Intl.DateTimeFormat('en', { timeZone: zone, timeZoneName: 'longOffset' })
    return (seconds) => secondsOfOffset(clock.format(seconds * 1000).replace(/.* /, ''))
  } catch (cause) {
    throw new UnknownZone('No such time zone is known.', { cause })
  }
}
