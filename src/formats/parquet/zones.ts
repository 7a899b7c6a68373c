// Parquet stores a moment in UTC. The zone whose clock and day were meant is only in its writer's metadata.

import { type FileMetaData, parquetSchema, type SchemaElement, type SchemaTree } from 'hyparquet'
import type { ArrowField } from './arrow-schema.ts'

/** By Arrow's schema, or else by pandas' list of columns. */
export function zonesOf(metadata: FileMetaData, arrow: readonly ArrowField[]): Map<SchemaElement, string> {
  const pandas = metadata.key_value_metadata?.find(({ key }) => key === 'pandas')?.value
  const zonesIn = ({ zone, children }: ArrowField): (string | undefined)[] =>
    children.length > 0 ? children.flatMap(zonesIn) : [zone]
  const ofArrow = new Map(arrow.map((field) => [field.name, zonesIn(field)]))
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
