// The schema that Arrow keeps in a Parquet file's metadata, as FlatBuffers tables of its Message.fbs and Schema.fbs.
// It is the only place where readers look for the time zone of a nested timestamp, and for types that Parquet lacks.

import type { SchemaElement, SchemaTree } from 'hyparquet'

export const ARROW_SCHEMA = 'ARROW:schema'

const SLOT = { schema: 2, fields: 1, name: 0, kind: 2, type: 3, dictionary: 4, children: 5, metadata: 6, zone: 1 }
const KIND = {
  none: 1,
  integer: 2,
  float: 3,
  binary: 4,
  text: 5,
  boolean: 6,
  decimal: 7,
  date: 8,
  time: 9,
  timestamp: 10,
  list: 12,
  struct: 13,
  bytes: 15,
  fixedList: 16,
  map: 17,
  duration: 18,
  largeBinary: 19,
  largeText: 20,
  largeList: 21,
  binaryView: 23,
  textView: 24,
}
const [VERSION_5, SCHEMA_MESSAGE] = [4, 1]

/** What Arrow says of a type beyond what Parquet does. */
export interface ArrowType {
  /** Its kind, and the slots of that kind's table. */
  kind?: [number, ...number[]]
  /** Of categories: the bits of their numbers, and whether those are signed. */
  index?: [number, number]
  isOrdered?: true
  /** The pairs that name an extension type. Their texts could be somebody's value. */
  extension?: [string, string][]
}

export interface ArrowField {
  name: string
  zone?: string
  type?: ArrowType
  /** Whether Parquet stores it, or a part of it, as another type. An extension would then not fit a copy. */
  isRecast: boolean
  children: ArrowField[]
}

export const withoutExtension = (type?: ArrowType): ArrowType | undefined => type && { ...type, extension: undefined }

/** How many decimals of a second it counts. */
export const durationDigits = ({ kind }: ArrowType = {}): number | undefined =>
  kind?.[0] === KIND.duration ? [0, 3, 6, 9][kind[1]] : undefined

const [EXTENSION_NAME, EXTENSION_METADATA] = ['ARROW:extension:name', 'ARROW:extension:metadata']

export function arrowFields(bytes: Buffer): ArrowField[] {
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
  const numberIn = (table: number, slot: number, size: number, otherwise = 0): number =>
    placeOf(table, slot) ? bytes.readIntLE(placeOf(table, slot), size) : otherwise
  const kindOf = (kind: number, details: number): ArrowType['kind'] => {
    if (kind === KIND.duration) return [kind, numberIn(details, 0, 2, 1)]
    if (kind === KIND.fixedList) return [kind, numberIn(details, 0, 4)]
    if (kind === KIND.decimal && numberIn(details, 2, 4, 128) !== 128)
      return [kind, ...[0, 1, 2].map((slot) => numberIn(details, slot, 4))]
    return kind >= KIND.largeBinary && kind <= KIND.textView ? [kind] : undefined
  }
  // Parquet has no seconds, and no dates in milliseconds.
  const lacksUnit = (kind: number, details: number): boolean =>
    (kind === KIND.timestamp && numberIn(details, 0, 2) === 0) ||
    (kind === KIND.time && numberIn(details, 0, 2, 1) === 0) ||
    (kind === KIND.date && numberIn(details, 0, 2, 1) === 1)
  const read = (field: number): ArrowField => {
    const [kind, details] = [numberIn(field, SLOT.kind, 1), follow(placeOf(field, SLOT.type))]
    const dictionary = follow(placeOf(field, SLOT.dictionary))
    const index = dictionary && (kind === KIND.text || kind === KIND.largeText) && follow(placeOf(dictionary, 1))
    const extension = tablesIn(field, SLOT.metadata)
      .map((pair): [string, string] => [textIn(pair, 0), textIn(pair, 1)])
      .filter(([key]) => key === EXTENSION_NAME || key === EXTENSION_METADATA)
    const children = tablesIn(field, SLOT.children).map(read)
    const isRecast =
      lacksUnit(kind, details) || Boolean(dictionary && !index) || children.some((child) => child.isRecast)
    const type: ArrowType = {
      kind: kindOf(kind, details),
      index: index ? [numberIn(index, 0, 4), numberIn(index, 1, 1)] : undefined,
      isOrdered: index && numberIn(dictionary, 2, 1) ? true : undefined,
      extension: !isRecast && extension.some(([key]) => key === EXTENSION_NAME) ? extension : undefined,
    }
    return {
      name: textIn(field, SLOT.name),
      zone: kind === KIND.timestamp ? textIn(details, SLOT.zone) : undefined,
      type: Object.values(type).some(Boolean) ? type : undefined,
      isRecast,
      children,
    }
  }
  // The message follows its length, and since Arrow 0.15 a marker before that.
  const message = follow(bytes.readInt32LE(0) === -1 ? 8 : 4)
  return tablesIn(follow(placeOf(message, SLOT.schema)), SLOT.fields).map(read)
}

/** By element of the Parquet schema. */
export function arrowTypes({ children }: SchemaTree, fields: readonly ArrowField[]): Map<SchemaElement, ArrowType> {
  const types = new Map<SchemaElement, ArrowType>()
  const visit = (node: SchemaTree, field?: ArrowField): void => {
    const inner = innerOf(node)
    if (inner.length !== field?.children.length) return
    if (field.type) types.set(node.element, field.type)
    for (const [at, child] of inner.entries()) visit(child, field.children[at])
  }
  for (const node of children)
    visit(
      node,
      fields.find(({ name }) => name === node.element.name),
    )
  return types
}

/** Arrow has no field for the group that Parquet wraps around a list's items. */
const innerOf = ({ element, children }: SchemaTree): SchemaTree[] =>
  (element.logical_type?.type ?? element.converted_type) === 'LIST' ? (children[0]?.children ?? []) : children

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

function fieldOf(node: SchemaTree): FlatTable {
  const element: SchemaElement & { arrow?: ArrowType; categories?: readonly string[] } = node.element
  const { kind: ownKind, index, extension } = element.arrow ?? {}
  const [kind, ...details] = ownKind ?? typeOf(element)
  const mayBeNull = Number(element.repetition_type === 'OPTIONAL')
  const dictionary = index && table(undefined, table(...index), element.categories && 1)
  const pairs = extension?.map((pair) => table(...pair))
  return table(element.name, mayBeNull, kind, table(...details), dictionary, innerOf(node).map(fieldOf), pairs)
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
  if (type === 'BYTE_ARRAY') return [/^(|ENUM)$/.test(meaning) ? KIND.binary : KIND.text]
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
