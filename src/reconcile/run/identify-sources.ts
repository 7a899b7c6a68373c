import { existsSync, realpathSync, statSync } from 'node:fs'
import { KithwiseError } from '../../error.ts'
import { VERSION } from '../../platform/package.ts'
import { holdsText, rowCount } from '../../text/table.ts'
import { DOCUMENTS, type Source } from '../workspace/sources.ts'
import { isFilledIn } from '../workspace/stored-rows.ts'
import type { Workspace } from '../workspace/workspace.ts'
import { compareVersions, marksEntry, type VersionComparison } from './compare-versions.ts'
import type { InputTable } from './input-table.ts'
import { wouldRemoveColumns } from './notices.ts'
import { followColumns, GONE } from './same-columns.ts'

/** The stored source that a table replaces. With no comparison, the table has not changed at all. */
export interface Predecessor {
  source: Source
  comparison?: VersionComparison
}

/** Under a new name, a file must still hold this share of the old one's records, or it is another list. */
const FOUND_AFTER_RENAME = 0.8
const IDENTICAL_AFTER_RENAME = 0.5

export function fingerprintOf(workspace: Workspace, { digest, table, mapping, consent }: InputTable): string {
  const columns = mapping.columns.map(({ column, field, idKind }) => [column, field, idKind])
  const reading = [table.headers, rowCount(table), table.rowNumbers[0], columns, mapping.idColumn, mapping.dateOrder]
  return workspace.digest(JSON.stringify([VERSION, digest, reading, consent, mapping.dateOrders]))
}

/**
 * Finds the source that each table is the next version of: the same file and sheet, else one of the same name and
 * type, else one that has been renamed.
 * In doubt a table is a new source, since replacing the wrong one would drop its rows.
 */
export function identifySources(
  workspace: Workspace,
  stored: readonly Source[],
  inputTables: readonly InputTable[],
  removesNothing = false,
): Map<InputTable, Predecessor> {
  const found = new Map<InputTable, Predecessor>()
  const free = new Set(stored)

  const claim = (isCandidate: Test<Source>, isAcceptable: Test<VersionComparison> = () => true): void => {
    const offers: (Predecessor & { inputTable: InputTable; overlap: number })[] = []
    for (const inputTable of inputTables.filter((open) => !found.has(open))) {
      const fingerprint = fingerprintOf(workspace, inputTable)
      for (const source of [...free].filter((candidate) => isCandidate(candidate, inputTable))) {
        const isUnchanged =
          source.fingerprint === fingerprint && isNamesake(source, inputTable) && !dropsKeptRows(source, inputTable)
        const comparison = isUnchanged ? undefined : compareVersions(workspace, source, inputTable, inputTables)
        if (comparison && !isAcceptable(comparison, inputTable)) continue
        offers.push({ inputTable, source, comparison, overlap: comparison?.found ?? Number.MAX_SAFE_INTEGER })
      }
    }
    for (const { inputTable, source, comparison } of offers.sort(
      (a, b) => b.overlap - a.overlap || sharedHeaders(b.source, b.inputTable) - sharedHeaders(a.source, a.inputTable),
    )) {
      if (!found.has(inputTable) && free.delete(source)) found.set(inputTable, { source, comparison })
    }
  }

  const isSameFile: Test<Source> = (source, { path }) => source.path !== undefined && source.path === path
  const isGone: Test<Source> = (source, inputTable) => {
    if (!isOfNamesakeFile(source, inputTable)) return source.path !== undefined && !stillExists(source)
    return !inputTables.some((other) => isNamesake(source, other))
  }
  // A scanner and a mail program give many documents one name.
  const isOtherDocument: Test<VersionComparison> = ({ source, found }) =>
    source.type === DOCUMENTS && found === 0 && !isFolder(source)

  claim(
    (source, inputTable) => isNamesake(source, inputTable) && isSameFile(source, inputTable),
    (comparison, inputTable) => !isOtherDocument(comparison, inputTable),
  )
  claim(isNamesake, (comparison, inputTable) => {
    const { source, found } = comparison
    if (isOtherDocument(comparison, inputTable)) return false
    // Two offices may each send a "clients.csv".
    return (
      found > 0 ||
      (inputTable.mode ?? source.mode) === 'append' ||
      // An upload's mode was chosen for it alone.
      (inputTable.mode === 'replace' && inputTable.path === undefined) ||
      (!stillExists(source) && hasMostHeaders(source, inputTable))
    )
  })
  claim(
    (source, inputTable) =>
      hasEnoughRows(source, inputTable) && sharedHeaders(source, inputTable) === source.headers.length,
    (comparison, inputTable) => isRenamed(comparison, inputTable, isGone(comparison.source, inputTable)),
  )
  // Nobody can tell whether an upload's file is still there, so it gives way only to one that has all its columns.
  claim(
    (source, inputTable) =>
      hasEnoughRows(source, inputTable) &&
      (isGone(source, inputTable) ||
        (source.path === undefined && inputTable.table.headers.length >= source.headers.length)),
    (comparison, inputTable) => {
      const { source } = comparison
      if (!isRenamed(comparison, inputTable, isGone(source, inputTable))) return false
      const positions = followColumns(comparison, inputTable)
      const lost = columnsLost(comparison, positions)
      if (!isSameList(comparison, inputTable, positions, lost) || (lost > 0 && !isGone(source, inputTable)))
        return false
      if (lost * 2 <= source.headers.length || inputTable.mode === 'replace') return true
      if (removesNothing || inputTable.path === undefined || (inputTable.mode ?? source.mode) === 'append') return false
      const facts = { file: inputTable.table.label, source: source.name, lost, columns: source.headers.length }
      throw new KithwiseError('policy', wouldRemoveColumns(facts))
    },
  )
  return found
}

/** Whether a file is the namesake of a source's own, which is still in its folder. */
export function standsBeside(source: Source, inputTable: InputTable): boolean {
  const [own, other] = [source.path, inputTable.path].map((path) => path && existsSync(path) && realpathSync(path))
  return isNamesake(source, inputTable) && Boolean(own && other) && own !== other
}

type Test<T> = (subject: T, inputTable: InputTable) => boolean

function hasEnoughRows({ records }: Source, { table }: InputTable): boolean {
  return records > 0 && rowCount(table) >= records * FOUND_AFTER_RENAME
}

/** An empty column is no loss. */
function columnsLost({ before }: VersionComparison, positions: readonly number[]): number {
  return positions.filter((now, old) => now === GONE && isFilledIn(before, old)).length
}

/**
 * Whatever its headers, a list is mostly its old rows and columns. One that has new days or amounts in place of old
 * columns is another list of the same people, such as next month's gifts.
 */
function isSameList(
  { source, found }: VersionComparison,
  inputTable: InputTable,
  positions: readonly number[],
  lost: number,
): boolean {
  const { table, mapping } = inputTable
  const gained = [...table.headers.keys()].filter((column) => !positions.includes(column))
  const holdsEntries = (column: number): boolean =>
    column !== mapping.idColumn &&
    !mapping.columns.some((mapped) => mapped.column === column) &&
    holdsText(table, column, marksEntry)
  if (lost > 0 && gained.some(holdsEntries)) return false
  return (
    hasMostHeaders(source, inputTable) || (found * 2 >= rowCount(table) && gained.length * 2 <= table.headers.length)
  )
}

/** Unless the old file is known to be gone, a new one replaces it only if it is of its type and loses no record. */
function isRenamed({ source, found, identical }: VersionComparison, { type }: InputTable, isGone: boolean): boolean {
  if (!isGone && source.type !== type) return false
  const needed = isGone ? source.records * FOUND_AFTER_RENAME : source.records
  return found >= needed && identical >= source.records * IDENTICAL_AFTER_RENAME
}

function isOfNamesakeFile({ stem, type, sheet }: Source, inputTable: InputTable): boolean {
  return type === inputTable.type && [inputTable.fileStem, `${inputTable.fileStem}-${sheet}`].includes(stem)
}

/** Format 1 did not note the name of a workbook's only sheet. */
function isNamesake(source: Source, inputTable: InputTable): boolean {
  return isOfNamesakeFile(source, inputTable) && (source.sheet === undefined || source.sheet === inputTable.sheet)
}

function dropsKeptRows({ kept = 0, mode }: Source, inputTable: InputTable): boolean {
  return kept > 0 && (inputTable.mode ?? mode) !== 'append'
}

function sharedHeaders({ headers }: Source, { table }: InputTable): number {
  return headers.filter((header) => table.headers.includes(header)).length
}

function hasMostHeaders(source: Source, inputTable: InputTable): boolean {
  return sharedHeaders(source, inputTable) * 2 >= source.headers.length
}

function isFolder({ path }: Source): boolean {
  return path !== undefined && statSync(path, { throwIfNoEntry: false })?.isDirectory() === true
}

function stillExists({ path }: Source): boolean {
  return path !== undefined && existsSync(path)
}
