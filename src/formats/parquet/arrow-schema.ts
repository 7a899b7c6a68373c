// The schema that Arrow keeps in a Parquet file's metadata, as FlatBuffers tables of its Message.fbs and Schema.fbs.
// It is the only place where readers look for the time zone of a nested timestamp.

import type { SchemaElement, SchemaTree } from 'hyparquet'

export const ARROW_SCHEMA = 'ARROW:schema'

const SLOT = { schema: 2, fields: 1, name: 0, kind: 2, type: 3, children: 5, zone: 1 }
const KIND = {
  none: 1,
  integer: 2,
  float: 3,
  text: 5,
  boolean: 6,
  decimal: 7,
  date: 8,
  time: 9,
  timestamp: 10,
  list: 12,
  struct: 13,
  bytes: 15,
  map: 17,
}
const [VERSION_5, SCHEMA_MESSAGE] = [4, 1]

/** By column, the zone of each of its leaves. */
export function arrowZones(bytes: Buffer): Map<string, (string | undefined)[]> {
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
    const isTimestamp = bytes[placeOf(field, SLOT.kind)] === KIND.timestamp
    return [isTimestamp ? textIn(follow(placeOf(field, SLOT.type)), SLOT.zone) : undefined]
  }
  // The message follows its length, and since Arrow 0.15 a marker before that.
  const message = follow(bytes.readInt32LE(0) === -1 ? 8 : 4)
  const fields = tablesIn(follow(placeOf(message, SLOT.schema)), SLOT.fields)
  return new Map(fields.map((field) => [textIn(field, SLOT.name), zonesIn(field)]))
}

interface FlatTable {
  slots: (number | Pointed | undefined)[]
}

type Pointed = string | FlatTable | FlatTable[]

const table = (...slots: FlatTable['slots']): FlatTable => ({ slots })

/** Every column must have its true type, and other metadata be repeated, since some readers go by this schema alone. */
export function arrowSchema(root: SchemaTree, metadata: readonly { key: string; value: string }[]): Buffer {
  const pairs = metadata.map(({ key, value }) => table(key, value))
  const message = flatBuffer(table(VERSION_5, SCHEMA_MESSAGE, table(undefined, root.children.map(fieldOf), pairs)))
  return Buffer.concat([wordsToBytes([-1, message.length]), message])
}

function fieldOf({ element, children }: SchemaTree): FlatTable {
  const [kind, ...details] = typeOf(element)
  const inner = kind === KIND.list ? children[0].children : children
  const mayBeNull = Number(element.repetition_type === 'OPTIONAL')
  return table(element.name, mayBeNull, kind, table(...details), undefined, inner.map(fieldOf))
}

/** Its kind, and the slots of that kind's table. */
function typeOf(element: SchemaElement & { zone?: string }): [number, ...FlatTable['slots']] {
  const { type, logical_type: logical } = element
  const meaning: string = logical?.type ?? element.converted_type ?? ''
  if (!type) return [meaning === 'LIST' ? KIND.list : meaning === 'MAP' ? KIND.map : KIND.struct]
  if (meaning === 'NULL') return [KIND.none]
  if (meaning === 'UUID' || meaning === 'INTERVAL') return [KIND.bytes, element.type_length]
  if (meaning === 'DATE') return [KIND.date, 0]
  if (meaning === 'DECIMAL') {
    const { scale = 0, precision = 38 } = logical?.type === 'DECIMAL' ? logical : element
    return [KIND.decimal, precision, scale, precision > 38 ? 256 : 128]
  }
  if (type === 'BYTE_ARRAY') return [KIND.text]
  if (type === 'BOOLEAN') return [KIND.boolean]
  if (type === 'FLOAT' || type === 'DOUBLE') return [KIND.float, type === 'FLOAT' ? 1 : 2]
  const bits = Number(/\d+/.exec(meaning)?.[0] ?? type.slice(3))
  if (!meaning.startsWith('TIME')) return [KIND.integer, bits, Number(!meaning.startsWith('U'))]
  const unitName = logical && 'unit' in logical ? logical.unit : meaning
  const unit = 1 + ['MILLIS', 'MICROS', 'NANOS'].findIndex((name) => unitName.endsWith(name))
  if (!meaning.startsWith('TIMESTAMP')) return [KIND.time, unit, bits]
  const isUtc = logical?.type !== 'TIMESTAMP' || logical.isAdjustedToUTC
  return [KIND.timestamp, unit, element.zone ?? (isUtc ? 'UTC' : undefined)]
}

/** Each slot takes a word, whose first bytes serve as a shorter number too. What it points to comes after its table. */
function flatBuffer(root: FlatTable): Buffer {
  const words = [0]
  const addBytes = (bytes: Buffer): void => {
    const padded = Buffer.concat([bytes], 4 * Math.ceil((bytes.length + 1) / 4))
    for (let at = 0; at < padded.length; at += 4) words.push(padded.readInt32LE(at))
  }
  function add(value: Pointed, pointer: number): void {
    const start = words.length
    const slots = typeof value === 'string' ? [] : Array.isArray(value) ? value : value.slots
    if (typeof value === 'object' && 'slots' in value) {
      const places = slots.map((slot, at) => (slot === undefined ? 0 : 4 + 4 * at))
      const sizes = [4 + 2 * slots.length, 4 + 4 * slots.length, ...places]
      addBytes(Buffer.from(sizes.flatMap((size) => [size, 0])))
      words.push(4 * (words.length - start))
    } else words.push(typeof value === 'string' ? Buffer.byteLength(value) : value.length)
    const first = words.length
    words[pointer] = 4 * (first - 1 - pointer)
    if (typeof value === 'string') addBytes(Buffer.from(value))
    for (const slot of slots) words.push(typeof slot === 'number' ? slot : 0)
    for (const [at, slot] of slots.entries()) if (slot !== undefined && typeof slot !== 'number') add(slot, first + at)
  }
  add(root, 0)
  return wordsToBytes(words.length % 2 === 0 ? words : [...words, 0])
}

function wordsToBytes(words: readonly number[]): Buffer {
  const bytes = Buffer.alloc(4 * words.length)
  for (const [at, word] of words.entries()) bytes.writeInt32LE(word, 4 * at)
  return bytes
}
