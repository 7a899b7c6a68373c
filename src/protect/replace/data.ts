// Protects a program's own values, such as a parsed request or the rows of a query, and gives back the same shape.

import { KithwiseError } from '../../error.ts'
import { type KeyedValue, ownIdsAmong } from '../../person/columns/own-ids.ts'
import { applyEdits, type TextContext } from '../../text/edits.ts'
import { FieldNames } from '../../text/json/field-names.ts'
import { DEEPEST_NESTING, JSON_NUMBER } from '../../text/json/lexer.ts'
import type { Detection } from '../detect/detection.ts'
import type { JsonPath } from '../detect/json-path.ts'
import { warningsAbout } from '../detect/languages/notices.ts'
import { detectInContext } from './finder.ts'
import type { Protector } from './protector.ts'
import { Restorer } from './restorer.ts'
import { isKeyed, tokenAt } from './token.ts'
import type { Vault } from './vault.ts'

/** A token is text, so a number or a date that was replaced is a string. */
export type Protected<Value> = Value extends number | bigint | Date
  ? Value | string
  : Value extends string
    ? string
    : Value extends ReadonlyMap<infer Key, infer Item>
      ? Map<Protected<Key>, Protected<Item>>
      : Value extends ReadonlySet<infer Item>
        ? Set<Protected<Item>>
        : Value extends object
          ? { [Key in keyof Value]: Protected<Value[Key]> }
          : Value

export interface ProtectDataResult<Value> {
  data: Protected<Value>
  /** Replaced values, by type. */
  counts: Record<string, number>
  /** As in the result of `protect`. */
  warnings: string[]
}

export interface RestoreDataResult<Value> {
  data: Value
  /** As in the result of `restore`. */
  unknown: string[]
  withheld: string[]
}

type Scalar = string | number | bigint | Date
type Visit = (value: Scalar, path: JsonPath, isKey: boolean) => Scalar

/** A copy with every key and value visited, in order. */
function mapData(value: unknown, visit: Visit, path: JsonPath = []): unknown {
  if (typeof value === 'string' || typeof value === 'number' || typeof value === 'bigint')
    return visit(value, path, false)
  if (typeof value === 'function') refuse('a function')
  if (typeof value !== 'object' || value === null) return value
  if (value instanceof Date)
    return Number.isNaN(value.getTime()) ? new Date(Number.NaN) : visit(new Date(value), path, false)
  if (path.length >= DEEPEST_NESTING)
    throw new KithwiseError('limit', `The data holds itself, or has more than ${DEEPEST_NESTING} levels.`)
  const itemAt = (item: unknown, step: string | number): unknown => mapData(item, visit, [...path, step])
  if (Array.isArray(value)) return value.map(itemAt)
  if (value instanceof Set) return new Set([...value].map(itemAt))
  if (value instanceof Map) return new Map(mapEntries([...value], visit, path))
  if (ArrayBuffer.isView(value) || Object.prototype.toString.call(value) === '[object ArrayBuffer]') refuse('bytes')
  if ('toJSON' in value && typeof value.toJSON === 'function') {
    const written = value.toJSON()
    if (typeof written !== 'object' || written === null || !('toJSON' in written)) return mapData(written, visit, path)
  }
  if (!/^\[object (?:Object|Module)]$/.test(Object.prototype.toString.call(value)))
    refuse(`a ${value.constructor?.name}`)
  return Object.fromEntries(mapEntries(Object.entries(value), visit, path) as [string, unknown][])
}

/** A mode that does not number makes two keys alike, and neither entry may be lost. */
function mapEntries(entries: [unknown, unknown][], visit: Visit, path: JsonPath): [unknown, unknown][] {
  const counts = new Map<unknown, number>()
  return entries.map(([key, item], at) => {
    const inner = [...path, typeof key === 'string' ? key : at]
    const newKey = typeof key === 'string' ? visit(key, inner, true) : mapData(key, visit, inner)
    const count = (counts.get(newKey) ?? 0) + 1
    counts.set(newKey, count)
    return [count > 1 ? `${newKey} (${count})` : newKey, mapData(item, visit, inner)]
  })
}

function refuse(what: string): never {
  throw new KithwiseError('input', `The data holds ${what}, which cannot be inspected.`, {
    hint: 'Turn it into text or a plain object, or leave it out.',
  })
}

const textOf = (value: Scalar): string =>
  value instanceof Date ? value.toISOString().replace('T00:00:00.000Z', '') : String(value)
const kindOf = (value: Scalar): string => (value instanceof Date ? 'date' : typeof value)

/** Undefined unless the text is exactly how a value of that kind is written. */
function revive(text: string, kind: string | undefined): Scalar | undefined {
  if (kind === 'bigint') return /^-?[1-9]\d*$/.test(text) ? BigInt(text) : undefined
  const value =
    kind === 'number' && JSON_NUMBER.test(text) ? Number(text) : kind === 'date' ? new Date(text) : undefined
  return value !== undefined && !Number.isNaN(Number(value)) && textOf(value) === text ? value : undefined
}

/** The vault notes what a replaced value was by its new text, and where two kinds share that, by its turn too. */
const noteOf = (text: string, turn = -1): string => `data ${turn}:${text}`

export function protectDataWith<Value>(protector: Protector, value: Value, vault?: Vault): ProtectDataResult<Value> {
  const fields = new FieldNames()
  const contextOf = (text: string, path: JsonPath, isKey: boolean): Partial<TextContext> =>
    isKey ? { path, isKey } : { path, field: fields.of({ text, path, root: 0 }) }

  // The names of columns may follow their rows, and a value may stand unlabelled before the key that gives it away.
  const values: (KeyedValue & { turn: number })[] = []
  let visited = 0
  const data = mapData(value, (scalar, path, isKey) => {
    const text = textOf(scalar)
    contextOf(text, path, isKey)
    if (!isKey) values.push({ text, path, turn: visited })
    visited++
    return scalar
  })
  const ownIds = new Map(Array.from(ownIdsAmong(values), ([{ turn }, field]) => [turn, field]))
  const read: { context: Partial<TextContext>; found: Detection[] }[] = []
  mapData(data, (scalar, path, isKey) => {
    const text = textOf(scalar)
    const context = contextOf(text, path, isKey)
    context.field = ownIds.get(read.length) ?? context.field
    const found = detectInContext(protector.detector, text, context)
    protector.learn(text, found)
    read.push({ context, found })
    return scalar
  })

  const counts: Record<string, number> = {}
  let turn = -1
  const protectedData = mapData(data, (scalar) => {
    const [text, { context, found }] = [textOf(scalar), read[++turn]]
    const replacements = protector.openDocument(counts).replace(text, found, context)
    if (replacements.length === 0) return scalar
    const [replaced, kind] = [applyEdits(text, replacements), kindOf(scalar)]
    if (vault && (kind !== 'string' || /^-?\d/.test(text))) {
      const usual = vault.notes.get(noteOf(replaced))
      if (usual === undefined) vault.notes.set(noteOf(replaced), kind)
      else if (usual === kind) vault.notes.delete(noteOf(replaced, turn))
      else vault.notes.set(noteOf(replaced, turn), kind)
    }
    // Several spellings share a keyed token or a stand-in, so the vault keeps which stood here.
    const isShared = replacements.some(({ replacement }) => {
      const token = tokenAt(replacement, 0)
      return token ? isKeyed(token) : vault?.entries.has(replacement)
    })
    const mayRestore = replacements.every(
      ({ replacement }) => typeof vault?.entries.get(replacement)?.value === 'string',
    )
    if (isShared && mayRestore) vault?.exceptions.set(noteOf(replaced, turn), text)
    return revive(replaced, kind) ?? replaced
  })
  return { data: protectedData as Protected<Value>, counts, warnings: warningsAbout(counts) }
}

export function restoreDataFrom<Value>(vault: Vault, value: Value): RestoreDataResult<Value> {
  const [unknown, withheld] = [new Set<string>(), new Set<string>()]
  let turn = -1
  const data = mapData(value, (scalar, _, isKey) => {
    const [text, restorer] = [textOf(scalar), new Restorer(vault)]
    const restored = vault.exceptions.get(noteOf(text, ++turn)) ?? applyEdits(text, restorer.rewrite(text))
    for (const token of restorer.unknown) unknown.add(token)
    for (const token of restorer.withheld) withheld.add(token)
    if (restored === text) return scalar
    const kind = vault.notes.get(noteOf(text, turn)) ?? vault.notes.get(noteOf(text))
    return (isKey ? undefined : revive(restored, kind)) ?? restored
  })
  return { data: data as Value, unknown: [...unknown], withheld: [...withheld] }
}
