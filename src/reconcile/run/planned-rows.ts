// The key and the name that each row of a table will have in the workspace.
import type { PersonRecord } from '../../person/record.ts'
import { RecordBatch } from '../../person/record-batch.ts'
import { Dictionary } from '../../text/dictionary.ts'
import { hashText } from '../../text/hash.ts'
import { codedColumns, rowAt, rowCount, rowOfColumns, type Table } from '../../text/table.ts'
import type { Texts } from '../../text/texts.ts'
import { encodeCells } from '../workspace/cells.ts'
import { encodeFacts } from '../workspace/facts.ts'
import type { FormerRecord } from '../workspace/identity/former-records.ts'
import { type PackedRecords, packRecords } from '../workspace/packed-records.ts'
import { asId, idOf, withCopy } from '../workspace/records.ts'
import type { StoredRow } from '../workspace/stored-rows.ts'
import { encodeColumn } from '../workspace/text-packer.ts'
import type { RecordKey } from '../workspace/views.ts'
import type { Workspace } from '../workspace/workspace.ts'
import { helpersToPack, type InputTable, takeRecords } from './input-table.ts'

/** A row of a new or changed table, with the identity that it will have in the workspace. */
export interface PlannedRow {
  key: RecordKey
  /** Its position in the table, or NEW_ROW for a row that is only kept. */
  at: number
  /** Its number in the file, or KEPT_ROW. */
  row: number
  cells: readonly string[]
  /** Whether a cell that was stored has changed. */
  isEdited: boolean
  /** For a record that had left, and has come back. */
  former?: FormerRecord
  sourceId: string
  copy: number
  readonly record: PersonRecord
  /** Whether that is the record that was stored. */
  hasSameFacts: boolean
  earlier: StoredRow | undefined
}

export interface RowContents {
  cellsOf(row: PlannedRow): readonly string[]
  recordOf(row: PlannedRow): PersonRecord
}

/** A row whose record the workspace has, or once had. There may be millions, so its values stay where they are. */
export class KnownRow implements PlannedRow {
  readonly key: RecordKey
  readonly at: number
  readonly row: number
  readonly isEdited: boolean
  readonly former: FormerRecord | undefined
  readonly sourceId: string
  copy: number
  readonly hasSameFacts: boolean
  readonly earlier: StoredRow | undefined
  readonly #contents: RowContents
  #cells: readonly string[] | undefined

  constructor(identity: Omit<PlannedRow, 'cells' | 'record'>, contents: RowContents) {
    this.key = identity.key
    this.at = identity.at
    this.row = identity.row
    this.isEdited = identity.isEdited
    this.former = identity.former
    this.sourceId = identity.sourceId
    this.copy = identity.copy
    this.hasSameFacts = identity.hasSameFacts
    this.earlier = identity.earlier
    this.#contents = contents
  }

  get cells(): readonly string[] {
    return this.#cells ?? this.#contents.cellsOf(this)
  }

  set cells(cells: readonly string[]) {
    this.#cells = cells
  }

  get record(): PersonRecord {
    return this.#contents.recordOf(this)
  }
}

export type RecordPlace = [person: number, home: number]

/** The names of a table's new rows, by their positions in it. */
interface Naming {
  sourceIds: Texts
  codes: Int32Array
  copies: Int32Array
  /** Of all its rows, how many repeat an id. */
  repeatedIds: number
}

/** The rows that are new to the workspace, in the order of their keys. There may be millions, so they stay columns. */
export class NewRows implements Iterable<PlannedRow> {
  readonly length: number
  readonly firstKey: RecordKey
  readonly records: RecordBatch
  readonly #table: Table
  /** Where each of them stands in the table. */
  readonly #positions: Int32Array
  readonly #width: number
  readonly #naming: Naming

  /** `width` counts the columns that the source keeps beyond the table's. */
  constructor(inputTable: InputTable, positions: number[], naming: Naming, firstKey: RecordKey, width: number) {
    this.length = positions.length
    this.firstKey = firstKey
    const ordered = new Int32Array(inCanonicalOrder(positions, inputTable))
    const asRead = takeRecords(inputTable)
    this.records = new RecordBatch(this.length, asRead)
    this.records.copy(0, asRead, ordered)
    this.#table = inputTable.table
    this.#positions = ordered
    this.#width = width
    this.#naming = naming
  }

  at(nth: number): PlannedRow {
    const at = this.#positions[nth]
    const cells = rowOfColumns(codedColumns(this.#table), at)
    while (cells.length < this.#width) cells.push('')
    const { sourceIds, codes, copies } = this.#naming
    return {
      key: this.firstKey + nth,
      at,
      row: this.#table.rowNumbers[at],
      cells,
      isEdited: false,
      sourceId: sourceIds.at(codes[at]),
      copy: copies[at],
      record: this.records.at(nth),
      hasSameFacts: false,
      earlier: undefined,
    }
  }

  /** Gives `take` all of them, in order, as the store takes them. */
  pack(source: number, placeOf: (key: RecordKey) => RecordPlace, take: (part: PackedRecords) => void): void {
    if (this.length === 0) return
    const helpers = helpersToPack(this.length)
    const { firstKey } = this
    const positions = this.#positions
    const { rowNumbers } = this.#table
    const { sourceIds, codes, copies } = this.#naming
    try {
      const ids = { columns: [encodeColumn({ values: sourceIds, codes }, String)], separator: ' ' }
      const cells = encodeCells(codedColumns(this.#table), this.#width)
      packRecords(
        { source, firstKey, positions, ids, cells, facts: encodeFacts(this.records) },
        (nth) => {
          const place = placeOf(firstKey + nth)
          return { person: place[0], home: place[1], copy: copies[positions[nth]], row: rowNumbers[positions[nth]] }
        },
        helpers,
        take,
      )
    } finally {
      helpers.close()
    }
  }

  *[Symbol.iterator](): Iterator<PlannedRow> {
    for (let nth = 0; nth < this.length; nth++) yield this.at(nth)
  }
}

export function idReader({ table, mapping: { idColumn } }: InputTable): (at: number) => string {
  if (idColumn === undefined) return () => ''
  const { values, codes } = codedColumns(table)[idColumn]
  return (at) => asId(values.at(codes[at]))
}

/** What names a row that has no id. */
export function rowDigest(workspace: Workspace, cells: readonly string[]): string {
  return workspace.digest(JSON.stringify(cells))
}

/** Rows keep the names that they had. Of the others, the later gets a suffix. A new row is given as its position. */
export function nameRows(
  workspace: Workspace,
  inputTable: InputTable,
  kept: readonly PlannedRow[],
  inFile: readonly (PlannedRow | number)[],
): Naming {
  const { table, mapping } = inputTable
  const idAt = idReader(inputTable)
  const taken = new Dictionary()
  const take = (name: string): boolean => taken.values.length === taken.codeOf(name)
  const [codes, copies] = [new Int32Array(rowCount(table)), new Int32Array(rowCount(table)).fill(1)]
  const known = kept.concat(inFile.filter((row) => typeof row !== 'number'))

  // A record that returns may find its name given away.
  const holdsName = ({ copy, earlier }: PlannedRow): boolean => copy > 0 && earlier?.present === true
  for (const row of known) if (holdsName(row)) take(withCopy(row.sourceId, row.copy))
  const clashing = inFile.filter((row) => {
    if (typeof row === 'number') {
      const unused = taken.values.length
      codes[row] = taken.codeOf(idAt(row) || rowDigest(workspace, rowAt(table, row)))
      return codes[row] < unused
    }
    if (holdsName(row)) return false
    row.copy ||= 1
    return !take(withCopy(row.sourceId, row.copy))
  })

  const lastCopy = new Map<string, number>()
  for (const row of clashing) {
    const sourceId = typeof row === 'number' ? taken.values.at(codes[row]) : row.sourceId
    let copy = lastCopy.get(sourceId) ?? 1
    do copy++
    while (!take(withCopy(sourceId, copy)))
    lastCopy.set(sourceId, copy)
    if (typeof row === 'number') copies[row] = copy
    else row.copy = copy
  }
  const repeatedIds =
    known.filter((row) => row.copy > 1 && idOf(row.cells, mapping.idColumn) !== '').length +
    clashing.filter((row) => typeof row === 'number' && idAt(row) !== '').length
  return { sourceIds: taken.values, codes, copies, repeatedIds }
}

/**
 * Keys, and through them person ids, are handed out in an order that the order of the rows cannot affect: by id, and
 * else by a hash of the row, so that a person's number says nothing about their name.
 */
function inCanonicalOrder(positions: number[], inputTable: InputTable): number[] {
  const { table } = inputTable
  const idAt = idReader(inputTable)
  const hashes = new Int32Array(rowCount(table))
  const textAt = (at: number): string => rowAt(table, at).join('\0')
  const hashAt = (at: number): number => (hashes[at] ||= hashText(textAt(at)))
  return positions.sort(
    (a, b) => shortestFirst(idAt(a), idAt(b)) || hashAt(a) - hashAt(b) || shortestFirst(textAt(a), textAt(b)),
  )
}

/** `<` is slow on slices of a longer text. */
function shortestFirst(one: string, other: string): number {
  let order = one.length - other.length
  for (let at = 0; order === 0 && at < one.length; at++) order = one.charCodeAt(at) - other.charCodeAt(at)
  return order
}
