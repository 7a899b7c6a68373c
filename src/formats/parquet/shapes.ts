import type { SchemaTree } from 'hyparquet'
import { type ArrowType, withoutExtension } from './arrow-schema.ts'
import { type Annotation, type Stored, TEXT, type ValueType, valueTypeOf } from './values.ts'

export interface Leaf {
  kind: 'leaf'
  isRequired?: boolean
  type: ValueType
  /** What a copy declares. It says more than `type`, to which JSON or a category is text. */
  declared?: Annotation
  /** What other parts of its table know it by. */
  id?: string
  /** Its place in the schema, if its bytes are not declared to be text. */
  bytesAt?: SchemaTree
}

/** `key` finds the field in what the reader gives. */
export interface ParquetField {
  name: string
  key: string
  shape: Shape
}

/** `steps` lead through the groups that Parquet wraps around a list, and `itemSteps` through those around an item. */
export type Shape = { isRequired?: boolean } & (
  | Leaf
  | { kind: 'struct'; fields: ParquetField[]; arrow?: ArrowType }
  | { kind: 'list'; steps: string[]; itemSteps: string[]; item: Shape; arrow?: ArrowType }
  | { kind: 'map'; steps: string[]; keys: ParquetField; values: ParquetField; arrow?: ArrowType }
)

export const idOf = ({ path }: SchemaTree): string => JSON.stringify(path)

export type Path = readonly (string | number)[]

/** Gives each node its key, and says which leaves to leave out. */
export interface ShapeReading {
  keyOf(node: SchemaTree): string
  isReadable(node: SchemaTree): boolean
  zoneOf(node: SchemaTree): string | undefined
  arrowOf(node: SchemaTree): ArrowType | undefined
  onLeftOut(): void
}

/** Undefined if nothing in it can be inspected. Older writers' lists are read by the format's rules for them. */
export function readField(node: SchemaTree, reading: ShapeReading): ParquetField | undefined {
  const item = shapeOf(node, reading)
  const isRepeated = node.element.repetition_type === 'REPEATED'
  const shape: Shape | undefined = item && isRepeated ? { kind: 'list', steps: [], itemSteps: [], item } : item
  if (shape && node.element.repetition_type === 'REQUIRED') shape.isRequired = true
  return shape && { name: node.element.name, key: reading.keyOf(node), shape }
}

function shapeOf(node: SchemaTree, reading: ShapeReading): Shape | undefined {
  const { element, children } = node
  const meaning = element.logical_type ? (element.logical_type.type ?? 'UNKNOWN') : element.converted_type
  const type =
    children.length === 0 && reading.isReadable(node)
      ? valueTypeOf({ ...element, zone: reading.zoneOf(node), arrow: reading.arrowOf(node) })
      : undefined
  const arrow = reading.arrowOf(node)
  const { converted_type, logical_type } = element
  const ofText = type === TEXT && !/^(UTF8|STRING)$/.test(meaning ?? '') && { converted_type, logical_type }
  const declared = type && (ofText || arrow) ? { ...type.annotation, ...ofText, arrow } : undefined
  if (type)
    return { kind: 'leaf', type, declared, id: idOf(node), bytesAt: type === TEXT && !meaning ? node : undefined }
  if (children.length === 0 || !/^(|LIST|MAP|MAP_KEY_VALUE)$/.test(meaning ?? '')) {
    reading.onLeftOut()
    return undefined
  }

  const shape = groupOf(node, meaning, reading)
  // An extension type does not fit what is left of its parts.
  const isWhole = shape && leavesOf(shape).length === leafCount(node)
  return shape && { ...shape, arrow: isWhole ? arrow : withoutExtension(arrow) }
}

const leafCount = ({ children }: SchemaTree): number => children.reduce((sum, child) => sum + leafCount(child), 0) || 1

function groupOf(
  { children }: SchemaTree,
  meaning: string | undefined,
  reading: ShapeReading,
): Exclude<Shape, Leaf> | undefined {
  const [inner] = children
  if (meaning && children.length === 1 && inner.element.repetition_type === 'REPEATED') {
    const steps = [reading.keyOf(inner)]
    if (meaning !== 'LIST' && inner.children.length === 2) {
      const [keys, values] = inner.children.map((child) => readField(child, reading))
      return keys && values && { kind: 'map', steps, keys, values }
    }
    const isWrapper = inner.children.length === 1 && !/^array$|_tuple$/.test(inner.element.name)
    const item = isWrapper ? readField(inner.children[0], reading)?.shape : shapeOf(inner, reading)
    return item && { kind: 'list', steps, itemSteps: isWrapper ? [reading.keyOf(inner.children[0])] : [], item }
  }
  const fields = children.flatMap((child) => readField(child, reading) ?? [])
  return fields.length > 0 ? { kind: 'struct', fields } : undefined
}

export const leavesOf = (shape: Shape): Leaf[] => partsOf(shape).filter((part) => part.kind === 'leaf')

/** A shape and all that are within it. */
export function partsOf(shape: Shape): Shape[] {
  if (shape.kind === 'leaf') return [shape]
  if (shape.kind === 'list') return [shape, ...partsOf(shape.item)]
  const fields = shape.kind === 'map' ? [shape.keys, shape.values] : shape.fields
  return [shape, ...fields.flatMap((field) => partsOf(field.shape))]
}

/** What to make of each part of a nested value. */
export interface Builder {
  leaf(leaf: Leaf, value: Stored, path: Path, isKey: boolean): unknown
  nameOf?(field: ParquetField): string
  map?(entries: { key: unknown; value: unknown }[]): unknown
}

const follow = (value: unknown, steps: readonly string[]): unknown =>
  steps.reduce((inner, step) => (inner as Record<string, unknown>)[step], value)

/** Builds a value anew from what the reader gave, leaf by leaf. A map's value has its key in its path. */
export function rebuild(shape: Shape, value: unknown, path: Path, builder: Builder, isKey = false): unknown {
  if (value === null || value === undefined) return null
  if (shape.kind === 'leaf') return builder.leaf(shape, value as Stored, path, isKey)
  if (shape.kind === 'struct')
    return Object.fromEntries(
      shape.fields.map((field) => [
        builder.nameOf?.(field) ?? field.name,
        rebuild(field.shape, follow(value, [field.key]), [...path, field.name], builder),
      ]),
    )
  const items = follow(value, shape.steps) as unknown[]
  if (shape.kind === 'list')
    return items.map((item, at) => rebuild(shape.item, follow(item, shape.itemSteps), [...path, at], builder))

  const { keys, values } = shape
  const entries = items.map((item, at) => {
    const key = follow(item, [keys.key])
    const step = keys.shape.kind === 'leaf' && keys.shape.type === TEXT ? TEXT.toText(key as Stored) : at
    return {
      key: rebuild(keys.shape, key, path, builder, true),
      value: rebuild(values.shape, follow(item, [values.key]), [...path, step], builder),
    }
  })
  return builder.map ? builder.map(entries) : entries
}
