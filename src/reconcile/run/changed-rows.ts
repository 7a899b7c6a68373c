import { holdsNotes } from '../../person/consent/headers.ts'
import { isPlaceholder } from '../../person/placeholders.ts'
import { foldWords } from '../../text/fold.ts'
import { restrictingColumn } from '../consent/channels.ts'
import { type DayRange, isBefore } from '../consent/consent-dates.ts'
import type { Rollback } from '../consent/older-copies.ts'
import { consentReader } from '../consent/read-consent.ts'
import { type CellRefusal, refusalReader } from '../consent/row-refusals.ts'
import { isAnswerIn, saysYesIn, yesTestOf } from '../consent/yes-in-cell.ts'
import { unpackCells } from '../workspace/cells.ts'
import { fitsByNameAlone, showsAnotherPerson } from '../workspace/identity/resemblance.ts'
import type { Member } from '../workspace/people.ts'
import { KEPT_ROW, type Source } from '../workspace/sources.ts'
import type { RecordKey } from '../workspace/views.ts'
import { allRows, isAnotherEntry, type SourceUpdate } from './plan-update.ts'
import type { PlannedRow } from './planned-rows.ts'
import { GONE } from './same-columns.ts'

/* What an edit or a new layout does to the refusals in a row that stays. */

export interface Change {
  update: SourceUpdate
  row: PlannedRow
  refusalsIn(cells: readonly string[]): CellRefusal[]
  dateIn(cells: readonly string[]): DayRange | undefined
  /** By a column's earlier position. */
  isEmptied(column: number): boolean
  /** Whether an edited row comes from an older copy of its file. */
  hasGoneBack(row: PlannedRow): boolean
}

export const layoutOf = ({ headers, mapping, consent }: Source): string => JSON.stringify([headers, mapping, consent])

/** The stored rows that stay, and may say less than they did. */
export function changedRows(rollbacks: ReadonlyMap<SourceUpdate, Rollback>): Map<RecordKey, Change> {
  const changes = new Map<RecordKey, Change>()
  for (const [update, { isOlder, undone }] of rollbacks) {
    if (!update.previous) continue
    const hasKeptColumns = update.source.headers.length > update.inputTable.table.headers.length
    const hasNewLayout = hasKeptColumns || layoutOf(update.previous) !== layoutOf(update.source)
    const readConsent = consentReader(update.source.consent)
    const readers = {
      refusalsIn: refusalReader(update.source),
      dateIn: (cells: readonly string[]) => readConsent(cells)?.date,
      isEmptied: emptiedTest(update, undone),
      hasGoneBack: (row: PlannedRow) => row.isEdited && isOlder(row),
    }
    for (const row of update.known) {
      if (row.earlier?.present && (hasNewLayout || row.isEdited)) changes.set(row.key, { update, row, ...readers })
    }
  }
  return changes
}

export function isSaidAgain({ kind, column, isUnclear }: CellRefusal, { update, row, refusalsIn }: Change): boolean {
  return refusalsIn(row.cells).some(
    (now) => now.column === update.positions[column] && now.kind === kind && (isUnclear || !now.isUnclear),
  )
}

/** "#N/A", "Pending" or "Sent a receipt" in place of a no takes nothing back. Striking the no out of its cell does. */
function isLeftOpen({ column }: CellRefusal, old: Member, { update: { source, positions }, row }: Change): boolean {
  const now = positions[column]
  const [before, text] = [old.cells[column], row.cells[now] ?? '']
  if (text.trim() === '' || text === before || saysYesIn(source, now, text)) return false
  if (yesTestOf(source, now)) return true
  const words = new Set(foldWords(before).split(' '))
  if (
    foldWords(text)
      .split(' ')
      .every((word) => words.has(word))
  )
    return false
  // A list that keeps another of its codes was edited, and not written over.
  const [oldCodes, codes] = [before, text].map((list) => list.split(/[,;|]/).map(foldWords).filter(Boolean))
  if (text.split(/[,;|]/).some((code) => !before.includes(code.trim()) && isPlaceholder(code))) return true
  return holdsNotes(source.headers[now]) || !codes.some((code) => oldCodes.includes(code))
}

/** A yes that an older copy has brought back must not pass for an answer when the row next changes. */
export function awaitsYes(refusal: CellRefusal, old: Member, change: Change): boolean {
  const { update, row } = change
  const now = update.positions[refusal.column]
  if (now !== GONE && change.hasGoneBack(row)) return !saysYesIn(update.source, now, row.cells[now])
  return change.isEmptied(refusal.column) || isLeftOpen(refusal, old, change)
}

export function isLost(refusal: CellRefusal, old: Member, change: Change): boolean {
  const { column, date } = refusal
  const { update, row, dateIn, isEmptied } = change
  const now = update.positions[column]
  // A column that stays only for the kept rows is blank in the others, and nobody has edited it.
  const isGone = now === GONE || (row.row !== KEPT_ROW && now >= update.inputTable.table.headers.length)
  if (isGone || (row.earlier && showsAnotherPerson(row.earlier.record, row.record))) return true
  if (isSaidAgain(refusal, change)) return false
  // It may yet be a namesake's row, which takes back nobody's no.
  if (row.earlier?.id === '' && fitsByNameAlone(row.earlier.record, row.record)) return true
  // Any edit settles an unclear note, also one that clears the only note of its column.
  if (refusal.isUnclear && row.cells[now] !== old.cells[column] && !isAnotherEntry(update, row))
    return change.hasGoneBack(row) || (isEmptied(column) && emptiedTest(update, row)(column))
  // The user has said that the column never was about that channel.
  const { consent, headers } = update.source
  if (refusal.kind !== 'all' && consent?.none?.includes(now) && restrictingColumn(headers[now])?.about) return false
  if (row.cells[now] === old.cells[column] || isEmptied(column) || change.hasGoneBack(row)) return true
  if (isLeftOpen(refusal, old, change)) return true
  // An older copy of the file has come back, whose yes was given before the no.
  const dateNow = dateIn(row.cells)
  if (date && dateNow && isBefore(dateNow, date)) return true
  return isAnotherEntry(update, row) && (date !== undefined || !isAnswerIn(update.source, now, row.cells[now]))
}

/**
 * An export that has lost a field keeps its header, and looks just like one whose only mark was cleared. Only a column
 * that was blank before that mark, in the row that is now `undone`, has lost nothing.
 */
function emptiedTest(update: SourceUpdate, undone?: PlannedRow): (column: number) => boolean {
  const { positions } = update
  const answers = new Map<number, boolean>()
  const isEmptied = (column: number): boolean => {
    for (const { row, cells } of allRows(update))
      if (row !== KEPT_ROW && cells[positions[column]]?.trim() !== '') return false
    return (
      !undone ||
      update.known.some(
        ({ key, earlier }) =>
          key !== undone.key && earlier?.present && unpackCells(earlier.cells)[column].trim() !== '',
      )
    )
  }
  return (column) => answers.get(column) ?? (answers.set(column, isEmptied(column)).get(column) as boolean)
}
