import { createHash } from 'node:crypto'
import { isPlainHeader } from '../../person/labels/classify-label.ts'
import { applyEdits, type TextContext } from '../../text/edits.ts'
import { FieldNames } from '../../text/json/field-names.ts'
import { fieldsOfColumns } from '../table/grid-fields.ts'
import { distinctHeaders } from '../table/headers.ts'
import { checkFileSize } from '../table/limits.ts'
import type { ByteSource, Bytes, RewriteJob } from '../text/format.ts'
import { withoutExtension } from './arrow-schema.ts'
import { extensionDropped, lostExtensions } from './extensions.ts'
import { keepNanoseconds } from './old-timestamps.ts'
import { type OpenParquet, openParquet, type ParquetRow } from './open-parquet.ts'
import { type Builder, type Leaf, leavesOf, type ParquetField, type Path, rebuild, type Shape } from './shapes.ts'
import { type Annotation, storedAs, TEXT, type ValueType, valueTypeOf, writableType } from './values.ts'
import { RowGroupWriter } from './write-parquet.ts'

const ROWS_SAMPLED = 200
const MOST_COLUMNS_SAMPLED = 500

type Column = OpenParquet['columns'][number]

interface Cell {
  leaf: Leaf
  text: string
  context: TextContext
}

/** A column that is not text, or once was not. Its cells are rewritten first, since one token makes it text. */
interface TypedColumn {
  /** What it is written as. */
  type: ValueType
  /** For each cell, its new text if that differs. */
  changes: (string | undefined)[]
  written: number
}

const isJson = ({ logical_type, converted_type }: Annotation): boolean =>
  (logical_type?.type ?? converted_type) === 'JSON'

/** Readers parse such a column, so it too becomes text if a cell no longer fits. */
const JSON_TEXT: ValueType = {
  ...TEXT,
  fromText(text) {
    JSON.parse(text)
    return text
  },
}

/** A token fits no such column: its rank would tell of the value that it hides. */
const ORDERED_TEXT: ValueType = {
  ...TEXT,
  fromText() {
    throw new RangeError('The text is none of the categories.')
  },
}

const isSameType = ({ type }: TypedColumn, leaf: Leaf): boolean =>
  type === leaf.type || type === ORDERED_TEXT || (type === JSON_TEXT && isJson(leaf.declared ?? {}))

/** Builds a new file from the values that were inspected. Nothing else of the old one is copied. */
export async function* rewriteParquet(source: ByteSource, job: RewriteJob): Bytes {
  const file = await openParquet(await readAll(source), source.label, job.part)
  for (const warning of [...file.warnings, ...(await keepNanoseconds(file, source.label))]) job.warn?.(warning)
  const { columns, fates } = file
  const labels = await labelsOf(file)
  const cellsOf = cellReader(labels)
  const rewritten = (text: string, context: TextContext): string | Promise<string> => {
    const edits = text.trim() ? job.rewrite(text, context) : []
    return Array.isArray(edits) ? applyEdits(text, edits) : edits.then((ready) => applyEdits(text, ready))
  }

  const names = new Map<ParquetField, string>()
  for (const [fields, place] of [[columns, ''] as const, ...columns.flatMap(structsIn)]) {
    const texts: string[] = []
    for (const [at, { name }] of fields.entries())
      texts.push(await rewritten(name, { place: place || `name of column ${columns[at].number}`, isHeading: true }))
    for (const [at, name] of distinctHeaders(texts).entries()) names.set(fields[at], name)
  }

  const leaves = columns.flatMap(({ shape }) => leavesOf(shape))
  const noteKey = noteKeys(file)
  const ordered = new Map(columns.flatMap((column) => orderedIn(column, file)))
  const typed = new Map<Leaf, TypedColumn>()
  const declared = new Map<Leaf, Annotation>()
  for (const [at, leaf] of leaves.entries()) {
    const note = leaf.type === TEXT ? job.notes?.recall?.(noteKey(at)) : undefined
    const annotation: Annotation = note ? JSON.parse(note) : (leaf.declared ?? leaf.type.annotation)
    const own = (note ? valueTypeOf(annotation) : undefined) ?? leaf.type
    const type = ordered.has(leaf) ? ORDERED_TEXT : isJson(annotation) ? JSON_TEXT : writableType(own)
    declared.set(leaf, own.annotation.type === 'INT96' ? type.annotation : annotation)
    if (type !== TEXT)
      typed.set(leaf, { type: fates?.has(leaf.id as string, 'text') ? TEXT : type, changes: [], written: 0 })
  }
  const withTyped = columns.filter(({ shape }) => leavesOf(shape).some((leaf) => typed.has(leaf)))
  let rowNumber = 0
  for await (const rows of file.rowGroups(withTyped))
    for (const row of rows)
      for (const { leaf, text, context } of cellsOf(row, withTyped, ++rowNumber)) {
        const column = typed.get(leaf)
        if (!column) continue
        ordered.get(leaf)?.used.add(text)
        // As a word, an infinite number could pass for a name.
        const answer = leaf.type !== TEXT && /^-?infinity$/i.test(text) ? text : rewritten(text, context)
        const changed = typeof answer === 'string' ? answer : await answer
        if (job.readOnly) continue
        column.changes.push(changed === text ? undefined : changed)
        const isAsStored = changed === text && isSameType(column, leaf)
        if (!isAsStored && !becomesNull(leaf, column, changed) && storedAs(column.type, changed) === undefined)
          column.type = TEXT
      }
  for (const [
    leaf,
    {
      column: { name, number },
      categories,
      used,
    },
  ] of ordered) {
    const [column, place] = [typed.get(leaf) as TypedColumn, `a category of column ${number}`]
    for (const text of categories)
      if (!used.has(text) && (await rewritten(text, { place, field: labels.get(name) ?? name })) !== text)
        column.type = TEXT
    const all = [...new Set([...categories, ...used])]
    if (column.type !== TEXT && all.length > 0) declared.set(leaf, { ...declared.get(leaf), categories: all })
  }
  const nameOf = (field: ParquetField): string => names.get(field) as string
  const isAltered = (part: Shape): boolean =>
    part.kind === 'leaf'
      ? typed.get(part)?.type === TEXT
      : part.kind === 'struct' && part.fields.some((field) => nameOf(field) !== field.name)
  const dropped = new Set<Shape>()
  for (const { shape, number } of columns) {
    const isPersonal = async (text: string): Promise<boolean> =>
      (await rewritten(text, { place: `the type of column ${number}` })) !== text
    const lost = await lostExtensions(shape, { isAltered, isPersonal })
    for (const part of lost) dropped.add(part)
    if (lost.length > 0) job.warn?.(extensionDropped({ file: source.label, column: number }))
  }
  for (const [at, leaf] of leaves.entries()) {
    if (typed.get(leaf)?.type !== TEXT) continue
    fates?.add(leaf.id as string, 'text')
    const former = declared.get(leaf) as Annotation
    job.notes?.keep?.(
      noteKey(at),
      JSON.stringify(dropped.has(leaf) ? { ...former, arrow: withoutExtension(former.arrow) } : former),
    )
    declared.set(leaf, TEXT.annotation)
  }

  const writer = new RowGroupWriter(columns, {
    nameOf,
    annotationOf: (leaf) => declared.get(leaf) as Annotation,
    keepsExtension: (shape) => !dropped.has(shape),
  })
  let texts: string[] = []
  let taken = 0
  const builder: Builder = {
    nameOf,
    map: withDistinctKeys,
    leaf(leaf, value) {
      const column = typed.get(leaf)
      if (!column) return texts[taken++]
      const changed = column.changes[column.written++]
      if (changed === undefined && isSameType(column, leaf)) return value
      const text = changed ?? leaf.type.toText(value)
      return becomesNull(leaf, column, text) ? null : storedAs(column.type, text)
    },
  }
  const withText = columns.filter(({ shape }) => leavesOf(shape).some((leaf) => !typed.has(leaf)))
  rowNumber = 0
  for await (const rows of file.rowGroups(job.readOnly ? withText : columns)) {
    const values = columns.map((): unknown[] => [])
    for (const row of rows) {
      texts = []
      taken = 0
      for (const { leaf, text, context } of cellsOf(row, withText, ++rowNumber)) {
        if (typed.has(leaf)) continue
        const answer = rewritten(text, context)
        texts.push(typeof answer === 'string' ? answer : await answer)
      }
      if (job.readOnly) continue
      for (const [at, { key, shape }] of columns.entries()) values[at].push(rebuild(shape, row[key], [], builder))
    }
    yield job.readOnly ? new Uint8Array() : writer.write(values)
  }
  if (!job.readOnly) yield writer.finish()
}

/** An empty text stays one where a null is not allowed, or where it is and was a text. */
const becomesNull = (leaf: Leaf, { type }: TypedColumn, text: string): boolean =>
  text === '' && !leaf.isRequired && !(leaf.type === TEXT && (type === TEXT || type === ORDERED_TEXT))

/** `used` is for the categories that cells hold. The others must be inspected too. */
function orderedIn(
  column: Column,
  file: OpenParquet,
): [Leaf, { column: Column; categories: Set<string>; used: Set<string> }][] {
  const { shape } = column
  if (shape.kind !== 'leaf' || shape.type !== TEXT || !shape.declared?.arrow?.isOrdered) return []
  return [[shape, { column, categories: file.categoriesOf(column), used: new Set() }]]
}

/** The index of a Parquet file is at its end, so the packed bytes are held whole. */
async function readAll({ label, bytes }: ByteSource): Promise<Uint8Array> {
  const chunks: Uint8Array[] = []
  let length = 0
  for await (const chunk of bytes) {
    length += chunk.length
    checkFileSize(label, length)
    chunks.push(chunk)
  }
  return Buffer.concat(chunks)
}

function structsIn({ shape, number }: Column): (readonly [ParquetField[], string])[] {
  const within = (inner: Shape): ParquetField[][] => {
    if (inner.kind === 'leaf') return []
    if (inner.kind === 'list') return within(inner.item)
    if (inner.kind === 'map') return [...within(inner.keys.shape), ...within(inner.values.shape)]
    return [inner.fields, ...inner.fields.flatMap((field) => within(field.shape))]
  }
  return within(shape).map((fields) => [fields, `a name within column ${number}`])
}

const headerOf = (path: Path): string =>
  path.length === 1 ? `${path[0]}` : path.filter((step) => typeof step === 'string').join('.')

/** By header, what a column holds where the first rows show more than its name does. */
async function labelsOf(file: OpenParquet): Promise<Map<string, string>> {
  const sample: Map<string, string>[] = []
  for await (const rows of file.rowGroups(file.columns)) {
    for (const row of rows.slice(0, ROWS_SAMPLED - sample.length)) {
      const cells = new Map<string, string>()
      for (const { name, key, shape } of file.columns)
        rebuild(shape, row[key], [name], {
          leaf: ({ type }, value, path, isKey) => isKey || cells.set(headerOf(path), type.toText(value)),
        })
      sample.push(cells)
    }
    if (sample.length === ROWS_SAMPLED) break
  }
  const flat = file.columns.filter(({ shape }) => shape.kind === 'leaf').map(({ name }) => name)
  const headers = [...new Set([...flat, ...sample.flatMap((cells) => [...cells.keys()])])].slice(
    0,
    flat.length + MOST_COLUMNS_SAMPLED,
  )
  // A data frame without column names numbers them.
  const isNumbered = headers.every((header) => /^(column|_c|f)?\d+$/.test(header))
  const body = sample.map((cells) => headers.map((header) => cells.get(header) ?? ''))
  const fields = fieldsOfColumns(isNumbered ? [] : headers, body)
  return new Map(headers.flatMap((header, at) => (fields[at] && fields[at] !== header ? [[header, fields[at]]] : [])))
}

/** A flat cell is read as in CSV, and a nested one as in JSON. */
function cellReader(
  labels: ReadonlyMap<string, string>,
): (row: ParquetRow, columns: readonly Column[], rowNumber: number) => Cell[] {
  const nestedFields = new FieldNames()
  return (row, columns, rowNumber) => {
    const cells: Cell[] = []
    for (const { name, key, shape, number } of columns) {
      const place = `row ${rowNumber}, column ${number}`
      rebuild(shape, row[key], [name], {
        leaf(leaf, value, path, isKey) {
          const text = leaf.type.toText(value)
          const own = path.length === 1 ? name : nestedFields.of({ text, path, root: rowNumber })
          const isHeading = isKey && leaf.type === TEXT && isPlainHeader(text)
          const field = labels.get(headerOf(path)) ?? own
          cells.push({ leaf, text, context: isHeading ? { place, path, isHeading } : { place, path, field } })
        },
      })
    }
    return cells
  }
}

/** Protecting changes neither the rows nor the nesting, so a note on a column's former type can go by those. */
function noteKeys({ columns, rowCount }: OpenParquet): (leaf: number) => string {
  const outline = columns.map(({ name, shape }) => [isPlainHeader(name) ? name : '', leavesOf(shape).length])
  const digest = createHash('sha256')
    .update(JSON.stringify([rowCount, outline]))
    .digest('base64url')
  return (leaf) => `parquet:${digest}:${leaf}`
}

/** Two keys can become the same in a mode that does not number, and readers refuse such a map. */
function withDistinctKeys(entries: { key: unknown; value: unknown }[]): unknown {
  const keys = entries.map(({ key }) => key)
  if (new Set(keys).size === keys.length || !keys.every((key) => typeof key === 'string')) return entries
  return distinctHeaders(keys).map((key, at) => ({ key, value: entries[at].value }))
}
